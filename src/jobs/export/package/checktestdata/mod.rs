//! A puzzle's shape as a script for checktestdata, the language of input validators that judges run.
//!
//! The script reads the grid as far as the text goes, and then holds what it has counted to the
//! header. So it is the same whether a side is written, fixed, or shown only by the grid.
//!
//! Its variables must be lower-case letters and digits, so they are named by their index.
//!
//! There is a checktestdata in C++ and one in Python, and the script keeps to what they agree on. In
//! C++, `!` takes in all that follows it, so a `!` that more may follow stands in parentheses.

mod lists;

use std::cmp::Reverse;

use crate::model::expression::{Name, Node, Operator};
use crate::model::list::Content;
use crate::model::{
    COL, Field, Framing, Kind, LAYER, Promise, Quantity, ROW, Shape, Slot, SumLimit, Symbol,
    slots_of,
};

const SIDES: [&str; 3] = ["layers", "rows", "cols"];
const AXES: [&str; 3] = ["layer", "row", "col"];

pub(super) struct Script {
    pub(super) text: String,
    /// What the puzzle promises and the script does not test.
    pub(super) untested: Vec<String>,
}

impl Script {
    pub(super) fn of(shape: &Shape) -> Self {
        let mut writer = Writer { shape, text: String::new(), depth: 0, counted: Vec::new() };
        writer.counted.extend(shape.symbols.iter().filter(|it| !it.kind.is_uncounted()));
        let (mut tests, mut untested) = (Vec::new(), Vec::new());
        for promise in &shape.promises {
            match writer.promise(promise, tests.len()) {
                Some(test) => tests.push(test),
                None => untested.push(format!("the promise {promise}")),
            }
        }
        if shape.enclosed {
            untested.push("markers side by side".to_owned());
        }
        if shape.has_walls() && shape.points.len() + shape.listed_points.len() > 0 {
            untested.push("points on walls".to_owned());
        }
        writer.lines("# The shape and the limits of an input file.");
        untested.iter().for_each(|it| writer.lines(&format!("# Not tested: {it}")));
        let sums = (0..tests.len()).filter(|&index| tests[index].starts_with("SET(sum"));
        sums.for_each(|index| writer.lines(&format!("SET(sum{index} = 0)")));
        writer.file(&tests);
        Self { text: writer.text, untested }
    }
}

struct Writer<'a> {
    shape: &'a Shape,
    text: String,
    depth: usize,
    /// The symbols that the script counts, each in `count` with its index.
    counted: Vec<&'a Symbol>,
}

