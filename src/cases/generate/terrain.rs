//! Patterns of walls, for any size from 1×1.

use crate::model::{Grid, Pos, Size};
use crate::support::random::Random;

const OPEN: u8 = 0;
const WALL: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    Open,
    /// Every cell is a wall with the same chance, which is drawn between these percentages.
    Noise(usize, usize),
    Maze,
    /// A maze with some walls knocked through.
    Braid,
    Serpentine,
    Spiral,
    /// A corridor that climbs diagonally, which fills two thirds of the grid and not one half.
    Stairs,
    Rooms,
}

impl Terrain {
    pub(super) fn build(self, random: &mut Random<'_>, size: Size, [open, wall]: [u8; 2]) -> Grid {
        // Each pattern is built one way up, and then turned or mirrored at random.
        let [transpose, flip_rows, flip_cols] = [(); 3].map(|()| random.one_in(2));
        let upright = if transpose { size.transposed() } else { size };
        let pattern = match size.area() {
            ..=100 => self.pattern(random, upright),
            _ => self.pattern(&mut random.fork(), upright),
        };
        Grid::from_fn(size, |Pos { row, col }| {
            let row = if flip_rows { size.height - 1 - row } else { row };
            let col = if flip_cols { size.width - 1 - col } else { col };
            let pos = if transpose { Pos { row: col, col: row } } else { Pos { row, col } };
            if pattern[pos] == WALL { wall } else { open }
        })
    }

    fn pattern(self, random: &mut Random<'_>, size: Size) -> Grid {
        match self {
            Self::Open => Grid::filled(size, OPEN),
            Self::Noise(min, max) => {
                let percent = random.between(min, max);
                Grid::from_fn(size, |_| u8::from(random.below(100) < percent))
            }
            Self::Maze => maze(random, size),
            Self::Braid => {
                let (maze, rarity) = (maze(random, size), random.between(4, 40));
                Grid::from_fn(size, |pos| if random.one_in(rarity) { OPEN } else { maze[pos] })
            }
            Self::Serpentine => Grid::from_fn(size, |Pos { row, col }| {
                let gap = if row % 4 == 1 { size.width - 1 } else { 0 };
                u8::from(row % 2 == 1 && col != gap)
            }),
            Self::Stairs => Grid::from_fn(size, |Pos { row, col }| {
                let diagonal = row + col;
                let is_gap = if diagonal % 2 == 0 {
                    row == 0 || col == size.width - 1
                } else {
                    col == 0 || row == size.height - 1
                };
                u8::from(diagonal % 3 == 2 && !is_gap)
            }),
            Self::Spiral => spiral(size),
            Self::Rooms => rooms(random, size),
        }
    }
}

/// A perfect maze, dug depth first between the cells with even coordinates.
fn maze(random: &mut Random<'_>, size: Size) -> Grid {
    let mut grid = Grid::filled(size, WALL);
    let mut trail = vec![Pos { row: 0, col: 0 }];
    let mut choices = Vec::new();
    while let Some(&here) = trail.last() {
        grid[here] = OPEN;
        choices.clear();
        choices.extend(
            grid.neighbours(here).filter(|&door| grid.get(beyond(here, door)) == Some(WALL)),
        );
        if choices.is_empty() {
            trail.pop();
        } else {
            let door = random.pick(&choices);
            grid[door] = OPEN;
            trail.push(beyond(here, door));
        }
    }
    grid
}

/// One more step along the line from `from` through `through`. It may be off the grid.
fn beyond(from: Pos, through: Pos) -> Pos {
    Pos {
        row: (2 * through.row).wrapping_sub(from.row),
        col: (2 * through.col).wrapping_sub(from.col),
    }
}

/// One corridor from the top left corner to the middle.
fn spiral(size: Size) -> Grid {
    let mut grid = Grid::filled(size, WALL);
    let mut here = Pos { row: 0, col: 0 };
    grid[here] = OPEN;
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().cycle() {
        let ahead = |pos: Pos| Pos {
            row: pos.row.wrapping_add_signed(down),
            col: pos.col.wrapping_add_signed(right),
        };
        let corner = here;
        while grid.get(ahead(here)) == Some(WALL) && grid.get(ahead(ahead(here))) != Some(OPEN) {
            here = ahead(here);
            grid[here] = OPEN;
        }
        if here.manhattan(corner) < 2 && corner != (Pos { row: 0, col: 0 })
            || here == corner && down != 0
        {
            break;
        }
    }
    grid
}

/// Square rooms, with a door in most of the walls between them.
fn rooms(random: &mut Random<'_>, size: Size) -> Grid {
    let largest = (size.height.max(size.width) / 3).clamp(3, 40);
    let pitch = random.between((largest / 2).max(3), largest);
    let is_wall = |line: usize| line % pitch == pitch - 1;
    let mut grid = Grid::from_fn(size, |pos| u8::from(is_wall(pos.row) || is_wall(pos.col)));
    for top in (0..size.height).step_by(pitch) {
        for left in (0..size.width).step_by(pitch) {
            let south = Pos { row: top + pitch - 1, col: left + random.below(pitch - 1) };
            let east = Pos { row: top + random.below(pitch - 1), col: left + pitch - 1 };
            for door in [south, east] {
                if grid.get(door).is_some() && !random.one_in(8) {
                    grid[door] = OPEN;
                }
            }
        }
    }
    grid
}
