//! C's arithmetic, each way in which it has no value, and what the parser says of a slip.

mod oracle;

use super::*;
use crate::model::{Case, Puzzle};

/// A case with the number `n` at 7, and the point `s` on its `x`.
fn case(cells: &str) -> Case {
    let input = r#"input.lines = "rows cols n s.row s.col\ngrid"
                   input.limits = { rows = [1, 9], cols = [1, 9], n = [0, 9] }"#;
    let file: Puzzle = format!("{input}\n{cells}").parse().unwrap();
    file.parse_cases("2 3 7 2 3\n.#5\n#.x\n").unwrap().remove(0)
}

const WITH_WALLS: &str = r##"cells = { wall = "#", other = "5xy" }"##;

/// The value for a walker in place 4 who remembers `keys` as 6.
fn value_in(case: &Case, text: &str) -> Result<i64, Undefined> {
    let expression = Expression::parse(text, Scope::Move, case.shape(), &["keys"]).unwrap();
    let bound = Bindings {
        place: 4,
        memory: &[6],
        there: 35,
        dir: 3,
        dr: -1,
        dc: 2,
        answer: 0,
        case: 0,
        position: [0; 2],
    };
    expression.tree.value(&case.facts(), &bound)
}

#[track_caller]
fn assert_values(table: &[(&str, i64)]) {
    let case = case(WITH_WALLS);
    for &(text, value) in table {
        assert_eq!(value_in(&case, text), Ok(value), "{text}");
    }
}

/// The text that is underlined, and the message.
fn refusal(text: &str, scope: Scope) -> (&str, String) {
    let error = Expression::parse(text, scope, case(WITH_WALLS).shape(), &["keys"]).unwrap_err();
    (&text[error.span], error.message)
}

/// In each line the looser operator stands first, so reading from the left gives another value.
#[test]
fn each_level_of_operators_binds_tighter_than_the_one_before() {
    assert_values(&[
        ("1 ? 2 : 0 || 0", 2),
        ("1 || 0 && 0", 1),
        ("0 && 0 | 1", 0),
        ("1 | 1 ^ 1", 1),
        ("1 ^ 1 & 0", 1),
        ("2 & 2 == 2", 0),
        ("2 & 3 != 0", 0),
        ("1 < 1 << 1", 1),
        ("2 <= 4 >> 1", 1),
        ("1 << 1 + 1", 4),
        ("8 >> 2 - 1", 4),
        ("1 + 2 * 3", 7),
        ("7 - 4 / 2", 5),
        ("7 - 5 % 3", 5),
        ("2 * 3 ** 2", 18),
    ]);
    assert_values(&[
        ("!0 * 5", 5),
        ("~1 * 2", -4),
        ("-1 + 2", 1),
        ("(1 + 2) * 3", 9),
        ("- -+1", 1),
    ]);
}

#[test]
fn operators_group_to_the_left_and_choices_to_the_right() {
    assert_values(&[("9 - 3 - 2", 4), ("24 / 4 / 2", 3), ("7 / 2 * 2", 6)]);
    assert_values(&[("1 ? 2 : 0 ? 3 : 4", 2), ("1 ? 0 ? 5 : 6 : 7", 6), ("0 || 1 ? 8 : 9", 8)]);
}

#[test]
fn the_bitwise_operators_differ_where_bits_overlap() {
    assert_values(&[("6 | 3", 7), ("keys ^ 3", 5), ("6 & 3", 2)]);
}

/// `n` is 7 and `keys` is 6, and no row has the same value under both readings.
#[test]
fn a_caret_raises_numbers_and_flips_what_the_walker_knows() {
    for (texts, plain) in [
        ("10^9; 10 ^ 9; 10 ^9", "1000000000"),
        ("2^n; 2 ^ n; 2 ^ (n); 2 ^ max(n, 1); 2^(keys + 1); 2 ^ (count('#') + 5)", "128"),
        ("n^2; n ^ 2; (n)^2; abs(n)^2; (row + 6)^2; n^rows; 1^2 * 49", "49"),
        ("2^keys; 2^2^2 * 4; 2^1 * 32; 2^0 * 64; -2^6 * -1; dc^2 * 16", "64"),
        ("(-1)^(row + col)", "1"),
        ("keys ^ 2^2", "keys xor 4"),
        ("keys ^ 1; keys^1; 1 ^ keys; 1^keys", "keys xor 1"),
        ("keys ^ 2; keys^2; 2 ^ keys; (keys)^2; 2 ^ abs(keys); 2 ^ - -keys", "keys xor 2"),
        ("dir^2; 0x3^2; 0b11^2; (1 | 2)^2; keys >> 1 ^ 2; 7 & 3 ^ 2; n & cols ^ 2", "3 xor 2"),
        ("n ^ 1; n^1; 1^n; 1 ^ n; n ^ s.row; n^row", "n xor 1"),
        ("n % 2 ^ 1; n%2^1; keys>>2^1; row^col", "1 xor 1"),
        ("row ^ 2; 1 ^ 2; 2 ^ row", "1 xor 2"),
        ("here^2; '.'^2; cell(0, 0)^2; max(here, 0)^2", "46 xor 2"),
        ("keys ^ 2 ^ 4", "0"),
    ] {
        let value = value_in(&case(WITH_WALLS), plain).unwrap();
        texts.split("; ").for_each(|text| assert_values(&[(text, value)]));
    }
}

