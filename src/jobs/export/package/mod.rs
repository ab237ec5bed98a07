//! What the problem package format asks for beside the test data.
//!
//! | Module | Writes |
//! | --- | --- |
//! | [`checktestdata`] | the input validator |
//! | [`route`] | the output validator of a puzzle that prints routes |
//! | [`checker`] | the output validator round a setter's checker |
//! | [`statement`], [`plain`] | a draft of the statement, and its text for DOMjudge |

mod checker;
mod checktestdata;
mod plain;
mod route;
mod statement;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Intent, Source, Submission, TestSet};
use crate::jobs::stress::Verdict;
use crate::model::{Notation, Puzzle, Resources, Shape, print_cases};
use crate::puzzles::described::Printer;
use crate::support::random::Random;
use crate::support::text::{listed, quoted, shown};

const TOO_SLOW: &str = "time_limit_exceeded";

/// The format's unit of memory, of which it takes only whole numbers.
const MIB: u64 = 1 << 20;

/// A version of the format. problemtools loads only the first, and BAPCtools only the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Legacy,
    Of2025,
}

impl Version {
    /// The extensions that a statement may have.
    pub(crate) fn statement_kinds(self) -> &'static [&'static str] {
        self.choose(&["tex"], &["tex", "md", "pdf"])
    }

    fn choose<T>(self, legacy: T, newer: T) -> T {
        if self == Self::Legacy { legacy } else { newer }
    }
}

/// The setter's choices for a package.
pub(crate) struct Package {
    pub(crate) version: Version,
    /// The extension and the contents of the setter's statement.
    pub(crate) statement: Option<(String, Vec<u8>)>,
    /// What a program may use for one file.
    pub(crate) limits: Resources,
    /// The setter's checker, which is run as `checker INPUT OUTPUT ANSWER`.
    pub(crate) checker: Option<Source>,
}

/// The files that are to be written, and what must be said of them.
#[derive(Default)]
pub(crate) struct Contents {
    /// Each path is relative to the set's folder.
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
    /// Those of the files that must be executable.
    pub(crate) scripts: Vec<PathBuf>,
    pub(crate) notes: Vec<String>,
    /// What a judge will miss.
    pub(crate) lacks: Vec<String>,
}

impl Contents {
    /// The inputs and answers alone, side by side, as online-judge-tools has them.
    pub(crate) fn flat(set: &TestSet<'_>) -> Self {
        Self::of_data(set, ["", ""], "out")
    }

    fn of_data(set: &TestSet<'_>, [samples, secret]: [&str; 2], extension: &str) -> Self {
        let mut contents = Self::default();
        for file in &set.files {
            let (folder, name) = (if file.is_sample() { samples } else { secret }, &file.name);
            contents.add(format!("{folder}{name}.in"), print_cases(&file.cases));
            contents.add(format!("{folder}{name}.{extension}"), file.output.as_str());
        }
        contents
    }

    fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.files.push((path.into(), contents.into()));
    }
}

