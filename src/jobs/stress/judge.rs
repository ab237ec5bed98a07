//! Running one program on files of cases, under its limits.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Program;
use super::error::Halt;
use super::judged::{JudgedRun, Verdict};
use super::jury::{AMPLE, Jury, OUTPUT_PER_INPUT, OUTPUT_SLACK, Oracle, Test, largest};
use super::process::{Bounds, Ending, Run};
use super::warm::Servers;
use crate::model::{Case, Resources, within_sums};
use crate::support::parallel::{self, locked};

/// A program that sleeps or waits is stopped after twice the time limit, and this much more.
const WAITING_TIME: Duration = Duration::from_secs(1);

/// No case of a warm run has more cells.
const MOST_WARM_CELLS: usize = 10_000;

/// Runs one program on files of cases, from any number of threads.
#[derive(Clone)]
pub(super) struct Judge<'a> {
    program: &'a Program,
    jury: Jury<'a>,
    /// What the program may use for one file.
    pub(super) allowed: Resources,
    record: Arc<Record>,
}

/// What a judge and its copies keep between runs.
#[derive(Default)]
struct Record {
    /// The quickest fresh run that ended by itself, which is about the time to start.
    quickest: Mutex<Option<Duration>>,
    /// The cases that were kept from the program as illegal.
    withheld: AtomicU64,
    servers: Servers,
}

impl<'a> std::ops::Deref for Judge<'a> {
    type Target = Jury<'a>;

    fn deref(&self) -> &Self::Target {
        &self.jury
    }
}

