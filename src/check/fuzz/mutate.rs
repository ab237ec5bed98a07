//! The fuzzer's mutator. Nearly every change to the bytes of a case file breaks its format, so this
//! one reads the cases, edits them and prints them again.
//!
//! A few large inputs would take all of the fuzzer's time. So a mutant is passed on with a chance
//! that falls as its cost rises, and each order of magnitude gets a like share of the time.

use super::{FuzzCases, MOST_CASES, is_affordable};
use crate::cases::generate::Generator;
use crate::cases::recipe::Recipe;
use crate::model::{AnyPuzzle, Case, PuzzleRef, Size, print_cases};
use crate::support::random::Random;

/// A mutant of a case with no more cells than this, inside any border, is always passed on.
const FREE_CELLS: usize = 16;

/// A recipe that costs no more than this is always passed on. No reference has to search its cells,
/// so the bound is higher.
const FREE_RECIPE_CELLS: usize = 60_000;

/// A mutant has up to this many cases, because the fuzzer's own work on an input takes as long as
/// checking a few small ones.
const EDITS: usize = 20;

/// One mutant in this many is a seed for the generator, and about as many are new recipes.
const RARELY: usize = 32;

/// The highest cost of a recipe that the fuzzer checks. Such a recipe takes a few seconds.
pub(super) const MOST_RECIPE_CELLS: usize = 1 << 22;

/// Replaces `data[..size]` with the first mutant that fits `max_size`, and returns its size.
pub(super) fn in_place(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    mutant: impl Fn(&[u8], &mut Random<'_>) -> Option<Vec<u8>>,
) -> usize {
    let (mut random, room) = (Random::seeded(seed.into(), 0), max_size.min(data.len()));
    let fits = |mutant: &Vec<u8>| mutant.len() <= room;
    // An input that is too costly to be worked on gives way to a new one.
    let inputs = [&data[..size], &[], &[], &[]];
    let Some(mutant) = inputs.iter().find_map(|input| mutant(input, &mut random).filter(fits))
    else {
        return size.min(room);
    };
    data[..mutant.len()].copy_from_slice(&mutant);
    mutant.len()
}

/// A mutant for a target that takes case files and seeds. `None` if the one drawn is too costly.
pub(super) fn cases<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    input: &[u8],
    random: &mut Random<'_>,
) -> Option<Vec<u8>> {
    if random.one_in(RARELY) {
        // A seed is short, and so can stand for a case whose text the fuzzer has no room for.
        let seed: Vec<_> = (0..12).map(|_| random.below(256) as u8).collect();
        return is_passed_on(inner_cells(&FuzzCases::new(puzzle, &seed)), FREE_CELLS, random)
            .then_some(seed);
    }
    let mut cases = puzzle.parse_cases(input).unwrap_or_default();
    if cases.is_empty() {
        let side = |random: &mut Random<'_>| {
            (puzzle.shape().min_side() + random.between(1, 3)).min(puzzle.shape().max_side())
        };
        let small = Generator::of(puzzle).size(Size { height: side(random), width: side(random) });
        cases.push(small.unwrap_or_else(|_| Generator::of(puzzle)).draw(random.fork()));
    }
    // Each case of the mutant is an edit of the one before, so none has been checked already.
    let mut case = cases.swap_remove(random.below(cases.len()));
    if !is_passed_on(inner_cells(std::slice::from_ref(&case)), FREE_CELLS, random) {
        return None;
    }
    let (mut edits, mut spent) = (Vec::new(), 0);
    let count = if random.one_in(64) { MOST_CASES } else { EDITS };
    while edits.len() < count && spent < count * 2 * FREE_CELLS {
        edit(&mut case, random);
        spent += inner_cells(std::slice::from_ref(&case));
        edits.push(case.clone());
    }
    Some(print_cases(&edits).into_bytes())
}

/// A mutant for a target that takes recipes too.
pub(super) fn cases_or_recipe<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    input: &[u8],
    random: &mut Random<'_>,
) -> Option<Vec<u8>> {
    let recipe = match Recipe::parse(puzzle, input) {
        Ok(recipe) if random.one_in(8) => edited_recipe(&recipe, random)?,
        _ if random.one_in(RARELY) => Recipe::draw(puzzle, random, MOST_RECIPE_CELLS),
        _ => return cases(puzzle, input, random),
    };
    let cost = recipe.cost();
    (cost <= MOST_RECIPE_CELLS && is_passed_on(cost, FREE_RECIPE_CELLS, random))
        .then(|| recipe.to_string().into_bytes())
}

/// Decides whether a mutant goes to the fuzzer: always up to a cost of `free`, and with a chance of
/// `free / cost` above it.
fn is_passed_on(cost: usize, free: usize, random: &mut Random<'_>) -> bool {
    random.below(cost.max(1)) < free
}

/// The cells of all `cases`, without any enclosing borders.
fn inner_cells<P: AnyPuzzle>(cases: &[Case<P>]) -> usize {
    let inside = |case: &Case<P>| {
        let (Size { height, width }, rims) = (case.grid().size(), 2 * case.shape().rim());
        (height - rims) * (width - rims)
    };
    cases.iter().map(inside).sum()
}

fn edited_recipe<P: AnyPuzzle>(recipe: &Recipe<P>, random: &mut Random<'_>) -> Option<Recipe<P>> {
    let (mut cases, mut steps) = (recipe.cases().to_vec(), recipe.steps());
    if random.one_in(3) {
        edit(cases.last_mut()?, random);
    } else {
        let choice = random.below(steps.numbers().count());
        let (number, [least, most]) = steps.numbers().nth(choice)?;
        *number = random.any_magnitude(least, most.min(*number * 4 + 8));
    }
    Recipe::new(cases, steps).ok()
}

/// Makes one random edit to `case`, unless sixteen tries give none that is fit to check.
fn edit<P: AnyPuzzle>(case: &mut Case<P>, random: &mut Random<'_>) {
    // An illegal case is let through now and then, since every engine must refuse it.
    let may_be_illegal = random.one_in(64);
    let is_fit =
        |new: &Case<P>| new != case && is_affordable(new) && (may_be_illegal || new.is_legal());
    if let Some(edited) = (0..16).filter_map(|_| case.edited(random)).find(is_fit) {
        *case = edited;
    }
}
