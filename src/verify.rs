//! Cross-checking at length: the corpus, sweeps and seeded runs, on all cores or in shards.
//!
//! Work is cut into numbered files of cases, and results count in that order. So the first
//! finding is the same with any number of threads, and shards are disjoint.

use std::time::Instant;

use crate::case::Case;
use crate::check::{Agreement, Check, Complaint, FILE_CASES, Finding};
use crate::corpus::{self, CorpusError};
use crate::error::{ErrorKind, InputError};
use crate::input::Located;
use crate::layout::broken_promise;
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::sweep::Sweep;

/// A sweep's cases are tiny, so a file of them is longer than a generated one.
const SWEEP_FILE_CANDIDATES: u64 = 200;

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of `items` are this shard's.
    pub(crate) fn share(self, items: u64) -> u64 {
        items.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The number, in the whole, of this shard's item `own`.
    pub(crate) fn item(self, own: u64) -> u64 {
        own * self.count + self.index
    }
}

/// What was checked, and by which engines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) cases: u64,
    /// For each engine of the check, the cases that it found too large.
    pub(crate) absences: Vec<u64>,
    /// False if time ran out first.
    pub(crate) is_complete: bool,
}

impl Tally {
    pub(crate) fn new<P: Puzzle>(check: &Check<P>) -> Self {
        Self { cases: 0, absences: vec![0; check.engines().len()], is_complete: true }
    }

    pub(crate) fn add<A>(&mut self, agreements: &[Agreement<A>]) {
        self.cases += agreements.len() as u64;
        for &(engine, _) in agreements.iter().flat_map(|agreement| &agreement.absent) {
            self.absences[engine] += 1;
        }
    }
}

/// Why a run ends before its last file.
enum Stop<P> {
    OutOfTime,
    Fault(Vec<Case<P>>, Complaint),
}

/// How a check is run.
pub(crate) struct Campaign<'a, P: Puzzle> {
    pub(crate) check: &'a Check<P>,
    pub(crate) threads: usize,
    pub(crate) shard: Shard,
    pub(crate) deadline: Option<Instant>,
    /// Told how many files are done, and of how many.
    pub(crate) progress: &'a dyn Fn(u64, u64),
}

impl<P: Puzzle> Campaign<'_, P> {
    pub(crate) fn corpus(&self, tally: &mut Tally) -> Result<(), CorpusError<P>> {
        let entries = corpus::embedded()?;
        (0..self.shard.share(entries.len() as u64)).try_for_each(|own| {
            entries[self.shard.item(own) as usize]
                .replay(self.check)
                .map(|agreements| tally.add(&agreements))
        })
    }

    /// `sweep` has fewer than 2⁶⁴ candidates.
    pub(crate) fn sweep(&self, sweep: &Sweep<P>, tally: &mut Tally) -> Result<(), Finding<P>> {
        let result = self.run(
            sweep.candidates() as u64,
            SWEEP_FILE_CANDIDATES,
            |index| sweep.case(index),
            tally,
        );
        result
            .map_err(|finding| finding.found_in(format!("the sweep up to {} cells", sweep.cells())))
    }

    pub(crate) fn generated(
        &self,
        seed: u64,
        cases: u64,
        tally: &mut Tally,
    ) -> Result<(), Finding<P>> {
        let generator = self.check.generator();
        let result = self.run(cases, FILE_CASES, |index| Some(generator.case(seed, index)), tally);
        result.map_err(|finding| finding.found_in(format!("the cases of seed {seed}")))
    }

    /// Checks all of `cases`, whatever the shard and the deadline.
    pub(crate) fn cases(&self, cases: &[Case<P>]) -> Result<Vec<Agreement<P::Answer>>, Finding<P>> {
        let parts: Vec<_> = cases.chunks(cases.len().div_ceil(self.threads).max(1)).collect();
        let check = self.check;
        let results = parallel::collect(self.threads, parts.len() as u64, |part| {
            check.agreements(parts[part as usize])
        });
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn run(
        &self,
        items: u64,
        per_file: u64,
        case: impl Fn(u64) -> Option<Case<P>> + Sync,
        tally: &mut Tally,
    ) -> Result<(), Finding<P>> {
        let Self { check, shard, deadline, .. } = *self;
        let files = shard.share(items.div_ceil(per_file));
        let examine = |own| {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::OutOfTime);
            }
            let indices = (shard.item(own) * per_file..items).take(per_file as usize);
            let cases: Vec<_> = indices.filter_map(&case).collect();
            check.examine(&cases).map_err(|complaint| Stop::Fault(cases, complaint))
        };
        let mut done = 0;
        let count = |examined: Result<Vec<_>, Stop<P>>| {
            tally.add(&examined?);
            done += 1;
            (self.progress)(done, files);
            Ok(())
        };
        let result = parallel::in_order(self.threads, files, || examine, count);
        tally.is_complete = result.is_ok();
        match result {
            Ok(()) | Err(Stop::OutOfTime) => Ok(()),
            Err(Stop::Fault(cases, complaint)) => Err(check.shrunk(cases, complaint)),
        }
    }
}

/// The answer to a case of a user's file, if at least two engines have given it.
pub(crate) fn confirmed<'a, P: Puzzle>(
    check: &Check<P>,
    located: &Located<P>,
    agreement: &'a Agreement<P::Answer>,
) -> Result<&'a P::Answer, InputError> {
    let independent = check.engines().iter().filter(|engine| !engine.is_variant).count();
    if independent < agreement.absent.len() + 2 {
        let reasons: Vec<_> = (agreement.absent.iter())
            .map(|(engine, why)| format!("for {}, {why}", check.engines()[*engine].name))
            .collect();
        let message = format!(
            "only one engine can take this case, so nothing would check it: {}",
            reasons.join("; ")
        );
        return Err(located.blame(InputError::new(ErrorKind::OutOfRange, message)));
    }
    agreement.answer.as_ref().ok_or_else(|| located.blame(broken_promise(&P::FORMAT)))
}
