//! The most extreme cases known, as `gridproof extremes` found them, and variations of them.

use super::Dice;
use super::uniform::any_parameters;
use crate::case::Case;
use crate::puzzle::Puzzle;

/// A table of champions has a blank line between them, and each has a title line.
pub(crate) fn champions<P: Puzzle>() -> impl Iterator<Item = (&'static str, impl Fn() -> Case<P>)> {
    let blocks = P::EXTRAS.champions.split("\n\n").filter_map(|block| block.split_once('\n'));
    blocks.map(|(title, text)| (title, || text.parse().expect("a test reads every champion")))
}

/// A solver's weakness may lie in one direction or at one P.
pub(super) fn variation<P: Puzzle>(dice: &mut Dice<'_>) -> Case<P> {
    let (_, champion) = champions::<P>()
        .nth(dice.below(champions::<P>().count()))
        .expect("the family needs champions");
    let mut case = champion();
    for _ in 0..dice.pick(&[0, 0, 1, 1, 2, 3, 5, 12]) {
        case = varied(&case, dice).filter(Case::is_legal).unwrap_or(case);
    }
    case
}

fn varied<P: Puzzle>(case: &Case<P>, dice: &mut Dice<'_>) -> Option<Case<P>> {
    let grid = case.grid();
    match dice.below(6) {
        0 => case.with_grid(grid.mirrored()),
        1 => case.with_grid(grid.transposed()),
        2 => case.reversed(),
        3 => Case::new(grid.clone(), &any_parameters::<P>(dice)).ok(),
        _ => case.nudged(dice),
    }
}
