//! The statement as it reads: a panel that really rotates, a queue and a hash map.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Action, DIAMOND, ROBOT, Route, Seconds, Superbot, TRAP};
use crate::case::Case;
use crate::engine::Refusal;
use crate::grid::Pos;

const STATE_LIMIT: u64 = 1 << 23;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Button {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Game {
    robot: Pos,
    panel: [Button; 4],
    cursor: u8,
    seconds_since_rotation: u32,
}

pub(super) fn solve(case: &Case<Superbot>) -> Result<(Seconds, Route), Refusal> {
    let cells = case.grid().size().area() as u32;
    // A best route takes at most three seconds a cell, so it never sees a later rotation.
    let period = if case.period() > 50 { case.period().min(3 * cells + 1) } else { case.period() };
    Refusal::past(STATE_LIMIT, u64::from(cells) * 4 * 4 * u64::from(period))?;

    let panel = [Button::Left, Button::Right, Button::Up, Button::Down];
    let start = Game { robot: case.marker(ROBOT), panel, cursor: 0, seconds_since_rotation: 0 };
    let mut came_from = FxHashMap::default();
    came_from.insert(start, None);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((game, seconds)) = queue.pop_front() {
        if case.grid()[game.robot] == DIAMOND {
            let steps = std::iter::successors(came_from[&game], |(before, _)| came_from[before]);
            let mut actions: Vec<_> = steps.map(|(_, action)| action).collect();
            actions.reverse();
            return Ok((Seconds(Some(seconds)), Some(actions)));
        }
        for action in [Action::Press, Action::Wait, Action::CursorRight, Action::CursorLeft] {
            let next = play(case, period, game, action);
            came_from.entry(next).or_insert_with(|| {
                queue.push_back((next, seconds + 1));
                Some((game, action))
            });
        }
    }
    Ok((Seconds(None), None))
}

/// The game one second later.
fn play(case: &Case<Superbot>, period: u32, mut game: Game, action: Action) -> Game {
    match action {
        Action::Wait => {}
        Action::CursorLeft => game.cursor = if game.cursor == 0 { 3 } else { game.cursor - 1 },
        Action::CursorRight => game.cursor = if game.cursor == 3 { 0 } else { game.cursor + 1 },
        Action::Press => {
            let mut target = game.robot;
            match game.panel[usize::from(game.cursor)] {
                Button::Left => target.col = target.col.wrapping_sub(1),
                Button::Right => target.col += 1,
                Button::Up => target.row = target.row.wrapping_sub(1),
                Button::Down => target.row += 1,
            }
            if case.grid().get(target).is_some_and(|cell| cell != TRAP) {
                game.robot = target;
            }
        }
    }
    game.seconds_since_rotation += 1;
    if game.seconds_since_rotation == period {
        game.panel.rotate_right(1);
        game.seconds_since_rotation = 0;
    }
    game
}
