//! A draft of a puzzle file, guessed from samples.
//!
//! [`plan`] finds the simplest arrangement of lines that fits them, with any [`tail`]. [`roles`] guesses what the symbols
//! and numbers are for, and [`text`] writes that down with its doubts. A [`function`] needs no plan, since JSON shows its shape.

mod function;
mod plan;
mod roles;
mod tail;
#[cfg(test)]
mod tests;
mod text;

use self::plan::Line;
use crate::model::Puzzle;
use crate::support::text::{counted, quoted};

/// The most lines in all samples together. Each way to read them is tried, which takes seconds at this length.
const MOST_LINES: usize = 10_000;

/// A statement's sample.
pub(crate) struct Sample {
    pub(crate) input: String,
    pub(crate) output: Option<String>,
}

/// The text of a puzzle file that reads all `samples`, or why none was found.
pub(crate) fn draft(samples: &[Sample]) -> Result<String, String> {
    let files: Vec<_> = samples.iter().map(|sample| plan::lines(&sample.input)).collect();
    if files.iter().any(Vec::is_empty) {
        return Err("the sample is empty".to_owned());
    }
    if files.iter().map(Vec::len).sum::<usize>() > MOST_LINES {
        let most = counted(MOST_LINES, "line");
        return Err(format!(
            "the samples have more than {most}; give the small ones from the statement"
        ));
    }
    let text = if samples.iter().all(|it| function::is_an_example(&it.input)) {
        function::write(samples)?
    } else {
        let (plan, cases) = plan::simplest(&files).ok_or_else(|| why_nothing_fits(&files))?;
        text::write(&plan, &cases, &roles::guess(&plan, &cases), samples)
    };
    match text.parse::<Puzzle>() {
        Ok(_) => Ok(text),
        Err(error) => {
            Err(format!("no puzzle file can hold the shape that was found: {}", error.message))
        }
    }
}

fn why_nothing_fits(files: &[Vec<Line<'_>>]) -> String {
    let is_unfit = |index: &usize| plan::simplest(&files[*index..=*index]).is_none();
    let Some(index) = (0..files.len()).find(is_unfit) else {
        return "no shape fits all the samples, though each has one. Draft from one of them, and if a line varies in length, write it in `lines` as `a[n]`".to_owned();
    };
    let sample = if files.len() > 1 { format!(" sample {}", index + 1) } else { String::new() };
    let why = match plan::obstacle(&files[index]) {
        Some(Line { number, text, .. }) => {
            format!(
                "line {number}, {}, is not the row, the numbers, the list or the word that could come next",
                quoted(text)
            )
        }
        None => format!(
            "it ends too soon, after line {}",
            files[index].last().map_or(0, |it| it.number)
        ),
    };
    format!("no shape fits{sample}: {why}")
}
