//! Recipes give the answers that they claim, reach every magnitude, and survive as text.

use super::*;
use crate::check::{Check, Rigour};
use crate::model::Puzzle;
use crate::model::print_cases;
use crate::support::random::Random;
use crate::testing::{PATH, SUPERBOT};

crate::testing::for_every_puzzle!(
    the_references_confirm_what_small_recipes_claim,
    a_recipe_is_read_back_from_its_text,
    drawn_recipes_reach_every_magnitude_of_side,
    the_landmarks_reach_the_limits,
);

fn small(puzzle: &Puzzle) -> impl Iterator<Item = Recipe> {
    let recipes =
        (0..).filter_map(|index| Recipe::draw(puzzle, &mut Random::seeded(1, index), 3000));
    recipes.filter(|recipe| recipe.size().area() < 3000)
}

fn the_references_confirm_what_small_recipes_claim(puzzle: &Puzzle) {
    let (check, mut corridors) = (Check::of(puzzle), 0);
    let reserve = check.engines().iter().find(|it| it.role == crate::model::Role::Reserve);
    for recipe in small(puzzle).take(200) {
        let built = recipe.build().unwrap();
        let grid = built.case.grid();
        let agreement = check.agreements(std::slice::from_ref(&built.case), Rigour::LIGHT);
        assert_eq!(agreement.unwrap()[0].answer, built.answer(reserve).ok(), "{recipe:?}{grid:?}");
        assert_eq!(grid.size(), recipe.size());
        for ([from, to], steps) in built.searches() {
            assert_eq!(grid.distances(from, puzzle.shape().wall).to(to), steps, "{recipe:?}");
        }
        corridors += usize::from(recipe.steps.corridor[0] > 1);
    }
    assert!(corridors > 20, "{corridors}");
}

fn a_recipe_is_read_back_from_its_text(puzzle: &Puzzle) {
    for recipe in small(puzzle).take(50) {
        let text = recipe.to_string();
        for text in [text.clone(), format!("\u{feff}\n{}", text.replace('\n', " \r\n"))] {
            let read = Recipe::parse(puzzle, text.as_bytes()).unwrap();
            assert!(is_recipe(text.as_bytes()));
            assert_eq!((read.steps, &read.cases), (recipe.steps, &recipe.cases));
        }
    }
}

fn drawn_recipes_reach_every_magnitude_of_side(puzzle: &Puzzle) {
    let sizes: Vec<_> =
        (0..1000).map(|index| Recipe::generated(puzzle, 1, index).unwrap().size()).collect();
    for bits in 2..=MAX_SIDE.ilog2() {
        assert!(sizes.iter().any(|size| size.height.ilog2() == bits), "height 2^{bits}");
        assert!(sizes.iter().any(|size| size.width.ilog2() == bits), "width 2^{bits}");
    }
}

fn the_landmarks_reach_the_limits(puzzle: &Puzzle) {
    let recipes = Recipe::landmarks(puzzle, true);
    let any = |holds: &dyn Fn(&Recipe) -> bool| recipes.iter().any(holds);
    assert!(any(&|it| it.size().area() > 8180 * 8180 && it.corridor().steps() > 1 << 25));
    assert!(any(&|it| it.size().height == MAX_SIDE) && any(&|it| it.size().width == MAX_SIDE));
    assert!(any(&|it| it.size().height > 8180 && it.size().width < 50));
    assert!(any(&|it| it.size().width > 8180 && it.size().height < 50));
    assert!(any(&|it| it.steps.searches[0] > 1 << 16) && any(&|it| it.repeats() > 1 << 16));
}

