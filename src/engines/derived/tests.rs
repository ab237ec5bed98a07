//! Real puzzle files against their engines and the built-in ones, and the judging of their output.

use super::*;
use crate::cases::generate::Generator;
use crate::cases::sweep::Sweep;
use crate::check::Check;
use crate::check::Rigour;
use crate::check::corpus::ContestCases;
use crate::model::Pos;
use crate::model::{Answer, Case, Miss, Puzzle, first_miss, print_answers, print_cases};
use crate::puzzles::shipped::Shipped;
use crate::testing::{PATH, SUPERBOT};

#[test]
fn every_shipped_file_loads_and_its_engines_agree() {
    assert!(Shipped::all().count() >= 17);
    for shipped in Shipped::all() {
        // Only as the text of a user's file is it held to its samples.
        let file = shipped
            .text
            .parse::<Puzzle>()
            .unwrap_or_else(|error| panic!("{}: {error}", shipped.name));
        let generator = file.generator().unwrap().up_to(40);
        let cases = Vec::from_iter((0..5).map(|index| generator.case(1, index)));
        Check::of(&file).cases(&cases).unwrap();
    }
}

/// Holds all engines of the puzzle file `text` to the built-in `puzzle`: on `swept`, on the corpus
/// and on some generated cases.
fn assert_is_built_in(puzzle: &Puzzle, text: &str, swept: impl Iterator<Item = Case>) {
    let (file, corpus) = (text.parse::<Puzzle>().unwrap(), ContestCases::of(puzzle));
    let generated = (0..12).map(|index| Generator::of(puzzle).case(1, index));
    let cases = Vec::from_iter(
        swept.chain(corpus.samples.concat()).chain(corpus.regressions).chain(generated),
    );
    assert!(cases.len() > 100, "{}", cases.len());
    let same = file.parse_cases(print_cases(&cases)).unwrap();
    let agreements = Check::of(&file).agreements(&same, Rigour::Sweep(0)).unwrap();
    for ((case, same), agreement) in cases.iter().zip(&same).zip(agreements) {
        assert!(agreement.is_confirmed, "{case:?}");
        let derived = same.output(1, &agreement.answer.unwrap());
        assert_eq!(derived, Ok(case.answer().unwrap().to_string()), "{case:?}");
    }
}

#[test]
fn superbot_as_a_puzzle_file_agrees_with_the_built_in_one() {
    let swept = Sweep::up_to(&SUPERBOT, 4).into_cases();
    let text = include_str!("../../../examples/puzzles/superbot.toml");
    assert_is_built_in(
        &SUPERBOT,
        text,
        swept.filter(|case| crate::puzzles::superbot::period(case) <= 5),
    );
}

#[test]
fn path_as_a_puzzle_file_agrees_with_the_built_in_one() {
    let swept = Sweep::up_to(&PATH, 6).into_cases();
    assert_is_built_in(&PATH, include_str!("../../../examples/puzzles/path.toml"), swept);
}

/// A maze whose file goes on with `rules` in `[walker]`.
pub(crate) fn maze_file(rules: &str) -> (Puzzle, Rulebook) {
    crate::puzzles::loader::tests::with_rules(&format!(
        r##"input.cases = "until-eof"
input.lines = "rows cols\ngrid"
input.limits = {{ rows = [1, 9], cols = [1, 9] }}
cells = {{ wall = "#", other = "SGFk" }}
[walker]
start = "here == 'S'"
{rules}"##
    ))
}

/// The cases in `input` and their answers, for a [`maze_file`].
fn maze(rules: &str, input: &str) -> (Vec<Case>, Vec<Answer>) {
    let cases = maze_file(rules).0.parse_cases(input).unwrap();
    let answers = cases.iter().map(|case| case.answer().unwrap()).collect();
    (cases, answers)
}

/// What is said of each output: `right`, `differs`, or what is wrong with its route.
#[track_caller]
fn assert_verdicts(rules: &str, input: &str, table: &[(&str, &str)]) {
    let (cases, answers) = maze(rules, input);
    for &(output, expected) in table {
        let verdict = match first_miss(&cases, &answers, output.as_bytes()).unwrap() {
            None => "right".to_owned(),
            Some(Miss { defect, .. }) => {
                defect.map_or("differs".to_owned(), |it| it.reason.replace("route ", ""))
            }
        };
        assert_eq!(verdict, expected, "{output}");
    }
}

const TO_G: &str = "goal = \"here == 'G'\"";
const ROUTE: &str = "[output]\nfound = '{answer} {route}'";

