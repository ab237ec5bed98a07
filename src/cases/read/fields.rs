//! Reads one case, a field at a time.

use smallvec::SmallVec;

use super::lines::Lines;
use super::rows::Rows;
use super::tokens::{ANY, Tokens};
use crate::model::layout::{self, Layout};
use crate::model::{
    Case, Draft, Field, Grid, Header, InputError, Place, Pos, Puzzle, Quantity, Shape, Slot,
    slots_of,
};

/// Validation reads on after a side that is beyond its limits, if it is no longer than this.
const LONGEST_USABLE_SIDE: i64 = 1 << 20;

/// What a later field of the case needs to know of the earlier ones.
#[derive(Default)]
pub(super) struct Deferred {
    /// The coordinates of the points, with their places. A point can come before the sides that it is held
    /// to, so it is checked later.
    points: Vec<(Slot, i64, Place)>,
    /// The lengths that a list in JSON has shown.
    pub(super) measured: Vec<Slot>,
}

impl Deferred {
    /// Reads a field that is one number, and returns that as it is written.
    pub(super) fn read(
        &mut self,
        shape: &Shape,
        tokens: &mut Tokens<'_>,
        header: &mut Header,
        field: Field,
    ) -> Result<i64, InputError> {
        let slot = field.slot().expect("the field is one number");
        let quantity = shape.quantity(slot, header.sides);
        let usable = match slot {
            Slot::Side(_) => 1..=LONGEST_USABLE_SIDE,
            Slot::Parameter(_) if shape.is_a_count(slot) => quantity.floor..=quantity.limit,
            Slot::Parameter(_) => ANY,
            Slot::Point(..) => {
                tokens.advance()?;
                let place = tokens.place(tokens.word().len());
                let value =
                    tokens.integer(&Quantity::unlimited(quantity.into_owned().name), ANY)?;
                self.points.push((slot, value, place));
                return Ok(value);
            }
        };
        tokens.integer(&quantity, usable).inspect(|&value| shape.set(header, slot, value))
    }
}

/// Reads the next case, and fills in `header` on the way. It gives `None` for a case whose errors
/// have gone to the listener. An error of the case as a whole has no place yet.
pub(super) fn read_case(
    puzzle: &Puzzle,
    tokens: &mut Tokens<'_>,
    rows: &mut Rows<'_>,
    header: &mut Header,
) -> Result<Option<Case>, InputError> {
    let (shape, errors_before) = (puzzle.shape(), tokens.errors);
    let (mut grid, mut deferred, mut values) = (None, Deferred::default(), 0);
    for (index, line) in shape.lines.iter().enumerate() {
        if let Some(function) = &shape.function {
            let (deferred, values, clean) = (&mut deferred, &mut values, String::new());
            let mut lines = Lines { shape, tokens, header, deferred, values, clean };
            grid = lines.argument(line, &function.parameters[index])?.or(grid);
            continue;
        }
        match line[..] {
            [] => tokens.expect_blank(),
            [Field::Grid] => grid = Some(rows.grid(tokens, header)?),
            _ if line.iter().all(|it| it.slot().is_some()) => {
                tokens.expect_numbers(slots_of(line).map(|slot| shape.name_of(slot)))?;
                line.iter()
                    .try_for_each(|&it| deferred.read(shape, tokens, header, it).map(drop))?;
            }
            _ => {
                let (deferred, values, clean) = (&mut deferred, &mut values, String::new());
                Lines { shape, tokens, header, deferred, values, clean }.read(line)?;
            }
        }
    }

    let errors_in_fields = tokens.errors;
    for (slot, value, place) in deferred.points {
        match shape.quantity(slot, header.sides).check(value.into(), tokens.limits()) {
            Ok(value) => shape.set(header, slot, value - shape.count_from),
            Err(error) => tokens.refuse(error.at(place))?,
        }
    }
    layout::area_within(header.sides).or_else(|error| tokens.refuse(error))?;
    let (size, is_sound) = (header.size(), tokens.errors == errors_in_fields);
    let (cells, layout) = grid.unwrap_or_else(|| {
        let area = if tokens.errors == errors_before { size.area() } else { 0 };
        (vec![shape.open; area], Layout::new(shape, header.sides))
    });
    let mut markers = SmallVec::<[Pos; 2]>::new();
    for marker in layout.markers() {
        marker.map(|pos| markers.push(pos)).or_else(|error| tokens.refuse(error))?;
    }

    // The remaining rules can be checked only if every cell and every point is known.
    if !is_sound || cells.len() != size.area() {
        return Ok(None);
    }
    let draft = Draft { header: header.clone(), grid: Grid::from_cells(size, cells) };
    layout::whole_case(&draft.facts(shape)).try_for_each(|error| tokens.refuse(error))?;
    Ok((tokens.errors == errors_before).then(|| Case::from_checked(puzzle, draft, &markers)))
}
