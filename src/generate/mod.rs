//! The one generator. proptest, libFuzzer and the commands all draw from it.
//!
//! A [`Family`] chooses the size, the parameters and the pattern of walls. The puzzle's own
//! [`generate`](Puzzle::generate) makes a legal grid of that.

mod champions;
mod dice;
mod draw;
mod family;
mod nudge;
mod terrain;
#[cfg(test)]
mod tests;
mod uniform;

use std::fmt;
use std::marker::PhantomData;

pub(crate) use self::champions::champions;
pub(crate) use self::dice::Dice;
pub use self::draw::Draw;
use self::family::Twist;
pub(crate) use self::family::{FAMILIES, Family};
pub(crate) use self::uniform::uniform_case;
use crate::case::Case;
use crate::format::{Format, Limits, MAX_SIDE, Parameter};
use crate::grid::{Grid, Size};
use crate::puzzle::Puzzle;
use crate::words::grouped;

/// The longest side drawn beyond the contest's limits, unless a size is given.
const LONGEST_DRAWN: usize = 256;

/// Beyond the contest's limits, cells × parameter stays below this. The reference engines keep
/// a state for each pair, and could not check more.
const STATE_BUDGET: usize = 16_000;

/// A family or size that the puzzle does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GeneratorError(String);

/// A source of legal cases, and a proptest [`Strategy`](proptest::strategy::Strategy) for them.
///
/// ```
/// use gridproof::{Corn, Generator, Size};
///
/// let mazes = Generator::<Corn>::new().family("maze")?.size(Size { height: 9, width: 21 })?;
/// assert_eq!(mazes.case(1, 0).grid().size().width, 21);
/// # Ok::<(), gridproof::GeneratorError>(())
/// ```
pub struct Generator<P> {
    families: Vec<&'static Family>,
    size: Option<Size>,
    limits: Limits,
    puzzle: PhantomData<fn() -> P>,
}

impl<P: Puzzle> Generator<P> {
    /// Every family, in mixed sizes within the contest's limits.
    pub fn new() -> Self {
        Self::within(Limits::Contest)
    }

    pub(crate) fn within(limits: Limits) -> Self {
        Self { families: Family::of::<P>().collect(), size: None, limits, puzzle: PhantomData }
    }

    /// Also draws some sides up to 256, and parameters beyond the contest's.
    #[must_use]
    pub fn beyond_contest(self) -> Self {
        Self { limits: Limits::Beyond, ..self }
    }

