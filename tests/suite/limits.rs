//! Time and memory as a judge counts them, the worst legal files, and the user's own file.

use std::fs;

use serde_json::Value;

use crate::program::Folder;
use crate::puzzle_files::script;

/// A loop that uses processor time without end.
const SPIN: &str = "while (1) {}";

/// A folder with `area.toml`, whose answer is the area of a board, and `right`, which solves it.
fn area(count: &str, judge: &str) -> Folder {
    let folder = Folder::new();
    let lines = "lines = 'rows cols'\nlimits = { rows = [1, 200], cols = [1, 200] }";
    folder.write(
        "area.toml",
        format!("[input]\ncases = 'counted'\n{count}\n{lines}\n[judge]\n{judge}"),
    );
    awk(&folder, "right", "");
    folder
}

/// A right program that first does `step` for each case. It may use `area`, and the `sum` of the areas.
fn awk(folder: &Folder, name: &str, step: &str) {
    script(
        folder,
        name,
        &format!("exec awk 'NR > 1 {{ area = $1 * $2; sum += area; {step}; print area }}'"),
    );
}

fn hunt(folder: &Folder, options: &str) -> Value {
    let usual = "--reference right --shrink-time 0.2 --json";
    folder.gridproof(&format!("stress area.toml mine {usual} {options}")).json()
}

#[track_caller]
fn assert_report(json: &Value, verdict: &str, remark: &str) {
    assert!(json["verdict"] == verdict && json["remarks"].to_string().contains(remark), "{json}");
}

#[test]
fn the_shortest_hunt_tries_as_many_of_the_largest_and_of_the_smallest_cases_as_a_file_may_hold() {
    for fails in ["sum >= 100 * 200 * 200", "NR == 101 && sum == 100"] {
        let folder = area("most_cases = 100", "");
        awk(&folder, "mine", &format!("if ({fails}) exit 3"));
        assert_report(&hunt(&folder, "--time 0.001"), "crash", "exit status 3");
        let export = "export area.toml set --layout oj --reference right --accepted mine";
        let report = folder.gridproof(export).stdout;
        assert!(report.contains("gets crash on ") && report.contains("-worst-"), "{report}");
    }
}

#[test]
fn a_count_that_the_puzzle_does_not_give_is_said_to_be_assumed() {
    for (count, is_assumed) in [("", true), ("most_cases = 30", false)] {
        let folder = area(count, "");
        awk(&folder, "mine", "");
        let json = hunt(&folder, "--time 0.001");
        assert_eq!(json["verdict"], "ok");
        assert_eq!(
            json["remarks"].to_string().contains("up to 100 small cases"),
            is_assumed,
            "{json}"
        );
    }
}

#[test]
fn the_time_limit_is_for_a_whole_file_and_an_option_stands_in_for_the_judges() {
    let folder = area("most_cases = 30", "time = '100 ms'");
    // Any few cases are quick, and thirty of them take longer than a program may sleep.
    script(&folder, "mine", "cat >in; [ $(head -n 1 in) = 30 ] && sleep 1.5; ./right <in");
    folder.write("all.in", format!("30\n{}", "1 1\n".repeat(30)));
    assert_report(&hunt(&folder, "--input all.in"), "timeout", "within 0.1 s: it slept or waited");
    assert_report(&hunt(&folder, "--time 0.001"), "timeout", "on a file of 30 cases");
    assert_eq!(hunt(&folder, "--time 0.001 --timeout 1")["verdict"], "ok");
}

#[test]
#[cfg(target_os = "linux")]
fn work_counts_against_the_limit_in_every_process_and_a_short_sleep_does_not() {
    let folder = area("most_cases = 1", "time = 0.2");
    script(&folder, "mine", "sleep 0.3; ./right");
    assert_eq!(hunt(&folder, "--time 0.001")["verdict"], "ok");
    script(&folder, "mine", &format!("awk 'BEGIN {{ {SPIN} }}' & wait"));
    assert_report(&hunt(&folder, ""), "timeout", "used more than 0.2 s of processor time");
}

/// A step that holds 64 MiB for a moment.
const HOARD: &str = r#"for (s = "x"; length(s) < 2^26;) s = s s; system("sleep 0.1")"#;

#[test]
#[cfg(target_os = "linux")]
fn the_judges_memory_is_the_default_and_a_language_may_have_its_own() {
    let folder = area("most_cases = 1", "memory = '32 MB'\npython = { memory = '1G' }");
    awk(&folder, "mine", HOARD);
    assert_report(&hunt(&folder, ""), "memory", "used more than 32 MiB");
    fs::rename(folder.path().join("mine"), folder.path().join("python3")).unwrap();
    folder.gridproof("stress area.toml --reference right --time 0.001 -- ./python3").ok();
}

