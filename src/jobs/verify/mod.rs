//! Cross-checking at length: the corpus, sweeps, seeded runs and recipes, on all cores or in shards.
//!
//! Work is cut into numbered files of cases, and results count in that order. So the first
//! finding is the same with any number of threads, and shards are disjoint.

mod scenarios;
mod watch;

pub(crate) use self::scenarios::Benchmark;
pub(crate) use self::watch::Watch;
use crate::cases::read::Located;
use crate::cases::recipe::Recipe;
use crate::cases::sweep::Sweep;
use crate::check::corpus::{self, CorpusError, Replay};
use crate::check::{Agreement, Check, FILE_CASES, Finding, Rigour, SWEEP_FILE_CANDIDATES};
use crate::model::{Answer, Case, ErrorKind, InputError};
use crate::support::parallel;

/// The files that are taken past every edge: how many cases each has, and the most cells in one.
const EDGE_FILES: [(usize, usize); 2] = [(12, 16), (3, 150)];

/// One of `count` disjoint parts of a run. It takes every `count`th job, from job `index` on.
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
    /// For each engine of the check, the cases that it answered.
    pub(crate) taken: Vec<u64>,
    /// Whether any case was too large for some engine.
    pub(crate) has_absences: bool,
    /// The scenarios that were left out because they start or end on a blocked cell.
    pub(crate) blocked: u64,
}

impl Tally {
    pub(crate) fn new(check: &Check) -> Self {
        Self { cases: 0, taken: vec![0; check.engines().len()], has_absences: false, blocked: 0 }
    }

    pub(crate) fn add(&mut self, check: &Check, agreements: &[Agreement]) {
        self.cases += agreements.len() as u64;
        self.has_absences |= agreements.iter().any(|agreement| !agreement.absent.is_empty());
        for (index, (taken, engine)) in self.taken.iter_mut().zip(check.engines()).enumerate() {
            *taken += agreements.iter().filter(|it| it.has_met(index, engine.role)).count() as u64;
        }
    }

    /// Counts a recipe as one case, which these engines took. One that none took does not count.
    pub(crate) fn add_recipe(&mut self, engines: &[usize]) {
        self.cases += u64::from(!engines.is_empty());
        engines.iter().for_each(|&engine| self.taken[engine] += 1);
    }
}

/// Why a run ends before its last job.
enum Stop<Fault> {
    Closed,
    Fault(Fault),
}

/// A check, with the threads and the shard of a long run of it.
pub(crate) struct Campaign<'a> {
    pub(crate) check: &'a Check,
    pub(crate) threads: usize,
    pub(crate) shard: Shard,
    pub(crate) watch: &'a Watch,
}

