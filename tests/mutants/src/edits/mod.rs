//! Runs the mutants of cargo-mutants against the unit tests and the suite. That tool builds the crate
//! anew for each, which would take days, so here it only lists them.
//!
//! 1. Each edit becomes a branch in a copy of the project. Those that the compiler refuses are dropped,
//!    and the copy is built once.
//! 2. Each test is run once, to record how long it takes and which mutants it reaches.
//! 3. A mutant meets only the tests that reach it, until one fails. All mutants meet the quick tests
//!    before any meets a slow one, so a run that is cut short has found most of its catches.

mod build;
mod mutant;
#[cfg(test)]
mod runtime;
mod suite;
mod switch;

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::mutant::{Mutant, Verdict};
use self::suite::{Suite, Test};
use crate::copy::Project;
use crate::limits::Ending;
use crate::log::Log;
use crate::table;

const WORK: &str = "target/mutants";

/// The seconds that a test of each round takes at most.
const ROUNDS: [f64; 6] = [0.03, 0.15, 0.6, 2.0, 5.0, f64::INFINITY];

/// Make the edits that cargo-mutants lists, and see whether the tests notice
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Leave out the tests that take longer
    #[arg(long, value_name = "SECONDS", default_value_t = f64::INFINITY)]
    slowest: f64,
    /// Leave out the suite and the command line, which halves the build
    #[arg(long)]
    lib: bool,
    /// Take only every Nth mutant, for an estimate in less time
    #[arg(long, value_name = "N", default_value_t = NonZero::<usize>::MIN)]
    one_in: NonZero<usize>,
    /// Options of `cargo mutants` that choose mutants, such as `--file GLOB` or `--in-diff FILE`
    #[arg(last = true)]
    options: Vec<String>,
}

/// What has become of each mutant so far.
struct Verdicts<'a> {
    mutants: &'a [Mutant],
    settled: Vec<OnceLock<Verdict>>,
    log: Log,
}

impl Verdicts<'_> {
    fn is_open(&self, id: usize) -> bool {
        self.settled[id].get().is_none()
    }

    fn open(&self) -> Vec<usize> {
        (0..self.mutants.len()).filter(|&id| self.is_open(id)).collect()
    }

    /// The first verdict on a mutant stands.
    fn settle(&self, id: usize, verdict: Verdict) -> Result<()> {
        if self.settled[id].set(verdict).is_ok() {
            self.log.add(&self.mutants[id].key, verdict.name())?;
            println!("{:10}  {}", verdict.name(), self.mutants[id].name);
        }
        Ok(())
    }
}

/// Whether no mutant was missed.
pub fn run(args: &Args, survivors: bool) -> Result<bool> {
    let project = Project::read(WORK, include_str!("runtime.rs"))?;
    let (listed, log) = (Mutant::list(&args.options, &project)?, Log::open(WORK)?);
    let mutants = Vec::from_iter(listed.into_iter().step_by(args.one_in.get()));
    ensure!(!mutants.is_empty(), "the options choose no mutant");
    let earlier = |mutant: &Mutant| {
        let mut kept = Verdict::ALL.into_iter().filter(|verdict| survivors && !verdict.is_a_miss());
        kept.find(|it| log.has(&mutant.key, it.name())).map_or_else(OnceLock::new, OnceLock::from)
    };
    let verdicts =
        Verdicts { mutants: &mutants, settled: mutants.iter().map(earlier).collect(), log };

    let programs = build::build(&project, &mutants, &verdicts, args.lib)?;
    let suite = Suite { programs, folder: project.folder("test") };
    let mut tests = suite.record(args.slowest)?;
    for id in verdicts.open() {
        if !tests.iter().any(|test| test.reached.contains(&id)) {
            verdicts.settle(id, Verdict::Unreached)?;
        }
    }
    tests.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let round_of = |test: &Test| ROUNDS.partition_point(|&most| most < test.seconds);
    for round in tests.chunk_by(|a, b| round_of(a) == round_of(b)) {
        let (open, slowest) = (verdicts.open().len(), &round[round.len() - 1]);
        eprintln!("{open} mutants meet {} tests of up to {:.2} s", round.len(), slowest.seconds);
        try_all(&suite, round, &verdicts)?;
    }
    verdicts.open().into_iter().try_for_each(|id| verdicts.settle(id, Verdict::Survived))?;

    let all = mutants.iter().zip(verdicts.settled.iter().filter_map(OnceLock::get));
    let rows = all.clone().map(|(mutant, own)| (&*mutant.file, Verdict::ALL.map(|it| it == *own)));
    table::print(Verdict::ALL.map(Verdict::name), rows);
    Ok(!all.into_iter().any(|(_, verdict)| verdict.is_a_miss()))
}

/// Gives each open mutant to those of `tests` that reach it, first to the ones that have caught its
/// neighbours.
fn try_all(suite: &Suite, tests: &[Test], verdicts: &Verdicts) -> Result<()> {
    let catches = Mutex::new(HashMap::<_, u32>::new());
    let catches = || catches.lock().expect("counting does not panic");
    verdicts.open().into_iter().par_bridge().try_for_each(|id| {
        let near = verdicts.mutants[id].neighbourhood();
        let mut own: Vec<_> = tests.iter().filter(|test| test.reached.contains(&id)).collect();
        own.sort_by_cached_key(|test| {
            std::cmp::Reverse(catches().get(&(near, &test.name)).copied())
        });
        for test in own {
            let verdict = match suite.run(test, id)? {
                Ending::Passed => continue,
                Ending::Failed => Verdict::Caught,
                Ending::TimedOut => Verdict::Timeout,
            };
            *catches().entry((near, &test.name)).or_default() += 1;
            return verdicts.settle(id, verdict);
        }
        Ok(())
    })
}
