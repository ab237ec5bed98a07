//! Limits as statements write them. Each gets the value that is meant, or an error that names it.

use gridproof::PuzzleFile;

use crate::program::{Folder, gridproof, run};

/// A puzzle whose case is the numbers `n`, `m` and `k`, with these `more` keys of `[input]`.
fn puzzle(most_k: &str, more: &str) -> String {
    format!(
        "[input]\nlines = 'n m k'\n{more}\n[input.limits]\nrows = [1, 1]\ncols = [1, 1]\n\
         n = [-1e9, 1e9]\nm = [-1e9, 1e9]\nk = [-9223372036854775808, {most_k}]\n"
    )
}

fn promising(promise: &str) -> String {
    puzzle("9223372036854775807", &format!("promises = ['''{promise}''']"))
}

/// Whether `validate` takes each of these inputs.
#[track_caller]
fn validity<const N: usize>(puzzle: &str, inputs: [impl ToString; N]) -> [bool; N] {
    let folder = Folder::new();
    folder.write("p.toml", puzzle);
    inputs.map(|input| {
        folder.write("a.in", input.to_string() + "\n");
        let run = folder.gridproof("validate p.toml a.in");
        assert!(run.status < 2, "{puzzle}{run:#?}");
        run.status == 0
    })
}

#[track_caller]
fn refusal(text: &str) -> String {
    text.parse::<PuzzleFile>().err().unwrap_or_else(|| panic!("it loads:\n{text}")).to_string()
}

#[test]
fn a_number_has_the_same_value_in_a_limit_and_in_a_promise_however_it_is_spelled() {
    for (spellings, value) in [
        ("10^9; 10 ^ 9; 10**9; 10⁹; 10^{9}; 1e9; 1E9; 1e+9; 1,000,000,000; $10^9$", 1_000_000_000),
        ("10^9+7; 1e9+7; 1e9 + 7; 1 000 000 007; 1'000'000'007", 1_000_000_007),
        ("2^20 - 1; 2^20-1; 2²⁰ − 1; 2^{20}–1; 2^{19+1} - 1; 4^10 - 1; (1 << 20) - 1", 1_048_575),
        ("3 * 10^5; 3×10⁵; 3·10^5; 3 ⋅ 10^5; 300,000; 300 000; 300\u{2009}000", 300_000),
        (r"3 \times 10^5; 3\cdot10^{5}; 300\,000; 300{,}000; 300_000", 300_000),
        (r"2.5e5; 2.5 * 10^5; 2.5×10⁵; 2.5 \cdot 10^{5}; 10^6 ÷ 4; 2500000e-1", 250_000),
        ("min(250,000, 1e6); max(1,250,000 / 5, 1); min(1e6,250,000)", 250_000),
        (r"min(1e6, 262,144); \max\left(1, 2^18\right)", 262_144),
        ("min(5,100); min(700,5,100); 0x1e+1 - 26", 5),
        ("-10^4; −10^4; -10,000; -1e4", -10_000),
        ("2^3^2", 512),
        ("2^63 - 2; 9223372036854775806; 9.223372036854775806e18", i64::MAX - 1),
        ("-2^63", i64::MIN),
    ] {
        let inputs = || [value, value + 1].map(|k| format!("0 0 {k}"));
        for spelling in spellings.split("; ") {
            let promise = promising(&format!("k <= {}", spelling.trim_matches('$')));
            for file in [puzzle(&format!("'''{spelling}'''"), ""), promise] {
                assert_eq!(validity(&file, inputs()), [true, false], "{file}");
            }
        }
    }
}

#[test]
fn a_number_outside_quotes_is_not_rounded() {
    let inputs = ["0 0 1000000000000000001", "0 0 1000000000000000002"];
    assert_eq!(validity(&puzzle("1.000000000000000001e18", ""), inputs), [true, false]);
}

#[test]
fn comparisons_mean_what_they_do_in_mathematics() {
    for (spellings, kept, broken) in [
        (
            r"1 <= n <= 9; 1 ≤ n ≤ 9; 1≦n≦9; 0 < n < 10; 9 ≥ n ≥ 1; $1 \le n \leq 9$; 0\lt n\lt10",
            ["1 0 0", "9 0 0"],
            ["0 0 0", "10 0 0", "-1 0 0"],
        ),
        (
            r"1 <= n, m <= 9; 1≤n,m≤9; 9 >= n, m >= 1; n, m <= 9 && 1 <= n, m; 1 \le n,\ m \le 9",
            ["1 9 0", "9 1 0"],
            ["10 1 0", "1 0 0", "1 10 0"],
        ),
        ("1 <= n, m, k <= 9", ["1 1 1", "9 9 9"], ["1 1 0", "1 10 1", "0 1 1"]),
        ("0 <= n < m <= k", ["0 1 1", "1 2 3"], ["1 1 1", "1 3 2", "-1 1 1"]),
        ("n == m == k", ["0 0 0", "5 5 5"], ["5 5 1", "1 2 0", "1 2 2"]),
        ("1 <= n == m <= 9", ["1 1 0", "9 9 0"], ["1 2 0", "0 0 0", "10 10 0"]),
        ("(n < 1) == (m < 1)", ["0 -1 0", "1 2 0"], ["0 1 0", "1 0 0", "5 -5 0"]),
        (r"n ≠ m; n \ne m; n \neq m", ["1 2 0", "2 1 0"], ["0 0 0", "1 1 0", "2 2 0"]),
        ("k < 2^n; k < 2^{n}; k + 1 <= 2 ** n", ["3 0 7", "0 0 0"], ["3 0 8", "0 0 1", "1 0 2"]),
        ("k <= n^2; k ≤ n²", ["3 0 9", "-3 0 9"], ["3 0 10", "0 0 1", "1 0 2"]),
    ] {
        for file in spellings.split("; ").map(promising) {
            let found = (validity(&file, kept), validity(&file, broken));
            assert_eq!(found, ([true; 2], [false; 3]), "{file}");
        }
    }
}

