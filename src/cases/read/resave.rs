//! The ways in which people save a file, for tests and the fuzzer. None may change its cases.

use crate::model::{AnyPuzzle, Case};
use crate::support::random::Random;

const BLANKS: [&str; 9] =
    [" ", "\t", "\u{a0}", "\u{3000}", "\u{2003}", "\u{202f}", "\u{b}", "\u{85}", "\u{200b}"];
const TITLES: [&str; 6] =
    ["Sample Input", "输入示例：", "Входные данные", "Input #2", "ZOJ 3865 (test 7)", "مثال ١"];

/// The file of `cases` with some of the changes that the reader promises to see through.
pub(crate) fn resaved<P: AnyPuzzle>(cases: &[Case<P>], random: &mut Random<'_>) -> Vec<u8> {
    let [has_title, lacks_count, is_lower_case, has_ellipses, is_spaced, has_margins] =
        [(); 6].map(|()| random.one_in(3));
    let mut lines = Vec::from_iter(has_title.then(|| random.pick(&TITLES).to_owned()));
    lines.extend((!lacks_count || cases.is_empty()).then(|| cases.len().to_string()));
    for case in cases {
        lines.push(
            case.header().map(|number| format!("{number}{}", random.pick(&BLANKS))).collect(),
        );
        lines.extend(case.grid().to_string().lines().map(|row| {
            let row = if is_lower_case { row.to_lowercase() } else { row.to_owned() };
            let row = if has_ellipses { row.replace("...", "…") } else { row };
            if is_spaced {
                row.chars().map(|cell| format!("{cell}{}", random.pick(&BLANKS))).collect()
            } else {
                row
            }
        }));
    }

    let ending = random.pick(&["\n", "\r\n", "\r"]);
    let mut margin = || {
        if has_margins && random.one_in(2) {
            random.pick(&BLANKS).to_owned() + random.pick(&["", ending])
        } else {
            String::new()
        }
    };
    let lines: Vec<_> = lines.into_iter().map(|line| margin() + &line + &margin()).collect();
    let text =
        lines.join(ending) + random.pick(&[ending, ending, ""]) + random.pick(&["", "", "\x1a"]);
    let marked = format!("\u{feff}{text}");
    match random.below(6) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}