impl<'a> Writer<'a> {
    /// Appends commands, a line each, indented by their nesting.
    fn lines(&mut self, commands: &str) {
        for line in commands.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.depth -= usize::from(["END", "ELSE"].contains(&line));
            self.text.extend(["    ".repeat(self.depth).as_str(), line, "\n"]);
            let opens = ["IF(", "WHILE(", "REP(", "ELSE"].iter().any(|it| line.starts_with(it));
            self.depth += usize::from(opens && !line.ends_with(" END"));
        }
    }

    /// The commands that test `promise`, which is the one with this `index`, if the language can say it.
    fn promise(&mut self, promise: &Promise, index: usize) -> Option<String> {
        match promise {
            Promise::Holds(it) => match SumLimit::of(it) {
                Some(SumLimit { term, most, .. }) => {
                    let term = self.value(term)?;
                    Some(format!(
                        "SET(sum{index} = sum{index} + {term}) ASSERT(sum{index} <= {most})"
                    ))
                }
                None => self.test(&it.tree).map(|test| self.assertion(&it.tree, &test)),
            },
            Promise::Distinct(_, columns) => self.distinctness(columns),
            _ => None,
        }
    }

    fn file(&mut self, tests: &[String]) {
        let Shape { framing, most_cases, blank_between, lines, .. } = self.shape;
        let gap = if *blank_between { ", NEWLINE" } else { "" };
        let (mut rest, mut ending) = (&lines[..], String::new());
        let tally = format!("END\nASSERT(1 <= cases && cases <= {most_cases})");
        match framing {
            Framing::One => {}
            Framing::Counted => {
                self.lines(&format!("INT(1, {most_cases}, cases) NEWLINE\nREP(cases{gap})"));
                ending = "END".to_owned();
            }
            Framing::UntilEof => {
                self.lines(&format!("SET(cases = 0)\nWHILE(!ISEOF{gap})"));
                ending = format!("SET(cases = cases + 1)\n{tally}");
            }
            Framing::UntilZeros => {
                let blanks = lines.iter().take_while(|line| line.is_empty()).count();
                self.case_or_zeros(blanks);
                (rest, ending) = (&lines[blanks + 1..], format!("END\n{tally}"));
            }
        }
        self.case(rest, tests);
        self.lines(&format!("{ending}\nEOF"));
    }

    /// Opens the loop of a file that ends in zeros, and the branch for a case that follows its first
    /// line. That line comes after this many `blanks`.
    fn case_or_zeros(&mut self, blanks: usize) {
        let (slots, gap) =
            (Vec::from_iter(self.shape.first_slots()), usize::from(self.shape.blank_between));
        self.lines(&format!(
            r#"SET(cases = 0) SET(done = 0) SET(gap = 0)
            WHILE(done == 0)
            SET(blanks = 0)
            WHILE(MATCH("\n")) NEWLINE SET(blanks = blanks + 1) END
            {}
            IF({})
            ASSERT(blanks == 0) SET(done = 1)
            ELSE
            ASSERT(blanks == gap + {blanks}) SET(gap = {gap}) SET(cases = cases + 1)"#,
            self.numbers(&slots, true),
            Vec::from_iter(slots.iter().map(|&slot| variable(slot) + " == 0")).join(" && "),
        ));
        slots.iter().for_each(|&slot| self.within_limits(slot));
    }

    fn case(&mut self, lines: &[Vec<Field>], tests: &[String]) {
        let shape = self.shape;
        for axis in [LAYER, ROW, COL].into_iter().filter(|&axis| !shape.is_written(axis)) {
            let side = if shape.is_measured(axis) { 0 } else { shape.sides[axis].min };
            self.lines(&format!("SET({} = {side})", SIDES[axis]));
        }
        self.begin_lists();
        for line in lines {
            match line[..] {
                [] => self.lines("NEWLINE"),
                [Field::Grid] => self.grid(),
                _ if line.iter().any(|it| it.slot().is_none()) => self.other_line(line),
                _ => self.lines(&self.numbers(&Vec::from_iter(slots_of(line)), false)),
            }
        }
        if !shape.has_grid() {
            self.square();
        }
        for slot in shape.slots() {
            if let Slot::Point(_, axis) = slot {
                let (point, side, first) = (variable(slot), SIDES[axis], shape.count_from);
                self.lines(&format!("ASSERT({point} < {side} + ({first}))"));
            }
        }
        tests.iter().for_each(|test| self.lines(test));
    }

    /// The commands for a line of numbers, which `may_be_zero` whatever their limits.
    fn numbers(&self, slots: &[Slot], may_be_zero: bool) -> String {
        let read = |&slot: &Slot| self.number(slot, may_be_zero);
        let names = Vec::from_iter(slots.iter().map(|&slot| self.shape.name_of(slot))).join(" ");
        format!("# {names}\n{} NEWLINE", Vec::from_iter(slots.iter().map(read)).join(" SPACE "))
    }

    fn number(&self, slot: Slot, may_be_zero: bool) -> String {
        let Quantity { min, max, .. } = *self.shape.quantity(slot, self.shape.most_sides());
        let (min, max) = if may_be_zero { (min.min(0), max.max(0)) } else { (min, max) };
        format!("INT({min}, {max}, {})", variable(slot))
    }

    fn within_limits(&mut self, slot: Slot) {
        let (quantity, name) = (self.shape.quantity(slot, self.shape.most_sides()), variable(slot));
        self.lines(&format!("ASSERT({} <= {name} && {name} <= {})", quantity.min, quantity.max));
    }

    /// One number gives both sides of a square, and only `rows` has read it.
    fn square(&mut self) {
        if self.shape.square && self.shape.is_written(ROW) {
            self.lines("SET(cols = rows)");
        }
    }

    fn grid(&mut self) {
        let shape = self.shape;
        self.square();
        (0..self.counted.len()).for_each(|index| self.lines(&format!("SET(count{index} = 0)")));
        if shape.walled {
            self.lines("SET(lastrow = 0) SET(lastcol = 0)");
        }
        if !shape.doors.is_empty() {
            self.lines("SET(doors = 0)");
        }
        let goes_on = |axis: usize| match (shape.is_measured(axis), axis) {
            (false, _) => format!("{} < {}", AXES[axis], SIDES[axis]),
            (true, LAYER) => "!ISEOF".to_owned(),
            (true, _) if shape.square => "row == 0 || row < cols".to_owned(),
            (true, _) => r#"(!ISEOF) && !MATCH("\n")"#.to_owned(),
        };
        let gap = if shape.blank_between_layers { ", NEWLINE" } else { "" };
        let space = if shape.spaced { ", SPACE" } else { "" };
        self.lines(&format!(
            r#"SET(layer = 0)
            WHILE({}{gap})
            SET(row = 0)
            WHILE({})
            SET(col = 0)
            WHILE(!MATCH("\n"){space})"#,
            goes_on(LAYER),
            goes_on(ROW),
        ));
        self.cell();
        for axis in [COL, ROW, LAYER] {
            let (at, side) = (AXES[axis], SIDES[axis]);
            self.lines(if axis == COL { "END\nNEWLINE" } else { "END" });
            if shape.is_measured(axis) {
                self.lines(&format!("IF({side} == 0) SET({side} = {at}) END"));
                self.within_limits(Slot::Side(axis));
            }
            self.lines(&format!("ASSERT({at} == {side})"));
            if let Some(outer) = axis.checked_sub(1) {
                self.lines(&format!("SET({0} = {0} + 1)", AXES[outer]));
            }
        }
        if shape.walled {
            self.lines("ASSERT(lastrow == 0 || (lastrow < rows - 1 && lastcol < cols - 1))");
        }
        if !shape.doors.is_empty() {
            self.lines(
                "WHILE(doors > 0)
                SET(doors = doors - 1) SET(edges = 0)
                IF(doorrow[doors] == 0) SET(edges = edges + 1) END
                IF(doorcol[doors] == 0) SET(edges = edges + 1) END
                IF(doorrow[doors] == rows - 1) SET(edges = edges + 1) END
                IF(doorcol[doors] == cols - 1) SET(edges = edges + 1) END
                ASSERT(edges == 1)
                END",
            );
        }
        for (index, symbol) in self.counted.clone().into_iter().enumerate() {
            match symbol.kind {
                Kind::Some => self.lines(&format!("ASSERT(count{index} >= 1)")),
                Kind::Pairs => {
                    self.lines(&format!("ASSERT(count{index} == 0 || count{index} == 2)"))
                }
                Kind::Twice => self.lines(&format!("ASSERT(count{index} == 2)")),
                Kind::Once => self.lines(&format!("ASSERT(count{index} == 1)")),
                Kind::Open | Kind::Wall | Kind::Other => {}
            }
        }
    }

    /// Reads one cell, or a whole run of those that need no attention, which is far quicker.
    fn cell(&mut self) {
        let shape = self.shape;
        let is_plain = |symbol: &&Symbol| self.counted.iter().all(|it| it.code != symbol.code);
        let has_runs = !shape.spaced && !shape.walled && shape.symbols.are_ascii();
        // The tools disagree on how these stand in brackets.
        let fits_brackets = |symbol: &&Symbol| !r"[]\^-".contains(&symbol.text);
        let (run, mut single): (Vec<_>, Vec<_>) =
            shape.symbols.iter().partition(|it| has_runs && is_plain(it) && fits_brackets(it));
        // Some tools take the first alternative that matches, and not the longest.
        single.sort_by_key(|symbol| Reverse(symbol.text.len()));
        let mut choices = Vec::from_iter(single.into_iter().map(|it| pattern(&it.text)));
        if !run.is_empty() {
            // In C++, a long run of alternatives would overflow the stack.
            choices.push(format!("[{}]+", String::from_iter(run.iter().map(|it| &*it.text))));
        }
        let numbers = range_of_numbers(shape);
        let others =
            Vec::from_iter(shape.symbols.iter().skip(1).map(|it| format!("cell != {}", it.text)));
        self.lines(&match numbers {
            // In C++, this is some fifty times as quick as an alternative for each number.
            Some((least, most)) => format!("INT({least}, {most}, cell)"),
            None => format!("REGEX({}, cell)", literal(&choices.join("|"))),
        });
        if let Some(column) = shape.wide {
            let Quantity { min, max, .. } = shape.columns[column].quantity;
            let is_open = [others, vec!["0 == 0".to_owned()]].concat().join(" && ");
            self.lines(&format!("IF({is_open}) ASSERT({min} <= cell && cell <= {max}) SET(column{column}[row, col] = cell) END"));
        }
        let written = |it: &Symbol| numbers.map_or_else(|| literal(&it.text), |_| it.text.clone());
        for (index, symbol) in self.counted.clone().into_iter().enumerate() {
            let text = written(symbol);
            self.lines(&format!("IF(cell == {text}) SET(count{index} = count{index} + 1) END"));
        }
        if shape.walled {
            let may_be_in_border = |it: &&Symbol| it.kind == Kind::Wall || shape.is_a_door(it.code);
            let others = shape.symbols.iter().filter(may_be_in_border);
            let others = Vec::from_iter(others.map(|it| format!("cell != {}", written(it))));
            self.lines(&format!(
                "IF({})
                ASSERT(row > 0 && col > 0)
                IF(row > lastrow) SET(lastrow = row) END
                IF(col > lastcol) SET(lastcol = col) END
                END",
                others.join(" && ")
            ));
        }
        for door in shape.doors.iter().map(|&it| written(&shape.symbols[it])) {
            self.lines(&format!("IF(cell == {door}) SET(doorrow[doors] = row) SET(doorcol[doors] = col) SET(doors = doors + 1) END"));
        }
        self.lines(if has_runs { "SET(col = col + STRLEN(cell))" } else { "SET(col = col + 1)" });
    }

    /// `node` as a condition, if the language can say it. It keeps conditions apart from numbers.
    fn test(&mut self, node: &Node) -> Option<String> {
        let Node::Apply(operator, operands) = node else {
            return Some(self.value(node)? + " != 0");
        };
        let (sign, operand): (_, fn(&mut Self, &Node) -> _) = match operator {
            Operator::Not => return Some(format!("(!({}))", self.test(&operands[0])?)),
            Operator::Or => (" || ", Self::test),
            Operator::And => (" && ", Self::test),
            Operator::Equal => (" == ", Self::value),
            Operator::Unequal => (" != ", Self::value),
            Operator::Less => (" < ", Self::value),
            Operator::AtMost => (" <= ", Self::value),
            Operator::Greater => (" > ", Self::value),
            Operator::AtLeast => (" >= ", Self::value),
            _ => return Some(self.value(node)? + " != 0"),
        };
        let operands: Option<Vec<_>> = operands.iter().map(|it| operand(self, it)).collect();
        Some(format!("({})", operands?.join(sign)))
    }

    /// `node` as a number. Division is left out, since not all tools skip it behind a false test.
    fn value(&mut self, node: &Node) -> Option<String> {
        let shape = self.shape;
        let read = |slot| match shape.offset(slot) {
            _ if matches!(slot, Slot::Point(..)) && shape.slots().all(|it| it != slot) => {
                "0".into()
            }
            0 => variable(slot),
            offset => format!("({} - ({offset}))", variable(slot)),
        };
        Some(match node {
            Node::Number(number @ 0..) => number.to_string(),
            Node::Number(number) => format!("({number})"),
            &Node::Name(Name::Slot(slot)) => read(slot),
            &Node::Name(Name::Point(index)) => {
                let [layer, row, col] = [LAYER, ROW, COL].map(|it| read(Slot::Point(index, it)));
                format!("(({layer} * rows + {row}) * cols + {col})")
            }
            &Node::Name(Name::Column(index)) => match shape.columns[index].content {
                // The array has no entry where a symbol stands.
                _ if shape.wide == Some(index) && shape.symbols.iter().count() > 1 => return None,
                Content::Coordinate(_) => {
                    format!("({} - ({}))", self.entry(index), shape.count_from)
                }
                _ => self.entry(index),
            },
            Node::Name(Name::Last) => "(layers * rows * cols - 1)".to_owned(),
            Node::Name(_) => return None,
            Node::Apply(operator, operands) => match (operator, &operands[..]) {
                (Operator::Count, &[Node::Number(value)]) if shape.has_grid() => {
                    format!("count{}", self.counter(shape.symbols.with_value(value)?))
                }
                (Operator::Negate, [it]) => format!("(-{})", self.value(it)?),
                (Operator::Add, [a, b]) => format!("({} + {})", self.value(a)?, self.value(b)?),
                (Operator::Subtract, [a, b]) => {
                    format!("({} - {})", self.value(a)?, self.value(b)?)
                }
                (Operator::Multiply, [a, b]) => {
                    format!("({} * {})", self.value(a)?, self.value(b)?)
                }
                (Operator::Power, [a, Node::Number(b @ 0..64)]) => {
                    format!("({} ^ {b})", self.value(a)?)
                }
                _ => return None,
            },
        })
    }

    /// The index of the variable that counts `symbol`.
    fn counter(&mut self, symbol: &'a Symbol) -> usize {
        self.counted.iter().position(|it| it.code == symbol.code).unwrap_or_else(|| {
            self.counted.push(symbol);
            self.counted.len() - 1
        })
    }
}

