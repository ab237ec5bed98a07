//! Running the program on a file of cases, and judging its output.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::error::Halt;
use super::process::{self, Bounds, Ending, Run};
use super::reference::Reference;
use super::report::exhibits;
use super::trial::{Expected, Flaw, Part, Trial, Verdict, are_alike};
use super::{Program, StressError};
use crate::cases::generate::Generator;
use crate::model::{
    AnyPuzzle, Case, Miss, PuzzleRef, Reading, answers, count_cells, first_miss, print_cases,
    tokens,
};
use crate::support::text::inert_lines;

/// Standard output may be this much longer than a few times the right output.
const OUTPUT_SLACK: usize = 1 << 20;

/// Where the right output is not known, it counts as this many times the input.
const OUTPUT_PER_INPUT: usize = 8;

/// The time and the memory that a checker gets, and the memory that a reference does.
const AMPLE_TIME: Duration = Duration::from_secs(20);
const AMPLE_MEMORY: u64 = 2 << 30;

/// What says which output is right.
#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    /// The puzzle's first engine.
    Engine,
    Reference(&'a Reference<'a>),
    /// Any output is right.
    None,
}

/// All that it takes to judge a program, but for the program.
pub(super) struct Court<'a, P: AnyPuzzle> {
    pub(super) puzzle: &'a PuzzleRef<P>,
    /// Gives legal cases of modest size.
    pub(super) generator: &'a Generator<P>,
    pub(super) oracle: Oracle<'a>,
    pub(super) checker: Option<&'a Program>,
    pub(super) timeout: Duration,
    pub(super) memory: u64,
    pub(super) stop: &'a AtomicBool,
}

/// Runs one program on files of cases, from any number of threads.
pub(super) struct Judge<'a, P: AnyPuzzle> {
    program: &'a Program,
    court: Court<'a, P>,
    /// The nanoseconds of the quickest run that ended by itself, which is about the time to start.
    quickest: AtomicU64,
    /// The cases that were kept from the program as illegal.
    pub(super) withheld: AtomicU64,
}

impl<'a, P: AnyPuzzle> std::ops::Deref for Judge<'a, P> {
    type Target = Court<'a, P>;

    fn deref(&self) -> &Self::Target {
        &self.court
    }
}

