use super::*;
use crate::testing::case;
use crate::{Corn, Generator, Size, Superbot, print_cases};

crate::testing::for_every_puzzle!(every_proposal_is_legal_and_simpler);

/// What every step must lower.
fn complexity<P: Puzzle>(cases: &[Case<P>]) -> impl Ord + std::fmt::Debug {
    let one = |case: &Case<P>| {
        let walls = case.grid().cells().iter().filter(|&&cell| cell == P::FORMAT.wall).count();
        (case.grid().size().area(), walls, case.parameters().to_vec(), case.markers().to_vec())
    };
    (cases.len(), cases.iter().map(one).collect::<Vec<_>>())
}

fn every_proposal_is_legal_and_simpler<P: Puzzle>() {
    for seed in 0..6 {
        let generator = Generator::<P>::new().size(Size { height: 6, width: 7 }).unwrap();
        let mut shrinker = Shrinker::new((0..3).map(|index| generator.case(seed, index)).collect());
        let mut proposals = 0;
        while let Some(candidate) = shrinker.propose() {
            assert!(!candidate.is_empty() && candidate.iter().all(Case::is_legal), "{candidate:?}");
            assert!(complexity(&candidate) < complexity(shrinker.best()), "{candidate:?}");
            proposals += 1;
            if proposals % (1 + 9 * seed) == 0 {
                shrinker.accept(candidate);
            }
        }
        assert!(proposals > 0);
    }
}

fn shrunk<P: Puzzle>(text: &str, fails: impl Fn(&Case<P>) -> bool) -> String {
    shrink(vec![case(text)], |cases| fails(&cases[0]))[0].to_string()
}

#[test]
fn each_kind_of_step_is_taken() {
    let board = "4 5 37\n.*...\n..*.$\n*..*.\n.@..*";
    assert_eq!(shrunk::<Superbot>(board, |_| true), "2 2 1\n@$\n..\n");
    assert_eq!(
        shrunk::<Superbot>(board, |case| case.grid().size().height == 4),
        "4 2 1\n@$\n..\n..\n..\n"
    );
    assert_eq!(shrunk::<Superbot>(board, |case| case.period() % 10 == 7), "2 2 7\n@$\n..\n");
    assert_eq!(
        shrunk::<Superbot>("2 2 999999\n@$\n..", |case| case.period() > 1234),
        "2 2 1235\n@$\n..\n"
    );
    let traps =
        |case: &Case<Superbot>| case.grid().cells().iter().filter(|&&cell| cell == b'*').count();
    assert_eq!(
        shrunk(board, |case| case.grid().size().area() == 20 && traps(case) > 0)
            .matches('*')
            .count(),
        1
    );
    assert_eq!(
        shrunk::<Corn>("6 5\n######\n#..#.E\n#....#\n#.#..#\n####S#", |_| true),
        "3 3\n#S#\nE.#\n###\n"
    );
}

#[test]
fn two_changes_at_once_get_past_a_point_where_one_does_not() {
    let open = "5 5 5\n@$...\n.....\n.....\n.....\n.....";
    let size = |case: &Case<Superbot>| case.grid().size();
    assert_eq!(shrunk(open, |case| size(case).height == size(case).width), "2 2 1\n@$\n..\n");
    assert_eq!(shrunk(open, |case| size(case).width == case.period() as usize), "2 2 2\n@$\n..\n");
    assert_eq!(shrunk(open, |case| size(case).height == case.period() as usize), "2 2 2\n@$\n..\n");
}

#[test]
fn a_fault_that_needs_many_earlier_cases_takes_few_tries() {
    let cases: Vec<_> = (0..1000).map(|index| Generator::<Corn>::new().case(1, index)).collect();
    let mut tries = 0;
    let shrunk = shrink(cases, |cases| {
        tries += usize::from(cases.iter().any(|case| case.grid().size().area() > 9));
        cases.len() > 100
    });
    assert!(shrunk.len() == 101 && tries < 200, "{tries} tries with large cases");
}

#[test]
fn a_case_in_the_middle_of_a_long_file_is_dropped() {
    let cases: Vec<_> =
        (1..=21).map(|period| case::<Superbot>(&format!("2 2 {period}\n@$\n.."))).collect();
    let periods = |cases: &[Case<Superbot>]| cases.iter().map(Case::period).collect::<Vec<_>>();
    let shrunk = shrink(cases, |cases| {
        (1..=21).all(|period| period == 11 || periods(cases).contains(&period))
    });
    assert_eq!(shrunk.len(), 20);
}

#[test]
fn proposals_come_in_batches_and_can_be_taken_back() {
    let start = || Shrinker::new(vec![case::<Superbot>("4 4 1\n....\n....\n....\n..@$")]);
    let (mut singly, mut batched) = (start(), start());
    let proposals = batched.propose_many(3);
    let cases: Vec<_> = proposals.iter().map(|proposal| Some(proposal.cases.clone())).collect();
    assert_eq!(cases, [singly.propose(), singly.propose(), singly.propose()]);
    for proposal in &proposals {
        batched.rewind_to(proposal);
        assert_eq!(batched.propose_many(1000)[0].cases, proposal.cases);
    }
}

#[test]
fn a_fault_that_needs_an_earlier_case_keeps_it() {
    let cases: Vec<_> = (0..50).map(|index| Generator::<Superbot>::new().case(1, index)).collect();
    let narrows = |cases: &[Case<Superbot>]| {
        cases.windows(2).any(|pair| pair[0].grid().size().width > pair[1].grid().size().width)
    };
    assert_eq!(print_cases(&shrink(cases, narrows)), "2\n2 3 1\n@$.\n...\n2 2 1\n@$\n..\n");
}

#[test]
fn doors_on_one_side_do_not_keep_a_maze_from_shrinking() {
    assert_eq!(shrunk::<Corn>("5 3\n#S#E#\n#...#\n#####", |_| true), "3 3\n#S#\nE.#\n###\n");
}
