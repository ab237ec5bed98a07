//! Every legal case up to a size, in a fixed order.
//!
//! A candidate is a size, a place for each marker and point, a symbol for every other cell and a value
//! for each parameter. Candidates are numbered, so a sweep needs no memory and splits anywhere.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::cases::generate::lists::{self, Style};
use crate::model::{
    COL, Case, Coordinates, Draft, Grid, Header, Kind, LAYER, Pos, Puzzle, Quantity, ROW, Shape,
    layout,
};
use crate::support::random::Random;
use crate::support::text::{counted, grouped};

/// A sweep of more candidates would take a core for years.
const MOST_CANDIDATES: u128 = 1_000_000_000_000;

/// No sweep has a larger grid. Only a puzzle that leaves its cells no choice could get further.
const MOST_CELLS: usize = 1 << 12;

/// A *narrowed* sweep takes this many symbols of each kind, and this many values of each parameter.
const NARROWED: (usize, i64) = (2, 3);

/// A puzzle with more symbols, or with more values for one parameter, is *wide*: all choices for one
/// cell would outnumber those of a narrowed sweep for several.
const WIDE: (usize, u64) = (8, 64);

/// Lists have too many values to sweep. Each candidate is taken this often with small ones that are drawn, and
/// its words have about this many letters.
const LIST_DRAWS: u128 = 24;
const LISTED_VALUES: usize = 4;

/// The candidates of at most some number of cells, smallest first.
pub(crate) struct Sweep {
    sizes: Vec<OneSize>,
    /// The symbols for the cells that hold no marker: those inside any border, and those where doors may stand.
    fillings: [Vec<u8>; 2],
    /// For each parameter, its first value and how many it takes.
    values: Vec<(i64, u128)>,
    /// Whether some symbols or values are left out.
    pub(crate) is_narrowed: bool,
    puzzle: Puzzle,
}

/// The part of a sweep whose grids have one size.
struct OneSize {
    sides: Coordinates,
    /// The number of candidates, which saturates at `u128::MAX`.
    candidates: u128,
    /// The places inside any border, and those for doors. They are listed when they are first needed.
    places: OnceLock<[Vec<Pos>; 2]>,
}

impl Sweep {
    /// The sweep of all grids with at most this many cells.
    pub(crate) fn up_to(puzzle: &Puzzle, cells: usize) -> Self {
        Self::new(puzzle, false, cells, u128::MAX)
    }

    /// The sweep that a user has asked for, or why it is empty or could never finish.
    pub(crate) fn feasible(puzzle: &Puzzle, cells: usize) -> Result<Self, String> {
        let (sweep, name) = (Self::up_to(puzzle, cells), puzzle.name());
        let is_whole = cells.min(puzzle.shape().most_cells()) <= MOST_CELLS;
        let size = match sweep.candidates() {
            ..=MOST_CANDIDATES if !is_whole => {
                return Err(format!("a sweep goes up to {} at most", counted(MOST_CELLS, "cell")));
            }
            0 => return Err(format!("no {name} case has as few as {}", counted(cells, "cell"))),
            1..=MOST_CANDIDATES => return Ok(sweep),
            u128::MAX => "more than 10^38".to_owned(),
            candidates => grouped(candidates),
        };
        let most = Self::new(puzzle, false, cells, MOST_CANDIDATES).cells();
        Err(format!(
            "a {name} sweep up to {cells} cells has {size} cases to try, too many to finish; the most is {most} cells"
        ))
    }

    /// The largest sweep of at most this many candidates. That of a wide puzzle is narrowed.
    pub(crate) fn within(puzzle: &Puzzle, candidates: u64) -> Self {
        let Shape { symbols, parameters, columns, .. } = puzzle.shape();
        let is_wide = !columns.is_empty()
            || symbols.iter().count() > WIDE.0
            || parameters.iter().any(|it| it.max.abs_diff(it.min) >= WIDE.1);
        Self::new(puzzle, is_wide, MOST_CELLS, candidates.into())
    }

