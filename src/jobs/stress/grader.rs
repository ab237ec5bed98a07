//! Running programs on files that somebody else has chosen, as a judge runs a test set.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::Halt;
use super::judged::Expected;
use super::jury::{Jury, Oracle, Test};
use super::{Phase, Program, Stress, StressError, Verdict, blame};
use crate::model::{Answer, Case, count_cells, print_cases};

/// A reference may take this long for a file that a set can do without.
const SHORT_PATIENCE: Duration = Duration::from_secs(4);

/// Runs programs, and the reference, under the limits of a [`Stress`].
pub(crate) struct Grader<'a> {
    stress: &'a Stress,
    jury: Jury<'a>,
    /// The cells of the first file that the reference did not finish in all its time.
    given_up_on: OnceLock<usize>,
}

impl Stress {
    /// Calls `work` with a grader, once any reference has passed the samples. Setting `stop` ends each run.
    pub(crate) fn with_grader<T>(
        &self,
        stop: &AtomicBool,
        watch: &(dyn Fn(Phase) + Sync),
        work: impl FnOnce(&Grader<'_>) -> T,
    ) -> Result<T, StressError> {
        self.with_jury(stop, watch, |jury| {
            let grader = Grader { stress: self, jury, given_up_on: OnceLock::new() };
            grader.explained(blame::hold_to_the_samples(&grader.jury))?;
            Ok(work(&grader))
        })?
    }
}

impl Grader<'_> {
    pub(crate) fn has_reference(&self) -> bool {
        matches!(self.jury.oracle, Oracle::Reference(_))
    }

    /// Whether a set may hold cases other than the samples and the setter's own.
    pub(crate) fn may_generate(&self) -> bool {
        self.jury.may_generate()
    }

    /// The first `count` files of the setter's generator, if there is one.
    pub(crate) fn own_files(&self, count: u64) -> Result<Vec<Vec<Case>>, StressError> {
        let indices = (0..count).filter(|_| self.jury.own_generator.is_some());
        indices.map(|index| self.jury.own_file(self.stress.seed, index)).collect()
    }

    /// Some of `cases` that the setter's validator, if there is one, accepts as a file.
    pub(crate) fn validated(&self, cases: Vec<Case>) -> Result<Vec<Case>, StressError> {
        self.jury.validated(cases)
    }

    /// Fails unless any validator accepts `cases`, which are `what` the setter says is legal.
    pub(crate) fn hold_the_validator_to(
        &self,
        cases: &[Case],
        what: &str,
    ) -> Result<(), StressError> {
        self.jury.hold_the_validator_to(cases, what)
    }

    /// Whether the reference has ever been too slow for a file.
    pub(crate) fn has_fallen_behind(&self) -> bool {
        self.jury.reach() < usize::MAX
    }

    /// Whether the reference has kept up with cases of this size so far.
    pub(crate) fn is_within_reach(&self, case: &Case) -> bool {
        case.volume() <= self.jury.reach()
    }

    /// The reference's output if it keeps up with `case`. It is empty if the reference fails, which
    /// [`output`](Self::output) will explain.
    pub(crate) fn glance(&self, case: &Case) -> Option<String> {
        let cases = std::slice::from_ref(case);
        match self.jury.ask(cases, &print_cases(cases), Duration::ZERO) {
            Ok(expected) => expected.map(|it| it.text),
            Err(_) => Some(String::new()),
        }
    }

    /// The reference's output, unless it takes several seconds.
    pub(crate) fn output(&self, cases: &[Case]) -> Result<Option<String>, StressError> {
        self.output_within(cases, SHORT_PATIENCE.min(self.stress.reference_time))
    }

    /// The reference's output for a file that the set needs. Once it has timed out on such a file, it
    /// gets only a few times what it has needed for other files.
    pub(crate) fn needed_output(&self, cases: &[Case]) -> Result<Option<String>, StressError> {
        let mut patience = self.stress.reference_time;
        if let (Oracle::Reference(reference), Some(_)) = (self.jury.oracle, self.given_up_on()) {
            patience = patience.min(SHORT_PATIENCE.max(reference.slowest() * 4));
        }
        let output = self.output_within(cases, patience)?;
        if output.is_none() {
            self.given_up_on.get_or_init(|| count_cells(cases));
        }
        Ok(output)
    }

    /// The cells of a file that the set needs and the reference could not answer, if there was one.
    pub(crate) fn given_up_on(&self) -> Option<usize> {
        self.given_up_on.get().copied()
    }

    fn output_within(
        &self,
        cases: &[Case],
        patience: Duration,
    ) -> Result<Option<String>, StressError> {
        let expected = self.jury.ask(cases, &print_cases(cases), patience);
        Ok(self.explained(expected)?.map(|it| it.text))
    }

    /// What becomes of `program` on a file with this `expected` output, if it gets this `share` of its
    /// time. `best` holds the engines' answers, or none if the output is a reference's.
    pub(crate) fn verdict(
        &self,
        (program, share): (&Program, f64),
        cases: &[Case],
        expected: &str,
        best: &[Answer],
    ) -> Result<Verdict, StressError> {
        self.jury.check_for_interruption()?;
        let test = Test {
            cases: cases.to_vec(),
            input: print_cases(cases),
            expected: Some(Expected::printed(expected.as_bytes(), cases.len(), Duration::ZERO)),
            best: (!best.is_empty()).then(|| best.to_vec()),
        };
        let time = self.jury.allowance(program).time.mul_f64(share);
        let judge = Jury { timeout: Some(time), ..self.jury }.judge_of(program);
        Ok(self.explained(judge.against(test, None, time))?.verdict)
    }

    /// A shrunk file on which `program` fails with this `share` of its time, if a hunt finds one.
    pub(crate) fn hunt(
        &self,
        program: &Program,
        share: f64,
    ) -> Result<Option<Vec<Case>>, StressError> {
        let timeout = Some(self.jury.allowance(program).time.mul_f64(share));
        // The hunt has a jury of its own, since it fixes the reference's reach.
        let hunt = |jury: Jury<'_>| self.stress.hunt(Jury { timeout, ..jury }, program);
        let report = self.stress.with_jury(self.jury.stop, &|_| {}, hunt)??;
        self.jury.check_for_interruption()?;
        Ok(report.failure.map(|failure| failure.judged.cases))
    }

    /// Whether the setter's generator or validator has a say in which cases are used.
    pub(crate) fn has_helpers(&self) -> bool {
        self.jury.own_generator.is_some() || self.jury.validator.is_some()
    }

    fn explained<T>(&self, result: Result<T, Halt>) -> Result<T, StressError> {
        result.map_err(|halt| {
            blame::explained(&self.jury, halt, self.stress.time_to_shrink(Duration::ZERO))
        })
    }
}
