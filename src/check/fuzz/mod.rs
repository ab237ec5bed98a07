//! What the fuzz targets do with their bytes.

mod mutate;
mod reader;
mod target;

use std::fmt;
use std::ops::Deref;

use arbitrary::{Arbitrary, Unstructured};

pub use self::reader::reader;
pub use self::target::FuzzTarget;
use super::{Agreement, Check, Finding, Rigour};
use crate::cases::generate::Generator;
use crate::model::{AnyPuzzle, Case, Limits, Puzzle, PuzzleRef, print_cases};
use crate::support::random::Random;

/// A case with more [`states`] than this would keep the reference engines busy for seconds.
const STATE_BUDGET: u64 = 70_000;

/// The most cases in a generated file: enough to fill every lane of a kernel, and to refill some.
const MOST_CASES: usize = 40;

/// The most cells in a generated case of a puzzle file, whose limits may be far higher.
const MOST_CELLS: usize = 400;

/// The input of a differential fuzz target.
///
/// Bytes that are a case file stand for that file, so the corpus can seed the fuzzer. Any others go
/// to the generator. `Debug` gives the judge's format, so cargo-fuzz shows even a hang as a grid.
///
/// ```
/// # use gridproof::{Case, Check, Corn, FuzzCases};
/// # macro_rules! fuzz_target { ($body:expr) => { $body(arbitrary::Unstructured::new(b"bytes").arbitrary().unwrap()) } }
/// # fn solve(case: &Case<Corn>) -> gridproof::Walks { case.answer().unwrap() }
/// fuzz_target!(|cases: FuzzCases<Corn>| Check::new().solver("mine", solve).cases(&cases).unwrap());
/// ```
pub struct FuzzCases<P>(Vec<Case<P>>);

impl<P: AnyPuzzle> FuzzCases<P> {
    pub(crate) fn new(puzzle: &PuzzleRef<P>, bytes: &[u8]) -> Self {
        let file = puzzle.parse_cases(bytes).ok().filter(|cases| cases.iter().all(is_affordable));
        Self(file.unwrap_or_else(|| generated(puzzle, bytes)))
    }
}

impl<P: AnyPuzzle> Check<P> {
    /// Checks the cases that a fuzzer's `bytes` stand for, as they do in [`FuzzCases`]. This is the
    /// whole body of a fuzz target, for any puzzle.
    ///
    /// # Errors
    ///
    /// A disagreement, a panic or a broken law, shrunk. Also a puzzle file that has no legal case, or
    /// nothing to hold a solver to. A case that is too large to be checked is no error.
    pub fn fuzz(&self, bytes: &[u8]) -> Result<(), Finding<P>> {
        let cases = FuzzCases::new(&self.puzzle, bytes);
        let agreements = self.agreements(&cases, Rigour::Full)?;
        if agreements.iter().all(|it| it.answer.is_none()) {
            self.generator()?;
        }
        let lacks_a_solver =
            |(it, _): &(&Agreement<_>, _)| !it.is_confirmed && it.absent.is_empty();
        let unchecked = agreements.iter().zip(cases.iter()).find(lacks_a_solver);
        unchecked.map_or(Ok(()), |(agreement, case)| Err(self.unconfirmed(case, agreement)))
    }
}

impl<P: Puzzle> FuzzCases<P> {
    /// A mutator for `libfuzzer_sys::fuzz_mutator!`, which edits cases and not bytes: a cell, a row,
    /// a column, a marker or a parameter. It rewrites `data[..size]`, and returns the new size.
    ///
    /// It prefers small cases, so that the fuzzer gets through many more of them.
    pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
        let puzzle = &PuzzleRef::<P>::of_type();
        mutate::in_place(data, size, max_size, seed, |input, random| {
            mutate::cases(puzzle, input, random)
        })
    }
}

impl<'a, P: Puzzle> Arbitrary<'a> for FuzzCases<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.arbitrary().map(|bytes| Self::new(&PuzzleRef::of_type(), bytes))
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::new(&PuzzleRef::of_type(), bytes.take_rest()))
    }
}

impl<P> Deref for FuzzCases<P> {
    type Target = [Case<P>];

    fn deref(&self) -> &[Case<P>] {
        &self.0
    }
}

impl<P: AnyPuzzle> fmt::Debug for FuzzCases<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&print_cases(self))
    }
}

/// Whether the engines take `case`, and are quick enough on it for a fuzzer.
fn is_affordable<P: AnyPuzzle>(case: &Case<P>) -> bool {
    case.within(case.puzzle().engine_limits).is_ok() && states(case) <= STATE_BUDGET
}

/// Generates a file from any bytes. The first sets the number of cases, which share the rest.
fn generated<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, bytes: &[u8]) -> Vec<Case<P>> {
    let (&first, bytes) = bytes.split_first().unwrap_or((&0, &[]));
    // Mostly one case, since the fuzzer gets furthest with quick runs.
    let count = (usize::from(first) + MOST_CASES).saturating_sub(u8::MAX.into()).max(1);
    // Many cases beyond the contest would take so long as to pass for a hang.
    let generator = Generator::of(puzzle).up_to(MOST_CELLS).within(if count == 1 {
        puzzle.engine_limits
    } else {
        Limits::Contest
    });
    let own = |index| &bytes[bytes.len() * index / count..bytes.len() * (index + 1) / count];
    (0..count).map(|index| generator.draw(Random::from_bytes(own(index)))).collect()
}

