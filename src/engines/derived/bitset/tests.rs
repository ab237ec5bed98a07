//! The paths that only some rules take, each held to the naive engine and shown to be reached.

use crate::engines::variants::REACHED;
use crate::model::Case;
use crate::model::Puzzle;
use crate::model::Size;
use crate::puzzles::loader::tests::with_rules;

const TO_G: &str = "goal = \"here == 'G'\"";

/// A maze whose file goes on with `rules` in `[walker]`. They begin with a `start`, unless that is `S`.
fn maze(rules: &str) -> Puzzle {
    let start = if rules.starts_with("start") { "" } else { "start = \"here == 'S'\"" };
    with_rules(&format!(
        r##"input.lines = "rows cols k\ngrid"
input.limits = {{ rows = [2, 20], cols = [2, 20], k = [0, 3] }}
cells = {{ wall = "#", once = "SG", other = "ab" }}
output.found = "{{answer}}"
[walker]
{start}
{rules}"##
    ))
    .0
}

/// Compares `engines` with `naive` on `cases` of `file`, and returns the paths that they took.
#[track_caller]
fn compare(
    file: &Puzzle,
    engines: &[&str],
    cases: impl Iterator<Item = Case>,
) -> Vec<&'static str> {
    let (all, mut paths) = (file.engines(), Vec::new());
    let solver = |name: &str| &all.iter().find(|it| it.name == name).unwrap().solve;
    for case in cases {
        let expected = solver("naive")(&case);
        REACHED.take();
        for name in engines {
            assert_eq!(
                solver(name)(&case),
                expected,
                "{name}\n{}{case:?}",
                file.source.as_ref().unwrap()
            );
        }
        paths.extend(REACHED.take());
    }
    paths
}

/// Compares `engine` with `naive` on generated mazes, and returns whether some case took `path`.
#[track_caller]
fn takes(engine: &str, path: &str, rules: &str) -> bool {
    let file = maze(rules);
    let generator = file.generator().unwrap();
    compare(&file, &[engine], (0..60).map(|index| generator.case(1, index))).contains(&path)
}

/// Compares the compiled and the interpreted moves with `naive`, on small mazes and on some that are
/// several tiles high and wide.
#[track_caller]
fn assert_agreement(rules: &str) {
    let file = maze(rules);
    let small = file.generator().unwrap().up_to(50);
    let large = small.clone().size(Size { height: 26, width: 35 }).unwrap();
    let cases = (0..40).map(|index| if index < 36 { &small } else { &large }.case(1, index));
    compare(&file, &["bitset", "bitset/interpreted"], cases);
}

#[test]
fn a_walk_finds_what_the_rules_ask_for_with_a_hazard_or_portals() {
    let twins = "[[move]]\n[[move]]\nby = 'twin'\nif = \"here == 'a' || here == 'b'\"";
    for find in ["find = 'nearest'", "find = 'farthest'", "find = 'count'\nmost = 'k * 4'"] {
        let goal = format!("goal = \"here == 'G' || here == 'b'\"\n{find}");
        assert!(takes("bitset", "file: walk", &goal));
        assert!(takes("bitset/routes", "file: walk", &format!("{goal}\n[hazard]\nfrom = 'a'")));
        assert!(takes("bitset", "file: portal", &format!("{goal}\n{twins}")));
    }
    // No step lands on `b`, so a wave could not tell which it has reached. Only the answers count.
    let apart = twins.replacen("[[move]]", "[[move]]\nonto = '.Ga'", 1);
    takes("bitset", "file: walk", &format!("{TO_G}\n{apart}"));
}

#[test]
fn a_walk_goes_straight_only_if_nothing_but_walls_is_in_its_way() {
    let goes_straight =
        |rules| takes("bitset/tilted", "file: straight", &format!("{TO_G}\n{rules}"));
    assert!(goes_straight("most = 'k * 4'"));
    assert!(!goes_straight("[hazard]\nfrom = 'a'"));
    // It is taken where the grid happens to hold no `a`, and the answers must agree either way.
    assert!(goes_straight("[[move]]\nonto = '.SGb'"));
}

