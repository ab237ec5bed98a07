//! Random expressions. Their values are mostly small, so that they make sense as costs and memory.

use super::Drawing;
use crate::model::expression::Scope;

impl Drawing<'_, '_> {
    /// A number, with operations nested at most `depth` deep.
    pub(super) fn number(&mut self, scope: Scope, depth: usize) -> String {
        if depth == 0 || self.random.one_in(3) {
            return self.leaf(scope);
        }
        let [a, b] = [(); 2].map(|()| self.number(scope, depth - 1));
        match self.random.below(if self.is_risky { 12 } else { 9 }) {
            0..3 => format!("({a} {} {b})", self.random.pick(&["+", "+", "-", "&", "|", "xor"])),
            3 => {
                let operator = self.random.pick(&["*", "/", "%", "%", "<<", ">>"]);
                format!("({a} {operator} {})", self.random.between(1, 3))
            }
            4 => format!("{}({a}, {b})", self.random.pick(&["min", "max"])),
            5 => format!("{}({a})", self.random.pick(&["abs", "abs", "-", "~", "!"])),
            6 => format!("({} ? {a} : {b})", self.condition(scope, depth - 1)),
            7 => self.condition(scope, depth - 1),
            8 => format!("min(count({}), 3)", self.symbol()),
            9 | 10 => format!("({a} {} {b})", self.random.pick(&["/", "%", "<<", ">>", "*"])),
            _ => format!("{}({})", self.random.pick(&["row_of", "col_of"]), self.symbol()),
        }
    }

    /// A number from 0 to `most`.
    pub(super) fn up_to(&mut self, most: usize, scope: Scope) -> String {
        format!("(abs({}) % {})", self.number(scope, 2), most + 1)
    }

    /// A truth value, which is true more often than not.
    pub(super) fn condition(&mut self, scope: Scope, depth: usize) -> String {
        match self.random.below(6) {
            0 | 1 if depth > 0 => {
                let [a, b] = [(); 2].map(|()| self.condition(scope, depth - 1));
                format!("({a} {} {b})", self.random.pick(&["||", "||", "&&"]))
            }
            2 | 3 => {
                let operator = self.random.pick(&["!=", "!=", "=="]);
                format!("({} {operator} {})", self.cell(scope), self.symbol())
            }
            _ => {
                let [a, b] = [(); 2].map(|()| self.number(scope, depth.saturating_sub(1)));
                let operator = self.random.pick(&["!=", "!=", "!=", "<=", ">=", "<", ">", "=="]);
                format!("({a} {operator} {b})")
            }
        }
    }

    /// The symbol in some cell.
    fn cell(&mut self, scope: Scope) -> &'static str {
        const INSIDE: [&str; 4] = ["cell(0, 0)", "here", "cell(row, 0)", "there"];
        const MAYBE_OUTSIDE: [&str; 4] =
            ["cell(1, 1)", "cell(row - 1, col)", "cell(col, row)", "cell(row + dr, col + 2 * dc)"];
        let may_leave = (self.is_risky || !self.walls.is_empty()) && self.random.one_in(3);
        let cells = if may_leave { MAYBE_OUTSIDE } else { INSIDE };
        cells[self.random.pick(match scope {
            Scope::Move => &[1, 2, 3, 3, 3][..],
            Scope::Walker => &[1, 1, 2],
            Scope::Case | Scope::Promise | Scope::NoAnswer | Scope::Answer => &[0],
        })]
    }

    fn leaf(&mut self, scope: Scope) -> String {
        let has_walker = matches!(scope, Scope::Walker | Scope::Move);
        match self.random.below(10) {
            0 | 1 if has_walker && !self.memory.is_empty() => self.random.pick(&self.memory),
            0..4 if scope == Scope::Move => self.random.pick(&["dir", "dir", "dr", "dc", "there"]),
            4 | 5 if has_walker => self.random.pick(&["row", "col", "layer", "place", "here"]),
            6 | 7 if !self.numbers.is_empty() => self.random.pick(&self.numbers),
            7 if !self.points.is_empty() => self.random.pick(&["s", "s.row", "s.col"]),
            8 if self.is_risky && self.random.one_in(4) => "0x4000000000000000",
            8 => self.random.pick(&["rows", "cols", "layers", "last"]),
            _ => self.random.pick(&["0", "1", "1", "2", "3"]),
        }
        .to_owned()
    }
}
