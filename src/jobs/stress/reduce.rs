//! Shrinking a program's failure, where every question costs a process.
//!
//! Most proposals pass, so they are tried many to a run, and only one that fails there is run alone.
//! Where a run takes one case, each core tries a proposal.

use std::time::{Duration, Instant};

use super::Verdict;
use super::error::Halt;
use super::judge::Judge;
use super::judged::JudgedRun;
use super::process::Ending;
use crate::cases::shrink::{Proposal, Shrinker};
use crate::model::{Case, count_cells, take_cells, within_sums};
use crate::support::parallel;

/// While a hang is shrunk, a run that takes this much longer than the start-up counts as one.
const HANG_TIME: Duration = Duration::from_millis(60);

/// While anything else is shrunk, a run may take this much longer than the failure did.
const SPARE_TIME: Duration = Duration::from_millis(500);

/// This many slow runs that pass end a rough descent. Fewer could be the work of a busy machine.
const SLOW_PASSES: usize = 3;

/// The generated cases of each size among which a smaller timeout is sought.
const CASES_OF_A_SIZE: u64 = 64;

/// A shrunk case of up to this many cells is compared with up to this many smaller generated ones.
const MOST_CELLS_TO_UNDERCUT: usize = 64;
const UNDERCUTTING_DRAWS: u64 = 8000;

/// A run gets at least one proposal for each such time that the program takes to start.
const START_UP_PER_PROPOSAL: Duration = Duration::from_millis(2);

/// The most cells in one run of proposals.
const MOST_CELLS: usize = 1 << 19;

/// Replaces `best` with ever smaller failures, each of which has failed under the real limits.
/// Returns whether no step was left to try.
pub(super) fn shrink(
    judge: &Judge<'_>,
    best: &mut JudgedRun,
    deadline: Instant,
) -> Result<bool, Halt> {
    if let (Some(first), Some(smallest), 2..) =
        (best.first_wrong_answer(), best.smallest_wrong_answer(), best.cases.len())
    {
        let mut parts = vec![smallest..=smallest, first..=first, 0..=first];
        parts.dedup();
        for cases in Vec::from_iter(parts.into_iter().map(|part| best.cases[part].to_vec())) {
            let judged = judge.within(cases, best.run.elapsed * 2 + SPARE_TIME)?;
            if is_same_fault(best.verdict, &judged) {
                *best = judged;
                break;
            }
        }
    }
    if best.verdict == Verdict::Timeout {
        let now = Instant::now();
        let third = now + deadline.saturating_duration_since(now) / 3;
        if let Some(judged) = smaller_timeout(judge, count_cells(&best.cases) / 2, third)? {
            *best = judged;
        }
    }
    let limit = match best.run.ending {
        Ending::Time(_) | Ending::Stderr => {
            // Waiting for the real limit at each step would allow only a few, so a short one leads the
            // way. A case that is merely slow can pass for a hang under it, so its results are run again.
            let confirming =
                best.run.elapsed.min(deadline.saturating_duration_since(Instant::now()) / 2);
            let suspects = descend(judge, best, deadline - confirming, rough_limit(judge, best));
            let is_done = suspects.is_done?;
            if suspects.failures.is_empty() && is_done {
                return Ok(true);
            }
            for (rank, suspect) in suspects.failures.into_iter().rev().enumerate() {
                let judged = judge.like(best, suspect.cases)?;
                if judged.verdict == best.verdict {
                    *best = judged;
                    if rank == 0 && is_done {
                        return Ok(true);
                    }
                    break;
                }
                if Instant::now() >= deadline {
                    return Ok(false);
                }
            }
            Limit::Real
        }
        _ => Limit::Spare(best.run.elapsed * 2 + SPARE_TIME),
    };
    loop {
        let Descent { mut failures, is_done } = descend(judge, best, deadline, limit);
        if let Some(judged) = failures.pop() {
            *best = judged;
        }
        let is_done = is_done?;
        let (true, Limit::Spare(time)) = (is_done, limit) else { return Ok(is_done) };
        match smaller_failure(judge, best, time, deadline)? {
            Some(judged) => *best = judged,
            None => return Ok(true),
        }
    }
}

