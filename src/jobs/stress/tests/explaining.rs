use super::super::tally::{Count, Tally};
use super::*;

/// The report on one failing run, as if that were the smallest.
fn report(program: &Program, cases: Cases) -> StressReport {
    let failure = Failure { is_minimal: true, ..Failure::new(judged(&crossing(), program, cases)) };
    StressReport { failure: Some(failure), was_interrupted: false, ..crossing().interrupted() }
}

fn sections(report: &StressReport) -> Vec<String> {
    let sections = report.details().unwrap().sections().into_iter();
    sections.map(|(title, text)| format!("{title}: {}", text.trim().replace('\n', ","))).collect()
}

#[test]
fn what_a_terminal_hides_in_the_output_is_named() {
    let hint = |output: &str| {
        let program = shell(&format!("printf '{output}'"));
        hints::hidden_in_output(&judged(&crossing(), &program, boards(&[[2, 3]])))
    };
    for (output, words) in [
        (r"\377\3763\0", "is UTF-16"),
        (r"\357\273\2773", "a byte-order mark (U+FEFF)"),
        (r"3\0", "a zero byte"),
        (r"\033[1m3", "a terminal's escape code"),
        (r"3\302\240", "an invisible character (U+00A0)"),
        (r"3\342\200\213", "an invisible character (U+200B)"),
    ] {
        assert!(hint(output).is_some_and(|hint| hint.contains(words)), "{output}");
    }
    assert_eq!([r"3\r\n", r"\t4\r\n"].map(hint), [None, None]);

    let maze = Puzzle::shipped("cses-1193");
    let walled = maze.parse_cases(b"1 3\nA#B").unwrap();
    let hint = hints::hidden_in_output(&judged(&Stress::of(&maze), &shell("echo No"), walled));
    assert_eq!(hint.unwrap(), "The output differs only in upper and lower case.");
}

#[test]
fn a_program_ignores_its_input_if_it_never_reads_and_always_does_the_same() {
    let ignores = |script| {
        with_judge(&crossing(), &shell(script), |judge| {
            let failure = unhalted(judge.with_full_timeout(boards(&[[2, 3]])));
            unhalted(hints::ignores_its_input(judge, &failure, 1))
        })
    };
    assert_eq!(
        ["echo 7", "echo 7 $$", "cat >/dev/null; echo 7"].map(ignores),
        [true, false, false]
    );
    // This one opens its input afresh, and happens to give the same output on one other file.
    let script =
        "n=$(wc -l </dev/stdin); [ $n -lt 3 -o $(cksum </dev/stdin | cut -c1) -lt 3 ] && echo 7";
    assert!(!ignores(script));
}

#[test]
fn a_sanitizers_summary_is_quoted() {
    let finding = |message: &str| {
        let sanitized = shell(&format!("printf 'noise\\n{message}\\nmore' >&2; exit 1"));
        with_judge(&crossing(), &sanitized, |judge| {
            let failure = unhalted(judge.with_full_timeout(boards(&[[2, 3]])));
            unhalted(hints::found_by_sanitizers(judge, &sanitized, &failure))
        })
    };
    let quoting = |text| Some(format!("On this input --sanitize finds something: {text}"));
    assert_eq!(finding("SUMMARY: AddressSanitizer: overflow"), quoting("overflow"));
    assert_eq!(finding("a.c: runtime error: shift"), quoting("a.c: runtime error: shift"));
    assert_eq!(finding("debugging"), None);
}

#[test]
fn the_notes_say_what_was_compared_unless_the_engines_took_it_all() {
    let notes = |stress: &Stress, [compared, only_run]: [u64; 2], withheld| {
        let [compared, only_run] = [compared, only_run].map(|cases| Count { cases, cells: 6 });
        let (program, tally) =
            (shell("true"), Tally { compared, only_run, withheld, ..Tally::default() });
        let mut notes = with_judge(stress, &program, |judge| {
            notes::of_the_circumstances(&program, judge, &tally)
        });
        // The others depend on the machine.
        notes.retain(|note| note.contains(" case"));
        notes.join(" ")
    };
    let (engines, reference) = (crossing(), crossing().reference(shell("true")));
    assert_eq!([notes(&engines, [5, 0], 0), notes(&reference, [0, 0], 0)], ["", ""]);
    assert_eq!(
        notes(&reference, [5, 0], 0),
        "Compared with the reference: 5 cases, of up to 6 cells."
    );
    assert_eq!(
        notes(&engines, [5, 1], 2),
        "Compared with the engines: 5 cases, of up to 6 cells. Only run, for crashes and timeouts, \
         as too much for the engines: 1 case, of up to 6 cells. The program was not given 2 \
         illegal cases."
    );
}

