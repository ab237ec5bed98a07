//! The named families of cases, which reach what uniform noise doesn't.

use super::terrain::Terrain;
use crate::puzzle::Puzzle;

/// What a family fixes besides its terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Twist {
    None,
    Unreachable,
    Thin,
    WordEdge,
    Largest,
    ParameterMin,
    ParameterMax,
    Extreme,
}

#[derive(Debug)]
pub(crate) struct Family {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// One of these is drawn for each case.
    pub(super) terrains: &'static [Terrain],
    pub(super) twist: Twist,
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

const fn plain(name: &'static str, about: &'static str, terrains: &'static [Terrain]) -> Family {
    Family { name, about, terrains, twist: Twist::None }
}

const fn twisted(name: &'static str, about: &'static str, twist: Twist) -> Family {
    Family { name, about, terrains: ANY, twist }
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
    twisted(
        "unreachable",
        "the goal is walled off, unless it is beside the start (not for corn)",
        Twist::Unreachable,
    ),
    twisted("thin", "one side as short as allowed", Twist::Thin),
    twisted("word-edge", "a side at or beside a power of two", Twist::WordEdge),
    twisted("largest", "both sides as long as allowed", Twist::Largest),
    twisted("parameter-min", "P at its smallest (superbot)", Twist::ParameterMin),
    twisted("parameter-max", "P at its largest (superbot)", Twist::ParameterMax),
    twisted(
        "extreme",
        "variations of the longest answers and widest frontiers known",
        Twist::Extreme,
    ),
];

impl Family {
    /// The families that make sense for `P`.
    pub(crate) fn of<P: Puzzle>() -> impl Iterator<Item = &'static Self> {
        let format = P::FORMAT;
        FAMILIES.iter().filter(move |family| match family.twist {
            Twist::Unreachable => !format.connected && format.markers.len() > 1,
            Twist::ParameterMin | Twist::ParameterMax => !format.parameters.is_empty(),
            Twist::Extreme => !P::EXTRAS.champions.is_empty(),
            Twist::None | Twist::Thin | Twist::WordEdge | Twist::Largest => true,
        })
    }
}
