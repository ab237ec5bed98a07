//! `[walker]`, `[[move]]`, `[hazard]` and the promises.

use super::cells::symbol_set;
use super::document::{Table, Value};
use super::keys_of;
use super::lines::refuse_unfit_name;
use crate::model::expression::{Expression, Name, Node, Operator, Scope, is_in_word};
use crate::model::{InputError, Kind, Promise, Shape, Slot, SumLimit};
use crate::rules::{By, Find, Hazard, Move, Pattern, Rulebook, SymbolSet, Variable};
use crate::support::text::{inert_lines, quoted, suggestion};

/// The most promises, moves, variables and offsets of one move. They bound the work in one state.
const MOST_PROMISES: usize = 64;
const MOST_MOVES: usize = 64;
const MOST_VARIABLES: usize = 16;
const MOST_OFFSETS: usize = 1024;

const FINDS: [(&str, Find); 6] = [
    ("nearest", Find::Nearest),
    ("farthest", Find::Farthest),
    ("count", Find::Count),
    ("distances", Find::Distances),
    ("regions", Find::Regions),
    ("largest-region", Find::LargestRegion),
];

/// What an expression may name.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) shape: &'a Shape,
    pub(super) memory: &'a [&'a str],
}

impl Names<'_> {
    /// A number, or an expression in a string.
    fn expression(self, value: Value<'_>, scope: Scope) -> Result<Expression, InputError> {
        if let Some(text) = value.as_text() {
            return self.parse(value, text, scope);
        }
        value.refuse_parted_thousands()?;
        (value.integer().map(Expression::number))
            .map_err(|_| value.expected("a whole number, or an expression in quotes"))
    }

    /// The expression `part`, which is a slice of the text `value`.
    pub(super) fn parse(
        self,
        value: Value<'_>,
        part: &str,
        scope: Scope,
    ) -> Result<Expression, InputError> {
        Expression::parse(part, scope, self.shape, self.memory)
            .map_err(|error| value.syntax_error(part, error))
    }

    /// A table that gives some variables an expression each, by their indices.
    fn assignments(
        self,
        value: Value<'_>,
        scope: Scope,
    ) -> Result<Vec<(usize, Expression)>, InputError> {
        let assignment = |value: Value<'_>| {
            let index =
                self.memory.iter().position(|&name| name == value.key).ok_or_else(|| {
                    let hint = suggestion(value.key, self.memory.iter().copied());
                    value.error_at_key(format!(
                        "`memory` has no variable {}{hint}",
                        quoted(value.key)
                    ))
                })?;
            Ok((index, self.expression(value, scope)?))
        };
        value.map()?.values().map(assignment).collect()
    }

    fn onto(self, table: Table<'_>) -> Result<SymbolSet, InputError> {
        let onto = table.read("onto", |value| symbol_set(value, self.shape))?;
        Ok(onto.unwrap_or_else(|| SymbolSet::all_but_walls(self.shape)))
    }
}

pub(super) fn promises(
    value: Value<'_>,
    shape: &Shape,
    has_walker: bool,
) -> Result<Vec<Promise>, InputError> {
    let names = Names { shape, memory: &[] };
    let promise = |value: Value<'_>| match value.text()?.trim() {
        "reachable" if !has_walker => {
            Err(value.error("`reachable` needs a `[walker]` with `start` and `goal`"))
        }
        "reachable" => Ok(Promise::Reachable),
        "connected" => Ok(Promise::Connected),
        text => match (
            names.parse(value, text, Scope::Promise),
            suggestion(text, ["reachable", "connected"]),
        ) {
            (Ok(test), _) => {
                misuse(&test, shape).map_or(Ok(Promise::Holds(test)), |it| Err(value.error(it)))
            }
            (_, hint) if hint.ends_with('?') => {
                Err(value.error_at(text, format!("unknown promise {}{hint}", quoted(text))))
            }
            (Err(error), _) => Err(error),
        },
    };
    value.items(MOST_PROMISES)?.into_iter().map(promise).collect()
}

/// Why `promise` has no meaning in this `shape`, if so.
fn misuse(promise: &Expression, shape: &Shape) -> Option<&'static str> {
    let has = |node: &Node, test: fn(Operator) -> bool| {
        node.any(&|it| matches!(it, &Node::Apply(it, _) if test(it)))
    };
    let is_a_sum = |it| it == Operator::Sum;
    let is_plain = |it: SumLimit<'_>| !has(it.term, is_a_sum) && shape.extents(it.term) == [[], []];

    if has(&promise.tree, is_a_sum) && !SumLimit::of(promise).is_some_and(is_plain) {
        Some("a limit on a file has the form `sum(rows * cols) <= 2e5`, and names no list")
    } else if shape.extents(&promise.tree).iter().any(|it| it.len() > 1) {
        Some("a promise can speak of several lists or rows only if they are equally long")
    } else {
        None
    }
}

