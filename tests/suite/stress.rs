//! `gridproof stress` and `gridproof explain`. The programs are shell scripts round gridproof
//! itself, so that no compiler is needed; `.ci/stress` tries real sources.

use std::fs;
use std::process::{Child, Output, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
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

fn wait_until(is_ready: impl Fn() -> bool) {
    let tries = (0..12_000).take_while(|_| !is_ready());
    tries.for_each(|_| std::thread::sleep(Duration::from_millis(5)));
}

/// Sends `signal` to `child` once it `is_ready`, and waits for it.
fn signalled(child: Child, signal: Signal, is_ready: impl Fn() -> bool) -> Output {
    wait_until(is_ready);
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap()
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
        stress("--timeout 0.2", "head -c 2000000 /dev/zero >&2; sleep 100")["verdict"],
        "output-limit"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_eats_memory_is_stopped() {
    assert_eq!(stress("--memory 30M --timeout 60", "tail /dev/zero")["verdict"], "memory");
}

#[test]
fn a_hang_that_needs_earlier_cases_is_found() {
    let json = stress(
        "--timeout 0.6 --time 60",
        r#"while [ "$(head -n 1 $in)" -gt 5 ]; do :; done; right"#,
    );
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
        run(&mut script(&folder, "superbot", "--input one.in --timeout 0.2 --json", once), "")
            .json();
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
    folder.write("a.pas", "begin end.");
    folder.write("script", "#!/bin/sh\n");
    folder.gridproof("stress corn a.pas").refused("`.pas` is no language that gridproof builds");
    folder.gridproof("stress corn script").refused("script: Permission denied");
    for forgotten in ["python3 a.py", "node --no-warnings a.js"] {
        folder.gridproof(&format!("stress corn {forgotten}")).refused("goes after `--`");
    }
    folder.gridproof("stress corn --save x --html ./x -- false").refused("two options name it");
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
        .refused("C needs `no-such-cc`, which is not on the PATH; install ");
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
fn still_running(folder: &Folder) -> Vec<String> {
    let ids = fs::read_to_string(folder.path().join("ids")).unwrap();
    assert!(!ids.is_empty());
    let stats = ids.lines().filter_map(|id| fs::read_to_string(format!("/proc/{id}/stat")).ok());
    stats.filter(|stat| !stat.contains(") Z ")).collect()
}

#[cfg(target_os = "linux")]
fn assert_all_ended(folder: &Folder) {
    assert_eq!(still_running(folder), Vec::<String>::new());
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
    let folder = Folder::new();
    let fails_then_hangs =
        "[ -e seen ] || { touch seen; exit 1; }; sleep 100 & echo $! >new; mv new ids; wait";
    let child = script(&folder, "superbot", "--json", fails_then_hangs)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = signalled(child, Signal::INT, || folder.path().join("ids").exists());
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

#[test]
fn a_hang_on_the_users_own_file_is_no_ok_however_many_cases_it_needs() {
    let folder = Folder::new();
    folder.write("many.in", format!("200\n{}", SMALLEST[2..].repeat(200)));
    let hangs = r#"[ "$(head -n 1 $in)" -gt 100 ] && sleep 100; right"#;
    let options = "--input many.in --time 0.1 --timeout 0.5 --shrink-time 0.1 --json";
    let run = run(&mut script(&folder, "superbot", options, hangs), "");
    assert_eq!((run.status, &run.json()["verdict"]), (1, &"timeout".into()), "{run:?}");
}

/// A board with P = 37 that is smaller than the first is slow enough to pass for a hang, but no timeout.
#[test]
fn ctrl_c_while_a_timeout_is_shrunk_keeps_the_input_that_really_fails() {
    let folder = Folder::new();
    let large = "4 4 37\n@...\n....\n....\n...$\n";
    folder.write("two.in", format!("2\n{}{large}", &SMALLEST[2..]));
    let slow =
        "grep -q '^4 4 37' $in && sleep 100; grep -q ' 37$' $in && echo >>slow && sleep 0.7; right";
    let mut stress =
        script(&folder, "superbot", "--input two.in --timeout 1.5 --save saved.in --json", slow);
    let child = stress.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let slow_runs = || fs::read(folder.path().join("slow")).unwrap_or_default().len();
    let json: Value =
        serde_json::from_slice(&signalled(child, Signal::INT, || slow_runs() > 1).stdout).unwrap();
    let saved = fs::read_to_string(folder.path().join("saved.in")).unwrap();
    assert!(
        json["verdict"] == "timeout" && json["input"] == saved && saved.contains("4 4 37"),
        "{json}"
    );
}

#[test]
fn json_is_printed_however_early_ctrl_c_comes() {
    let folder = Folder::new();
    folder.write("a.c", "");
    folder.write("cc", "touch began; sleep 100");
    let mut building = command("stress corn a.c --json");
    building.env("CC", "sh cc").current_dir(folder.path());
    for mut stress in [building, script(&folder, "corn", "--json", "touch began; sleep 100")] {
        let child = stress.stdout(Stdio::piped()).spawn().unwrap();
        let output =
            signalled(child, Signal::INT, || fs::remove_file(folder.path().join("began")).is_ok());
        let json: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), &json["interrupted"], &json["cases"]),
            (Some(2), &true.into(), &0.into())
        );
    }
}

#[test]
fn json_has_how_a_crash_ended() {
    let ending = |script| {
        let json = stress("", script);
        [json["signal"].as_i64(), json["exit_code"].as_i64()]
    };
    assert_eq!(ending("kill -SEGV $$"), [Some(11), None]);
    assert_eq!(ending("exit 3"), [None, Some(3)]);
}

#[test]
fn a_report_points_out_what_the_eye_misses() {
    for (script, remark) in [
        (r"printf '\357\273\277'; right", "The output holds a byte-order mark (U+FEFF)"),
        (r"right; printf '\0'", "The output holds a zero byte"),
        ("right | tr A-Z a-z", "differs only in upper and lower case"),
    ] {
        let remarks = stress("", script)["remarks"].to_string();
        assert!(remarks.contains(remark) && !remarks.contains("does not read"), "{remarks}");
    }
    let report =
        |script: &str| run(command("stress corn --shrink-time 1 -- sh -c").arg(script), "").stdout;
    let deaf = report("echo 1");
    assert!(deaf.contains("does not read standard input") && !deaf.contains("probes"), "{deaf}");
    assert!(!report("wc -l /dev/stdin").contains("does not read"));
}

#[test]
fn a_program_runs_as_for_a_judge_and_a_smaller_stack_is_noted_in_text_and_json() {
    let folder = Folder::new();
    for form in ["", "--json"] {
        let stress = script(
            &folder,
            "superbot",
            &format!("--time 0.1 {form}"),
            r#"[ "$ONLINE_JUDGE" ] && right"#,
        );
        let mut limited = std::process::Command::new("sh");
        limited
            .args(["-c", r#"ulimit -s 8192; exec "$@""#, "sh", GRIDPROOF])
            .args(stress.get_args());
        let report = run(limited.current_dir(folder.path()), "").ok();
        assert!(report.contains("The program's stack is 8 MiB and not 512 MiB"), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_program_dies_when_gridproof_is_killed() {
    let folder = Folder::new();
    let lingers = "echo $$ >new; setsid sleep 100 & echo $! >>new; mv new ids; exec sleep 100";
    let child = script(&folder, "superbot", "--timeout 100 --input -", lingers)
        .stdin(fs::File::open(folder.write("a.in", SMALLEST)).unwrap())
        .spawn()
        .unwrap();
    signalled(child, Signal::KILL, || folder.path().join("ids").exists());
    wait_until(|| still_running(&folder).is_empty());
    assert_all_ended(&folder);
}

#[test]
fn a_saved_input_follows_a_dangling_link_and_is_added_to_a_log() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real.in", folder.path().join("link.in")).unwrap();
    folder.gridproof("stress superbot --shrink-time 1 --save link.in -- true");
    assert!(folder.path().join("link.in").is_symlink());
    assert_eq!(fs::read_to_string(folder.path().join("real.in")).unwrap(), SMALLEST);

    for (target, redirection) in
        [("/dev/stdout", ">>log"), ("log", ">>log"), ("/dev/fd/3", "3>>log")]
    {
        let log = folder.write("log", "earlier\n");
        let line = format!(
            r#""$0" stress superbot --shrink-time 1 --save {target} -- true {redirection}"#
        );
        run(
            std::process::Command::new("sh")
                .args(["-c", &line, GRIDPROOF])
                .current_dir(folder.path()),
            "",
        );
        let log = fs::read_to_string(log).unwrap();
        assert!(log.starts_with("earlier\n") && log.ends_with(SMALLEST), "{target}: {log}");
    }
}

#[test]
fn ctrl_c_leaves_a_whole_export_or_none() {
    let folder = Folder::new();
    let (set, mut export) = (folder.path().join("set"), command("export corn set --layout oj"));
    let child = export
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let output = signalled(child, Signal::INT, || set.exists());
    match fs::read_dir(&set) {
        Ok(files) => assert!(output.status.success() && files.count() > 100, "{output:?}"),
        Err(_) => assert_eq!(output.status.code(), Some(2), "{output:?}"),
    }
}

#[test]
fn ctrl_c_leaves_nothing_of_a_page() {
    use std::io::Write;

    let folder = Folder::new();
    let mut explain = command("explain superbot --html page.html");
    let mut child = explain.current_dir(folder.path()).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so it has begun the page by the time that this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(SMALLEST[2..].repeat(40_000).as_bytes()).unwrap();
    assert!(!signalled(child, Signal::INT, || true).status.success());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_large_grid_is_drawn_small_and_a_long_route_is_listed_at_its_ends() {
    let recipe = "gridproof recipe 1\ncorridor 30 2000 0\npad 0 0 300 0\n1\n2 2 1\n@.\n$.\n";
    let text =
        gridproof("explain superbot", gridproof("generate superbot --recipe -", recipe).ok()).ok();
    assert!(
        text.contains("Each character stands for 8 rows and 21 columns")
            && text.contains(" steps left out)")
    );
    assert!(text.contains("\n@──") && text.contains("███"), "{text}");
    assert!(text.lines().count() < 300 && text.lines().all(|line| line.chars().count() <= 96));
}
