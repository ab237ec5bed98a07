use super::*;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.@G.\nS..T\nOW@.\n";

/// What each engine prints, with any error after it.
fn solved(map: &str, scenarios: &str) -> String {
    let version = if scenarios.starts_with("version") { "" } else { "version 1\n" };
    crate::fuzzing::read_moving_ai(format!("{map}{version}{scenarios}").as_bytes());
    let mut output = Vec::new();
    let job = ScenarioJob {
        map: &mut map.as_bytes(),
        scenarios: &mut scenarios.as_bytes(),
        reference: None,
        threads: 3,
        output: &mut output,
    };
    let error = match steps(job) {
        Ok(_) => String::new(),
        Err(ScenarioError::Unfit) => unreachable!(),
        Err(ScenarioError::Map(error)) => format!("map: {error}"),
        Err(ScenarioError::Scenarios(error)) => error.to_string(),
    };
    String::from_utf8(output).unwrap() + &error
}

#[test]
fn each_ruling_holds_with_tabs_or_spaces_and_either_line_end() {
    let scenarios = "version 1\n0\tmy maps/a.map\t4\t3\t0\t0\t3\t0\t4.4\n0 a 4 3 2 1 2 1 0\n0 a 4 3 0 0 3 2 0\n0 a 4 3 1 0 1 0 0\n0 a 4 3 0 1 0 2 1\n0 a 4 3 0 2 0 1 1";
    assert_eq!(solved(MAP, scenarios), "5\n0\n-1\n-1\n-1\n-1\n");
    assert_eq!(
        solved(&MAP.replace('\n', "\r\n"), &scenarios.replace('\n', "\r\n")),
        "5\n0\n-1\n-1\n-1\n-1\n"
    );
    assert_eq!(
        solved(MAP, &"0 a 4 3 0 0 3 0 4\n0 a 4 3 0 0 0 1 1\n0 a 4 3 0 0 1 1 1\n".repeat(30)),
        "5\n1\n2\n".repeat(30)
    );
}

#[test]
fn a_bad_scenario_names_its_line_after_the_earlier_answers() {
    for (line, error) in [
        ("0 a 4 3 4 0 0 0 1", "column 9: the start's x must be from 0 to 3"),
        ("0 a 4 3 0 0 0 3 1", "column 15: the goal's y must be from 0 to 2"),
        ("0 a 4 3 0 -1 0 0 1", "column 11: expected a whole number for the start's y, found `-1`"),
        (
            "0 a 3 4 0 0 0 0 1",
            "column 5: the scenario is for `a` scaled to 3 wide and 4 high, but the map is 4 wide and 3 high; gridproof does not scale maps, so give it the scaled one",
        ),
        ("0 a 0 0 0 0 0", "column 1: a scenario has 9 columns, but this line has 7 columns"),
        ("0 a 4 3 0 0 0 0", "column 1: a scenario has 9 columns, but this line has 8 columns"),
        ("0 a 4 3 0 0 0 0 1 1", "column 5: a scenario has 9 columns, but this line has 10"),
    ] {
        assert_eq!(
            solved(MAP, &format!("0 a 4 3 0 0 0 1 1\n{line}\n")),
            format!("1\nline 2, {error}")
        );
    }
    assert_eq!(solved(MAP, ""), "the input is empty");
    assert_eq!(solved("", "version 1"), "map: the input is empty");
}

#[test]
fn a_bad_map_names_its_line() {
    for (from, to, error) in [
        ("S..T", "S.é", "line 6, column 3: stray character `é`"),
        ("S..T", "S..", "line 6, column 1: row 2 has 3 cells, but the header says 4"),
        ("height 3", "height 4", "line 7, column 5: the file ends after 3 of 4 rows"),
        ("height 3", "height 2", "line 7, column 1: the header says 2 rows, but more follows"),
        ("height 3", "height 9000", "line 2, column 8: height must be from 1 to 8,192"),
        ("height 3", "width 4", "line 3, column 1: the header has a second `width`"),
        ("width 4", "height 3", "line 3, column 1: the header has a second `height`"),
        ("width 4\n", "", "line 3, column 1: the header has no `width`"),
        ("height 3\n", "", "line 3, column 1: the header has no `height`"),
        (
            "octile",
            "octile-corner",
            "line 1, column 6: a map of type `octile-corner` cannot be read",
        ),
        ("type", "kind", "line 1, column 1: a Moving AI map begins with"),
    ] {
        let output = solved(&MAP.replace(from, to), "version 1");
        assert!(output.starts_with(&format!("map: {error}")), "{output}");
    }
}