/// Estimates the states that a reference searches, as cells × parameters. A parameter counts only
/// up to three times the area, where the references cut it off.
fn states<P: AnyPuzzle>(case: &Case<P>) -> u64 {
    let area = case.grid().size().area() as u64;
    let values = case.header().parameters.iter().map(|value| value.unsigned_abs());
    values.fold(area, |states, value| states.saturating_mul(value.clamp(1, 3 * area)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::cases::read::parse_cases;
    use crate::check::corpus::embedded;
    use crate::model::Puzzle;
    use crate::testing::puzzle;

    crate::testing::for_every_puzzle!(
        each_corpus_file_reaches_the_check_as_itself,
        any_bytes_give_legal_and_varied_cases,
        the_fast_path_takes_no_damaged_text,
        mutants_are_well_formed_varied_and_pass_the_check,
    );

    fn each_corpus_file_reaches_the_check_as_itself<P: Puzzle>() {
        for entry in embedded(&puzzle::<P>()).unwrap() {
            reader::<P>(&entry.input);
            if let Ok(cases) = parse_cases(&entry.input) {
                let input =
                    FuzzCases::arbitrary_take_rest(Unstructured::new(&entry.input)).unwrap();
                assert_eq!(format!("{input:?}"), print_cases::<P>(&cases), "{}", entry.name);
                assert_eq!(*input, cases);
            }
        }
    }

    fn any_bytes_give_legal_and_varied_cases<P: Puzzle>() {
        let files: Vec<_> = (0..=255)
            .map(|byte| FuzzCases::new(&puzzle::<P>(), &[byte, byte ^ 0x55, byte / 3]))
            .collect();
        assert_eq!((files[0].len(), files[255].len()), (1, MOST_CASES));
        assert!(files.iter().all(|file| file.iter().all(Case::is_legal)));
        let is_modest = |case: &Case<P>| case.within(Limits::Contest).is_ok();
        assert!(files.iter().all(|file| file.len() == 1 || file.iter().all(is_modest)));
        let sizes: HashSet<_> = files[..200].iter().map(|file| file[0].grid().size()).collect();
        assert!(sizes.len() > 25, "starved of bytes, the generator drew {} sizes", sizes.len());
    }

    fn mutants_are_well_formed_varied_and_pass_the_check<P: Puzzle>() {
        let (target, mut data, mut size) = (FuzzTarget::<P>::default(), [0; 4096], 0);
        let (mut cases, mut recipes, mut longest_file) = (HashSet::new(), 0, 0);
        for seed in 0..400 {
            size = FuzzTarget::<P>::mutate(&mut data, size, 4096, seed);
            target.check(&data[..size]).unwrap();
            recipes += usize::from(crate::cases::recipe::is_recipe(&data[..size]));
            let file = parse_cases::<P>(&data[..size]).unwrap_or_default();
            longest_file = longest_file.max(file.len());
            cases.extend(file);
        }
        let sizes: HashSet<_> = cases.iter().map(|case| case.grid().size()).collect();
        assert!(
            cases.len() > 900 && sizes.len() > 15,
            "{} cases, {} sizes",
            cases.len(),
            sizes.len()
        );
        assert!(
            recipes > 1 && longest_file > 1,
            "{recipes} recipes, {longest_file} cases in a file"
        );
        for max_size in 0..20 {
            assert!(FuzzCases::<P>::mutate(&mut data, 0, max_size, 1) <= max_size);
        }
    }

    /// Every byte of a few files is replaced by every byte that means something.
    fn the_fast_path_takes_no_damaged_text<P: Puzzle>() {
        let widest = puzzle::<P>().shape().max_side().min(40);
        for (height, width, line_end) in
            [(3, 4, "\n"), (7, 3, "\n"), (3, widest, "\n"), (6, 3, "\r\n")]
        {
            let generator = Generator::<P>::new()
                .family("open")
                .unwrap()
                .size(crate::Size { height, width })
                .unwrap();
            let text = print_cases(&[generator.case(1, 0)]).replace('\n', line_end).into_bytes();
            for (from, byte) in (2..text.len()).flat_map(|from| {
                puzzle::<P>()
                    .shape()
                    .symbols
                    .iter()
                    .map(|symbol| symbol.code)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .chain(*b"\n\r 01x\0")
                    .map(move |byte| (from, byte))
            }) {
                let mut damaged = text.clone();
                damaged[from] = byte;
                reader::<P>(&damaged);
            }
            for marker in
                (0..text.len()).filter(|&at| puzzle::<P>().shape().marker_index(text[at]).is_some())
            {
                for to in 2..text.len() {
                    let mut moved = text.clone();
                    moved.swap(marker, to);
                    reader::<P>(&moved);
                }
            }
        }
    }
}
