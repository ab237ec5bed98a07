//! `gridproof verify`.

use gridproof::{Check, Superbot};

use crate::program::{Folder, gridproof};

/// This is the test that takes each kernel to the limits of `solve`, and each shipped file to its own.
#[test]
fn a_bare_run_gives_every_listed_puzzle_large_cases() {
    let json = gridproof("verify --json", "").json();
    assert_eq!((&json["finding"], &json["complete"]), (&serde_json::Value::Null, &true.into()));
    let stages = json["checked"].as_array().unwrap();
    let large = Vec::from_iter(stages.iter().filter(|stage| stage["kind"] == "large"));
    let (listed, checked) =
        (gridproof("puzzles", "").ok(), |it: &str| large.iter().any(|stage| stage["puzzle"] == it));
    assert_eq!(
        listed
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|name| checked(name))
            .count(),
        large.len()
    );
    assert!(
        large.len() >= 35
            && large.iter().all(|stage| stage["engines"]["bitset"].as_u64() > Some(10))
    );
}

#[test]
fn the_stored_answers_of_a_recipe_are_held_to_the_engines() {
    let folder = Folder::new();
    folder.write("a.recipe", "gridproof recipe 1\ncorridor 2 5 0\n1\n2 2\nS#\n.E\n");
    let file = folder.gridproof("generate path --recipe a.recipe").ok();
    folder.write("a.ans", gridproof("solve path", file).ok());
    folder.gridproof("verify path a.recipe --answers").ok();
    folder.write("a.ans", "999\n");
    let changed = folder.gridproof("verify path a.recipe --answers");
    assert!(changed.status == 1 && changed.stdout.contains("but found `999`"), "{changed:#?}");
}

#[test]
fn a_recipe_is_checked_kept_and_printed_and_never_taken_for_its_small_case() {
    let folder = Folder::new();
    folder.write("long.recipe", "gridproof recipe 1\ncorridor 100 700 0\n1\n2 2 1\n@.\n$.\n");
    assert!(folder.gridproof("verify superbot long.recipe").ok().contains("bitset, known answers"));
    folder.gridproof("corpus add superbot long.recipe").ok();
    folder.gridproof("corpus add superbot long.recipe").refused("long.recipe already exists");
    assert_eq!(Check::<Superbot>::new().corpus(folder.path().join("corpus")).unwrap(), 1);

    let file = folder.gridproof("generate superbot --recipe long.recipe").ok();
    assert!(gridproof("solve superbot", file).ok().trim().parse::<u32>().unwrap() > 200_000);
    folder.gridproof("solve superbot long.recipe").refused("this is a recipe");
    folder.gridproof("verify corn long.recipe").refused("long.recipe: case 1, line 4");
}

#[test]
fn the_table_says_what_was_checked_by_which_engines() {
    let run = gridproof("verify corn --cases 30 --seed 5", "");
    assert_eq!(run.stderr, "", "progress is for terminals");
    let table = run.ok();
    for source in ["corpus", "all up to", "generated"] {
        assert!(
            table
                .lines()
                .any(|line| line.contains(source) && line.ends_with("bitset, naive, graph")),
            "{table}"
        );
    }
    assert!(table.ends_with("(seed 5)\n"), "{table}");
}

#[test]
fn every_stage_checks_some_cases() {
    let json = gridproof("verify corn --cases 30 --json", "").json();
    let [corpus, sweep, edges, generated, large] =
        [0, 1, 2, 3, 4].map(|stage| json["checked"][stage]["cases"].as_u64().unwrap());
    assert!(corpus > 5 && sweep > 100 && edges > 5 && (generated, large) == (30, 3), "{json}");
}

#[test]
fn files_are_checked_alone() {
    let folder = Folder::new();
    folder.write("a.in", "2\n2 2 1\n@.\n$.\n2 2 1000000000\n@*\n*$\n");
    let json = folder.gridproof("verify superbot a.in a.in --json").json();
    assert_eq!((&json["ok"], &json["cases"], &json["seed"]), (&true.into(), &4.into(), &1.into()));

    folder.write("b.in", "1\n3 3\n#S#\n###\n#E#\n");
    folder
        .gridproof("verify corn b.in")
        .refused("b.in: case 1, line 2, column 1: the exit `E` cannot be reached");
    folder.gridproof("verify corn missing.in").refused("missing.in: cannot read");
}

