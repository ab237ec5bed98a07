//! Every legal case up to a size, in a fixed order.
//!
//! A candidate is a size, a place for each marker, a symbol for every other cell and a value for
//! each parameter. Candidates are numbered, so a sweep needs no memory and splits anywhere.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::model::{AnyPuzzle, Case, Grid, Pos, PuzzleRef, Shape, Size};
use crate::support::text::{counted, grouped};

/// A sweep of more candidates would take a core for years.
const MOST_CANDIDATES: u128 = 1_000_000_000_000;

/// The candidates of at most some number of cells, smallest first.
pub(crate) struct Sweep<P> {
    sizes: Vec<OneSize>,
    puzzle: PuzzleRef<P>,
}

/// The part of a sweep whose grids have one size.
struct OneSize {
    size: Size,
    /// The number of candidates, which saturates at `u128::MAX`.
    candidates: u128,
    /// Where a marker may stand. It is listed when it is first needed.
    places: OnceLock<Vec<Pos>>,
}

impl<P: AnyPuzzle> Sweep<P> {
    /// The sweep of all grids with at most this many cells.
    pub(crate) fn up_to(puzzle: &PuzzleRef<P>, cells: usize) -> Self {
        let sides = puzzle.shape().min_side..=puzzle.shape().max_side.min(cells);
        let mut sizes: Vec<_> = (sides.clone())
            .flat_map(|height| sides.clone().map(move |width| Size { height, width }))
            .filter(|size| size.area() <= cells)
            .map(|size| OneSize {
                size,
                candidates: candidates(puzzle.shape(), size),
                places: OnceLock::new(),
            })
            .collect();
        sizes.sort_by_key(|it| it.size.area());
        Self { sizes, puzzle: puzzle.clone() }
    }

    /// The sweep that a user has asked for, or why it is empty or could never finish.
    pub(crate) fn feasible(puzzle: &PuzzleRef<P>, cells: usize) -> Result<Self, String> {
        let (sweep, name) = (Self::up_to(puzzle, cells), puzzle.name());
        let size = match sweep.candidates() {
            0 => return Err(format!("no {name} case has as few as {}", counted(cells, "cell"))),
            1..=MOST_CANDIDATES => return Ok(sweep),
            u128::MAX => "more than 10^38".to_owned(),
            candidates => grouped(candidates),
        };
        let most = Self::within(puzzle, MOST_CANDIDATES as u64).cells();
        Err(format!(
            "a {name} sweep up to {cells} cells has {size} cases to try, too many to finish; the most is {most} cells"
        ))
    }

    /// The largest sweep of at most this many candidates.
    pub(crate) fn within(puzzle: &PuzzleRef<P>, candidates: u64) -> Self {
        let too_large =
            |&cells: &usize| Self::up_to(puzzle, cells).candidates() > candidates.into();
        let most = puzzle.shape().max_side.pow(2);
        Self::up_to(puzzle, (1..=most).find(too_large).map_or(most, |cells| cells - 1))
    }

    /// The cells of the largest candidate.
    pub(crate) fn cells(&self) -> usize {
        self.sizes.last().map_or(0, |it| it.size.area())
    }

    pub(crate) fn candidates(&self) -> u128 {
        self.sizes.iter().fold(0, |sum, it| sum.saturating_add(it.candidates))
    }

    /// The legal cases, smallest first.
    pub(crate) fn into_cases(self) -> impl Iterator<Item = Case<P>> {
        (0..self.candidates() as u64).filter_map(move |index| self.case(index))
    }

    /// Candidate number `index`, if it is a legal case.
    pub(crate) fn case(&self, mut index: u64) -> Option<Case<P>> {
        for OneSize { size, candidates, places } in &self.sizes {
            if u128::from(index) < *candidates {
                let places =
                    places.get_or_init(|| self.puzzle.shape().marker_places(*size).collect());
                return candidate(&self.puzzle, *size, places, index).filter(Case::is_legal);
            }
            index -= *candidates as u64;
        }
        None
    }
}

fn candidates(shape: &Shape, size: Size) -> u128 {
    let (places, markers) = (shape.marker_places(size).count(), shape.markers.len());
    let free = match shape.enclosed {
        true => size.height.saturating_sub(2) * size.width.saturating_sub(2),
        false => size.area().saturating_sub(markers),
    };
    let fillings = (2 + shape.other_cells.len() as u128).saturating_pow(free as u32);
    let placings = (0..markers).map(|placed| places.saturating_sub(placed) as u128);
    let values =
        shape.parameters().iter().map(|parameter| u128::from(parameter.max - parameter.min) + 1);
    placings.chain(values).fold(fillings, u128::saturating_mul)
}

/// Builds the candidate of `size` with this `index`, which is read as a mixed-radix number with one
/// digit for each choice. `None` if two markers are side by side in an enclosing border.
fn candidate<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    size: Size,
    places: &[Pos],
    mut index: u64,
) -> Option<Case<P>> {
    let shape = puzzle.shape();
    let mut digit = |radix: usize| {
        let digit = index % radix as u64;
        index /= radix as u64;
        digit as usize
    };
    let parameters: SmallVec<[u32; 4]> = (shape.parameters().iter())
        .map(|parameter| parameter.min + digit((parameter.max - parameter.min) as usize + 1) as u32)
        .collect();
    let mut free = SmallVec::<[Pos; 32]>::from(places);
    let markers: SmallVec<[Pos; 2]> =
        shape.markers.iter().map(|_| free.remove(digit(free.len()))).collect();
    let has_a_neighbour = |marker: &Pos| markers.iter().any(|other| other.manhattan(*marker) == 1);
    if shape.enclosed && markers.iter().any(has_a_neighbour) {
        return None;
    }
    let mut grid = Grid::filled(size, shape.wall);
    for (&place, &(symbol, _)) in markers.iter().zip(&shape.markers) {
        grid[place] = symbol;
    }
    let rim = usize::from(shape.enclosed);
    for row in rim..size.height - rim {
        for col in rim..size.width - rim {
            let cell = &mut grid[Pos { row, col }];
            if *cell == shape.wall {
                *cell = match digit(2 + shape.other_cells.len()) {
                    0 => shape.open,
                    1 => shape.wall,
                    other => shape.other_cells[other - 2],
                };
            }
        }
    }
    Some(Case::from_checked(puzzle, grid, &parameters, &markers))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::Puzzle;
    use crate::testing::puzzle;
    use crate::{Corn, Superbot};

    fn distinct_cases<P: Puzzle>(cells: usize) -> usize {
        let sweep = Sweep::up_to(&puzzle::<P>(), cells);
        let cases: Vec<_> =
            (0..=sweep.candidates() as u64).filter_map(|index| sweep.case(index)).collect();
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), cases.len(), "a case stands twice");
        let is_well_formed = |case: &Case<P>| {
            case.with_grid(case.grid().clone()).is_some_and(|it| it.markers() == case.markers())
        };
        assert!(cases.iter().all(is_well_formed));
        cases.len()
    }

    /// The expected numbers were counted by other programs.
    #[test]
    fn sweeps_have_the_independent_counts() {
        assert_eq!(distinct_cases::<Superbot>(6), 50_400);
        assert_eq!(distinct_cases::<Corn>(25), 28_764);
        // Every Superbot candidate is legal.
        assert_eq!(
            [9, 12].map(|cells| Sweep::up_to(&puzzle::<Superbot>(), cells).candidates()),
            [869_600, 30_207_200]
        );
        assert_eq!(
            [50_399, 50_400].map(|most| Sweep::within(&puzzle::<Superbot>(), most).cells()),
            [4, 6]
        );
    }
}
