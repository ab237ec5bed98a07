//! The arithmetic of puzzle files: C's operators and the notation of statements, on 64-bit integers,
//! with every overflow caught.

mod carets;
mod numbers;
mod parse;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt;

pub(crate) use self::numbers::{power, whole_number};
pub(crate) use self::parse::{Scope, SyntaxError, is_reserved};
pub(crate) use self::tokens::is_in_word;
use super::list::Position;
use super::{COL, Facts, Failure, ROW, Slot};
use crate::support::text::quoted_code;

/// A parsed expression, which displays as its text in backticks.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    /// The text with each sign in its plain spelling, so that LaTeX and any terminal can show it.
    pub(crate) text: String,
    pub(crate) tree: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Number(i64),
    Name(Name),
    /// An operator or a function, with its operands.
    Apply(Operator, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    /// A side, a parameter or a point's coordinate.
    Slot(Slot),
    /// The place of the point with this index.
    Point(usize),
    /// The present value of the column with this index, or the length of its word.
    Column(usize),
    /// The present place of the listed point with this index.
    ListedPoint(usize),
    Last,
    Here,
    Place,
    /// The walker's coordinate along this axis.
    Coordinate(usize),
    Memory(usize),
    There,
    Dir,
    Dr,
    Dc,
    Answer,
    Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    /// `?:`
    Choose,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Negate,
    Not,
    Complement,
    Abs,
    Min,
    Max,
    Cell,
    Count,
    RowOf,
    ColOf,
    /// The sum over the cases of a file. In one case alone, it is its operand.
    Sum,
}

/// The values of the names that do not belong to the case. Those out of scope are never read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bindings<'a> {
    /// The walker's place, which gives `here`, `place`, `layer`, `row` and `col`.
    pub(crate) place: usize,
    pub(crate) memory: &'a [i64],
    pub(crate) there: i64,
    pub(crate) dir: i64,
    pub(crate) dr: i64,
    pub(crate) dc: i64,
    pub(crate) answer: i64,
    pub(crate) case: i64,
    /// In a promise about a list or a row of numbers, the position that is being tested.
    pub(crate) position: [u32; 2],
}

impl Bindings<'_> {
    pub(crate) fn at(position: Position) -> Self {
        Self { position: position.map(|it| it as u32), ..Self::default() }
    }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undefined {
    #[error("overflows 64 bits")]
    Overflow,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("shifts by less than 0 or more than 63")]
    Shift,
    #[error("has a negative exponent")]
    NegativeExponent,
    #[error("asks where a symbol stands that the case lacks")]
    AbsentSymbol,
    #[error("asks for a cell outside the grid, and no wall symbol stands in for it")]
    Outside,
}

impl Expression {
    /// The expression that is just this number.
    pub(crate) fn number(value: i64) -> Self {
        Self { text: value.to_string(), tree: Node::Number(value) }
    }

    #[inline]
    pub(crate) fn value(&self, facts: &Facts<'_>, bound: &Bindings<'_>) -> Result<i64, Failure> {
        self.tree.value(facts, bound).map_err(|cause| self.mistake(cause))
    }

    #[inline]
    pub(crate) fn holds(&self, facts: &Facts<'_>, bound: &Bindings<'_>) -> Result<bool, Failure> {
        Ok(self.value(facts, bound)? != 0)
    }

    /// The failure that blames this expression. `cause` goes on from it, as in "divides by zero".
    #[cold]
    pub(crate) fn mistake(&self, cause: impl fmt::Display) -> Failure {
        Failure::Mistake(format!("the puzzle file's {self} {cause}"))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted_code(&self.text))
    }
}

impl Node {
    /// Whether `test` is true of this node or of one below it.
    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || matches!(self, Self::Apply(_, all) if all.iter().any(|it| it.any(test)))
    }

    pub(crate) fn uses(&self, test: impl Fn(Name) -> bool) -> bool {
        self.any(&|node| matches!(node, &Self::Name(name) if test(name)))
    }

    // Most nodes are leaves, and those should not cost a call.
    #[inline(always)]
    pub(crate) fn value(&self, facts: &Facts<'_>, bound: &Bindings<'_>) -> Result<i64, Undefined> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Name(name) => Ok(name.value(facts, bound)),
            Self::Apply(operator, operands) => operator.value(operands, facts, bound),
        }
    }
}

impl Name {
    /// Whether its value depends on where the walker stands.
    pub(crate) fn is_of_the_cell(self) -> bool {
        matches!(self, Self::Here | Self::Place | Self::Coordinate(_))
    }

    /// Whether its value depends on which way a move goes.
    pub(crate) fn is_of_the_offset(self) -> bool {
        matches!(self, Self::Dir | Self::Dr | Self::Dc)
    }

