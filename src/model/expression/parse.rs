//! From text to an [`Expression`], by precedence climbing.

use std::ops::Range;
use std::sync::LazyLock;

use super::tokens::{Token, plain_text, tokens};
use super::{Bindings, Expression, Name, Node, Operator, Undefined, carets, numbers, whole_number};
use crate::model::{COL, Facts, Header, Kind, LAYER, ROW, Shape, Size, Slot, Symbols};
use crate::support::text::{counted, quoted, quoted_code, suggestion};

/// The deepest nesting and the most tokens in one expression. They bound the stack and the time
/// that parsing and evaluating it take.
const DEEPEST: usize = 40;
const MOST_TOKENS: usize = 500;

/// The binary operators but the power, from the loosest binding to the tightest.
const LEVELS: [&[(&str, Operator)]; 9] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[("|", Operator::BitOr)],
    &[("xor", Operator::BitXor)],
    &[("&", Operator::BitAnd)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<", Operator::Less),
        ("<=", Operator::AtMost),
        (">", Operator::Greater),
        (">=", Operator::AtLeast),
    ],
    &[("<<", Operator::ShiftLeft), (">>", Operator::ShiftRight)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// The level of the comparisons, which form chains.
const COMPARISONS: usize = 5;

/// Each function's name, and how many arguments it takes.
const FUNCTIONS: [(&str, Operator, usize); 8] = [
    ("abs", Operator::Abs, 1),
    ("min", Operator::Min, 2),
    ("max", Operator::Max, 2),
    ("cell", Operator::Cell, 2),
    ("count", Operator::Count, 1),
    ("row_of", Operator::RowOf, 1),
    ("col_of", Operator::ColOf, 1),
    ("sum", Operator::Sum, 1),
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
    /// So are the values in its lists, and sums over its file.
    Promise,
    /// The case and the walker's state are known.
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
            Self::Promise => {
                "in `promises` and `limits`, unless `start` or `goal` makes its list one of queries"
            }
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
        Parser::read(text, scope, Some(&shape.symbols), names(shape, memory))
    }

    /// The value of `text`, which may name nothing.
    pub(crate) fn constant(text: &str) -> Result<i64, SyntaxError> {
        let tree = Parser::read(text, Scope::Case, None, Vec::new())?.tree;
        without_a_case(&tree).map_err(|cause| undefined(text, cause))
    }

    /// Where each token stands in the text.
    pub(crate) fn tokens(&self) -> Vec<Range<usize>> {
        tokens(&self.text, MOST_TOKENS).into_iter().map(|token| token.span).collect()
    }
}

impl Node {
    /// Its value, if that is the same in every case.
    pub(crate) fn constant(&self) -> Option<i64> {
        let varies = |node: &Self| match node {
            Self::Apply(operator, _) => operator.reads_cells(),
            node => matches!(node, Self::Name(_)),
        };
        (!self.any(&varies)).then(|| without_a_case(self).ok()).flatten()
    }
}

fn without_a_case(tree: &Node) -> Result<i64, Undefined> {
    static SHAPE: LazyLock<Shape> =
        LazyLock::new(|| Shape::bare("", Symbols::new(vec![(".".to_owned(), Kind::Open)])));
    let header = Header::flat(Size { height: 0, width: 0 }, []);
    tree.value(&Facts::new(&SHAPE, &header, &[]), &Bindings::default())
}

fn undefined(text: &str, cause: Undefined) -> SyntaxError {
    SyntaxError { span: 0..text.len(), message: format!("{} {cause}", quoted_code(text)) }
}

/// The operator that `token` spells, and its level.
fn operator_of(token: &str) -> Option<(usize, Operator)> {
    LEVELS.iter().enumerate().find_map(|(level, operators)| {
        operators.iter().find(|&&(text, _)| text == token).map(|&(_, it)| (level, it))
    })
}

/// Whether `token` says that what stands before it is the smaller, if it says that of either side.
fn rises(token: &str) -> Option<bool> {
    ["<", "<=", ">", ">="].contains(&token).then(|| token.starts_with('<'))
}

fn size(node: &Node) -> usize {
    1 + if let Node::Apply(_, operands) = node { operands.iter().map(size).sum() } else { 0 }
}

