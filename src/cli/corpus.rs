//! `gridproof corpus add`.

use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::console::{self, BAD};
use super::error::{Error, file_name};
use super::files::create_all;
use super::puzzles::{self, Choice};
use super::reading::{read_bytes, read_cases};
use super::{Outcome, args};
use crate::cases::read::{Located, decoded};
use crate::cases::recipe::{Recipe, is_recipe};
use crate::check::fuzz::cases_of;
use crate::check::{Check, Rigour};
use crate::jobs::verify::confirmed;
use crate::model::{Limits, Miss, Puzzle, first_miss, print_answers, print_cases};
use crate::support::text::{counted, quoted};

/// Look after the regression corpus
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  gridproof corpus add superbot failing.in --name waits-twice")]
pub(super) enum Command {
    Add(Args),
}

/// Keep a text case, or a fuzzer's artifact, as a regression
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof corpus add superbot failing.in --name waits-twice")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// Cases as text, a recipe, or an artifact of the puzzle's differential fuzz target; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// A name that says why the file is there [default: the file's]
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// The right answers; needed while the engines disagree
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// The corpus, which has a folder for each puzzle
    #[arg(long, default_value = "corpus")]
    dir: PathBuf,
}

fn name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    is_plain
        .then(|| text.to_owned())
        .ok_or("expected letters, digits, `-`, `_` and `.`, with a letter or digit first")
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    let check = Check::of(puzzle).within(Limits::Beyond);
    let bytes = read_bytes(&args.file)?;
    if is_recipe(&bytes) {
        let recipe =
            Recipe::parse(puzzle, &bytes).map_err(|error| Error::input(&args.file, error))?;
        return add_recipe(args, &check, &recipe);
    }
    let located = read(puzzle, &args.file, bytes)?;
    let cases: Vec<_> = located.iter().map(|located| located.case.clone()).collect();
    let given =
        args.answers.as_deref().map(|path| given_answers(puzzle, path, cases.len())).transpose()?;

    if is_named_by_fuzzer(&args.file)
        && given.as_ref().is_some_and(|it| !check.has_an_engine_that_gives(&cases, it))
    {
        return Err(Error::Other(format!(
            "no engine gives these answers to {}. The fuzzer's report shows a shrunk input, and the \
             artifact is not shrunk; save that input as NAME.in, and add it instead",
            file_name(&args.file)
        )));
    }

    let answers = match (check.agreements(&cases, Rigour::Full), given) {
        (Err(finding), _) if finding.complaint.is_a_mistake => {
            return Err(Error::Other(finding.to_string()));
        }
        (Err(finding), None) => {
            console::print(format_args!("{BAD}fault{BAD:#} in {finding}"))?;
            console::note("nothing was stored, because without --answers the engines must agree");
            return Ok(Outcome::FaultFound);
        }
        (Err(finding), Some(given)) => {
            console::note(format_args!(
                "{}, so the corpus will fail until that is mended",
                finding.reason()
            ));
            given
        }
        (Ok(agreements), given) => {
            let agreed = located
                .iter()
                .zip(&agreements)
                .map(|(located, agreement)| confirmed(&check, located, agreement).cloned());
            let agreed = agreed
                .collect::<Result<Vec<_>, _>>()
                .map_err(|error| Error::input(&args.file, error))?;
            let miss = given.as_ref().map(|given| first_miss(&cases, &agreed, given.as_bytes()));
            if let Some(Miss { case: index, .. }) = miss.transpose()?.flatten() {
                let (case, agreed) = (index + 1, &agreed[index]);
                console::note(format_args!(
                    "every engine answers {agreed} to case {case}, so the corpus will fail on your answer"
                ));
            }
            given.map_or_else(|| print_answers(&cases, &agreed), Ok)?
        }
    };

    let [input_path, answers_path] = free_paths(puzzle, args, &cases, ["in", "ans"])?;
    let (kept, path) = (counted(cases.len(), "case"), file_name(&input_path));
    create_all(&[(answers_path, answers), (input_path, print_cases(&cases))])?;
    console::print(format_args!("kept {kept} in {path}, with answers"))?;
    Ok(Outcome::Fine)
}

/// A recipe knows its answers, so it is kept even while an engine fails on it.
fn add_recipe(args: &Args, check: &Check, recipe: &Recipe) -> Result<Outcome, Error> {
    if args.answers.is_some() {
        return Err(Error::Other("a recipe knows its answers, so --answers does not apply".into()));
    }
    let [path] = free_paths(check.puzzle(), args, recipe.to_string(), ["recipe"])?;
    let engines = check.engines_for(recipe, Rigour::Full);
    if check.examine_recipe(recipe, &engines, args::cores()).is_err() {
        console::note("an engine fails on it, so the corpus will fail until that is mended");
    }
    let name = file_name(&path);
    create_all(&[(path, recipe.to_string())])?;
    console::print(format_args!("kept the recipe in {name}"))?;
    Ok(Outcome::Fine)
}

