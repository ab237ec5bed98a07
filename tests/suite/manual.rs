//! The `console` blocks of the manual are run, and must print what they show.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::program::{Folder, GRIDPROOF, gridproof, run};

/// Each block is a shell session in a folder of its own.
fn run_blocks(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let blocks: Vec<_> = text
        .split("```console\n")
        .skip(1)
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    let path = format!(
        "{}:{}",
        Path::new(GRIDPROOF).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    for block in &blocks {
        let folder = Folder::new();
        std::os::unix::fs::symlink(
            fs::canonicalize("examples").unwrap(),
            folder.path().join("examples"),
        )
        .unwrap();
        for step in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let mut shell = Command::new("sh");
            let actual = run(
                shell
                    .args(["-c", &format!("exec 2>&1; {command}")])
                    .env("PATH", &path)
                    .env("NO_COLOR", "1")
                    .current_dir(folder.path()),
                "",
            );
            assert_eq!(steady(&actual.stdout), steady(expected), "{page:?}: {command}");
        }
    }
    blocks.len()
}

/// How many probes fit into their time depends on the machine, and the cases tried on the corpus.
fn steady(output: &str) -> String {
    let line = |line: &str| {
        if line.contains("probes") || line.contains("found within") {
            line.replace(|c: char| c.is_ascii_digit() || c == ',', "")
        } else {
            line.to_owned()
        }
    };
    output.trim_end().lines().map(line).collect::<Vec<_>>().join("\n")
}

/// These pages run programs in C++ or Python.
const WITH_A_COMPILER: [&str; 4] =
    ["README.md", "docs/functions.md", "docs/wrong-answer.md", "docs/setting-problems.md"];

#[test]
fn the_pages_show_what_their_commands_print() {
    let pages = fs::read_dir("docs").unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let pages = pages.filter(|page| WITH_A_COMPILER.iter().all(|it| **page != **it));
    assert!(pages.map(|page| run_blocks(&page)).sum::<usize>() >= 5);
}

#[test]
#[ignore = "needs a C++ compiler and Python, so .ci/run runs it"]
fn the_reports_in_the_manual_are_real() {
    assert!(WITH_A_COMPILER.iter().all(|page| run_blocks(Path::new(page)) > 0));
}

#[test]
fn the_puzzle_file_in_the_manual_answers_its_sample() {
    let page = fs::read_to_string("docs/puzzle-files.md").unwrap();
    let mut blocks = page.split("```toml\n").filter(|block| block.starts_with("[input]"));
    let (text, _) = blocks.next().unwrap().split_once("```").unwrap();
    assert_eq!(
        text.parse::<gridproof::PuzzleFile>().unwrap().check().generated(1, 20).ok(),
        Some(())
    );
}

#[test]
fn every_command_has_an_example_and_every_option_is_in_the_manual() {
    let manual = fs::read_to_string("docs/commands.md").unwrap();
    for command in [
        "verify",
        "solve",
        "stress",
        "explain",
        "generate",
        "validate",
        "judge",
        "export",
        "corpus add",
        "faults",
        "extremes",
        "init",
        "puzzles",
        "completions",
    ] {
        let help = gridproof(&format!("{command} --help"), "").ok();
        assert!(help.contains("Example") && manual.contains(&format!("## {command}\n")), "{help}");
        for option in help
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| word.starts_with("--"))
        {
            assert!(manual.contains(option), "{command} {option}");
        }
    }
    assert_eq!(
        gridproof("--version", "").ok(),
        concat!("gridproof ", env!("CARGO_PKG_VERSION"), "\n")
    );
    assert!(gridproof("completions bash", "").ok().contains("--exhaustive"));
}

#[test]
fn the_help_lists_every_command_once() {
    let (help, script) = (gridproof("--help", "").ok(), gridproof("completions bash", "").ok());
    let names =
        script.lines().filter_map(|it| it.trim().strip_prefix("gridproof,")?.strip_suffix(')'));
    let names = Vec::from_iter(names.filter(|&name| name != "help"));
    assert!(names.len() >= 14 && script.contains("cses-1193"), "{names:?}");
    for name in names {
        assert_eq!(help.matches(&format!("\n  {name} ")).count(), 1, "{name} in {help}");
    }
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let has_colour = |variables: &[(&str, &str)]| {
        run(
            crate::program::command("solve corn")
                .env_remove("NO_COLOR")
                .envs(variables.iter().copied()),
            "?",
        )
        .stderr
        .contains('\x1b')
    };
    assert!(
        !has_colour(&[])
            && has_colour(&[("CLICOLOR_FORCE", "1")])
            && !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn the_wrapper_in_the_manual_is_the_one_that_is_tried() {
    let [page, wrapper] =
        ["docs/pathfinders.md", "examples/pathfinder.py"].map(|it| fs::read_to_string(it).unwrap());
    assert!(page.contains(&wrapper));
}
