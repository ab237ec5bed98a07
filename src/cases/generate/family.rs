//! The named families of cases, which reach what uniform noise doesn't.

use super::terrain::Terrain;
use crate::model::{Promise, Puzzle};

/// What a family fixes besides its terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Constraint {
    None,
    Unreachable,
    Thin,
    WordEdge,
    Largest,
    ParameterMin,
    ParameterMax,
    Extreme,
}

/// A *family* is a named kind of generated case: a choice of wall patterns, and perhaps a
/// constraint on the size, the parameters or the route.
#[derive(Debug)]
pub(crate) struct Family {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// One of these is drawn for each case.
    pub(super) terrains: &'static [Terrain],
    pub(super) constraint: Constraint,
}

const ANY: &[Terrain] = &[
    Terrain::Open,
    Terrain::Noise(5, 25),
    Terrain::Noise(20, 45),
    Terrain::Maze,
    Terrain::Braid,
    Terrain::Serpentine,
    Terrain::Spiral,
    Terrain::Stairs,
    Terrain::Rooms,
];

/// A family that fixes only its terrain.
const fn plain(name: &'static str, about: &'static str, terrains: &'static [Terrain]) -> Family {
    Family { name, about, terrains, constraint: Constraint::None }
}

/// A family that takes any terrain, and fixes something else.
const fn constrained(name: &'static str, about: &'static str, constraint: Constraint) -> Family {
    Family { name, about, terrains: ANY, constraint }
}

pub(crate) const FAMILIES: &[Family] = &[
    plain("open", "no walls", &[Terrain::Open]),
    plain("random", "5% to 30% of the cells are walls", &[Terrain::Noise(5, 30)]),
    plain("dense", "30% to 55% of the cells are walls", &[Terrain::Noise(30, 55)]),
    plain("maze", "a perfect maze: one way between any two cells", &[Terrain::Maze]),
    plain("braid", "a maze with loops", &[Terrain::Braid]),
    plain("serpentine", "one corridor, back and forth", &[Terrain::Serpentine]),
    plain("spiral", "one corridor, winding inward", &[Terrain::Spiral]),
    plain("stairs", "one corridor of diagonal steps", &[Terrain::Stairs]),
    plain("rooms", "square rooms with doors", &[Terrain::Rooms]),
    constrained(
        "unreachable",
        "the goal is walled off, unless it is beside the start (not if a way is promised)",
        Constraint::Unreachable,
    ),
    constrained("thin", "one side as short as allowed", Constraint::Thin),
    constrained("word-edge", "a side at or beside a power of two", Constraint::WordEdge),
    constrained("largest", "both sides as long as allowed", Constraint::Largest),
    constrained(
        "parameter-min",
        "each number, such as P, at its smallest",
        Constraint::ParameterMin,
    ),
    constrained("parameter-max", "each number at its largest", Constraint::ParameterMax),
    constrained(
        "extreme",
        "variations of the longest answers and widest frontiers known",
        Constraint::Extreme,
    ),
];

impl Family {
    /// The families that make sense for `puzzle`.
    pub(crate) fn of(puzzle: &Puzzle) -> Vec<&'static Self> {
        let shape = puzzle.shape();
        FAMILIES
            .iter()
            .filter(move |family| match family.constraint {
                Constraint::Unreachable => {
                    let has_ends = shape.markers.len() + shape.points.len() > 1;
                    let is_promised = shape.promises.iter().any(Promise::is_of_a_way);
                    shape.has_walls()
                        && shape.has_grid()
                        && (has_ends || puzzle.walker.is_some())
                        && !is_promised
                }
                Constraint::ParameterMin | Constraint::ParameterMax => {
                    shape.parameters.len() + shape.columns.len() > 0
                }
                Constraint::Extreme => !puzzle.champions.is_empty(),
                Constraint::None if !shape.has_grid() => family.terrains == [Terrain::Open],
                Constraint::None
                | Constraint::Thin
                | Constraint::WordEdge
                | Constraint::Largest => true,
            })
            .collect()
    }
}