#[test]
fn a_run_that_time_cuts_short_of_what_was_asked_is_not_ok() {
    for arguments in ["superbot --cases 1000000000000", "superbot --exhaustive 16"] {
        let run = |more| gridproof(&format!("verify {arguments} --time 0.3 {more}"), "");
        let json = run("--json").refused("time ran out").json();
        assert_eq!((&json["ok"], &json["complete"]), (&false.into(), &false.into()));
        assert!(json["finding"].is_null(), "{json}");
        let table = run("").refused("too soon for a verdict").stdout;
        assert!(table.contains("(time ran out)") && !table.contains("ok:"), "{table}");
    }
}

/// Every generated case has millions of states, so the run ends only by leaving one unfinished.
#[test]
fn time_runs_out_inside_a_slow_case_and_an_untried_stage_earns_no_ok() {
    let folder = Folder::new();
    folder.write(
        "slow.toml",
        r#"input = { lines = "side", limits.side = [190, 200] }
           walker = { start = "place == 0", goal = 0, memory.t = [0, 100] }
           move.set.t = "(t + row * col + 1) % 101"
           output = {}
           sample = { input = "1", output = -1 }"#,
    );
    let json =
        folder.gridproof("verify slow.toml --time 0.5 --json").refused("time ran out").json();
    let last = json["checked"].as_array().unwrap().last().unwrap();
    assert!(json["ok"] == false && last["kind"] == "generated" && last["cases"] == 0, "{json}");
}

#[test]
fn time_that_suffices_for_what_was_asked_changes_nothing() {
    let run = |time| gridproof(&format!("verify corn --cases 30 {time}"), "").ok();
    assert_eq!(run("--time 100000"), run(""));
}

#[test]
fn every_wrong_file_is_reported() {
    let folder = Folder::new();
    for (name, answer) in [("a", 7), ("b", 1), ("d", 8), ("e", 1)] {
        folder.write(&format!("{name}.in"), "1\n1 2\nSE\n");
        folder.write(&format!("{name}.ans"), format!("{answer}\n"));
    }
    let names_both = |text: &str| text.contains("a.ans: case 1") && text.contains("d.ans: case 1");
    let run = folder.gridproof("verify path . --answers");
    assert!(run.status == 1 && names_both(&run.stdout), "{run:#?}");
    assert!(run.stdout.ends_with("wrong: 2 of 4 files\n"), "{run:#?}");
    let json = folder.gridproof("verify path . --answers --json").json();
    assert_eq!((&json["ok"], &json["finding"]), (&false.into(), &json["findings"][0]));
    assert!(names_both(&json["findings"].to_string()), "{json}");

    // A file that cannot be checked hides no other, and is never passed over.
    folder.write("0.in", "1\n1 2\nSE\n");
    folder.write("c.in", "1\n1 2\nS?\n");
    folder.write("c.ans", "1\n");
    let run = folder.gridproof("verify path . --answers").refused("0.in has no answers");
    assert!(names_both(&run.refused("c.in: case 1").stdout));
    let table = folder.gridproof("verify path c.in b.in").refused("c.in: case 1").stdout;
    assert!(table.contains("b.in") && !table.contains("ok"), "{table}");
}

#[test]
fn a_shard_is_not_taken_for_the_whole() {
    let text = gridproof("verify corn --exhaustive 12 --shard 1/2", "").ok();
    assert!(text.ends_with("(seed 1, shard 1/2)\n"), "{text}");
    let json = gridproof("verify corn --cases 1 --shard 2/2 --json", "").json();
    let kinds: Vec<_> = json["checked"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["corpus", "sweep", "edges", "generated"]);
    assert_eq!(json["shard"], "2/2");
}

#[test]
fn bad_options_are_refused() {
    for (arguments, error) in [
        ("verify chess", "possible values: superbot, corn"),
        ("verify --threads 0", "--threads"),
        ("verify --time nan", "expected a number of seconds"),
        ("verify --time 1e300", "expected a number of seconds"),
        ("verify --shard 0/2", "I from 1 to N"),
        ("verify --shard 3/2", "I from 1 to N"),
        ("verify corn --exhaustive 8", "no corn case has as few as 8 cells"),
        ("verify superbot --exhaustive 40", "has 90,192,517,898,136,800 cases"),
        ("verify corn --exhaustive 18446744073709551615", "more than 10^38"),
    ] {
        gridproof(arguments, "").refused(error);
    }
}

