//! One plane for each value of the memory that a search has met, and the compiling of its [`Program`].

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::allowance::Allowance;
use super::board::{Board, Mask, Prepared};
use super::geometry::{Geometry, NOWHERE};
use super::program::{Action, Effect, Program, Reach, Run};
use crate::model::expression::{Bindings, Name};
use crate::model::{COL, Facts, Failure, ROW, Refusal, Shape};
use crate::rules::{Bounds, By, Move, Offset, Rulebook};

pub(super) type Memory = SmallVec<[i64; 2]>;

/// A move whose offsets and symbols make more combinations than this is interpreted.
const MOST_COMBINATIONS: usize = 1 << 12;

/// About what a plane takes besides its words and its actions.
type PlaneOverhead = [u8; 640];

/// Which names a move's expressions use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reads {
    pub(super) here: bool,
    pub(super) there: bool,
    /// `dir`, `dr` or `dc`.
    pub(super) offset: bool,
    /// Whether it tells apart the layers, the rows and the columns.
    pub(super) axes: [bool; 3],
}

impl Reads {
    /// Only the symbol under the walker.
    pub(super) const SYMBOL: Self =
        Self { here: true, there: false, offset: false, axes: [false; 3] };

    /// What it takes to tell apart the values of cells.
    pub(super) fn value(shape: &Shape) -> Self {
        Self { axes: [shape.wide.is_some(); 3], ..Self::SYMBOL }
    }

    fn of(one: &Move, shape: &Shape) -> Self {
        let [here, there] = [Name::Here, Name::There].map(|it| one.uses(|name| name == it));
        let reads = |axis| one.uses(|name| [Name::Place, Name::Coordinate(axis)].contains(&name));
        Self {
            here,
            there,
            offset: one.uses(Name::is_of_the_offset),
            axes: [0, 1, 2]
                .map(|axis| reads(axis) || (here || there) && Self::value(shape).axes[axis]),
        }
    }
}

/// The cells at one end of a move, by their codes. `None` is all.
type Symbols = Option<SmallVec<[u8; 16]>>;

/// An action whose masks are yet to be made.
struct PlannedAction {
    /// The index of its offset, unless it has all.
    offset: Option<usize>,
    length: [i64; 2],
    from: Symbols,
    to: Symbols,
    effect: Effect,
}

