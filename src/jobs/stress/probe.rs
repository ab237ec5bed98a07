//! Further runs that show where a program fails, and whether it behaves like a catalogued fault.

use std::time::{Duration, Instant};

use super::Verdict;
use super::clues::{self, Probe};
use super::error::Halt;
use super::judge::Judge;
use super::judged::JudgedRun;
use super::pace::Pace;
use super::schedule::MOST_BATCHED_CELLS;
use crate::model::{Case, Fault, Limits, Notation, answers, first_miss, print_answers};
use crate::support::parallel;
use crate::support::random::Random;
use crate::support::text::counted;

/// How many generated cases are probed if time allows. Where a file holds one case, a quarter are.
const GENERATED: u64 = 3000;

/// The probes do not depend on the hunt's seed, so that every seed leads to the same diagnosis.
const SEED: u64 = 0;

/// Suspects that the probes have not told apart are compared on this many more cases.
const SEPARATING_DRAWS: u64 = 2000;

/// Failing probes that are run again with every other value of each parameter.
const VARIED: usize = 24;

/// A match with a catalogued fault on fewer probes says too little.
const FEWEST_FOR_A_MATCH: usize = 100;

/// Two of three generated probes have at most this many cells.
const SMALL_CELLS: usize = 150;

/// Other cases that are put before one that fails only after another.
const PREDECESSORS: u64 = 120;

/// How much longer than the start-up a run of probes may take.
const RUN_TIME: Duration = Duration::from_millis(400);

/// What probing has shown.
#[derive(Debug, Default)]
pub(super) struct Diagnosis {
    pub(super) probes: usize,
    /// Whole sentences.
    pub(super) clues: Vec<String>,
    /// The name and the description of the first catalogued fault that answers as the program does.
    pub(super) fault: Option<(String, String)>,
}

struct Prober<'a> {
    judge: &'a Judge<'a>,
    /// The time for one run. A probe that takes longer shows nothing.
    short_limit: Duration,
    /// Until then, a kind of probe goes on past its own deadline if it has too few.
    last_deadline: Instant,
    probes: Vec<Probe>,
    /// The catalogued faults that have answered every file as the program did.
    suspects: Vec<&'a Fault>,
}

/// Runs the program near `failure` and on generated cases until `deadline`, and says what that shows. A
/// slow program goes on until the `last_deadline`, if it needs that for enough probes.
pub(super) fn diagnose(
    judge: &Judge<'_>,
    failure: &JudgedRun,
    [deadline, last_deadline]: [Instant; 2],
) -> Result<Diagnosis, Halt> {
    let short_limit = judge.short_limit(RUN_TIME);
    let suspects = judge.puzzle.faults().iter().collect();
    let mut prober = Prober { judge, short_limit, last_deadline, probes: Vec::new(), suspects };
    prober.rule_out_suspects(failure);

    // A suspect's witness shows its mistake, and so tells it from most of the other suspects.
    let witnesses = Vec::from_iter(prober.suspects.iter().flat_map(|it| it.witness(judge.puzzle)));
    let generator = judge.generator.clone().up_to(judge.reach().min(MOST_BATCHED_CELLS));
    // Small cases cost a slow program little, and most faults show on some of them.
    let small = generator.clone().up_to(judge.reach().min(SMALL_CELLS));
    let probe = |index: u64| if index % 3 == 2 { &generator } else { &small }.case(SEED, index);
    let generated = if judge.puzzle.shape().most_cases == 1 { GENERATED / 4 } else { GENERATED };
    let time = deadline.saturating_duration_since(Instant::now());
    let clues = match &failure.cases[..] {
        [case] => {
            prober.run(
                witnesses.into_iter().chain(case.with_other_parameters()).chain(variations(case)),
                deadline - time * 3 / 4,
            )?;
            let related = prober.probes.len();
            prober.run((0..generated).map(probe), deadline - time / 4)?;
            let independent = related..prober.probes.len();
            let failing =
                prober.probes[independent.clone()].iter().filter(|probe| probe.failed).take(VARIED);
            let varied: Vec<_> =
                failing.flat_map(|probe| probe.case.with_other_parameters()).collect();
            prober.run(varied.into_iter(), deadline)?;
            prober.probes.extend(Probe::of(failure, 0, failure.answers().as_deref()));
            clues::find(&prober.probes, independent)
        }
        cases => {
            let clue = after_what(judge, cases, deadline - time / 2)?;
            prober.run((0..generated).map(probe), deadline)?;
            Vec::from_iter(clue)
        }
    };
    let further = (generated..generated + SEPARATING_DRAWS).map(probe);
    prober.separate_suspects(further, Instant::now() + time / 4)?;
    let fault = prober.suspects.first().filter(|_| prober.probes.len() >= FEWEST_FOR_A_MATCH);
    let fault = fault.map(|it| (it.name.clone(), it.mistake.clone()));
    Ok(Diagnosis { probes: prober.probes.len(), clues, fault })
}

