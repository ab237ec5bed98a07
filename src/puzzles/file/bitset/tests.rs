//! The paths that only some rules take, each held to the naive engine and shown to be reached.

use crate::engines::variants::REACHED;
use crate::puzzles::file::{Origin, load};

const TO_G: &str = "goal = \"here == 'G'\"";

/// Compares `engine` with `naive` on generated mazes, whose file goes on with `rules` in `[walker]`.
/// Returns whether some case took `path`.
#[track_caller]
fn takes(engine: &str, path: &str, rules: &str) -> bool {
    let text = format!(
        r##"input.lines = "rows cols k\ngrid"
            input.limits = {{ rows = [2, 20], cols = [2, 20], k = [0, 3] }}
            cells = {{ wall = "#", once = "SG", other = "ab" }}
            output.found = "{{answer}}"
            [walker]
            start = "here == 'S'"
            {rules}"##
    );
    let origin = Origin { needs_a_sample: false, ..Origin::named("maze") };
    let file = load(text.as_bytes(), origin).unwrap();
    let (generator, engines) = (file.generator().unwrap(), file.0.engines());
    let [ours, naive] =
        [engine, "naive"].map(|name| engines.iter().find(|it| it.name == name).unwrap());
    let mut is_taken = false;
    for case in (0..60).map(|index| generator.case(1, index)) {
        REACHED.take();
        let answer = (ours.solve)(&case);
        is_taken |= REACHED.take().contains(&path);
        assert_eq!(answer, (naive.solve)(&case), "{rules}\n{case:?}");
    }
    is_taken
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
