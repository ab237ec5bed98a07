//! Somebody's solution that stands in for the engines, as far as it keeps up.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::Program;
use super::process::{Ending, Run};
use super::warm::Servers;
use crate::support::parallel::locked;

/// The reference may take this long beyond its start-up, and this long for each cell. That is ample
/// for a linear search in any language, and little is lost when a brute force uses it up.
const PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_PER_CELL: Duration = Duration::from_micros(3);

pub(super) struct Reference<'a> {
    pub(super) program: &'a Program,
    pub(super) servers: Servers,
    speed: Mutex<Speed>,
}

/// What has been seen of the reference's speed.
struct Speed {
    /// It is asked about cases of up to this many cells. The number falls sharply with each run that
    /// is too slow, and creeps up again while such runs have not taken much of the time.
    reach: usize,
    /// A failure is being shrunk, which needs the same treatment for every case.
    is_reach_fixed: bool,
    /// Its shortest run, which is about its time to start.
    quickest: Option<Duration>,
    /// Its longest run that ended with an answer.
    slowest: Duration,
    largest_answered: usize,
    /// The time of the runs that were too slow.
    wasted: Duration,
    since: Instant,
}

impl<'a> Reference<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let speed = Speed {
            reach: usize::MAX,
            is_reach_fixed: false,
            quickest: None,
            slowest: Duration::ZERO,
            largest_answered: 0,
            wasted: Duration::ZERO,
            since: Instant::now(),
        };
        Self { program, servers: Servers::default(), speed: Mutex::new(speed) }
    }

    fn speed(&self) -> MutexGuard<'_, Speed> {
        locked(&self.speed)
    }

    /// The cells of the largest case that it is asked about.
    pub(super) fn reach(&self) -> usize {
        self.speed().reach
    }

    /// About its time to start, once it has answered.
    pub(super) fn start_up(&self) -> Option<Duration> {
        self.speed().quickest
    }

    pub(super) fn slowest(&self) -> Duration {
        self.speed().slowest
    }

    /// Fixes the reach from now on, at `cells` or more. It then gets the time for any file like those
    /// that it has answered.
    pub(super) fn fix_reach(&self, cells: usize) {
        let mut speed = self.speed();
        (speed.reach, speed.is_reach_fixed) = (speed.reach.max(cells), true);
    }

    /// How long it may take for a file of this many `cells`. Its first answer may take `timeout`.
    pub(super) fn time_for(&self, cells: usize, timeout: Duration) -> Duration {
        let it = self.speed();
        let start_up = it.quickest.map_or(timeout, |quickest| quickest * 2);
        let usual = start_up.saturating_add(PATIENCE + PATIENCE_PER_CELL * cells as u32);
        if it.is_reach_fixed { usual.max(it.slowest * 2) } else { usual }
    }

    /// Learns from a `run` on a file whose largest case has this many `cells`, and returns the time
    /// that the run took beyond the start-up.
    pub(super) fn record(&self, run: &Run, cells: usize) -> Duration {
        let it = &mut *self.speed();
        if run.ending == Ending::Success {
            it.quickest = Some(it.quickest.unwrap_or(Duration::MAX).min(run.elapsed));
            it.slowest = it.slowest.max(run.elapsed);
            it.largest_answered = it.largest_answered.max(cells);
            if !it.is_reach_fixed && cells > it.reach / 2 && it.wasted < it.since.elapsed() / 4 {
                it.reach = it.reach.saturating_add(it.reach / 8 + 1);
            }
        } else if !it.is_reach_fixed {
            it.wasted += run.elapsed;
            let lower = if it.largest_answered >= cells / 2 { cells * 3 / 4 } else { cells / 4 };
            it.reach = it.reach.min(lower.max(it.largest_answered.min(cells - 1).min(4)));
        }
        run.elapsed.saturating_sub(it.quickest.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START_UP: Duration = Duration::from_millis(10);

    fn program() -> Program {
        Program::command("reference", [""; 0])
    }

    fn answered(elapsed: Duration) -> Run {
        Run { elapsed, ..Run::default() }
    }

    /// A run that is too slow, and has wasted this much time.
    fn timed_out(elapsed: Duration) -> Run {
        Run { ending: Ending::Time(elapsed), elapsed, ..Run::default() }
    }

    #[test]
    fn the_time_allowed_follows_the_quickest_start_and_the_cells() {
        let (program, timeout) = (program(), Duration::from_secs(2));
        let reference = Reference::new(&program);
        assert_eq!(reference.time_for(0, timeout), timeout + PATIENCE);
        assert_eq!(reference.record(&answered(START_UP), 4), Duration::ZERO);
        assert_eq!(reference.record(&answered(START_UP * 5), 4), START_UP * 4);
        assert_eq!(
            reference.time_for(1000, timeout),
            START_UP * 2 + PATIENCE + PATIENCE_PER_CELL * 1000
        );
    }

    #[test]
    fn a_slow_run_cuts_the_reach_and_more_sharply_far_from_what_was_answered() {
        let program = program();
        let reach = |largest_answered, too_large| {
            let reference = Reference::new(&program);
            reference.record(&answered(START_UP), largest_answered);
            reference.record(&timed_out(PATIENCE), too_large);
            reference.reach()
        };
        assert_eq!([reach(500, 1000), reach(499, 1000)], [750, 250]);
        // A few cells that it has answered stay within reach, unless it has just failed on as many.
        assert_eq!([reach(4, 12), reach(4, 4), reach(1, 1)], [4, 3, 0]);
    }

    #[test]
    fn the_reach_creeps_up_near_its_edge_unless_slow_runs_took_much_of_the_time() {
        let program = program();
        let reach = |wasted, cells| {
            let reference = Reference::new(&program);
            reference.speed().since -= Duration::from_secs(40);
            reference.record(&timed_out(Duration::from_secs(wasted)), 3200);
            reference.record(&answered(START_UP), cells);
            reference.reach()
        };
        assert_eq!([reach(1, 401), reach(1, 400), reach(30, 401)], [901, 800, 800]);
    }

    #[test]
    fn a_fixed_reach_takes_in_the_failure_and_then_stays() {
        let program = program();
        let reference = Reference::new(&program);
        reference.record(&timed_out(Duration::ZERO), 400);
        reference.fix_reach(150);
        reference.record(&answered(START_UP), 150);
        reference.record(&timed_out(PATIENCE), 20);
        assert_eq!(reference.reach(), 150);
        reference.record(&answered(PATIENCE * 9), 150);
        assert_eq!(reference.time_for(150, PATIENCE), PATIENCE * 18);
    }
}
