//! One judged run of a program.

use std::fmt;
use std::time::Duration;

use super::process::{Ending, Run};
use crate::model::{Case, Comparison, Resources};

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
    /// It took more time for one file than the judge allows.
    Timeout,
    /// It took more memory than the judge allows.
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

/// The right output for a file of cases.
#[derive(Clone, Debug, Default)]
pub(super) struct Expected {
    pub(super) text: String,
    /// The part of `text` for each case. It is empty if a reference's text cannot be shared out.
    pub(super) parts: Vec<Part>,
    /// The time that a reference took for it, beyond its start-up.
    pub(super) work: Duration,
    /// Whether a reference gave it in a warm run.
    pub(super) is_warm: bool,
}

/// The right output for one case.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) text: String,
    /// The answer alone, without such text as the number of the case.
    pub(super) answer: String,
}

impl Expected {
    /// What a reference printed for this many `cases`. Its lines are shared out evenly if they can be.
    pub(super) fn printed(output: &[u8], cases: usize, work: Duration) -> Self {
        let text = String::from_utf8_lossy(output).into_owned();
        let lines = lines(&text);
        let mut texts: Vec<_> = match lines.len() / cases {
            0 => vec![String::new(); usize::from(cases == 1)],
            each if each * cases == lines.len() => {
                lines.chunks(each).map(|it| it.join("\n")).collect()
            }
            _ => Vec::new(),
        };
        let numbers = |text: &str| -> Vec<String> {
            let is_in_a_number = |character: char| character.is_ascii_digit() || character == '-';
            text.split(|it| !is_in_a_number(it))
                .filter(|it| it.parse::<i64>().is_ok())
                .map(str::to_owned)
                .collect()
        };
        let begins_with =
            |(text, number): (&String, usize)| numbers(text).first() == Some(&number.to_string());
        let is_numbered = cases > 1 && texts.iter().zip(1..).all(begins_with);
        let part = |text: String| match &numbers(&text)[usize::from(is_numbered)..] {
            [] => Part { answer: text.replace(|it: char| it.is_ascii_digit(), ""), text },
            numbers => Part { answer: numbers.join(" "), text },
        };
        Self { parts: texts.drain(..).map(part).collect(), text, work, is_warm: false }
    }
}

/// The lines of `text` that are not blank.
fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[derive(Debug)]
pub(super) struct JudgedRun {
    pub(super) cases: Vec<Case>,
    /// `None` if the cases are beyond the engine or the reference, so that they were only run.
    pub(super) expected: Option<Expected>,
    /// The cases that were left out of the run, because the engine takes the others and not them, or
    /// because they would take the file past a limit on a sum.
    pub(super) set_aside: Vec<Case>,
    pub(super) allowed: Resources,
    pub(super) run: Run,
    pub(super) verdict: Verdict,
    pub(super) flaw: Option<Flaw>,
}

/// What is known of why an output is wrong.
#[derive(Clone, Debug, Default)]
pub(super) struct Flaw {
    /// The first case that is answered wrongly.
    pub(super) case: Option<usize>,
    /// A whole sentence.
    pub(super) remark: Option<String>,
    /// The places of the program's route, if it names its cells.
    pub(super) route: Vec<usize>,
}

impl JudgedRun {
    pub(super) fn passed(&self) -> bool {
        self.verdict == Verdict::Ok
    }

    pub(super) fn comparison(&self) -> Comparison {
        self.cases.first().map(|case| case.shape().comparison).unwrap_or_default()
    }

    pub(super) fn first_wrong_answer(&self) -> Option<usize> {
        self.flaw.as_ref()?.case
    }

    /// The smallest case that is answered wrongly, or else the first.
    pub(super) fn smallest_wrong_answer(&self) -> Option<usize> {
        let (first, answers) = (self.first_wrong_answer()?, self.answers().unwrap_or_default());
        let is_wrong = |&index: &usize| {
            !self.comparison().are_alike(&self.parts()[index].text, &answers[index])
        };
        let area = |&index: &usize| self.cases[index].volume();
        Some((first..answers.len()).filter(is_wrong).min_by_key(area).unwrap_or(first))
    }

    /// Whether it ended at a bound that a right program can reach too, given enough cases.
    pub(super) fn hit_a_bound(&self) -> bool {
        matches!(self.run.ending, Ending::Time(_) | Ending::Memory(_) | Ending::Stderr)
    }

    /// The right output for each case, or none at all if that is not known.
    pub(super) fn parts(&self) -> &[Part] {
        self.expected.as_ref().map_or(&[], |expected| &expected.parts)
    }

    /// The program's output for each case, if it ended well and printed as many lines as it should,
    /// or else as many tokens.
    pub(super) fn answers(&self) -> Option<Vec<String>> {
        let text = String::from_utf8_lossy(&self.run.stdout);
        let shared_out = |pieces: fn(&str) -> Vec<&str>, separator: &str| {
            let mut given = pieces(&text).into_iter();
            let answer = |part: &Part| {
                Some(
                    pieces(&part.text)
                        .iter()
                        .map(|_| given.next())
                        .collect::<Option<Vec<_>>>()?
                        .join(separator),
                )
            };
            self.parts()
                .iter()
                .map(answer)
                .collect::<Option<Vec<_>>>()
                .filter(|_| given.next().is_none())
        };
        let by_tokens = || shared_out(|text| text.split_ascii_whitespace().collect(), " ");
        let is_usable = self.run.ending == Ending::Success && !self.parts().is_empty();
        is_usable.then(|| shared_out(lines, "\n").or_else(by_tokens)).flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bare_answers(output: &str, cases: usize) -> Vec<String> {
        let expected = Expected::printed(output.as_bytes(), cases, Duration::ZERO);
        expected.parts.into_iter().map(|part| part.answer).collect()
    }

    #[test]
    fn a_references_lines_are_shared_out_evenly_or_not_at_all() {
        assert_eq!(bare_answers("1 -2\n7\n\n3 4\n8\n", 2), ["1 -2 7", "3 4 8"]);
        assert_eq!(bare_answers("\n", 1), [""]);
        for (output, cases) in [("5\n6\n7\n", 2), ("5\n", 2)] {
            assert_eq!(bare_answers(output, cases), [""; 0]);
        }
    }

    #[test]
    fn the_number_of_a_case_is_no_part_of_its_answer() {
        assert_eq!(bare_answers("Case 1: 9\nCase 2: none\n", 2), ["9", "Case : none"]);
        assert_eq!(bare_answers("1 9\n3 9\n", 2), ["1 9", "3 9"]);
        assert_eq!(bare_answers("1\n", 1), ["1"]);
    }
}
