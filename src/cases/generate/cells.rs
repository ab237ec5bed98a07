//! The grid of a case: a terrain, and the puzzle's symbols on it.

use super::terrain::Terrain;
use crate::model::{Draw, Grid, Header, Kind, Shape, Size};
use crate::support::random::Random;

/// The symbol in which a terrain's pattern is drawn. That is the wall, or else any symbol that may
/// stand many times. A puzzle with neither gets open ground.
pub(super) fn barrier(random: &mut Random<'_>, shape: &Shape) -> u8 {
    match &shape.fillers()[..] {
        [] => shape.open,
        _ if shape.has_walls() => shape.wall,
        others => random.pick(others),
    }
}

/// A well-formed grid with the sides that `header` gives.
pub(super) fn fill(draw: &mut Draw<'_>, header: &Header) -> Grid {
    let shape = draw.shape;
    let grid = Grid::filled(header.size(), if shape.walled { shape.wall } else { shape.open });
    let mut canvas = Canvas { draw, shape, header, grid };
    if shape.has_grid() {
        canvas.lay_terrain();
        canvas.place_doors();
        canvas.place_counted_symbols();
        canvas.scatter_special_symbols();
        canvas.mix(Kind::Open);
        canvas.mix(Kind::Wall);
    }
    canvas.grid
}

/// A grid while it is being filled.
struct Canvas<'a, 'r> {
    draw: &'a mut Draw<'r>,
    shape: &'a Shape,
    header: &'a Header,
    grid: Grid,
}

impl Canvas<'_, '_> {
    /// The size of one layer, without any border.
    fn inner_size(&self) -> Size {
        let ([_, rows, cols], rims) = (self.header.sides, 2 * self.shape.rim());
        Size { height: rows.saturating_sub(rims), width: cols.saturating_sub(rims) }
    }

    fn lay_terrain(&mut self) {
        let ([layers, ..], size, rim) = (self.header.sides, self.inner_size(), self.shape.rim());
        // Where floors alternate with ceilings that have few holes, a route must cross every floor.
        let has_ceilings = self.draw.random.one_in(4);
        let symbols = [self.shape.open, self.draw.barrier];
        for layer in (0..layers).filter(|_| size.area() > 0) {
            let part = match has_ceilings && layer % 2 == 1 {
                true => Terrain::Noise(85, 100).build(&mut self.draw.random, size, symbols),
                false => self.draw.terrain(size),
            };
            self.grid.paste(&part, self.header.pos([layer, rim, rim]));
        }
    }

    /// Puts the doors in the border. Most get open ground before them.
    fn place_doors(&mut self) {
        let (shape, random) = (self.shape, &mut self.draw.random);
        if shape.doors.is_empty() {
            return;
        }
        let mut free = Vec::from_iter(shape.places(self.header.sides, true));
        let kinds = shape.doors.iter().map(|&code| (code, shape.symbols[code].kind));
        let mut doors =
            Vec::from_iter(kinds.clone().flat_map(|(code, kind)| vec![code; kind.fewest()]));
        for (code, kind) in kinds {
            let more = match kind {
                Kind::Other | Kind::Some => random.any_magnitude(0, free.len()),
                Kind::Pairs => 2 * random.below(2),
                _ => 0,
            };
            doors.extend(vec![code; if doors.len() + more <= free.len() { more } else { 0 }]);
        }
        for code in doors {
            let pos = free.swap_remove(random.below(free.len()));
            self.grid[pos] = code;
            let before = self.grid.neighbours(pos).find(|&it| !self.header.is_in_border(it));
            if let Some(before) = before.filter(|_| !random.one_in(8)) {
                self.grid[before] = shape.open;
            }
        }
    }

    /// Places the symbols that every case must hold, and some of those that come in pairs.
    fn place_counted_symbols(&mut self) {
        let (shape, header @ &Header { sides: [layers, ..], .. }) = (self.shape, self.header);
        let inner = shape.symbols.iter().filter(|it| !shape.is_a_door(it.code));
        let copies = inner.map(|it| std::iter::repeat_n(it.code, it.kind.fewest()));
        let mut needed: Vec<_> = copies.flatten().collect();
        let room = (layers * self.inner_size().area()).saturating_sub(needed.len()) / 2;
        needed.reverse();
        needed.extend(self.palette(Kind::Pairs).into_iter().take(room).flat_map(|code| [code; 2]));
        for code in needed {
            let taken = self.draw.placed.clone();
            let is_fit = |pos| !shape.is_sealed(header, pos) && !taken.contains(&pos);
            let pos = self.draw.next_place(&self.grid, is_fit).expect("the grid has room");
            self.grid[pos] = code;
        }
    }

