//! The outcome of a stress test, as values and as text.

use std::fmt;
use std::process::ExitStatus;

use super::Verdict;
use super::hints::{hidden_in_output, in_a_long_output};
use super::judged::JudgedRun;
use super::probe::Diagnosis;
use super::process::{Ending, Run};
use crate::cases::drawing;
use crate::jobs::explain;
use crate::model::{Case, Route, print_cases};
use crate::support::text::{counted, grouped, indented, inert_lines};

/// More cases than this are not shown one by one.
const SHOWN_CASES: usize = 6;
const SHOWN_LINES: usize = 12;

/// An input of more bytes is cut short.
const SHOWN_INPUT: usize = 1 << 16;

/// What a [`Stress`](super::Stress) test found. `Display` and `Debug` both give the whole report.
pub(crate) struct StressReport {
    /// The cases that were tried, and those of them whose output was judged.
    pub(crate) tried: u64,
    pub(crate) compared: u64,
    pub(super) seed: u64,
    pub(super) failure: Option<Failure>,
    /// Sentences on the circumstances of the test, such as how the program was built.
    pub(super) notes: Vec<String>,
    pub(crate) was_interrupted: bool,
}

pub(super) struct Failure {
    pub(super) judged: JudgedRun,
    /// The user's own bytes, if the program fails on them and not on their clean form.
    pub(super) written: Option<Vec<u8>>,
    /// False if the program has also passed on this input.
    pub(super) is_stable: bool,
    /// False if shrinking stopped with steps left to try.
    pub(super) is_minimal: bool,
    pub(super) diagnosis: Diagnosis,
    /// Sentences on causes that the input and the output do not show.
    pub(super) hints: Vec<String>,
}

impl Failure {
    /// As the hunt found it, before it is shrunk, repeated or probed.
    pub(super) fn new(judged: JudgedRun) -> Self {
        Self {
            judged,
            written: None,
            is_stable: true,
            is_minimal: false,
            diagnosis: Diagnosis::default(),
            hints: Vec::new(),
        }
    }
}

