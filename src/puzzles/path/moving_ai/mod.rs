//! The Moving AI Lab's benchmark files: one map, and scenarios that are searches in it.

mod map;
mod scenarios;
#[cfg(test)]
mod tests;

use std::io::Write;

use self::scenarios::Scenario;
use super::{END, Path, START, Steps, WALL};
use crate::engines::search::Map;
use crate::model::{
    Case, Engine, ErrorKind, Grid, InputError, Pos, ScenarioError, ScenarioJob, Size, SolveError,
};
use crate::support::parallel;

/// Each thread has its own search memory. This bounds their sum, and so their number.
const BYTES_IN_ALL_THREADS: usize = 96 << 20;

/// Scenarios go to the threads in parts of about this many.
const PART: usize = 8;

/// Writes one answer a scenario. After an error in a scenario, those before it have been answered.
pub(super) fn solve(job: ScenarioJob<'_, Path>) -> Result<(), ScenarioError> {
    let grid = map::read(job.map).map_err(ScenarioError::Map)?;
    let (scenarios, ending) = scenarios::read(job.scenarios, grid.size());
    let is_open = |scenario: &Scenario| grid[scenario.start] != WALL && grid[scenario.goal] != WALL;
    let scenarios: Vec<_> =
        scenarios.into_iter().map(|scenario| Some(scenario).filter(is_open)).collect();
    let threads = |bytes_each| job.threads.min(BYTES_IN_ALL_THREADS / bytes_each);
    if let Some(engine) = job.reference {
        let solver = || |scenario| as_a_case(engine, &grid, scenario);
        answer_all(&scenarios, threads(grid.size().area()), solver, job.output)?;
    } else {
        let map = Map::new(&grid, WALL);
        // What follows takes as much memory again.
        drop(grid);
        let map = map.for_many_searches();
        let solver = || {
            let mut search = map.search();
            move |Scenario { start, goal }| Ok(Steps(search.steps(start, goal)))
        };
        answer_all(&scenarios, threads(map.bytes_per_search()), solver, job.output)?;
    }
    Ok(ending.map_err(SolveError::Input)?)
}

/// Each thread calls `solver` once. A scenario is `None` if one of its ends is blocked.
fn answer_all<S: FnMut(Scenario) -> Result<Steps, ScenarioError>>(
    scenarios: &[Option<Scenario>],
    threads: usize,
    solver: impl Fn() -> S + Sync,
    output: &mut dyn Write,
) -> Result<(), ScenarioError> {
    let parts: &Vec<_> = &scenarios.chunks(PART).collect();
    let worker = || {
        let mut solve = solver();
        move |part: u64| {
            let line = |scenario: &Option<Scenario>| {
                Ok(format!("{}\n", scenario.map_or(Ok(Steps(None)), &mut solve)?))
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
    Scenario { start, goal }: Scenario,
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