/// Mistakes are derived by altering the text and parsing it again, and statements print it.
#[test]
fn the_text_is_plain_and_means_the_same() {
    let case = case(WITH_WALLS);
    let parse = |text: &str| Expression::parse(text, Scope::Move, case.shape(), &["keys"]).unwrap();
    for (text, plain) in [
        ("1 ≤ n,rows ≤ 2·10^5", "1 <= n,rows <= 2*10^5"),
        (r"$keys^{2} \ne 100\,000$", "keys**(2) != 100000"),
        ("keys² − n⊕2", "keys**2 - n xor 2"),
        ("min(n, 262,144) +\n  1e9", "min(n, 262144) + 1e9"),
    ] {
        assert_eq!((&*parse(text).text, parse(text).tree), (plain, parse(plain).tree));
    }
}

#[test]
fn negative_numbers_behave_as_in_c() {
    assert_values(&[("-7 / 2", -3), ("-7 % 2", -1), ("7 % -2", 1), ("-7 >> 1", -4)]);
    assert_values(&[("-1 << 63", i64::MIN), ("-2 && -3", 1), ("0 || -3", 1), ("!-3", 0)]);
}

#[test]
fn a_short_circuit_hides_what_has_no_value() {
    assert_values(&[
        ("0 && 1 / 0", 0),
        ("2 || 1 / 0", 1),
        ("1 ? 4 : 1 / 0", 4),
        ("0 ? 1 / 0 : 5", 5),
    ]);
    for text in ["1 && 1 / 0", "0 || 1 / 0", "0 & 1 / 0", "0 * (1 / 0)", "min(0, 1 / 0)"] {
        assert_eq!(value_in(&case(WITH_WALLS), text), Err(Undefined::DivisionByZero), "{text}");
    }
}

#[test]
fn literals_names_and_functions_have_their_values() {
    assert_values(&[
        ("0x1F", 31),
        ("0b101", 5),
        ("1_000", 1000),
        ("9223372036854775807", i64::MAX),
    ]);
    assert_values(&[
        ("'a'", 97),
        ("'5'", 5),
        ("'-12'", -12),
        ("'-'", 45),
        ("'''", 39),
        ("'é'", 233),
    ]);
    assert_values(&[("layers", 1), ("rows", 2), ("cols", 3), ("n", 7), ("last", 5)]);
    assert_values(&[("s", 5), ("s.row", 1), ("s.col", 2)]);
    assert_values(&[("here", 46), ("place", 4), ("layer", 0), ("row", 1), ("col", 1), ("keys", 6)]);
    assert_values(&[("there", 35), ("dir", 3), ("dr", -1), ("dc", 2)]);
    assert_values(&[("abs(-4)", 4), ("min(3, 1, 2)", 1), ("max(-3, -5)", -3)]);
    assert_values(&[
        ("cell(0, 2)", 5),
        ("cell(1, 2)", 120),
        ("cell(0, 3)", 35),
        ("cell(-1, 0)", 35),
    ]);
    assert_values(&[("count('#')", 2), ("count('y')", 0), ("count(1000)", 0)]);
    assert_values(&[("row_of('#')", 0), ("col_of('#')", 1), ("row_of('x')", 1), ("col_of(5)", 2)]);
}

