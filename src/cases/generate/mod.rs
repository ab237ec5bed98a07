//! The one generator. proptest, libFuzzer and the commands all draw from it.
//!
//! A [`Family`] chooses the size, the parameters and the pattern of walls. The puzzle's own
//! [`generate`](Puzzle::generate) makes a legal grid of that.

mod champions;
mod draw;
mod family;
mod nudge;
mod terrain;
#[cfg(test)]
mod tests;
mod uniform;

use std::fmt;

pub(crate) use self::champions::champions;
pub use self::draw::Draw;
use self::family::Constraint;
pub(crate) use self::family::{FAMILIES, Family};
pub(crate) use self::uniform::uniform_case;
use crate::model::{
    AnyPuzzle, Case, Field, Grid, Limits, MAX_SIDE, Puzzle, PuzzleRef, Shape, Size,
};
use crate::support::random::Random;
use crate::support::text::grouped;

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
    puzzle: PuzzleRef<P>,
}

impl<P: Puzzle> Generator<P> {
    /// Every family, in mixed sizes within the contest's limits.
    pub fn new() -> Self {
        Self::of(&PuzzleRef::of_type())
    }

    /// The names of the puzzle's families, such as `maze`, `spiral` and `thin`.
    pub fn families() -> impl Iterator<Item = &'static str> {
        Family::of(&PuzzleRef::<P>::of_type()).into_iter().map(|family| family.name)
    }
}

impl<P: AnyPuzzle> Generator<P> {
    /// [`Generator::new`], for any puzzle.
    pub(crate) fn of(puzzle: &PuzzleRef<P>) -> Self {
        Self {
            families: Family::of(puzzle),
            size: None,
            limits: Limits::Contest,
            puzzle: puzzle.clone(),
        }
    }

    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Also draws some sides up to 256, and parameters beyond the contest's.
    #[must_use]
    pub fn beyond_contest(self) -> Self {
        self.within(Limits::Beyond)
    }

    /// Only this family.
    ///
    /// # Errors
    ///
    /// If the puzzle has no such family; the message names those that it has.
    pub fn family(self, name: &str) -> Result<Self, GeneratorError> {
        let families = Family::of(&self.puzzle);
        let family =
            families.iter().copied().find(|family| family.name == name).ok_or_else(|| {
                let names: Vec<_> = families.iter().map(|family| family.name).collect();
                let (puzzle, name, names) =
                    (self.puzzle.name(), crate::support::text::quoted(name), names.join(", "));
                GeneratorError(format!("{puzzle} has no family {name}; it has {names}"))
            })?;
        Self { families: vec![family], ..self }.without_unfit_families()
    }

    /// Only this size, which may be beyond the contest's.
    ///
    /// # Errors
    ///
    /// If a side is below the puzzle's shortest or above 8,192, or the markers do not fit.
    pub fn size(self, size: Size) -> Result<Self, GeneratorError> {
        let Shape { ref name, min_side, ref markers, .. } = *self.puzzle.shape();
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
        Self { size: Some(size), ..self }.without_unfit_families()
    }

    /// Drops the family `extreme` if a size is set that its champions do not have. It fails if no
    /// family is left.
    fn without_unfit_families(self) -> Result<Self, GeneratorError> {
        let side = self.puzzle.shape().max_side;
        let fits = self.size.is_none_or(|size| size == Size { height: side, width: side });
        Some(if fits { self } else { self.without_champions() })
            .filter(|generator| !generator.families.is_empty())
            .ok_or_else(|| {
                GeneratorError(format!("the family `extreme` has only the size {side}x{side}"))
            })
    }

    pub(crate) fn without_champions(mut self) -> Self {
        self.families.retain(|family| family.constraint != Constraint::Extreme);
        self
    }

    /// Case number `index` of the run with this `seed`; the same on every machine.
    ///
    /// # Panics
    ///
    /// If the puzzle's [`generate`](Puzzle::generate) builds a grid that breaks its own format.
    pub fn case(&self, seed: u64, index: u64) -> Case<P> {
        self.draw(Random::seeded(seed, index))
    }

