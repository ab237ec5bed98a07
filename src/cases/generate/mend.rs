//! Changing a draft until it keeps its promises.
//!
//! A broken promise is read backwards. To make `k <= rows * cols` true, one side is evaluated and the
//! other is asked to lie in a range. That demand is passed down to a number or a cell, which is then
//! set. It is a guess, and the caller tests the result.

use super::lists;
use crate::model::expression::{Bindings, Expression, Name, Node, Operator, power};
use crate::model::list::{Content, Position};
use crate::model::{COL, Draft, Facts, Header, Promise, ROW, Shape, Slot};
use crate::support::random::Random;

/// How often the promises are gone through. Mending one can break another.
const ROUNDS: usize = 12;

/// The least and the most that a value should be. They are wide, so that sums cannot overflow.
type Demand = [i128; 2];

const LOWEST: i128 = i64::MIN as i128;
const HIGHEST: i128 = i64::MAX as i128;
const TRUE: Demand = [1, HIGHEST];
const FALSE: Demand = [0, 0];

/// Mends the promises that speak only of sides and parameters.
pub(super) fn header(
    random: &mut Random<'_>,
    shape: &Shape,
    header: &mut Header,
    may_resize: bool,
) {
    let needs_cells = |node: &Node| match node {
        Node::Apply(operator, _) => operator.reads_cells(),
        node => matches!(
            node,
            Node::Name(
                Name::Point(_)
                    | Name::Slot(Slot::Point(..))
                    | Name::Column(_)
                    | Name::ListedPoint(_)
            )
        ),
    };
    Mender { random, shape, header, cells: &mut [], may_resize, position: [0; 2] }
        .mend(|promise| !promise.any(&needs_cells));
}

/// Mends all promises that are expressions, and keeps the size.
pub(super) fn case(random: &mut Random<'_>, shape: &Shape, draft: &mut Draft) {
    let (header, cells) = (&mut draft.header, draft.grid.cells_mut());
    Mender { random, shape, header, cells, may_resize: false, position: [0; 2] }.mend(|_| true);
    // A count may have been raised.
    lists::fill(random, shape, draft, None, 0);
}

/// The first number from 0 on that passes `test`, which all later ones pass too.
fn first(test: impl Fn(i128) -> bool) -> i128 {
    let (mut least, mut most) = (0, HIGHEST);
    while least < most {
        let middle = least.midpoint(most);
        (least, most) = if test(middle) { (least, middle) } else { (middle + 1, most) };
    }
    least
}

struct Mender<'a, 'r> {
    random: &'a mut Random<'r>,
    shape: &'a Shape,
    header: &'a mut Header,
    cells: &'a mut [u8],
    may_resize: bool,
    /// The item and the number of a row at which a promise is being mended.
    position: Position,
}

impl Mender<'_, '_> {
    fn mend(&mut self, is_wanted: impl Fn(&Node) -> bool) {
        for _ in 0..ROUNDS {
            let mut was_broken = false;
            for promise in &self.shape.promises {
                let Promise::Holds(Expression { tree, .. }) = promise else { continue };
                if !is_wanted(tree) {
                    continue;
                }
                for position in Vec::from_iter(self.facts().positions(tree)) {
                    self.position = position;
                    if self.value(tree) == Some(0) {
                        was_broken = true;
                        self.keep(tree);
                    }
                }
            }
            if !was_broken {
                break;
            }
        }
    }

