//! Hadlock's search, 64 cells at a time: a tile of 8×8 cells is one word.
//!
//! A route is as long as the Manhattan distance, and two more for each step away from the goal. So
//! the levels of this search count detours, not steps. Within a level every step towards the goal
//! is free, and a whole tile floods in a few shifts:
//!
//! ```text
//!  2 1 1 1 1 1
//!  1 S 0 # 1 1        0  flooded from S, by steps towards E
//!  1 0 0 # 1 1        1  one step away, and flooded on from there
//!  1 # # # 1 E
//! ```
//!
//! What spills over a tile's edge waits in the tile beside it, for this level or for the next.
//! The order within a level is free too. Taking the newest tile first runs straight at the goal, so
//! open ground costs a line of tiles and not their area.
//!
//! The levels of two neighbours differ by at most one. So one bit for each cell, the parity of its
//! level, is enough to find the way back (`Flood::way_back`).

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, dispatch};

use crate::engines::cross::{Cross, FIRST_COL, FIRST_ROW, SIDE};
use crate::engines::simd::open_word;
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;
use crate::model::{Pos, Size};

/// The open cells of each tile, inside a rim of empty tiles.
#[derive(Debug)]
pub(super) struct Tiles {
    open: Vec<u64>,
    /// The number of tiles from the start of one row of tiles to the next.
    stride: usize,
}

impl Tiles {
    pub(super) fn new(level: Level, size: Size, cells: &[u8], wall: u8) -> Self {
        dispatch!(level, simd => Self::encode(simd, size, cells, wall))
    }

    #[inline(always)]
    fn encode(simd: impl Simd, size: Size, cells: &[u8], wall: u8) -> Self {
        let words = size.width.div_ceil(64);
        let stride = words * SIDE + 1;
        let mut open = vec![0; (size.height.div_ceil(SIDE) + 2) * stride + 1];
        for (row, cells) in cells.chunks_exact(size.width).enumerate() {
            let (tiles, _) = open[(row / SIDE + 1) * stride + 1..].as_chunks_mut::<SIDE>();
            for (word, tiles) in tiles[..words].iter_mut().enumerate() {
                for (tile, bits) in
                    tiles.iter_mut().zip(open_word(simd, cells, word, wall).to_le_bytes())
                {
                    *tile += u64::from(bits) << (row % SIDE * SIDE);
                }
            }
        }
        Self { open, stride }
    }

    pub(super) fn is_open(&self, pos: Pos) -> bool {
        let (index, bit) = self.locate(pos);
        self.open[index] & bit != 0
    }

