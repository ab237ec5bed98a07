//! A breadth-first search of four-way steps within one layer, for a walker or for a fire.
//!
//! It is what is left of a [`Frontier`](super::frontier::Frontier) when there is one plane and every
//! step costs 1. A maze has a level for every few cells, so a level must cost next to nothing.

use std::{iter, mem};

use super::allowance::Allowance;
use super::stencil::{cross_beyond, cross_within};
use super::tiling::Tiling;
use crate::model::Refusal;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// The cells that a step may land on, and none yet has.
    open: u64,
    /// The cells of the present level and of the next, by the parity of their level.
    waiting: [u64; 2],
    /// A word for the wave's owner, which here shares the cache line of the others.
    pub(super) note: u64,
}

pub(super) struct Wave {
    stride: usize,
    pub(super) tiles: Vec<Tile>,
    parity: usize,
    /// The first `len` are the tiles of the present level.
    list: Vec<u32>,
    len: usize,
    /// Room for the next level's list.
    spare: Vec<u32>,
}

impl Wave {
    /// A wave that may spread `onto` these cells, and holds none yet.
    pub(super) fn new(
        tiling: &Tiling,
        onto: &[u64],
        allowance: &Allowance,
    ) -> Result<Self, Refusal> {
        allowance.hold::<(Tile, [u32; 2])>(onto.len())?;
        let tiles = onto.iter().map(|&open| Tile { open, waiting: [0; 2], note: 0 }).collect();
        let [list, spare] = [(); 2].map(|()| vec![0; onto.len()]);
        Ok(Self { stride: tiling.stride, tiles, parity: 0, list, len: 0, spare })
    }

    pub(super) fn is_over(&self) -> bool {
        self.len == 0
    }

    /// Adds cells to the present level, even if no step could land on them.
    pub(super) fn start(&mut self, tile: usize, bits: u64) {
        let Tile { open, waiting, .. } = &mut self.tiles[tile];
        if waiting[self.parity] == 0 && bits != 0 {
            self.list[self.len] = tile as u32;
            self.len += 1;
        }
        waiting[self.parity] |= bits;
        *open &= !bits;
    }

    /// Adds to the present level those of the cells that are still open.
    pub(super) fn add(&mut self, tile: usize, bits: u64) {
        self.start(tile, bits & self.tiles[tile].open);
    }

    /// Goes on to the next level. `visit` gets each tile of the present one, with its cells and its
    /// note, and returns the cells from which the wave spreads.
    #[inline(always)]
    pub(super) fn advance(&mut self, mut visit: impl FnMut(usize, u64, &mut u64) -> u64) {
        let (tiles, list, stride) = (&mut self.tiles[..], &mut self.spare[..], self.stride);
        let (now, next, mut len) = (self.parity & 1, !self.parity & 1, 0);
        // Whether a step finds new cells is as good as random, so no branch depends on it. The ring
        // is never listed, which leaves room to write an entry before knowing if it is needed.
        let mut land = |words: &mut Tile, tile: usize, fresh: u64| {
            list[len] = tile as u32;
            len += usize::from((words.waiting[next] == 0) & (fresh != 0));
            words.waiting[next] |= fresh;
            words.open ^= fresh;
        };
        for &tile in &self.list[..self.len] {
            let tile = tile as usize;
            let own = &mut tiles[tile];
            let bits = visit(tile, mem::take(&mut own.waiting[now]), &mut own.note);
            land(own, tile, cross_within(bits) & own.open);
            let mut beyond = cross_beyond(stride, tile, bits);
            let mut any = 0;
            for (tile, bits) in &mut beyond {
                *bits &= tiles[*tile].open;
                any |= *bits;
            }
            // A thin frontier seldom leaves its tile.
            if any != 0 {
                for (tile, fresh) in beyond {
                    land(&mut tiles[tile], tile, fresh);
                }
            }
        }
        mem::swap(&mut self.list, &mut self.spare);
        (self.parity, self.len) = (next, len);
    }

    /// Adds the cells of `plane` to the notes.
    pub(super) fn note(&mut self, plane: &[u64]) {
        iter::zip(&mut self.tiles, plane).for_each(|(tile, bits)| tile.note |= bits);
    }
}