fn names(shape: &Shape, memory: &[&str]) -> Vec<(String, Name, Scope)> {
    let unwritten = (0..shape.parameters.len()).map(Slot::Parameter);
    let slots = shape.slots().chain(unwritten.filter(|&it| shape.slots().all(|slot| slot != it)));
    let written = slots.map(|slot| (shape.name_of(slot), Name::Slot(slot)));
    let columns =
        shape.columns.iter().map(|it| it.quantity.name.to_string()).zip((0..).map(Name::Column));
    let listed =
        shape.listed_points.iter().map(|it| it.name.clone()).zip((0..).map(Name::ListedPoint));
    let scope = |name| {
        let is_queried = shape.queries.is_some() && shape.list_of(name) == shape.queries;
        if is_queried { Scope::Case } else { Scope::Promise }
    };
    let listed = columns.chain(listed).map(|(word, name)| (word, name, scope(name)));
    let side = shape.square.then(|| ("side".to_owned(), Name::Slot(Slot::Side(ROW))));
    let points = shape.points.iter().cloned().zip((0..).map(Name::Point));
    let of_the_case =
        written.chain(side).chain(points).map(|(word, name)| (word, name, Scope::Case));
    let memory = (memory.iter().enumerate())
        .map(|(index, &word)| (word.to_owned(), Name::Memory(index), Scope::Walker));
    let fixed = NAMES.map(|(word, name, scope)| (word.to_owned(), name, scope));
    of_the_case.chain(listed).chain(memory).chain(fixed).collect()
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The index of the next token.
    at: usize,
    /// The tokens that have been taken, and the nodes that chains have copied.
    parts: usize,
    depth: usize,
    scope: Scope,
    /// A constant has no symbols and no names.
    symbols: Option<&'a Symbols>,
    names: Vec<(String, Name, Scope)>,
}

impl<'a> Parser<'a> {
    fn read(
        text: &str,
        scope: Scope,
        symbols: Option<&Symbols>,
        names: Vec<(String, Name, Scope)>,
    ) -> Result<Expression, SyntaxError> {
        let written = tokens(text, MOST_TOKENS + 1);
        let name = |word: &str| names.iter().find(|it| it.0 == word).map(|it| it.1);
        let tokens = &carets::settled(&written, &name);
        let mut parser = Parser { text, tokens, at: 0, parts: 0, depth: 0, scope, symbols, names };
        let mut tree = parser.expression()?;
        if parser.at < tokens.len() {
            return Err(parser.expected("an operator"));
        }
        numbers::fold(&mut tree).map_err(|cause| undefined(text, cause))?;
        Ok(Expression { text: plain_text(&written), tree })
    }