    /// Tries once to make `promise` true. That may move a point onto a wall, or a wall onto a point.
    fn keep(&mut self, promise: &Node) {
        self.demand(promise, TRUE);
        for &point in &self.header.points {
            let place = self.facts().place(point);
            if let Some(cell) = self.cells.get_mut(place).filter(|it| self.shape.is_wall(**it)) {
                *cell = self.shape.open;
            }
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts::new(self.shape, self.header, self.cells)
    }

    fn value(&self, node: &Node) -> Option<i128> {
        node.value(&self.facts(), &Bindings::at(self.position)).ok().map(i128::from)
    }

    /// Tries to bring the value of `node` into a range. `None` says that it gave up.
    fn demand(&mut self, node: &Node, demand: Demand) -> Option<()> {
        let [least, most] = demand.map(|end| end.clamp(LOWEST, HIGHEST));
        if (least..=most).contains(&self.value(node)?) {
            return Some(());
        }
        match node {
            Node::Number(_) => None,
            Node::Name(name) => self.set_name(*name, [least, most]),
            Node::Apply(operator, operands) => match &operands[..] {
                [only] => self.demand_of_one(*operator, only, [least, most]),
                [left, right] => self.demand_of_two(*operator, [left, right], [least, most]),
                [condition, then, otherwise, ..] => {
                    let branch = if self.value(condition)? != 0 { then } else { otherwise };
                    self.demand(branch, [least, most])
                }
                [] => None,
            },
        }
    }

    fn demand_of_one(
        &mut self,
        operator: Operator,
        operand: &Node,
        [least, most]: Demand,
    ) -> Option<()> {
        let value = self.value(operand)?;
        match operator {
            Operator::Sum => self.demand(operand, [least, most]),
            Operator::Not => self.demand(operand, if least > 0 { FALSE } else { TRUE }),
            Operator::Abs if value >= 0 => self.demand(operand, [least.max(0), most]),
            Operator::Abs => self.demand(operand, [-most, -least.max(0)]),
            Operator::Negate => self.demand(operand, [-most, -least]),
            Operator::Count => self.set_count(value as i64, [least, most]),
            Operator::RowOf | Operator::ColOf => {
                let axis = if operator == Operator::RowOf { ROW } else { COL };
                let from = self.facts().occurrences(value as i64).first?;
                let mut at = self.facts().coordinates(from);
                at[axis] = self.within([least, most], self.inner_lines(axis))? as usize;
                let to = self.facts().place(at);
                self.cells.swap(from, to);
                Some(())
            }
            _ => None,
        }
    }

    fn demand_of_two(
        &mut self,
        operator: Operator,
        operands: [&Node; 2],
        [least, most]: Demand,
    ) -> Option<()> {
        use Operator::*;
        let truth = if least > 0 { TRUE } else { FALSE };
        if operator == Cell {
            let [row, col] = operands.map(|it| self.value(it).unwrap_or(-1) as i64);
            return self.set_cell(self.facts().place_in_first_layer(row, col)?, [least, most]);
        } else if (operator, truth) == (And, TRUE) || (operator, truth) == (Or, FALSE) {
            return operands.map(|operand| self.demand(operand, truth)).into_iter().collect();
        }
        // An item gives way to the rest of the case, or each would undo what the last has mended.
        let is_listed =
            |node: &Node| node.uses(|it| matches!(it, Name::Column(_) | Name::ListedPoint(_)));
        let is_fixed = |node: &Node| match operands.into_iter().any(is_listed) {
            true => !is_listed(node),
            false => !node.any(&|it| {
                matches!(it, Node::Name(_)) || matches!(it, Node::Apply(it, _) if it.reads_cells())
            }),
        };
        let is_left = is_fixed(operands[1]) || !is_fixed(operands[0]) && self.random.one_in(2);
        let [chosen, other] = if is_left { operands } else { [operands[1], operands[0]] };
        if matches!(operator, And | Or) {
            return self.demand(chosen, truth);
        }
        let other = self.value(other)?;
        let [below, up_to, from, above] =
            [[LOWEST, other - 1], [LOWEST, other], [other, HIGHEST], [other + 1, HIGHEST]];
        let wanted = match (operator, truth == TRUE, is_left) {
            (Equal, true, _) | (Unequal, false, _) => [other; 2],
            (Equal | Unequal, ..) => self.random.pick(&[below, above]),
            (Less, true, true)
            | (Greater, true, false)
            | (AtLeast, false, true)
            | (AtMost, false, false) => below,
            (Less, true, false)
            | (Greater, true, true)
            | (AtLeast, false, false)
            | (AtMost, false, true) => above,
            (AtMost, true, true)
            | (AtLeast, true, false)
            | (Greater, false, true)
            | (Less, false, false) => up_to,
            (Less | AtMost | Greater | AtLeast, ..) => from,
            (Add, ..) => [least - other, most - other],
            (Subtract, _, true) => [least + other, most + other],
            (Subtract, _, false) => [other - most, other - least],
            (Multiply, ..) if other > 0 => [-(-least).div_euclid(other), most.div_euclid(other)],
            (Divide, _, true) if other > 0 => [least * other, most * other + other - 1],
            (Remainder, _, true) if other > 0 => {
                let (now, remainder) =
                    (self.value(chosen)?, self.within([least, most], [0, other - 1])?);
                [now - now.rem_euclid(other) + i128::from(remainder)
                    - self.random.pick(&[0, other]); 2]
            }
            (Power, ..) if other >= if is_left { 1 } else { 2 } => {
                let power = |it| if is_left { power(it, other) } else { power(other, it) };
                let first_above = |bound| first(|it| power(it).ok().is_none_or(|it| it > bound));
                [first_above(least - 1), first_above(most) - 1]
            }
            (Min | Max, ..) => [least, most],
            // Any other value is worth a try.
            _ => {
                let now = self.value(chosen)?;
                self.random.pick(&[[LOWEST, now - 1], [now + 1, HIGHEST]])
            }
        };
        self.demand(chosen, wanted)
    }

    /// A number that meets both demands. It is often at an end, where a promise is just kept.
    fn within(&mut self, one: Demand, other: Demand) -> Option<i64> {
        let (least, most) = (one[0].max(other[0]), one[1].min(other[1]));
        let (least, most) = (least <= most).then_some((least as i64, most as i64))?;
        let any = self.random.number(least, most);
        Some(self.random.pick(&[least, most, any, any]))
    }

    /// The coordinates along `axis` that are not in a walled border.
    fn inner_lines(&self, axis: usize) -> Demand {
        let rim = if axis < ROW { 0 } else { self.shape.rim() as i128 };
        [rim, self.header.sides[axis] as i128 - 1 - rim]
    }

    fn set_name(&mut self, name: Name, demand: Demand) -> Option<()> {
        match name {
            Name::Slot(Slot::Side(_)) if !self.may_resize => return None,
            Name::Slot(Slot::Point(index, axis)) => {
                self.header.points[index][axis] =
                    self.within(demand, self.inner_lines(axis))? as usize;
            }
            Name::Slot(slot) => {
                let field = self.shape.quantity(slot, self.header.sides);
                let value = self.within(demand, [field.min.into(), field.max.into()])?;
                self.shape.set(self.header, slot, value);
            }
            Name::Column(index) => {
                let column = &self.shape.columns[index];
                let (least, most) = column.range(&self.facts(), self.position).into_inner();
                let value = self.within(demand, [least.into(), most.into()])?;
                let [item, at] = column.own(self.position);
                let entry = self.header.lists[index].get_mut(item)?;
                match column.is_a_word() {
                    true => entry.resize(value as usize, 0),
                    false => *entry.get_mut(at)? = value,
                }
            }
            Name::ListedPoint(index) => {
                let place = self.within(demand, [0, self.cells.len() as i128 - 1])?;
                let at = self.facts().coordinates(place as usize);
                for &column in &self.shape.listed_points[index].columns {
                    let Content::Coordinate(axis) = self.shape.columns[column].content else {
                        continue;
                    };
                    self.header.lists[column].get_mut(self.position[0])?[0] = at[axis] as i64;
                }
            }
            Name::Point(index) => {
                let place = self.within(demand, [0, self.cells.len() as i128 - 1])?;
                self.header.points[index] = self.facts().coordinates(place as usize);
            }
            _ => return None,
        }
        Some(())
    }

    /// Gives a cell a symbol. One that is counted is moved there, and never lost.
    fn set_cell(&mut self, place: usize, [least, most]: Demand) -> Option<()> {
        let fitting =
            self.shape.symbols.iter().filter(|it| (least..=most).contains(&it.value.into()));
        let symbol = fitting
            .clone()
            .nth(self.random.below(2 * fitting.clone().count() + 1))
            .or(fitting.clone().next())?;
        let source = match symbol.kind.is_uncounted() {
            false => self.facts().occurrences(symbol.value).first?,
            true if self.is_free(place) => place,
            true => self.any_place(Self::is_free)?,
        };
        self.cells.swap(source, place);
        self.cells[place] = symbol.code;
        Some(())
    }

    /// Adds or clears cells of the symbol with this `value`.
    fn set_count(&mut self, value: i64, demand: Demand) -> Option<()> {
        let symbol = self.shape.symbols.with_value(value)?;
        let (code, mut count) = (symbol.code, self.facts().occurrences(value).count as i64);
        let wanted = self.within(
            demand,
            [
                symbol.kind.fewest() as i128,
                (self.cells.len() as i128).min(demand[0].max(count.into()) + 3),
            ],
        )?;
        let instead = self
            .shape
            .symbols
            .iter()
            .find(|it| it.code != code && it.kind.is_uncounted())
            .map(|it| it.code);
        // A stride that shares no factor with the area visits each cell once, in no visible order.
        let (area, first) = (self.cells.len() as u64, self.random.below(self.cells.len()) as u64);
        for place in (0..area).map(|step| ((first + step * 2_147_483_647) % area) as usize) {
            if count > wanted && self.cells[place] == code && !self.is_sealed(place) {
                (self.cells[place], count) = (instead?, count - 1);
            } else if count < wanted && self.cells[place] != code && self.is_free(place) {
                (self.cells[place], count) = (code, count + 1);
            }
        }
        Some(())
    }

    fn is_sealed(&self, place: usize) -> bool {
        self.shape.is_sealed(self.header, self.header.size().pos(place))
    }

    fn is_free(&self, place: usize) -> bool {
        self.shape.symbols[self.cells[place]].kind.is_uncounted() && !self.is_sealed(place)
    }

    fn any_place(&mut self, is_fit: fn(&Self, usize) -> bool) -> Option<usize> {
        let first = self.random.below(self.cells.len());
        (first..self.cells.len()).chain(0..first).find(|&place| is_fit(self, place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Case;
    use crate::model::Puzzle;

    /// What one demand makes of the case in `text`, which breaks `promise`, on each of many seeds.
    fn mended(promise: &str, text: &str) -> Vec<Case> {
        let file = format!(
            r##"input.lines = "k\nat.row at.col\ngrid"
            input.limits = {{ rows = [4, 4], cols = [5, 5], k = [-100, 100] }}
            input.promises = ["{promise}"]
            cells = {{ wall = "#", once = "S", other = "x", walled = true }}"##
        );
        let case = file.parse::<Puzzle>().unwrap().parse_cases(text).unwrap().remove(0);
        let (shape, Promise::Holds(promise)) = (case.shape(), &case.shape().promises[0]) else {
            unreachable!()
        };
        assert!(!case.is_legal(), "{promise}");
        let mend = |seed| {
            let (mut draft, random) = (case.draft(), &mut Random::seeded(seed, 0));
            let (header, cells) = (&mut draft.header, draft.grid.cells_mut());
            Mender { random, shape, header, cells, may_resize: false, position: [0; 2] }
                .keep(&promise.tree);
            case.with_draft(draft).filter(Case::is_legal).unwrap_or_else(|| panic!("{promise}"))
        };
        (0..60).map(mend).collect()
    }

    #[test]
    fn one_demand_reaches_both_ends_of_what_a_promise_allows() {
        for (promises, from, expected) in [
            (
                "k < 7; 7 > k; !(k >= 7); !(7 <= k); k <= 6; 6 >= k; !(k > 6); !(6 < k)",
                50,
                [-100, 6],
            ),
            ("k > 7; 7 < k; !(k <= 7); !(7 >= k); k >= 8; 8 <= k; !(k < 8); !(8 > k)", 0, [8, 100]),
            ("k != 7; !(k == 7); k ^ 7", 7, [-100, 100]),
            ("k + 5 == 8; k - 5 == -2; 8 - k == 5; rows ? k == 3 : 0; k == 3 && cols", 50, [3, 3]),
            ("!k; !(k || 0)", 50, [0, 0]),
            ("k * 3 >= 7; min(k, 100) >= 3; -k < -2; abs(k) >= 3", 0, [3, 100]),
            ("k * 3 <= 7; -k > -3", 50, [-100, 2]),
            ("k^2 <= 50; 2^k < 200; k^3 < 512", 50, [0, 7]),
            ("k^2 > 50", 0, [8, 100]),
            ("3 <= k <= 100; 101 > k > 2", 0, [3, 100]),
            ("k / 3 == 4", 50, [12, 14]),
            ("k % 7 == 3", 50, [45, 52]),
            ("k % 7 >= 5", 50, [47, 55]),
            ("abs(k) <= 3", -50, [-3, 0]),
            ("abs(k) >= 3", -1, [-100, -3]),
        ] {
            for promise in promises.split("; ") {
                let cases = mended(promise, &format!("{from}\n2 2\n#####\n#S..#\n#...#\n#####"));
                let values = || cases.iter().flat_map(|case| case.number("k"));
                assert_eq!([values().min(), values().max()], expected.map(Some), "{promise}");
            }
        }
    }

    #[test]
    fn cells_and_points_are_mended_without_harm_to_the_border_or_a_marker() {
        for promise in [
            "count('x') == 1",
            "count('x') == 5",
            "count('#') == 15",
            "cell(1, 1) == '.'",
            "cell(2, 3) == 'S'",
            "cell(1, 2) == '.' && cell(2, 2) == '.'",
            "row_of('S') > 1",
            "at.col > 1",
            "at.row > 1",
        ] {
            let cases = mended(promise, "0\n2 2\n#####\n#Sxx#\n#x###\n#####");
            assert!(cases.iter().all(|case| case.number("k") == Some(0)), "{promise}");
        }
    }
}
