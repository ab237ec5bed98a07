//! `limits` of `[input]`. One that depends on earlier values becomes a promise, and also gets the widest
//! range that it can have.

use super::document::{Table, Value};
use super::lines::SIZES;
use crate::model::expression::{Expression, Name, Node, Operator, Scope};
use crate::model::list::{Content, MOST_VALUES};
use crate::model::{COL, Field, InputError, LAYER, MAX_SIDE, Promise, Quantity, ROW, Shape, Slot};
use crate::support::text::{grouped, quoted, suggestion};

type Range = [i64; 2];

/// Gives each number of `shape` its limits. Those of a `wide` grid's cells are given apart.
pub(super) fn read(
    limits: Table<'_>,
    wide: Option<Range>,
    is_json: bool,
    shape: &mut Shape,
    notes: &mut Vec<String>,
) -> Result<(), InputError> {
    let is_written = |shape: &Shape, axis| shape.slots().any(|slot| slot == Slot::Side(axis));
    shape.square |=
        limits.get("side").is_some() && !is_written(shape, ROW) && !is_written(shape, COL);
    let sizes = if shape.square { ["layers", "side", "side"] } else { SIZES };
    refuse_strays(limits, sizes, shape)?;

    let needs_sides = shape.columns.is_empty()
        || shape.has_grid()
        || shape.points.len() + shape.listed_points.len() > 0;
    let is_needed = |&axis: &usize| {
        needs_sides && axis != LAYER
            || limits.get(sizes[axis]).is_some()
            || shape.is_a_count(Slot::Side(axis))
    };
    // The sizes that stand in no line come first, so that any other limit may depend on them.
    let unwritten = (LAYER..=COL).filter(|&axis| !shape.is_written(axis)).filter(is_needed);
    let mut order = Vec::from_iter(unwritten.map(|axis| Name::Slot(Slot::Side(axis))));
    for field in shape.fields() {
        let slots = match field {
            Field::Number(Slot::Side(ROW)) if shape.square => {
                vec![Slot::Side(ROW), Slot::Side(COL)]
            }
            Field::Repeat(slot) => vec![slot],
            Field::Column(index) => Vec::from_iter(shape.columns[index].width()),
            _ => Vec::from_iter(field.slot()),
        };
        let column = match field {
            Field::Column(index) => Some(Name::Column(index)),
            _ => shape.wide.filter(|_| field == Field::Grid).map(Name::Column),
        };
        for name in slots.into_iter().map(Name::Slot).chain(column) {
            order.extend((!order.contains(&name)).then_some(name));
        }
    }

    for (index, &name) in order.iter().enumerate() {
        let mut reader =
            LimitReader { limits, is_json, name, earlier: &order[..index], shape, notes };
        match name {
            Name::Slot(Slot::Side(axis)) => reader.side(axis, sizes[axis])?,
            Name::Slot(Slot::Parameter(index)) => reader.parameter(index)?,
            Name::Column(index) => reader.column(index, wide)?,
            _ => {}
        }
    }
    Ok(())
}

fn refuse_strays(limits: Table<'_>, sizes: [&str; 3], shape: &Shape) -> Result<(), InputError> {
    let columns = shape.columns.iter().map(|it| &it.quantity).filter(|it| it.name != "grid");
    let names = shape.parameters.iter().chain(columns).map(|it| &*it.name);
    let known = || sizes.into_iter().chain(names.clone().filter(|it| !it.contains('.')));
    let Some(stray) = limits.values().find(|value| known().all(|name| name != value.key)) else {
        return Ok(());
    };
    let mut points = shape.points.iter().chain(shape.listed_points.iter().map(|it| &it.name));
    let hint = match points.any(|point| point == stray.key) {
        true => "; a point needs no limits".to_owned(),
        false => suggestion(stray.key, known()),
    };
    Err(stray.error_at_key(format!("`lines` has no number {}{hint}", quoted(stray.key))))
}

