//! A random `[walker]`, with its moves, its hazard and its output.

use super::{Drawing, inline_table, list, string, symbol_list};
use crate::model::expression::Scope;

/// A variable whose few values lie so far apart that no table can have an entry for each between.
const SPARSE: &str = "far";

impl Drawing<'_, '_> {
    pub(super) fn rules(&mut self) {
        let others = ["farthest", "count", "distances", "regions", "largest-region"];
        let is_nearest = self.has_queries && !self.random.one_in(4) || self.random.one_in(2);
        // Regions have no start, and so no queries.
        let others = &others[..if self.has_queries { 3 } else { 5 }];
        let find = if is_nearest { "nearest" } else { self.random.pick(others) };
        if is_nearest && self.random.one_in(10) {
            return self.eight_way();
        }
        self.walker(find);
        let spells_routes = find == "nearest" && self.random.one_in(5);
        for index in 0..self.random.pick(&[0, 1, 1, 2, 2, 2, 3, 4]) {
            self.one_move(index == 0, spells_routes);
        }
        if !find.contains("region") && self.symbols.len() > 4 && self.random.one_in(3) {
            self.table("[hazard]");
            // The last symbols are the rare ones, which leave the walker some time.
            let rare = self.symbols.len() - self.random.pick(&[1, 1, 1, 1, 1, 2]);
            self.key("from", symbol_list(&self.symbols[rare..]));
            self.sometimes(2, "onto", Self::onto);
        }
        self.output(find, spells_routes);
    }

    /// Rules for the octile search, or ones that fall just short of it.
    fn eight_way(&mut self) {
        self.table("[walker]");
        for (which, key) in ["start", "goal"].into_iter().enumerate() {
            let end = self.end(which);
            self.key(key, string(end));
        }
        self.table("[[move]]");
        self.key("by", string("eight"));
        let costs =
            self.random.pick(&["3 : 2", "14 : 10", "199 : 100", "16777215 : 16777214", "2 : 1"]);
        self.key("cost", string(format!("((dir % 2) ? {costs})")));
        if let Some(wall) = self.walls.first().copied() {
            let both = self.random.pick(&["&&", "&&", "&&", "||"]);
            self.sometimes(2, "if", |_| {
                string(format!(
                    "((cell(row + dr, col) != '{wall}') {both} (cell(row, col + dc) != '{wall}'))"
                ))
            });
        }
        self.output("nearest", false);
    }

    fn walker(&mut self, find: &str) {
        self.table("[walker]");
        self.key("find", string(find));
        if find.contains("region") {
            self.sometimes(2, "goal", |it| string(it.condition(Scope::Walker, 1)));
            return;
        }
        // Only the goal of `nearest` may use the memory, so the others are drawn before there is any.
        let cells = match find {
            "nearest" => None,
            _ if self.random.one_in(3) => Some(self.condition(Scope::Walker, 1)),
            "count" => Some("1".to_owned()),
            _ => Some(self.end(1)),
        };
        self.variables();
        let start = self.end(0);
        self.key("start", string(start));
        let goal = cells.unwrap_or_else(|| self.end(1));
        if find != "distances" {
            self.key("goal", string(goal));
        }
        self.sometimes(5, "most", |it| match it.random.below(3) {
            0 => it.random.pick(&[-1, 0, 1, 2, 3, 5, 8, 20, 1_000_000, i64::MAX]).to_string(),
            1 => string(format!("(rows + {})", it.number(Scope::Case, 1))),
            _ => it.random.between(2, 12).to_string(),
        });
    }

    /// The start for `which` 0, and the goal for 1.
    fn end(&mut self, which: usize) -> String {
        let plain = match (self.points.get(which), self.ends[which]) {
            (Some(point), _) => format!("(place == {point})"),
            (None, Some(symbol)) => format!("(here == '{symbol}')"),
            (None, None) => ["(place == 0)", "(place == last)"][which].to_owned(),
        };
        match self.random.below(16) {
            _ if self.has_queries && which == 0 => plain,
            0 => ["(col == 0)", "(row == rows - 1)"][which].to_owned(),
            1 => format!("({plain} || !{})", self.condition(Scope::Walker, 1)),
            2 => format!("({plain} && {})", self.condition(Scope::Walker, 1)),
            3..6 if which == 1 && !self.memory.is_empty() => {
                let (name, test) = (self.random.pick(&self.memory), ["!= 0", "!= 1", "<= 1"]);
                format!("({plain} && ({name} {}))", self.random.pick(&test))
            }
            _ => plain,
        }
    }

    fn variables(&mut self) {
        let (mut ranges, mut initial) = (Vec::new(), Vec::new());
        for name in ["a", "b", "c"].into_iter().take(self.random.pick(&[0, 0, 1, 1, 1, 2, 3])) {
            let most = match self.random.below(4) {
                0 => string(format!("(1 + {})", self.up_to(3, Scope::Case))),
                _ => self.random.pick(&[1, 1, 2, 3, 7]).to_string(),
            };
            ranges.push((name, list(&[self.random.pick(&[0, 0, 0, -1, -2]).to_string(), most])));
            if self.random.one_in(3) {
                initial
                    .push((name, string(self.up_to(1 + usize::from(self.is_risky), Scope::Case))));
            }
        }
        if self.random.one_in(16) {
            ranges.push((SPARSE, list(&[0, self.random.pick(&[1 << 41, i64::MAX])])));
        }
        self.memory = ranges.iter().map(|&(name, _)| name).collect();
        for (key, entries) in [("memory", ranges), ("initial", initial)] {
            if !entries.is_empty() {
                self.key(key, inline_table(&entries));
            }
        }
    }

