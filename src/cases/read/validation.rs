//! Holds a file to its puzzle's statement, byte for byte.

use std::io::Read;

use super::listener::{Listener, Violation};
use super::{Reader, Tokens};
use crate::model::{Breach, ErrorKind, InputError, Puzzle, Sums};

/// Tells `report` of each violation, and returns the number of legal cases. A file with no violation
/// is exactly what its cases print as.
///
/// # Errors
///
/// If the input cannot be read or is no text at all, or a promise cannot be tested.
pub(crate) fn validate(
    puzzle: &Puzzle,
    input: impl Read,
    report: &mut dyn FnMut(Violation),
) -> Result<u64, InputError> {
    // The violations of one line are held back, so that they can be reported from left to right.
    let mut held: Vec<Violation> = Vec::new();
    let mut release = |held: &mut Vec<Violation>| {
        held.sort_by_key(|violation| violation.column);
        held.drain(..).for_each(&mut *report);
    };
    let mut hold = |violation: Violation| {
        if held.last().is_some_and(|last| last.line != violation.line) {
            release(&mut held);
        }
        held.push(violation);
    };
    let (mut cases, mut undecided, mut sums) = (0, None, Some(Sums::default()));
    let tokens = Tokens::with_listener(input, usize::MAX, Some(Listener::new(&mut hold)));
    let result = tokens.and_then(|tokens| Reader::of(puzzle, tokens)).and_then(|mut reader| {
        while let Some(located) = reader.next_case()? {
            match located.case.breach() {
                None => match sums.as_mut().map_or(Ok(()), |it| it.add(&located.case)) {
                    Ok(()) => cases += 1,
                    Err(error) => {
                        // Each later case would break the limit again.
                        sums = None;
                        reader.tokens.refuse(error)?;
                    }
                },
                Some(breach @ Breach::Undecided(..)) => {
                    undecided = Some(located.case.error_for(breach).in_case(located.number));
                    break;
                }
                Some(breach) => reader.tokens.refuse(located.case.error_for(breach))?,
            }
        }
        Ok(())
    });
    let failure = result.err().and_then(|error| match error.kind() {
        ErrorKind::Io | ErrorKind::Binary | ErrorKind::LongLine => Some(error),
        // The reader could not go on after this violation, so it is the last.
        _ => {
            hold(Violation::of(error, 1));
            None
        }
    });
    release(&mut held);
    failure.or(undecided).map_or(Ok(cases), Err)
}
