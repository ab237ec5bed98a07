//! Cases a second of `stress`, against a loop that starts one process a case.

#[expect(dead_code, reason = "one ratio needs no mean")]
mod common;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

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
    let Some(program) = Args::parse().program else {
        println!("Name a program: cargo bench --bench stress -- PROGRAM");
        return Ok(());
    };
    // The loop is given its boards and their answers for free. `stress` makes its own.
    let boards = boards()?;
    let texts = boards
        .iter()
        .map(|board| Ok((print_cases(std::slice::from_ref(board)), board.answer()?.to_string())));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let mut one_by_one = || {
        for (input, expected) in &texts {
            let mut child =
                Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
            assert_eq!(child.wait_with_output()?.stdout.trim_ascii(), expected.as_bytes());
        }
        Ok(())
    };
    let mut batched = || {
        let report = Stress::new()
            .input(self::boards()?)
            .time(Duration::ZERO)
            .run(&Program::file(&program)?)?;
        assert_eq!((report.verdict(), report.tried()), (Verdict::Ok, BOARDS as u64));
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
