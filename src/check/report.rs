//! A fault, as a value and as a report.

use std::fmt;

use super::routes::side_by_side;
use crate::model::{Case, Pos, Puzzle, count_cells, print_cases};
use crate::support::text::counted;

/// A report leaves out a file with more cells, which nobody could read or copy from it.
const MOST_SHOWN_CELLS: usize = 1 << 18;

/// What is wrong with one case of a file.
#[derive(Clone, Debug)]
pub(crate) struct Complaint {
    /// The case's index in its file.
    pub(crate) case: usize,
    pub(crate) reason: String,
    /// Each engine's name, and what it said.
    pub(crate) answers: Vec<(String, String)>,
    /// The name of the pathfinder that is to blame, and its route.
    pub(crate) route: Option<Box<(String, Vec<Pos>)>>,
    /// The puzzle file is to blame, and no engine.
    pub(crate) is_a_mistake: bool,
}

impl Complaint {
    /// A complaint about the first case of a file.
    pub(super) fn new(reason: String, answers: Vec<(String, String)>) -> Self {
        Self { case: 0, reason, answers, route: None, is_a_mistake: false }
    }

    pub(super) fn of_a_mistake(message: &str) -> Self {
        Self { is_a_mistake: true, ..Self::new(message.to_owned(), Vec::new()) }
    }
}

/// A fault, shrunk to a small file that still shows it.
///
/// `Display` and `Debug` both give the whole report, so `unwrap` and `?` in a test print it.
pub(crate) struct Finding {
    pub(super) puzzle: Puzzle,
    pub(super) cases: Vec<Case>,
    /// Boxed, so that a `Result` with a finding stays small.
    pub(crate) complaint: Box<Complaint>,
    /// Where the cases came from before they were shrunk.
    pub(super) origin: Option<String>,
    /// The text of a recipe for the cases, if they came from one and are too many or too large to read.
    pub(crate) recipe: Option<String>,
    /// False if shrinking ran out of time.
    pub(super) is_minimal: bool,
    pub(super) keep: Keep,
}

/// Where a finding belongs as a regression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// It can be added with `gridproof corpus add`, since only the program's own engines took part.
    ByCommand,
    /// It belongs in a folder of the user's, for `Check::corpus`.
    InOwnCorpus,
    /// It comes from a corpus.
    KeptAlready,
    /// It is no regression: it shows no wrong answer, only that nothing could be checked.
    Nowhere,
}

impl Finding {
    pub(super) fn new(puzzle: &Puzzle, cases: Vec<Case>, complaint: Complaint, keep: Keep) -> Self {
        Self {
            puzzle: puzzle.clone(),
            cases,
            complaint: Box::new(complaint),
            origin: None,
            recipe: None,
            is_minimal: true,
            keep,
        }
    }

    /// A finding which says that a check could not be made, so that this does not pass for success.
    pub(super) fn of_nothing_checked(puzzle: &Puzzle, cases: Vec<Case>, reason: String) -> Self {
        Self::new(puzzle, cases, Complaint::new(reason, Vec::new()), Keep::Nowhere)
    }

    /// The shrunk file: one case, unless the fault needs earlier ones.
    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// What is wrong, in a few words.
    pub(crate) fn reason(&self) -> &str {
        &self.complaint.reason
    }

    pub(crate) fn found_in(self, origin: String) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// The same, for the file of a corpus with this `name`.
    pub(super) fn kept_in(self, name: &str) -> Self {
        let keep = if self.keep == Keep::Nowhere { Keep::Nowhere } else { Keep::KeptAlready };
        Self { keep, ..self.found_in(name.to_owned()) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Complaint { case, reason, answers, route, is_a_mistake } = &*self.complaint;
        let puzzle = self.puzzle.name();
        let cells = count_cells(&self.cases);
        let input = match &self.recipe {
            Some(recipe) => recipe.clone(),
            None if cells > MOST_SHOWN_CELLS => {
                format!("({}, too many to show)\n", counted(cells, "cell"))
            }
            None if self.cases.is_empty() => String::new(),
            None => print_cases(&self.cases),
        };
        if self.keep == Keep::Nowhere || *is_a_mistake {
            return f.write_str(format!("{puzzle}: {reason}\n\n{input}").trim_end());
        }
        writeln!(f, "{puzzle}: {reason}\n\n{input}")?;
        if self.cases.len() > 1 {
            let together = if self.is_minimal { " only together with the others" } else { "" };
            writeln!(f, "Case {} fails{together}:", case + 1)?;
        }
        let width = answers.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, answer) in answers {
            writeln!(f, "  {name:width$}  {answer}")?;
        }
        writeln!(f)?;
        if let Some((name, cells)) = route.as_deref() {
            writeln!(f, "{}\n", side_by_side(&self.cases[*case], name, cells))?;
        }
        if let Some(origin) = &self.origin {
            writeln!(f, "Shrunk from {origin}.")?;
        }
        if !self.is_minimal {
            writeln!(f, "Shrinking ran out of time, so a smaller input may fail too.")?;
        }
        if self.keep == Keep::KeptAlready {
            return f.write_str("That file is in the corpus already.");
        }
        let (what, arguments) = match self.recipe {
            Some(_) => ("the recipe as NAME.recipe", "NAME.recipe"),
            None => (
                "the input above as NAME.in and its right answers as NAME.ans",
                "NAME.in --answers NAME.ans",
            ),
        };
        write!(f, "To keep it, save {what}")?;
        match &self.puzzle.argument {
            Some(puzzle) if self.keep == Keep::ByCommand => {
                write!(f, ", then run\n  gridproof corpus add {puzzle} {arguments}")
            }
            _ => write!(f, " in a folder for `Check::corpus`."),
        }
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Finding {}
