//! The size of a run, which follows the program's speed.

use std::time::Duration;

use crate::model::{Case, take_cells};

/// The most cases in one run. With this many, the program's start-up is a small part of the run.
const MOST_CASES: usize = 4096;

const MOST_CELLS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    cells: usize,
}

impl Pace {
    /// The first run takes a few cases of up to `most_cells`.
    pub(super) fn new(most_cells: usize) -> Self {
        Self { cells: (2 * most_cells).max(400) }
    }

    /// At least one case, unless there are none.
    pub(super) fn take(&self, cases: &mut impl Iterator<Item = Case>) -> Vec<Case> {
        take_cells(cases, MOST_CASES, self.cells)
    }

    /// The last run took `work` beyond its start-up, and had `room` for it.
    pub(super) fn adjust(&mut self, work: Duration, room: Duration) {
        if work < room / 16 {
            self.cells *= 4;
        } else if work < room / 5 {
            self.cells *= 2;
        } else if work > room / 2 {
            self.cells /= 2;
        }
        self.cells = self.cells.clamp(1, MOST_CELLS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_grows_while_the_program_is_quick_and_halves_when_it_is_slow() {
        let after = |cells, percent| {
            let mut pace = Pace { cells };
            pace.adjust(Duration::from_millis(percent), Duration::from_millis(100));
            pace.cells
        };
        assert_eq!([6, 7, 19, 20, 50, 51].map(|it| after(100, it)), [400, 200, 200, 100, 100, 50]);
        assert_eq!([after(1, 99), after(MOST_CELLS, 0)], [1, MOST_CELLS]);
    }
}
