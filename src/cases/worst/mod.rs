//! The largest legal cases, and the worst legal files: as many of the largest cases as a file may hold,
//! and as many of the smallest.

mod strain;

use super::generate::Generator;
use super::sweep::Sweep;
use crate::model::{Case, Limits, Puzzle, within_sums};
use crate::support::parallel;
use crate::support::text::counted;

/// The families that follow the [strained](LargestCases::strained) cases. Searches are led astray by
/// scattered walls, do the most work on open ground, and go deepest in one long corridor.
const FAMILIES: [&str; 4] = ["random", "open", "serpentine", "dense"];

/// Further families get a file while all the files together have no more cells than this.
const ALL_CELLS: usize = 1 << 23;

/// No judge sends a file of more cells. Limits that allow one leave out a limit on the sum.
const MOST_CELLS: usize = 1 << 25;

/// No file of the smallest cases is longer.
const MOST_CASES: usize = 1_000_000;

/// Without a count in the statement, a file is taken to hold this many of the smallest cases.
const ASSUMED_CASES: usize = 100;

/// It is then taken to hold this many cells of the largest cases, but from 2 to 20 of them.
const ASSUMED_CELLS: usize = 250_000;

/// How much a judge may put into one file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// How many of the smallest cases, and how many of the largest.
    counts: [usize; 2],
    /// Whether each of those is our assumption, and not the statement's word.
    are_assumed: [bool; 2],
    /// The cells of the largest case.
    largest: usize,
}

impl Capacity {
    fn new(stated: Option<usize>, largest: usize) -> Self {
        let believable = stated.filter(|&count| count <= (MOST_CELLS / largest).max(2));
        let counts = [
            stated.unwrap_or(ASSUMED_CASES),
            believable.unwrap_or((ASSUMED_CELLS / largest).clamp(2, 20)),
        ];
        Self { counts, are_assumed: [stated.is_none(), believable.is_none()], largest }
    }

    /// The capacity of a file whose sums are limited, so that nothing needs to be assumed.
    fn of_a_sum(stated: Option<usize>, largest: &Case) -> Self {
        let small = stated.unwrap_or(MOST_CASES);
        let large = within_sums(std::iter::repeat_n(largest, small.min(MOST_CASES)));
        Self { counts: [small, large], are_assumed: [false; 2], largest: largest.volume() }
    }

    /// As many of the first cases of `file` as a judge may send, and at least one.
    pub(crate) fn start_of<'a>(&self, file: &'a [Case]) -> &'a [Case] {
        let mut cells = 0;
        let fits = |case: &&Case| {
            cells += case.volume();
            !self.are_assumed[1] || cells <= self.counts[1] * self.largest
        };
        &file[..file.iter().take(self.counts[0]).take_while(fits).count().max(1)]
    }

    /// A sentence on what has been assumed, if anything has.
    pub(crate) fn assumption(&self) -> Option<String> {
        let ([small, large], cells) = (self.counts, counted(self.largest, "cell"));
        match self.are_assumed {
            [true, _] => Some(format!(
                "The puzzle does not limit the cases in a file, so time and memory are judged on files of \
                 up to {small} small cases, or {large} of {cells}."
            )),
            [false, true] => Some(format!(
                "No judge sends {} of {cells}, so time and memory are judged on files of up to {large} \
                 that are so large.",
                counted(small, "case")
            )),
            [false, false] => None,
        }
    }
}

/// A source of cases that all have the largest sides that could be generated.
pub(crate) struct LargestCases {
    generator: Generator,
    seed: u64,
    /// A case of the family `largest`, whose sides the others have too.
    pub(crate) first: Case,
}

impl LargestCases {
    /// `generator` is known to give legal cases. They have at most `most_cells`, if the limits allow.
    pub(crate) fn new(
        puzzle: &Puzzle,
        generator: &Generator,
        most_cells: usize,
        seed: u64,
    ) -> Self {
        let limit = puzzle.shape().most_volume();
        let sized = generator.clone().up_to(most_cells.min(limit)).favouring("largest");
        // Promises may make a case smaller than it need be, so the size is the best of a few.
        let mut first = sized.case(!seed, 0);
        for index in 1..4 {
            if first.volume() < limit.min(most_cells / 2) {
                first = std::cmp::max_by_key(sized.case(!seed, index), first, Case::volume);
            }
        }
        Self { generator: generator.clone(), seed: !seed, first }
    }

    /// Up to `count` legal cases of `family`. There are none if it cannot keep the promises.
    pub(crate) fn of_family(&self, family: &str, count: usize) -> Vec<Case> {
        let generator =
            self.generator.clone().family(family).and_then(|it| it.sides_of(&self.first));
        let Ok(generator) = generator else { return Vec::new() };
        // Each family has its own choices, or all would have their ends in the same places.
        let seed =
            family.bytes().fold(self.seed, |seed, byte| seed.rotate_left(8) ^ u64::from(byte));
        (0..count as u64).map(|index| generator.case(seed, index)).filter(is_legal).collect()
    }
}

fn is_legal(case: &Case) -> bool {
    case.legal_within(Limits::Contest).is_ok()
}