impl<'a, P: AnyPuzzle> Court<'a, P> {
    pub(super) fn judge_of(&self, program: &'a Program) -> Judge<'a, P> {
        Judge { program, court: Self { ..*self }, quickest: u64::MAX.into(), withheld: 0.into() }
    }

    /// A judge who minds only how `program` ends.
    pub(super) fn runner_of(&self, program: &'a Program) -> Judge<'a, P> {
        Self { oracle: Oracle::None, checker: None, ..*self }.judge_of(program)
    }

    pub(super) fn check_for_interruption(&self) -> Result<(), StressError> {
        if self.stop.load(Ordering::Relaxed) { Err(StressError::Interrupted) } else { Ok(()) }
    }

    /// The cells of the largest case whose output is judged.
    pub(super) fn reach(&self) -> usize {
        if let Oracle::Reference(reference) = self.oracle { reference.reach() } else { usize::MAX }
    }

    /// Whether an output can be right and yet not the expected one.
    pub(super) fn outputs_may_differ(&self) -> bool {
        self.checker.is_some() || self.puzzle.prints_routes()
    }

    /// The reference's output for `cases`, unless it cannot keep up with them.
    pub(super) fn ask(
        &self,
        reference: &Reference<'_>,
        cases: &[Case<P>],
        input: &str,
    ) -> Result<Option<Expected>, Halt<P>> {
        self.ask_patiently(reference, cases, input, Duration::ZERO)
    }

    /// [`ask`](Self::ask), with this much `more` time.
    pub(super) fn ask_patiently(
        &self,
        reference: &Reference<'_>,
        cases: &[Case<P>],
        input: &str,
        more: Duration,
    ) -> Result<Option<Expected>, Halt<P>> {
        let bounds = Bounds {
            time: reference.time_for(count_cells(cases), self.timeout) + more,
            memory: self.memory.max(AMPLE_MEMORY),
            output: OUTPUT_SLACK + 4 * OUTPUT_PER_INPUT * input.len(),
        };
        let run =
            process::run(&mut reference.program.to_command(), input.as_bytes(), bounds, self.stop)?;
        let work = reference.record(&run, largest(cases));
        match run.ending {
            Ending::Success => Ok(Some(Expected::printed(&run.stdout, cases.len(), work))),
            Ending::Time(_) | Ending::Memory(_) => Ok(None),
            Ending::Failure(_) | Ending::Stdout | Ending::Stderr => {
                Err(Halt::Reference(cases.to_vec()))
            }
        }
    }

    /// What is wrong with `output` as the answer to `cases`, if anything. `best` holds the engine's
    /// answers, if `expected` came from them.
    pub(super) fn flaw(
        &self,
        cases: &[Case<P>],
        input: &str,
        expected: &Expected,
        best: Option<&[P::Answer]>,
        output: &[u8],
    ) -> Result<Option<Flaw>, Halt<P>> {
        if let Some(checker) = self.checker {
            let remark = self.objection_of(checker, input, &expected.text, output)?;
            return Ok(remark.map(|remark| Flaw {
                case: (cases.len() == 1).then_some(0),
                remark: Some(remark),
            }));
        } else if are_alike(&expected.text, output) {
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
            let flaw = |Miss { case, route, .. }| Flaw {
                case: Some(case),
                remark: route.map(|it| format!("The program's route {it}.")),
            };
            return Ok(by_the_rules(best, output)?.map(flaw));
        }
        let all: Vec<_> = tokens(output).collect();
        let mut given = &all[..];
        let mut differs = |part: &Part| match Reading::of(&part.text, given) {
            Reading::Right(count) => given.split_off(..count).is_none(),
            _ => true,
        };
        let case =
            expected.parts.iter().position(&mut differs).or(expected.parts.len().checked_sub(1));
        Ok(Some(Flaw { case, remark: None }))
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
        let bounds = Bounds {
            time: AMPLE_TIME.max(self.timeout),
            memory: AMPLE_MEMORY,
            output: OUTPUT_SLACK,
        };
        let run = process::run(checker.to_command().args(&paths), b"", bounds, self.stop)?;
        let said = [&run.stderr.head, &run.stdout]
            .into_iter()
            .map(|it| it.trim_ascii())
            .find(|it| !it.is_empty());
        match (run.ending, said) {
            (Ending::Success, _) => Ok(None),
            (Ending::Failure(status), said) if matches!(status.code(), Some(1 | 2)) => {
                Ok(Some(match said {
                    Some(said) => format!("The checker says: {}", inert_lines(said, 1)),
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

impl<P: AnyPuzzle> Judge<'_, P> {
    /// About the time that the program takes before it does any work.
    pub(super) fn start_up(&self) -> Duration {
        let quickest = Some(self.quickest.load(Ordering::Relaxed)).filter(|&it| it != u64::MAX);
        Duration::from_nanos(quickest.unwrap_or(0))
    }

    /// A time limit that is quicker to wait for than the timeout: the start-up, and `work` more.
    pub(super) fn short_limit(&self, work: Duration) -> Duration {
        self.timeout.min(self.start_up() * 2 + work)
    }

    /// The time that `trial` took beyond the start-up, of the program or of a slower reference.
    pub(super) fn work(&self, trial: &Trial<P>) -> Duration {
        let of_the_reference = trial.expected.as_ref().map(|expected| expected.work);
        trial.run.elapsed.saturating_sub(self.start_up()).max(of_the_reference.unwrap_or_default())
    }

    /// Runs with the full timeout for each case.
    pub(super) fn with_full_timeout(&self, cases: Vec<Case<P>>) -> Result<Trial<P>, Halt<P>> {
        let time = self.timeout.saturating_mul(cases.len() as u32);
        self.within(cases, time)
    }

    /// Runs `cases` with the time that they would need to fail as `trial` did.
    pub(super) fn like(&self, trial: &Trial<P>, cases: Vec<Case<P>>) -> Result<Trial<P>, Halt<P>> {
        match trial.run.ending {
            Ending::Time(time) if cases.len() > 1 => self.within(cases, time),
            _ => self.with_full_timeout(cases),
        }
    }

    /// Runs the program on those of `cases` that are legal, for at most `time`.
    pub(super) fn within(
        &self,
        mut cases: Vec<Case<P>>,
        time: Duration,
    ) -> Result<Trial<P>, Halt<P>> {
        self.check_for_interruption()?;
        let illegal = cases.extract_if(.., |case| !case.is_legal()).count();
        self.withheld.fetch_add(illegal as u64, Ordering::Relaxed);
        let mut set_aside = Vec::new();
        let best = if let Oracle::Engine = self.oracle {
            best_answers(&mut cases, &mut set_aside)?
        } else {
            None
        };
        if cases.is_empty() {
            return Ok(Trial {
                cases,
                set_aside,
                expected: None,
                run: Run::default(),
                verdict: Verdict::Ok,
                flaw: None,
            });
        }
        let input = print_cases(&cases);
        let expected = match self.oracle {
            Oracle::Reference(reference) if largest(&cases) <= reference.reach() => {
                self.ask(reference, &cases, &input)?
            }
            _ => best.as_ref().map(|best| printed(&cases, best)).transpose()?,
        };
        let trial = self.against(cases, &input, expected, best.as_deref(), time)?;
        Ok(Trial { set_aside, ..trial })
    }

    /// Runs the program on `input`, which is the text of `cases`, and holds it to `expected`.
    pub(super) fn against(
        &self,
        cases: Vec<Case<P>>,
        input: &str,
        expected: Option<Expected>,
        best: Option<&[P::Answer]>,
        time: Duration,
    ) -> Result<Trial<P>, Halt<P>> {
        let due = expected
            .as_ref()
            .filter(|_| !self.outputs_may_differ())
            .map_or(OUTPUT_PER_INPUT * input.len(), |it| it.text.len());
        let bounds = Bounds { time, memory: self.memory, output: OUTPUT_SLACK + 4 * due };
        let run =
            process::run(&mut self.program.to_command(), input.as_bytes(), bounds, self.stop)?;
        let mut flaw = None;
        if run.ending == Ending::Success {
            self.quickest.fetch_min(run.elapsed.as_nanos() as u64, Ordering::Relaxed);
            if let Some(expected) = &expected {
                flaw = self.flaw(&cases, input, expected, best, &run.stdout)?;
            }
        }
        let verdict = match run.ending {
            Ending::Success if flaw.is_none() => Verdict::Ok,
            Ending::Success => Verdict::WrongAnswer,
            Ending::Failure(_) => Verdict::Crash,
            Ending::Time(_) => Verdict::Timeout,
            Ending::Memory(_) => Verdict::Memory,
            Ending::Stdout | Ending::Stderr => Verdict::OutputLimit,
        };
        Ok(Trial { cases, set_aside: Vec::new(), expected, run, verdict, flaw })
    }
}

/// The cells of the largest of `cases`.
pub(super) fn largest<P: AnyPuzzle>(cases: &[Case<P>]) -> usize {
    cases.iter().map(|case| case.grid().size().area()).max().unwrap_or(0)
}

/// The first engine's answers. The cases that are too large for it are set aside, unless all are.
fn best_answers<P: AnyPuzzle>(
    cases: &mut Vec<Case<P>>,
    set_aside: &mut Vec<Case<P>>,
) -> Result<Option<Vec<P::Answer>>, Halt<P>> {
    let mut answers = Vec::with_capacity(cases.len());
    for case in cases.iter() {
        answers.push(match case.outcome() {
            Err(failure) if !failure.is_of_size() => {
                return Err(Halt::Engine(Box::new(case.clone()), failure));
            }
            outcome => outcome.ok(),
        });
    }
    if answers.iter().all(Option::is_none) {
        return Ok(None);
    }
    let mut is_answered = answers.iter().map(Option::is_some);
    set_aside.extend(cases.extract_if(.., |_| is_answered.next() == Some(false)));
    Ok(Some(answers.into_iter().flatten().collect()))
}

fn printed<P: AnyPuzzle>(cases: &[Case<P>], best: &[P::Answer]) -> Result<Expected, Halt<P>> {
    let mut expected = Expected::default();
    for ((case, answer), number) in cases.iter().zip(best).zip(1..) {
        let text = case
            .output(number, answer)
            .map_err(|failure| Halt::Engine(Box::new(case.clone()), failure))?;
        expected.text.extend([&text, "\n"]);
        expected.parts.push(Part { text, gist: answer.to_string() });
    }
    Ok(expected)
}
