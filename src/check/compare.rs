//! The engines' answers to one case, held against one another.

use super::panics::caught;
use super::{Check, Complaint};
use crate::model::{Answer, Case, Engine, Failure, Refusal, Role, first_miss};

/// A case with more cells is never checked thoroughly, since each further engine takes seconds.
const MOST_THOROUGH_CELLS: usize = 1 << 18;

/// Which cases of a file get a *thorough* check.
///
/// Every case meets each independent engine, and each kernel of the first engine on the widest
/// instruction set. A thorough check adds the narrower instruction sets and the reserve, and asks the
/// laws of the references too. It takes about four times as long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Every case is checked thoroughly.
    Full,
    /// One case in seventeen is checked thoroughly. The number is that of the file's first case in
    /// a longer run.
    Sampled(u64),
    /// As `Sampled`, but only the sampled cases are held to the laws. The cases that a law derives
    /// are mostly in the sweep too, where they meet the references anyway.
    Sweep(u64),
}

impl Rigour {
    /// The sampling interval is a prime, so that it keeps step with no digit of a sweep's
    /// numbering.
    const ONE_IN: u64 = 17;

    /// None of the first sixteen cases is checked thoroughly.
    pub(crate) const LIGHT: Self = Self::Sampled(1);

    pub(super) fn is_thorough(self, index: usize, cells: usize) -> bool {
        cells <= MOST_THOROUGH_CELLS
            && match self {
                Self::Full => true,
                Self::Sampled(first) | Self::Sweep(first) => {
                    first.wrapping_add(index as u64).is_multiple_of(Self::ONE_IN)
                }
            }
    }
}

/// What the engines agreed on for one case.
#[derive(Debug)]
pub(crate) struct Agreement {
    /// `None` if the case breaks a promise of the statement, or is too large for every engine.
    pub(crate) answer: Option<Answer>,
    /// The indices of the engines that found the case too large, with their reasons.
    pub(crate) absent: Vec<(usize, Refusal)>,
    /// Whether two independent engines took the case, or the only one that there is.
    pub(crate) is_confirmed: bool,
    pub(super) is_thorough: bool,
    /// Whether the case is legal and within the check's limits, so that a user's solvers were given it.
    pub(super) suits_added_solvers: bool,
}

impl Agreement {
    /// Whether the engine with this index and role answered.
    pub(crate) fn has_met(&self, engine: usize, role: Role) -> bool {
        is_asked(role, self.is_thorough, !self.absent.is_empty())
            && self.absent.iter().all(|&(absent, _)| absent != engine)
    }
}

/// Whether an engine in this role is run on a case. `lacks_an_opinion` says that another engine has
/// found the case too large.
pub(super) fn is_asked(role: Role, is_thorough: bool, lacks_an_opinion: bool) -> bool {
    match role {
        Role::Independent | Role::Variant => true,
        Role::NarrowVariant => is_thorough,
        Role::Reserve => is_thorough || lacks_an_opinion,
    }
}

pub(crate) type Outcome = Result<Answer, Failure>;

/// Runs `engine` on `case`, and turns a panic into a failure.
pub(super) fn outcome(engine: &Engine, case: &Case) -> Outcome {
    caught(|| (engine.solve)(case)).map_err(Failure::Panicked)?
}

/// An outcome as a report shows it.
pub(crate) fn outcome_text(outcome: &Outcome) -> String {
    outcome.as_ref().map_or_else(Failure::to_string, ToString::to_string)
}

/// Complains unless all of these named `answers` that come with a census have the same one.
pub(super) fn same_census<'a>(
    answers: impl Iterator<Item = (&'a str, &'a Answer)> + Clone,
) -> Result<(), Complaint> {
    let taken = answers.filter_map(|(name, answer)| Some((name, answer.census?)));
    if taken.clone().zip(taken.clone().skip(1)).all(|((_, one), (_, next))| one == next) {
        return Ok(());
    }
    let answers = taken.map(|(name, census)| (name.to_owned(), census.to_string())).collect();
    let reason = "the engines agree on the answer, but not on the states that come before it";
    Err(Complaint::new(reason.to_owned(), answers))
}

