//! The generator that a contestant would write. It is the baseline for ours.

use super::Constraint;
use super::lists::{self, Style};
use crate::model::{
    COL, Case, Draft, Grid, Header, Kind, LAYER, Limits, Pos, Puzzle, Quantity, ROW, Shape, Slot,
};
use crate::support::random::Random;

/// Where the limits are too high to be used, each side is at most this much above its least. Nobody
/// tests a program on thousands of full-sized grids.
const SPREAD: [usize; 3] = [3, 19, 19];

/// For the same reason, the lists of a case hold about this many values at most.
const LISTED_VALUES: usize = 400;

/// How many headers are drawn before the promises are given up on, and how many grids for each.
const ATTEMPTS: usize = 20;

/// A legal case whose sides, parameters and markers are drawn uniformly, with 30% walls. The sides
/// go up to their limits unless those allow more than `most_cells`.
pub(crate) fn uniform_case(
    puzzle: &Puzzle,
    most_cells: usize,
    seed: u64,
    index: u64,
) -> Option<Case> {
    let (shape, mut random) = (puzzle.shape(), Random::seeded(seed, index));
    let is_legal = |case: &Case| case.legal_within(Limits::Contest).is_ok();
    (0..ATTEMPTS).find_map(|_| {
        let header = any_header(shape, most_cells, &mut random);
        let drafts =
            (0..ATTEMPTS).filter_map(|_| with_any_cells(shape, header.clone(), &mut random));
        drafts.filter_map(|draft| Case::of(puzzle, draft).ok()?.mended()).find(is_legal)
    })
}

fn any_header(shape: &Shape, most_cells: usize, random: &mut Random<'_>) -> Header {
    let mut header = shape.least_header();
    for axis in [LAYER, ROW, COL] {
        let (least, most) = shape.lengths(axis).into_inner();
        let most =
            if shape.most_cells() > most_cells { most.min(least + SPREAD[axis]) } else { most };
        if least < most {
            shape.set(&mut header, Slot::Side(axis), random.between(least, most) as i64);
        }
    }
    header.parameters = any_parameters(shape, random).into();
    lists::counts(random, shape, &mut header, Constraint::Largest, LISTED_VALUES);
    header
}

/// A draft that may be ill-formed, since one symbol or point can land on another.
fn with_any_cells(shape: &Shape, mut header: Header, random: &mut Random<'_>) -> Option<Draft> {
    let [places, doors] = [false, true].map(|it| Vec::from_iter(shape.places(header.sides, it)));
    let of = |kinds: &[Kind]| {
        Vec::from_iter(
            kinds
                .iter()
                .flat_map(|&kind| shape.symbols.of(kind))
                .filter(|&it| !shape.is_a_door(it)),
        )
    };
    let (open, walls, others) =
        (of(&[Kind::Open]), of(&[Kind::Wall]), of(&[Kind::Other, Kind::Some]));
    let mut cell = |pos: Pos| {
        if shape.is_sealed(&header, pos) {
            return shape.wall;
        }
        let codes = match random.below(10) {
            0..3 if !walls.is_empty() => &walls,
            3 if !others.is_empty() => &others,
            _ => &open,
        };
        if let [only] = codes[..] { only } else { random.pick(codes) }
    };
    let mut grid =
        Grid::from_fn(header.size(), |pos| if shape.has_grid() { cell(pos) } else { shape.open });
    if !shape.has_room(header.sides) {
        return None;
    }
    for symbol in shape.symbols.iter() {
        let is_paired = symbol.kind == Kind::Pairs && random.one_in(8);
        for _ in 0..if is_paired { 2 } else { symbol.kind.fewest() } {
            let places = if shape.is_a_door(symbol.code) { &doors } else { &places };
            grid[*places.get(random.below(places.len().max(1)))?] = symbol.code;
        }
    }
    for index in 0..header.points.len() {
        header.points[index] = header.coordinates(random.pick(&places));
    }
    let mut draft = Draft { header, grid };
    lists::fill(random, shape, &mut draft, Some(Style::Uniform), LISTED_VALUES);
    Some(draft)
}

/// Any value within the contest's limits for each parameter.
pub(crate) fn any_parameters(shape: &Shape, random: &mut Random<'_>) -> Vec<i64> {
    let any = |&Quantity { min, max, .. }| random.number(min, max);
    shape.parameters.iter().map(any).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::testing::for_every_puzzle!(uniform_cases_are_legal);

    fn uniform_cases_are_legal(puzzle: &Puzzle) {
        assert!(
            (0..100).all(|index| uniform_case(puzzle, usize::MAX, 1, index).unwrap().is_legal())
        );
    }

    #[test]
    fn every_shipped_puzzle_has_uniform_cases() {
        for shipped in crate::puzzles::shipped::Shipped::all() {
            let puzzle = shipped.load().unwrap();
            let case = uniform_case(&puzzle, 400, 1, 0).expect(shipped.name);
            case.legal_within(Limits::Contest).unwrap();
        }
    }
}
