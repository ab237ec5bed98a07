//! Tests of the check itself: each kind of fault is noticed, shrunk and reported.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::cases::recipe::Recipe;
use crate::model::{Answer, AnswerType, Definition};
use crate::model::{Progress, Puzzle, Refusal, Role};
use crate::puzzles::corn::Walks;
use crate::puzzles::path;
use crate::puzzles::path::Steps;
use crate::puzzles::superbot::Seconds;
use crate::testing::{CORN, PATH, SUPERBOT, right};

fn with_engine(puzzle: &Puzzle, engine: Engine) -> Check {
    Check::with_engines(puzzle, puzzle.engines().into_iter().chain([engine]).collect())
}

fn fastest(puzzle: &Puzzle) -> Engine {
    puzzle.engines().remove(0)
}

/// An engine that finds every case too large.
fn small() -> Engine {
    Engine::fallible("small", |_| Err(Refusal::past(1, 2).unwrap_err().into()))
}

#[test]
fn a_wrong_answer_is_shrunk_and_reported_with_each_engines_answer() {
    let solve = right::<Seconds>;
    let check = Check::of(&SUPERBOT)
        .solver("capped", move |case| Seconds(solve(case).0.map(|seconds| seconds.min(2))));
    let report = "\
superbot: the engines disagree

1
2 2 2
$.
@.

  bitset  3
  naive   3
  graph   3
  capped  2

Shrunk from the cases of seed 7.
To keep it, save the input above as NAME.in and its right answers as NAME.ans in a folder for `Check::corpus`.";
    let finding = check.generated(7, 100).unwrap_err();
    assert_eq!(finding.to_string(), report);
    assert_eq!(format!("{finding:?}"), format!("\n{report}"));
}

#[test]
fn a_fault_among_the_built_in_engines_belongs_in_the_built_in_corpus() {
    let check = with_engine(&SUPERBOT, Engine::new("gloomy", |_| Ok(Seconds(None))));
    let report = check.cases(&[SUPERBOT.case("2 2 1\n@$\n..")]).unwrap_err().to_string();
    let advice = "then run\n  gridproof corpus add superbot NAME.in --answers NAME.ans";
    assert!(report.ends_with(advice), "{report}");
}

#[test]
fn a_panic_is_a_finding_and_shrinks() {
    let solve = right::<Walks>;
    let check = Check::of(&CORN).solver("mine", move |case| {
        assert!(case.grid().size().width < 7, "too wide");
        solve(case)
    });
    let finding = check.generated(1, 100).unwrap_err();
    assert_eq!((finding.reason(), finding.cases()[0].grid().size().area()), ("mine panics", 21));
    assert!(finding.to_string().contains("too wide"), "{finding}");
}

#[test]
fn exactly_as_many_cases_are_generated_as_asked() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let solve = right::<Walks>;
    let counting = Check::of(&CORN)
        .solver("counting", move |case| (CALLS.fetch_add(1, Ordering::Relaxed), solve(case)).1);
    counting.generated(1, 23).unwrap();
    assert_eq!(CALLS.load(Ordering::Relaxed), 23);
}

fn too_wide_a_maze() -> Case {
    CORN.case(&format!("41 3\n{0}\nS{1}E\n{0}", "#".repeat(41), ".".repeat(39)))
}

#[test]
fn an_added_solver_sees_only_legal_cases_within_its_limits() {
    let check = || Check::of(&CORN).solver::<Walks>("mine", |_| panic!());
    let wide = too_wide_a_maze();
    check().cases(&[CORN.case("3 3\n#S#\n###\n#E#"), wide.clone()]).unwrap();
    check().within(Limits::Beyond).cases(&[wide]).unwrap_err();
}

#[test]
fn a_legal_case_beyond_the_checks_limits_keeps_its_answer() {
    let wide = too_wide_a_maze();
    let agreement = Check::of(&CORN).examine(&[wide], Rigour::Full).unwrap().remove(0);
    assert_eq!(agreement.answer, Some(Answer::of(Walks { left: 41, right: 41, shortest: 41 })));
}

