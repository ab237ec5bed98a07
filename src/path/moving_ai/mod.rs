//! The Moving AI Lab's benchmark files: one map, and scenarios that are searches in it.

mod map;
mod scenarios;
#[cfg(test)]
mod tests;

use self::scenarios::Scenario;
use super::{END, Path, START, Steps, WALL};
use crate::case::Case;
use crate::engine::Engine;
use crate::error::{ErrorKind, InputError};
use crate::grid::Grid;
use crate::parallel;
use crate::search::Map;
use crate::solve::{ScenarioError, ScenarioJob, SolveError};

/// Each thread has its own search memory, about half a byte a cell. This bounds their sum.
const CELLS_IN_ALL_THREADS: usize = 1 << 27;

/// Scenarios go to the threads in parts of about this many.
const PART: usize = 8;

/// Writes one answer a scenario. After an error in a scenario, those before it have been answered.
pub(super) fn solve(job: ScenarioJob<'_, Path>) -> Result<(), ScenarioError> {
    let grid = map::read(job.map).map_err(ScenarioError::Map)?;
    let (scenarios, ending) = scenarios::read(job.scenarios, grid.size());
    let map = (job.engine.name == Engine::<Path>::fastest().name).then(|| Map::new(&grid, WALL));

    let parts: Vec<_> = scenarios.chunks(PART).collect();
    let worker = || {
        let (mut search, grid, parts) = (map.as_ref().map(Map::search), &grid, &parts);
        move |part: u64| {
            let answer = |&Scenario { start, goal }: &Scenario| match &mut search {
                _ if grid[start] == WALL || grid[goal] == WALL => Ok(Steps(None)),
                Some(search) => Ok(Steps(search.steps(start, goal))),
                None => as_a_case(job.engine, grid, Scenario { start, goal }),
            };
            parts[part as usize]
                .iter()
                .map(answer)
                .map(|steps| Ok(format!("{}\n", steps?)))
                .collect::<Result<String, _>>()
        }
    };
    let commit = |text: Result<String, ScenarioError>| -> Result<(), ScenarioError> {
        Ok(job.output.write_all(text?.as_bytes()).map_err(SolveError::Output)?)
    };
    let threads = job.threads.min(CELLS_IN_ALL_THREADS / grid.size().area());
    parallel::in_order(threads, parts.len() as u64, worker, commit)?;
    Ok(ending.map_err(SolveError::Input)?)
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

/// The body of the fuzz target: a map, and from the word `version` on its scenarios.
///
/// # Panics
///
/// Unless the engines give the same answers and the same error.
pub fn fuzz(bytes: &[u8]) {
    use crate::puzzle::Puzzle;

    let (map, scenarios) =
        bytes.split_at(memchr::memmem::find(bytes, b"version").unwrap_or(bytes.len()));
    let outcome = |engine: &Engine<Path>| {
        let mut output = Vec::new();
        let result = solve(ScenarioJob {
            map: &mut { map },
            scenarios: &mut { scenarios },
            engine,
            threads: 1,
            output: &mut output,
        });
        (output, format!("{result:?}"))
    };
    let outcomes: Vec<_> =
        Path::engines().iter().filter(|engine| !engine.is_variant).map(outcome).collect();
    assert!(
        outcomes.iter().all(|outcome| *outcome == outcomes[0]),
        "{outcomes:?} on\n{}",
        String::from_utf8_lossy(bytes)
    );
}