/// Reads the limits of one name.
struct LimitReader<'a, 'b> {
    limits: Table<'a>,
    /// In JSON, even a word without letters can be seen.
    is_json: bool,
    name: Name,
    earlier: &'b [Name],
    shape: &'b mut Shape,
    notes: &'b mut Vec<String>,
}

impl LimitReader<'_, '_> {
    fn side(&mut self, axis: usize, key: &'static str) -> Result<(), InputError> {
        if self.shape.square && axis == COL {
            self.shape.sides[COL] = self.shape.sides[ROW].clone();
            return Ok(());
        }
        let ([min, max], _) = self.ends(key)?;
        let [min, top] = self.capped(key, [min, max], [1, MAX_SIDE as i64], "a size")?;
        let is_fixed = min == max && !self.shape.is_written(axis);
        let (floor, limit) = if is_fixed { (min, max) } else { (1, MAX_SIDE as i64) };
        self.shape.sides[axis] = Quantity { name: key.into(), min, max: top, floor, limit };
        Ok(())
    }

    fn parameter(&mut self, index: usize) -> Result<(), InputError> {
        let name = self.shape.parameters[index].name.clone();
        if name.starts_with(|it: char| it.is_ascii_digit()) {
            return Ok(());
        }
        let ([min, max], _) = self.ends(&name)?;
        self.shape.parameters[index] = match self.shape.is_a_count(Slot::Parameter(index)) {
            true => self.length(name.into_owned(), [min, max])?,
            false => Quantity { min, max, ..Quantity::unlimited(name) },
        };
        Ok(())
    }

    fn column(&mut self, index: usize, wide: Option<Range>) -> Result<(), InputError> {
        let column = self.shape.columns[index].clone();
        let name = column.quantity.name;
        let ([min, max], bounds) = match (&column.content, wide) {
            (Content::Coordinate(_), _) => return Ok(()),
            (_, Some(range)) if name == "grid" => (range, [None, None]),
            _ => self.ends(&name)?,
        };
        self.shape.columns[index].bounds = bounds;
        self.shape.columns[index].quantity = match column.content {
            Content::Word(_, None) if min == 0 && !self.is_json => {
                let message = "a word that may have no letter needs `empty` in `words`, as in `empty = \"0\"`";
                return Err(self.value(&name)?.error(message));
            }
            Content::Word(..) => self.length(name.into_owned(), [min, max])?,
            _ => Quantity { min, max, ..Quantity::unlimited(name) },
        };
        Ok(())
    }

    /// The quantity that is the length of a list, a row or a word.
    fn length(&mut self, name: String, range: Range) -> Result<Quantity, InputError> {
        let ends @ [floor, limit] = [0, MOST_VALUES as i64];
        let [min, max] = self.capped(&name, range, ends, "a length")?;
        Ok(Quantity { name: name.into(), min, max, floor, limit })
    }

    /// `range` within what gridproof takes of `what` it is.
    fn capped(
        &mut self,
        key: &str,
        [min, max]: Range,
        [floor, limit]: Range,
        what: &str,
    ) -> Result<Range, InputError> {
        let most = grouped(limit as u64);
        if !(floor..=limit).contains(&min) {
            return Err(self
                .value(key)?
                .error(format!("the least of {what} is from {floor} to {most}")));
        } else if max > limit {
            self.notes.push(format!(
                "No case has `{key}` above {most}, which is the most that gridproof takes."
            ));
        }
        Ok([min, max.min(limit)])
    }

