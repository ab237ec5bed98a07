//! The commands on puzzle files. The programs are `awk` scripts, so that no compiler is needed;
//! `.ci/problems` tries real ones.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use gridproof::{Program, PuzzleFile, StressError, Verdict};

use crate::program::{Folder, GRIDPROOF, Run, gridproof};

/// The answer is the number of walls, if there are at most `k`.
const WALLS: &str = r##"
[input]
lines = "rows cols k\ngrid"
limits = { rows = [1, 30], cols = [1, 30], k = [0, 1e9] }
promises = ["cell(0, 0) == '.'"]

[cells]
wall = "#"

[[sample]]
input = "1 3 5\n.##"
output = "2"
"##;

/// A folder with `walls.toml`, and `right`, its reference.
pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("walls.toml", WALLS);
    awk(&folder, "right", "print n <= k ? n : -1");
    folder
}

pub fn script(folder: &Folder, name: &str, text: &str) {
    let path = folder.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// A program that does `end` once it knows the walls `n`, the `cells` and `k`.
pub fn awk(folder: &Folder, name: &str, end: &str) {
    let count = r#"NR == 1 { cells = $1 * $2; k = $3; next } { n += gsub(/#/, "") }"#;
    script(folder, name, &format!("exec awk '{count} END {{ {end} }}'"));
}

fn stress(folder: &Folder, options: &str) -> Run {
    folder.gridproof(&format!("stress walls.toml mine --reference right {options}"))
}

/// Long enough for a busy machine. A test whose reference fails ends sooner.
const PATIENT: &str = "--time 60 --shrink-time 60";

#[test]
fn a_number_is_tried_where_the_answer_turns() {
    let folder = folder();
    awk(&folder, "mine", "print n < k || n < 3 && n == k ? n : -1");
    let json = stress(&folder, "--time 60 --shrink-time 0.5 --json").json();
    let walls = json["input"].as_str().unwrap().matches('#').count();
    assert!(json["input"].as_str().unwrap().contains(&format!(" {walls}\n.")), "{json}");
    assert_eq!(
        (&json["expected"], &json["actual"]),
        (&format!("{walls}\n").into(), &"-1\n".into())
    );
}

#[test]
fn a_slow_reference_leaves_large_cases_to_be_only_run() {
    let folder = folder();
    awk(&folder, "right", r#"if (cells > 20) system("sleep 9"); print n <= k ? n : -1"#);
    awk(&folder, "mine", "if (cells > 400) exit 3; print n <= k ? n : -1");
    let report = stress(&folder, "--time 60 --shrink-time 0.5").stdout;
    for text in ["crash: ", "Compared with the reference: ", "Only run, for crashes and timeouts"] {
        assert!(report.contains(text) && !report.contains("Expected"), "{report}");
    }
}

#[test]
fn a_reference_is_blamed_for_its_own_faults() {
    let folder = folder();
    awk(&folder, "mine", "print n <= k ? n : -1");
    awk(&folder, "right", "print n + 1");
    stress(&folder, PATIENT)
        .refused("the reference is at fault: it does not give a sample's output");
    awk(&folder, "right", "if (n > 2) exit 7; print n <= k ? n : -1");
    let error =
        stress(&folder, PATIENT).refused("the reference is at fault: it ended with exit status 7");
    assert_eq!(error.stderr.matches('#').count(), 3, "{error:?}");
}

#[test]
fn a_checker_accepts_rejects_or_is_at_fault() {
    let folder = folder();
    awk(&folder, "mine", r#"print (n <= k ? n : -1) ".0""#);
    assert_eq!(stress(&folder, "--shrink-time 0.1").status, 1);
    let is_equal = r#"grep -q '[.]' "$1" && test "$(cat "$2")" = "$(cat "$3").0" -o "$(cat "$2")" = "$(cat "$3")""#;
    script(&folder, "judge", is_equal);
    stress(&folder, "--checker judge --time 0.3").ok();
    script(&folder, "judge", r#"grep -q '[.]' "$2" || exit 0; echo "no <b>fractions" >&2; exit 2"#);
    let run = stress(&folder, "--checker judge --shrink-time 0.2 --html page.html");
    assert!(run.stdout.contains("The checker says: no <b>fractions"), "{run:?}");
    assert!(!fs::read_to_string(folder.path().join("page.html")).unwrap().contains("<b>fractions"));
    script(&folder, "judge", "exit 3");
    stress(&folder, "--checker judge")
        .refused("the checker is at fault: it ended with exit status 3");
}

#[test]
fn a_run_with_one_answer_is_called_weak() {
    let folder = Folder::new();
    let counted =
        "cases = 'counted'\nlines = 'rows cols'\nlimits = { rows = [1, 9], cols = [1, 9] }";
    folder.write("walls.toml", format!("[input]\n{counted}"));
    for name in ["mine", "right"] {
        script(&folder, name, r#"exec awk 'NR > 1 { print "Case " NR - 1 ": no" }'"#);
    }
    folder.write("many.in", folder.gridproof("generate walls.toml --cases 200").ok());
    let report = stress(&folder, "--time 0.1 --input many.in").ok();
    assert!(report.contains("Nearly every case had the answer `Case : no`"), "{report}");
}

#[test]
fn a_command_that_needs_rules_says_so() {
    let folder = folder();
    for command in ["solve", "verify", "explain", "faults", "extremes", "corpus add"] {
        folder
            .gridproof(&format!("{command} walls.toml"))
            .refused("needs rules, and walls has none");
    }
    folder.gridproof("export walls.toml set").refused("needs rules");
    folder.gridproof("stress walls.toml right").refused("name a right program with --reference");
    folder.gridproof("generate walls.toml --cases 2").refused("a walls file holds at most 1 case");
    folder.gridproof("generate walls.txt").refused("a puzzle file's name ends in `.toml`");
    folder
        .gridproof("stress walls.toml right --reference right --save walls.toml")
        .refused("walls.toml");
    assert_eq!(fs::read_to_string(folder.path().join("walls.toml")).unwrap(), WALLS);
}

#[test]
fn a_promise_that_cannot_be_kept_is_named() {
    let folder = Folder::new();
    let (shape, _) = WALLS.split_once("[[sample]]").unwrap();
    folder.write("walls.toml", shape.replace("cell(0, 0) == '.'", "rows * cols == 31"));
    folder.gridproof("generate walls.toml").refused("breaks the promise `rows * cols == 31`");
    folder.write("walls.toml", shape.replace("cell(0, 0) == '.'", "rows / (k - k)"));
    folder
        .gridproof("generate walls.toml")
        .refused("`rows / (k - k)` divides by zero on this case");
}

#[test]
fn a_draft_generates_files_that_it_validates() {
    let folder = Folder::new();
    folder.write("sample.in", "\u{feff}3 2\r\n0 -1 2\r\n0 0 0\r\n2 1\r\n2 -1\r\n0 0\r\n");
    folder.write("sample.out", "7\r\n8\r\n");
    let draft = folder.gridproof("init sample.in").ok();
    assert!(draft.contains("wall = [-1]") && draft.ends_with("\"\"\"\n7\n8\n\"\"\"\n"), "{draft}");
    folder.write("draft.toml", draft);
    folder.write("new.in", folder.gridproof("generate draft.toml").ok());
    assert_eq!(folder.gridproof("validate draft.toml new.in").ok(), "new.in: ok, 10 cases\n");
}

#[test]
fn a_shipped_file_is_listed_printed_and_used_as_a_copy() {
    let is_listed = |line: &str| line.starts_with("  cses-1193 ") && line.contains(" CSES 1193");
    assert!(gridproof("puzzles", "").ok().lines().any(is_listed));
    assert_eq!(gridproof("puzzles ORANGESrotting", "").ok().lines().count(), 2);
    gridproof("puzzles no such title", "").refused("no puzzle's name or title has");
    gridproof("puzzles corn", "").refused("has no puzzle file");
    let folder = Folder::new();
    let copy = folder.write("copy.toml", gridproof("puzzles cses-1193", "").ok());
    assert_eq!(gridproof(&format!("solve {}", copy.display()), "1 3\nB.A\n").ok(), "YES\n2\nLL\n");
    assert!(gridproof("completions bash", "").ok().contains("cses-1193"));
}

#[test]
fn any_right_route_passes_and_a_wrong_one_is_shown_where_it_goes_wrong() {
    let puzzle = PuzzleFile::shipped("cses-1193").unwrap();
    let report = |route: &str| {
        // Every other case goes to a solver that is right.
        let text = format!(
            r#"in=$(cat); test "$in" = "$1" && echo YES 3 {route} || echo "$in" | "$0" solve cses-1193"#
        );
        let program = Program::command("sh", ["-c", &text, GRIDPROOF, "2 3\nA.#\n..B"]);
        let stress = puzzle.stress().input(puzzle.parse_cases("2 3\nA.#\n..B").unwrap());
        stress.time(Default::default()).shrink_time(Default::default()).run(&program).unwrap()
    };
    assert!(["RDR", "DRR"].iter().all(|route| report(route).verdict() == Verdict::Ok));
    let wrong = report("RRD").to_string();
    assert!(wrong.contains("no legal way onto `#` (row 1, column 3) in move 2"), "{wrong}");
    assert!(wrong.contains("confirmed by bitset, naive, graph and lean"), "{wrong}");
}

#[test]
fn a_mistake_that_only_a_case_shows_exits_2_with_that_case() {
    let folder = Folder::new();
    let text = gridproof("puzzles hdu-1242", "").ok();
    folder.write("odd.toml", text.replace("[walker]", "[walker]\nmost = '999 + 1 / (rows - 3)'"));
    folder.gridproof("verify odd.toml").refused("`999 + 1 / (rows - 3)` divides by zero");
    let puzzle = PuzzleFile::load(folder.path().join("odd.toml")).unwrap();
    let error =
        puzzle.stress().run(&Program::command(GRIDPROOF, ["solve", "hdu-1242"])).unwrap_err();
    assert!(matches!(&error, StressError::Puzzle(text) if text.contains("\n\n3 1\n")), "{error}");
}

#[test]
fn the_report_has_the_command_that_repeats_it() {
    let folder = folder();
    let command = |options: &str| {
        let hunt = "stress walls.toml --reference right --json --shrink-time 0.01";
        let json = folder.gridproof(&format!("{hunt} {options}")).json();
        json["command"].as_str().unwrap().replace(hunt, "…")
    };
    assert_eq!(command("-- echo --seed"), "gridproof … --seed 1 -- echo --seed");
    assert_eq!(command("--seed 7 -- echo a;b"), "gridproof … --seed 7 -- echo 'a;b'");
}

#[test]
fn a_sample_for_init_has_a_stated_limit() {
    let folder = Folder::new();
    folder.write("long.in", "1 2\n..\n".repeat(200_000));
    folder.gridproof("init long.in").refused("long.in: a sample has at most 1 MiB");
}

#[test]
fn a_page_does_not_replace_the_puzzle_file() {
    let folder = Folder::new();
    let text = folder.gridproof("puzzles cses-1193").ok();
    let path = folder.write("a.toml", &text);
    folder.write("a.in", "1 2\nAB\n");
    folder.gridproof("explain a.toml a.in --html a.toml").refused("a.toml");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_puzzle_with_a_list_has_no_scenarios() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        r##"input = { lines = "rows cols a.row a.col b.row b.col\ngrid\nrows * v", limits = { rows = [1, 9], cols = [1, 9], v = [0, 1] } }
            cells.wall = "#"
            walker = { start = "place == a", goal = "place == b && v == 0" }
            output = {}
            sample = [{ input = "1 2 1 1 1 2\n..\n0", output = 1 }]"##,
    );
    folder.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    folder.write("a.scen", "version 1\n0 a.map 2 1 0 0 1 0 1\n");
    folder.gridproof("solve a.toml a.map --scen a.scen").refused("two points");
}

#[test]
fn layers_are_numbered_as_rows_and_columns_are() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        r#"input = { lines = "layers rows cols", count_from = 0, limits = { layers = [1, 3], rows = [1, 3], cols = [1, 3] } }
           walker = { start = "place == 0", goal = "place == last" }
           move = [{ by = "six" }]
           output = {}
           sample = [{ input = "2 1 1", output = 1 }]"#,
    );
    folder.write("a.in", "2 1 1");
    let text = folder.gridproof("explain a.toml a.in").ok();
    assert!(text.contains("layer 0") && !text.contains("layer 2"), "{text}");
}
