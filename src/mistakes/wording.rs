//! Slips in the wording of an expression, and the words that names are made of.
//!
//! An expression is altered as text and parsed again, so a message can quote it as the file's author
//! would have written it.

use std::ops::Range;

use crate::model::expression::{Expression, Scope};
use crate::model::{Shape, Symbol};
use crate::rules::Rulebook;
use crate::support::text::quoted_code;

/// The most slips in one expression.
const MOST_SLIPS: usize = 12;

/// The longest name, which must also serve for a file.
const LONGEST_NAME: usize = 56;

/// A token, what it is mistaken for, and the name of that slip.
const CONFUSIONS: [(&str, &str, &str); 8] = [
    ("<", "<=", "not strict"),
    (">", ">=", "not strict"),
    ("<=", "<", "strict"),
    (">=", ">", "strict"),
    ("min", "max", "max for min"),
    ("max", "min", "min for max"),
    ("|", "^", "toggles"),
    ("|", "+", "adds"),
];

/// Parses altered text with the names of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Parser<'a> {
    pub(super) shape: &'a Shape,
    pub(super) rules: &'a Rulebook,
}

impl Parser<'_> {
    /// `None` if the text has grown past the limits of an expression.
    pub(super) fn parse(self, text: &str) -> Option<Expression> {
        let memory: Vec<_> = self.rules.memory.iter().map(|it| it.name.as_str()).collect();
        Expression::parse(text, Scope::Move, self.shape, &memory).ok()
    }

    pub(super) fn plus(self, expression: &Expression, more: i64) -> Option<Expression> {
        self.parse(&format!("({}) + {more}", expression.text))
    }
}

/// An expression as somebody misreads it.
pub(super) struct Slip {
    pub(super) name: String,
    /// The words that follow "it" in a sentence, as in "takes `a < b` for `a <= b`".
    pub(super) phrase: String,
    pub(super) text: String,
}

pub(super) fn slips(expression: &Expression) -> Vec<Slip> {
    let (text, spans) = (expression.text.as_str(), expression.tokens());
    let mut slips = forgotten_clauses(text, &spans);
    for (at, span) in spans.iter().enumerate() {
        for (_, wrong, name) in CONFUSIONS.iter().filter(|(it, ..)| *it == &text[span.clone()]) {
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let text = match *wrong {
                "+" => as_a_sum(text, &spans, at),
                "^" if could_be_a_power(before, after) => {
                    format!("{} xor {}", before.trim_end(), after.trim_start())
                }
                _ => format!("{before}{wrong}{after}"),
            };
            let phrase = format!("has {} in place of {expression}", quoted_code(&text));
            slips.push(Slip { name: (*name).to_owned(), phrase, text });
        }
    }
    slips.truncate(MOST_SLIPS);
    slips
}

/// The `text` with `+` for the `|` that is its token number `at`. `|` binds more loosely, so its operands get brackets.
fn as_a_sum(text: &str, spans: &[Range<usize>], at: usize) -> String {
    // Going outwards from the `|`, an operand ends at a looser operator or at the bracket round both.
    let is_beyond = |[open, close]: [&'static str; 2]| {
        let mut depth = 0;
        move |span: &Range<usize>| {
            let token = &text[span.clone()];
            depth += i32::from(token == open) - i32::from(token == close);
            depth < 0 || depth == 0 && ["?", ":", ",", "||", "&&"].contains(&token)
        }
    };
    let first = spans[..at].iter().rposition(is_beyond([")", "("])).map_or(0, |it| it + 1);
    let last = spans[at + 1..]
        .iter()
        .position(is_beyond(["(", ")"]))
        .map_or(spans.len() - 1, |it| at + it);
    let operand = |first: usize, last: usize| match &text[spans[first].start..spans[last].end] {
        token if first == last => token.to_owned(),
        tokens => format!("({tokens})"),
    };
    let (before, after) = (&text[..spans[first].start], &text[spans[last].end..]);
    format!("{before}{} + {}{after}", operand(first, at - 1), operand(at + 1, last))
}

/// Whether a `^` between these texts might be read as a power, as in `2 ^ k`, `k ^ 2` and `n^k`.
fn could_be_a_power(before: &str, after: &str) -> bool {
    !before.ends_with(' ')
        || before.trim_end().ends_with(|last: char| last.is_ascii_digit() || last == ')')
        || after.trim_start().starts_with(['2', '3'])
}

