//! The fuzzer's mutator. Nearly every change to the bytes of a case file breaks its format, so this
//! one reads the cases, edits them and prints them again.
//!
//! A few large inputs would take all of the fuzzer's time. So a mutant is passed on with a chance
//! that falls as its cost rises, and each order of magnitude gets a like share of the time.

use super::{FuzzCases, MOST_CASES, is_affordable, limits};
use crate::case::{Case, print_cases};
use crate::generate::{Dice, Generator};
use crate::grid::{Grid, Pos, Size};
use crate::input::parse_cases;
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;

/// A mutant of a case with no more cells than this, inside any border, is always passed on.
const FREE_CELLS: usize = 16;

/// The same for a recipe, whose cells no reference has to search.
const FREE_RECIPE_CELLS: usize = 3000;

/// The fuzzer spends as long on an input as a few small cases take, so a mutant has this many.
const EDITS: usize = 20;

/// One mutant in this many is made from a seed, and one is a recipe.
const RARELY: usize = 16;

/// The dearest recipe that the fuzzer checks. It takes a few seconds.
pub(super) const MOST_RECIPE_CELLS: usize = 1 << 22;

/// Replaces `data[..size]` with the first mutant that fits `max_size`, and returns its size.
pub(super) fn in_place(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    mutant: fn(&[u8], &mut Dice<'_>) -> Option<Vec<u8>>,
) -> usize {
    let (mut dice, room) = (Dice::seeded(seed.into(), 0), max_size.min(data.len()));
    let fits = |mutant: &Vec<u8>| mutant.len() <= room;
    // An input that is too dear to be worked on gives way to a new one.
    let inputs = [&data[..size], &[], &[], &[]];
    let Some(mutant) = inputs.iter().find_map(|input| mutant(input, &mut dice).filter(fits)) else {
        return size.min(room);
    };
    data[..mutant.len()].copy_from_slice(&mutant);
    mutant.len()
}

/// A mutant for a target that takes case files and seeds. `None` if the one drawn is too dear.
pub(super) fn cases<P: Puzzle>(input: &[u8], dice: &mut Dice<'_>) -> Option<Vec<u8>> {
    if dice.one_in(RARELY) {
        // A seed is short, and so can stand for a case whose text the fuzzer has no room for.
        let seed: Vec<_> = (0..12).map(|_| dice.below(256) as u8).collect();
        return is_worth(cells(&FuzzCases::<P>::new(&seed)), FREE_CELLS, dice).then_some(seed);
    }
    let mut cases = parse_cases::<P>(input).unwrap_or_default();
    if cases.is_empty() {
        let side =
            |dice: &mut Dice<'_>| (P::FORMAT.min_side + dice.between(1, 3)).min(P::FORMAT.max_side);
        let small = Generator::new().size(Size { height: side(dice), width: side(dice) });
        cases.push(small.unwrap_or_default().draw(dice.fork()));
    }
    // Each case of the mutant is an edit of the one before, so none has been checked already.
    let mut case = cases.swap_remove(dice.below(cases.len()));
    if !is_worth(cells(std::slice::from_ref(&case)), FREE_CELLS, dice) {
        return None;
    }
    let (mut edits, mut spent) = (Vec::new(), 0);
    let count = if dice.one_in(64) { MOST_CASES } else { EDITS };
    while edits.len() < count && spent < count * 2 * FREE_CELLS {
        edit(&mut case, dice);
        spent += cells(std::slice::from_ref(&case));
        edits.push(case.clone());
    }
    Some(print_cases(&edits).into_bytes())
}

/// A mutant for a target that takes recipes too.
pub(super) fn cases_or_recipe<P: Puzzle>(input: &[u8], dice: &mut Dice<'_>) -> Option<Vec<u8>> {
    let recipe = match Recipe::<P>::parse(input) {
        Ok(recipe) if dice.one_in(4) => edited_recipe(&recipe, dice)?,
        _ if dice.one_in(RARELY) => Recipe::draw(dice, MOST_RECIPE_CELLS),
        _ => return cases::<P>(input, dice),
    };
    let cost = recipe.cost();
    (cost <= MOST_RECIPE_CELLS && is_worth(cost, FREE_RECIPE_CELLS, dice))
        .then(|| recipe.to_string().into_bytes())
}

fn is_worth(cost: usize, free: usize, dice: &mut Dice<'_>) -> bool {
    dice.below(cost.max(1)) < free
}

fn cells<P: Puzzle>(cases: &[Case<P>]) -> usize {
    let rims = 2 * usize::from(P::FORMAT.enclosed);
    let inside = |Size { height, width }| (height - rims) * (width - rims);
    cases.iter().map(|case| inside(case.grid().size())).sum()
}

fn edited_recipe<P: Puzzle>(recipe: &Recipe<P>, dice: &mut Dice<'_>) -> Option<Recipe<P>> {
    let (mut cases, mut steps) = (recipe.cases().to_vec(), recipe.steps());
    if dice.one_in(3) {
        edit(cases.last_mut()?, dice);
    } else {
        let choice = dice.below(steps.numbers().count());
        let (number, [least, most]) = steps.numbers().nth(choice)?;
        *number = dice.any_magnitude(least, most.min(*number * 4 + 8));
    }
    Recipe::new(cases, steps).ok()
}

fn edit<P: Puzzle>(case: &mut Case<P>, dice: &mut Dice<'_>) {
    // An illegal case is of a little use, since every engine must refuse it.
    let may_be_illegal = dice.one_in(64);
    let is_fit =
        |new: &Case<P>| new != case && is_affordable(new) && (may_be_illegal || new.is_legal());
    if let Some(edited) = (0..16).filter_map(|_| edited(case, dice)).find(is_fit) {
        *case = edited;
    }
}

/// `None` if the edit that is drawn breaks the format.
fn edited<P: Puzzle>(case: &Case<P>, dice: &mut Dice<'_>) -> Option<Case<P>> {
    let (format, grid) = (P::FORMAT, case.grid());
    match dice.below(10) {
        0 => case.with_grid(with_a_row_changed::<P>(grid, dice)),
        1 => case.with_grid(with_a_row_changed::<P>(&grid.transposed(), dice).transposed()),
        2 => case.with_grid(if dice.one_in(2) { grid.mirrored() } else { grid.transposed() }),
        3 if !format.markers.is_empty() => {
            let places: Vec<_> = format.marker_places(grid.size()).collect();
            let mut moved = grid.clone();
            moved.swap(dice.pick(case.markers()), dice.pick(&places));
            case.with_grid(moved)
        }
        4 | 5 if !format.parameters.is_empty() => {
            let index = dice.below(format.parameters.len());
            let range = format.parameters[index].range(limits::<P>());
            let most = if dice.one_in(8) { *range.end() } else { format.parameters[index].max };
            case.with_parameter(
                index,
                dice.any_magnitude(*range.start() as usize, most as usize) as u32,
            )
        }
        6 if !format.other_cells.is_empty() => {
            let (mut changed, size) = (grid.clone(), grid.size());
            let pos = Pos { row: dice.below(size.height), col: dice.below(size.width) };
            changed[pos] = dice.pick(&[format.other_cells, &[format.open]].concat());
            case.with_grid(changed)
        }
        _ => case.nudged(dice),
    }
}

/// Drops a row, or follows it with copies that lack its markers.
fn with_a_row_changed<P: Puzzle>(grid: &Grid, dice: &mut Dice<'_>) -> Grid {
    let (format, size) = (P::FORMAT, grid.size());
    let chosen = dice.below(size.height);
    let times = match dice.below(32) {
        0..16 => 0,
        16..31 => 2,
        _ => dice.any_magnitude(2, 64),
    };
    let filling = if format.enclosed { format.wall } else { format.open };
    Grid::from_fn(Size { height: size.height + times - 1, ..size }, |Pos { row, col }| {
        let is_copy = (chosen + 1..chosen + times).contains(&row);
        let row = if row < chosen + times { row.min(chosen) } else { row + 1 - times };
        let cell = grid[Pos { row, col }];
        if is_copy && format.marker_index(cell).is_some() { filling } else { cell }
    })
}
