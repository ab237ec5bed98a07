//! One stage of `verify`, within its time.

use std::sync::Arc;
use std::time::Instant;

use super::Args;
use super::report::{Extent, Report, Source};
use crate::check::Check;
use crate::check::corpus::CorpusError;
use crate::cli::console;
use crate::cli::error::Error;
use crate::jobs::verify::{Campaign, Shard, Tally, Watch};
use crate::model::Puzzle;
use crate::support::parallel::awaited;

/// The steps of a progress bar.
const STEPS: u32 = 1 << 20;

/// The work of a stage, which gives its first fault.
pub(super) type Work =
    Box<dyn FnOnce(&Campaign<'_>, &mut Tally) -> Result<Option<CorpusError>, Error> + Send>;

/// Adds a stage to `report`. One that may be cut short ends with its `share` of the time, provided
/// that it has checked something. Any other goes on until the deadline of the whole run.
pub(super) fn run(
    puzzle: &Puzzle,
    args: &Args,
    report: &mut Report,
    (source, share): (Source, Option<Instant>),
    work: Work,
) -> Result<(), Error> {
    let mut check = Check::of(puzzle).within(puzzle.engine_limits);
    let mut tally = Tally::new(&check);
    let watch = Arc::new(Watch::new(tally.clone()));
    if args.deadline.is_some() {
        let watch = Arc::clone(&watch);
        check = check.observed(move |finding| watch.suspect(finding.into()));
    }
    let check = Arc::new(check);
    let (threads, shard) = (args.threads.count(), args.shard.unwrap_or(Shard::WHOLE));
    let shared = (Arc::clone(&check), Arc::clone(&watch));
    let work = move || {
        let campaign = Campaign { check: &shared.0, threads, shard, watch: &shared.1 };
        work(&campaign, &mut tally).map(|fault| (tally, fault))
    };

    let (bar, started) =
        (console::progress_bar(format!("{}: {source}", puzzle.name())), Instant::now());
    bar.set_length(STEPS.into());
    let is_over = || {
        let end = share.or(args.deadline);
        let by_time = end.map_or(0.0, |end| started.elapsed().div_duration_f64(end - started));
        bar.set_position((by_time.max(watch.part_done()) * f64::from(STEPS)) as u64);
        has_passed(args.deadline) || has_passed(share) && watch.is_well_begun()
    };
    let ((tally, fault), extent) = match awaited(work, is_over) {
        Some(result) => (result?, Extent::Whole),
        None => {
            let (tally, fault) = watch.close();
            let is_enough = share.is_some() && tally.cases > 0;
            ((tally, fault), if is_enough { Extent::Enough } else { Extent::TooLittle })
        }
    };
    if let Some(mistake) = fault.as_ref().filter(|fault| fault.blames_the_puzzle_file()) {
        return Err(Error::Other(mistake.to_string()));
    }
    let is_empty = tally.cases == 0 && fault.is_none() && extent == Extent::Whole;
    if matches!(source, Source::Large) && is_empty && args.shard.is_none() {
        return Err(Error::Other(format!(
            "no large case of {} could be checked: each broke a promise, or was too much for the engines",
            puzzle.name()
        )));
    }
    report.add(&check, source, &tally, extent, fault);
    Ok(())
}

pub(super) fn has_passed(time: Option<Instant>) -> bool {
    time.is_some_and(|time| Instant::now() >= time)
}

/// The end of the first of this many equal `parts` of the time until `end`.
pub(super) fn share(end: Option<Instant>, parts: u32) -> Option<Instant> {
    let now = Instant::now();
    end.map(|end| now + (end - now) / parts)
}