#[test]
fn a_hang_is_a_timeout_however_many_cases_come_before_it() {
    let folder = area("", "time = 0.2");
    awk(&folder, "mine", &format!("if (NR > 300) {SPIN}"));
    assert_eq!(hunt(&folder, "--time 100")["verdict"], "timeout");
}

#[test]
fn a_program_is_not_blamed_for_a_batch_that_is_longer_than_a_judges_file() {
    let folder = area("", "time = 0.05");
    // A hundred cases are quick, but thousands take longer than a program may sleep.
    script(&folder, "mine", "cat >in; sleep $(($(head -n 1 in) * 2))e-3; ./right <in");
    assert_eq!(hunt(&folder, "--time 3")["verdict"], "ok");
}

#[test]
fn the_users_file_is_given_byte_for_byte_and_a_difference_that_matters_is_named() {
    let folder = area("", "");
    script(&folder, "mine", "cat >in; cmp -s in mine.in || ./right <in");
    for (text, difference) in [
        ("1\r\n2 3\r\n", "CRLF line ends"),
        ("\u{feff}1\n2 3\n", "Line 1: a byte-order mark"),
        ("1\n2 3 \n", "Line 2: white space at the end of the line"),
        ("1\n2 3", "Line 2: the last line has no line feed"),
    ] {
        folder.write("mine.in", text);
        let json = hunt(&folder, "--input mine.in --save saved.in");
        assert_report(&json, "wrong-answer", difference);
        assert_eq!(json["input"], text);
        assert_eq!(fs::read_to_string(folder.path().join("saved.in")).unwrap(), text);
    }
    // A fault that the clean form shows too is shrunk as usual.
    awk(&folder, "mine", "area = 0");
    let json = hunt(&folder, "--input mine.in");
    assert_report(&json, "wrong-answer", "token 1 (line 1) should be `6`, not `0`");
    assert!(!json["remarks"].to_string().contains("as it is written"), "{json}");
}

#[test]
fn a_slow_reference_is_waited_for_on_the_users_file_or_there_is_no_verdict() {
    let folder = area("", "");
    folder.write("mine.in", "1\n199 197\n");
    awk(&folder, "mine", "if (area == 199 * 197) area = 0");
    let slow = |seconds| {
        awk(&folder, "right", &format!(r#"if (area == 199 * 197) system("sleep {seconds}")"#))
    };
    slow(3);
    assert_report(&hunt(&folder, "--input mine.in"), "wrong-answer", "should be `39203`");
    slow(100);
    folder
        .gridproof("stress area.toml mine --reference right --input mine.in --reference-time 0.1")
        .refused("the output for the given input cannot be judged");
}

#[test]
fn export_waits_for_a_slow_reference_to_reach_the_limits() {
    let folder = area("most_cases = 1", "");
    awk(&folder, "right", r#"if (area > 39000) system("sleep 1")"#);
    let export = folder.gridproof("export area.toml set --layout oj --reference right");
    assert!(
        export.status == 0 && export.stderr.contains("waiting for the reference"),
        "{export:#?}"
    );
    let files = fs::read_dir(folder.path().join("set")).unwrap();
    assert!(files.into_iter().any(|it| fs::read(it.unwrap().path()).unwrap() == b"40000\n"));
}

#[test]
fn the_newer_package_format_gives_an_accepted_program_half_of_the_limit() {
    let folder = area("most_cases = 1", "");
    // Under half of the limit a program is stopped after two seconds, and under all of it after three.
    script(&folder, "mine", "[ -e slept ] || { touch slept; sleep 2.5; }; ./right");
    let export = |format: &str| {
        let _ = fs::remove_file(folder.path().join("slept"));
        let options =
            format!("--reference right --accepted mine --timeout 1 --package-format {format}");
        folder.gridproof(&format!("export area.toml {format} {options}"))
    };
    export("legacy").ok();
    let newer = export("2025-09");
    assert!(newer.status == 1 && newer.stdout.contains("half of the limit"), "{newer:#?}");
}

#[test]
fn only_the_judges_of_a_package_leave_online_judge_undefined() {
    let folder = area("most_cases = 1", "");
    script(&folder, "mine", r#"[ "$ONLINE_JUDGE" ] && ./right"#);
    let export = |layout| {
        folder.gridproof(&format!(
            "export area.toml {layout} --layout {layout} --reference right --accepted mine"
        ))
    };
    assert_eq!(["oj", "icpc"].map(|layout| export(layout).status), [0, 1]);
}

#[test]
fn a_mistake_in_the_judges_limits_is_named() {
    for (judge, message) in [
        ("time = 1000", r#"needs its unit: "1000 ms" or "1000 s""#),
        ("memory = 256", "a size with its unit"),
        ("java = { stack = 1 }", "stack"),
    ] {
        area("", judge).gridproof("generate area.toml").refused(message);
    }
}
