//! The plain case: the fewest four-way steps from `S` to `E`, which may stand anywhere.

mod bitset;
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

pub use self::map::Map;
use crate::cases::generate::Draw;
use crate::model::{Case, Definition, Engine, Format, Grid, Law, Pos, Puzzle, Role, Solver};

const OPEN: u8 = b'.';
const WALL: u8 = b'#';
const START: u8 = b'S';
const END: u8 = b'E';

/// A shortest path. Cells are `.`, the wall `#`, the start `S` and the end `E`.
#[derive(Clone, Copy, Debug)]
pub struct Path;

/// Path's answer: the fewest steps, or `None`, which prints as `-1`, if there is no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steps(pub Option<u32>);

/// The squares from `S` to `E`, or `None` if there is no way.
type Squares = Option<Vec<Pos>>;

impl Puzzle for Path {
    const FORMAT: Format =
        Format::new("path", OPEN, WALL).sides(1, 100).markers(&[(START, "start"), (END, "end")]);

    const LAWS: &'static [Law<Self>] = &[
        Law::<Self>::new(
            "a path is longer than the Manhattan distance by an even number",
            |case, answer, _| {
                let least = case.marker(START).manhattan(case.marker(END)) as u32;
                answer
                    .0
                    .is_none_or(|steps| steps.checked_sub(least).is_some_and(|more| more % 2 == 0))
            },
        ),
        Law::<Self>::new("the way back is as long", |case, answer, solve| {
            is_same(case.reversed(), answer, solve)
        }),
        Law::<Self>::new("turning a grid changes nothing", |case, answer, solve| {
            is_same(case.with_grid(case.grid().transposed().mirrored()), answer, solve)
        }),
        Law::<Self>::new("clearing a wall never lengthens", |case, answer, solve| {
            let length = |steps: Steps| steps.0.unwrap_or(u32::MAX);
            case.with_a_wall_cleared().is_none_or(|cleared| {
                solve(&cleared).is_some_and(|new| length(new) <= length(*answer))
            })
        }),
    ];

    type Answer = Steps;

    fn generate(draw: &mut Draw<'_>) -> Grid {
        let mut grid = draw.terrain(draw.size());
        draw.place(&mut grid, START);
        draw.place(&mut grid, END);
        grid
    }

    fn engines() -> Vec<Engine<Self>> {
        let mut engines = bitset::engines();
        engines.push(Engine::with_route("naive", naive::solve, replay::check));
        engines.push(Engine::with_route("graph", graph::solve, replay::check));
        engines.push(Engine::new("lean", lean::solve).in_role(Role::Reserve));
        engines
    }

    fn define(basic: Definition<Self>) -> Definition<Self> {
        Definition {
            title: Some("The shortest four-way path from S to E".to_owned()),
            find_routes: Some(Box::new(explain::routes)),
            follow_route: Some(Box::new(|case, _, route| replay::follow(case, route))),
            faults: Box::new(faults::catalogue),
            measures: measures::MEASURES.into(),
            champions: include_str!("extremes.txt"),
            scenarios: Some(moving_ai::solve),
            after_corridor: Some(lean::after_corridor),
            ..super::as_built_in(basic)
        }
    }
}

fn is_same(related: Option<Case<Path>>, answer: &Steps, solve: Solver<'_, Path>) -> bool {
    related.and_then(|related| solve(&related)) == Some(*answer)
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(-1, i64::from).fmt(f)
    }
}
