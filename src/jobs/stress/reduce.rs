//! Shrinking a program's failure, where every question costs a process.
//!
//! Most proposals pass, so they are tried many to a run, and only one that fails there is run alone.

use std::time::{Duration, Instant};

use super::judge::{Judge, Trial};
use super::process::Ending;
use super::{StressError, Verdict};
use crate::cases::shrink::{Proposal, Shrinker};
use crate::model::{AnyPuzzle, Case};

/// While a hang is shrunk, a run that takes this much longer than the start-up counts as one.
const HANG_TIME: Duration = Duration::from_millis(60);

/// While anything else is shrunk, a run may take this much longer than the failure did.
const SPARE_TIME: Duration = Duration::from_millis(500);

/// The most cells in one run of proposals.
const MOST_CELLS: usize = 1 << 19;

/// Replaces `best` with ever smaller failures. Returns whether no step was left to try.
pub(super) fn shrink<P: AnyPuzzle>(
    judge: &Judge<'_, P>,
    best: &mut Trial<P>,
    deadline: Instant,
) -> Result<bool, StressError> {
    if let Some(wrong) = best.first_wrong_answer() {
        for cases in [best.cases[wrong..=wrong].to_vec(), best.cases[..=wrong].to_vec()] {
            let trial = judge.within(cases, best.run.elapsed * 2 + SPARE_TIME)?;
            if is_same_fault(best.verdict, &trial) {
                *best = trial;
                break;
            }
        }
    }
    if best.verdict == Verdict::Timeout {
        // A case that is merely slow can pass for a hang, so the result must meet the real timeout.
        let Descent { smallest, is_done } =
            descend(judge, best, deadline, judge.short_limit(HANG_TIME));
        let Some(rough) = smallest else { return is_done };
        match is_done.and_then(|is_done| Ok((is_done, judge.like(best, rough.cases.clone())?))) {
            Ok((is_done, trial)) if trial.verdict == Verdict::Timeout => {
                *best = trial;
                return Ok(is_done);
            }
            Ok(_) => {}
            Err(error) => {
                *best = rough;
                return Err(error);
            }
        }
    }
    let time = match best.run.ending {
        Ending::Time(time) => time,
        Ending::Stderr => judge.short_limit(SPARE_TIME),
        _ => best.run.elapsed * 2 + SPARE_TIME,
    };
    let Descent { smallest, is_done } = descend(judge, best, deadline, time);
    if let Some(trial) = smallest {
        *best = trial;
    }
    is_done
}

/// A smaller file that seems to reach the same bound as `trial` within `time`.
pub(super) fn roughly<P: AnyPuzzle>(
    judge: &Judge<'_, P>,
    trial: &Trial<P>,
    deadline: Instant,
    time: Duration,
) -> Result<Vec<Case<P>>, StressError> {
    let time = if trial.verdict == Verdict::Timeout { judge.short_limit(HANG_TIME) } else { time };
    let Descent { smallest, is_done } = descend(judge, trial, deadline, time);
    is_done?;
    Ok(smallest.map_or_else(|| trial.cases.clone(), |smallest| smallest.cases))
}

/// Undefined behaviour shows now as a crash and now as a wrong answer, so those count as one.
fn is_same_fault<P: AnyPuzzle>(verdict: Verdict, trial: &Trial<P>) -> bool {
    let is_wrong = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::Crash);
    trial.verdict == verdict || is_wrong(verdict) && is_wrong(trial.verdict)
}

/// How far [`descend`] got. An error does not lose the failure that was found before it.
struct Descent<P: AnyPuzzle> {
    /// `None` if nothing smaller failed.
    smallest: Option<Trial<P>>,
    /// Whether no step was left to try.
    is_done: Result<bool, StressError>,
}

/// Looks for ever smaller files that fail as `from` did, and gives each run `time`.
fn descend<P: AnyPuzzle>(
    judge: &Judge<'_, P>,
    from: &Trial<P>,
    deadline: Instant,
    time: Duration,
) -> Descent<P> {
    let (mut shrinker, mut smallest, mut at_once) = (Shrinker::new(from.cases.clone()), None, 1);
    let is_done = loop {
        if Instant::now() >= deadline {
            break Ok(false);
        }
        let cells: usize = shrinker.best().iter().map(|case| case.grid().size().area()).sum();
        let proposals = shrinker.propose_many(at_once.min(MOST_CELLS / cells + 1));
        if proposals.is_empty() {
            break Ok(true);
        }
        let cases = proposals.iter().flat_map(|proposal| proposal.cases.clone()).collect();
        let trial = match judge.within(cases, time) {
            Ok(trial) => trial,
            Err(error) => break Err(error),
        };
        at_once = match &proposals[..] {
            [_] if is_same_fault(from.verdict, &trial) => {
                shrinker.accept(trial.cases.clone());
                smallest = Some(trial);
                1
            }
            [_] => 2,
            _ if trial.passed() && trial.run.elapsed < time / 3 => proposals.len() * 4,
            _ if trial.passed() => proposals.len(),
            _ => {
                let wrong = trial.first_wrong_answer();
                shrinker.rewind_to(holding(&proposals, wrong.unwrap_or(0)));
                if wrong.is_some() { 1 } else { proposals.len().div_ceil(4) }
            }
        };
    };
    Descent { smallest, is_done }
}

/// The proposal that holds case number `index` of a run of all `proposals`.
fn holding<P>(proposals: &[Proposal<P>], index: usize) -> &Proposal<P> {
    let mut by_case =
        proposals.iter().flat_map(|proposal| std::iter::repeat_n(proposal, proposal.cases.len()));
    by_case.nth(index).expect("the run has this case")
}
