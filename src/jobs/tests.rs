//! Puzzles that are made at run time get every job that a built-in one gets.

use std::io::Write;

use super::explain::explain;
use super::export::{SAMPLE, plan};
use super::verify::{Campaign, Shard, Tally, Watch};
use crate::cases::drawing;
use crate::cases::generate::Generator;
use crate::cases::read::{MemoryFile, Reader};
use crate::cases::sweep::Sweep;
use crate::check::Check;
use crate::engines::solve::{Portions, answer_file};
use crate::model::{
    Answer, Case, CorpusFile, Definition, Engine, Format, Puzzle, Route, Shape, Step, WrongSolver,
};
#[cfg(unix)]
use crate::{jobs::stress::Stress, model::Refusal};

/// The puzzle of counting the cells that hold `wall`.
fn census(name: &str, wall: u8, max_side: usize) -> (Shape, Definition) {
    let format = Format::new("", b'.', wall).sides(2, max_side).markers(&[(b'S', "start")]);
    let generate = |draw: &mut crate::Draw<'_>| {
        let mut grid = draw.terrain(draw.size());
        draw.place(&mut grid, b'S');
        grid
    };
    let walls = move |cells: &[u8]| cells.iter().filter(|&&cell| cell == wall).count();
    let engines = move || {
        vec![
            Engine::new("whole", move |case: &Case| Ok(walls(case.grid().cells()))),
            Engine::new("rows", move |case: &Case| {
                Ok(case.grid().rows().map(walls).sum::<usize>())
            }),
        ]
    };
    (Shape { name: name.to_owned(), ..format.into() }, Definition::new(generate, engines))
}

fn bare(name: &str, wall: u8, max_side: usize) -> Puzzle {
    let (shape, definition) = census(name, wall, max_side);
    Puzzle::new(shape, definition)
}

#[test]
fn two_puzzles_are_read_solved_checked_and_shrunk_side_by_side() {
    let puzzles = [(bare("hashes", b'#', 4), b'#', 4), (bare("crosses", b'x', 9), b'x', 9)];
    for (puzzle, wall, max_side) in puzzles.iter().chain(&puzzles) {
        let text = "1\n2 2\nS?\n??\n".replace('?', &char::from(*wall).to_string());
        let (file, mut output) = (MemoryFile::new(text.as_bytes()), Vec::new());
        let mut reader = Reader::new(puzzle, &file, text.len()).unwrap();
        answer_file(
            puzzle.fastest().unwrap(),
            Portions::usual(1),
            &file,
            &mut reader,
            &mut output as &mut dyn Write,
        )
        .unwrap();
        assert_eq!(output, b"3\n");
        assert!(puzzle.parse_cases(b"1\n2 2\nS#\nx.\n").is_err());

        let largest = Generator::of(puzzle).family("largest").unwrap().case(1, 0);
        assert_eq!(largest.grid().size().width, *max_side);
        assert_eq!(Check::of(puzzle).sweep(4).unwrap(), 4 * 8);
        let report =
            Check::of(puzzle).solver("none", |_| 0_usize).generated(1, 50).unwrap_err().to_string();
        assert!(
            report.starts_with(puzzle.name()) && report.matches(char::from(*wall)).count() == 1,
            "{report}"
        );
    }
}

#[test]
fn a_puzzle_with_no_optional_part_is_verified_explained_and_exported() {
    let puzzle = &bare("hashes", b'#', 5);
    let check = &Check::of(puzzle);
    let mut tally = Tally::new(check);
    let watch = &Watch::new(tally.clone());
    let campaign = Campaign { check, threads: 2, shard: Shard::WHOLE, watch };
    campaign.corpus(&mut tally).unwrap();
    campaign.sweep(&Sweep::up_to(puzzle, 4), &mut tally).unwrap();
    campaign.generated(1, (10, 400), &mut tally).unwrap();
    assert_eq!(tally.taken, [42, 42]);

    let explanation = explain(&puzzle.parse_cases(b"2 2\nS#\n..").unwrap()[0]).unwrap();
    assert!(explanation.answer.to::<usize>() == 1 && explanation.routes.is_none());
    let files = plan(puzzle, None, 1, 1).unwrap();
    assert!(files.len() > 10 && files.iter().all(|file| file.name != SAMPLE));
}