    /// The names of the puzzle's families, such as `maze`, `spiral` and `thin`.
    pub fn families() -> impl Iterator<Item = &'static str> {
        Family::of::<P>().map(|family| family.name)
    }

    /// Only this family.
    ///
    /// # Errors
    ///
    /// If the puzzle has no such family; the message names those that it has.
    pub fn family(self, name: &str) -> Result<Self, GeneratorError> {
        let family = Family::of::<P>().find(|family| family.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::families().collect();
            let (puzzle, name, names) =
                (P::FORMAT.name, crate::words::quoted(name), names.join(", "));
            GeneratorError(format!("{puzzle} has no family {name}; it has {names}"))
        })?;
        Self { families: vec![family], ..self }.fitted()
    }

    /// Only this size, which may be beyond the contest's.
    ///
    /// # Errors
    ///
    /// If a side is below the puzzle's shortest or above 8,192, or the markers do not fit.
    pub fn size(self, size: Size) -> Result<Self, GeneratorError> {
        let Format { name, min_side, markers, .. } = P::FORMAT;
        if ![size.height, size.width].iter().all(|side| (min_side..=MAX_SIDE).contains(side)) {
            let max = grouped(MAX_SIDE as u64);
            return Err(GeneratorError(format!(
                "the sides of a {name} case are from {min_side} to {max}"
            )));
        }
        if size.area() < markers.len() {
            return Err(GeneratorError(format!(
                "a {name} case has at least {} cells",
                markers.len()
            )));
        }
        Self { size: Some(size), ..self }.fitted()
    }

    /// The champions have one size, so any other rules them out.
    fn fitted(self) -> Result<Self, GeneratorError> {
        let side = P::FORMAT.max_side;
        let fits = self.size.is_none_or(|size| size == Size { height: side, width: side });
        Some(if fits { self } else { self.without_champions() })
            .filter(|fitted| !fitted.families.is_empty())
            .ok_or_else(|| {
                GeneratorError(format!("the family `extreme` has only the size {side}x{side}"))
            })
    }

    pub(crate) fn without_champions(mut self) -> Self {
        self.families.retain(|family| family.twist != Twist::Extreme);
        self
    }

    /// Case number `index` of the run with this `seed`; the same on every machine.
    ///
    /// # Panics
    ///
    /// If the puzzle's [`generate`](Puzzle::generate) builds a grid that breaks its own format.
    pub fn case(&self, seed: u64, index: u64) -> Case<P> {
        self.draw(Dice::seeded(seed, index))
    }

    pub(crate) fn draw(&self, mut dice: Dice<'_>) -> Case<P> {
        let format = P::FORMAT;
        let family = dice.pick(&self.families);
        if family.twist == Twist::Extreme {
            return champions::variation(&mut dice);
        }
        let size = self.size.unwrap_or_else(|| self.draw_size(&mut dice, family.twist));
        let parameters: Vec<_> = (format.parameters.iter())
            .map(|parameter| self.draw_parameter(&mut dice, parameter, size, family.twist))
            .collect();
        let terrain = dice.pick(family.terrains);
        let far_apart = dice.one_in(2) || family.twist == Twist::Unreachable;
        let mut draw = Draw { dice, format, size, terrain, far_apart, last_marker: None };
        let grid = P::generate(&mut draw);
        let case = Case::new(grid.clone(), &parameters).unwrap_or_else(|error| {
            panic!("the {} generator is at fault: {error}{grid:?}", format.name)
        });
        match family.twist {
            Twist::Unreachable => walled_off(&mut draw.dice, &case).unwrap_or(case),
            _ => case,
        }
    }

    fn draw_size(&self, dice: &mut Dice<'_>, twist: Twist) -> Size {
        let Format { min_side: min, max_side, markers, .. } = P::FORMAT;
        let beyond = self.limits == Limits::Beyond
            && dice.one_in(if twist == Twist::WordEdge { 2 } else { 8 });
        let max = if beyond { max_side.max(70) } else { max_side };
        let small = max.min(min + 3);
        let (height, width) = match twist {
            Twist::Largest => (max_side, max_side),
            Twist::Thin => (min, dice.between(min, max)),
            Twist::WordEdge => {
                let longest = if beyond { max.max(LONGEST_DRAWN) } else { max };
                let edge = (1
                    << dice.between(longest.ilog2().min(3) as usize, longest.ilog2() as usize))
                    + dice.below(5);
                (dice.between(min, max.min(min + 17)), edge.saturating_sub(2).clamp(min, longest))
            }
            _ => match dice.below(8) {
                0..3 => (dice.between(min, small), dice.between(min, small)),
                3..6 => (dice.between(min, max), dice.between(min, max)),
                6 => (dice.between(min, max), max),
                _ => (max, max),
            },
        };
        let size = Size { height, width: width.max(markers.len().div_ceil(height)) };
        if dice.one_in(2) { size } else { size.transposed() }
    }

    fn draw_parameter(
        &self,
        dice: &mut Dice<'_>,
        parameter: &Parameter,
        size: Size,
        twist: Twist,
    ) -> u32 {
        let (min, mut max) = (parameter.min as usize, parameter.max as usize);
        if self.limits == Limits::Beyond {
            let affordable = (STATE_BUDGET / size.area()).max(min);
            // On a small grid the references can cut any value down to a few times its area.
            if size.area() * 3 <= affordable && dice.one_in(8) {
                max = parameter.limit as usize;
            } else if size.area() > P::FORMAT.max_side.pow(2) {
                max = max.min(affordable);
            }
        }
        let value = match (twist, dice.below(8)) {
            (Twist::ParameterMin, _) => min,
            (Twist::ParameterMax, _) | (_, 0) => max,
            (_, 1..5) => dice.between(min, max.min(min + 4)),
            (_, 5) => dice.between(min, max.min(min + 15)),
            _ => dice.between(min, max),
        };
        value as u32
    }
}

/// `case` with a ring of walls between its first two markers, if there is room for one.
fn walled_off<P: Puzzle>(dice: &mut Dice<'_>, case: &Case<P>) -> Option<Case<P>> {
    let (Format { open, wall, .. }, grid) = (P::FORMAT, case.grid());
    let distances = grid.distances(case.markers()[0], wall);
    let apart = distances.to(case.markers()[1]).filter(|&steps| steps > 1)?;
    let ring = Some(dice.between(1, apart as usize - 1) as u32);
    let cell = |pos| if grid[pos] == open && distances.to(pos) == ring { wall } else { grid[pos] };
    case.with_grid(Grid::from_fn(grid.size(), cell)).filter(Case::is_legal)
}

impl<P: Puzzle> Default for Generator<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P> Clone for Generator<P> {
    fn clone(&self) -> Self {
        Self { families: self.families.clone(), ..*self }
    }
}

impl<P: Puzzle> fmt::Debug for Generator<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let families: Vec<_> = self.families.iter().map(|family| family.name).collect();
        f.debug_struct("Generator")
            .field("families", &families)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
