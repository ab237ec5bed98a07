//! A map boiled down to its loops, for many searches.
//!
//! A *run* is a stretch of open cells in one row, from wall to wall. Two runs are linked if one
//! lies on the other. The best way through a given chain of runs is the lazy one: move sideways
//! only as far as the next run requires. So a search needs to choose only the chain, and crosses a
//! run in one step however wide it is.
//!
//! ```text
//!  # S → ↓ . . . #       one run
//!  # # # ↓ . . # #       entered at its nearest column
//!  # . . ↓ → → ↓ . .
//!  # . # # # # E . #     a dead end, and the goal's run
//! ```
//!
//! Most runs leave no choice either, and the preparation takes them out of the search:
//!
//! 1. **Dead ends are peeled** (`peel`). A run with one link is cut off, round after round, and
//!    remembers its way out. This empties a blind alley of any width.
//! 2. **Corridors become edges** (`Skeleton::contract`). A chain of runs with two links each is one
//!    [`Passage`] between two *nodes*. About two nodes remain for each island of wall.
//! 3. **Both are kept short** ([`Limits`]), since a search walks from its ends to the nearest nodes
//!    run by run. Peeling stops after some rounds, and a few runs of corridors become nodes too.
//! 4. **No lists of neighbours** (`Run::links`). A run stores the XOR of its neighbours' numbers.
//!    In a dead end that is the way out, and in a corridor it turns the last run into the next.
//!
//! [`rows`] finds the runs. A [`search`] leads its ends to nodes, which [`astar`] joins with the help
//! of [`landmarks`], and [`cells`] spells out the route.

mod astar;
mod cells;
mod landmarks;
mod passage;
mod rows;
mod search;

pub(super) use self::astar::GaveUp;
pub(super) use self::cells::Cells;
use self::landmarks::Bearings;
use self::passage::Passage;
pub(super) use self::rows::Rows;
pub(super) use self::search::Search;
use super::survey::scattered;

/// How far the ends of a search may be from a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The rounds of peeling.
    pub(super) rounds: u16,
    /// About one in this many runs of a corridor is a node.
    pub(super) corridor: usize,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    row: u16,
    left: u16,
    right: u16,
    /// Below [`Run::KEPT`], the round in which the run was peeled. From there on, `KEPT` plus the
    /// number of neighbours that are kept, until that gives way to `CORRIDOR` or `NODE`.
    rank: u16,
    /// The XOR of the numbers of the neighbours that outlast this run's peeling. In a node, the
    /// node's number.
    links: u32,
}

impl Run {
    const KEPT: u16 = 1 << 15;
    const CORRIDOR: u16 = u16::MAX - 1;
    const NODE: u16 = u16::MAX;

    #[inline(always)]
    fn new(row: u16, left: u16) -> Self {
        Self { row, left, right: left, rank: Self::KEPT, links: 0 }
    }

    #[inline(always)]
    fn link(&mut self, neighbour: u32) {
        (self.rank, self.links) = (self.rank + 1, self.links ^ neighbour);
    }

    /// The column of this run that is nearest to `col`.
    #[inline(always)]
    fn nearest(self, col: u16) -> u16 {
        col.max(self.left).min(self.right)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    passage: Passage,
    /// The node at the far end.
    node: u32,
}

#[derive(Debug)]
pub(super) struct Skeleton {
    rows: Rows,
    runs: Vec<Run>,
    /// The run of each node.
    nodes: Vec<u32>,
    /// Where each node's edges begin, and last where they all end.
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    /// For each edge, the first run after the node that it leaves.
    first_runs: Vec<u32>,
    /// For each node, once [`Skeleton::with_landmarks`] has measured them.
    bearings: Vec<Bearings>,
}

impl Skeleton {
    #[inline(always)]
    pub(super) fn new(rows: Rows, limits: Limits) -> Self {
        let mut runs = rows.runs();
        peel(&mut runs, limits.rounds);

        let nodes = select(&runs, |number, run| {
            let is_chosen = scattered(u64::from(number) + 1, limits.corridor) == 0;
            (run.rank > Run::KEPT) & ((run.rank != Run::KEPT + 2) | is_chosen)
        });
        // Until `contract` has counted them down, these are the ends of the nodes' edges.
        let (mut first_edges, mut edges) = (Vec::with_capacity(nodes.len() + 1), 0);
        for (&number, node) in nodes.iter().zip(0..) {
            let run = &mut runs[number as usize];
            edges += u32::from(run.rank - Run::KEPT);
            first_edges.push(edges);
            (run.rank, run.links) = (Run::NODE, node);
        }
        first_edges.push(edges);

        let (first_runs, edges) = (vec![0; edges as usize], vec![Edge::default(); edges as usize]);
        let mut skeleton =
            Self { rows, runs, nodes, first_edges, edges, first_runs, bearings: Vec::new() };
        for node in 0..skeleton.nodes.len() {
            let from = skeleton.nodes[node];
            for side in skeleton.rows.beside(skeleton.runs[from as usize]) {
                for first in side {
                    // Each corridor is followed from only one of its ends.
                    let rank = skeleton.runs[first as usize].rank;
                    if (rank == Run::KEPT + 2) | (rank == Run::NODE) & (first > from) {
                        skeleton.contract(from, first);
                    }
                }
            }
        }
        skeleton
    }

