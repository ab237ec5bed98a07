//! The user's own generator and validator, for the rules that no puzzle file can state.

use std::path::Path;
use std::process::ExitStatus;

use super::StressError;
use super::jury::{AMPLE, Jury, OUTPUT_SLACK};
use super::process::{Bounds, Ending, Run, signal};
use super::report::shown_with;
use crate::check::corpus::Sample;
use crate::model::{Case, Limits, Resources, print_cases, within_sums};

/// The most bytes that a generator may print.
const LONGEST_FILE: usize = 256 << 20;

/// The validator is run at most this often to find the legal cases of a file that it rejects.
const RUNS_PER_FILE: usize = 32;

/// The status with which the validators of problem packages accept.
const PACKAGE_ACCEPTS: i32 = 42;

impl Jury<'_> {
    /// Whether cases other than the user's own may be used. With a generator alone, nothing says which
    /// of them are legal.
    pub(super) fn may_generate(&self) -> bool {
        self.own_generator.is_none() || self.validator.is_some()
    }

    /// The validator's run, if it rejects the file of these `cases`.
    fn rejection(&self, cases: &[Case]) -> Result<Option<Run>, StressError> {
        let Some(validator) = self.validator else { return Ok(None) };
        let (input, Resources { time, memory }) = (print_cases(cases), AMPLE);
        let run = validator.run(
            &[],
            input.as_bytes(),
            Bounds::new(time, memory, OUTPUT_SLACK),
            self.stop,
        )?;
        match run.ending {
            Ending::Success => Ok(None),
            Ending::Failure(status) if status.code() == Some(PACKAGE_ACCEPTS) => Ok(None),
            Ending::Failure(status) if status.code().is_some() || has_aborted(status) => {
                Ok(Some(run))
            }
            ending => {
                Err(StressError::Validator(format!("it {ending}\n{}", shown_with(&input, &run))))
            }
        }
    }

    /// Some of `cases` that the validator accepts as one file. That is all of them, if it accepts those.
    pub(super) fn validated(&self, cases: Vec<Case>) -> Result<Vec<Case>, StressError> {
        if cases.is_empty() || self.rejection(&cases)?.is_none() {
            return Ok(cases);
        }
        let halves = |part: &[Case]| {
            part.chunks(part.len().div_ceil(2))
                .filter(|_| part.len() > 1)
                .rev()
                .map(<[_]>::to_vec)
                .collect()
        };
        let (mut parts, mut accepted): (Vec<Vec<Case>>, Vec<Vec<Case>>) =
            (halves(&cases), Vec::new());
        for _ in 0..RUNS_PER_FILE {
            let Some(part) = parts.pop() else { break };
            match self.rejection(&part)? {
                None => accepted.push(part),
                Some(_) => parts.extend(halves(&part)),
            }
        }
        // The validator may also limit a file as a whole.
        let all = accepted.concat();
        let is_too_much = accepted.len() > 1 && self.rejection(&all)?.is_some();
        Ok(if is_too_much { accepted.swap_remove(0) } else { all })
    }

    /// Fails unless the validator accepts `cases`, which are `what` the user says is legal.
    pub(super) fn hold_the_validator_to(
        &self,
        cases: &[Case],
        what: &str,
    ) -> Result<(), StressError> {
        self.rejection(cases)?.map_or(Ok(()), |run| {
            Err(StressError::Validator(format!(
                "it rejects {what}\n{}",
                shown_with(&print_cases(cases), &run)
            )))
        })
    }

    pub(super) fn hold_the_validator_to_the_samples(&self) -> Result<(), StressError> {
        let mut samples = Sample::all(self.puzzle).filter_map(|it| it.cases.ok());
        samples.try_for_each(|cases| self.hold_the_validator_to(&cases, "a sample"))
    }

    /// File number `index` of the user's generator, in a run with this `seed`.
    pub(super) fn own_file(&self, seed: u64, index: u64) -> Result<Vec<Case>, StressError> {
        let generator = self.own_generator.expect("only its user asks for one");
        // With the default seed, the generator gets 1, 2, 3 and so on.
        let seed = (seed.wrapping_sub(1) % 2000 * 1_000_000 + index + 1).to_string();
        let bounds = Bounds::new(AMPLE.time, AMPLE.memory, LONGEST_FILE);
        let run = generator.run(&[Path::new(&seed)], b"", bounds, self.stop)?;
        let fault = |why: String, run_of_the_message: &Run| {
            let shown = shown_with(&String::from_utf8_lossy(&run.stdout), run_of_the_message);
            StressError::Generator(format!("with the seed {seed}, {why}\n{shown}"))
        };
        if run.ending != Ending::Success {
            return Err(fault(format!("it {}", run.ending), &run));
        }
        let legal = |case: Case| case.legal_within(Limits::Contest).map(|()| case);
        let cases: Vec<_> = (self.puzzle.parse_cases(&run.stdout))
            .and_then(|cases| cases.into_iter().map(legal).collect())
            .map_err(|error| {
                fault(format!("it prints what the puzzle does not allow: {}", error.message), &run)
            })?;
        if !(1..=within_sums(&cases).min(self.puzzle.shape().most_cases)).contains(&cases.len()) {
            return Err(fault("it prints no case, or more than a file may hold".to_owned(), &run));
        }
        match self.rejection(&cases)? {
            Some(rejection) => {
                Err(fault("it prints what the validator rejects".to_owned(), &rejection))
            }
            None => Ok(cases),
        }
    }
}

/// A failed `assert` in C or C++ ends the program so.
fn has_aborted(status: ExitStatus) -> bool {
    /// POSIX gives this signal the same number everywhere.
    const SIGABRT: i32 = 6;
    signal(status) == Some(SIGABRT)
}
