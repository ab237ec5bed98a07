//! A breadth-first search of four-way steps within one layer, for a walker or for a fire.
//!
//! It is what is left of a [`Frontier`](super::frontier::Frontier) when there is one plane and every
//! step costs 1. A maze has a level for every few cells, so a level must cost next to nothing.

use std::{iter, mem};

use super::allowance::Allowance;
use super::tiling::Tiling;
use crate::engines::cross::Cross;
use crate::model::Refusal;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    /// The cells of the present level and of the next, by the parity of their level.
    waiting: [u64; 2],
    /// The cells that a step may land on, and none yet has.
    open: u64,
    /// A word for the wave's owner, which here shares the cache line of the others.
    pub(super) note: u64,
}

pub(super) struct Wave {
    stride: usize,
    pub(super) tiles: Vec<Tile>,
    parity: usize,
    /// The tiles of the present level and of the next, by the same parity. `len` of the present ones count.
    lists: [Vec<u32>; 2],
    len: usize,
}

impl Wave {
    /// A wave that may spread `onto` these cells, and holds none yet.
    pub(super) fn new(
        tiling: &Tiling,
        onto: &[u64],
        allowance: &Allowance,
    ) -> Result<Self, Refusal> {
        allowance.hold::<(Tile, [u32; 2])>(onto.len())?;
        let tiles = onto.iter().map(|&open| Tile { waiting: [0; 2], open, note: 0 }).collect();
        Ok(Self {
            stride: tiling.stride,
            tiles,
            parity: 0,
            lists: [(); 2].map(|()| vec![0; onto.len()]),
            len: 0,
        })
    }

    pub(super) fn is_over(&self) -> bool {
        self.len == 0
    }

    /// Adds cells to the present level, even if no step could land on them.
    pub(super) fn start(&mut self, tile: usize, bits: u64) {
        let Tile { open, waiting, .. } = &mut self.tiles[tile];
        if waiting[self.parity] == 0 && bits != 0 {
            self.lists[self.parity][self.len] = tile as u32;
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
        let (tiles, stride, [even, odd]) = (&mut self.tiles[..], self.stride, &mut self.lists);
        let (now, next, mut len) = (self.parity & 1, !self.parity & 1, 0);
        let (list, next_list) =
            if now == 0 { (&even[..], &mut odd[..]) } else { (&odd[..], &mut even[..]) };
        // Whether a tile is new to the level is as good as random, so no branch depends on it. The
        // ring is never listed, which leaves room to write an entry before knowing if it is needed.
        let mut land = |tile: &mut Tile, index: usize, fresh: u64| {
            next_list[len] = index as u32;
            len += usize::from((tile.waiting[next] == 0) & (fresh != 0));
            tile.waiting[next] |= fresh;
            tile.open ^= fresh;
        };
        for index in list[..self.len].iter().map(|&it| it as usize) {
            let tile = &mut tiles[index];
            let bits = visit(index, mem::take(&mut tile.waiting[now]), &mut tile.note);
            land(tile, index, Cross::ALL.within(bits) & tile.open);
            // A thin frontier seldom leaves its tile, and a wide one does so in few directions.
            for (index, bits) in Cross::ALL.beyond(index, stride, bits) {
                let tile = &mut tiles[index];
                if bits & tile.open != 0 {
                    land(tile, index, bits & tile.open);
                }
            }
        }
        (self.parity, self.len) = (next, len);
    }

    /// Adds the cells of `plane` to the notes.
    pub(super) fn note(&mut self, plane: &[u64]) {
        iter::zip(&mut self.tiles, plane).for_each(|(tile, bits)| tile.note |= bits);
    }
}