/// The text without one of the clauses that its loosest `||` or `&&` joins.
fn forgotten_clauses(text: &str, spans: &[Range<usize>]) -> Vec<Slip> {
    let mut depth = 0;
    let is_outermost = |span: &&Range<usize>| {
        let token = &text[(*span).clone()];
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0
    };
    let outermost: Vec<_> = spans.iter().filter(is_outermost).cloned().collect();
    let all =
        |token: &'static str| outermost.iter().filter(move |&span| &text[span.clone()] == token);
    let loosest = ["?", "||", "&&"].into_iter().find(|token| all(token).next().is_some());
    let Some(joint @ ("||" | "&&")) = loosest else { return Vec::new() };

    let starts = [0].into_iter().chain(all(joint).map(|span| span.end));
    let ends = all(joint).map(|span| span.start).chain([text.len()]);
    let clauses: Vec<_> = starts.zip(ends).map(|(start, end)| text[start..end].trim()).collect();
    let without = |index: usize| Slip {
        name: format!("lacks clause {}", index + 1),
        phrase: format!("forgets {}", quoted_code(clauses[index])),
        text: [&clauses[..index], &clauses[index + 1..]].concat().join(&format!(" {joint} ")),
    };
    (0..clauses.len()).map(without).collect()
}

/// The ASCII letters and digits of `words`, in lower case and joined by hyphens.
pub(super) fn kebab_case(words: &str) -> String {
    let words = words.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    name.truncate(LONGEST_NAME);
    name.trim_end_matches('-').to_owned()
}

/// A symbol in words that survive [`kebab_case`].
pub(super) fn spelled(symbol: &Symbol) -> String {
    const MARKS: [(&str, &str); 8] = [
        (".", "dot"),
        ("#", "hash"),
        ("*", "star"),
        ("@", "at"),
        ("^", "caret"),
        ("$", "dollar"),
        ("+", "plus"),
        ("=", "equals"),
    ];
    match (MARKS.iter().find(|(mark, _)| *mark == symbol.text), symbol.text.as_bytes()) {
        (Some((_, word)), _) => (*word).to_owned(),
        (_, [b'A'..=b'Z']) => format!("capital {}", symbol.text),
        (_, [b'a'..=b'z']) => symbol.text.clone(),
        _ if symbol.value < 0 => format!("minus {}", symbol.value.unsigned_abs()),
        _ => format!("symbol {}", symbol.value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;

    /// Each slip in `text`, after its name.
    fn slips_in(text: &str) -> Vec<String> {
        let puzzle = Puzzle::shipped("hdu-1429");
        let expression = Expression::parse(text, Scope::Move, puzzle.shape(), &["own_keys"]);
        let slips = slips(&expression.expect(text)).into_iter();
        slips.map(|slip| format!("{}: {}", slip.name, slip.text)).collect()
    }

    #[test]
    fn a_clause_of_the_loosest_joint_is_forgotten() {
        assert_eq!(
            slips_in("(row || col) && dr && dc"),
            [
                "lacks clause 1: dr && dc",
                "lacks clause 2: (row || col) && dc",
                "lacks clause 3: (row || col) && dr"
            ]
        );
        assert_eq!(
            slips_in("row && col || dr"),
            ["lacks clause 1: dr", "lacks clause 2: row && col"]
        );
        assert_eq!(slips_in("row || col ? dr : dc"), [""; 0]);
    }

    #[test]
    fn an_operator_is_confused_with_its_neighbour_and_keeps_its_operands() {
        assert_eq!(
            slips_in("min(row, 2) <= t"),
            ["max for min: max(row, 2) <= t", "strict: min(row, 2) < t"]
        );
        assert_eq!(
            slips_in("own_keys | 1 << dir"),
            ["toggles: own_keys ^ 1 << dir", "adds: own_keys + (1 << dir)"]
        );
    }

    #[test]
    fn a_slip_is_found_in_a_statements_spelling_and_makes_no_power() {
        assert_eq!(
            slips_in("0 < t ≤ 10⁹"),
            ["not strict: 0 <= t <= 10**9", "strict: 0 < t < 10**9"]
        );
        for (text, toggled) in
            [("4 | t", "4 xor t"), ("t | 2", "t xor 2"), ("t|rows", "t xor rows")]
        {
            assert_eq!(slips_in(text)[0], format!("toggles: {toggled}"));
        }
    }

    #[test]
    fn every_symbol_has_words_of_its_own() {
        let words = |puzzle| {
            let puzzle = Puzzle::shipped(puzzle);
            let mut words = Vec::from_iter(puzzle.shape().symbols.iter().map(spelled));
            words.sort();
            words
        };
        assert_eq!(words("boj-7576"), ["minus 1", "symbol 0", "symbol 1"]);
        assert_eq!(words("cses-1193"), ["capital A", "capital B", "dot", "hash"]);
    }
}
