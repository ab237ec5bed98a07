//! The hand-over of eight-way rules to the [octile search](crate::engines::search::OctileMap).
//!
//! Rules are taken by what they do, however they are written. If a move depends only on its direction and on the square
//! of 2×2 cells that it crosses, it is tried on every such square.

use super::compiler::Compiler;
use super::geometry;
use crate::engines::derived::Solution;
use crate::engines::search::{Corners, Demand, Octile, OctileMap};
use crate::engines::variants::mark_reached;
use crate::model::expression::{Bindings, Name, Node, Operator};
use crate::model::{COL, Facts, Header, LAYER, ROW, Shape, Size};
use crate::rules::{By, Move, Offset, Pattern, Rulebook, fixed};

/// With more symbols, trying every square would take longer than most searches.
const MOST_SYMBOLS: usize = 6;

/// Whether the moves are more than four-way steps, and each depends on nothing but its direction and its square.
fn has_local_moves(rules: &Rulebook, shape: &Shape) -> bool {
    let is_local = |one: &Move| {
        let has_fixed_offsets = match &one.by {
            By::Offsets(list) => list.iter().all(|it| fixed(it).is_some()),
            by => matches!(by, By::Pattern(Pattern::Four | Pattern::Eight)),
        };
        has_fixed_offsets
            && one.length.iter().all(|end| end.tree == Node::Number(1))
            && one.expressions().all(|it| reads_only_its_square(&it.tree))
    };
    let is_plain = rules.memory.is_empty()
        && rules.hazard.is_none()
        && shape.wide.is_none()
        && shape.sides[LAYER].max == 1;
    let is_four_way = rules.moves.iter().all(Move::is_one_step);
    is_plain
        && !is_four_way
        && shape.symbols.iter().count() <= MOST_SYMBOLS
        && rules.moves.iter().all(is_local)
}

/// The rules as those of an octile search, if they are such between any two cells that are no walls.
pub(crate) fn as_octile(rules: &Rulebook, shape: &Shape) -> Option<Octile> {
    if !has_local_moves(rules, shape) {
        return None;
    }
    let header = Header::flat(Size { height: 3, width: 3 }, []);
    let mut steps = Vec::new();
    for one in &rules.moves {
        let offsets = geometry::offsets(&one.by, &Facts::new(shape, &header, &[])).ok()?;
        steps.extend(offsets.into_iter().map(|offset| (one, offset)));
    }
    let is_a_step = |delta: [i64; 3]| matches!(delta, [0, -1..=1, -1..=1]) && delta != [0; 3];
    if !steps.iter().all(|(_, offset)| is_a_step(offset.delta)) {
        return None;
    }
    // The least cost by `[down, right]` from the middle, if any. The outer `None` is for a mistake of the file.
    let cost = |[down, right]: [i64; 2], [here, beside, below, there]: [u8; 4]| {
        let mut cells = [shape.open; 9];
        for (offset, code) in
            [(right, beside), (3 * down, below), (3 * down + right, there), (0, here)]
        {
            cells[(4 + offset) as usize] = code;
        }
        let (facts, mut least) = (Facts::new(shape, &header, &cells), None::<i64>);
        for &(one, Offset { dir, .. }) in steps
            .iter()
            .filter(|(one, it)| it.delta == [0, down, right] && one.onto.contains(there))
        {
            let there = facts.value((4 + 3 * down + right) as usize);
            let bound =
                Bindings { place: 4, there, dir, dr: down, dc: right, ..Bindings::default() };
            if one.condition.as_ref().map_or(Ok(true), |it| it.holds(&facts, &bound)).ok()? {
                least = least.into_iter().chain([one.price(&facts, &bound).ok()?]).min();
            }
        }
        Some(least)
    };
    let (straight, diagonal) = (cost([0, 1], [shape.open; 4])??, cost([1, 1], [shape.open; 4])??);
    let codes = Vec::from_iter(shape.symbols.iter().map(|it| it.code));
    let wall = codes.iter().copied().find(|&it| shape.is_wall(it)).unwrap_or(shape.open);
    let corners = if cost([1, 1], [shape.open, wall, wall, shape.open])?.is_some() {
        Corners::Cut
    } else {
        Corners::Clear
    };
    let octile = Octile::new(straight, diagonal, corners)?;

    let squares = (0..codes.len().pow(4))
        .map(|index| [0, 1, 2, 3].map(|it| codes[index / codes.len().pow(it) % codes.len()]));
    let holds = |square: [u8; 4]| {
        let [_, beside, below, there] = square.map(|it| !shape.is_wall(it));
        (0..9).filter(|&it| it != 4).map(|it| [it / 3 - 1, it % 3 - 1]).all(|delta| {
            let due = if delta.contains(&0) {
                Some(straight)
            } else {
                (corners == Corners::Cut || beside && below).then_some(diagonal)
            };
            cost(delta, square) == Some(due.filter(|_| there))
        })
    };
    squares.filter(|square| !shape.is_wall(square[0])).all(holds).then_some(octile)
}

