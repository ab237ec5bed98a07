//! The bitset engine: the shared large-grid search, on a map that is prepared for the case.

use super::{END, Path, START, Steps, WALL, moving_ai};
use crate::engines::search::Map;
use crate::engines::variants::{Kernel, Variant};
use crate::model::{Case, Engine, Grid, Pos, Role};

/// `bitset`, and then its variants.
pub(super) fn engines() -> Vec<Engine<Path>> {
    let mut engines = Variant::engines(|name, variant| match variant.kernel {
        // Users ask for many searches through Moving AI files, so the check does too.
        Kernel::Auto => engine(name, variant, |map| map).with_searches(moving_ai::through_files),
        _ => engine(name, variant, |map| map),
    });
    // These have no vector code of their own, and so are checked on one instruction set only.
    let scalar = |name, kernel, prepare| {
        engine(name, Variant { kernel, ..Variant::best() }, prepare).in_role(Role::Variant)
    };
    engines.extend([
        scalar("bitset/mixed", Kernel::Mixed, |map| map),
        scalar("bitset/mixed/many", Kernel::Mixed, Map::for_many_searches),
        scalar("bitset/thin/many", Kernel::Thin, Map::for_many_searches),
    ]);
    engines
}

fn engine(name: &str, variant: Variant, prepare: fn(Map) -> Map) -> Engine<Path> {
    let map = move |grid: &Grid| prepare(Map::with_variant(grid, WALL, variant));
    let solve = move |case: &Case<Path>| {
        Ok(Steps(map(case.grid()).search().steps(case.marker(START), case.marker(END))))
    };
    Engine::new(name, solve).with_searches(move |grid: &Grid, pairs: &[[Pos; 2]]| {
        let map = map(grid);
        let mut search = map.search();
        pairs.iter().map(|&[from, to]| search.steps(from, to)).collect()
    })
}
