//! From text to an [`Expression`], by precedence climbing.

use std::ops::Range;

use super::{Expression, Name, Node, Operator};
use crate::model::{COL, LAYER, ROW, Shape, Slot, Symbols};
use crate::support::text::{counted, quoted, suggestion};

/// The deepest nesting and the most tokens in one expression. They bound the stack and the time
/// that parsing and evaluating it take.
const DEEPEST: usize = 40;
const MOST_TOKENS: usize = 500;

/// The binary operators, from the loosest binding to the tightest.
const LEVELS: [&[(&str, Operator)]; 10] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[("|", Operator::BitOr)],
    &[("^", Operator::BitXor)],
    &[("&", Operator::BitAnd)],
    &[("==", Operator::Equal), ("!=", Operator::Unequal)],
    &[
        ("<", Operator::Less),
        ("<=", Operator::AtMost),
        (">", Operator::Greater),
        (">=", Operator::AtLeast),
    ],
    &[("<<", Operator::ShiftLeft), (">>", Operator::ShiftRight)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// Each function's name, and how many arguments it takes.
const FUNCTIONS: [(&str, Operator, usize); 7] = [
    ("abs", Operator::Abs, 1),
    ("min", Operator::Min, 2),
    ("max", Operator::Max, 2),
    ("cell", Operator::Cell, 2),
    ("count", Operator::Count, 1),
    ("row_of", Operator::RowOf, 1),
    ("col_of", Operator::ColOf, 1),
];

/// The names that no file declares, each with the narrowest scope that has it.
const NAMES: [(&str, Name, Scope); 15] = [
    ("layers", Name::Slot(Slot::Side(LAYER)), Scope::Case),
    ("rows", Name::Slot(Slot::Side(ROW)), Scope::Case),
    ("cols", Name::Slot(Slot::Side(COL)), Scope::Case),
    ("last", Name::Last, Scope::Case),
    ("here", Name::Here, Scope::Walker),
    ("place", Name::Place, Scope::Walker),
    ("layer", Name::Coordinate(LAYER), Scope::Walker),
    ("row", Name::Coordinate(ROW), Scope::Walker),
    ("col", Name::Coordinate(COL), Scope::Walker),
    ("there", Name::There, Scope::Move),
    ("dir", Name::Dir, Scope::Move),
    ("dr", Name::Dr, Scope::Move),
    ("dc", Name::Dc, Scope::Move),
    ("case", Name::Case, Scope::NoAnswer),
    ("answer", Name::Answer, Scope::Answer),
];

/// Whether expressions give this word a meaning of their own.
pub(crate) fn is_reserved(word: &str) -> bool {
    NAMES.iter().any(|&(name, ..)| name == word)
}

/// Where an expression stands, which decides the names that it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Only the case is known.
    Case,
    /// The walker's state is known too.
    Walker,
    /// So are the offset of a move and the cell where it ends.
    Move,
    /// The output for a case that has no answer.
    NoAnswer,
    /// The output for a case that has one.
    Answer,
}

impl Scope {
    fn includes(self, other: Self) -> bool {
        other == self
            || other == Self::Case
            || matches!((self, other), (Self::Move, Self::Walker) | (Self::Answer, Self::NoAnswer))
    }

    fn keys(self) -> &'static str {
        match self {
            Self::Case => "anywhere",
            Self::Walker => "in `start`, `goal` and moves",
            Self::Move => "in a move's `if`, `cost` and `set`",
            Self::NoAnswer => "in `[output]`",
            Self::Answer => "in `found`",
        }
    }
}

/// What is wrong with an expression, and with which of its bytes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

impl Expression {
    /// Parses `text` for a puzzle of this `shape`, whose walker has variables with these names.
    pub(crate) fn parse(
        text: &str,
        scope: Scope,
        shape: &Shape,
        memory: &[&str],
    ) -> Result<Self, SyntaxError> {
        let (symbols, names) = (Some(&shape.symbols), names(shape, memory));
        let mut parser = Parser { text, token: 0..0, tokens: 0, depth: 0, scope, symbols, names };
        parser.advance()?;
        let tree = parser.expression()?;
        match parser.token() {
            "" => Ok(Self { text: text.trim().to_owned(), tree }),
            _ => Err(parser.expected("an operator")),
        }
    }