#[test]
fn only_an_engines_answer_is_confirmed_by_the_others() {
    let confirmation = |stress: Stress| {
        with_judge(&stress, &printing("0"), |judge| {
            let failure = unhalted(judge.with_full_timeout(boards(&[[2, 3]])));
            blame::confirmation(judge, &failure).unwrap()
        })
    };
    let confirmed = "The expected output is confirmed by bitset, naive, graph and lean.";
    assert_eq!(confirmation(crossing()).unwrap(), confirmed);
    assert_eq!(confirmation(crossing().reference(printing("right"))), None);
}

#[test]
fn of_more_than_six_cases_only_the_wrong_one_is_shown() {
    let program = printing("rows == 2 ? 0 : right");
    let of = |count| report(&program, boards(&Vec::from_iter((1..=count).map(|it| [it, 1]))));
    assert_eq!(
        sections(&of(6)),
        ["Input: 6,1 1,2 1,3 1,4 1,5 1,6 1", "Expected: 0,1,2,3,4,5", "Actual: 0,0,2,3,4,5"]
    );
    assert_eq!(sections(&of(7)), ["Input, case 2 of 7: 2 1", "Expected: 1", "Actual: 0"]);
    let sequence =
        "It needs an earlier case: this sequence of 2 cases fails, and no part of it does.";
    assert_eq!(of(2).remarks(), [sequence]);
}

#[test]
fn a_crash_shows_its_status_the_end_of_its_messages_and_the_right_way() {
    let crash = report(&shell("seq 20 >&2; exit 3"), boards(&[[1, 2]]));
    assert_eq!(sections(&crash)[3], "Standard error: 9,10,11,12,13,14,15,16,17,18,19,20");
    assert_eq!(crash.details().unwrap().status.unwrap().code(), Some(3));
    let text = format!("{crash:?}");
    assert!(text.starts_with("\ncrash: found within 0 cases (seed 1)\n"), "{text}");
    assert!(text.contains("Actual\n  (nothing)") && text.contains("The right way"), "{text}");
    assert!(text.ends_with("\n\nThe program ended with exit status 3."), "{text}");
}

#[test]
fn an_interrupted_test_says_so() {
    let report = StressReport { compared: 2, ..Stress { seed: 7, ..crossing() }.interrupted() };
    assert_eq!(report.to_string(), "ok: interrupted, with no fault in 0 cases (seed 7)");
    let report = StressReport { was_interrupted: false, ..report };
    assert_eq!((&*report.to_string(), report.compared), ("ok: no fault in 0 cases (seed 7)", 2));
}

fn diagnosis(stress: &Stress, answer: &str, input: &str) -> probe::Diagnosis {
    let cases = stress.puzzle.parse_cases(input.as_bytes()).unwrap();
    with_judge(stress, &printing(answer), |judge| {
        let failure = unhalted(judge.with_full_timeout(cases));
        unhalted(probe::diagnose(judge, &failure, [Instant::now() + Duration::from_secs(600); 2]))
    })
}

/// The clues with a reference in place of the rules, which saves deriving their mistakes.
fn clues(answer: &str, input: &str) -> String {
    let shape = CROSSING.lines().find(|line| line.contains("limits")).unwrap();
    let stress = Stress::of(&shape.parse().unwrap()).reference(printing("right"));
    diagnosis(&stress, answer, input).clues.join(" ")
}

#[test]
fn probes_name_the_catalogued_mistake_that_answers_alike() {
    let name = |answer| diagnosis(&crossing(), answer, "1\n1 1").fault.map(|(name, _)| name);
    assert_eq!(name("right + 1").unwrap(), "one-too-many");
    assert_eq!(name("right + (rows < 9)"), None);
}

#[test]
fn probes_say_where_the_program_fails() {
    let [all, narrow] = ["right + 1", "cols == 4 ? 0 : right"].map(|it| clues(it, "1\n1 4"));
    assert!(all.starts_with("It fails on all 3,"), "{all}");
    assert!(narrow.starts_with("It fails only when cols = 4: "), "{narrow}");
}

#[test]
fn a_failure_is_put_down_to_a_larger_grid_before_it_only_if_no_other_grid_causes_it() {
    let stale_rows = "(tallest = rows > tallest ? rows : tallest) + cols - 2";
    let [stale, second] = [stale_rows, "NR == 3 ? -1 : right"].map(|it| clues(it, "2\n3 2\n2 2"));
    assert!(stale.starts_with("It fails only after a larger grid"), "{stale}");
    assert_eq!(second, "");
}
