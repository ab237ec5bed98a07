use super::super::process::Ending;
use super::*;

#[test]
fn the_first_wrong_answer_is_located_by_the_engine_or_by_a_reference() {
    for stress in [crossing(), crossing().reference(printing("right"))] {
        let first_wrong = |answer| {
            judged(&stress, &printing(answer), boards(&[[1, 2], [2, 3], [3, 4]]))
                .first_wrong_answer()
        };
        let answers = ["right", "rows == 2 ? 0 : right", r#"rows == 3 ? right " 9" : right"#];
        assert_eq!(answers.map(first_wrong), [None, Some(1), Some(2)]);
    }
}

#[test]
fn output_may_be_a_mebibyte_longer_than_four_times_the_right_one() {
    let verdict = |bytes: usize| {
        let program = shell(&format!("head -c {bytes} /dev/zero"));
        judged(&crossing(), &program, boards(&[[9, 9]])).verdict
    };
    let most = (1 << 20) + 4 * "16\n".len();
    assert_eq!([most, most + 1].map(verdict), [Verdict::WrongAnswer, Verdict::OutputLimit]);
}

#[test]
fn a_checker_has_the_last_word_unless_its_status_is_no_verdict() {
    let remark = |checker: &str| {
        let stress = crossing().checker(shell(&format!("cmp -s $2 $3 || {{ {checker}; }}")));
        let judged = judged(&stress, &shell("echo 7"), boards(&[[2, 3]]));
        judged.flaw.map(|flaw| (flaw.case.unwrap(), flaw.remark.unwrap()))
    };
    assert_eq!(remark("exit 0"), None);
    assert_eq!(remark("exit 2"), Some((0, "The checker rejects the output.".into())));
    assert_eq!(
        remark("echo $(cat $1 $2 $3); echo more; exit 1"),
        Some((0, "The checker says: 1 2 3 7 3".into()))
    );
    // The second rejects the expected output too, as a Python program does that crashes.
    for checker in ["exit 3", "exit 1"] {
        let broken = crossing().checker(shell(checker)).run(&shell("echo 7"));
        assert!(matches!(broken, Err(StressError::Checker(_))), "{broken:?}");
    }
}

#[test]
fn another_route_passes_only_if_the_rules_accept_the_references() {
    let puzzle = Puzzle::shipped("cses-1193");
    let verdict = |reference: &str, output: &str| {
        let stress = Stress::of(&puzzle).reference(shell(&format!("echo YES 2 {reference}")));
        let cases = puzzle.parse_cases(b"2 2\nA.\n.B").unwrap();
        judged(&stress, &shell(&format!("echo YES 2 {output}")), cases).verdict
    };
    assert_eq!([verdict("RD", "DR"), verdict("UU", "UU")], [Verdict::Ok; 2]);
    assert_eq!([verdict("RD", "RR"), verdict("UU", "DR")], [Verdict::WrongAnswer; 2]);
}

#[test]
fn several_cases_are_run_again_with_any_more_time_that_they_had_and_one_with_the_timeout() {
    let [timeout, longer] = [10, 30].map(Duration::from_millis);
    with_judge(&crossing().timeout(timeout), &shell("while :; do :; done"), |judge| {
        let hang = unhalted(judge.within(boards(&[[1, 1]; 3]), longer));
        let again = |cases| unhalted(judge.like(&hang, boards(&vec![[1, 1]; cases]))).run.ending;
        assert_eq!([2, 1].map(again), [longer, timeout].map(Ending::Time));
    });
}

#[test]
fn the_quickest_run_is_taken_for_the_start_up() {
    with_judge(&crossing(), &printing("right"), |judge| {
        let work = Duration::from_millis(5);
        assert_eq!((judge.start_up(), judge.short_limit(work)), (Duration::ZERO, work));
        let runs = [(); 2].map(|()| unhalted(judge.with_full_timeout(boards(&[[2, 3]]))));
        let [one, other] = runs.each_ref().map(|it| it.run.elapsed);
        assert_eq!(judge.short_limit(work), 2 * one.min(other) + work);
        assert_eq!(judge.work(&runs[0]) + judge.work(&runs[1]), one.abs_diff(other));
    });
}

#[test]
fn a_runner_minds_only_how_a_program_ends() {
    let (stress, wrong) = (crossing().checker(shell("exit 1")), shell("echo 7"));
    with_judge(&stress, &wrong, |judge| {
        let judged = unhalted(judge.runner_of(&wrong).with_full_timeout(boards(&[[2, 3]])));
        assert!(judged.passed() && judged.expected.is_none(), "{judged:?}");
    });
}

#[test]
fn a_grader_lends_the_reference_and_judges_given_files() {
    let reference = Program::command("awk", ["NR > 1 { if ($1 == 9) exit 1; print $1 + $2 - 2 }"]);
    let stress = crossing().reference(shell("exit 1"));
    assert!(stress.with_grader(&AtomicBool::new(false), &|_| {}, |_| ()).is_err());
    let grading =
        crossing().reference(reference).with_grader(&AtomicBool::new(false), &|_| {}, |grader| {
            let (easy, fatal) = (boards(&[[3, 3]]), boards(&[[9, 9]]));
            assert!(grader.is_within_reach(&easy[0]) && !grader.has_fallen_behind());
            assert_eq!(grader.output(&easy).unwrap().unwrap(), "4\n");
            assert_eq!([&easy[0], &fatal[0]].map(|it| grader.glance(it).unwrap()), ["4\n", ""]);
            let error = grader.output(&fatal).unwrap_err().to_string();
            assert!(error.contains("ended with exit status 1") && error.contains("9 1"), "{error}");
            let verdict =
                |answer| grader.verdict((&printing(answer), 1.0), &easy, "4\n", &[]).unwrap();
            assert_eq!(["right", "0"].map(verdict), [Verdict::Ok, Verdict::WrongAnswer]);
        });
    grading.unwrap();
}

#[test]
fn a_reference_that_misses_a_sample_is_refused() {
    let error = crossing().reference(printing("0")).run(&printing("0")).unwrap_err().to_string();
    assert!(error.contains("it does not give a sample's output"), "{error}");
}

#[test]
fn a_failure_shrinks_to_the_smallest_board_or_the_shortest_sequence() {
    let shrunk = |answer| {
        with_judge(&crossing(), &printing(answer), |judge| {
            let mut failure = unhalted(judge.with_full_timeout(boards(&[[9, 1], [20, 9], [5, 5]])));
            let deadline = Instant::now() + Duration::from_secs(600);
            assert!(unhalted(reduce::shrink(judge, &mut failure, deadline)));
            failure.cases
        })
    };
    assert_eq!(shrunk("rows > 6 && cols > 2 ? 0 : right"), boards(&[[7, 3]]));
    assert_eq!(shrunk("NR == 3 ? -1 : right"), boards(&[[1, 1]; 2]));
}

#[test]
fn a_reference_that_falls_behind_is_spared_large_cases() {
    let reference = shell("read count; read rows cols; [ $rows -lt 20 ] || exec sleep 100; echo 3");
    let grading =
        crossing().reference(reference).with_grader(&AtomicBool::new(false), &|_| {}, |grader| {
            let [small, large] = [[2, 3], [20, 20]].map(|size| boards(&[size]).remove(0));
            assert!(grader.has_reference() && grader.glance(&large).is_none());
            assert!(grader.has_fallen_behind());
            assert_eq!([small, large].map(|case| grader.is_within_reach(&case)), [true, false]);
        });
    grading.unwrap();
}

#[test]
fn a_hang_shrinks_to_the_smallest_board_that_hangs() {
    let program = shell(
        "read count; while read r c; do while [ $r -gt 2 ]; do :; done; echo $((r + c - 2)); done",
    );
    with_judge(&crossing().timeout(Duration::from_millis(250)), &program, |judge| {
        let mut hang = unhalted(judge.with_full_timeout(boards(&[[12, 12]])));
        assert!(hang.hit_a_bound());
        unhalted(reduce::shrink(judge, &mut hang, Instant::now() + Duration::from_secs(600)));
        // On a busy machine a smaller board may time out too.
        assert!(hang.verdict == Verdict::Timeout && largest(&hang.cases) <= 3, "{hang:?}");
    });
}
