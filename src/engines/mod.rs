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
//! Different kinds of engine never share a search, since the cross-check could not see a mistake
//! that both make.
//!
//! This folder uses `support`, `model` and `cases`.

pub(crate) mod graph;
pub(crate) mod lean;
pub(crate) mod search;
pub(crate) mod simd;
pub(crate) mod solve;
pub(crate) mod variants;
