//! What `export` says of a test set.

use crate::check::corpus::Sample;
use crate::cli::error::{Error, file_name};
use crate::jobs::export::{Intent, Submission, TestSet};
use crate::jobs::stress::Verdict;
use crate::model::count_cells;
use crate::support::text::{counted, grouped, table};

/// Faults can be many, so they are run only on their own files and on those of at most this many cells.
const SMALL_FILE: usize = 2000;

/// What the user must know before relying on the set.
pub(super) fn caveats(set: &TestSet<'_>) -> Vec<String> {
    let left_out = |(sample, number): (Sample<'_>, u32)| {
        Some(format!("sample {number} is left out, since {}", sample.cases.err()?))
    };
    let mut caveats = Vec::from_iter(Sample::all(set.puzzle).zip(1..).filter_map(left_out));
    let unconfirmed = set.files.iter().filter(|file| file.is_unconfirmed);
    if let names @ [_, ..] = &Vec::from_iter(unconfirmed.map(|it| format!("{}.in", it.name)))[..] {
        let names = names.join(", ");
        caveats
            .push(format!("only one engine could answer a case of {names}; no other checked it"));
    }
    let areas = set.files.iter().flat_map(|file| &file.cases).map(|it| it.volume());
    let (largest, most) = (areas.max().unwrap_or(0), set.puzzle.shape().most_volume());
    if largest < most {
        let (largest, most) = (counted(largest, "cell"), grouped(most as u64));
        caveats.push(format!("the largest case has {largest}, and the sides' limits allow {most}"));
    }
    if set.is_thin() {
        caveats.push("the set is thin, since few cases were answered in time".into());
    }
    caveats
}

/// A table of each fault with a file that rejects it: its own, or else the first. A puzzle without
/// rules has none.
pub(super) fn rejections(set: &TestSet<'_>) -> Result<Option<String>, Error> {
    let faults = set.puzzle.faults();
    let tried = Vec::from_iter(set.files.iter().filter(|file| {
        file.purpose.starts_with("fault-") || count_cells(&file.cases) <= SMALL_FILE
    }));
    let mut rows = vec![["fault", "rejected by", "small files in all"].map(String::from).to_vec()];
    for fault in faults {
        let rejecting = Vec::from_iter(
            tried.iter().filter(|file| fault.first_miss(&file.cases, &file.answers).is_some()),
        );
        let own = (rejecting.iter())
            .find(|file| file.purpose.strip_prefix("fault-") == Some(&fault.name))
            .or(rejecting.first());
        let own = match own {
            Some(file) => format!("{}.in", file.name),
            None if set.is_restricted() => "no small file".to_owned(),
            None => {
                return Err(Error::Other(format!(
                    "no file rejects `{}`; try another --seed",
                    fault.name
                )));
            }
        };
        rows.push(vec![fault.name.clone(), own, rejecting.len().to_string()]);
    }
    Ok((!faults.is_empty()).then(|| table(&rows, &[2])))
}

/// A table of how many files gave each program each verdict.
pub(super) fn verdicts(set: &TestSet<'_>, submissions: &[Submission]) -> String {
    let mut kinds = vec![Verdict::Ok];
    for &verdict in submissions.iter().flat_map(|it| &it.verdicts) {
        kinds.extend((!kinds.contains(&verdict)).then_some(verdict));
    }
    let mut titles = vec!["program".to_owned(), "given as".to_owned()];
    titles.extend(kinds.iter().map(Verdict::to_string).chain(["first fails".to_owned()]));
    let row = |submission: &Submission| {
        let intent = match submission.intent {
            Intent::Reference => "reference",
            Intent::Accepted => "accepted",
            Intent::Wrong => "wrong",
        };
        let mut row = vec![file_name(&submission.path), intent.to_owned()];
        let count = |kind| submission.verdicts.iter().filter(|&it| it == kind).count().to_string();
        row.extend(kinds.iter().map(count));
        let first = submission.first_failure();
        row.push(
            first.map(|(index, _)| format!("{}.in", set.files[index].name)).unwrap_or_default(),
        );
        row
    };
    let rows = Vec::from_iter([titles].into_iter().chain(submissions.iter().map(row)));
    table(&rows, &Vec::from_iter(2..2 + kinds.len()))
}

/// Why `submission` is not what the setter said it is.
pub(super) fn defiance(set: &TestSet<'_>, submission: &Submission) -> String {
    let name = file_name(&submission.path);
    match submission.first_failure() {
        Some((index, verdict)) => {
            let (file, cases) = (&set.files[index].name, set.files[index].cases.len());
            let fault = format!("{name} should be accepted, but gets {verdict} on {file}.in");
            match (verdict, &submission.source) {
                (Verdict::Timeout, _) => {
                    let margin = match submission.share < 1.0 {
                        true => ", where this format allows an accepted program half of the limit",
                        false => "",
                    };
                    let cases = counted(cases, "case");
                    format!(
                        "{fault}, which has {cases}{margin}; see --timeout, and the puzzle file's `most_cases`"
                    )
                }
                (_, Some(source)) if submission.program.misses_online_judge(&source.text) => {
                    format!(
                        "{fault}; it looks for ONLINE_JUDGE, which a package's judges do not define"
                    )
                }
                _ => fault,
            }
        }
        None => format!(
            "{name} should be rejected, but passes every file, and the hunt found none that rejects it"
        ),
    }
}
