//! The cases of a hunt: which come next, how many go into one run, and which are still due.
//!
//! Cases fall into *bands* by their size, and each band has a fixed share of the time. So a program that is
//! slow on large cases still gets many small ones. Within a band, several *sources* take turns, and some
//! cases of each are *due*: a hunt is not thorough before it has tried them.

use std::time::Duration;

use super::pace::Pace;
use super::pool::Pool;
use crate::cases::generate::{Family, Generator, champions};
use crate::cases::sweep::Sweep;
use crate::check::corpus::ContestCases;
use crate::mistakes::witnesses::steered_cases;
use crate::model::{Case, Puzzle};
use crate::support::text::{counted, grouped};

/// The candidates of the sweep that comes first, and of the one that follows it.
const SWEEPS: [u64; 2] = [3000, 60_000];

/// Cases of up to this many cells cost less than starting a program, so they are run in batches. Larger
/// ones are run alone.
pub(super) const MOST_BATCHED_CELLS: usize = 2500;

/// For each band of batched cases: its most cells, its share of the time, and how many cases are due from
/// each family where a run takes only one.
const BANDS: [(usize, u32, u64); 3] = [(48, 3, 16), (400, 2, 6), (MOST_BATCHED_CELLS, 1, 2)];

/// The share of the time for the cases that are run alone.
const LARGE_SHARE: u32 = 2;

/// The cases at or near the limits that are due, once the sizes have climbed there.
const DUE_AT_THE_LIMITS: u64 = 4;

/// The smallest cases that are due where a run takes only one.
const DUE_SMALLEST: u64 = 60;

/// Where a run takes many cases, this many times as many are due in the first band.
const BATCH_FACTOR: u64 = 8;

/// This many generated cases go before the steered ones. They find most faults without the wait for
/// the catalogue.
const CASES_BEFORE_STEERING: u64 = 24;

/// Each band begins as if it had had this much more time than the one before, since a fault that shows on
/// a small case is shrunk soonest.
const HEAD_START: Duration = Duration::from_millis(30);

/// The first files: the samples, then the rest of the corpus.
pub(super) fn opening(puzzle: &Puzzle) -> Vec<Vec<Case>> {
    let ContestCases { samples, regressions } = ContestCases::of(puzzle);
    let most = puzzle.shape().most_cases;
    samples.into_iter().chain(regressions.chunks(most).map(<[_]>::to_vec)).collect()
}

/// The files after the opening, without end.
pub(super) struct Schedule<'a> {
    puzzle: &'a Puzzle,
    seed: u64,
    generator: &'a Generator,
    /// From the smallest cases up. The last is that of the large cases.
    bands: Vec<Band<'a>>,
}

struct Band<'a> {
    most_cells: usize,
    share: u32,
    /// The time that it has taken, divided by its share.
    spent: Duration,
    pace: Pace,
    pool: Pool,
    sources: Vec<Source<'a>>,
    /// How many cases have been drawn.
    drawn: u64,
}

struct Source<'a> {
    kind: Kind<'a>,
    /// How many cases it gives in each round of its band.
    turns: u64,
    due: u64,
    /// How many of its cases have been drawn, and how many have been tried.
    drawn: u64,
    tried: u64,
}

type Cases<'a> = Box<dyn Iterator<Item = Case> + Send + 'a>;

