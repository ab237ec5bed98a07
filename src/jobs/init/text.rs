//! The draft as text. Each guess has a comment that begins with `GUESS`.

use super::plan::{Case, Cells, Plan};
use super::roles::Roles;
use super::{Sample, tail};
use crate::model::{COL, Framing, LAYER, ROW};
use crate::puzzles::loader::MOST_BYTES;
use crate::support::text::inert;

/// The top of a guessed limit is at least this, so that there is something to vary.
const LEAST_TOP: i64 = 5;

pub(super) const HEADING: &str =
    "# A draft. Compare each GUESS with the statement. The limits matter most.";
pub(super) const LIMITS_ARE_GUESSED: &str = "# GUESS: these limits only cover the sample. Copy the real ones from the statement.\n# Narrower limits miss faults, and wider ones can fail a right program.";
pub(super) const POINTS_ARE_GUESSED: &str = "# GUESS: NAME.row and NAME.col are a cell that is no wall. A plain number is one word, with limits.";
pub(super) const PROMISES: &str = "# What else the statement promises, such as:\n# promises = [\"connected\", \"rows * cols >= 2\"]";

pub(super) fn write(
    plan: &Plan,
    cases: &[Case<'_>],
    roles: &Roles<'_>,
    samples: &[Sample],
) -> String {
    let mut lines = vec![HEADING.to_owned(), String::new()];
    lines.extend(input(plan, cases, roles));
    if plan.grid != Cells::Absent {
        lines.extend(cells(plan, roles));
    }
    let mut room = MOST_BYTES / 3;
    for Sample { input, output } in samples {
        let texts = [("input", Some(input)), ("output", output.as_ref())];
        let Some(left) = room.checked_sub(input.len() + output.as_ref().map_or(0, String::len))
        else {
            lines.push("\n# A sample is left out here, because it is too long.".to_owned());
            continue;
        };
        room = left;
        lines.push("\n[[sample]]".to_owned());
        lines.extend(texts.map(|(key, text)| {
            match text {
                Some(text) => {
                    let keeps_spaces = key == "input" && plan.grid == Cells::WithSpaces;
                    let lines = text
                        .trim_matches(['\r', '\n'])
                        .trim_end()
                        .lines()
                        .flat_map(|it| it.split('\r'));
                    format!(
                        "{key} = {}",
                        block(lines.map(|it| if keeps_spaces { it } else { it.trim() }))
                    )
                }
                None => "# With the statement's `output = \"…\"` here, a reference is held to it."
                    .to_owned(),
            }
        }));
    }
    lines.join("\n") + "\n"
}

fn input(plan: &Plan, cases: &[Case<'_>], roles: &Roles<'_>) -> Vec<String> {
    let are_single = cases.iter().all(|case| case.is_first);
    let mut lines = Vec::from(match plan.framing {
        Framing::One => ["[input]", "# GUESS: a file holds one case. Or else \"counted\", \"until-eof\" or \"until-zeros\".", "cases = \"one\""],
        Framing::Counted if are_single => ["[input]", "# GUESS: the first line counts the cases. If not, write \"one\" and name it in `lines`.", "cases = \"counted\""],
        Framing::Counted => ["[input]", "# The first line counts the cases. Add `most_cases` if the statement limits them.", "cases = \"counted\""],
        Framing::UntilEof => ["[input]", "# Cases follow each other to the end. Add `most_cases` if the statement limits them.", "cases = \"until-eof\""],
        Framing::UntilZeros => ["[input]", "# A line of zeros ends the file. Add `most_cases` if the statement limits them.", "cases = \"until-zeros\""],
    }.map(String::from));

    let first = &cases[0];
    let are_parted = cases.iter().any(|it| it.precedes_a_blank.is_some())
        && cases.iter().all(|it| it.precedes_a_blank != Some(false));
    let ends_with_a_blank = are_parted && plan.framing == Framing::UntilZeros;
    let begins_with_a_blank =
        first.before.iter().chain(first.rows).next().is_some_and(|line| line.follows_a_blank);
    if are_parted && !ends_with_a_blank && !begins_with_a_blank {
        lines.push("blank_between = true".to_owned());
    }
    let layered = cases.iter().find(|case| case.sides[LAYER] > 1 && !case.rows.is_empty());
    if layered.is_some_and(|case| !case.rows[case.sides[ROW]].follows_a_blank) {
        lines.push("blank_between_layers = false".to_owned());
    }

    if !plan.is_square()
        && plan.sides[ROW..].iter().all(Option::is_some)
        && (plan.grid == Cells::Absent || cases.iter().all(|it| it.sides[ROW] == it.sides[COL]))
    {
        lines.push(
            "# GUESS: `rows` comes before `cols`. The sample would fit either order.".to_owned(),
        );
    }
    if plan.is_square()
        && plan.grid == Cells::Spaced
        && cases.iter().all(|it| it.sides == first.sides)
    {
        lines.push("# GUESS: these lines are a square grid. If they are a list, write `n` and `n * a b c`, or give a second sample.".to_owned());
    }
    if plan.sides[LAYER].is_some() {
        lines.push("# GUESS: the order of `layers`, `rows` and `cols`.".to_owned());
    }
    let tail = tail::describe(plan, cases, roles);
    let has_points = roles.names.iter().chain(&tail.line).any(|name| name.contains('.'));
    if has_points {
        lines.push(POINTS_ARE_GUESSED.to_owned());
    }
    let (mut names, mut layout) = (roles.names.iter().map(String::as_str), Vec::new());
    for (index, line) in
        first.before.iter().chain(first.rows.first()).chain(first.after).enumerate()
    {
        layout.extend(line.follows_a_blank.then(|| "blank".to_owned()));
        layout.push(match index == plan.before && plan.grid != Cells::Absent {
            true => "grid".to_owned(),
            false => line.named(&mut names),
        });
    }
    let begins_apart =
        cases.iter().find_map(|it| it.tail.first()).is_some_and(|it| it.follows_a_blank);
    layout.extend(begins_apart.then(|| "blank".to_owned()).into_iter().chain(tail.line));
    layout.extend(ends_with_a_blank.then(|| "blank".to_owned()));
    // A row of numbers is drafted only at the end of a case, but one before the grid can be pointed out.
    let counts = |index: usize, line: usize| {
        let is_earlier = index < first.before[..line].iter().map(|it| it.words.len()).sum();
        is_earlier
            && !plan.sides.contains(&Some(index))
            && cases.iter().all(|it| it.numbers[index] == it.before[line].words.len() as i64)
    };
    for line in (1..first.before.len()).filter(|&it| first.before[it].words.len() > 1) {
        if let Some(count) =
            (0..roles.names.len()).find(|&it| counts(it, line)).map(|it| &roles.names[it])
        {
            lines.push(format!("# GUESS: line {} of a case always has these numbers. If it has `{count}` of them, write `a[{count}]` there.", line + 1));
        }
    }
    lines.push(format!("lines = {}", block(layout.iter().map(String::as_str))));
    if has_points {
        lines.push("# GUESS: the number of the first row and column.".to_owned());
        lines.push(format!("count_from = {}", u8::from(!roles.counts_from_zero)));
    }
    lines.push(LIMITS_ARE_GUESSED.to_owned());
    lines.push(format!(
        "limits = {{ {} }}",
        [limits(plan, cases, roles), tail.limits].concat().join(", ")
    ));
    lines.extend(tail.keys);
    lines.push(PROMISES.to_owned());
    lines
}

/// The limits of `name`, which take in these `values` and the `bottom`.
pub(super) fn range(name: &str, values: Vec<i64>, bottom: i64) -> String {
    let (least, most) = values
        .into_iter()
        .fold((bottom, LEAST_TOP), |(least, most), it| (least.min(it), most.max(it)));
    format!("{name} = [{least}, {most}]")
}

fn limits(plan: &Plan, cases: &[Case<'_>], roles: &Roles<'_>) -> Vec<String> {
    let sizes = match (plan.sides[LAYER].is_some(), plan.is_square()) {
        _ if !plan.has_sides() => &[][..],
        (true, _) => &[(LAYER, "layers"), (ROW, "rows"), (COL, "cols")][..],
        (_, true) => &[(ROW, "side")],
        _ => &[(ROW, "rows"), (COL, "cols")],
    };
    let side = |&(axis, name): &(usize, &str)| {
        range(name, cases.iter().map(|it| it.sides[axis] as i64).collect(), 2)
    };
    let is_a_number = |(index, name): &(usize, &String)| {
        !name.contains('.') && !plan.sides.contains(&Some(*index))
    };
    let number = |(index, name): (usize, &String)| {
        range(name, cases.iter().map(|it| it.numbers[index]).collect(), 1)
    };
    sizes
        .iter()
        .map(side)
        .chain(roles.names.iter().enumerate().filter(is_a_number).map(number))
        .collect()
}

fn cells(plan: &Plan, roles: &Roles<'_>) -> Vec<String> {
    let Roles { open, wall, once, other, .. } = roles;
    let mut lines = vec!["\n[cells]".to_owned()];
    lines.extend((plan.grid == Cells::Spaced).then(|| "spaced = true".to_owned()));
    let kinds = [
        ("open", &open[..], "ordinary ground"),
        ("wall", wall.as_slice(), "what blocks the way. If nothing does, move it to `open`"),
        ("once", once, "each stands exactly once. Or else `twice`, `some`, `pairs` or `other`"),
        ("other", other, "each stands any number of times. Add those that the sample lacks"),
    ];
    lines.extend(guessed_kinds(&kinds));
    let all = open.iter().chain(wall).chain(once).chain(other);
    if let Some(numbers) =
        all.map(|it| it.parse::<i64>().ok()).collect::<Option<Vec<_>>>().filter(|it| it.len() > 3)
    {
        lines.push("# If the cells are heights or costs, put the statement's range in place of these symbols:".to_owned());
        lines.push(format!("# open = {{ {} }}", range("range", numbers, 1)));
    }
    if roles.is_walled {
        // Turned on, this would keep every other border from the program.
        lines.push(
            "# The sample's border is all wall. If the statement promises that, add:".to_owned(),
        );
        lines.push("# walled = true".to_owned());
        lines.extend(
            (!roles.doors.is_empty())
                .then(|| format!("# doors = \"{}\"", escaped(&roles.doors.concat()))),
        );
    }
    lines
}

/// The lines of `[cells]` for these `kinds`, each of which is a key, its symbols and their meaning.
pub(super) fn guessed_kinds(kinds: &[(&str, &[&str], &str)]) -> Vec<String> {
    let guess = |&(key, symbols, meaning): &(&str, &[&str], &str)| {
        let value = match symbols.iter().all(|symbol| symbol.chars().count() == 1) {
            true => format!("\"{}\"", escaped(&symbols.concat())),
            false => format!("[{}]", symbols.join(", ")),
        };
        format!("# GUESS: {meaning}.\n{key} = {value}")
    };
    kinds.iter().filter(|(_, symbols, _)| !symbols.is_empty()).map(guess).collect()
}

/// A TOML string of several lines.
pub(super) fn block<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let text: String = lines.map(|line| escaped(line) + "\n").collect();
    format!("\"\"\"\n{text}\"\"\"")
}

pub(super) fn escaped(text: &str) -> String {
    text.chars().map(inert).collect::<String>().replace('\\', "\\\\").replace('"', "\\\"")
}