impl StressReport {
    /// What became of the program.
    pub(crate) fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ok, |failure| failure.judged.verdict)
    }

    /// The smallest failing file that was found; empty if there is none.
    pub(crate) fn cases(&self) -> &[Case] {
        self.failure.as_ref().map_or(&[], |failure| &failure.judged.cases)
    }

    /// The facts of a failure, for other forms of the report.
    pub(crate) fn details(&self) -> Option<Details<'_>> {
        let Failure { judged, written, is_stable, is_minimal, diagnosis, .. } =
            self.failure.as_ref()?;
        let culprit = judged.first_wrong_answer().unwrap_or(judged.cases.len() - 1);
        Some(Details {
            input: print_cases(&judged.cases),
            written: written.as_deref(),
            expected: judged.expected.as_ref().map(|expected| expected.text.as_str()),
            actual: &judged.run.stdout,
            stderr: &judged.run.stderr.tail,
            culprit: &judged.cases[culprit],
            culprit_index: culprit,
            judged,
            is_stable: *is_stable,
            is_minimal: *is_minimal,
            mistake: diagnosis.fault.as_ref().map(|(name, _)| name.as_str()),
            status: match judged.run.ending {
                Ending::Failure(status) => Some(status),
                _ => None,
            },
        })
    }

    /// Every sentence of the report that follows its first line and its sections.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let Some(Failure { judged, written, is_stable, is_minimal, diagnosis, hints }) =
            &self.failure
        else {
            return self.notes.clone();
        };
        let mut remarks = Vec::new();
        if judged.verdict != Verdict::WrongAnswer {
            let file = match judged.cases.len() {
                cases if cases > 1 && judged.hit_a_bound() => {
                    format!(" on a file of {}", counted(cases, "case"))
                }
                _ => String::new(),
            };
            remarks.push(format!("The program {}{file}.", judged.run.how_it_ended()));
        }
        remarks.extend(judged.flaw.as_ref().and_then(|flaw| flaw.remark.clone()));
        if !is_stable {
            remarks.push(
                "The failure is unstable: on the same input the program has also passed."
                    .to_owned(),
            );
        } else if written.is_some() {
            // Shrinking would lose the way in which the file is written, so there has been none.
        } else if self.was_interrupted {
            remarks.push("Interrupted: this is the smallest failure so far.".to_owned());
        } else if !is_minimal {
            remarks.push(
                "Shrinking ended early, so a smaller input may fail too. If time ran out, --shrink-time allows more."
                    .to_owned(),
            );
        } else if judged.cases.len() > 1 {
            let (noun, cause) = match judged.cases[0].shape().function {
                Some(_) => (
                    "call",
                    " Something outlives a call, such as a static or global variable, a class attribute or a default argument.",
                ),
                None => ("case", ""),
            };
            let all = counted(judged.cases.len(), noun);
            remarks.push(format!(
                "It needs an earlier {noun}: this sequence of {all} fails, and no part of it does.{cause}"
            ));
        }
        if print_cases(&judged.cases).len() > SHOWN_INPUT {
            remarks.push("The input is too long to show; --save writes all of it.".to_owned());
        }
        remarks.extend([in_a_long_output(judged), hidden_in_output(judged)].into_iter().flatten());
        remarks.extend(hints.iter().cloned());
        remarks.extend(diagnosis.clues.iter().cloned());
        if let Some((name, mistake)) = &diagnosis.fault {
            let probes = counted(diagnosis.probes, "probe");
            remarks.push(format!(
                "On all {probes} it answers like the catalogued mistake `{name}`: {mistake}"
            ));
        }
        remarks.extend(self.notes.iter().cloned());
        remarks
    }

    /// The first line of the report.
    pub(crate) fn headline(&self) -> String {
        let tally = format!("{} (seed {})", counted(self.tried, "case"), self.seed);
        match self.verdict() {
            Verdict::Ok if self.was_interrupted => {
                format!("ok: interrupted, with no fault in {tally}")
            }
            Verdict::Ok => format!("ok: no fault in {tally}"),
            verdict => format!("{verdict}: found within {tally}"),
        }
    }
}

/// The facts of a failure.
pub(crate) struct Details<'a> {
    /// The clean form of the cases.
    input: String,
    written: Option<&'a [u8]>,
    /// `None` if the input is beyond the engine or the reference.
    pub(crate) expected: Option<&'a str>,
    pub(crate) actual: &'a [u8],
    pub(crate) stderr: &'a [u8],
    /// The first case that is answered wrongly, or else the last.
    pub(crate) culprit: &'a Case,
    culprit_index: usize,
    judged: &'a JudgedRun,
    pub(crate) is_stable: bool,
    pub(crate) is_minimal: bool,
    pub(crate) mistake: Option<&'a str>,
    /// How a program that crashed ended.
    pub(crate) status: Option<ExitStatus>,
}

