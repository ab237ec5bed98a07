//! `gridproof stress` and `gridproof explain`. The programs are shell scripts round gridproof
//! itself, so that no compiler is needed; `.ci/stress` tries real sources.

use std::fs;

use serde_json::Value;

use crate::program::{Folder, GRIDPROOF, Run, command, gridproof, run};

/// In `script`, `right` answers the input, which is also in the file `$in`.
fn script(folder: &Folder, puzzle: &str, options: &str, script: &str) -> std::process::Command {
    let prelude = format!("in=input; cat >$in; right() {{ \"$0\" solve {puzzle} $in; }}; ");
    let mut command = command(&format!("stress {puzzle} {options} -- sh -c"));
    command.arg(prelude + script).arg(GRIDPROOF).current_dir(folder.path());
    command
}

fn stress(options: &str, text: &str) -> Value {
    let run = run(
        &mut script(&Folder::new(), "superbot", &format!("--json --shrink-time 2 {options}"), text),
        "",
    );
    assert_eq!(run.status, i32::from(run.json()["verdict"] != "ok"), "{run:?}");
    run.json()
}

fn catalogued(folder: &Folder, puzzle: &str, fault: &str, options: &str) -> Run {
    let mut command = command(&format!("stress {puzzle} --time 60 --shrink-time 60 {options} --"));
    run(command.args([GRIDPROOF, "faults", puzzle, "--run", fault]).current_dir(folder.path()), "")
}

const SMALLEST: &str = "1\n2 2 1\n@$\n..\n";

#[test]
fn the_published_fault_is_found_shrunk_located_and_named() {
    let folder = Folder::new();
    let run = catalogued(&folder, "superbot", "visited-before-rotation", "--save found.in");
    assert_eq!(run.status, 1);
    for text in [
        "wrong-answer: ",
        "press down",
        "It fails only when P = 1:",
        "`visited-before-rotation`",
        "To repeat: gridproof stress",
    ] {
        assert!(run.stdout.contains(text), "no {text:?} in {}", run.stdout);
    }
    assert!(fs::read_to_string(folder.path().join("found.in")).unwrap().starts_with("1\n2 2 1\n"));
}

#[test]
fn a_fault_that_needs_an_earlier_case_shrinks_to_two() {
    let json = catalogued(&Folder::new(), "corn", "stale-maze", "--json").json();
    assert!(json["input"].as_str().unwrap().starts_with("2\n"), "{json}");
    assert!(json["remarks"].to_string().contains("only after a larger grid"), "{json}");
    assert_eq!(json["mistake"], "stale-maze");
}

#[test]
fn right_output_passes_whatever_its_white_space_and_chatter() {
    assert_eq!(
        stress("--time 0.3", r"right | tr '\n' ' '; head -c 3000000 /dev/zero >&2")["verdict"],
        "ok"
    );
}

