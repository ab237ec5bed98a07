//! Lower bounds on the steps between nodes, from their distances to a few *landmarks*.
//!
//! If a landmark is 90 steps from one cell and 20 from another, those two are at least 70 apart
//! (Goldberg and Harrelson's ALT). Unlike the Manhattan distance, that bound knows the walls. The
//! landmarks stand in the corners of the largest connected area.

use super::Skeleton;
use super::astar::{AStar, Arrival, GaveUp, NONE};

/// The direction of each landmark from the middle of the map, down and to the right.
const CORNERS: [[i32; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

/// Where the middle cell of a node's run is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearings {
    row: u16,
    col: u16,
    /// The steps from each landmark. In any other area they are those of [`Arrival::NEVER`].
    steps: [i32; CORNERS.len()],
}

impl Bearings {
    /// Measures every node of `map`, with a search from each landmark.
    pub(super) fn of_nodes(
        map: &Skeleton,
        search: &mut AStar,
        budget: usize,
    ) -> Result<Vec<Self>, GaveUp> {
        let unmeasured = |&run: &u32| {
            let run = map.runs[run as usize];
            Self {
                row: run.row,
                col: run.left.midpoint(run.right),
                steps: [Arrival::NEVER.steps as i32; _],
            }
        };
        let mut all: Vec<_> = map.nodes.iter().map(unmeasured).collect();
        let area = largest_area(map);
        for (landmark, [down, right]) in CORNERS.into_iter().enumerate() {
            let reach = |&&node: &&u32| {
                let Self { row, col, .. } = all[node as usize];
                down * i32::from(row) + right * i32::from(col)
            };
            let Some(&node) = area.iter().max_by_key(reach) else { break };
            search.reset(map, budget);
            search.push(0, node, Arrival { col: all[node as usize].col, steps: 0 }, [NONE; 2]);
            while let Some(index) = search.expand(map, u32::MAX, |_, arrival| arrival.steps / 2)? {
                let label = search.labels[index as usize];
                let Self { col, steps, .. } = &mut all[label.node as usize];
                steps[landmark] = steps[landmark].min(label.arrival.steps_to(*col) as i32);
            }
        }
        Ok(all)
    }

    /// A lower bound on the steps from column `col` of this node to column `other_col` of `other`.
    #[inline(always)]
    pub(super) fn least_steps(&self, col: u16, other: &Self, other_col: u16) -> u32 {
        let gap = |a: u16, b: u16| i32::from(a.abs_diff(b));
        let mut between_middles = 0;
        for (own, other) in self.steps.iter().zip(other.steps) {
            between_middles = between_middles.max((own - other).abs());
        }
        let by_landmarks = between_middles - gap(col, self.col) - gap(other_col, other.col);
        by_landmarks.max(gap(self.row, other.row) + gap(col, other_col)) as u32
    }

    /// False if there is certainly no way between the two nodes.
    pub(super) fn may_reach(&self, other: &Self) -> bool {
        let is_measured = |it: &Self| it.steps[0] < Arrival::NEVER.steps as i32;
        is_measured(self) == is_measured(other)
    }
}

/// The nodes of the connected area that has the most of them.
fn largest_area(map: &Skeleton) -> Vec<u32> {
    let count = map.nodes.len();
    // A node is written to the queue before it is known to be new, which saves a branch.
    let (mut queue, mut is_new) = (vec![0; count + 1], vec![true; count]);
    let (mut next, mut end, mut largest) = (0, 0, 0..0);
    for first in 0..count {
        let start = end;
        queue[end] = first as u32;
        end += usize::from(std::mem::take(&mut is_new[first]));
        while next < end {
            let node = queue[next] as usize;
            for edge in
                &map.edges[map.first_edges[node] as usize..map.first_edges[node + 1] as usize]
            {
                queue[end] = edge.node;
                end += usize::from(std::mem::take(&mut is_new[edge.node as usize]));
            }
            next += 1;
        }
        if end - start > largest.len() {
            largest = start..end;
        }
    }
    queue.truncate(largest.end);
    queue.drain(..largest.start);
    queue
}

/// Poor landmarks would still give right answers, so the cross-check cannot notice them.
#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::{Limits, Rows, Search};
    use super::*;
    use crate::model::{Grid, Pos, Size};

    #[test]
    fn landmarks_stand_in_the_corners_of_the_largest_area_and_know_its_walls() {
        // Three pockets, of which the middle one is the largest. A bar leaves it a way round the right.
        let is_wall = |Pos { row, col }| [2, 12].contains(&row) || row == 7 && col < 8;
        let grid = Grid::from_fn(Size { height: 15, width: 9 }, |pos| u8::from(is_wall(pos)));
        let every_run = Limits { rounds: 0, corridor: 1 };
        let map =
            dispatch!(Level::new(), simd => Skeleton::new(Rows::new(simd, &grid, 1), every_run));
        let map = map.with_landmarks(&mut Search::default(), usize::MAX).unwrap();
        let at = |row| map.bearings.iter().find(|it| it.row == row).unwrap();

        assert_eq!([at(3).steps[0], at(11).steps[2]], [0, 0]);
        assert_eq!(at(6).least_steps(4, at(8), 4), 10);
        assert!(at(3).may_reach(at(11)) && !at(3).may_reach(at(0)) && !at(14).may_reach(at(11)));
    }
}