#[test]
fn the_optional_parts_need_no_built_in_puzzle() {
    let (shape, basic) = census("hashes", b'#', 5);
    let stand_still = |case: &Case, _: &Answer| {
        let visit = (case.marker(b'S'), Some(Step { action: "count".into(), panel: None }));
        Ok(vec![Route::new("at rest".to_owned(), move || [visit.clone()].into_iter())])
    };
    let definition = Definition {
        corpus: vec![CorpusFile {
            name: "sample.in".to_owned(),
            bytes: b"1\n2 2\nS#\n..\n".into(),
        }],
        find_routes: Some(Box::new(stand_still)),
        faults: crate::mistakes::hand_written(|| {
            vec![WrongSolver::new("blind", "It sees no wall.", |file| vec![0_usize; file.len()])]
        }),
        ..basic
    };
    let files = plan(&Puzzle::new(shape, definition), None, 1, 1).unwrap();
    assert!(files[0].name == SAMPLE && files.iter().any(|file| file.name == "fault-blind"));
    let sample = &files[0].cases[0];
    assert_eq!(
        drawing::full(sample, &explain(sample).unwrap().routes.unwrap()),
        "at rest\nS#\n..\n\nstep  action  row  column\n   0  count     1       1"
    );
}

#[test]
#[cfg(unix)]
fn a_program_is_stressed_against_such_a_puzzle() {
    let program = crate::Program::command("sh", ["-c", "read count; yes 0 | head -n $count"]);
    let report = Stress::of(&bare("crosses", b'x', 9)).run(&program).unwrap();
    assert_eq!(
        report.cases()[0].grid().cells().iter().filter(|&&cell| cell == b'x').count(),
        1,
        "{report}"
    );
}

/// Prints a right answer to each case of a census of `x`, and fails on any without one.
#[cfg(unix)]
const COUNTS_CROSSES: &str = r#"NR > 1 && /^[0-9]/ { rows = $1; n = 0; next }
    NR > 1 { n += gsub(/x/, ""); if (--rows == 0) { if (n == 0) exit 1; print n } }"#;

#[test]
#[cfg(unix)]
fn a_program_is_given_no_illegal_case_and_is_only_run_on_one_too_large_for_the_engine() {
    let crosses = |case: &Case| case.grid().cells().iter().filter(|&&it| it == b'x').count();
    let (shape, basic) = census("crosses", b'x', 9);
    let stress = |definition, program: &str| {
        let stress = Stress::of(&Puzzle::new(shape.clone(), definition));
        let stress = Stress { time: Some(std::time::Duration::from_millis(200)), ..stress };
        stress.run(&crate::Program::command("awk", [program])).map(|report| report.to_string())
    };
    let illegal = Definition { is_legal: Box::new(move |case| crosses(case) > 0), ..basic };
    let report = stress(illegal, COUNTS_CROSSES).unwrap();
    assert!(report.starts_with("ok: ") && report.contains("was not given "), "{report}");

    let refusing =
        move |case: &Case| Refusal::past(0, u64::from(crosses(case) == 0)).map(|()| crosses(case));
    let too_large = || Definition {
        engines: Box::new(move || vec![Engine::new("small", refusing)]),
        ..census("crosses", b'x', 9).1
    };
    let report = stress(too_large(), &COUNTS_CROSSES.replace("exit 1", "n = 99")).unwrap();
    assert!(report.starts_with("ok: ") && report.contains("Only run, for crashes"), "{report}");
    assert!(stress(too_large(), COUNTS_CROSSES).unwrap().starts_with("crash: "));

    let hopeless = Definition { is_legal: Box::new(|_| false), ..census("crosses", b'x', 9).1 };
    let error = stress(hopeless, COUNTS_CROSSES).unwrap_err();
    assert!(error.to_string().contains("its generated cases are all illegal"), "{error}");
}