#[test]
fn each_undefined_value_is_caught() {
    let case = case(r##"cells.other = "#5xy""##);
    let overflows = "MAX + 1; MIN - 1; MAX * 2; MIN / -1; MIN % -1; -MIN; abs(MIN); 1 << 63; 3 << 62; n^23; n^(1e18)";
    for (texts, cause) in [
        (overflows, Undefined::Overflow),
        ("1 / 0; 0 % (n - 7)", Undefined::DivisionByZero),
        ("0 << 64; 1 >> 64; 1 << -1; 1 >> -1", Undefined::Shift),
        ("2^-n; n**-1", Undefined::NegativeExponent),
        ("row_of('y'); col_of(1000)", Undefined::AbsentSymbol),
        ("cell(2, 0); cell(0, -1); cell(MAX, MIN)", Undefined::Outside),
    ] {
        for text in texts.replace("MIN", "(~MAX)").replace("MAX", "0x7fffffffffffffff").split(';') {
            assert_eq!(value_in(&case, text), Err(cause), "{text}");
        }
    }
    let expression = Expression::parse(" n /\n 0 ", Scope::Case, case.shape(), &[]).unwrap();
    assert_eq!(
        expression.value(&case.facts(), &Bindings::default()),
        Err(Failure::Mistake("the puzzle file's `n / 0` divides by zero".to_owned()))
    );
}

#[test]
fn a_slip_is_underlined_and_explained() {
    let operand = "expected a number, a name or a symbol such as `'#'`";
    for (text, part, message) in [
        ("", "", &*format!("{operand}, but the expression ends")),
        ("1 + * 2", "*", &format!("{operand}, found `*`")),
        ("here == #", "#", "a symbol stands in single quotes, as in `'#'`"),
        ("here == \"#\"", "\"", "a symbol stands in straight single quotes, as in `'#'`"),
        ("here == ‘#’", "‘", "a symbol stands in straight single quotes, as in `'#'`"),
        ("here == x", "x", "a symbol stands in single quotes, as in `'x'`"),
        ("here == .", ".", "a symbol stands in single quotes, as in `'.'`"),
        ("here = 1", "=", "`=` is no operator; equality is `==`"),
        ("(here = 1)", "=", "`=` is no operator; equality is `==`"),
        ("1 and 2", "and", "expected an operator; write `&&` and `||`"),
        ("(1 or 2)", "or", "expected an operator; write `&&` and `||`"),
        ("2 rows", "rows", "expected an operator, found `rows`"),
        ("(1 + 2", "", "expected `)`, but the expression ends"),
        ("1 ? 2", "", "expected `:`, but the expression ends"),
        ("here == '#", "'#", "this symbol has no closing `'`"),
        ("'ab'", "'ab'", "a symbol is one character, or a whole number"),
        ("1.5", "1.5", "expected a whole number that fits 64 bits, found `1.5`"),
        ("1 + key", "key", "unknown name `key`; did you mean `keys`?"),
        ("s.rwo", "s.rwo", "unknown name `s.rwo`; did you mean `s.row`?"),
        ("rowof(1)", "rowof", "unknown function `rowof`; did you mean `row_of`?"),
        ("cell(1)", "cell", "`cell` takes 2 arguments"),
        ("abs(1, 2)", "abs", "`abs` takes 1 argument"),
        ("answer", "answer", "`answer` is known only in `found`"),
    ] {
        assert_eq!(refusal(text, Scope::Move), (part, message.to_owned()), "{text}");
    }
}

#[test]
fn a_name_is_refused_outside_its_scope() {
    for (name, scope, home) in [
        ("there", Scope::Walker, "in a move's `if`, `cost` and `set`"),
        ("keys", Scope::Case, "in `start`, `goal` and moves"),
        ("here", Scope::Answer, "in `start`, `goal` and moves"),
        ("answer", Scope::NoAnswer, "in `found`"),
        ("case", Scope::Move, "in `[output]`"),
    ] {
        assert_eq!(refusal(name, scope).1, format!("`{name}` is known only {home}"));
    }
}

#[test]
fn nesting_and_length_are_bounded() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + "1" + &close.repeat(depth);
    for (open, close) in [("(", ")"), ("- ", ""), ("abs(", ")"), ("0 ? 0 : ", "")] {
        assert_values(&[(&nested(open, close, 40), 1)]);
        for depth in [41, 100_000] {
            let text = nested(open, close, depth);
            assert_eq!(refusal(&text, Scope::Case).1, "an expression nests at most 40 deep");
        }
    }
    assert_values(&[
        (&nested("1 + ", "", 249), 250),
        (&nested("1 + ", "", 249).replacen('1', "+1", 1), 250),
    ]);
    for text in [nested("1 + ", "", 250), nested("(0 < ", " < 2)", 30)] {
        assert_eq!(refusal(&text, Scope::Case).1, "an expression has at most 500 parts");
    }
}
