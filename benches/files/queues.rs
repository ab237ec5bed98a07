//! What a good contestant would write for each problem.
//!
//! Each reads its input in one piece, keeps flat arrays with a border of walls in place of bounds
//! tests, and stops at the goal. No inner loop calls an array's `map`, which this build does not inline.

use std::collections::VecDeque;

/// The thickness of the border, which no jump or warp can cross.
const BORDER: usize = 2;

const WALL: u8 = b'#';
const UNSEEN: u32 = u32::MAX;

/// The input that is still unread.
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        let (bytes, rest) = self.0.trim_ascii_start().split_at(count);
        self.0 = rest;
        bytes
    }

    /// A number that is not negative, or `usize::MAX` for one that is.
    #[inline(always)]
    fn number(&mut self) -> usize {
        self.0 = self.0.trim_ascii_start();
        let is_negative = self.0[0] == b'-';
        let (mut value, mut at) = (0, usize::from(is_negative));
        while self.0[at] >= b'0' {
            (value, at) = (10 * value + usize::from(self.0[at] - b'0'), at + 1);
        }
        self.0 = &self.0[at + 1..];
        if is_negative { usize::MAX } else { value }
    }

    fn pair(&mut self) -> [usize; 2] {
        [self.number(), self.number()]
    }

    fn text_grid(&mut self, size: [usize; 2], border: u8) -> Grid {
        Grid::new(size, border, |row| row.copy_from_slice(self.bytes(row.len())))
    }

    fn number_grid(&mut self, size: [usize; 2], cell: impl Fn(usize) -> u8) -> Grid {
        Grid::new(size, WALL, |row| row.fill_with(|| cell(self.number())))
    }
}

struct Grid {
    cells: Vec<u8>,
    stride: usize,
}

impl Grid {
    fn new([rows, cols]: [usize; 2], border: u8, mut read: impl FnMut(&mut [u8])) -> Self {
        let stride = cols + 2 * BORDER;
        let mut cells = vec![border; (rows + 2 * BORDER) * stride];
        (BORDER..BORDER + rows).for_each(|row| read(&mut cells[row * stride + BORDER..][..cols]));
        Self { cells, stride }
    }

    /// The place of a point whose coordinates count from 1.
    fn place(&self, [row, col]: [usize; 2]) -> usize {
        (row + BORDER - 1) * self.stride + col + BORDER - 1
    }

    fn all(&self, symbol: u8) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(symbol, &self.cells)
    }

    fn find(&self, symbol: u8) -> usize {
        self.all(symbol).next().expect("the case holds the symbol")
    }

    /// Up, right, down and left.
    fn steps(&self) -> [isize; 4] {
        [-(self.stride as isize), 1, self.stride as isize, -1]
    }
}

fn plus(place: usize, step: isize) -> usize {
    place.wrapping_add_signed(step)
}

/// Takes all that are in the queue now, which is one level of a breadth-first search.
macro_rules! for_level {
    ($item:ident in $queue:ident $body:block) => {
        for _ in 0..$queue.len() {
            let $item = $queue.pop_front().expect("they were counted") as usize;
            $body
        }
    };
}

pub fn cses_1193(input: &mut Input<'_>) -> String {
    let size = input.pair();
    let grid = input.text_grid(size, WALL);
    let (start, goal, steps) = (grid.find(b'A'), grid.find(b'B'), grid.steps());
    // A cell that is reached holds the direction of the step onto it.
    let (mut cells, mut queue) = (grid.cells, VecDeque::from([start as u32]));
    cells[start] = WALL;
    while let Some(place) = queue.pop_front().filter(|_| cells[goal] == b'B') {
        for (step, direction) in steps.into_iter().zip(0..) {
            let next = plus(place as usize, step);
            if cells[next] > WALL {
                cells[next] = direction;
                queue.push_back(next as u32);
            }
        }
    }
    if cells[goal] == b'B' {
        return "NO".to_owned();
    }
    let (mut place, mut route) = (goal, Vec::new());
    while place != start {
        route.push(b"URDL"[usize::from(cells[place])]);
        place = plus(place, -steps[usize::from(cells[place])]);
    }
    route.reverse();
    format!("YES\n{}\n{}", route.len(), String::from_utf8_lossy(&route))
}