    fn value(&self, key: &str) -> Result<Value<'_>, InputError> {
        self.limits.required(key, "[1, 100]")
    }

    /// The widest range of `key`, and each end that depends on others.
    fn ends(&mut self, key: &str) -> Result<(Range, [Option<Expression>; 2]), InputError> {
        let value = self.limits.required(key, "[1, 100]")?;
        // A word that is a row of a second grid has just one length.
        let is_a_word = matches!(self.name, Name::Column(it) if self.shape.columns[it].is_a_word());
        let ends = if is_a_word && value.list().is_none() { [value; 2] } else { value.pair()? };
        let (mut range, mut bounds) = ([0; 2], [None, None]);
        for (end, (sign, operator)) in
            [(">=", Operator::AtLeast), ("<=", Operator::AtMost)].into_iter().enumerate()
        {
            match (ends[end].number(), ends[end].as_text()) {
                (Err(_), Some(text)) => {
                    let (bound, widest) = self.dependent(ends[end], text)?;
                    let tree =
                        Node::Apply(operator, vec![Node::Name(self.name), bound.tree.clone()]);
                    if self.shape.extents(&tree) != self.shape.extents(&Node::Name(self.name)) {
                        return Err(
                            ends[end].error("a limit can depend on a list only within that list")
                        );
                    }
                    let text = format!("{key} {sign} {}", bound.text);
                    self.shape.promises.push(Promise::Holds(Expression { text, tree }));
                    (range[end], bounds[end]) = (widest[end], Some(bound));
                }
                (number, _) => range[end] = number?,
            }
        }
        match range[0] > range[1] {
            true => Err(value.error("the least is above the most")),
            false => Ok((range, bounds)),
        }
    }

    fn dependent(&self, value: Value<'_>, text: &str) -> Result<(Expression, Range), InputError> {
        let bound = Expression::parse(text, Scope::Promise, self.shape, &[])
            .map_err(|error| value.syntax_error(text, error))?;
        if !bound.tree.uses(|_| true) {
            value.number()?;
        } else if bound.tree.uses(|name| !self.earlier.contains(&name)) {
            return Err(value.error(
                "a limit can depend only on sizes and numbers that come earlier in `lines`",
            ));
        }
        let message = "a limit may use + - * / ^, `min` and `max`; write any other in `promises`";
        let widest = self.widest(&bound.tree).ok_or_else(|| value.error(message))?;
        Ok((bound, widest))
    }

    /// A range that holds every value of `node`.
    fn widest(&self, node: &Node) -> Option<Range> {
        let shape = &*self.shape;
        let of = |quantity: &Quantity, offset| Some([quantity.min - offset, quantity.max - offset]);
        let (operator, a, b) = match node {
            &Node::Number(number) => return Some([number; 2]),
            &Node::Name(Name::Slot(slot)) => {
                return of(&shape.quantity(slot, shape.most_sides()), shape.offset(slot));
            }
            &Node::Name(Name::Column(index)) => {
                let is_a_coordinate =
                    matches!(shape.columns[index].content, Content::Coordinate(_));
                return of(
                    &shape.written_column(index, shape.most_sides()),
                    if is_a_coordinate { shape.count_from } else { 0 },
                );
            }
            Node::Name(_) => return None,
            Node::Apply(Operator::Negate, only) => {
                (Operator::Subtract, [0; 2], self.widest(&only[0])?)
            }
            Node::Apply(operator, both) => {
                (*operator, self.widest(&both[0])?, self.widest(both.get(1)?)?)
            }
        };
        // Each of these takes its extremes where its operands do.
        let apply: fn(i64, i64) -> i64 = match operator {
            Operator::Add => i64::saturating_add,
            Operator::Subtract => i64::saturating_sub,
            Operator::Multiply => i64::saturating_mul,
            Operator::Divide if b[0] > 0 => i64::saturating_div,
            Operator::Power if a[0] >= 0 && b[0] >= 0 => |a, b| a.saturating_pow(b.min(64) as u32),
            Operator::Min => i64::min,
            Operator::Max => i64::max,
            _ => return None,
        };
        let corners = a.map(|a| b.map(|b| apply(a, b)));
        Some([*corners.as_flattened().iter().min()?, *corners.as_flattened().iter().max()?])
    }
}