/// A stored recipe must stand for the same file in every release.
#[test]
fn each_step_builds_what_the_manual_says() {
    let built = |steps: &str| {
        let text = format!("gridproof recipe 1\n{steps}\n1\n2 2\nS#\n.E\n");
        print_cases(&Recipe::parse(&PATH, text.as_bytes()).unwrap().file())
    };
    assert_eq!(built("stretch 2 2"), "1\n4 4\nS.##\n..##\n..E.\n....\n");
    assert_eq!(built("tile 2 2"), "1\n4 4\nS##.\n....\n....\n.##E\n");
    assert_eq!(built("corridor 2 4 0"), "1\n6 4\nS...\n###.\n....\n.###\n.###\n.E##\n");
    assert_eq!(built("corridor 1 7 1"), "1\n5 7\n...#..S\n.#...##\n.######\n.######\n.E#####\n");
    assert_eq!(built("turn 5\npad 1 0 0 2"), "1\n3 4\n####\n#E##\nS.##\n");
    assert_eq!(built("repeat 1\nturn 2"), "2\n2 2\nS#\n.E\n2 2\n.E\nS#\n");
}

#[test]
fn a_bad_recipe_is_refused_with_its_place() {
    for (text, error) in [
        ("gridproof recipe 2", "line 1, column 18: the recipe's version must be from 1 to 1"),
        (
            "gridproof recipe 1\nstrech 1 2",
            "line 2, column 1: a recipe has no step `strech`; it has",
        ),
        (
            "gridproof recipe 1\n# long\ntile 9 9\n1\n1 2\nSE",
            "line 2, column 1: a recipe has no step `#`",
        ),
        (
            "gridproof recipe 1\ntile 999 999\nsearches 9999\n1\n1 2\nSE",
            "the recipe has too many searches",
        ),
        ("gridproof recipe 1\npad 1 2", "line 2, column 1: `pad` takes 4 numbers"),
        ("gridproof recipe 1\nturn 1\nturn 2", "line 3, column 1: a second `turn`"),
        ("gridproof recipe 1\nturn 8", "line 2, column 6: turn must be from 0 to 7"),
        ("gridproof recipe 1\nturn 1", "line 2, column 7: the file ends before the recipe's cases"),
        ("gridproof recipe 1\nturn 1\n1\n1 2\nSx", "case 1, line 5, column 2: stray character"),
        ("gridproof recipe 1\ntile 9 8192\n1\n1 2\nSE", "the recipe gives 9×16,384 cells"),
        ("1\n1 2\nSE", "line 1, column 1: a recipe begins with `gridproof recipe 1`"),
    ] {
        let message = Recipe::parse(&PATH, text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(error), "{message}");
    }
    let recipe = Recipe::new(vec![SUPERBOT.case("2 2 1\n@.\n.$")], Steps::NONE).unwrap();
    let error = SUPERBOT.parse_cases(recipe.to_string()).unwrap_err();
    assert!(error.to_string().contains("this is a recipe"), "{error}");
}

/// The large case of a recipe for a shipped file, with its rows parted by spaces.
fn built_for(name: &str, steps: &str, case: &str) -> String {
    let text = format!("gridproof recipe 1\n{steps}\n{case}");
    let file = Recipe::parse(&Puzzle::shipped(name), text.as_bytes()).unwrap().file();
    print_cases(&file).trim_end().replace('\n', "/")
}

/// A stored recipe must stand for the same file in every release.
#[test]
fn each_step_for_a_puzzle_file_builds_what_the_manual_says() {
    let portals = |steps| built_for("abc184-e", steps, "1 2\nSG");
    assert_eq!(portals("corridor 2 3 0\napart 1"), "6 3/S../##./##./.../.##/.G#");
    assert_eq!(portals("corridor 2 4 0\nline 1 2 2"), "5 4/S.a./###a/b.b./.###/.G##");
    assert_eq!(portals("corridor 1 3 0\nreverse 1"), "3 3/..G/.##/.S#");
    assert_eq!(portals("pad 2 0 0 2\nbypass 1"), "3 4/..../.##./SG..");
    assert_eq!(
        built_for("cses-1194", "corridor 3 3 0\nrace 2\npad 1 1 1 1", "1 2\nA."),
        "9 5/#####/...A#/#.###/#.M.#/###.#/#...#/#.###/#..##/#####"
    );
    // The ends of this puzzle are its corners, and those of the next are points.
    assert_eq!(built_for("boj-2178", "pad 1 1 0 1", "2 2\n11\n01"), "3 4/1000/1110/0011");
    assert_eq!(
        built_for("cf-877d", "turn 4\npad 1 0 0 0", "1 2 5\n..\n1 1 1 2"),
        "3 1 5/#/././2 1 3 1"
    );
}