impl Campaign<'_> {
    /// Replays this shard's part of the puzzle's own corpus.
    pub(crate) fn corpus(&self, tally: &mut Tally) -> Result<(), CorpusError> {
        let entries = corpus::stored(self.check.puzzle())?;
        let share = self.shard.share(entries.len() as u64);
        for own in (0..share).take_while(|_| !self.watch.is_closed()) {
            match entries[self.shard.item(own) as usize].replay(self.check)? {
                Replay::Cases(agreements) => tally.add(self.check, &agreements),
                Replay::Recipe(engines) => tally.add_recipe(&engines),
            }
            self.watch.advance(tally, own + 1, share);
        }
        Ok(())
    }

    /// Checks this shard's part of `sweep`, which must have fewer than 2⁶⁴ candidates.
    pub(crate) fn sweep(&self, sweep: &Sweep, tally: &mut Tally) -> Result<(), Finding> {
        let result = self.files(
            sweep.candidates() as u64,
            (SWEEP_FILE_CANDIDATES, Rigour::Sweep),
            |index| sweep.case(index),
            tally,
        );
        result
            .map_err(|finding| finding.found_in(format!("the sweep up to {} cells", sweep.cells())))
    }

    /// Checks this shard's part of the first `cases` cases of this seed, with up to `most_cells` each.
    pub(crate) fn generated(
        &self,
        seed: u64,
        (cases, most_cells): (u64, usize),
        tally: &mut Tally,
    ) -> Result<(), Finding> {
        let generator = self.check.generator()?.up_to(most_cells);
        // A long run begins with small cases, so that it has checked something whenever time is up.
        let (small, first) = (generator.clone().up_to(64), FILE_CASES.min(cases / 10));
        let result = self.files(
            cases,
            (FILE_CASES, Rigour::Sampled),
            |index| Some(if index < first { &small } else { &generator }.case(seed, index)),
            tally,
        );
        result.map_err(|finding| finding.found_in(format!("the cases of seed {seed}")))
    }

    /// Checks `count` recipes of this seed.
    pub(crate) fn recipes(&self, seed: u64, count: u64, tally: &mut Tally) -> Result<(), Finding> {
        let check = self.check;
        let examine = |index| {
            let sources = [Recipe::generated, Recipe::stand_in].into_iter();
            for recipe in sources.filter_map(|source| source(check.puzzle(), seed, index)) {
                let engines = check.engines_for(&recipe, Rigour::Sampled(index));
                match check.examine_if_fit(&recipe, &engines, 1) {
                    Ok(engines) if engines.is_empty() => {}
                    Ok(engines) => return Ok(engines),
                    Err(miss) => return Err((Box::new(recipe), miss)),
                }
            }
            Ok(Vec::new())
        };
        let result = self.run(count, examine, |tally, engines| tally.add_recipe(&engines), tally);
        result.map_err(|(recipe, miss)| {
            check.shrunk_recipe(*recipe, miss).found_in(format!("the recipes of seed {seed}"))
        })
    }

    /// Takes this shard's part of a few files of this seed past every edge of a chunk or a buffer.
    pub(crate) fn edges(&self, seed: u64, tally: &mut Tally) -> Result<(), Finding> {
        let (check, generator) = (self.check, self.check.generator()?);
        let examine = |file: u64| {
            let (count, cells) = EDGE_FILES[file as usize];
            let (generator, count) =
                (generator.clone().up_to(cells), count.min(check.puzzle().shape().most_cases));
            let cases = Vec::from_iter(
                (0..count as u64).map(|index| generator.case(!seed, file << 32 | index)),
            );
            check.edges(&cases)
        };
        let count = |tally: &mut Tally, agreements: Vec<_>| tally.add(check, &agreements);
        let result = self.run(EDGE_FILES.len() as u64, examine, count, tally);
        result.map_err(|finding| finding.found_in(format!("the cases of seed {seed}")))
    }

    /// Checks this shard's part of the [landmarks](Recipe::landmarks). If `is_quick`, the slowest
    /// go only to the first engine, and not to its variants.
    pub(crate) fn landmarks(&self, is_quick: bool, tally: &mut Tally) -> Result<(), Finding> {
        let Self { check, threads, shard, .. } = *self;
        let recipes = Recipe::landmarks(check.puzzle(), is_quick);
        let examine = |own| {
            if self.watch.is_closed() {
                return Ok(Vec::new());
            }
            let recipe = &recipes[shard.item(own) as usize];
            let mut engines = check.engines_for(recipe, Rigour::Sampled(own));
            let is_slow = recipe.corridor().steps() > check.puzzle().longest_quick_corridor
                || recipe.cost() > check.puzzle().highest_quick_cost;
            if is_quick && is_slow {
                engines.truncate(1);
            }
            check.examine_if_fit(recipe, &engines, threads).map_err(|miss| (recipe, miss))
        };
        let results = parallel::collect(threads, shard.share(recipes.len() as u64), examine);
        // The last are the smallest, and so the quickest to shrink.
        for result in results.into_iter().rev() {
            let engines = result.map_err(|(recipe, miss)| {
                check
                    .shrunk_recipe(recipe.clone(), miss)
                    .found_in("a recipe at the limits".to_owned())
            })?;
            tally.add_recipe(&engines);
        }
        Ok(())
    }

    /// Checks one recipe, whose engines share the threads.
    pub(crate) fn recipe(&self, recipe: &Recipe, tally: &mut Tally) -> Result<(), Finding> {
        tally.add_recipe(&self.check.recipe(recipe, self.threads)?);
        Ok(())
    }

    /// Checks all of `cases`, whatever the shard.
    pub(crate) fn cases(&self, cases: &[Case], rigour: Rigour) -> Result<Vec<Agreement>, Finding> {
        let parts: Vec<_> = cases.chunks(cases.len().div_ceil(self.threads).max(1)).collect();
        let check = self.check;
        let results = parallel::collect(self.threads, parts.len() as u64, |part| {
            check.agreements(parts[part as usize], rigour)
        });
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// Checks the cases that `case` gives for `0..items`, with `per_file` items to a file.
    fn files(
        &self,
        items: u64,
        (per_file, rigour): (u64, fn(u64) -> Rigour),
        case: impl Fn(u64) -> Option<Case> + Sync,
        tally: &mut Tally,
    ) -> Result<(), Finding> {
        let check = self.check;
        let examine = |file| {
            let first = file * per_file;
            let cases: Vec<_> = (first..items).take(per_file as usize).filter_map(&case).collect();
            check.examine(&cases, rigour(first)).map_err(|complaint| (cases, complaint))
        };
        let count = |tally: &mut Tally, agreements: Vec<_>| tally.add(check, &agreements);
        (self.run(items.div_ceil(per_file), examine, count, tally))
            .map_err(|(cases, complaint)| check.shrunk(cases, complaint))
    }

    /// Does this shard's part of `jobs` until the watch is closed, and counts each that passes.
    fn run<Passed: Send, Fault: Send>(
        &self,
        jobs: u64,
        examine: impl Fn(u64) -> Result<Passed, Fault> + Sync,
        count: impl Fn(&mut Tally, Passed),
        tally: &mut Tally,
    ) -> Result<(), Fault> {
        let Self { shard, watch, .. } = *self;
        let (jobs, mut done) = (shard.share(jobs), 0);
        let examine = |own| {
            if watch.is_closed() {
                return Err(Stop::Closed);
            }
            examine(shard.item(own)).map_err(Stop::Fault)
        };
        let commit = |examined: Result<Passed, Stop<Fault>>| {
            count(tally, examined?);
            done += 1;
            watch.advance(tally, done, jobs);
            Ok(())
        };
        match parallel::in_order(self.threads, jobs, || &examine, commit) {
            Ok(()) | Err(Stop::Closed) => Ok(()),
            Err(Stop::Fault(fault)) => Err(fault),
        }
    }
}

/// The answer to a case of a user's file, if at least two engines have given it.
pub(crate) fn confirmed<'a>(
    check: &Check,
    located: &Located,
    agreement: &'a Agreement,
) -> Result<&'a Answer, InputError> {
    if !agreement.is_confirmed {
        let message = check.why_unconfirmed(agreement);
        return Err(located.blame(InputError::new(ErrorKind::OutOfRange, message)));
    }
    agreement.answer.as_ref().ok_or_else(|| located.blame(located.case.broken_promise()))
}