impl Package {
    /// The whole package that is to stand in `folder`.
    pub(crate) fn contents(
        &self,
        set: &TestSet<'_>,
        submissions: &[Submission],
        folder: &Path,
    ) -> Contents {
        let (puzzle, version) = (set.puzzle, self.version);
        let mut contents = Contents::of_data(set, ["data/sample/", "data/secret/"], "ans");
        let title = puzzle.title.as_deref().filter(|it| !it.trim().is_empty());
        let title = title.unwrap_or(puzzle.name());
        let routes = printer_of_routes(puzzle);
        let has_validator = self.checker.is_some() || routes.is_some();
        let mut flags = vec!["case_sensitive".to_owned()];
        flags.extend(
            puzzle.shape().comparison.tolerance.map(|it| format!("float_tolerance {it:e}")),
        );
        let uuid = uuid(title, &contents);
        contents.add("problem.yaml", self.metadata(title, &uuid, has_validator, &flags.join(" ")));
        if version == Version::Legacy {
            // This format has no key for the time limit, so DOMjudge has a file for it.
            contents.add(".timelimit", format!("{}\n", self.seconds()));
        }

        let validator = checktestdata::Script::of(puzzle.shape());
        contents.add("input_validators/shape.ctd", validator.text);
        if !validator.untested.is_empty() {
            let untested = listed(validator.untested.iter().map(String::as_str));
            let note = format!(
                "the package's input validator does not test {untested}; `gridproof validate` does"
            );
            contents.notes.push(note);
        }
        let folder_for = |name| {
            version.choose(Path::new("output_validators").join(name), "output_validator".into())
        };
        match (&self.checker, routes) {
            (Some(source), _) => checker::add(source, &folder_for("checker"), &mut contents),
            (None, Some(it)) => route::add(puzzle.shape(), it, &folder_for("route"), &mut contents),
            (None, None) => {}
        }
        if version == Version::Of2025 {
            // BAPCtools tries outputs of its own on the validator, with the third group's arguments.
            let third = has_validator.then_some("valid_output");
            for group in ["sample", "secret"].into_iter().chain(third) {
                let path = format!("data/{group}/test_group.yaml");
                let words = flags.iter().map(|it| {
                    it.split_once(' ')
                        .map_or(it.clone(), |(key, value)| format!("{key}, \"{value}\""))
                });
                contents.add(
                    path,
                    format!("output_validator_args: [{}]\n", Vec::from_iter(words).join(", ")),
                );
            }
            let has_letters = |output: &str| output.contains(|it: char| it.is_ascii_alphabetic());
            if !has_validator && set.files.iter().any(|file| has_letters(&file.output)) {
                let note =
                    "in this format DOMjudge ignores the case of letters; in legacy it does not";
                contents.notes.push(note.to_owned());
            }
        }

        self.add_statement(puzzle.shape(), title, &mut contents);
        if let (Version::Of2025, Some(character)) = (version, unprintable(title)) {
            let character = quoted(&character.to_string());
            contents.lacks.push(format!("a `title` that `bt pdf` can print, without {character}"));
        }

        self.add_submissions(submissions, &mut contents);
        if !set.files.iter().any(|file| file.is_sample()) {
            contents.lacks.push("a `[[sample]]` within the limits".to_owned());
        }
        let folder = std::path::absolute(folder).unwrap_or_default();
        let name = shown(folder.file_name().unwrap_or_default());
        if !name.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit()) {
            let lack = format!("a folder name that judges take: only a-z and 0-9, unlike `{name}`");
            contents.lacks.push(lack);
        }
        contents
    }

    /// The time limit. `as_secs_f64` rounds twice, and would make 1.1400000000000001 of 1.14.
    fn seconds(&self) -> f64 {
        self.limits.time.as_nanos() as f64 / 1e9
    }

    /// The text of `problem.yaml`.
    fn metadata(&self, title: &str, uuid: &str, has_validator: bool, flags: &str) -> String {
        let escaped = |character| match character {
            '"' | '\\' => format!("\\{character}"),
            ' '..='~' => character.to_string(),
            _ => format!("\\U{:08x}", u32::from(character)),
        };
        let head =
            format!("name: \"{}\"\nuuid: {uuid}\n", String::from_iter(title.chars().map(escaped)));
        let (seconds, mut limits) = (self.seconds(), "limits:\n".to_owned());
        if self.version == Version::Of2025 {
            limits += &format!("  time_limit: {seconds:?}\n");
            // The limit must be a multiple of the resolution, which is a second unless it is given.
            if self.limits.time.subsec_nanos() != 0 {
                limits += &format!("  time_resolution: {seconds:?}\n");
            }
        }
        limits += &format!("  memory: {}\n", self.limits.memory.div_ceil(MIB));
        match self.version {
            Version::Legacy if has_validator => format!("{head}validation: custom\n{limits}"),
            Version::Legacy => format!("{head}validator_flags: {flags}\n{limits}"),
            Version::Of2025 => {
                format!("problem_format_version: 2025-09\ntype: pass-fail\n{head}{limits}")
            }
        }
    }

    /// Adds the statement where the format has it, and a copy where DOMjudge looks for one.
    fn add_statement(&self, shape: &Shape, title: &str, contents: &mut Contents) {
        let draft = || ("tex".into(), statement::draft(shape, title, self.version).into());
        let (kind, text) = self.statement.clone().unwrap_or_else(draft);
        let folder = self.version.choose("problem_statement", "statement");
        let path = format!("{folder}/problem.en.{kind}");
        contents.add(&path, text.as_slice());
        match kind.as_str() {
            "pdf" => contents.add("problem.pdf", text),
            "tex" => {
                contents.add("problem.txt", plain::text(title, &String::from_utf8_lossy(&text)))
            }
            _ => contents.add("problem.txt", text),
        }
        if self.statement.is_none() {
            contents.lacks.push(format!(
                "its own statement: give --statement, or fill in {path} and DOMjudge's problem.txt"
            ));
        }
    }

    fn add_submissions(&self, submissions: &[Submission], contents: &mut Contents) {
        let mut has_accepted = false;
        for (submission, number) in submissions.iter().zip(1..) {
            let name = shown(&submission.path);
            let Some(source) = &submission.source else {
                contents
                    .notes
                    .push(format!("{name} is left out, since a judge takes only sources"));
                continue;
            };
            let Some(folder) = self.folder_of(submission) else {
                let note =
                    format!("{name} is left out, since it exceeds the time, memory or output");
                contents.notes.extend((!submission.defies_its_intent()).then_some(note));
                continue;
            };
            has_accepted |= submission.intent != Intent::Wrong;
            let lack = |obstacle| format!("a form of {name} that judges can run: {obstacle}");
            contents.lacks.extend(source.obstacle.map(lack));
            if folder == TOO_SLOW {
                contents.notes.push(format!(
                    "problemtools sets its own time limit in this format: {name} must exceed five \
                     times the slowest accepted program's time, rounded up to a second"
                ));
            }
            let file = &source.name;
            let mut path = PathBuf::from(format!("submissions/{folder}/{file}"));
            // Java's file must keep its name, so a second of one name gets a folder.
            if contents.files.iter().any(|(taken, _)| *taken == path) {
                path = path.with_file_name(format!("program{number}")).join(file);
            }
            contents.add(path, source.text.as_slice());
        }
        if !has_accepted {
            contents.lacks.push("an accepted program: give its source with --accepted".to_owned());
        }
    }

    /// The folder whose name says what a judge must make of `submission`, if it belongs in one.
    fn folder_of(&self, submission: &Submission) -> Option<&'static str> {
        let (Intent::Wrong, Some((_, first))) = (submission.intent, submission.first_failure())
        else {
            let is_accepted =
                submission.intent != Intent::Wrong && submission.first_failure().is_none();
            return is_accepted.then_some("accepted");
        };
        // The first failure decides in the legacy format. In the newer one, all files must agree.
        let is_steady = submission.verdicts.iter().all(|it| [Verdict::Ok, first].contains(it));
        Some(match first {
            Verdict::WrongAnswer if is_steady => "wrong_answer",
            Verdict::Crash if is_steady => "run_time_error",
            _ if self.version == Version::Of2025 => "rejected",
            Verdict::Timeout => TOO_SLOW,
            // A judge may give it any verdict, and the legacy format must name one.
            Verdict::OutputLimit => return None,
            Verdict::Crash | Verdict::Memory => "run_time_error",
            _ => "wrong_answer",
        })
    }
}

