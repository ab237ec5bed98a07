//! JSON as people paste it: from a box of test cases, or from a statement's example with its labels.

use super::repair::Repair;
use super::tokens::{Tokens, is_blank};
use crate::model::{ErrorKind, InputError};
use crate::support::text::quoted;

/// The quotes that begin a string, each with the one that ends it. An editor may have curled them.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('”', '”')];

/// The words that begin an example's lines without arguments.
const PROSE: [&str; 3] = ["Example", "Output:", "Explanation"];

/// The length of what stands before an argument at the start of `text`, and the argument's name if that is it.
fn label(text: &str) -> Option<(usize, Option<&str>)> {
    let name =
        &text[..text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len())];
    let rest = text[name.len()..].trim_start_matches(is_blank);
    let past = |signs: &[char]| rest.strip_prefix(signs).map(|it| text.len() - it.len());
    match name {
        "" => text.starts_with(',').then_some((1, None)),
        "Input" | "输入" => Some((past(&[':', '：']).unwrap_or(name.len()), None)),
        _ if PROSE.iter().any(|it| text.starts_with(it)) => {
            Some((text.find('\n').unwrap_or(text.len()), None))
        }
        _ => Some((past(&['='])?, Some(name))),
    }
}

/// The string at the start of `text` without its quotes and escapes, and its length there.
fn string(text: &str) -> Option<(String, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    let (mut string, (_, last)) = (String::new(), QUOTES.into_iter().find(|it| it.0 == first)?);
    loop {
        match characters.next()? {
            character if character == last => {
                return Some((string, text.len() - characters.as_str().len()));
            }
            '\\' => string.push(characters.next().filter(|it| it.is_ascii_punctuation())?),
            character => string.push(character),
        }
    }
}

/// One argument of a pasted example.
pub(crate) struct Argument {
    pub(crate) name: Option<String>,
    /// Its text with straight quotes, and without white space outside them.
    pub(crate) json: String,
}

/// The arguments in `text`, for those who have no shape to read it by. It only counts brackets, and tests nothing.
pub(crate) fn split_arguments(mut text: &str) -> Vec<Argument> {
    let (mut arguments, mut name, mut json, mut depth) = (Vec::new(), None, String::new(), 0_usize);
    loop {
        text = text.trim_start_matches(is_blank);
        let Some(first) = text.chars().next() else { return arguments };
        if let Some((length, label)) = label(text).filter(|_| depth == 0) {
            (text, name) = (&text[length..], label.map(str::to_owned).or(name));
            continue;
        }
        let ends_a_word = |it: char| is_blank(it) || "[],".contains(it);
        let word = &text[..text.find(ends_a_word).unwrap_or(text.len()).max(first.len_utf8())];
        let (piece, length) = string(text)
            .map_or((word.to_owned(), word.len()), |(it, length)| (format!("{it:?}"), length));
        (text, depth) = (
            &text[length..],
            (depth + usize::from(first == '[')).saturating_sub(usize::from(first == ']')),
        );
        json += &piece;
        if depth == 0 {
            arguments.push(Argument { name: name.take(), json: std::mem::take(&mut json) });
        }
    }
}

impl Tokens<'_> {
    /// Moves to the next argument, past any labels. False at the end of the input.
    pub(super) fn advance_to_an_argument(&mut self) -> Result<bool, InputError> {
        while self.advance()? {
            let Some((length, _)) = label(self.rest()) else { return Ok(true) };
            self.begin_line();
            self.note(Repair::Label, 0);
            self.take(length);
        }
        Ok(false)
    }

    /// Takes `sign` if it comes next.
    pub(super) fn takes(&mut self, sign: char) -> Result<bool, InputError> {
        let is_next = self.advance()? && self.rest().starts_with(sign);
        self.take(usize::from(is_next));
        Ok(is_next)
    }

    /// Takes one of `signs`, which must come next, and returns it.
    pub(super) fn sign(&mut self, signs: &str) -> Result<char, InputError> {
        for sign in signs.chars() {
            if self.takes(sign)? {
                return Ok(sign);
            }
        }
        Err(self.lack_of(&Vec::from_iter(signs.chars().map(|it| format!("`{it}`"))).join(" or ")))
    }

    /// The next string and its length, if one comes next. It is not taken yet.
    pub(super) fn string(&mut self) -> Result<Option<(String, usize)>, InputError> {
        self.advance()?;
        Ok(string(self.rest()))
    }

    /// The error for input that lacks `what` at this point.
    pub(super) fn lack_of(&self, what: &str) -> InputError {
        match self.rest() {
            "" => self.ends_early(&format!("before {what}")),
            rest => self.error(
                ErrorKind::StrayCharacter,
                format!("expected {what}, found {}", quoted(rest)),
            ),
        }
    }
}
