//! What the reader forgives, and what it refuses.

mod functions;
mod lists;
mod shapes;
mod violations;

use std::io::{self, Read};

use super::*;
use crate::cases::generate::Generator;
use crate::fuzzing::resave::resaved;
use crate::model::Puzzle;
use crate::model::Size;
use crate::support::random::Random;
use crate::testing::{CORN, PATH, SUPERBOT};

crate::testing::for_every_puzzle!(saving_a_file_another_way_changes_no_case);

fn saving_a_file_another_way_changes_no_case(puzzle: &Puzzle) {
    for index in 0..150 {
        let size = Size { height: puzzle.shape().min_side() + index % 4, width: 3 + index % 5 };
        let cases: Vec<_> = (0..index as u64 % 3)
            .map(|seed| Generator::of(puzzle).size(size).unwrap().case(seed, index as u64))
            .collect();
        let bytes = resaved(puzzle.shape(), &cases, &mut Random::seeded(1, index as u64));
        assert_eq!(puzzle.parse_cases(&bytes).as_ref(), Ok(&cases), "{:?}", decoded(&bytes));
        assert_eq!(read(puzzle, Trickle(&bytes, true)).0, Ok(cases.len()), "{:?}", decoded(&bytes));
    }
}

/// A byte at a time, and interrupted before each, as a slow pipe may be.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut buffer[..1]) }
    }
}

/// The number of cases or the error, and the notes.
fn read(puzzle: &Puzzle, input: impl Read) -> (Result<usize, String>, String) {
    let mut notes = String::new();
    let cases = Reader::new(puzzle, input, usize::MAX).and_then(|mut reader| {
        let cases =
            std::iter::from_fn(|| reader.next_case().transpose()).collect::<Result<Vec<_>, _>>();
        notes =
            reader.repairs().iter().map(|(repair, line)| format!("{line}: {repair}. ")).collect();
        cases
    });
    (cases.map(|cases| cases.len()).map_err(|error| error.to_string()), notes)
}

#[test]
fn each_repair_beyond_white_space_gets_one_note() {
    let notes = |text: &[u8]| {
        let (cases, notes) = read(&PATH, text);
        assert_eq!(cases, Ok(2));
        notes
    };
    assert_eq!(notes(b" 2\r\n\r\n1\t2 SE\r1 5\nS . . . E"), "");
    assert_eq!(
        notes(b"\xef\xbb\xbf2\n1 2\nSE\n1 2\nSE\n\x1a\n"),
        "1: skipped a byte-order mark. 6: ignored a final Ctrl-Z. "
    );
    assert_eq!(
        notes(b"Two\ntitles\n1 2\nse\n1 2\nes"),
        "1: skipped a title. 3: found no count line, so read every case. 4: read lower-case markers as upper-case. "
    );
    assert_eq!(notes(b"2\n1 2\nSE\n1\xa05\nS\x85E"), "5: read `…` as three dots. ");
    let utf16: Vec<_> = "\u{feff}2 1 2 SE 1 2 ES"
        .replacen(' ', "\n", 1)
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    assert_eq!(notes(&utf16), "1: read the file as UTF-16. ");
}

