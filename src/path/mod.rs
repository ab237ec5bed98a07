//! The plain case: the fewest four-way steps from `S` to `E`, which may stand anywhere.

mod bitset;
mod faults;
mod graph;
mod lean;
pub(crate) mod moving_ai;
mod naive;

use std::fmt;

use crate::case::Case;
use crate::engine::{Engine, Role};
use crate::extremes::{Measure, cell_levels, widest};
use crate::format::Format;
use crate::generate::Draw;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Extras, Law, Puzzle, Solver};
use crate::story::Track;
use crate::words::counted;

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
type Route = Option<Vec<Pos>>;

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

    const EXTRAS: Extras<Self> = Extras {
        corpus: include!(concat!(env!("OUT_DIR"), "/path.rs")),
        teller: tracks,
        faults: faults::FAULTS,
        measures: &[
            Measure {
                name: "answer",
                score: |case| cell_levels(case).len().saturating_sub(1) as u32,
                steps: 300_000,
                heat: 0,
            },
            Measure {
                name: "frontier",
                score: |case| widest(cell_levels(case)),
                steps: 300_000,
                heat: 0,
            },
            Measure {
                name: "states",
                score: |case| cell_levels(case).iter().sum(),
                steps: 1000,
                heat: 0,
            },
        ],
        champions: include_str!("extremes.txt"),
        scenarios: Some(moving_ai::solve),
        after_corridor: Some(lean::after_corridor),
        ..Extras::NONE
    };

    type Answer = Steps;

    fn generate(draw: &mut Draw<'_>) -> Grid {
        let mut grid = draw.terrain(draw.size());
        draw.place(&mut grid, START);
        draw.place(&mut grid, END);
        grid
    }

    fn engines() -> Vec<Engine<Self>> {
        let mut engines = bitset::engines();
        engines.push(Engine::with_route("naive", naive::solve, replay));
        engines.push(Engine::with_route("graph", graph::solve, replay));
        engines.push(Engine::new("lean", lean::solve).in_role(Role::Reserve));
        engines
    }
}

fn is_same(related: Option<Case<Path>>, answer: &Steps, solve: Solver<'_, Path>) -> bool {
    related.and_then(|related| solve(&related)) == Some(*answer)
}

fn replay(case: &Case<Path>, answer: &Steps, route: &Route) -> Result<(), String> {
    match (answer.0, route) {
        (Some(steps), Some(route)) => {
            case.grid().check_route(route, case.marker(START), case.marker(END), WALL, steps + 1)
        }
        (None, None) => Ok(()),
        _ => Err(format!("does not go with the answer {answer}")),
    }
    .map_err(|reason| format!("the path {reason}"))
}

fn tracks(case: &Case<Path>, answer: &Steps) -> Result<Vec<Track>, String> {
    let route = case.grid().shortest_path(case.marker(START), case.marker(END), WALL);
    replay(case, answer, &route)?;
    Ok(Vec::from_iter(
        route.map(|squares| Track::walk(counted(squares.len() - 1, "step"), squares)),
    ))
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(-1, i64::from).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_legal_route_of_the_stated_length_replays() {
        let case = "2 3\nS#E\n...".parse().unwrap();
        let error = |steps, squares: &[(usize, usize)]| {
            replay(
                &case,
                &Steps(steps),
                &Some(squares.iter().map(|&(row, col)| Pos { row, col }).collect()),
            )
            .err()
        };
        let round = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)];
        assert_eq!(error(Some(4), &round), None);
        assert_eq!(error(Some(3), &round).unwrap(), "the path has 5 squares, not 4");
        assert_eq!(error(None, &round).unwrap(), "the path does not go with the answer -1");
        assert_eq!(
            error(Some(3), &round[1..]).unwrap(),
            "the path does not lead from the start to the end"
        );
        assert_eq!(
            error(Some(2), &[(0, 0), (0, 1), (0, 2)]).unwrap(),
            "the path takes no legal step after square 1"
        );
        assert_eq!(
            error(Some(3), &[(0, 0), (1, 0), (1, 2), (0, 2)]).unwrap(),
            "the path takes no legal step after square 2"
        );
        assert!(
            error(Some(6), &[&round[..], &round[3..]].concat()).is_some(),
            "it runs on past the end"
        );
    }
}
