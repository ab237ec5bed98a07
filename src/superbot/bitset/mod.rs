//! Whole frontiers per instruction: one bit plane for each direction under the cursor.
//!
//! A plane holds every cell where the robot can be by now with that direction under the cursor.
//! Waiting is allowed, so planes only grow, and need no time in them. In one second a plane gains
//! its own shift (a press) and the two planes beside it on the panel (a cursor move):
//!
//! ```text
//!  right     shifted    left|up    open       right, a second later
//!  . . .     . . .      . 1 .      1 1 1      . 1 .
//!  1 . .  |  . 1 .  |   . . .   &  1 1 0  =   1 1 .
//! ```
//!
//! A rotation moves no bits. It renames the planes: who had `left` now has `down`, and so on
//! round the panel.

mod blocks;
mod lanes;
mod text;

use super::{Seconds, Superbot};
use crate::case::Case;
use crate::engine::Engine;
use crate::tuning::Tuning;

pub(super) fn engine(name: &str, tuning: Tuning) -> Engine<Superbot> {
    let engine = Engine::new(name, move |case| Ok(solve(case, tuning)));
    if tuning.as_large {
        return engine;
    }
    engine.with_stream(move |text, due, output| {
        tuning.simd.run(
            #[inline(always)]
            |simd| text::stream(simd, text, due, output),
        )
    })
}

fn solve(case: &Case<Superbot>, tuning: Tuning) -> Seconds {
    let board = lanes::Board::of(case).filter(|_| !tuning.as_large);
    tuning.simd.run(
        #[inline(always)]
        |simd| match board {
            Some(board) => {
                let mut batch = lanes::Batch::EMPTY;
                batch.set(0, board);
                batch.solve()[0]
            }
            None => blocks::solve(simd, case),
        },
    )
}