    /// The tile that holds `pos`, and its bit. A row or column of -1, wrapped round, is in the rim.
    fn locate(&self, pos: Pos) -> (usize, u64) {
        let (row, col) = (pos.row.wrapping_add(SIDE), pos.col.wrapping_add(SIDE));
        (row / SIDE * self.stride + col / SIDE, 1 << (row % SIDE * SIDE + col % SIDE))
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Tile {
    /// The open cells that no flood has reached.
    unvisited: u64,
    /// The cells from which a flood has yet to start, for even levels and for odd ones.
    seeds: [u64; 2],
    row: u16,
    col: u16,
}

/// The working memory for searches in one map of [`Tiles`].
#[derive(Debug)]
pub(super) struct Flood {
    tiles: Vec<Tile>,
    /// For each tile, the cells that were flooded in an odd level.
    odd: Vec<u64>,
    /// The tiles that have seeds, for even levels and for odd ones.
    stacks: [Vec<u32>; 2],
    /// The tiles in which some cell has been visited. The next search resets them.
    touched: Vec<u32>,
}

/// The cells of a tile that a step towards the goal can enter, along one axis. The outer index says
/// whether the tile is before the goal's, in line with it, or after it. The inner index says
/// whether the step goes south or east (0), or north or west (1).
type Towards = [[u64; 2]; 3];

struct Goal {
    index: usize,
    bit: u64,
    row: u16,
    col: u16,
    vertical: Towards,
    horizontal: Towards,
}

impl Flood {
    pub(super) fn new(map: &Tiles) -> Self {
        let mut tiles = Vec::with_capacity(map.open.len());
        for (open, row) in map.open.chunks(map.stride).zip(0..) {
            let tile = |(col, &unvisited)| Tile { unvisited, seeds: [0; 2], row, col: col as u16 };
            tiles.extend(open.iter().enumerate().map(tile));
        }
        let odd = vec![0; tiles.len()];
        Self { tiles, odd, stacks: [Vec::new(), Vec::new()], touched: Vec::new() }
    }

    pub(super) fn bytes(map: &Tiles) -> usize {
        map.open.len() * (size_of::<Tile>() + size_of::<u64>())
    }

    /// The fewest steps between two open cells of `map`, which this flood was made for.
    pub(super) fn steps(&mut self, level: Level, map: &Tiles, ends: [Pos; 2]) -> Option<u32> {
        dispatch!(level, _ => self.search(map, ends))
    }

    #[inline(always)]
    fn search(&mut self, map: &Tiles, [from, to]: [Pos; 2]) -> Option<u32> {
        mark_reached("search: tiles");
        // Only the tiles that the last search used are reset, so the cost does not grow with the
        // map.
        let [even, odd] = &mut self.stacks;
        for index in self.touched.drain(..).chain(even.drain(..)).chain(odd.drain(..)) {
            let tile = &mut self.tiles[index as usize];
            (tile.unvisited, tile.seeds) = (map.open[index as usize], [0; 2]);
            self.odd[index as usize] = 0;
        }

        let ((start, start_bit), (index, bit)) = (map.locate(from), map.locate(to));
        let Tile { row, col, .. } = self.tiles[index];
        let goal = Goal {
            index,
            bit,
            row,
            col,
            vertical: towards(to.row, SIDE, FIRST_ROW),
            horizontal: towards(to.col, 1, FIRST_COL),
        };
        add_seeds(&mut self.tiles, &mut self.stacks[0], 0, start, start_bit);
        for detours in 0.. {
            let is_reached = if detours % 2 == 0 {
                self.level::<0>(map, &goal)
            } else {
                self.level::<1>(map, &goal)
            };
            if is_reached {
                return Some(from.manhattan(to) as u32 + 2 * detours);
            }
            if self.stacks.iter().all(Vec::is_empty) {
                break;
            }
            mark_reached("search: detour");
        }
        None
    }

    /// The row and column of each cell of the route that the last search has found, from `goal` back.
    pub(super) fn way_back(&self, map: &Tiles, goal: Pos, steps: u32) -> Vec<[u16; 2]> {
        let is_odd = |pos: Pos| {
            let (index, bit) = map.locate(pos);
            let is_flooded = (map.open[index] - self.tiles[index].unvisited) & bit != 0;
            is_flooded.then_some(self.odd[index] & bit != 0)
        };
        let (mut here, mut parity, mut heading) = (goal, is_odd(goal) == Some(true), (0, 1));
        let mut cells = Vec::with_capacity(steps as usize + 1);
        cells.push([here.row as u16, here.col as u16]);
        while cells.len() <= steps as usize {
            // The last heading is tried first, so that the processor can predict a straight.
            let (down, right) = heading;
            let mut headings =
                [(down, right), (right, down), (-right, -down), (-down, -right)].into_iter();
            (here, parity, heading) = headings
                .find_map(|(down, right): (isize, isize)| {
                    let (row, col) =
                        (here.row.wrapping_add_signed(down), here.col.wrapping_add_signed(right));
                    let ahead = down * (goal.row as isize - here.row as isize)
                        + right * (goal.col as isize - here.col as isize);
                    // If this goes back towards the goal, the step here was a detour.
                    let (before, parity) = (Pos { row, col }, parity ^ (ahead > 0));
                    (is_odd(before) == Some(parity)).then_some((before, parity, (down, right)))
                })
                .expect("a flood came from somewhere");
            cells.push([here.row as u16, here.col as u16]);
        }
        cells
    }

    /// Floods a level whose parity is `NOW`, until it has no seeds left. Returns true as soon as
    /// the goal is reached.
    #[inline(always)]
    fn level<const NOW: usize>(&mut self, map: &Tiles, goal: &Goal) -> bool {
        let (tiles, open, stride) = (&mut self.tiles[..], &map.open[..], map.stride);
        let [now, later] =
            self.stacks.get_disjoint_mut([NOW, 1 - NOW]).expect("there are two stacks");
        while let Some(index) = now.pop() {
            let index = index as usize;
            let tile @ &mut Tile { unvisited, row, col, .. } = &mut tiles[index];
            let seeds = std::mem::take(&mut tile.seeds[NOW]) & unvisited;
            if seeds == 0 {
                continue;
            }
            let side = |own: u16, goal: u16| usize::from(own >= goal) + usize::from(own > goal);
            let (flooded, beside) = flood(
                seeds,
                unvisited,
                goal.vertical[side(row, goal.row)],
                goal.horizontal[side(col, goal.col)],
            );
            tile.unvisited -= flooded;
            if NOW == 1 {
                self.odd[index] += flooded;
            }
            if unvisited == open[index] {
                self.touched.push(index as u32);
            }
            if index == goal.index && flooded & goal.bit != 0 {
                return true;
            }

            add_seeds(tiles, later, 1 - NOW, index, beside);
            let before = now.len();
            let towards = [row > goal.row, col > goal.col, col < goal.col, row < goal.row];
            let spills = Cross::ALL.beyond(index, stride, flooded);
            // The vertical ways come first.
            for ((index, cells), is_towards) in
                [0, 3, 1, 2].unrolled(|way| (spills[way], towards[way]))
            {
                match (cells, is_towards) {
                    (0, _) => {}
                    (_, true) => add_seeds(tiles, now, NOW, index, cells),
                    (_, false) => add_seeds(tiles, later, 1 - NOW, index, cells),
                }
            }
            // If two tiles were pushed, the one along the axis with further to go is taken first.
            // That keeps both directions free of detours for as long as possible.
            if now.len() == before + 2 && row.abs_diff(goal.row) > col.abs_diff(goal.col) {
                now.swap(before, before + 1);
            }
        }
        false
    }
}

/// Adds those of `cells` that are unvisited to the seeds of tile `index`, for the level with this
/// `stack` and `parity`.
#[inline(always)]
fn add_seeds(tiles: &mut [Tile], stack: &mut Vec<u32>, parity: usize, index: usize, cells: u64) {
    let tile = &mut tiles[index];
    let cells = cells & tile.unvisited;
    if cells != 0 && tile.seeds[parity] == 0 {
        stack.push(index as u32);
    }
    tile.seeds[parity] |= cells;
}

/// Returns the unvisited cells that steps towards the goal reach from `seeds`, and the neighbours
/// of those cells within the tile.
#[inline(always)]
fn flood(
    seeds: u64,
    unvisited: u64,
    [south, north]: [u64; 2],
    [east, west]: [u64; 2],
) -> (u64, u64) {
    let mut flooded = seeds;
    loop {
        let [up, left, right, down] = Cross::ALL.steps(flooded);
        let new = (down & south | up & north | right & east | left & west) & (unvisited - flooded);
        if new == 0 {
            return (flooded, up | left | right | down);
        }
        flooded += new;
    }
}

/// Builds the masks for one axis. `goal` is the goal's row or column, and line `i` of a tile is
/// `first << (i * shift)`.
fn towards(goal: usize, shift: usize, first: u64) -> Towards {
    let lines = |range: RangeInclusive<usize>| range.map(|line| first << (line * shift)).sum();
    [[u64::MAX, 0], [lines(0..=goal % SIDE), lines(goal % SIDE..=SIDE - 1)], [0, u64::MAX]]
}
