//! The user's own generator, validator and test files, on a puzzle with a list.

use std::fs;

use crate::program::{Folder, Run};
use crate::puzzle_files::script;

/// A folder with `sum.toml`, whose answer is the sum of a list, and with programs for it. Only its `validator`
/// knows that every number is odd. `mine` is wrong on even numbers, and from 7 on.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "sum.toml",
        "[input]\nlines = \"n\\nn * a\"\nlimits = { n = [1, 9], a = [0, 99] }\n\
         [[sample]]\ninput = \"1\\n3\"\noutput = 3",
    );
    let awk = |name: &str, body: &str| script(&folder, name, &format!("exec awk 'NR > 1 {body}'"));
    awk("right", "{ sum += $1 } END { print sum }");
    awk("mine", "{ sum += $1 % 2 && $1 < 7 ? $1 : 1 } END { print sum }");
    awk("validator", "&& $1 % 2 == 0 { exit 3 }");
    script(&folder, "generator", r#"printf '2\n1\n%d\n' $(($1 % 20 * 2 + 1))"#);
    folder
}

fn stress(folder: &Folder, options: &str) -> Run {
    folder.gridproof(&format!(
        "stress sum.toml mine --reference right --time 60 --shrink-time 4 {options}"
    ))
}

#[test]
fn no_case_is_used_that_the_validator_rejects_not_even_a_shrunk_one() {
    let folder = folder();
    assert_eq!(stress(&folder, "--json").json()["input"], "1\n0\n");
    let json = stress(&folder, "--json --generator generator --validator validator").json();
    let number: u32 =
        json["input"].as_str().unwrap().strip_prefix("1\n").unwrap().trim().parse().unwrap();
    assert!(number % 2 == 1 && number >= 7, "{json}");
}

#[test]
fn a_generator_alone_is_the_only_source_of_cases() {
    let folder = folder();
    script(&folder, "small", r#"printf '1\n%d\n' $(($1 % 3 * 2 + 1))"#);
    folder.gridproof("stress sum.toml mine --reference right --time 0.5 --generator small").ok();
    let json = stress(&folder, "--json --generator generator").json();
    assert!(json["remarks"].to_string().contains("add --validator"), "{json}");
}

#[test]
fn their_faults_are_theirs() {
    let folder = folder();
    for (body, option, message) in [
        ("exit 1", "--generator", "the generator is at fault: with the seed "),
        ("echo 1 100", "--generator", "a must be from 0 to 99"),
        ("echo 1 2", "--validator validator --generator", "it prints what the validator rejects"),
        ("exit 1", "--validator", "the validator is at fault: it rejects a sample"),
        ("kill -SEGV $$", "--validator", "the validator is at fault: it ended with signal"),
    ] {
        script(&folder, "helper", body);
        let arguments =
            format!("stress sum.toml right --reference right --time 60 {option} helper");
        folder.gridproof(&arguments).refused(message);
    }
}

#[test]
fn a_set_has_the_setters_files_under_their_names_and_nothing_that_the_validator_rejects() {
    let folder = folder();
    folder.write("tricky.in", "2\n99\n99\n");
    let options = "--layout oj --reference right --generator generator --validator validator";
    folder.gridproof(&format!("export sum.toml set {options} --tests tricky.in")).ok();
    let set = folder.path().join("set");
    assert_eq!(fs::read_to_string(set.join("tricky.out")).unwrap(), "198\n");
    let paths = fs::read_dir(set).unwrap().map(|it| it.unwrap().path());
    let inputs = Vec::from_iter(paths.filter(|it| it.extension().unwrap() == "in"));
    assert!(inputs.iter().any(|it| it.to_string_lossy().ends_with("-generated.in")));
    for input in inputs.into_iter().map(|it| fs::read_to_string(it).unwrap()) {
        assert!(input.lines().skip(1).all(|it| it.parse::<u32>().unwrap() % 2 == 1), "{input}");
    }
    folder.write("loose.in", "2\n99  99\n");
    folder
        .gridproof(&format!("export sum.toml other {options} --tests loose.in"))
        .refused("loose.in:2:");
}

#[test]
fn a_reference_that_fails_on_a_shrunk_case_does_not_hide_the_fault() {
    let folder = folder();
    script(
        &folder,
        "right",
        "exec awk 'NR > 1 { sum += $1; if ($1 % 2 == 0) exit 3 } END { print sum }'",
    );
    assert_eq!(stress(&folder, "--json --generator generator").json()["verdict"], "wrong-answer");
}

#[test]
fn a_setters_file_is_secret_whatever_its_name() {
    let folder = folder();
    folder.write("hard-sample.in", "2\n99\n99\n");
    let options = "--reference right --generator generator --tests hard-sample.in";
    folder.gridproof(&format!("export sum.toml set {options}")).ok();
    assert!(folder.path().join("set/data/secret/hard-sample.in").exists());
}
