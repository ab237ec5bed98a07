//! Running the program on a file of cases, and judging its output token by token.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::process::{self, Bounds, Ending, Run};
use super::{Program, StressError};
use crate::model::{AnyPuzzle, Case, Failure, PuzzleRef, Refusal, print_cases};

/// Standard output may be this much longer than a few times the right output.
const OUTPUT_SLACK: usize = 1 << 20;

/// What became of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No fault was found.
    Ok,
    /// It exited with status 0, and its output is wrong, missing or too much.
    WrongAnswer,
    /// It died of a signal, or exited with another status.
    Crash,
    /// One case took longer than the timeout, perhaps only after some others.
    Timeout,
    /// One case took more than the memory limit.
    Memory,
    /// Its output ran on past the cap.
    OutputLimit,
}

/// As in JSON: `ok`, `wrong-answer`, `crash`, `timeout`, `memory` or `output-limit`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::OutputLimit => "output-limit",
        })
    }
}

/// One judged run.
#[derive(Debug)]
pub(super) struct Trial<P: AnyPuzzle> {
    pub(super) cases: Vec<Case<P>>,
    /// The right line for each case.
    pub(super) expected: Vec<String>,
    pub(super) run: Run,
    pub(super) verdict: Verdict,
    /// The case at which the output first differs.
    first_wrong: Option<usize>,
}

impl<P: AnyPuzzle> Trial<P> {
    pub(super) fn passed(&self) -> bool {
        self.verdict == Verdict::Ok
    }

    /// Only a run that ended normally shows which case was the first to fail.
    pub(super) fn first_wrong_answer(&self) -> Option<usize> {
        self.first_wrong.filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// Whether it ended at a bound that a right program can reach too, given enough cases.
    pub(super) fn hit_a_bound(&self) -> bool {
        matches!(self.run.ending, Ending::Time(_) | Ending::Memory(_) | Ending::Stderr)
    }

    /// The program's line for each case, if it ended well and printed the right number of tokens.
    pub(super) fn answers(&self) -> Option<Vec<String>> {
        let mut tokens = tokens(&self.run.stdout).map(String::from_utf8_lossy);
        let line = |expected: &String| {
            Some(expected.split(' ').map(|_| tokens.next()).collect::<Option<Vec<_>>>()?.join(" "))
        };
        let answers = self.expected.iter().map(line).collect::<Option<_>>()?;
        (self.run.ending == Ending::Success && tokens.next().is_none()).then_some(answers)
    }
}

/// Runs one program on files of cases, and compares its output with the first engine's answers.
pub(super) struct Judge<'a, P: AnyPuzzle> {
    program: &'a Program,
    pub(super) puzzle: &'a PuzzleRef<P>,
    pub(super) timeout: Duration,
    memory: u64,
    stop: &'a AtomicBool,
    /// The quickest run that ended by itself, which is about the program's time to start.
    quickest: Cell<Option<Duration>>,
    /// The cases that were kept from the program, as illegal or as too large for the first engine.
    pub(super) withheld: Cell<u64>,
}

