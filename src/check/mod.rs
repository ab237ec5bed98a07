//! The one cross-check, and the ways in which cases are brought to it.
//!
//! | Module | Does |
//! | --- | --- |
//! | [`compare`], [`laws`], [`fast_paths`] | hold the engines to one another, to the laws and to their own fast paths |
//! | [`routes`] | holds a pathfinder's routes to the rules and to the engines |
//! | [`recipes`] | holds the first engine to the known answers of large cases |
//! | [`whole_files`] | holds all that `solve` does to the known answers of a file, at the edges of chunks and buffers too |
//! | [`report`] | says what is wrong |
//! | [`corpus`] | replays stored regressions |
//! | [`strategy`], [`fuzz`] | are the bridges to proptest and libFuzzer |
//!
//! This folder uses `support`, `model`, `cases` and `engines`.

pub(crate) mod compare;
pub(crate) mod corpus;
mod fast_paths;
pub(crate) mod fuzz;
mod laws;
pub(crate) mod panics;
mod recipes;
mod report;
mod routes;
pub(crate) mod strategy;
#[cfg(test)]
mod tests;
mod whole_files;

use std::fmt;
use std::time::{Duration, Instant};

pub(crate) use self::compare::{Agreement, Rigour};
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use self::recipes::RecipeFault;
use self::report::Keep;
pub(crate) use self::report::{Complaint, Finding};
use self::routes::Pathfinder;
use crate::cases::generate::Generator;
use crate::cases::shrink::Shrinker;
use crate::cases::sweep::Sweep;
use crate::model::{Case, Engine, Limits, Puzzle, Role, count_cells};
use crate::support::text::{counted, grouped};

/// Generated cases are checked this many to a file, so that state left from one shows in the next.
pub(crate) const FILE_CASES: u64 = 20;

/// The candidates in one file of a sweep. Its cases are tiny, so its files are longer.
pub(crate) const SWEEP_FILE_CANDIDATES: u64 = 200;

/// The most cells in a generated case. The references would be slow on more.
pub(crate) const MOST_GENERATED_CELLS: usize = 40_000;

/// How long a large failure is shrunk.
const LARGE_SHRINK_TIME: Duration = Duration::from_secs(8);

/// How long a small failure is shrunk. It seldom needs a second. Under a fuzzer it gets less, since a long
/// wait there counts as a hang.
const SMALL_SHRINK_TIME: Duration =
    if cfg!(fuzzing) { LARGE_SHRINK_TIME } else { Duration::from_secs(30) };

/// A failure with up to this many cells counts as small.
const MOST_SMALL_CELLS: usize = 2000;

/// A cross-check of a puzzle's engines, and of any solvers that have been added.
pub(crate) struct Check {
    puzzle: Puzzle,
    /// The puzzle's own engines, then the solvers that were added.
    engines: Vec<Engine>,
    /// How many of `engines` are the puzzle's own.
    own_engines: usize,
    pathfinders: Vec<Pathfinder>,
    /// The limits of the cases that are generated, and that the added solvers are given.
    limits: Limits,
    observer: Option<Box<Observer>>,
}

type Observer = dyn Fn(Finding) + Send + Sync;

impl Check {
    /// A check of the puzzle's own engines, on cases within the contest's limits.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let engines = puzzle.engines();
        Self {
            puzzle: puzzle.clone(),
            own_engines: engines.len(),
            engines,
            pathfinders: Vec::new(),
            limits: Limits::Contest,
            observer: None,
        }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A check that is content with two opinions. The first engine's variants are dropped, and the
    /// engines after the second only stand in for one that finds a case too large.
    pub(crate) fn of_two(puzzle: &Puzzle) -> Self {
        let mut engines = puzzle.engines();
        engines.retain(|engine| !engine.role.is_variant());
        engines.iter_mut().skip(2).for_each(|engine| engine.role = Role::Reserve);
        Self { own_engines: engines.len(), engines, ..Self::of(puzzle) }
    }

