//! Frontier rows as words, and table-driven walks.
//!
//! Contest mazes go through in batches, since one walk or one search alone would leave the
//! processor waiting on its own last step. The right walk from `S` is the left walk from `E`
//! backwards, so there is only one kind of walker.

mod checkerboard;
mod large;
mod text;
mod walkers;

use fearless_simd::{Simd, dispatch};

pub(super) use self::large::left_walk;
use self::text::Maze;
use super::{Corn, Walks};
use crate::case::Case;
use crate::engine::{Engine, LOOKAHEAD, Progress, Refusal};
use crate::input::clean;
use crate::tuning::{Force, Tuning, took};

/// The longest side that a batch takes.
const MAX_SIDE: usize = 40;

/// The mazes in a batch: many, because lanes stand idle while its last ones finish.
const BATCH: usize = 128;

pub(super) fn engine(name: &str, tuning: Tuning) -> Engine<Corn> {
    let engine = Engine::new(name, move |case| solve(case, tuning).ok_or(Refusal::BrokenPromise));
    if tuning.force != Force::Nothing {
        return engine;
    }
    engine.with_stream(
        move |text, due, output| dispatch!(tuning.level, simd => stream(simd, text, due, output)),
    )
}

fn solve(case: &Case<Corn>, tuning: Tuning) -> Option<Walks> {
    let size = case.grid().size();
    if tuning.force != Force::Nothing || size.height.max(size.width) > MAX_SIDE {
        return large::solve(case, tuning);
    }
    let padded = [case.grid().cells(), &[0; LOOKAHEAD]].concat();
    dispatch!(tuning.level, simd => {
        let maze = Maze::new(simd, &padded, size, size.width).expect("a case is well-formed");
        solve_batch(simd, &[maze], &mut walkers::Arena::new()).pop()
    })
}

/// The answers up to the first maze whose exit is unreachable.
#[inline(always)]
fn solve_batch<S: Simd>(simd: S, mazes: &[Maze<'_>], arena: &mut walkers::Arena) -> Vec<Walks> {
    let mut walks = Vec::with_capacity(mazes.len());
    for mazes in mazes.chunks(walkers::MAZES) {
        walks.extend_from_slice(&arena.walk(simd, mazes)[..mazes.len()]);
    }
    let reachable = walks.iter().map_while(|&[left, right]| left.zip(right));
    let shortest = checkerboard::shortest(simd, &mazes[..reachable.clone().count()]);
    reachable
        .zip(shortest)
        .map(|((left, right), shortest)| Walks { left, right, shortest })
        .collect()
}

/// A [`Stream`](crate::engine::Stream).
#[inline(always)]
fn stream<S: Simd>(simd: S, text: &[u8], due: u64, output: &mut Vec<u8>) -> Progress {
    let mut progress = Progress::default();
    let (mut mazes, mut lengths, mut arena) = (Vec::new(), [0; BATCH], None);
    loop {
        mazes.clear();
        let mut rest = &text[progress.bytes..];
        while mazes.len() < BATCH && progress.cases + (mazes.len() as u64) < due {
            let Some((maze, bytes)) = Maze::parse(simd, rest) else { break };
            (lengths[mazes.len()], rest) = (bytes, &rest[bytes..]);
            mazes.push(maze);
        }
        if mazes.is_empty() {
            return progress;
        }
        took("corn: text");
        let answers = solve_batch(simd, &mazes, arena.get_or_insert_with(walkers::Arena::new));
        for ((walks, maze), bytes) in answers.iter().zip(&mazes).zip(lengths) {
            clean::print(walks.left, b' ', output);
            clean::print(walks.right, b' ', output);
            clean::print(walks.shortest, b'\n', output);
            progress.add(bytes, maze.size.height);
        }
        if answers.len() < BATCH {
            return progress;
        }
    }
}
