//! The one check: engines, routes, laws and fast paths, with a finding as a value.

mod finding;
mod panics;
mod stream;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::fmt;

pub(crate) use self::finding::Complaint;
pub use self::finding::Finding;
use self::panics::caught;
use crate::case::Case;
use crate::engine::{Engine, Failure, Refusal};
use crate::format::Limits;
use crate::generate::Generator;
use crate::puzzle::Puzzle;
use crate::shrink::shrink;

/// Generated cases are checked this many to a file, so that state left from one shows in the next.
pub(crate) const FILE_CASES: u64 = 20;

/// A cross-check of a puzzle's engines, and of any solvers that you add.
///
/// ```
/// use gridproof::{Check, Seconds, Superbot};
///
/// let check = Check::<Superbot>::new().solver("mine", |_case| Seconds(Some(1)));
/// let finding = check.generated(1, 1000).unwrap_err();
/// assert_eq!(finding.cases()[0].to_string(), "2 2 1\n@$\n..\n");
/// ```
pub struct Check<P: Puzzle> {
    /// The puzzle's own engines, then the solvers that were added.
    engines: Vec<Engine<P>>,
    own: usize,
    limits: Limits,
}

/// What the engines agreed on for one case.
#[derive(Debug)]
pub(crate) struct Agreement<A> {
    /// `None` if the case breaks a promise of the statement, or is too large for every engine.
    pub(crate) answer: Option<A>,
    /// The indices of the engines that found the case too large, with their reasons.
    pub(crate) absent: Vec<(usize, Refusal)>,
}

type Outcome<P> = Result<<P as Puzzle>::Answer, Failure>;

impl<P: Puzzle> Check<P> {
    /// A check of the puzzle's own engines, on cases within the contest's limits.
    pub fn new() -> Self {
        Self::of(P::engines())
    }

    pub(crate) fn of(engines: Vec<Engine<P>>) -> Self {
        Self { own: engines.len(), engines, limits: Limits::Contest }
    }

    /// Adds a solver of yours. It is given only legal cases.
    #[must_use]
    pub fn solver(
        mut self,
        name: &str,
        solve: impl Fn(&Case<P>) -> P::Answer + Send + Sync + 'static,
    ) -> Self {
        self.engines.push(Engine::new(name, move |case| Ok(solve(case))));
        self
    }

    /// Also generates cases beyond the contest's limits, and gives them to the added solvers.
    #[must_use]
    pub fn beyond_contest(self) -> Self {
        Self { limits: Limits::Beyond, ..self }
    }

    /// Checks these cases, in order, as one file.
    ///
    /// # Errors
    ///
    /// A disagreement, a panic or a broken law, shrunk.
    pub fn cases(&self, cases: &[Case<P>]) -> Result<(), Finding<P>> {
        self.agreements(cases).map(drop)
    }

    /// Checks `count` generated cases. The same seed gives the same cases on every machine.
    ///
    /// # Errors
    ///
    /// The first disagreement, panic or broken law, shrunk.
    pub fn generated(&self, seed: u64, count: u64) -> Result<(), Finding<P>> {
        let generator = self.generator();
        (0..count).step_by(FILE_CASES as usize).try_for_each(|first| {
            let cases: Vec<_> = (first..count)
                .take(FILE_CASES as usize)
                .map(|index| generator.case(seed, index))
                .collect();
            self.cases(&cases)
                .map_err(|finding| finding.found_in(format!("the cases of seed {seed}")))
        })
    }

    pub(crate) fn generator(&self) -> Generator<P> {
        Generator::within(self.limits)
    }

    pub(crate) fn engines(&self) -> &[Engine<P>] {
        &self.engines
    }

    /// What the engines say of each case, or a shrunk finding.
    pub(crate) fn agreements(
        &self,
        cases: &[Case<P>],
    ) -> Result<Vec<Agreement<P::Answer>>, Finding<P>> {
        self.examine(cases).map_err(|complaint| self.shrunk(cases.to_vec(), complaint))
    }

    /// The finding for `cases`, of which [`examine`](Self::examine) has made `complaint`.
    pub(crate) fn shrunk(&self, cases: Vec<Case<P>>, complaint: Complaint) -> Finding<P> {
        let (cases, mut complaint) =
            self.behind_a_law(&cases[complaint.case]).unwrap_or((cases, complaint));
        let cases = shrink(cases, |cases| {
            let same = self.examine(cases).err().filter(|new| new.reason == complaint.reason);
            same.map(|new| complaint = new).is_some()
        });
        self.finding(cases, complaint)
    }

    /// A finding for `cases` as they are.
    pub(crate) fn finding(&self, cases: Vec<Case<P>>, complaint: Complaint) -> Finding<P> {
        let is_built_in = P::EXTRAS.is_built_in() && self.engines.len() == self.own;
        Finding { cases, complaint, origin: None, is_built_in }
    }

