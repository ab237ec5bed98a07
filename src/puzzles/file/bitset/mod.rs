//! The fast engine of a puzzle file: Dijkstra's search on bit planes.
//!
//! The plain algorithm keeps a plane of bits for each value of the memory, with a bit for each cell.
//! A move is then "mask, shift, and OR into a plane, in the bucket of its cost".

mod allowance;
mod board;
mod compiler;
mod frontier;
mod geometry;
mod hazard;
mod moves;
mod program;
mod route;
mod search;
mod stencil;
mod tiling;
mod twins;

use self::allowance::Allowance;
use self::compiler::Compiler;
use super::Solution;
use super::rules::{Find, Rulebook};
use crate::model::{Facts, Failure};

/// One way to run the engine.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    /// Finds the route to a nearest goal too.
    pub(super) gives_route: bool,
    /// Compiles no move, as if each asked where the walker is.
    pub(super) interprets_all: bool,
}

impl Options {
    /// The names and the options of the variants, which force the paths that these options may skip.
    pub(super) fn variants(self) -> [(&'static str, Self); 2] {
        [
            ("bitset/routes", Self { gives_route: true, ..self }),
            ("bitset/interpreted", Self { interprets_all: true, ..self }),
        ]
    }
}

pub(super) fn solve(
    rules: &Rulebook,
    facts: &Facts<'_>,
    find: Find,
    options: Options,
) -> Result<Solution, Failure> {
    let allowance = Allowance::new(rules, facts)?;
    search::run(Compiler::new(rules, facts, &allowance, options.interprets_all)?, find, options)
}
