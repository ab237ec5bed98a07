//! The parts of engines that serve more than one puzzle. A puzzle's own engines are in `puzzles`.
//!
//! | Module | Serves |
//! | --- | --- |
//! | [`search`] | the bitset engines, with their kernels for large grids |
//! | [`simd`], [`variants`] | the bitset engines, with instruction sets and forced kernels |
//! | [`graph`] | the graph engines, with the petgraph state graph |
//! | [`lean`] | the lean references, with a plain search |
//! | [`solve`] | any engine, by taking it through a whole file |
//!
//! No module serves two kinds of engine with a search, since a shared mistake would agree with itself.
//!
//! This folder uses `support`, `model` and `cases`.

pub(crate) mod graph;
pub(crate) mod lean;
pub(crate) mod search;
pub(crate) mod simd;
pub(crate) mod solve;
pub(crate) mod variants;
