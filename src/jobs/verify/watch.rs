//! Work that is waited for only as long as there is time.
//!
//! No engine looks at a clock, and one case can take minutes. So the work runs on a thread of its own,
//! which is left behind when time is up, and what it has found by then is read from a [`Watch`].

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Tally;
use crate::check::corpus::CorpusError;
use crate::model::count_cells;
use crate::support::parallel::locked;

/// What a campaign has come to so far.
pub(crate) struct Watch {
    /// The cases that have passed, and their part of the whole.
    progress: Mutex<(Tally, f64)>,
    /// A fault is put here as soon as it shows, since time may run out while it is being shrunk, or
    /// while it waits behind a slow case.
    suspect: Mutex<Option<CorpusError>>,
    is_closed: AtomicBool,
}

impl Watch {
    pub(crate) fn new(tally: Tally) -> Self {
        Self { progress: (tally, 0.0).into(), suspect: None.into(), is_closed: false.into() }
    }

    pub(super) fn advance(&self, tally: &Tally, done: u64, all: u64) {
        *locked(&self.progress) = (tally.clone(), done as f64 / all as f64);
    }

    /// Keeps the first fault, or a smaller case of it.
    pub(crate) fn suspect(&self, fault: CorpusError) {
        let mut suspect = locked(&self.suspect);
        let is_better = match (&*suspect, &fault) {
            (Some(CorpusError::Finding(old)), CorpusError::Finding(new)) => {
                new.reason() == old.reason() && count_cells(new.cases()) <= count_cells(old.cases())
            }
            (old, _) => old.is_none(),
        };
        if is_better {
            *suspect = Some(fault);
        }
    }

    pub(crate) fn part_done(&self) -> f64 {
        locked(&self.progress).1
    }

    /// Whether some cases have passed, and none has failed.
    pub(crate) fn is_well_begun(&self) -> bool {
        locked(&self.progress).0.cases > 0 && locked(&self.suspect).is_none()
    }

    /// Tells the campaign to begin no further job, and gives what it has found.
    pub(crate) fn close(&self) -> (Tally, Option<CorpusError>) {
        self.is_closed.store(true, Ordering::Relaxed);
        (locked(&self.progress).0.clone(), locked(&self.suspect).take())
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};
    use std::thread;

    use super::*;
    use crate::cases::recipe::Recipe;
    use crate::check::Check;
    use crate::jobs::verify::{Campaign, Shard};
    use crate::model::{Case, Limits};
    use crate::puzzles::path::Steps;
    use crate::support::parallel::awaited;
    use crate::testing::PATH;

    /// What `stage` has found when it is left in the second call of a solver that is always wrong.
    /// That call never returns.
    fn left_behind(stage: fn(&Campaign<'_>, &mut Tally)) -> Option<CorpusError> {
        let (calls, counted) = mpsc::channel();
        let is_first = AtomicBool::new(true);
        let check = Check::of(&PATH).within(Limits::Beyond).solver("stuck", move |_: &Case| {
            calls.send(()).unwrap();
            while !is_first.swap(false, Ordering::Relaxed) {
                thread::park();
            }
            Steps(Some(u32::MAX))
        });
        let mut tally = Tally::new(&check);
        let watch = Arc::new(Watch::new(tally.clone()));
        let (shared, witness) = (Arc::clone(&watch), Arc::clone(&watch));
        let check = check.observed(move |finding| witness.suspect(finding.into()));
        let work = move || {
            let campaign =
                Campaign { check: &check, threads: 1, shard: Shard::WHOLE, watch: &shared };
            stage(&campaign, &mut tally);
        };
        let mut calls = 0;
        let is_over = || {
            calls += counted.try_iter().count();
            calls == 2
        };
        assert_eq!(awaited(work, is_over), None);
        watch.close().1
    }

    #[test]
    fn a_fault_is_kept_though_its_shrinking_never_ends() {
        let of_a_case =
            left_behind(|campaign, tally| drop(campaign.generated(1, (20, 400), tally)));
        let of_a_recipe = left_behind(|campaign, tally| {
            let text = b"gridproof recipe 1\ncorridor 2 5 0\n1\n2 2\nS#\n.E\n";
            drop(campaign.recipe(&Recipe::parse(campaign.check.puzzle(), text).unwrap(), tally));
        });
        for fault in [of_a_case, of_a_recipe] {
            let report = fault.expect("the fault is kept").to_string();
            assert!(report.contains("stuck") && report.contains("ran out of time"), "{report}");
        }
    }
}
