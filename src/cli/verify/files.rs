//! `verify` on a user's files: cases, their stored answers, and Moving AI scenarios.

use std::path::{Path, PathBuf};

use crate::cases::read::{Located, Reader};
use crate::cases::recipe::Recipe;
use crate::check::corpus::CorpusError;
use crate::check::{Agreement, Rigour};
use crate::cli::error::{Error, file_name};
use crate::cli::puzzles::lacks_scenarios;
use crate::cli::reading::{
    answers_beside, no_cases, read_bytes, read_output, read_recipe, with_reader,
};
use crate::jobs::verify::{Benchmark, Campaign, Tally, confirmed};
use crate::model::{InputError, answers, objection};
use crate::puzzles::path::moving_ai::Ruler;
use crate::puzzles::path::moving_ai::{parse_map, parse_scenarios};

/// A file is checked in parts of about this many cells for each thread.
const PART_CELLS: usize = 4000;

fn stored_answers(input: &Path) -> Result<PathBuf, Error> {
    answers_beside(input).ok_or_else(|| {
        let [input, answers] = [input, &input.with_extension("ans")].map(file_name);
        Error::Other(format!("{input} has no answers: there is no {answers}"))
    })
}

/// Checks `count` of the scenarios in `scen`, or else all, on the one map among `files`.
pub(super) fn check_scenarios(
    campaign: &Campaign<'_>,
    files: &[PathBuf],
    scen: &Path,
    count: Option<u64>,
    tally: &mut Tally,
) -> Result<Option<CorpusError>, Error> {
    let [path] = files else { return Err(Error::Other("--scen goes with one map".to_owned())) };
    let map = parse_map(read_bytes(path)?).map_err(|error| Error::input(path, error))?;
    let scenarios =
        parse_scenarios(read_bytes(scen)?, map.size()).map_err(|it| Error::input(scen, it))?;
    let (puzzle, name) = (campaign.check.puzzle(), file_name(scen));
    if scenarios.is_empty() || count == Some(0) {
        return Err(Error::Other(format!("there is no scenario of {name} to check")));
    }
    if scenarios.iter().all(|scenario| scenario.is_blocked(&map)) {
        return Err(Error::Other(format!(
            "every scenario of {name} starts or ends on a blocked cell, so there is none to check"
        )));
    }
    let ruler = Ruler::of(puzzle).ok_or_else(|| lacks_scenarios(puzzle))?;
    // A map that no case can hold is refused, and its scenarios are not blamed.
    if let Some(open) = scenarios.iter().find(|it| !it.is_blocked(&map)) {
        ruler
            .case(&map, [open.start, open.goal])
            .map_err(|error| Error::Other(error.to_string()))?;
    }
    let benchmark = Benchmark { ruler, map: &map, scenarios: &scenarios, name: &name };
    Ok(campaign.scenarios(&benchmark, count.unwrap_or(u64::MAX), tally).err())
}

/// Checks the cases or the recipe in a file, up to the first fault.
pub(super) fn check(
    campaign: &Campaign<'_>,
    path: &Path,
    tally: &mut Tally,
) -> Result<Option<CorpusError>, Error> {
    if let Some(recipe) = recipe(campaign, path)? {
        return Ok(campaign
            .recipe(&recipe, tally)
            .err()
            .map(|it| it.found_in(file_name(path)).into()));
    }
    stream(campaign, path, tally, &mut |located, agreement| {
        confirmed(campaign.check, &located, &agreement).map(drop)
    })
}

/// [`check`], and then the file of answers beside it is held to the engines.
pub(super) fn check_answers(
    campaign: &Campaign<'_>,
    path: &Path,
    tally: &mut Tally,
) -> Result<Option<CorpusError>, Error> {
    let stored = &stored_answers(path)?;
    let (mut cases, mut right) = (Vec::new(), Vec::new());
    let fault = if let Some(recipe) = recipe(campaign, path)? {
        let finding = campaign.recipe(&recipe, tally).err();
        if finding.is_none() {
            cases = recipe.file();
            right = answers(&cases).ok_or_else(|| {
                Error::Other(format!("{} stands for a case that has no answer", file_name(path)))
            })?;
        }
        finding.map(|finding| finding.found_in(file_name(path)).into())
    } else {
        stream(campaign, path, tally, &mut |located, agreement| {
            // A stored answer is a second opinion, so one engine is enough here.
            let answer = agreement.answer.as_ref();
            right.push(
                answer.map_or_else(|| confirmed(campaign.check, &located, &agreement), Ok)?.clone(),
            );
            cases.push(located.case);
            Ok(())
        })?
    };
    if fault.is_some() {
        return Ok(fault);
    }
    let objection = objection(&cases, &right, read_output(stored)?.as_bytes())?;
    Ok(objection.map(|reason| CorpusError::file(file_name(stored), reason)))
}

/// The recipe at `path`, if the file is named as one.
fn recipe(campaign: &Campaign<'_>, path: &Path) -> Result<Option<Recipe>, Error> {
    let is_a_recipe = path.extension().is_some_and(|extension| extension == "recipe");
    is_a_recipe.then(|| read_recipe(campaign.check.puzzle(), path)).transpose()
}

/// Takes a case on which the engines agree, unless that is not enough.
type Accept<'a> = dyn FnMut(Located, Agreement) -> Result<(), InputError> + 'a;

/// Takes the file through the check, a part for each thread at a time, up to its first fault.
fn stream(
    campaign: &Campaign<'_>,
    path: &Path,
    tally: &mut Tally,
    accept: &mut Accept<'_>,
) -> Result<Option<CorpusError>, Error> {
    with_reader(campaign.check.puzzle(), path, |_, reader| {
        loop {
            // The cases before an error in the text are checked first.
            let mut batch = Vec::new();
            let has_more = read_batch(reader, PART_CELLS * campaign.threads, &mut batch);
            let cases: Vec<_> = batch.iter().map(|located| located.case.clone()).collect();
            // A short file is likely to be under suspicion, and a long one to be a sample.
            let is_short = tally.cases == 0 && has_more != Ok(true);
            let rigour = if is_short { Rigour::Full } else { Rigour::Sampled(tally.cases) };
            let agreements = match campaign.cases(&cases, rigour) {
                Ok(agreements) => agreements,
                Err(finding) => return Ok(Some(finding.found_in(file_name(path)).into())),
            };
            tally.add(campaign.check, &agreements);
            batch.into_iter().zip(agreements).try_for_each(|(it, agreed)| accept(it, agreed))?;
            if !has_more? {
                return if tally.cases == 0 { Err(no_cases().into()) } else { Ok(None) };
            }
        }
    })
}

/// Adds cases to `batch` until they have `cells`. Returns false if the input ended first.
fn read_batch(
    reader: &mut Reader<'_>,
    cells: usize,
    batch: &mut Vec<Located>,
) -> Result<bool, InputError> {
    let mut taken = 0;
    while taken < cells {
        let Some(located) = reader.next_case()? else { return Ok(false) };
        taken += located.case.grid().size().area();
        batch.push(located);
    }
    Ok(true)
}