#[test]
fn each_way_to_fail_gets_its_verdict_on_the_smallest_input() {
    for (script, verdict) in [
        ("true", "wrong-answer"),
        ("right; echo 1", "wrong-answer"),
        ("right; exit 3", "crash"),
        ("kill -SEGV $$", "crash"),
        ("yes", "output-limit"),
    ] {
        let json = stress("", script);
        assert_eq!(
            (&json["verdict"], &json["input"], &json["expected"]),
            (&verdict.into(), &SMALLEST.into(), &"3\n".into()),
            "{script}"
        );
        assert_eq!(json["mistake"], Value::Null);
    }
    for script in ["while :; do :; done", "exec >&- 2>&-; sleep 100"] {
        assert_eq!(stress("--timeout 0.15", script)["verdict"], "timeout", "{script}");
    }
    assert_eq!(
        stress("--timeout 1", "head -c 2000000 /dev/zero >&2; sleep 100")["verdict"],
        "output-limit"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_eats_memory_is_stopped() {
    assert_eq!(stress("--memory 30M --timeout 60", "tail /dev/zero")["verdict"], "memory");
}

#[test]
fn a_slow_program_is_not_blamed_for_the_size_of_a_batch_and_still_meets_all_of_it() {
    let verdict = |then: &str| {
        let folder = Folder::new();
        folder.write("many.in", format!("24\n{}", SMALLEST[2..].repeat(24)));
        let slow = format!(r#"count=$(head -n 1 $in); sleep $((count * 50))e-3; {then}"#);
        let options = "--input many.in --time 0.001 --shrink-time 0.001 --timeout 1 --json";
        run(&mut script(&folder, "superbot", options, &slow), "").json()["verdict"].clone()
    };
    assert_eq!(verdict("right"), "ok");
    assert_eq!(verdict("[ $count = 24 ] || right"), "wrong-answer");
}

#[test]
fn a_hang_that_needs_earlier_cases_is_found() {
    let json =
        stress("--timeout 0.6 --time 60", r#"[ "$(head -n 1 $in)" -gt 5 ] && sleep 100; right"#);
    assert_eq!(
        (&json["verdict"], &json["input"].as_str().unwrap()[..2]),
        (&"timeout".into(), "6\n")
    );
}

#[test]
fn a_hang_that_does_not_repeat_is_unstable() {
    let folder = Folder::new();
    folder.write("one.in", SMALLEST);
    let once = "[ -e seen ] || { touch seen; sleep 100; }; right";
    let json =
        run(&mut script(&folder, "superbot", "--input one.in --timeout 1 --json", once), "").json();
    assert_eq!((&json["verdict"], &json["unstable"]), (&"timeout".into(), &true.into()));
}

#[test]
fn a_failure_that_does_not_repeat_is_unstable() {
    let json = stress("", "[ -e seen ] || { touch seen; exit 1; }; right");
    assert_eq!((&json["verdict"], &json["unstable"]), (&"crash".into(), &true.into()));
}

#[test]
fn the_users_own_file_comes_first_and_must_be_legal() {
    let folder = Folder::new();
    folder.write("mine.in", "1\n2 3 37\n@.*\n..$\n");
    let json = run(
        &mut script(&folder, "superbot", "--input mine.in --json", "grep -q ' 37$' $in || right"),
        "",
    )
    .json();
    assert_eq!((&json["cases"], &json["input"]), (&1.into(), &"1\n2 2 37\n@$\n..\n".into()));

    folder.write("mine.in", "1\n2 2 51\n@.\n.$\n");
    folder
        .gridproof("stress superbot --input mine.in -- true")
        .refused("line 2, column 1: P must be from 1 to 50");
    folder
        .gridproof("stress superbot --input mine.in --save mine.in -- true")
        .refused("this command reads it");
}

#[test]
fn what_cannot_run_is_refused() {
    let folder = Folder::new();
    folder.write("a.c", "");
    folder.write("notes.txt", "");
    folder.gridproof("stress corn missing.cpp").refused("cannot run missing.cpp");
    folder.gridproof("stress corn notes.txt").refused("notes.txt: Permission denied");
    folder.gridproof("stress corn notes.txt").refused("any other command goes after `--`");
    folder
        .gridproof("stress corn notes.txt --sanitize")
        .refused("--sanitize needs a C or C++ source");
    folder.gridproof("stress corn --memory 12 -- true").refused("a number with K, M or G");
    folder
        .gridproof("stress corn --html no/such.html -- true")
        .refused("cannot write no/such.html");
    folder.gridproof("stress corn --save - -- false").refused("cannot write `-`");
    run(command("stress corn a.c").current_dir(folder.path()).env("CC", "no-such-cc"), "")
        .refused("cannot run no-such-cc");
    run(command("stress corn a.c").current_dir(folder.path()).env("CC", "false"), "")
        .refused("a.c does not compile");
}

#[test]
fn a_programs_output_stays_inert() {
    let folder = Folder::new();
    let hostile = r"printf '\033[2J</script><b>'; printf '\033]0;title\007' >&2";
    let run = run(&mut script(&folder, "corn", "--shrink-time 0.5 --html page.html", hostile), "");
    assert!(
        run.stdout.contains("␛[2J</script>")
            && run.stdout.contains("␛]0;title␇")
            && !run.stdout.contains('\x1b'),
        "{run:?}"
    );
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.matches("</script>").count() == 2 && !page.contains("<b>"));
}

#[cfg(target_os = "linux")]
fn assert_all_ended(folder: &Folder) {
    let ids = fs::read_to_string(folder.path().join("ids")).unwrap();
    assert!(!ids.is_empty());
    for id in ids.lines() {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        assert!(stat.is_empty() || stat.contains(") Z "), "still running: {stat}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn children_are_ended_even_outside_the_process_group() {
    let folder = Folder::new();
    let leaves_children = "sleep 100 & echo $! >>ids; setsid sleep 100 & echo $! >>ids; right";
    run(&mut script(&folder, "superbot", "--time 0.3", leaves_children), "").ok();
    assert_all_ended(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_prints_the_best_so_far_and_leaves_nothing_running() {
    use std::process::Stdio;
    use std::time::Duration;

    let folder = Folder::new();
    let fails_then_hangs =
        "[ -e seen ] || { touch seen; exit 1; }; sleep 100 & echo $! >new; mv new ids; wait";
    let child = script(&folder, "superbot", "--json", fails_then_hangs)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !folder.path().join("ids").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    let output = child.wait_with_output().unwrap();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &json["verdict"], &json["interrupted"]),
        (Some(1), &"crash".into(), &true.into())
    );
    assert_all_ended(&folder);
}

#[test]
fn explain_draws_each_second_and_each_walk() {
    let seconds = gridproof("explain superbot", "2\n2 3 1\n*.@\n$.*\n2 2 1\n@*\n*$\n").ok();
    assert!(seconds.contains("*┌@\n$┘*\n") && seconds.contains("no route"), "{seconds}");
    assert!(
        seconds.contains("3  cursor left    2       2   right  up  down [left]  (rotated)\n"),
        "{seconds}"
    );
    let walks = gridproof("explain corn", "1\n3 4\n###\n#.#\nS.E\n###\n").ok();
    assert!(
        walks.contains("left: 5 squares")
            && walks.contains("S┴E              S─E               S─E\n"),
        "{walks}"
    );
    gridproof("explain corn", "1\n3 3\n#S#\n###\n#E#\n").refused("cannot be reached");
}