/// Looks for a generated case that is smaller than the one of `best`, and fails alike. No edit helps any
/// more, but a small case of quite another form may.
fn smaller_failure(
    judge: &Judge<'_>,
    best: &JudgedRun,
    time: Duration,
    deadline: Instant,
) -> Result<Option<JudgedRun>, Halt> {
    let (cells, most_cases) = (count_cells(&best.cases), judge.puzzle.shape().most_cases);
    if best.cases.len() > 1 || cells > MOST_CELLS_TO_UNDERCUT {
        return Ok(None);
    }
    let deadline = deadline.min(Instant::now() + SPARE_TIME + judge.start_up() * 4);
    let generators =
        [cells - 1, cells * 2 / 3].map(|cells| judge.generator.clone().up_to(cells.max(1)));
    let drawn = (0..UNDERCUTTING_DRAWS).map(|index| generators[index as usize % 2].case(1, index));
    let mut cases = drawn.filter(|case| case.volume() < cells);
    while Instant::now() < deadline
        && let file @ [_, ..] = &take_cells(&mut cases, most_cases, MOST_CELLS / 16)[..]
    {
        let mut judged = judge.warmly(file.to_vec(), time)?;
        if let Some(wrong) = judged.smallest_wrong_answer().or((file.len() == 1).then_some(0))
            && !judged.passed()
        {
            judged = judge.within(vec![judged.cases.swap_remove(wrong)], time)?;
            if is_same_fault(best.verdict, &judged) {
                return Ok(Some(judged));
            }
        }
    }
    Ok(None)
}

/// Looks for a generated case of at most `most_cells` that times out, the smallest sizes first.
///
/// A slow program often fails first on an extreme case. Nearly every edit spoils such a case, so
/// shrinking it would take far longer than starting again from an ordinary one.
fn smaller_timeout(
    judge: &Judge<'_>,
    most_cells: usize,
    deadline: Instant,
) -> Result<Option<JudgedRun>, Halt> {
    let seems_to_hang = |cases: &[Case]| {
        let judged = judge.within(cases.to_vec(), judge.short_limit(HANG_TIME))?;
        Ok::<_, Halt>(judged.verdict == Verdict::Timeout)
    };
    let shape = judge.puzzle.shape();
    let sides = std::iter::successors(Some(6_usize), |side| Some(side * 3 / 2));
    for side in sides.take_while(|side| side.pow(2) <= most_cells.min(shape.most_volume())) {
        let generator = judge.generator.clone().up_to(side.pow(2)).favouring("largest");
        let count = (0..CASES_OF_A_SIZE).take(MOST_CELLS / side.pow(2) * 2 + 1);
        let cases: Vec<_> = count
            .take_while(|_| Instant::now() < deadline)
            .map(|index| generator.case(1, index))
            .collect();
        if cases.len() <= shape.most_cases && !seems_to_hang(&cases)? {
            continue;
        }
        for case in cases.chunks(1).take_while(|_| Instant::now() < deadline) {
            if seems_to_hang(case)? {
                let judged = judge.with_full_timeout(case.to_vec())?;
                if judged.verdict == Verdict::Timeout {
                    return Ok(Some(judged));
                }
            }
        }
    }
    Ok(None)
}

/// How long each run of a descent may take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    /// A time that the failure does not depend on.
    Spare(Duration),
    /// A short time that stands in for the real limit. The descent ends once proposals pass in
    /// nearly as long, since that shows a slow program and not a hang.
    Rough(Duration),
    /// The real limit. Proposals are run one at a time, since together they could reach it.
    Real,
}

fn rough_limit(judge: &Judge<'_>, failure: &JudgedRun) -> Limit {
    let work = if failure.verdict == Verdict::Timeout { HANG_TIME } else { SPARE_TIME };
    Limit::Rough(judge.short_limit(work))
}

/// Undefined behaviour shows now as a crash and now as a wrong answer, so those count as one.
fn is_same_fault(verdict: Verdict, judged: &JudgedRun) -> bool {
    let is_wrong = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::Crash);
    judged.verdict == verdict || is_wrong(verdict) && is_wrong(judged.verdict)
}

/// How far [`descend`] got. An error does not lose the failures that were found before it.
struct Descent {
    /// Each is smaller than the one before. Only a rough descent keeps more than the last.
    failures: Vec<JudgedRun>,
    /// Whether no step was left to try.
    is_done: Result<bool, Halt>,
}

/// Looks for ever smaller files that fail as `from` did.
fn descend(judge: &Judge<'_>, from: &JudgedRun, deadline: Instant, limit: Limit) -> Descent {
    let mut search = Search {
        judge,
        from,
        limit,
        shrinker: Shrinker::new(from.cases.clone()),
        failures: Vec::new(),
        at_once: 1,
        slow_passes: 0,
    };
    let is_done = loop {
        if Instant::now() >= deadline || search.slow_passes >= SLOW_PASSES {
            break Ok(false);
        }
        match search.try_some() {
            Ok(true) => {}
            has_tried => break has_tried.map(|_| true),
        }
    };
    Descent { failures: search.failures, is_done }
}

