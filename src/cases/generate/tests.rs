//! The generator yields legal cases, and each family is what its name says.

use super::*;
use crate::model::Puzzle;
use crate::{Corn, Superbot};

crate::testing::for_every_puzzle!(
    every_family_is_legal_in_every_small_size,
    mixed_sizes_keep_to_their_limits
);

fn every_family_is_legal_in_every_small_size<P: Puzzle>() {
    for family in Generator::<P>::families() {
        for (index, pos) in (0..).zip(Size { height: 8, width: 8 }.positions()) {
            let size = Size { height: pos.row, width: pos.col };
            let Ok(generator) = Generator::<P>::new().family(family).unwrap().size(size) else {
                assert!(
                    size.height.min(size.width) < P::FORMAT.min_side
                        || size.area() < 2
                        || family == "extreme"
                );
                continue;
            };
            let case = generator.case(1, index);
            assert!(case.is_legal() && case.grid().size() == size, "{family}: {case:?}");
        }
    }
}

fn mixed_sizes_keep_to_their_limits<P: Puzzle>() {
    let within_contest = |generator: Generator<P>| {
        let cases = (0..300)
            .map(|index| generator.case(2, index))
            .inspect(|case| assert!(case.is_legal(), "{case:?}"));
        cases.filter(|case| case.within(Limits::Contest).is_ok()).count()
    };
    assert_eq!(within_contest(Generator::new()), 300);
    assert!(within_contest(Generator::new().beyond_contest()) < 300);
}

fn sample<P: Puzzle>(family: &str) -> Vec<Case<P>> {
    (0..200).map(|index| Generator::new().family(family).unwrap().case(1, index)).collect()
}

#[test]
fn families_keep_their_word() {
    assert!(sample::<Superbot>("parameter-min").iter().all(|case| case.period() == 1));
    assert!(sample::<Superbot>("parameter-max").iter().all(|case| case.period() == 50));
    assert!(sample::<Superbot>("open").iter().all(|case| !case.grid().cells().contains(&b'*')));
    assert!(
        sample::<Superbot>("unreachable").iter().filter(|case| case.is_connected()).count() < 20
    );
    assert!(sample::<Corn>("largest").iter().all(|case| case.grid().size().area() == 1600));
    assert!(sample::<Corn>("thin").iter().all(|case| case.header().sides[1..].contains(&3)));
    for side in [15, 16, 17, 31, 32, 33] {
        assert!(
            sample::<Corn>("word-edge").iter().any(|case| case.grid().size().width == side),
            "{side}"
        );
    }
    let error = Generator::<Corn>::new().family("unreachable").unwrap_err().to_string();
    assert!(error.starts_with("corn has no family `unreachable`; it has open, random"), "{error}");
}

#[test]
fn mazes_serpentines_and_spirals_are_trees() {
    for family in ["maze", "serpentine", "spiral"] {
        let case = Generator::<Superbot>::new()
            .family(family)
            .unwrap()
            .size(Size { height: 21, width: 30 })
            .unwrap()
            .case(1, 0);
        let grid = case.grid();
        let open: Vec<_> = grid.size().positions().filter(|&pos| grid[pos] != b'*').collect();
        let ends = open
            .iter()
            .flat_map(|&pos| grid.neighbours(pos))
            .filter(|&pos| grid[pos] != b'*')
            .count();
        let distances = grid.distances(open[0], b'*');
        assert!(open.iter().all(|&pos| distances.to(pos).is_some()), "{case:?}");
        assert!(ends / 2 == open.len() - 1 && open.len() > 290, "{case:?}");
    }
}