pub(super) struct Compiler<'a> {
    pub(super) rules: &'a Rulebook,
    pub(super) facts: &'a Facts<'a>,
    pub(super) allowance: &'a Allowance,
    pub(super) board: Board<'a>,
    pub(super) bounds: Bounds,
    /// For each move.
    pub(super) reads: SmallVec<[Reads; 4]>,
    pub(super) geometries: Vec<Geometry>,
    /// For each plane. The first is that of the initial memory.
    pub(super) memories: Vec<Memory>,
    planes: FxHashMap<Memory, u32>,
    pub(super) programs: Vec<Option<Rc<Program>>>,
    /// The goals of every plane, unless they depend on the memory.
    pub(super) goals: Option<Mask>,
    interprets_all: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        rules: &'a Rulebook,
        facts: &'a Facts<'a>,
        allowance: &'a Allowance,
        prepared: &'a Prepared,
        interprets_all: bool,
    ) -> Result<Self, Failure> {
        let (board, bounds) = (Board::new(facts, allowance, prepared), rules.bounds(facts)?);
        let reads: SmallVec<[_; 4]> =
            rules.moves.iter().map(|one| Reads::of(one, facts.shape)).collect();
        let geometries = rules.moves.iter().map(|one| Geometry::new(&one.by, facts));
        let initial = Memory::from_slice(&bounds.initial);
        Ok(Self {
            geometries: geometries.collect::<Result<_, _>>()?,
            memories: vec![initial],
            planes: FxHashMap::default(),
            programs: vec![None],
            goals: None,
            rules,
            facts,
            allowance,
            board,
            bounds,
            reads,
            interprets_all,
        })
    }

    /// The programs of all planes, unless one has an interpreted move or an action that does not suit.
    pub(super) fn all_programs(
        &mut self,
        suits: &mut dyn FnMut(&Action) -> bool,
    ) -> Result<Option<Vec<Rc<Program>>>, Failure> {
        let mut programs = Vec::new();
        while programs.len() < self.memories.len() {
            let program = self.program(programs.len() as u32)?;
            if !program.interpreted.is_empty() || !program.actions.iter().all(&mut *suits) {
                return Ok(None);
            }
            programs.push(program);
        }
        Ok(Some(programs))
    }

    #[inline(always)]
    pub(super) fn program(&mut self, plane: u32) -> Result<Rc<Program>, Failure> {
        match &self.programs[plane as usize] {
            Some(program) => Ok(Rc::clone(program)),
            None => self.compile(plane),
        }
    }

    #[cold]
    fn compile(&mut self, plane: u32) -> Result<Rc<Program>, Failure> {
        let (mut actions, mut interpreted) = (Vec::new(), Vec::new());
        for by in 0..self.rules.moves.len() {
            match self.plan_actions(plane, by) {
                Ok(Some(plans)) => {
                    plans.iter().try_for_each(|plan| self.build(by, plan, &mut actions))?;
                }
                // Only the search can tell whether a walker ever meets the mistake.
                Ok(None) | Err(Failure::Mistake(_)) => interpreted.push(by),
                Err(failure) => return Err(failure),
            }
        }
        self.allowance.hold::<(Action, Run)>(actions.len())?;
        let program = Rc::new(Program::new(plane, self.goals(plane)?, actions, interpreted));
        self.programs[plane as usize] = Some(Rc::clone(&program));
        Ok(program)
    }

    fn goals(&mut self, plane: u32) -> Result<Mask, Refusal> {
        if let Some(goals) = &self.goals {
            return Ok(Rc::clone(goals));
        }
        self.allowance.hold::<u64>(self.board.tiling.len())?;
        let goal = &self.rules.goal.tree;
        let goals = Rc::new(self.board.candidates(goal, &self.memories[plane as usize]));
        if !goal.uses(|name| matches!(name, Name::Memory(_))) {
            self.goals = Some(Rc::clone(&goals));
        }
        Ok(goals)
    }

    /// The first goal among these cells of a plane, as its bit and its place.
    #[inline(never)]
    pub(super) fn goal_among(
        &self,
        plane: u32,
        tile: usize,
        bits: u64,
    ) -> Result<Option<(u64, usize)>, Failure> {
        let memory = &self.memories[plane as usize];
        for (bit, place) in self.board.tiling.cells(tile, bits) {
            if self
                .rules
                .goal
                .holds(self.facts, &Bindings { place, memory, ..Bindings::default() })?
            {
                return Ok(Some((bit, place)));
            }
        }
        Ok(None)
    }

    /// Works out move `by` for every offset and symbol that it tells apart, if that is all it reads.
    fn plan_actions(
        &mut self,
        plane: u32,
        by: usize,
    ) -> Result<Option<Vec<PlannedAction>>, Failure> {
        let (one, reads) = (&self.rules.moves[by], self.reads[by]);
        let stays_on_its_symbol = matches!(one.by, By::Stay | By::Twin);
        let reads_here = reads.here || (reads.there && stays_on_its_symbol);
        let reads_there = reads.there && !stays_on_its_symbol;
        let each = |is_read: bool| -> SmallVec<[_; 4]> {
            if is_read {
                self.board.symbols().iter().map(|&(code, place)| (Some(code), place)).collect()
            } else {
                smallvec![(None, 0)]
            }
        };
        let (heres, theres) = (each(reads_here), each(reads_there));
        let offsets = if reads.offset { self.geometries[by].len() } else { 1 };
        let combinations = heres.len() * theres.len() * offsets;
        if self.interprets_all || reads.axes.contains(&true) || combinations > MOST_COMBINATIONS {
            return Ok(None);
        }
        self.allowance.spend(combinations)?;

        let (memory, mut plans) =
            (self.memories[plane as usize].clone(), Vec::<PlannedAction>::new());
        for (here, place) in heres {
            let bound = Bindings { place, memory: &memory, ..Bindings::default() };
            let length = self.length(by, &bound)?;
            for offset in (0..offsets).map(|index| reads.offset.then_some(index)) {
                let taken = match offset {
                    Some(index) => {
                        self.geometries[by].offset(index, self.allowance, self.facts, &one.by)?
                    }
                    None => NOWHERE,
                };
                let first = plans.len();
                for &(there, end) in &theres {
                    if length[0] > 0 && there.is_some_and(|code| !one.onto.contains(code)) {
                        continue;
                    }
                    let end = if stays_on_its_symbol { place } else { end };
                    let Some(effect) = self.effect(plane, by, bound, taken, end)? else { continue };
                    match plans[first..].iter_mut().find(|it| it.effect == effect) {
                        Some(same) => same.to.get_or_insert_default().extend(there),
                        None => {
                            let [from, to] =
                                [here, there].map(|code| code.map(|code| smallvec![code]));
                            plans.push(PlannedAction { offset, length, from, to, effect });
                        }
                    }
                }
            }
        }
        Ok(Some(if reads_here { merged(plans) } else { plans }))
    }

    /// The least and the most steps of move `by`.
    pub(super) fn length(&self, by: usize, bound: &Bindings<'_>) -> Result<[i64; 2], Failure> {
        let Move { by, length: [least, most], .. } = &self.rules.moves[by];
        Ok(match by {
            By::Stay | By::Twin => [0, 0],
            _ => [least.value(self.facts, bound)?.max(0), most.value(self.facts, bound)?],
        })
    }

    /// The effect of move `by` if it ends on the symbol in the place `end`, or `None` if it is barred.
    pub(super) fn effect(
        &mut self,
        plane: u32,
        by: usize,
        bound: Bindings<'_>,
        Offset { dir, delta }: Offset,
        end: usize,
    ) -> Result<Option<Effect>, Failure> {
        let (one, facts) = (&self.rules.moves[by], self.facts);
        let bound =
            Bindings { there: facts.value(end), dir, dr: delta[ROW], dc: delta[COL], ..bound };
        if let Some(condition) = &one.condition
            && !condition.holds(facts, &bound)?
        {
            return Ok(None);
        }
        let (mut memory, mut fits) = (Memory::from_slice(bound.memory), true);
        for (index, value) in &one.set {
            memory[*index] = value.value(facts, &bound)?;
            fits &= self.bounds.ranges[*index].contains(&memory[*index]);
        }
        if !fits {
            return Ok(None);
        }
        let price = one.price(facts, &bound)?;
        let plane = if memory[..] == *bound.memory { plane } else { self.plane_of(memory)? };
        Ok(Some(Effect { plane, by: by as u32, price }))
    }

    fn plane_of(&mut self, memory: Memory) -> Result<u32, Refusal> {
        if let Some(plane) =
            (memory == self.memories[0]).then_some(0).or_else(|| self.planes.get(&memory).copied())
        {
            return Ok(plane);
        }
        self.allowance.hold::<PlaneOverhead>(1)?;
        let plane = self.memories.len() as u32;
        self.planes.insert(memory.clone(), plane);
        self.memories.push(memory);
        self.programs.push(None);
        Ok(plane)
    }

    /// Adds the actions that `plan` stands for.
    fn build(
        &mut self,
        by: usize,
        plan: &PlannedAction,
        actions: &mut Vec<Action>,
    ) -> Result<(), Failure> {
        let PlannedAction { offset, length, ref from, ref to, effect } = *plan;
        let (one, tiling) = (&self.rules.moves[by], self.board.tiling);
        let has = |symbols: &Symbols, code| symbols.as_ref().is_none_or(|it| it.contains(&code));
        let from = from.is_some().then(|| self.board.mask(|code| has(from, code))).transpose()?;
        let to =
            self.board.mask(|code| has(to, code) && (length[0] == 0 || one.onto.contains(code)))?;
        let mut add =
            |reach| actions.push(Action { from: from.clone(), reach, to: Rc::clone(&to), effect });
        let geometry = &mut self.geometries[by];
        match (&one.by, length, offset) {
            (By::Twin, ..) => add(Reach::Twin),
            (By::Stay, ..) | (_, [1, 1], None) => add(geometry.whole(&tiling)),
            (_, [1, 1], Some(index)) => add(geometry.single(index, &tiling)),
            _ => {
                let onto = geometry.onto(&one.onto, &self.board)?;
                for index in offset.map_or(0..geometry.len(), |index| index..index + 1) {
                    self.allowance.hold::<(Action, Run)>(1)?;
                    let offset = geometry.offset(index, self.allowance, self.facts, &one.by)?;
                    let is_relayed = from.is_none() && length[0] <= 1;
                    let step = geometry.step(index, &tiling);
                    add(Reach::Run(Rc::new(Run::new(
                        offset,
                        step,
                        length,
                        Rc::clone(&onto),
                        is_relayed,
                    ))));
                }
            }
        }
        Ok(())
    }
}

/// Joins the planned actions that differ only in where they begin.
fn merged(plans: Vec<PlannedAction>) -> Vec<PlannedAction> {
    let mut merged = Vec::<PlannedAction>::new();
    for plan in plans {
        let key = |it: &PlannedAction| (it.offset, it.length, it.effect);
        match merged.iter_mut().find(|it| key(it) == key(&plan) && it.to == plan.to) {
            Some(same) => same.from.get_or_insert_default().extend(plan.from.into_iter().flatten()),
            None => merged.push(plan),
        }
    }
    merged
}
