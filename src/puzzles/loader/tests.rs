//! What the loader says of each mistake and where, and the ways of saving a file that it forgives.

use super::*;
use crate::rules::Rulebook;

const FILE: &str = r##"title = "Maze"
[input]
lines = "rows cols n\ngrid"
limits = { rows = [1, 9], cols = [1, 9], n = [0, 5] }
[cells]
wall = "#"
once = "SG"
[walker]
start = "here == 'S'"
goal = "here == 'G'"
memory = { keys = [0, 3] }
[[move]]
cost = 1
[output]
found = "{answer}"
[[sample]]
input = """
2 3 0
S#G
...
"""
output = "4"
"##;

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match load(bytes.as_ref(), Origin::named("maze")) {
        Ok(_) => "it loads".to_owned(),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::PuzzleFile, "{error}");
            let place = error.place.map(|it| format!("{}:{} ", it.line, it.column));
            place.unwrap_or_default() + &error.message
        }
    }
}

/// The puzzle of `text`, which needs no sample, and its rules.
pub(crate) fn with_rules(text: &str) -> (Puzzle, Rulebook) {
    let puzzle =
        load(text.as_bytes(), Origin { needs_a_sample: false, ..Origin::named("maze") }).unwrap();
    let root = document::parse(text).unwrap();
    let file = Value::root(text, &root).map().unwrap();
    let walker = file.get("walker").unwrap().map().unwrap();
    let rules = rules::rulebook(file, walker, puzzle.shape()).unwrap();
    (puzzle, rules)
}

/// Each entry replaces a part of [`FILE`], and gives the line, the column and the message.
#[track_caller]
fn assert_refusals(table: &[(&str, &str, &str)]) {
    let misses = table.iter().filter_map(|&(part, slip, expected)| {
        assert!(FILE.contains(part), "{part}");
        let found = refusal(FILE.replacen(part, slip, 1));
        (found != expected)
            .then(|| format!("\n{slip:.60}\n  expected {expected}\n     found {found}"))
    });
    let misses = String::from_iter(misses);
    assert!(misses.is_empty(), "{misses}");
}

#[test]
#[rustfmt::skip]
fn a_key_that_is_unknown_missing_or_of_the_wrong_type_is_named() {
    assert_refusals(&[
        ("wall =", "walls =", "6:1 unknown key `walls`; did you mean `wall`?"),
        ("[walker]", "[wlaker]", "8:2 unknown key `wlaker`; did you mean `walker`?"),
        ("[[move]]", "[[moves]]", "12:3 unknown key `moves`; did you mean `move`?"),
        ("cost = 1", "most = 1", "13:1 unknown key `most`; it belongs under `walker`"),
        ("cost = 1", "title = 'a'", "13:1 unknown key `title`; it belongs at the top of the file"),
        ("found", "print", "15:1 unknown key `print`; expected one of `any_route`, `blank_between`, `found`, `heading`, `none`, `unit`"),
        ("start = \"here == 'S'\"", "", "8:2 `walker` lacks `start`, as in `start = \"here == 'S'\"`"),
        ("wall = \"#\"", "wall = 1", "6:8 `wall` takes symbols, as in `\"#*\"`, `[0, -1]` or `{ range = [0, 99] }`"),
        ("wall =", "spaced = 1\nwall =", "6:10 `spaced` takes `true` or `false`"),
        ("cost = 1", "cost = 1.5", "13:8 `cost` takes a whole number, or an expression in quotes"),
        ("lines", "cases = 'until_eof'\nlines", "3:9 `cases` cannot be `until_eof`; did you mean `until-eof`?"),
        ("cost = 1", "by = 'king'", "13:6 `by` cannot be `king`; expected one of `eight`, `four`, `knight`, `six`, `square N`, `stay`, `twin`"),
        ("cost = 1", "by = [[1]]", "13:7 an offset is `[row, col]` or `[layer, row, col]`"),
        ("cost = 1", "by = [0, 1]", "13:7 `by` takes a name such as `\"eight\"`, or offsets such as `[[0, 1], [1, 0]]`"),
    ]);
    assert_eq!(refusal(""), "the file lacks `[input]`; `gridproof init SAMPLE` drafts one");
}

