//! The right output for a file of cases, and what is wrong with another.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::error::Halt;
use super::judged::{Expected, Flaw, Part};
use super::process::{Bounds, Ending, MOST_STDERR, Run};
use super::reference::Reference;
use super::report::exhibits;
use super::warm::Servers;
use super::{Phase, Program, StressError};
use crate::cases::generate::Generator;
use crate::model::{
    Answer, Case, Miss, Puzzle, Resources, answers, count_cells, first_miss, print_cases,
};
use crate::support::text::inert_lines;

/// Standard output may be this much longer than a few times the right output.
pub(super) const OUTPUT_SLACK: usize = 1 << 20;

/// Where the right output is not known, it counts as this many times the input.
pub(super) const OUTPUT_PER_INPUT: usize = 8;

/// What a program gets where no judge's limits apply, as a checker does.
pub(super) const AMPLE: Resources = Resources::new(20, 2048);

/// What says which output is right.
#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    /// The puzzle's first engine.
    Engine,
    Reference(&'a Reference<'a>),
    /// Any output is right.
    None,
}

/// What the judges of all programs share: the puzzle, the source of right outputs, and the limits.
#[derive(Clone, Copy)]
pub(super) struct Jury<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// Gives legal cases that are small enough to be run in batches.
    pub(super) generator: &'a Generator,
    pub(super) oracle: Oracle<'a>,
    pub(super) checker: Option<&'a Program>,
    /// The user's [own programs](super::helpers) that make cases and that say which are legal.
    pub(super) own_generator: Option<&'a Program>,
    pub(super) validator: Option<&'a Program>,
    /// The user's own limits, which stand in place of the judge's for every language.
    pub(super) timeout: Option<Duration>,
    pub(super) memory: Option<u64>,
    /// Whether runs are [warm](super::warm) where they can be.
    pub(super) starts_warm: bool,
    pub(super) stop: &'a AtomicBool,
    pub(super) watch: &'a (dyn Fn(Phase) + Sync),
}

/// A file of legal cases with its right output.
#[derive(Clone)]
pub(super) struct Test {
    pub(super) cases: Vec<Case>,
    pub(super) input: String,
    /// `None` if the cases are beyond the engine or the reference.
    pub(super) expected: Option<Expected>,
    /// The engine's answers, if `expected` came from them.
    pub(super) best: Option<Vec<Answer>>,
}

