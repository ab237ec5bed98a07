//! Answering a file of any length in bounded memory.
//!
//! The engine's fast path takes as much as it can. The tolerant reader takes the case at which it
//! stopped, and then the fast path goes on.

mod chunks;

use std::io::Write;

use crate::cases::read::{Located, RandomAccess, Reader};
use crate::model::{Engine, SolveError};
use crate::support::parallel;

/// How the work on a file is cut up. The check makes the parts tiny, so that a small file has many.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portions {
    pub(crate) threads: usize,
    /// The bytes in a chunk.
    pub(crate) chunk: usize,
    /// The tolerant reader's cases are answered once they have about this many bytes.
    pub(crate) backlog: usize,
}

impl Portions {
    /// The portions that are fastest. A chunk fits the L2 cache, so the parser finds it there after the read.
    pub(crate) fn usual(threads: usize) -> Self {
        Self { threads, chunk: 192 << 10, backlog: 1 << 20 }
    }
}

/// What a case takes in memory besides its cells, roughly.
const CASE_OVERHEAD: usize = 256;

/// Writes the answers to the cases of `reader`, which reads `input`. After an error, the answers to
/// all earlier cases have been written.
pub(crate) fn answer_file(
    engine: &Engine,
    portions: Portions,
    input: &dyn RandomAccess,
    reader: &mut Reader<'_>,
    output: &mut dyn Write,
) -> Result<(), SolveError> {
    let mut run = Run { engine, portions, output, backlog: Vec::new(), backlog_bytes: 0 };
    let result = run.read_all(input, reader);
    run.clear_backlog().and(result)
}

/// One run of an engine over a file.
struct Run<'a> {
    engine: &'a Engine,
    portions: Portions,
    output: &'a mut dyn Write,
    /// Cases that the tolerant reader has read and the engine has not yet answered.
    backlog: Vec<Located>,
    backlog_bytes: usize,
}

impl Run<'_> {
    fn read_all(
        &mut self,
        input: &dyn RandomAccess,
        reader: &mut Reader<'_>,
    ) -> Result<(), SolveError> {
        let fast_path = self.engine.fast_path.as_deref();
        if let Some(fast_path) = fast_path {
            chunks::solve(fast_path, self.portions, input, reader, self.output)?;
        }
        let mut answers = Vec::new();
        loop {
            if let (Some(fast_path), Some((text, due))) = (fast_path, reader.text_for_fast_path()) {
                reader.skip(fast_path(text, due, &mut answers));
            }
            // With nothing buffered, the next read may wait for a person or a slow pipe.
            if !answers.is_empty()
                || self.backlog_bytes >= self.portions.backlog
                || reader.source().buffered() == 0
            {
                self.clear_backlog()?;
                self.output.write_all(&answers)?;
                answers.clear();
            }
            let Some(located) = reader.next_case()? else { return Ok(()) };
            self.backlog_bytes += located.case.bytes() + CASE_OVERHEAD;
            self.backlog.push(located);
        }
    }

    fn clear_backlog(&mut self) -> Result<(), SolveError> {
        let backlog = std::mem::take(&mut self.backlog);
        self.backlog_bytes = 0;
        let parts: Vec<_> =
            backlog.chunks(backlog.len().div_ceil(self.portions.threads * 4).max(1)).collect();
        let engine = self.engine;
        let worker = || {
            |part: u64| {
                let mut text = Vec::new();
                let result = parts[part as usize]
                    .iter()
                    .try_for_each(|located| answer(engine, located, &mut text));
                (text, result)
            }
        };
        let commit = |(text, result): (Vec<u8>, _)| {
            self.output.write_all(&text)?;
            result
        };
        parallel::in_order(self.portions.threads, parts.len() as u64, worker, commit)
    }
}

fn answer(engine: &Engine, located: &Located, text: &mut Vec<u8>) -> Result<(), SolveError> {
    let Located { case, number, .. } = located;
    match (engine.solve)(case).and_then(|answer| case.output_lines(*number, &answer)) {
        Ok(output) => Ok(text.write_all(output.as_bytes())?),
        Err(failure) => Err(match case.error_of(&engine.name, failure) {
            Ok(error) => located.blame(error).into(),
            Err(failure) => SolveError::Engine(*number, failure),
        }),
    }
}
