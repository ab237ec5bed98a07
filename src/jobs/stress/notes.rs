//! What a report says of the test itself, beside its verdict.

use super::judge::Judge;
use super::jury::Oracle;
use super::tally::{Count, Tally};
use super::{Program, process};
use crate::support::text::{counted, grouped, quoted};

/// With fewer cases, it says nothing that they all had one answer.
const FEWEST_FOR_A_USUAL_ANSWER: u64 = 100;

/// What weakens a hunt that found no fault.
pub(super) fn of_a_clean_hunt(tally: &Tally) -> Vec<String> {
    let usual_answer =
        tally.usual_answer.as_ref().filter(|_| tally.compared.cases >= FEWEST_FOR_A_USUAL_ANSWER);
    let usual_answer = usual_answer.map(|answer| {
        format!("Nearly every case had the answer {}, so this test says little.", quoted(answer))
    });
    let due: u64 = tally.shortfalls.iter().map(|it| it.due - it.tried).sum();
    let untried = (due > 0).then(|| {
        let more = counted(due, "more case");
        format!("Time ran out, and a thorough hunt needs {more}.")
    });
    untried.into_iter().chain(usual_answer).chain(tally.assumption.clone()).collect()
}

/// What holds whatever the verdict.
pub(super) fn of_the_circumstances(
    program: &Program,
    judge: &Judge<'_>,
    tally: &Tally,
) -> Vec<String> {
    let of = |count: Count| {
        let has_lists =
            judge.puzzle.shape().columns.len() > usize::from(judge.puzzle.shape().wide.is_some());
        let size = if has_lists {
            format!("{} cells and listed values", grouped(count.cells as u64))
        } else {
            counted(count.cells, "cell")
        };
        format!("{}, of up to {size}", counted(count.cases, "case"))
    };
    let oracle =
        if let Oracle::Reference(_) = judge.oracle { "the reference" } else { "the engines" };
    let is_worth_saying = tally.only_run.cases > 0 || matches!(judge.oracle, Oracle::Reference(_));
    let compared = (is_worth_saying && tally.compared.cases > 0)
        .then(|| format!("Compared with {oracle}: {}.", of(tally.compared)));
    let only_run = (tally.only_run.cases > 0).then(|| {
        format!(
            "Only run, for crashes and timeouts, as too much for {oracle}: {}.",
            of(tally.only_run)
        )
    });
    let stack = process::lowered_stack().map(|bytes| {
        let (given, wanted) = (bytes >> 10, process::STACK_BYTES >> 20);
        let given = if given % 1024 == 0 { format!("{} MiB", given >> 10) } else { format!("{given} KiB") };
        format!("The program's stack is {given} and not {wanted} MiB, because of the hard limit (`ulimit -Hs`).")
    });
    let withheld = Some(tally.withheld).filter(|&cases| cases > 0);
    let withheld = withheld
        .map(|cases| format!("The program was not given {}.", counted(cases, "illegal case")));
    let memory =
        (!cfg!(target_os = "linux")).then(|| "Memory is watched only on Linux.".to_owned());
    let notes =
        [compared, only_run, program.note.clone(), stack, withheld, memory].into_iter().flatten();
    notes.chain(judge.puzzle.notes.iter().cloned()).collect()
}
