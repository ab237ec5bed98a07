//! The one search for cases with a wanted property. It keeps some cases, makes a random [`edit`] to
//! one of them, and keeps the result if that scores no worse. Each use supplies the score:
//!
//! | Use | What scores well |
//! | --- | --- |
//! | [`extremes`](super::extremes) | A case that strains a solver's capacity |
//! | [`worst`](super::worst) | A case that makes a search's answer, queue, depth or work largest |
//! | `mistakes` | A case that comes near to showing a wrong solver's mistake |
//! | The pool of `stress` | A case whose answer is rare |
//!
//! Effort is counted in steps and never in time, and all arithmetic is on whole numbers. So the same
//! seed and scores give the same cases on every machine.

mod edit;

pub(crate) use self::edit::{EDIT_WORK, Edits};
use crate::model::{Case, Score};
use crate::support::random::Random;

/// Climbs from one case until a score says that the goal is reached, or `work` is used up. Returns the
/// best case that was met.
///
/// This is simulated annealing. At first, a step that loses `d` points is taken with a chance of
/// (`heat` / 1000)^`d`, and the heat falls evenly to 0.
pub(crate) fn climb(
    from: Case,
    edits: Edits,
    heat: u64,
    work: u64,
    random: &mut Random<'_>,
    mut score: impl FnMut(&Case) -> Score,
) -> (Case, Score) {
    let (mut best, mut search) = ((from.clone(), score(&from)), Climb::new(edits, 1));
    let mut left = work.saturating_sub(best.1.work);
    search.offer(0, from, best.1.clone(), random);
    while left > 0 && !best.1.is_goal {
        let next = search.propose(random);
        left = left.saturating_sub(edits.work(next.as_ref().unwrap_or(&best.0)));
        let Some(case) = next else { continue };
        let score = score(&case);
        left = left.saturating_sub(score.work);
        if score.is_goal || score.points > best.1.points {
            best = (case.clone(), score.clone());
        }
        search.heat = (heat * left / work) as usize;
        search.offer(0, case, score, random);
    }
    best
}

/// The state of a search, for a caller that learns its scores later and in batches.
///
/// The caller may sort the cases into groups. A case competes only within its group, and the groups
/// that have been offered the fewest cases are edited most often.
pub(crate) struct Climb {
    edits: Edits,
    heat: usize,
    cases_per_group: usize,
    groups: Vec<Group>,
}

#[derive(Default)]
struct Group {
    offered: u64,
    kept: Vec<(Case, Score)>,
}

impl Climb {
    pub(crate) fn new(edits: Edits, cases_per_group: usize) -> Self {
        Self { edits, heat: 0, cases_per_group, groups: Vec::new() }
    }

    /// Keeps `case` if its `group` has room, or if it scores no worse than the one that it would
    /// replace. Groups are numbered from 0 in the order in which they first come.
    pub(crate) fn offer(
        &mut self,
        group: usize,
        case: Case,
        score: Score,
        random: &mut Random<'_>,
    ) {
        if group == self.groups.len() {
            self.groups.push(Group::default());
        }
        let Group { offered, kept } = &mut self.groups[group];
        *offered += 1;
        if kept.len() < self.cases_per_group {
            kept.push((case, score));
        } else if let Some(points) = score.points {
            let rival = &mut kept[any_index(self.cases_per_group, random)];
            if (points..rival.1.points.unwrap_or(0)).all(|_| random.below(1000) < self.heat) {
                *rival = (case, score);
            }
        }
    }

    /// A kept case from the rarer of two random groups.
    pub(crate) fn pick(&self, random: &mut Random<'_>) -> Option<&(Case, Score)> {
        let groups = (0..2).filter_map(|_| self.groups.get(any_index(self.groups.len(), random)));
        let kept = &groups.min_by_key(|group| group.offered)?.kept;
        kept.get(any_index(kept.len(), random))
    }

    /// An edit of a kept case, unless the one that is drawn fails.
    pub(crate) fn propose(&self, random: &mut Random<'_>) -> Option<Case> {
        let (case, score) = self.pick(random)?;
        self.edits.apply(case, &score.route, random)
    }

    /// How many cases have been offered to `group`.
    pub(crate) fn offered(&self, group: usize) -> u64 {
        self.groups[group].offered
    }
}

/// An index into a list of this `length`. No random number is drawn where there is no choice.
fn any_index(length: usize, random: &mut Random<'_>) -> usize {
    if length > 1 { random.below(length) } else { 0 }
}
