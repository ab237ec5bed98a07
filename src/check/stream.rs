//! Holding an engine's fast path to the answers that the engines gave case by case.

use std::fmt::Write;

use super::panics::caught;
use crate::case::Case;
use crate::engine::{LOOKAHEAD, Progress, Stream};
use crate::puzzle::Puzzle;

/// Feeds `stream` the text of `cases`, and starts it again after each case that it leaves.
///
/// An error is the index of a case, and what the stream said from there on.
pub(super) fn check<P: Puzzle>(
    stream: &Stream,
    cases: &[Case<P>],
    answers: &[Option<P::Answer>],
) -> Result<(), (usize, String)> {
    let texts: Vec<_> = cases.iter().map(Case::to_string).collect();
    let text = [texts.concat().as_bytes(), &[0; LOOKAHEAD]].concat();
    let (mut next, mut offset) = (0, 0);
    while next < cases.len() {
        let mut output = Vec::new();
        let progress = caught(|| stream(&text[offset..], u64::MAX, &mut output))
            .map_err(|panic| (next, panic))?;

        let (mut due, mut expected) = (Progress::default(), String::new());
        for index in (next..cases.len()).take(progress.cases as usize) {
            let Some(answer) = &answers[index] else { break };
            writeln!(expected, "{answer}").expect("a string takes any text");
            due.add(texts[index].len(), cases[index].grid().size().height);
        }
        if output != expected.as_bytes() {
            let output = String::from_utf8_lossy(&output);
            let same = output.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
            let said = output.lines().nth(same).unwrap_or("nothing").to_owned();
            return Err(((next + same).min(cases.len() - 1), said));
        }
        if progress != due {
            return Err((next, format!("{progress:?} instead of {due:?}")));
        }
        next += due.cases as usize;
        offset += due.bytes + texts.get(next).map_or(0, String::len);
        next += 1;
    }
    Ok(())
}