    /// Some symbols of one kind: often few, and often neighbours in their list. A door's letter
    /// mostly comes with its key's.
    fn palette(&mut self, kind: Kind) -> Vec<u8> {
        let all: Vec<_> =
            self.shape.symbols.of(kind).filter(|&it| !self.shape.is_a_door(it)).collect();
        if all.is_empty() {
            return all;
        }
        let count = if self.draw.random.one_in(4) {
            all.len()
        } else {
            self.draw.random.any_magnitude(1, all.len())
        };
        let mut palette: Vec<_> = match self.draw.random.below(4) {
            0 => all[..count].to_vec(),
            1 => all[all.len() - count..].to_vec(),
            2 => all[self.draw.random.below(all.len() - count + 1)..][..count].to_vec(),
            _ => (0..count).map(|_| self.draw.random.pick(&all)).collect(),
        };
        if !self.draw.random.one_in(8) {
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
        palette.retain(|&code| !self.shape.is_a_door(code));
        let (size, open) = (self.grid.size(), self.shape.open);
        let count = match self.draw.random.below(8) {
            _ if palette.is_empty() => 0,
            0 => 0,
            1 => self.draw.random.between(1, 2),
            2 | 3 => palette.len() * self.draw.random.between(1, 2),
            4 => self.draw.random.any_magnitude(1, size.area()),
            5 | 6 => size.area() * self.draw.random.between(5, 40) / 100,
            _ => size.area() * self.draw.random.between(40, 300) / 100,
        };
        // Symbols in place of barriers are the gates of a maze.
        let covered = if self.shape.is_wall(self.draw.barrier) && self.draw.random.one_in(6) {
            self.draw.barrier
        } else {
            open
        };
        let mut random = self.draw.random.fork();
        for &code in palette.iter().cycle().take(count) {
            let mut tries =
                (0..if count < 64 { 8 } else { 1 }).map(|_| size.pos(random.below(size.area())));
            if let Some(pos) = tries
                .find(|&pos| self.grid[pos] == covered && !self.shape.is_sealed(self.header, pos))
            {
                self.grid[pos] = code;
            }
        }
    }

    /// Turns the first symbol of this `kind` into a mix of several: noise, a ramp, or slopes on which
    /// cells differ little from their neighbours, as heights do.
    fn mix(&mut self, kind: Kind) {
        let Some(first) = self.shape.symbols.of(kind).next() else { return };
        if self.shape.symbols.of(kind).count() == 1 || self.draw.random.one_in(8) {
            return;
        }
        let is_ramp = kind == Kind::Open && self.draw.random.one_in(5);
        let mut palette =
            if is_ramp { self.shape.symbols.of(kind).collect() } else { self.palette(kind) };
        palette.sort_by_key(|&code| self.shape.symbols[code].value);
        if is_ramp {
            return self.ramp(&palette);
        }
        let is_sloped = self.draw.random.one_in(3);
        let (rarity, mut random) =
            (self.draw.random.pick(&[1, 1, 1, 2, 6]), self.draw.random.fork());
        let width = self.grid.size().width;
        let (mut above, mut level) = (vec![None; width], random.below(palette.len()));
        for (cell, col) in self.grid.cells_mut().iter_mut().zip((0..width).cycle()) {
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
        let (size, top) = (self.grid.size(), palette.len() - 1);
        let (anywhere, phase) =
            (self.draw.random.below(size.area()), self.draw.random.pick(&[0, top]));
        let (grid, barrier) = (&self.grid, self.draw.obstacle());
        let distances =
            grid.distances(grid.distances(size.pos(anywhere), barrier).farthest(), barrier);
        for pos in size.positions() {
            if let Some(steps) = distances.to(pos)
                && self.grid[pos] == self.shape.open
            {
                let level = top.abs_diff((steps as usize + phase) % (2 * top).max(1));
                self.grid[pos] = palette[level];
            }
        }
    }
}