    /// Takes all sizes of one area after another, while they keep within both bounds.
    fn new(puzzle: &Puzzle, is_narrowed: bool, cells: usize, candidates: u128) -> Self {
        let shape = puzzle.shape();
        let most_of_a_kind = if is_narrowed { NARROWED.0 } else { usize::MAX };
        let is_needed = |kind: Kind| if kind.fewest() > 0 { usize::MAX } else { most_of_a_kind };
        let kinds = [Kind::Open, Kind::Wall, Kind::Other, Kind::Some, Kind::Pairs, Kind::Twice];
        let fillings =
            kinds.into_iter().flat_map(|kind| shape.symbols.of(kind).take(is_needed(kind)));
        let fillings = fillings.take(if shape.has_grid() { usize::MAX } else { 1 });
        let (doors, inside) = fillings.partition(|&code| shape.is_a_door(code));
        let values = |field: &Quantity| {
            let first =
                field.simplest().min(field.max.saturating_sub(NARROWED.1 - 1)).max(field.min);
            let narrow = (first, field.max.min(first.saturating_add(NARROWED.1 - 1)));
            let (first, last) = if is_narrowed { narrow } else { (field.min, field.max) };
            (first, u128::from(last.abs_diff(first)) + 1)
        };
        let mut sweep = Self {
            sizes: Vec::new(),
            fillings: [inside, [vec![shape.wall], doors].concat()],
            values: shape.parameters.iter().map(values).collect(),
            is_narrowed,
            puzzle: puzzle.clone(),
        };
        let mut total = 0_u128;
        for area in 1..=cells.min(shape.most_cells()).min(MOST_CELLS) {
            let one_size = |sides| OneSize {
                sides,
                candidates: sweep.candidates_of(sides),
                places: OnceLock::new(),
            };
            let sizes: Vec<_> = sides_of_area(shape, area).map(one_size).collect();
            total = sizes.iter().fold(total, |sum, it| sum.saturating_add(it.candidates));
            if total > candidates {
                break;
            }
            sweep.sizes.extend(sizes);
            if total == u128::MAX {
                break;
            }
        }
        sweep
    }

    /// The cells of the largest candidate.
    pub(crate) fn cells(&self) -> usize {
        self.sizes.last().map_or(0, |it| it.sides.iter().product())
    }

    pub(crate) fn candidates(&self) -> u128 {
        self.sizes.iter().fold(0, |sum, it| sum.saturating_add(it.candidates))
    }

    /// The legal cases, smallest first.
    pub(crate) fn into_cases(self) -> impl Iterator<Item = Case> {
        (0..self.candidates() as u64).filter_map(move |index| self.case(index))
    }

    /// Candidate number `index`, if it is a legal case.
    pub(crate) fn case(&self, mut index: u64) -> Option<Case> {
        for OneSize { sides, candidates, places } in &self.sizes {
            if u128::from(index) < *candidates {
                let places = places.get_or_init(|| {
                    [false, true].map(|it| self.puzzle.shape().places(*sides, it).collect())
                });
                return self.candidate(*sides, places, index).filter(Case::is_legal);
            }
            index -= *candidates as u64;
        }
        None
    }

    fn candidates_of(&self, sides: Coordinates) -> u128 {
        let shape = self.puzzle.shape();
        let (area, mut free) = (sides.iter().product::<usize>(), shape.room(sides));
        let placings = Vec::from_iter(shape.markers.iter().map(|&(code, _)| {
            let free = &mut free[usize::from(shape.is_a_door(code))];
            std::mem::replace(free, free.saturating_sub(1)) as u128
        }));
        let fillings = self
            .fillings
            .iter()
            .zip(free)
            .map(|(all, free)| (all.len() as u128).saturating_pow(free as u32));
        let points = shape.points.iter().map(|_| area as u128);
        let values = self.values.iter().map(|&(_, count)| count);
        let lists = (!shape.columns.is_empty()).then_some(LIST_DRAWS);
        fillings
            .chain(placings)
            .chain(points)
            .chain(values)
            .chain(lists)
            .fold(1, u128::saturating_mul)
    }