impl Check {
    /// Runs the engines on one case, and complains unless they agree. The complaint's case index is
    /// 0, for the caller to correct.
    pub(super) fn compare(&self, case: &Case, is_thorough: bool) -> Result<Agreement, Complaint> {
        let is_legal = case.is_legal();
        let suits_added_solvers = is_legal && case.within(self.limits).is_ok();
        let engines =
            if suits_added_solvers { &self.engines[..] } else { &self.engines[..self.own_engines] };
        let (mut outcomes, mut absent) = (Vec::with_capacity(engines.len()), Vec::new());
        for (index, engine) in engines.iter().enumerate() {
            if is_asked(engine.role, is_thorough, !absent.is_empty()) {
                let outcome = outcome(engine, case);
                if let Err(Failure::Refused(refusal)) = outcome
                    && refusal.is_of_size()
                {
                    absent.push((index, refusal));
                }
                outcomes.push((engine, outcome));
            }
        }

        let complaint = |reason| {
            let is_worth_showing = |(engine, outcome): &&(&Engine, Outcome)| {
                is_asked(engine.role, false, !absent.is_empty()) && !engine.role.is_variant()
                    || *outcome != outcomes[0].1
            };
            let answers = (outcomes.iter().filter(is_worth_showing))
                .map(|(engine, outcome)| (engine.name.clone(), outcome_text(outcome)));
            Complaint::new(reason, answers.collect())
        };
        let (mut agreed, mut is_unanimous) = (None, true);
        for (Engine { name, .. }, outcome) in &outcomes {
            let opinion = match outcome {
                Ok(answer) => Some(answer),
                Err(Failure::Refused(Refusal::BrokenPromise)) if !is_legal => None,
                Err(Failure::Refused(refusal)) if refusal.is_of_size() => continue,
                Err(Failure::Mistake(message)) => return Err(Complaint::of_a_mistake(message)),
                Err(Failure::Refused(_)) => {
                    return Err(complaint(format!("{name} refuses a legal case")));
                }
                Err(Failure::BadRoute(_)) => {
                    return Err(complaint(format!("{name} gives a wrong route")));
                }
                Err(Failure::Panicked(_)) => return Err(complaint(format!("{name} panics"))),
            };
            is_unanimous &= *agreed.get_or_insert(opinion) == opinion;
        }
        if !is_unanimous {
            return Err(complaint("the engines disagree".to_owned()));
        }
        same_census(
            outcomes.iter().filter_map(|(engine, it)| Some((&*engine.name, it.as_ref().ok()?))),
        )?;
        let independent = outcomes.iter().filter(|(engine, _)| !engine.role.is_variant()).count();
        let missing =
            absent.iter().filter(|&&(index, _)| !engines[index].role.is_variant()).count();
        Ok(Agreement {
            answer: agreed.flatten().filter(|_| is_legal).cloned(),
            is_confirmed: outcomes.is_empty() && self.engines.len() > 1 && !is_legal
                || independent - missing
                    >= if self.own_engines == 1 { independent.min(2) } else { 2 },
            absent,
            is_thorough,
            suits_added_solvers,
        })
    }

    /// Whether `output` is what some engine answers to `cases`.
    pub(crate) fn has_an_engine_that_gives(&self, cases: &[Case], output: &str) -> bool {
        self.engines.iter().any(|engine| {
            let answers: Result<Vec<_>, _> = cases.iter().map(|it| outcome(engine, it)).collect();
            answers.is_ok_and(|it| matches!(first_miss(cases, &it, output.as_bytes()), Ok(None)))
        })
    }

    /// Why nothing checks a case that is not [confirmed](Agreement::is_confirmed).
    pub(crate) fn why_unconfirmed(&self, agreement: &Agreement) -> String {
        if self.own_engines == 0 && self.engines.len() < 2 {
            return "the puzzle file has no rules, so a check needs two solvers".to_owned();
        }
        if agreement.absent.is_empty() {
            return "the case is beyond the limits, so no solver was given it; add `.beyond_contest()`".to_owned();
        }
        let reasons: Vec<_> = (agreement.absent.iter())
            .map(|(engine, why)| format!("for {}, {why}", self.engines[*engine].name))
            .collect();
        let takers = if agreement.answer.is_some() { "only one engine" } else { "no engine" };
        format!("{takers} can take this case, so nothing would check it: {}", reasons.join("; "))
    }
}