#[test]
fn a_wrong_refusal_or_route_is_a_finding_and_a_size_limit_is_not() {
    let reason = |engine, text| {
        with_engine(&CORN, engine).examine(&[CORN.case(text)], Rigour::Full).unwrap_err().reason
    };
    let (open, blocked) = ("3 3\n#S#\n#.#\n#E#", "3 3\n#S#\n###\n#E#");
    let three = Walks { left: 3, right: 3, shortest: 3 };
    assert_eq!(
        reason(Engine::new::<Walks>("shy", |_| Err(Refusal::BrokenPromise)), open),
        "shy refuses a legal case"
    );
    assert_eq!(reason(Engine::new("bold", move |_| Ok(three)), blocked), "the engines disagree");
    let lost =
        Engine::with_route("lost", move |_| Ok((three, ())), |_, _, ()| Err("astray".to_owned()));
    assert_eq!(reason(lost, open), "lost gives a wrong route");

    let check = with_engine(&CORN, small());
    let agreement = check.examine(&[CORN.case(open)], Rigour::Full).unwrap().remove(0);
    assert_eq!((agreement.answer, agreement.absent.len()), (Some(Answer::of(three)), 1));
    assert_eq!(Refusal::past(2, 2), Ok(()));
}

/// Each wrong solver stands alone, so that only a law can catch it.
#[test]
fn every_law_can_fail() {
    fn laws_broken_by<A: AnswerType>(puzzle: &Puzzle, wrong: fn(&Case, A) -> A) -> Vec<usize> {
        let solve = |case: &Case| Some(Answer::of(wrong(case, right(case))));
        let cases: Vec<_> = (0..40).map(|index| Generator::of(puzzle).case(1, index)).collect();
        let is_broken = |&law: &usize| {
            cases.iter().any(|case| !(puzzle.laws[law].holds)(case, &solve(case).unwrap(), &solve))
        };
        (0..puzzle.laws.len()).filter(is_broken).collect()
    }
    assert_eq!(laws_broken_by(&SUPERBOT, |_, _| Seconds(None)), [0]);
    assert_eq!(
        laws_broken_by(&SUPERBOT, |_, right: Seconds| Seconds(
            right.0.map(|seconds| 1000 - seconds)
        )),
        [1]
    );
    assert_eq!(
        laws_broken_by(&SUPERBOT, |case, right: Seconds| Seconds(
            right.0.map(|_| case.grid().size().width as u32)
        )),
        [2]
    );
    assert_eq!(
        laws_broken_by(&CORN, |_, right: Walks| Walks { left: right.left + 2, ..right }),
        [0, 2]
    );
    assert_eq!(
        laws_broken_by(&CORN, |case, right: Walks| Walks {
            shortest: right.shortest - case.grid().size().width as u32 % 2 * 2,
            ..right
        }),
        [1]
    );
    assert_eq!(
        laws_broken_by(&CORN, |_, right: Walks| Walks { shortest: right.shortest - 1, ..right }),
        [3]
    );
    assert_eq!(
        laws_broken_by(&CORN, |_, right: Walks| Walks { shortest: right.shortest + 2, ..right }),
        [3]
    );

    let alone = Check::with_engines(&SUPERBOT, vec![Engine::new("gloomy", |_| Ok(Seconds(None)))]);
    assert!(
        alone
            .generated(1, 20)
            .unwrap_err()
            .reason()
            .starts_with("gloomy breaks the law that a board is solvable")
    );
}

#[test]
fn a_law_that_breaks_on_a_right_answer_leads_to_the_wrong_one() {
    let solve = right::<Seconds>;
    let tall_is_wrong = Engine::new("fast", move |case| {
        Ok(if case.grid().size().height < 4 { solve(case) } else { Seconds(Some(0)) })
    });
    let check = Check::with_engines(
        &SUPERBOT,
        [tall_is_wrong].into_iter().chain(SUPERBOT.engines()).collect(),
    );
    let finding = check.cases(&[SUPERBOT.case("2 2 1\n@$\n..")]).unwrap_err();
    assert_eq!(
        (finding.reason(), finding.cases()[0].grid().size().height),
        ("the engines disagree", 4)
    );
}

