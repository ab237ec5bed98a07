//! A random puzzle file, as text. It always loads, and most of its cases have a way to a goal.
//!
//! Each key has one line and each operation its own parentheses, which is what the
//! [shrinker](super::shrink) cuts along.

mod expression;
mod input;
mod rules;

use std::fmt::Display;

use crate::support::random::Random;

/// The symbols of a file, by role: two open ones, two walls, the start, the goal and three more.
const ALPHABETS: [[&str; 9]; 5] = [
    [".", ",", "#", "X", "S", "G", "F", "a", "A"],
    [" ", "o", "*", "+", "@", "^", "s", "-", "x"],
    ["0", "4", "1", "9", "2", "3", "5", "6", "7"],
    ["0", "1", "-1", "255", "2", "10", "3", "-7", "1000000"],
    ["·", ".", "█", "墙", "S", "é", "🔥", "1", "α"],
];

pub(super) fn puzzle_file(random: &mut Random<'_>) -> String {
    let mut file = Drawing {
        is_risky: random.one_in(5),
        random,
        text: String::new(),
        symbols: Vec::new(),
        walls: Vec::new(),
        ends: [None; 2],
        points: Vec::new(),
        numbers: Vec::new(),
        memory: Vec::new(),
        is_layered: false,
        is_wide: false,
        has_queries: false,
        is_a_function: false,
    };
    let has_grid = !file.random.one_in(12);
    let is_walled = has_grid && file.cells();
    match has_grid && file.random.one_in(10) {
        true => file.arguments(is_walled),
        false => file.input(has_grid, is_walled),
    }
    file.rules();
    file.text.trim_start().to_owned()
}

/// A file as far as it is drawn, and what its later parts may name.
struct Drawing<'a, 'b> {
    random: &'a mut Random<'b>,
    text: String,
    /// Whether expressions may be drawn that sometimes have no value.
    is_risky: bool,
    /// All symbols. There are none until `[cells]` is drawn.
    symbols: Vec<&'static str>,
    walls: Vec<&'static str>,
    /// The symbols of the start and the goal.
    ends: [Option<&'static str>; 2],
    points: Vec<&'static str>,
    /// The names of the case's small numbers.
    numbers: Vec<&'static str>,
    memory: Vec<&'static str>,
    is_layered: bool,
    is_wide: bool,
    /// Whether the points stand in a list.
    has_queries: bool,
    is_a_function: bool,
}

impl Drawing<'_, '_> {
    fn table(&mut self, header: &str) {
        self.text += &format!("\n{header}\n");
    }

    fn key(&mut self, key: &str, value: impl Display) {
        self.text += &format!("{key} = {value}\n");
    }

    /// Gives `key` a drawn value one time in `times`, and says whether it did.
    fn sometimes<T: Display>(
        &mut self,
        times: usize,
        key: &str,
        draw: impl FnOnce(&mut Self) -> T,
    ) -> bool {
        let value = self.random.one_in(times).then(|| draw(self));
        value.map(|value| self.key(key, value)).is_some()
    }

    /// From `least` to `most` drawn items.
    fn several<T>(&mut self, least: usize, most: usize, draw: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.random.between(least, most)).map(|_| draw(self)).collect()
    }

    /// Draws `[cells]`, and says whether the border is walled.
    fn cells(&mut self) -> bool {
        const KINDS: [&str; 7] = ["open", "wall", "once", "twice", "some", "pairs", "other"];
        if self.random.one_in(10) {
            return self.wide_cells();
        }
        let alphabet = self.random.pick(&ALPHABETS);
        let mut kinds = Vec::new();
        for (role, symbol) in alphabet.into_iter().enumerate() {
            let kind = self.random.pick(match role {
                0 => &["open"][..],
                1 => &["open", "", ""],
                2 => &["wall", "wall", "wall", "wall", "wall", ""],
                3 => &["wall", "", "", ""],
                4 | 5 => &["once", "once", "once", "once", "once", "twice", "some", "other", ""],
                _ => &["once", "twice", "some", "pairs", "other", "other", "", "", ""],
            });
            if !kind.is_empty() {
                kinds.push((symbol, kind));
                self.symbols.push(symbol);
                self.walls.extend((kind == "wall").then_some(symbol));
            }
        }
        self.ends = [4, 5].map(|role| Some(alphabet[role]).filter(|it| self.symbols.contains(it)));

        self.table("[cells]");
        for kind in KINDS {
            let symbols = Vec::from_iter(kinds.iter().filter(|it| it.1 == kind).map(|it| it.0));
            if !symbols.is_empty() {
                self.key(kind, symbol_list(&symbols));
            }
        }
        let are_words = self.symbols.iter().any(|symbol| symbol.chars().count() > 1);
        if !self.symbols.contains(&" ") {
            self.sometimes(if are_words { 1 } else { 5 }, "spaced", |_| true);
        }
        let is_walled = !self.walls.is_empty() && self.sometimes(6, "walled", |_| true);
        if let Some(door) = self.ends[self.random.below(2)].filter(|_| is_walled) {
            self.sometimes(2, "doors", |_| symbol_list(&[door]));
        }
        is_walled
    }

    /// The same for a grid whose numbers are too many to be symbols.
    fn wide_cells(&mut self) -> bool {
        self.table("[cells]");
        self.key("spaced", true);
        let range = self.random.pick(&[[0, 300], [1, 1_000_000_000]]);
        self.key("open", inline_table(&[("range", list(&range))]));
        self.sometimes(2, "wall", |_| "[-1]");
        self.is_wide = true;
        false
    }

    /// One of the file's symbols, as an expression writes it.
    fn symbol(&mut self) -> String {
        match self.symbols[..] {
            _ if self.is_wide => self.random.pick(&["0", "1", "2", "300"]).to_owned(),
            [] => "'.'".to_owned(),
            _ => format!("'{}'", self.random.pick(&self.symbols)),
        }
    }
}

fn symbol_list(symbols: &[&str]) -> String {
    match symbols.iter().all(|symbol| symbol.chars().count() == 1) {
        true => string(symbols.concat()),
        false => list(symbols),
    }
}

fn string(text: impl Display) -> String {
    format!("\"{text}\"")
}

fn list(items: &[impl Display]) -> String {
    format!("[{}]", joined(items))
}

fn inline_table(entries: &[(&str, String)]) -> String {
    let entries = entries.iter().map(|(key, value)| format!("{key} = {value}"));
    format!("{{ {} }}", joined(&Vec::from_iter(entries)))
}

fn joined(items: &[impl Display]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(", ")
}