impl Jury<'_> {
    /// What `program` may use for one file.
    pub(super) fn allowance(&self, program: &Program) -> Resources {
        let Resources { time, memory } = program.allowance(self.puzzle.judge);
        Resources { time: self.timeout.unwrap_or(time), memory: self.memory.unwrap_or(memory) }
    }

    pub(super) fn check_for_interruption(&self) -> Result<(), StressError> {
        if self.stop.load(Ordering::Relaxed) { Err(StressError::Interrupted) } else { Ok(()) }
    }

    /// Runs `program`, which takes this long to start afresh if that is known yet. A warm run counts that
    /// time too, so that the times of all runs can be compared.
    pub(super) fn run(
        &self,
        program: &Program,
        servers: &Servers,
        start_up: Option<Duration>,
        input: &[u8],
        bounds: Bounds,
    ) -> Result<Run, StressError> {
        if let Some(start_up) = start_up.filter(|_| self.starts_warm)
            && let Some(run) = servers.run(program, input, bounds, self.stop)?
        {
            return Ok(Run { elapsed: run.elapsed + start_up, ..run });
        }
        program.run(&[], input, bounds, self.stop)
    }

    /// The cells of the largest case whose output is judged.
    pub(super) fn reach(&self) -> usize {
        if let Oracle::Reference(reference) = self.oracle { reference.reach() } else { usize::MAX }
    }

    /// Whether an output can be right and yet not the expected one.
    pub(super) fn outputs_may_differ(&self) -> bool {
        self.checker.is_some() || self.puzzle.prints_routes()
    }

    /// The test of `cases`, for which a slow reference gets this much `patience`. Cases that are too
    /// large for the engine are set aside, unless all are, and come second.
    pub(super) fn test_of(
        &self,
        cases: Vec<Case>,
        patience: Duration,
    ) -> Result<(Test, Vec<Case>), Halt> {
        let cases = match self.oracle {
            Oracle::Engine => match by_the_engine(cases)? {
                (answered, too_large) if answered.is_empty() => too_large,
                (answered, too_large) => {
                    let (cases, best) = answered.into_iter().unzip();
                    return Ok((Test::answered(cases, best)?, too_large));
                }
            },
            _ => cases,
        };
        let input = print_cases(&cases);
        let expected = self.ask(&cases, &input, patience)?;
        Ok((Test { cases, input, expected, best: None }, Vec::new()))
    }

    /// The output of any reference for `cases`. If it cannot keep up with them, it gets one more run
    /// for as long as our `patience` lasts.
    pub(super) fn ask(
        &self,
        cases: &[Case],
        input: &str,
        patience: Duration,
    ) -> Result<Option<Expected>, Halt> {
        let Oracle::Reference(reference) = self.oracle else { return Ok(None) };
        let allowed = self.allowance(reference.program);
        let within = |time| {
            let output = OUTPUT_SLACK + 4 * OUTPUT_PER_INPUT * input.len();
            let bounds = Bounds::new(time, allowed.max(AMPLE).memory, output);
            let Reference { program, servers, .. } = reference;
            let mut run =
                self.run(program, servers, reference.start_up(), input.as_bytes(), bounds)?;
            if run.is_warm && run.ending != Ending::Success {
                servers.count_a_miss();
                run = program.run(&[], input.as_bytes(), bounds, self.stop)?;
            }
            let work = reference.record(&run, largest(cases));
            let printed = || Expected::printed(&run.stdout, cases.len(), work);
            match run.ending {
                Ending::Success => Ok(Some(Expected { is_warm: run.is_warm, ..printed() })),
                Ending::Time(_) | Ending::Memory(_) => Ok(None),
                // It has only run out of time, while it printed remarks.
                Ending::Stderr if run.stderr.length <= MOST_STDERR => Ok(None),
                Ending::Failure(_) | Ending::Stdout | Ending::Stderr => {
                    Err(Halt::Reference(cases.to_vec()))
                }
            }
        };
        let mut given = Duration::ZERO;
        if largest(cases) <= reference.reach() {
            given = reference.time_for(count_cells(cases), allowed.max(Resources::USUAL).time);
            if let Some(expected) = within(given)? {
                return Ok(Some(expected));
            }
        }
        if patience <= given {
            return Ok(None);
        }
        (self.watch)(Phase::Waiting(count_cells(cases)));
        within(patience)
    }

    /// What is wrong with `output` as the answer to `cases`, if anything. `best` holds the engine's
    /// answers, if `expected` came from them.
    pub(super) fn flaw(
        &self,
        cases: &[Case],
        input: &str,
        expected: &Expected,
        best: Option<&[Answer]>,
        output: &[u8],
    ) -> Result<Option<Flaw>, Halt> {
        let comparison = self.puzzle.shape().comparison;
        if let Some(checker) = self.checker {
            let remark = self.objection_of(checker, input, &expected.text, output)?;
            // Python and Java also exit with 1 when they crash, so a rejection alone may be the checker's fault.
            if remark.is_some()
                && let answer = expected.text.as_bytes()
                && let Some(said) = self.objection_of(checker, input, &expected.text, answer)?
            {
                let texts = exhibits(&[("Input", input.as_bytes()), ("Answer", answer)]);
                let message = format!("it rejects the expected output too\n{texts}\n\n{said}");
                return Err(StressError::Checker(message).into());
            }
            return Ok(remark.map(|remark| Flaw {
                case: (cases.len() == 1).then_some(0),
                remark: Some(remark),
                route: Vec::new(),
            }));
        } else if comparison.are_alike(&expected.text, output) {
            return Ok(None);
        }
        let by_the_rules = |best, output| {
            first_miss(cases, best, output)
                .map_err(|failure| StressError::Puzzle(failure.to_string()))
        };
        // A route that differs from the reference's is replayed, if the rules accept the reference's.
        let own = (best.is_none() && self.outputs_may_differ()).then(|| answers(cases)).flatten();
        let own =
            own.filter(|own| matches!(first_miss(cases, own, expected.text.as_bytes()), Ok(None)));
        if let Some(best) = best.or(own.as_deref()) {
            let flaw = |Miss { case, defect, .. }| Flaw {
                case: Some(case),
                remark: defect.as_ref().map(|it| format!("The program's {}.", it.reason)),
                route: defect.map(|it| it.route).unwrap_or_default(),
            };
            return Ok(by_the_rules(best, output)?.map(flaw));
        }
        let all: Vec<_> = comparison.tokens(output).collect();
        let mut given = &all[..];
        let mut differs = |part: &Part| {
            comparison
                .prefix(&part.text, given)
                .and_then(|count| given.split_off(..count))
                .is_none()
        };
        let case =
            expected.parts.iter().position(&mut differs).or(expected.parts.len().checked_sub(1));
        Ok(Some(Flaw { case, ..Flaw::default() }))
    }

    /// Runs `checker INPUT OUTPUT ANSWER`, and gives a sentence if it rejects the output.
    fn objection_of(
        &self,
        checker: &Program,
        input: &str,
        answer: &str,
        output: &[u8],
    ) -> Result<Option<String>, StressError> {
        let saved = |bytes: &[u8]| {
            let mut file = NamedTempFile::new()?;
            file.write_all(bytes).map(|()| file.into_temp_path())
        };
        let paths = [input.as_bytes(), output, answer.as_bytes()].into_iter().map(saved);
        let paths = paths.collect::<Result<Vec<_>, _>>().map_err(StressError::Io)?;
        let Resources { time, memory } = self.allowance(checker).max(AMPLE);
        let arguments = Vec::from_iter(paths.iter().map(|path| &**path));
        let run =
            checker.run(&arguments, b"", Bounds::new(time, memory, OUTPUT_SLACK), self.stop)?;
        let said = [&run.stderr.head, &run.stdout]
            .into_iter()
            .map(|it| it.trim_ascii())
            .find(|it| !it.is_empty());
        match (run.ending, said) {
            (Ending::Success, _) => Ok(None),
            (Ending::Failure(status), said) if matches!(status.code(), Some(1 | 2)) => {
                Ok(Some(match said {
                    Some(said) => {
                        format!("The checker says: {}", inert_lines(telling_line(said), 1))
                    }
                    None => "The checker rejects the output.".to_owned(),
                }))
            }
            (ending, said) => {
                let texts = [
                    ("Input", input.as_bytes()),
                    ("Output", output),
                    ("Answer", answer.as_bytes()),
                    ("The checker's message", said.unwrap_or_default()),
                ];
                Err(StressError::Checker(format!(
                    "it {ending}, and only 0, 1 and 2 are verdicts\n{}",
                    exhibits(&texts)
                )))
            }
        }
    }
}

