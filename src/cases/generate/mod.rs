//! The generator of cases, for every puzzle. proptest, libFuzzer and the commands all draw from it.
//!
//! A case is made in these steps, of which each kind of field has one.
//!
//! 1. A [`Family`] is picked. It supplies the pattern of walls, and may constrain the other steps.
//! 2. [`numbers`] draws the sides and the parameters.
//! 3. [`cells`] fills the grid, unless the puzzle has its own [`generate`](crate::Puzzle::generate).
//! 4. [`points`] places the points, and [`lists`] fills the lists.
//! 5. [`carve`] and [`mend`] change the case until it is likely to keep the promises. A grid that the
//!    puzzle has built itself is left as it is.
//! 6. [`legal`] tests the case, and draws it again if it breaks a promise.

mod carve;
mod cells;
mod champions;
mod family;
mod legal;
pub(crate) mod lists;
mod mend;
mod numbers;
mod points;
mod terrain;
#[cfg(test)]
mod tests;
mod uniform;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use self::champions::champions;
use self::family::Constraint;
pub(crate) use self::family::{FAMILIES, Family};
pub(crate) use self::uniform::{any_parameters, uniform_case};
use crate::model::{COL, Case, Draft, Draw, LAYER, Limits, MAX_CELLS, Promise, Puzzle, ROW, Size};
use crate::support::random::Random;
use crate::support::text::{counted, quoted, signed};

/// Limits that allow no more cells than this are *low*. Even the largest case is then quick to
/// answer, so large cases are drawn more often than small ones.
pub(crate) const LOW_LIMIT_CELLS: usize = 10_000;

/// Under higher limits, a mix of families has cases of more cells than this ever more rarely, so
/// that each order of magnitude takes a like share of the time.
const COMMON_CELLS: usize = 2500;

/// A family or size that the puzzle does not have, or a promise that no generated case keeps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GeneratorError(String);

/// A source of legal cases.
#[derive(Clone)]
pub(crate) struct Generator {
    families: Vec<&'static Family>,
    size: Option<Size>,
    /// The number of layers, if that is fixed as well as the size.
    layers: Option<usize>,
    limits: Limits,
    most_cells: usize,
    /// A legal case, to be varied when no other can be found.
    spare: Option<Case>,
    puzzle: Puzzle,
}

