//! From a recipe to its large case, and to all that is known of that case.

use super::corridor::ahead;
use super::parts::{GOAL, START, border, filling, rim};
use super::{Corridor, Recipe};
use crate::model::{Answer, Case, Engine, Failure, Grid, Heading, InputError, Pos, Size};
use crate::support::random::Random;

/// The searches of a recipe start from up to this many cells of the body, each of which costs a
/// plain search of it.
const MOST_SOURCES: usize = 8;

/// A large case, with the parts from which its answers follow.
pub(crate) struct Built {
    pub(crate) case: Case,
    /// The body as a case of its own, turned as it lies in the large one. Only a puzzle whose answers
    /// follow from that of the body has it.
    body: Option<Case>,
    /// Where the body's top left cell lies.
    offset: Pos,
    corridor: Corridor,
    /// One cell of each leg of the corridor, with the steps from it to the body's start.
    milestones: Vec<(Pos, u32)>,
    /// How many searches the recipe asks for.
    searches: usize,
}

/// Two open cells of a map, and the fewest steps between them.
pub(crate) type Search = ([Pos; 2], Option<u32>);

impl Recipe {
    /// The size of one layer of the large case.
    pub(crate) fn size(&self) -> Size {
        let (Size { height, width }, [top, left, bottom, right]) =
            (self.turn().size(self.upright_size()), self.steps.pad);
        let (shape, borders) = (self.shape(), 2 * border(self.shape()));
        let [_, fewest_rows, fewest_cols] = shape.least_sides();
        let height = height.saturating_add(top + bottom + borders).max(fewest_rows);
        let width = width.saturating_add(left + right + borders).max(fewest_cols);
        let side = if shape.square { height.max(width) } else { 0 };
        Size { height: height.max(side), width: width.max(side) }
    }

    /// The size of the corridor and the body below it, before they are turned and padded.
    fn upright_size(&self) -> Size {
        let corridor = Corridor::size(self.steps.corridor, self.steps.apart[0], rim(self.shape()));
        let body = self.body_size();
        Size {
            height: body.height.saturating_add(corridor.height),
            width: corridor.width.max(body.width),
        }
    }

    pub(crate) fn corridor(&self) -> Corridor {
        Corridor::new(self.steps.corridor, self.steps.apart[0], rim(self.shape()))
    }

    fn turn(&self) -> Turn {
        let [mirrors, flips, transposes] = [1, 2, 4].map(|bit| self.steps.turn[0] & bit != 0);
        Turn { mirrors, flips, transposes }
    }

    /// The cases that stand before the large one.
    pub(crate) fn repeated(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().cycle().take(self.cases.len() * self.repeats())
    }

    /// Every case of the recipe's file. The recipe must have been read, or built before.
    pub(crate) fn file(&self) -> Vec<Case> {
        let large = self.build().expect("the recipe has been built before").case;
        self.repeated().cloned().chain([large]).collect()
    }

    /// Builds the large case. That of a puzzle file can come out ill-formed, as when two pieces land
    /// on one cell, and it need not keep the promises.
    pub(crate) fn build(&self) -> Result<Built, InputError> {
        let (shape, turn, core) = (self.shape(), self.turn(), self.core());
        let (upright, body_size) = (self.upright_size(), self.body_size());
        let turned = self.body().reshaped(|grid| turn.grid(grid), |pos| turn.pos(pos, body_size));
        let body =
            core.puzzle().after_corridor.map(|_| turned.clone().into_case(core)).transpose()?;

        let [top, left] = [0, 1].map(|side| self.steps.pad[side] + border(shape));
        let placed = |pos: Pos| shifted(turn.pos(pos, upright), Pos { row: top, col: left });
        let [a, b] = [
            Pos { row: upright.height - body_size.height, col: 0 },
            Pos { row: upright.height - 1, col: body_size.width - 1 },
        ]
        .map(placed);
        let offset = Pos { row: a.row.min(b.row), col: a.col.min(b.col) };
        let padded = |body: &Grid| {
            let mut ground = Grid::filled(self.size(), filling(shape));
            ground.paste(body, offset);
            ground
        };
        let mut parts = turned.reshaped(padded, |pos| shifted(pos, offset));

        let (mut corridor, start) = (self.corridor(), &mut parts.spots[START]);
        corridor.turn(|heading| turn.heading(heading));
        if corridor.steps() > 0 {
            start.pos = placed(Corridor::start(self.steps.corridor, rim(shape)));
        }
        let milestones = dig(&mut parts.layers[start.layer], shape.open, start.pos, &corridor);
        if shape.enclosed {
            // The doors must be in the new border, so a shaft leads out from each. Both count as
            // corridor, since only the number of its steps matters to a walk.
            for door in &mut parts.spots {
                let unpadded = Pos { row: door.pos.row - top, col: door.pos.col - left };
                let outward = outward(unpadded, turn.size(upright));
                let steps =
                    dig_to_the_edge(&mut parts.layers[0], shape.open, &mut door.pos, outward);
                corridor.prepend(outward.opposite(), steps);
            }
        }
        self.furnish(&mut parts, &corridor);
        let ends = [START, GOAL].map(|end| (parts.spots[end].layer, parts.spots[end].pos));
        let mut draft = parts.into_draft(core);
        self.dig_to_the_ends(&mut draft, ends);
        let case = Case::of(core.puzzle(), draft)?;
        Ok(Built { case, body, offset, corridor, milestones, searches: self.steps.searches[0] })
    }
}

