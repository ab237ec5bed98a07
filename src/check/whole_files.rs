//! Holding all that `solve` does to the known answers of a file: the reader, the fast path, chunks and
//! threads.
//!
//! A chunk or a buffer ends only every few hundred kilobytes, so a fault at one offset from its edge would
//! need a huge file. [`Check::edges`] makes them tiny instead.

use super::panics::caught;
use super::{Agreement, Check, Complaint, Finding, Rigour};
use crate::cases::read::{MemoryFile, Reader};
use crate::engines::solve::{Portions, answer_file};
use crate::model::{Answer, Case, Engine, objection, print_cases};

/// Chunks and reads get every length up to this. With a length of 1, each byte is at an edge.
const LONGEST_PORTION: usize = 40;

/// These lengths are also tried with several threads, which are slow to start.
const THREADED_PORTIONS: [usize; 3] = [1, 7, 31];

/// A case, and its right answer.
pub(super) type Known<'a> = (&'a Case, &'a Answer);

/// One way for a file to come to an engine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delivery {
    pub(super) portions: Portions,
    /// About the most bytes in the reader's window.
    pub(super) window: usize,
    /// If the file is a pipe, the most bytes that one read gives.
    pub(super) pipe: Option<usize>,
}

/// The text of some cases, and the output that is expected for it.
pub(super) struct WholeFile<'a> {
    text: String,
    known: &'a [Known<'a>],
    expected: Vec<String>,
}

impl<'a> WholeFile<'a> {
    pub(super) fn new(text: String, known: &'a [Known<'a>]) -> Self {
        let output = |(&(case, answer), number): (&Known<'_>, u64)| {
            case.output_lines(number, answer).unwrap_or_else(|failure| format!("{failure}\n"))
        };
        Self { text, known, expected: known.iter().zip(1..).map(output).collect() }
    }

    /// An error is the index of a case, what is known of it, and what `engine` gave.
    pub(super) fn check(
        &self,
        engine: &Engine,
        delivery: Delivery,
    ) -> Result<(), (usize, String, String)> {
        let (puzzle, bytes, mut output) =
            (self.known[0].0.puzzle(), self.text.as_bytes(), Vec::new());
        let file =
            delivery.pipe.map_or(MemoryFile::new(bytes), |most| MemoryFile::pipe(bytes, most));
        let lines_read = caught(|| {
            // The reader makes its window twice as long as the text that it expects.
            let expected = bytes.len().min(delivery.window.div_ceil(2));
            let mut reader = Reader::new(puzzle, &file, expected).map_err(|it| it.to_string())?;
            answer_file(engine, delivery.portions, &file, &mut reader, &mut output)
                .map_err(|it| it.to_string())?;
            Ok(reader.source().lines())
        })
        .flatten();

        if puzzle.prints_routes() && lines_read.is_ok() {
            let (cases, answers): (Vec<_>, Vec<_>) =
                self.known.iter().map(|&(case, answer)| (case.clone(), answer.clone())).unzip();
            // A route that is too long to be replayed says nothing against the engine.
            if let Ok(Some(objection)) = objection(&cases, &answers, &output) {
                return Err((0, "a right route".to_owned(), objection));
            }
        } else {
            let (output, ending) = (String::from_utf8_lossy(&output), lines_read.as_ref().err());
            let (mut rest, last) = (&*output, self.known.len() - 1);
            let given = |rest: &str| {
                rest.trim_start()
                    .lines()
                    .next()
                    .or(ending.map(String::as_str))
                    .unwrap_or("nothing")
                    .to_owned()
            };
            for (case, known) in self.expected.iter().enumerate() {
                rest = (rest.strip_prefix(known))
                    .ok_or_else(|| (case, known.trim().to_owned(), given(rest)))?;
            }
            if !rest.is_empty() || ending.is_some() {
                return Err((last, "nothing".to_owned(), given(rest)));
            }
        }
        // The count of lines is checked too, since a wrong one would show only in an error message.
        match (memchr::memchr_iter(b'\n', bytes).count() as u64, lines_read.unwrap_or(0)) {
            (lines, read) if lines == read => Ok(()),
            (lines, read) => Err((0, format!("{lines} lines"), format!("{read} lines"))),
        }
    }
}

impl Check {
    /// Checks `cases`, and then gives their file to the first engine with the edge of a chunk, of a read and
    /// of the reader's window at every offset. A failure is shrunk.
    pub(crate) fn edges(&self, cases: &[Case]) -> Result<Vec<Agreement>, Finding> {
        let agreements = self.agreements(cases, Rigour::LIGHT)?;
        let Err(complaint) = self.examine_edges(cases, &agreements) else { return Ok(agreements) };
        self.tell_the_observer(|| self.finding(cases.to_vec(), complaint.clone()));
        let test = |cases: &[Case]| self.examine_edges(cases, &self.examine(cases, Rigour::LIGHT)?);
        Err(self.shrunk_by(cases.to_vec(), complaint, &test))
    }

    fn examine_edges(&self, cases: &[Case], agreements: &[Agreement]) -> Result<(), Complaint> {
        let answers =
            agreements.iter().map(|it| it.answer.as_ref().filter(|_| it.absent.is_empty()));
        let known: Option<Vec<_>> =
            cases.iter().zip(answers).map(|(case, it)| Some((case, it?))).collect();
        let (Some(known @ [_, ..]), [engine, ..]) =
            (known.as_deref(), &self.engines[..self.own_engines])
        else {
            return Ok(());
        };
        let text = print_cases(cases);
        let longest_line = text.lines().map(str::len).max().unwrap_or(0) + "\r\n".len();
        let files = [("LF", text.clone()), ("CRLF", text.replace('\n', "\r\n"))];
        for (ending, file) in files.map(|(ending, text)| (ending, WholeFile::new(text, known))) {
            for delivery in deliveries(longest_line, engine.fast_path.is_some()) {
                file.check(engine, delivery).map_err(|(case, known, given)| {
                    let Delivery { portions: Portions { threads, chunk, .. }, pipe, .. } = delivery;
                    let source = if pipe.is_some() { "pipe" } else { "file" };
                    let how = format!("a {source} with {ending}, in parts of {chunk} bytes, with --threads {threads}");
                    let answers = [("read as", how), ("case by case", known), (&engine.name, given)];
                    let answers = answers.map(|(name, text)| (name.to_owned(), text)).into();
                    let reason = "a file's answers depend on where it is cut".to_owned();
                    Complaint { case, ..Complaint::new(reason, answers) }
                })?;
            }
        }
        Ok(())
    }
}

/// Every way in which a small file is cut up. Only an engine with a fast path `has_chunks`. The others get
/// fewer ways, since they read a line at a time.
fn deliveries(longest_line: usize, has_chunks: bool) -> impl Iterator<Item = Delivery> {
    let alone = (1..=if has_chunks { LONGEST_PORTION } else { 3 }).map(|length| (1, length));
    alone.chain(THREADED_PORTIONS.map(|length| (3, length))).flat_map(move |(threads, length)| {
        let portions = Portions { threads, chunk: length, backlog: 100 * length };
        [None, Some(length)].map(|pipe| Delivery {
            portions,
            window: longest_line + 2 * length,
            pipe,
        })
    })
}