#[test]
fn a_recipe_whose_large_case_is_not_legal_is_refused() {
    let refusal = |name, text: &str| {
        let text = format!("gridproof recipe 1\n{text}");
        Recipe::parse(&Puzzle::shipped(name), text.as_bytes()).unwrap_err().to_string()
    };
    assert!(refusal("boj-2178", "repeat 1\n2 2\n11\n11").contains("holds at most 1 case"));
    let file = "input = { lines = 'grid', promises = ['rows <= cols'], limits = { rows = [1, 9], cols = [1, 9] } }
                walker = { start = 'place == 0', goal = 'place == last' }
                output = {}";
    let file = crate::puzzles::loader::tests::with_rules(file).0;
    let error = Recipe::parse(&file, b"gridproof recipe 1\nturn 4\n..").unwrap_err().to_string();
    assert!(
        error.contains("in the large case, the case breaks the promise `rows <= cols`"),
        "{error}"
    );
    let error = Recipe::parse(&PATH, b"gridproof recipe 1\nreverse 1\n1\n1 2\nSE").unwrap_err();
    assert!(error.to_string().contains("only for puzzle files"), "{error}");
}

#[test]
fn the_landmarks_of_a_file_drive_its_answer_as_far_as_the_limits_allow() {
    for (name, past) in [("boj-7576", 1 << 18), ("abc176-d", 1 << 16), ("eight-way", 1 << 32)] {
        let recipes = Recipe::landmarks(&Puzzle::shipped(name), true);
        let answer = |recipe: &Recipe| recipe.build().ok()?.case.answer().ok()?.number();
        assert!(recipes.iter().any(|it| answer(it) > Some(past)), "{name}");
    }
}

#[test]
fn a_file_with_a_border_or_without_walls_has_landmarks_too() {
    for cells in
        ["wall = '#', walled = true, once = 'SG', pairs = 'ab'", "open = '123', once = 'SG'"]
    {
        let file = format!(
            "input = {{ lines = 'grid', limits = {{ rows = [3, 40], cols = [4, 50] }} }}
             cells = {{ {cells} }}
             walker = {{ start = \"here == 'S'\", goal = \"here == 'G'\" }}
             output = {{}}"
        );
        let puzzle = crate::puzzles::loader::tests::with_rules(&file).0;
        let (check, recipes) = (Check::of(&puzzle), Recipe::landmarks(&puzzle, true));
        assert!(recipes.len() > 8 && recipes.iter().any(|it| it.sides() == [1, 40, 50]), "{cells}");
        for recipe in recipes {
            let read = Recipe::parse(&puzzle, recipe.to_string().as_bytes()).unwrap();
            check.recipe(&read, 1).unwrap();
        }
    }
}

#[test]
fn a_case_may_begin_with_a_row_of_spaces_or_with_a_sign_between_its_numbers() {
    for (lines, case) in [("grid", "  \n# \n# \n"), ("rows,cols\\ngrid", "1,2\n  \n")] {
        let file = format!(
            "input = {{ lines = \"{lines}\", limits = {{ rows = [1, 9], cols = [1, 9] }} }}
             cells = {{ open = ' ', wall = '#' }}
             walker = {{ start = 'place == 0', goal = 'place == last' }}
             output = {{}}"
        );
        let puzzle = crate::puzzles::loader::tests::with_rules(&file).0;
        let recipe = Recipe::parse(&puzzle, format!("gridproof recipe 1\n{case}").as_bytes());
        assert_eq!(recipe.unwrap().cases(), puzzle.parse_cases(case).unwrap());
    }
}