impl Built {
    /// The large case's answer. Where the puzzle has the arithmetic, it follows from the body and the
    /// corridor. Otherwise the `reference` for large cases searches the whole.
    pub(crate) fn answer(&self, reference: Option<&Engine>) -> Result<Answer, Failure> {
        let puzzle = self.case.puzzle();
        if let Some((after_corridor, body)) = puzzle.after_corridor.zip(self.body.as_ref()) {
            return Ok(after_corridor(&self.corridor.legs().collect::<Vec<_>>(), body)?);
        }
        (reference.expect("a puzzle with recipes has one").solve)(&self.case)
    }

    /// The recipe's searches between cells of the body and the corridor, with their known answers.
    /// A recipe that asks for fewer gets a prefix of the same list, which lets their number shrink.
    pub(crate) fn searches(&self) -> Vec<Search> {
        let Some(case) = &self.body else { return Vec::new() };
        let (body, wall, mut random) = (case.grid(), case.shape().wall, Random::seeded(0, 0));
        let size = body.size();
        let any_cell = |random: &mut Random<'_>| {
            let mut tries = (0..16)
                .map(|_| Pos { row: random.below(size.height), col: random.below(size.width) });
            tries.find(|&pos| body[pos] != wall).unwrap_or(case.markers()[1])
        };
        let source_count =
            if self.searches == 0 { 0 } else { ((1 << 20) / size.area()).clamp(1, MOST_SOURCES) };
        let sources: Vec<_> = (0..source_count)
            .map(|_| any_cell(&mut random))
            .map(|source| (shifted(source, self.offset), body.distances(source, wall)))
            .collect();
        let search = |_| {
            let (source, distances) = &sources[random.below(sources.len())];
            let milestone = |random: &mut Random<'_>| random.pick(&self.milestones);
            let ([from, to], steps) =
                match random.below(if self.milestones.is_empty() { 1 } else { 3 }) {
                    0 => {
                        let cell = any_cell(&mut random);
                        ([*source, shifted(cell, self.offset)], distances.to(cell))
                    }
                    1 => {
                        let ((cell, to_go), entrance) = (milestone(&mut random), case.markers()[0]);
                        ([*source, cell], distances.to(entrance).map(|steps| steps + to_go))
                    }
                    _ => {
                        let [(a, to_go_a), (b, to_go_b)] = [(); 2].map(|()| milestone(&mut random));
                        ([a, b], Some(to_go_a.abs_diff(to_go_b)))
                    }
                };
            (if random.one_in(2) { [from, to] } else { [to, from] }, steps)
        };
        (0..self.searches).map(search).collect()
    }
}

fn shifted(pos: Pos, by: Pos) -> Pos {
    Pos { row: pos.row + by.row, col: pos.col + by.col }
}

/// Opens the cells of `corridor`, from `here` on, and returns one cell of each leg with its steps to the end.
fn dig(grid: &mut Grid, open: u8, mut here: Pos, corridor: &Corridor) -> Vec<(Pos, u32)> {
    let (mut milestones, mut steps, mut random) =
        (Vec::new(), corridor.steps(), Random::seeded(0, 1));
    for leg in corridor.legs().filter(|leg| !leg.is_empty()) {
        let chosen = random.below(leg.len());
        for (index, &heading) in leg.iter().enumerate() {
            if index == chosen {
                milestones.push((here, steps - index as u32));
            }
            here = ahead(here, heading);
            grid[here] = open;
        }
        steps -= leg.len() as u32;
    }
    milestones
}

/// The way out of a door in the border of a grid of `size`.
fn outward(door: Pos, size: Size) -> Heading {
    match door {
        Pos { row: 0, .. } => Heading::Up,
        Pos { col: 0, .. } => Heading::Left,
        _ if door.row == size.height - 1 => Heading::Down,
        _ => Heading::Right,
    }
}

/// Moves `door` to the edge of `grid`, opens the cells that it leaves, and returns its steps.
fn dig_to_the_edge(grid: &mut Grid, open: u8, door: &mut Pos, heading: Heading) -> usize {
    let mut steps = 0;
    while grid.get(ahead(*door, heading)).is_some() {
        grid[*door] = open;
        (*door, steps) = (ahead(*door, heading), steps + 1);
    }
    steps
}

/// One of the eight ways to lay a rectangle down.
#[derive(Clone, Copy)]
struct Turn {
    mirrors: bool,
    flips: bool,
    transposes: bool,
}

impl Turn {
    fn size(self, size: Size) -> Size {
        if self.transposes { size.transposed() } else { size }
    }

    /// Where `pos` of a rectangle of `size` comes to lie.
    fn pos(self, pos: Pos, size: Size) -> Pos {
        let row = if self.flips { size.height - 1 - pos.row } else { pos.row };
        let col = if self.mirrors { size.width - 1 - pos.col } else { pos.col };
        if self.transposes { Pos { row: col, col: row } } else { Pos { row, col } }
    }

    fn heading(self, heading: Heading) -> Heading {
        let is_reversed = match heading {
            Heading::Left | Heading::Right => self.mirrors,
            Heading::Up | Heading::Down => self.flips,
        };
        let heading = if is_reversed { heading.opposite() } else { heading };
        if self.transposes { heading.transposed() } else { heading }
    }

    fn grid(self, grid: &Grid) -> Grid {
        if !(self.mirrors || self.flips || self.transposes) {
            return grid.clone();
        }
        let mut turned = Grid::filled(self.size(grid.size()), 0);
        for (row, cells) in grid.rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                turned[self.pos(Pos { row, col }, grid.size())] = cell;
            }
        }
        turned
    }
}
