//! Reading and validating the shapes that only puzzle files have.

use crate::cases::read::{Violation, validate};
use crate::model::{Pos, Puzzle, print_cases};

/// A puzzle of up to 3 by 3 cells with these `lines`, and `more` keys and limits.
pub(super) fn puzzle(lines: &str, more: &str) -> Puzzle {
    let sides = if lines.contains("side") { &["side"][..] } else { &["rows", "cols"] };
    let limits = String::from_iter(sides.iter().map(|it| format!("input.limits.{it} = [1, 3]\n")));
    let wall = if more.contains("cells.wall ") { "" } else { "cells.wall = '#'" };
    format!("input.lines = {lines:?}\n{limits}{wall}\n{more}").parse().unwrap()
}

/// Each entry is a text, what the reader makes of it, and the validator's violations. What
/// is read is given as it prints, or as `same` if that is the text. `/` stands for a line end.
#[track_caller]
fn assert_readings(file: &Puzzle, table: &[(&str, &str, &[&str])]) {
    let mut misses = String::new();
    for &(written, expected, expected_violations) in table {
        let text = written.replace('/', "\n");
        let read = match file.parse_cases(&text).map(|cases| print_cases(&cases)) {
            Ok(printed) if printed == text => "same".to_owned(),
            Ok(printed) => printed.replace('\n', "/"),
            Err(error) => error.to_string(),
        };
        let mut violations = Vec::new();
        let mut report = |it: Violation| {
            violations.push(format!("{}:{} {}", it.line, it.column, it.message));
        };
        validate(file, text.as_bytes(), &mut report).unwrap();
        if read != expected || violations != expected_violations {
            misses += &format!("\n({written:?}, {read:?}, &{violations:?}),");
        }
    }
    assert!(misses.is_empty(), "{misses}");
}