    /// Where each token stands in the text.
    pub(crate) fn tokens(&self) -> Vec<Range<usize>> {
        let (text, scope) = (self.text.as_str(), Scope::Case);
        let mut parser = Parser {
            text,
            token: 0..0,
            tokens: 0,
            depth: 0,
            scope,
            symbols: None,
            names: Vec::new(),
        };
        let next = || parser.advance().ok().map(|()| parser.token.clone());
        std::iter::from_fn(next).take_while(|token| !token.is_empty()).collect()
    }
}

fn names(shape: &Shape, memory: &[&str]) -> Vec<(String, Name, Scope)> {
    let written = shape.slots().map(|slot| (shape.name_of(slot), Name::Slot(slot)));
    let side = shape.square.then(|| ("side".to_owned(), Name::Slot(Slot::Side(ROW))));
    let points = shape.points.iter().cloned().zip((0..).map(Name::Point));
    let of_the_case =
        written.chain(side).chain(points).map(|(word, name)| (word, name, Scope::Case));
    let memory = (memory.iter().enumerate())
        .map(|(index, &word)| (word.to_owned(), Name::Memory(index), Scope::Walker));
    let fixed = NAMES.map(|(word, name, scope)| (word.to_owned(), name, scope));
    of_the_case.chain(memory).chain(fixed).collect()
}