pub fn uva_11624(input: &mut Input<'_>) -> String {
    const OUTSIDE: u8 = b' ';
    const TRODDEN: u8 = b'J';
    let one_case = |input: &mut Input<'_>| {
        let size = input.pair();
        let grid = input.text_grid(size, OUTSIDE);
        let [mut fire, mut joe] =
            [b'F', b'J'].map(|it| VecDeque::from_iter(grid.all(it).map(|it| it as u32)));
        let (steps, mut cells, mut minutes) = (grid.steps(), grid.cells, 0);
        while !joe.is_empty() {
            minutes += 1;
            for_level!(place in fire {
                for next in steps.into_iter().map(|step| plus(place, step)) {
                    if cells[next] == b'.' || cells[next] == TRODDEN {
                        cells[next] = WALL;
                        fire.push_back(next as u32);
                    }
                }
            });
            for_level!(place in joe {
                for next in steps.into_iter().map(|step| plus(place, step)) {
                    if cells[next] == b'.' {
                        cells[next] = TRODDEN;
                        joe.push_back(next as u32);
                    } else if cells[next] == OUTSIDE {
                        return minutes.to_string();
                    }
                }
            });
        }
        "IMPOSSIBLE".to_owned()
    };
    Vec::from_iter((0..input.number()).map(|_| one_case(input))).join("\n")
}

/// The deque of a search whose moves cost 0 or 1.
struct ZeroOne {
    costs: Vec<u32>,
    queue: VecDeque<(u32, u32)>,
}

impl ZeroOne {
    fn new(states: usize) -> Self {
        Self { costs: vec![UNSEEN; states], queue: VecDeque::new() }
    }

    #[inline(always)]
    fn reach(&mut self, state: usize, cost: u32, is_free: bool) {
        let cost = cost + u32::from(!is_free);
        if cost < self.costs[state] {
            self.costs[state] = cost;
            if is_free {
                self.queue.push_front((state as u32, cost));
            } else {
                self.queue.push_back((state as u32, cost));
            }
        }
    }

    fn cheapest(&mut self) -> Option<(usize, u32)> {
        loop {
            let (state, cost) = self.queue.pop_front()?;
            if cost == self.costs[state as usize] {
                return Some((state as usize, cost));
            }
        }
    }
}

pub fn abc176_d(input: &mut Input<'_>) -> String {
    let [size, start, goal] = [input.pair(), input.pair(), input.pair()];
    let grid = input.text_grid(size, WALL);
    let mut search = ZeroOne::new(grid.cells.len());
    search.reach(grid.place(start), 0, true);
    while let Some((place, warps)) = search.cheapest() {
        if place == grid.place(goal) {
            return warps.to_string();
        }
        for row in -2..=2_isize {
            for col in -2..=2_isize {
                let next = plus(place, row * grid.stride as isize + col);
                if grid.cells[next] != WALL {
                    search.reach(next, warps, row.abs() + col.abs() == 1);
                }
            }
        }
    }
    "-1".to_owned()
}

pub fn typical90_043(input: &mut Input<'_>) -> String {
    let [size, start, goal] = [input.pair(), input.pair(), input.pair()];
    let grid = input.text_grid(size, WALL);
    let mut search = ZeroOne::new(4 * grid.cells.len());
    (0..4).for_each(|facing| search.reach(4 * grid.place(start) + facing, 0, true));
    while let Some((state, turns)) = search.cheapest() {
        if state / 4 == grid.place(goal) {
            return turns.to_string();
        }
        for (facing, step) in grid.steps().into_iter().enumerate() {
            let next = plus(state / 4, step);
            if grid.cells[next] != WALL {
                search.reach(4 * next + facing, turns, facing == state % 4);
            }
        }
    }
    "-1".to_owned()
}

