//! Mazes beyond the contest's size, one at a time.

use crate::case::Case;
use crate::corn::{Corn, EXIT, START, WALL, Walks};
use crate::grid::Pos;
use crate::tuning::{Tuning, took};

/// `None` if the exit is unreachable.
pub(super) fn solve(case: &Case<Corn>, tuning: Tuning) -> Option<Walks> {
    took("corn: large");
    let (left, right) = (left_walk(case)?, walk(case, case.marker(EXIT), START)?);
    Some(Walks { left, right, shortest: shortest(case, tuning) })
}

pub(in crate::corn) fn left_walk(case: &Case<Corn>) -> Option<u32> {
    walk(case, case.marker(START), EXIT)
}

/// The squares of the left walk from `door` until the walker is in a door again, if that one is `goal`.
fn walk(case: &Case<Corn>, door: Pos, goal: u8) -> Option<u32> {
    let (cells, size) = (case.grid().cells(), case.grid().size());
    let (row, last) = (size.width as isize, Pos { row: size.height - 1, col: size.width - 1 });
    // The step ahead, and the step to the left.
    let (mut ahead, mut left) = match door {
        Pos { row: 0, .. } => (row, 1),
        Pos { col: 0, .. } => (1, -row),
        _ if door.row == last.row => (-row, -1),
        _ => (-1, row),
    };
    let is_wall = |cell: usize, step| cells[cell.wrapping_add_signed(step)] == WALL;
    let mut cell = door.row * size.width + door.col;
    if is_wall(cell, ahead) {
        return None;
    }
    for squares in 2.. {
        cell = cell.wrapping_add_signed(ahead);
        if matches!(cells[cell], START | EXIT) {
            return (cells[cell] == goal).then_some(squares);
        }
        (ahead, left) = match () {
            () if !is_wall(cell, left) => (left, -ahead),
            () if !is_wall(cell, ahead) => (ahead, left),
            () if !is_wall(cell, -left) => (-left, ahead),
            () => (-ahead, -left),
        };
    }
    unreachable!("a wall leads back to the door at the latest")
}

/// Sweeps every row once a level.
fn shortest(case: &Case<Corn>, tuning: Tuning) -> u32 {
    let size = case.grid().size();
    let stride = size.width.div_ceil(64) + 1;
    let locate = |pos: Pos| ((pos.row + 1) * stride + pos.col / 64, 1 << (pos.col % 64));
    let mut open = vec![0; (size.height + 2) * stride];
    for (row, cells) in case.grid().rows().enumerate() {
        for word in 0..stride - 1 {
            open[(row + 1) * stride + word] = fearless_simd::dispatch!(tuning.level, simd => crate::simd::open_word(simd, cells, word, WALL));
        }
    }
    let ((start, start_bit), (exit, exit_bit)) =
        (locate(case.marker(START)), locate(case.marker(EXIT)));
    let (mut now, mut next) = (vec![0_u64; open.len()], vec![0; open.len()]);
    now[start] = start_bit;
    let mut squares = 1;
    while now[exit] & exit_bit == 0 {
        for at in stride..open.len() - stride {
            let sideways = now[at] << 1 | now[at] >> 1 | now[at - 1] >> 63 | now[at + 1] << 63;
            next[at] = open[at] & (sideways | now[at - stride] | now[at + stride]);
        }
        std::mem::swap(&mut now, &mut next);
        squares += 1;
    }
    squares
}
