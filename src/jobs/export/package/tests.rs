//! Where each part of a package goes. `.ci/judges` gives whole packages to the real tools.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::*;
use crate::jobs::export::set::AnsweredFile;
use crate::jobs::export::submissions::Source;
use crate::jobs::stress::Program;
use crate::jobs::stress::Stress;
use crate::model::Puzzle;

fn package(version: Version) -> Package {
    Package {
        version,
        statement: None,
        limits: Resources { time: Duration::from_millis(1500), ..Resources::USUAL },
        checker: None,
    }
}

fn submission(path: &str, intent: Intent, verdicts: &[Verdict]) -> Submission {
    let (program, name) =
        (Arc::new(Program::command("true", [""])), portable(Path::new(path).file_name()));
    let source = Some(Source { name, text: Vec::new(), path: path.into(), obstacle: None });
    Submission {
        path: path.into(),
        intent,
        source,
        program,
        share: 1.0,
        verdicts: verdicts.to_vec(),
    }
}

/// The package of a shipped puzzle, whose set is its sample under this name.
fn contents(puzzle: &str, version: Version, file: &str, folder: &str) -> Contents {
    let puzzle = &Puzzle::shipped(puzzle);
    let cases = puzzle.parse_cases(&puzzle.corpus[0].bytes).unwrap();
    let (name, output) = (file.to_owned(), String::new());
    let purpose = file.split_once('-').unwrap().1.to_owned();
    let files = vec![AnsweredFile {
        name,
        purpose,
        cases,
        answers: Vec::new(),
        output,
        is_unconfirmed: false,
    }];
    let stop = AtomicBool::new(false);
    Stress::of(puzzle)
        .with_grader(&stop, &|_| {}, |grader| {
            let set = TestSet { puzzle, grader, threads: 1, files };
            assert_eq!(paths(&Contents::flat(&set)), format!("{file}.in {file}.out"));
            package(version).contents(&set, &[], Path::new(folder))
        })
        .unwrap()
}

fn paths(contents: &Contents) -> String {
    Vec::from_iter(contents.files.iter().map(|(path, _)| shown(path))).join(" ")
}

fn metadata(contents: &Contents) -> &str {
    str::from_utf8(&contents.files[2].1).unwrap()
}

#[test]
fn each_version_has_its_own_files() {
    let legacy = contents("hdu-1242", Version::Legacy, "01-sample", "rescue2");
    assert_eq!(
        paths(&legacy),
        "data/sample/01-sample.in data/sample/01-sample.ans problem.yaml .timelimit \
        input_validators/shape.ctd problem_statement/problem.en.tex problem.txt"
    );
    assert!(metadata(&legacy).starts_with("name: \"HDU 1242, Rescue\"\n"), "{}", metadata(&legacy));
    assert!(
        metadata(&legacy).ends_with("validator_flags: case_sensitive\nlimits:\n  memory: 1024\n")
    );
    assert_eq!(legacy.files[3].1, b"1.5\n");
    assert_eq!((legacy.notes.len(), legacy.lacks.len()), (0, 2), "{:?}", legacy.lacks);

    let newer = contents("cses-1193", Version::Of2025, "01-mixed", "My-Maze");
    assert_eq!(
        paths(&newer),
        "data/secret/01-mixed.in data/secret/01-mixed.ans problem.yaml \
        input_validators/shape.ctd output_validator/route.cpp output_validator/replay.h \
        output_validator/rules.h output_validator/case.h output_validator/puzzle.h \
        data/sample/test_group.yaml data/secret/test_group.yaml \
        data/valid_output/test_group.yaml statement/problem.en.tex problem.txt"
    );
    assert!(newer.lacks[2].starts_with("a `[[sample]]`") && newer.lacks[3].ends_with("`My-Maze`"));

    let [one, other] = [&legacy, &newer].map(|data| uuid("A", data));
    assert_ne!(uuid("B", &legacy), one);
    assert!(one != other && one.len() == 36 && !one.contains('x'), "{one} {other}");
    assert_eq!(
        [Version::Legacy, Version::Of2025].map(|it| it.statement_kinds().join(" ")),
        ["tex", "tex md pdf"]
    );
}