#[test]
fn templates_are_filled_for_each_case() {
    let output =
        "[output]\nfound = 'Case {case}: {{{answer * 2}}}'\nnone = '''\n#{case}\n{cols}\n'''";
    let (cases, answers) = maze(&format!("{TO_G}\n{output}"), "1 3\nS.G\n1 3\nS#G\n1 2\nGS\n");
    assert_eq!(print_answers(&cases, &answers).unwrap(), "Case 1: {4}\n#2\n3\nCase 3: {2}\n");
    let miss = |output: &str| first_miss(&cases, &answers, output.as_bytes()).unwrap();
    assert_eq!(miss("Case  1:\r\n{4} #2 3 Case 3: {2}"), None);
    assert_eq!(miss("Case 1: {4} #2 4 Case 3: {2}").map(|it| it.case), Some(1));
    assert_eq!(miss("Case 1: {4} #2 3 Case 3: {2} more").map(|it| it.case), Some(2));
}

#[test]
fn an_empty_line_may_part_the_outputs_or_follow_each() {
    for (keys, text) in
        [("blank_between = true", "1\n\n1\n"), (r#"found = "{answer}\n\n""#, "1\n\n1\n\n")]
    {
        let (cases, answers) = maze(&format!("{TO_G}\n[output]\n{keys}"), "1 2\nSG\n1 2\nGS\n");
        assert_eq!(print_answers(&cases, &answers).unwrap(), text);
    }
}

#[test]
fn an_objection_shows_the_first_token_that_differs() {
    let output = "[output]\nfound = 'Case #{case}: the least time is {answer} sec'";
    let (cases, answers) = maze(&format!("{TO_G}\n{output}"), "1 2\nSG\n");
    let objection =
        |text: &str| crate::model::objection(&cases, &answers, text.as_bytes()).unwrap();
    assert_eq!(objection("Case #1: the least time is 1 sec"), None);
    let [differs, stops] = ["Case #1: the least time is 2 sec", "Case #1:"].map(objection);
    assert_eq!(differs.unwrap(), "case 1: expected `1`, but found `2`");
    assert_eq!(stops.unwrap(), "case 1: expected `the`, but found nothing");
}

#[test]
fn a_template_without_a_value_is_the_files_mistake() {
    let (cases, answers) =
        maze(&format!("{TO_G}\n[output]\nfound = '{{1 / (answer - 1)}}'"), "1 2\nSG");
    let message = "the puzzle file's `1 / (answer - 1)` divides by zero";
    assert_eq!(print_answers(&cases, &answers), Err(Failure::Mistake(message.to_owned())));
}

#[test]
fn a_route_is_spelled_in_any_shape_of_grid() {
    let input = "3 3\nS..\n##.\nG..\n3 1\nG\n.\nS\n1 2\nGS\n";
    let (cases, answers) = maze(&format!("{TO_G}\n{ROUTE}"), input);
    assert_eq!(print_answers(&cases, &answers).unwrap(), "6 RRDDLL\n2 UU\n1 L\n");
}

#[test]
fn every_best_route_is_right_and_a_wrong_one_is_told_where() {
    let table = [
        ("2 RD", "right"),
        ("2 DR", "right"),
        ("3 RD", "differs"),
        ("2 rd", "differs"),
        ("2 RDx", "differs"),
        ("-1", "differs"),
        ("2 RU", "leaves the grid in move 2"),
        ("2 RR", "has no legal way onto `#` (row 1, column 3) in move 2"),
        ("2 R", "ends at `.` (row 1, column 2) without having reached a goal"),
        ("4 RLDR", "costs 4, and the best costs 2"),
    ];
    assert_verdicts(&format!("{TO_G}\n{ROUTE}"), "2 3\nS.#\n.G.\n", &table);
}

#[test]
fn any_route_is_still_held_to_most_and_the_hazard() {
    let rules =
        format!("{TO_G}\nmost = 4\n[hazard]\nfrom = 'F'\nonto = 'k'\n{ROUTE}\nany_route = true");
    let table = [
        ("4 RLRR", "right"),
        ("2 RLRR", "differs"),
        ("6 RLRLRR", "passes the highest cost, 4, at `.` (row 1, column 2) in move 5"),
        ("4 DURR", "meets the hazard at `k` (row 2, column 1) in move 1"),
    ];
    assert_verdicts(&rules, "2 3\nS.G\nkF#\n", &table);
}

#[test]
fn a_route_is_found_among_other_letters_and_numbers_of_any_length() {
    let rules =
        format!("{TO_G}\n[output]\nfound = 'R{{answer * 4}}:D{{route}}DONE'\nany_route = true");
    let table = [("R4:DRDONE", "right"), ("R12:DRLRDONE", "right"), ("R4:DRRONE", "differs")];
    assert_verdicts(&rules, "1 2\nSG\n", &table);
}

#[test]
fn a_route_may_begin_at_any_start() {
    let table = [("1 R", "right"), ("1 L", "right"), ("2 RU", "leaves the grid in move 2")];
    assert_verdicts(&format!("{TO_G}\n{ROUTE}"), "1 3\nSGS\n", &table);
}

#[test]
fn a_route_stands_for_every_choice_of_moves_along_it() {
    // The key can be taken or left on the way, and taking it is dearer.
    let rules = format!(
        "goal = \"here == 'G' && key\"\nmemory.key = [0, 1]\n\
         [[move]]\n[[move]]\nonto = 'k'\ncost = 3\nset.key = 1\n{ROUTE}"
    );
    let without_key = "ends at `G` (row 1, column 3) without having reached a goal";
    assert_verdicts(&rules, "1 3\nkSG\n", &[("5 LRR", "right"), ("1 R", without_key)]);
}

#[test]
fn an_empty_route_does_not_swallow_the_next_cases_output() {
    let rules = "goal = 'col == 0'\n[output]\nfound = '{route}'";
    assert_verdicts(rules, "1 1\nS\n1 2\n.S\n", &[("\nL\n", "right"), ("", "differs")]);
}

#[test]
fn an_engine_is_held_to_its_own_route() {
    let (cases, _) = maze(&format!("{TO_G}\n{ROUTE}"), "1 3\nS.G\n");
    let (facts, (_, rules)) = (cases[0].facts(), maze_file(TO_G));
    let replay = |answer, route: &[usize]| {
        let solution =
            Solution { answer: Some(answer), route: Some(route.to_vec()), ..Solution::default() };
        solution.replay(&rules, &facts).map_err(|failure| failure.to_string())
    };
    assert_eq!(replay(2, &[0, 1, 2]), Ok(()));
    for (answer, route, reason) in [
        (1, &[0, 1, 2][..], "it costs 2"),
        (1, &[1, 2], "it does not begin at a start"),
        (1, &[0, 2], "it has no legal way onto `G` (row 1, column 3) in move 1"),
    ] {
        assert_eq!(replay(answer, route), Err(format!("its route does not replay: {reason}")));
    }
}

#[test]
fn of_several_starts_the_one_with_the_cheapest_route_counts() {
    let rules = format!("{TO_G}\n[[move]]\ncost = \"here == 'k' ? 5 : 1\"\n{ROUTE}");
    assert_verdicts(&rules, "3 3\nSkG\nS.G\nSkG\n", &[("2 RR", "right")]);
}

#[test]
fn a_pathfinders_cell_beside_the_grid_is_not_taken_for_one_in_it() {
    let (file, _) = maze_file(&format!("{TO_G}\n{ROUTE}"));
    let (case, follow) =
        (&file.parse_cases("2 1\nS\nG").unwrap()[0], file.follow_route.as_ref().unwrap());
    let cost =
        |row, col| follow(case, &1.into(), Some(&[Pos { row: 0, col: 0 }, Pos { row, col }]));
    assert_eq!(cost(1, 0), Ok(1.into()));
    assert_eq!(cost(0, 1), Err(Failure::BadRoute("it leaves the grid in move 1".to_owned())));
    assert!(file.prints_routes() && !maze_file(&format!("{TO_G}\n[output]")).0.prints_routes());
}

#[test]
fn a_walker_without_an_output_still_knows_its_ends_and_keeps_its_promise() {
    let (file, _) = maze_file(
        "goal = \"here == 'G' && key\"\nmemory.key = [0, 1]\n[[move]]\nset.key = \"key || there == 'k'\"",
    );
    let walker = file.walker.as_ref().unwrap();
    let cases = file.parse_cases("1 4\nkS.G\n1 4\n.SG#\n").unwrap();
    assert_eq!(walker.ends(&cases[0].facts()), Ok([vec![1], vec![3]]));
    assert_eq!(
        Vec::from_iter(cases.iter().map(|it| walker.can_reach_a_goal(&it.facts()))),
        [Ok(true), Ok(false)]
    );
}

#[test]
fn a_square_numbers_its_cells_in_reading_order_even_where_the_grid_cuts_it() {
    let (file, rules) = maze_file("goal = 0\n[[move]]\nby = 'square 3'");
    let case = &file.parse_cases("2 2\nS.\n..").unwrap()[0];
    let offsets = naive::offsets(&rules.moves[0].by, &case.facts()).unwrap();
    assert_eq!(Vec::from_iter(offsets.iter().map(|it| it.dir)), [16, 17, 18, 23, 24, 29, 30, 31]);
}

#[test]
fn the_references_refuse_a_memory_that_grows_without_end() {
    let (file, _) = maze_file(
        "goal = 0\nmemory.n = [0, 1e12]\n[[move]]\nby = 'stay'\nset.n = 'n + 1'\n[output]",
    );
    let case = &file.parse_cases("1 1\nS").unwrap()[0];
    for engine in file.engines().iter().filter(|it| ["naive", "graph"].contains(&&*it.name)) {
        let failure = (engine.solve)(case).unwrap_err().to_string();
        assert!(failure.starts_with("the case has 1,000,000,000,001 states"), "{failure}");
    }
}

/// The cost of a move depends on `dir` here, so the order of the offsets matters too.
#[test]
fn every_engine_reads_each_pattern_and_a_cut_square_alike() {
    for by in ["four", "six", "eight", "knight", "square 1", "square 6"] {
        let (file, _) = maze_file(&format!(
            "goal = \"here == 'G'\"\n[[move]]\nby = '{by}'\ncost = '1 + dir * dir % 11'\n[output]"
        ));
        let with_goal = |goal: usize| {
            let cell = |place| {
                if place == 12 {
                    'S'
                } else if place == goal {
                    'G'
                } else {
                    '.'
                }
            };
            let row = |row: usize| String::from_iter((5 * row..5 * row + 5).map(cell)) + "\n";
            file.case(&format!("5 5\n{}", String::from_iter((0..5).map(row))))
        };
        Check::of(&file).cases(&Vec::from_iter((0..25).map(with_goal))).unwrap();
    }
}

/// What each engine prints for `input`, by these `rules` from `[walker]` on. All must print the same.
#[track_caller]
fn printed(rules: &str, input: &str) -> String {
    let head = r##"input = { lines = "rows cols\ngrid", limits = { rows = [1, 9], cols = [1, 9] } }
cells = { wall = "#", other = "SG" }"##;
    let (file, _) =
        crate::puzzles::loader::tests::with_rules(&format!("{head}\n[walker]\n{rules}"));
    let cases = file.parse_cases(input).unwrap();
    let agreement = Check::of(&file).agreements(&cases, Rigour::Full).unwrap().remove(0);
    assert!(agreement.is_confirmed);
    cases[0].output(1, &agreement.answer.unwrap()).unwrap()
}

#[test]
fn cells_are_in_one_region_only_if_moves_lead_both_ways() {
    for (keys, moves, regions, largest) in [
        ("", "", "2", "5"),
        ("", "by = 'eight'", "1", "8"),
        ("", "by = [[0, 1], [1, 0], [-1, 0]]", "5", "2"),
        ("goal = \"here == 'G'\"", "", "1", "2"),
        ("goal = \"here == 'S'\"", "", "0", "0"),
    ] {
        let answer = |find| {
            printed(
                &format!("find = '{find}'\n{keys}\n[[move]]\n{moves}\n[output]"),
                "3 4\nG.G#\n..#.\n##..\n",
            )
        };
        assert_eq!(
            [answer("regions"), answer("largest-region")],
            [regions, largest],
            "{keys}{moves}"
        );
    }
}

#[test]
fn a_distance_map_is_printed_as_a_grid_and_a_wrong_one_is_met_at_its_first_wrong_cell() {
    let (rules, input) = ("find = 'distances'\n[output]\nnone = 'x'", "2 4\nS.#.\n..#S\n");
    assert_eq!(printed(&format!("start = \"here == 'S'\"\n{rules}"), input), "0 1 x 1\n1 2 x 0");
    let (cases, answers) = maze(rules, input);
    let objection = crate::model::objection(&cases, &answers, b"0 1 x 1 1 3 x 7").unwrap().unwrap();
    assert!(objection.contains("row 2, column 2"), "{objection}");
}

#[test]
fn a_route_of_cells_is_replayed() {
    let rules = format!("{TO_G}\n[[move]]\nby = 'eight'\n[output]\nfound = '{{cells}}'");
    let (cases, answers) = maze(&rules, "3 3\n...\nS#G\n...\n");
    let objection =
        |text: &str| crate::model::objection(&cases, &answers, text.as_bytes()).unwrap();
    assert_eq!([objection("3 2 1 1 2 2 3"), objection("3 2 1 3 2 2 3")], [None, None]);
    for wrong in [
        "3 2 1 2 2 2 3",
        "4 2 1 1 1 1 2 2 3",
        "2 2 1 2 3",
        "2 2 1 1 2",
        "3 2 1 0 2 2 3",
        "0",
        "-1",
        "9 2 1",
    ] {
        assert!(objection(wrong).is_some(), "{wrong}");
    }
}

#[test]
fn a_unit_turns_costs_into_decimals() {
    let rules = format!("start = 'place == 0'\n{TO_G}\n[[move]]\ncost = 3\n[output]\nunit = 4");
    assert_eq!(printed(&rules, "1 3\nS.G\n").parse(), Ok(1.5));
}