    /// Draws one case, taking every choice from `random`.
    pub(crate) fn draw(&self, mut random: Random<'_>) -> Case<P> {
        let shape = self.puzzle.shape();
        let family = random.pick(&self.families);
        if family.constraint == Constraint::Extreme {
            return champions::variation(&self.puzzle, &mut random);
        }
        let size = self.size.unwrap_or_else(|| self.draw_size(&mut random, family.constraint));
        let parameters: Vec<_> = (shape.parameters().iter())
            .map(|parameter| self.draw_parameter(&mut random, parameter, size, family.constraint))
            .collect();
        let terrain = random.pick(family.terrains);
        let far_apart = random.one_in(2) || family.constraint == Constraint::Unreachable;
        let mut draw = Draw { random, shape, size, terrain, far_apart, last_marker: None };
        let grid = (self.puzzle.generate)(&mut draw);
        let case = Case::of(&self.puzzle, grid.clone(), &parameters).unwrap_or_else(|error| {
            panic!("the {} generator is at fault: {error}{grid:?}", shape.name)
        });
        match family.constraint {
            Constraint::Unreachable => walled_off(&mut draw.random, &case).unwrap_or(case),
            _ => case,
        }
    }

    fn draw_size(&self, random: &mut Random<'_>, constraint: Constraint) -> Size {
        let Shape { min_side: min, max_side, ref markers, .. } = *self.puzzle.shape();
        let beyond = self.limits == Limits::Beyond
            && random.one_in(if constraint == Constraint::WordEdge { 2 } else { 8 });
        let max = if beyond { max_side.max(70) } else { max_side };
        let small = max.min(min + 3);
        let (height, width) = match constraint {
            Constraint::Largest => (max_side, max_side),
            Constraint::Thin => (min, random.between(min, max)),
            Constraint::WordEdge => {
                let longest = if beyond { max.max(LONGEST_DRAWN) } else { max };
                let edge = (1
                    << random.between(longest.ilog2().min(3) as usize, longest.ilog2() as usize))
                    + random.below(5);
                (random.between(min, max.min(min + 17)), edge.saturating_sub(2).clamp(min, longest))
            }
            _ => match random.below(8) {
                0..3 => (random.between(min, small), random.between(min, small)),
                3..6 => (random.between(min, max), random.between(min, max)),
                6 => (random.between(min, max), max),
                _ => (max, max),
            },
        };
        let size = Size { height, width: width.max(markers.len().div_ceil(height)) };
        if random.one_in(2) { size } else { size.transposed() }
    }

    fn draw_parameter(
        &self,
        random: &mut Random<'_>,
        parameter: &Field,
        size: Size,
        constraint: Constraint,
    ) -> u32 {
        let (min, mut max) = (parameter.min as usize, parameter.max as usize);
        if self.limits == Limits::Beyond {
            let affordable = (STATE_BUDGET / size.area()).max(min);
            // On a small grid the references can cut any value down to a few times its area.
            if size.area() * 3 <= affordable && random.one_in(8) {
                max = parameter.limit as usize;
            } else if size.area() > self.puzzle.shape().max_side.pow(2) {
                max = max.min(affordable);
            }
        }
        let value = match (constraint, random.below(8)) {
            (Constraint::ParameterMin, _) => min,
            (Constraint::ParameterMax, _) | (_, 0) => max,
            (_, 1..5) => random.between(min, max.min(min + 4)),
            (_, 5) => random.between(min, max.min(min + 15)),
            _ => random.between(min, max),
        };
        value as u32
    }
}

/// `case` with a ring of walls between its first two markers, if there is room for one.
fn walled_off<P: AnyPuzzle>(random: &mut Random<'_>, case: &Case<P>) -> Option<Case<P>> {
    let (&Shape { open, wall, .. }, grid) = (case.shape(), case.grid());
    let distances = grid.distances(case.markers()[0], wall);
    let apart = distances.to(case.markers()[1]).filter(|&steps| steps > 1)?;
    let ring = Some(random.between(1, apart as usize - 1) as u32);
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
        Self { families: self.families.clone(), puzzle: self.puzzle.clone(), ..*self }
    }
}

impl<P: AnyPuzzle> fmt::Debug for Generator<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let families: Vec<_> = self.families.iter().map(|family| family.name).collect();
        f.debug_struct("Generator")
            .field("families", &families)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
