//! Seeded proptest properties. `PROPTEST_CASES` deepens them, and `GRIDPROOF_SEED` changes the seed.

use std::env;

use gridproof::{Case, Check, Generator, Puzzle, Size, parse_cases, print_cases};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

crate::for_every_puzzle!(
    engines_agree_in_every_family,
    engines_agree_beyond_the_contest,
    engines_agree_across_word_boundaries,
    printing_then_parsing_gives_the_same_cases,
    proptest_shrinks_a_failure_to_the_smallest_grid,
);

pub fn runner(cases: u32) -> (TestRunner, u64) {
    let seed = env::var("GRIDPROOF_SEED")
        .map_or(1, |seed| seed.parse().expect("GRIDPROOF_SEED is a number"));
    let defaults = Config::default();
    let cases = if env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { cases };
    // Failures are kept as cases in the corpus, since seeds rot.
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 20_000,
        ..defaults
    };
    (TestRunner::new(config), seed)
}

#[track_caller]
pub fn property<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let (mut runner, seed) = runner(cases);
    if let Err(error) = runner.run(&strategy, test) {
        panic!("{error}\nGRIDPROOF_SEED={seed} repeats this run.");
    }
}

/// The check covers agreement, route replay, the laws and the fast paths, and does its own shrinking.
#[track_caller]
fn cross_check<P: Puzzle>(cases: u32, files: impl Strategy<Value = Vec<Case<P>>>) {
    let (check, (mut runner, seed)) = (Check::<P>::new(), runner(cases));
    for _ in 0..runner.config().cases {
        if let Err(finding) = check.cases(&files.new_tree(&mut runner).unwrap().current()) {
            panic!("{finding:?}\nGRIDPROOF_SEED={seed} repeats this run.");
        }
    }
}

fn engines_agree_in_every_family<P: Puzzle>() {
    for family in Generator::<P>::families() {
        cross_check(16, vec(Generator::<P>::new().family(family).unwrap(), 1..8));
    }
}

fn engines_agree_beyond_the_contest<P: Puzzle>() {
    cross_check(200, vec(Generator::<P>::new().beyond_contest(), 1));
}

fn engines_agree_across_word_boundaries<P: Puzzle>() {
    let generator = |height, width| {
        Generator::<P>::new().beyond_contest().size(Size { height, width }).unwrap()
    };
    for side in [8, 16, 32, 64, 128, 256].into_iter().flat_map(|edge| [edge - 1, edge, edge + 1]) {
        cross_check(2, vec(prop_oneof![generator(5, side), generator(side, 5)], 2));
    }
    // These take seconds, so `PROPTEST_CASES` must not multiply them.
    let largest = vec(generator(256, 256), 2).new_tree(&mut runner(1).0).unwrap().current();
    Check::<P>::new().cases(&largest).unwrap();
}

fn printing_then_parsing_gives_the_same_cases<P: Puzzle>() {
    property(200, vec(Generator::<P>::new().beyond_contest(), 0..4), |cases| {
        prop_assert_eq!(parse_cases(print_cases(&cases)), Ok(cases));
        Ok(())
    });
}

fn proptest_shrinks_a_failure_to_the_smallest_grid<P: Puzzle>() {
    let result = runner(256).0.run(&any::<Case<P>>(), |case| {
        prop_assert!(case.grid().size().width < 6 || case.grid().size().height < 4);
        Ok(())
    });
    let Err(TestError::Fail(_, case)) = result else { panic!("the property is false") };
    assert_eq!(case.grid().size(), Size { height: 4, width: 6 }, "{case:?}");
}
