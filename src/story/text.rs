//! Routes drawn with characters.

use super::{Controls, Track};
use crate::case::Case;
use crate::grid::{Grid, Pos};
use crate::puzzle::Puzzle;
use crate::words::table;

/// A line through a cell, by the sides that it crosses: 1 up, 2 right, 4 down, 8 left.
const LINES: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// Drawings stand side by side if they fit this many columns.
const PAGE_WIDTH: usize = 96;

/// A report lists the steps of a route only up to this many.
const BRIEF_STEPS: usize = 16;

/// The drawings, and the steps of any route with a panel.
pub(crate) fn full<P: Puzzle>(case: &Case<P>, tracks: &[Track]) -> String {
    told(case, tracks, usize::MAX)
}

/// The same, without long lists of steps.
pub(crate) fn brief<P: Puzzle>(case: &Case<P>, tracks: &[Track]) -> String {
    told(case, tracks, BRIEF_STEPS)
}

fn told<P: Puzzle>(case: &Case<P>, tracks: &[Track], most_steps: usize) -> String {
    let drawings: Vec<_> = tracks.iter().map(|track| drawing(case, track)).collect();
    let width: usize =
        tracks.iter().map(|track| track.title.len().max(case.grid().size().width) + 2).sum();
    let mut parts = if width <= PAGE_WIDTH {
        let line = |line: usize| drawings.iter().map(|drawing| drawing[line].clone()).collect();
        vec![table(&(0..=case.grid().size().height).map(line).collect::<Vec<_>>(), &[])]
    } else {
        drawings.iter().map(|drawing| drawing.join("\n")).collect()
    };
    parts.extend(
        tracks.iter().filter(|track| (1..=most_steps).contains(&track.controls.len())).map(steps),
    );
    parts.join("\n\n")
}

/// The title, and then the rows.
fn drawing<P: Puzzle>(case: &Case<P>, track: &Track) -> Vec<String> {
    let mut sides = Grid::filled(case.grid().size(), 0);
    for &[a, b] in track.squares.array_windows().filter(|[a, b]| a != b) {
        let (forth, back) = if a.col == b.col { (4, 1) } else { (2, 8) };
        sides[a.min(b)] |= forth;
        sides[a.max(b)] |= back;
    }
    let character = |(&cell, &sides): (&u8, &u8)| {
        if cell == P::FORMAT.open && sides != 0 { LINES[usize::from(sides)] } else { cell.into() }
    };
    let rows = case
        .grid()
        .rows()
        .zip(sides.rows())
        .map(|(cells, sides)| cells.iter().zip(sides).map(character).collect());
    [track.title.clone()].into_iter().chain(rows).collect()
}

fn steps(track: &Track) -> String {
    let mut rows =
        vec![["second", "action", "row", "column", "panel afterwards"].map(String::from).to_vec()];
    for (second, (Pos { row, col }, controls)) in
        track.squares.iter().zip(&track.controls).enumerate()
    {
        rows.push(vec![
            second.to_string(),
            controls.action.to_owned(),
            (row + 1).to_string(),
            (col + 1).to_string(),
            panel(controls),
        ]);
    }
    table(&rows, &[0, 2, 3])
}

fn panel(controls: &Controls) -> String {
    let button = |(slot, name)| {
        if slot == controls.cursor { format!("[{name}]") } else { format!(" {name} ") }
    };
    controls.buttons.iter().enumerate().map(button).collect::<String>()
        + if controls.has_rotated { "  (rotated)" } else { "" }
}
