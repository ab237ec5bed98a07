//! The body of this repository's differential fuzz targets.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::recipes::{MOST_RECIPE_CELLS, cases_or_recipe};
use super::{REPORT_TIME, percent};
use crate::cases::recipe::Recipe;
use crate::check::fuzz::{cases_of, mutate};
use crate::check::{Check, Finding, Rigour};
use crate::model::Limits;
use crate::puzzles::shipped::Shipped;
use crate::support::random::Random;
use crate::support::text::grouped;

/// A cross-check that is set up once for all inputs, and counts what they reach.
#[derive(Debug)]
pub struct EnginesTarget {
    /// If there are several, an input's first line names the puzzle.
    checks: Vec<Check>,
    reach: Mutex<Reach>,
}

/// What the inputs have reached, so that a fuzzer that has drifted to trivial cases is noticed.
#[derive(Debug)]
struct Reach {
    started: Instant,
    reported: Duration,
    inputs: u64,
    cases: u64,
    /// Cases that every engine had to refuse.
    illegal: u64,
    without_a_way: u64,
    beyond_the_contest: u64,
    recipes: u64,
    longest_side: usize,
    most_cells: usize,
    longest_corridor: u32,
}

impl EnginesTarget {
    /// Checks the case file, recipe or seed in `bytes`.
    ///
    /// # Panics
    ///
    /// With the finding, shrunk.
    pub fn check(&self, bytes: &[u8]) {
        self.examine(bytes).unwrap_or_else(|finding| panic!("{finding}"));
    }

    fn examine(&self, bytes: &[u8]) -> Result<(), Finding> {
        let (check, bytes) = self.split(bytes);
        let puzzle = check.puzzle();
        // The input decides, so that a finding repeats.
        let rigour = Rigour::Sampled(FxBuildHasher.hash_one(bytes));
        let mut reach = self.reach.lock().expect("a finding ends the fuzzer");
        reach.inputs += 1;
        if let Ok(recipe) = Recipe::parse(puzzle, bytes) {
            if recipe.cost() <= MOST_RECIPE_CELLS {
                match check.examine_if_fit(&recipe, &check.engines_for(&recipe, rigour), 1) {
                    Ok(engines) if engines.is_empty() => {}
                    Ok(_) => reach.add_recipe(&recipe),
                    Err(miss) => return Err(check.shrunk_recipe(recipe, miss)),
                }
            }
        } else {
            let cases = cases_of(puzzle, bytes);
            for (case, agreement) in cases.iter().zip(check.agreements(&cases, rigour)?) {
                let answer = agreement.answer.map(|answer| answer.to_string());
                reach.cases += 1;
                reach.illegal += u64::from(answer.is_none());
                reach.without_a_way += u64::from(answer.is_some() && answer == puzzle.no_way);
                reach.beyond_the_contest += u64::from(case.within(Limits::Contest).is_err());
            }
        }
        if reach.started.elapsed() >= reach.reported + REPORT_TIME {
            reach.reported = reach.started.elapsed();
            eprintln!("{reach}");
        }
        Ok(())
    }

    /// Like [`FuzzCases::mutate`](crate::FuzzCases::mutate), but some of its mutants are recipes.
    pub fn mutate(&self, data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
        let ((mut check, rest), random) =
            (self.split(&data[..size]), &mut Random::seeded(seed.into(), 1));
        let (mut body, mut first_line) = (rest.to_vec(), String::new());
        if self.checks.len() > 1 {
            if random.one_in(16) {
                (check, body) = (&self.checks[random.below(self.checks.len())], Vec::new());
            }
            first_line = format!("{}\n", check.puzzle().name());
        }
        let Some(room) = max_size.min(data.len()).checked_sub(first_line.len()) else { return 0 };
        let size = body.len();
        body.resize(size.max(room), 0);
        let size = mutate::in_place(check.puzzle(), cases_or_recipe, &mut body, size, room, seed);
        let mutant = [first_line.as_bytes(), &body[..size]].concat();
        data[..mutant.len()].copy_from_slice(&mutant);
        mutant.len()
    }

    /// The check that an input is for, and the rest of the input.
    fn split<'a>(&self, bytes: &'a [u8]) -> (&Check, &'a [u8]) {
        let named = |check| {
            let rest = bytes.strip_prefix(Check::puzzle(check).name().as_bytes())?;
            Some((check, rest.strip_prefix(b"\n")?))
        };
        self.checks.iter().find_map(named).unwrap_or((&self.checks[0], bytes))
    }

    /// The target for the built-in puzzle with this `name`.
    pub fn new(name: &str) -> Self {
        Self::of(vec![Check::of(super::built_in(name))])
    }

    /// The target for all shipped puzzle files.
    pub fn shipped() -> Self {
        Self::of(
            Shipped::all().map(|it| Check::of(&it.load().expect("a shipped file loads"))).collect(),
        )
    }

    fn of(checks: Vec<Check>) -> Self {
        let reach = Reach {
            started: Instant::now(),
            reported: Duration::ZERO,
            inputs: 0,
            cases: 0,
            illegal: 0,
            without_a_way: 0,
            beyond_the_contest: 0,
            recipes: 0,
            longest_side: 0,
            most_cells: 0,
            longest_corridor: 0,
        };
        Self { checks, reach: Mutex::new(reach) }
    }
}

impl Reach {
    fn add_recipe(&mut self, recipe: &Recipe) {
        let size = recipe.size();
        self.recipes += 1;
        self.longest_side = self.longest_side.max(size.height).max(size.width);
        self.most_cells = self.most_cells.max(size.area());
        self.longest_corridor = self.longest_corridor.max(recipe.corridor().steps());
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |part: u64| percent(part, self.cases);
        write!(
            f,
            "reached: {} inputs; {} cases ({} a second; {:.1}% illegal, {:.1}% without a way, {:.1}% beyond \
             the contest); {} recipes (up to a side of {}, {} cells, a corridor of {})",
            grouped(self.inputs),
            grouped(self.cases),
            grouped((self.cases as f64 / self.reported.as_secs_f64()) as u64),
            share(self.illegal),
            share(self.without_a_way),
            share(self.beyond_the_contest),
            grouped(self.recipes),
            grouped(self.longest_side as u64),
            grouped(self.most_cells as u64),
            grouped(self.longest_corridor),
        )
    }
}