    /// When a law breaks on a right answer, the wrong one is to a case that the law made up. That
    /// case is the better finding.
    fn behind_a_law(&self, case: &Case<P>) -> Option<(Vec<Case<P>>, Complaint)> {
        let answer = self.compare(0, case, false).ok()?.answer?;
        let asked = RefCell::new(Vec::new());
        let solve = |related: &Case<P>| {
            asked.borrow_mut().push(related.clone());
            outcome(&self.engines[0], related).ok()
        };
        P::LAWS.iter().find(|law| caught(|| (law.holds)(case, &answer, &solve)) != Ok(true))?;
        asked.into_inner().into_iter().find_map(|related| {
            self.compare(0, &related, false).err().map(|why| (vec![related], why))
        })
    }

    /// What the engines say of each case, or the first complaint.
    pub(crate) fn examine(
        &self,
        cases: &[Case<P>],
    ) -> Result<Vec<Agreement<P::Answer>>, Complaint> {
        let agreements = (cases.iter().enumerate())
            .map(|(index, case)| self.compare(index, case, true))
            .collect::<Result<Vec<_>, _>>()?;
        let answers: Vec<_> = agreements.iter().map(|agreement| agreement.answer.clone()).collect();
        for engine in &self.engines {
            let Some(stream) = &engine.stream else { continue };
            stream::check(stream, cases, &answers).map_err(|(case, said)| {
                let agreed =
                    answers[case].as_ref().map_or("no answer".to_owned(), ToString::to_string);
                let answers =
                    vec![("case by case".to_owned(), agreed), (engine.name.clone(), said)];
                Complaint {
                    case,
                    reason: "a fast path disagrees with the engines".to_owned(),
                    answers,
                }
            })?;
        }
        Ok(agreements)
    }

    /// Runs the engines on case number `index` of some file.
    fn compare(
        &self,
        index: usize,
        case: &Case<P>,
        with_laws: bool,
    ) -> Result<Agreement<P::Answer>, Complaint> {
        let for_all = case.legal_within(self.limits).is_ok();
        let is_legal = for_all || case.is_legal();
        let engines = if for_all { &self.engines[..] } else { &self.engines[..self.own] };
        let outcomes: Vec<_> = engines.iter().map(|engine| outcome(engine, case)).collect();
        let complaint = |reason| {
            let said = |outcome: &Outcome<P>| {
                outcome.as_ref().map_or_else(Failure::to_string, ToString::to_string)
            };
            let answers = (engines.iter().zip(&outcomes))
                .filter(|&(engine, outcome)| !engine.is_variant || *outcome != outcomes[0])
                .map(|(engine, outcome)| (engine.name.clone(), said(outcome)));
            Complaint { case: index, reason, answers: answers.collect() }
        };

        let (mut opinions, mut absent) = (Vec::new(), Vec::new());
        for (index, (Engine { name, .. }, outcome)) in engines.iter().zip(&outcomes).enumerate() {
            match outcome {
                Ok(answer) => opinions.push(Some(answer)),
                Err(Failure::Refused(Refusal::BrokenPromise)) if !is_legal => opinions.push(None),
                Err(Failure::Refused(refusal @ Refusal::TooLarge { .. })) => {
                    absent.push((index, *refusal))
                }
                Err(Failure::Refused(_)) => {
                    return Err(complaint(format!("{name} refuses a legal case")));
                }
                Err(Failure::BadRoute(_)) => {
                    return Err(complaint(format!("{name} gives a wrong route")));
                }
                Err(Failure::Panicked(_)) => return Err(complaint(format!("{name} panics"))),
            }
        }
        if opinions.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(complaint("the engines disagree".to_owned()));
        }
        let answer = opinions.first().copied().flatten().filter(|_| is_legal);
        if let Some(answer) = answer.filter(|_| with_laws) {
            self.obeys_laws(case, answer).map_err(complaint)?;
        }
        Ok(Agreement { answer: answer.cloned(), absent })
    }

    /// Laws ask the first engine about related cases, since it is the fastest and the least plain.
    fn obeys_laws(&self, case: &Case<P>, answer: &P::Answer) -> Result<(), String> {
        let Engine { name, solve, .. } = &self.engines[0];
        let solve = |related: &Case<P>| solve(related).ok();
        P::LAWS.iter().try_for_each(|law| match caught(|| (law.holds)(case, answer, &solve)) {
            Ok(true) => Ok(()),
            Ok(false) => Err(format!("{name} breaks the law that {}", law.statement)),
            Err(panic) => Err(format!("checking that {}, {name} {panic}", law.statement)),
        })
    }
}

fn outcome<P: Puzzle>(engine: &Engine<P>, case: &Case<P>) -> Outcome<P> {
    caught(|| (engine.solve)(case)).map_err(Failure::Panicked)?
}

impl<P: Puzzle> Default for Check<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Puzzle> fmt::Debug for Check<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("engines", &self.engines).finish_non_exhaustive()
    }
}
