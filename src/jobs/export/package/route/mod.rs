//! The output validator of a puzzle that prints routes, as C++ that needs nothing else on the judge.
//!
//! The sources in this folder are the same for every puzzle. They get its input's lines and its rules
//! from `puzzle.h`, which is written here. The puzzle file's text enters that only in string literals.

mod expression;

use std::path::Path;

use self::expression::{expression, literal, number};
use super::Contents;
use crate::engines::derived::replay::LETTERS;
use crate::model::expression::{Expression, Node};
use crate::model::list::Content;
use crate::model::{COL, Field, Framing, LAYER, ROW, Shape, Slot};
use crate::puzzles::described::{Part, Printer, Templates};
use crate::rules::{By, Move, Rulebook, SymbolSet};

/// DOMjudge compiles only one source of a validator, so all others are headers.
const SOURCES: [(&str, &str); 4] = [
    ("route.cpp", include_str!("route.cpp")),
    ("replay.h", include_str!("replay.h")),
    ("rules.h", include_str!("rules.h")),
    ("case.h", include_str!("case.h")),
];

pub(super) fn add(shape: &Shape, printer: &Printer, folder: &Path, contents: &mut Contents) {
    SOURCES.iter().for_each(|&(name, text)| contents.add(folder.join(name), text));
    let functions = [
        ("inline Case read_case(Input &input)", read_case(shape)),
        ("template <class Visit> void read_cases(Input &input, Visit visit)", read_cases(shape)),
        ("inline Rules puzzle_rules()", rules(shape, &printer.rules, &printer.templates)),
    ];
    let mut header =
        "// The input and the rules of this puzzle, as gridproof took them from its puzzle file.\n\
                      #pragma once\n\n#include \"rules.h\"\n"
            .to_owned();
    for (signature, lines) in functions {
        header += &format!("\n{signature} {{\n    {}\n}}\n", lines.join("\n    "));
    }
    contents.add(folder.join("puzzle.h"), header);
}

fn read_case(shape: &Shape) -> Vec<String> {
    let side = |axis: usize| match shape.is_measured(axis) || shape.is_written(axis) {
        true => "UNKNOWN".to_owned(),
        false => shape.sides[axis].min.to_string(),
    };
    let mut code = vec![
        "Case in;".to_owned(),
        format!("in.sides = {};", braced([LAYER, ROW, COL].map(side))),
        format!("in.parameters = {};", braced(shape.parameters.iter().map(|it| number(it.min)))),
        format!("in.columns.resize({});", shape.columns.len()),
        format!("in.points.resize({});", shape.points.len()),
    ];
    let read = |&slot: &Slot| match (slot, shape.offset(slot)) {
        (Slot::Side(ROW), _) if shape.square => {
            "in.sides[ROW] = in.sides[COL] = input.number();".into()
        }
        (_, 0) => format!("in.{} = input.number();", expression::member(slot)),
        (_, first) => format!("in.{} = input.number() - {first};", expression::member(slot)),
    };
    let field = |&field: &Field| match field {
        Field::Sign(' ') | Field::Repeat(_) => None,
        Field::Sign(_) => Some("input.sign();".to_owned()),
        Field::Column(index) => {
            let is_a_coordinate = matches!(shape.columns[index].content, Content::Coordinate(_));
            let first = if is_a_coordinate { shape.count_from } else { 0 };
            Some(format!("in.columns[{index}].push_back(input.number() - {first});"))
        }
        Field::Grid => {
            let symbols =
                shape.symbols.iter().map(|it| braced([literal(&it.text), number(it.value)]));
            let flags = [shape.spaced, shape.square, shape.wide.is_some()].map(|it| it.to_string());
            let format = braced([braced(symbols)].into_iter().chain(flags));
            Some(format!("static const GridFormat format{format};\n    input.grid(in, format);"))
        }
        field => field.slot().as_ref().map(read),
    };
    for line in &shape.lines {
        let fields = Vec::from_iter(line.iter().filter_map(field));
        let [Field::Repeat(count), ..] = line[..] else {
            code.extend(fields);
            continue;
        };
        let member = format!("in.{}", expression::member(count));
        let goes_on = if shape.runs_to_the_end(count) {
            "!input.is_at_end()".to_owned()
        } else {
            format!("in.queries < {member}")
        };
        code.push(format!(
            "for (in.queries = 0; {goes_on}; in.queries++) {{ {} }}",
            fields.join(" ")
        ));
        code.push(format!("{member} = in.queries;"));
    }
    if let Some(column) = shape.wide {
        let quantity = &shape.columns[column].quantity;
        code.push(format!(
            "in.least = {}, in.most = {};",
            number(quantity.min),
            number(quantity.max)
        ));
    }
    if !shape.has_grid() {
        let open = number(shape.symbols[shape.open].value);
        code.push(format!("in.cells.assign(in.area(), {open});"));
    }
    code.push("return in;".to_owned());
    code
}