impl<'a> Jury<'a> {
    pub(super) fn judge_of(&self, program: &'a Program) -> Judge<'a> {
        Judge { program, jury: *self, allowed: self.allowance(program), record: Arc::default() }
    }

    /// A judge that checks only whether `program` crashes.
    pub(super) fn runner_of(&self, program: &'a Program) -> Judge<'a> {
        let judge = Self { oracle: Oracle::None, checker: None, ..*self }.judge_of(program);
        let usual = Resources { memory: AMPLE.memory, ..Resources::USUAL };
        Judge { allowed: judge.allowed.max(usual), ..judge }
    }
}

impl Judge<'_> {
    /// The same judge, with another limit on `memory`.
    pub(super) fn allowing(&self, memory: u64) -> Self {
        Self { allowed: Resources { memory, ..self.allowed }, ..self.clone() }
    }

    /// How many cases have been kept from the program as illegal.
    pub(super) fn withheld(&self) -> u64 {
        self.record.withheld.load(Ordering::Relaxed)
    }

    /// How many runs are made at once. A program that gets many cases in each run has no need of more.
    pub(super) fn threads(&self) -> usize {
        if self.puzzle.shape().most_cases == 1 { parallel::cores() } else { 1 }
    }

    /// About the time that the program takes before it does any work.
    pub(super) fn start_up(&self) -> Duration {
        locked(&self.record.quickest).unwrap_or_default()
    }

    /// A time limit that is quicker to wait for than the timeout: the start-up, and `work` more.
    pub(super) fn short_limit(&self, work: Duration) -> Duration {
        self.allowed.time.min(self.start_up() * 2 + work)
    }

    /// The time that the run took beyond its start-up, or the reference's time if that is longer.
    pub(super) fn work(&self, judged: &JudgedRun) -> Duration {
        let of_the_reference = judged.expected.as_ref().map(|expected| expected.work);
        judged.run.elapsed.saturating_sub(self.start_up()).max(of_the_reference.unwrap_or_default())
    }

    /// Runs `cases` as a judge runs a file.
    pub(super) fn with_full_timeout(&self, cases: Vec<Case>) -> Result<JudgedRun, Halt> {
        self.within(cases, self.allowed.time)
    }

    /// Runs `cases` with the time that they would need to repeat the failure in `judged`. A file of
    /// several cases may be longer than a judge would send, so it keeps any extra time that run had.
    pub(super) fn like(&self, judged: &JudgedRun, cases: Vec<Case>) -> Result<JudgedRun, Halt> {
        match cases.len() {
            1 => self.with_full_timeout(cases),
            _ => self.within(cases, self.allowed.time.max(judged.allowed.time)),
        }
    }

    /// Runs the program on those of `cases` that are legal, for at most `time`.
    pub(super) fn within(&self, cases: Vec<Case>, time: Duration) -> Result<JudgedRun, Halt> {
        self.patiently(cases, time, Duration::ZERO)
    }

    /// [`within`](Self::within), but warm where it can be. A failure is only a suspicion.
    pub(super) fn warmly(&self, cases: Vec<Case>, time: Duration) -> Result<JudgedRun, Halt> {
        // Large cases are where time and memory run out, which a warm run does not measure well.
        let starts_warm = largest(&cases) <= MOST_WARM_CELLS;
        Self { jury: Jury { starts_warm, ..self.jury }, ..self.clone() }.within(cases, time)
    }

    /// [`warmly`](Self::warmly), but a failure has been shown by a fresh run.
    pub(super) fn quickly(&self, cases: Vec<Case>, time: Duration) -> Result<JudgedRun, Halt> {
        let judged = self.warmly(cases, time)?;
        let has_warm_answers = judged.expected.as_ref().is_some_and(|it| it.is_warm);
        if judged.passed() || !judged.run.is_warm && !has_warm_answers {
            return Ok(judged);
        }
        let fresh = self.within(judged.cases, time)?;
        if fresh.passed() {
            self.record.servers.count_a_miss();
            if let Oracle::Reference(reference) = self.oracle {
                reference.servers.count_a_miss();
            }
        }
        Ok(JudgedRun { set_aside: judged.set_aside, ..fresh })
    }

    /// [`within`](Self::within), with this much `patience` for a slow reference.
    pub(super) fn patiently(
        &self,
        cases: Vec<Case>,
        time: Duration,
        patience: Duration,
    ) -> Result<JudgedRun, Halt> {
        self.check_for_interruption()?;
        let mut legal = Vec::with_capacity(cases.len());
        for case in cases {
            if legal.last() == Some(&case) || case.is_legal() {
                legal.push(case);
            } else {
                self.record.withheld.fetch_add(1, Ordering::Relaxed);
            }
        }
        let (too_many, count) = (legal.split_off(within_sums(&legal)), legal.len());
        let legal = self.validated(legal)?;
        self.record.withheld.fetch_add((count - legal.len()) as u64, Ordering::Relaxed);
        if legal.is_empty() {
            let (allowed, run, verdict) = (self.allowed, Run::default(), Verdict::Ok);
            let (cases, set_aside) = (legal, Vec::new());
            return Ok(JudgedRun {
                cases,
                set_aside,
                expected: None,
                allowed,
                run,
                verdict,
                flaw: None,
            });
        }
        let (test, mut set_aside) = self.test_of(legal, patience)?;
        set_aside.extend(too_many);
        Ok(JudgedRun { set_aside, ..self.against(test, None, time)? })
    }

    /// Runs the program on the input of `test`, or on the same cases as somebody has `written` them.
    pub(super) fn against(
        &self,
        Test { cases, input, expected, best }: Test,
        written: Option<&[u8]>,
        time: Duration,
    ) -> Result<JudgedRun, Halt> {
        let due = expected
            .as_ref()
            .filter(|_| !self.outputs_may_differ())
            .map_or(OUTPUT_PER_INPUT * input.len(), |it| it.text.len());
        let mut bounds = Bounds::new(time, self.allowed.memory, OUTPUT_SLACK + 4 * due);
        // A shorter limit gives no verdict, so it need not tell work from waiting.
        if time >= self.allowed.time {
            bounds.elapsed = time.saturating_mul(2).saturating_add(WAITING_TIME);
        }
        let (bytes, quickest) =
            (written.unwrap_or(input.as_bytes()), *locked(&self.record.quickest));
        let run = self.run(self.program, &self.record.servers, quickest, bytes, bounds)?;
        let mut flaw = None;
        if run.ending == Ending::Success {
            let quickest = &mut *locked(&self.record.quickest);
            *quickest = Some(quickest.map_or(run.elapsed, |it| it.min(run.elapsed)));
        }
        if let (Ending::Success, Some(expected)) = (run.ending, &expected) {
            flaw = self.flaw(&cases, &input, expected, best.as_deref(), &run.stdout)?;
        }
        let verdict = match run.ending {
            Ending::Success if flaw.is_none() => Verdict::Ok,
            Ending::Success => Verdict::WrongAnswer,
            Ending::Failure(_) => Verdict::Crash,
            Ending::Time(_) => Verdict::Timeout,
            Ending::Memory(_) => Verdict::Memory,
            Ending::Stdout | Ending::Stderr => Verdict::OutputLimit,
        };
        let allowed = Resources { time, ..self.allowed };
        Ok(JudgedRun { cases, set_aside: Vec::new(), expected, allowed, run, verdict, flaw })
    }
}