#[test]
fn each_refusal_says_where_and_why() {
    let many_titles = "title\n".repeat(13) + "1\n2 2 1\n@$\n..";
    for (text, error) in [
        ("", "the input is empty"),
        ("Sample Input\n", "the input holds no cases"),
        (
            &many_titles,
            "line 13, column 1: expected a whole number for the count of cases, found `title`",
        ),
        ("-1\n", "line 1, column 1: expected a whole number for the count of cases, found `-1`"),
        (
            "@$\n..\n",
            "line 1, column 1: the rows of a case need its size line above them: height, width, P",
        ),
        (
            "99999999999999999999\n",
            "line 1, column 1: the count of cases must be from 0 to 4,294,967,295",
        ),
        ("1\n2", "case 1, line 2, column 2: the file ends before `width`"),
        ("1\n2 8193 1", "case 1, line 2, column 3: width must be from 2 to 8,192"),
        ("1\n2 2 1000000001", "case 1, line 2, column 5: P must be from 1 to 1,000,000,000"),
        (
            "3\n2 2 1\n@$\n..\n",
            "line 1, column 1: the count line says 3 cases, but the file ends after 1",
        ),
        (
            "1\n2 2 1\n@$\n..\n 2 2 1\n",
            "line 5, column 2: the count line says 1 case, but more follows: `2 2 1`",
        ),
        (
            "1\n2 2 1\n@$.\n..\n",
            "case 1, line 3, column 1: row 1 has 3 cells, but the header says 2",
        ),
        (
            "1\n3 2 1\n@$.\n...\n...\n",
            "case 1, line 3, column 1: row 1 has 3 cells, but the header says 2",
        ),
        (
            "1\n3 2 1\n@$.\n....\n",
            "case 1, line 3, column 1: row 1 has 3 cells, but the header says 2",
        ),
        (
            "1\n3 2 1\n@$\n...\n...\n",
            "case 1, line 4, column 1: row 2 has 3 cells, but the header says 2",
        ),
        (
            "1\n2 2 1\n@ $ .\n..\n",
            "case 1, line 3, column 1: row 1 has 3 cells, but the header says 2",
        ),
        (
            "1\n2 5 1\n@$...\n … @ .\n",
            "case 1, line 4, column 4: a second robot `@`; the first is in row 1",
        ),
        (
            "1\n2 2 1\n@$\n .é\n",
            "case 1, line 4, column 3: stray character `é` (U+00E9); a cell is one of `.` `*` `@` `$`",
        ),
        (
            "1\n2 2 1\n@$\n.x\n",
            "case 1, line 4, column 2: stray character `x`; a cell is one of `.` `*` `@` `$`",
        ),
        (
            "1\n2 2 1\n@$\x1a\n..\n",
            "case 1, line 4, column 1: text follows the Ctrl-Z that ends the file in line 3",
        ),
        (
            "  7  1\n  8  2 2 1\n  9  @$\n 10  ..\nend",
            "line 1, column 3: these look like pasted line numbers; copy the input without them",
        ),
        (
            "1\n2\n3\n4\n1\n2 2 1\n@$\n..\n",
            "line 1, column 1: these look like pasted line numbers; copy the input without them",
        ),
        (
            "2\n2 2 1\n@$\n..\n3 2 1\n@$.\n...\n",
            "case 2, line 5, column 1: width and height look swapped: the grid has 2 rows of 3 cells, and a superbot header gives the height, then the width",
        ),
    ] {
        assert_eq!(read(&SUPERBOT, text.as_bytes()).0, Err(error.to_owned()), "{text:?}");
    }
    for (rows, error) in [
        ("S##\n#.E\n###", "line 3, column 1: the start `S` must not be in a corner"),
        ("###\n#SE\n###", "line 4, column 2: the start `S` must be in the border"),
        ("#S#\nE.#\n#.#", "line 5, column 2: a hole in the border, which must be `#`"),
        ("#.#\nE.#\n#S#", "line 3, column 2: a hole in the border, which must be `#`"),
        ("...\nS.E\n###", "line 3, column 1: a hole in the border, which must be `#`"),
        ("#S#\n#..\n#E#", "line 4, column 3: a hole in the border, which must be `#`"),
    ] {
        assert_eq!(
            read(&CORN, format!("1\n3 3\n{rows}").as_bytes()).0,
            Err(format!("case 1, {error}"))
        );
    }
    assert!(
        read(&CORN, &b"1\n4 3\n#SE#"[..])
            .0
            .unwrap_err()
            .ends_with("the exit `E` must not be right beside the start `S`")
    );
}

#[test]
fn endless_and_broken_input_is_refused_at_once() {
    let error = |input: &mut dyn Read| read(&PATH, input).0.unwrap_err();
    assert_eq!(
        error(&mut b"1\n1 2\n".chain(io::repeat(b'.'))),
        "case 1, line 3, column 1: the line is longer than 262,144 bytes"
    );
    assert!(error(&mut io::repeat(0)).starts_with("line 1, column 1: the input holds a zero byte"));
    assert!(
        error(&mut b"1\n2\n3\0\n4\n5\n6\n".as_slice())
            .contains("line 3, column 1: the input holds a zero byte")
    );
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert_eq!(error(&mut b"1\n1 2\n".chain(Broken)), "case 1: cannot read: unplugged");
}

#[test]
fn the_underline_covers_the_fault_and_a_long_line_is_clipped() {
    let underlined = |text: &str| {
        let place = PATH.parse_cases(text).unwrap_err().place.unwrap();
        (place.excerpt.chars().count(), place.excerpt[place.underline].to_owned())
    };
    assert_eq!(underlined("1\n 1 20000 SE"), (11, "20000".to_owned()));
    assert_eq!(underlined("1\n1 3\n SéE"), (4, "é".to_owned()));
    assert_eq!(underlined("1\n1 3\n S e S"), (6, "S".to_owned()));
    assert_eq!(underlined("1\n1 2\n.S"), (3, "1 2".to_owned()));
    assert_eq!(underlined(" 11. 1\n 12. 1 2\n 13. SE"), (6, "11".to_owned()));
    assert_eq!(
        underlined(&format!("1\n1 2001\n{0}\x1b{0}", ".".repeat(1000))),
        (83, "␛".to_owned())
    );
}