#[test]
fn a_fast_path_is_held_to_answers_and_progress_and_shrinks_to_a_sequence() {
    let finding = |tamper: fn(&mut Progress, &mut Vec<u8>)| {
        let real_fast_path = SUPERBOT.engines().remove(0).fast_path.unwrap();
        let solve = right::<Seconds>;
        let engine = Engine::new("tampered", move |case| Ok(solve(case))).with_fast_path(
            move |text, due, output| {
                let mut progress = real_fast_path(text, due, output);
                tamper(&mut progress, output);
                progress
            },
        );
        // The fast path leaves the first case, so it must be started again.
        let wide = format!("2 11 1\n@$.........\n{}", ".".repeat(11));
        let cases =
            [&wide, "2 2 1\n@.\n$.", "2 2 1\n@.\n$.", "2 2 1\n@.\n$."].map(|it| SUPERBOT.case(it));
        with_engine(&SUPERBOT, engine).cases(&cases).unwrap_err()
    };
    let second_is_wrong = finding(|progress, output| {
        if progress.cases > 1 {
            output.insert(output.len() - 1, b'0');
        }
    });
    assert_eq!(second_is_wrong.cases().len(), 2);
    let report = second_is_wrong.to_string();
    assert!(
        report.contains(
            "Case 2 fails only together with the others:\n  case by case  3\n  tampered      30\n"
        ),
        "{report}"
    );
    assert_eq!(finding(|progress, _| progress.lines += progress.cases).cases().len(), 1);
    let loses_a_byte_of_crlf = finding(|progress, _| {
        progress.bytes -= usize::from(progress.bytes > 12 * progress.cases as usize)
    });
    assert!(loses_a_byte_of_crlf.to_string().contains("when lines end in CRLF"));
    assert!(finding(|_, _| panic!("oops")).to_string().contains("oops"));
    assert!(finding(|_, output| output.extend(b"1\n")).to_string().contains("tampered      1\n"));
}

#[test]
fn a_fast_path_is_started_once_for_each_case_that_it_leaves() {
    static STARTS: AtomicUsize = AtomicUsize::new(0);
    let idle = |_: &[u8], _, _: &mut Vec<u8>| {
        STARTS.fetch_add(1, Ordering::Relaxed);
        Progress::default()
    };
    let cases = ["2 2 1\n@$\n.."; 3].map(|it| SUPERBOT.case(it));
    assert_eq!(fast_paths::File::new(&cases, [None; 3].into_iter()).check(&idle), Ok(()));
    assert_eq!(STARTS.load(Ordering::Relaxed), 3);
}

#[test]
fn a_check_beyond_the_contest_generates_cases_beyond_it() {
    let goes_beyond = |check: Check| {
        (0..100)
            .any(|index| check.generator().unwrap().case(1, index).within(Limits::Contest).is_err())
    };
    assert_eq!(
        [Check::of(&SUPERBOT), Check::of(&SUPERBOT).within(Limits::Beyond)].map(goes_beyond),
        [false, true]
    );
}

#[test]
fn a_check_lists_its_engines() {
    let check =
        Check::with_engines(&SUPERBOT, vec![fastest(&SUPERBOT)]).solver("mine", |_| Seconds(None));
    assert_eq!(check.engines().len(), 2);
    assert_eq!(
        format!("{check:?}"),
        r#"Check { engines: [Engine("bitset"), Engine("mine")], .. }"#
    );
}

#[test]
fn a_case_that_only_one_engine_takes_is_not_checked() {
    let cases = [PATH.case("1 2\nSE")];
    let finding =
        Check::with_engines(&PATH, vec![fastest(&PATH), small()]).cases(&cases).unwrap_err();
    assert_eq!(
        finding.to_string(),
        "path: only one engine can take this case, so nothing would check it: for small, the case \
         has 2 states, and the engine's limit is 1\n\n1\n1 2\nSE"
    );
    assert!(
        Check::with_engines(&PATH, vec![small()])
            .cases(&cases)
            .unwrap_err()
            .reason()
            .starts_with("no engine")
    );
    Check::with_engines(&PATH, vec![small()])
        .solver("mine", right::<Steps>)
        .cases(&cases)
        .unwrap_err();
    Check::with_engines(&PATH, vec![fastest(&PATH), small()]).generated(1, 5).unwrap_err();
    Check::with_engines(&PATH, vec![fastest(&PATH), small()]).sweep(3).unwrap_err();

    Check::with_engines(&PATH, vec![fastest(&PATH)]).cases(&cases).unwrap();
    Check::with_engines(&PATH, vec![fastest(&PATH), small()])
        .solver("mine", right::<Steps>)
        .cases(&cases)
        .unwrap();
}

