//! A random `[input]`, among those whose files can be read in only one way.

use super::{Drawing, inline_table, list, string};
use crate::model::expression::Scope;

/// The most rows and columns. Each has room for all symbols, and some pass a word of 64 cells.
#[rustfmt::skip]
const SIZES: [[usize; 2]; 12] = [
    [4, 4], [4, 4], [5, 6], [5, 6], [8, 8], [8, 8], [17, 17], [1, 14], [14, 1], [3, 70], [70, 3], [2, 135],
];

/// How a file shows the length of a side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Written,
    /// The limits are equal.
    Fixed,
    /// Only the grid shows it.
    Measured,
}

impl Drawing<'_, '_> {
    pub(super) fn input(&mut self, has_grid: bool, is_walled: bool) {
        use Side::{Fixed, Measured, Written};
        let mut framing = self.random.pick(&["one", "counted", "until-eof", "until-zeros"]);
        let has_blanks = self.random.one_in(3);
        self.is_layered = self.random.one_in(6) && !self.is_wide;
        let may_be_measured = [
            framing == "one",
            !self.is_layered && (framing == "one" || has_blanks && framing != "until-zeros"),
            true,
        ];
        let [layers, rows, cols] = may_be_measured.map(|may| match self.random.below(8) {
            6 if has_grid => Fixed,
            7 if has_grid && may => Measured,
            _ => Written,
        });

        let most = self.random.pick(&SIZES).map(|side| side + 2 * usize::from(is_walled));
        let mut sides = Vec::from_iter(self.is_layered.then_some(("layers", layers, 3)));
        if most[0] == most[1] && self.random.one_in(4) {
            sides.push(("side", rows, most[0]));
        } else {
            sides.extend([("rows", rows, most[0]), ("cols", cols, most[1])]);
        }
        let (mut words, mut limits) = (Vec::new(), Vec::new());
        for &(name, side, most) in &sides {
            let least = if side == Fixed { most } else { self.random.between(1, most.min(3)) };
            limits.push((name, list(&[least, most])));
            if side == Written {
                words.insert(self.random.between(0, words.len()), name.to_owned());
            }
        }
        // Numbers and points may stand before the sizes, or after the grid.
        let is_open_ended = sides.iter().any(|&(name, side, _)| side == Measured && name != "cols");
        self.has_queries = !is_open_ended && self.random.one_in(6);
        let mut others = self.numbers_and_points(&mut limits);
        let queries = self.has_queries.then(|| {
            limits.push(("q", list(&[self.random.below(2), 3])));
            let first = others.iter().position(|it| it.contains('.')).expect("there is a point");
            format!("q\\nq * {}", others.split_off(first).join(self.random.pick(&[" ", " ", ","])))
        });
        let after = match self.random.below(4) {
            0 if !is_open_ended => others,
            place => {
                words.splice(if place == 1 { 0..0 } else { words.len()..words.len() }, others);
                Vec::new()
            }
        };
        if words.is_empty() && framing == "until-zeros" {
            framing = "until-eof";
        }
        let mut lines = self.lines_of(&words);
        if self.random.one_in(8) {
            lines.insert(self.random.between(0, lines.len()), "blank".to_owned());
        }
        lines.extend(has_grid.then(|| "grid".to_owned()));
        lines.extend(self.lines_of(&after).into_iter().chain(queries));
        lines.extend((!is_open_ended && self.random.one_in(12)).then(|| "blank".to_owned()));

        self.table("[input]");
        self.key("cases", string(framing));
        if framing != "one" {
            self.sometimes(4, "most_cases", |it| it.random.between(1, 5));
        }
        if has_blanks {
            self.key("blank_between", true);
        }
        self.key("lines", string(lines.join("\\n")));
        self.key("limits", inline_table(&limits));
        if !self.points.is_empty() {
            self.sometimes(2, "count_from", |it| it.random.pick(&[0, 0, 1, -3]));
        }
        self.sometimes(4, "promises", |it| list(&it.several(1, 2, |it| string(it.promise()))));
    }

    /// The same for the arguments of a function.
    pub(super) fn arguments(&mut self, is_walled: bool) {
        self.is_a_function = true;
        let [rows, cols] =
            self.random.pick(&SIZES).map(|side| list(&[1, side + 2 * usize::from(is_walled)]));
        let mut limits = vec![("rows", rows), ("cols", cols)];
        let words = self.numbers_and_points(&mut limits);
        let are_of_a_point =
            |one: &String, next: &String| one.contains('.') && one[..2] == next[..2];
        let mut lines = Vec::from_iter(words.chunk_by(are_of_a_point).map(|it| it.join(" ")));
        lines.insert(0, "grid".to_owned());
        self.table("[input]");
        self.key("function", string("solve"));
        self.key("lines", string(lines.join("\\n")));
        self.key("limits", inline_table(&limits));
        self.sometimes(4, "promises", |it| list(&[string(it.promise())]));
    }

    /// The words for some numbers and points. The limits of the numbers are added to `limits`.
    fn numbers_and_points(&mut self, limits: &mut Vec<(&str, String)>) -> Vec<String> {
        let mut words = Vec::new();
        for name in ["n", "k", "big"] {
            if self.random.one_in(if name == "big" { 8 } else { 3 }) {
                let range = match name {
                    "big" => self.random.pick(&[[0, 1_000_000_000], [i64::MIN, i64::MAX]]),
                    _ => self.random.pick(&[[0, 3], [1, 4], [1, 9], [-2, 2], [2, 2]]),
                };
                limits.push((name, list(&range)));
                words.push(name.to_owned());
                self.numbers.extend((name != "big" || self.is_risky).then_some(name));
            }
        }
        let points = self.random.pick(&[0, 0, 0, 1, 2]).max(self.has_queries.into());
        for name in ["s", "t"].into_iter().take(points) {
            let mut axes = self.random.pick(&[["row", "col"], ["col", "row"]]).to_vec();
            axes.extend(self.is_layered.then_some("layer"));
            words.extend(axes.iter().map(|axis| format!("{name}.{axis}")));
            self.points.push(name);
        }
        words
    }

    /// `words`, broken into lines.
    fn lines_of(&mut self, words: &[String]) -> Vec<String> {
        words.chunk_by(|_, _| !self.random.one_in(4)).map(|line| line.join(" ")).collect()
    }

    fn promise(&mut self) -> String {
        match self.random.below(7) {
            0 | 1 => "reachable".to_owned(),
            2 => "connected".to_owned(),
            3 if self.points.len() == 2 => "s != t".to_owned(),
            3 => format!("count({}) <= {}", self.symbol(), self.random.between(2, 6)),
            4 => format!("cell(rows / 2, cols / 2) != {}", self.symbol()),
            5 => "rows * cols >= 2".to_owned(),
            _ => format!("{} || last > 2", self.condition(Scope::Case, 1)),
        }
    }
}