    /// The plain spelling of the next token, which is empty at the end.
    fn token(&self) -> &'a str {
        self.ahead(0)
    }

    fn ahead(&self, tokens: usize) -> &'a str {
        self.tokens.get(self.at + tokens).map_or("", |token| &token.plain)
    }

    fn span(&self) -> Range<usize> {
        self.tokens.get(self.at).map_or(self.text.len()..self.text.len(), |it| it.span.clone())
    }

    fn advance(&mut self) -> Result<(), SyntaxError> {
        self.count(1).map(|()| self.at += 1)
    }

    fn count(&mut self, parts: usize) -> Result<(), SyntaxError> {
        self.parts += parts;
        if self.parts > MOST_TOKENS {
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
        loop {
            left = match operator_of(self.token()) {
                Some((level, _)) if level < loosest => return Ok(left),
                Some((COMPARISONS, _)) => self.chain(left)?,
                Some((level, operator)) => {
                    self.advance()?;
                    Node::Apply(operator, vec![left, self.binary(level + 1)?])
                }
                None if loosest <= COMPARISONS && self.begins_a_list(&left, None) => {
                    self.chain(left)?
                }
                None => return Ok(left),
            };
        }
    }

    /// The comparisons that begin with `first`. `1 <= n, m <= 9` holds if each term is in order with
    /// each of its neighbours.
    fn chain(&mut self, first: Node) -> Result<Node, SyntaxError> {
        let is_a_number = !first.uses(|_| true);
        let (mut terms, mut links) = (self.list(first, None)?, Vec::new());
        while let Some((COMPARISONS, operator)) = operator_of(self.token()) {
            // After `k <= n`, a comma may as well begin another limit, so it is left to be refused.
            let rises = rises(self.token()).filter(|_| is_a_number && links.is_empty());
            self.advance()?;
            let next = self.binary(COMPARISONS + 1)?;
            let next = if rises.is_some() { self.list(next, rises)? } else { vec![next] };
            for (left, right) in terms.iter().flat_map(|it| next.iter().map(move |to| (it, to))) {
                // Copies count, or chains within chains would double the work at each level.
                self.count(if links.is_empty() { 0 } else { size(left) + size(right) })?;
                links.push(Node::Apply(operator, vec![left.clone(), right.clone()]));
            }
            terms = next;
        }
        let both = |a, b| Node::Apply(Operator::And, vec![a, b]);
        links.into_iter().reduce(both).ok_or_else(|| self.expected("a comparison"))
    }

    /// Whether `first` and the next tokens are names with a comma between them, which share their
    /// limits. `direction` is that of the comparison before them, and the one after them must keep it.
    fn begins_a_list(&self, first: &Node, direction: Option<bool>) -> bool {
        let after = self.ahead(2);
        let goes_on = rises(after).is_some_and(|it| direction.is_none_or(|before| before == it));
        matches!(first, Node::Name(_))
            && (self.depth, self.token()) == (0, ",")
            && self.tokens.get(self.at + 1).is_some_and(Token::is_a_word)
            && (goes_on || after == "," || direction.is_some() && ["", "&&"].contains(&after))
    }

    fn list(&mut self, first: Node, direction: Option<bool>) -> Result<Vec<Node>, SyntaxError> {
        let mut terms = vec![first];
        while self.begins_a_list(&terms[0], direction) {
            self.advance()?;
            terms.push(self.primary()?);
        }
        Ok(terms)
    }

    /// A power binds tighter than a sign before it, and groups to the right.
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
        let base = self.primary()?;
        if !self.takes("**")? {
            return Ok(base);
        }
        Ok(Node::Apply(Operator::Power, vec![base, self.nested(Self::operand)?]))
    }

    fn primary(&mut self) -> Result<Node, SyntaxError> {
        if self.takes("(")? {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        }
        let node = match self.token().chars().next() {
            Some('\'') => Node::Number(self.symbol()?),
            Some('0'..='9') => return self.number().map(Node::Number),
            Some(first) if first.is_alphabetic() || first == '_' => {
                if self.ahead(1) == "(" {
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

    fn number(&mut self) -> Result<i64, SyntaxError> {
        let token = self.token();
        let unfit = self.expected("a whole number that fits 64 bits");
        let value = match token.split_at_checked(2) {
            Some(("0x", digits)) => i64::from_str_radix(&digits.replace('_', ""), 16).ok(),
            Some(("0b", digits)) => i64::from_str_radix(&digits.replace('_', ""), 2).ok(),
            _ if !token.contains('.') || token.contains(['e', 'E']) => whole_number(token),
            // `2.5 * 10^5` is one number. Any other point may be a fraction's, or part thousands.
            _ if [1, 2, 3].map(|it| self.ahead(it)) == ["*", "10", "**"] => {
                (0..4).try_for_each(|_| self.advance())?;
                let Node::Number(exponent) = self.nested(Self::operand)? else { return Err(unfit) };
                return whole_number(&format!("{token}e{exponent}")).ok_or(unfit);
            }
            _ => None,
        };
        self.advance().and(value.ok_or(unfit))
    }

    /// Refuses the next token in a constant.
    fn needs_a_case(&self) -> Result<(), SyntaxError> {
        let message = "this is a whole number, which cannot depend on a case";
        self.symbols.map(drop).ok_or_else(|| self.error(message))
    }

    fn name(&self) -> Result<Name, SyntaxError> {
        self.needs_a_case()?;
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
        let (word, span) = (self.token(), self.span());
        let Some(&(_, operator, wanted)) = FUNCTIONS.iter().find(|&&(name, ..)| name == word)
        else {
            let hint = suggestion(word, FUNCTIONS.map(|(name, ..)| name));
            return Err(self.error(format!("unknown function {}{hint}", quoted(word))));
        };
        if operator == Operator::Sum && self.scope != Scope::Promise {
            return Err(self.error("`sum` is known only in `promises`"));
        } else if operator.reads_cells() {
            self.needs_a_case()?;
        }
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
        let text = &self.symbols?.written(self.text[self.span()].as_bytes())?.text;
        Some(self.error(format!("a symbol stands in single quotes, as in `'{text}'`")))
    }

    fn expected(&self, what: &str) -> SyntaxError {
        match &self.text[self.span()] {
            "" => self.error(format!("expected {what}, but the expression ends")),
            "=" => self.error("`=` is no operator; equality is `==`"),
            "and" | "or" => self.error("expected an operator; write `&&` and `||`"),
            "," if self.depth == 0 => {
                self.error("this `,` could mean several things; join whole limits with `&&`")
            }
            "|" => self.error("`|` needs a number on each side; a distance is `abs(a - b)`"),
            "\"" | "‘" | "’" | "“" | "”" => {
                self.error("a symbol stands in straight single quotes, as in `'#'`")
            }
            token => self.error(format!("expected {what}, found {}", quoted(token))),
        }
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span: self.span(), message: message.into() }
    }
}
