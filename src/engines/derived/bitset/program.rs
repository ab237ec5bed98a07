//! The moves of one plane, compiled into masks and stencils.
//!
//! Within a plane the memory is fixed. A move that does not ask where the walker is then has one
//! effect for each offset and each pair of symbols under its two ends. The symbols with the same
//! effect make a mask, and no expression is left for the search to work out.

use std::rc::Rc;

use super::board::Mask;
use super::stencil::{Dilation, Stencil};
use super::tiling::Tiling;
use crate::engines::cross::Cross;
use crate::rules::Offset;

/// What a move does besides changing the walker's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effect {
    /// The plane of the new memory.
    pub(super) plane: u32,
    /// The index of the move in the rules.
    pub(super) by: u32,
    pub(super) price: i64,
}

/// A move, or a part of one, that has the same effect wherever it is made.
#[derive(Debug)]
pub(super) struct Action {
    /// The cells where it may begin, unless all may.
    pub(super) from: Option<Mask>,
    pub(super) reach: Reach,
    /// The cells where it may end.
    pub(super) to: Mask,
    pub(super) effect: Effect,
}

/// How an action gets from cell to cell.
#[derive(Clone, Debug)]
pub(super) enum Reach {
    Cross(Cross),
    Stencil(Rc<Stencil>),
    Square(Rc<Dilation>),
    Run(Rc<Run>),
    Twin,
}

/// One offset, taken again and again.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) step: Rc<Stencil>,
    /// The least and the most steps.
    pub(super) length: [i64; 2],
    /// The cells that each step may land on.
    pub(super) onto: Mask,
    /// Every cell of the plane may begin this run, and end it after one step. So it need not go on
    /// past a cell that was reached as cheaply, whose own run gets at least as far.
    pub(super) is_relayed: bool,
}

#[derive(Debug)]
pub(super) struct Program {
    /// The cells that may be goals in this plane.
    pub(super) goals: Mask,
    /// The free ones come first.
    pub(super) actions: Vec<Action>,
    /// How many actions are made at once. If some are free, the others wait until those have come to
    /// an end, by when a tile has gathered more states and the goal may have been found.
    pub(super) prompt: usize,
    /// The indices of the actions that cost nothing and stay in the plane.
    floods: Vec<usize>,
    /// The indices of the moves that could not be compiled.
    pub(super) interpreted: Vec<usize>,
    /// About how many words the actions touch for one tile.
    pub(super) words: usize,
}

impl Run {
    pub(super) fn new(
        offset: Offset,
        step: Rc<Stencil>,
        length: [i64; 2],
        onto: Mask,
        is_relayed: bool,
    ) -> Self {
        let goes_nowhere = offset.delta == [0; 3] && length[0] <= length[1];
        let length = if goes_nowhere { length.map(|steps| steps.min(1)) } else { length };
        Self { step, length, onto, is_relayed }
    }
}

impl Reach {
    /// Any one of these `offsets`, taken once.
    pub(super) fn of(tiling: &Tiling, offsets: &[[i64; 3]]) -> Self {
        let stencil = || Self::Stencil(Rc::new(Stencil::new(tiling, offsets.iter().copied())));
        Cross::of(offsets).map_or_else(stencil, Self::Cross)
    }

    pub(super) fn words(&self) -> usize {
        match self {
            Self::Cross(cross) => cross.ways().count(),
            Self::Stencil(stencil) => stencil.parts.len().div_ceil(4),
            Self::Square(square) => square.words(),
            Self::Run(_) | Self::Twin => 1,
        }
    }
}

impl Program {
    pub(super) fn new(
        plane: u32,
        goals: Mask,
        mut actions: Vec<Action>,
        interpreted: Vec<usize>,
    ) -> Self {
        actions.sort_by_key(|action| action.effect.price > 0);
        let free = actions.partition_point(|action| action.effect.price == 0);
        Self {
            goals,
            prompt: if free == 0 { actions.len() } else { free },
            floods: (0..free).filter(|&index| actions[index].effect.plane == plane).collect(),
            words: actions.iter().map(|action| action.reach.words()).sum(),
            actions,
            interpreted,
        }
    }

    /// Adds to `bits` all that they reach for nothing without leaving their tile or entering `barred`.
    #[inline(always)]
    pub(super) fn flood(&self, tile: usize, mut bits: u64, barred: u64) -> u64 {
        for Action { from, reach, to, .. } in self.floods.iter().map(|&index| &self.actions[index])
        {
            let (from, to) = (from.as_ref().map_or(!0, |from| from[tile]), to[tile] & !barred);
            bits = match reach {
                Reach::Cross(cross) => closure(bits, |bits| cross.within(bits & from) & to),
                Reach::Stencil(stencil) => {
                    match stencil.parts.iter().find(|it| it.stays_in_its_tile()) {
                        Some(part) => closure(bits, |bits| part.moved(bits & from) & to),
                        None => bits,
                    }
                }
                Reach::Square(_) | Reach::Run(_) | Reach::Twin => bits,
            };
        }
        bits
    }
}

/// Takes `step` until it finds nothing new.
#[inline(always)]
fn closure(mut bits: u64, step: impl Fn(u64) -> u64) -> u64 {
    loop {
        let more = bits | step(bits);
        if more == bits {
            return bits;
        }
        bits = more;
    }
}