    /// The first move is mostly a plain one, so that the walker gets about.
    fn one_move(&mut self, is_first: bool, is_one_step: bool) {
        let rarely = if is_first { 8 } else { 2 };
        self.table("[[move]]");
        self.sometimes(8, "name", |_| string("hop"));
        if is_one_step {
            self.sometimes(rarely, "by", |_| "[[0, 1], [1, 0], [0, -1]]");
        } else {
            self.sometimes(if is_first { 3 } else { 1 }, "by", Self::by);
            self.sometimes(rarely + 1, "length", Self::length);
        }
        if !self.symbols.is_empty() {
            self.sometimes(rarely, "onto", Self::onto);
        }
        self.sometimes(rarely, "if", |it| string(it.condition(Scope::Move, 2)));
        self.sometimes(if is_first { 3 } else { 2 }, "cost", Self::cost);
        let mut set = Vec::new();
        for name in self.memory.clone() {
            if self.random.one_in(if is_first { 3 } else { 2 }) {
                set.push((name, string(self.new_value(name))));
            }
        }
        if !set.is_empty() {
            self.key("set", inline_table(&set));
        }
    }

    fn by(&mut self) -> String {
        let offset = |it: &mut Self| {
            let axes = if it.is_layered || it.random.one_in(8) { 3 } else { 2 };
            list(&it.several(axes, axes, |it| match it.random.below(16) {
                0 => string(it.number(Scope::Case, 1)),
                1 => it.random.pick(&[63, -64, 65, i64::MIN, i64::MAX]).to_string(),
                _ => it.random.pick(&[0, 0, 0, 1, 1, -1, -1, 2, -3]).to_string(),
            }))
        };
        match self.random.below(10) {
            0..4 if self.is_layered => string("six"),
            0..7 => {
                let names = ["four", "six", "eight", "knight", "stay", "twin"];
                string(self.random.pick(&names[..names.len() - usize::from(self.is_wide)]))
            }
            7 => string(format!("square {}", self.up_to(3, Scope::Case))),
            _ => list(&self.several(1, 6, offset)),
        }
    }

    fn length(&mut self) -> String {
        let ranges = [[1, 2], [0, 1], [2, 3], [1, 70], [-1, 2], [2, 1], [1, i64::MAX]];
        match self.random.below(6) {
            0 => self.random.pick(&[0, 1, 2, 2, 3]).to_string(),
            1 => string(self.random.pick(&["here", "(here % 3)"])),
            2 => list(&self.several(2, 2, |it| string(it.number(Scope::Walker, 1)))),
            3 => list(&["1".to_owned(), string(self.up_to(4, Scope::Walker))]),
            _ => list(&self.random.pick(&ranges)),
        }
    }

    /// Most of the symbols, and now and then a wall.
    fn onto(&mut self) -> String {
        let mut symbols = self.symbols.clone();
        symbols.retain(|symbol| self.walls.contains(symbol) == self.random.one_in(5));
        symbol_list(&symbols)
    }

    fn cost(&mut self) -> String {
        match self.random.below(10) {
            0..4 => self.random.pick(&[0, 0, 1, 2, 2, 3, 7]).to_string(),
            4 if self.is_risky => self.random.pick(&[1 << 61, i64::MAX]).to_string(),
            4 => self.random.pick(&[64, 1000, 1 << 32, 1_i64 << 50]).to_string(),
            5 => string(self.condition(Scope::Move, 1)),
            6 if self.is_risky => string(self.number(Scope::Move, 2)),
            6 => string("abs(there)"),
            _ => string(self.up_to(3, Scope::Move)),
        }
    }

    fn new_value(&mut self, name: &str) -> String {
        match self.random.below(8) {
            _ if name == SPARSE => format!("({} << 40)", self.up_to(2, Scope::Move)),
            0 => format!("({name} {} 1)", self.random.pick(&["+", "+", "-"])),
            1 => format!("(({name} + 1) % {})", self.random.between(2, 4)),
            2 | 3 => {
                let operator = self.random.pick(&["+", "|", "^"]);
                format!("({name} {operator} (there == {}))", self.symbol())
            }
            4 => self.random.pick(&self.memory).to_owned(),
            5 => self.number(Scope::Move, 2),
            _ => self.up_to(1, Scope::Move),
        }
    }

    fn output(&mut self, find: &str, spells_routes: bool) {
        self.table("[output]");
        if spells_routes {
            let texts = ["{route}", "YES\\n{answer}\\n{route}", "#{case}: <{route}> {answer}"];
            self.sometimes(1, "found", |it| string(it.random.pick(&texts)));
            self.sometimes(2, "any_route", |_| true);
        } else if find == "nearest" && self.random.one_in(5) {
            let texts = ["{cells}", "YES {answer}\\n{cells}", "{cells}\\nend"];
            self.sometimes(1, "found", |it| string(it.random.pick(&texts)));
            self.sometimes(4, "any_route", |_| true);
        } else {
            let texts = ["Case {case}: {answer}", "{{{answer % 7}}} of {rows}", "{answer > 2}"];
            self.sometimes(4, "found", |it| string(it.random.pick(&texts)));
        }
        if matches!(find, "nearest" | "farthest" | "distances") {
            self.sometimes(10, "unit", |it| it.random.pick(&[1.0, 2.5, 1000.0]));
        }
        if self.has_queries && !self.is_a_function {
            self.sometimes(2, "heading", |_| string("Case {case}:"));
        }
        let texts = ["NO", "Case {case}: no way", "{last}"];
        self.sometimes(3, "none", |it| string(it.random.pick(&texts)));
    }
}
