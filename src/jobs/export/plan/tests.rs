use super::*;
use crate::cases::generate::champions;
use crate::model::{Limits, Puzzle};
use crate::testing::{CORN, SUPERBOT};

/// Its sides have unequal limits, and its second sample is beyond them.
const CORRIDORS: &str = r##"
    input.lines = "rows cols\ngrid"
    input.limits = { rows = [1, 3], cols = [2, 7] }
    cells = { wall = "#", once = "SG" }
    walker = { start = "here == 'S'", goal = "here == 'G'" }
    output = {}
    sample = [
        { input = "1 2\nSG", output = 1 },
        { input = "1 8\nS......G", output = 7 },
        { input = "1 3\nS#G", output = -1 },
    ]
"##;

#[test]
fn a_set_keeps_to_the_limits_reaches_them_and_rejects_every_fault() {
    for (framing, most) in [("", 1), ("input.cases = 'counted'\ninput.most_cases = 2", 2)] {
        let puzzle = format!("{framing}{CORRIDORS}");
        let puzzle =
            if most == 1 { puzzle } else { puzzle.replace("input = \"", "input = \"1\\n") };
        let puzzle = puzzle.parse::<Puzzle>().unwrap();
        let files = plan(&puzzle, None, 1, 1).unwrap();
        assert_eq!(files.iter().filter(|file| file.name == SAMPLE).count(), 2);
        assert_eq!(files.iter().map(|file| file.cases.len()).max(), Some(most));

        let cases = || files.iter().flat_map(|file| &file.cases);
        assert!(cases().all(|case| case.legal_within(Limits::Contest).is_ok()));
        for sides in [[1, 3, 7], [1, 1, 7], [1, 3, 2], [1, 1, 2]] {
            assert!(cases().any(|case| case.header().sides == sides), "{sides:?}");
        }
        assert!(puzzle.faults().len() > 10);
        for fault in puzzle.faults() {
            assert!(files.iter().any(|file| fault.fails_on(&file.cases)), "{}", fault.name);
        }
    }
}

/// The files that one part of the plan adds.
fn files_of(puzzle: &Puzzle, part: fn(&mut Plan<'_>)) -> Vec<TestFile> {
    let mut plan = Plan::new(puzzle, Ranker { reference: None, waits_up_to: 0 }, 1, 1).unwrap();
    part(&mut plan);
    plan.files
}

/// An empty board whose sides go up to `side`, with a deadline and many cases to a file.
fn board(side: usize) -> Puzzle {
    let text = format!(
        r##"
        input.cases = "counted"
        input.lines = "rows cols t\ngrid"
        input.limits = {{ rows = [2, {side}], cols = [2, {side}], t = [0, 9999] }}
        cells.wall = "#"
        walker = {{ start = "place == 0", goal = "place == last", most = "t" }}
        output = {{}}
        sample = [{{ input = "1\n2 2 9\n..\n..", output = 2 }}]
        "##
    );
    text.parse::<Puzzle>().unwrap()
}

fn sides(case: &Case) -> [usize; 2] {
    [case.grid().size().height, case.grid().size().width]
}

#[test]
fn each_end_of_a_parameter_meets_the_sides_at_and_beside_their_limits() {
    let cases = |side| files_of(&board(side), |plan| plan.add_limits()).remove(0).cases;
    let (small, large) = (cases(20), cases(101));
    for (size, is_costly) in [
        ([2, 2], false),
        ([2, 3], false),
        ([3, 2], false),
        ([2, 20], false),
        ([20, 2], false),
        ([20, 20], true),
        ([19, 20], true),
        ([20, 19], true),
    ] {
        for deadline in [0, 9999] {
            let is_it = |it: &Case| sides(it) == size && it.header().parameters[0] == deadline;
            assert!(small.iter().any(is_it), "{size:?}, {deadline}");
        }
        let size = size.map(|side| if side > 3 { side + 81 } else { side });
        assert_eq!(large.iter().any(|case| sides(case) == size), !is_costly, "{size:?}");
    }
}

#[test]
fn the_large_files_have_the_largest_size_and_the_worst_files_repeat_their_cases() {
    let mut files = files_of(&board(60), |plan| plan.add_large_files());
    let worst = files.split_off(8);
    let names = Vec::from_iter(worst.iter().map(|it| it.name.strip_prefix("worst-").unwrap()));
    assert_eq!(names.join(" "), "corner-to-corner smallest answer queue random serpentine dense");
    assert_eq!(worst[4].cases, vec![files[3].cases[0].clone(); 20]);
    let names = Vec::from_iter(files.iter().map(|it| it.name.strip_prefix("large-").unwrap()));
    assert_eq!(names.join(" "), "largest open serpentine random maze unreachable dense braid");
    assert!(files.iter().all(|file| sides(&file.cases[0]) == [60, 60]));
    assert!(files[1..7].iter().all(|file| file.cases[0].header().parameters[0] == 9999));
    // Small cases follow, to meet what the large one has left in a program's arrays.
    let is_small = |case: &Case| case.grid().size().area() <= SMALL;
    assert!(files.iter().all(|it| it.cases.len() == 4 && it.cases[1..].iter().all(is_small)));
}

#[test]
fn the_long_file_outgrows_a_buffer_and_has_full_grids_256_cases_apart() {
    let puzzle = SUPERBOT.clone();
    let cases = files_of(&puzzle, |plan| plan.add_long_file()).remove(0).cases;
    let full = champions(&puzzle).last().unwrap().1();
    let places = Vec::from_iter((0..cases.len()).filter(|&index| cases[index] == full));
    assert_eq!(places[..5], [0, 254, 255, 256, 257]);
    assert!(cases.len() > 2000 && crate::model::print_cases(&cases).len() > 1 << 16);
}

#[test]
fn champions_come_in_each_direction_and_a_full_grid_goes_before_other_cases() {
    let puzzle = CORN.clone();
    let files = files_of(&puzzle, |plan| plan.add_champions());
    let cases = |name| files.iter().filter(move |it| it.name == name).flat_map(|it| &it.cases);
    let full = champions(&puzzle).last().unwrap().1();
    let [mirrored, reversed] =
        [full.with_grid(full.grid().mirrored()), full.reversed()].map(Option::unwrap);
    assert!(
        [&full, &mirrored, &reversed].iter().all(|&it| cases("extremes").any(|case| case == it))
    );

    let after = Vec::from_iter(cases("after-a-full-grid").take(5));
    assert_eq!([after[0], after[2], after[4]], [&reversed, &full, &reversed]);
    assert!(after[1] != after[3] && sides(after[1]) == sides(&full));
}

#[test]
fn varied_cases_have_different_answers_in_rising_order() {
    let cases = files_of(&board(20), |plan| plan.add_varied_files()).remove(0).cases;
    let answers = Vec::from_iter(cases.iter().map(|case| case.answer().unwrap().number()));
    let without_the_tail = &answers[..answers.len() - 3];
    assert!(
        without_the_tail.len() > 10 && without_the_tail.is_sorted_by(|a, b| a < b),
        "{answers:?}"
    );
}

#[test]
fn a_few_steered_cases_reject_every_fault() {
    let puzzle = CORRIDORS.parse::<Puzzle>().unwrap();
    let files = files_of(&puzzle, |plan| plan.add_steered_files());
    let cases = Vec::from_iter(files.into_iter().flat_map(|file| file.cases));
    assert!((2..=16).contains(&cases.len()));
    for fault in puzzle.faults() {
        assert!(cases.chunks(1).any(|case| fault.fails_on(case)), "{}", fault.name);
    }
}