impl Generator {
    /// Every family, in mixed sizes within the contest's limits.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self {
            families: Family::of(puzzle),
            size: None,
            layers: None,
            limits: Limits::Contest,
            most_cells: MAX_CELLS,
            spare: None,
            puzzle: puzzle.clone(),
        }
    }

    /// Beyond the contest's limits, some cases get longer sides and higher parameters.
    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Only the family with this name, if there is one. Where its promises cannot be kept, a case may
    /// be of another.
    pub(crate) fn favouring(mut self, name: &str) -> Self {
        if let Some(&family) = self.families.iter().find(|family| family.name == name) {
            self.families = vec![family];
        }
        self
    }

    /// No case has more cells than this, unless the limits, a promise or a set size demand them.
    pub(crate) fn up_to(self, most_cells: usize) -> Self {
        Self { most_cells, ..self }
    }

    /// Only this family.
    pub(crate) fn family(self, name: &str) -> Result<Self, GeneratorError> {
        let families = Family::of(&self.puzzle);
        let family =
            families.iter().copied().find(|family| family.name == name).ok_or_else(|| {
                let names: Vec<_> = families.iter().map(|family| family.name).collect();
                let (puzzle, name, names) = (self.puzzle.name(), quoted(name), names.join(", "));
                GeneratorError(format!("{puzzle} has no family {name}; it has {names}"))
            })?;
        Self { families: vec![family], ..self }.without_unfit_families()
    }

    /// Only this size, which may be beyond the contest's.
    pub(crate) fn size(self, size: Size) -> Result<Self, GeneratorError> {
        let shape = self.puzzle.shape();
        let (name, sides) = (&shape.name, [shape.most_sides()[LAYER], size.height, size.width]);
        let [rows, cols] = [ROW, COL].map(|axis| shape.sides[axis].min..=shape.sides[axis].limit);
        let span = |range: &RangeInclusive<i64>| {
            format!("from {} to {}", range.start(), signed(*range.end()))
        };
        let is_within = |side: usize, range: &RangeInclusive<i64>| {
            i64::try_from(side).is_ok_and(|it| range.contains(&it))
        };
        let complaint = match is_within(size.height, &rows) && is_within(size.width, &cols) {
            false if rows == cols => {
                Some(format!("the sides of a {name} case are {}", span(&rows)))
            }
            false => {
                Some(format!("a {name} case has {} rows and {} columns", span(&rows), span(&cols)))
            }
            true if shape.square && size.height != size.width => {
                Some(format!("a {name} case is square"))
            }
            true if size.area() > shape.cell_limit() / shape.least_sides()[LAYER] => {
                Some(format!("a case has at most {}", counted(shape.cell_limit(), "cell")))
            }
            true if shape.has_room(sides) => None,
            true if shape.walled => {
                Some(format!("a {name} case needs more room inside its border"))
            }
            true => Some(format!(
                "a {name} case has at least {}",
                counted(shape.fewest_cells(), "cell")
            )),
        };
        if let Some(complaint) = complaint {
            return Err(GeneratorError(complaint));
        }
        Self { size: Some(size), ..self }.without_unfit_families()
    }

    /// Only the layers, rows and columns that `case` has.
    pub(crate) fn sides_of(self, case: &Case) -> Result<Self, GeneratorError> {
        let [layers, height, width] = case.header().sides;
        Self { layers: Some(layers), ..self }.size(Size { height, width })
    }

    /// Drops the family `extreme` if a size is set that its champions do not have. It fails if no
    /// family is left.
    fn without_unfit_families(self) -> Result<Self, GeneratorError> {
        let side = self.puzzle.shape().max_side();
        let fits = self.size.is_none_or(|size| size == Size { height: side, width: side });
        Some(if fits { self } else { self.without_champions() })
            .filter(|generator| !generator.families.is_empty())
            .ok_or_else(|| {
                GeneratorError(format!("the family `extreme` has only the size {side}x{side}"))
            })?
            .proven()
    }

    pub(crate) fn without_champions(mut self) -> Self {
        self.families.retain(|family| family.constraint != Constraint::Extreme);
        self
    }

    /// Case number `index` of the run with this `seed`; the same on every machine.
    pub(crate) fn case(&self, seed: u64, index: u64) -> Case {
        self.draw(Random::seeded(seed, index))
    }

    /// Draws one case, taking every choice from `random`.
    pub(crate) fn draw(&self, mut random: Random<'_>) -> Case {
        let (family, largest) = (random.pick(&self.families), self.puzzle.shape().most_volume());
        // Faults of capacity are the slowest to find, so champions get a second chance to be drawn.
        let is_extreme = [family, random.pick(&self.families)]
            .iter()
            .any(|it| it.constraint == Constraint::Extreme);
        // They have the largest size. Where that is too large, an ordinary case is drawn.
        if is_extreme && (self.size.is_some() || largest <= self.most_cells) {
            return champions::variation(&self.puzzle, &mut random);
        }
        let mut most_cells =
            if largest <= LOW_LIMIT_CELLS { LOW_LIMIT_CELLS } else { COMMON_CELLS };
        while most_cells < self.most_cells && (self.families.len() == 1 || random.one_in(2)) {
            most_cells *= 2;
        }
        self.first_legal(random, family, most_cells)
    }

    /// A well-formed case of up to about `most_cells`, which is likely to be legal.
    fn attempt(&self, mut random: Random<'_>, family: &Family, most_cells: usize) -> Case {
        let shape = self.puzzle.shape();
        let header = self.header(&mut random, family.constraint, most_cells.min(self.most_cells));

        let is_unreachable = family.constraint == Constraint::Unreachable;
        let (terrain, barrier) = (random.pick(family.terrains), cells::barrier(&mut random, shape));
        let mut draw = Draw {
            far_apart: is_unreachable || random.one_in(2),
            random,
            shape,
            size: header.size(),
            terrain: &|random, size| terrain.build(random, size, [shape.open, barrier]),
            barrier,
            placed: Vec::new(),
        };
        let grid = match &self.puzzle.generate {
            Some(own) => own(&mut draw),
            None => cells::fill(&mut draw, &header),
        };
        let mut draft = Draft { header, grid };
        points::place(&mut draw, &mut draft);
        let style = lists::Style::of(family.constraint);
        lists::fill(&mut draw.random, shape, &mut draft, style, most_cells.min(self.most_cells));
        let mut case = Case::of(&self.puzzle, draft.clone()).unwrap_or_else(|error| {
            panic!("the {} generator is at fault: {error}{:?}", shape.name, draft.grid)
        });

        let (random, is_own) = (&mut draw.random, self.puzzle.generate.is_some());
        if is_own && !is_unreachable {
            return case;
        }
        let landmarks = carve::landmarks(random, &case);
        if !is_own {
            let is_promised = |wanted: fn(&Promise) -> bool| shape.promises.iter().any(wanted);
            // Walls often part the ends by chance, and a search that finds nothing tests little.
            if is_promised(|it| matches!(it, Promise::Reachable)) || !random.one_in(3) {
                carve::join(shape, &mut draft, barrier, &landmarks);
            }
            mend::case(random, shape, &mut draft);
            if is_promised(|it| matches!(it, Promise::Connected)) {
                carve::connect(shape, &mut draft);
            }
            case = case.with_draft(draft).unwrap_or(case);
        }
        match landmarks[..] {
            [from, .., to] if is_unreachable => {
                carve::walled_off(random, &case, [from, to]).unwrap_or(case)
            }
            _ => case,
        }
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let families: Vec<_> = self.families.iter().map(|family| family.name).collect();
        f.debug_struct("Generator")
            .field("families", &families)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
