//! The open cells as bits, from which the runs are counted, numbered and linked.

use std::ops::Range;

use fearless_simd::Simd;

use super::Run;
use crate::engines::simd::{ones, open_word};
use crate::model::{Grid, Pos};

/// 64 cells of a row.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    open: u64,
    /// The number of runs that begin before this word, in reading order.
    runs_before: u32,
    /// Whether the cell before this word, in the same row, is open.
    carry: bool,
}

impl Word {
    /// The first cells of runs.
    #[inline(always)]
    fn starts(self) -> u64 {
        self.open & !(self.open << 1 | u64::from(self.carry))
    }

    /// The number of runs that begin no later than `bit` of this word.
    #[inline(always)]
    fn runs_up_to(self, bit: u32) -> u32 {
        self.runs_before + (self.starts() << (63 - bit)).count_ones()
    }

    /// The cells that are open in both words.
    #[inline(always)]
    fn overlap(self, other: Self) -> Self {
        Self { open: self.open & other.open, runs_before: 0, carry: self.carry & other.carry }
    }
}

/// The rows of a grid, between two rows of walls.
#[derive(Debug)]
pub(crate) struct Rows {
    words: Vec<Word>,
    /// The words in a row.
    stride: usize,
    runs: usize,
}

impl Rows {
    #[inline(always)]
    pub(crate) fn new(simd: impl Simd, grid: &Grid, wall: u8) -> Self {
        let stride = grid.size().width.div_ceil(64);
        let (mut words, mut runs) = (vec![Word::default(); (grid.size().height + 2) * stride], 0);
        for (words, cells) in words.chunks_exact_mut(stride).skip(1).zip(grid.rows()) {
            let mut carry = false;
            for (index, word) in words.iter_mut().enumerate() {
                *word =
                    Word { open: open_word(simd, cells, index, wall), runs_before: runs, carry };
                (runs, carry) = (word.runs_up_to(63), word.open >> 63 == 1);
            }
        }
        Self { words, stride, runs: runs as usize }
    }

    pub(crate) fn run_count(&self) -> usize {
        self.runs
    }

    /// The number of islands of wall, less the number of separate open areas. By Euler's formula
    /// that is the number of links between runs, less the number of runs.
    #[inline(always)]
    pub(crate) fn islands(&self) -> usize {
        let mut links = 0;
        for (above, &below) in self.words.iter().zip(&self.words[self.stride..]) {
            links += above.overlap(below).starts().count_ones() as usize;
        }
        links.saturating_sub(self.runs)
    }

    /// Every run in reading order, each linked to those that it touches.
    #[inline(always)]
    pub(super) fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.runs);
        let rows = self.words.chunks_exact(self.stride);
        for (row, (above, words)) in rows.clone().zip(rows.skip(1)).enumerate() {
            let mut ended = runs.len();
            for (index, (&above, &word)) in above.iter().zip(words).enumerate() {
                let col = |bit: usize| (64 * index + bit) as u16;
                for bit in ones(word.starts()) {
                    runs.push(Run::new(row as u16, col(bit)));
                }
                let goes_on = words.get(index + 1).map_or(0, |next| next.open << 63);
                for bit in ones(word.open & !(word.open >> 1 | goes_on)) {
                    runs[ended].right = col(bit);
                    ended += 1;
                }
                for bit in ones(above.overlap(word).starts()).map(|bit| bit as u32) {
                    let (upper, lower) = (above.runs_up_to(bit) - 1, word.runs_up_to(bit) - 1);
                    runs[upper as usize].link(lower);
                    runs[lower as usize].link(upper);
                }
            }
        }
        runs
    }

    /// The number of the run that holds the open cell `pos`.
    pub(super) fn run_at(&self, pos: Pos) -> u32 {
        self.words[(pos.row + 1) * self.stride + pos.col / 64].runs_up_to(pos.col as u32 % 64) - 1
    }

    /// The numbers of the runs that `run` touches, above it and below it.
    #[inline(always)]
    pub(super) fn beside(&self, run: Run) -> [Range<u32>; 2] {
        [self.within(usize::from(run.row), run), self.within(usize::from(run.row) + 2, run)]
    }

    /// The runs in row number `line` of `words` that share a column with `run`.
    #[inline(always)]
    fn within(&self, line: usize, run: Run) -> Range<u32> {
        let word = |col: u16| self.words[line * self.stride + usize::from(col) / 64];
        let (left, right) = (u32::from(run.left) % 64, u32::from(run.right) % 64);
        let first = word(run.left).runs_up_to(left) - (word(run.left).open >> left & 1) as u32;
        first..word(run.right).runs_up_to(right)
    }
}
