//! A map of narrow ways, boiled down for many searches.
//!
//! Jumps gain little where a wall ends at every other step. But there a cell has few neighbours, so it can be
//! *contracted*: it is taken out of the graph, and a *shortcut* through it joins each two of its neighbours
//! (Geisberger and others' contraction hierarchies). That empties dead ends, turns a corridor into one edge, and goes on
//! through the junctions until only a *core* of busy ones is left. A maze without loops has no core at all.
//!
//! A contracted cell keeps the edges that it had last, which lead *up* to cells that went later. Some cheapest route
//! goes up from the start, through the core, and down to the goal. So a search climbs from the goal, and then A* climbs
//! from the start and crosses the core until it meets that climb.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::planes::Cell;
use super::turns::{NOWHERE, moved};
use super::{Octile, Terrain};
use crate::engines::simd::ones;
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;

/// Stands for no node.
const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Hierarchy {
    /// The open cells, in reading order.
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    cell: [u16; 2],
    is_contracted: bool,
    edges: SmallVec<[Edge; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    to: u32,
    cost: u32,
    /// The node that a shortcut leads through, or [`NONE`] for a step.
    through: u32,
}

impl Hierarchy {
    /// Contracts the cells with at most `most_edges`.
    pub(super) fn new(terrain: &Terrain, most_edges: usize) -> Self {
        let (mut numbers, mut count) = (vec![0; terrain.planes.sides.iter().product()], 0);
        terrain
            .planes
            .open_cells()
            .for_each(|cell| (numbers[terrain.planes.place(cell)], count) = (count, count + 1));
        let node = |cell: Cell| {
            let step = |way| Edge {
                to: numbers[terrain.planes.place(moved(cell, way, 1))],
                cost: terrain.rules.cost(way) as u32,
                through: NONE,
            };
            Node {
                cell: cell.unrolled(|it| it as u16),
                is_contracted: false,
                edges: ones(terrain.ways(cell, NOWHERE)).map(step).collect(),
            }
        };
        let mut hierarchy = Self { nodes: Vec::with_capacity(count as usize) };
        terrain.planes.open_cells().for_each(|cell| hierarchy.nodes.push(node(cell)));

        // No two neighbours go in one round, so that a climb has only about as many edges as there were rounds.
        let (mut left, mut limit) = (Vec::from_iter(0..count), 3);
        while limit <= most_edges {
            let (before, mut stays) = (left.len(), vec![false; count as usize]);
            left.retain(|&number| {
                let edges = &hierarchy.nodes[number as usize].edges;
                // The cost of a shortcut must fit an edge.
                let goes = !stays[number as usize]
                    && edges.len() <= limit
                    && edges.iter().all(|it| it.cost <= u32::MAX / 2);
                if goes {
                    edges.iter().for_each(|edge| stays[edge.to as usize] = true);
                    hierarchy.contract(number);
                }
                !goes
            });
            // The cells with the fewest edges go first, since they leave the fewest shortcuts.
            limit += usize::from(before - left.len() <= before / 12);
        }
        hierarchy
    }

    fn contract(&mut self, number: u32) {
        let edges = std::mem::take(&mut self.nodes[number as usize].edges);
        for one in &edges {
            let theirs = &mut self.nodes[one.to as usize].edges;
            theirs.swap_remove(
                theirs.iter().position(|it| it.to == number).expect("edges go both ways"),
            );
            for other in edges.iter().filter(|it| it.to != one.to) {
                let shortcut = Edge { to: other.to, cost: one.cost + other.cost, through: number };
                match theirs.iter_mut().find(|it| it.to == other.to) {
                    Some(edge) if edge.cost <= shortcut.cost => {}
                    Some(edge) => *edge = shortcut,
                    None => theirs.push(shortcut),
                }
            }
        }
        let node = &mut self.nodes[number as usize];
        (node.edges, node.is_contracted) = (edges, true);
    }

    fn number(&self, cell: Cell) -> u32 {
        self.nodes.partition_point(|it| it.cell < cell.unrolled(|it| it as u16)) as u32
    }

    /// The least cost between two open cells, and the node at which the two `climbs` meet.
    pub(super) fn least_cost(
        &self,
        rules: Octile,
        [up, down]: &mut [Climb; 2],
        [start, goal]: [Cell; 2],
    ) -> Option<(u64, u32)> {
        mark_reached("octile: hierarchy");
        down.begin(&self.nodes, self.number(goal));
        while let Some(taken @ (number, _)) = down.next(u64::MAX) {
            if self.nodes[number as usize].is_contracted {
                down.expand(&self.nodes, taken, |_| 0);
            }
        }
        up.begin(&self.nodes, self.number(start));
        let mut best = (u64::MAX, NONE);
        while let Some(taken @ (number, cost)) = up.next(best.0) {
            best = down.label(number).map_or(best, |rest| best.min((cost + rest.cost, number)));
            up.expand(&self.nodes, taken, |cell| rules.estimate(cell, goal));
        }
        (best.1 != NONE).then_some(best)
    }

    /// The cells of the route on which the `climbs` have met at the node `top`, from the start on.
    pub(super) fn route(&self, climbs: &[Climb; 2], top: u32) -> impl Iterator<Item = Cell> {
        // The nodes that are still to come, the next one last. A shortcut to that is replaced by its two halves.
        let mut ahead = Vec::from_iter(climbs[1].descent(top));
        ahead.reverse();
        ahead.extend(climbs[0].descent(top).skip(1));
        let cells = std::iter::successors(ahead.pop(), move |&at| {
            loop {
                let next = *ahead.last()?;
                let edge = |[from, to]: [u32; 2]| {
                    self.nodes[from as usize].edges.iter().find(|it| it.to == to)
                };
                match edge([at, next])
                    .or_else(|| edge([next, at]))
                    .expect("the lower one has the edge")
                    .through
                {
                    NONE => return ahead.pop(),
                    through => ahead.push(through),
                }
            }
        });
        cells.map(|number| self.nodes[number as usize].cell.unrolled(usize::from))
    }
}

/// The memory of a search from one end, which serves the next one too.
#[derive(Debug, Default)]
pub(super) struct Climb {
    /// The nodes that are reached.
    labels: Vec<Label>,
    /// For each node, the index of its label. An index that is left from an earlier search leads to another node's
    /// label or to none, so nothing needs to be cleared.
    indices: Vec<u32>,
    /// Each node that waits, with its key in the bits above its number. One integer is compared faster than a tuple.
    queue: BinaryHeap<Reverse<u128>>,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    number: u32,
    cost: u64,
    /// The node that it is reached from, or [`NONE`].
    before: u32,
    /// Whether it has left the queue at this cost.
    is_taken: bool,
}

impl Climb {
    fn begin(&mut self, nodes: &[Node], first: u32) {
        if self.indices.len() != nodes.len() {
            self.indices = vec![0; nodes.len()];
        }
        self.labels.clear();
        self.queue.clear();
        self.reach(first, 0, 0, NONE);
    }

    #[inline]
    fn label(&self, number: u32) -> Option<&Label> {
        self.labels.get(self.indices[number as usize] as usize).filter(|it| it.number == number)
    }

    #[inline]
    fn reach(&mut self, number: u32, key: u64, cost: u64, before: u32) {
        let label = Label { number, cost, before, is_taken: false };
        if self.label(number).is_some() {
            self.labels[self.indices[number as usize] as usize] = label;
        } else {
            self.indices[number as usize] = self.labels.len() as u32;
            self.labels.push(label);
        }
        self.queue.push(Reverse(u128::from(key) << 32 | u128::from(number)));
    }

    /// Takes the node with the least key, if that is below `end`, and returns it with its cost.
    fn next(&mut self, end: u64) -> Option<(u32, u64)> {
        loop {
            let number = self.queue.pop().filter(|it| it.0 >> 32 < end.into())?.0 as u32;
            let label = &mut self.labels[self.indices[number as usize] as usize];
            if !std::mem::replace(&mut label.is_taken, true) {
                return Some((number, label.cost));
            }
        }
    }

    fn expand(
        &mut self,
        nodes: &[Node],
        (number, cost): (u32, u64),
        estimate: impl Fn(Cell) -> u64,
    ) {
        for edge in &nodes[number as usize].edges {
            let cost = cost + u64::from(edge.cost);
            if self.label(edge.to).is_none_or(|label| cost < label.cost) {
                let key = cost + estimate(nodes[edge.to as usize].cell.unrolled(usize::from));
                self.reach(edge.to, key, cost, number);
            }
        }
    }

    /// The nodes from `top` back to the first.
    fn descent(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), |&it| {
            Some(self.label(it)?.before).filter(|&it| it != NONE)
        })
    }
}
