//! A run's time as the program spends it, so that a busy machine does not make it look slow.

use std::time::{Duration, Instant};

use super::tree::Usage;

/// The most sleep that is counted between two samples, since we may have been suspended in between.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// The clock never runs slower than the wall's by more than this. Otherwise a chain of short-lived
/// processes, whose time is never seen, could run for ever.
const SLOWEST: u32 = 50;

pub(super) struct Clock {
    start: Instant,
    last_look: Instant,
    pub(super) processor_time: Duration,
    /// The time for which the program was asleep or blocked.
    waited: Duration,
    /// Whether the system hides what a running program does, so that only the wall's clock is left.
    is_blind: bool,
}

impl Clock {
    pub(super) fn started_at(start: Instant) -> Self {
        let none = Duration::ZERO;
        Self { start, last_look: start, processor_time: none, waited: none, is_blind: false }
    }

    pub(super) fn since_last_look(&self) -> Duration {
        self.last_look.elapsed()
    }

    /// Counts the time since the last look as spent in the way that `usage` shows.
    pub(super) fn look(&mut self, usage: Option<&Usage>) {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        self.is_blind = usage.is_none();
        let Some(usage) = usage else { return };
        // A process that ends takes its time with it, until its parent has waited for it.
        self.processor_time = self.processor_time.max(usage.processor_time);
        if usage.is_waiting {
            self.waited += (self.last_look - before).min(LONGEST_GAP);
        }
    }

    /// Takes in the exact `processor_time` that the system reports for an ended process.
    pub(super) fn stop(&mut self, processor_time: Duration) {
        self.last_look = Instant::now();
        self.processor_time = self.processor_time.max(processor_time);
    }

    /// The time that the run would have taken up to the last look, with one core to itself.
    pub(super) fn elapsed(&self) -> Duration {
        let wall = self.last_look - self.start;
        if self.is_blind { wall } else { (self.processor_time + self.waited).max(wall / SLOWEST) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that are counted if a look, ten seconds after the start, shows this.
    fn counted(seen: Option<(u64, bool)>) -> u128 {
        let mut clock = Clock::started_at(Instant::now() - Duration::from_secs(10));
        let usage = seen.map(|(milliseconds, is_waiting)| Usage {
            processor_time: Duration::from_millis(milliseconds),
            is_waiting,
            resident_bytes: 0,
            exceeds_its_memory: false,
            processes: 1,
        });
        clock.look(usage.as_ref());
        clock.elapsed().as_millis()
    }

    #[test]
    fn work_and_sleep_count_but_the_wait_for_a_core_hardly_does() {
        assert_eq!([counted(Some((900, false))), counted(Some((900, true)))], [900, 1150]);
        assert!((200..900).contains(&counted(Some((0, false)))));
        assert!(counted(None) >= 10_000);
    }
}
