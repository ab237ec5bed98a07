//! A case's right routes, step by step, as text and as a page.

#[cfg(feature = "cli")]
pub(crate) mod page;
pub(crate) mod text;

use crate::case::Case;
use crate::engine::Failure;
use crate::grid::Pos;
use crate::puzzle::Puzzle;

/// A puzzle's routes for a case and its answer. The error says why a route does not replay.
pub(crate) type Teller<P> = fn(&Case<P>, &<P as Puzzle>::Answer) -> Result<Vec<Track>, String>;

/// One route through a case.
#[derive(Debug)]
pub(crate) struct Track {
    pub(crate) title: String,
    /// Where the walker is at the start, and after each step.
    pub(crate) squares: Vec<Pos>,
    /// For a puzzle with a control panel, one for each square. Otherwise empty.
    pub(crate) controls: Vec<Controls>,
}

/// A control panel after one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Controls {
    /// What was done in the step.
    pub(crate) action: &'static str,
    pub(crate) buttons: &'static [&'static str],
    pub(crate) cursor: usize,
    pub(crate) has_rotated: bool,
}

impl Track {
    pub(crate) fn walk(title: String, squares: Vec<Pos>) -> Self {
        Self { title, squares, controls: Vec::new() }
    }
}

/// The fastest engine's answer, and the routes that give it: none if the goal is out of reach.
pub(crate) fn told<P: Puzzle>(case: &Case<P>) -> Result<(P::Answer, Vec<Track>), Failure> {
    let answer = case.outcome()?;
    let tracks = (P::EXTRAS.teller)(case, &answer).map_err(Failure::BadRoute)?;
    Ok((answer, tracks))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;

    crate::testing::for_every_puzzle!(every_route_replays);

    fn every_route_replays<P: Puzzle>() {
        for index in 0..150 {
            let case = Generator::<P>::new().beyond_contest().case(1, index);
            assert_eq!(told(&case).unwrap().1.is_empty(), !case.is_connected(), "{case:?}");
        }
    }
}
