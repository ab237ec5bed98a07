//! The catalogue of wrong Path solvers. Each is the [`sloppy`] solver with one setting changed.

mod sloppy;

use self::sloppy::{Order, RIGHT, Sloppy};
use super::Path;
use crate::faults::Fault;

pub(super) const FAULTS: &[Fault<Path>] = &[
    // Misread rules.
    Fault {
        name: "counts-squares",
        mistake: "The answer counts squares, not steps.",
        solve: |file| Sloppy { printed: |steps| steps.map(|steps| steps + 1), ..RIGHT }.solve(file),
    },
    Fault {
        name: "zero-for-no-way",
        mistake: "Where there is no way the answer is 0, not -1.",
        solve: |file| Sloppy { printed: |steps| steps.or(Some(0)), ..RIGHT }.solve(file),
    },
    Fault {
        name: "cuts-corners",
        mistake: "The path may step diagonally.",
        solve: |file| Sloppy { neighbours: 8, ..RIGHT }.solve(file),
    },
    Fault {
        name: "sides-swapped",
        mistake: "Rows are checked against the width, and columns against the height.",
        solve: |file| Sloppy { bounds: |height, width| (width, height), ..RIGHT }.solve(file),
    },
    Fault {
        name: "walks-outside",
        mistake: "With no test for the edge, the path may run below the grid or to the right of it.",
        solve: |file| {
            Sloppy { bounds: |height, width| (height + 1, width + 1), outside: b'.', ..RIGHT }
                .solve(file)
        },
    },
    // Unsound visited sets.
    Fault {
        name: "depth-first",
        mistake: "The search keeps a cell's first distance, but works from a stack.",
        solve: |file| Sloppy { order: Order::Newest, ..RIGHT }.solve(file),
    },
    Fault {
        name: "a-star-marks-early",
        mistake: "A* marks a cell as visited when it is pushed, though a shorter way to it may follow.",
        solve: |file| Sloppy { order: Order::Promising, ..RIGHT }.solve(file),
    },
    // State left over from the previous case.
    Fault {
        name: "stale-visited",
        mistake: "Between cases the visited set is cleared in a square of the grid's width, so a tall grid keeps old marks.",
        solve: |file| Sloppy { cleared_rows: |width| width, ..RIGHT }.solve(file),
    },
    Fault {
        name: "stale-grid",
        mistake: "With no test for the edge, the path runs through what is left of an earlier, larger grid.",
        solve: |file| Sloppy { bounds: |_, _| (100, 100), clears_grid: false, ..RIGHT }.solve(file),
    },
    // Bit slips.
    Fault {
        name: "row-leak",
        mistake: "A step off the end of a row comes out in the next one.",
        solve: |file| Sloppy { leaks: true, ..RIGHT }.solve(file),
    },
    Fault {
        name: "lost-carry",
        mistake: "With rows in 64-bit words, a step to the right is not carried from one word into the next.",
        solve: |file| Sloppy { carries: false, ..RIGHT }.solve(file),
    },
    // Capacity.
    Fault {
        name: "99-columns",
        mistake: "A row's buffer has no room for the hundredth cell.",
        solve: |file| {
            Sloppy { bounds: |height, width| (height, width.min(99)), ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "byte-distances",
        mistake: "Distances are kept in bytes.",
        solve: |file| {
            Sloppy { printed: |steps| steps.map(|steps| steps % 256), ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "gives-up-at-6000",
        mistake: "The search gives up after 6,000 steps, safely more than a serpentine has.",
        solve: |file| {
            Sloppy { printed: |steps| steps.filter(|&steps| steps <= 6000), ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "gives-up-just-short",
        mistake: "The search gives up one step short of the longest path known.",
        solve: |file| {
            Sloppy { printed: |steps| steps.filter(|&steps| steps < LONGEST_PATH), ..RIGHT }
                .solve(file)
        },
    },
    Fault {
        name: "short-queue",
        mistake: "The queue has room for 9,990 of the 10,000 cells.",
        solve: |file| Sloppy { most_cells: 9990, ..RIGHT }.solve(file),
    },
    Fault {
        name: "short-ring",
        mistake: "The circular queue is just too short for the widest frontier known.",
        solve: |file| Sloppy { ring: WIDEST_FRONTIER, ..RIGHT }.solve(file),
    },
];

/// From `extremes.txt`.
const LONGEST_PATH: u32 = 6540;
const WIDEST_FRONTIER: usize = 679;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Generator};

    #[test]
    fn without_a_mistake_the_sloppy_solver_is_right() {
        let file: Vec<_> = (0..200).map(|index| Generator::new().case(1, index)).collect();
        assert_eq!(RIGHT.solve(&file), Engine::fastest().answers(&file));
    }
}
