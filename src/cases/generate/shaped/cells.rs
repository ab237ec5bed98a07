//! The cells of a case: a terrain, and on it the symbols and points.

use crate::cases::generate::terrain::Terrain;
use crate::model::{COL, Draft, Grid, Header, Kind, LAYER, Pos, ROW, Shape, Size};
use crate::support::random::Random;

/// A well-formed draft with this `header`, and the *barrier*: the symbol that the terrain's pattern
/// is drawn in. A puzzle without walls has another of its symbols stand in for them.
pub(super) fn fill(
    random: &mut Random<'_>,
    shape: &Shape,
    header: Header,
    terrain: Terrain,
) -> (Draft, u8) {
    let others = shape.symbols.iter().skip(1).filter(|symbol| symbol.kind <= Kind::Some);
    let others: Vec<_> = others.map(|symbol| symbol.code).collect();
    let barrier = match shape.has_grid() && !others.is_empty() {
        true if shape.has_walls() => shape.wall,
        true => random.pick(&others),
        false => shape.open,
    };
    let grid = Grid::filled(header.size(), if shape.walled { shape.wall } else { shape.open });
    let mut canvas = Canvas { random, shape, draft: Draft { header, grid }, barrier, last: None };
    if shape.has_grid() {
        canvas.lay(terrain);
        canvas.place_counted_symbols();
    }
    canvas.place_points();
    if shape.has_grid() {
        canvas.scatter_special_symbols();
        canvas.mix(Kind::Open);
        canvas.mix(Kind::Wall);
    }
    (canvas.draft, barrier)
}

struct Canvas<'a, 'r> {
    random: &'a mut Random<'r>,
    shape: &'a Shape,
    draft: Draft,
    barrier: u8,
    /// Where the last marker or point was put.
    last: Option<Pos>,
}

impl Canvas<'_, '_> {
    /// Draws the terrain in each layer, inside any border.
    fn lay(&mut self, terrain: Terrain) {
        let ([layers, rows, cols], rim) = (self.draft.header.sides, self.shape.rim());
        let size =
            Size { height: rows.saturating_sub(2 * rim), width: cols.saturating_sub(2 * rim) };
        // Where floors alternate with ceilings that have few holes, a route must cross every floor.
        let has_ceilings = self.random.one_in(4);
        for layer in (0..layers).filter(|_| size.area() > 0) {
            let terrain =
                if has_ceilings && layer % 2 == 1 { Terrain::Noise(85, 100) } else { terrain };
            let part = terrain.build(self.random, size, [self.shape.open, self.barrier]);
            self.draft.grid.paste(&part, self.draft.header.pos([layer, rim, rim]));
        }
    }

    fn place_counted_symbols(&mut self) {
        let symbols = &self.shape.symbols;
        let mut needed: Vec<_> =
            symbols.iter().flat_map(|it| std::iter::repeat_n(it.code, it.kind.fewest())).collect();
        let pairs = self.palette(Kind::Pairs);
        let room = self.inner_cells().saturating_sub(needed.len()) / 2;
        needed.reverse();
        needed.extend(pairs.into_iter().take(room).flat_map(|code| [code; 2]));
        let mut taken = Vec::new();
        for code in needed {
            let pos = self.next_place(|canvas, pos| canvas.is_inside(pos) && !taken.contains(&pos));
            self.draft.grid[pos] = code;
            taken.push(pos);
        }
    }

    fn place_points(&mut self) {
        for index in 0..self.shape.points.len() {
            let pos = match self.last {
                Some(last) if self.random.one_in(12) => last,
                _ => self.next_place(Self::is_inside),
            };
            self.draft.header.points[index] = self.draft.header.coordinates(pos);
            if self.shape.is_wall(self.draft.grid[pos]) {
                self.draft.grid[pos] = self.shape.open;
            }
        }
    }

    fn inner_cells(&self) -> usize {
        let (sides, rims) = (self.draft.header.sides, 2 * self.shape.rim());
        sides[LAYER] * sides[ROW].saturating_sub(rims) * sides[COL].saturating_sub(rims)
    }

    fn is_inside(&self, pos: Pos) -> bool {
        !(self.shape.walled && self.draft.header.is_in_border(pos))
    }

    /// A place that `is_fit`, of which there must be one. It may touch the last, lie in line with it,
    /// be as far from it as the barriers allow, or be in a corner.
    fn next_place(&mut self, is_fit: impl Fn(&Self, Pos) -> bool) -> Pos {
        let (size, rim) = (self.draft.grid.size(), self.shape.rim());
        let mut anywhere = size.pos(self.random.below(size.area()));
        for _ in 0..8 {
            if !is_fit(self, anywhere) || self.draft.grid[anywhere] != self.shape.open {
                anywhere = size.pos(self.random.below(size.area()));
            }
        }
        let last = self.last.unwrap_or(anywhere);
        let wanted = match self.random.below(16) {
            0 => self.draft.grid.neighbours(last).nth(self.random.below(4)).unwrap_or(anywhere),
            1 if self.random.one_in(2) => Pos { row: last.row, ..anywhere },
            1 => Pos { col: last.col, ..anywhere },
            2 | 3 => Pos {
                row: self.random.pick(&[rim, size.height - 1 - rim]),
                col: self.random.pick(&[rim, size.width - 1 - rim]),
            },
            // A search for each of many symbols would take long on a large grid.
            4..9 if size.area() * self.shape.symbols.iter().count() < 1 << 26 => {
                self.draft.grid.distances(last, self.obstacle()).farthest()
            }
            _ => anywhere,
        };
        let onward = (0..size.area())
            .map(|step| size.pos((anywhere.row * size.width + anywhere.col + step) % size.area()));
        let pos = [wanted]
            .into_iter()
            .chain(onward)
            .find(|&pos| is_fit(self, pos))
            .expect("the grid has room");
        self.last = Some(pos);
        pos
    }