fn printer_of_routes(puzzle: &Puzzle) -> Option<&Printer> {
    let output = puzzle.output.as_deref().filter(|_| puzzle.prints_routes())?;
    (output as &dyn Any).downcast_ref()
}

/// Why no package can be written for `puzzle`, if so. The setter may give a checker.
pub(crate) fn obstacle(puzzle: &Puzzle, has_checker: bool) -> Option<&'static str> {
    let is_exact = puzzle.shape().comparison.tolerance.is_none();
    match puzzle.notation().filter(|_| !has_checker) {
        _ if puzzle.shape().function.is_some() => Some(
            "a package's judge runs whole programs, and no functions; --layout oj writes the tests alone",
        ),
        Some(notation) if notation == Notation::Cells || !is_exact => Some(
            "a package's own validator replays only `{route}` with exact costs; give --checker, or --layout oj for the tests alone",
        ),
        _ => None,
    }
}

/// A file's name with `_` for each character that the format does not allow there.
pub(crate) fn portable(name: Option<&OsStr>) -> String {
    let allowed = |(index, character): (usize, char)| match character {
        '.' | '-' if index > 0 => character,
        _ if character.is_ascii_alphanumeric() => character,
        _ => '_',
    };
    name.unwrap_or_default().to_string_lossy().chars().enumerate().map(allowed).collect()
}

/// The first character of `title` that BAPCtools, which hands a name to pdfLaTeX as it stands, would
/// stop at or take for a command.
fn unprintable(title: &str) -> Option<char> {
    let is_latin = |it: char| matches!(it, ' '..='ž' | '–' | '—' | '‘'..='„');
    title.chars().find(|&it| r"#$%&\^{}".contains(it) || !is_latin(it))
}

/// A UUID that follows from the title and the test data, so that the same command writes the same package.
fn uuid(title: &str, data: &Contents) -> String {
    let data = data.files.iter().flat_map(|(_, text)| text);
    let mut random = Random::hashed(title.as_bytes().iter().chain(data));
    let digit = |character| match character {
        'x' => char::from_digit(random.below(16) as u32, 16).expect("it is a hexadecimal digit"),
        _ => character,
    };
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".chars().map(digit).collect()
}
