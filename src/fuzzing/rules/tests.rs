//! The property behind the fuzz target `rules`, and its corpus. `PROPTEST_CASES` deepens the
//! property, and `GRIDPROOF_SEED` changes its seed.

use std::cell::RefCell;
use std::{env, fs};

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};

use super::*;
use crate::check::Check;
use crate::model::Puzzle;

#[test]
fn the_engines_of_random_puzzle_files_agree() {
    let seed = env::var("GRIDPROOF_SEED").map_or(1, |seed| seed.parse().expect("it is a number"));
    let is_deepened = env::var_os("PROPTEST_CASES").is_some();
    let config = Config {
        cases: if is_deepened { Config::default().cases } else { 150 },
        rng_seed: RngSeed::Fixed(seed),
        // A finding comes already shrunk, and is kept as a file, since seeds rot.
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let target = RefCell::new(RulesTarget::default());
    let holds = |bytes: Vec<u8>| {
        target.borrow_mut().check(&bytes).map_err(|it| TestCaseError::fail(it.to_string()))
    };
    if let Err(error) = TestRunner::new(config).run(&vec(any::<u8>(), 8), holds) {
        panic!("{error}");
    }
    let reach = target.into_inner().reach;
    println!("{reach}");
    assert!(reach.searching > reach.files / 2 && reach.far > reach.cases / 4, "{reach}");
    assert!((1..reach.cases / 10).contains(&reach.unanswered), "{reach}");
}

#[test]
fn every_file_of_the_corpus_replays() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/rules")).unwrap();
    let paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    let failures = paths.iter().filter_map(|path| {
        let Fault { reason, details, cases } = replay(&fs::read_to_string(path).unwrap()).err()?;
        Some(format!("{}: {reason}\n{details}\n{cases:?}\n", path.display()))
    });
    let failures = String::from_iter(failures);
    assert!(failures.is_empty() && !paths.is_empty(), "{failures}");
}

/// These files take large cases through the parts of the engines that no shipped file needs.
#[test]
fn the_engines_agree_on_the_landmarks_of_the_wide_files() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/rules")).unwrap();
    let is_wide = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with("large-");
    let mut checked = 0;
    for entry in folder.flatten().filter(is_wide) {
        let file: Puzzle = fs::read_to_string(entry.path()).unwrap().parse().unwrap();
        let check = Check::of(&file);
        for recipe in crate::cases::recipe::Recipe::landmarks(&file, true) {
            check.recipe(&recipe, 1).unwrap();
            checked += 1;
        }
    }
    assert!(checked > 40, "{checked}");
}

/// Loading holds the independent engines to the samples' outputs, and this holds the variants to them.
fn replay(text: &str) -> Result<(), Fault> {
    let refused = |error| Fault::new("the file is refused", error);
    for seed in 0..2 {
        let tested = FileUnderTest::new(text, seed, |_, file| Check::of(file)).map_err(refused)?;
        for sample in tested.file.corpus.iter().filter(|file| file.name.ends_with(".in")) {
            if tested.examine(&tested.file.parse_cases(&sample.bytes).unwrap())?.contains(&None) {
                return Err(Fault::new("an engine gives no answer", &sample.name));
            }
        }
        tested.run()?;
    }
    Ok(())
}

/// The file's check, with one more solver, which follows the rules as `misread` changes them.
fn with_misreading(text: &str, file: &Puzzle, misread: fn(&str) -> String) -> Check {
    let Ok(other) = FileUnderTest::new(&misread(text), 0, |_, file| Check::of(file)) else {
        return Check::of(file);
    };
    Check::of(file).solver("planted", move |case| {
        let same = other.file.parse_cases(print_cases(std::slice::from_ref(case))).unwrap();
        same[0].answer().or_else(|_| case.answer()).unwrap_or_else(|_| Answer::from(None))
    })
}

/// The first finding with this `reason` among a few hundred files.
fn first_finding(reason: &str, check_of: CheckOf) -> RulesFinding {
    let mut target = RulesTarget { check_of, ..RulesTarget::default() };
    let mut findings = (0..300_u64).filter_map(|it| target.check(&bytes_of(it)).err());
    findings.find(|finding| finding.fault.reason == reason).expect("the fault is found")
}

fn bytes_of(index: u64) -> Vec<u8> {
    let mut random = Random::seeded(1, index);
    (0..8).map(|_| random.below(256) as u8).collect()
}

#[test]
fn an_engine_that_answers_despite_a_mistake_of_the_file_is_found() {
    let finding = first_finding("an engine passes over a mistake of the file", |_, file| {
        Check::of(file)
            .solver("planted", |case| case.answer().unwrap_or_else(|_| Answer::from(None)))
    });
    assert!(finding.fault.details.contains("no answer"), "{finding}");
}

#[test]
fn a_mistake_as_far_as_the_goal_may_be_met_or_not() {
    let text = r##"
        input = { lines = "cols\ngrid", limits = { rows = [1, 1], cols = [2, 6] } }
        cells.once = "SG"
        walker = { start = "here == 'S'", goal = "here == 'G'" }
        move = [{ cost = 0 }, { length = "col_of('#')" }]
        output = {}
    "##;
    let tested = FileUnderTest::new(text, 0, |_, file| Check::of(file)).unwrap();
    let case = &tested.file.parse_cases("3\nSG.").unwrap()[0];
    assert_eq!(case.answer(), Ok(Answer::from(0)));
    assert_eq!(tested.answer(case).ok(), Some(None));
}

#[test]
fn a_planted_fault_is_found_and_shrunk_to_the_rules_that_show_it() {
    let finding = first_finding("the engines disagree", |text, file| {
        with_misreading(text, file, |it| it.replace("knight", "eight"))
    });
    let (file, report) = (finding.file(), finding.to_string());
    assert!(report.contains(&file) && report.contains("corpus/rules/NAME.toml"), "{report}");
    assert_eq!(file.matches("[[move]]").count(), 1, "{report}");
    assert!(finding.text.matches(" = ").count() <= 14, "{report}");
    assert!(
        matches!(&finding.fault.cases[..], [case] if case.grid().size().area() <= 16),
        "{report}"
    );
    println!("{report}");

    // The file can be kept as it is, and its sample refutes the misreading.
    replay(&file).unwrap();
    let error = file.replace("knight", "eight").parse::<Puzzle>().unwrap_err();
    assert!(error.message.starts_with("by the rules"), "{error}");
}

#[test]
fn drawn_files_use_every_key_and_every_kind_of_move() {
    let files = (0..400).map(|index| draw::puzzle_file(&mut Random::seeded(1, index)));
    let text = String::from_iter(files);
    let keys = "cases most_cases blank_between lines limits count_from promises open wall once twice \
                some pairs other spaced walled start goal memory initial most find name by length \
                onto if cost set from found none any_route";
    let words = "counted until-eof until-zeros blank side layers s.layer reachable connected farthest \
                 six eight knight square stay twin {route} {case} row_of count( cell( dir ? <<";
    let keys = keys.split(' ').map(|key| format!("\n{key} = "));
    for part in keys.chain(words.split(' ').map(str::to_owned)) {
        assert!(text.contains(&part), "no file has {part:?}");
    }
}
