//! Somebody's solution that stands in for the engines, as far as it keeps up.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::Program;
use super::process::{Ending, Run};

/// The reference may take this long beyond its start-up, and this long for each cell. That is ample
/// for a linear search in any language, and short enough to waste on a brute force now and then.
const PATIENCE: Duration = Duration::from_millis(400);
const PATIENCE_PER_CELL: Duration = Duration::from_micros(3);

pub(super) struct Reference<'a> {
    pub(super) program: &'a Program,
    stamina: Mutex<Stamina>,
}

/// What has been seen of the reference's speed.
struct Stamina {
    /// It is asked about cases of up to this many cells. The number falls sharply with each run that
    /// is too slow, and creeps up again while such runs have not taken much of the time.
    reach: usize,
    /// A failure is being shrunk, which needs the same treatment for every case.
    is_settled: bool,
    quickest: Option<Duration>,
    largest_answered: usize,
    wasted: Duration,
    since: Instant,
}

impl<'a> Reference<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let stamina = Stamina {
            reach: usize::MAX,
            is_settled: false,
            quickest: None,
            largest_answered: 0,
            wasted: Duration::ZERO,
            since: Instant::now(),
        };
        Self { program, stamina: Mutex::new(stamina) }
    }

    fn stamina(&self) -> MutexGuard<'_, Stamina> {
        self.stamina.lock().expect("arithmetic on times does not panic")
    }

    /// The cells of the largest case that it is asked about.
    pub(super) fn reach(&self) -> usize {
        self.stamina().reach
    }

    /// Fixes the reach from now on, at `cells` or more.
    pub(super) fn settle(&self, cells: usize) {
        let mut stamina = self.stamina();
        (stamina.reach, stamina.is_settled) = (stamina.reach.max(cells), true);
    }

    /// How long it may take for a file of this many `cells`. Its first answer may take `timeout`.
    pub(super) fn time_for(&self, cells: usize, timeout: Duration) -> Duration {
        let start_up = self.stamina().quickest.map_or(timeout, |quickest| quickest * 2);
        start_up.saturating_add(PATIENCE + PATIENCE_PER_CELL * cells as u32)
    }

    /// Learns from a `run` on a file whose largest case has this many `cells`, and returns the time
    /// that the run took beyond the start-up.
    pub(super) fn record(&self, run: &Run, cells: usize) -> Duration {
        let it = &mut *self.stamina();
        if run.ending == Ending::Success {
            it.quickest = Some(it.quickest.unwrap_or(Duration::MAX).min(run.elapsed));
            it.largest_answered = it.largest_answered.max(cells);
            if !it.is_settled && cells > it.reach / 2 && it.wasted < it.since.elapsed() / 4 {
                it.reach = it.reach.saturating_add(it.reach / 8 + 1);
            }
        } else if !it.is_settled {
            it.wasted += run.elapsed;
            let lower = if it.largest_answered >= cells / 2 { cells * 3 / 4 } else { cells / 4 };
            it.reach = it.reach.min(lower.max(it.largest_answered.min(cells - 1).min(4)));
        }
        run.elapsed.saturating_sub(it.quickest.unwrap_or_default())
    }
}
