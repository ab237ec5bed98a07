//! Small helpers for the text of messages.

use std::ffi::OsStr;

use thousands::Separable;

/// Replaces a character that a terminal would obey with one that it shows. Others are unchanged.
pub(crate) fn inert(character: char) -> char {
    match character {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => character,
    }
}

/// Untrusted text in backticks, safe to print and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, 24))
}

/// Like [`quoted`], with room for a whole expression.
pub(crate) fn quoted_code(text: &str) -> String {
    format!("`{}`", clipped(&text.split_whitespace().collect::<Vec<_>>().join(" "), 120))
}

/// The end of a message about an unknown `word`: the `known` one that it may be a slip for, or else
/// all of them.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.into_iter().collect();
    let lower: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let distance = |name: &&&str| strsim::osa_distance(&lower, &name.to_lowercase());
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= lower.len().div_ceil(3) => {
            format!("; did you mean {}?", quoted(nearest))
        }
        Some(_) => {
            known.sort_unstable();
            known.dedup();
            let names: Vec<_> = known.into_iter().map(quoted).collect();
            format!("; expected one of {}", names.join(", "))
        }
        None => String::new(),
    }
}

fn clipped(text: &str, most: usize) -> String {
    let mut characters = text.chars();
    characters.by_ref().take(most).map(inert).collect::<String>()
        + if characters.next().is_some() { "…" } else { "" }
}

/// A count with its noun: `1 row`, `2 rows`, `1,000 rows`.
pub(crate) fn counted(count: impl TryInto<u128>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u128::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Words as a sentence lists them: `a, b and c`.
pub(crate) fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(words)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        words => words.concat(),
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    number.into().separate_with_commas()
}

/// [`grouped`], for a number that may be negative.
pub(crate) fn signed(number: i64) -> String {
    number.separate_with_commas()
}

/// A path or a program's name, safe to print.
pub(crate) fn shown(name: impl AsRef<OsStr>) -> String {
    name.as_ref().to_string_lossy().chars().map(inert).collect()
}

/// The first lines of somebody's output, each clipped and safe to print.
pub(crate) fn inert_lines(bytes: &[u8], most: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines().map(|line| clipped(line, 200));
    let shown: Vec<_> = lines.by_ref().take(most).collect();
    shown.join("\n") + if lines.next().is_some() { "\n…" } else { "" }
}

pub(crate) fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Rows of cells in aligned columns; `numeric` lists the columns that are aligned to the right.
pub(crate) fn table(rows: &[Vec<String>], numeric: &[usize]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match numeric.contains(&column) {
            true => format!("{cell:>0$}", widths[column]),
            false => format!("{cell:<0$}", widths[column]),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