impl<'a, P: AnyPuzzle> Judge<'a, P> {
    pub(super) fn new(
        puzzle: &'a PuzzleRef<P>,
        program: &'a Program,
        timeout: Duration,
        memory: u64,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            program,
            puzzle,
            timeout,
            memory,
            stop,
            quickest: Cell::new(None),
            withheld: Cell::new(0),
        }
    }

    /// A judge of `program` with this one's limits.
    pub(super) fn of_another<'b>(&'b self, program: &'b Program) -> Judge<'b, P> {
        Judge::new(self.puzzle, program, self.timeout, self.memory, self.stop)
    }

    pub(super) fn check_for_interruption(&self) -> Result<(), StressError> {
        if self.stop.load(Ordering::Relaxed) { Err(StressError::Interrupted) } else { Ok(()) }
    }

    /// About the time that the program takes before it does any work.
    pub(super) fn start_up(&self) -> Duration {
        self.quickest.get().unwrap_or_default()
    }

    /// A time limit that is quicker to wait for than the timeout: the start-up, and `work` more.
    pub(super) fn short_limit(&self, work: Duration) -> Duration {
        self.timeout.min(self.start_up() * 2 + work)
    }

    /// Runs with the full timeout for each case.
    pub(super) fn with_full_timeout(&self, cases: Vec<Case<P>>) -> Result<Trial<P>, StressError> {
        let time = self.timeout.saturating_mul(cases.len() as u32);
        self.within(cases, time)
    }

    /// Runs `cases` with the time that they would need to fail as `trial` did.
    pub(super) fn like(
        &self,
        trial: &Trial<P>,
        cases: Vec<Case<P>>,
    ) -> Result<Trial<P>, StressError> {
        match trial.run.ending {
            Ending::Time(time) if cases.len() > 1 => self.within(cases, time),
            _ => self.with_full_timeout(cases),
        }
    }

    /// The cases that a program can be judged on, and the right line for each.
    fn answerable(&self, cases: Vec<Case<P>>) -> Result<(Vec<Case<P>>, Vec<String>), StressError> {
        let mut kept = (Vec::new(), Vec::new());
        for case in cases {
            match case.is_legal().then(|| case.outcome()) {
                Some(Ok(answer)) => kept.extend([(case, answer.to_string())]),
                None
                | Some(Err(Failure::Refused(
                    Refusal::TooLarge { .. } | Refusal::TooManyMoves { .. },
                ))) => self.withheld.update(|it| it + 1),
                Some(Err(failure)) => {
                    let (puzzle, engine) =
                        (self.puzzle.name(), self.puzzle.fastest().map_or("", |it| &it.name));
                    return Err(StressError::Engines(format!(
                        "{puzzle}: for {engine}, {failure}{case:?}"
                    )));
                }
            }
        }
        Ok(kept)
    }

    /// Runs the program on those of `cases` that it can be judged on, for at most `time`.
    pub(super) fn within(
        &self,
        cases: Vec<Case<P>>,
        time: Duration,
    ) -> Result<Trial<P>, StressError> {
        self.check_for_interruption()?;
        let (cases, expected) = self.answerable(cases)?;
        if cases.is_empty() {
            return Ok(Trial {
                cases,
                expected,
                run: Run::default(),
                verdict: Verdict::Ok,
                first_wrong: None,
            });
        }
        let output = OUTPUT_SLACK + 4 * expected.iter().map(|line| line.len() + 1).sum::<usize>();
        let bounds = Bounds { time, memory: self.memory, output };
        let run = process::run(
            &mut self.program.to_command(),
            print_cases(&cases).as_bytes(),
            bounds,
            self.stop,
        )?;

        let first_wrong = first_difference(&expected, &run.stdout);
        let verdict = match run.ending {
            Ending::Success if first_wrong.is_none() => Verdict::Ok,
            Ending::Success => Verdict::WrongAnswer,
            Ending::Failure(_) => Verdict::Crash,
            Ending::Time(_) => Verdict::Timeout,
            Ending::Memory(_) => Verdict::Memory,
            Ending::Stdout | Ending::Stderr => Verdict::OutputLimit,
        };
        if run.ending == Ending::Success {
            let before = self.quickest.get().unwrap_or(Duration::MAX);
            self.quickest.set(Some(before.min(run.elapsed)));
        }
        Ok(Trial { cases, expected, run, verdict, first_wrong })
    }
}

/// The first line of `expected` that `output` does not match. Extra output counts against the last.
fn first_difference(expected: &[String], output: &[u8]) -> Option<usize> {
    let mut actual = tokens(output);
    let differs =
        |line: &String| !tokens(line.as_bytes()).all(|token| actual.next() == Some(token));
    expected.iter().position(differs).or_else(|| actual.next().map(|_| expected.len() - 1))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
