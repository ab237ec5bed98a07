//! Cases a second of `stress --reference` where a file holds one case, against a bare loop that
//! starts both programs on every core.

#[expect(dead_code, reason = "the runs here last a fixed time, and are not raced")]
mod common;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use common::Result;
use gridproof::{Program, PuzzleFile, Verdict, print_cases};

const TIME: Duration = Duration::from_secs(3);
const ROUNDS: usize = 3;

fn main() -> Result {
    let paths: Vec<_> =
        env::args_os().skip(1).filter(|it| it != "--bench").map(PathBuf::from).collect();
    let [puzzle, program] = &paths[..] else {
        println!(
            "Name a puzzle file and a right executable: cargo bench --bench reference -- PUZZLE PROGRAM"
        );
        return Ok(());
    };
    let puzzle = PuzzleFile::load(puzzle)?;
    // The loop is given its inputs for free, and compares nothing. `stress` makes its own.
    let generator = puzzle.generator()?;
    let inputs: Vec<_> = (0..1000).map(|index| print_cases(&[generator.case(1, index)])).collect();
    let cores = thread::available_parallelism()?.get();

    let (mut bare, mut ours) = (0, 0);
    for _ in 0..ROUNDS {
        let on_one_core = || bare_loop(program, &inputs);
        bare = bare.max(thread::scope(|scope| {
            let loops: Vec<_> = (0..cores).map(|_| scope.spawn(on_one_core)).collect();
            loops.into_iter().map(|it| it.join().expect("the program runs")).sum()
        }));
        let report = puzzle
            .stress()
            .reference(Program::file(program)?)
            .time(TIME)
            .run(&Program::file(program)?)?;
        assert_eq!(report.verdict(), Verdict::Ok, "{report}");
        ours = ours.max(report.compared());
    }
    let [bare, ours] = [bare, ours].map(|cases| cases as f64 / TIME.as_secs_f64());
    println!(
        "bare loop on {cores} cores: {bare:.0} cases/s; stress: {ours:.0} cases/s; ratio {:.2}",
        ours / bare
    );
    Ok(())
}

/// Starts `program` twice for each input until the time is up, and returns the number of inputs.
fn bare_loop(program: &Path, inputs: &[String]) -> u64 {
    let run = |input: &String| {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().expect("it is piped").write_all(input.as_bytes())?;
        child.wait_with_output()
    };
    let start = Instant::now();
    let in_time = inputs.iter().cycle().take_while(|_| start.elapsed() < TIME);
    in_time.map(|input| run(input).and_then(|_| run(input)).map_or(0, |_| 1)).sum()
}
