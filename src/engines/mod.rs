//! The engines that serve more than one puzzle, and their parts. A built-in puzzle's own are in `puzzles`.
//!
//! | Module | Serves |
//! | --- | --- |
//! | [`derived`] | every puzzle file with rules, with its four engines |
//! | [`search`] | the bitset engines, with their kernels for large grids |
//! | [`simd`], [`unrolled`], [`variants`] | the bitset engines, with instruction sets, inlined loops and forced kernels |
//! | [`word`], [`cross`] | the bitset engines, with steps that are proved |
//! | [`graph`] | the graph engines, with the petgraph state graph |
//! | [`lean`] | the lean references, with a plain search |
//! | [`solve`] | any engine, by taking it through a whole file |
//!
//! Different kinds of engine never share a search, since the cross-check could not see a mistake
//! that both make.
//!
//! This folder uses `support`, `model`, `cases` and `rules`.

mod cross;
pub(crate) mod derived;
pub(crate) mod graph;
pub(crate) mod lean;
pub(crate) mod search;
pub(crate) mod simd;
pub(crate) mod solve;
pub(crate) mod unrolled;
pub(crate) mod variants;
pub(crate) mod word;