impl Details<'_> {
    /// The bytes on which the program fails.
    pub(crate) fn file(&self) -> &[u8] {
        self.written.unwrap_or(self.input.as_bytes())
    }

    /// The right routes through the culprit, and after them the program's if it names its cells.
    pub(crate) fn routes(&self) -> Option<Vec<Route>> {
        let (mut routes, size) =
            (explain::explain(self.culprit).ok()?.routes?, self.culprit.grid().size());
        let own = self.judged.flaw.as_ref().map(|it| &it.route).filter(|it| !it.is_empty());
        let squares = own.map(|places| places.iter().map(|&it| size.pos(it)).collect());
        routes.extend(squares.map(|it| Route::walk("the program's route".to_owned(), it)));
        Some(routes)
    }

    /// Titles and texts, short enough to read and safe to print.
    pub(crate) fn sections(&self) -> Vec<(String, String)> {
        let (index, cases) = (self.culprit_index, self.judged.cases.len());
        let part = self.judged.parts().get(index).filter(|_| cases > SHOWN_CASES);
        let (title, input, expected, actual) = match part {
            None => ("Input".to_owned(), self.input.clone(), self.expected, self.actual.to_vec()),
            Some(part) => {
                let title = format!(
                    "Input, case {} of {}",
                    grouped(index as u64 + 1),
                    grouped(cases as u64)
                );
                let line = || {
                    self.actual.split(|&byte| byte == b'\n').nth(index).unwrap_or_default().to_vec()
                };
                let actual =
                    self.judged.answers().map_or_else(line, |mut it| it.swap_remove(index).into());
                (title, self.culprit.to_string(), Some(part.text.as_str()), actual)
            }
        };
        let lines = expected.map_or(0, |it| it.lines().count()).clamp(SHOWN_LINES, 2 * SHOWN_LINES);
        let input = if input.len() > SHOWN_INPUT {
            // What follows a grid, such as a query, is often what matters.
            let last =
                input.lines().skip(SHOWN_LINES).last().map(|it| inert_lines(it.as_bytes(), 1));
            inert_lines(input.as_bytes(), SHOWN_LINES)
                + &last.map(|it| format!("\n{it}")).unwrap_or_default()
        } else {
            input
        };
        let mut sections = vec![(title, input)];
        sections
            .extend(expected.map(|it| ("Expected".to_owned(), inert_lines(it.as_bytes(), lines))));
        sections.push(("Actual".to_owned(), inert_lines(&actual, lines)));
        if !self.stderr.trim_ascii().is_empty() {
            sections.push((
                "Standard error".to_owned(),
                inert_lines(last_lines(self.stderr), SHOWN_LINES),
            ));
        }
        sections
    }
}

/// Titled texts for an error message, each cut short and safe to print. Empty ones are left out.
pub(super) fn exhibits(texts: &[(&str, &[u8])]) -> String {
    let texts = texts.iter().filter(|(_, text)| !text.trim_ascii().is_empty());
    let exhibit = |(title, text): &(&str, &[u8])| {
        format!("\n{title}\n{}", indented(&inert_lines(text, 4 * SHOWN_LINES)))
    };
    texts.map(exhibit).collect::<Vec<_>>().join("\n")
}

/// The exhibits of an `input`, and of what a `run` on it has printed to standard error.
pub(super) fn shown_with(input: &str, run: &Run) -> String {
    exhibits(&[("Input", input.as_bytes()), ("Standard error", last_lines(&run.stderr.tail))])
}

/// The last lines. AddressSanitizer follows its summary with a dump, which is left out.
pub(super) fn last_lines(stderr: &[u8]) -> &[u8] {
    let stderr = memchr::memmem::rfind(stderr, b"\nShadow bytes around")
        .map_or(stderr, |dump| &stderr[..dump])
        .trim_ascii_end();
    memchr::memrchr_iter(b'\n', stderr)
        .nth(SHOWN_LINES - 1)
        .map_or(stderr, |start| &stderr[start + 1..])
}

impl fmt::Display for StressReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        let Some(details) = self.details() else {
            return self.notes.iter().try_for_each(|note| write!(f, "\n{note}"));
        };
        writeln!(f)?;
        for (index, (title, text)) in details.sections().into_iter().enumerate() {
            let text = match text.trim_end() {
                "" => indented("(nothing)"),
                // A function's input is to be pasted as it stands.
                text if index == 0 && details.culprit.shape().function.is_some() => text.to_owned(),
                _ => indented(&text),
            };
            write!(f, "\n{title}\n{text}")?;
        }
        let routes = details.routes().unwrap_or_default();
        if !routes.is_empty() {
            write!(
                f,
                "\n\nThe right way\n{}",
                indented(&drawing::brief(details.culprit, &routes))
            )?;
        }
        let remarks = self.remarks();
        if !remarks.is_empty() {
            write!(f, "\n\n{}", remarks.join("\n"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for StressReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
