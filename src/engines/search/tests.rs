use super::*;
use crate::engines::variants::REACHED;
use crate::support::random::Random;
use crate::testing::case;
use crate::{Generator, Path, Size};

#[test]
fn one_search_answers_many_questions_with_every_strategy() {
    for index in 0..120 {
        let case = Generator::<Path>::new().case(1, index);
        let (grid, mut random) = (case.grid(), Random::seeded(1, index));
        let open: Vec<_> = grid.size().positions().filter(|&pos| grid[pos] != b'#').collect();
        for (kernel, is_cut) in [Kernel::Wide, Kernel::Mixed, Kernel::Thin]
            .into_iter()
            .flat_map(|kernel| [(kernel, false), (kernel, true)])
        {
            let map = Map::with_variant(grid, b'#', Variant { kernel, ..Variant::best() });
            let map = if is_cut { map.for_many_searches() } else { map };
            let mut search = map.search();
            for _ in 0..5 {
                let (from, to) = (random.pick(&open), random.pick(&open));
                assert_eq!(
                    search.steps(from, to),
                    grid.distances(from, b'#').to(to),
                    "{kernel:?}, {is_cut}, {from:?}, {to:?}{grid:?}"
                );
            }
        }
    }
}

#[test]
fn the_shape_decides_the_strategy() {
    for (family, expected) in [
        ("open", "tiles"),
        ("rooms", "tiles"),
        ("random", "tiles"),
        ("braid", "queues"),
        ("maze", "walkers"),
        ("serpentine", "walkers"),
        ("stairs", "walkers"),
    ] {
        let generator = Generator::<Path>::new().family(family).unwrap();
        let case = generator.size(Size { height: 130, width: 130 }).unwrap().case(1, 0);
        let strategy = match Map::new(case.grid(), b'#').search().strategy {
            Strategy::Tiles(_) => "tiles",
            Strategy::Queues(..) => "queues",
            Strategy::Walkers(..) => "walkers",
        };
        assert_eq!(strategy, expected, "{family}");
    }
}

fn steps_by(kernel: Kernel, text: &str) -> Option<u32> {
    let case = case::<Path>(text);
    let map = Map::with_variant(case.grid(), b'#', Variant { kernel, ..Variant::best() });
    map.search().steps(case.marker(b'S'), case.marker(b'E'))
}

#[test]
fn a_flood_goes_on_where_two_equal_ways_meet() {
    assert_eq!(steps_by(Kernel::Wide, "3 4\n...#\nS#.E\n...#"), Some(5));
    assert_eq!(steps_by(Kernel::Wide, "4 3\n.S.\n.#.\n...\n#E#"), Some(5));
}

/// Some starts are in the middle of a straight, where a leap could pass them in every round.
#[test]
fn walkers_go_round_a_ring_only_once() {
    for gap in 0..60 {
        let top = format!("{}S{}#E", ".".repeat(gap), ".".repeat(59 - gap));
        let text = format!("3 62\n{top}\n.{}.##\n{}##", "#".repeat(58), ".".repeat(60));
        REACHED.take();
        assert_eq!(steps_by(Kernel::Thin, &text), None);
        assert!(REACHED.take().contains(&"search: junction"), "they end at the start");
    }
}

#[test]
fn a_bend_is_no_junction() {
    REACHED.take();
    assert_eq!(steps_by(Kernel::Thin, "3 3\nS..\n##.\nE.."), Some(6));
    assert_eq!(REACHED.take(), ["search: walkers"]);
}

#[test]
fn without_its_dead_ends_a_maze_with_no_loop_needs_no_walker() {
    for family in ["maze", "serpentine"] {
        let generator = Generator::<Path>::new().family(family).unwrap();
        let case = generator.size(Size { height: 41, width: 63 }).unwrap().case(1, 0);
        let (grid, [from, to]) = (case.grid(), [b'S', b'E'].map(|end| case.marker(end)));
        let map = Map::new(grid, b'#').for_many_searches();
        REACHED.take();
        assert_eq!(map.search().steps(from, to), grid.distances(from, b'#').to(to));
        assert_eq!(REACHED.take(), ["search: link"], "{family}");
    }
}

#[test]
fn the_ways_on_from_a_crossing_leave_out_the_way_back() {
    let case = case::<Path>("3 3\nS..\n...\n..E");
    let map = Corridors::new(case.grid(), b'#', Level::new());
    let ways = [0, 1, 2, 3].map(|heading| map.ways_on(map.cell(Pos { row: 1, col: 1 }), heading));
    assert_eq!(ways, [0b1011, 0b0111, 0b1110, 0b1101]);
}

/// Each end also lies between two stations on the other's way out.
#[test]
fn a_start_on_the_way_out_of_a_dead_end_is_not_passed() {
    check_every_pair_without_dead_ends(
        "5 9\nS........\n###.###.#\n....#....\n.####.##.\n...E#....",
    );
}

#[test]
fn a_dead_end_may_lead_to_open_ground_that_has_no_station() {
    check_every_pair_without_dead_ends("3 9\n###....##\nS........\n###...E##");
}

fn check_every_pair_without_dead_ends(text: &str) {
    let case = case::<Path>(text);
    let grid = case.grid();
    let map = Map::with_variant(grid, b'#', Variant { kernel: Kernel::Thin, ..Variant::best() })
        .for_many_searches();
    let (mut search, open) =
        (map.search(), grid.size().positions().filter(|&pos| grid[pos] != b'#'));
    for from in open.clone() {
        let distances = grid.distances(from, b'#');
        for to in open.clone() {
            assert_eq!(search.steps(from, to), distances.to(to), "{from:?}, {to:?}");
        }
    }
}

/// In a grid of one column, a search reaches the very edge of the range that the next one resets.
#[test]
fn the_queues_forget_every_cell_of_the_last_search() {
    let case = case::<Path>("6 1\nS\n.\n.\n.\n.\nE");
    let map =
        Map::with_variant(case.grid(), b'#', Variant { kernel: Kernel::Mixed, ..Variant::best() });
    let pairs = (0..6_usize).flat_map(|from| (0..6).map(move |to| [from, to]));
    for first in pairs.clone() {
        for second in pairs.clone() {
            let mut search = map.search();
            for [from, to] in [first, second] {
                let steps = search.steps(Pos { row: from, col: 0 }, Pos { row: to, col: 0 });
                assert_eq!(steps, Some(from.abs_diff(to) as u32), "{first:?}, then {second:?}");
            }
        }
    }
}

#[test]
fn a_map_knows_the_memory_of_a_search() {
    let grid = Grid::filled(Size { height: 2048, width: 2048 }, b'.');
    for (kernel, bits_a_cell) in [(Kernel::Wide, 4), (Kernel::Mixed, 8), (Kernel::Thin, 1)] {
        let map = Map::with_variant(&grid, b'#', Variant { kernel, ..Variant::best() });
        assert_eq!(8 * map.bytes_per_search() / grid.size().area(), bits_a_cell, "{kernel:?}");
    }
}
