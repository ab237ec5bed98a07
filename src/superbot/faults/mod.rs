//! The catalogue of wrong Superbot solvers. Each is the [`sloppy`] solver with one setting changed.

mod sloppy;

use self::sloppy::{Key, RIGHT, Sloppy};
use super::Superbot;
use crate::faults::Fault;

pub(super) const FAULTS: &[Fault<Superbot>] = &[
    // Misread rules.
    Fault {
        name: "rotates-early",
        mistake: "The panel rotates before second P, not after it.",
        solve: |file| Sloppy { rotations: |time, period| (time + 1) / period, ..RIGHT }.solve(file),
    },
    Fault {
        name: "rotates-late",
        mistake: "The panel rotates after second P + 1, not after second P.",
        solve: |file| {
            Sloppy { rotations: |time, period| time.saturating_sub(1) / period, ..RIGHT }
                .solve(file)
        },
    },
    Fault {
        name: "rotates-left",
        mistake: "The buttons move to the left, not to the right.",
        solve: |file| Sloppy { rotations: |time, period| 3 * (time / period), ..RIGHT }.solve(file),
    },
    Fault {
        name: "cursor-turns-with-panel",
        mistake: "The cursor stays on its button when the panel rotates, so rotations have no effect.",
        solve: |file| Sloppy { rotations: |_, _| 0, ..RIGHT }.solve(file),
    },
    Fault {
        name: "cursor-does-not-wrap",
        mistake: "The cursor stops at the panel's ends.",
        solve: |file| Sloppy { wraps: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "never-waits",
        mistake: "Every second must move the cursor or the robot.",
        solve: |file| Sloppy { waits: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "left-right-swapped",
        mistake: "The left button moves the robot right, and the right button left.",
        solve: |file| Sloppy { panel: *b"RLUD", ..RIGHT }.solve(file),
    },
    Fault {
        name: "up-down-swapped",
        mistake: "The up button moves the robot down, and the down button up.",
        solve: |file| Sloppy { panel: *b"LRDU", ..RIGHT }.solve(file),
    },
    Fault {
        name: "sides-swapped",
        mistake: "Rows are checked against the width, and columns against the height.",
        solve: |file| Sloppy { bounds: |height, width| (width, height), ..RIGHT }.solve(file),
    },
    // Unsound visited sets.
    Fault {
        name: "visited-before-rotation",
        mistake: "The visited set holds the direction under the cursor from before the panel rotates.",
        solve: |file| Sloppy { key: Key::DirectionBeforeRotation, ..RIGHT }.solve(file),
    },
    Fault {
        name: "visited-by-slot",
        mistake: "The visited set holds the cell and the cursor's slot, and nothing of the time.",
        solve: |file| Sloppy { key: Key::Slot(|_| 1), ..RIGHT }.solve(file),
    },
    Fault {
        name: "visited-by-slot-and-phase",
        mistake: "The visited set holds the cursor's slot and the time mod P, but not how the panel stands.",
        solve: |file| Sloppy { key: Key::Slot(|period| period), ..RIGHT }.solve(file),
    },
    // State left over from the previous case.
    Fault {
        name: "stale-panel",
        mistake: "The panel is not put back between cases.",
        solve: |file| Sloppy { resets_panel: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "stale-board",
        mistake: "With no test for the edge, the robot walks onto what is left of an earlier, larger board.",
        solve: |file| Sloppy { bounds: |_, _| (10, 10), clears_board: false, ..RIGHT }.solve(file),
    },
    // Bit slips.
    Fault {
        name: "row-leak",
        mistake: "A step off the end of a row comes out in the next one.",
        solve: |file| Sloppy { leaks: true, ..RIGHT }.solve(file),
    },
    Fault {
        name: "lost-carry",
        mistake: "With the cells in two 64-bit words, a step to the right is not carried from one into the other.",
        solve: |file| Sloppy { carries: false, key: Key::Direction, ..RIGHT }.solve(file),
    },
    // Capacity.
    Fault {
        name: "nine-columns",
        mistake: "A row's buffer has no room for the tenth cell.",
        solve: |file| {
            Sloppy { bounds: |height, width| (height, width.min(9)), key: Key::Direction, ..RIGHT }
                .solve(file)
        },
    },
    Fault {
        name: "period-capped",
        mistake: "A table by time mod P has only 49 entries.",
        solve: |file| {
            Sloppy { rotations: |time, period| time / period.min(49), key: Key::Direction, ..RIGHT }
                .solve(file)
        },
    },
    Fault {
        name: "gives-up-at-100",
        mistake: "The search gives up after 100 seconds, one for each cell.",
        solve: |file| Sloppy { last_second: 100, key: Key::Direction, ..RIGHT }.solve(file),
    },
    Fault {
        name: "gives-up-just-short",
        mistake: "The search gives up one second short of the longest route known.",
        solve: |file| {
            Sloppy { last_second: LONGEST_ROUTE - 1, key: Key::Direction, ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "short-queue",
        mistake: "The queue has room for 390 of the 400 states.",
        solve: |file| Sloppy { most_states: 390, key: Key::Direction, ..RIGHT }.solve(file),
    },
    Fault {
        name: "short-ring",
        mistake: "The circular queue is just too short for the widest frontier known.",
        solve: |file| Sloppy { ring: WIDEST_FRONTIER, key: Key::Direction, ..RIGHT }.solve(file),
    },
];

/// From `extremes.txt`.
const LONGEST_ROUTE: u32 = 163;
const WIDEST_FRONTIER: usize = 72;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::case;
    use crate::{Engine, Generator, Seconds};

    #[test]
    fn without_a_mistake_the_sloppy_solver_is_right() {
        let file: Vec<_> = (0..200).map(|index| Generator::new().case(1, index)).collect();
        for key in [RIGHT.key, Key::Direction] {
            assert_eq!(Sloppy { key, ..RIGHT }.solve(&file), Engine::fastest().answers(&file));
        }
    }

    #[test]
    fn the_published_programs_fault_gives_its_wrong_answer() {
        let sloppy = Sloppy { key: Key::DirectionBeforeRotation, ..RIGHT };
        assert_eq!(sloppy.solve(&[case("2 2 1\n@.\n$.")]), [Seconds(Some(7))]);
    }
}
