//! `gridproof solve` on the largest cases of eight shipped puzzles, against a solution with a queue
//! that was written for each. Both are timed as whole processes, and their outputs are compared.

#[path = "../common/mod.rs"]
mod common;
mod inputs;
mod queues;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::{Parser, ValueEnum};
use common::{Result, geometric_mean, race};
use inputs::Family;
use queues::Input;

/// The address space in which `gridproof` must also give its answer, in KiB.
const MOST_MEMORY: u64 = 512 << 10;

/// A puzzle's name, its cases and its solution.
type Problem = (&'static str, fn(Family) -> String, fn(&mut Input<'_>) -> String);

const PROBLEMS: [Problem; 8] = [
    ("cses-1193", inputs::cses_1193, queues::cses_1193),
    ("uva-11624", inputs::uva_11624, queues::uva_11624),
    ("abc176-d", inputs::corner_to_corner, queues::abc176_d),
    ("abc184-e", inputs::abc184_e, queues::abc184_e),
    ("typical90-043", inputs::corner_to_corner, queues::typical90_043),
    ("boj-7576", inputs::boj_7576, queues::boj_7576),
    ("boj-2206", inputs::boj_2206, queues::boj_2206),
    ("boj-1600", inputs::boj_1600, queues::boj_1600),
];

#[derive(Parser)]
struct Args {
    /// The puzzles [default: all eight]
    #[arg(value_parser = PROBLEMS.map(|(name, ..)| name))]
    puzzles: Vec<String>,
    /// Runs of each process, of which the median counts
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Leave the inputs in this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result {
    // The peer's process must not pay for the parser of the other arguments.
    if let [_, flag, name, file] = &Vec::from_iter(std::env::args_os())[..]
        && flag == "--peer"
    {
        let (.., solve) = PROBLEMS.iter().find(|it| it.0 == name).ok_or("no such puzzle")?;
        println!("{}", solve(&mut Input(&fs::read(file)?)));
        return Ok(());
    }
    let (args, scratch) = (Args::parse(), tempfile::tempdir()?);
    let folder = args.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;

    println!("| Puzzle | Case | Queue | `solve` | Ratio |");
    println!("| --- | --- | ---: | ---: | ---: |");
    let mut ratios = Vec::new();
    for (name, input, _) in PROBLEMS {
        if !args.puzzles.is_empty() && !args.puzzles.iter().any(|it| it == name) {
            continue;
        }
        for &family in Family::value_variants() {
            let case = format!("{family:?}").to_lowercase();
            let file = folder.join(format!("{name}-{case}.in"));
            fs::write(&file, input(family))?;
            let [queue, ours] = times(name, &file, args.rounds.into())?;
            println!("| `{name}` | {case} | {queue:.1} ms | {ours:.1} ms | {:.2} |", queue / ours);
            ratios.push(queue / ours);
        }
    }
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nGeometric mean {:.2}, least {least:.2}", geometric_mean(&ratios));
    Ok(())
}

/// The milliseconds of the peer and of `gridproof` on `file`, if their answers agree.
fn times(name: &str, file: &Path, rounds: usize) -> Result<[f64; 2]> {
    let mut peer = Command::new(std::env::current_exe()?);
    peer.args(["--peer", name]).arg(file);
    let mut ours = Command::new(env!("CARGO_BIN_EXE_gridproof"));
    ours.args(["solve", name, "--threads", "1"]).arg(file);
    let [expected, given] = [output(&mut peer)?, output(&mut within_memory(&ours))?];
    if without_route(&expected) != without_route(&given) {
        return Err(format!("the answers to {} differ", file.display()).into());
    }
    let run = |command: &mut Command| match command.stdout(Stdio::null()).status()? {
        status if status.success() => Ok(()),
        status => Err(format!("{command:?} ended with {status}").into()),
    };
    race(rounds, [&mut || run(&mut peer), &mut || run(&mut ours)])
}

/// `command`, held to [`MOST_MEMORY`] where the system can do that.
fn within_memory(command: &Command) -> Command {
    let mut held =
        Command::new(if cfg!(target_os = "linux") { "sh".as_ref() } else { command.get_program() });
    if cfg!(target_os = "linux") {
        held.args(["-c", &format!("ulimit -v {MOST_MEMORY} && exec \"$0\" \"$@\"")]);
        held.arg(command.get_program());
    }
    held.args(command.get_args());
    held
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} ended with {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Best routes may differ. The start and the goal fix how many more steps go down than up, and right
/// than left, so those counts stand for the letters.
fn without_route(output: &str) -> String {
    let Some(("YES", rest)) = output.split_once('\n') else { return output.to_owned() };
    let (length, route) = rest.split_once('\n').unwrap_or_default();
    let [up, right, down, left] = ['U', 'R', 'D', 'L'].map(|it| route.matches(it).count() as i64);
    format!("{length} {} {} {}", route.len(), down - up, right - left)
}
