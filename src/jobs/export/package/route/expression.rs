//! A puzzle file's expressions in C++, with the names and the checked arithmetic of `rules.h`.

use crate::model::expression::{Expression, Name, Node, Operator};
use crate::model::list::Content;
use crate::model::{Shape, Slot};

const AXES: [&str; 3] = ["LAYER", "ROW", "COL"];

pub(super) fn expression(expression: &Expression, shape: &Shape) -> String {
    format!("EXPRESSION({}, {})", literal(&expression.text), value(&expression.tree, shape))
}

/// A `std::string` or a string literal with just these bytes, in printable ASCII.
pub(super) fn literal(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        // Two question marks could begin a trigraph.
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'\n' => r"\n".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let literal = format!("\"{}\"", String::from_iter(text.bytes().map(escaped)));
    if text.contains('\0') { format!("std::string({literal}, {})", text.len()) } else { literal }
}

pub(super) fn number(number: i64) -> String {
    // C++ reads a minus sign as an operator, and this number's digits alone are too large.
    if number == i64::MIN { "LLONG_MIN".to_owned() } else { number.to_string() }
}

/// Where a `Case` holds this number.
pub(super) fn member(slot: Slot) -> String {
    match slot {
        Slot::Side(axis) => format!("sides[{}]", AXES[axis]),
        Slot::Parameter(index) => format!("parameters[{index}]"),
        Slot::Point(index, axis) => format!("points[{index}][{}]", AXES[axis]),
    }
}

fn value(node: &Node, shape: &Shape) -> String {
    let (operator, operands) = match node {
        Node::Number(value) => return number(*value),
        Node::Name(it) => return name(*it, shape),
        Node::Apply(operator, all) => {
            (operator, Vec::from_iter(all.iter().map(|it| value(it, shape))))
        }
    };
    let infix = |sign: &str| format!("Number({})", operands.join(&format!(" {sign} ")));
    let call = |function: &str| format!("{function}({})", operands.join(", "));
    let first = &operands[0];
    match operator {
        Operator::Sum => unreachable!("only promises have sums"),
        Operator::Choose => format!("Number({first} ? {} : {})", operands[1], operands[2]),
        Operator::Or => infix("||"),
        Operator::And => infix("&&"),
        Operator::BitOr => infix("|"),
        Operator::BitXor => infix("^"),
        Operator::BitAnd => infix("&"),
        Operator::Equal => infix("=="),
        Operator::Unequal => infix("!="),
        Operator::Less => infix("<"),
        Operator::AtMost => infix("<="),
        Operator::Greater => infix(">"),
        Operator::AtLeast => infix(">="),
        Operator::ShiftLeft => call("shift_left"),
        Operator::ShiftRight => call("shift_right"),
        Operator::Add => call("add"),
        Operator::Subtract => call("subtract"),
        Operator::Multiply => call("multiply"),
        Operator::Divide => call("divide"),
        Operator::Remainder => call("modulo"),
        Operator::Power => call("power"),
        Operator::Negate => call("negate"),
        Operator::Not => format!("Number(!{first})"),
        Operator::Complement => format!("Number(~{first})"),
        Operator::Abs => call("absolute"),
        Operator::Min => call("std::min<Number>"),
        Operator::Max => call("std::max<Number>"),
        Operator::Cell => {
            let wall = shape.symbols.get(shape.wall);
            let wall = wall.map_or("std::nullopt".to_owned(), |it| number(it.value));
            format!("cell(*it.in, {first}, {}, {wall})", operands[1])
        }
        Operator::Count => format!("it.in->occurrences({first}).count"),
        Operator::RowOf => format!("first_of(*it.in, {first})[ROW]"),
        Operator::ColOf => format!("first_of(*it.in, {first})[COL]"),
    }
}

fn name(name: Name, shape: &Shape) -> String {
    let column = |index: usize| format!("it.in->columns[{index}][it.in->query]");
    match name {
        Name::Slot(slot) => format!("it.in->{}", member(slot)),
        Name::Point(index) => format!("it.in->place(it.in->points[{index}])"),
        Name::Column(index) => column(index),
        Name::ListedPoint(index) => {
            let along = |axis| {
                shape.listed_points[index]
                    .columns
                    .iter()
                    .find(|&&it| shape.columns[it].content == Content::Coordinate(axis))
            };
            let at = [0, 1, 2].map(|axis| along(axis).map_or("0".to_owned(), |&it| column(it)));
            format!("it.in->place({{{}}})", at.join(", "))
        }
        Name::Last => "(it.in->area() - 1)".to_owned(),
        Name::Here => "it.in->cells[it.place]".to_owned(),
        Name::Place => "it.place".to_owned(),
        Name::Coordinate(axis) => format!("it.in->coordinates(it.place)[{}]", AXES[axis]),
        Name::Memory(index) => format!("it.memory[{index}]"),
        Name::There => "it.there".to_owned(),
        Name::Dir => "it.dir".to_owned(),
        Name::Dr => "it.dr".to_owned(),
        Name::Dc => "it.dc".to_owned(),
        Name::Answer => "it.answer".to_owned(),
        Name::Case => "it.case_number".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_in_its_literal() {
        assert_eq!(literal("\"); ??/\\\né1"), r#""\"); \?\?/\\\n\303\2511""#);
        assert_eq!(literal("a\0b"), r#"std::string("a\000b", 3)"#);
    }
}
