//! A case as bit planes: the cells that hold certain symbols, and those where an expression holds.

use std::cell::{OnceCell, RefCell};
use std::iter;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::allowance::Allowance;
use super::tiling::{Tiling, occupied};
use crate::engines::search::OctileMap;
use crate::model::expression::{Bindings, Expression, Name, Node, Operator};
use crate::model::{Facts, Failure, LAYER, Refusal};
use crate::rules::Find;

/// Some cells of the case, with a word for each tile.
pub(super) type Mask = Rc<Vec<u64>>;

/// A set of symbols. The codes that no symbol has may or may not be in it.
type Codes = SmallVec<[RangeInclusive<u8>; 4]>;

/// With more masks than this, a query begins afresh, since its [`Allowance`] does not count them.
const MOST_KEPT_MASKS: usize = 32;

/// The longest list of landmarks, which is too short to count against the [`Allowance`].
const MOST_LANDMARKS: usize = 1 << 14;

pub(super) struct Board<'a> {
    pub(super) facts: &'a Facts<'a>,
    pub(super) tiling: Tiling,
    allowance: &'a Allowance,
    /// The codes of the puzzle's symbols, ascending.
    codes: SmallVec<[u8; 32]>,
    pub(super) prepared: &'a Prepared,
}

/// What has been worked out from a case's cells alone, which all its queries share.
#[derive(Default)]
pub(in crate::engines::derived) struct Prepared {
    masks: RefCell<FxHashMap<Codes, Mask>>,
    symbols: OnceCell<Vec<(u8, usize)>>,
    landmarks: OnceCell<Option<Vec<Landmark>>>,
    pub(super) eight_way: OnceCell<Option<OctileMap>>,
}

/// A cell that holds neither the first open symbol nor the first wall.
struct Landmark {
    code: u8,
    place: usize,
    tile: usize,
    bit: u64,
}

impl<'a> Board<'a> {
    pub(super) fn new(
        facts: &'a Facts<'a>,
        allowance: &'a Allowance,
        prepared: &'a Prepared,
    ) -> Self {
        if prepared.masks.borrow().len() > MOST_KEPT_MASKS {
            prepared.masks.take();
        }
        let mut codes: SmallVec<_> = facts.shape.symbols.iter().map(|it| it.code).collect();
        codes.sort_unstable();
        Self { facts, tiling: Tiling::new(facts.header.sides), allowance, codes, prepared }
    }

    fn codes(&self, test: impl Fn(u8) -> bool) -> Codes {
        let runs = self.codes.chunk_by(|&a, &b| test(a) == test(b));
        runs.filter(|run| test(run[0])).map(|run| run[0]..=run[run.len() - 1]).collect()
    }

    fn is_ground(&self, code: u8) -> bool {
        [self.facts.shape.open, self.facts.shape.wall].contains(&code)
    }

    /// All landmarks, unless they outnumber the tiles. They spare a pass over the cells for each
    /// question about a start, a goal or a key.
    fn landmarks(&self) -> Option<&[Landmark]> {
        let find = || {
            let codes = self.codes(|code| !self.is_ground(code));
            let (mut all, cells) = (Vec::new(), self.facts.cells);
            if codes.is_empty() {
                return Some(all);
            }
            for (tile, bits) in occupied(&self.tiling.matching(cells, &codes)) {
                let landmark = |(bit, place)| Landmark { code: cells[place], place, tile, bit };
                all.extend(self.tiling.cells(tile, bits).map(landmark));
                if all.len() > self.tiling.len().min(MOST_LANDMARKS) {
                    return None;
                }
            }
            Some(all)
        };
        self.prepared.landmarks.get_or_init(find).as_deref()
    }

    /// The cells whose code passes `test`.
    pub(super) fn plane(&self, test: impl Fn(u8) -> bool) -> Vec<u64> {
        self.plane_of(&self.codes(test))
    }

    fn plane_of(&self, codes: &Codes) -> Vec<u64> {
        let has = |code: u8| codes.iter().any(|range| range.contains(&code));
        let has_ground = has(self.facts.shape.open) || has(self.facts.shape.wall);
        let Some(landmarks) = (!has_ground).then(|| self.landmarks()).flatten() else {
            return self.tiling.matching(self.facts.cells, codes);
        };
        let mut plane = vec![0; self.tiling.len()];
        landmarks.iter().filter(|it| has(it.code)).for_each(|it| plane[it.tile] |= it.bit);
        plane
    }

    /// The cells that hold `code`, as tiles and their bits. A tile may come more than once.
    pub(super) fn tiles_of(&self, code: u8) -> Vec<(usize, u64)> {
        match self.landmarks().filter(|_| !self.is_ground(code)) {
            Some(all) => {
                all.iter().filter(|it| it.code == code).map(|it| (it.tile, it.bit)).collect()
            }
            None => occupied(&self.plane(|it| it == code)).collect(),
        }
    }

    /// [`plane`](Self::plane), made once and shared by all who ask for the same symbols.
    pub(super) fn mask(&self, test: impl Fn(u8) -> bool) -> Result<Mask, Refusal> {
        let codes = self.codes(test);
        if let Some(mask) = self.prepared.masks.borrow().get(&codes) {
            return Ok(Rc::clone(mask));
        }
        self.allowance.hold::<u64>(self.tiling.len())?;
        let mask = Rc::new(self.plane_of(&codes));
        self.prepared.masks.borrow_mut().insert(codes, Rc::clone(&mask));
        Ok(mask)
    }