    #[inline(always)]
    fn value(self, facts: &Facts<'_>, bound: &Bindings<'_>) -> i64 {
        match self {
            Self::Slot(slot) => facts.header.get(slot),
            Self::Point(index) => facts.place(facts.header.points[index]) as i64,
            Self::Column(_) | Self::ListedPoint(_) => self.listed(facts, bound.position),
            Self::Last => facts.header.size().area() as i64 - 1,
            Self::Here => facts.value(bound.place),
            Self::Place => bound.place as i64,
            Self::Coordinate(axis) => facts.coordinates(bound.place)[axis] as i64,
            Self::Memory(index) => bound.memory[index],
            Self::There => bound.there,
            Self::Dir => bound.dir,
            Self::Dr => bound.dr,
            Self::Dc => bound.dc,
            Self::Answer => bound.answer,
            Self::Case => bound.case,
        }
    }

    /// The value of a name in a list. Few searches need one, so it is kept out of the way of the others.
    #[cold]
    fn listed(self, facts: &Facts<'_>, position: [u32; 2]) -> i64 {
        let position = [facts.query + position[0] as usize, position[1] as usize];
        match self {
            Self::ListedPoint(index) => facts
                .place(facts.listed_point(&facts.shape.listed_points[index], position[0]))
                as i64,
            Self::Column(index) => facts.entry(index, position),
            _ => unreachable!("{self:?} is in no list"),
        }
    }
}

impl Operator {
    /// Whether it looks at the cells of the case.
    pub(crate) fn reads_cells(self) -> bool {
        matches!(self, Self::Cell | Self::Count | Self::RowOf | Self::ColOf)
    }

    #[inline(never)]
    fn value(
        self,
        operands: &[Node],
        facts: &Facts<'_>,
        bound: &Bindings<'_>,
    ) -> Result<i64, Undefined> {
        let first = operands[0].value(facts, bound)?;
        let next = match self {
            Self::Or if first != 0 => return Ok(1),
            Self::And if first == 0 => return Ok(0),
            Self::Choose if first == 0 => 2,
            _ if operands.len() == 1 => return self.of_one(first, facts),
            _ => 1,
        };
        let second = operands[next].value(facts, bound)?;
        match self {
            Self::Choose => Ok(second),
            Self::Or | Self::And => Ok((second != 0).into()),
            _ => self.of_two(first, second, facts),
        }
    }

    /// Applies an operator that takes one operand.
    #[inline]
    pub(crate) fn of_one(self, a: i64, facts: &Facts<'_>) -> Result<i64, Undefined> {
        let coordinate = |axis: usize| {
            let first = facts.occurrences(a).first.ok_or(Undefined::AbsentSymbol)?;
            Ok(facts.coordinates(first)[axis] as i64)
        };
        match self {
            Self::Negate => a.checked_neg().ok_or(Undefined::Overflow),
            Self::Abs => a.checked_abs().ok_or(Undefined::Overflow),
            Self::Not => Ok((a == 0).into()),
            Self::Complement => Ok(!a),
            Self::Sum => Ok(a),
            Self::Count => Ok(facts.occurrences(a).count as i64),
            Self::RowOf => coordinate(ROW),
            Self::ColOf => coordinate(COL),
            _ => unreachable!("{self:?} takes more operands"),
        }
    }

    /// Applies an operator that takes two operands and always needs both.
    #[inline]
    pub(crate) fn of_two(self, a: i64, b: i64, facts: &Facts<'_>) -> Result<i64, Undefined> {
        let exact = match self {
            Self::Divide | Self::Remainder if b == 0 => return Err(Undefined::DivisionByZero),
            Self::ShiftLeft | Self::ShiftRight if !(0..64).contains(&b) => {
                return Err(Undefined::Shift);
            }
            Self::BitOr => Some(a | b),
            Self::BitXor => Some(a ^ b),
            Self::BitAnd => Some(a & b),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::ShiftLeft => Some(a << b).filter(|shifted| shifted >> b == a),
            Self::ShiftRight => Some(a >> b),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Power => power(a.into(), b.into())?.try_into().ok(),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Cell => return cell(a, b, facts),
            _ => unreachable!("{self:?} does not take two plain operands"),
        };
        exact.ok_or(Undefined::Overflow)
    }
}

/// The symbol at `row` and `col` in the first layer, or the first wall outside it.
fn cell(row: i64, col: i64, facts: &Facts<'_>) -> Result<i64, Undefined> {
    if let Some(place) = facts.place_in_first_layer(row, col) {
        return Ok(facts.value(place));
    }
    facts.shape.symbols.get(facts.shape.wall).map(|wall| wall.value).ok_or(Undefined::Outside)
}
