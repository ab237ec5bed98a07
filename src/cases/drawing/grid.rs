//! A grid in characters, with a route on it or a number in each cell.

use rustc_hash::FxHashMap;

use crate::model::{Case, Grid, Header, Kind, LAYER, Pos, ROW, Route, Shape, Size};
use crate::support::text::{counted, inert, quoted};

/// A line through a cell, by the sides that it crosses: 1 up, 2 right, 4 down, 8 left.
const LINES: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// Beside the sides of [`LINES`]: a jump begins or ends in the cell.
const JUMP: u8 = 16;

/// A block of cells that no route crosses, from one with no walls to one that is all wall.
const SHADES: [char; 5] = ['.', '░', '▒', '▓', '█'];

/// Drawings stand side by side if they fit this many columns. A large grid is scaled down to it.
pub(super) const PAGE_WIDTH: usize = 96;

/// A grid with a longer side is drawn with a block of cells in each character.
const LONGEST_DRAWN: usize = 256;

/// How the cells of a grid are gathered into the characters of its drawing.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The cells in one character.
    block: Size,
    /// The characters of the drawing.
    drawn: Size,
}

impl Scale {
    pub(super) fn of(header: &Header) -> Self {
        let size @ Size { height, width } = header.size();
        let are_layers_few = size.area() <= LONGEST_DRAWN * LONGEST_DRAWN;
        let rows = if are_layers_few { header.sides[ROW] } else { height };
        // A character is about twice as tall as it is wide.
        let block = match rows.max(width) {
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

    /// Whether a character stands for more than one cell.
    pub(super) fn is_reduced(self) -> bool {
        self.block.area() > 1
    }

    pub(super) fn legend(self) -> Option<String> {
        let (rows, columns) =
            (counted(self.block.height, "row"), counted(self.block.width, "column"));
        self.is_reduced().then(|| {
            format!("Each character stands for {rows} and {columns}, and is darker for more walls.")
        })
    }
}

/// Whether a move is one four-way step within a layer, or stays put.
pub(super) fn is_a_step(header: &Header, from: Pos, to: Pos) -> bool {
    from.manhattan(to) <= 1 && from.row / header.sides[ROW] == to.row / header.sides[ROW]
}

/// For each point, the character that marks it: its initial, unless that could be misread.
fn point_marks(shape: &Shape) -> impl Iterator<Item = char> {
    let initial = |name: &String| name.chars().next().unwrap_or_default().to_ascii_uppercase();
    shape.points.iter().map(initial).map(move |mark| {
        let is_taken = shape.symbols.iter().any(|symbol| symbol.text.starts_with(mark))
            || shape.points.iter().filter(|name| initial(name) == mark).count() > 1;
        if is_taken { '◆' } else { mark }
    })
}

/// What the marks of the points stand for, if there are any.
pub(super) fn legend_of_points(shape: &Shape) -> Option<String> {
    let marks = point_marks(shape).zip(&shape.points);
    let marks = Vec::from_iter(marks.map(|(mark, name)| format!("{mark} marks {}", quoted(name))));
    (!marks.is_empty()).then(|| marks.join(", and ") + ".")
}

/// The rows of the grid with `route` on it. `wash` may give a character for an open cell beside it.
pub(super) fn with_route(
    case: &Case,
    scale: Scale,
    route: Option<&Route>,
    wash: impl Fn(usize) -> Option<char>,
) -> Vec<String> {
    let (grid, shape, header) = (case.grid(), case.shape(), case.header());
    let (mut sides, mut last) = (Grid::filled(scale.drawn, 0), None);
    for (square, _) in route.into_iter().flat_map(Route::visits) {
        let Some(from) = last.replace(square) else { continue };
        let (before, here) = (scale.place(from), scale.place(square));
        if !is_a_step(header, from, square) {
            sides[before] |= JUMP;
            sides[here] |= JUMP;
        } else if before != here {
            let (forth, back) = if before.col == here.col { (4, 1) } else { (2, 8) };
            sides[here.min(before)] |= forth;
            sides[here.max(before)] |= back;
        }
    }

    let facts = case.facts();
    let symbol =
        |pos: Pos| String::from_iter(facts.text(grid.size().place(pos)).chars().map(inert));
    let points = header.points.iter().map(|&point| header.pos(point)).zip(point_marks(shape));
    let points = points.filter(|&(pos, _)| grid[pos] == shape.open || scale.is_reduced());
    let markers = case.markers().iter().map(|&marker| (marker, symbol(marker)));
    let mut marks = FxHashMap::default();
    for (pos, mark) in markers.chain(points.map(|(pos, mark)| (pos, mark.to_string()))) {
        marks.entry(scale.place(pos)).or_insert(mark);
    }
    let cell = |place: Pos| {
        let first = Pos { row: place.row * scale.block.height, col: place.col * scale.block.width };
        let washed = || wash(grid.size().place(first));
        match (marks.get(&place), sides[place], scale.block.area()) {
            (Some(mark), ..) => mark.clone(),
            (None, _, 1) if grid[place] != shape.open || shape.wide.is_some() => symbol(place),
            (None, 0, 1) => washed().map_or_else(|| symbol(place), String::from),
            (None, 0, _) => washed().unwrap_or_else(|| shade(case, scale.block, first)).into(),
            (None, JUMP.., _) => '•'.into(),
            (None, sides, _) => LINES[usize::from(sides)].into(),
        }
    };
    let is_spaced = shape.spaced && !scale.is_reduced();
    lay_out(case, scale, is_spaced, cell, |place| if sides[place] & 8 == 0 { ' ' } else { '─' })
}

/// The rows of the grid with a `number` in each place that has one, if that fits the page.
pub(super) fn with_numbers(
    case: &Case,
    scale: Scale,
    number: impl Fn(usize) -> Option<i64>,
) -> Option<Vec<String>> {
    let (grid, shape) = (case.grid(), case.shape());
    if scale.is_reduced() {
        return None;
    }
    let cell = |pos: Pos| match number(grid.size().place(pos)) {
        Some(number) => number.to_string(),
        None => if shape.symbols.is(grid[pos], Kind::Wall) { "█" } else { "·" }.to_owned(),
    };
    let rows = lay_out(case, scale, true, cell, |_| ' ');
    rows.iter().all(|row| row.chars().count() <= PAGE_WIDTH).then_some(rows)
}

/// Sets the cells in columns of one width, each after as much of its `filler` as that takes, and
/// each layer under its number.
fn lay_out(
    case: &Case,
    scale: Scale,
    is_spaced: bool,
    cell: impl Fn(Pos) -> String,
    filler: impl Fn(Pos) -> char,
) -> Vec<String> {
    let cells = Vec::from_iter(scale.drawn.positions().map(cell));
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let (header, first) = (case.header(), case.shape().count_from);
    let has_layers = header.sides[LAYER] > 1 && !scale.is_reduced();
    let mut lines = Vec::new();
    for (row, cells) in cells.chunks(scale.drawn.width).enumerate() {
        if has_layers && row % header.sides[ROW] == 0 {
            lines.push(format!("layer {}", (row / header.sides[ROW]) as i64 + first));
        }
        let mut line = String::new();
        for (col, cell) in cells.iter().enumerate() {
            let gap = width - cell.chars().count() + usize::from(is_spaced && col > 0);
            line.extend(std::iter::repeat_n(filler(Pos { row, col }), gap).chain(cell.chars()));
        }
        lines.push(line);
    }
    lines
}

/// The character for the block that begins at `first`, by its share of walls.
fn shade(case: &Case, block: Size, first: Pos) -> char {
    let rows = case.grid().rows().skip(first.row).take(block.height);
    let cells = rows.flat_map(|row| row[first.col..].iter().take(block.width));
    let shape = case.shape();
    let (walls, all) = cells
        .fold((0, 0), |(walls, all), &cell| (walls + usize::from(shape.is_wall(cell)), all + 1));
    SHADES[if walls == all { SHADES.len() - 1 } else { (3 * walls).div_ceil(all) }]
}
