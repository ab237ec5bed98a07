//! Cases and files of cases, in the judge's format.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::list::Content;
use super::{Case, Field, Framing, ROW, Shape, Size, Spelling};

/// A whole input file as the judge gives it: the cases, with any count line or end line.
///
/// With no cases there is no puzzle to ask, and the file is the count line `0`.
pub(crate) fn print_cases(cases: &[Case]) -> String {
    let Some(shape) = cases.first().map(Case::shape) else { return "0\n".to_owned() };
    let mut text = shape.opening(cases.len() as u64);
    for (index, case) in cases.iter().enumerate() {
        write!(text, "{}{case}", shape.gap(index as u64)).expect("a string takes any text");
    }
    text + &shape.closing()
}

impl Shape {
    /// What a file of this many cases has before the first.
    pub(crate) fn opening(&self, cases: u64) -> String {
        if self.framing == Framing::Counted { format!("{cases}\n") } else { String::new() }
    }

    /// What a file has before the case with this index.
    pub(crate) fn gap(&self, index: u64) -> &'static str {
        if self.blank_between && index > 0 { "\n" } else { "" }
    }

    /// What a file has after its last case.
    pub(crate) fn closing(&self) -> String {
        match self.framing {
            Framing::UntilZeros => vec!["0"; self.first_slots().count()].join(" ") + "\n",
            Framing::One | Framing::Counted | Framing::UntilEof => String::new(),
        }
    }
}

impl Case {
    /// Writes the `fields` of a line, for this `item` of their list.
    fn write_line(&self, fields: &[Field], item: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Values have a space between them, unless a sign stands there.
        let mut follows_a_value = false;
        let gap = |follows: &mut bool| if std::mem::replace(follows, true) { " " } else { "" };
        for &field in fields {
            match field {
                Field::Number(_) | Field::Point(..) => {
                    let slot = field.slot().expect("the field is one number");
                    write!(f, "{}{}", gap(&mut follows_a_value), self.written(slot))?;
                }
                Field::Grid => match &self.shape().function {
                    Some(function) => self.write_grid_as_json(function.spelling, f)?,
                    None => self.write_grid(f)?,
                },
                Field::Repeat(_) => {}
                Field::Sign(sign) => {
                    f.write_char(sign)?;
                    follows_a_value = false;
                }
                Field::Column(index) => {
                    let (shape, entry) = (self.shape(), &self.header().lists[index][item]);
                    match &shape.columns[index].content {
                        Content::Word(letters, empty) => {
                            let word =
                                String::from_iter(entry.iter().map(|&it| letters[it as usize]));
                            if shape.function.is_some() {
                                write!(f, "\"{}\"", escaped(&word))?;
                            } else {
                                let word =
                                    empty.as_ref().filter(|_| word.is_empty()).unwrap_or(&word);
                                write!(f, "{}{word}", gap(&mut follows_a_value))?;
                            }
                        }
                        Content::Row(_) if shape.function.is_some() => {
                            write_list(f, entry, |f, number| write!(f, "{number}"))?;
                        }
                        _ => {
                            let offset = shape.column_offset(index);
                            for value in entry {
                                write!(f, "{}{}", gap(&mut follows_a_value), value + offset)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn write_grid_as_json(&self, spelling: Spelling, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (facts, Size { height, width }) = (self.facts(), self.grid().size());
        write_list(f, 0..height, |f, row| {
            let cells = (row * width..(row + 1) * width).map(|place| facts.text(place));
            match spelling {
                Spelling::Numbers => write_list(f, cells, |f, cell| f.write_str(&cell)),
                Spelling::Characters => {
                    write_list(f, cells, |f, cell| write!(f, "\"{}\"", escaped(&cell)))
                }
                Spelling::Rows => write!(f, "\"{}\"", escaped(&String::from_iter(cells))),
            }
        })
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { symbols, spaced, blank_between_layers, .. } = self.shape();
        let (is_own_text, mut text) = (!spaced && symbols.are_ascii(), String::new());
        let facts = self.facts();
        for (index, row) in self.grid().rows().enumerate() {
            if index > 0 {
                let has_a_gap = *blank_between_layers && index % self.header().sides[ROW] == 0;
                f.write_str(if has_a_gap { "\n\n" } else { "\n" })?;
            }
            if is_own_text {
                f.write_str(str::from_utf8(row).expect("the symbols are ASCII"))?;
            } else {
                text.clear();
                for place in index * row.len()..(index + 1) * row.len() {
                    text.extend((*spaced && !text.is_empty()).then_some(' '));
                    text.push_str(&facts.text(place));
                }
                f.write_str(&text)?;
            }
        }
        Ok(())
    }
}

/// Writes a list in JSON.
fn write_list<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_char('[')?;
    for (index, item) in items.into_iter().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        write(f, item)?;
    }
    f.write_char(']')
}

/// `text`, which has no control character, as it stands in a JSON string.
fn escaped(text: &str) -> Cow<'_, str> {
    match text.contains(['"', '\\']) {
        true => text.replace('\\', "\\\\").replace('"', "\\\"").into(),
        false => text.into(),
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.shape().lines {
            let items = if let [Field::Repeat(count), ..] = line[..] {
                self.header().get(count)
            } else {
                1
            };
            if self.shape().function.is_some() && matches!(line[0], Field::Repeat(_)) {
                write_list(f, 0..items as usize, |f, item| self.write_line(line, item, f))?;
                f.write_char('\n')?;
                continue;
            }
            for item in 0..items as usize {
                self.write_line(line, item, f)?;
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

/// This prints the judge's format, since proptest and cargo-fuzz show a failing input with `Debug`.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
