use super::*;
use crate::cases::read::validate;
use crate::puzzles::shipped::Shipped;

fn drafted(inputs: &[&str]) -> Result<String, String> {
    draft(&Vec::from_iter(
        inputs.iter().map(|&input| Sample { input: input.to_owned(), output: None }),
    ))
}

/// The draft without its comments and samples, on one line.
fn summary(input: &str) -> String {
    let text = drafted(&[input]).unwrap();
    let lines = text.lines().take_while(|line| *line != "[[sample]]");
    let lines = lines.filter(|line| {
        !line.is_empty() && !line.starts_with(['#', '[']) && !line.contains("\"\"\"")
    });
    lines.collect::<Vec<_>>().join("; ").replace('"', "")
}

#[test]
fn each_kind_of_file_is_recognised() {
    for (input, expected) in [
        (
            "2 3\nS.#\n..G\n",
            "cases = one; rows cols; grid; limits = { rows = [2, 5], cols = [2, 5] }; open = .; wall = #; once = GS",
        ),
        ("3 1\n2 0 3\n1 2\n3\n2\n0 0\n", "cases = until-zeros; cols rows; grid"),
        (
            "2\n1 2 7\n.#\n2 1 90\n.\n#\n",
            "cases = counted; rows cols k; grid; limits = { rows = [1, 5], cols = [1, 5], k = [1, 90] }",
        ),
        ("1 2\n.#\n\n1 3\n..#\n", "cases = until-eof; blank_between = true; rows cols; grid"),
        (
            "2\n.#\n..\n0 0 1 1\n",
            "cases = one; side; grid; from.row from.col to.row to.col; count_from = 0",
        ),
        (
            "2\n8\n0 0\n7 0\n9\n1 1\n8 8\n",
            "cases = counted; side; from.row from.col; to.row to.col; count_from = 0",
        ),
        ("2 1 3\nS.#\n\n..E\n\n0 0 0\n", "cases = until-zeros; layers rows cols; grid; blank;"),
        (
            "3 2 2\n0 -1 1\n0 0 1\n0 0 0\n1 0 0\n",
            "cases = one; blank_between_layers = false; cols rows layers; grid",
        ),
        ("..#\n#..\n", "cases = one; grid; limits = { rows = [2, 5], cols = [2, 5] }"),
    ] {
        assert!(summary(input).starts_with(expected), "{input}\n{}", summary(input));
    }
}

#[test]
fn each_symbol_gets_its_likeliest_role() {
    for (rows, expected) in [
        ("3 4\n####\n#S.#\n####", "open = .; wall = #; once = S"),
        ("3 4\n####\n#S..\n####", "open = .; wall = #; once = S"),
        ("2 4\n####\n####", "open = .; wall = #"),
        ("2 4\n~~=~\n~@~~", "open = ~; once = =@"),
        ("2 4\n##=#\n#~~#", "open = ~; wall = #; once = ="),
        ("1 3\nS=G", "open = .; wall = #; once = =GS"),
        ("2 4\n.aA.\n@.xz", "open = .; wall = x; once = @z; other = Aa"),
        ("2 4\n.ab.\n@.c$", "open = .; wall = #; once = $@; other = abc"),
        ("1 4\n.bc.", "open = .; wall = #; once = bc"),
        ("2 3\n1 2 3\n4 5 16", "spaced = true; open = [1, 2, 3, 4, 5, 16]"),
        ("2 2\n10 20\n30 40", "spaced = true; open = [10, 20, 30, 40]"),
        ("2 2\n0 -1\n0 0", "spaced = true; open = 0; wall = [-1]"),
    ] {
        assert_eq!(summary(rows).split_once("}; ").unwrap().1, expected, "{rows}");
    }
}

#[test]
fn numbers_are_sides_points_or_neither() {
    for (input, expected) in [
        ("7 2 2 3\n..#\n#..\n\n..#\n#..", "k layers rows cols; grid"),
        ("1 2 2\n..\n.#", "k rows cols; grid"),
        ("2 2 2\n..\n.#", "rows cols k; grid"),
        ("9\n2 3\n...\n.#.", "k; rows cols; grid"),
        ("2\n5 3\n..#\n...", "rows; k cols; grid"),
        // The first pair is on a wall in one sample, and the last outside the grid in the other.
        ("2 3\n1 3 2 2\n..#\n...", "rows cols; k t from.row from.col; grid"),
        ("2 3\n1 2 2 4\n..#\n...", "rows cols; from.row from.col k t; grid"),
        ("2 3 2 1\n...\n#..", "rows cols k t; grid"),
    ] {
        assert!(
            summary(input).starts_with(&format!("cases = one; {expected};")),
            "{}",
            summary(input)
        );
    }
}

#[test]
fn a_count_of_one_is_only_a_guess_and_a_long_sample_is_left_out() {
    let doubts = |input: &str| drafted(&[input]).unwrap().contains("GUESS: the first line counts");
    assert!(doubts("1\n2 3\n...\n.#.") && !doubts("2\n1 2\n.#\n1 3\n..#"));
    let is_left_out = |rows| {
        let input = format!("{rows} 999\n{}", (".".repeat(999) + "\n").repeat(rows));
        let samples = [Sample { input, output: Some("0".repeat(2000)) }];
        draft(&samples).unwrap().contains("A sample is left out")
    };
    assert_eq!([2, 86].map(is_left_out), [false, true]);
}