enum Kind<'a> {
    Smallest(Cases<'a>),
    /// The cases that are steered towards the catalogued faults.
    Steered(Cases<'a>),
    Champions(Cases<'a>),
    /// Each family in turn.
    Generated,
    /// Variations of the cases with rare answers.
    Varied,
    Large,
}

/// The cases for one run.
pub(super) enum File {
    Batch(Vec<Case>),
    /// The generator and the index of a large case, which takes too long to make while others wait.
    Large(Box<Generator>, u64),
}

/// Where the cases of a file came from: the index of their band, and that of each one's source.
pub(super) struct Origin {
    band: usize,
    sources: Vec<usize>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, generator: &'a Generator, seed: u64) -> Self {
        let (shape, families) = (puzzle.shape(), Family::of(puzzle).len() as u64);
        let is_batched = shape.most_cases > 1;
        let band = |most_cells, share, sources| Band {
            most_cells,
            share,
            spent: Duration::ZERO,
            pace: Pace::new(most_cells),
            pool: Pool::new(seed, most_cells),
            sources,
            drawn: 0,
        };
        let mut bands: Vec<Band<'_>> = Vec::new();
        for (cells, share, each) in BANDS {
            if bands.last().is_none_or(|it| it.most_cells < shape.most_volume()) {
                let factor = if is_batched && bands.is_empty() { BATCH_FACTOR } else { 1 };
                let due = factor * each * families;
                let sources = [(Kind::Generated, 6, due), (Kind::Varied, 5, due / 3)];
                bands.push(band(
                    cells.min(shape.most_volume()),
                    share,
                    sources.map(Source::new).into(),
                ));
            }
        }

        let [small, large] = SWEEPS.map(|candidates| Sweep::within(puzzle, candidates));
        let rest = small.candidates() as u64..large.candidates() as u64;
        let smallest = small.into_cases().chain(rest.filter_map(move |index| large.case(index)));
        let first = generator.clone().up_to(bands[0].most_cells);
        let plain = (0..CASES_BEFORE_STEERING).map(move |index| first.case(!seed, index));
        let steered = Kind::Steered(Box::new(plain.chain(steered_cases(puzzle, seed))));
        // Where each case costs a run, the sweeps' tiny cases are worth fewer turns.
        let (turns, due) =
            if is_batched { ([8, 1], SWEEPS[0] / 3) } else { ([2, 3], DUE_SMALLEST) };
        let own = [(Kind::Smallest(Box::new(smallest)), turns[0], due), (steered, turns[1], 0)];
        bands[0].sources.extend(own.map(Source::new));

        // Champions have the largest size, and variations of them belong among the ordinary cases.
        if let count @ 1.. = champions(puzzle).count() as u64 {
            let top = bands.last_mut().expect("there is a band");
            let cases = Kind::Champions(Box::new(champions(puzzle).map(|(_, case)| case())));
            top.sources.insert(0, Source::new((cases, 1, count)));
            (top.most_cells, top.share) = (shape.most_volume(), top.share + LARGE_SHARE);
        }
        let due = rungs(shape.most_volume()) + DUE_AT_THE_LIMITS;
        bands.push(band(0, LARGE_SHARE, vec![Source::new((Kind::Large, 1, due))]));
        bands.iter_mut().zip(0..).for_each(|(band, index)| band.spent = HEAD_START * index);
        Self { puzzle, seed, generator, bands }
    }

    /// The next file. Most of its cases have at most `reach` cells, if the generator allows. If it must
    /// be `due`, there may be none.
    pub(super) fn next(&mut self, reach: usize, must_be_due: bool) -> Option<(File, Origin)> {
        let Self { puzzle, seed, generator, .. } = *self;
        let is_wanted = |source: &Source<'_>| !must_be_due || source.shortfall(puzzle).is_some();
        let count = self.count_bands(reach);
        let (index, band) = (self.bands[..count].iter_mut().enumerate())
            .filter(|(_, band)| band.sources.iter().any(is_wanted))
            .min_by_key(|(_, band)| band.spent)?;
        if let [Source { kind: Kind::Large, drawn, .. }] = &mut band.sources[..] {
            *drawn += 1;
            let file = large(generator, *drawn - 1, reach, puzzle.shape().most_volume());
            return Some((file, Origin { band: index, sources: vec![0] }));
        }

        // Each source's turns are spread over the round, so that a slow program soon meets them all.
        let wanted = band.sources.iter().enumerate().filter(|(_, it)| is_wanted(it));
        let mut round = Vec::from_iter(wanted.flat_map(|(source, it)| {
            (0..it.turns).map(move |turn| (turn * 1000 / it.turns, source))
        }));
        round.sort_unstable();
        let capped = generator.clone().up_to(band.most_cells.min(reach));
        let (pace, families, mut sources) = (band.pace, Family::of(puzzle), Vec::new());
        let mut cases = std::iter::repeat_with(|| {
            let (_, source) = round[band.drawn as usize % round.len()];
            sources.push(source);
            band.drawn += 1;
            let (source, number) = (&mut band.sources[source], (index as u64) << 48 | band.drawn);
            // The generator fills in for a source that has run out.
            (source.draw(&mut band.pool)).unwrap_or_else(|| {
                let family = families[source.drawn as usize % families.len()];
                capped.clone().favouring(family.name).case(seed, number)
            })
        });
        Some((File::Batch(pace.take(&mut cases)), Origin { band: index, sources }))
    }

    /// How many of the bands are in use. Cases are run alone only if the others leave some sizes out.
    fn count_bands(&self, reach: usize) -> usize {
        let largest = self.bands[self.bands.len() - 2].most_cells.min(reach);
        self.bands.len() - usize::from(largest >= self.puzzle.shape().most_volume())
    }

    /// Learns the `answer` to a case.
    pub(super) fn observe(&mut self, case: &Case, answer: &str) {
        let area = case.volume();
        if let Some(band) = self.bands.iter_mut().find(|band| area <= band.most_cells) {
            band.pool.observe(case, answer);
        }
    }

    /// Counts a file that has passed in this `time`, with this many of its cases `compared`.
    pub(super) fn record(&mut self, origin: &Origin, time: Duration, compared: usize) -> &mut Pace {
        let band = &mut self.bands[origin.band];
        band.spent += time / band.share;
        for (position, &source) in origin.sources.iter().enumerate() {
            let source = &mut band.sources[source];
            // A drawn case can be replaced by one that the reference answers, but a set one cannot.
            let is_drawn = matches!(source.kind, Kind::Generated | Kind::Varied);
            source.tried += u64::from(position < compared || !is_drawn);
        }
        &mut band.pace
    }

    /// The commonest answer, and its share of all that have been seen.
    pub(super) fn commonest(&self) -> Option<(&str, f64)> {
        Pool::commonest(self.bands.iter().map(|band| &band.pool))
    }

    /// What is still due.
    pub(super) fn shortfalls(&self, reach: usize) -> Vec<Shortfall> {
        let of_a_band = |band: &Band<'_>| {
            let cells = counted(band.most_cells.min(reach), "cell");
            Vec::from_iter(band.sources.iter().filter_map(|source| {
                let due = source.shortfall(self.puzzle)?;
                let what = match source.kind {
                    Kind::Smallest(_) => "the smallest cases".to_owned(),
                    Kind::Steered(_) => "cases that show the usual mistakes".to_owned(),
                    Kind::Champions(_) => "the extreme cases".to_owned(),
                    Kind::Generated => format!("cases of each family with up to {cells}"),
                    Kind::Varied => format!("variations of rare answers with up to {cells}"),
                    Kind::Large => "large cases up to the limits".to_owned(),
                };
                Some(Shortfall { what, tried: source.tried, due })
            }))
        };
        self.bands[..self.count_bands(reach)].iter().flat_map(of_a_band).collect()
    }
}