#[test]
fn shards_cover_a_sweep_or_a_seeded_run_with_any_number_of_threads() {
    let cases = |arguments: &str| {
        gridproof(&format!("verify {arguments} --json"), "").json()["cases"].as_u64().unwrap()
    };
    let in_shards = |arguments: &str| {
        (1..=3)
            .map(|part| cases(&format!("{arguments} --shard {part}/3 --threads {part}")))
            .sum::<u64>()
    };
    assert_eq!(in_shards("superbot --exhaustive 4"), 2400);
    assert_eq!(in_shards("corn --exhaustive 25"), 28_764);
    assert_eq!(in_shards("corn --cases 70"), cases("corn --cases 70"));
}

#[test]
fn the_eight_way_engines_are_held_to_published_lengths() {
    let folder = Folder::new();
    folder.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n.@.W\n...W\n@.@W\n");
    let verify = |puzzle: &str, scenarios: &[&str]| {
        let lines = scenarios.iter().map(|it| format!("0 a.map 4 3 {it}\r\n"));
        folder.write("a.scen", format!("version 1\r\n{}", String::from_iter(lines)));
        folder.gridproof(&format!("verify {puzzle} a.map --scen a.scen"))
    };
    // Round a corner, on the spot, in the water, from land to water, and from a blocked cell.
    let right = ["0 0 2 0 4.009", "1 1 1 1 0", "3 0 3 2 2", "2 0 3 0 0", "1 0 0 0 0"];
    assert!(verify("eight-way", &right).ok().contains("bitset, naive, graph"));
    verify("eight-way-cutting", &["0 0 2 0 2.83"]).ok();
    for (wrong, found) in [("0 0 2 0 4.02", "4.00000"), ("2 0 3 0 1", "no way")] {
        let run = verify("eight-way", &[right[0], wrong]);
        assert!(run.status == 1 && run.stdout.contains("a.scen: scenario 2: "), "{run:#?}");
        assert!(run.stdout.trim_end().ends_with(found), "{run:#?}");
    }
    verify("eight-way", &["0 0 4 0 1"]).refused("line 2");
    verify("path", &right).refused("a grid and two points");
}

#[test]
fn scenarios_with_a_blocked_end_are_counted_and_those_of_a_scaled_map_refused() {
    let folder = Folder::new();
    folder.write("a.map", "type octile\nheight 2\nwidth 3\nmap\nT..\n...\n");
    let verify = |scenarios: &[&str], options: &str| {
        folder.write(
            "a.scen",
            String::from_iter(scenarios.iter().map(|it| format!("0 a.map {it}\n"))),
        );
        folder.gridproof(&format!("verify eight-way a.map --scen a.scen {options}"))
    };
    let [from, to, right] = ["3 2 0 0 2 0 2", "3 2 2 1 0 0 2.41", "3 2 0 1 2 1 2"];
    let text = verify(&[from, right, to], "").ok();
    assert!(text.ends_with("1 case (seed 1); left out 2 scenarios with a blocked end\n"), "{text}");
    let stage = &verify(&[from, right], "--cases 1 --json").json()["checked"][0];
    assert!(stage["cases"] == 1 && stage["blocked"] == 1, "{stage}");
    let wrong = verify(&[from, "3 2 0 1 2 1 3"], "");
    assert!(wrong.status == 1 && wrong.stdout.contains("scenario 2: "), "{wrong:#?}");
    verify(&[from, to], "").refused("every scenario of a.scen starts or ends on a blocked cell");

    let scaled =
        "a.scen: line 1, column 9: the scenario is for `a.map` scaled to 6 wide and 4 high";
    verify(&["6 4 0 1 2 1 2"], "").refused(scaled);
    folder.gridproof("solve path a.map --scen a.scen").refused(scaled);
}

#[test]
fn a_file_takes_no_option_that_would_cut_it_short() {
    for option in ["--cases 5", "--time 5", "--shard 1/2"] {
        gridproof(&format!("verify path - {option}"), "1\n1 2\nSE").refused("is checked whole");
    }
}

#[test]
fn a_file_without_cases_is_not_ok_and_does_not_hide_the_others() {
    let folder = Folder::new();
    folder.write("empty.in", "0\n");
    folder.write("good.in", "1\n1 2\nSE\n");
    let json =
        folder.gridproof("verify path good.in empty.in --json").refused("holds no cases").json();
    assert_eq!((&json["ok"], &json["cases"]), (&false.into(), &1.into()));
}