    /// Builds the candidate with this `index`, which is read as a mixed-radix number with one digit
    /// for each choice. `None` if it is not well-formed.
    fn candidate(
        &self,
        sides: Coordinates,
        places: &[Vec<Pos>; 2],
        mut index: u64,
    ) -> Option<Case> {
        let shape = self.puzzle.shape();
        let number = index;
        let mut digit = |radix: usize| {
            let digit = index % radix as u64;
            index /= radix as u64;
            digit as usize
        };
        let parameters = self
            .values
            .iter()
            .map(|&(first, count)| first + digit(count as usize) as i64)
            .collect();
        let mut header = Header {
            sides,
            parameters,
            points: Vec::new(),
            lists: vec![Vec::new(); shape.columns.len()],
        };
        let size = header.size();
        header.points =
            shape.points.iter().map(|_| header.coordinates(size.pos(digit(size.area())))).collect();
        let mut free = places.each_ref().map(|it| SmallVec::<[Pos; 32]>::from_slice(it));
        let place = |&(code, _): &(u8, _)| {
            let free = &mut free[usize::from(shape.is_a_door(code))];
            free.remove(digit(free.len()))
        };
        let markers: SmallVec<[Pos; 2]> = shape.markers.iter().map(place).collect();
        let has_a_neighbour =
            |marker: &Pos| markers.iter().any(|other| other.manhattan(*marker) == 1);
        if shape.enclosed && markers.iter().any(has_a_neighbour) {
            return None;
        }

        let mut grid = Grid::filled(size, shape.wall);
        for (&place, &(symbol, _)) in markers.iter().zip(&shape.markers) {
            grid[place] = symbol;
        }
        for (free, fillings) in free.iter().zip(&self.fillings) {
            free.iter().for_each(|&pos| grid[pos] = fillings[digit(fillings.len())]);
        }
        let mut draft = Draft { header, grid };
        if !shape.columns.is_empty() {
            let random = &mut Random::seeded(number, index);
            lists::fill(
                random,
                shape,
                &mut draft,
                Some(Style::Near(1 + index as i64 % 3)),
                LISTED_VALUES,
            );
        }
        let is_well_formed = layout::whole_case(&draft.facts(shape)).next().is_none();
        is_well_formed.then(|| Case::from_checked(&self.puzzle, draft, &markers))
    }
}

/// The sides that the contest allows for a grid of this many cells.
fn sides_of_area(shape: &Shape, area: usize) -> impl Iterator<Item = Coordinates> {
    let divisors = |axis: usize, cells: usize| {
        let lengths = shape.lengths(axis).take_while(move |&length| length <= cells);
        lengths.filter(move |&length| cells.is_multiple_of(length))
    };
    divisors(LAYER, area)
        .flat_map(move |layers| {
            divisors(ROW, area / layers).map(move |rows| [layers, rows, area / layers / rows])
        })
        .filter(|sides| shape.lengths(COL).contains(&sides[COL]))
        .filter(|sides| !shape.square || sides[ROW] == sides[COL])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::Puzzle;
    use crate::testing::{CORN, SUPERBOT};

    fn distinct_cases(puzzle: &Puzzle, cells: usize) -> usize {
        let sweep = Sweep::up_to(puzzle, cells);
        let cases: Vec<_> =
            (0..=sweep.candidates() as u64).filter_map(|index| sweep.case(index)).collect();
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), cases.len(), "a case stands twice");
        let is_well_formed = |case: &Case| {
            case.with_grid(case.grid().clone()).is_some_and(|it| it.markers() == case.markers())
        };
        assert!(cases.iter().all(is_well_formed));
        cases.len()
    }

    /// The expected numbers were counted by other programs.
    #[test]
    fn sweeps_have_the_independent_counts() {
        assert_eq!(distinct_cases(&SUPERBOT, 6), 50_400);
        assert_eq!(distinct_cases(&CORN, 25), 28_764);
        // Every Superbot candidate is legal.
        assert_eq!(
            [9, 12].map(|cells| Sweep::up_to(&SUPERBOT, cells).candidates()),
            [869_600, 30_207_200]
        );
        assert_eq!([50_399, 50_400].map(|most| Sweep::within(&SUPERBOT, most).cells()), [4, 6]);
    }
}