/// A check of Path's grids, with the promise that their number of cells, divided by 7, leaves a
/// remainder below `legal`.
fn picky(legal: usize) -> Check {
    let engines = || vec![Engine::new("area", |case| Ok(case.grid().size().area()))];
    let is_legal = Box::new(move |case: &Case| case.grid().size().area() % 7 < legal);
    let definition = Definition { is_legal, ..Definition::new(path::generate, engines) };
    Check::of(&Puzzle::new(path::FORMAT.sides(2, 6).into(), definition))
}

#[test]
fn an_illegal_generated_case_is_replaced_unless_most_are_illegal() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let counting =
        |case: &Case| (CALLS.fetch_add(1, Ordering::Relaxed), case.grid().size().area()).1;
    picky(5).solver("counting", counting).generated(1, 200).unwrap();
    assert_eq!(CALLS.load(Ordering::Relaxed), 200);

    let finding = picky(1).generated(1, 200).unwrap_err();
    assert!(
        finding.reason().ends_with("could be checked; as for this one, it is illegal"),
        "{finding}"
    );
    assert_eq!(picky(0).sweep(4).unwrap_err().reason(), "no case of up to 4 cells is legal");
}

#[test]
fn a_sweep_counts_its_cases_and_finds_the_smallest_fault() {
    assert_eq!(Check::of(&SUPERBOT).sweep(4).unwrap(), 2400);
    let finding = Check::of(&PATH).solver("one", |_| Steps(Some(1))).sweep(6).unwrap_err();
    assert_eq!(finding.cases()[0].to_string(), "1 3\nS.E\n");
    assert!(Check::of(&CORN).sweep(8).unwrap_err().reason().starts_with("no corn case has"));
}

/// The reference is right on the case itself, and wrong only on the one that a law makes of it.
#[test]
fn the_laws_are_asked_of_the_references_too() {
    let solve = right::<Walks>;
    let maze = CORN.case("5 4\n#####\n#.###\nS...E\n#####");
    let reversed = maze.reversed().unwrap();
    let check = with_engine(
        &CORN,
        Engine::new("one-way", move |case| {
            Ok(if *case == reversed {
                Walks { left: 5, right: 5, shortest: 5 }
            } else {
                solve(case)
            })
        }),
    );
    assert_eq!(
        check.examine(&[maze], Rigour::Full).unwrap_err().reason,
        "one-way breaks the law that the right walk from S is the left walk from E"
    );
}

#[test]
fn a_sample_is_thorough_now_and_then_and_the_reserve_stands_in_at_any_time() {
    let cases = vec![PATH.case("1 2\nSE"); 34];
    let wrong = |role| Engine::new("wrong", |_| Ok(Steps(None))).in_role(role);
    let first_miss = |engines| {
        Check::with_engines(&PATH, engines).examine(&cases, Rigour::LIGHT).unwrap_err().case
    };
    for (role, case) in [(Role::Variant, 0), (Role::NarrowVariant, 16), (Role::Reserve, 16)] {
        assert_eq!(first_miss(vec![fastest(&PATH), wrong(role)]), case, "{role:?}");
    }
    assert_eq!(first_miss(vec![fastest(&PATH), small(), wrong(Role::Reserve)]), 0);
}

fn recipe(puzzle: &Puzzle, steps: &str, case: &str) -> Recipe {
    Recipe::parse(puzzle, format!("gridproof recipe 1\n{steps}\n1\n{case}").as_bytes()).unwrap()
}

