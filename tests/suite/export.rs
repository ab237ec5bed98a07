//! Problem packages, and the judging of outputs. `.ci/judges` gives packages to the real tools.

use std::fs;
use std::path::Path;

use crate::program::Folder;
use crate::puzzle_files::{awk, folder, script};

pub fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|it| name(it).unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_sample_keeps_its_own_route_and_one_that_is_left_out_is_named() {
    let folder = Folder::new();
    let puzzle = r#"
        input = { lines = "rows cols", limits = { rows = [1, 2], cols = [1, 2] } }
        walker = { start = "place == 0", goal = "place == last" }
        output = { found = "{answer} {route}" }
    "#;
    for route in ["RD", "DR"] {
        let sample = |input, output| format!("{{ input = '{input}', output = '{output}' }}");
        let own = format!("2 {route} ");
        let samples = [sample("2 2", &*own), sample("1 3", "2 RR"), sample("1 2", "1 R")].join(",");
        folder.write("a.toml", format!("{puzzle}sample = [{samples}]"));
        let export = folder.gridproof(&format!("export a.toml {route} --layout oj"));
        assert!(export.stderr.contains("sample 2 is left out, since "), "{export:#?}");
        let output = fs::read_to_string(folder.path().join(route).join("01-sample.out")).unwrap();
        assert_eq!(output, format!("2 {route}\n"));
    }
}

