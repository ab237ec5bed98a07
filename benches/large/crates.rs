//! The same searches by general crates.

use gridproof::{Grid, Pos};
use pathfinding::prelude::{astar, bfs};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::{VisitMap, Visitable};

fn open_neighbours(grid: &Grid, pos: Pos) -> impl Iterator<Item = Pos> {
    grid.neighbours(pos).filter(|&next| grid[next] != b'#')
}

fn manhattan(a: Pos, b: Pos) -> u32 {
    (a.row.abs_diff(b.row) + a.col.abs_diff(b.col)) as u32
}

pub fn pathfinding_bfs(grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
    bfs(&from, |&pos| open_neighbours(grid, pos), |&pos| pos == to)
        .map(|path| path.len() as u32 - 1)
}

pub fn pathfinding_astar(grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
    let moves = |&pos: &Pos| open_neighbours(grid, pos).map(|next| (next, 1));
    astar(&from, moves, |&pos| manhattan(pos, to), |&pos| pos == to).map(|(_, steps)| steps)
}

/// Built once for all scenarios.
pub struct Petgraph {
    graph: UnGraph<Pos, ()>,
    width: usize,
}

impl Petgraph {
    pub fn new(grid: &Grid) -> Self {
        let mut this = Self { graph: UnGraph::default(), width: grid.size().width };
        for pos in grid.size().positions() {
            this.graph.add_node(pos);
            for earlier in
                open_neighbours(grid, pos).filter(|&next| next < pos && grid[pos] != b'#')
            {
                this.graph.add_edge(this.node(earlier), this.node(pos), ());
            }
        }
        this
    }

    fn node(&self, pos: Pos) -> NodeIndex {
        NodeIndex::new(pos.row * self.width + pos.col)
    }

    /// petgraph's `Bfs` gives no depths, so a level ends when its queue has been worked off.
    pub fn bfs(&self, from: Pos, to: Pos) -> Option<u32> {
        let mut search = petgraph::visit::Bfs {
            stack: [self.node(from)].into(),
            discovered: self.graph.visit_map(),
        };
        search.discovered.visit(self.node(from));
        for steps in 0.. {
            for _ in 0..search.stack.len().max(1) {
                if search.next(&self.graph)? == self.node(to) {
                    return Some(steps);
                }
            }
        }
        None
    }

    pub fn astar(&self, from: Pos, to: Pos) -> Option<u32> {
        let estimate = |node| manhattan(self.graph[node], to);
        petgraph::algo::astar(
            &self.graph,
            self.node(from),
            |node| node == self.node(to),
            |_| 1,
            estimate,
        )
        .map(|(steps, _)| steps)
    }
}
