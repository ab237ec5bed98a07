//! Every legal case up to a size, in a fixed order.
//!
//! A candidate is a size, a place for each marker, a symbol for every other cell and a value for
//! each parameter. Candidates are numbered, so a sweep needs no memory and splits anywhere.

use std::marker::PhantomData;

use crate::case::Case;
use crate::format::Format;
use crate::grid::{Grid, Size};
use crate::puzzle::Puzzle;

/// The candidates of at most some number of cells, smallest first.
pub(crate) struct Sweep<P> {
    /// Each size with its number of candidates, or `u128::MAX` if there are more.
    sizes: Vec<(Size, u128)>,
    puzzle: PhantomData<fn() -> P>,
}

impl<P: Puzzle> Sweep<P> {
    pub(crate) fn up_to(cells: usize) -> Self {
        let sides = P::FORMAT.min_side..=P::FORMAT.max_side.min(cells);
        let mut sizes: Vec<_> = (sides.clone())
            .flat_map(|height| sides.clone().map(move |width| Size { height, width }))
            .filter(|size| size.area() <= cells)
            .map(|size| (size, candidates(&P::FORMAT, size)))
            .collect();
        sizes.sort_by_key(|(size, _)| size.area());
        Self { sizes, puzzle: PhantomData }
    }

    /// The largest sweep of at most this many candidates.
    pub(crate) fn within(candidates: u64) -> Self {
        let too_large = |&cells: &usize| Self::up_to(cells).candidates() > candidates.into();
        let most = P::FORMAT.max_side.pow(2);
        Self::up_to((1..=most).find(too_large).map_or(most, |cells| cells - 1))
    }

    /// The cells of the largest candidate.
    pub(crate) fn cells(&self) -> usize {
        self.sizes.last().map_or(0, |(size, _)| size.area())
    }

    pub(crate) fn candidates(&self) -> u128 {
        self.sizes.iter().fold(0, |sum, &(_, count)| sum.saturating_add(count))
    }

    /// The legal cases, smallest first.
    pub(crate) fn into_cases(self) -> impl Iterator<Item = Case<P>> {
        (0..self.candidates() as u64).filter_map(move |index| self.case(index))
    }

    /// Candidate number `index`, if it is a legal case.
    pub(crate) fn case(&self, mut index: u64) -> Option<Case<P>> {
        for &(size, count) in &self.sizes {
            if u128::from(index) < count {
                return candidate(size, index).filter(Case::is_legal);
            }
            index -= count as u64;
        }
        None
    }
}

fn candidates(format: &Format, size: Size) -> u128 {
    let (places, markers) = (format.marker_places(size).count(), format.markers.len());
    let free = match format.enclosed {
        true => size.height.saturating_sub(2) * size.width.saturating_sub(2),
        false => size.area().saturating_sub(markers),
    };
    let fillings = (2 + format.other_cells.len() as u128).saturating_pow(free as u32);
    let placings = (0..markers).map(|placed| places.saturating_sub(placed) as u128);
    let values =
        format.parameters.iter().map(|parameter| u128::from(parameter.max - parameter.min) + 1);
    placings.chain(values).fold(fillings, u128::saturating_mul)
}

/// Reads `index` as digits of mixed radix, one for each choice.
fn candidate<P: Puzzle>(size: Size, mut index: u64) -> Option<Case<P>> {
    let format = &P::FORMAT;
    let mut digit = |radix: usize| {
        let digit = index % radix as u64;
        index /= radix as u64;
        digit as usize
    };
    let parameters: Vec<_> = (format.parameters.iter())
        .map(|parameter| parameter.min + digit((parameter.max - parameter.min) as usize + 1) as u32)
        .collect();
    let mut places: Vec<_> = format.marker_places(size).collect();
    let markers: Vec<_> =
        format.markers.iter().map(|_| places.remove(digit(places.len()))).collect();
    let grid = Grid::from_fn(size, |pos| match markers.iter().position(|&marker| marker == pos) {
        Some(marker) => format.markers[marker].0,
        None if format.enclosed && size.edges_at(pos) > 0 => format.wall,
        None => match digit(2 + format.other_cells.len()) {
            0 => format.open,
            1 => format.wall,
            other => format.other_cells[other - 2],
        },
    });
    Case::new(grid, &parameters).ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Corn, Superbot};

    fn distinct_cases<P: Puzzle>(cells: usize) -> usize {
        let sweep = Sweep::<P>::up_to(cells);
        let cases: Vec<_> =
            (0..=sweep.candidates() as u64).filter_map(|index| sweep.case(index)).collect();
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), cases.len(), "a case stands twice");
        cases.len()
    }

    /// The expected numbers were counted by other programs.
    #[test]
    fn sweeps_have_the_independent_counts() {
        assert_eq!(distinct_cases::<Superbot>(6), 50_400);
        assert_eq!(distinct_cases::<Corn>(25), 28_764);
        // Every Superbot candidate is legal.
        assert_eq!(
            [9, 12].map(|cells| Sweep::<Superbot>::up_to(cells).candidates()),
            [869_600, 30_207_200]
        );
        assert_eq!([50_399, 50_400].map(|most| Sweep::<Superbot>::within(most).cells()), [4, 6]);
    }
}