#[test]
fn a_fault_at_scale_is_reported_as_a_shrunk_recipe() {
    let solve = right::<Steps>;
    let narrow =
        Engine::new("narrow", move |case| Ok(Steps(solve(case).0.map(|steps| steps % 16_384))));
    let check = with_engine(&PATH, narrow.in_role(Role::Variant));
    let large =
        recipe(&PATH, "tile 3 3\ncorridor 100 300 2\nturn 3\npad 5 6 7 8", "3 3\nS#.\n.#E\n...");
    let report = check.recipe(&large, 1).unwrap_err().to_string();
    let expected = "path: an engine differs from a known answer\n\ngridproof recipe 1\ncorridor ";
    assert!(report.starts_with(expected) && report.contains("\n1\n1 2\nSE\n"), "{report}");
    for line in ["  the recipe  16", "  lean        16", "corpus add path NAME.recipe"] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn a_recipe_that_shrinks_to_a_small_case_is_reported_as_that_case() {
    let check =
        with_engine(&PATH, Engine::new("gloomy", |_| Ok(Steps(None))).in_role(Role::Variant));
    let finding = check.recipe(&recipe(&PATH, "corridor 9 9 0", "1 3\nS.E"), 1).unwrap_err();
    assert_eq!((finding.cases()[0].to_string().as_str(), finding.recipe), ("1 2\nSE\n", None));
}

#[test]
fn a_recipe_finds_a_late_search_and_a_late_case_that_are_wrong() {
    let Engine { solve, searches, .. } = fastest(&PATH);
    let searches = searches.unwrap();
    let forgetful = Engine { solve, ..Engine::fallible("forgetful", |_| unreachable!()) };
    let forgetful = forgetful.in_role(Role::Variant).with_searches(move |grid, pairs| {
        let mut answers = searches(grid, pairs);
        answers.iter_mut().skip(256).for_each(|answer| *answer = None);
        answers
    });
    let finding =
        with_engine(&PATH, forgetful).recipe(&recipe(&PATH, "searches 999", "1 2\nSE"), 1);
    assert!(finding.unwrap_err().recipe.unwrap().contains("searches 257\n"));

    let real_fast_path = fastest(&SUPERBOT).fast_path.unwrap();
    let tired = Engine { fast_path: None, ..fastest(&SUPERBOT) }.with_fast_path(
        move |text, due, output| {
            let progress = real_fast_path(text, due, output);
            Progress { lines: progress.lines % 1024, ..progress }
        },
    );
    let finding = Check::with_engines(&SUPERBOT, vec![tired])
        .recipe(&recipe(&SUPERBOT, "repeat 999", "2 2 1\n@$\n.."), 1);
    assert!(finding.unwrap_err().to_string().contains(" lines\n"));
}

#[test]
fn an_added_solver_meets_a_recipe_that_is_within_its_limits() {
    let check = Check::of(&PATH).solver("gloomy", |_| Steps(None));
    check.recipe(&recipe(&PATH, "pad 0 0 0 98", "1 2\nSE"), 1).unwrap_err();
    check.recipe(&recipe(&PATH, "pad 0 0 0 99", "1 2\nSE"), 1).unwrap();
}

#[test]
fn a_corpus_case_that_no_engine_takes_is_not_taken_for_one_without_a_way() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.in"), "1\n1 2\nSE\n").unwrap();
    std::fs::write(folder.path().join("a.err"), "unreachable").unwrap();
    let error =
        Check::with_engines(&PATH, vec![small()]).corpus(folder.path()).unwrap_err().to_string();
    assert!(error.contains("a.in: no engine can take this case"), "{error}");
}

#[test]
fn a_check_of_two_asks_a_third_engine_only_as_a_reserve() {
    let check = Check::of_two(&SUPERBOT);
    let roles = Vec::from_iter(check.engines.iter().map(|engine| engine.role));
    assert_eq!(roles[..2], [Role::Independent; 2]);
    assert!(roles.len() > 2 && roles[2..].iter().all(|&role| role == Role::Reserve));
    assert_eq!(check.own_engines, roles.len());
}

#[test]
fn an_engine_has_met_a_case_only_if_it_was_asked_and_took_it() {
    let right = || Engine::new("right", |_| Ok(Steps(Some(1))));
    let met = |second: Engine| {
        let check = Check::with_engines(
            &PATH,
            vec![fastest(&PATH), second, right().in_role(Role::Reserve)],
        );
        let cases = vec![PATH.case("1 2\nSE"); 2];
        let agreement = check.examine(&cases, Rigour::LIGHT).unwrap().remove(1);
        [0, 1, 2].map(|index| agreement.has_met(index, check.engines[index].role))
    };
    assert_eq!(met(right()), [true, true, false]);
    assert_eq!(met(small()), [true, false, true]);
}

#[test]
fn without_rules_it_takes_two_solvers_to_check_a_case() {
    let file = "input.lines = 'k'\ninput.limits = { rows = [1, 1], cols = [1, 1], k = [0, 9] }";
    let file: Puzzle = file.parse().unwrap();
    let zero = |_: &Case| Answer::from(0);
    let one = Check::of(&file).solver("first", zero);
    let complaint = one.generated(1, 5).unwrap_err().to_string();
    assert!(complaint.contains("no rules, so a check needs two solvers"), "{complaint}");
    one.solver("second", zero).generated(1, 5).unwrap();
}

