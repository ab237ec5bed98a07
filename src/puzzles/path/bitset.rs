//! The bitset engine: the shared large-grid search.

use super::{END, Map, Path, START, Steps, WALL, moving_ai};
use crate::engines::search;
use crate::engines::variants::{Kernel, Variant};
use crate::model::{Case, Engine, Failure, Grid, Pos, Role};

/// `bitset`, and then its variants.
pub(super) fn engines() -> Vec<Engine<Path>> {
    let mut engines = Variant::engines(engine);
    // Users ask for many searches through Moving AI files, so the check does too.
    engines[0].searches = Some(Box::new(moving_ai::through_files));
    // These have no vector code of their own, and so are checked on one instruction set only.
    let variant = |kernel| Variant { kernel, ..Variant::best() };
    engines.push(engine("bitset/mixed", variant(Kernel::Mixed)).in_role(Role::Variant));
    engines.push(prepared("bitset/map", variant(Kernel::Auto)).in_role(Role::Variant));
    // A large map in a shape that does not suit it would take gigabytes, so these get only small ones.
    for (name, kernel) in [("wide", Kernel::Wide), ("mixed", Kernel::Mixed), ("thin", Kernel::Thin)]
    {
        let engine = prepared(&format!("bitset/{name}/map"), variant(kernel));
        engines.push(engine.in_role(Role::NarrowVariant));
    }
    engines
}

fn engine(name: &str, variant: Variant) -> Engine<Path> {
    Engine::new(name, move |case: &Case<Path>| {
        let ends = [START, END].map(|marker| case.marker(marker));
        Ok(Steps(search::steps(case.grid(), WALL, variant, ends)))
    })
}

/// The library's [`Map`] as an engine. Its answers count only if their routes replay.
fn prepared(name: &str, variant: Variant) -> Engine<Path> {
    let prepare = move |grid: &Grid| Map::of_land(grid.clone(), WALL, variant);
    let solve = move |case: &Case<Path>| {
        let ends = [START, END].map(|marker| case.marker(marker));
        replayed(&prepare(case.grid()), case.grid(), ends).map(Steps).map_err(Failure::BadRoute)
    };
    Engine::fallible(name, solve).with_searches(move |grid: &Grid, pairs: &[[Pos; 2]]| {
        let map = prepare(grid);
        // The check reports a panic as a finding.
        let steps = |&ends| replayed(&map, grid, ends).unwrap_or_else(|fault| panic!("{fault}"));
        pairs.iter().map(steps).collect()
    })
}

/// The steps of the route that `map` gives, or what is wrong with it.
fn replayed(map: &Map, grid: &Grid, [start, goal]: [Pos; 2]) -> Result<Option<u32>, String> {
    let route = map.route(start, goal).map_err(|error| error.to_string())?;
    let Some(route) = route else { return Ok(None) };
    let steps = route.steps();
    replay(grid, [start, goal], steps, route).map_err(|fault| format!("the route {fault}"))?;
    Ok(Some(steps))
}

/// Checks `cells` as they come, since a route can have tens of millions of them.
fn replay(
    grid: &Grid,
    [start, goal]: [Pos; 2],
    steps: u32,
    mut cells: impl Iterator<Item = Pos>,
) -> Result<(), String> {
    let mut here = cells.next().filter(|&first| first == start).ok_or("misses the start")?;
    for step in 1..=steps {
        let is_legal = |&next: &Pos| {
            here.manhattan(next) == 1 && grid.get(next).is_some_and(|cell| cell != WALL)
        };
        here = cells.next().filter(is_legal).ok_or_else(|| format!("has no legal step {step}"))?;
    }
    if here == goal && cells.next().is_none() {
        Ok(())
    } else {
        Err(format!("does not end at the goal after {steps} steps"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::case;

    #[test]
    fn only_a_legal_route_of_the_stated_length_replays() {
        let case = case::<Path>("2 3\nS#E\n...");
        let pos = |&place: &usize| case.grid().size().pos(place);
        for (steps, places, fault) in [
            (4, &[0, 3, 4, 5, 2][..], None),
            (3, &[3, 4, 5, 2], Some("misses the start")),
            (2, &[0, 1, 2], Some("has no legal step 1")),
            (3, &[0, 3, 5, 2], Some("has no legal step 2")),
            (2, &[0, 3, 6], Some("has no legal step 2")),
            (5, &[0, 3, 4, 5, 2], Some("has no legal step 5")),
            (3, &[0, 3, 4, 5], Some("does not end at the goal after 3 steps")),
            (4, &[0, 3, 4, 5, 2, 5], Some("does not end at the goal after 4 steps")),
        ] {
            let result = replay(case.grid(), [pos(&0), pos(&2)], steps, places.iter().map(pos));
            assert_eq!(result.err().as_deref(), fault, "{places:?}");
        }
    }
}
