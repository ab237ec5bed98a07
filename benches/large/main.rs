//! Large grids on one thread, against a tuned queue and a tuned A*. Every answer is compared.

mod astar;
#[path = "../common/mod.rs"]
mod common;
mod crates;
mod inputs;
mod octile;
mod queue;

use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;

use astar::AStar;
use clap::{Parser, ValueEnum};
use common::{Result, geometric_mean, race};
use gridproof::{Case, Corners, Generator, Grid, Map, Path, Pos, Size, Steps, Superbot};
use inputs::Input;
use octile::OctileAStar;
use queue::Queue;

const FAMILIES: [&str; 8] =
    ["open", "random", "dense", "rooms", "maze", "braid", "serpentine", "stairs"];

#[derive(Parser)]
struct Args {
    /// Moving AI maps, each with its `.scen` file beside it
    maps: Vec<PathBuf>,
    /// The sides of the generated maps; the eight-way table takes only those up to 512
    #[arg(long, value_delimiter = ',', default_value = "512,1021,2048")]
    sides: Vec<usize>,
    /// The families of the generated maps and boards; a map of `maze+30` has a hall on 30% of it
    #[arg(long, value_delimiter = ',', default_values = FAMILIES)]
    families: Vec<String>,
    /// Scenarios for each map
    #[arg(long, default_value_t = 100)]
    scenarios: usize,
    /// The tables to print
    #[arg(long, value_delimiter = ',', default_value = "path,library,crates,eight-way,superbot")]
    tables: Vec<String>,
    /// Be this peer's process
    #[arg(long, hide = true)]
    peer: Option<Peer>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result {
    let args = Args::parse();
    if let Some(peer) = args.peer {
        let Input { grid, scenarios } = Input::read(&args.maps[0], usize::MAX)?;
        print!("{}", peer.answers(&grid, &scenarios));
        return Ok(());
    }
    for table in &args.tables {
        match table.as_str() {
            "path" => path_table(&args)?,
            "library" => library_table(&args)?,
            "crates" => crates_table(&args)?,
            "eight-way" => eight_way_table(&args)?,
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

fn our_answers(Input { grid, scenarios }: &Input) -> Result<String> {
    let map = Map::from_grid(grid, b'#')?;
    Ok(answers(scenarios, |from, to| map.distance(from, to).expect("both are on the map")))
}

fn same(given: &str, expected: &str) -> Result {
    if given == expected { Ok(()) } else { Err("the answers differ".into()) }
}

#[derive(Clone, Copy, ValueEnum)]
enum Peer {
    Queue,
    BranchlessQueue,
    AStar,
    Octile,
}

impl Peer {
    fn answers(self, grid: &Grid, scenarios: &[(Pos, Pos)]) -> String {
        if let Self::Octile = self {
            let mut astar = OctileAStar::new(grid);
            let line =
                |length: Option<f64>| length.map_or("-1\n".to_owned(), |it| format!("{it:.5}\n"));
            return scenarios.iter().map(|&(from, to)| line(astar.length(from, to))).collect();
        }
        if let Self::AStar = self {
            let mut astar = AStar::new(grid);
            return answers(scenarios, |from, to| astar.steps(from, to));
        }
        let mut queue = Queue::new(grid);
        answers(scenarios, |from, to| match self {
            Self::Queue => queue.steps::<true>(from, to),
            _ => queue.steps::<false>(from, to),
        })
    }
}

fn rounds(input: &Input) -> usize {
    if input.grid.size().area() > 1 << 20 { 1 } else { 7 }
}

fn peer_process(name: &str, map: &std::path::Path) -> Result<String> {
    Ok(String::from_utf8(
        Command::new(std::env::current_exe()?).arg(map).args(["--peer", name]).output()?.stdout,
    )?)
}

fn our_process(puzzle: &str, map: &std::path::Path) -> Result<String> {
    let mut solve = Command::new(env!("CARGO_BIN_EXE_gridproof"));
    solve.args(["solve", puzzle, "--threads", "1"]).arg(map);
    Ok(String::from_utf8(
        solve.arg("--scen").arg(map.with_added_extension("scen")).output()?.stdout,
    )?)
}

/// Whole processes, and then the library's preparation and one of its searches.
fn eight_way_table(args: &Args) -> Result {
    println!(
        "| Map | A* | `solve --scen` | Ratio | Preparation | A distance |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    );
    let (folder, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let file = folder.path().join("bench.map");
    let sides = Vec::from_iter(args.sides.iter().copied().filter(|&it| it <= octile::LONGEST_SIDE));
    for (name, input) in inputs(args, &sides) {
        let input = input?;
        if input.grid.size().area() > octile::LONGEST_SIDE.pow(2) {
            return Err(format!("{name} is too large for the peer's 32-bit costs").into());
        }
        input.write(&file)?;
        let (expected, map) = (peer_process("octile", &file)?, Map::from_grid(&input.grid, b'#')?);
        let prepared = map.eight_way(Corners::Clear);
        let [astar, ours, preparation, distances] = race(
            rounds(&input).min(5),
            [
                &mut || same(&peer_process("octile", &file)?, &expected),
                &mut || same(&our_process("eight-way", &file)?, &expected),
                &mut || {
                    black_box(map.eight_way(Corners::Clear));
                    Ok(())
                },
                &mut || {
                    input
                        .scenarios
                        .iter()
                        .try_for_each(|&(from, to)| Ok(prepared.distance(from, to).map(drop)?))
                },
            ],
        )?;
        let (ratio, each) = (astar / ours, distances * 1e3 / input.scenarios.len() as f64);
        println!(
            "| {name} | {astar:.0} ms | {ours:.1} ms | {ratio:.1} | {preparation:.1} ms | {each:.0} µs |"
        );
        ratios.push(ratio);
    }
    println!("| Geometric mean | | | {:.1} | | |", geometric_mean(&ratios));
    Ok(())
}

/// Whole processes, which read the files and prepare the map.
fn path_table(args: &Args) -> Result {
    println!("| Map | Queue | A* | `solve --scen` | Ratio |\n| --- | ---: | ---: | ---: | ---: |");
    let (folder, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let file = folder.path().join("bench.map");
    for (name, input) in inputs(args, &args.sides) {
        let input = input?;
        input.write(&file)?;
        let expected = our_answers(&input)?;
        let peer = |name| same(&peer_process(name, &file)?, &expected);
        let [with, without, astar, ours] = race(
            rounds(&input),
            [
                &mut || peer("queue"),
                &mut || peer("branchless-queue"),
                &mut || peer("a-star"),
                &mut || same(&our_process("path", &file)?, &expected),
            ],
        )?;
        let queue = with.min(without);
        let ratio = queue.min(astar) / ours;
        println!("| {name} | {queue:.1} ms | {astar:.1} ms | {ours:.1} ms | {ratio:.1} |");
        ratios.push(ratio);
    }
    println!("| Geometric mean | | | | {:.1} |", geometric_mean(&ratios));
    Ok(())
}

/// What a `Map` costs to prepare and to ask, and last a search that has no preparation to count on.
fn library_table(args: &Args) -> Result {
    println!(
        "| Map | Preparation | A distance | Ratio | Route ÷ distance | With its cells | One case |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (name, input) in inputs(args, &args.sides) {
        let input @ Input { grid, scenarios } = &input?;
        let (map, expected) = (Map::from_grid(grid, b'#')?, our_answers(input)?);
        let peer = |peer: Peer| same(&peer.answers(grid, scenarios), &expected);
        let route = |from, to| map.route(from, to).expect("both are on the map");
        let time = |search: &dyn Fn(Pos, Pos) -> Option<u32>| {
            let ask = &mut || same(&answers(scenarios, search), &expected);
            race(7, [ask]).map(|[time]| time)
        };
        let distances = time(&|from, to| map.distance(from, to).ok()?)?;
        let routes = time(&|from, to| Some(route(from, to)?.steps()))? / distances;
        let cells = |from, to| Some(black_box(Vec::from_iter(route(from, to)?)).len() as u32 - 1);
        let cells = time(&cells)? / distances;
        let [preparation, peers @ ..] = race(
            rounds(input).min(3),
            [
                &mut || Ok(Map::from_grid(grid, b'#').map(drop)?),
                &mut || peer(Peer::Queue),
                &mut || peer(Peer::BranchlessQueue),
                &mut || peer(Peer::AStar),
            ],
        )?;
        let (each, ratio) = (distances * 1e3 / scenarios.len() as f64, least(peers) / distances);
        println!(
            "| {name} | {preparation:.1} ms | {each:.1} µs | {ratio:.0} | {routes:.1} | {cells:.1} | {:.1} |",
            single_cases(input)?
        );
    }
    Ok(())
}

fn least(times: [f64; 3]) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

/// The ratio on every tenth scenario as a case of its own, which each side sets up anew.
fn single_cases(input: &Input) -> Result<f64> {
    let mut total = [0.0; 4];
    for &(from, to) in input.scenarios.iter().step_by(10).filter(|(from, to)| from != to) {
        let mut grid = input.grid.clone();
        (grid[from], grid[to]) = (b'S', b'E');
        let case = Case::<Path>::new(grid, &[])?;
        let expected = format!("{}\n", case.answer()?);
        let peer = |peer: Peer| same(&peer.answers(case.grid(), &[(from, to)]), &expected);
        let times = race(
            rounds(input).min(3),
            [
                &mut || Ok(black_box(case.answer()).map(drop)?),
                &mut || peer(Peer::Queue),
                &mut || peer(Peer::BranchlessQueue),
                &mut || peer(Peer::AStar),
            ],
        )?;
        total.iter_mut().zip(times).for_each(|(total, time)| *total += time);
    }
    let [ours, peers @ ..] = total;
    Ok(least(peers) / ours)
}

/// Ratios to the best peer. Only petgraph's preparation is not counted.
fn crates_table(args: &Args) -> Result {
    println!("| Map | gridproof | pathfinding BFS | pathfinding A* | petgraph BFS | petgraph A* |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, input) in inputs(args, &[512]) {
        let input @ Input { grid, scenarios } = &input?;
        let (graph, expected) = (crates::Petgraph::new(grid), our_answers(input)?);
        let peer = |peer: Peer| same(&peer.answers(grid, scenarios), &expected);
        let ask =
            |search: &dyn Fn(Pos, Pos) -> Option<u32>| same(&answers(scenarios, search), &expected);
        let [with, without, astar, others @ ..] = race(
            1,
            [
                &mut || peer(Peer::Queue),
                &mut || peer(Peer::BranchlessQueue),
                &mut || peer(Peer::AStar),
                &mut || same(&our_answers(input)?, &expected),
                &mut || ask(&|from, to| crates::pathfinding_bfs(grid, from, to)),
                &mut || ask(&|from, to| crates::pathfinding_astar(grid, from, to)),
                &mut || ask(&|from, to| graph.bfs(from, to)),
                &mut || ask(&|from, to| graph.astar(from, to)),
            ],
        )?;
        let best = least([with, without, astar]);
        println!("| {name} | {} |", others.map(|time| format!("{:.3}", best / time)).join(" | "));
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
