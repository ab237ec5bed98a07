//! The points of a case: the cells that it names by their coordinates.

use crate::model::{Draft, Draw};

/// Puts each point inside any border, now and then on the marker or point before it. A wall under a
/// point is opened.
pub(super) fn place(draw: &mut Draw<'_>, Draft { header, grid }: &mut Draft) {
    let shape = draw.shape;
    for index in 0..shape.points.len() {
        let pos = match draw.placed.last() {
            Some(&last) if draw.random.one_in(12) => last,
            _ => draw
                .next_place(grid, |pos| !shape.is_sealed(header, pos))
                .expect("the grid has room"),
        };
        header.points[index] = header.coordinates(pos);
        if shape.is_wall(grid[pos]) {
            grid[pos] = shape.open;
        }
    }
}
