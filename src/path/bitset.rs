//! The bitset engine: the shared large-grid search, on a map that is prepared for the case.

use super::{END, Path, START, Steps, WALL, moving_ai};
use crate::case::Case;
use crate::engine::{Engine, Role};
use crate::grid::{Grid, Pos};
use crate::search::Map;
use crate::tuning::{Force, Tuning};

/// `bitset`, and then its variants.
pub(super) fn engines() -> Vec<Engine<Path>> {
    let mut engines = Tuning::engines(|name, tuning| match tuning.force {
        // Users ask for many searches through Moving AI files, so the check does too.
        Force::Nothing => engine(name, tuning, |map| map).with_searches(moving_ai::through_files),
        _ => engine(name, tuning, |map| map),
    });
    // These have no vector code of their own, and so are checked on one instruction set only.
    let scalar = |name, force, prepare| {
        engine(name, Tuning { force, ..Tuning::best() }, prepare).in_role(Role::Variant)
    };
    engines.extend([
        scalar("bitset/mixed", Force::Mixed, |map| map),
        scalar("bitset/mixed/many", Force::Mixed, Map::for_many_searches),
        scalar("bitset/thin/many", Force::Thin, Map::for_many_searches),
    ]);
    engines
}

fn engine(name: &str, tuning: Tuning, prepare: fn(Map) -> Map) -> Engine<Path> {
    let map = move |grid: &Grid| prepare(Map::tuned(grid, WALL, tuning));
    let solve = move |case: &Case<Path>| {
        Ok(Steps(map(case.grid()).search().steps(case.marker(START), case.marker(END))))
    };
    Engine::new(name, solve).with_searches(move |grid: &Grid, pairs: &[[Pos; 2]]| {
        let map = map(grid);
        let mut search = map.search();
        pairs.iter().map(|&[from, to]| search.steps(from, to)).collect()
    })
}
