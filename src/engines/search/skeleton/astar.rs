//! A* over the nodes of a [`Skeleton`].
//!
//! A node is a whole run, so one arrival does not settle it: a later one at another column may be
//! better for the cells near that column. A node keeps each arrival that no other *beats*, by
//! getting to its column along the run in as few steps. So an arrival that comes out of order does
//! no harm either, and an estimate need only be a lower bound.

use super::{Run, Skeleton};
use crate::engines::search::buckets::Buckets;
use crate::engines::variants::mark_reached;

/// Stands for no label.
pub(super) const NONE: u32 = u32::MAX;

/// The search has used up its budget.
#[derive(Debug)]
pub(crate) struct GaveUp;

/// A route has come to this column of a run in this many steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) col: u16,
    pub(super) steps: u32,
}

impl Arrival {
    /// It beats no arrival, and sums with it do not overflow.
    pub(super) const NEVER: Self = Self { col: 0, steps: 1 << 30 };

    pub(super) fn entering(self, run: Run) -> Self {
        let col = run.nearest(self.col);
        Self { col, steps: self.steps_to(col) + 1 }
    }

    pub(super) fn steps_to(self, col: u16) -> u32 {
        self.steps + u32::from(self.col.abs_diff(col))
    }

    /// The length of the whole route, if `other` has come to the same run from the other end.
    pub(super) fn meet(self, other: Self) -> u32 {
        self.steps_to(other.col) + other.steps
    }

    fn beats(self, other: Self) -> bool {
        self.steps_to(other.col) <= other.steps
    }
}

/// An arrival at a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub(super) node: u32,
    pub(super) arrival: Arrival,
    /// The label that this one came from, or [`NONE`] at the start.
    pub(super) parent: u32,
    /// The edge that it came by. At the start, whatever the caller has given.
    pub(super) via: u32,
    /// Once it is taken from the queue, the label that was taken before it at the same node.
    earlier: u32,
}

/// What a search knows of a node.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The queued arrival with the fewest steps.
    best: Arrival,
    /// The label that was taken last.
    taken: u32,
}

const UNVISITED: Visit = Visit { best: Arrival::NEVER, taken: NONE };

#[derive(Debug, Default)]
pub(super) struct AStar {
    pub(super) labels: Vec<Label>,
    visits: Vec<Visit>,
    queue: Buckets,
    /// How many more edges and labels the search may look at.
    budget: usize,
}

impl AStar {
    /// Roughly the most bytes that a search takes.
    pub(super) fn bytes(map: &Skeleton) -> usize {
        map.nodes.len() * (size_of::<Visit>() + 2 * size_of::<Label>())
    }

    /// Forgets the last search, at a cost that does not grow with the map.
    pub(super) fn reset(&mut self, map: &Skeleton, budget: usize) {
        self.visits.resize(map.nodes.len(), UNVISITED);
        self.labels.drain(..).for_each(|label| self.visits[label.node as usize] = UNVISITED);
        self.queue.clear();
        self.budget = budget;
    }

    /// Queues an arrival. Labels are taken in the order of their keys.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u32, node: u32, arrival: Arrival, [parent, via]: [u32; 2]) {
        self.queue.push(key, self.labels.len() as u32);
        self.labels.push(Label { node, arrival, parent, via, earlier: NONE });
    }

    /// Takes the next label that is not beaten and has a key below `bound`, queues the arrivals at
    /// its neighbours with the keys that `key` gives them, and returns its index.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        map: &Skeleton,
        bound: u32,
        key: impl Fn(u32, Arrival) -> u32,
    ) -> Result<Option<u32>, GaveUp> {
        'labels: while let Some((_, index)) = self.queue.pop().filter(|&(key, _)| key < bound) {
            let Label { node, arrival, .. } = self.labels[index as usize];
            let visit = &mut self.visits[node as usize];
            let mut other = visit.taken;
            while other != NONE {
                mark_reached("skeleton: second arrival");
                self.budget = self.budget.checked_sub(1).ok_or(GaveUp)?;
                if self.labels[other as usize].arrival.beats(arrival) {
                    continue 'labels;
                }
                other = self.labels[other as usize].earlier;
            }
            self.labels[index as usize].earlier = std::mem::replace(&mut visit.taken, index);

            let (first, end) = (map.first_edges[node as usize], map.first_edges[node as usize + 1]);
            self.budget = self.budget.checked_sub((end - first) as usize).ok_or(GaveUp)?;
            for (edge, via) in map.edges[first as usize..end as usize].iter().zip(first..) {
                let (col, steps) = edge.passage.cross(arrival.col);
                let arrival = Arrival { col, steps: arrival.steps + steps };
                let best = &mut self.visits[edge.node as usize].best;
                if !best.beats(arrival) {
                    *best = if arrival.steps < best.steps { arrival } else { *best };
                    self.push(key(edge.node, arrival), edge.node, arrival, [index, via]);
                }
            }
            return Ok(Some(index));
        }
        Ok(None)
    }
}
