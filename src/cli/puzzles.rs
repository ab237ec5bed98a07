//! The puzzles that a command's `PUZZLE` can stand for, and `gridproof puzzles`, which lists them.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};

use super::error::{Error, file_name};
use super::{Outcome, console};
use crate::model::Puzzle;
use crate::puzzles::built_in;
use crate::puzzles::shipped::Shipped;
use crate::support::text::{quoted, table};

pub(super) const HELP: &str =
    "A name that `gridproof puzzles` lists, or a puzzle file that ends in .toml";

/// List or search the puzzles that are known by name, or print one's file to copy and edit
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof puzzles
  gridproof puzzles rotting oranges
  gridproof puzzles cses-1193 > mine.toml")]
pub(super) struct Args {
    /// A name, to print that puzzle's file, or else words to look for in the names and titles
    #[arg(value_name = "NAME|WORD")]
    words: Vec<String>,
}

/// The heading of each group in the list, with the test of its puzzles.
type Group = (&'static str, fn(&Puzzle) -> bool);

const GROUPS: [Group; 3] = [
    ("Contest problems", |it| it.shape().function.is_none() && !is_of_pathfinding(it)),
    ("Functions", |it| it.shape().function.is_some()),
    ("Pathfinders", is_of_pathfinding),
];

fn is_of_pathfinding(puzzle: &Puzzle) -> bool {
    puzzle.title.as_ref().is_some_and(|it| it.contains("pathfinding"))
}

pub(super) fn run(args: &Args) -> Result<Outcome, Error> {
    let query = args.words.join(" ");
    let text = match Choice::named().find(|(name, _)| *name == query) {
        Some((_, Choice::Shipped(shipped))) => shipped.text.to_owned(),
        Some(_) => {
            return Err(Error::Other(format!(
                "{query} is written in Rust, and has no puzzle file; `gridproof puzzles` lists all the puzzles"
            )));
        }
        None => list(&query)?,
    };
    console::print(text.trim_end())?;
    Ok(Outcome::Fine)
}

/// The puzzles that have each word of `query` in their name, their title or their function's name.
fn list(query: &str) -> Result<String, Error> {
    let mut puzzles = Choice::named().map(|(_, it)| it.load()).collect::<Result<Vec<_>, _>>()?;
    let row = |it: &Puzzle| vec![format!("  {}", it.name()), it.title.clone().unwrap_or_default()];
    puzzles.retain(|it| {
        let function = it.shape().function.as_ref().map_or("", |it| &it.name);
        let text = format!("{} {function}", row(it).join(" ")).to_lowercase();
        query.to_lowercase().split(|it: char| !it.is_alphanumeric()).all(|word| text.contains(word))
    });
    if puzzles.is_empty() {
        return Err(Error::Other(format!(
            "no puzzle's name or title has {}; `gridproof init SAMPLE` drafts a file for a new one",
            quoted(query)
        )));
    }
    // Numbers of problems come in their order, and not in that of their digits.
    puzzles.sort_by_cached_key(|it| {
        let (judge, number) = it.name().rsplit_once('-').unwrap_or_default();
        number.parse::<u32>().map_or((it.name().to_owned(), 0), |number| (judge.to_owned(), number))
    });
    let group = |(heading, belongs): Group| {
        let rows = Vec::from_iter(puzzles.iter().filter(|it| belongs(it)).map(row));
        (!rows.is_empty()).then(|| format!("{heading}\n{}", table(&rows, &[]).trim_end()))
    };
    Ok(Vec::from_iter(GROUPS.into_iter().filter_map(group)).join("\n\n"))
}

/// Refuses a `command` that would get right answers neither from rules nor from a reference.
pub(super) fn needs_answers(
    puzzle: &Puzzle,
    command: &str,
    has_reference: bool,
) -> Result<(), Error> {
    let lack =
        puzzle.needs_rules(&format!("{command} on its own")).err().filter(|_| !has_reference);
    lack.map_or(Ok(()), |lack| {
        Err(Error::Other(format!("{lack}; name a right program with --reference")))
    })
}

pub(super) fn lacks_scenarios(puzzle: &Puzzle) -> Error {
    Error::Other(format!(
        "--scen needs a puzzle whose case is a grid and two points, as `eight-way` is and {} is not",
        puzzle.name()
    ))
}

/// The value of `PUZZLE`. A file is read only once all arguments have been accepted.
#[derive(Clone, Debug)]
pub(super) enum Choice {
    BuiltIn(&'static Puzzle),
    Shipped(Shipped),
    File(PathBuf),
}

impl Choice {
    fn named() -> impl Iterator<Item = (String, Self)> {
        let built_in = built_in().map(|it| (it.name().to_owned(), Self::BuiltIn(it)));
        built_in.chain(Shipped::all().map(|it| (it.name.to_owned(), Self::Shipped(it))))
    }

    pub(super) fn load(&self) -> Result<Puzzle, Error> {
        match self {
            Self::BuiltIn(puzzle) => Ok((*puzzle).clone()),
            Self::Shipped(shipped) => {
                shipped.load().map_err(|error| Error::input(shipped.name.as_ref(), error))
            }
            Self::File(path) => {
                let argument = shlex::try_quote(&file_name(path)).ok().map(String::from);
                Puzzle::load(path, argument).map_err(|error| Error::input(path, error))
            }
        }
    }

    /// The file that is read, if any.
    pub(super) fn path(&self) -> Option<&std::path::Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// The parser of `PUZZLE`.
#[derive(Clone, Copy)]
pub(super) struct Parser;

impl TypedValueParser for Parser {
    type Value = Choice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Choice, clap::Error> {
        let path = PathBuf::from(value);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(Choice::File(path));
        }
        let names = PossibleValuesParser::new(Choice::named().map(|(name, _)| name));
        let name = names.parse_ref(command, argument, value).map_err(|mut error| {
            let hint =
                "a puzzle file's name ends in `.toml`, and `gridproof init SAMPLE` drafts one";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![hint.into()]));
            error
        })?;
        Ok(Choice::named().find(|(it, _)| *it == name).expect("clap has checked the name").1)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Choice::named().map(|(name, _)| name.into())))
    }
}
