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
//! A rotation moves no bits. It renames the planes: the plane for `left` becomes the plane for
//! `down`, and so on round the panel.
//!
//! [`lanes`] solves contest boards, which [`text`] parses directly if the input is clean. Large
//! boards go to [`corridors`] if they are mazes, to [`presses`] if those have many loops, and
//! otherwise to [`blocks`].

mod blocks;
mod clock;
mod corridors;
mod lanes;
mod presses;
mod second;
mod text;

use fearless_simd::dispatch;

use super::{Seconds, TRAP};
use crate::engines::search::Corridors;
use crate::engines::variants::{Kernel, Variant};
use crate::model::{Case, Engine, Role};

/// The percentages of junctions at which [`presses`] beats both other searches.
const MIXED: std::ops::Range<usize> = 7..35;

/// `bitset`, and then its variants.
pub(super) fn engines() -> Vec<Engine> {
    let mut engines = Variant::engines(engine);
    let mixed = Variant { kernel: Kernel::Mixed, ..Variant::best() };
    engines.push(engine("bitset/mixed", mixed).in_role(Role::Variant));
    engines
}

fn engine(name: &str, variant: Variant) -> Engine {
    let engine = Engine::new(name, move |case| Ok(solve(case, variant)));
    if variant.kernel != Kernel::Auto {
        return engine;
    }
    engine.with_fast_path(move |text, due, output| dispatch!(variant.level, simd => text::fast_path(simd, text, due, output)))
}

fn solve(case: &Case, variant: Variant) -> Seconds {
    if let Some(board) = lanes::Board::of(case).filter(|_| variant.kernel == Kernel::Auto) {
        return dispatch!(variant.level, simd => lanes::solve(simd, &[board])[0]);
    }
    let kernel = variant.kernel.for_grid(case.grid(), TRAP, MIXED);
    if kernel == Kernel::Wide {
        return dispatch!(variant.level, simd => blocks::solve(simd, case));
    }
    let maze = Corridors::new(case.grid(), TRAP, variant.level);
    if kernel == Kernel::Mixed {
        presses::solve(case, maze)
    } else {
        dispatch!(variant.level, _ => corridors::solve(case, &maze))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::variants::REACHED;
    use crate::model::{Grid, LOOKAHEAD, Pos, Size};
    use crate::puzzles::superbot::{DIAMOND, OPEN, ROBOT, naive};
    use crate::testing::SUPERBOT;

    #[test]
    fn the_fast_path_takes_no_more_cases_than_are_due() {
        let fast_path = engine("bitset", Variant::best()).fast_path.unwrap();
        let text = ["2 2 1\n$@\n..\n".repeat(12).as_bytes(), &[0; LOOKAHEAD]].concat();
        for due in 0..14 {
            let mut output = Vec::new();
            assert_eq!(fast_path(&text, due, &mut output).cases, due.min(12));
            assert_eq!(output, b"1\n".repeat(due.min(12) as usize));
        }
    }

    #[test]
    fn a_lane_takes_boards_up_to_the_contests_size() {
        let board = |width: usize| {
            SUPERBOT.case(&format!(
                "2 {width} 1\n@${}\n{}",
                ".".repeat(width - 2),
                ".".repeat(width)
            ))
        };
        assert_eq!([10, 11].map(|width| lanes::Board::of(&board(width)).is_some()), [true, false]);
    }

    /// The two arms are five rows apart, so they are the same bits of the two words.
    #[test]
    fn a_lane_goes_on_when_both_halves_gain_the_same_cells() {
        let (arm, gap) = ("..........", ".*********");
        for period in 1..=12 {
            for row in 1..5 {
                let mut rows = [arm, gap, gap, gap, gap, ".........$"];
                rows[row] = "@*********";
                let case = SUPERBOT.case(&format!("6 10 {period}\n{}", rows.join("\n")));
                assert_eq!(
                    solve(&case, Variant::best()),
                    naive::solve(&case).unwrap().0,
                    "{case:?}"
                );
            }
        }
    }

    #[test]
    fn a_block_is_awake_in_time_for_a_robot_at_full_speed() {
        for start in 16..40 {
            let mut grid = Grid::filled(Size { height: 2, width: 40 }, OPEN);
            (grid[Pos { row: 0, col: start }], grid[Pos { row: 0, col: 0 }]) = (ROBOT, DIAMOND);
            // Left is under the cursor from the start, and up is two slots away.
            for (grid, turning) in [(grid.transposed(), 2), (grid, 0)] {
                let case = Case::flat(&SUPERBOT, grid, &[50]).unwrap();
                let seconds = solve(&case, Variant { kernel: Kernel::Wide, ..Variant::best() });
                assert_eq!(seconds, Seconds(Some(start as u32 + turning)), "{case:?}");
            }
        }
    }

    #[test]
    fn a_run_expects_a_straight_only_after_one() {
        let stairs = |Pos { row, col }| if col == row || col == row + 1 { OPEN } else { TRAP };
        let straight = |Pos { row, .. }| if row == 0 { OPEN } else { TRAP };
        let size = Size { height: 30, width: 30 };
        for (mut grid, row) in
            [(Grid::from_fn(size, stairs), 29), (Grid::from_fn(size, straight), 0)]
        {
            (grid[Pos { row: 0, col: 0 }], grid[Pos { row, col: 29 }]) = (ROBOT, DIAMOND);
            REACHED.take();
            solve(
                &Case::flat(&SUPERBOT, grid, &[5]).unwrap(),
                Variant { kernel: Kernel::Thin, ..Variant::best() },
            );
            assert_eq!(REACHED.take().contains(&"superbot: straight"), row == 0);
        }
    }

    #[test]
    fn the_fast_path_takes_boards_of_every_contest_size() {
        let fast_path = engine("bitset", Variant::best()).fast_path.unwrap();
        for (height, line_end) in (2..=10).flat_map(|height| [(height, "\n"), (height, "\r\n")]) {
            for width in 2..=10 {
                let (rest, row) = (".".repeat(width - 2), ".".repeat(width) + "\n");
                let text = format!("{height} {width} 1\n$@{rest}\n{}", row.repeat(height - 1));
                let text = text.replace('\n', line_end);
                let padded = [text.as_bytes(), &[0; LOOKAHEAD]].concat();
                assert_eq!(fast_path(&padded, 1, &mut Vec::new()).bytes, text.len(), "{text}");
            }
        }
    }
}
