//! `[output]`: the text for an answer.

use super::document::{Table, Value};
use super::rules::Names;
use crate::model::expression::{Expression, Scope};
use crate::model::{InputError, Notation, Shape};
use crate::puzzles::described::{Part, Templates};
use crate::rules::{Find, Move, Rulebook};

pub(super) fn templates(
    output: Table<'_>,
    shape: &Shape,
    rules: &Rulebook,
) -> Result<Templates, InputError> {
    let names = Names { shape, memory: &[] };
    let found = output.read("found", |value| template(value, Scope::Answer, names, rules))?;
    let none = output.read("none", |value| template(value, Scope::NoAnswer, names, rules))?;
    let answer = || Expression::parse("answer", Scope::Answer, shape, &[]).expect("it is a name");
    let needless = ["heading", "blank_between"].into_iter().find_map(|key| output.get(key));
    if let Some(key) = needless.filter(|_| shape.function.is_some()) {
        return Err(
            key.error_at_key(format!("a function's result is JSON, so leave out `{}`", key.key))
        );
    }
    let unit = |value: Value<'_>| match value.as_float().filter(|it| it.is_normal() && *it > 0.0) {
        Some(_) if rules.find.counts() => Err(value.error_at_key("a count has no `unit`")),
        unit => unit.ok_or_else(|| value.expected("a number above 0, such as 1000")),
    };
    Ok(Templates {
        unit: output.read("unit", unit)?,
        heading: output.read("heading", |value| template(value, Scope::NoAnswer, names, rules))?,
        found: found.unwrap_or_else(|| vec![Part::Number(answer())]),
        none: none.unwrap_or_else(|| vec![Part::Text("-1".to_owned())]),
        blank_between: output.flag("blank_between")?,
        any_route: output.flag("any_route")?,
    })
}

fn template(
    value: Value<'_>,
    scope: Scope,
    names: Names<'_>,
    rules: &Rulebook,
) -> Result<Vec<Part>, InputError> {
    let Some(text) = value.as_text() else {
        let number = value.integer().map_err(|_| value.expected("text in quotes"))?;
        return Ok(vec![Part::Text(number.to_string())]);
    };
    let (mut parts, mut rest) = (Vec::new(), text.strip_suffix('\n').unwrap_or(text));
    while let Some((before, brace)) = rest.find(['{', '}']).map(|at| rest.split_at(at)) {
        parts.push(Part::Text(before.to_owned()));
        if brace.starts_with("{{") || brace.starts_with("}}") {
            parts.push(Part::Text(brace[..1].to_owned()));
            rest = &brace[2..];
            continue;
        }
        let Some((inner, after)) = brace.strip_prefix('{').and_then(|it| it.split_once('}')) else {
            return Err(value
                .error_at(&brace[..1], "this brace has no partner; write it twice to print it"));
        };
        let notation = match inner.trim() {
            "route" => Some(Notation::Letters),
            // A file may have given this name to a number of its own.
            "cells" if names.parse(value, inner, scope).is_err() => Some(Notation::Cells),
            _ => None,
        };
        let stands_apart = [before.chars().next_back(), after.chars().next()]
            .into_iter()
            .flatten()
            .all(char::is_whitespace)
            && (!before.is_empty() || parts.len() == 1);
        let objection = match notation {
            None => None,
            Some(_) if scope != Scope::Answer || rules.find != Find::Nearest => {
                Some("needs a nearest goal that was found")
            }
            Some(_) if parts.iter().any(|it| it.notation().is_some()) => Some("stands only once"),
            Some(Notation::Letters) if !rules.moves.iter().all(Move::is_one_step) => {
                Some("spells only single four-way steps; `{cells}` takes any moves")
            }
            Some(Notation::Cells) if !stands_apart => Some("needs white space on both sides"),
            Some(_) => None,
        };
        if let Some(objection) = objection {
            return Err(value.error_at(inner, format!("`{{{}}}` {objection}", inner.trim())));
        }
        parts.push(match notation {
            Some(notation) => Part::Route(notation),
            None => Part::Number(names.parse(value, inner, scope)?),
        });
        rest = after;
    }
    parts.push(Part::Text(rest.to_owned()));
    Ok(parts)
}
