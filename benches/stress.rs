//! Cases a second of `stress`, against a loop that starts one process a case.
//!
//! It measures warm runs of the Python and Java programs in `tests/programs`, and batches if it is
//! given a program for Superbot.

#[expect(dead_code, reason = "one ratio needs no mean")]
mod common;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use common::{Result, race};
use gridproof::{Case, Generator, Program, Size, Stress, Superbot, Verdict, print_cases};

/// As many as `stress` puts into one run.
const BOARDS: usize = 4096;

#[derive(Parser)]
struct Args {
    /// A right Superbot executable, such as tests/programs/superbot.c built with -O2
    program: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result {
    if let Some(program) = Args::parse().program {
        return batches(&program);
    }
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let [python, java] = ["maze.py", "Maze.java"].map(|name| sources.join(name));
    warm_runs(&python, &["python3".as_ref(), python.as_ref()])?;
    let classes = tempfile::tempdir()?;
    assert!(Command::new("javac").arg("-d").arg(classes.path()).arg(&java).status()?.success());
    let options = ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"].map(OsStr::new);
    warm_runs(&java, &[&options[..], &[classes.path().as_ref(), "Maze".as_ref()]].concat())
}

/// Runs `command` on one `input`, and holds it to the `expected` output.
fn run_once(command: &[&OsStr], input: &str, expected: &str) -> Result {
    let mut process = Command::new(command[0]);
    let mut child =
        process.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    assert_eq!(child.wait_with_output()?.stdout.trim_ascii(), expected.trim().as_bytes());
    Ok(())
}

/// What gridproof prints for these `arguments` and this `input`.
fn gridproof(arguments: &[&str], input: &str) -> Result<String> {
    let mut process = Command::new(env!("CARGO_BIN_EXE_gridproof"));
    let mut child = process.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    Ok(String::from_utf8(child.wait_with_output()?.stdout)?)
}

/// A hunt with no options on `source`, against a loop on every core that runs it by `command`. The loop
/// gets small cases and their answers for free, and the hunt's time includes its build.
fn warm_runs(source: &Path, command: &[&OsStr]) -> Result {
    let case = |seed: u32| {
        let input =
            gridproof(&["generate", "boj-2178", "--size=6x6", &format!("--seed={seed}")], "")?;
        Ok((gridproof(&["solve", "boj-2178"], &input)?, input))
    };
    let cases = (0..100).map(case).collect::<Result<Vec<_>>>()?;
    let (start, cores) = (Instant::now(), thread::available_parallelism()?.get());
    let run_all = || {
        cases.iter().for_each(|(answer, input)| run_once(command, input, answer).expect("it runs"))
    };
    thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(run_all))));
    let slow = (cores * cases.len()) as f64 / start.elapsed().as_secs_f64();

    let start = Instant::now();
    let report = gridproof(&["stress", "boj-2178", "--json", &source.to_string_lossy()], "")?;
    let report: serde_json::Value = serde_json::from_str(&report)?;
    assert_eq!(report["verdict"], "ok");
    let fast = report["compared"].as_f64().ok_or("no count")? / start.elapsed().as_secs_f64();
    let name = source.file_name().unwrap_or_default().display();
    println!(
        "{name}: a loop: {slow:.0} cases/s; stress: {fast:.0} cases/s; ratio {:.1}",
        fast / slow
    );
    Ok(())
}

/// Many boards in one run of `program`, against one in each.
fn batches(program: &Path) -> Result {
    // The loop is given its boards and their answers for free. `stress` makes its own.
    let boards = boards()?;
    let texts = boards
        .iter()
        .map(|board| Ok((print_cases(std::slice::from_ref(board)), board.answer()?.to_string())));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let mut one_by_one = || {
        texts.iter().try_for_each(|(input, answer)| run_once(&[program.as_ref()], input, answer))
    };
    let mut batched = || {
        let report = Stress::new()
            .input(self::boards()?)
            .time(Duration::ZERO)
            .run(&Program::file(program)?)?;
        // Every hunt adds the worst files, and their time counts against it here.
        assert!(report.verdict() == Verdict::Ok && report.tried() >= BOARDS as u64);
        Ok(())
    };
    let [slow, fast] = race(3, [&mut one_by_one, &mut batched])?
        .map(|milliseconds| BOARDS as f64 / milliseconds * 1e3);
    println!(
        "one process a case: {slow:.0} cases/s; stress: {fast:.0} cases/s; ratio {:.0}",
        fast / slow
    );
    Ok(())
}

/// Boards from 2×2 to 4×4.
fn boards() -> Result<Vec<Case<Superbot>>> {
    let board = |index: usize| {
        Ok(Generator::new()
            .size(Size { height: 2 + index % 3, width: 2 + index / 3 % 3 })?
            .case(1, index as u64))
    };
    (0..BOARDS).map(board).collect()
}
