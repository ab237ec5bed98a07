//! Fuzzing the derivation itself: a random puzzle file, cases for it, and all its engines on them.
//!
//! | Module | Does |
//! | --- | --- |
//! | [`draw`] | writes the file |
//! | [`properties`] | holds its generator, readers, engines and output to one another |
//! | [`shrink`] | makes the file of a finding small |

mod draw;
mod properties;
mod shrink;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Instant;

use self::properties::{CheckOf, Fault, FileUnderTest};
use super::{REPORT_TIME, percent};
use crate::check::Check;
use crate::model::{Answer, print_answers, print_cases};
use crate::support::random::Random;
use crate::support::text::{grouped, indented};

/// The body of the fuzz target `rules`, which also counts what its inputs reach.
#[derive(Debug)]
pub struct RulesTarget {
    check_of: CheckOf,
    reach: Reach,
    reported: Instant,
}

impl RulesTarget {
    /// Checks the puzzle file and the cases that any `bytes` stand for.
    ///
    /// # Errors
    ///
    /// The finding, with both its rules and its cases shrunk.
    pub fn check(&mut self, bytes: &[u8]) -> Result<(), RulesFinding> {
        // The seed has bytes of its own, so that a fuzzer can try other cases on the same file.
        let (seed, rest) = bytes.split_first_chunk().unwrap_or((&[0; 2], bytes));
        let seed = u16::from_le_bytes(*seed).into();
        let text = draw::puzzle_file(&mut Random::from_bytes(rest));
        let tested =
            FileUnderTest::new(&text, seed, self.check_of).map_err(|error| RulesFinding {
                fault: Fault::new("a drawn file does not load", error),
                text: text.clone(),
            })?;
        let answers = tested.run().map_err(|fault| {
            let (text, fault) = shrink::shrunk(text, fault, seed, self.check_of);
            RulesFinding { text, fault }
        })?;
        self.reach.add(&answers);
        if self.reported.elapsed() >= REPORT_TIME {
            self.reported = Instant::now();
            eprintln!("{}", self.reach);
        }
        Ok(())
    }
}

impl Default for RulesTarget {
    fn default() -> Self {
        Self {
            check_of: |_, file| Check::of(file),
            reach: Reach::default(),
            reported: Instant::now(),
        }
    }
}

/// A fault that a puzzle file shows. `Display` and `Debug` both give the whole report.
pub struct RulesFinding {
    text: String,
    fault: Fault,
}

impl RulesFinding {
    /// The puzzle file, with the cases as its sample. The output is that of `naive`, if it has one.
    fn file(&self) -> String {
        let (text, cases) = (self.text.trim_end(), &self.fault.cases);
        let Some(first) = cases.first() else { return format!("{text}\n") };
        let naive = first.puzzle().engines().into_iter().find(|engine| engine.name == "naive");
        let answers: Option<Vec<_>> =
            naive.and_then(|naive| cases.iter().map(|case| (naive.solve)(case).ok()).collect());
        let output = answers.and_then(|it| print_answers(cases, &it).ok()).unwrap_or_default();
        let input = print_cases(cases);
        format!("{text}\n\n[[sample]]\ninput = '''\n{input}'''\noutput = '''\n{output}'''\n")
    }
}

impl fmt::Display for RulesFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { reason, details, .. } = &self.fault;
        writeln!(f, "rules: {reason}\n\n{}\n\n{}", indented(details), self.file())?;
        f.write_str(
            "To keep it, work the sample's output out by hand, and save the file as\n\
             corpus/rules/NAME.toml. `cargo test` replays every file there.",
        )
    }
}

impl fmt::Debug for RulesFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for RulesFinding {}

/// What the inputs have reached, so that a drift to trivial files is noticed.
#[derive(Debug, Default)]
struct Reach {
    files: u64,
    /// Files whose promises no generated case keeps.
    without_cases: u64,
    /// Files with a case whose answer is more than 1.
    searching: u64,
    cases: u64,
    /// Cases whose answer is more than 1.
    far: u64,
    without_a_way: u64,
    /// Cases that meet a mistake of the file, or are too large for two engines.
    unanswered: u64,
}

impl Reach {
    fn add(&mut self, answers: &[Option<Answer>]) {
        let count = |test: fn(Option<i64>) -> bool| {
            answers
                .iter()
                .flatten()
                .filter(|answer| test(answer.numbers().into_iter().flatten().max()))
                .count() as u64
        };
        let far = count(|number| number > Some(1));
        self.files += 1;
        self.without_cases += u64::from(answers.is_empty());
        self.searching += u64::from(far > 0);
        self.cases += answers.len() as u64;
        self.far += far;
        self.without_a_way += count(|number| number.is_none());
        self.unanswered += answers.len() as u64 - count(|_| true);
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "reached: {} files ({:.1}% with an answer above 1, {:.1}% without cases); {} cases \
             ({:.1}% with an answer above 1, {:.1}% without a way, {:.1}% with a mistake or too large)",
            grouped(self.files),
            percent(self.searching, self.files),
            percent(self.without_cases, self.files),
            grouped(self.cases),
            percent(self.far, self.cases),
            percent(self.without_a_way, self.cases),
            percent(self.unanswered, self.cases),
        )
    }
}