/// The count of the list whose names `start` or `goal` uses, if they use any.
pub(super) fn queries(walker: Table<'_>, shape: &Shape) -> Result<Option<Slot>, InputError> {
    let columns =
        shape.columns.iter().zip(0..).map(|(it, index)| (&*it.quantity.name, Name::Column(index)));
    let points = shape
        .listed_points
        .iter()
        .zip(0..)
        .map(|(it, index)| (&*it.name, Name::ListedPoint(index)));
    let (names, mut queries) = (Vec::from_iter(columns.chain(points)), None);
    for value in ["start", "goal"].into_iter().filter_map(|key| walker.get(key)) {
        let is_of_a_name = |it: char| is_in_word(it) || it == '\'';
        for word in value.as_text().unwrap_or_default().split(|it| !is_of_a_name(it)) {
            let list = names.iter().find(|it| it.0 == word).and_then(|it| shape.list_of(it.1));
            if list.is_some_and(|list| *queries.get_or_insert(list) != list) {
                return Err(value.error_at(
                    word,
                    "the queries are the items of one list, and this is in another",
                ));
            }
        }
    }
    Ok(queries)
}

/// The rules of a `file` that has this `[walker]`.
pub(super) fn rulebook(
    file: Table<'_>,
    walker: Table<'_>,
    shape: &Shape,
) -> Result<Rulebook, InputError> {
    let declared =
        Vec::from_iter(walker.read("memory", Value::map)?.into_iter().flat_map(Table::values));
    if let Some(value) = declared.get(MOST_VARIABLES) {
        return Err(value.error_at_key(format!("`memory` has at most {MOST_VARIABLES} variables")));
    }
    let names = Names { shape, memory: &Vec::from_iter(declared.iter().map(|value| value.key)) };
    let mut memory =
        declared.iter().map(|&value| variable(value, names)).collect::<Result<Vec<_>, _>>()?;
    for (index, initial) in
        walker.read("initial", |it| names.assignments(it, Scope::Case))?.unwrap_or_default()
    {
        memory[index].initial = initial;
    }

    let find = walker.read("find", |value| value.choice(&FINDS))?.unwrap_or(Find::Nearest);
    refuse_needless(file, walker, find)?;
    let end = |key, example| names.expression(walker.required(key, example)?, Scope::Walker);
    let start = (!find.is_of_regions()).then(|| end("start", "\"here == 'S'\"")).transpose()?;
    let goal = match walker.get("goal") {
        None if matches!(find, Find::Count | Find::Distances) => Expression::number(1),
        None if find.is_of_regions() => off_the_walls(shape),
        _ => end("goal", "\"here == 'G'\"")?,
    };
    let start = start.unwrap_or_else(|| goal.clone());
    let uses_memory = goal.tree.uses(|name| matches!(name, Name::Memory(_)));
    if let Some(goal) = walker.get("goal").filter(|_| uses_memory && find != Find::Nearest) {
        return Err(
            goal.error("with this `find`, the goal is a set of cells and cannot use the memory")
        );
    }
    let most = walker.read("most", |value| names.expression(value, Scope::Case))?;

    let moves = file.read("move", |value| value.items(MOST_MOVES))?.unwrap_or_default();
    let mut moves = moves
        .into_iter()
        .map(|it| one_move(it.table(keys_of("move"))?, names))
        .collect::<Result<Vec<_>, _>>()?;
    moves.extend(moves.is_empty().then(|| Move::plain(shape)));
    moves
        .iter_mut()
        .filter(|_| find.is_of_regions())
        .for_each(|it| it.cost = Expression::number(0));
    let hazard = file.read("hazard", |value| {
        let hazard = value.table(keys_of("hazard"))?;
        Ok(Hazard {
            from: symbol_set(hazard.required("from", "\"F\"")?, shape)?,
            onto: names.onto(hazard)?,
        })
    })?;
    Ok(Rulebook { start, goal, memory, most, find, moves, hazard })
}

