//! Helpers for unit tests.

use crate::case::Case;
use crate::puzzle::Puzzle;

/// The puzzle's first engine, as a plain function.
pub(crate) fn bitset<P: Puzzle>() -> impl Fn(&Case<P>) -> P::Answer + Send + Sync {
    let engine = crate::Engine::fastest();
    move |case| (engine.solve)(case).unwrap()
}

#[track_caller]
pub(crate) fn case<P: Puzzle>(text: &str) -> Case<P> {
    text.parse().unwrap()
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
