//! `gridproof solve`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridproof::{Generator, Puzzle, Superbot, print_cases};

use crate::program::{Folder, command, corpus_folder, gridproof, name};

crate::for_every_puzzle!(
    each_engine_prints_the_answers_of_the_corpus,
    a_long_file_has_the_same_answers_however_it_is_read
);

fn each_engine_prints_the_answers_of_the_corpus<P: Puzzle>() {
    let paths = fs::read_dir(corpus_folder::<P>()).unwrap().map(|entry| entry.unwrap().path());
    for answers in paths.filter(|path| path.extension().is_some_and(|extension| extension == "ans"))
    {
        let (input, expected) = (
            fs::read(answers.with_extension("in")).unwrap(),
            fs::read_to_string(&answers).unwrap(),
        );
        for engine in ["bitset", "naive", "graph", "lean"] {
            let actual =
                gridproof(&format!("solve {} --engine {engine}", name::<P>()), &input).ok();
            assert!(
                actual.split_whitespace().eq(expected.split_whitespace()),
                "{engine} on {answers:?}: {actual}"
            );
        }
    }
}

/// The file is long enough to be cut into chunks, and has flaws that make the fast path hand over.
fn a_long_file_has_the_same_answers_however_it_is_read<P: Puzzle>() {
    let cases: Vec<_> = (0..300).map(|index| Generator::<P>::new().case(1, index)).collect();
    let text = print_cases(&cases);
    let answers = gridproof(&format!("solve {} --engine naive", name::<P>()), &text).ok();
    let body = text.split_once('\n').unwrap().1;
    let times = 1_000_000 / body.len() + 1;
    let (folder, half) = (Folder::new(), body.repeat(times));
    let count = 600 * times;

    let clean = format!("{count}\n{half}{half}");
    let crlf_later = format!("{count}\n{half}{}", half.replace('\n', "\r\n"));
    for text in [&clean, &crlf_later] {
        folder.write("long.in", text);
        for threads in [1, 3] {
            let solve = format!("solve {} --threads {threads}", name::<P>());
            assert!(
                folder.gridproof(&format!("{solve} long.in")).ok() == answers.repeat(2 * times),
                "{solve} long.in"
            );
            assert!(
                gridproof(&solve, text).ok() == answers.repeat(2 * times),
                "{solve} from a pipe"
            );
        }
    }

    let line = half.lines().count() + 2;
    for (text, error) in [
        (
            format!("{count}\n{half}?\n{half}"),
            format!("case {}, line {line}, column 1", count / 2 + 1),
        ),
        (
            format!("{}\n{half}{half}", count / 2),
            format!("line {line}, column 1: the count line says"),
        ),
    ] {
        folder.write("bad.in", text);
        let run = folder.gridproof(&format!("solve {} bad.in", name::<P>())).refused(&error);
        assert!(run.stdout == answers.repeat(times), "earlier answers are printed");
    }
}

#[test]
fn bad_input_names_the_case_the_line_and_the_rule_after_the_earlier_answers() {
    for (second, error) in [
        (
            "3 3\n#S#\n#.\n#E#\n",
            "case 2, line 8, column 1: row 2 has 2 cells, but the header says 3",
        ),
        ("3 3\n#S#\n#x#\n#E#\n", "case 2, line 8, column 2: stray character `x`"),
        ("3 3\n#S#\n#.#\n###\n", "case 2, line 6, column 1: the case has no exit `E`"),
        ("3 3\n#S#\n#.S\n#E#\n", "case 2, line 8, column 3: a second start `S`"),
        ("3 3\n#S#\n..#\n#E#\n", "case 2, line 8, column 1: a hole in the border"),
        ("3 3\n#S#\n###\n#E#\n", "case 2, line 6, column 1: the exit `E` cannot be reached"),
        ("3 3\n#S#\n#.#\n", "case 2, line 8, column 4: the file ends after 2 of 3 rows"),
    ] {
        for engine in ["bitset", "naive", "graph", "lean"] {
            let run = gridproof(
                &format!("solve corn --engine {engine}"),
                format!("2\n3 3\n#S#\n#.#\n#E#\n{second}"),
            );
            assert_eq!(run.refused(error).stdout, "3 3 3\n");
        }
    }
}

