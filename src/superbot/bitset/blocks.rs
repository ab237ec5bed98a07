//! Large boards: blocks of 16×16 cells, of which only those near the frontier are worked on.
//!
//! A plane is stored in strips 16 cells wide, a `u16` for each row. One vector is then a block,
//! the same vector one row further on is its shift up, and the next strip gives the bits that a
//! sideways shift brings in:
//!
//! ```text
//!   strip 0   strip 1
//!  ┌───────┬───────┐
//!  │ done  │ done ▒│▒      A block is awake in the next second if it has just
//!  ├───────┼────▒▒▒┤       changed, or if a block beside it has changed along
//!  │ done ▒│▒▒▒▒   │       their common edge.
//!  └───────┴───────┘
//! ```
//!
//! There are two copies of the planes, for even and odd seconds. A block sleeps only after a
//! second without change, so by then its copies are equal.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::case::Case;
use crate::grid::Pos;
use crate::simd::open_word;
use crate::superbot::{DIAMOND, ROBOT, Seconds, Superbot, TRAP};
use crate::tuning::took;

const SIDE: usize = 16;

/// Where rows and blocks lie in a plane. A rim of empty blocks spares all tests for the edge.
#[derive(Clone, Copy)]
struct Strips {
    /// The rows in one strip.
    length: usize,
}

impl Strips {
    /// The word that holds `pos`, and its bit.
    fn locate(self, pos: Pos) -> (usize, u16) {
        ((pos.col / SIDE + 1) * self.length + SIDE + pos.row, 1 << (pos.col % SIDE))
    }
}

#[inline(always)]
pub(super) fn solve<S: Simd>(simd: S, case: &Case<Superbot>) -> Seconds {
    took("superbot: blocks");
    let size = case.grid().size();
    let strips = Strips { length: size.height.next_multiple_of(SIDE) + SIDE };
    let words = (size.width.next_multiple_of(64) / SIDE + 3) * strips.length;
    let mut open = vec![0; words];
    for (row, cells) in case.grid().rows().enumerate() {
        for word in 0..size.width.div_ceil(64) {
            let bits = open_word(simd, cells, word, TRAP);
            for col in (0..64).step_by(SIDE) {
                open[strips.locate(Pos { row, col: word * 64 + col }).0] = (bits >> col) as u16;
            }
        }
    }

    let [mut now, mut next]: [[Vec<u16>; 4]; 2] =
        array::from_fn(|_| array::from_fn(|_| vec![0; words]));
    let (robot, robot_bit) = strips.locate(case.marker(ROBOT));
    let (diamond, diamond_bit) = strips.locate(case.marker(DIAMOND));
    now[0][robot] = robot_bit;
    let across = strips.length / SIDE;
    let mut alarm = Alarm::new(words / SIDE);
    let mut awake = vec![robot / SIDE];
    if open[robot - strips.length] != 0 {
        awake.push(robot / SIDE - across);
    }

    let mut until_rotation = case.period();
    for second in 1.. {
        for &block in &awake {
            let change = advance(simd, strips, block * SIDE, &open, &now, &mut next);
            let columns = change.iter().fold(0, |columns, row| columns | row);
            let (top, bottom) = (change[0], change[SIDE - 1]);
            let at = block * SIDE;
            alarm.wake(block, second, columns != 0);
            alarm.wake(block - 1, second, top & open[at - 1] != 0);
            alarm.wake(block + 1, second, bottom & open[at + SIDE] != 0);
            alarm.wake(block - across, second, (columns & 1 != 0) & (block >= 2 * across));
            alarm.wake(
                block + across,
                second,
                (columns >> (SIDE - 1) != 0) & (at + 2 * strips.length + SIDE <= words),
            );
        }
        std::mem::swap(&mut now, &mut next);
        if now.iter().any(|plane| plane[diamond] & diamond_bit != 0) {
            return Seconds(Some(second));
        }
        alarm.ring(&mut awake);
        if awake.is_empty() {
            break;
        }
        until_rotation -= 1;
        if until_rotation == 0 {
            until_rotation = case.period();
            now.rotate_left(1);
            next.rotate_left(1);
        }
    }
    Seconds(None)
}

/// Writes the block at word `at` one second later, and returns the cells that have changed.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    strips: Strips,
    at: usize,
    open: &[u16],
    now: &[Vec<u16>; 4],
    next: &mut [Vec<u16>; 4],
) -> u16x16<S> {
    let old @ [left, right, up, down] = [
        load(simd, &now[0], at),
        load(simd, &now[1], at),
        load(simd, &now[2], at),
        load(simd, &now[3], at),
    ];
    let (open, carry) = (load(simd, open, at), SIDE as u32 - 1);
    let new = [
        left | right
            | down
            | (open & ((left >> 1) | (load(simd, &now[0], at + strips.length) << carry))),
        right
            | left
            | up
            | (open & ((right << 1) | (load(simd, &now[1], at - strips.length) >> carry))),
        up | right | down | (open & load(simd, &now[2], at + 1)),
        down | left | up | (open & load(simd, &now[3], at - 1)),
    ];
    let mut change = u16x16::splat(simd, 0);
    for direction in 0..4 {
        new[direction].store_slice(&mut next[direction][at..][..SIDE]);
        change |= new[direction] ^ old[direction];
    }
    change
}

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u16], at: usize) -> u16x16<S> {
    u16x16::from_slice(simd, &plane[at..][..SIDE])
}

/// The blocks that are to be awake in the next second, each once.
struct Alarm {
    /// For each block, the last second in which it was woken.
    woken: Vec<u32>,
    blocks: Vec<usize>,
    count: usize,
}

impl Alarm {
    fn new(blocks: usize) -> Self {
        Self { woken: vec![0; blocks], blocks: vec![0; blocks], count: 0 }
    }

    /// Without a branch, which would be mispredicted all the time.
    #[inline(always)]
    fn wake(&mut self, block: usize, second: u32, wanted: bool) {
        let woken = &mut self.woken[block];
        self.blocks[self.count] = block;
        self.count += usize::from(wanted & (*woken != second));
        *woken = std::hint::select_unpredictable(wanted, second, *woken);
    }

    #[inline(always)]
    fn ring(&mut self, awake: &mut Vec<usize>) {
        awake.clear();
        awake.extend_from_slice(&self.blocks[..std::mem::take(&mut self.count)]);
    }
}
