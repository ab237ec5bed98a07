//! A statement in LaTeX that describes the input, and leaves the story to the setter.

use super::Version;
use crate::model::list::Content;
use crate::model::{Field, Framing, Kind, Promise, Shape, Slot, SumLimit, Symbol};
use crate::support::text::{listed, signed};

pub(super) fn draft(shape: &Shape, title: &str, version: Version) -> String {
    let opening = match shape.framing {
        Framing::One => "The input holds one case.",
        Framing::Counted => "The first line holds the number of cases.",
        Framing::UntilEof => "Cases follow each other until the input ends.",
        Framing::UntilZeros => "Cases follow each other until a line of zeros.",
    };
    let gap = if shape.blank_between { " An empty line parts the cases." } else { "" };
    let items = String::from_iter(
        shape.lines.iter().map(|line| format!("    \\item {}.\n", described(shape, line))),
    );
    let promises = shape.promises.iter().map(|promise| match promise {
        Promise::Holds(test) if SumLimit::of(test).is_some() => {
            format!("Over the cases of a file, {} holds.\n", code(&test.text))
        }
        Promise::Distinct(name, _) => {
            format!("No value of {} repeats within a case.\n", code(name))
        }
        Promise::Holds(test) => format!("In every case, {} holds.\n", code(&test.text)),
        Promise::Connected => "All cells but walls are connected.\n".to_owned(),
        Promise::MarkersJoined | Promise::Reachable => "The goal can be reached.\n".to_owned(),
    });
    // The newer format takes the name from `problem.yaml`.
    let (name, promises) = (escaped(version.choose(title, "")), String::from_iter(promises));
    format!(
        "\\problemname{{{name}}}\n\n\
         Describe the task here.\n\n\
         \\section*{{Input}}\n\n\
         {opening}{gap} A case consists of:\n\
         \\begin{{itemize}}\n{items}\\end{{itemize}}\n{promises}\n\
         \\section*{{Output}}\n\n\
         Describe the output for each case here.\n"
    )
}

fn described(shape: &Shape, line: &[Field]) -> String {
    let number = |slot: Slot| {
        let quantity = shape.quantity(slot, shape.most_sides());
        match slot {
            Slot::Point(..) => format!("{} (counted from {})", code(&quantity.name), quantity.min),
            _ => format!(
                "{} ({} to {})",
                code(&quantity.name),
                signed(quantity.min),
                signed(quantity.max)
            ),
        }
    };
    let list = |words: Vec<String>| listed(words.iter().map(String::as_str));
    let symbols = |(kind, role): (Kind, &str)| {
        let all = Vec::from_iter(shape.symbols.iter().filter(|symbol| symbol.kind == kind));
        let texts = all.chunk_by(|a, b| a.value.checked_add(1) == Some(b.value)).flat_map(named);
        Some(list(texts.collect())).filter(|it| !it.is_empty()).map(|it| format!("{it} ({role})"))
    };
    let roles = [
        (Kind::Open, "open"),
        (Kind::Wall, "wall"),
        (Kind::Once, "exactly once"),
        (Kind::Twice, "exactly twice"),
        (Kind::Pairs, "twice or not at all"),
        (Kind::Some, "at least once"),
        (Kind::Other, "any number of times"),
    ];
    match line {
        [] => "An empty line".to_owned(),
        [Field::Grid] => {
            let spacing = if shape.spaced { ", with spaces between the cells" } else { "" };
            let numbers = shape.wide.map(|it| &shape.columns[it].quantity);
            let numbers =
                numbers.map(|it| format!("{} to {} (open)", signed(it.min), signed(it.max)));
            let others = roles.into_iter().skip(numbers.iter().len()).filter_map(symbols);
            let cells = Vec::from_iter(numbers.into_iter().chain(others)).join("; ");
            let doors = list(shape.doors.iter().map(|&it| code(&shape.symbols[it].text)).collect());
            let border = match (shape.walled, doors.is_empty()) {
                (false, _) => String::new(),
                (true, true) => ". Its border is all wall".to_owned(),
                (true, false) => format!(
                    ". Its border is all wall but for {doors}, which are in no corner and nowhere else"
                ),
            };
            format!("The grid, a line for each row{spacing}. Its cells are {cells}{border}")
        }
        _ => {
            let field = |&field: &Field| match field {
                Field::Column(index) => Some(column(shape, index)),
                Field::Sign(sign) if sign != ' ' => Some(code(&sign.to_string())),
                _ => field.slot().map(number),
            };
            let lines = match line[0] {
                Field::Repeat(count) if shape.runs_to_the_end(count) => {
                    format!("Up to the end, {} lines", number(count))
                }
                Field::Repeat(count) => format!("{} lines", code(&shape.name_of(count))),
                _ => "A line".to_owned(),
            };
            format!("{lines} with {}", list(line.iter().filter_map(field).collect()))
        }
    }
}

fn column(shape: &Shape, index: usize) -> String {
    let quantity = shape.written_column(index, shape.most_sides());
    let (name, range) =
        (code(&quantity.name), format!("{} to {}", signed(quantity.min), signed(quantity.max)));
    match &shape.columns[index].content {
        Content::Number => format!("{name} ({range})"),
        Content::Row(width) => format!("{} numbers {name} ({range})", code(&shape.name_of(*width))),
        Content::Coordinate(_) => format!("{name} (counted from {})", quantity.min),
        Content::Word(letters, empty) => {
            let empty =
                empty.as_ref().map(|it| format!(", or {} for none", code(it))).unwrap_or_default();
            format!(
                "the word {name} ({range} of the letters {}{empty})",
                code(&String::from_iter(letters))
            )
        }
    }
}

/// Symbols whose values follow each other, as a range if they are many numbers or letters.
fn named(run: &[&Symbol]) -> Vec<String> {
    let is_plain = |it: &&Symbol| it.text.ends_with(|last: char| last.is_ascii_alphanumeric());
    match run {
        [first, _, _, .., last] if run.iter().all(is_plain) => {
            vec![format!("{} to {}", code(&first.text), code(&last.text))]
        }
        _ => run
            .iter()
            .map(|it| if it.text == " " { "a space".to_owned() } else { code(&it.text) })
            .collect(),
    }
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text))
}

/// `text` as LaTeX that prints it, and does nothing else.
fn escaped(text: &str) -> String {
    let escape = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        _ if character.is_whitespace() => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;

    #[test]
    fn the_files_text_stays_text() {
        let shape = Puzzle::shipped("hdu-1429").shape().clone();
        let text = draft(&shape, r"50% of \input{a_b}", Version::Legacy);
        assert!(text.starts_with(r"\problemname{50\% of \textbackslash{}input\{a\_b\}}"), "{text}");
        assert!(
            text.contains(r"\texttt{@} and \texttt{\textasciicircum{}} (exactly once)"),
            "{text}"
        );
        assert!(text.contains(r"\texttt{rows} (2 to 20)"), "{text}");
        assert!(text.contains(r"\texttt{a} to \texttt{j}"), "{text}");
        let signs = "input = { lines = 'grid', limits = { rows = [1, 1], cols = [1, 1] } }\ncells.open = '()*+'";
        let text = draft(signs.parse::<Puzzle>().unwrap().shape(), "", Version::Legacy);
        assert!(text.contains(r"\texttt{*} and \texttt{+}"), "{text}");
        assert_eq!(escaped("a~\n\nb"), r"a\textasciitilde{}  b");
        let shape = Puzzle::shipped("cf-877d").shape().clone();
        assert!(draft(&shape, "", Version::Legacy).contains(".row} (counted from 1)"));
    }
}