    /// Tells `observer` of each failing file at once, before it is shrunk and while it is.
    pub(crate) fn observed(self, observer: impl Fn(Finding) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Box::new(observer)), ..self }
    }

    fn tell_the_observer(&self, finding: impl FnOnce() -> Finding) {
        if let Some(observer) = &self.observer {
            observer(Finding { is_minimal: false, ..finding() });
        }
    }

    /// Adds a solver. It is given only legal cases.
    pub(crate) fn with_solver(mut self, solver: Engine) -> Self {
        self.engines.push(solver);
        self
    }

    /// Whether a solver or a pathfinder has been added.
    fn has_added_solvers(&self) -> bool {
        self.engines.len() > self.own_engines || !self.pathfinders.is_empty()
    }

    /// Generates cases up to these `limits`, and gives them to the added solvers.
    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Checks these cases, in order, as one file.
    pub(crate) fn cases(&self, cases: &[Case]) -> Result<(), Finding> {
        self.confirm(cases, Rigour::Full)
    }

    /// Checks `count` generated cases. The same seed gives the same cases on every machine.
    ///
    /// A case that is illegal, or too large to be checked, does not count, and another is drawn.
    pub(crate) fn generated(&self, seed: u64, count: u64) -> Result<(), Finding> {
        let (generator, mut drawn, mut checked) = (self.generator()?, 0, 0);
        while checked < count {
            let indices = drawn..drawn + FILE_CASES.min(count - checked);
            let cases: Vec<_> = indices.map(|index| generator.case(seed, index)).collect();
            let agreements = (self.agreements(&cases, Rigour::Sampled(drawn)))
                .map_err(|finding| finding.found_in(format!("the cases of seed {seed}")))?;
            let counts = |it: &Agreement| it.is_confirmed && it.answer.is_some();
            drawn += cases.len() as u64;
            checked += agreements.iter().filter(|it| counts(it)).count() as u64;
            if drawn - checked > count.max(FILE_CASES) {
                let index = agreements.iter().position(|it| !counts(it)).unwrap_or(0);
                let why = match &agreements[index] {
                    agreement if agreement.is_confirmed => "it is illegal".to_owned(),
                    agreement => self.why_unconfirmed(agreement),
                };
                let (checked, drawn) = (grouped(checked), counted(drawn, "generated case"));
                let reason =
                    format!("only {checked} of {drawn} could be checked; as for this one, {why}");
                return Err(Finding::of_nothing_checked(
                    &self.puzzle,
                    vec![cases[index].clone()],
                    reason,
                ));
            }
        }
        Ok(())
    }

    /// Checks every legal case with at most this many cells, and returns how many there are.
    ///
    /// Their number at least doubles with each further cell, so begin with a few.
    pub(crate) fn sweep(&self, cells: usize) -> Result<u64, Finding> {
        let nothing_checked =
            |reason| Finding::of_nothing_checked(&self.puzzle, Vec::new(), reason);
        let (mut cases, mut checked) =
            (Sweep::feasible(&self.puzzle, cells).map_err(nothing_checked)?.into_cases(), 0);
        loop {
            let file: Vec<_> = cases.by_ref().take(SWEEP_FILE_CANDIDATES as usize).collect();
            if file.is_empty() {
                let none = || nothing_checked(format!("no case of up to {cells} cells is legal"));
                return Some(checked).filter(|&checked| checked > 0).ok_or_else(none);
            }
            (self.confirm(&file, Rigour::Sweep(checked)))
                .map_err(|finding| finding.found_in(format!("the sweep up to {cells} cells")))?;
            checked += file.len() as u64;
        }
    }

    /// Like [`cases`](Self::cases), with a choice of rigour.
    pub(crate) fn confirm(&self, cases: &[Case], rigour: Rigour) -> Result<(), Finding> {
        let agreements = self.agreements(cases, rigour)?;
        let unchecked = agreements.iter().zip(cases).find(|(agreement, _)| !agreement.is_confirmed);
        unchecked.map_or(Ok(()), |(agreement, case)| Err(self.unconfirmed(case, agreement)))
    }

    /// The finding that nothing has checked `case`.
    fn unconfirmed(&self, case: &Case, agreement: &Agreement) -> Finding {
        Finding::of_nothing_checked(
            &self.puzzle,
            vec![case.clone()],
            self.why_unconfirmed(agreement),
        )
    }

    pub(crate) fn generator(&self) -> Result<Generator, Finding> {
        let generator = Generator::of(&self.puzzle).within(self.limits).up_to(MOST_GENERATED_CELLS);
        generator.proven().map_err(|error| {
            Finding::new(
                &self.puzzle,
                Vec::new(),
                Complaint::of_a_mistake(&error.to_string()),
                Keep::Nowhere,
            )
        })
    }

    pub(crate) fn engines(&self) -> &[Engine] {
        &self.engines
    }

    /// What the engines say of each case, or a shrunk finding.
    pub(crate) fn agreements(
        &self,
        cases: &[Case],
        rigour: Rigour,
    ) -> Result<Vec<Agreement>, Finding> {
        self.examine(cases, rigour).map_err(|complaint| self.shrunk(cases.to_vec(), complaint))
    }

    /// Shrinks `cases`, on which [`examine`](Self::examine) gave `complaint`, into a finding.
    pub(crate) fn shrunk(&self, cases: Vec<Case>, complaint: Complaint) -> Finding {
        let (cases, complaint) =
            self.failing_related_case(&cases[complaint.case]).unwrap_or((cases, complaint));
        // A thorough check can complain of something else first, and then no smaller file would match.
        let complaint = self.examine(&cases, Rigour::Full).err().unwrap_or(complaint);
        self.shrunk_by(cases, complaint, &|cases| self.examine(cases, Rigour::Full).map(drop))
    }

    /// Shrinks `cases` for as long as `test` has a complaint with the same reason.
    fn shrunk_by(
        &self,
        mut cases: Vec<Case>,
        mut complaint: Complaint,
        test: &dyn Fn(&[Case]) -> Result<(), Complaint>,
    ) -> Finding {
        let started = Instant::now();
        // Most faults need no other case, and each try is slow while the file has many.
        if cases.len() > 1
            && let Some(alone) = cases.get(complaint.case..=complaint.case)
            && let Err(new) = test(alone)
            && new.reason == complaint.reason
        {
            (cases, complaint) = (alone.to_vec(), new);
        }
        let mut shrinker = Shrinker::new(cases);
        let is_minimal = loop {
            let is_small = count_cells(shrinker.best()) <= MOST_SMALL_CELLS;
            if started.elapsed() >= if is_small { SMALL_SHRINK_TIME } else { LARGE_SHRINK_TIME } {
                break false;
            }
            let Some(smaller) = shrinker.propose() else { break true };
            if let Err(new) = test(&smaller)
                && new.reason == complaint.reason
            {
                complaint = new;
                shrinker.accept(smaller);
            }
        };
        Finding { is_minimal, ..self.finding(shrinker.best().to_vec(), complaint) }
    }

    /// A finding for `cases` as they are.
    pub(crate) fn finding(&self, cases: Vec<Case>, complaint: Complaint) -> Finding {
        // The command line knows nothing of added solvers.
        let is_for_the_program = self.puzzle.argument.is_some() && !self.has_added_solvers();
        let keep = if is_for_the_program { Keep::ByCommand } else { Keep::InOwnCorpus };
        Finding::new(&self.puzzle, cases, complaint, keep)
    }

    /// What the engines say of each case, or the first complaint.
    pub(crate) fn examine(
        &self,
        cases: &[Case],
        rigour: Rigour,
    ) -> Result<Vec<Agreement>, Complaint> {
        self.examine_each(cases, rigour).inspect_err(|complaint| {
            self.tell_the_observer(|| self.finding(cases.to_vec(), complaint.clone()));
        })
    }

    fn examine_each(&self, cases: &[Case], rigour: Rigour) -> Result<Vec<Agreement>, Complaint> {
        let mut agreements = Vec::with_capacity(cases.len());
        for (index, case) in cases.iter().enumerate() {
            let in_file = |complaint| Complaint { case: index, ..complaint };
            let is_thorough = rigour.is_thorough(index, case.grid().size().area());
            let agreement = self.compare(case, is_thorough).map_err(in_file)?;
            if is_thorough || !matches!(rigour, Rigour::Sweep(_)) {
                self.obeys_laws(case, &agreement).map_err(in_file)?;
            }
            self.follow_routes(case, &agreement).map_err(in_file)?;
            agreements.push(agreement);
        }
        fast_paths::check_all(&self.engines, cases, &agreements)?;
        Ok(agreements)
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("engines", &self.engines).finish_non_exhaustive()
    }
}

#[cfg(test)]
impl Check {
    /// A check of these engines, in place of the puzzle's own.
    pub(crate) fn with_engines(puzzle: &Puzzle, engines: Vec<Engine>) -> Self {
        Self { own_engines: engines.len(), engines, ..Self::of(puzzle) }
    }
}
