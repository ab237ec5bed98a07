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
//!
//! [`lanes`] takes contest boards, straight from the [`text`] if it is clean. [`blocks`] takes large
//! ones, unless they are [`corridors`].

mod blocks;
mod corridors;
mod lanes;
mod text;

use fearless_simd::dispatch;

use super::{Seconds, Superbot, TRAP};
use crate::case::Case;
use crate::engine::Engine;
use crate::search::Corridors;
use crate::tuning::{Force, Tuning};

pub(super) fn engine(name: &str, tuning: Tuning) -> Engine<Superbot> {
    let engine = Engine::new(name, move |case| Ok(solve(case, tuning)));
    if tuning.force != Force::Nothing {
        return engine;
    }
    engine.with_stream(move |text, due, output| dispatch!(tuning.level, simd => text::stream(simd, text, due, output)))
}

fn solve(case: &Case<Superbot>, tuning: Tuning) -> Seconds {
    if let Some(board) = lanes::Board::of(case).filter(|_| tuning.force == Force::Nothing) {
        dispatch!(tuning.level, simd => lanes::solve(simd, &[board])[0])
    } else if let Some(maze) = Corridors::if_thin(case.grid(), TRAP, tuning) {
        corridors::solve(case, &maze)
    } else {
        dispatch!(tuning.level, simd => blocks::solve(simd, case))
    }
}