fn read_cases(shape: &Shape) -> Vec<String> {
    let repeat = match shape.framing {
        Framing::One => "",
        Framing::Counted => "for (Number left = input.number(); left > 0; left--) ",
        Framing::UntilEof => "while (!input.is_at_end()) ",
        Framing::UntilZeros => "while (!input.skip_zeros()) ",
    };
    let blanks = shape.has_spaces().then(|| r#"input.blanks = "\r\n";"#.to_owned());
    blanks.into_iter().chain([format!("{repeat}visit(read_case(input));")]).collect()
}

fn rules(shape: &Shape, rules: &Rulebook, templates: &Templates) -> Vec<String> {
    let value = |it: &Expression| expression(it, shape);
    let symbols = |set: &SymbolSet| {
        braced(shape.symbols.iter().filter(|it| set.contains(it.code)).map(|it| number(it.value)))
    };
    let template = |parts: &[Part]| {
        braced(parts.iter().filter_map(|part| match part {
            Part::Text(text) => {
                (!text.is_empty()).then(|| format!("Part{{{}, {{}}}}", literal(text)))
            }
            Part::Number(number) => Some(format!("Part{{\"\", {}}}", value(number))),
            Part::Route(_) => None,
        }))
    };
    let (unlimited, always) = (Expression::number(i64::MAX), Expression::number(1));
    let mut code = vec![
        "Rules rules;".to_owned(),
        format!("rules.start = {};", value(&rules.start)),
        format!("rules.goal = {};", value(&rules.goal)),
        format!("rules.most = {};", value(rules.most.as_ref().unwrap_or(&unlimited))),
    ];
    for it in &rules.memory {
        let variable = braced([&it.least, &it.most, &it.initial].map(value));
        code.push(format!("rules.memory.push_back({variable});"));
    }
    for it in &rules.moves {
        let set = it.set.iter().map(|(index, new)| braced([index.to_string(), value(new)]));
        let condition = value(it.condition.as_ref().unwrap_or(&always));
        let fields =
            [literal(&letters(it)), symbols(&it.onto), condition, braced(set), value(&it.cost)];
        code.push("rules.moves.push_back({".to_owned());
        code.extend(fields.map(|field| format!("    {field},")));
        code.push("});".to_owned());
    }
    if let Some(hazard) = &rules.hazard {
        code.push(format!("rules.hazard_from = {};", symbols(&hazard.from)));
        code.push(format!("rules.hazard_onto = {};", symbols(&hazard.onto)));
    }
    let [before, after] = templates.round_the_route();
    code.extend([
        format!("rules.heading = {};", template(templates.heading.as_deref().unwrap_or_default())),
        format!("rules.before_route = {};", template(before)),
        format!("rules.after_route = {};", template(after)),
        format!("rules.none = {};", template(&templates.none)),
        format!("rules.any_route = {};", templates.any_route),
        "return rules;".to_owned(),
    ]);
    code
}

/// The letter of each of a move's offsets. A file with `{route}` loads only if all are single steps.
fn letters(step: &Move) -> String {
    let By::Offsets(offsets) = &step.by else { return "URDL".to_owned() };
    let letter = |offset: &[Expression; 3]| {
        let is_it = |delta: [i64; 3]| {
            delta.iter().zip(offset).all(|(&delta, it)| it.tree == Node::Number(delta))
        };
        char::from(LETTERS.iter().find(|(_, delta)| is_it(*delta)).expect("it is a step").0)
    };
    offsets.iter().map(letter).collect()
}

fn braced(items: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", Vec::from_iter(items).join(", "))
}
