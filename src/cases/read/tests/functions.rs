//! A function's arguments, as people paste them.

use crate::cases::read::validate;
use crate::model::{Puzzle, print_cases};
use crate::puzzles::shipped::Shipped;

fn shipped(name: &str) -> Puzzle {
    Shipped::all().find(|it| it.name == name).unwrap().load().unwrap()
}

#[test]
fn an_example_reads_as_the_box_of_test_cases_does() {
    let (puzzle, clean) = (shipped("leetcode-1926"), "[[\".\",\"+\"]]\n[0,0]\n");
    for pasted in [
        clean,
        "Example 1:\nInput: maze = [[\".\",\"+\"]], entrance = [0,0]\nOutput: -1\nExplanation: None.",
        "maze =\r\n[\r\n  [ '.', '+' ]\r\n]\r\nentrance =\r\n[0,\u{a0}0]",
        "[[“.”,“+”]] [0,0]",
        "[\".+\"]\n[0,0]",
    ] {
        assert_eq!(print_cases(&puzzle.parse_cases(pasted).unwrap()), clean, "{pasted}");
        let mut violations = 0;
        validate(&puzzle, pasted.as_bytes(), &mut |_| violations += 1).unwrap();
        assert_eq!(violations == 0, pasted == clean, "{pasted}");
    }
}

#[test]
fn a_wrong_argument_is_named_with_its_place() {
    let puzzle = shipped("leetcode-1293");
    for (input, expected) in [
        ("[[0,0],[0]]\n1", "the list that ends here has 1 item, but `cols` is 2"),
        ("[[0,7]]\n1", "line 1, column 5"),
        ("[[0,0]]", "before the argument `k`"),
        ("[[0 0]]\n1", "expected `,` or `]`"),
        ("[]\n1", "rows must be"),
        ("²", "expected `[`"),
        (&"[".repeat(100_000), "line 1, column 3"),
    ] {
        let error = puzzle.parse_cases(input).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