#[test]
fn a_fast_path_and_the_reader_hand_over_in_step() {
    let path = PATH.clone();
    let text = "3\n1 2\nSE\n1 2\nSE 1 2 S?";
    let mut reader = Reader::new(&path, text.as_bytes(), text.len()).unwrap();
    let (buffered, due) = reader.text_for_fast_path().unwrap();
    assert_eq!(
        (due, buffered.len(), buffered.last()),
        (3, reader.source().buffered() + crate::model::LOOKAHEAD, Some(&0))
    );
    let mut reader_after = Reader::new(&path, text.as_bytes(), text.len()).unwrap();
    reader_after.next_case().unwrap();
    assert_eq!(
        (reader_after.source().offset(), reader_after.text_for_fast_path().map(|(_, due)| due)),
        (Some(9), Some(2))
    );

    reader.next_case().unwrap();
    reader.skip(crate::model::Progress { bytes: 7, lines: 2, cases: 1 });
    assert_eq!(reader.source().offset(), Some(16));
    let error = reader.next_case().err().unwrap();
    assert_eq!((error.case(), error.line(), error.column()), (Some(3), Some(6), Some(6)));
}

#[test]
fn the_fast_paths_numbers_are_exact() {
    assert_eq!(exact::header(b"12 345678901\nrest"), Some(([12, 345_678_901], 1, &b"rest"[..])));
    assert_eq!(exact::header(b"1 2\r\nrest"), Some(([1, 2], 2, &b"rest"[..])));
    for text in
        ["1 1234567890\n", "1  2\n", " 1\n", "1 2 \n", "1\n2\n", "1 2", "1 2\r", "1 2\r\r\n"]
    {
        assert_eq!(exact::header::<2>(text.as_bytes()), None, "{text:?}");
    }
    let (mut printed, numbers) = (Vec::new(), (0..1100).chain([u32::MAX]));
    numbers.clone().for_each(|number| exact::print(number, b' ', &mut printed));
    assert_eq!(
        String::from_utf8(printed).unwrap(),
        numbers.map(|number| format!("{number} ")).collect::<String>()
    );
}

#[test]
fn a_regular_file_can_be_read_anywhere_and_a_folder_is_no_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "abcde").unwrap();
    let (input, mut buffer) = (InputFile::open(&folder.path().join("file")).unwrap(), [0; 4]);
    assert_eq!(
        (input.read_at(&mut buffer, 2).unwrap(), &buffer, input.extent()),
        (3, b"cde\0", Some(0..5))
    );
    assert!(InputFile::open(folder.path()).is_err());
    #[cfg(unix)]
    assert_eq!(InputFile::open("/dev/null".as_ref()).unwrap().extent(), None);
}

#[test]
fn a_word_with_a_digit_in_it_can_be_a_title() {
    let text = b"Test1\n1\n1 2\nSE";
    assert_eq!(read(&PATH, &text[..]), (Ok(1), "1: skipped a title. ".to_owned()));
}

#[test]
fn the_offset_ends_with_a_last_line_that_has_no_line_feed() {
    let path = PATH.clone();
    let text = "1\n1 2\nSE";
    let mut reader = Reader::new(&path, text.as_bytes(), text.len()).unwrap();
    reader.next_case().unwrap();
    assert_eq!(reader.source().offset(), Some(text.len() as u64));
}

#[test]
fn files_are_resaved_in_every_encoding() {
    let files: Vec<_> =
        (0..40).map(|index| resaved(PATH.shape(), &[], &mut Random::seeded(1, index))).collect();
    for mark in [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff", b"0"] {
        assert!(files.iter().any(|file| file.starts_with(mark)), "{mark:?}");
    }
}

#[test]
fn a_broken_promise_names_the_markers_only_if_a_way_was_promised() {
    let maze = CORN.case("5 3\n#S###\n#.#.#\n###E#\n");
    assert_eq!(maze.broken_promise().message, "the exit `E` cannot be reached from the start `S`");
    let map = PATH.case("1 3\nS#E\n");
    assert_eq!(map.broken_promise().message, "the case breaks a promise of the statement");
}

#[test]
fn a_fast_path_gets_no_text_within_a_line_or_after_a_control_z() {
    let path = PATH.clone();
    for text in ["2\n1 2\nSE 1 2\nSE\n", "2\n1 2\nSE\x1a\n1 2\nSE\n"] {
        let mut reader = Reader::new(&path, text.as_bytes(), text.len()).unwrap();
        reader.next_case().unwrap();
        assert_eq!(reader.text_for_fast_path(), None, "{text:?}");
    }
}
