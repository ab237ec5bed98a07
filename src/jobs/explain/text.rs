//! Routes drawn with characters.

use crate::model::{AnyPuzzle, Case, Grid, Panel, Pos, Route, Step};
use crate::support::text::table;

/// A line through a cell, by the sides that it crosses: 1 up, 2 right, 4 down, 8 left.
const LINES: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// Drawings stand side by side if they fit this many columns.
const PAGE_WIDTH: usize = 96;

/// A report lists the steps of a route only up to this many.
const BRIEF_STEPS: usize = 16;

/// The drawings, and the steps of any route that has them.
pub(crate) fn full<P: AnyPuzzle>(case: &Case<P>, routes: &[Route]) -> String {
    draw(case, routes, usize::MAX)
}

/// The same, without long lists of steps.
pub(crate) fn brief<P: AnyPuzzle>(case: &Case<P>, routes: &[Route]) -> String {
    draw(case, routes, BRIEF_STEPS)
}

fn draw<P: AnyPuzzle>(case: &Case<P>, routes: &[Route], most_steps: usize) -> String {
    let drawings: Vec<_> = routes.iter().map(|route| drawing(case, route)).collect();
    let width: usize =
        routes.iter().map(|route| route.title.len().max(case.grid().size().width) + 2).sum();
    let mut parts = if width <= PAGE_WIDTH {
        let line = |line: usize| drawings.iter().map(|drawing| drawing[line].clone()).collect();
        vec![table(&(0..=case.grid().size().height).map(line).collect::<Vec<_>>(), &[])]
    } else {
        drawings.iter().map(|drawing| drawing.join("\n")).collect()
    };
    parts.extend(
        routes.iter().filter(|route| (1..=most_steps).contains(&route.steps.len())).map(steps),
    );
    parts.join("\n\n")
}

/// The title, and then the rows.
fn drawing<P: AnyPuzzle>(case: &Case<P>, route: &Route) -> Vec<String> {
    let mut sides = Grid::filled(case.grid().size(), 0);
    for &[a, b] in route.squares.array_windows().filter(|[a, b]| a != b) {
        let (forth, back) = if a.col == b.col { (4, 1) } else { (2, 8) };
        sides[a.min(b)] |= forth;
        sides[a.max(b)] |= back;
    }
    let character = |(&cell, &sides): (&u8, &u8)| {
        if cell == case.shape().open && sides != 0 {
            LINES[usize::from(sides)]
        } else {
            cell.into()
        }
    };
    let rows = case
        .grid()
        .rows()
        .zip(sides.rows())
        .map(|(cells, sides)| cells.iter().zip(sides).map(character).collect());
    [route.title.clone()].into_iter().chain(rows).collect()
}

fn steps(route: &Route) -> String {
    // With a panel, a step is a second on the clock that rotates it.
    let titles = match route.steps[0].panel {
        Some(_) => ["second", "action", "row", "column", "panel afterwards"],
        None => ["step", "action", "row", "column", ""],
    };
    let mut rows = vec![titles.map(String::from).to_vec()];
    for (index, (Pos { row, col }, Step { action, panel })) in
        route.squares.iter().zip(&route.steps).enumerate()
    {
        let [index, row, col] = [index, row + 1, col + 1].map(|number| number.to_string());
        rows.push(vec![
            index,
            action.to_string(),
            row,
            col,
            panel.map(buttons).unwrap_or_default(),
        ]);
    }
    table(&rows, &[0, 2, 3])
}

fn buttons(panel: Panel) -> String {
    let button =
        |(slot, name)| if slot == panel.cursor { format!("[{name}]") } else { format!(" {name} ") };
    panel.buttons.iter().enumerate().map(button).collect::<String>()
        + if panel.has_rotated { "  (rotated)" } else { "" }
}
