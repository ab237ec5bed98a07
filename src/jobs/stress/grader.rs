//! Running programs on files that somebody else has chosen, as a judge runs a test set.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::error::Halt;
use super::judge::{Court, Oracle};
use super::trial::Expected;
use super::{Program, Stress, StressError, Verdict, blame};
use crate::model::{AnyPuzzle, Case, print_cases};

/// Runs programs, and the reference, under the limits of a [`Stress`].
pub(crate) struct Grader<'a, P: AnyPuzzle> {
    stress: &'a Stress<P>,
    court: Court<'a, P>,
}

impl<P: AnyPuzzle> Stress<P> {
    /// Lends `work` a grader, once any reference has passed the samples. Setting `stop` ends each run.
    pub(crate) fn with_grader<T>(
        &self,
        stop: &AtomicBool,
        work: impl FnOnce(&Grader<'_, P>) -> T,
    ) -> Result<T, StressError> {
        self.in_court(stop, |court| {
            let grader = Grader { stress: self, court };
            grader.explained(blame::hold_to_the_samples(&grader.court))?;
            Ok(work(&grader))
        })?
    }
}

impl<P: AnyPuzzle> Grader<'_, P> {
    pub(crate) fn has_reference(&self) -> bool {
        matches!(self.court.oracle, Oracle::Reference(_))
    }

    /// Whether the reference has ever been too slow for a file.
    pub(crate) fn has_fallen_behind(&self) -> bool {
        self.court.reach() < usize::MAX
    }

    /// Whether the reference has kept up with cases of this size so far.
    pub(crate) fn is_within_reach(&self, case: &Case<P>) -> bool {
        case.grid().size().area() <= self.court.reach()
    }

    /// The reference's output if it keeps up with `case`. It is empty if the reference fails, which
    /// [`output`](Self::output) will explain.
    pub(crate) fn glance(&self, case: &Case<P>) -> Option<String> {
        let (Oracle::Reference(reference), cases) = (self.court.oracle, std::slice::from_ref(case))
        else {
            return None;
        };
        if !self.is_within_reach(case) {
            return None;
        }
        match self.court.ask(reference, cases, &print_cases(cases)) {
            Ok(expected) => expected.map(|it| it.text),
            Err(_) => Some(String::new()),
        }
    }

    /// The reference's output, unless it takes much longer than a program may.
    pub(crate) fn output(&self, cases: &[Case<P>]) -> Result<Option<String>, StressError> {
        let Oracle::Reference(reference) = self.court.oracle else { return Ok(None) };
        let more = 2 * self.court.timeout;
        let expected = self.court.ask_patiently(reference, cases, &print_cases(cases), more);
        Ok(self.explained(expected)?.map(|it| it.text))
    }

    /// What becomes of `program` on a file with this `expected` output. The timeout is for the whole
    /// file. `best` holds the engines' answers, or none if the output is a reference's.
    pub(crate) fn verdict(
        &self,
        program: &Program,
        cases: &[Case<P>],
        expected: &str,
        best: &[P::Answer],
    ) -> Result<Verdict, StressError> {
        self.court.check_for_interruption()?;
        let expected = Expected::printed(expected.as_bytes(), cases.len(), Duration::ZERO);
        let (judge, input) = (self.court.judge_of(program), print_cases(cases));
        let best = (!best.is_empty()).then_some(best);
        let trial = judge.against(cases.to_vec(), &input, Some(expected), best, self.court.timeout);
        Ok(self.explained(trial)?.verdict)
    }

    /// A shrunk file on which `program` fails, if a hunt finds one.
    pub(crate) fn hunt(&self, program: &Program) -> Result<Option<Vec<Case<P>>>, StressError> {
        let report = self.stress.run_watched(program, self.court.stop, &|_| {})?;
        self.court.check_for_interruption()?;
        Ok(report.failure.map(|failure| failure.trial.cases))
    }

    fn explained<T>(&self, result: Result<T, Halt<P>>) -> Result<T, StressError> {
        result.map_err(|halt| blame::explained(&self.court, halt, self.stress.shrink_time))
    }
}
