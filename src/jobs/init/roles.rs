//! What the symbols and the numbers of a sample seem to be for.

use std::collections::BTreeMap;

use super::plan::{Case, Cells, Plan};
use crate::model::{COL, Header, LAYER, ROW, Size, Symbols};

/// The usual symbols for ground and for walls, the likeliest first.
pub(super) const OPEN: [&str; 6] = [" ", ".", "0", "_", "o", "O"];
pub(super) const WALLS: [&str; 7] = ["#", "-1", "*", "X", "1", "x", "+"];

/// A grid with this many different numbers holds heights or costs, and no walls.
const MANY_NUMBERS: usize = 6;

pub(super) struct Roles<'a> {
    pub(super) open: Vec<&'a str>,
    pub(super) wall: Option<&'a str>,
    pub(super) once: Vec<&'a str>,
    pub(super) other: Vec<&'a str>,
    /// Whether the border is all wall, but for the `doors`.
    pub(super) is_walled: bool,
    pub(super) doors: Vec<&'a str>,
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
    let [once, other]: [Vec<_>; 2] =
        [once, other].map(|symbols| symbols.into_iter().map(|(symbol, _)| symbol).collect());

    let border = |(case, cells): (&Case<'_>, &Vec<&'a str>)| {
        let header = Header { sides: case.sides, ..Header::flat(Size { height: 0, width: 0 }, []) };
        let cells = cells.iter().zip(header.size().positions());
        Vec::from_iter(cells.filter(|&(_, pos)| header.is_in_border(pos)).map(|(&cell, _)| cell))
    };
    let borders = Vec::from_iter(cases.iter().zip(&grids).map(border));
    let is_a_door = |symbol: &&str| borders.iter().all(|it| it.contains(symbol));
    let doors = Vec::from_iter(once.iter().copied().filter(is_a_door));
    let is_walled =
        cases.iter().all(|case| case.sides[ROW].min(case.sides[COL]) > 2 && !case.rows.is_empty())
            && borders.iter().flatten().all(|&cell| wall == Some(cell) || doors.contains(&cell));
    let (names, counts_from_zero) = [false, true]
        .map(|from_zero| (names(plan, cases, &grids, wall, from_zero), from_zero))
        .into_iter()
        .rev()
        .max_by_key(|(names, from_zero)| {
            let mut items =
                cases.iter().flat_map(|it| it.tail).filter_map(|it| it.numbers.as_ref());
            let has_a_zero = items.any(|numbers| numbers.iter().take(2).any(|&it| it == 0));
            (names.iter().filter(|it| it.contains('.')).count(), *from_zero && has_a_zero)
        })
        .expect("there are two");
    Roles { is_walled, doors, open, wall, once, other, names, counts_from_zero }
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
        (cases.iter().zip(grids))
            .all(|(case, cells)| case.is_ground(&case.numbers[index..], cells, wall, from_zero))
    };
    let sides = Vec::from_iter(plan.sides.into_iter().flatten().chain(plan.tail.count()));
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
                None if plan.tail.count() == Some(index) => names.push("n".to_owned()),
                None if is_a_pair && plan.has_sides() && is_a_point(index) => {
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
