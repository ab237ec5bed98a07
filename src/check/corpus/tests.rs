use super::*;
use crate::Walks;
use crate::model::{Limits, Puzzle};
use crate::testing::{CORN, right};

crate::testing::for_every_puzzle!(the_stored_corpus_replays);

fn the_stored_corpus_replays(puzzle: &Puzzle) {
    let check = Check::of(puzzle);
    let replayed = stored(puzzle)
        .unwrap()
        .iter()
        .map(|entry| entry.replay(&check).unwrap().cases())
        .sum::<usize>();
    assert!(replayed > 5, "{replayed} cases");
}

const MAZE: &str = "1\n3 3\n#S#\n#.#\n#E#\n";

fn replay(files: &[(&str, &str)]) -> Result<usize, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Check::of(&CORN).corpus(folder.path()).map_err(|error| format!("{error:?}"))
}

#[test]
fn answers_may_be_saved_by_any_editor_and_notes_may_lie_beside_them() {
    let answers = "\u{feff}3  3 3\r\n\r\n";
    assert_eq!(
        replay(&[("sub/a.in", MAZE), ("sub/a.ans", answers), ("README.md", ""), (".DS_Store", "")]),
        Ok(1)
    );
}

#[test]
fn every_flaw_fails_and_names_its_file() {
    let blocked = MAZE.replace('.', "#");
    let flawed: [(&[_], _); 12] = [
        (&[], "the corpus is empty"),
        (&[("a.in", MAZE)], "a.in: it needs either"),
        (&[("a.in", MAZE), ("a.ans", ""), ("a.err", "")], "a.in: it needs either"),
        (&[("a.ans", "3 3 3")], "a.ans: it belongs to no .in file"),
        (&[("a.txt", MAZE)], "a.txt: it belongs to no .in file"),
        (
            &[("a.in", MAZE), ("a.ans", "")],
            "a.in: its .ans file differs from the engines: case 1: expected `3`, but found nothing",
        ),
        (&[("a.in", MAZE), ("a.ans", "3 3 4")], "a.in: its .ans file differs from the engines"),
        (
            &[("a.in", "0"), ("a.ans", "1")],
            "a.in: its .ans file differs from the engines: `1` follows the last answer",
        ),
        (&[("a.in", MAZE), ("a.err", "ragged-row")], "a.in: it is accepted"),
        (&[("a.in", "1\n3 3\n"), ("a.err", "ragged-row")], "a.in: it is refused as `ends-early`"),
        (&[("a.in", "1\n3 3\n"), ("a.ans", "ends-early")], "a.in: it is refused as `ends-early`"),
        (&[("a.in", &blocked), ("a.ans", "3 3 3")], "a.in: it is refused as `unreachable`"),
    ];
    for (files, expected) in flawed {
        let error = replay(files).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_corpus_that_never_reaches_the_added_solver_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    let wide = format!("1\n41 3\n{0}\nS{1}E\n{0}", "#".repeat(41), ".".repeat(39));
    fs::write(folder.path().join("a.in"), wide).unwrap();
    fs::write(folder.path().join("a.ans"), "41 41 41").unwrap();
    let check = Check::of(&CORN).solver("mine", right::<Walks>);
    let error = check.corpus(folder.path()).unwrap_err().to_string();
    assert!(error.contains("no case here was given to your solver"), "{error}");
    assert_eq!(check.within(Limits::Beyond).corpus(folder.path()).unwrap(), 1);

    let wrong = Check::of(&CORN).within(Limits::Beyond).solver::<Walks>("mine", |_| panic!());
    let error = wrong.corpus(folder.path()).unwrap_err().to_string();
    assert!(error.ends_with("a.in.\nThat file is in the corpus already."), "{error}");
}

#[test]
fn a_sample_may_pass_a_limit_that_depends_on_another_but_not_break_a_promise() {
    let puzzle: Puzzle = "
        input = { lines = 'rows cols k', limits = { rows = [1, 4], cols = [1, 4], k = [1, 'rows'] }, promises = ['cols != 3'] }
        walker = { start = 'place == 0', goal = 'place == last' }
        output = {}
        sample = [{ input = '1 2 10', output = 1 }]"
        .parse()
        .unwrap();
    let replay = |input: &str| {
        let expected = Some(Expected::Answers("1".to_owned()));
        let entry = Entry { name: "a.in".to_owned(), input: input.into(), expected };
        entry.replay(&Check::of(&puzzle)).map(|it| it.cases()).map_err(|it| it.to_string())
    };
    assert_eq!(replay("1 2 10"), Ok(1));
    let error = replay("1 3 1").unwrap_err();
    assert!(error.contains("`broken-promise`: the case breaks the promise `cols != 3`"), "{error}");
}
