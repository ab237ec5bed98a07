//! Whether a `^` is a power, as in statements, or an exclusive or, as in C.
//!
//! Statements raise numbers, and leave no space: `10^9`, `2^k`, `n^2`. Rules flip the bits of what the
//! walker knows: `keys ^ 1`, `dir^2`. The two bind differently, so this is settled before parsing.

use super::Name;
use super::tokens::Token;

const BITWISE: [&str; 6] = ["&", "|", "~", "<<", ">>", "xor"];

/// What an operand is made of. One with tokens of several kinds has the kind that is listed last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OperandKind {
    Numbers,
    /// The sizes and numbers of the case.
    Case,
    /// The walker's coordinates and offsets.
    Position,
    /// The memory, `dir`, symbols, and whatever is written or worked out in bits.
    Bits,
}

/// `tokens`, with `**` or `xor` for each `^`. `name` says what a word stands for.
pub(super) fn settled(tokens: &[Token], name: &dyn Fn(&str) -> Option<Name>) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    for at in 0..tokens.len() {
        if tokens[at].plain == "^" {
            tokens[at].plain = if is_a_power(&tokens, at, name) { "**" } else { "xor" }.to_owned();
        }
    }
    tokens
}

fn is_a_power(tokens: &[Token], at: usize, name: &dyn Fn(&str) -> Option<Name>) -> bool {
    let (before, left) = tokens[..at].split_at(at - last_operand(&tokens[..at]));
    let right = &tokens[at + 1..][..first_operand(&tokens[at + 1..])];
    let (Some(last), Some(first)) = (left.last(), right.first()) else { return false };
    let is_tight = tokens[at].span == (last.span.end..first.span.start);
    let follows = |signs: &[&str]| before.last().is_some_and(|it| signs.contains(&&*it.plain));
    let is_one_of = |operand: &[Token], numbers: [&str; 2]| matches!(operand, [only] if numbers.contains(&&*only.plain));
    let (is_a_bit, is_square_or_cube) =
        (|it| is_one_of(it, ["0", "1"]), is_one_of(right, ["2", "3"]));
    let (base, exponent) = (kind_of(left, name), kind_of(right, name));
    let is_of_the_case = base.max(exponent) <= OperandKind::Case;
    match base {
        OperandKind::Bits => false,
        // Nobody raises 1, or raises to 1, but `1^flag` and `t % 2^1` flip a bit.
        _ if is_a_bit(left) => is_tight && is_square_or_cube,
        OperandKind::Numbers if is_a_bit(right) && (follows(&BITWISE) || follows(&["%"])) => false,
        OperandKind::Numbers => is_tight || is_of_the_case && !follows(&BITWISE),
        _ if is_square_or_cube => is_tight || is_of_the_case && !follows(&BITWISE),
        _ => is_tight && is_of_the_case && !is_a_bit(right),
    }
}

fn kind_of(operand: &[Token], name: &dyn Fn(&str) -> Option<Name>) -> OperandKind {
    let of_one = |(index, token): (usize, &Token)| match (&*token.plain, name(&token.plain)) {
        (_, Some(Name::Memory(_) | Name::Dir | Name::Here | Name::There)) => OperandKind::Bits,
        (_, Some(Name::Place | Name::Coordinate(_) | Name::Dr | Name::Dc)) => OperandKind::Position,
        (_, Some(_)) => OperandKind::Case,
        (text, _) if text.starts_with('\'') => match &operand[..index] {
            [.., call, _] if ["count", "row_of", "col_of"].contains(&&*call.plain) => {
                OperandKind::Case
            }
            _ => OperandKind::Bits,
        },
        (text, _) if text.starts_with("0x") || text.starts_with("0b") => OperandKind::Bits,
        (text, _) if text == "cell" || BITWISE.contains(&text) => OperandKind::Bits,
        _ => OperandKind::Numbers,
    };
    operand.iter().enumerate().map(of_one).max().unwrap_or(OperandKind::Numbers)
}

/// How many of `tokens` it takes to close the brackets that the first one opens.
fn balanced<'a>(tokens: impl ExactSizeIterator<Item = &'a Token>) -> usize {
    let (all, mut depth) = (tokens.len(), 0);
    let mut depths = tokens.map(|token| {
        depth += i32::from(token.plain == "(") - i32::from(token.plain == ")");
        depth
    });
    depths.position(|depth| depth == 0).map_or(all, |last| last + 1)
}

/// The length of the operand with which `tokens` end.
fn last_operand(tokens: &[Token]) -> usize {
    let length = balanced(tokens.iter().rev());
    let before = tokens[..tokens.len() - length].last();
    length + usize::from(length > 1 && before.is_some_and(Token::is_a_word))
}

/// The length of the operand with which `tokens` begin.
fn first_operand(tokens: &[Token]) -> usize {
    let signs = tokens.iter().take_while(|it| ["-", "+", "~", "!"].contains(&&*it.plain)).count();
    let is_a_call =
        matches!(&tokens[signs..], [it, next, ..] if it.is_a_word() && next.plain == "(");
    let lead = signs + usize::from(is_a_call);
    lead + balanced(tokens[lead..].iter())
}
