//! The cells of a route through a chain of runs.

use super::Run;
use crate::model::Pos;

/// A part of a route: a step into run `first`, and on along its corridor to run `last`. A leg that
/// begins with the run that the route is already in has no steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) first: u32,
    pub(super) last: u32,
}

/// Walks a route, one cell at a time.
#[derive(Clone, Debug)]
pub(crate) struct Cells<'a> {
    runs: &'a [Run],
    /// The legs that are yet to begin, the next one last.
    legs: Vec<Leg>,
    goal: Pos,
    here: Pos,
    /// The first cell in the next run, or else the goal.
    waypoint: Pos,
    /// The waypoint's run, the run before that, and the last run of their leg.
    run: u32,
    previous: u32,
    last: u32,
}

impl<'a> Cells<'a> {
    /// The route from `start`, which is in `run`, to `goal`.
    pub(super) fn new(runs: &'a [Run], run: u32, legs: Vec<Leg>, [start, goal]: [Pos; 2]) -> Self {
        Self { runs, legs, goal, here: start, waypoint: start, run, previous: run, last: run }
    }

    /// Returns the next cell, the start first. Once at the goal, it stays there.
    #[inline]
    pub(crate) fn advance(&mut self) -> Pos {
        let here = self.here;
        if here == self.waypoint {
            self.waypoint = self.next_run().map_or(self.goal, |run| Pos {
                row: run.row.into(),
                col: run.nearest(here.col as u16).into(),
            });
        }
        let Pos { row, col } = self.waypoint;
        self.here = Pos {
            row: if here.col == col { row } else { here.row },
            col: here.col + usize::from(here.col < col) - usize::from(here.col > col),
        };
        here
    }

    #[inline]
    fn next_run(&mut self) -> Option<Run> {
        let next = if self.run == self.last {
            let leg = std::iter::from_fn(|| self.legs.pop()).find(|leg| leg.first != self.run)?;
            self.last = leg.last;
            leg.first
        } else {
            self.runs[self.run as usize].links ^ self.previous
        };
        (self.previous, self.run) = (self.run, next);
        Some(self.runs[next as usize])
    }
}
