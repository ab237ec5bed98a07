//! Open ground with the pieces of a case, from which landmarks and layouts are made.

use super::parts::{GOAL, Parts, START, border};
use crate::model::{Case, Coordinates, Grid, Kind, Pos, Size};

/// Open ground with the start of `model` in the first cell, its goal in the last, and each of these
/// `symbols` once, where it can be walked round. There is none if that cannot be made legal.
pub(super) fn room(model: &Case, layers: usize, symbols: &[u8]) -> Option<Case> {
    finished(open_ground(model, [layers, 0, 0], symbols), model)
}

/// The parts of such a room with at least these sides, inside any border.
pub(super) fn open_ground(
    model: &Case,
    [layers, rows, cols]: Coordinates,
    symbols: &[u8],
) -> Parts {
    let shape = model.shape();
    let (mut parts, rim) = (Parts::of(model), border(shape));
    let needed =
        shape.symbols.of(Kind::Some).filter(|it| !parts.holds(*it) && !symbols.contains(it));
    let symbols = Vec::from_iter(symbols.iter().copied().chain(needed));
    let exhibits = symbols.len() + parts.spots.len() - 2;
    let across = exhibits.isqrt() + usize::from(exhibits.isqrt().pow(2) < exhibits);
    let [_, least @ ..] = shape.least_sides();
    let side = (2 * across + 1).max(2);
    let [height, width] = least.map(|least| side.max(least.saturating_sub(2 * rim)));
    let [height, width] = [height.max(rows), width.max(cols)];
    let stand = |index: usize| Pos { row: index / across * 2 + 1, col: index % across * 2 + 1 };

    parts.layers = vec![Grid::filled(Size { height, width }, shape.open); layers];
    for (index, &symbol) in symbols.iter().enumerate() {
        parts.layers[0][stand(index)] = symbol;
    }
    for (index, spot) in parts.spots.iter_mut().enumerate() {
        (spot.layer, spot.pos) = match index {
            START => (0, Pos { row: 0, col: 0 }),
            GOAL => (layers - 1, Pos { row: height - 1, col: width - 1 }),
            _ => (0, stand(symbols.len() + index - 2)),
        };
    }
    parts
}

/// The legal case that `parts` make with the parameters of `model`, once they have any border.
pub(super) fn finished(mut parts: Parts, model: &Case) -> Option<Case> {
    let (shape, rim) = (model.shape(), border(model.shape()));
    if rim > 0 {
        let inside = |pos: Pos| Pos { row: pos.row + rim, col: pos.col + rim };
        parts = parts.reshaped(|ground| ground.framed(shape.wall), inside);
    }
    parts.into_case(model).ok()?.mended()
}