/// The least and the most of a spaced grid's symbols, if these are just the numbers between them or
/// the grid is wide.
fn range_of_numbers(shape: &Shape) -> Option<(i64, i64)> {
    let symbols = shape.symbols.iter().skip(shape.wide.iter().len());
    let mut numbers: Vec<i64> = symbols.map(|it| it.text.parse().ok()).collect::<Option<_>>()?;
    numbers.extend(
        shape.wide.iter().map(|&it| &shape.columns[it].quantity).flat_map(|it| [it.min, it.max]),
    );
    let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
    (shape.wide.is_some() || shape.spaced && most.abs_diff(least) == numbers.len() as u64 - 1)
        .then_some((least, most))
}

fn variable(slot: Slot) -> String {
    match slot {
        Slot::Side(axis) => SIDES[axis].to_owned(),
        Slot::Parameter(index) => format!("number{index}"),
        Slot::Point(index, axis) => format!("point{index}{}", AXES[axis]),
    }
}

/// A regular expression for just this text, in the part of the syntax on which the tools agree.
/// Some refuse a backslash before `]` and `}`, and none needs one.
fn pattern(text: &str) -> String {
    let escaped = |character| match character {
        '$' => "[$]".to_owned(),
        _ if r"(){[*+?|\^.".contains(character) => format!("\\{character}"),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect()
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;

    /// `.ci/judges` runs these scripts, and holds them to `gridproof validate`.
    #[test]
    fn each_shape_gives_the_script_that_is_stored_beside_it() {
        for name in [
            "after", "doors", "queries", "heights", "layers", "lists", "measured", "pairs", "sums",
            "points", "wide", "zeros",
        ] {
            let path = format!("{}/tests/shapes/{name}", env!("CARGO_MANIFEST_DIR"));
            let script =
                Script::of(Puzzle::load(format!("{path}.toml").as_ref(), None).unwrap().shape());
            assert_eq!(script.text, std::fs::read_to_string(format!("{path}.ctd")).unwrap());
        }
    }

    #[test]
    fn comparisons_and_sums_keep_their_meaning() {
        let file: Puzzle = r#"
            input = { lines = "side", limits.side = [1, 9], promises = ["side == 1 && -side > 2 - side", "side >= 2", "count('.') > 1"] }
        "#.parse().unwrap();
        let Script { text, untested } = Script::of(file.shape());
        assert!(
            text.contains("ASSERT(((rows == 1) && ((-rows) > (2 - rows))))\nASSERT((rows >= 2))"),
            "{text}"
        );
        assert_eq!(untested, ["the promise `count('.') > 1`"], "there is no grid to count in");
    }

    #[test]
    fn a_promise_is_tested_if_the_language_can_say_it_and_else_named() {
        let file: Puzzle = r##"
            input.lines = "rows cols K\nat.row at.col\ngrid"
            input.limits = { rows = [1, 9], cols = [1, 9], K = [-5, 5] }
            input.promises = ["!K || count('#') * 2 < at.row + rows", "K % 2 == 0", "connected"]
            cells.wall = "#"
        "##
        .parse()
        .unwrap();
        let Script { text, untested } = Script::of(file.shape());
        let test = "ASSERT(((!(number0 != 0)) || ((count0 * 2) < ((point0row - (1)) + rows))))";
        assert!(text.contains(test) && text.contains("INT(-5, 5, number0)"), "{text}");
        assert_eq!(
            untested,
            ["the promise `K % 2 == 0`", "the promise `connected`", "points on walls"]
        );
    }
}