#[test]
#[rustfmt::skip]
fn lines_and_limits_must_fit_each_other() {
    assert_refusals(&[
        (", n = [0, 5]", "", "4:1 `limits` lacks `n`, as in `n = [1, 100]`"),
        ("cols = [1, 9]", "colz = [1, 9]", "4:27 `lines` has no number `colz`; did you mean `cols`?"),
        ("[0, 5]", "[5, 0]", "4:46 the least is above the most"),
        ("[0, 5]", "5", "4:46 `n` takes `[least, most]`"),
        ("[0, 5]", "[0, 'rows % 2']", "4:50 a limit may use + - * / ^, `min` and `max`; write any other in `promises`"),
        ("[0, 5]", "[0, 1e19]", "4:50 `n` takes a whole number that fits 64 bits"),
        ("rows = [1, 9]", "rows = [0, 9]", "4:19 the least of a size is from 1 to 8,192"),
        ("[1, 9], cols = [1, 9]", "[1, 1], cols = [1, 1]", "4:1 even the largest grid has no room for all that must stand in it"),
        ("cols n\\n", "cols n n\\n", "3:22 `n` is given twice"),
        ("n\\ngrid", "n grid", "3:22 `grid` stands alone on its line"),
        ("rows cols n\\ngrid", "rows n\\ngrid\\ncols", "3:24 `cols` must come before `grid`"),
        ("rows cols n\\ngrid", "cols\\ngrid\\nn", "3:1 `lines` lacks `rows`, whose limits differ, so `grid` must come last"),
        ("lines = \"rows", "cases = 'until-zeros'\nblank_between = true\nlines = \"", "5:1 `lines` lacks `rows`, whose limits differ, so the line of zeros would pass for a row"),
        ("rows cols n", "row cols n", "3:10 `row` is the walker's place; the sizes are `layers`, `rows` and `cols`"),
        ("cols n", "cols n s.row", "3:1 `lines` lacks `s.col`"),
        ("cols n", "cols n s.x", "3:22 `s.x` is no coordinate; a point has `.row` and `.col`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_symbol_stands_once_in_cells_and_before_any_rule_names_it() {
    assert_refusals(&[
        ("\"SG\"", "\"SG#\"", "7:11 the symbol `#` is given twice: it is already in `wall`"),
        ("\"SG\"", "\"SG.\"", "7:11 the symbol `.` is given twice: it is already in `open`, which is `\".\"` unless it is given"),
        ("\"SG\"", "\"S G\"", "7:10 the symbol ` ` parts two others; symbols are written with nothing between them, and a space that is one comes first"),
        ("\"#\"", "[-1]", "6:9 the symbol `-1` is longer than a character, which needs `spaced = true`"),
        ("\"#\"", "['#', 35]", "6:14 the symbol `35` has the value 35 in expressions, as `#` does"),
        ("wall = \"#\"", "walled = true", "6:1 a walled border needs a `wall` symbol"),
        ("cost = 1", "onto = '.x'", "13:10 the symbol `x` is not in `[cells]`; expected one of `#`, `.`, `G`, `S`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_slip_in_the_rules_is_underlined_inside_its_string() {
    assert_refusals(&[
        ("here == 'G'", "here = 'G'", "10:14 `=` is no operator; equality is `==`"),
        ("here == 'G'", "there == 'G'", "10:9 `there` is known only in a move's `if`, `cost` and `set`"),
        ("cost = 1", "cost = '''\n1 +\n  kyes'''", "15:3 unknown name `kyes`; did you mean `keys`?"),
        ("cost = 1", "by = 'square m'", "13:14 unknown name `m`; did you mean `n`?"),
        ("cost = 1", "set = { key = 1 }", "13:9 `memory` has no variable `key`; did you mean `keys`?"),
        ("keys =", "n =", "11:12 `n` is in `lines` already"),
        ("keys =", "dir =", "11:12 `dir` has a meaning of its own in expressions; choose another name"),
        ("== 'G'\"", "== keys\"\nfind = 'count'", "10:8 with this `find`, the goal is a set of cells and cannot use the memory"),
        ("lines", "promises = ['reachible']\nlines", "3:14 unknown promise `reachible`; did you mean `reachable`?"),
        ("{answer}", "YES\\n{anser}", "15:16 unknown name `anser`; did you mean `answer`?"),
        ("{answer}", "{answer", "15:10 this brace has no partner; write it twice to print it"),
        ("found = \"{answer}", "none = \"{route}", "15:10 `{route}` needs a nearest goal that was found"),
        ("cost = 1\n[output]\nfound = \"{answer}", "by = 'eight'\n[output]\nfound = \"{route}", "15:11 `{route}` spells only single four-way steps; `{cells}` takes any moves"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_sample_must_fit_the_shape_and_the_rules() {
    assert_refusals(&[
        ("S#G\n", "S#x\n", "19:3 the sample does not fit: stray character `x`; a cell is one of `.` `#` `S` `G`"),
        ("...\n", "....\n", "20:1 the sample does not fit: row 2 has 4 cells, but the header says 3"),
        ("lines", "promises = ['n > 0']\nlines", "19:1 the sample does not fit: the case breaks the promise `n > 0`"),
        ("cost = 1", "cost = '1 / n'", "18:1 on this sample, the puzzle file's `1 / n` divides by zero"),
        ("\"4\"", "\"5\"", "22:1 by the rules, the output for this sample is `4`"),
        ("\"4\"", "\"4 4\"", "22:1 by the rules, the output for this sample is `4`"),
        ("output = \"4\"", "", "16:3 `sample` lacks `output`, as in `output = \"4\"`"),
        (&FILE[FILE.find("[[sample]]").unwrap()..], "", "14:2 a file with rules needs a `[[sample]]`, to hold them to"),
    ]);
    assert_eq!(
        refusal(FILE.replace("{answer}", "{route}").replace("\"4\"", "\"RR\"")),
        "22:1 by the rules, the output for this sample is `DRRU`; the sample's route has no legal way onto `#` (row 1, column 2) in move 1"
    );
}

#[test]
#[rustfmt::skip]
fn sizes_and_nesting_are_bounded() {
    let variables = String::from_iter((0..16).map(|it| format!("v{it:02} = [0, 0], "))) + "keys =";
    assert_refusals(&[
        ("[input]", &format!("#{}\n[input]", " ".repeat(MOST_BYTES)), "a puzzle file has at most 256 KiB"),
        ("[[move]]", &"[[move]]\n".repeat(65), "76:1 `move` has at most 64 entries"),
        ("keys =", &variables, "11:236 `memory` has at most 16 variables"),
        ("cost = 1", &format!("by = [{}]", "[0,1],".repeat(1025)), "13:6151 `by` has at most 1024 entries"),
        ("cost = 1", &format!("cost = '{}1'", "(".repeat(50_000)), "13:50 an expression nests at most 40 deep"),
    ]);
    for nest in ["[", "{ a = "] {
        let message = refusal(format!("title = {}", nest.repeat(30_000)));
        assert!(message.contains("this is not TOML"), "{message}");
    }
    let no_grid = "input.lines = 'side'\ninput.limits.side = [1, 9]\nsample.input = '8000'";
    assert!(refusal(no_grid).starts_with("3:8 the samples are too large"), "{}", refusal(no_grid));
}

#[test]
#[rustfmt::skip]
fn a_shape_that_cannot_be_read_or_meant_is_refused() {
    const SIZES: &str = "rows = [1, 9], cols = [1, 9]";
    const LAYERS: &str = "layers = [1, 3], rows = [1, 9], cols = [1, 9]";
    const PLAIN: &str = "rows cols/grid";
    let many = format!("cells = {{ spaced = true, other = {:?} }}", Vec::from_iter(100..350));
    let walker = "walker = { start = 1, goal = 1 }";
    let routes = format!("{walker}\noutput.found = '{{route}} {{route}}'");
    for (lines, limits, more, ending) in [
        (PLAIN, SIZES, "input.most_cases = 2", "takes only 1, unless `cases` is given"),
        (PLAIN, SIZES, "input.cases = 'counted'\ninput.most_cases = 0", "a number from 1 to 4,294,967,295"),
        ("rows side", SIZES, "", "`side` is both `rows` and `cols`"),
        ("side cols", SIZES, "", "`side` is both `rows` and `cols`"),
        ("rows cols a.row a.col a", SIZES, "", "names both a number and a point"),
        ("rows cols a a.row", SIZES, "", "names both a number and a point"),
        ("rows cols 1a", SIZES, "", "is no name: write a letter, then letters, digits and `_`"),
        ("rows cols a.row a.col", "a = [1, 2]", "", "a point needs no limits"),
        ("layers rows cols a.row a.col", LAYERS, "", "`lines` lacks `a.layer`"),
        ("layers rows cols", SIZES, "", "lacks `layers`, as in `layers = [1, 100]`"),
        ("layers side", "layers = [2, 2], side = [8192, 8192]", "", "at most 67,108,864 cells"),
        ("side", "side = [8192, 8192]", "", "it loads"),
        ("grid", "side = [1, 9]", "", "it loads"),
        ("blank", SIZES, "", "`lines` is empty"),
        ("rows", SIZES, "", "and has no `grid` to show it"),
        ("cols/grid", LAYERS, "", "`rows`, whose limits differ, so layers cannot be told apart"),
        ("layers cols/grid", LAYERS, "", "`rows`, whose limits differ, so layers cannot be told apart"),
        (PLAIN, LAYERS, "", "it loads"),
        ("grid", "layers = [1, 3], side = [1, 9]", "", "it loads"),
        ("cols/grid", SIZES, "input.cases = 'counted'", "which can hold only one case"),
        (PLAIN, LAYERS, "input.cases = 'counted'\ninput.blank_between = true", "which can hold only one case"),
        ("grid", "rows = [2, 2], cols = [2, 2]", "input.cases = 'until-zeros'", "a case begins with a line of numbers"),
        ("rows cols", SIZES, "cells.once = 'S'", "but `[cells]` asks for others"),
        ("rows cols", SIZES, "cells = { wall = '#', walled = true }", "but `[cells]` asks for others"),
        (PLAIN, SIZES, "cells.wall = ['ab']", "takes symbols, as in `\"#*\"`, `[0, -1]` or `{ range = [0, 99] }`"),
        (PLAIN, SIZES, "cells = { open = 'o', wall = 'o' }", "it is already in `open`"),
        (PLAIN, SIZES, &many, "is one too many; the most is 250"),
        (PLAIN, SIZES, "cells = { spaced = true, open = [-1], other = { range = [0, 1e18] } }", "`249` is one too many; the most is 250"),
        (PLAIN, SIZES, "cells.open = { range = [5, 4] }", "`range` takes `[least, most]`"),
        (PLAIN, SIZES, "cells.open = { rnage = [0, 4] }", "did you mean `range`?"),
        (PLAIN, SIZES, "cells.open = { range = [9, 10] }", "needs `spaced = true`"),
        (PLAIN, SIZES, "input.promises = ['reachable']", "needs a `[walker]` with `start` and `goal`"),
        (PLAIN, SIZES, "input.promises = ['rows +']", "but the expression ends"),
        (PLAIN, SIZES, "walker.start = 1", "lacks `goal`, as in `goal = \"here == 'G'\"`"),
        (PLAIN, SIZES, &routes, "stands only once"),
    ] {
        let lines = lines.replace('/', "\\n");
        let message = refusal(format!("input.lines = \"{lines}\"\ninput.limits = {{ {limits} }}\n{more}"));
        assert!(message.ends_with(ending), "{lines}, {more:.80}: {message}");
    }
}

#[test]
fn a_side_beyond_the_largest_is_cut_down_with_one_note() {
    for (limits, notes) in
        [("side = [1, 8192]", 0), ("side = [1, 1e5]", 1), ("rows = [1, 1e5], cols = [1, 8193]", 2)]
    {
        let file: Puzzle =
            format!("input = {{ lines = 'grid', limits = {{ {limits} }} }}").parse().unwrap();
        assert_eq!((file.shape().max_side(), file.notes.len()), (8192, notes), "{limits}");
    }
}

#[test]
fn a_side_that_is_not_written_is_fixed_by_equal_limits() {
    let file: Puzzle = r#"input = { lines = "cols\ngrid", limits = { rows = [2, 2], cols = [2, 2] } }"#.parse().unwrap();
    assert!(file.parse_cases("3\n...\n...").is_ok(), "a written side may pass its limits");
    assert!(file.parse_cases("2\n..\n..\n..").is_err());
}

#[test]
fn the_samples_are_refused_before_their_searches_take_long() {
    let sample = "[[sample]]\ninput = \"2 3 0\\nS#G\\n...\"\noutput = 4\n";
    // Each sample could take a quarter of all the moves that are allowed, or else far more.
    let file = |keys: u64, samples| {
        FILE.replace("[0, 3]", &format!("[1, {keys}]")) + &sample.repeat(samples)
    };
    assert_eq!(refusal(file(699_050, 3)), "it loads");
    assert!(refusal(file(699_050, 4)).contains("the samples are too large"));
    assert_eq!(refusal(file(1 << 40, 4)), "it loads");
}

#[test]
fn the_case_of_a_sample_that_differs_is_named() {
    let file =
        FILE.replace("lines", "cases = 'until-eof'\nlines").replace("{answer}", "#{case} {answer}");
    let message =
        refusal(file.replace("...\n", "...\n1 2 0\nSG\n").replace("\"4\"", "'#1 4 #2 9'"));
    assert!(message.ends_with("the output for case 2 of this sample is `#2 1`"), "{message}");
}

#[test]
fn a_file_on_disk_keeps_its_title_text_and_argument_and_is_never_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.toml");
    let padded = |bytes: usize| format!("{FILE}#{}", " ".repeat(bytes - FILE.len() - 1));
    std::fs::write(&path, padded(MOST_BYTES)).unwrap();
    let file = Puzzle::load(&path, Some("it".to_owned())).unwrap();
    assert_eq!((file.title.as_deref(), file.argument.as_deref()), (Some("Maze"), Some("it")));
    assert_eq!(file.source, Some(padded(MOST_BYTES)));
    std::fs::write(&path, padded(MOST_BYTES + 1)).unwrap();
    assert!(Puzzle::load(&path, None).unwrap_err().message.ends_with("at most 256 KiB"));
}

#[test]
fn a_file_may_be_saved_in_any_usual_way() {
    let saved = |text: &str| {
        let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
        [
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            windows.into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(' ', "\t").into_bytes(),
            text.trim_end().into(),
        ]
    };
    for bytes in saved(FILE) {
        assert_eq!(refusal(bytes), "it loads");
    }
    for bytes in saved(&FILE.replace("once", "onse")) {
        assert_eq!(refusal(bytes), "7:1 unknown key `onse`; did you mean `once`?");
    }
}

#[test]
fn what_a_word_processor_does_to_a_file_is_named() {
    for (part, slip, place, cause) in [
        ("\"#\"", "“#”", "6:", "the line has curly quotes"),
        ("wall =", "wall\u{a0}=", "6:", "the line has a no-break space"),
        ("'S'", "‘S’", "9:18", "a symbol stands in straight single quotes, as in `'#'`"),
    ] {
        let message = refusal(FILE.replacen(part, slip, 1));
        assert!(message.starts_with(place) && message.ends_with(cause), "{message}");
    }
}

#[test]
fn no_cut_or_stray_byte_makes_the_loader_panic() {
    for at in 0..FILE.len() {
        let (before, after) = FILE.as_bytes().split_at(at);
        crate::fuzzing::load_puzzle_file(before);
        crate::fuzzing::load_puzzle_file(
            &[before, ["", "é", "\\u001b"][at % 3].as_bytes(), &after[1..]].concat(),
        );
    }
}

#[test]
fn a_list_does_not_hide_a_variable_of_the_same_name() {
    let file = FILE.replace("grid\"\nlimits = {", "grid\\nn * keys\"\nlimits = { keys = [0, 1],");
    assert_eq!(
        refusal(file.replace("== 'G'", "== 'G' && keys")),
        "11:12 `keys` is in `lines` already"
    );
}

#[test]
fn a_list_may_have_a_long_fixed_count_and_a_query_a_power_of_its_numbers() {
    let (puzzle, _) = with_rules(
        "input = { lines = \"rows cols\\n100000 * k\", limits = { rows = [1, 9], cols = [1, 9], k = [0, 3] } }
         walker = { start = 'place == k²', goal = 'place == last' }
         output = {}",
    );
    assert!(puzzle.shape().queries.is_some());
}
