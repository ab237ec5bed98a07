use std::collections::HashSet;
use std::slice;

use super::single_walk::with_a_single_walk;
use super::witnesses::steered_cases;
use super::wording::{Parser, slips};
use crate::model::{Case, Limits, Puzzle, WrongSolver};
use crate::puzzles::loader::tests::with_rules;
use crate::support::random::Random;

fn shipped(name: &str) -> Puzzle {
    Puzzle::shipped(name)
}

fn is_witness(fault: &WrongSolver, case: &Case) -> bool {
    fault.fails_on(slice::from_ref(case))
}

/// A shipped puzzle, one of its faults, an input, its answer, and what the fault gives for it. Each
/// wrong answer was worked out from the fault's sentence.
type Row = (&'static str, &'static str, &'static str, Option<i64>, Option<i64>);

#[track_caller]
fn assert_answers(rows: &[Row]) {
    for &(puzzle, name, input, right, wrong) in rows {
        let puzzle = shipped(puzzle);
        let cases = puzzle.parse_cases(input.as_bytes()).expect(name);
        let given = (puzzle.faults.named(&puzzle, name).expect(name).solve)(&cases);
        assert_eq!(
            (cases[0].answer().unwrap().number(), given[0].number()),
            (right, wrong),
            "{name}"
        );
    }
}

#[test]
fn a_fault_of_the_walker_does_what_its_sentence_says() {
    assert_answers(&[
        ("hdu-1429", "deadline-one-late", "2 2 1\n@^\n..", None, Some(1)),
        ("hdu-1429", "deadline-one-early", "2 2 2\n@^\n..", Some(1), None),
        ("hdu-1429", "deadline-ignored", "2 4 1\n@..^\n....", None, Some(3)),
        ("uva-11624", "goal-lacks-clause-1", "1\n3 3\n#.#\n#J#\n###", Some(1), None),
        ("boj-1600", "jumps-one-too-many", "0\n3 2\n0 1 1\n1 1 0", None, Some(1)),
        ("boj-1600", "jumps-one-too-few", "1\n3 2\n0 1 1\n1 1 0", Some(1), None),
        ("boj-1600", "jumps-starts-high", "1\n3 2\n0 1 1\n1 1 0", Some(1), None),
    ]);
}

#[test]
fn a_fault_of_the_hazard_does_what_its_sentence_says() {
    assert_answers(&[
        ("uva-11624", "hazard-tie", "1\n3 3\n#.F\n#J#\n###", None, Some(1)),
        ("uva-11624", "hazard-spares-goal", "1\n3 3\n#.F\n#J#\n###", None, Some(1)),
        ("uva-11624", "hazard-spares-goal", "1\n4 3\n#.#\n#.F\n#J#\n###", None, None),
        ("uva-11624", "hazard-stands-still", "1\n3 3\n#.F\n#J#\n###", None, Some(1)),
        ("uva-11624", "hazard-early", "1\n3 4\n#..F\n#J##\n####", Some(1), None),
        ("uva-11624", "hazard-first-source", "1\n3 4\nF#.F\n##J#\n####", None, Some(1)),
        ("uva-11624", "hazard-last-source", "1\n3 4\nF.#F\n#J##\n####", None, Some(1)),
        ("uva-11624", "hazard-last-source", "1\n3 4\n#.#F\n#J##\n###F", Some(1), Some(1)),
        ("uva-11624", "hazard-where-never", "1\n3 3\n#.#\n#J#\n###", Some(1), None),
        ("uva-11624", "hazard-through-walls", "1\n4 4\n#.#F\n#.##\n#J##\n####", Some(2), None),
    ]);
}

#[test]
fn a_fault_of_the_search_does_what_its_sentence_says() {
    let (warp, two_pushes) = ("1 3\n1 1\n1 3\n...", "1\n4 2\n4 0\n2 0\n0 0\n3 0");
    assert_answers(&[
        ("hdu-1429", "visited-by-cell", "2 4 9\na@A^\n****", Some(4), None),
        ("hdu-1429", "pruned-by-cell", "2 4 9\na@A^\n****", Some(4), None),
        ("hdu-1429", "pruned-by-cell", "2 4 9\n@aA^\n****", Some(3), Some(3)),
        ("hdu-1254", "visited-without-box-row", two_pushes, Some(2), None),
        ("hdu-1254", "visited-without-box-col", two_pushes, Some(2), Some(2)),
        ("hdu-1242", "plain-queue", "2 5\nrxxxa\n.....", Some(6), Some(7)),
        ("hdu-1242", "depth-first", "3 3\nr.a\n...\n...", Some(2), Some(6)),
        ("abc176-d", "marked-when-pushed", warp, Some(0), Some(1)),
        ("abc176-d", "first-start-only", warp, Some(0), Some(0)),
        ("abc176-d", "goal-when-pushed", warp, Some(0), Some(1)),
        ("cf-877d", "stops-at-visited", "2 3 2\n..#\n...\n1 1 2 3", Some(2), Some(3)),
        ("hdu-1242", "first-start-only", "1 4\nr.ar", Some(1), Some(2)),
        ("hdu-1242", "last-start-only", "1 4\nra.r", Some(1), Some(2)),
        ("uva-11624", "first-goal-only", "1\n3 3\n...\n.J.\n...", Some(1), Some(2)),
        ("uva-11624", "last-goal-only", "1\n3 3\n###\n#J.\n##.", Some(1), Some(2)),
        ("uva-11624", "start-is-no-goal", "1\n1 1\nJ", Some(0), None),
        ("cf-1063b", "start-is-no-goal", "2 1\n1 1\n0 0\n.\n.", Some(2), Some(1)),
        ("boj-7576", "unreached-ignored", "3 2\n1 -1 0\n0 -1 0", None, Some(1)),
    ]);
}

#[test]
fn a_fault_of_a_move_does_what_its_sentence_says() {
    assert_answers(&[
        ("hdu-1429", "never-onto-at", "2 4 9\na@A^\n****", Some(4), None),
        ("hdu-1429", "never-onto-at", "2 4 9\n@aA^\n****", Some(3), Some(3)),
        ("hdu-1429", "pass-a-door-unchecked", "2 3 9\n@A^\n***", None, Some(2)),
        ("hdu-1429", "row-leak", "2 3 9\n**@\n^**", None, Some(1)),
        ("hdu-1429", "row-leak", "2 3 9\n**^\n@**", None, Some(1)),
        ("hdu-1242", "fight-a-guard-costs-3", "1 3\nrxa", Some(3), Some(4)),
        ("hdu-1242", "diagonal", "2 2\nr#\n#a", None, Some(1)),
        ("hdu-1242", "never-up", "2 1\na\nr", Some(1), None),
        ("hdu-1242", "rows-bound-columns", "1 2\nra", Some(1), None),
        ("poj-2251", "one-layer", "2 1 1\nS\n\nE\n\n0 0 0", Some(1), None),
        ("abc176-d", "walk-costs-1", "1 2\n1 1\n1 2\n..", Some(0), Some(1)),
        ("abc176-d", "warp-costs-0", "1 3\n1 1\n1 3\n.#.", Some(1), Some(0)),
        ("abc176-d", "warp-too-near", "1 3\n1 1\n1 3\n.#.", Some(1), None),
        ("abc176-d", "warp-too-far", "1 4\n1 1\n1 4\n.##.", None, Some(1)),
        ("abc176-d", "warp-diamond", "2 3\n1 1\n2 3\n.##\n##.", Some(1), None),
        ("cf-877d", "run-leaps", "1 3 2\n.#.\n1 1 1 3", None, Some(1)),
        ("cf-877d", "run-one-too-far", "1 3 1\n...\n1 1 1 3", Some(2), Some(1)),
        ("cf-877d", "run-one-too-short", "1 3 2\n...\n1 1 1 3", Some(1), Some(2)),
        ("cf-877d", "run-in-full", "1 2 2\n..\n1 1 1 2", Some(1), None),
    ]);
}

#[test]
fn a_misreading_or_a_misreport_does_what_its_sentence_says() {
    assert_answers(&[
        ("hdu-1429", "j-as-open", "2 4 9\n@jJ^\n****", Some(3), None),
        ("hdu-1429", "a-as-wall", "2 3 9\n@a^\n...", Some(2), Some(4)),
        ("hdu-1242", "sides-swapped", "2 3\nr..\na..", Some(1), Some(2)),
        ("cf-1063b", "lefts-rights-swapped", "1 2\n1 1\n0 1\n..", Some(2), Some(1)),
        ("cf-877d", "coordinates-swapped", "1 3 2\n...\n1 1 1 3", Some(1), None),
        ("cf-877d", "counts-from-0", "2 4 1\n....\n..#.\n1 1 1 3", Some(2), Some(4)),
        ("poj-1915", "counts-from-1", "1\n5\n1 1\n2 2", Some(2), Some(4)),
        ("hdu-1242", "one-too-many", "1 2\nra", Some(1), Some(2)),
        ("hdu-1242", "one-too-few", "1 2\nra", Some(1), Some(0)),
        ("hdu-1242", "zero-for-none", "1 3\nr#a", None, Some(0)),
        ("uva-11624", "none-for-zero", "1\n1 1\nJ", Some(0), None),
    ]);
}

#[test]
fn a_route_is_right_for_the_altered_rules() {
    let puzzle = shipped("cses-1194");
    let cases = puzzle.parse_cases(b"3 3\n#.M\n#A#\n###").unwrap();
    for name in ["hazard-ignored", "hazard-tie"] {
        let given = (puzzle.faults.named(&puzzle, name).unwrap().solve)(&cases);
        assert_eq!(cases[0].output(1, &given[0]).unwrap(), "YES\n1\nU");
    }
}

#[test]
fn the_catalogue_has_only_mistakes_that_show_and_each_once() {
    let puzzle = shipped("hdu-1429");
    let names: HashSet<_> = puzzle.faults().iter().map(|fault| fault.name.as_str()).collect();
    assert_eq!(names.len(), puzzle.faults().len());
    for fault in puzzle.faults() {
        let witness = fault.witness(&puzzle).remove(0);
        witness.legal_within(Limits::Contest).unwrap();
        assert!(is_witness(fault, &witness), "{}", fault.name);
    }
    // No generated case makes the walker take all ten keys.
    assert!(names.contains("keys-one-too-few"));
    // The first two cannot matter, and the last is the same as starting with the key `a`.
    for name in ["keys-one-too-many", "start-is-no-goal", "capital-a-as-open"] {
        assert!(puzzle.faults.named(&puzzle, name).is_some() && !names.contains(name), "{name}");
    }
}

#[test]
fn witnesses_are_legal_repeatable_and_several_for_each_mistake() {
    let puzzle = shipped("boj-2178");
    let cases = Vec::from_iter(steered_cases(&puzzle, 1));
    assert!(cases.iter().all(|case| case.legal_within(Limits::Contest).is_ok()));
    for fault in puzzle.faults() {
        assert!(cases.iter().filter(|case| is_witness(fault, case)).count() > 2, "{}", fault.name);
    }
    assert!(steered_cases(&puzzle, 1).take(30).eq(cases.into_iter().take(30)));
}

#[test]
fn hand_written_faults_are_steered_to_as_well() {
    let puzzle = &crate::testing::SUPERBOT;
    let cases = Vec::from_iter(steered_cases(puzzle, 1));
    assert!(cases.iter().all(|case| case.legal_within(Limits::Contest).is_ok()));
    for fault in puzzle.faults().iter().filter(|fault| fault.witness(puzzle).len() == 1) {
        // Only a champion shows this fault, and hardly any edit leaves it one.
        let wanted = if fault.name == "gives-up-just-short" { 1 } else { 2 };
        let found = cases.iter().filter(|case| is_witness(fault, case)).count();
        assert!(found >= wanted, "{}", fault.name);
    }
}

#[test]
fn a_climb_leads_from_a_plain_case_to_one_that_shows_the_mistake() {
    let puzzle = shipped("hdu-1429");
    let plain = puzzle.parse_cases(b"3 4 99\n@...\n....\n...^").unwrap().remove(0);
    let fault = puzzle.faults.named(&puzzle, "pass-a-door-unchecked").unwrap();
    let climb = |seed| fault.steer(plain.clone(), 150_000, &mut Random::seeded(seed, 0));
    let found = Vec::from_iter((0..4).filter_map(climb));
    assert!(!is_witness(&fault, &plain) && !found.is_empty());
    assert!(found.iter().all(|case| case.is_legal() && is_witness(&fault, case)));
}

#[test]
fn a_jump_away_from_the_goal_can_be_forgotten_too() {
    let puzzle = Puzzle::shipped("boj-1600");
    let forgotten = puzzle.faults().iter().filter(|it| it.name.starts_with("jump-never-offset"));
    assert_eq!(forgotten.count(), 8);
}

#[test]
fn moves_without_names_are_told_apart_by_their_numbers() {
    let text = r#"
        input = { lines = "rows cols", limits = { rows = [1, 4], cols = [1, 4] } }
        walker = { start = "place == 0", goal = "place == last" }
        move = [{ by = [[0, 1]] }, { by = [[1, 0]], cost = 0 }]
        output = {}
        sample = [{ input = "2 2", output = 1 }]
    "#;
    let puzzle = text.parse::<Puzzle>().unwrap();
    let names = puzzle.faults().iter().map(|fault| fault.name.as_str());
    assert_eq!(
        Vec::from_iter(names.filter(|name| name.contains("move"))),
        ["no-move-1", "move-1-costs-0", "move-1-costs-2", "no-move-2", "move-2-costs-1"]
    );
    assert_eq!(puzzle.faults.named(&puzzle, "no-move-2").unwrap().mistake, "It forgets move 2.");
}

#[test]
fn a_single_walk_leaves_one_way_and_no_other_open_cell() {
    let (puzzle, rules) = with_rules(
        r##"
        input = { lines = "rows cols\ngrid", limits = { rows = [1, 6], cols = [1, 6] } }
        cells.wall = "#"
        walker = { start = "place == 0", goal = "place == last" }
        move = [{ by = "knight" }]
        output = {}
        sample = [{ input = "2 3\n...\n...", output = 1 }]
        "##,
    );
    let case = &puzzle.parse_cases(format!("6 6{}", "\n.#..#.".repeat(6))).unwrap()[0];
    let walled = |seed| with_a_single_walk(&rules, case, &mut Random::seeded(seed, 0)).unwrap();
    for case in (0..10).map(walled) {
        let open = case.grid().cells().iter().filter(|&&cell| cell == b'.').count();
        assert_eq!(case.answer().unwrap().number(), Some(open as i64 - 1), "{case}");
    }
}

#[test]
fn a_slip_in_the_goal_of_regions_also_moves_the_floods() {
    let names = |condition: &str| {
        let (puzzle, _) = with_rules(&format!(
            "input = {{ lines = \"rows cols k\\ngrid\", limits = {{ rows = [1, 5], cols = [1, 5], k = [0, 8] }} }}
             cells.open = '0123456789'
             walker = {{ find = 'regions', goal = 'here > k' }}
             move = [{{ if = '{condition}' }}]
             output = {{}}"
        ));
        Vec::from_iter(puzzle.faults().iter().map(|fault| fault.name.clone()))
    };
    assert!(names("here > k && there > k").contains(&"goal-not-strict".to_owned()));
    assert!(names("there > k && there - here > -1").contains(&"one-way-floods".to_owned()));
}

#[test]
fn a_sum_in_place_of_an_or_takes_only_its_operands() {
    let (puzzle, rules) = with_rules(
        "input = { lines = 'grid', limits = { rows = [1, 5], cols = [1, 5] } }
         walker = { start = 1, goal = 1, memory = { keys = [0, 7] } }
         output = {}",
    );
    let parser = Parser { shape: puzzle.shape(), rules: &rules };
    for (text, sum) in [
        ("keys | 1 << dir", "keys + (1 << dir)"),
        ("dir > 1 ? keys | 1 << (dir - 1) : keys", "dir > 1 ? keys + (1 << (dir - 1)) : keys"),
        ("2 * (min(keys, 1) | dir)", "2 * ((min(keys, 1)) + dir)"),
    ] {
        let slips = slips(&parser.parse(text).unwrap());
        assert_eq!(slips.iter().find(|it| it.name == "adds").unwrap().text, sum);
    }
}
