//! The property of the fuzz target for Moving AI files.

use crate::model::ScenarioJob;
use crate::puzzles::path::PUZZLE;
use crate::puzzles::path::moving_ai::steps;

/// The body of the fuzz target: a map, and from the word `version` on its scenarios.
///
/// # Panics
///
/// Unless the engines give the same answers and the same error.
pub fn read_moving_ai(bytes: &[u8]) {
    let engines = PUZZLE.engines();
    let (map, scenarios) =
        bytes.split_at(memchr::memmem::find(bytes, b"version").unwrap_or(bytes.len()));
    let outcome = |reference| {
        let mut output = Vec::new();
        let result = steps(ScenarioJob {
            map: &mut { map },
            scenarios: &mut { scenarios },
            reference,
            threads: 1,
            output: &mut output,
        });
        (output, format!("{result:?}"))
    };
    let references = engines[1..].iter().filter(|engine| !engine.role.is_variant()).map(Some);
    let outcomes: Vec<_> = [None].into_iter().chain(references).map(outcome).collect();
    assert!(
        outcomes.iter().all(|outcome| *outcome == outcomes[0]),
        "{outcomes:?} on\n{}",
        String::from_utf8_lossy(bytes)
    );
}