fn reads_only_its_square(node: &Node) -> bool {
    let is_within = |node: &Node, axis, step| {
        let [at, step] = [Name::Coordinate(axis), step].map(Node::Name);
        *node == at
            || matches!(node, Node::Apply(Operator::Add, two) if two.contains(&at) && two.contains(&step))
    };
    match node {
        Node::Number(_) => true,
        Node::Name(name) => {
            matches!(name, Name::Here | Name::There | Name::Dir | Name::Dr | Name::Dc)
        }
        Node::Apply(Operator::Cell, at) => {
            is_within(&at[0], ROW, Name::Dr) && is_within(&at[1], COL, Name::Dc)
        }
        Node::Apply(operator, operands) => {
            !operator.reads_cells() && operands.iter().all(reads_only_its_square)
        }
    }
}

/// The case's map for the octile search, if the rules are of that kind and there is room for it.
fn prepare(compiler: &Compiler<'_>, is_forced: bool) -> Option<OctileMap> {
    let Compiler { rules, facts, allowance, .. } = *compiler;
    let (octile, shape) = (as_octile(rules, facts.shape)?, facts.shape);
    let wanted = if is_forced { Demand::Hierarchy } else { Demand::Searches(facts.queries()) };
    let fits = |demand: &Demand| {
        allowance.hold::<[u8; 8]>(facts.cells.len() * demand.bytes_per_cell() / 8).is_ok()
    };
    let demand = [wanted, Demand::Searches(1)].into_iter().find(fits)?;
    let is_wall: [u8; 256] = std::array::from_fn(|code| shape.is_wall(code as u8).into());
    let walls = Vec::from_iter(facts.cells.iter().map(|&code| is_wall[usize::from(code)]));
    Some(OctileMap::new(facts.header.size(), &walls, 1, octile, demand))
}

/// The nearest goal, or `None` unless the rules are eight-way steps between one open start and one open goal. With
/// `is_forced`, the map gets a hierarchy.
pub(super) fn solve(
    compiler: &Compiler<'_>,
    starts: &[u64],
    gives_route: bool,
    is_forced: bool,
) -> Option<Solution> {
    let Compiler { rules, facts, ref board, ref bounds, .. } = *compiler;
    // This spares most rules a pass over the cells for their goal.
    if !has_local_moves(rules, facts.shape) {
        return None;
    }
    let (start, place) = (
        board.tiling.only_cell(starts)?,
        board.tiling.only_cell(&board.candidates(&rules.goal.tree, &[]))?,
    );
    let is_the_goal =
        rules.goal.holds(facts, &Bindings { place, ..Bindings::default() }) == Ok(true);
    if !is_the_goal || [start, place].iter().any(|&it| facts.shape.is_wall(facts.cells[it])) {
        return None;
    }
    let map = board.prepared.eight_way.get_or_init(|| prepare(compiler, is_forced)).as_ref()?;
    mark_reached("file: eight-way");
    let (size, mut route) = (facts.header.size(), gives_route.then(Vec::new));
    let cost = map.search([start, place].map(|it| size.pos(it)), route.as_mut());
    let answer = cost.map(|cost| cost as i64).filter(|&cost| cost <= bounds.most);
    let places = route
        .filter(|_| answer.is_some())
        .map(|it| it.into_iter().map(|pos| size.place(pos)).collect());
    Some(Solution { answer, route: places, ..Solution::default() })
}
