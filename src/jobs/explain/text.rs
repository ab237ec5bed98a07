//! Routes drawn with characters.

use crate::model::{AnyPuzzle, Case, Grid, Panel, Pos, Route, Size, Step};
use crate::support::text::{counted, table};

/// A line through a cell, by the sides that it crosses: 1 up, 2 right, 4 down, 8 left.
const LINES: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// A block of cells that no route crosses, from one with no walls to one that is all wall.
const SHADES: [char; 5] = ['.', '░', '▒', '▓', '█'];

/// Drawings stand side by side if they fit this many columns. A large grid is scaled down to it.
const PAGE_WIDTH: usize = 96;

/// A grid with a longer side is drawn with a block of cells in each character.
const LONGEST_DRAWN: usize = 256;

/// A report lists the steps of a route only up to this many.
const BRIEF_STEPS: usize = 16;

/// Of a route with more steps than the first number, only the second number are listed at each end.
const LISTED_STEPS: (usize, usize) = (100_000, 100);

/// The drawings, and the steps of any route that has more to say of them. With no route it is the
/// grid alone.
pub(crate) fn full<P: AnyPuzzle>(case: &Case<P>, routes: &[Route]) -> String {
    draw(case, routes, usize::MAX)
}

/// The same, without long lists of steps.
pub(crate) fn brief<P: AnyPuzzle>(case: &Case<P>, routes: &[Route]) -> String {
    draw(case, routes, BRIEF_STEPS)
}

fn draw<P: AnyPuzzle>(case: &Case<P>, routes: &[Route], most_steps: usize) -> String {
    let scale = Scale::of(case.grid().size());
    let titled =
        |route: &Route| [vec![route.title.clone()], drawing(case, scale, Some(route))].concat();
    let drawings: Vec<_> = routes.iter().map(titled).collect();
    let width: usize =
        routes.iter().map(|route| route.title.len().max(scale.drawn.width) + 2).sum();
    let mut parts = Vec::from_iter(scale.legend());
    if routes.is_empty() {
        parts.push(drawing(case, scale, None).join("\n"));
    } else if width <= PAGE_WIDTH {
        let line = |line: usize| drawings.iter().map(|drawing| drawing[line].clone()).collect();
        parts.push(table(&(0..=scale.drawn.height).map(line).collect::<Vec<_>>(), &[]));
    } else {
        parts.extend(drawings.iter().map(|drawing| drawing.join("\n")));
    }
    parts.extend(routes.iter().filter_map(|route| steps(route, most_steps)));
    parts.join("\n\n")
}

/// How the cells of a grid are gathered into the characters of its drawing.
#[derive(Clone, Copy)]
struct Scale {
    /// The cells in one character.
    block: Size,
    /// The characters of the drawing.
    drawn: Size,
}

impl Scale {
    fn of(Size { height, width }: Size) -> Self {
        // A character is about twice as tall as it is wide.
        let block = match height.max(width) {
            ..=LONGEST_DRAWN => Size { height: 1, width: 1 },
            _ => {
                Size { height: height.div_ceil(PAGE_WIDTH / 2), width: width.div_ceil(PAGE_WIDTH) }
            }
        };
        Self {
            block,
            drawn: Size {
                height: height.div_ceil(block.height),
                width: width.div_ceil(block.width),
            },
        }
    }

    fn place(self, cell: Pos) -> Pos {
        Pos { row: cell.row / self.block.height, col: cell.col / self.block.width }
    }

    fn legend(self) -> Option<String> {
        let (rows, columns) =
            (counted(self.block.height, "row"), counted(self.block.width, "column"));
        (self.block.area() > 1).then(|| {
            format!("Each character stands for {rows} and {columns}, and is darker for more walls.")
        })
    }
}

/// The rows of the drawing.
fn drawing<P: AnyPuzzle>(case: &Case<P>, scale: Scale, route: Option<&Route>) -> Vec<String> {
    let (grid, shape) = (case.grid(), case.shape());
    let (mut sides, mut before) = (Grid::filled(scale.drawn, 0), None);
    for here in route.into_iter().flat_map(Route::visits).map(|(square, _)| scale.place(square)) {
        if let Some(before) = before.replace(here).filter(|&before| before != here) {
            let (forth, back) = if before.col == here.col { (4, 1) } else { (2, 8) };
            sides[here.min(before)] |= forth;
            sides[here.max(before)] |= back;
        }
    }
    let character = |place: Pos| {
        let marker = case.markers().iter().find(|&&marker| scale.place(marker) == place);
        match (marker, sides[place]) {
            (Some(&marker), _) => grid[marker].into(),
            (None, sides)
                if scale.block.area() == 1 && (sides == 0 || grid[place] != shape.open) =>
            {
                grid[place].into()
            }
            (None, 0) => shade(grid, shape.wall, scale.block, place),
            (None, sides) => LINES[usize::from(sides)],
        }
    };
    let row = |row| (0..scale.drawn.width).map(|col| character(Pos { row, col })).collect();
    (0..scale.drawn.height).map(row).collect()
}

/// The character for the block at `place`, by its share of walls.
fn shade(grid: &Grid, wall: u8, block: Size, place: Pos) -> char {
    let rows = grid.rows().skip(place.row * block.height).take(block.height);
    let cells = rows.flat_map(|row| row[place.col * block.width..].iter().take(block.width));
    let (walls, all) =
        cells.fold((0, 0), |(walls, all), &cell| (walls + usize::from(cell == wall), all + 1));
    SHADES[if walls == all { SHADES.len() - 1 } else { (3 * walls).div_ceil(all) }]
}

/// The table of a route's steps, if it has any to list and no more than `most`.
fn steps(route: &Route, most: usize) -> Option<String> {
    // With a panel, a step is a second on the clock that rotates it.
    let titles = match route.visits().next()?.1?.panel {
        Some(_) => ["second", "action", "row", "column", "panel afterwards"],
        None => ["step", "action", "row", "column", ""],
    };
    let count =
        Some(route.visits().take(most.saturating_add(1)).count()).filter(|&count| count <= most)?;
    let skipped =
        if count > LISTED_STEPS.0 { LISTED_STEPS.1..count - LISTED_STEPS.1 } else { 0..0 };
    let mut rows = vec![titles.map(String::from).to_vec()];
    for (index, (Pos { row, col }, step)) in route.visits().enumerate() {
        if !skipped.contains(&index) {
            let Step { action, panel } = step?;
            let [index, row, col] = [index, row + 1, col + 1].map(|number| number.to_string());
            rows.push(vec![
                index,
                action.into_owned(),
                row,
                col,
                panel.map(buttons).unwrap_or_default(),
            ]);
        } else if index == skipped.start {
            let gap = format!("({} left out)", counted(skipped.len(), "step"));
            rows.push(["…", "", "", "", &gap].map(String::from).to_vec());
        }
    }
    Some(table(&rows, &[0, 2, 3]))
}

fn buttons(panel: Panel) -> String {
    let button =
        |(slot, name)| if slot == panel.cursor { format!("[{name}]") } else { format!(" {name} ") };
    panel.buttons.iter().enumerate().map(button).collect::<String>()
        + if panel.has_rotated { "  (rotated)" } else { "" }
}
