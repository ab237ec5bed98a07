//! The ways in which people save a file, for tests and the fuzzer. None may change its cases.

use crate::cases::read::tokens::pieces;
use crate::model::{Case, Field, Framing, Function, Shape};
use crate::support::random::Random;

const BLANKS: [&str; 9] =
    [" ", "\t", "\u{a0}", "\u{3000}", "\u{2003}", "\u{202f}", "\u{b}", "\u{85}", "\u{200b}"];
const TITLES: [&str; 6] =
    ["Sample Input", "输入示例：", "Входные данные", "Input #2", "ZOJ 3865 (test 7)", "مثال ١"];

/// The file of `cases` with some of the changes that the reader promises to see through.
pub(crate) fn resaved(shape: &Shape, cases: &[Case], random: &mut Random<'_>) -> Vec<u8> {
    let text = match &shape.function {
        Some(function) => pasted(function, cases, random),
        None => typed(shape, cases, random),
    };
    let marked = format!("\u{feff}{text}");
    match random.below(6) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// The calls of a function as examples show them, with named arguments and a line for each row.
fn pasted(function: &Function, cases: &[Case], random: &mut Random<'_>) -> String {
    let [is_named, is_broken] = [(); 2].map(|()| random.one_in(2));
    let ending = random.pick(&["\n", "\r\n", "\r"]);
    let argument = |(name, json): (&String, &str)| {
        let json = if is_broken {
            json.replace("],[", &format!("],{ending}  ["))
        } else {
            json.to_owned()
        };
        if is_named { format!("{name} = {json}") } else { json }
    };
    let call = |case: &Case| {
        let text = case.to_string();
        let arguments = Vec::from_iter(function.parameters.iter().zip(text.lines()).map(argument));
        arguments.join(if is_named { ", " } else { ending }) + ending
    };
    cases.iter().map(call).collect()
}

fn typed(shape: &Shape, cases: &[Case], random: &mut Random<'_>) -> String {
    let [has_title, lacks_count, is_lower_case, has_ellipses, is_spaced, has_margins] =
        [(); 6].map(|()| random.one_in(3));
    let begins_with_numbers = shape.framing == Framing::Counted || shape.first_slots().count() > 0;
    let title = (has_title && begins_with_numbers).then(|| random.pick(&TITLES).to_owned());
    let mut lines = Vec::from_iter(title);
    let needs_count = cases.is_empty() || shape.first_slots().count() < 2;
    if !lacks_count || needs_count {
        lines.extend(shape.opening(cases.len() as u64).lines().map(str::to_owned));
    }
    let is_only_a_marker = |letter: char| {
        let symbol = |letter: char| shape.symbols.written(letter.to_string().as_bytes());
        let is_marker = symbol(letter).is_some_and(|it| shape.marker_index(it.code).is_some());
        is_marker && symbol(letter.to_ascii_lowercase()).is_none()
    };
    let typed = |letter: char| match is_lower_case && is_only_a_marker(letter) {
        true => letter.to_ascii_lowercase(),
        false => letter,
    };
    for (case, index) in cases.iter().zip(0..) {
        lines.extend(shape.gap(index).lines().map(str::to_owned));
        let text = case.to_string();
        let mut printed = text.lines().filter(|line| !line.is_empty());
        for line in shape.lines.iter().filter(|line| !line.is_empty()) {
            let is_grid = *line == [Field::Grid];
            let count = match line[0] {
                Field::Grid => case.grid().size().height,
                Field::Repeat(count) => case.header().get(count) as usize,
                _ => 1,
            };
            for text in printed.by_ref().take(count) {
                let text: String = text.chars().map(typed).collect();
                let has_dots = has_ellipses && shape.symbols.written("…".as_bytes()).is_none();
                let text = if has_dots { text.replace("...", "…") } else { text };
                let pieces = pieces(&text, !is_grid || shape.spaced).map(|(_, piece)| piece);
                lines.push(match is_spaced && !shape.has_spaces() || !is_grid {
                    true => {
                        pieces.map(|piece| format!("{piece}{}", random.pick(&BLANKS))).collect()
                    }
                    false => text.clone(),
                });
            }
        }
    }
    if !lacks_count || cases.is_empty() {
        lines.extend(shape.closing().lines().map(str::to_owned));
    }

    let ending = random.pick(&["\n", "\r\n", "\r"]);
    let mut margin = || {
        if has_margins && !shape.has_spaces() && random.one_in(2) {
            // An empty line would end a grid that runs to the end of its case.
            let may_add_a_line = shape.open_end().is_none();
            random.pick(&BLANKS).to_owned() + random.pick(&["", ending][..=may_add_a_line.into()])
        } else {
            String::new()
        }
    };
    let lines: Vec<_> = lines.into_iter().map(|line| margin() + &line + &margin()).collect();
    lines.join(ending) + random.pick(&[ending, ending, ""]) + random.pick(&["", "", "\x1a"])
}
