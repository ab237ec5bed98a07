//! A contest maze where it lies in the text, validated by vector compares.

use fearless_simd::Simd;

use super::MAX_SIDE;
use crate::cases::read::exact;
use crate::engines::simd::matches;
use crate::engines::unrolled::Unrolled;
use crate::model::{Pos, Size};
use crate::puzzles::corn::{EXIT, FORMAT, OPEN, START, WALL};

pub(super) struct Maze<'a> {
    /// The rows, and at least 64 bytes after the start of the last.
    pub(super) text: &'a [u8],
    /// The bytes from one row to the next.
    pub(super) stride: usize,
    pub(super) size: Size,
    /// The positions of `S` and `E`, in that order.
    pub(super) doors: [Pos; 2],
    /// For each row, a bit for every `.`.
    pub(super) open: [u64; MAX_SIDE],
}

impl<'a> Maze<'a> {
    /// Parses the maze at the start of `text`, and returns it with its length in bytes.
    #[inline(always)]
    pub(super) fn parse(simd: impl Simd, text: &'a [u8]) -> Option<(Self, usize)> {
        let ([width, height], line_end, rows) = exact::header(text)?;
        let sides = FORMAT.min_side..=MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return None;
        }
        let maze = Self::new(simd, rows, Size { height, width }, width + line_end)?;
        let bytes = text.len() - rows.len() + height * maze.stride;
        Some((maze, bytes))
    }

    /// `None` unless the rows are a well-formed maze, with LF or CRLF in any gaps between them.
    #[inline(always)]
    pub(super) fn new(simd: impl Simd, text: &'a [u8], size: Size, stride: usize) -> Option<Self> {
        let Size { height, width } = size;
        let within = (1 << width) - 1;
        let (mut open, mut doors, mut any_open) = ([0; MAX_SIDE], [None; 2], 0);
        for (row, open) in open[..height].iter_mut().enumerate() {
            let bytes: &[u8; 64] = text.get(row * stride..)?.first_chunk()?;
            if !matches!(bytes[width..stride], [] | [b'\n'] | [b'\r', b'\n']) {
                return None;
            }
            *open = matches(simd, bytes, OPEN) & within;
            any_open |= *open;
            let mut others = within - *open - (matches(simd, bytes, WALL) & within);
            while others != 0 {
                let col = others.trailing_zeros() as usize;
                others &= others - 1;
                let door = [START, EXIT].iter().position(|&door| door == bytes[col])?;
                if doors[door].replace(Pos { row, col }).is_some() {
                    return None;
                }
            }
        }
        let doors @ [start, exit] = [doors[0]?, doors[1]?];
        let holes = [open[0], open[height - 1], any_open & 1, any_open >> (width - 1)];
        let is_sound = holes == [0; 4]
            && doors.unrolled(|door| size.edges_at(door)) == [1; 2]
            && start.manhattan(exit) > 1;
        is_sound.then_some(Self { text, stride, size, doors, open })
    }

    /// The cell behind a door.
    #[inline(always)]
    pub(super) fn inside(&self, door: Pos) -> Pos {
        Pos {
            row: door.row.max(1).min(self.size.height - 2),
            col: door.col.max(1).min(self.size.width - 2),
        }
    }
}