#[test]
fn what_has_no_sure_meaning_is_named() {
    for (promise, error) in [
        ("k <= 10^19", "`k <= 10^19` overflows 64 bits"),
        ("k < 2^63", "overflows 64 bits"),
        ("k < 10^10^10", "overflows 64 bits"),
        ("k < 1e19", "found `1e19`"),
        ("k < 10^-9", "has a negative exponent"),
        ("k < 1e-9", "found `1e-9`"),
        ("k < 2.55e1", "found `2.55e1`"),
        ("k < 2.55 * 10^1", "found `2.55`"),
        ("k < 2.5 * 10^n", "found `2.5`"),
        ("k < 100.000", "found `100.000`"),
        ("k < 2x10^5", "found `2x10`"),
        ("k < 2n", "found `2n`"),
        ("k < 2ⁿ", "found `2ⁿ`"),
        ("k < 10 9", "found `9`"),
        ("k < 1,00,000", "this `,` could mean several things"),
        ("k <= n, m <= 9", "this `,` could mean several things"),
        ("1 <= n, m >= 2", "this `,` could mean several things"),
        ("1 <= n <= 9, 1 <= m <= 9", "this `,` could mean several things"),
        ("1 <= n = m", "`=` is no operator; equality is `==`"),
        ("|n - m| <= 1", "a distance is `abs(a - b)`"),
        ("k <= ⌊n / 2⌋", "found `⌊`"),
        (r"k \le \frac{n}{2}", r"found `\frac`"),
        (r"k \less n", r"found `\less`"),
    ] {
        let found = refusal(&promising(promise));
        assert!(found.contains(error), "{promise}: {found}");
    }
    for (limit, error) in [
        ("10^9", "arithmetic stands in quotes"),
        ("2 * 10^5", "arithmetic stands in quotes"),
        ("100,000", "a number with commas stands in quotes"),
        ("262,144", "`k` takes `[least, most]`"),
        ("100.000", "the point in `100.000` may part thousands"),
        (r#""2 \times 10^5""#, "LaTeX needs single quotes"),
        (r#""2 \cdot 10^5""#, "LaTeX needs single quotes"),
        ("'1 << 63'", "`1 << 63` overflows 64 bits"),
        ("'count(1)'", "which cannot depend on a case"),
    ] {
        let found = refusal(&puzzle(limit, ""));
        assert!(found.contains(error), "{limit}: {found}");
    }
}

#[test]
fn a_power_that_overflows_on_a_case_is_an_error() {
    let folder = Folder::new();
    folder.write("p.toml", promising("k < 2^n"));
    folder.write("a.in", "63 0 0\n");
    folder.gridproof("validate p.toml a.in").refused("`k < 2^n` overflows 64 bits");
}

#[test]
fn the_rules_take_powers_and_keep_their_exclusive_or() {
    let folder = Folder::new();
    folder.write(
        "p.toml",
        r#"input = { lines = "cols\ngrid", limits = { rows = [1, 1], cols = [1, "10^3"] } }
           walker = { start = "place == 0", goal = "place == last", most = "10^9", memory.odd = [0, 1] }
           move = { set.odd = "odd ^ 1", cost = "10^odd" }
           output = {}
           sample = { input = "1\n.", output = 0 }"#,
    );
    let mut solve = crate::program::command("solve p.toml");
    assert_eq!(run(solve.current_dir(folder.path()), "6\n......\n").ok(), "23\n");
}

#[test]
fn generated_cases_keep_a_chain_and_a_power() {
    let folder = Folder::new();
    let file = folder.write("p.toml", promising("2 <= n, m <= 10^3 && 0 <= k <= n^2"));
    for seed in 1..=8 {
        let case = gridproof(&format!("generate {} --seed {seed}", file.display()), "").ok();
        let numbers = Vec::from_iter(case.split_whitespace().map(|it| it.parse::<i64>().unwrap()));
        let [n, m, k] = numbers[..] else { panic!("{case}") };
        assert!(n.min(m) >= 2 && n.max(m) <= 1000 && (0..=n * n).contains(&k), "{case}");
    }
}
