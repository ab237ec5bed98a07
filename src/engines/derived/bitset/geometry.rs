//! The offsets of one move in one case, and their stencils, each made when first needed.

use std::rc::Rc;

use super::allowance::Allowance;
use super::board::{Board, Mask};
use super::program::Reach;
use super::stencil::{Dilation, Part, Stencil};
use super::tiling::Tiling;
use crate::engines::cross::Cross;
use crate::model::{Facts, Failure};
use crate::rules::{By, Offset, Pattern, SymbolSet, listed, square};

/// The offset of a move that has none.
pub(super) const NOWHERE: Offset = Offset { dir: 0, delta: [0; 3] };

pub(super) struct Geometry {
    len: usize,
    /// How many rows and columns a square reaches.
    square: Option<[i64; 2]>,
    /// A square's offsets may be millions, so they are listed only if they are taken one by one.
    offsets: Vec<Offset>,
    onto: Option<Mask>,
    whole: Option<Reach>,
    steps: Vec<Option<Rc<Stencil>>>,
}

impl Geometry {
    pub(super) fn new(by: &By, facts: &Facts<'_>) -> Result<Self, Failure> {
        let (square, offsets) = match by {
            By::Square(reach) => {
                (Some(square(reach, facts).map(|[_, rows, cols]| [rows, cols])?), Vec::new())
            }
            _ => (None, offsets(by, facts)?),
        };
        let len = if square.is_some() { by.count(facts)? as usize } else { offsets.len() };
        Ok(Self { len, square, offsets, onto: None, whole: None, steps: Vec::new() })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn offset(
        &mut self,
        index: usize,
        allowance: &Allowance,
        facts: &Facts<'_>,
        by: &By,
    ) -> Result<Offset, Failure> {
        if self.offsets.is_empty() {
            allowance.hold::<(Offset, [Part; 5])>(self.len)?;
            self.offsets = offsets(by, facts)?;
        }
        Ok(self.offsets[index])
    }

    /// The stencil of one [`offset`](Self::offset), which must have been asked for.
    pub(super) fn step(&mut self, index: usize, tiling: &Tiling) -> Rc<Stencil> {
        self.steps.resize(self.len, None);
        let delta = self.offsets[index].delta;
        Rc::clone(self.steps[index].get_or_insert_with(|| Rc::new(Stencil::new(tiling, [delta]))))
    }

    /// The same as an action's reach.
    pub(super) fn single(&mut self, index: usize, tiling: &Tiling) -> Reach {
        let cross = Cross::of(&[self.offsets[index].delta]);
        cross.map_or_else(|| Reach::Stencil(self.step(index, tiling)), Reach::Cross)
    }

    /// The cells that a step may land on, which hold these `symbols`.
    pub(super) fn onto(&mut self, symbols: &SymbolSet, board: &Board<'_>) -> Result<Mask, Failure> {
        Ok(Rc::clone(match &mut self.onto {
            Some(onto) => onto,
            none => none.insert(board.mask(|code| symbols.contains(code))?),
        }))
    }

    /// All the offsets at once.
    pub(super) fn whole(&mut self, tiling: &Tiling) -> Reach {
        let build = || match self.square {
            Some([rows, cols]) => Reach::Square(Rc::new(Dilation::new(tiling, rows, cols))),
            None => Reach::of(tiling, &Vec::from_iter(self.offsets.iter().map(|it| it.delta))),
        };
        self.whole.get_or_insert_with(build).clone()
    }
}

/// This engine's own reading of `by`.
pub(super) fn offsets(by: &By, facts: &Facts<'_>) -> Result<Vec<Offset>, Failure> {
    let numbered = |(dir, delta)| Offset { dir, delta };
    Ok(match by {
        By::Pattern(pattern) => (0..).zip(of_pattern(*pattern)).map(numbered).collect(),
        By::Offsets(list) => (0..).zip(listed(list, facts)?).map(numbered).collect(),
        By::Stay | By::Twin => vec![NOWHERE],
        By::Square(reach) => {
            let [reach, rows, cols] = square(reach, facts)?;
            let (side, width) = (2 * reach + 1, 2 * cols + 1);
            let deltas =
                (0..(2 * rows + 1) * width).map(|at| [0, at / width - rows, at % width - cols]);
            let offset = |delta @ [_, row, col]: [i64; 3]| {
                let from_the_centre = row * side + col;
                let dir = side * side / 2 + from_the_centre - i64::from(from_the_centre > 0);
                (from_the_centre != 0).then_some(Offset { dir, delta })
            };
            deltas.filter_map(offset).collect()
        }
    })
}

/// The offsets of a pattern are the cells at certain distances, met on a clockwise walk round a ring.
fn of_pattern(pattern: Pattern) -> impl Iterator<Item = [i64; 3]> {
    let (radius, squared_distances) = match pattern {
        Pattern::Four | Pattern::Six => (1, 1..=1),
        Pattern::Eight => (1, 1..=2),
        Pattern::Knight => (2, 5..=5),
    };
    let step = move |&[_, row, col]: &[i64; 3]| match () {
        () if row == -radius && col < radius => Some([0, row, col + 1]),
        () if col == radius && row < radius => Some([0, row + 1, col]),
        () if row == radius && col > -radius => Some([0, row, col - 1]),
        () => Some([0, row - 1, col]),
    };
    (std::iter::successors(Some([0, -radius, 0]), step).take(8 * radius as usize))
        .filter(move |[_, row, col]| squared_distances.contains(&(row * row + col * col)))
        .chain([[-1, 0, 0], [1, 0, 0]].into_iter().filter(move |_| pattern == Pattern::Six))
}