#[test]
fn a_count_asks_for_a_goal_only_where_the_walker_gets_to() {
    let rules = "goal = \"1 / (here != 'a')\"\nfind = 'count'\n[[move]]\nonto = '.b'";
    assert!(takes("bitset", "file: walk", rules));
    assert!(!takes("bitset", "file: walk", &format!("{rules}\ncost = 2")));
}

#[test]
fn tilted_prices_keep_the_least_cost() {
    let spends = "memory.used = [0, 'k']\n[[move]]\n[[move]]\nset.used = 'used + 1'";
    for rules in [
        format!("{spends}\nonto = '#'"),
        format!("{spends}\nby = 'knight'"),
        format!("most = 'k * 3'\n{spends}\nby = [[0, 5], [-9, 1], [2, 2]]\ncost = 0"),
        "[[move]]\ncost = \"there == 'a' ? 4 : 1\"\n[[move]]\nby = 'eight'\ncost = 3".to_owned(),
    ] {
        assert!(takes("bitset/tilted", "file: tilt", &format!("{TO_G}\n{rules}")), "{rules}");
    }
}

#[test]
fn prices_are_not_tilted_where_a_mistake_could_be_passed_over() {
    let rules = format!("{TO_G}\n[[move]]\ncost = '1 + row * 0'");
    assert!(!takes("bitset/tilted", "file: tilt", &rules));
}

/// A count of the cells within a few moves changes with any one that is lost or gained.
const WITHIN_K: &str = "find = 'count'\nmost = 'k'\n[[move]]";

#[test]
fn long_offsets_and_squares_cross_tiles_and_stop_at_the_edges() {
    assert_agreement(&format!(
        "{WITHIN_K}\nby = [[0, 17], [-18, 1], [9, -9], [17, -25], [-3, -17], [24, 8]]"
    ));
    assert_agreement("find = 'count'\nmost = 1\n[[move]]\nby = 'square 1 + 6 * k'");
}

#[test]
fn runs_are_cut_short_only_where_another_goes_on_for_them() {
    for run in [
        "length = [2, 5]",
        "length = [1, 5]\nif = \"here != 'a'\"",
        "length = [1, 4]\n[hazard]\nfrom = 'a'",
    ] {
        assert_agreement(&format!("{WITHIN_K}\n{run}"));
    }
}

#[test]
fn an_effect_may_depend_on_the_symbols_at_both_ends() {
    for cost in ["here == 'a' ? (there == 'b' ? 3 : 0) : 1", "(here == '.') + (there == 'a')"] {
        assert_agreement(&format!("{WITHIN_K}\ncost = \"{cost}\""));
    }
}

#[test]
fn a_move_may_stay_on_a_cell_that_it_could_not_land_on() {
    let marks = "goal = 'marked'\nmemory.marked = [0, 1]";
    for stay in ["length = [0, 2]", "by = 'stay'"] {
        assert_agreement(&format!(
            "{marks}\n[[move]]\n{stay}\nonto = '.'\nset.marked = \"there == 'S'\""
        ));
    }
    // Only the start itself is spared by the hazard.
    assert_agreement(&format!(
        "{marks}\n[[move]]\nby = 'stay'\ncost = 0\nset.marked = 1\n[hazard]\nfrom = 'S'"
    ));
}

#[test]
fn twins_are_reached_by_the_cheapest_offer_from_any_other() {
    let twin = "[[move]]\nby = 'twin'\nif = \"here != '.'\"\ncost = '(row + 2 * col) % 7 * 3'\nset.sent = 1";
    for goal in ["place % 5 == 0", "row == row_of('S')"] {
        assert_agreement(&format!(
            "goal = \"sent && {goal}\"\nmemory.sent = [0, 1]\n[[move]]\nif = '!sent'\n{twin}"
        ));
    }
}

