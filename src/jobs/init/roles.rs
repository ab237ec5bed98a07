//! What the symbols and the numbers of a sample seem to be for.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::{Case, Cells, Plan};
use crate::model::{COL, Header, LAYER, ROW, Symbols};

/// The usual symbols for ground and for walls, the likeliest first.
const OPEN: [&str; 4] = [".", "0", "_", "o"];
const WALLS: [&str; 7] = ["#", "-1", "*", "X", "1", "x", "+"];

/// A grid with this many different numbers holds heights or costs, and no walls.
const MANY_NUMBERS: usize = 6;

pub(super) struct Roles<'a> {
    pub(super) open: Vec<&'a str>,
    pub(super) wall: Option<&'a str>,
    pub(super) once: Vec<&'a str>,
    pub(super) other: Vec<&'a str>,
    pub(super) is_walled: bool,
    /// The word in `lines` for each number of a case.
    pub(super) names: Vec<String>,
    pub(super) counts_from_zero: bool,
}

pub(super) fn guess<'a>(plan: &Plan, cases: &[Case<'a>]) -> Roles<'a> {
    let grids: Vec<_> = cases.iter().map(|case| case.cells(plan)).collect();
    let mut counts = BTreeMap::<_, Vec<usize>>::new();
    for (index, cells) in grids.iter().enumerate() {
        for &cell in cells {
            counts
                .entry((Symbols::value_of(cell), cell))
                .or_insert_with(|| vec![0; cases.len()])[index] += 1;
        }
    }
    let all: Vec<_> = counts.keys().map(|&(_, symbol)| symbol).collect();
    let numbers = Vec::from_iter(all.iter().copied().filter(|it| it.parse::<i64>().is_ok()));
    let first_of = |usual: &[&'a str]| usual.iter().copied().find(|symbol| all.contains(symbol));
    let commonest = counts
        .iter()
        .filter(|((_, symbol), _)| !WALLS.contains(symbol))
        .max_by_key(|(_, it)| it.iter().sum::<usize>());
    let is_repeated = |&(_, counts): &(_, &Vec<usize>)| counts.iter().any(|&count| count > 1);
    let ground = first_of(&OPEN).or(commonest.filter(is_repeated).map(|(&(_, symbol), _)| symbol));
    // A dot among numbers would crash a right program, so it is never assumed there.
    let are_heights =
        numbers.len() >= MANY_NUMBERS || ground.is_none() && !all.is_empty() && numbers == all;
    let (open, wall) = if are_heights {
        (numbers, first_of(&WALLS[..1]))
    } else {
        let open = ground.unwrap_or(".");
        (
            vec![open],
            first_of(&WALLS).or((open == "." && plan.grid != Cells::Absent).then_some("#")),
        )
    };

    // Keys and doors, or a run of letters from `a`, come in any number.
    let is_of_a_family = |symbol: &str| {
        let has = |text: String| all.contains(&text.as_str());
        let has_partner = symbol.to_lowercase() != symbol.to_uppercase()
            && has(symbol.to_lowercase())
            && has(symbol.to_uppercase());
        has_partner || ("a"..="z").contains(&symbol) && has("a".to_owned()) && has("b".to_owned())
    };
    let rest = counts
        .iter()
        .map(|(&(_, symbol), counts)| (symbol, counts))
        .filter(|(symbol, _)| !open.contains(symbol) && wall != Some(symbol));
    let (once, other): (Vec<_>, Vec<_>) = rest.partition(|(symbol, counts)| {
        counts.iter().all(|&count| count == 1) && !is_of_a_family(symbol)
    });
    let [once, other] =
        [once, other].map(|symbols| symbols.into_iter().map(|(symbol, _)| symbol).collect());

    let is_walled = |(case, cells): (&Case<'_>, &Vec<&str>)| {
        let header =
            Header { sides: case.sides, parameters: Default::default(), points: Vec::new() };
        let mut border = cells
            .iter()
            .zip(header.size().positions())
            .filter(|&(_, pos)| header.is_in_border(pos));
        !cells.is_empty()
            && case.sides[ROW].min(case.sides[COL]) > 2
            && border.all(|(&cell, _)| wall == Some(cell))
    };
    let (names, counts_from_zero) = [false, true]
        .map(|from_zero| (names(plan, cases, &grids, wall, from_zero), from_zero))
        .into_iter()
        .rev()
        .max_by_key(|(names, _)| names.iter().filter(|it| it.contains('.')).count())
        .expect("there are two");
    Roles {
        is_walled: cases.iter().zip(&grids).all(is_walled),
        open,
        wall,
        once,
        other,
        names,
        counts_from_zero,
    }
}

/// Names the sides, and as points the pairs of numbers that lie on ground in every case.
fn names(
    plan: &Plan,
    cases: &[Case<'_>],
    grids: &[Vec<&str>],
    wall: Option<&str>,
    from_zero: bool,
) -> Vec<String> {
    let is_a_point = |index: usize| {
        cases.iter().zip(grids).all(|(case, cells)| {
            let line = |step: usize| {
                usize::try_from(case.numbers[index + step].checked_sub(i64::from(!from_zero))?)
                    .ok()
                    .filter(|&it| it < case.sides[ROW + step])
            };
            line(0).zip(line(1)).is_some_and(|(row, col)| {
                cells.get(row * case.sides[COL] + col).is_none_or(|&cell| wall != Some(cell))
            })
        })
    };
    let sides = BTreeSet::from_iter(plan.sides.into_iter().flatten());
    let mut points =
        ["from", "to"].map(String::from).into_iter().chain((3..).map(|it| format!("point{it}")));
    let mut numbers =
        ["k", "t"].map(String::from).into_iter().chain((3..).map(|it| format!("number{it}")));
    let mut names = Vec::new();
    for count in cases[0].counts() {
        let end = names.len() + count;
        while names.len() < end {
            let index = names.len();
            let is_a_pair =
                index + 1 < end && !sides.contains(&(index + 1)) && plan.sides[LAYER].is_none();
            match plan.sides.iter().position(|&side| side == Some(index)) {
                Some(ROW) if plan.is_square() => names.push("side".to_owned()),
                Some(axis) => names.push(["layers", "rows", "cols"][axis].to_owned()),
                None if is_a_pair && is_a_point(index) => {
                    names.extend(
                        points
                            .next()
                            .into_iter()
                            .flat_map(|it| [format!("{it}.row"), format!("{it}.col")]),
                    );
                }
                None => names.extend(numbers.next()),
            }
        }
    }
    names
}