#[test]
#[ignore = "needs C++, Java and Python, so .ci/run runs it"]
fn a_program_goes_in_as_a_judge_builds_it_or_the_notes_say_why_not() {
    let folder = row();
    let main = "int main() { int r, c; scanf(\"%d %d\", &r, &c); printf(\"%d\", c - 1); }";
    let java = |head: &str| {
        let body = "var in = new java.util.Scanner(System.in); in.next(); System.out.println(in.nextInt() - 1);";
        format!("{head} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    folder.write("beside.h", "#include <stdio.h>");
    folder.write("beside.py", "print(int(input().split()[1]) - 1)");
    let programs = [
        ("plain.c", format!("#include <stdio.h>\n{main}"), ""),
        ("header.c", format!("#include \"beside.h\"\n{main}"), "it needs a file from beside it"),
        ("module.py", "import beside".to_owned(), "it needs a file from beside it"),
        ("old.cpp", main.to_owned(), "it does not compile to the newest standard"),
        ("a.java", java("\u{feff}public class Main"), ""),
        ("b.java", java("class Solver"), ""),
        ("c.java", java("package p; public class Far"), "its main class is in a package"),
        ("d.java", java("public class A {} class B"), "its `main` is not in its public class"),
    ];
    let mut command = "export row.toml set --timeout 60".to_owned();
    for (name, text, _) in &programs {
        folder.write(name, text);
        command += &format!(" --accepted {name}");
    }
    let export = folder.gridproof(&command);
    for (name, _, obstacle) in programs {
        let note = format!("lacks a form of {name} that judges can run: {obstacle}");
        assert_eq!(export.stderr.contains(&note), !obstacle.is_empty(), "{name}: {export:#?}");
    }
    let accepted = folder.path().join("set/submissions/accepted");
    assert_eq!(names(&accepted)[..4], ["A.java", "Far.java", "Main.java", "Solver.java"]);
    assert_eq!(fs::read_to_string(accepted.join("Main.java")).unwrap(), java("public class Main"));
}

#[test]
fn a_wrong_program_that_passes_gets_a_file_of_its_own() {
    let folder = folder();
    awk(&folder, "rare", "print n <= k && (NR != 2 || cells != 4 || n != 2) ? n : -1");
    let options = "--reference right --wrong rare --time 60 --timeout 20";
    let report = folder.gridproof(&format!("export walls.toml set {options}")).ok();
    let row = report.lines().find(|line| line.starts_with("rare ")).unwrap();
    let name = row.split(' ').next_back().unwrap();
    assert!(name.ends_with("-rejects-rare.in"), "{report}");
    let file = folder.path().join("set/data/secret").join(name);
    assert_eq!(fs::read_to_string(file.with_extension("ans")).unwrap(), "2\n");
    folder.gridproof(&format!("validate walls.toml set/data/secret/{name}")).ok();
}

#[test]
fn a_program_that_is_not_what_it_is_given_as_exits_1() {
    let folder = folder();
    awk(&folder, "twin", "print n <= k ? n : -1");
    script(&folder, "crashes", "exit 3");
    let options = "--reference right --accepted crashes --wrong twin --time 0.1 --timeout 20";
    let export = folder.gridproof(&format!("export walls.toml set {options}"));
    assert_eq!(export.status, 1, "{export:#?}");
    for reason in
        ["crashes should be accepted, but gets crash on 01-sample.in", "twin should be rej"]
    {
        assert!(export.stdout.contains(reason), "{export:#?}");
    }
    folder
        .gridproof("export walls.toml other --reference crashes")
        .refused("reference is at fault");
    script(&folder, "silent", "exit 0");
    let text = fs::read_to_string(folder.path().join("walls.toml")).unwrap();
    folder.write("bare.toml", text.split("[[sample]]").next().unwrap());
    folder.gridproof("export bare.toml other --reference silent").refused("it prints nothing");
    assert!(!folder.path().join("other").exists());
}

/// A folder with `row.toml`, whose answer is the length of a row less one, and programs for it.
fn row() -> Folder {
    let folder = Folder::new();
    let puzzle = r#"
        input = { lines = "rows cols", limits = { rows = [1, 1], cols = [1, 4] } }
        walker = { start = "place == 0", goal = "place == last" }
        output = {}
        sample = [{ input = "1 2", output = 1 }]
    "#;
    folder.write("row.toml", puzzle);
    script(&folder, "right", "read rows cols; echo $((cols - 1))");
    script(&folder, "short", "read rows cols; [ $cols != 4 ] && echo $((cols - 1 + (cols == 3)))");
    folder
}

/// The lines of `text`, with one space between their words.
fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn the_report_has_a_table_of_faults_and_one_of_programs() {
    let folder = row();
    let options = "--layout oj --accepted right --wrong short --timeout 60";
    let export = folder.gridproof(&format!("export row.toml set {options}"));
    assert_eq!(export.stderr, "", "a set of all four cases is not thin");
    assert_eq!(
        squeezed(&export.ok()),
        [
            "fault rejected by small files in all",
            "start-is-no-goal 02-fault-start-is-no-goal.in 1",
            "one-too-many 01-sample.in 4",
            "one-too-few 01-sample.in 4",
            "never-right 01-sample.in 3",
            "",
            "program given as ok crash wrong-answer first fails",
            "right accepted 4 0 0",
            "short wrong 2 1 1 03-steered.in",
            "wrote 4 files with 4 cases and their answers to set (24 bytes)"
        ]
    );
}

#[test]
fn faults_are_measured_over_several_seeds() {
    let lines = squeezed(&row().gridproof("faults row.toml --measure").ok());
    assert_eq!(lines[0], "fault median worst uniform median steered");
    assert!(lines.contains(&"one-too-many 1 1 1 1".to_owned()), "{lines:?}");
    // Only the shortest row shows this fault, so it takes luck, but never long.
    let figures = lines[1].strip_prefix("start-is-no-goal ").unwrap().split(' ');
    let figures = Vec::from_iter(figures.map(|it| it.parse::<u32>().unwrap()));
    assert!(1 < figures[0] && figures[0] < figures[1] && figures[1] < 100, "{lines:?}");
}

#[test]
fn a_reference_that_cannot_reach_the_limits_leaves_a_thin_set_and_exits_2() {
    let folder = Folder::new();
    let input =
        r#"input = { lines = "rows cols\ngrid", limits = { rows = [1, 30], cols = [1, 30] } }"#;
    folder.write("shape.toml", format!("{input}\ncells.wall = '#'"));
    script(&folder, "slow", "read rows cols; [ $rows$cols = 11 ] || exec sleep 100; echo 0");
    let export =
        folder.gridproof("export shape.toml set --layout oj --reference slow --reference-time 0.1");
    for note in [
        "the largest case has 1 cell, and the sides' limits allow 900",
        "the set is thin",
        "does not reach the limits",
    ] {
        assert!(export.status == 2 && export.stderr.contains(note), "{export:#?}");
    }
}

#[test]
fn the_first_failure_of_an_accepted_program_is_named() {
    let export = row().gridproof("export row.toml set --accepted short --timeout 60");
    let last = export.stdout.lines().next_back().unwrap();
    assert!(
        export.status == 1 && last.starts_with("fault: short should be accepted"),
        "{export:#?}"
    );
    assert!(last.ends_with(" on 03-steered.in"), "{last}");
}

#[test]
fn a_bad_folder_or_statement_is_refused_before_any_work() {
    let folder = row();
    folder.gridproof("export row.toml .").refused("is not empty");
    folder.gridproof("export row.toml right --accepted missing.c").refused("cannot write right");
    fs::File::create(folder.path().join("a.tex")).unwrap().set_len((80 << 20) + 1).unwrap();
    folder.gridproof("export row.toml set --statement a.tex").refused("larger than 80 MB");
}

#[test]
fn a_fault_that_the_setters_generator_never_shows_is_named_and_does_not_stop_the_set() {
    let folder = row();
    script(&folder, "generator", "echo 1 2");
    let table = folder.gridproof("export row.toml set --layout oj --generator generator").ok();
    assert!(table.contains("no small file"), "{table}");
}
