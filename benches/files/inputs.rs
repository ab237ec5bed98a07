//! The largest cases of each problem. Their ends are as far apart as the grid allows, and joined.

use std::collections::VecDeque;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The share of walls on `random` ground.
const WALLS_IN_100: usize = 25;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Family {
    /// No walls
    Open,
    /// A quarter of the cells are walls
    Random,
    /// Corridors one cell wide, carved depth first
    Maze,
}

/// A square of `.` and `#` in which a route leads from the first cell to the last.
struct Ground {
    side: usize,
    cells: Vec<u8>,
    random: Pcg64Mcg,
}

impl Ground {
    fn new(family: Family, side: usize) -> Self {
        let (cells, random) = (vec![b'.'; side * side], Pcg64Mcg::seed_from_u64(1));
        let mut ground = Self { side, cells, random };
        match family {
            Family::Open => {}
            Family::Random => ground.scatter(),
            Family::Maze => ground.carve(),
        }
        ground
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    /// The places that lie `distance` cells from `place` along a row or a column.
    fn around(&self, place: usize, distance: usize) -> impl Iterator<Item = usize> + use<> {
        let (side, row, col) = (self.side, place / self.side, place % self.side);
        [
            (row >= distance).then(|| place - distance * side),
            (col >= distance).then(|| place - distance),
            (col + distance < side).then_some(place + distance),
            (row + distance < side).then_some(place + distance * side),
        ]
        .into_iter()
        .flatten()
    }

    fn scatter(&mut self) {
        loop {
            for place in 1..self.cells.len() - 1 {
                self.cells[place] = if self.below(100) < WALLS_IN_100 { b'#' } else { b'.' };
            }
            if self.steps_to_the_end()[0].is_some() {
                return;
            }
        }
    }

    fn carve(&mut self) {
        self.cells[1..].fill(b'#');
        let mut trail = vec![0];
        while let Some(&room) = trail.last() {
            let fresh: Vec<_> = self.around(room, 2).filter(|&it| self.cells[it] == b'#').collect();
            if fresh.is_empty() {
                trail.pop();
                continue;
            }
            let next = fresh[self.below(fresh.len())];
            (self.cells[(room + next) / 2], self.cells[next]) = (b'.', b'.');
            trail.push(next);
        }
        // An even side leaves the last row without rooms.
        self.cells[self.side * self.side - 2..].fill(b'.');
    }

    fn steps_to_the_end(&self) -> Vec<Option<u32>> {
        let (mut steps, last) = (vec![None; self.cells.len()], self.cells.len() - 1);
        let mut queue = VecDeque::from([(last, 0)]);
        while let Some((place, count)) = queue.pop_front() {
            if self.cells[place] != b'#' && steps[place].is_none() {
                steps[place] = Some(count);
                queue.extend(self.around(place, 1).map(|next| (next, count + 1)));
            }
        }
        steps
    }

    fn with_ends(mut self, first: u8, last: u8) -> Self {
        (self.cells[0], self.cells[self.side * self.side - 1]) = (first, last);
        self
    }

    fn rows(&self) -> impl Iterator<Item = &str> {
        self.cells.chunks(self.side).map(|row| str::from_utf8(row).expect("cells are ASCII"))
    }

    fn text(&self) -> String {
        self.rows().flat_map(|row| [row, "\n"]).collect()
    }

    /// The rows with `0` for open ground and `wall` for a wall, and `gap` between the cells.
    fn numbers(&self, wall: &str, gap: &str) -> String {
        let number = |cell| match cell {
            '.' => "0",
            '#' => wall,
            _ => "1",
        };
        self.rows().map(|row| Vec::from_iter(row.chars().map(number)).join(gap) + "\n").collect()
    }
}

pub fn cses_1193(family: Family) -> String {
    format!("1000 1000\n{}", Ground::new(family, 1000).with_ends(b'A', b'B').text())
}

/// The border has one gap, in the far corner. The fire follows one step behind Joe all the way.
pub fn uva_11624(family: Family) -> String {
    let mut ground = Ground::new(family, 998);
    let steps = ground.steps_to_the_end();
    let joe = ground.around(0, 1).min_by_key(|&next| steps[next].unwrap_or(u32::MAX));
    (ground.cells[0], ground.cells[joe.expect("a corner has neighbours")]) = (b'F', b'J');
    let rows: String = ground.rows().map(|row| format!("#{row}#\n")).collect();
    format!("1\n1000 1000\n{}\n{rows}{}.#\n", "#".repeat(1000), "#".repeat(998))
}

/// Both problems that give their ends as points.
pub fn corner_to_corner(family: Family) -> String {
    format!("1000 1000\n1 1\n1000 1000\n{}", Ground::new(family, 1000).text())
}

/// Each letter stands twice. With many more, the search would end after a few steps.
pub fn abc184_e(family: Family) -> String {
    let mut ground = Ground::new(family, 2000);
    for letter in (b'a'..=b'z').chain(b'a'..=b'z') {
        let place = ground.below(ground.cells.len());
        ground.cells[place] = letter;
    }
    format!("2000 2000\n{}", ground.with_ends(b'S', b'G').text())
}

/// One tomato is ripe. Those that it would never reach are taken out, so that the answer is a day.
pub fn boj_7576(family: Family) -> String {
    let mut ground = Ground::new(family, 1000);
    for (place, steps) in ground.steps_to_the_end().into_iter().enumerate() {
        ground.cells[place] = if steps.is_some() { b'.' } else { b'#' };
    }
    format!("1000 1000\n{}", ground.with_ends(b'1', b'.').numbers("-1", " "))
}

pub fn boj_2206(family: Family) -> String {
    format!("1000 1000\n{}", Ground::new(family, 1000).numbers("1", ""))
}

pub fn boj_1600(family: Family) -> String {
    format!("30\n200 200\n{}", Ground::new(family, 200).numbers("1", " "))
}
