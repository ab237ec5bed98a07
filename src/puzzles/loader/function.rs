//! `function` of `[input]`: each line of a case is an argument in JSON.

use super::document::{Table, Value};
use super::samples::Sample;
use crate::cases::read::split_arguments;
use crate::model::{
    Field, Framing, Function, InputError, JudgeLimits, LAYER, Resources, Shape, Slot, Spelling,
};

/// LeetCode does not publish its limits. These are for one call, and a solution that it accepts is well within them.
pub(super) const LIMITS: JudgeLimits = JudgeLimits {
    native: Resources::USUAL,
    java: Resources::new(4, 1024),
    python: Resources::new(10, 1024),
};

/// Makes `shape`, whose lines and limits have been read, that of the function `name`.
pub(super) fn read(name: Value<'_>, input: Table<'_>, shape: &mut Shape) -> Result<(), InputError> {
    let text = name.text()?;
    let is_of_a_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
    if !text.starts_with(|it: char| !it.is_ascii_digit()) || !text.chars().all(is_of_a_name) {
        return Err(name.expected("the function's name, such as `\"shortestPath\"`"));
    }
    let needless =
        ["cases", "most_cases", "blank_between"].into_iter().find_map(|key| input.get(key));
    if let Some(key) = needless {
        let message =
            format!("the calls of a function simply follow each other, so leave out `{}`", key.key);
        return Err(key.error_at_key(message));
    } else if shape.sides[LAYER].max > 1 {
        return Err(name.error_at_key("the grid of a function has only one layer"));
    }
    let lines = input.get("lines").expect("it has been read");
    shape.lines = (shape.lines.iter().map(|line| in_json(line)).collect::<Option<_>>()).ok_or_else(|| {
        lines.error_at_key("each line must be one argument in JSON, such as `k`, `a[n]`, `[at.row,at.col]` or `n * [x,y]`")
    })?;
    let are_numbers =
        shape.wide.is_some() || shape.symbols.iter().all(|it| it.text.parse::<i64>().is_ok());
    shape.function = Some(Function {
        name: text.to_owned(),
        parameters: shape.lines.iter().map(|line| parameter(line, shape)).collect(),
        spelling: if are_numbers { Spelling::Numbers } else { Spelling::Characters },
        gives_a_list: false,
    });
    (shape.framing, shape.most_cases) = (Framing::UntilEof, u32::MAX as usize);
    shape.comparison.is_json = true;
    Ok(())
}

/// `line` with the brackets and commas of JSON, if it can have them. Several values make a list.
fn in_json(line: &[Field]) -> Option<Vec<Field>> {
    let (repeat, fields) = line.split_at(usize::from(matches!(line.first()?, Field::Repeat(_))));
    let mut fields = Vec::from_iter(fields.iter().copied().filter(|&it| it != Field::Sign(' ')));
    if fields.len() > 1 && !fields.contains(&Field::Sign('[')) {
        let values = fields.iter().filter(|&&it| it != Field::Sign(','));
        fields = values.flat_map(|&it| [Field::Sign(','), it]).chain([Field::Sign(']')]).collect();
        fields[0] = Field::Sign('[');
    }
    // A line is well-formed if taking its lists for values leaves just one.
    let mut outline =
        String::from_iter(fields.iter().map(|it| if let Field::Sign(it) = it { *it } else { '0' }));
    while outline.contains("[0,0") || outline.contains("[0]") {
        outline = outline.replace("[0,0", "[0").replace("[0]", "0");
    }
    (outline == "0").then(|| [repeat, &fields].concat())
}

/// What messages call the argument in `line`.
fn parameter(line: &[Field], shape: &Shape) -> String {
    let name = |field: &Field| match *field {
        Field::Grid => Some("grid".to_owned()),
        Field::Number(slot) => Some(shape.name_of(slot)),
        Field::Point(index, axis) => Some(shape.name_of(Slot::Point(index, axis))),
        Field::Column(index) => Some(shape.columns[index].quantity.name.to_string()),
        Field::Repeat(_) | Field::Sign(_) => None,
    };
    let first = line.iter().find_map(name).unwrap_or_default();
    first.split('.').next().unwrap_or_default().to_owned()
}

/// Takes from the first `sample` how a function's grid is spelled, and whether its result is a list.
pub(super) fn follow(sample: Option<&Sample<'_>>, shape: &mut Shape) -> Result<(), InputError> {
    let (Some(function), Some(Sample { input, output })) = (&mut shape.function, sample) else {
        return Ok(());
    };
    function.gives_a_list =
        output.as_ref().is_some_and(|(_, text)| text.trim_start().starts_with('['));
    let index = shape.lines.iter().position(|line| *line == [Field::Grid]);
    let grid = index.and_then(|it| split_arguments(input.as_text()?).into_iter().nth(it));
    match grid.as_ref().map(|it| it.json.as_bytes()) {
        Some([b'[', b'[', b'"', ..]) => function.spelling = Spelling::Characters,
        Some([b'[', b'"', ..]) if shape.symbols.are_words() => {
            return Err(
                input.error_at_key("a row can be a string only if each symbol is one character")
            );
        }
        Some([b'[', b'"', ..]) => function.spelling = Spelling::Rows,
        _ => {}
    }
    Ok(())
}