pub fn abc184_e(input: &mut Input<'_>) -> String {
    /// Marks a cell as reached, and keeps its letter.
    const SEEN: u8 = 0x80;
    let size = input.pair();
    let grid = input.text_grid(size, WALL);
    let mut twins = [const { Vec::new() }; 26];
    for (place, cell) in grid.cells.iter().enumerate().filter(|(_, it)| it.is_ascii_lowercase()) {
        twins[usize::from(cell - b'a')].push(place as u32);
    }
    let (start, steps, mut moves) = (grid.find(b'S'), grid.steps(), 0);
    let (mut cells, mut queue) = (grid.cells, VecDeque::from([start as u32]));
    cells[start] |= SEEN;
    while !queue.is_empty() {
        for_level!(place in queue {
            let symbol = cells[place] & !SEEN;
            let mut reach = |next: usize| {
                if (WALL + 1..SEEN).contains(&cells[next]) {
                    cells[next] |= SEEN;
                    queue.push_back(next as u32);
                }
            };
            steps.into_iter().for_each(|step| reach(plus(place, step)));
            match symbol {
                b'G' => return moves.to_string(),
                b'a'.. => twins[usize::from(symbol - b'a')].drain(..).for_each(|it| reach(it as usize)),
                _ => {}
            }
        });
        moves += 1;
    }
    "-1".to_owned()
}

pub fn boj_7576(input: &mut Input<'_>) -> String {
    let [cols, rows] = input.pair();
    let grid = input.number_grid([rows, cols], |number| *b"01".get(number).unwrap_or(&WALL));
    let mut queue = VecDeque::from_iter(grid.all(b'1').map(|place| place as u32));
    let (steps, mut cells, mut days) = (grid.steps(), grid.cells, -1);
    while !queue.is_empty() {
        for_level!(place in queue {
            for next in steps.into_iter().map(|step| plus(place, step)) {
                if cells[next] == b'0' {
                    cells[next] = b'1';
                    queue.push_back(next as u32);
                }
            }
        });
        days += 1;
    }
    if cells.contains(&b'0') { -1 } else { days }.to_string()
}

pub fn boj_2206(input: &mut Input<'_>) -> String {
    let size = input.pair();
    let grid = input.text_grid(size, WALL);
    let (start, goal) = (grid.place([1, 1]), grid.place(size));
    let (mut seen, mut queue) =
        (vec![false; 2 * grid.cells.len()], VecDeque::from([2 * start as u32]));
    let mut cells = 1;
    seen[2 * start] = true;
    while !queue.is_empty() {
        for_level!(state in queue {
            if state / 2 == goal {
                return cells.to_string();
            }
            for next in grid.steps().into_iter().map(|step| plus(state / 2, step)) {
                // The border counts as many walls.
                let broken = state % 2 + usize::from(grid.cells[next].wrapping_sub(b'0'));
                if broken < 2 && !seen[2 * next + broken] {
                    seen[2 * next + broken] = true;
                    queue.push_back((2 * next + broken) as u32);
                }
            }
        });
        cells += 1;
    }
    "-1".to_owned()
}

pub fn boj_1600(input: &mut Input<'_>) -> String {
    /// A state is a place, and in its low bits the jumps made.
    const BITS: usize = 5;
    let (most_jumps, [cols, rows]) = (input.number(), input.pair());
    let grid = input.number_grid([rows, cols], |number| [b'.', WALL][number]);
    let (start, goal) = (grid.place([1, 1]) << BITS, grid.place([rows, cols]));
    let jumps = [[-2, 1], [-1, 2], [1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1]]
        .map(|[row, col]| ((row * grid.stride as isize + col) << BITS) + 1);
    let (mut seen, mut queue) =
        (vec![false; grid.cells.len() << BITS], VecDeque::from([start as u32]));
    let mut moves = 0;
    seen[start] = true;
    while !queue.is_empty() {
        for_level!(state in queue {
            if state >> BITS == goal {
                return moves.to_string();
            }
            let mut reach = |next: usize| {
                if grid.cells[next >> BITS] != WALL && !seen[next] {
                    seen[next] = true;
                    queue.push_back(next as u32);
                }
            };
            grid.steps().into_iter().for_each(|step| reach(plus(state, step << BITS)));
            if state % (1 << BITS) < most_jumps {
                jumps.into_iter().for_each(|jump| reach(plus(state, jump)));
            }
        });
        moves += 1;
    }
    "-1".to_owned()
}