impl Prober<'_> {
    fn run(
        &mut self,
        mut cases: impl Iterator<Item = Case>,
        deadline: Instant,
    ) -> Result<(), Halt> {
        let mut pace = Pace::new(self.judge.puzzle.shape().most_volume().min(MOST_BATCHED_CELLS));
        let room = self.short_limit.saturating_sub(self.judge.start_up());
        // A run that fails as a whole is halved until it is known which cases are to blame.
        let mut halves = Vec::new();
        let enough = self.probes.len() + FEWEST_FOR_A_MATCH * 3 / 4;
        while Instant::now()
            < if self.probes.len() < enough { self.last_deadline } else { deadline }
        {
            let next = || halves.pop().unwrap_or_else(|| pace.take(&mut cases));
            let files = std::iter::repeat_with(next).take_while(|file| !file.is_empty());
            let files = Vec::from_iter(files.take(self.judge.threads()));
            if files.is_empty() {
                break;
            }
            let run = |index| self.judge.warmly(files[index as usize].clone(), self.short_limit);
            for judged in parallel::collect(files.len(), files.len() as u64, run) {
                let judged = judged?;
                if self.learn_from(&judged) {
                    pace.adjust(self.judge.work(&judged), room);
                } else {
                    let half = judged.cases.len().div_ceil(2);
                    halves.extend(judged.cases.chunks(half).rev().map(<[_]>::to_vec));
                    pace.adjust(room, room);
                }
            }
        }
        Ok(())
    }

    /// Adds the cases of a run to the probes. Returns false if it has failed, and nothing shows where.
    fn learn_from(&mut self, judged: &JudgedRun) -> bool {
        if judged.cases.is_empty() || judged.expected.is_none() && judged.passed() {
            return true;
        }
        let is_alone = judged.cases.len() == 1;
        // Where right outputs differ, only a file that passes shows how each of its cases did.
        let answers = (judged.answers())
            .filter(|_| judged.passed() || is_alone || !self.judge.outputs_may_differ());
        if judged.verdict == Verdict::Timeout {
            return is_alone;
        }
        self.rule_out_suspects(judged);
        let is_clear = is_alone || answers.is_some();
        let indices = (0..judged.cases.len()).filter(|_| is_clear);
        self.probes
            .extend(indices.filter_map(|index| Probe::of(judged, index, answers.as_deref())));
        is_clear
    }

    /// Probes those of the `cases` on which the suspects that are left disagree.
    fn separate_suspects(
        &mut self,
        mut cases: impl Iterator<Item = Case>,
        deadline: Instant,
    ) -> Result<(), Halt> {
        while self.suspects.len() > 1
            && Instant::now() < deadline
            && let Some(case) = cases.next()
        {
            let mut answers =
                self.suspects.iter().map(|it| (it.solve)(std::slice::from_ref(&case)));
            let first = answers.next();
            if answers.any(|other| Some(other) != first) {
                self.run([case].into_iter(), deadline)?;
            }
        }
        Ok(())
    }

    fn rule_out_suspects(&mut self, judged: &JudgedRun) {
        let (cases, comparison) = (&judged.cases, judged.comparison());
        // Two solvers with the same mistake may well take different routes. Of those that name their cells,
        // only the length counts, and whether they pass.
        let lists_cells = self.judge.puzzle.notation() == Some(Notation::Cells);
        let best = (lists_cells && !self.suspects.is_empty()).then(|| answers(cases)).flatten();
        let may_differ = self.judge.outputs_may_differ();
        let is_telling =
            |token: &&[u8]| !may_differ || !token.iter().all(|letter| b"URDL".contains(letter));
        let given = Vec::from_iter(comparison.tokens(&judged.run.stdout).filter(is_telling));
        let is_alike = |output: String| {
            let own = Vec::from_iter(comparison.tokens(output.as_bytes()).filter(is_telling));
            own.len() == given.len()
                && match &best {
                    Some(best) => first_miss(cases, best, output.as_bytes())
                        .is_ok_and(|it| it.map(|it| it.case) == judged.first_wrong_answer()),
                    None => {
                        own.iter().zip(&given).all(|(own, given)| comparison.matches(own, given))
                    }
                }
        };
        let has_ended_well = matches!(judged.verdict, Verdict::Ok | Verdict::WrongAnswer);
        self.suspects.retain(|fault| {
            has_ended_well && print_answers(cases, &(fault.solve)(cases)).is_ok_and(is_alike)
        });
    }
}

/// A fault that generated cases seldom meet shows again near the case that failed.
fn variations(case: &Case) -> impl Iterator<Item = Case> {
    let mut random = Random::seeded(SEED, 0);
    let is_fit = |case: &Case| case.legal_within(Limits::Contest).is_ok();
    (0..200).filter_map(move |_| case.edited(&mut random).filter(is_fit))
}

/// For a failure of two cases: whether the second fails only after a grid that is taller or wider.
fn after_what(
    judge: &Judge<'_>,
    cases: &[Case],
    deadline: Instant,
) -> Result<Option<String>, Halt> {
    let [_, last] = cases else { return Ok(None) };
    let size = last.grid().size();
    let is_larger = |case: &Case| {
        case.grid().size().height > size.height || case.grid().size().width > size.width
    };
    let Ok(same_size) = judge.generator.clone().size(size) else { return Ok(None) };
    let mut not_larger = 0;
    for index in (0..PREDECESSORS).take_while(|_| Instant::now() < deadline) {
        let any = judge.generator.case(SEED, index);
        let before = if is_larger(&any) { same_size.case(SEED, index) } else { any };
        let judged = judge.warmly(vec![before, last.clone()], judge.short_limit(RUN_TIME))?;
        if !judged.passed() {
            return Ok(None);
        }
        not_larger += u64::from(judged.cases.len() == 2);
    }
    let passed = counted(not_larger, "grid");
    let clue = format!(
        "It fails only after a larger grid: it passed after each of {passed} no taller and no wider."
    );
    Ok((is_larger(&cases[0]) && not_larger >= PREDECESSORS / 4).then_some(clue))
}
