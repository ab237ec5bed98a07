//! Whole-process `gridproof solve` at contest sizes, against any peer executable, and with CRLF line
//! ends against LF.

mod common;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use clap::Parser;
use common::{Result, geometric_mean, race};
use gridproof::{Case, Corn, Generator, Puzzle, Size, Superbot, print_cases};

const GRIDPROOF: &str = env!("CARGO_BIN_EXE_gridproof");

#[derive(Parser)]
struct Args {
    /// A Superbot solver that reads standard input
    #[arg(long, value_name = "PEER")]
    superbot: Option<PathBuf>,
    /// A Candy Corn solver that reads standard input
    #[arg(long, value_name = "PEER")]
    corn: Option<PathBuf>,
    /// Runs of each program; the median counts
    #[arg(long, default_value = "7")]
    rounds: std::num::NonZero<usize>,
    /// Only read standard input: the floor under any solver
    #[arg(long, hide = true)]
    read: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result {
    let args = Args::parse();
    if args.read {
        let mut buffer = vec![0; 128 << 10];
        while io::stdin().read(&mut buffer)? > 0 {}
        return Ok(());
    }
    println!(
        "| Input | LF | CRLF | CRLF ÷ LF | On one thread |\n| --- | ---: | ---: | ---: | ---: |"
    );
    compare_line_ends("Superbot", &boards()?, args.rounds.get())?;
    compare_line_ends("Corn, open", &mazes("open")?, args.rounds.get())?;
    println!();
    if args.superbot.is_none() && args.corn.is_none() {
        println!("Name a peer: cargo bench --bench contest -- --superbot PEER --corn PEER");
        return Ok(());
    }
    println!(
        "| Input | Peer | `solve` | Ratio | One thread | Ratio | Reading alone | Answers that differ |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    if let Some(peer) = &args.superbot {
        compare("Superbot", &boards()?, peer, args.rounds.get())?;
    }
    if let Some(peer) = &args.corn {
        let family =
            |name| compare(&format!("Corn, {name}"), &mazes(name)?, peer, args.rounds.get());
        let ratios = ["maze", "random", "open", "serpentine"]
            .into_iter()
            .map(family)
            .collect::<Result<Vec<_>>>()?;
        let mean = |column: usize| {
            geometric_mean(&ratios.iter().map(|pair| pair[column]).collect::<Vec<_>>())
        };
        println!("| Corn, geometric mean | | | {:.1} | | {:.1} | | |", mean(0), mean(1));
    }
    Ok(())
}

/// 100,000 boards of 10×10, with up to 55% traps and every P equally often.
fn boards() -> Result<Vec<Case<Superbot>>> {
    let generator = Generator::<Superbot>::new().size(Size { height: 10, width: 10 })?;
    let families = [
        generator.clone().family("random")?,
        generator.clone().family("dense")?,
        generator.family("open")?,
    ];
    let board = |index: u32| {
        Case::new(
            families[index as usize % 3].case(1, index.into()).grid().clone(),
            &[1 + index % 50],
        )
    };
    Ok((0..100_000).map(board).collect::<std::result::Result<_, _>>()?)
}

/// 20,000 mazes of 40×40.
fn mazes(family: &str) -> Result<Vec<Case<Corn>>> {
    let generator = Generator::new().family(family)?.size(Size { height: 40, width: 40 })?;
    Ok((0..20_000).map(|index| generator.case(1, index)).collect())
}

fn run(program: &Path, arguments: &[&str], input: &Path, output: &Path) -> Result {
    let (input, output) = (File::open(input)?, File::create(output)?);
    let status = Command::new(program).args(arguments).stdin(input).stdout(output).status()?;
    if status.success() { Ok(()) } else { Err(format!("{}: {status}", program.display()).into()) }
}

fn compare_line_ends<P: Puzzle>(label: &str, cases: &[Case<P>], rounds: usize) -> Result {
    let (folder, text) = (tempfile::tempdir()?, print_cases(cases));
    let [lf, crlf] = &["lf", "crlf"].map(|name| folder.path().join(name));
    fs::write(crlf, text.replace('\n', "\r\n"))?;
    fs::write(lf, text)?;
    let solve = |input: &Path, options: &[&str]| {
        let arguments = [&["solve", P::FORMAT.name()], options].concat();
        run(GRIDPROOF.as_ref(), &arguments, input, &input.with_extension("out"))
    };
    let one = ["--threads", "1"];
    let [clean, other, clean_alone, other_alone] = race(
        rounds,
        [&mut || solve(lf, &[]), &mut || solve(crlf, &[]), &mut || solve(lf, &one), &mut || {
            solve(crlf, &one)
        }],
    )?;
    if fs::read(lf.with_extension("out"))? != fs::read(crlf.with_extension("out"))? {
        return Err("the answers differ".into());
    }
    let (all, alone) = (other / clean, other_alone / clean_alone);
    println!("| {label} | {clean:.1} ms | {other:.1} ms | {all:.2} | {alone:.2} |");
    Ok(())
}

/// Prints one row, and returns the ratios with all threads and with one.
fn compare<P: Puzzle>(
    label: &str,
    cases: &[Case<P>],
    peer: &Path,
    rounds: usize,
) -> Result<[f64; 2]> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    fs::write(path("input"), print_cases(cases))?;
    let run = |program: &Path, arguments: &[&str], output| {
        run(program, arguments, &path("input"), &path(output))
    };
    let (puzzle, itself) = (P::FORMAT.name(), env::current_exe()?);
    let [theirs, ours, one_thread, floor] = race(
        rounds,
        [
            &mut || run(peer, &[], "theirs"),
            &mut || run(GRIDPROOF.as_ref(), &["solve", puzzle], "ours"),
            &mut || run(GRIDPROOF.as_ref(), &["solve", puzzle, "--threads", "1"], "one"),
            &mut || run(&itself, &["--read"], "nothing"),
        ],
    )?;

    let (their_answers, our_answers) =
        (fs::read_to_string(path("theirs"))?, fs::read_to_string(path("ours"))?);
    let same = their_answers
        .lines()
        .zip(our_answers.lines())
        .filter(|(a, b)| a.trim() == b.trim())
        .count();
    let (ratios @ [all, one], differing) =
        ([theirs / ours, theirs / one_thread], cases.len() - same);
    println!(
        "| {label} | {theirs:.0} ms | {ours:.1} ms | {all:.1} | {one_thread:.1} ms | {one:.1} | {floor:.1} ms | {differing} |"
    );
    Ok(ratios)
}
