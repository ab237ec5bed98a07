//! A claim about every board of one size, its proof, and the drawing of a counterexample.

use std::io;

use crate::circuit::{Bit, FALSE, Model};

/// A row and a column.
pub(crate) type Cell = [usize; 2];

/// A set of a board's cells, with a bit for each.
#[derive(Clone)]
pub(crate) struct Cells {
    size: [usize; 2],
    bits: Vec<Bit>,
}

impl Cells {
    pub(crate) fn from_fn(size: [usize; 2], bit: impl FnMut(Cell) -> Bit) -> Self {
        Self { size, bits: all_cells(size).map(bit).collect() }
    }

    /// Any subset of this one.
    pub(crate) fn any_subset(&self) -> Self {
        Self::from_fn(self.size, |cell| self.has(cell) & Bit::free())
    }

    /// No cell outside the board is in it.
    pub(crate) fn has(&self, [row, col]: Cell) -> Bit {
        if row < self.size[0] && col < self.size[1] {
            self.bits[row * self.size[1] + col]
        } else {
            FALSE
        }
    }

    /// Whether it has the cell from which a step by these rows and columns leads to `cell`.
    pub(crate) fn has_before(&self, [row, col]: Cell, [down, right]: [isize; 2]) -> Bit {
        self.has([row.wrapping_add_signed(-down), col.wrapping_add_signed(-right)])
    }

    pub(crate) fn any(&self) -> Bit {
        Bit::any(self.bits.iter().copied())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        all_cells(self.size)
    }
}

fn all_cells([rows, cols]: [usize; 2]) -> impl Iterator<Item = Cell> {
    (0..rows * cols).map(move |place| [place / cols, place % cols])
}

/// A claim that is built on the thread that proves it.
pub(crate) type Unbuilt = Box<dyn Fn() -> Claim + Send>;

/// That no board which meets the assumptions has any of the differences.
pub(crate) struct Claim {
    pub(crate) name: String,
    pub(crate) assumptions: Bit,
    /// A board must be able to have this too, so that the claim is not only about empty ones.
    pub(crate) witness: Bit,
    /// What could be wrong, where, and whether it is.
    pub(crate) differences: Vec<(String, Option<Cell>, Bit)>,
    /// For a counterexample: the open cells, and other sets with their titles.
    pub(crate) open: Cells,
    pub(crate) sets: Vec<(String, Cells)>,
}

pub(crate) enum Failure {
    /// It holds the counterexample.
    Refuted(String),
    /// No board meets the assumptions, so the claim would hold of any kernel.
    Empty,
    Solver(io::Error),
}

impl Claim {
    pub(crate) fn prove(&self) -> Result<(), Failure> {
        let solve = |bit: Bit| (self.assumptions & bit).solve().map_err(Failure::Solver);
        if let Some(model) = solve(Bit::any(self.differences.iter().map(|it| it.2)))? {
            return Err(Failure::Refuted(self.drawn(&model)));
        }
        solve(self.witness)?.map(drop).ok_or(Failure::Empty)
    }

    fn drawn(&self, model: &Model) -> String {
        let (what, place, _) =
            self.differences.iter().find(|it| model.has(it.2)).expect("the solver has set one");
        let mut text = match place {
            Some([row, col]) => format!(
                "At row {row}, column {col}, counted from 0 and shown in brackets: {what}.\n"
            ),
            None => format!("{what}.\n"),
        };
        for (title, set) in &self.sets {
            text += &format!("\n`o` marks {title}:\n");
            for cell in set.cells() {
                let symbol = match (model.has(set.has(cell)), model.has(self.open.has(cell))) {
                    (true, _) => 'o',
                    (false, true) => '.',
                    (false, false) => '#',
                };
                text.extend(if *place == Some(cell) {
                    ['[', symbol, ']']
                } else {
                    [' ', symbol, ' ']
                });
                text.extend((cell[1] + 1 == set.size[1]).then_some('\n'));
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circuit::TRUE;

    #[test]
    fn a_claim_fails_if_it_is_false_or_if_nothing_meets_its_assumptions() {
        let cells = Cells::from_fn([1, 2], |_| Bit::free());
        let [left, right] = [0, 1].map(|col| cells.has([0, col]));
        let prove = |assumptions| {
            let (open, sets) =
                (Cells::from_fn([1, 2], |_| TRUE), vec![("some".to_owned(), cells.clone())]);
            let differences = vec![("it is set".to_owned(), Some([0, 1]), right)];
            Claim { name: String::new(), assumptions, witness: left, differences, open, sets }
                .prove()
        };
        assert!(prove(!right).is_ok());
        assert!(
            matches!(prove(!left), Err(Failure::Refuted(board)) if board.ends_with(" . [o]\n"))
        );
        assert!(matches!(prove(!left & !right), Err(Failure::Empty)));
    }
}