    /// Some symbols of one kind: often few, and often neighbours in their list. A door's letter
    /// mostly comes with its key's.
    fn palette(&mut self, kind: Kind) -> Vec<u8> {
        let all: Vec<_> = self.shape.symbols.of(kind).collect();
        if all.is_empty() {
            return all;
        }
        let count =
            if self.random.one_in(4) { all.len() } else { self.random.any_magnitude(1, all.len()) };
        let mut palette: Vec<_> = match self.random.below(4) {
            0 => all[..count].to_vec(),
            1 => all[all.len() - count..].to_vec(),
            2 => all[self.random.below(all.len() - count + 1)..][..count].to_vec(),
            _ => (0..count).map(|_| self.random.pick(&all)).collect(),
        };
        if !self.random.one_in(8) {
            let partners = palette.iter().filter_map(|&code| self.shape.symbols.partner(code));
            palette.extend(Vec::from_iter(partners.filter(|it| it.kind == kind).map(|it| it.code)));
        }
        palette.sort_unstable();
        palette.dedup();
        palette
    }

    /// Puts none, a few or a great many of the symbols that may stand any number of times.
    fn scatter_special_symbols(&mut self) {
        let mut palette = self.palette(Kind::Other);
        palette.extend(self.shape.symbols.of(Kind::Some));
        let (size, open) = (self.draft.grid.size(), self.shape.open);
        let count = match self.random.below(8) {
            _ if palette.is_empty() => 0,
            0 => 0,
            1 => self.random.between(1, 2),
            2 | 3 => palette.len() * self.random.between(1, 2),
            4 => self.random.any_magnitude(1, size.area()),
            5 | 6 => size.area() * self.random.between(5, 40) / 100,
            _ => size.area() * self.random.between(40, 300) / 100,
        };
        // Symbols in place of barriers are the gates of a maze.
        let covered = if self.shape.is_wall(self.barrier) && self.random.one_in(6) {
            self.barrier
        } else {
            open
        };
        let mut random = self.random.fork();
        for &code in palette.iter().cycle().take(count) {
            let mut tries =
                (0..if count < 64 { 8 } else { 1 }).map(|_| size.pos(random.below(size.area())));
            if let Some(pos) =
                tries.find(|&pos| self.draft.grid[pos] == covered && self.is_inside(pos))
            {
                self.draft.grid[pos] = code;
            }
        }
    }

    /// Turns the first symbol of this `kind` into a mix of several: noise, a ramp, or slopes on which
    /// cells differ little from their neighbours, as heights do.
    fn mix(&mut self, kind: Kind) {
        let Some(first) = self.shape.symbols.of(kind).next() else { return };
        if self.shape.symbols.of(kind).count() == 1 || self.random.one_in(8) {
            return;
        }
        let is_ramp = kind == Kind::Open && self.random.one_in(5);
        let mut palette =
            if is_ramp { self.shape.symbols.of(kind).collect() } else { self.palette(kind) };
        palette.sort_by_key(|&code| self.shape.symbols[code].value);
        if is_ramp {
            return self.ramp(&palette);
        }
        let is_sloped = self.random.one_in(3);
        let (rarity, mut random) = (self.random.pick(&[1, 1, 1, 2, 6]), self.random.fork());
        let width = self.draft.grid.size().width;
        let (mut above, mut level) = (vec![None; width], random.below(palette.len()));
        for (cell, col) in self.draft.grid.cells_mut().iter_mut().zip((0..width).cycle()) {
            level = match above[col] {
                _ if !is_sloped => random.below(palette.len()),
                Some(above) if col == 0 || random.one_in(2) => above + random.below(3),
                _ => level + random.below(3),
            }
            .saturating_sub(usize::from(is_sloped))
            .min(palette.len() - 1);
            above[col] = Some(level);
            if *cell == first && (is_sloped || random.one_in(rarity)) {
                *cell = palette[level];
            }
        }
    }

    /// Lets the ground rise through `palette` with each step from one end, and fall again. In a maze
    /// that gives a long way downhill, and on open ground a great many.
    fn ramp(&mut self, palette: &[u8]) {
        let (size, top) = (self.draft.grid.size(), palette.len() - 1);
        let (anywhere, phase) = (self.random.below(size.area()), self.random.pick(&[0, top]));
        let (grid, barrier) = (&self.draft.grid, self.obstacle());
        let distances =
            grid.distances(grid.distances(size.pos(anywhere), barrier).farthest(), barrier);
        for pos in size.positions() {
            if let Some(steps) = distances.to(pos)
                && self.draft.grid[pos] == self.shape.open
            {
                let level = top.abs_diff((steps as usize + phase) % (2 * top).max(1));
                self.draft.grid[pos] = palette[level];
            }
        }
    }

    /// The symbol that ways through the terrain go round.
    fn obstacle(&self) -> u8 {
        if self.barrier == self.shape.open { self.shape.wall } else { self.barrier }
    }
}
