//! Faults that are not the program's: those of the reference, the engines and the puzzle file.

use std::time::{Duration, Instant};

use super::error::Halt;
use super::judged::{Expected, JudgedRun};
use super::jury::{Jury, Oracle};
use super::report::{exhibits, shown_with};
use super::{StressError, Verdict, reduce};
use crate::check::corpus::Sample;
use crate::check::{Check, Finding, Rigour};
use crate::model::{Case, Failure, print_cases};
use crate::support::text::listed;

/// Fails if a validator rejects one of the statement's samples, or a reference answers one wrongly.
pub(super) fn hold_to_the_samples(jury: &Jury<'_>) -> Result<(), Halt> {
    jury.hold_the_validator_to_the_samples()?;
    let Oracle::Reference(_) = jury.oracle else { return Ok(()) };
    for sample in Sample::all(jury.puzzle) {
        let Sample { cases: Ok(cases), output: Some(output) } = sample else { continue };
        let (input, expected) =
            (print_cases(&cases), Expected::printed(output, cases.len(), Duration::ZERO));
        let Some(given) = jury.ask(&cases, &input, Duration::ZERO)? else { continue };
        if let Some(flaw) = jury.flaw(&cases, &input, &expected, None, given.text.as_bytes())? {
            let texts = [
                ("Input", input.as_bytes()),
                ("The sample's output", output),
                ("The reference's output", given.text.as_bytes()),
            ];
            let remark = flaw.remark.unwrap_or_else(|| match jury.checker {
                None => "If several outputs are right, give a checker.".to_owned(),
                Some(_) => String::new(),
            });
            let message =
                format!("it does not give a sample's output\n{}\n\n{remark}", exhibits(&texts));
            return Err(StressError::Reference(message.trim_end().to_owned()).into());
        }
    }
    Ok(())
}

/// The error that `halt` stands for, with its input shrunk for at most `time`.
pub(super) fn explained(jury: &Jury<'_>, halt: Halt, time: Duration) -> StressError {
    match halt {
        Halt::Error(error) => error,
        Halt::Reference(cases) => {
            reference_fault(jury, cases, time).unwrap_or_else(|halt| explained(jury, halt, time))
        }
        Halt::Engine(case, Failure::Mistake(mistake)) => {
            let finding = Check::of(jury.puzzle).cases(std::slice::from_ref(&*case)).err();
            StressError::Puzzle(
                finding.map_or_else(|| format!("{mistake}{case:?}"), |it| it.to_string()),
            )
        }
        Halt::Engine(case, failure) => {
            let engine = jury.puzzle.fastest().map_or("", |engine| &engine.name);
            StressError::Engines(format!("{}: for {engine}, {failure}{case:?}", jury.puzzle.name()))
        }
    }
}

fn reference_fault(jury: &Jury<'_>, cases: Vec<Case>, time: Duration) -> Result<StressError, Halt> {
    let Oracle::Reference(reference) = jury.oracle else {
        unreachable!("only a reference can fail as one")
    };
    let runner = jury.runner_of(reference.program);
    let mut judged = runner.with_full_timeout(cases)?;
    let how = match judged.verdict {
        Verdict::Ok | Verdict::Timeout | Verdict::Memory => {
            "failed once on this input, though not when it was run again".to_owned()
        }
        _ => {
            reduce::shrink(&runner, &mut judged, Instant::now() + time)?;
            judged.run.ending.to_string()
        }
    };
    let shown = shown_with(&print_cases(&judged.cases), &judged.run);
    let doubt = "If the statement rules this input out, narrow the limits or add a promise.";
    Ok(StressError::Reference(format!("it {how}\n{shown}\n\n{doubt}")))
}

/// The error for engines that disagree, or that meet a mistake of the puzzle file.
pub(super) fn of_a_finding(finding: Finding) -> StressError {
    match finding.complaint.is_a_mistake {
        true => StressError::Puzzle(finding.to_string()),
        false => StressError::Engines(finding.to_string()),
    }
}

/// The error for a hunt in which no output could be judged.
pub(super) fn nothing_compared(jury: &Jury<'_>) -> StressError {
    match jury.oracle {
        _ if jury.validator.is_some() => StressError::Validator(
            "it accepted no case that could be answered; --generator can supply some".to_owned(),
        ),
        Oracle::Reference(_) => StressError::Reference(
            "it finished no case in time, so nothing was compared".to_owned(),
        ),
        _ => StressError::Engines(format!(
            "{}: its cases are all too large for its first engine",
            jury.puzzle.name()
        )),
    }
}

/// Has the other engines confirm the expected answers of a run, and gives a sentence on the result.
pub(super) fn confirmation(
    jury: &Jury<'_>,
    judged: &JudgedRun,
) -> Result<Option<String>, StressError> {
    if !matches!(jury.oracle, Oracle::Engine) || judged.expected.is_none() {
        return Ok(None);
    }
    let check = Check::of(jury.puzzle);
    let agreements = check.agreements(&judged.cases, Rigour::Full).map_err(of_a_finding)?;
    let has_met_all = |index: usize, role| agreements.iter().all(|it| it.has_met(index, role));
    let confirming = check
        .engines()
        .iter()
        .enumerate()
        .filter(|(index, it)| !it.role.is_variant() && has_met_all(*index, it.role));
    match agreements.iter().find(|agreement| !agreement.is_confirmed) {
        None => Ok(Some(format!("The expected output is confirmed by {}.", listed(confirming.map(|(_, it)| it.name.as_str()))))),
        // Engines that are derived from a file have no author who has tested them on its large cases.
        Some(agreement) if judged.verdict == Verdict::WrongAnswer && jury.puzzle.output.is_some() => {
            let (why, input) = (check.why_unconfirmed(agreement), print_cases(&judged.cases));
            let input = exhibits(&[("Input", input.as_bytes())]);
            Err(StressError::Puzzle(format!("the program and the first engine disagree, but {why}\n{input}")))
        }
        Some(_) => Ok(Some("The input is too large for the other engines, so only one vouches for the expected answer.".to_owned())),
    }
}