#[test]
#[rustfmt::skip]
fn each_framing_knows_where_its_cases_end() {
    assert_readings(&puzzle("rows cols\ngrid", ""), &[
        ("1 2/.#/", "same", &[]),
        ("1 1/./1 1/#/", "line 3, column 1: a file holds one case, but more follows: `1 1`", &["3:1 a file holds one case, but more follows: `1 1`"]),
    ]);
    assert_readings(&puzzle("rows cols\ngrid", "input.cases = 'until-zeros'"), &[
        ("1 1/./1 1/#/0 0/", "same", &[]),
        ("1 1/./", "1 1/./0 0/", &["2:2 the file does not end with a line of zeros"]),
        ("1 1/.//0 0/", "1 1/./0 0/", &["3:1 a blank line"]),
        ("1 1/./0 0/1 1/#/", "line 4, column 1: a line of zeros ends the file, but more follows: `1 1`", &["4:1 a line of zeros ends the file, but more follows: `1 1`"]),
    ]);
    let more = "input.cases = 'until-eof'\ninput.blank_between = true\ninput.most_cases = 2";
    assert_readings(&puzzle("side\ngrid", more), &[
        ("1/.//2/.#/../", "same", &[]),
        ("1/./1/#/", "1/.//1/#/", &["3:1 an empty line must come before this one"]),
        ("1/.//", "1/./", &["3:1 a blank line"]),
        ("1/.//1/.//1/./", "same", &["7:1 a file has at most 2 cases"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_grid_without_sizes_is_measured() {
    assert_readings(&puzzle("grid", "input.cases = 'until-eof'\ninput.blank_between = true"), &[
        (".#/..//#/", "same", &[]),
        (".#/./", "case 1, line 2, column 1: row 2 has 1 cell, but the first row has 2", &["2:1 row 2 has 1 cell, but the first row has 2"]),
        ("././././", "same", &["1:1 rows must be from 1 to 3"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_case_may_begin_with_an_empty_line() {
    assert_readings(&puzzle("blank\nside\ngrid", "input.cases = 'counted'"), &[
        ("2//1/.//1/#/", "same", &[]),
        ("2//1/./1/#/", "2//1/.//1/#/", &["5:1 an empty line must come before this one"]),
        ("/1///1/.//", "1//1/./", &["1:1 a blank line", "4:1 a blank line", "7:1 a blank line"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn layers_are_parted_by_an_empty_line() {
    assert_readings(&puzzle("layers rows cols\ngrid", "input.limits.layers = [1, 3]"), &[
        ("2 1 2/.#//#./", "same", &[]),
        ("2 1 2/.#/#./", "2 1 2/.#//#./", &["3:1 an empty line must come before this one"]),
        ("2 1 2/.#/", "case 1, line 2, column 3: the file ends after 1 of 2 rows", &["2:3 the file ends after 1 of 2 rows"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_point_stands_in_the_grid_and_on_no_wall() {
    assert_readings(&puzzle("rows cols\ngrid\ns.col s.row", "input.count_from = 0"), &[
        ("1 2/#./1 0/", "same", &[]),
        ("1 2/#./0 0/", "case 1, line 1, column 1: the point `s` stands on a wall", &["1:1 the point `s` stands on a wall"]),
        ("1 2/#./0 1/", "case 1, line 3, column 3: s.row must be from 0 to 0", &["3:3 s.row must be from 0 to 0"]),
        ("1 2/#./", "case 1, line 2, column 3: the file ends before `s.col`", &["2:3 the file ends before `s.col`"]),
    ]);
    let file = puzzle("side\ns.row s.col", "");
    assert_readings(&file, &[("3/1 3/", "same", &[])]);
    let case = file.parse_cases("3 1 3").unwrap().remove(0);
    assert_eq!((case.grid().cells(), case.point("s")), (&[b'.'; 9][..], Some(Pos { row: 0, col: 2 })));
}

#[test]
#[rustfmt::skip]
fn spaced_cells_may_be_whole_numbers() {
    assert_readings(&puzzle("rows cols\ngrid", "cells.spaced = true\ncells.open = [0, 10]\ncells.wall = [-1]"), &[
        ("2 2/0 -1/10 0/", "same", &[]),
        ("1 2/0  10/", "1 2/0 10/", &["2:2 cells are parted by one plain space"]),
        ("1 2/0 1/", "case 1, line 2, column 3: stray character `1`; a cell is one of `0` `10` `-1`", &["2:3 stray character `1`; a cell is one of `0` `10` `-1`"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn symbols_are_counted_by_their_kind() {
    assert_readings(&puzzle("rows cols\ngrid", "cells.twice = 't'\ncells.some = 's'\ncells.pairs = 'p'"), &[
        ("1 3/tst/", "same", &[]),
        ("2 3/tst/psp/", "same", &[]),
        ("1 3/ts./", "case 1, line 1, column 1: `t` must stand twice, but stands 1 time", &["1:1 `t` must stand twice, but stands 1 time"]),
        ("1 3/t.t/", "case 1, line 1, column 1: `s` must stand at least once, but stands 0 times", &["1:1 `s` must stand at least once, but stands 0 times"]),
        ("2 3/tst/p../", "case 1, line 1, column 1: `p` must stand twice or not at all, but stands 1 time", &["1:1 `p` must stand twice or not at all, but stands 1 time"]),
    ]);
    assert_readings(&puzzle("rows cols\ngrid", "cells.walled = true"), &[
        ("3 3/###/#.#/###/", "same", &[]),
        ("3 3/###/#../###/", "case 1, line 3, column 3: a hole in the border, which must be `#`", &["3:3 a hole in the border, which must be `#`"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn only_the_validator_holds_a_case_to_its_limits_and_promises() {
    let more = "input.limits.n = [-2, 2]\ninput.promises = ['n < cols', 'connected']";
    assert_readings(&puzzle("rows cols n\ngrid", more), &[
        ("1 3 -2/..#/", "same", &[]),
        ("1 3 -3/..#/", "same", &["1:5 n must be from -2 to 2"]),
        ("1 2 2/../", "same", &["1:1 the case breaks the promise `n < cols`"]),
        ("1 3 0/.#./", "same", &["1:1 the case breaks the promise `connected`"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn layers_without_a_number_are_counted() {
    assert_readings(&puzzle("rows cols\ngrid", "input.limits.layers = [1, 3]"), &[
        ("2 1/././/#/#//./#/", "same", &[]),
        ("2 1/././/#/", "case 1, line 5, column 2: the file ends after 3 rows, and a layer has 2", &["5:2 the file ends after 3 rows, and a layer has 2"]),
        ("2 1/", "case 1, line 1, column 4: the file ends after 0 rows, and a layer has 2", &["1:4 the file ends after 0 rows, and a layer has 2"]),
    ]);
}

#[test]
fn where_a_file_begins_with_a_row_a_slip_in_it_is_no_title() {
    let file = puzzle("grid", "");
    let is_skipped = |line: &str| file.parse_cases(format!("{line}\n.#.\n")).is_ok();
    for title in ["Input", "in 1", "abc"] {
        assert!(is_skipped(title), "{title}");
    }
    for slip in [".xy", ". x", "???", "xy", "...xyz"] {
        assert!(!is_skipped(slip), "{slip}");
    }
}

#[test]
#[rustfmt::skip]
fn a_border_of_unknown_height_is_held_to_its_walls() {
    assert_readings(&puzzle("grid", "cells.walled = true"), &[
        ("###/#.#/###/", "same", &[]),
        ("###/#.#/#.#/", "case 1, line 3, column 2: a hole in the border, which must be `#`", &["3:2 a hole in the border, which must be `#`"]),
        ("###/#.#/#../", "case 1, line 3, column 3: a hole in the border, which must be `#`", &["3:2 a hole in the border, which must be `#`", "3:3 a hole in the border, which must be `#`"]),
        ("#.#/", "case 1, line 1, column 2: a hole in the border, which must be `#`", &["1:2 a hole in the border, which must be `#`"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn points_are_checked_however_far_outside_they_lie() {
    assert_readings(&puzzle("s.row s.col\nrows cols\ngrid", ""), &[
        ("1 2/1 2/#./", "same", &[]),
        ("1 1/1 2/#./", "case 1, line 1, column 1: the point `s` stands on a wall", &["1:1 the point `s` stands on a wall"]),
        ("-1 9999999/1 2/#./", "case 1, line 1, column 1: s.row must be from 1 to 1", &["1:1 s.row must be from 1 to 1", "1:4 s.col must be from 1 to 2"]),
        ("1 2/.#/1 2/#./", "case 1, line 2, column 1: expected a whole number for rows, found `.#`", &["2:1 expected 2 numbers: rows, cols"]),
    ]);
}
