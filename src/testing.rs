//! Helpers for unit tests.

use crate::model::{Case, Draft, Engine, Grid, Header, Pos, Puzzle, PuzzleRef, Size};

pub(crate) fn puzzle<P: Puzzle>() -> PuzzleRef<P> {
    PuzzleRef::of_type()
}

/// A first engine of one's own, to take apart.
pub(crate) fn fastest<P: Puzzle>() -> Engine<P> {
    P::engines().remove(0)
}

/// The puzzle's first engine, as a plain function.
pub(crate) fn bitset<P: Puzzle>() -> impl Fn(&Case<P>) -> P::Answer + Send + Sync {
    let engine = fastest::<P>();
    move |case| (engine.solve)(case).unwrap()
}

#[track_caller]
pub(crate) fn case<P: Puzzle>(text: &str) -> Case<P> {
    text.parse().unwrap()
}

/// 2²⁴ cells, all wall but for two markers in the top row. The puzzle has no parameters.
pub(crate) fn huge_case<P: Puzzle>() -> Case<P> {
    let puzzle = puzzle::<P>();
    let mut grid = Grid::filled(Size { height: 4096, width: 4096 }, puzzle.shape().wall);
    let markers = [1, 3].map(|col| Pos { row: 0, col });
    for (pos, &(symbol, _)) in markers.into_iter().zip(&puzzle.shape().markers) {
        grid[pos] = symbol;
    }
    Case::from_checked(&puzzle, Draft { header: Header::flat(grid.size(), []), grid }, &markers)
}

/// A module for each puzzle, with a test for each of these generic functions.
macro_rules! for_every_puzzle {
    ($($test:ident),* $(,)?) => {
        crate::testing::for_every_puzzle!(superbot, Superbot: $($test),*);
        crate::testing::for_every_puzzle!(corn, Corn: $($test),*);
        crate::testing::for_every_puzzle!(path, Path: $($test),*);
    };
    ($name:ident, $puzzle:ident: $($test:ident),*) => {
        mod $name {
            $(#[test]
            fn $test() {
                super::$test::<crate::$puzzle>();
            })*
        }
    };
}
pub(crate) use for_every_puzzle;
