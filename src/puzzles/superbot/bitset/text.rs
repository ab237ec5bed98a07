//! The fast path, which answers contest boards straight from the text, without building a `Case`.

use fearless_simd::prelude::*;

use super::lanes::{self, Board, MOST_LANES};
use super::second::{HALF_ROWS, MAX_SIDE};
use crate::cases::read::exact;
use crate::engines::simd::matches;
use crate::engines::variants::mark_reached;
use crate::model::Progress;
use crate::puzzles::superbot::{DIAMOND, FORMAT, OPEN, ROBOT, Seconds, TRAP, UNREACHABLE};

/// For each length of a line, where the line feeds of five rows stand.
const LINE_FEEDS: [u64; MAX_SIDE + 3] = {
    let mut masks = [0; _];
    let mut stride = 1;
    while stride < masks.len() {
        // A geometric series: one bit in every `stride`.
        masks[stride] = (((1 << (HALF_ROWS * stride)) - 1) / ((1 << stride) - 1)) << (stride - 1);
        stride += 1;
    }
    masks
};

/// A [`FastPath`](crate::model::FastPath).
#[inline(always)]
pub(super) fn fast_path<S: Simd>(simd: S, text: &[u8], due: u64, output: &mut Vec<u8>) -> Progress {
    let mut progress = Progress::default();
    let mut batch = [Board::default(); MOST_LANES];
    loop {
        let mut boards = 0;
        while boards < S::u64s::LEN && progress.cases < due {
            let Some((board, bytes, rows)) = parse(simd, &text[progress.bytes..]) else { break };
            batch[boards] = board;
            boards += 1;
            progress.add(bytes, rows);
        }
        if boards == 0 {
            return progress;
        }
        mark_reached("superbot: text");
        for &Seconds(answer) in &lanes::solve(simd, &batch[..boards])[..boards] {
            match answer {
                Some(seconds) => exact::print(seconds, b'\n', output),
                None => output.extend(UNREACHABLE.bytes().chain([b'\n'])),
            }
        }
    }
}

/// Parses the board at the start of `text`, and returns it with its length in bytes and its height.
#[inline(always)]
fn parse<S: Simd>(simd: S, text: &[u8]) -> Option<(Board, usize, usize)> {
    let ([height, width, period], line_end, rows) = exact::header(text)?;
    let sides = FORMAT.min_side..=MAX_SIDE;
    if !sides.contains(&height) || !sides.contains(&width) || period == 0 {
        return None;
    }
    let (stride, upper_rows) = (width + line_end, height.min(HALF_ROWS));
    let mut board = Board { stride: stride as u64, period: period as u64, ..Board::default() };
    for (half, (first, count)) in
        [(0, upper_rows), (upper_rows, height - upper_rows)].into_iter().enumerate()
    {
        let bytes = rows.get(first * stride..)?.first_chunk()?;
        let within = (1 << (count * stride)) - 1;
        board.robot[half] = matches(simd, bytes, ROBOT) & within;
        board.diamond[half] = matches(simd, bytes, DIAMOND) & within;
        board.open[half] =
            (matches(simd, bytes, OPEN) & within) + board.robot[half] + board.diamond[half];
        let cells = board.open[half] + (matches(simd, bytes, TRAP) & within);
        let line_feeds = LINE_FEEDS[stride] & within;
        let returns = if line_end == 2 { line_feeds >> 1 } else { 0 };
        if cells != within - line_feeds - returns
            || matches(simd, bytes, b'\n') & within != line_feeds
            || returns != 0 && matches(simd, bytes, b'\r') & within != returns
        {
            return None;
        }
    }
    let is_single = |[upper, lower]: [u64; 2]| upper.count_ones() + lower.count_ones() == 1;
    let bytes = text.len() - rows.len() + height * stride;
    (is_single(board.robot) && is_single(board.diamond)).then_some((board, bytes, height))
}