/// The engines of `puzzle`, with each answer of the one of this `name` passed through `change`.
fn with_a_change(puzzle: &Puzzle, name: &str, change: fn(&Case, Answer) -> Answer) -> Check {
    let mut engines = puzzle.engines();
    let index = engines.iter().position(|engine| engine.name == name).unwrap();
    let Engine { solve, role, .. } = engines.remove(index);
    let changed = Engine::fallible(name, move |case| Ok(change(case, solve(case)?)));
    engines.insert(index, changed.in_role(role));
    Check::with_engines(puzzle, engines)
}

#[test]
fn a_fault_of_a_derived_engine_at_scale_is_shrunk_to_a_recipe_that_shows_it_again() {
    let puzzle = Puzzle::shipped("boj-7576");
    let check = with_a_change(&puzzle, "bitset", |_, it| it.number().map(|it| it % 16_384).into());
    let recipes = Recipe::landmarks(&puzzle, true);
    let finding = recipes.iter().rev().find_map(|it| check.recipe(it, 1).err()).unwrap();
    let text = finding.recipe.unwrap();
    assert!(text.lines().count() < 9, "{text}");
    let saved = Recipe::parse(&puzzle, text.as_bytes()).unwrap();
    check.recipe(&saved, 1).unwrap_err();
    Check::of(&puzzle).recipe(&saved, 1).unwrap();
}

#[test]
fn a_wrong_state_shows_in_the_census_though_the_answer_is_right() {
    let puzzle = Puzzle::shipped("cses-1193");
    let check = with_a_change(&puzzle, "bitset/census", |_, mut answer| {
        answer.census = Some(Default::default());
        answer
    });
    let finding = check.cases(&[puzzle.case("1 2\nAB")]).unwrap_err();
    assert!(finding.reason().contains("not on the states"), "{finding}");
}

#[test]
fn the_laws_of_a_file_catch_a_slip_that_all_engines_share() {
    let knights = Puzzle::shipped("poj-1915");
    let lopsided = |case: &Case| {
        let [from, to] = ["from", "to"].map(|name| case.point(name).unwrap());
        Ok(Answer::from(
            case.answer().unwrap().number().map(|it| it + i64::from(to.col > from.col)),
        ))
    };
    let engines = ["one", "other"].map(|name| Engine::fallible(name, lopsided)).into();
    let finding = Check::with_engines(&knights, engines).generated(1, 50).unwrap_err();
    assert!(finding.reason().contains("mirroring the grid changes nothing"), "{finding}");

    let laws = |name| Puzzle::shipped(name).laws.len();
    assert_eq!(["cses-1193", "uva-11624", "cf-1063b"].map(laws), [4, 3, 0]);
}

#[test]
fn a_fault_at_the_edge_of_a_chunk_shows_in_a_small_file() {
    // This fast path fails on a short text of two cases, which the file of nine becomes only in chunks.
    let real_fast_path = fastest(&SUPERBOT).fast_path.unwrap();
    let forgetful = Engine { fast_path: None, ..fastest(&SUPERBOT) }.with_fast_path(
        move |text, due, output| {
            let progress = real_fast_path(text, due, output);
            if due == u64::MAX && progress.cases == 2 && text.len() < 40 + crate::model::LOOKAHEAD {
                output.truncate(output.len() / 2);
            }
            progress
        },
    );
    let (check, cases) =
        (Check::with_engines(&SUPERBOT, vec![forgetful]), vec![SUPERBOT.case("2 2 1\n@$\n.."); 9]);
    check.cases(&cases).unwrap();
    assert!(check.edges(&cases).unwrap_err().cases().len() < 9);
}

#[test]
fn a_finding_shrinks_though_a_thorough_check_has_another_reason() {
    let engines = vec![
        fastest(&PATH),
        Engine::new("gloomy", |_| Ok(Steps(None))),
        Engine::new("narrow", |_| -> Result<Steps, Refusal> { panic!("it always does") })
            .in_role(Role::NarrowVariant),
    ];
    let cases = vec![PATH.case("2 3\nS..\n..E"); 3];
    let finding =
        Check::with_engines(&PATH, engines).agreements(&cases, Rigour::LIGHT).unwrap_err();
    assert_eq!(count_cells(finding.cases()), 2);
}