/// Cases of one kind that a thorough hunt needs more of.
#[derive(Clone, Debug)]
pub(super) struct Shortfall {
    pub(super) what: String,
    pub(super) tried: u64,
    pub(super) due: u64,
}

impl std::fmt::Display for Shortfall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} of {})", self.what, grouped(self.tried), grouped(self.due))
    }
}

impl<'a> Source<'a> {
    fn new((kind, turns, due): (Kind<'a>, u64, u64)) -> Self {
        Self { kind, turns, due, drawn: 0, tried: 0 }
    }

    /// The next case, unless it is for the generator to make.
    fn draw(&mut self, pool: &mut Pool) -> Option<Case> {
        self.drawn += 1;
        match &mut self.kind {
            Kind::Smallest(cases) | Kind::Steered(cases) | Kind::Champions(cases) => {
                let case = cases.next();
                if case.is_none() {
                    // Its turns go to the others, but for one with which its last cases are counted.
                    (self.turns, self.due) = (1, self.due.min(self.drawn));
                }
                case
            }
            Kind::Varied => pool.varied(),
            Kind::Generated | Kind::Large => None,
        }
    }

    /// How many cases are due, if fewer have been tried.
    fn shortfall(&self, puzzle: &Puzzle) -> Option<u64> {
        let due = match self.kind {
            // The catalogue takes a while to make, so it is not counted before it is needed.
            Kind::Steered(_) if self.drawn <= CASES_BEFORE_STEERING => CASES_BEFORE_STEERING + 1,
            Kind::Steered(_) => CASES_BEFORE_STEERING + puzzle.faults().len() as u64 * 3 / 2,
            _ => self.due,
        };
        Some(due).filter(|&due| self.tried < due)
    }
}

/// How often the size of a large case doubles on its way to `most_cells`.
fn rungs(most_cells: usize) -> u64 {
    u64::from((most_cells / MOST_BATCHED_CELLS).max(1).ilog2()) + 1
}

/// The large case with this `index`. Sizes climb to the limits, so that a fault of middling size is met
/// before a larger one. After that, half of the cases are at the limits.
fn large(generator: &Generator, index: u64, reach: usize, most_cells: usize) -> File {
    let ladder = |rung: u64| (MOST_BATCHED_CELLS << rung.min(20)).min(most_cells);
    let rungs = rungs(most_cells);
    let cells = match index % 4 {
        _ if index < rungs => ladder(index + 1),
        1 if reach < most_cells => reach,
        1 | 3 => ladder(index / 2 % rungs + 1),
        _ => most_cells,
    };
    let family = if index % 8 == 7 { "thin" } else { "largest" };
    File::Large(Box::new(generator.clone().up_to(cells).favouring(family)), !index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::PATH;

    fn area(case: &Case) -> usize {
        case.volume()
    }

    /// A puzzle whose sides go up to 200, with one case in a file.
    fn puzzle() -> Puzzle {
        let text = "input.lines = \"rows cols\\ngrid\"\ncells.wall = '#'\n\
                    input.limits = { rows = [1, 200], cols = [1, 200] }";
        text.parse().unwrap()
    }

    /// How many files each band gives, if a file takes as many `milliseconds` as stand at its band's index.
    fn files(puzzle: &Puzzle, milliseconds: [u64; 4], count: usize, is_due: bool) -> [usize; 4] {
        let (generator, mut files) = (Generator::of(puzzle), [0; 4]);
        let mut schedule = Schedule::new(puzzle, &generator, 1);
        for _ in 0..count {
            let Some((_, origin)) = schedule.next(usize::MAX, is_due) else { break };
            schedule.record(&origin, Duration::from_millis(milliseconds[origin.band]), usize::MAX);
            files[origin.band] += 1;
        }
        assert!(!is_due || schedule.shortfalls(usize::MAX).is_empty());
        files
    }

    #[test]
    fn slow_large_cases_leave_the_small_ones_their_share_of_the_time() {
        assert_eq!(files(&puzzle(), [10, 10, 10, 10], 82, false), [42, 22, 8, 10]);
        let [small, _, _, large] = files(&puzzle(), [10, 100, 1000, 1000], 320, false);
        assert!(small > 250 && large <= 2, "{small} {large}");
    }

    #[test]
    fn what_is_due_comes_to_an_end_with_some_cases_of_every_band() {
        let files = files(&puzzle(), [1; 4], usize::MAX, true);
        assert!(files[0] > 300 && files[2] > 20 && files[3] == 9, "{files:?}");
    }

    #[test]
    fn a_generated_case_that_is_not_compared_stays_due() {
        let (puzzle, generator) = (puzzle(), Generator::of(&puzzle()));
        let mut schedule = Schedule::new(&puzzle, &generator, 1);
        for _ in 0..600 {
            let (_, origin) = schedule.next(usize::MAX, true).unwrap();
            schedule.record(&origin, Duration::from_millis(1), 0);
        }
        let first = schedule.shortfalls(usize::MAX)[0].to_string();
        assert_eq!(first, "cases of each family with up to 48 cells (0 of 192)");
    }

    #[test]
    fn a_puzzle_with_champions_runs_no_case_alone() {
        assert_eq!(files(&PATH, [100; 4], 12, false)[3], 0);
    }

    #[test]
    fn large_cases_climb_to_the_limits_and_then_half_are_at_them() {
        let generator = Generator::of(&puzzle());
        let areas = |reach| {
            std::array::from_fn::<_, 12, _>(|index| {
                match large(&generator, index as u64, reach, 40_000) {
                    File::Large(generator, index) => area(&generator.case(1, index)),
                    File::Batch(_) => unreachable!(),
                }
            })
        };
        let (all, within_reach) = (areas(usize::MAX), areas(7000));
        let (climb, rest) = all.split_at(4);
        assert!(climb[0] > MOST_BATCHED_CELLS && climb.is_sorted_by(|a, b| a < b), "{all:?}");
        assert!(rest.iter().step_by(2).all(|&area| area > 30_000), "{all:?}");
        assert!(rest.iter().skip(1).step_by(2).any(|&area| area <= 10_000), "{all:?}");
        let at_the_edge = within_reach[4..].iter().filter(|area| (5001..=7000).contains(*area));
        assert_eq!(at_the_edge.count(), 2, "{within_reach:?}");
    }
}
