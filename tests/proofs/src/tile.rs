//! The claim that a step on a tile of 8×8 cells, with its hand-over to the tiles beside it, is a step on the grid.

use std::array::from_fn;

use crate::circuit::{Bit, TRUE};
use crate::claim::{Cell, Cells, Claim, Unbuilt};
use crate::engines::cross::Cross;
use crate::words::Bits;

/// The board is 3×3 tiles, and the steps begin in the middle one.
const SIZE: [usize; 2] = [24, 24];
const STRIDE: usize = 3;
const MIDDLE: usize = 4;

const WAYS: [(&str, [isize; 2]); 4] =
    [("up", [-1, 0]), ("left", [0, -1]), ("right", [0, 1]), ("down", [1, 0])];

/// The tile of a cell, and its bit there.
fn locate([row, col]: Cell) -> (usize, usize) {
    (row / 8 * STRIDE + col / 8, row % 8 * 8 + col % 8)
}

/// Each way of `cross` leads just where the rule says, if it is `taken`, and else nowhere.
fn claim(cross: Cross, taken: [bool; 4]) -> Claim {
    let bits = Bits::<64>(from_fn(|_| Bit::free()));
    let spread = |parts: &[(usize, Bits<64>)]| {
        Cells::from_fn(SIZE, |cell| {
            Bit::any(
                parts.iter().filter(|it| it.0 == locate(cell).0).map(|it| it.1.0[locate(cell).1]),
            )
        })
    };
    let (from, steps, beyond) =
        (spread(&[(MIDDLE, bits)]), cross.steps(bits), cross.beyond(MIDDLE, STRIDE, bits));
    let mut differences = Vec::new();
    for (way, (name, step)) in WAYS.into_iter().enumerate() {
        let given = spread(&[(MIDDLE, steps[way]), beyond[way]]);
        let differs = |cell| given.has(cell) ^ from.has_before(cell, step) & taken[way].into();
        differences.extend(
            from.cells()
                .map(|cell| (format!("the step {name} is wrong"), Some(cell), differs(cell))),
        );
    }
    let all = steps.into_iter().fold(Bits::ZERO, |all, way| all | way);
    differences.push((
        "The steps within the tile are not those of its ways".to_owned(),
        None,
        cross.within(bits).differs_from(all),
    ));
    let leaves = Bit::any(beyond.map(|(_, cells)| cells.any()));
    differences.push((
        "The test for the rim is wrong".to_owned(),
        None,
        cross.at_the_rim(bits).any() ^ leaves,
    ));

    let names = Vec::from_iter(WAYS.iter().zip(taken).filter(|it| it.1).map(|(way, _)| way.0));
    Claim {
        name: format!("a tile, with the ways {names:?}"),
        assumptions: TRUE,
        witness: from.any(),
        differences,
        open: Cells::from_fn(SIZE, |_| TRUE),
        sets: vec![("the cells that the steps begin on".to_owned(), from)],
    }
}

pub(crate) fn claims() -> (Vec<Unbuilt>, &'static str) {
    let mut all: Vec<Unbuilt> = vec![Box::new(|| claim(Cross::ALL, [true; 4]))];
    for taken in (0..16).map(|set| from_fn(|way| set >> way & 1 == 1)) {
        let offsets = WAYS
            .iter()
            .zip(taken)
            .filter(|it| it.1)
            .map(|((_, [down, right]), _)| [0, *down as i64, *right as i64]);
        let cross = Cross::of(&Vec::from_iter(offsets)).expect("they are four-way steps");
        all.push(Box::new(move || claim(cross, taken)));
    }
    (all, "a tile's step and hand-over for every set of ways")
}