/// A descent on its way.
struct Search<'a> {
    judge: &'a Judge<'a>,
    from: &'a JudgedRun,
    limit: Limit,
    shrinker: Shrinker,
    failures: Vec<JudgedRun>,
    /// How many proposals go into the next run, if a file may hold them.
    at_once: usize,
    slow_passes: usize,
}

impl Search<'_> {
    /// Tries the next proposals, on as many cores as can be used. Returns whether there were any.
    fn try_some(&mut self) -> Result<bool, Halt> {
        let Self { judge, from, limit, .. } = *self;
        let best = self.shrinker.best();
        let most_cases = judge.puzzle.shape().most_cases.min(self.at_once.max(1) * best.len());
        let in_one_file = within_sums(best.iter().cycle().take(most_cases)) / best.len();
        let (each, threads) = match limit {
            Limit::Real => (1, 1),
            // A validator would drop some proposals from a file, and nothing would show which.
            _ if judge.validator.is_some() => (1, judge.threads()),
            _ => {
                let most = in_one_file.min(MOST_CELLS / count_cells(best) + 1);
                (self.at_once.min(most).max(1), judge.threads())
            }
        };
        let proposals = self.shrinker.propose_many(each * threads);
        let files = Vec::from_iter(proposals.chunks(each));
        let run = |index: u64| {
            let cases = files[index as usize].iter().flat_map(|it| it.cases.clone()).collect();
            match limit {
                // A file of several proposals only points to the one that is then run alone.
                Limit::Spare(time) if files[index as usize].len() > 1 => judge.warmly(cases, time),
                Limit::Spare(time) => judge.quickly(cases, time),
                Limit::Rough(time) => judge.within(cases, time),
                Limit::Real => judge.like(from, cases),
            }
        };
        for (file, judged) in files.iter().zip(parallel::collect(threads, files.len() as u64, run))
        {
            if !self.learn_from(file, judged?) {
                break;
            }
        }
        Ok(!files.is_empty())
    }

    /// Takes in the run of some `proposals`. Returns whether those after them are still of use.
    fn learn_from(&mut self, proposals: &[Proposal], judged: JudgedRun) -> bool {
        let Self { judge, from, limit, .. } = *self;
        let (count, time) = (proposals.len(), judged.allowed.time);
        // A program that is slow to start answers many small cases in little more time than one.
        let fewest = match limit {
            Limit::Spare(_) => judge.start_up().div_duration_f32(START_UP_PER_PROPOSAL) as usize,
            _ => 0,
        };
        let (at_once, back_to) = match proposals {
            [only] if is_same_fault(from.verdict, &judged) => {
                if !matches!(limit, Limit::Rough(_)) {
                    self.failures.clear();
                }
                self.shrinker.accept_one(only, judged.cases.clone());
                self.failures.push(judged);
                self.at_once = fewest;
                return false;
            }
            [_] => {
                let work = judged.run.elapsed.saturating_sub(judge.start_up() * 3 / 2);
                let is_slow = matches!(limit, Limit::Rough(_))
                    && work > (time.saturating_sub(judge.start_up())) / 3;
                self.slow_passes += usize::from(is_slow);
                (fewest.max(2), None)
            }
            // The reference could not finish them together, so nothing has been learnt.
            _ if judged.passed()
                && judged.expected.is_none()
                && from.verdict == Verdict::WrongAnswer =>
            {
                (count.div_ceil(4), Some(0))
            }
            _ if judged.passed() && judge.work(&judged) < time.min(SPARE_TIME) / 3 => {
                (count * 4, None)
            }
            _ if judged.passed() => (count, None),
            _ => match judged.first_wrong_answer() {
                Some(wrong) => (1, Some(wrong)),
                None => (count.div_ceil(4), Some(0)),
            },
        };
        self.at_once = at_once;
        back_to.inspect(|&case| self.shrinker.rewind_to(holding(proposals, case))).is_none()
    }
}

/// The proposal that holds case number `index` of a run of all `proposals`.
fn holding(proposals: &[Proposal], index: usize) -> &Proposal {
    let mut by_case =
        proposals.iter().flat_map(|proposal| std::iter::repeat_n(proposal, proposal.cases.len()));
    by_case.nth(index).expect("the run has this case")
}