struct Parser<'a> {
    text: &'a str,
    /// The next token, which is empty at the end.
    token: Range<usize>,
    tokens: usize,
    depth: usize,
    scope: Scope,
    symbols: Option<&'a Symbols>,
    names: Vec<(String, Name, Scope)>,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    fn advance(&mut self) -> Result<(), SyntaxError> {
        let rest = self.text[self.token.end..].trim_start();
        let is_in_word = |character: char| character.is_alphanumeric() || "_.".contains(character);
        let is_pair = |pair: &str| LEVELS.into_iter().flatten().any(|&(text, _)| text == pair);
        let length = match rest.chars().next() {
            None => 0,
            // The first character after the quote is skipped, since it may be a quote itself.
            Some('\'') => (rest.char_indices().skip(2).find(|&(_, character)| character == '\''))
                .map_or(rest.len(), |(at, _)| at + 1),
            Some(first) if is_in_word(first) => {
                rest.find(|it| !is_in_word(it)).unwrap_or(rest.len())
            }
            Some(_) if rest.get(..2).is_some_and(is_pair) => 2,
            Some(first) => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        (self.token, self.tokens) = (start..start + length, self.tokens + usize::from(length > 0));
        if self.tokens > MOST_TOKENS {
            return Err(self.error(format!("an expression has at most {MOST_TOKENS} parts")));
        }
        Ok(())
    }

    /// Takes the next token if it is `text`.
    fn takes(&mut self, text: &str) -> Result<bool, SyntaxError> {
        if self.token() == text { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, text: &str) -> Result<(), SyntaxError> {
        if self.takes(text)? { Ok(()) } else { Err(self.expected(&quoted(text))) }
    }

    /// Parses with `rule`, one level deeper.
    fn nested(
        &mut self,
        rule: fn(&mut Self) -> Result<Node, SyntaxError>,
    ) -> Result<Node, SyntaxError> {
        if self.depth == DEEPEST {
            return Err(self.error(format!("an expression nests at most {DEEPEST} deep")));
        }
        self.depth += 1;
        rule(self).inspect(|_| self.depth -= 1)
    }

    fn expression(&mut self) -> Result<Node, SyntaxError> {
        let condition = self.binary(0)?;
        if !self.takes("?")? {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Node::Apply(Operator::Choose, vec![condition, then, self.nested(Self::expression)?]))
    }

    /// Operands joined by the operators of level `loosest` and tighter.
    fn binary(&mut self, loosest: usize) -> Result<Node, SyntaxError> {
        let mut left = self.operand()?;
        let operator_for = |token: &str| {
            LEVELS.iter().enumerate().skip(loosest).find_map(|(level, operators)| {
                operators.iter().find(|&&(text, _)| text == token).map(|&(_, it)| (level, it))
            })
        };
        while let Some((level, operator)) = operator_for(self.token()) {
            self.advance()?;
            left = Node::Apply(operator, vec![left, self.binary(level + 1)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Node, SyntaxError> {
        for (text, operator) in
            [("-", Operator::Negate), ("!", Operator::Not), ("~", Operator::Complement)]
        {
            if self.takes(text)? {
                return Ok(Node::Apply(operator, vec![self.nested(Self::operand)?]));
            }
        }
        if self.takes("+")? {
            return self.nested(Self::operand);
        }
        if self.takes("(")? {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        }
        let node = match self.token().chars().next() {
            Some('\'') => Node::Number(self.symbol()?),
            Some('0'..='9') => Node::Number(self.number()?),
            Some(first) if first.is_alphabetic() || first == '_' => {
                if self.text[self.token.end..].trim_start().starts_with('(') {
                    return self.call();
                }
                Node::Name(self.name()?)
            }
            _ => {
                let expected = || self.expected("a number, a name or a symbol such as `'#'`");
                return Err(self.unquoted_symbol().unwrap_or_else(expected));
            }
        };
        self.advance().map(|()| node)
    }

    fn symbol(&self) -> Result<i64, SyntaxError> {
        let inner = (self.token()[1..].strip_suffix('\'').filter(|inner| !inner.is_empty()))
            .ok_or_else(|| self.error("this symbol has no closing `'`"))?;
        if inner.chars().count() > 1 && inner.parse::<i64>().is_err() {
            return Err(self.error("a symbol is one character, or a whole number"));
        }
        Ok(Symbols::value_of(inner))
    }

    fn number(&self) -> Result<i64, SyntaxError> {
        let (digits, radix) = match self.token().split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0b", digits)) => (digits, 2),
            _ => (self.token(), 10),
        };
        i64::from_str_radix(&digits.replace('_', ""), radix)
            .map_err(|_| self.expected("a whole number that fits 64 bits"))
    }

    fn name(&self) -> Result<Name, SyntaxError> {
        let word = self.token();
        match self.names.iter().find(|(name, ..)| name == word) {
            Some(&(_, name, scope)) if self.scope.includes(scope) => Ok(name),
            Some((.., scope)) => {
                Err(self.error(format!("{} is known only {}", quoted(word), scope.keys())))
            }
            None => {
                let known = self.names.iter().filter(|&&(.., scope)| self.scope.includes(scope));
                let hint = suggestion(word, known.map(|(name, ..)| name.as_str()));
                let unknown = || self.error(format!("unknown name {}{hint}", quoted(word)));
                Err(self.unquoted_symbol().unwrap_or_else(unknown))
            }
        }
    }

    fn call(&mut self) -> Result<Node, SyntaxError> {
        let (word, span) = (self.token(), self.token.clone());
        let Some(&(_, operator, wanted)) = FUNCTIONS.iter().find(|&&(name, ..)| name == word)
        else {
            let hint = suggestion(word, FUNCTIONS.map(|(name, ..)| name));
            return Err(self.error(format!("unknown function {}{hint}", quoted(word))));
        };
        self.advance()?;
        self.expect("(")?;
        let mut arguments = vec![self.nested(Self::expression)?];
        while self.takes(",")? {
            arguments.push(self.nested(Self::expression)?);
        }
        self.expect(")")?;
        if matches!(operator, Operator::Min | Operator::Max) && arguments.len() > wanted {
            let pairwise = arguments.into_iter().reduce(|a, b| Node::Apply(operator, vec![a, b]));
            return Ok(pairwise.expect("there are arguments"));
        }
        if arguments.len() != wanted {
            let message = format!("`{word}` takes {}", counted(wanted, "argument"));
            return Err(SyntaxError { span, message });
        }
        Ok(Node::Apply(operator, arguments))
    }

    /// The error for a token that is one of the puzzle's symbols, if this is one.
    fn unquoted_symbol(&self) -> Option<SyntaxError> {
        let text = &self.symbols?.written(self.token().as_bytes())?.text;
        Some(self.error(format!("a symbol stands in single quotes, as in `'{text}'`")))
    }

    fn expected(&self, what: &str) -> SyntaxError {
        match self.token() {
            "" => self.error(format!("expected {what}, but the expression ends")),
            "=" => self.error("`=` is no operator; equality is `==`"),
            "and" | "or" => self.error("expected an operator; write `&&` and `||`"),
            "\"" | "‘" | "’" | "“" | "”" => {
                self.error("a symbol stands in straight single quotes, as in `'#'`")
            }
            token => self.error(format!("expected {what}, found {}", quoted(token))),
        }
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span: self.token.clone(), message: message.into() }
    }
}
