//! Narrows each counter, index and stamp of the bitset kernels to 8 and to 16 bits, one at a time,
//! to show that `gridproof verify` catches it or that it cannot matter. cargo-mutants makes no such
//! faults.
//!
//! ```text
//! cargo run -p gridproof-mutants -- narrow             # every mutant
//! cargo run -p gridproof-mutants -- narrow tiles.rs    # those whose line has this text
//! ```
//!
//! 1. A *site* is a place where a file of `narrow.toml` keeps an integer, outside macros. In a copy
//!    of the project each is wrapped in a call. The copy is built once, and an environment variable
//!    picks the *mutant*: a site, and a width below its type's.
//! 2. Two recordings give each site's widest value: one of `verify`, one of `solve` on large inputs.
//! 3. `verify` runs for each mutant that would change one of its values, and should fail. Any other
//!    mutant is a *blind spot* if it would change a value of `solve`, and *small* if not.
//!    So *small* is only as good as the large inputs: it is a measurement, and no proof.
//!
//! The exit status is 1 unless every mutant is caught, is small or has a reason in `narrow.toml`.

mod build;
mod list;
mod mutant;
mod program;
mod report;
#[cfg(test)]
mod runtime;
mod sites;

use std::collections::BTreeMap;
use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::list::{Input, List};
use self::mutant::{Mutant, Verdict};
use self::program::{Baseline, Recording};
use self::report::Outcome;
use crate::copy::Project;
use crate::log::Log;

const WORK: &str = "target/narrow";

/// Narrow the kernels' integers one at a time, and see whether `gridproof verify` notices
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only the mutants whose file, function, expression or width has this text
    filter: Option<String>,
}

/// Whether every mutant is accounted for.
pub fn run(args: &Args, survivors: bool) -> Result<bool> {
    let list: List = toml::from_str(&fs::read_to_string("tests/mutants/narrow.toml")?)?;
    let (kernels, mut project) =
        (list.kernels()?, Project::read(WORK, include_str!("runtime.rs"))?);
    list.patches.iter().try_for_each(|patch| project.patch(&patch.old, &patch.new))?;

    eprintln!("finding the sites");
    let sites = build::sites(&project, kernels.keys())?;
    let mut mutants: Vec<_> = Mutant::all(sites.iter().map(|(&id, site)| (id, site))).collect();
    let unused = list.unused(&mutants);
    ensure!(unused.is_empty(), "these reasons match no mutant: {unused:#?}");
    mutants
        .retain(|mutant| args.filter.as_ref().is_none_or(|text| mutant.to_string().contains(text)));
    ensure!(!mutants.is_empty(), "the filter matches no mutant");

    eprintln!("building a copy with {} sites", sites.len());
    let program = build::program(&project, &sites)?;
    let (mut baselines, usual_inputs) = (BTreeMap::new(), Input::usual());
    for puzzle in mutants.iter().flat_map(|mutant| kernels[&mutant.site.file]) {
        if !baselines.contains_key(puzzle) {
            let inputs = list.inputs.get(puzzle).unwrap_or(&usual_inputs);
            baselines.insert(puzzle, Baseline::record(&program, puzzle, inputs)?);
        }
    }
    let baselines_of = |mutant: &Mutant| -> Vec<_> {
        kernels[&mutant.site.file].iter().map(|puzzle| &baselines[puzzle]).collect()
    };
    mutants.retain(|mutant| {
        let recordings =
            baselines.values().flat_map(|baseline| [&baseline.verify, &baseline.solve]);
        recordings.filter_map(|sites| sites.get(&mutant.id)).all(|seen| mutant.bits < seen.of_type)
    });

    eprintln!("trying {} mutants", mutants.len());
    let log = Log::open(WORK)?;
    let outcome = |&mutant: &Mutant<'_>| {
        let was = |verdict: &Verdict| survivors && log.has(&mutant.key(), verdict.name());
        if let Some(verdict) = [Verdict::Caught, Verdict::Timeout].into_iter().find(was) {
            return Ok((verdict, None));
        }
        let start = Instant::now();
        let verdict = judge(&mutant, &baselines_of(&mutant))?;
        let reason = list.reason(&mutant).filter(|_| verdict.needs_a_reason());
        let why = reason.map(|why| format!("  ({why})")).unwrap_or_default();
        println!("{:10}  {mutant}  {:.1} s{why}", verdict.name(), start.elapsed().as_secs_f64());
        log.add(&mutant.key(), verdict.name())?;
        Ok((verdict, reason))
    };
    let outcomes = (mutants.iter().par_bridge())
        .map(|&mutant| {
            outcome(&mutant).map(|(verdict, reason)| Outcome { mutant, verdict, reason })
        })
        .collect::<Result<Vec<_>>>()?;
    report::print_table(&outcomes);

    // This is no error, since a mutant that only slows the program may time out in one run alone.
    if args.filter.is_none() {
        let explained = outcomes.iter().filter(|outcome| outcome.reason.is_some());
        for pattern in list.unused(&explained.map(|outcome| outcome.mutant).collect::<Vec<_>>()) {
            eprintln!("warning: no mutant needed the reason for {pattern:?}");
        }
    }
    Ok(!outcomes.iter().any(Outcome::is_unexplained))
}

/// One puzzle's catch is enough.
fn judge(mutant: &Mutant, baselines: &[&Baseline]) -> Result<Verdict> {
    let is_changed =
        |sites: &Recording| sites.get(&mutant.id).is_some_and(|seen| seen.of_values > mutant.bits);
    let is_visited = |sites: &Recording| sites.contains_key(&mutant.id);
    let mut verdict = if baselines.iter().any(|baseline| is_changed(&baseline.solve)) {
        Verdict::BlindSpot
    } else if baselines.iter().any(|own| is_visited(&own.verify) || is_visited(&own.solve)) {
        Verdict::Small
    } else {
        Verdict::Unvisited
    };
    for baseline in baselines.iter().filter(|baseline| is_changed(&baseline.verify)) {
        verdict = baseline.run(mutant)?;
        if verdict != Verdict::Survived {
            break;
        }
    }
    Ok(verdict)
}
