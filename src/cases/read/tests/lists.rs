//! Lists, words and rows of numbers, on their way through the generator, the reader and the shrinker.

use crate::cases::generate::Generator;
use crate::cases::read::validate;
use crate::cases::shrink::shrink;
use crate::cases::sweep::Sweep;
use crate::cases::worst::WorstFiles;
use crate::model::{Case, Limits, Puzzle, Size, count_cells, print_cases, within_sums};
use crate::support::random::Random;

const SHAPES: [&str; 5] = [
    include_str!("../../../../tests/shapes/lists.toml"),
    include_str!("../../../../tests/shapes/pairs.toml"),
    include_str!("../../../../tests/shapes/sums.toml"),
    include_str!("../../../../tests/shapes/doors.toml"),
    include_str!("../../../../tests/shapes/queries.toml"),
];

fn shapes() -> [Puzzle; 5] {
    SHAPES.map(|text| text.parse().unwrap())
}

fn violations(puzzle: &Puzzle, text: &str) -> Vec<String> {
    let mut all = Vec::new();
    validate(puzzle, text.as_bytes(), &mut |it| all.push(format!("{}: {}", it.line, it.message)))
        .unwrap();
    all
}

#[track_caller]
fn assert_clean(puzzle: &Puzzle, cases: &[Case]) {
    let text = print_cases(cases);
    assert_eq!(violations(puzzle, &text), [""; 0], "{text}");
    assert_eq!(puzzle.parse_cases(&text).unwrap(), cases);
    assert_eq!(puzzle.parse_cases(text.replace('\n', " \r\n")).unwrap(), cases);
}

#[test]
fn generated_swept_and_edited_cases_are_legal_and_read_back() {
    for puzzle in shapes() {
        let generator = Generator::of(&puzzle).proven().unwrap();
        let generated = Vec::from_iter((0..300).map(|index| generator.case(1, index)));
        let random = &mut Random::seeded(1, 0);
        let edited = generated.iter().filter_map(|it| it.edited(random));
        let edited = Vec::from_iter(edited.filter(|it| it.legal_within(Limits::Contest).is_ok()));
        assert!(edited.len() > 50, "{}", edited.len());
        for case in
            generated.into_iter().chain(edited).chain(Sweep::within(&puzzle, 3000).into_cases())
        {
            assert_clean(&puzzle, &[case]);
        }
    }
}

#[test]
fn every_shrinking_step_is_legal_and_a_fault_shrinks_to_its_least_values() {
    let [lists, pairs, sums, doors, queries] = shapes();
    let shrunk = |puzzle: &Puzzle, fails: fn(&Case) -> bool| {
        let generator = Generator::of(puzzle).favouring("largest").proven().unwrap();
        let found = (0..).map(|index| generator.case(1, index)).find(fails).unwrap();
        print_cases(&shrink(vec![found], |cases| {
            assert_clean(puzzle, cases);
            cases.iter().any(fails)
        }))
    };
    fn values(case: &Case, column: usize) -> impl Iterator<Item = i64> {
        case.header().lists[column].iter().flatten().copied()
    }
    assert_eq!(shrunk(&lists, |it| values(it, 3).any(|it| it == 2)).lines().count(), 8);
    assert!(shrunk(&pairs, |it| values(it, 0).any(|it| it == 5)).starts_with("[0, 0]\n"));
    assert_eq!(shrunk(&sums, |it| values(it, 0).any(|it| it >= 123_456)), "1\n1 1\n123456\n");
    assert_eq!(shrunk(&doors, |it| it.grid().cells().contains(&b'.')), "3 3\n#S#\nE.#\n###\n");
    let is_costly =
        |it: &Case| it.answer().unwrap().of_queries().iter().any(|it| it.number() > Some(99));
    assert!(shrunk(&queries, is_costly).ends_with(") 100\n"));
}

#[test]
fn the_worst_files_reach_a_sum_both_ways() {
    let [_, _, sums, ..] = shapes();
    let worst = WorstFiles::new(&sums, &Generator::of(&sums).proven().unwrap(), 1);
    let files = Vec::from_iter(worst.iter().map(|(_, file)| file));
    files.iter().for_each(|file| assert_clean(&sums, file));
    assert_eq!([0, 1].map(|it| (files[it].len(), count_cells(&files[it]))), [(1, 144), (20, 20)]);
    assert!(files[0][0].to_string().ends_with(" 1000000000\n"));
    assert_eq!(within_sums([&files[0][0]; 3]), 1);
}

