//! `[[sample]]`: a file is used only if its shape reads the samples and its engines answer them.

use super::document::Value;
use super::keys_of;
use crate::cases::read::{Located, Reader};
use crate::model::{CorpusFile, ErrorKind, InputError, Limits, Puzzle, first_miss, print_answers};
use crate::rules::Rulebook;
use crate::rules::budget::{Effort, MINIMUM_BUDGET};
use crate::support::text::{grouped, quoted_code};

const MOST_SAMPLES: usize = 64;

/// The most cells in all samples together, and the most moves that searching them may try. Every
/// command pays for them first.
const MOST_CELLS: usize = 1 << 22;
const MOST_MOVES: u64 = 1 << 26;

pub(super) struct Sample<'a> {
    pub(super) input: Value<'a>,
    pub(super) output: Option<(Value<'a>, String)>,
}

/// The samples, each of which must have an output if the file `has_rules`.
pub(super) fn read(value: Value<'_>, has_rules: bool) -> Result<Vec<Sample<'_>>, InputError> {
    let mut samples = Vec::new();
    for item in value.items(MOST_SAMPLES)? {
        let table = item.table(keys_of("sample"))?;
        let input = table.required("input", "\"2 2\\n..\\n..\"")?;
        input.text()?;
        let output =
            if has_rules { Some(table.required("output", "\"4\"")?) } else { table.get("output") };
        let text = |value: Value<'_>| {
            value.integer().map(|it| it.to_string()).or_else(|_| value.text().map(str::to_owned))
        };
        samples.push(Sample {
            input,
            output: output.map(|it| text(it).map(|text| (it, text))).transpose()?,
        });
    }
    Ok(samples)
}

/// The samples as the files `sample.in`, `sample.ans`, `sample-2.in` and so on.
pub(super) fn corpus(samples: &[Sample<'_>]) -> Vec<CorpusFile> {
    let files = samples.iter().zip(1..).flat_map(|(Sample { input, output }, number)| {
        let stem = if number == 1 { "sample".to_owned() } else { format!("sample-{number}") };
        let texts =
            [("in", input.as_text()), ("ans", output.as_ref().map(|(_, text)| text.as_str()))];
        texts.into_iter().filter_map(move |(extension, text)| {
            Some(CorpusFile {
                name: format!("{stem}.{extension}"),
                bytes: text?.as_bytes().to_vec().into(),
            })
        })
    });
    files.collect()
}

/// Holds `puzzle` to `samples`. `rules` are its rules, if it has engines.
pub(super) fn check(
    samples: &[Sample<'_>],
    puzzle: &Puzzle,
    rules: Option<&Rulebook>,
) -> Result<(), InputError> {
    let (mut cells, mut moves) = (0, 0);
    for sample in samples {
        let text = sample.input.text()?;
        let mut reader =
            Reader::new(puzzle, text.as_bytes(), text.len()).map_err(|it| sample.misfit(it))?;
        let mut cases = Vec::new();
        while let Some(located) = reader.next_case().map_err(|error| sample.misfit(error))? {
            cells += located.case.grid().size().area();
            if let Some(rules) = rules {
                let effort = Effort::at_most(rules, &located.case.facts()).map_or(0, |it| it.moves);
                moves += if effort > MOST_MOVES / 4 { MINIMUM_BUDGET.moves } else { effort };
            }
            if cells > MOST_CELLS || moves > MOST_MOVES {
                let (cells, moves) = (grouped(MOST_CELLS as u64), grouped(MOST_MOVES));
                let message = format!(
                    "the samples are too large: together they have at most {cells} cells and {moves} moves"
                );
                return Err(sample.input.error_at_key(message));
            }
            // Statements do give samples beyond their own limits, but none that breaks a promise.
            if located.case.within(Limits::Contest).is_ok() {
                (located.case.legal_within(Limits::Contest))
                    .map_err(|error| sample.misfit(located.blame(error)))?;
            }
            cases.push(located);
        }
        sample.hold_engines(puzzle, cases)?;
    }
    Ok(())
}

impl Sample<'_> {
    /// Moves `error` from the sample's own text to where that stands in the file.
    fn misfit(&self, error: InputError) -> InputError {
        let message = match error.kind() {
            ErrorKind::PuzzleFile => format!("on this sample, {}", error.message),
            _ => format!("the sample does not fit: {}", error.message),
        };
        let line = error.place.as_ref().and_then(|place| {
            let line = self.input.as_text()?.lines().nth(place.line.checked_sub(1)? as usize)?;
            let boundaries = || line.char_indices().map(|(at, _)| at).chain([line.len()]);
            let length = place.excerpt[place.underline.clone()].chars().count().max(1);
            let [start, end] = [0, length].map(|more| boundaries().nth(place.column - 1 + more));
            Some(&line[start.unwrap_or(0)..end.unwrap_or(line.len())])
        });
        match line {
            Some(part) => self.input.error_at(part, message),
            None => self.input.error_at_key(message),
        }
    }

    fn hold_engines(&self, puzzle: &Puzzle, located: Vec<Located>) -> Result<(), InputError> {
        let Some((output, expected)) = &self.output else { return Ok(()) };
        let cases: Vec<_> = located.iter().map(|it| it.case.clone()).collect();
        let engines = puzzle.engines().into_iter().filter(|engine| !engine.role.is_variant());
        for (index, engine) in engines.enumerate() {
            let answer = |located: &Located| {
                (engine.solve)(&located.case).map_err(|failure| {
                    match located.case.error_of(&engine.name, failure) {
                        Ok(error) => self.misfit(located.blame(error)),
                        Err(failure) => output.error_at_key(format!(
                            "the engine {} is at fault: {failure}",
                            engine.name
                        )),
                    }
                })
            };
            let answers = located.iter().map(answer).collect::<Result<Vec<_>, _>>()?;
            let blamed = |failure: crate::model::Failure| output.error_at_key(failure.to_string());
            let Some(miss) = first_miss(&cases, &answers, expected.as_bytes()).map_err(blamed)?
            else {
                continue;
            };
            let given = match cases.get(miss.case) {
                Some(case) => case.output(miss.case as u64 + 1, &answers[miss.case]),
                None => print_answers(&cases, &answers),
            };
            let place = if cases.len() > 1 {
                format!("case {} of this sample", miss.case + 1)
            } else {
                "this sample".to_owned()
            };
            let reason =
                miss.defect.map(|it| format!("; the sample's {}", it.reason)).unwrap_or_default();
            let given = quoted_code(&given.map_err(blamed)?);
            // Once one engine has given the sample's output, the rules are not what is wrong.
            let source = match index {
                0 => "the rules".to_owned(),
                _ => format!("the engine {}", engine.name),
            };
            let message = format!("by {source}, the output for {place} is {given}{reason}");
            return Err(output.error_at_key(message));
        }
        Ok(())
    }
}
