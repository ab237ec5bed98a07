//! Mistakes before and after the search: a case that is misread, and an answer that is misreported.

use std::cell::Cell;

use super::wording::spelled;
use super::{Alteration, Mutants};
use crate::model::{COL, Case, Failure, Header, Kind, LAYER, ROW, Refusal, Slot, Symbol};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug)]
pub(super) enum Misreading {
    /// The lengths along two axes are exchanged, and the cells are read in the same order.
    SidesSwapped(usize, usize),
    CoordinatesSwapped,
    /// This is added to each row and column of a point.
    PointsShifted(isize),
    /// The parameter with this index and the next are exchanged.
    ParametersSwapped(usize),
    /// The first code is read as the second.
    Symbol(u8, u8),
}

impl Misreading {
    /// The header and the cells that are read for `case`. It fails if a point is then outside.
    pub(super) fn of(self, case: &Case) -> Result<(Header, Vec<u8>), Failure> {
        let (mut header, mut cells) = (case.header().clone(), case.grid().cells().to_vec());
        let shape = case.shape();
        match self {
            Self::SidesSwapped(one, other) => header.sides.swap(one, other),
            Self::CoordinatesSwapped => {
                header.move_points(shape, |[layer, row, col]| [layer, col, row])
            }
            Self::PointsShifted(by) => header.move_points(shape, |[layer, row, col]| {
                [layer, row.wrapping_add_signed(by), col.wrapping_add_signed(by)]
            }),
            Self::ParametersSwapped(index) => header.parameters.swap(index, index + 1),
            Self::Symbol(written, read) => {
                cells.iter_mut().filter(|cell| **cell == written).for_each(|cell| *cell = read);
            }
        }
        let is_inside = Cell::new(true);
        let sides = header.sides;
        header.move_points(shape, |at| {
            is_inside.update(|it| it && at.iter().zip(sides).all(|(&line, side)| line < side));
            at
        });
        match is_inside.get() {
            true => Ok((header, cells)),
            false => Err(Refusal::Undefined.into()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Misreport {
    Plus(i64),
    ZeroForNone,
    NoneForZero,
}

impl Misreport {
    pub(super) fn of(self, answer: Option<i64>) -> Option<i64> {
        match self {
            Self::Plus(more) => answer.map(|it| it.saturating_add(more)),
            Self::ZeroForNone => answer.or(Some(0)),
            Self::NoneForZero => answer.filter(|&it| it != 0),
        }
    }
}

impl Mutants<'_> {
    pub(super) fn alter_the_answer(&mut self) {
        let what = if self.rules.find.counts() { "count" } else { "cost" };
        for (name, misreport, mistake) in [
            ("one too many", Misreport::Plus(1), format!("Its {what} is always one too high.")),
            ("one too few", Misreport::Plus(-1), format!("Its {what} is always one too low.")),
            (
                "zero for none",
                Misreport::ZeroForNone,
                format!("It gives a {what} of 0 where there is no answer."),
            ),
            (
                "none for zero",
                Misreport::NoneForZero,
                format!("It takes a {what} of 0 to mean that there is no answer."),
            ),
        ] {
            self.add(name, mistake, Alteration::Answer(misreport));
        }
    }

    pub(super) fn alter_the_header(&mut self) {
        let shape = self.shape;
        let mut add = |name: &str, mistake: String, misreading| {
            self.add(name, mistake, Alteration::Case(misreading));
        };
        let exchanged = |one: &str, other: &str| {
            format!("It reads {} and {} in the wrong order.", quoted(one), quoted(other))
        };
        for (name, one, other) in [("sides swapped", ROW, COL), ("layers swapped", LAYER, ROW)] {
            if shape.is_written(one)
                && shape.is_written(other)
                && !shape.square
                && shape.wide.is_none()
            {
                let mistake = exchanged(&shape.sides[one].name, &shape.sides[other].name);
                add(name, mistake, Misreading::SidesSwapped(one, other));
            }
        }
        for (index, [one, other]) in shape.parameters.array_windows().enumerate() {
            if [index, index + 1].iter().any(|&it| shape.is_a_count(Slot::Parameter(it))) {
                continue;
            }
            let name = format!("{} {} swapped", one.name, other.name);
            add(&name, exchanged(&one.name, &other.name), Misreading::ParametersSwapped(index));
        }
        let points = shape.points.iter().chain(shape.listed_points.iter().map(|it| &it.name));
        let points = Vec::from_iter(points.map(|it| quoted(it))).join(" and ");
        if !points.is_empty() {
            let mistake = format!("It exchanges the row and the column of {points}.");
            add("coordinates swapped", mistake, Misreading::CoordinatesSwapped);
            let (first, by) =
                if shape.count_from == 0 { (1, -1) } else { (shape.count_from - 1, 1) };
            let mistake = format!("It counts the row and the column of {points} from {first}.");
            add(&format!("counts from {first}"), mistake, Misreading::PointsShifted(by));
        }
    }

    pub(super) fn alter_the_symbols(&mut self) {
        let shape = self.shape;
        let is_like = |symbol: &Symbol, step: i64| {
            let other = shape.symbols.with_value(symbol.value.saturating_add(step));
            other.is_some_and(|other| other.kind == symbol.kind)
        };
        // A range such as `a` to `j` is misjudged at its ends.
        let is_an_end = |symbol: &&Symbol| !is_like(symbol, -1) || !is_like(symbol, 1);
        let may_be_missed = |symbol: &&Symbol| symbol.kind < Kind::Twice && shape.has_grid();
        for symbol in shape.symbols.iter().filter(may_be_missed).filter(is_an_end) {
            for (code, name, what) in [(shape.open, "open", ""), (shape.wall, "wall", "the wall ")]
            {
                let Some(other) = shape.symbols.get(code) else { continue };
                if symbol.code != shape.open && symbol.code != code {
                    let (written, read) = (quoted(&symbol.text), quoted(&other.text));
                    self.add(
                        &format!("{} as {name}", spelled(symbol)),
                        format!("It takes {written} for {what}{read}."),
                        Alteration::Case(Misreading::Symbol(symbol.code, code)),
                    );
                }
            }
        }
    }
}
