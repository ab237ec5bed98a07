//! From text to tokens, each in its plain spelling: `≤` and `\le` both become `<=`.

use std::ops::Range;

/// The signs of statements, and the operators of two characters, with their plain spellings.
const SIGNS: [(&str, &[&str]); 20] = [
    ("<=", &["<=", "≤", "≦", "⩽", r"\le", r"\leq", r"\leqq", r"\leqslant"]),
    (">=", &[">=", "≥", "≧", "⩾", r"\ge", r"\geq", r"\geqq", r"\geqslant"]),
    ("!=", &["!=", "≠", r"\ne", r"\neq"]),
    ("==", &["=="]),
    ("<<", &["<<"]),
    (">>", &[">>"]),
    ("<", &["＜", r"\lt"]),
    (">", &["＞", r"\gt"]),
    ("&&", &["&&", "∧", r"\land"]),
    ("||", &["||", "∨", r"\lor"]),
    ("xor", &["⊕", r"\oplus"]),
    ("**", &["**"]),
    ("*", &["×", "·", "⋅", "∙", "∗", r"\times", r"\cdot"]),
    ("/", &["÷", r"\div"]),
    ("%", &[r"\bmod"]),
    ("-", &["−", "–", "－"]),
    ("(", &["{", r"\left("]),
    (")", &["}", r"\right)"]),
    ("min", &[r"\min"]),
    ("max", &[r"\max"]),
];

/// What stands for a space without being one to Unicode.
const SPACES: [&str; 5] = [r"\,", r"\;", r"\!", r"\ ", "\u{200b}"];

/// What may part the thousands of a number. The last four are spaces of several widths.
const SEPARATORS: [&str; 9] =
    [",", "{,}", r"\,", r"\ ", "'", " ", "\u{a0}", "\u{2009}", "\u{202f}"];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// Where it is written. The space before it begins where the token before it ends.
    pub(super) span: Range<usize>,
    pub(super) plain: String,
}

/// The first `most` tokens of `text`.
pub(super) fn tokens(text: &str, most: usize) -> Vec<Token> {
    // LaTeX puts a formula between dollar signs.
    let formula = text.trim().strip_prefix('$').and_then(|it| it.strip_suffix('$'));
    let mut rest = formula.map_or(text, |it| it.trim_matches('$'));
    let mut tokens = Vec::<Token>::new();
    // For each open bracket, the text after it if it opens a function's arguments.
    let mut brackets = Vec::new();
    loop {
        rest = after_space(rest);
        if rest.is_empty() || tokens.len() >= most {
            return tokens;
        }
        let start = rest.as_ptr().addr() - text.as_ptr().addr();
        let (length, plain) = next(rest, brackets.last().copied().flatten());
        let span = start..start + length;
        if rest.starts_with(is_superscript) {
            tokens.push(Token { span: span.clone(), plain: "**".to_owned() });
        }
        rest = &rest[length..];
        if plain == "(" {
            brackets.push(tokens.last().is_some_and(Token::is_a_word).then_some(rest));
        } else if plain == ")" {
            brackets.pop();
        }
        tokens.push(Token { span, plain });
    }
}

impl Token {
    /// Whether it is a name or a function's name.
    pub(super) fn is_a_word(&self) -> bool {
        self.plain != "xor" && self.plain.starts_with(|it: char| it.is_alphabetic() || it == '_')
    }
}

/// The text of `tokens` in their plain spellings, which parses as they do.
pub(super) fn plain_text(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_apart = |before: &Token| {
            before.span.end < token.span.start || [before, token].iter().any(|it| it.plain == "xor")
        };
        text += if tokens[..index].last().is_some_and(is_apart) { " " } else { "" };
        text += &token.plain;
    }
    text
}

fn after_space(mut text: &str) -> &str {
    while let Some(rest) = SPACES.iter().find_map(|it| text.trim_start().strip_prefix(it)) {
        text = rest;
    }
    text.trim_start()
}

fn is_superscript(character: char) -> bool {
    SUPERSCRIPTS.contains(character)
}

/// The length of the run at the start of `text` whose characters pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// Whether a character can be a part of a name or a number.
pub(crate) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() && !is_superscript(character) || "_.".contains(character)
}

/// The length and the plain spelling of the first token of `text`, which may stand among `arguments`.
fn next(text: &str, arguments: Option<&str>) -> (usize, String) {
    let first = text.chars().next().expect("the text is not empty");
    let length = match first {
        // The first character after the quote is skipped, since it may be a quote itself.
        '\'' => (text.char_indices().skip(2).find(|&(_, character)| character == '\''))
            .map_or(text.len(), |(at, _)| at + 1),
        '\\' => 1 + run(&text[1..], |it| it.is_ascii_alphabetic()),
        '^' if after_space(&text[1..]).starts_with('{') => return (1, "**".to_owned()),
        _ if is_superscript(first) => {
            let length = run(text, is_superscript);
            let digit = |it| SUPERSCRIPTS.chars().zip('0'..='9').find(|pair| pair.0 == it);
            return (length, text[..length].chars().flat_map(digit).map(|it| it.1).collect());
        }
        _ if is_in_word(first) => {
            if let Some(length) = thousands(text, arguments) {
                return (length, text[..length].replace(|it: char| !it.is_ascii_digit(), ""));
            }
            let (word, rest) = text.split_at(run(text, is_in_word));
            let is_a_decimal = |it: &str| {
                first.is_ascii_digit() && it.bytes().all(|it| it.is_ascii_digit() || it == b'.')
            };
            // The sign in `1e+9` belongs to the number.
            match word.strip_suffix(['e', 'E']).is_some_and(is_a_decimal) {
                true if rest.starts_with(['+', '-']) => {
                    word.len() + 1 + run(&rest[1..], is_in_word)
                }
                _ => word.len(),
            }
        }
        _ => first.len_utf8(),
    };
    let mut signs = SIGNS.iter().flat_map(|&(plain, all)| all.iter().map(move |it| (*it, plain)));
    // A command of LaTeX is taken whole, so that `\leq` is not `\le` and `q`.
    match signs.find(|(written, _)| text.starts_with(written) && written.len() >= length) {
        Some((written, plain)) => (written.len(), plain.to_owned()),
        None => (length, text[..length].to_owned()),
    }
}

/// The length of the number at the start of `text`, if its thousands are parted, as in `100,000`.
fn thousands(text: &str, arguments: Option<&str>) -> Option<usize> {
    let digits = |text| run(text, |it| it.is_ascii_digit());
    let (lead, mut rest) = text.split_at(digits(text));
    if !(1..=3).contains(&lead.len()) || lead.starts_with('0') {
        return None;
    }
    let separator = SEPARATORS.into_iter().find(|it| rest.starts_with(it))?;
    while let Some(group) = rest.strip_prefix(separator).filter(|it| digits(it) == 3) {
        rest = &group[3..];
    }
    let number = &text[..text.len() - rest.len()];
    // `min(n,5,100)` has three arguments. But no argument is written `000`, and whoever puts a space
    // after the commas of a call does so after each.
    let parts_arguments = separator == ","
        && !number.contains(",0")
        && arguments.is_some_and(|it| !has_a_spaced_comma(it));
    (number != lead && !parts_arguments).then_some(number.len())
}

/// Whether a comma and a space part any two of the `arguments`, which end at their closing bracket.
fn has_a_spaced_comma(arguments: &str) -> bool {
    let mut depth = 0;
    for (at, character) in arguments.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth == 0 => break,
            ')' => depth -= 1,
            ',' if depth == 0 && arguments[at + 1..].starts_with(' ') => return true,
            _ => {}
        }
    }
    false
}