#[test]
fn the_limits_are_written_as_they_are_given() {
    let limits = |version, millis, memory| {
        let package = Package {
            limits: Resources { time: Duration::from_millis(millis), memory },
            ..package(version)
        };
        package.metadata("A", "1", false, "").split_once("limits:\n").map(|(_, it)| it.to_owned())
    };
    assert_eq!(limits(Version::Legacy, 500, 32 << 20).unwrap(), "  memory: 32\n");
    assert_eq!(limits(Version::Of2025, 2000, 1 << 20).unwrap(), "  time_limit: 2.0\n  memory: 1\n");
    assert_eq!(
        limits(Version::Of2025, 1140, 30_000 << 10).unwrap(),
        "  time_limit: 1.14\n  time_resolution: 1.14\n  memory: 30\n"
    );
}

#[test]
fn a_title_stays_text() {
    let text = package(Version::Legacy).metadata("\"a\\b\"\né", "1", true, "");
    assert_eq!(
        text,
        "name: \"\\\"a\\\\b\\\"\\U0000000a\\U000000e9\"\nuuid: 1\nvalidation: custom\nlimits:\n  memory: 1024\n"
    );
    let titles = ["Zoë’s a_b – Łódź", "Cats & Dogs", "100%", r"\input x", "Maze 沼"];
    assert_eq!(titles.map(unprintable), [None, Some('&'), Some('%'), Some('\\'), Some('沼')]);
}

#[test]
fn a_program_goes_where_a_judge_expects_its_verdicts() {
    use Verdict::{Crash, Memory, Ok, OutputLimit, Timeout, WrongAnswer};
    for (intent, verdicts, legacy, newer) in [
        (Intent::Accepted, &[Ok, Ok][..], "accepted", "accepted"),
        (Intent::Accepted, &[Ok, Crash], "", ""),
        (Intent::Reference, &[Timeout], "", ""),
        (Intent::Wrong, &[Ok], "", ""),
        (Intent::Wrong, &[Ok, WrongAnswer, WrongAnswer], "wrong_answer", "wrong_answer"),
        (Intent::Wrong, &[WrongAnswer, Crash], "wrong_answer", "rejected"),
        (Intent::Wrong, &[Crash, Ok], "run_time_error", "run_time_error"),
        (Intent::Wrong, &[Crash, WrongAnswer], "run_time_error", "rejected"),
        (Intent::Wrong, &[Memory], "run_time_error", "rejected"),
        (Intent::Wrong, &[Timeout], "time_limit_exceeded", "rejected"),
        (Intent::Wrong, &[OutputLimit], "", "rejected"),
    ] {
        let folder = |version| package(version).folder_of(&submission("a.c", intent, verdicts));
        let folders = [Version::Legacy, Version::Of2025].map(|it| folder(it).unwrap_or_default());
        assert_eq!(folders, [legacy, newer], "{intent:?} {verdicts:?}");
    }
}

#[test]
fn programs_get_names_that_a_judge_takes_and_none_is_overwritten() {
    let added = |submissions: &[Submission]| {
        let mut contents = Contents::default();
        package(Version::Legacy).add_submissions(submissions, &mut contents);
        contents
    };
    let twins = ["a/Main.java", "b/Main.java", "-my try-2.c"];
    let contents = added(&twins.map(|path| submission(path, Intent::Accepted, &[Verdict::Ok])));
    assert_eq!(
        paths(&contents),
        "submissions/accepted/Main.java \
        submissions/accepted/program2/Main.java submissions/accepted/_my_try-2.c"
    );
    assert!(contents.lacks.is_empty());

    let slow = submission("slow.py", Intent::Reference, &[Verdict::Timeout]);
    let contents = added(&[slow, submission("b.c", Intent::Wrong, &[Verdict::Crash])]);
    assert_eq!(
        contents.notes,
        ["slow.py is left out, since it exceeds the time, memory or output"]
    );
    assert!(contents.lacks[0].starts_with("an accepted program"));

    let mut slow = submission("slow.c", Intent::Wrong, &[Verdict::Timeout]);
    slow.source.as_mut().unwrap().obstacle = Some("it is old");
    let contents = added(&[slow]);
    assert!(contents.notes[0].contains("slow.c must exceed five times"), "{:?}", contents.notes);
    assert_eq!(contents.lacks[0], "a form of slow.c that judges can run: it is old");
}