#[test]
fn a_cost_overflows_only_on_a_move_that_ends_somewhere() {
    let dearest = "cost = 0x7fff_ffff_ffff_ffff";
    for onto in ["G", "a"] {
        let step = format!("[[move]]\nonto = '{onto}'\n{dearest}");
        assert_agreement(&format!("find = 'count'\n{step}\n[[move]]\nby = 'twin'\n{dearest}"));
    }
}

#[test]
fn a_test_of_cells_gives_the_same_plane_however_it_is_taken_apart() {
    for start in [
        "row == 0 && col > 1",
        "row == 0 || here == '.'",
        "!(row == 1 && col == 1)",
        "place == col * cols",
        "place == last + k",
        "place % 3 == first",
    ] {
        assert_agreement(&format!(
            "start = \"{start}\"\nmemory.first = [1, 1]\nfind = 'count'\nmost = 0"
        ));
    }
}

#[test]
fn each_variant_forces_its_path() {
    for (variant, path) in
        [("bitset/routes", "file: retraced"), ("bitset/interpreted", "file: interpreted")]
    {
        assert!(takes(variant, path, TO_G) && !takes("bitset", path, TO_G), "{variant}");
    }
}

#[test]
fn only_a_large_case_goes_straight_or_is_tilted() {
    let dearer = "[[move]]\n[[move]]\nby = 'eight'\ncost = 3";
    for (moves, family, side, path, is_taken) in [
        ("", "open", 128, "file: straight", true),
        ("", "open", 127, "file: straight", false),
        ("", "serpentine", 128, "file: straight", false),
        (dearer, "open", 64, "file: tilt", true),
        (dearer, "open", 63, "file: tilt", false),
    ] {
        let file = maze(&format!("{TO_G}\n{moves}"));
        let generator = file.generator().unwrap().family(family).unwrap();
        let case = generator.size(Size { height: side, width: side }).unwrap().case(1, 0);
        let paths = compare(&file, &["bitset"], [case].into_iter());
        assert_eq!(paths.contains(&path), is_taken, "{family} {side}");
    }
}

#[test]
fn eight_way_rules_are_known_by_what_they_do() {
    let clear = "cell(row + dr, col) != '#' && cell(row, dc + col) != '#'";
    let takes_it = |engine, moves: &str| {
        takes(
            engine,
            "file: eight-way",
            &format!("{TO_G}\nmost = 'k * 70'\n[[move]]\nby = 'eight'\n{moves}"),
        )
    };
    for moves in [
        "cost = 'dir % 2 ? 14 : 10'",
        &format!("cost = 'dr * dc ? 3 : 2'\nif = \"{clear}\""),
        "cost = 14\n[[move]]\ncost = 10",
    ] {
        assert!(
            takes_it("bitset", moves)
                && takes_it("bitset/routes", moves)
                && takes_it("bitset/tilted", moves),
            "{moves}"
        );
    }
    for others in [
        "if = \"cell(row + dr, col) != '#' || cell(row, col + dc) != '#'\"",
        "if = \"there != 'a' || here != 'b'\"",
        "if = \"cell(row + 1, col) != 'a'\"",
        "if = 'row != 5'",
        "if = 'dir != 7'",
        "onto = '.SGa'",
        "[[move]]\nby = 'knight'\ncost = 15",
    ] {
        assert!(!takes_it("bitset", &format!("cost = 'dir % 2 ? 14 : 10'\n{others}")), "{others}");
    }
}

#[test]
fn steps_with_a_memory_crawl_through_a_maze() {
    for moves in [
        "memory = { facing = [-1, 3] }\n[[move]]\ncost = 'dir != facing'\nset = { facing = 'dir' }",
        "memory = { broken = [0, 'k'] }\nmost = 30\n[[move]]\nonto = '.#SGab'\nset = { broken = \"broken + (there == '#')\" }",
    ] {
        let file = maze(&format!("{TO_G}\n{moves}"));
        let mazes = file
            .generator()
            .unwrap()
            .family("maze")
            .unwrap()
            .size(Size { height: 19, width: 20 })
            .unwrap();
        assert!(
            compare(&file, &["bitset"], (0..40).map(|index| mazes.case(1, index)))
                .contains(&"file: crawl")
        );
    }
}
