//! Large grids on one thread, against tuned flat-array queues. Every answer is compared.

#[path = "../common/mod.rs"]
mod common;
mod crates;
mod inputs;
mod queue;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use common::{Result, geometric_mean, race};
use gridproof::internal::Map;
use gridproof::{Case, Generator, Pos, Size, Steps, Superbot};
use inputs::Input;
use queue::Queue;

const FAMILIES: [&str; 5] = ["open", "random", "rooms", "maze", "serpentine"];

#[derive(Parser)]
struct Args {
    /// Moving AI maps, each with its `.scen` file beside it
    maps: Vec<PathBuf>,
    /// The sides of the generated maps
    #[arg(long, value_delimiter = ',', default_value = "512,2048,8192")]
    sides: Vec<usize>,
    /// The families of the generated maps and boards; a map of `maze+30` has a hall on 30% of it
    #[arg(long, value_delimiter = ',', default_values = FAMILIES)]
    families: Vec<String>,
    /// Scenarios for each map
    #[arg(long, default_value_t = 100)]
    scenarios: usize,
    /// The tables to print
    #[arg(long, value_delimiter = ',', default_value = "path,crates,superbot")]
    tables: Vec<String>,
    /// Be the peer process, with branches or without
    #[arg(long, hide = true)]
    peer: Option<bool>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result {
    let args = Args::parse();
    if let Some(branches) = args.peer {
        return peer(&args.maps[0], branches);
    }
    for table in &args.tables {
        match table.as_str() {
            "path" => path_table(&args)?,
            "crates" => crates_table(&args)?,
            "superbot" => superbot_table(&args)?,
            _ => return Err(format!("there is no table {table}").into()),
        }
        println!();
    }
    Ok(())
}

fn inputs<'a>(args: &'a Args, sides: &'a [usize]) -> impl Iterator<Item = (String, Result<Input>)> {
    let read = |map: &PathBuf| {
        (
            map.file_stem().unwrap_or_default().display().to_string(),
            Input::read(map, args.scenarios),
        )
    };
    let generated = move |&side| {
        args.families.iter().map(move |family| {
            (format!("{family} {side}²"), Input::generated(family, side, args.scenarios))
        })
    };
    args.maps.iter().map(read).chain(sides.iter().flat_map(generated))
}

fn answers(scenarios: &[(Pos, Pos)], mut search: impl FnMut(Pos, Pos) -> Option<u32>) -> String {
    scenarios.iter().map(|&(from, to)| format!("{}\n", Steps(search(from, to)))).collect()
}

fn queue_answers(queue: &mut Queue, scenarios: &[(Pos, Pos)], branches: bool) -> String {
    answers(scenarios, |from, to| {
        if branches { queue.steps::<true>(from, to) } else { queue.steps::<false>(from, to) }
    })
}

/// Prints the answers, and on standard error the milliseconds of the search alone.
fn peer(map: &std::path::Path, branches: bool) -> Result {
    let Input { grid, scenarios } = Input::read(map, usize::MAX)?;
    let (mut queue, start) = (Queue::new(&grid), Instant::now());
    print!("{}", queue_answers(&mut queue, &scenarios, branches));
    eprint!("{}", start.elapsed().as_secs_f64() * 1e3);
    Ok(())
}

/// Whether the queue is quicker with branches, on a few of the scenarios.
fn likes_branches(input: &Input) -> Result<bool> {
    let few: Vec<_> =
        input.scenarios.iter().copied().step_by(input.scenarios.len().div_ceil(3)).collect();
    let [mut with, mut without] = [(); 2].map(|()| Queue::new(&input.grid));
    let ask = |queue: &mut Queue, branches| {
        std::hint::black_box(queue_answers(queue, &few, branches));
        Ok(())
    };
    let [with, without] =
        race(1, [&mut || ask(&mut with, true), &mut || ask(&mut without, false)])?;
    Ok(with < without)
}