#[test]
fn each_broken_rule_is_named_in_its_line() {
    let [lists, pairs, sums, doors, queries] = shapes();
    let case = |middle: &str| format!("1\n1 2\n.#\n{middle}\n0\n\nxy\n");
    let full = format!("12 12\n{}", "0 0 0 0 0 0 0 0 0 0 0 0\n".repeat(12));
    for (puzzle, text, expected) in [
        (&lists, case("2 a\n1 1 1\n1 1 2"), "2: `at` must be distinct"),
        (
            &lists,
            case("1 a\n1 1 9"),
            "2: the case breaks the promise `energy <= rows * cols` in item 1",
        ),
        (&lists, case("1 a\n1 2 1"), "2: the point `at` stands on a wall"),
        (&lists, case("1 a\n2 1 1"), "5: at.row must be from 1 to 1"),
        (&lists, case("1 d\n1 1 1"), "4: stray character `d`"),
        (&lists, case("1 abca\n1 1 1"), "4: the length of keys must be from 0 to 3"),
        (&lists, case("99999999999 a"), "4: n must be from 0 to 8"),
        (&pairs, "[0, 0]\n1, 1\n1,2\n1,3\n1,4\n".into(), "2: this line should read `1,1`"),
        (&pairs, "[0, 0]\n1 1\n".into(), "2: expected `,`"),
        (&pairs, "[0, 0]\n1,1\n".into(), "1: n must be from 4 to 30"),
        (
            &sums,
            format!("2\n{full}{full}"),
            "15: with this case, the file breaks the promise `sum(",
        ),
        (&sums, "1\n2 1\n5\n".into(), "3: the file ends after 1 of 2 rows"),
        (&sums, "1\n1 1\n05\n".into(), "3: a leading zero"),
        (&queries, "1\n1 1\n-2\n0\n".into(), "3: grid must be from 0 to 1,000,000,000"),
        (&queries, "1\n1 1\nnumber\n0\n".into(), "3: stray word `number`"),
        (
            &doors,
            "3 3\nS##\n# E\n###\n".into(),
            "1: the door `S` in row 1, column 1 must not be in a corner",
        ),
        (
            &doors,
            "3 3\n#S#\n#E#\n###\n".into(),
            "1: the door `E` in row 2, column 2 must be in the border",
        ),
        (&doors, "3 3\n#S#\n  E\n###\n".into(), "3: a hole in the border"),
    ] {
        let found = violations(puzzle, &text);
        assert!(found.first().is_some_and(|it| it.starts_with(expected)), "{text}{found:?}");
    }
}

#[test]
fn spaces_count_where_they_stand_and_trimmed_rows_are_filled() {
    let file = |lines: &str| {
        let limits = "limits = { rows = [1, 5], cols = [1, 5] }";
        format!("[input]\nlines = \"{lines}\"\n{limits}\n[cells]\nopen = ' '\nwall = '#'")
            .parse::<Puzzle>()
            .unwrap()
    };
    let (sized, bare) = (file("rows cols\\ngrid"), file("grid"));
    for (puzzle, text, clean) in [
        (&sized, "3 3\n #\n\n#\u{a0}#  \n", "3 3\n # \n   \n# #\n"),
        (&bare, "  \n #\n#\n  \n\n", "  \n #\n# \n  \n"),
    ] {
        let cases = puzzle.parse_cases(text).unwrap();
        assert_eq!(print_cases(&cases), clean);
        assert!(violations(puzzle, clean).is_empty() && !violations(puzzle, text).is_empty());
    }
}

#[test]
fn damaged_text_is_read_or_refused_and_never_passes_for_clean() {
    for puzzle in shapes() {
        let generator = Generator::of(&puzzle).up_to(20).proven().unwrap();
        for index in 0..600 {
            let (mut text, random) =
                (print_cases(&[generator.case(2, index)]), &mut Random::seeded(3, index));
            let at = random.below(text.len());
            text.replace_range(
                at..=at,
                random.pick(&["", "0", "9", "-", " ", "\n", ",", "é", "8000000"]),
            );
            let read = puzzle.parse_cases(&text);
            if violations(&puzzle, &text).is_empty() {
                assert_eq!(print_cases(&read.unwrap()), text);
            }
        }
    }
}

#[test]
fn a_file_that_could_not_be_read_or_kept_is_refused() {
    for (lines, more, expected) in [
        ("n\\nn * x y\\nn * x", "", "`x` is given twice"),
        ("a[m]", "", "`m` is neither a size nor an earlier number"),
        ("n * x\\ny", "", "runs to the end of the file"),
        ("n y\\nn * x", "distinct = ['xx']", "did you mean `x`?"),
        ("n y\\nn * x", "promises = ['sum(x) <= 5']", "names no list"),
        ("n y\\nn * x", "words.x = { of = 'ab' }", "needs `empty`"),
        ("x y n\\nn * z", "", "come earlier"),
    ] {
        let text = format!(
            "[input]\nlines = \"{lines}\"\n{more}\nlimits = {{ n = [1, 5], x = [0, 'n'], y = [1, 2] }}"
        );
        let message = text.parse::<Puzzle>().unwrap_err().message;
        assert!(message.contains(expected), "{lines}: {message}");
    }
}

#[test]
fn a_row_of_numbers_may_be_long_and_each_of_its_faults_has_its_column() {
    let text = "input = { lines = \"n\\na[n]\", limits = { n = [1, 1e5], a = [1, 1e9] } }";
    let puzzle: Puzzle = text.parse().unwrap();
    let file = |number: &str| format!("30000\n{}\n", [number; 30_000].join(" "));
    assert_clean(&puzzle, &puzzle.parse_cases(file("1000000000")).unwrap());
    let mut columns = Vec::new();
    validate(&puzzle, file("2000000000").as_bytes(), &mut |it| columns.push(it.column)).unwrap();
    assert!(columns.into_iter().eq((1..).step_by(11).take(30_000)));
}

#[test]
fn a_wide_grid_is_not_generated_larger_than_it_can_be_read() {
    let text = "input = { lines = \"rows cols\\ngrid\", limits = { rows = [1, 9], cols = [1, 9] } }
                cells = { spaced = true, open = { range = [0, 1e9] } }";
    let generator = Generator::of(&text.parse().unwrap());
    let error = generator.size(Size { height: 3000, width: 3000 }).unwrap_err();
    assert_eq!(error.to_string(), "a case has at most 8,388,608 cells");
}
