//! BOJ 2178: the fewest cells on a way from corner to corner, with the crates of AtCoder.

use std::collections::VecDeque;

use itertools::Itertools;
use proconio::{input, marker::Bytes};

fn main() {
    input!(rows: usize, cols: usize, grid: [Bytes; rows]);
    let mut cells = grid.iter().map(|_| vec![0; cols]).collect_vec();
    cells[0][0] = 1;
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    while let Some((row, col)) = queue.pop_front() {
        // Optimised, a step past the first line wraps round to one that is past the last.
        for (r, c) in [(row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)] {
            if r < rows && c < cols && grid[r][c] == b'1' && cells[r][c] == 0 {
                cells[r][c] = cells[row][col] + 1;
                queue.push_back((r, c));
            }
        }
    }
    println!("{}", cells[rows - 1][cols - 1]);
}
