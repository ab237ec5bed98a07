//! The Moving AI Lab's benchmark files: one map, and scenarios that are searches in it.

mod map;
mod ruler;
mod scenarios;
#[cfg(test)]
mod tests;

use std::io::{BufWriter, Write};

pub use self::map::parse_map;
pub(crate) use self::map::{WATER, only, terrains};
pub(crate) use self::ruler::Ruler;
pub use self::scenarios::{Scenario, parse_scenarios};
use super::{END, EightWayMap, Map, OPEN, PUZZLE, START, Steps, WALL};
use crate::engines::search::{Demand, Octile};
use crate::model::{
    Case, Engine, ErrorKind, Failure, Grid, InputError, Pos, Puzzle, ScenarioError, ScenarioJob,
    Size, SolveError,
};
use crate::support::parallel;

/// Each thread has its own search memory. This bounds their sum, and so their number.
const BYTES_IN_ALL_THREADS: usize = 96 << 20;

/// What the readers expect of a file's length. Twice this holds any line of a map several times
/// over, and a longer buffer would cost more to touch than a search takes.
const EXPECTED_BYTES: usize = 16 << 10;

/// Scenarios go to the threads in parts of about this many.
const PART: usize = 8;

/// How the scenarios of one map are answered.
struct Solver<'a> {
    answer: Box<AnswerOf<'a>>,
    /// Roughly what each thread takes for its searches.
    bytes_per_thread: usize,
}

type AnswerOf<'a> = dyn Fn(&Scenario) -> Result<String, InputError> + Sync + 'a;

impl<'a> Solver<'a> {
    fn new(
        bytes_per_thread: usize,
        answer: impl Fn(&Scenario) -> Result<String, InputError> + Sync + 'a,
    ) -> Self {
        Self { answer: Box::new(answer), bytes_per_thread }
    }
}

/// Answers each scenario with its four-way steps.
pub(crate) fn steps(job: ScenarioJob<'_>) -> Result<usize, ScenarioError> {
    let reference = job.reference;
    solve(job, |grid, _| match reference {
        Some(engine) => {
            Solver::new(grid.size().area(), move |it| Ok(as_a_case(engine, &grid, it)?.to_string()))
        }
        None => {
            let map = Map::of_land_and_water(grid);
            Solver::new(map.bytes_per_thread(), move |it| {
                Ok(Steps(map.distance(it.start, it.goal)?).to_string())
            })
        }
    })
}

/// Answers each scenario with its length by the rules of a `puzzle` file, which may be those of an `octile` search.
pub(crate) fn lengths(
    puzzle: &Puzzle,
    octile: Option<Octile>,
    job: ScenarioJob<'_>,
) -> Result<usize, ScenarioError> {
    let (ruler, engines) = (Ruler::of(puzzle).ok_or(ScenarioError::Unfit)?, puzzle.engines());
    let (octile, engine) =
        (octile.filter(|_| job.reference.is_none()), job.reference.unwrap_or(&engines[0]));
    let text =
        |length: Option<f64>| length.map_or_else(|| "-1".to_owned(), |it| format!("{it:.5}"));
    solve(job, |grid, count| {
        let bytes = grid.size().area() * Demand::Searches(1).bytes_per_cell();
        if let Some(rules) = octile {
            let map =
                EightWayMap::new(grid.size(), terrains(&grid), rules, Demand::Searches(count));
            return Solver::new(bytes, move |it| map.distance(it.start, it.goal).map(text));
        }
        Solver::new(bytes, move |it| {
            let answer = ruler.case(&grid, [it.start, it.goal])?.map(|case| (engine.solve)(&case));
            Ok(text(
                answer
                    .transpose()
                    .map_err(|it| failed(engine, &it))?
                    .and_then(|it| ruler.length(&it)),
            ))
        })
    })
}

/// Writes one answer a scenario, and returns how many have a blocked end. After an error in a
/// scenario, those before it have been answered. `prepare` gets the map and the number of scenarios.
fn solve<'a>(
    job: ScenarioJob<'_>,
    prepare: impl FnOnce(Grid, usize) -> Solver<'a>,
) -> Result<usize, ScenarioError> {
    let grid = map::read(job.map).map_err(ScenarioError::Map)?;
    let (scenarios, ending) =
        scenarios::read(job.scenarios, grid.size(), scenarios::Lengths::Ignored);
    let blocked = scenarios.iter().filter(|it| it.is_blocked(&grid)).count();
    if !scenarios.is_empty() {
        let Solver { answer, bytes_per_thread } = prepare(grid, scenarios.len());
        let threads = job.threads.min(BYTES_IN_ALL_THREADS / bytes_per_thread.max(1));
        answer_all(&scenarios, threads, &answer, job.output)?;
    }
    ending.map_err(SolveError::Input)?;
    Ok(blocked)
}

fn answer_all(
    scenarios: &[Scenario],
    threads: usize,
    solve: &AnswerOf<'_>,
    output: &mut dyn Write,
) -> Result<(), ScenarioError> {
    let parts: &Vec<_> = &scenarios.chunks(PART).collect();
    let line = |scenario| Ok(format!("{}\n", solve(scenario)?));
    let worker = || |part: u64| parts[part as usize].iter().map(line).collect();
    let mut output = BufWriter::new(output);
    let commit = |text: Result<String, InputError>| {
        let text = text.map_err(ScenarioError::Map)?;
        Ok::<_, ScenarioError>(output.write_all(text.as_bytes()).map_err(SolveError::Output)?)
    };
    parallel::in_order(threads, parts.len() as u64, worker, commit)?;
    Ok(output.flush().map_err(SolveError::Output)?)
}

/// The reference engines know only cases. No step joins land and water, so the other one is wall.
fn as_a_case(engine: &Engine, grid: &Grid, scenario: &Scenario) -> Result<Steps, InputError> {
    let Scenario { start, goal, .. } = *scenario;
    let Some(mut grid) = only(grid[start], grid, [OPEN, WALL]).filter(|it| it[goal] == OPEN) else {
        return Ok(Steps(None));
    };
    (grid[start], grid[goal]) = (START, END);
    // A start on its goal leaves no room for both markers.
    let Ok(case) = Case::flat(&PUZZLE, grid, &[]) else {
        return Ok(Steps(Some(0)));
    };
    (engine.solve)(&case).map(|steps| steps.to()).map_err(|it| failed(engine, &it))
}

fn failed(engine: &Engine, failure: &Failure) -> InputError {
    InputError::new(ErrorKind::OutOfRange, format!("{} fails: {failure}", engine.name))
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
    steps(job).expect("both files are well-formed");
    String::from_utf8_lossy(&output).lines().map(|steps| steps.parse().ok()).collect()
}