    /// Follows the corridor that leaves the node in run `from` by run `first`, and adds an edge in
    /// each direction.
    #[inline(always)]
    fn contract(&mut self, from: u32, first: u32) {
        let start = self.runs[from as usize];
        let (mut passage, mut last, mut number) = (Passage::along(start), from, first);
        let end = loop {
            let run = &mut self.runs[number as usize];
            passage = passage.extended(*run);
            if run.rank == Run::NODE {
                break *run;
            }
            run.rank = Run::CORRIDOR;
            (last, number) = (number, run.links ^ last);
        };
        self.add_edge(start.links, first, Edge { passage, node: end.links });
        let passage = passage.reversed();
        self.add_edge(end.links, last, Edge { passage, node: start.links });
    }

    #[inline(always)]
    fn add_edge(&mut self, node: u32, first_run: u32, edge: Edge) {
        let index = &mut self.first_edges[node as usize];
        *index -= 1;
        (self.edges[*index as usize], self.first_runs[*index as usize]) = (edge, first_run);
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The number of edges of a node, on average over the edges that lead to nodes.
    pub(super) fn branching(&self) -> u64 {
        let degrees = self.first_edges.array_windows().map(|&[first, end]| u64::from(end - first));
        degrees.map(|degree| degree.pow(2)).sum::<u64>() / self.edges.len().max(1) as u64
    }

    /// Makes the skeleton ready for searches. That takes a few searches of all of it, and fails if one
    /// of those exceeds `budget`.
    pub(super) fn with_landmarks(self, search: &mut Search, budget: usize) -> Result<Self, GaveUp> {
        Ok(Self { bearings: Bearings::of_nodes(&self, &mut search.astar, budget)?, ..self })
    }
}

/// Cuts off the runs that have one neighbour, and so on for this many `rounds`.
#[inline(always)]
fn peel(runs: &mut [Run], rounds: u16) {
    let mut dead_ends = select(runs, |_, run| run.rank == Run::KEPT + 1);
    for round in 0..rounds {
        let mut count = 0;
        for index in 0..dead_ends.len() {
            let number = dead_ends[index];
            let run = &mut runs[number as usize];
            // The last run of an area without loops has lost its neighbour, and is kept.
            if run.rank == Run::KEPT {
                continue;
            }
            run.rank = round;
            let way_out = run.links;
            let next = &mut runs[way_out as usize];
            (next.rank, next.links) = (next.rank - 1, next.links ^ number);
            dead_ends[count] = way_out;
            count += usize::from(next.rank == Run::KEPT + 1);
        }
        dead_ends.truncate(count);
    }
}

/// The numbers of the runs that are `wanted`. No branch depends on that, as it cannot be predicted.
#[inline(always)]
fn select(runs: &[Run], wanted: impl Fn(u32, &Run) -> bool) -> Vec<u32> {
    // Zeroed memory costs nothing until it is written.
    let (mut numbers, mut count) = (vec![0; runs.len()], 0);
    for (number, run) in runs.iter().enumerate() {
        numbers[count] = number as u32;
        count += usize::from(wanted(number as u32, run));
    }
    numbers.truncate(count);
    numbers.shrink_to_fit();
    numbers
}