/// The first line of a message, or the last of a Python traceback.
fn telling_line(message: &[u8]) -> &[u8] {
    let mut lines = message.split(|&it| it == b'\n');
    if message.starts_with(b"Traceback") { lines.next_back() } else { lines.next() }
        .unwrap_or(message)
}

/// The cells of the largest of `cases`.
pub(super) fn largest(cases: &[Case]) -> usize {
    cases.iter().map(Case::volume).max().unwrap_or(0)
}

impl Test {
    /// The test that holds a program to an engine's `best` answers.
    pub(super) fn answered(cases: Vec<Case>, best: Vec<Answer>) -> Result<Self, Halt> {
        let mut expected = Expected::default();
        for ((case, answer), number) in cases.iter().zip(&best).zip(1..) {
            let text = case
                .output(number, answer)
                .map_err(|failure| Halt::Engine(Box::new(case.clone()), failure))?;
            expected.text.extend([&text, "\n"]);
            expected.parts.push(Part { text, answer: answer.to_string() });
        }
        Ok(Self { input: print_cases(&cases), cases, expected: Some(expected), best: Some(best) })
    }
}

type Answered = Vec<(Case, Answer)>;

/// Splits `cases` into those that the first engine takes, with their answers, and those that are too
/// large for it.
fn by_the_engine(cases: Vec<Case>) -> Result<(Answered, Vec<Case>), Halt> {
    let (mut answered, mut too_large) = (Answered::new(), Vec::new());
    for case in cases {
        // The worst files repeat one case.
        let known = answered.last().filter(|(last, _)| *last == case);
        match known.map_or_else(|| case.outcome(), |(_, answer)| Ok(answer.clone())) {
            Ok(answer) => answered.push((case, answer)),
            Err(failure) if failure.is_of_size() => too_large.push(case),
            Err(failure) => return Err(Halt::Engine(Box::new(case), failure)),
        }
    }
    Ok((answered, too_large))
}
