//! A Superbot solver of your own, checked against gridproof's engines.
//!
//! `cargo test --example own_solver` runs the tests below. `cargo run --example own_solver` shows
//! the report for a solver with a fault.

use std::collections::{HashSet, VecDeque};

use gridproof::{Case, Check, Pos, Seconds, Superbot};

/// A search over (cell, slot, time mod `cycle`). The panel repeats after 4P seconds.
fn search(case: &Case<Superbot>, cycle: u32) -> Seconds {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(case.marker(b'@'), 0, 0)]);
    while let Some((pos, slot, time)) = queue.pop_front() {
        if matches!(case.grid().get(pos), None | Some(b'*'))
            || !seen.insert((pos, slot, time % cycle))
        {
            continue;
        }
        if pos == case.marker(b'$') {
            return Seconds(Some(time));
        }
        let (down, right) =
            [(0, -1), (0, 1), (-1, 0), (1, 0)][(slot + 3 * (time / case.period()) as usize) % 4];
        let ahead =
            Pos { row: pos.row.wrapping_add_signed(down), col: pos.col.wrapping_add_signed(right) };
        let moves = [(ahead, slot), (pos, slot), (pos, (slot + 1) % 4), (pos, (slot + 3) % 4)];
        queue.extend(moves.map(|(pos, slot)| (pos, slot, time + 1)));
    }
    Seconds(None)
}

fn solve(case: &Case<Superbot>) -> Seconds {
    search(case, 4 * case.period())
}

/// The fault: after P seconds the panel is not yet as it was.
fn hasty(case: &Case<Superbot>) -> Seconds {
    search(case, case.period())
}

fn main() {
    let check = Check::new().solver("mine", solve).solver("hasty", hasty);
    if let Err(finding) = check.generated(1, 1000) {
        println!("{finding}");
    }
}

#[test]
fn my_solver_is_right() {
    Check::new().solver("mine", solve).generated(1, 300).unwrap();
}

#[test]
fn a_wrong_answer_comes_back_as_a_small_case() {
    let finding = Check::new().solver("hasty", hasty).generated(1, 300).unwrap_err();
    assert!(finding.cases()[0].grid().size().area() <= 6, "{finding}");
}

#[test]
fn so_does_a_panic() {
    let finding = Check::new()
        .solver("hasty", |case| search(case, case.period() - 1))
        .generated(1, 300)
        .unwrap_err();
    assert_eq!(finding.cases()[0].period(), 1, "{finding}");
}

/// A fuzz target is `fuzz_target!(|cases: FuzzCases<Superbot>| { … })` round the last line.
#[test]
fn any_bytes_are_cases() {
    let cases: gridproof::FuzzCases<Superbot> =
        arbitrary::Unstructured::new(b"any bytes will do").arbitrary().unwrap();
    Check::new().solver("mine", solve).cases(&cases).unwrap();
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..proptest::test_runner::Config::with_cases(50)
    })]

    #[test]
    fn cases_are_a_proptest_strategy(case: Case<Superbot>) {
        proptest::prop_assert_eq!(Ok(solve(&case)), case.answer());
    }
}
