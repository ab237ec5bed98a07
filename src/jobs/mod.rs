//! The work behind the commands, for any puzzle and with no arguments or terminal.
//!
//! | Module | Does |
//! | --- | --- |
//! | [`verify`] | runs the check at length, on all cores |
//! | [`stress`] | finds, shrinks and reports the fault in somebody's program |
//! | [`explain`] | finds a case's routes, and writes the page that plays them |
//! | [`export`] | chooses a judge's test set, and packages it |
//! | [`init`] | drafts a puzzle file from a sample |
//!
//! This folder uses `support`, `model`, `cases`, `rules`, `engines`, `mistakes` and `check`, and of `puzzles` the puzzle files and the
//! Moving AI reader.

pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod init;
pub(crate) mod stress;
#[cfg(test)]
mod tests;
pub(crate) mod verify;
