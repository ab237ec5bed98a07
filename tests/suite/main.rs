//! The suite as users meet it: through the library's public names, and through the program.
//! It is one test binary, because each further one would cost another link.

mod corpus;
#[cfg(unix)]
mod export;
mod files;
#[cfg(unix)]
mod helpers;
mod layers;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod packages;
mod program;
mod properties;
#[cfg(unix)]
mod puzzle_files;
mod solve;
mod spellings;
#[cfg(unix)]
mod stress;
mod verify;

/// A module for each puzzle, with a test for each of these generic functions.
macro_rules! for_every_puzzle {
    ($($test:ident),* $(,)?) => {
        crate::for_every_puzzle!(superbot, Superbot: $($test),*);
        crate::for_every_puzzle!(corn, Corn: $($test),*);
        crate::for_every_puzzle!(path, Path: $($test),*);
    };
    ($name:ident, $puzzle:ident: $($test:ident),*) => {
        mod $name {
            $(#[test]
            fn $test() {
                super::$test::<gridproof::$puzzle>();
            })*
        }
    };
}
use for_every_puzzle;