#[test]
fn the_draft_of_a_real_sample_validates_it() {
    for shipped in Shipped::all() {
        let puzzle = shipped.load().unwrap();
        let input = &puzzle.corpus.iter().find(|file| file.name == "sample.in").unwrap().bytes;
        let file: Puzzle = drafted(&[str::from_utf8(input).unwrap()]).unwrap().parse().unwrap();
        let sides = |file: &Puzzle| {
            Vec::from_iter(file.parse_cases(input).unwrap().iter().map(|it| it.header().sides))
        };
        assert_eq!(sides(&file), sides(&puzzle), "{}", shipped.name);
        let printed = crate::model::print_cases(&file.parse_cases(input).unwrap());
        validate(&file, printed.as_bytes(), &mut |it| panic!("{}: {}", shipped.name, it.message))
            .unwrap();
    }
}

#[test]
fn a_second_sample_settles_a_guess() {
    let square = "2 2\n..\n.#\n";
    assert!(drafted(&[square]).unwrap().contains("GUESS: `rows` comes before `cols`"));
    let both = drafted(&[square, "3 1\n..#\n"]).unwrap();
    assert!(both.contains("\ncols rows\n") && !both.contains("comes before"), "{both}");
}

#[test]
fn quotes_and_backslashes_are_symbols_like_any_other() {
    let input = "2 3\n\"\"\"\n\\.\\\n";
    let file: Puzzle = drafted(&[input]).unwrap().parse().unwrap();
    assert_eq!(file.parse_cases(input).unwrap()[0].to_string(), input);
}

#[test]
fn lists_and_words_are_not_taken_for_grids_and_their_drafts_validate_them() {
    for (input, expected) in [
        (
            "4\n0 0 2\n2 1 2\n1 1 2\n0 3 5\n",
            "cases = one; n; n * a b c; limits = { n = [1, 5], a = [0, 5],",
        ),
        (
            "5,4\n4,2\n3,0\n",
            "cases = one; n * a,b; limits = { n = [1, 5], a = [1, 5], b = [0, 5] }",
        ),
        ("3\n2 3 1 3 0\n2 3 1 3 1\n5 5 3 4 1\n", "cases = counted; rows cols "),
        (
            "2 3\nS.#\n..T\n3\n1 1 3\n1 2 5\n2 1 9\n",
            "cases = one; rows cols; grid; n; n * at.row at.col a;",
        ),
        ("2\n1 3\n*a$\ncz\n1 2\n.$\n0\n", "cases = counted; rows cols; grid; word;"),
        ("2 2\n.#\n..\n5\n9 8 7 6 5\n", "cases = one; rows cols; grid; n; a[n];"),
    ] {
        assert!(summary(input).starts_with(expected), "{input}\n{}", summary(input));
        let file: Puzzle = drafted(&[input]).unwrap().parse().unwrap();
        validate(&file, input.as_bytes(), &mut |it| panic!("{input}: {}", it.message)).unwrap();
    }
}

#[test]
fn a_list_that_happens_to_be_square_is_offered_as_one() {
    let draft = drafted(&["3\n0 0 2\n2 1 2\n0 3 5\n"]).unwrap();
    assert!(
        draft.contains("# GUESS: these lines are a square grid. If they are a list"),
        "{draft}"
    );
}

#[test]
fn a_space_is_drafted_as_ground_and_doors_only_as_a_comment() {
    for input in ["3 5\n#####\n#S E#\n#####\n", "2 4\n S# \n# E\n"] {
        assert!(summary(input).ends_with("open =  ; wall = #; once = ES"), "{}", summary(input));
    }
    assert!(
        drafted(&["3 3\n#S#\n#.#\n#E#\n"]).unwrap().contains("# walled = true\n# doors = \"ES\"\n")
    );
}

#[test]
fn what_is_no_sample_is_refused() {
    assert_eq!(drafted(&[" \n"]).unwrap_err(), "the sample is empty");
    let error = drafted(&["2 3\n...\n..\n"]).unwrap_err();
    assert!(error.starts_with("no shape fits: line 3, `..`,"), "{error}");
}

#[test]
fn a_pasted_example_is_drafted_as_a_function() {
    for (example, lines) in [
        ("Input: grid = [[0,1],[0,0]], k = 1\nOutput: 2", "grid; k;"),
        (
            "maze = [[\"+\",\".\"],[\".\",\".\"]], entrance = [1,0]",
            "grid; [entrance.row,entrance.col];",
        ),
        ("[\"@.a\",\"#.A\"]", "grid;"),
        ("Input: heights = [[1,2,2],[3,8,2],[5,3,5]]\nOutput: 2", "grid;"),
    ] {
        let text = drafted(&[example]).unwrap();
        let joined = text.replace('\n', "; ");
        assert!(joined.contains("function = ") && joined.contains(lines), "{text}");
        text.parse::<crate::model::Puzzle>().unwrap();
    }
}

#[test]
fn a_draft_points_out_what_its_sample_cannot_decide() {
    for (input, hint) in [
        ("3 3 2\n7 9\n1..\n...\n..2\n", "write `a[k]` there"),
        ("grid = [[0,1],[0,0]]", "limits for `side`"),
        ("2 2\n3 40\n7 9\n", "range = [1, 40]"),
    ] {
        assert!(drafted(&[input]).unwrap().contains(hint), "{}", drafted(&[input]).unwrap());
    }
}

#[test]
fn samples_that_no_draft_can_hold_are_refused_with_their_cause() {
    let widths = ["2 2\n..\n.#\n7 8 9\n7 8 9\n9 9 9\n7 7 7", "2 3\n...\n.#.\n7 8\n7 8\n9 9\n8 8"];
    let long = "1 2\n".repeat(10_001);
    for (samples, cause) in [
        (&widths[..], "no shape fits all the samples"),
        (&[r#"grid = [["ab","cd"],["ab","ab"]]"#], "argument 1 is no grid"),
        (&[&long], "more than 10,000 lines"),
    ] {
        let error = drafted(samples).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