/// The paths of a new entry with these `extensions`. Its `contents` name it if nothing else does.
fn free_paths<const N: usize>(
    puzzle: &Puzzle,
    args: &Args,
    contents: impl Hash,
    extensions: [&str; N],
) -> Result<[PathBuf; N], Error> {
    let of_the_file = || args.file.file_stem().and_then(|stem| name(stem.to_str()?).ok());
    let name = (args.name.clone().or_else(of_the_file))
        .unwrap_or_else(|| format!("case-{:08x}", FxBuildHasher.hash_one(contents) as u32));
    let path = |extension| args.dir.join(puzzle.name()).join(format!("{name}.{extension}"));
    match ["in", "ans", "err", "recipe"].map(path).iter().find(|path| path.exists()) {
        Some(taken) => {
            Err(Error::Other(format!("{} already exists; choose another --name", file_name(taken))))
        }
        None => Ok(extensions.map(path)),
    }
}

/// A text with a slip in it must get its error, and not become some generated case.
fn read(puzzle: &Puzzle, path: &Path, bytes: Vec<u8>) -> Result<Vec<Located>, Error> {
    if puzzle.parse_located(&bytes).is_err() && (is_named_by_fuzzer(path) || is_binary(&bytes)) {
        console::note(format_args!(
            "{} is no case file, so it is read as the fuzzer reads it",
            file_name(path)
        ));
        return puzzle
            .parse_located(print_cases(&cases_of(puzzle, &bytes)).as_bytes())
            .map_err(|error| Error::input(path, error));
    }
    read_cases(puzzle, path, &bytes[..])
}

/// libFuzzer names a file by its SHA-1, and puts the kind of fault before that of an artifact.
fn is_named_by_fuzzer(path: &Path) -> bool {
    const KINDS: [&str; 5] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hash =
        |text: &str| text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.rsplit('-').next().is_some_and(is_hash)
        || (KINDS.iter().any(|kind| name.starts_with(kind)) && !name.contains('.'))
}

/// Lines in some legacy encoding, or in UTF-16 without a mark, are still text.
fn is_binary(bytes: &[u8]) -> bool {
    let text = decoded(bytes);
    let is_control = |c: char| c.is_ascii_control() && !c.is_whitespace();
    let has_lines =
        text.matches(['\n', '\r']).count() > 1 && !text.contains(|c| is_control(c) && c != '\0');
    !has_lines && text.contains(|c| is_control(c) || c == char::REPLACEMENT_CHARACTER)
}

/// They may differ from the engines' answers, but must have the form of the judge's output.
fn given_answers(puzzle: &Puzzle, path: &Path, cases: usize) -> Result<String, Error> {
    let misfit =
        |reason| Error::Other(format!("{} does not fit the input: {reason}", file_name(path)));
    let text = decoded(&read_bytes(path)?);
    // The output of a puzzle file can have any form.
    if puzzle.output.is_some() {
        return Ok(text.lines().map(|line| format!("{}\n", line.trim_end())).collect());
    }
    let lines = answer_lines(&text, cases).map_err(misfit)?;
    let Some(index) = lines.iter().position(|line| !is_an_answer(puzzle, line)) else {
        return Ok(lines.join("\n") + "\n");
    };
    let numbers = counted(puzzle.answer_parts.len(), "whole number");
    let or_word = puzzle.no_way.as_ref().map(|word| format!(" or `{word}`")).unwrap_or_default();
    let (number, line) = (index + 1, quoted(&lines[index]));
    Err(misfit(format!("answer {number} is {line}, but must be {numbers}{or_word}")))
}

/// Whether an engine could print `line`. None would print `+3` or `03`.
fn is_an_answer(puzzle: &Puzzle, line: &str) -> bool {
    let is_number = |token: &&str| token.parse::<u32>().is_ok_and(|it| it.to_string() == *token);
    let tokens: Vec<_> = line.split(' ').collect();
    puzzle.no_way.as_deref() == Some(line)
        || (tokens.len() == puzzle.answer_parts.len() && tokens.iter().all(is_number))
}

/// Splits `text` into answers with single spaces between their tokens. It fails unless there are as
/// many as `cases`.
fn answer_lines(text: &str, cases: usize) -> Result<Vec<String>, String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> =
        text.split(['\n', '\r']).map(tidy).filter(|line| !line.is_empty()).collect();
    if lines.len() != cases {
        return Err(format!(
            "it has {}, but {}",
            counted(cases, "case"),
            counted(lines.len(), "answer")
        ));
    }
    Ok(lines)
}