/// Refuses the keys that mean nothing with this `find`.
fn refuse_needless(file: Table<'_>, walker: Table<'_>, find: Find) -> Result<(), InputError> {
    let (key, why) = match find {
        Find::Distances => (walker.get("goal"), "a distance map has the cost to every cell"),
        _ if find.is_of_regions() => {
            let key = ["start", "memory", "most"].into_iter().find_map(|key| walker.get(key));
            (key.or(file.get("hazard")), "regions follow from `goal` and the moves alone")
        }
        _ => return Ok(()),
    };
    key.map_or(Ok(()), |it| Err(it.error_at_key(format!("{why}, so leave out `{}`", it.key))))
}

/// The condition that holds of every cell but the walls.
fn off_the_walls(shape: &Shape) -> Expression {
    let walls = shape.symbols.iter().filter(|it| it.kind == Kind::Wall);
    let tests = walls.map(|it| Expression {
        text: format!("here != {}", it.value),
        tree: Node::Apply(Operator::Unequal, vec![Node::Name(Name::Here), Node::Number(it.value)]),
    });
    let both = |a: Expression, b: Expression| Expression {
        text: format!("{} && {}", a.text, b.text),
        tree: Node::Apply(Operator::And, vec![a.tree, b.tree]),
    };
    tests.reduce(both).unwrap_or_else(|| Expression::number(1))
}

fn variable(value: Value<'_>, names: Names<'_>) -> Result<Variable, InputError> {
    let Shape { parameters, points, columns, listed_points, .. } = names.shape;
    let numbers = parameters.iter().chain(columns.iter().map(|it| &it.quantity));
    let mut points = points.iter().chain(listed_points.iter().map(|it| &it.name));
    let is_taken = { numbers }.any(|it| it.name == value.key) || points.any(|it| it == value.key);
    let fits = if is_taken { Err("is in `lines` already") } else { refuse_unfit_name(value.key) };
    fits.map_err(|complaint| value.error_at_key(format!("{} {complaint}", quoted(value.key))))?;
    let [least, most] = value.pair()?.map(|end| names.expression(end, Scope::Case));
    let (least, most) = (least?, most?);
    Ok(Variable { name: value.key.to_owned(), initial: least.clone(), least, most })
}

fn one_move(table: Table<'_>, names: Names<'_>) -> Result<Move, InputError> {
    let plain = Move::plain(names.shape);
    let length = |value: Value<'_>| {
        let ends = if value.list().is_some() { value.pair()? } else { [value; 2] };
        let [least, most] = ends.map(|end| names.expression(end, Scope::Walker));
        Ok([least?, most?])
    };
    Ok(Move {
        name: table.read("name", Value::text)?.map(|name| inert_lines(name.as_bytes(), 1)),
        by: table.read("by", |value| by(value, names))?.unwrap_or(plain.by),
        length: table.read("length", length)?.unwrap_or(plain.length),
        onto: names.onto(table)?,
        condition: table.read("if", |value| names.expression(value, Scope::Move))?,
        cost: table
            .read("cost", |value| names.expression(value, Scope::Move))?
            .unwrap_or(plain.cost),
        set: table.read("set", |value| names.assignments(value, Scope::Move))?.unwrap_or_default(),
    })
}

fn by(value: Value<'_>, names: Names<'_>) -> Result<By, InputError> {
    if let Some(text) = value.as_text() {
        if text == "twin" && names.shape.wide.is_some() {
            return Err(value
                .error("twins share a symbol, and the numbers of so wide a range are no symbols"));
        } else if let Some(reach) = text.strip_prefix("square ") {
            return Ok(By::Square(names.parse(value, reach, Scope::Case)?));
        }
        return value.choice(&[
            ("four", By::Pattern(Pattern::Four)),
            ("six", By::Pattern(Pattern::Six)),
            ("eight", By::Pattern(Pattern::Eight)),
            ("knight", By::Pattern(Pattern::Knight)),
            ("stay", By::Stay),
            ("twin", By::Twin),
            // This entry is only for the hint. Any text that begins with `square ` was taken above.
            ("square N", By::Stay),
        ]);
    }
    let expected = "a name such as `\"eight\"`, or offsets such as `[[0, 1], [1, 0]]`";
    let offset = |offset: Value<'_>| {
        let numbers = offset.list().ok_or_else(|| offset.expected(expected))?;
        let layer = (numbers.len() == 2).then(|| Ok(Expression::number(0)));
        let numbers = layer.into_iter().chain(numbers.map(|it| names.expression(it, Scope::Case)));
        (numbers.collect::<Result<Vec<_>, _>>()?.try_into())
            .map_err(|_| offset.error("an offset is `[row, col]` or `[layer, row, col]`"))
    };
    Ok(By::Offsets(value.items(MOST_OFFSETS)?.into_iter().map(offset).collect::<Result<_, _>>()?))
}