#[test]
fn a_maps_name_may_be_a_number() {
    assert_eq!(solved(MAP, "0 7 4 3 0 0 0 1 1"), "1\n");
    assert_eq!(solved(MAP, "0\tmy level 2\t4\t3\t0\t0\t0\t1\t1"), "1\n");
    let error = solved(MAP, "0\ta\t2\t4\t3\t0\t0\t0\t1\t1");
    assert!(error.ends_with("this line has 10"), "{error}");
}

#[test]
fn a_scenario_on_the_version_line_is_not_dropped() {
    let error = solved(MAP, "version 1 0 a 4 3 0 0 0 1 1");
    assert_eq!(error, "line 1, column 1: only a number may follow `version` on its line");
}

#[test]
fn the_underline_covers_a_stray_character() {
    let place = map::read(&mut MAP.replace("S..T", "S.é").as_bytes()).unwrap_err().place.unwrap();
    assert_eq!(&place.excerpt[place.underline], "é");
    let place = map::read(&mut MAP.replace("S..T", "S.xT").as_bytes()).unwrap_err().place.unwrap();
    assert_eq!(&place.excerpt[place.underline], "x");
}

#[test]
fn the_engine_that_is_asked_for_gives_the_answers() {
    let mut output = Vec::new();
    let job = ScenarioJob {
        map: &mut MAP.as_bytes(),
        scenarios: &mut "0 a 4 3 0 0 0 1 1".as_bytes(),
        reference: Some(&Engine::new("other", |_| Ok(Steps(Some(42))))),
        threads: 1,
        output: &mut output,
    };
    steps(job).unwrap();
    assert_eq!(output, b"42\n");
}

#[test]
fn water_is_crossed_but_never_entered_or_left() {
    let map = "type octile\nheight 3\nwidth 4\nmap\nW.W.\nWWW.\n....\n";
    let scenarios = ["0 0 2 0", "1 0 3 0", "0 0 1 0", "1 0 0 0", "3 0 0 2", "2 1 2 1"];
    let scenarios = scenarios.map(|ends| format!("0 a 4 3 {ends} 0\n")).concat();
    assert_eq!(solved(map, &scenarios), "4\n-1\n-1\n-1\n5\n0\n");
}

#[test]
fn stations_and_lower_case_cells_are_read() {
    let map = "type octile\nheight 2\nwidth 6\nmap\nSEsegt\nww@oT.\n";
    assert_eq!(
        solved(map, "0 a 6 2 0 0 4 0 4\n0 a 6 2 0 1 1 1 1\n0 a 6 2 0 0 5 1 0"),
        "4\n1\n-1\n"
    );
}

#[test]
fn the_oldest_scenarios_have_seven_columns() {
    assert_eq!(solved(MAP, "0 a 0 0 3 0 4.4\n0 a 0 0 0 1 1"), "5\n1\n");
    assert_eq!(solved(MAP, "version 0\n0\tmy map\t0\t0\t3\t0\t4.4"), "5\n");
    assert!(solved(MAP, "0 a 0 0 3 0 4.4\n0 a 4 3 0 0 0 1 1").contains("a scenario has 7 columns"));
}

#[test]
fn only_the_library_reads_the_published_length() {
    let size = parse_map(MAP).unwrap().size();
    let line = |length| format!("version 1\r\n0\ta\t4\t3\t0\t1\t2\t0\t{length}\r\n");
    let (start, goal) = (Pos { row: 1, col: 0 }, Pos { row: 0, col: 2 });
    assert_eq!(parse_scenarios(line("2.5"), size), Ok(vec![Scenario { start, goal, length: 2.5 }]));
    for length in ["far", "-1", "NaN", "inf", "2,5"] {
        assert_eq!(
            parse_scenarios(line(length), size).unwrap_err().to_string(),
            format!("line 2, column 17: expected a length of 0 or more, found `{length}`")
        );
        assert_eq!(solved(MAP, &line(length)), "3\n");
    }
    let error = parse_scenarios("0 a 0 0 0 0 0", Size { height: 0, width: 0 }).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfRange);
}

#[test]
fn scenarios_with_a_blocked_start_or_goal_are_counted() {
    let scenarios = "version 1\n0 a 4 3 1 0 0 0 0\n0 a 4 3 0 0 1 0 0\n0 a 4 3 1 0 3 1 0\n";
    let scenarios = scenarios.to_owned() + &"0 a 4 3 0 0 2 0 0\n".repeat(2);
    let job = ScenarioJob {
        map: &mut MAP.as_bytes(),
        scenarios: &mut scenarios.as_bytes(),
        reference: None,
        threads: 1,
        output: &mut Vec::new(),
    };
    assert_eq!(steps(job).ok(), Some(3));
}
