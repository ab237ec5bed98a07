//! The fast engine of a puzzle file: Dijkstra's search on bit planes.
//!
//! The plain algorithm keeps a plane of bits for each value of the memory, with a bit for each cell.
//! A move is then "mask, shift, and OR into a plane, in the bucket of its cost". The tricks:
//!
//! 1. A word is a tile of 8×8 cells, and only the tiles in which states wait are looked at.
//! 2. Free moves flood a tile, and the others wait until the free ones have come to an end.
//! 3. Rules that are only a [`walk`] need no planes or buckets, and get a loop of their own.
//! 4. Between one start and one goal, a [`tilt`] of the prices makes steps towards the goal free. A
//!    walk on open ground goes [`straight`] there.
//! 5. Where every move can be taken back, [`regions`] are flooded a word at a time.
//! 6. Rules that are [`eight_way`] steps between one start and one goal go to a search that jumps.
//! 7. In a maze, where a word would hold one state, steps with a memory [`crawl`] a state at a time.

mod allowance;
mod board;
mod compiler;
mod crawl;
mod eight_way;
mod frontier;
mod geometry;
mod hazard;
mod moves;
mod program;
mod regions;
mod route;
mod search;
mod stencil;
mod straight;
#[cfg(test)]
mod tests;
mod tiling;
mod tilt;
mod twins;
mod walk;
mod wave;

use self::allowance::Allowance;
pub(super) use self::board::Prepared;
use self::compiler::Compiler;
pub(crate) use self::eight_way::as_octile;
use self::tilt::Tilt;
use self::walk::Walk;
use super::Solution;
use crate::model::{CensusTaker, Facts, Failure};
use crate::rules::{Find, Rulebook};

/// One way to run the engine.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    /// Finds the route to a nearest goal too.
    pub(super) gives_route: bool,
    /// Compiles no move, as if each asked where the walker is.
    pub(super) interprets_all: bool,
    /// Tilts the prices, goes straight or builds a hierarchy wherever that is right, and not only where it pays.
    /// It never takes the plain walk or the crawl, which would come before the tilt.
    pub(super) forces_shortcuts: bool,
    /// Takes no short cut past any state, and gives a census of them.
    pub(super) takes_census: bool,
}

impl Options {
    /// The names and the options of the variants, which force the paths that these options may skip.
    pub(super) fn variants(self) -> [(&'static str, Self); 4] {
        [
            ("bitset/routes", Self { gives_route: true, ..self }),
            ("bitset/interpreted", Self { interprets_all: true, ..self }),
            ("bitset/tilted", Self { forces_shortcuts: true, ..self }),
            ("bitset/census", Self { takes_census: true, ..Self::default() }),
        ]
    }
}

pub(super) fn solve(
    rules: &Rulebook,
    facts: &Facts<'_>,
    find: Find,
    options: Options,
    prepared: &Prepared,
) -> Result<Solution, Failure> {
    let allowance = Allowance::new(rules, facts)?;
    let allowance =
        if options.interprets_all { allowance.for_a_slow_variant(facts) } else { allowance };
    let mut compiler = Compiler::new(rules, facts, &allowance, prepared, options.interprets_all)?;
    let starts = compiler.board.cells_where(&rules.start, &compiler.memories[0])?;
    if find.is_of_regions() {
        return regions::run(compiler, &starts, find, options.interprets_all);
    }
    if options.takes_census {
        return search::run(
            compiler,
            &starts,
            &Tilt::NONE,
            find,
            false,
            Some(CensusTaker::default()),
        );
    }
    let gives_route = options.gives_route && find == Find::Nearest;
    if find == Find::Nearest
        && !options.interprets_all
        && let Some(found) =
            eight_way::solve(&compiler, &starts, gives_route, options.forces_shortcuts)
    {
        return Ok(found);
    }
    let walk = Walk::of(compiler.program(0)?, &compiler.board.tiling, gives_route);
    let nearest = walk.as_ref().filter(|_| find == Find::Nearest);
    if let Some(found) =
        nearest.and_then(|it| it.straight(&compiler, &starts, options.forces_shortcuts))
    {
        return Ok(found);
    }
    if let Some(walk) = walk.filter(|_| !options.forces_shortcuts) {
        return walk.run(&compiler, &starts, find);
    }
    if find == Find::Nearest
        && !gives_route
        && !options.forces_shortcuts
        && crawl::suits(facts)
        && let Some(found) = crawl::run(&mut compiler, &starts)?
    {
        return Ok(found);
    }
    let is_worth_it = options.forces_shortcuts || facts.cells.len() >= tilt::FEWEST_CELLS;
    let tilt = match find {
        Find::Nearest if is_worth_it && !gives_route => Tilt::apply(&mut compiler, &starts)?,
        _ => Tilt::NONE,
    };
    search::run(compiler, &starts, &tilt, find, gives_route, None)
}
