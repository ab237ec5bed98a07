//! The catalogue of wrong Candy Corn solvers. Each is the [`sloppy`] solver with one setting changed.

mod sloppy;

use self::sloppy::{RIGHT, Sloppy};
use super::{Corn, Walks};
use crate::faults::Fault;

pub(super) const FAULTS: &[Fault<Corn>] = &[
    // Misread rules.
    Fault {
        name: "left-right-swapped",
        mistake: "The left walk keeps the wall on the right, and the right walk on the left.",
        solve: |file| Sloppy { printed: Walks::swapped, ..RIGHT }.solve(file),
    },
    Fault {
        name: "first-heading-north",
        mistake: "The walker steps in through the door and then faces north, whichever side the door is on.",
        solve: |file| Sloppy { faces_inward: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "ahead-first",
        mistake: "The walker tries straight ahead before the wall's side.",
        solve: |file| Sloppy { turns: [0, 1, 3, 2], ..RIGHT }.solve(file),
    },
    Fault {
        name: "revisits-not-counted",
        mistake: "A walk counts each square only once.",
        solve: |file| Sloppy { counts_revisits: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "start-not-counted",
        mistake: "The answers count steps, not squares.",
        solve: |file| {
            let printed = |Walks { left, right, shortest }| Walks {
                left: left - 1,
                right: right - 1,
                shortest: shortest - 1,
            };
            Sloppy { printed, ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "leaves-at-first-sight",
        mistake: "A walker goes out as soon as the exit is beside them, on whichever side.",
        solve: |file| Sloppy { leaves_at_sight: true, ..RIGHT }.solve(file),
    },
    Fault {
        name: "sides-swapped",
        mistake: "Rows are checked against the width, and columns against the height.",
        solve: |file| Sloppy { bounds: |height, width| (width, height), ..RIGHT }.solve(file),
    },
    Fault {
        name: "shortest-of-the-walks",
        mistake: "The shorter of the two walks is taken for the shortest path.",
        solve: |file| {
            Sloppy {
                printed: |walks| Walks { shortest: walks.left.min(walks.right), ..walks },
                ..RIGHT
            }
            .solve(file)
        },
    },
    Fault {
        name: "cuts-corners",
        mistake: "The shortest path may step diagonally.",
        solve: |file| Sloppy { neighbours: 8, ..RIGHT }.solve(file),
    },
    // Unsound visited sets.
    Fault {
        name: "depth-first",
        mistake: "The search for the shortest path keeps a cell's first distance, but works from a stack.",
        solve: |file| Sloppy { is_breadth_first: false, ..RIGHT }.solve(file),
    },
    Fault {
        name: "three-visits",
        mistake: "A walk is taken to be in a loop when it enters a square for the fourth time.",
        solve: |file| Sloppy { most_visits: 3, ..RIGHT }.solve(file),
    },
    // State left over from the previous case.
    Fault {
        name: "stale-visited",
        mistake: "Between cases the visited set is cleared in a square of the maze's width, so a tall maze keeps old marks.",
        solve: |file| Sloppy { cleared_rows: |width| width, ..RIGHT }.solve(file),
    },
    Fault {
        name: "stale-maze",
        mistake: "With no test for the edge, the search leaves by the door into what is left of an earlier, larger maze.",
        solve: |file| Sloppy { bounds: |_, _| (40, 40), clears_maze: false, ..RIGHT }.solve(file),
    },
    // Bit slips.
    Fault {
        name: "row-leak",
        mistake: "A step off the end of a row comes out in the next one.",
        solve: |file| Sloppy { leaks: true, ..RIGHT }.solve(file),
    },
    Fault {
        name: "lost-carry",
        mistake: "With rows in 32-bit words, the search does not carry a step to the right from one word into the next.",
        solve: |file| Sloppy { carries: false, ..RIGHT }.solve(file),
    },
    // Capacity.
    Fault {
        name: "39-columns",
        mistake: "A row's buffer has no room for the fortieth cell.",
        solve: |file| {
            Sloppy { bounds: |height, width| (height, width.min(39)), ..RIGHT }.solve(file)
        },
    },
    Fault {
        name: "byte-distances",
        mistake: "Distances are kept in bytes.",
        solve: |file| {
            Sloppy { printed: |walks| Walks { shortest: walks.shortest % 256, ..walks }, ..RIGHT }
                .solve(file)
        },
    },
    Fault {
        name: "half-the-cells",
        mistake: "The shortest path is taken to have at most 800 squares, half of the cells.",
        solve: |file| {
            Sloppy {
                printed: |walks| Walks { shortest: walks.shortest.min(800), ..walks },
                ..RIGHT
            }
            .solve(file)
        },
    },
    Fault {
        name: "walk-of-1600",
        mistake: "A walk is cut off at 1,600 squares, one for each cell.",
        solve: |file| Sloppy { longest_walk: 1600, ..RIGHT }.solve(file),
    },
    Fault {
        name: "walk-just-short",
        mistake: "A walk is cut off one square short of the longest one known.",
        solve: |file| Sloppy { longest_walk: LONGEST_WALK - 1, ..RIGHT }.solve(file),
    },
    Fault {
        name: "short-queue",
        mistake: "The queue has room for the 38 × 38 inner cells, but not for the doors too.",
        solve: |file| Sloppy { most_cells: 38 * 38, ..RIGHT }.solve(file),
    },
    Fault {
        name: "short-ring",
        mistake: "The circular queue is just too short for the widest frontier known.",
        solve: |file| Sloppy { ring: WIDEST_FRONTIER, ..RIGHT }.solve(file),
    },
];

/// From `extremes.txt`.
const LONGEST_WALK: u32 = 1937;
const WIDEST_FRONTIER: usize = 172;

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
