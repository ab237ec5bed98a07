//! The commands for lists, words and rows of numbers.
//!
//! Each column is an array, in which `item` is the first index and `index` the second. A word is kept as
//! its length, and as its text in an array of its own.

use super::{Writer, literal, pattern, variable};
use crate::model::expression::Node;
use crate::model::list::Content;
use crate::model::{Field, Slot};

impl Writer<'_> {
    /// The variable for the present value of a column.
    pub(super) fn entry(&self, index: usize) -> String {
        let column = &self.shape.columns[index];
        let item = if column.items.is_some() { "item" } else { "0" };
        format!("column{index}[{item}, {}]", if column.width().is_some() { "index" } else { "0" })
    }

    /// Forgets the columns of the case before, and sets the counts that stand in no line.
    pub(super) fn begin_lists(&mut self) {
        let shape = self.shape;
        for (index, column) in shape.columns.iter().enumerate() {
            // An array that has never been set cannot be unset.
            self.lines(&format!("SET(column{index}[0, 0] = 0) UNSET(column{index})"));
            if column.is_a_word() {
                self.lines(&format!("SET(word{index}[0] = \"\") UNSET(word{index})"));
            }
        }
        for (index, quantity) in shape.parameters.iter().enumerate() {
            if shape.slots().all(|it| it != Slot::Parameter(index)) {
                self.lines(&format!(
                    "SET({} = {})",
                    variable(Slot::Parameter(index)),
                    quantity.min
                ));
            }
        }
    }

    /// Reads a line that is more than plain numbers, as often as it stands.
    pub(super) fn other_line(&mut self, line: &[Field]) {
        self.square();
        let [Field::Repeat(count), fields @ ..] = line else { return self.fields(line) };
        let runs_to_the_end = self.shape.runs_to_the_end(*count);
        let goes_on = if runs_to_the_end {
            "!ISEOF".to_owned()
        } else {
            format!("item < {}", variable(*count))
        };
        self.lines(&format!("SET(item = 0)\nWHILE({goes_on})"));
        self.fields(fields);
        self.lines("SET(item = item + 1)\nEND");
        if runs_to_the_end {
            self.lines(&format!("SET({} = item)", variable(*count)));
            self.within_limits(*count);
        }
    }

    fn fields(&mut self, fields: &[Field]) {
        self.lines("SET(spaced = 0)");
        const GAP: &str = "IF(spaced == 1) SPACE END\nSET(spaced = 1)";
        for &field in fields {
            let commands = match (field, field.slot()) {
                (Field::Sign(sign), _) => format!("STRING(\"{sign}\") SET(spaced = 0)"),
                (Field::Column(index), _) => {
                    match self.shape.columns[index].width().map(variable) {
                        Some(width) => format!(
                            "SET(index = 0)\nWHILE(index < {width})\n{GAP}\n{}\nSET(index = index + 1)\nEND",
                            self.read_entry(index)
                        ),
                        None => format!("{GAP}\n{}", self.read_entry(index)),
                    }
                }
                (_, slot) => {
                    format!("{GAP}\n{}", self.number(slot.expect("it is a number"), false))
                }
            };
            self.lines(&commands);
        }
        self.lines("NEWLINE");
    }

    fn read_entry(&self, index: usize) -> String {
        let (column, entry) = (&self.shape.columns[index], self.entry(index));
        let quantity = self.shape.written_column(index, self.shape.most_sides());
        let (min, max) = (quantity.min, quantity.max);
        match &column.content {
            Content::Word(letters, empty) => {
                // In C++, a long run of alternatives would overflow the stack, so most go in brackets.
                let (odd, plain): (Vec<_>, Vec<_>) =
                    letters.iter().partition(|&&it| r"[]\^-".contains(it) || !char::is_ascii(&it));
                let plain = (!plain.is_empty())
                    .then(|| format!("[{}]", String::from_iter::<Vec<char>>(plain)));
                let choices = Vec::from_iter(
                    plain.into_iter().chain(odd.iter().map(|it: &char| pattern(&it.to_string()))),
                );
                let letter = if odd.is_empty() {
                    choices.concat()
                } else {
                    format!("({})", choices.join("|"))
                };
                let word =
                    format!("word{index}[{}]", if column.items.is_some() { "item" } else { "0" });
                let or_empty = empty.as_ref().map(|it| pattern(it) + "|").unwrap_or_default();
                let if_empty = empty
                    .as_ref()
                    .map(|it| format!("IF({word} == {}) SET({entry} = 0) END", literal(it)));
                format!(
                    "REGEX({}, {word}) SET({entry} = STRLEN({word}))\n{}\nASSERT({min} <= {entry} && {entry} <= {max})",
                    literal(&format!("{or_empty}{letter}+")),
                    if_empty.unwrap_or_default()
                )
            }
            &Content::Coordinate(axis) => {
                format!("INT({min}, {} + ({}), {entry})", variable(Slot::Side(axis)), min - 1)
            }
            Content::Number | Content::Row(_) => format!("INT({min}, {max}, {entry})"),
        }
    }

    /// The commands that assert `test`, which is the `promise`, wherever that must hold.
    pub(super) fn assertion(&self, promise: &Node, test: &str) -> String {
        let loops = self.shape.extents(promise).into_iter().zip(["item", "index"]).rev();
        loops.fold(format!("ASSERT({test})"), |inner, (slots, at)| match slots.first() {
            Some(&count) => {
                format!(
                    "SET({at} = 0)\nWHILE({at} < {})\n{inner}\nSET({at} = {at} + 1)\nEND",
                    variable(count)
                )
            }
            None => inner,
        })
    }

    /// The commands that assert that these `columns` are distinct. There are none for the letters of one word, since the
    /// language cannot look into it.
    pub(super) fn distinctness(&self, columns: &[usize]) -> Option<String> {
        let first = &self.shape.columns[columns[0]];
        let counts =
            Vec::from_iter([first.items, first.width()].into_iter().flatten().map(variable));
        let kind = if first.is_a_word() { "word" } else { "column" };
        let arrays =
            Vec::from_iter(columns.iter().map(|index| format!("{kind}{index}"))).join(", ");
        (!counts.is_empty())
            .then(|| format!("IF({} > 0) ASSERT(UNIQUE({arrays})) END", counts.join(" * ")))
    }
}