/// The worst files of one puzzle. Each repeats a single case, which then needs answering only once.
pub(crate) struct WorstFiles {
    pub(crate) capacity: Capacity,
    /// Each file's name, its case, and how often that is repeated.
    files: Vec<(&'static str, Case, usize)>,
}

impl WorstFiles {
    /// The files at the puzzle's limits, with each parameter at its highest. `generator` is known to
    /// give legal cases.
    pub(crate) fn new(puzzle: &Puzzle, generator: &Generator, seed: u64) -> Self {
        let largest = LargestCases::new(puzzle, generator, usize::MAX, seed);
        let highest = puzzle.shape().parameter_ends().pop().unwrap_or_default();
        Self::repeating(&largest, |family| {
            let case = largest.of_family(family, 1).pop()?;
            Some(case.with_parameters(&highest).filter(is_legal).unwrap_or(case))
        })
    }

    /// The files that repeat the cases which `of_family` chooses among the `largest`.
    pub(crate) fn repeating(
        largest: &LargestCases,
        of_family: impl Fn(&str) -> Option<Case> + Sync,
    ) -> Self {
        let LargestCases { generator, seed, first } = largest;
        let stated = Some(first.shape().most_cases).filter(|&count| count < u32::MAX as usize);
        let capacity = match first.shape().sum_limits().next() {
            // A function's limits are for one call.
            _ if first.shape().function.is_some() => Capacity::new(Some(1), first.volume()),
            Some(_) => Capacity::of_a_sum(stated, first),
            None => Capacity::new(stated, first.volume()),
        };
        let [small, large] = capacity.counts;

        let families = (ALL_CELLS / (large * first.volume())).clamp(1, FAMILIES.len());
        let files = parallel::collect(parallel::cores(), families as u64, |index| {
            let family = FAMILIES[index as usize];
            Some((family, of_family(family)?, large))
        });
        let strained = largest.strained().into_iter().map(|(name, case)| (name, case, large));
        let mut files = Vec::from_iter(strained.chain(files.into_iter().flatten()));
        if files.is_empty() || !first.shape().columns.is_empty() {
            files.push(("largest", first.clone(), large));
        }
        if small > 1 {
            let smallest = Sweep::within(first.puzzle(), 300).into_cases().next();
            let smallest = smallest.unwrap_or_else(|| generator.clone().up_to(1).case(*seed, 0));
            // It comes early, in case there is not time for all.
            files.insert(1, ("smallest", smallest, small.min(MOST_CASES)));
        }
        // A case that is smaller than the first stands more often in a file that a sum limits.
        for (_, case, count) in files.iter_mut().filter(|_| first.shape().sum_limits().count() > 0)
        {
            let most = small.min(MOST_CASES).min((MOST_CELLS / case.volume()).max(1));
            *count = within_sums(std::iter::repeat_n(&*case, most));
        }
        Self { capacity, files }
    }

    pub(crate) fn len(&self) -> usize {
        self.files.len()
    }

    /// The file with this `index`, after its name.
    pub(crate) fn get(&self, index: usize) -> (&'static str, Vec<Case>) {
        let (name, case, count) = &self.files[index];
        (name, vec![case.clone(); *count])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, Vec<Case>)> {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::count_cells;

    fn worst(count: &str, side: usize) -> WorstFiles {
        let text = format!(
            "cells.wall = '#'\n[input]\n{count}\nlines = \"rows cols k\\ngrid\"\n\
             limits = {{ rows = [1, {side}], cols = [1, {side}], k = [0, 7] }}"
        );
        let puzzle = text.parse::<Puzzle>().unwrap();
        WorstFiles::new(&puzzle, &Generator::of(&puzzle), 1)
    }

    /// The cases and the cells of the first two files, and whether anything is assumed.
    fn ends(count: &str, side: usize) -> ([(usize, usize); 2], bool) {
        let worst = worst(count, side);
        let sizes = Vec::from_iter(worst.iter().map(|(_, file)| (file.len(), count_cells(&file))));
        ([sizes[0], sizes[1]], worst.capacity.assumption().is_some())
    }

    #[test]
    fn a_stated_count_is_reached_both_ways_and_any_other_is_said_to_be_assumed() {
        let counted = |most: usize| format!("cases = 'counted'\nmost_cases = {most}");
        assert_eq!(ends("", 30).0[0], (1, 900));
        assert_eq!(ends(&counted(50), 30), ([(50, 45_000), (50, 50)], false));
        assert_eq!(ends(&counted(50_000), 30), ([(20, 18_000), (50_000, 50_000)], true));
        assert_eq!(ends("cases = 'until-eof'", 200), ([(6, 240_000), (100, 100)], true));
        assert!(worst("", 30).iter().all(|(_, file)| file[0].number("k") == Some(7)));
    }

    #[test]
    fn a_long_file_is_cut_to_what_a_judge_may_send() {
        let worst = worst("cases = 'until-eof'", 200);
        let kept = |(_, file): (_, Vec<_>)| worst.capacity.start_of(&[&file[..]; 3].concat()).len();
        assert_eq!(Vec::from_iter(worst.iter().take(3).map(kept)), [6, 100, 6]);
    }
}