    /// Each code that the case holds, with one of its places.
    pub(super) fn symbols(&self) -> &[(u8, usize)] {
        let place = |code: u8| match self.landmarks().filter(|_| !self.is_ground(code)) {
            Some(all) => all.iter().find(|it| it.code == code).map(|it| it.place),
            None => memchr::memchr(code, self.facts.cells),
        };
        self.prepared.symbols.get_or_init(|| {
            self.codes.iter().filter_map(|&code| Some((code, place(code)?))).collect()
        })
    }

    /// The cells where `test` holds for a walker with this `memory`.
    pub(super) fn cells_where(
        &self,
        test: &Expression,
        memory: &[i64],
    ) -> Result<Vec<u64>, Failure> {
        match self.exactly(&test.tree, memory) {
            Some(plane) => Ok(plane),
            None => self.asked(test, memory, &self.candidates(&test.tree, memory)),
        }
    }

    /// The cells that a search for all goals must watch. A count may blame `goal` only for a cell
    /// that it reaches, so it gets the [`candidates`](Self::candidates).
    pub(super) fn all_goals(&self, goal: &Expression, find: Find) -> Result<Vec<u64>, Failure> {
        match find {
            Find::Count => Ok(self.candidates(&goal.tree, &[])),
            _ => self.cells_where(goal, &[]),
        }
    }

    /// A distance map in which no cell is reached yet, if `find` asks for one.
    pub(super) fn distances(&self, find: Find) -> Result<Option<Vec<Option<i64>>>, Refusal> {
        let cells = (find == Find::Distances).then_some(self.facts.cells.len());
        cells.map(|it| self.allowance.hold::<Option<i64>>(it).map(|()| vec![None; it])).transpose()
    }

    /// How many of the `reached` candidates are goals.
    pub(super) fn count(&self, goal: &Expression, reached: Vec<u64>) -> Result<i64, Failure> {
        let are_exact = self.exactly(&goal.tree, &[]).is_some();
        let goals = if are_exact { reached } else { self.asked(goal, &[], &reached)? };
        Ok(goals.iter().map(|bits| i64::from(bits.count_ones())).sum())
    }

    /// Those of the `cells` where `test` holds, each asked in turn.
    fn asked(&self, test: &Expression, memory: &[i64], cells: &[u64]) -> Result<Vec<u64>, Failure> {
        let mut plane = vec![0; self.tiling.len()];
        for (tile, bits) in occupied(cells) {
            for (bit, place) in self.tiling.cells(tile, bits) {
                if test.holds(self.facts, &Bindings { place, memory, ..Bindings::default() })? {
                    plane[tile] |= bit;
                }
            }
        }
        Ok(plane)
    }

    /// All the cells where `test` holds or has no value, and perhaps others.
    pub(super) fn candidates(&self, test: &Node, memory: &[i64]) -> Vec<u64> {
        self.exactly(test, memory).unwrap_or_else(|| match test {
            Node::Apply(Operator::And, operands) => self.candidates(&operands[0], memory),
            _ => self.all_or_none(true),
        })
    }

    fn all_or_none(&self, is_all: bool) -> Vec<u64> {
        self.tiling.lines(LAYER, |_| is_all)
    }

    /// The cells where `test` holds, if it has a value on all and they need not be asked in turn.
    fn exactly(&self, test: &Node, memory: &[i64]) -> Option<Vec<u64>> {
        let value = |node: &Node, place| {
            node.value(self.facts, &Bindings { place, memory, ..Bindings::default() }).ok()
        };
        let reads_only = |only| !test.uses(|name| name.is_of_the_cell() && name != only);
        if !test.uses(Name::is_of_the_cell) {
            return Some(self.all_or_none(value(test, 0)? != 0));
        }
        if reads_only(Name::Here) && self.facts.shape.wide.is_none() {
            let mut holds = [false; 256];
            for &(code, place) in self.symbols() {
                holds[usize::from(code)] = value(test, place)? != 0;
            }
            return Some(self.plane(|code| holds[usize::from(code)]));
        }
        if let Some(axis) = (0..3).find(|&axis| reads_only(Name::Coordinate(axis))) {
            let stride: usize = self.tiling.sides[axis + 1..].iter().product();
            let lines =
                (0..self.tiling.sides[axis]).map(|line| Some(value(test, line * stride)? != 0));
            let holds: Vec<_> = lines.collect::<Option<_>>()?;
            return Some(self.tiling.lines(axis, |line| holds[line]));
        }
        let Node::Apply(operator, operands) = test else { return None };
        let combined = |mut plane: Vec<u64>, other: &Node, combine: fn(u64, u64) -> u64| {
            iter::zip(&mut plane, self.exactly(other, memory)?)
                .for_each(|(a, b)| *a = combine(*a, b));
            Some(plane)
        };
        match (operator, &operands[..]) {
            (Operator::And, [a, b]) => combined(self.exactly(a, memory)?, b, |a, b| a & b),
            (Operator::Or, [a, b]) => combined(self.exactly(a, memory)?, b, |a, b| a | b),
            (Operator::Not, [a]) => combined(self.all_or_none(true), a, |all, a| all & !a),
            (
                Operator::Equal,
                [Node::Name(Name::Place), other] | [other, Node::Name(Name::Place)],
            ) if !other.uses(Name::is_of_the_cell) => {
                let place = usize::try_from(value(other, 0)?).ok();
                let mut plane = vec![0; self.tiling.len()];
                if let Some(place) = place.filter(|&place| place < self.facts.cells.len()) {
                    let (tile, bit) = self.tiling.locate(place);
                    plane[tile] = bit;
                }
                Some(plane)
            }
            _ => None,
        }
    }
}
