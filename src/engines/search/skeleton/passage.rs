//! What a chain of runs does to a route, whichever column it comes from.

use super::Run;

/// A chain of runs. A route first moves to the nearest column of `left..=right`, and then takes
/// `steps` more, which shift it sideways by `shift`.
///
/// While the runs all share some columns, those are `left..=right` and the route goes straight
/// through. Once they share none, every route is forced round the same corners, and so `left` is
/// `right`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passage {
    left: i16,
    right: i16,
    shift: i16,
    steps: u32,
}

impl Passage {
    /// The chain of only this run.
    #[inline(always)]
    pub(super) fn along(run: Run) -> Self {
        Self { left: run.left as i16, right: run.right as i16, shift: 0, steps: 0 }
    }

    /// This chain, and then a step into `run`.
    #[inline(always)]
    pub(super) fn extended(self, run: Run) -> Self {
        let entry = |col: u16| (col as i16 - self.shift).max(self.left).min(self.right);
        let (left, right) = (entry(run.left), entry(run.right));
        let shift = run.nearest((left + self.shift) as u16) as i16 - left;
        Self { left, right, shift, steps: self.steps + 1 + u32::from(shift.abs_diff(self.shift)) }
    }

    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        let Self { left, right, shift, steps } = self;
        Self { left: left + shift, right: right + shift, shift: -shift, steps }
    }

    /// The column at which a route from `col` comes out, and its steps.
    #[inline(always)]
    pub(super) fn cross(self, col: u16) -> (u16, u32) {
        let entry = (col as i16).max(self.left).min(self.right);
        ((entry + self.shift) as u16, self.steps + u32::from(entry.abs_diff(col as i16)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    /// The column and the steps of a route that keeps as straight as `runs` let it.
    fn walked(runs: &[Run], from: u16) -> (u16, u32) {
        let (col, sideways) = runs.iter().fold((from, 0), |(col, steps), run| {
            (run.nearest(col), steps + u32::from(run.nearest(col).abs_diff(col)))
        });
        (col, sideways + runs.len() as u32 - 1)
    }

    #[test]
    fn a_passage_does_what_its_runs_do_one_after_another() {
        let mut random = Random::seeded(1, 0);
        for length in (1..8).cycle().take(700) {
            let runs = Vec::from_iter((0..length).map(|row| {
                let left = random.below(9) as u16;
                Run { row, left, right: left + random.below(6) as u16, rank: 0, links: 0 }
            }));
            let rest = runs[1..].iter().copied();
            let passage = rest.fold(Passage::along(runs[0]), Passage::extended);
            for col in 0..14 {
                assert_eq!(passage.cross(col), walked(&runs, col), "{passage:?} from {col}");
            }
        }
    }
}