#[test]
fn the_reference_engines_refuse_what_is_too_large_for_them() {
    let input = format!(
        "1\n200 200 50\n@{}\n{}{}$\n",
        ".".repeat(199),
        format!("{}\n", ".".repeat(200)).repeat(198),
        ".".repeat(199)
    );
    gridproof("solve superbot --engine naive", &input).refused("too large for naive");
    gridproof("solve superbot --engine graph", &input).refused("too large for graph");
    let table = gridproof("verify superbot -", &input).ok();
    assert!(table.contains("bitset, naive (only 0), graph (only 0), lean\n"), "{table}");
    let answer = gridproof("solve superbot", &input).ok();
    assert!(answer.trim().parse::<u32>().unwrap() >= 398);
    assert_eq!(gridproof("solve superbot --engine lean", &input).ok(), answer);
}

#[test]
fn an_answer_comes_as_soon_as_its_case_and_a_closed_pipe_is_quiet() {
    let mut child = command("solve superbot")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1000000\n2 2 1\n@.\n$.\n").unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "2\n");

    let case = Generator::<Superbot>::new().case(1, 0).to_string();
    while stdin.write_all(case.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn scenarios_are_answered_by_every_engine_and_errors_name_their_file() {
    let folder = Folder::new();
    folder.write("a.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n...\r\n");
    folder.write("a.scen", "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t2.8\n0 a.map 3 2 0 0 3 0 1\n");
    for engine in ["bitset", "naive", "graph"] {
        let run = folder.gridproof(&format!("solve path a.map --scen a.scen --engine {engine}"));
        assert_eq!(
            run.refused("a.scen: line 3, column 17: the goal's x must be from 0 to 2").stdout,
            "4\n"
        );
    }
    folder
        .gridproof("solve path a.scen --scen a.map")
        .refused("a.scen: line 1, column 1: a Moving AI map begins");
    folder.gridproof("solve corn a.map --scen a.scen").refused("as `eight-way` is and corn is not");
    for (puzzle, length) in [("eight-way", "4.00000\n"), ("eight-way-cutting-route", "2.82843\n")] {
        for engine in ["bitset", "naive", "graph"] {
            let run =
                folder.gridproof(&format!("solve {puzzle} a.map --scen a.scen --engine {engine}"));
            assert_eq!(run.refused("a.scen: line 3, column 17").stdout, length);
        }
    }
    folder.gridproof("solve boj-2178 a.map --scen a.scen").refused("a grid and two points");
}

#[test]
fn scenarios_with_a_blocked_end_are_counted_in_a_note() {
    let folder = Folder::new();
    folder.write("a.map", "type octile\nheight 1\nwidth 4\nmap\nWW.T\n");
    folder.write("a.scen", "0 a 0 0 1 0 1\n0 a 0 0 2 0 2\n0 a 2 0 3 0 1\n");
    let run = folder.gridproof("solve path a.map --scen a.scen");
    assert_eq!(run.stderr, "note: a.scen: a blocked start or goal gave -1 in 1 scenario\n");
    assert_eq!(run.ok(), "1\n-1\n-1\n");
    for engine in ["bitset", "naive"] {
        let run =
            folder.gridproof(&format!("solve eight-way a.map --scen a.scen --engine {engine}"));
        assert_eq!(run.ok(), "1.00000\n-1\n-1\n");
    }
}

#[test]
fn a_map_that_no_case_can_hold_is_refused_and_not_taken_for_one_without_a_way() {
    let folder = Folder::new();
    folder.write(
        "square.toml",
        r##"input = { lines = "side a.row a.col b.row b.col\ngrid", limits = { side = [3, 9] } }
cells.wall = "#"
walker = { start = "place == a", goal = "place == b" }
output = {}
sample = [{ input = "3 1 1 1 2\n...\n...\n...", output = 1 }]"##,
    );
    folder.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n....\n....\n");
    folder.write("a.scen", "version 1\n0 a.map 4 3 0 0 2 0 2\n");
    for command in ["solve", "verify"] {
        folder
            .gridproof(&format!("{command} square.toml a.map --scen a.scen"))
            .refused("the map is no case of square");
    }
}
