//! The Moving AI Lab's benchmark files: one map, and scenarios that are searches in it.

mod map;
mod scenarios;
#[cfg(test)]
mod tests;

use std::io::Write;

pub(crate) use self::map::WATER;
pub use self::map::parse_map;
pub use self::scenarios::{Scenario, parse_scenarios};
use super::{END, OPEN, Path, START, Steps, WALL};
use crate::engines::search::Map;
use crate::model::{
    Case, Engine, ErrorKind, Grid, InputError, Pos, ScenarioError, ScenarioJob, Size, SolveError,
};
use crate::support::parallel;

/// Each thread has its own search memory. This bounds their sum, and so their number.
const BYTES_IN_ALL_THREADS: usize = 96 << 20;

/// Scenarios go to the threads in parts of about this many.
const PART: usize = 8;

/// Writes one answer a scenario, and returns how many have a blocked end. After an error in a
/// scenario, those before it have been answered.
pub(super) fn solve(job: ScenarioJob<'_, Path>) -> Result<usize, ScenarioError> {
    let grid = map::read(job.map).map_err(ScenarioError::Map)?;
    // The eight-way length plays no part here, so any word may stand for it.
    let (scenarios, ending) = scenarios::read(job.scenarios, grid.size(), |_| Ok(0.0));
    let is_blocked = |it: &&Scenario| grid[it.start] == WALL || grid[it.goal] == WALL;
    let blocked = scenarios.iter().filter(is_blocked).count();

    // No step joins land and water, so each is a map of its own, on which the other is wall.
    let mut terrains: Vec<_> = [OPEN, WATER].into();
    terrains.retain(|&terrain| {
        scenarios.iter().any(|it| [grid[it.start], grid[it.goal]] == [terrain; 2])
    });
    let with_terrain = |it: Scenario| {
        Some((
            terrains.iter().position(|&terrain| [grid[it.start], grid[it.goal]] == [terrain; 2])?,
            it,
        ))
    };
    let scenarios: Vec<_> = scenarios.into_iter().map(with_terrain).collect();
    let area = grid.size().area();
    let grids =
        std::iter::repeat_n(grid, terrains.len()).zip(terrains).map(|(mut grid, terrain)| {
            grid.map_cells(|cell| if cell == terrain { OPEN } else { WALL });
            grid
        });

    let threads = |bytes_each: usize| job.threads.min(BYTES_IN_ALL_THREADS / bytes_each.max(1));
    if let Some(engine) = job.reference {
        let grids: Vec<_> = grids.collect();
        let solver = || |terrain: usize, scenario| as_a_case(engine, &grids[terrain], scenario);
        answer_all(&scenarios, threads(area), solver, job.output)?;
    } else {
        // Each grid is dropped before its map is prepared further, which takes as much memory again.
        let maps: Vec<_> =
            grids.map(|grid| Map::new(&grid, WALL)).map(Map::for_many_searches).collect();
        let solver = || {
            let mut searches: Vec<_> = maps.iter().map(Map::search).collect();
            move |terrain: usize, Scenario { start, goal, .. }| {
                Ok(Steps(searches[terrain].steps(start, goal)))
            }
        };
        answer_all(
            &scenarios,
            threads(maps.iter().map(Map::bytes_per_search).sum()),
            solver,
            job.output,
        )?;
    }
    ending.map_err(SolveError::Input)?;
    Ok(blocked)
}

/// Each thread calls `solver` once. A scenario comes with the index of its terrain, or is `None` if
/// its ends have none in common.
fn answer_all<S: FnMut(usize, Scenario) -> Result<Steps, ScenarioError>>(
    scenarios: &[Option<(usize, Scenario)>],
    threads: usize,
    solver: impl Fn() -> S + Sync,
    output: &mut dyn Write,
) -> Result<(), ScenarioError> {
    let parts: &Vec<_> = &scenarios.chunks(PART).collect();
    let worker = || {
        let mut solve = solver();
        move |part: u64| {
            let line = |scenario: &Option<(usize, Scenario)>| {
                Ok(format!(
                    "{}\n",
                    scenario.map_or(Ok(Steps(None)), |(terrain, it)| solve(terrain, it))?
                ))
            };
            parts[part as usize].iter().map(line).collect()
        }
    };
    parallel::in_order(
        threads,
        parts.len() as u64,
        worker,
        |text: Result<String, ScenarioError>| {
            Ok(output.write_all(text?.as_bytes()).map_err(SolveError::Output)?)
        },
    )
}

/// The reference engines know only cases.
fn as_a_case(
    engine: &Engine<Path>,
    grid: &Grid,
    Scenario { start, goal, .. }: Scenario,
) -> Result<Steps, ScenarioError> {
    let mut grid = grid.clone();
    (grid[start], grid[goal]) = (START, END);
    // A start on its goal leaves no room for both markers.
    let Ok(case) = Case::new(grid, &[]) else { return Ok(Steps(Some(0))) };
    (engine.solve)(&case).map_err(|failure| {
        ScenarioError::Map(InputError::new(
            ErrorKind::OutOfRange,
            format!("{} fails: {failure}", engine.name),
        ))
    })
}

/// For the cross-check: writes the map and its scenarios as files, and answers those on two threads.
pub(super) fn through_files(grid: &Grid, pairs: &[[Pos; 2]]) -> Vec<Option<u32>> {
    let Size { height, width } = grid.size();
    let mut map = format!("type octile\nheight {height}\nwidth {width}\nmap\n").into_bytes();
    for row in grid.rows() {
        map.extend(row.iter().map(|&cell| if cell == WALL { b'@' } else { b'.' }));
        map.push(b'\n');
    }
    let line = |[from, to]: &[Pos; 2]| {
        format!("0 map {width} {height} {} {} {} {} 0\n", from.col, from.row, to.col, to.row)
    };
    let (scenarios, mut output) = (pairs.iter().map(line).collect::<String>(), Vec::new());
    let job = ScenarioJob {
        map: &mut map.as_slice(),
        scenarios: &mut scenarios.as_bytes(),
        reference: None,
        threads: 2,
        output: &mut output,
    };
    solve(job).expect("both files are well-formed");
    String::from_utf8_lossy(&output).lines().map(|steps| steps.parse().ok()).collect()
}

/// The body of the fuzz target: a map, and from the word `version` on its scenarios.
///
/// # Panics
///
/// Unless the engines give the same answers and the same error.
pub fn fuzz(bytes: &[u8]) {
    use crate::model::Puzzle;

    let engines = Path::engines();
    let (map, scenarios) =
        bytes.split_at(memchr::memmem::find(bytes, b"version").unwrap_or(bytes.len()));
    let outcome = |reference| {
        let mut output = Vec::new();
        let result = solve(ScenarioJob {
            map: &mut { map },
            scenarios: &mut { scenarios },
            reference,
            threads: 1,
            output: &mut output,
        });
        (output, format!("{result:?}"))
    };
    let references = engines[1..].iter().filter(|engine| !engine.role.is_variant()).map(Some);
    let outcomes: Vec<_> = [None].into_iter().chain(references).map(outcome).collect();
    assert!(
        outcomes.iter().all(|outcome| *outcome == outcomes[0]),
        "{outcomes:?} on\n{}",
        String::from_utf8_lossy(bytes)
    );
}
