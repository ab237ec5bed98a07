//! The puzzles that a command's `PUZZLE` can stand for.

use std::fmt::Debug;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::error::Error;
use super::{Outcome, PuzzleCommand, reading, verify};
use crate::model::{AnyPuzzle, PuzzleRef};
use crate::puzzles::corn::Corn;
use crate::puzzles::path::Path;
use crate::puzzles::superbot::Superbot;

/// A puzzle whose type is known only at run time.
pub(super) type Entry = Arc<dyn Commands>;

/// The built-in puzzles. A new one needs one more entry here.
pub(super) fn built_in() -> Vec<Entry> {
    vec![
        Arc::new(PuzzleRef::<Superbot>::of_type()),
        Arc::new(PuzzleRef::<Corn>::of_type()),
        Arc::new(PuzzleRef::<Path>::of_type()),
    ]
}

/// The parser of the argument `PUZZLE`.
pub(super) fn parser() -> impl TypedValueParser<Value = Entry> {
    PossibleValuesParser::new(built_in().iter().map(|entry| entry.name().to_owned())).map(|name| {
        built_in()
            .into_iter()
            .find(|entry| entry.name() == name)
            .expect("clap has checked the name")
    })
}

/// What the commands do with a puzzle, whatever the type of its answers.
pub(super) trait Commands: Debug + Send + Sync {
    fn name(&self) -> &str;

    fn run(&self, command: &PuzzleCommand) -> Result<Outcome, Error>;

    fn verify(&self, args: &verify::Args, report: &mut verify::Report) -> Result<(), Error>;

    /// Whether `head` begins with a case of this puzzle.
    fn begins(&self, head: &[u8]) -> bool;
}

impl<P: AnyPuzzle> Commands for PuzzleRef<P> {
    fn name(&self) -> &str {
        self.name()
    }

    fn run(&self, command: &PuzzleCommand) -> Result<Outcome, Error> {
        command.run(self)
    }

    fn verify(&self, args: &verify::Args, report: &mut verify::Report) -> Result<(), Error> {
        verify::puzzle(self, args, report)
    }

    fn begins(&self, head: &[u8]) -> bool {
        reading::begins(self, head)
    }
}
