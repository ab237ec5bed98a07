//! Running the program on a file of cases, and judging its output token by token.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::process::{
    Bounds, Ending, Run, {self},
};
use super::{Program, StressError};
use crate::model::{AnyPuzzle, Case, PuzzleRef, print_cases};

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

pub(super) struct Judge<'a, P: AnyPuzzle> {
    program: &'a Program,
    pub(super) puzzle: &'a PuzzleRef<P>,
    pub(super) timeout: Duration,
    memory: u64,
    stop: &'a AtomicBool,
    /// The quickest run that ended by itself, which is about the program's time to start.
    quickest: Cell<Option<Duration>>,
}

impl<'a, P: AnyPuzzle> Judge<'a, P> {
    pub(super) fn new(
        puzzle: &'a PuzzleRef<P>,
        program: &'a Program,
        timeout: Duration,
        memory: u64,
        stop: &'a AtomicBool,
    ) -> Self {
        Self { program, puzzle, timeout, memory, stop, quickest: Cell::new(None) }
    }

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

    pub(super) fn within(
        &self,
        cases: Vec<Case<P>>,
        time: Duration,
    ) -> Result<Trial<P>, StressError> {
        let expected: Vec<_> =
            self.puzzle.fastest().answers(&cases).iter().map(ToString::to_string).collect();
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
