//! The files that are chosen for the wrong programs that they reject.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::repeat_with;

use super::{FILE_CASES, MEDIUM, Plan, SMALL};
use crate::mistakes::witnesses::steered_cases;
use crate::model::{Case, count_cells};
use crate::support::parallel;

/// Without rules, this many cases are drawn to find some with different answers.
const VARIED_DRAWS: usize = 200;

/// In a catalogue of at most this many faults, each gets a file of its own.
const FEW_FAULTS: usize = 24;

/// The most cells in a steered case. Larger witnesses would take much of the set's room.
const STEERED_CELLS: usize = 2000;

/// The most files of steered or varied cases.
const STEERED_FILES: usize = 16;

impl Plan<'_> {
    /// Adds cases that all have different answers, spread evenly from the lowest to the highest.
    pub(super) fn add_varied_files(&mut self) {
        let (ranker, generators) =
            (self.ranker, [SMALL, MEDIUM].map(|cells| self.generator(cells)));
        let drawn = generators.iter().cycle().take(VARIED_DRAWS);
        let by_rank = BTreeMap::from_iter(drawn.filter_map(|it| ranker.ranked(self.draw(it))));
        let step = by_rank.len().div_ceil(self.most_chosen_cases()).max(1);
        self.add("varied", by_rank.into_values().step_by(step));
    }

    /// Adds each fault's shrunk witness. If there are many faults, one that an earlier file rejects
    /// gets no file.
    pub(super) fn add_fault_files(&mut self) {
        let (puzzle, faults) = (self.puzzle, self.puzzle.faults());
        let mut files = parallel::collect(self.threads, faults.len() as u64, |index| {
            let fault = &faults[index as usize];
            (fault, fault.shrunk(fault.witness(puzzle)))
        });
        // The mistakes that need the largest cases come first, since those reject many others.
        files.sort_by_cached_key(|(_, file)| Reverse(count_cells(file)));
        let mut kept: Vec<Vec<Case>> = Vec::new();
        for (fault, file) in files {
            if faults.len() <= FEW_FAULTS || !kept.iter().any(|other| fault.fails_on(other)) {
                self.add_file(&format!("fault-{}", fault.name), file.clone());
                kept.push(file);
            }
        }
    }

    /// Adds the witnesses and generated cases that reject the most faults. A fault counts for less
    /// each time, so the rare ones get several cases, and programs that merely resemble them fail too.
    pub(super) fn add_steered_files(&mut self) {
        if self.puzzle.faults().is_empty() {
            return;
        }
        let (puzzle, faults, generator) =
            (self.puzzle, self.puzzle.faults(), self.generator(MEDIUM));
        let cases =
            steered_cases(puzzle, self.seed).chain(repeat_with(|| self.draw(&generator)).take(50));
        let cases = cases.filter(|case| case.grid().size().area() <= STEERED_CELLS);
        let mut candidates = Vec::from_iter(cases.map(|case| {
            let file = std::slice::from_ref(&case);
            let rejected = (0..faults.len()).filter(|&index| faults[index].fails_on(file));
            (Vec::from_iter(rejected), case)
        }));
        let (mut weights, mut chosen) = (vec![1_u64 << 40; faults.len()], Vec::new());
        while chosen.len() < self.most_chosen_cases() {
            let worth =
                |&index: &usize| candidates[index].0.iter().map(|&it| weights[it]).sum::<u64>();
            let Some(index) = (0..candidates.len()).max_by_key(worth) else { break };
            let (rejected, case) = candidates.swap_remove(index);
            rejected.into_iter().for_each(|index| weights[index] /= 4);
            chosen.push(case);
        }
        self.add("steered", chosen);
    }

    fn most_chosen_cases(&self) -> usize {
        STEERED_FILES * self.puzzle.shape().most_cases.min(FILE_CASES)
    }
}