fn path_table(args: &Args) -> Result {
    println!("| Map | Queue | Search alone | Ratio | Queue's process | `solve --scen` | Ratio |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let (folder, mut ratios) = (tempfile::tempdir()?, [Vec::new(), Vec::new()]);
    let file = folder.path().join("bench.map");
    for (name, input) in inputs(args, &args.sides) {
        let input = input?;
        input.write(&file)?;
        let mut peer = Command::new(std::env::current_exe()?);
        peer.arg(&file).args(["--peer", &likes_branches(&input)?.to_string()]);
        let mut solve = Command::new(env!("CARGO_BIN_EXE_gridproof"));
        solve
            .args(["solve", "path", "--threads", "1"])
            .arg(&file)
            .arg("--scen")
            .arg(file.with_added_extension("scen"));
        let map = Map::new(&input.grid, b'#');
        let mut search = map.search();

        let (mut theirs, mut ours, mut searched) = (Vec::new(), Vec::new(), String::new());
        let rounds = if input.grid.size().area() > 1 << 20 { 1 } else { 5 };
        let [their_process, our_process, our_search] = race(
            rounds,
            [
                &mut || Ok(peer.output().map(|output| theirs.push(output))?),
                &mut || Ok(solve.output().map(|output| ours = output.stdout)?),
                &mut || {
                    searched = answers(&input.scenarios, |from, to| search.steps(from, to));
                    Ok(())
                },
            ],
        )?;
        assert!(
            theirs[0].stdout == ours && ours == searched.as_bytes(),
            "the answers differ on {name}"
        );
        let mut times = theirs
            .iter()
            .map(|output| Ok(str::from_utf8(&output.stderr)?.parse()?))
            .collect::<Result<Vec<f64>>>()?;
        let their_search = *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
        let (alone, whole) = (their_search / our_search, their_process / our_process);
        println!(
            "| {name} | {their_search:.0} ms | {our_search:.2} ms | {alone:.1} | {their_process:.0} ms | {our_process:.1} ms | {whole:.1} |"
        );
        ratios[0].push(alone);
        ratios[1].push(whole);
    }
    println!(
        "| Geometric mean | | | {:.1} | | | {:.1} |",
        geometric_mean(&ratios[0]),
        geometric_mean(&ratios[1])
    );
    Ok(())
}

fn crates_table(args: &Args) -> Result {
    println!("| Map | gridproof | pathfinding BFS | pathfinding A* | petgraph BFS | petgraph A* |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, input) in inputs(args, &[512]) {
        let input = input?;
        let Input { grid, scenarios } = &input;
        let (map, graph, branches) =
            (Map::new(grid, b'#'), crates::Petgraph::new(grid), likes_branches(&input)?);
        let (mut search, mut queue) = (map.search(), Queue::new(grid));
        let expected = queue_answers(&mut queue, scenarios, branches);
        let same = |answers: String| {
            if answers == expected { Ok(()) } else { Err("the answers differ".into()) }
        };
        let [queue, others @ ..] = race(
            1,
            [
                &mut || same(queue_answers(&mut queue, scenarios, branches)),
                &mut || same(answers(scenarios, |from, to| search.steps(from, to))),
                &mut || {
                    same(answers(scenarios, |from, to| crates::pathfinding_bfs(grid, from, to)))
                },
                &mut || {
                    same(answers(scenarios, |from, to| crates::pathfinding_astar(grid, from, to)))
                },
                &mut || same(answers(scenarios, |from, to| graph.bfs(from, to))),
                &mut || same(answers(scenarios, |from, to| graph.astar(from, to))),
            ],
        )?;
        println!("| {name} | {} |", others.map(|time| format!("{:.2}", queue / time)).join(" | "));
    }
    Ok(())
}

fn superbot_table(args: &Args) -> Result {
    const PERIODS: [u32; 5] = [1, 2, 7, 50, 1_000_000_000];
    println!(
        "| Boards of 1,024² | P = 1 | 2 | 7 | 50 | 10⁹ |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    );
    let mut all = Vec::new();
    for family in &args.families {
        let generator = Generator::<Superbot>::new()
            .family(family)?
            .size(Size { height: 1024, width: 1024 })?;
        let boards: Vec<_> = (0..4).map(|index| generator.case(1, index)).collect();
        let ratio = |period| {
            let cases = boards
                .iter()
                .map(|board| Case::new(board.grid().clone(), &[period]))
                .collect::<std::result::Result<Vec<_>, _>>()?;
            let expected: Vec<_> = cases.iter().map(queue::superbot::<true>).collect();
            let same = |solve: fn(&Case<Superbot>) -> Option<u32>| {
                if cases.iter().map(solve).eq(expected.clone()) {
                    Ok(())
                } else {
                    Err("the answers differ".into())
                }
            };
            let [with, without, ours] = race(
                3,
                [
                    &mut || same(queue::superbot::<true>),
                    &mut || same(queue::superbot::<false>),
                    &mut || same(|case| case.answer().ok()?.0),
                ],
            )?;
            Ok(with.min(without) / ours)
        };
        let ratios = PERIODS.into_iter().map(ratio).collect::<Result<Vec<_>>>()?;
        println!(
            "| {family} | {} |",
            ratios.iter().map(|ratio| format!("{ratio:.1}")).collect::<Vec<_>>().join(" | ")
        );
        all.extend(ratios);
    }
    println!("| Geometric mean of all | {:.1} | | | | |", geometric_mean(&all));
    Ok(())
}
