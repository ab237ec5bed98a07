//! The plain case: the fewest four-way steps from `S` to `E`, which may stand anywhere.

mod bitset;
mod eight_way;
mod explain;
mod faults;
mod graph;
mod lean;
mod map;
mod measures;
pub(crate) mod moving_ai;
mod naive;
mod replay;

use std::fmt;
use std::sync::LazyLock;

pub use self::eight_way::EightWayMap;
pub use self::map::Map;
use crate::model::{
    Answer, Case, Definition, Draw, Engine, Format, Grid, Law, Pos, Puzzle, Role, Solver,
};

const OPEN: u8 = b'.';
const WALL: u8 = b'#';
const START: u8 = b'S';
const END: u8 = b'E';

/// Path's answer: the fewest steps, or `None`, which prints as `-1`, if there is no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steps(pub Option<u32>);

/// The squares from `S` to `E`, or `None` if there is no way.
type Squares = Option<Vec<Pos>>;

pub(crate) const FORMAT: Format =
    Format::new("path", OPEN, WALL).sides(1, 100).markers(&[(START, "start"), (END, "end")]);

fn laws() -> Vec<Law> {
    vec![
        Law::new::<Steps>(
            "a path is longer than the Manhattan distance by an even number",
            |case, answer, _| {
                let least = case.marker(START).manhattan(case.marker(END)) as u32;
                answer
                    .0
                    .is_none_or(|steps| steps.checked_sub(least).is_some_and(|more| more % 2 == 0))
            },
        ),
        Law::new::<Steps>("the way back is as long", |case, answer, solve| {
            is_same(case.reversed(), answer, solve)
        }),
        Law::new::<Steps>("turning a grid changes nothing", |case, answer, solve| {
            is_same(case.with_grid(case.grid().transposed().mirrored()), answer, solve)
        }),
        Law::new::<Steps>("clearing a wall never lengthens", |case, answer, solve| {
            let length = |steps: Steps| steps.0.unwrap_or(u32::MAX);
            case.with_a_wall_cleared().is_none_or(|cleared| {
                solve(&cleared).is_some_and(|new| length(new) <= length(*answer))
            })
        }),
    ]
}

pub(crate) fn generate(draw: &mut Draw<'_>) -> Grid {
    let mut grid = draw.terrain(draw.size());
    draw.place(&mut grid, START);
    draw.place(&mut grid, END);
    grid
}

fn engines() -> Vec<Engine> {
    let mut engines = bitset::engines();
    engines.push(Engine::with_route("naive", naive::solve, replay::check));
    engines.push(Engine::with_route("graph", graph::solve, replay::check));
    engines.push(Engine::new("lean", lean::solve).in_role(Role::Reserve));
    engines
}

pub(crate) static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| {
    let definition = Definition {
        laws: laws(),
        title: Some("Four-way pathfinding from S to E".to_owned()),
        find_routes: Some(Box::new(|case, answer| explain::routes(case, &answer.to()))),
        follow_route: Some(Box::new(|case, _, route| replay::follow(case, route).map(Answer::of))),
        faults: crate::mistakes::hand_written(faults::wrong_solvers),
        measures: measures::MEASURES.into(),
        champions: include_str!("extremes.txt"),
        scenarios: Some(Box::new(|_, job| moving_ai::steps(job))),
        after_corridor: Some(|corridor, case| lean::after_corridor(corridor, case).map(Answer::of)),
        ..Definition::new(generate, engines)
    };
    super::as_built_in(FORMAT, definition)
});

fn is_same(related: Option<Case>, answer: &Steps, solve: Solver<'_, Steps>) -> bool {
    related.and_then(|related| solve(&related)) == Some(*answer)
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(-1, i64::from).fmt(f)
    }
}
