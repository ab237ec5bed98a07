//! Large mazes, where a vector would hold one cell of the frontier: scalar runs between junctions.
//!
//! A corridor leaves no choice of way, so the time through it is a sum: for each cell, the seconds
//! to bring its direction under the cursor, and one for the press. Only arrivals at junctions are
//! put in order of time:
//!
//! ```text
//!  A → → → ↓            one run, from junction A to junction B
//!          ↓
//!          → → B        B closes two seconds after the first arrival. By then that
//!                       arrival could have any direction, so no later one is better.
//! ```

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::case::Case;
use crate::search::Corridors;
use crate::superbot::{DIAMOND, ROBOT, Seconds, Superbot};
use crate::tuning::took;

/// The place on the first panel of the button for north, east, south and west.
const BUTTONS: [u32; 4] = [2, 1, 3, 0];

/// The robot between two seconds.
#[derive(Clone, Copy)]
struct Robot {
    cell: u32,
    time: u32,
    until_rotation: u32,
    /// The button under the cursor, modulo 4.
    button: u32,
}

struct Search<'a> {
    map: &'a Corridors,
    period: u32,
    /// Runs end at the robot's first cell too, or one round a ring would never end.
    ends: [u32; 2],
    /// Arrivals as `time << 32 | 4 * cell + heading`, the earliest first.
    arrivals: BinaryHeap<Reverse<u64>>,
}

pub(super) fn solve(case: &Case<Superbot>, map: &Corridors) -> Seconds {
    took("superbot: corridors");
    let (period, ends @ [start, diamond]) =
        (case.period(), [ROBOT, DIAMOND].map(|marker| map.cell(case.marker(marker))));
    let mut search = Search { map, period, ends, arrivals: BinaryHeap::new() };
    search
        .leave(Robot { cell: start, time: 0, until_rotation: period, button: 0 }, map.code(start));

    let mut closed = vec![0_u64; map.cells().div_ceil(64)];
    let (mut closing, mut previous) = (VecDeque::from([(0, start)]), 0);
    while let Some(Reverse(arrival)) = search.arrivals.pop() {
        let (time, cell, heading) =
            ((arrival >> 32) as u32, arrival as u32 / 4, arrival as u32 % 4);
        if cell == diamond {
            return Seconds(Some(time));
        }
        while let Some((_, cell)) = closing.pop_front_if(|(first, _)| *first + 2 <= time) {
            closed[cell as usize / 64] |= 1 << (cell % 64);
        }
        if std::mem::replace(&mut previous, arrival) != arrival
            && closed[cell as usize / 64] >> (cell % 64) & 1 == 0
        {
            closing.push_back((time, cell));
            let button = BUTTONS[heading as usize].wrapping_sub(u32::from(time % period == 0));
            search.leave(
                Robot { cell, time, until_rotation: period - time % period, button },
                map.ways_on(cell, heading),
            );
        }
    }
    Seconds(None)
}

impl Search<'_> {
    /// Runs from a junction along each of `ways`, a bit for each heading.
    fn leave(&mut self, robot: Robot, mut ways: u8) {
        while ways != 0 {
            let arrival = self.run(robot, ways.trailing_zeros());
            self.arrivals.extend(arrival.map(Reverse));
            ways &= ways - 1;
        }
    }

    /// `None` if the corridor is a dead end.
    fn run(&self, mut robot: Robot, mut heading: u32) -> Option<u64> {
        loop {
            let (wanted, step, straight) = (
                BUTTONS[heading as usize % 4],
                self.map.step(heading),
                Corridors::straight(heading),
            );
            loop {
                robot.press(wanted, self.period);
                robot.cell = robot.cell.wrapping_add_signed(step);
                if self.ends.contains(&robot.cell) || self.map.code(robot.cell) != straight {
                    break;
                }
            }
            let ways = self.map.ways_on(robot.cell, heading);
            if ways & ways.wrapping_sub(1) != 0 || self.ends.contains(&robot.cell) {
                return Some((u64::from(robot.time) << 32) + u64::from(4 * robot.cell + heading));
            }
            heading = std::num::NonZero::new(ways)?.trailing_zeros();
        }
    }
}

impl Robot {
    /// Brings `wanted` under the cursor as soon as can be, and presses it.
    #[inline(always)]
    fn press(&mut self, wanted: u32, period: u32) {
        // After one second the cursor can be anywhere but opposite, and after two anywhere.
        if self.button % 4 != wanted {
            self.tick(period);
            if self.button % 4 == (wanted + 2) % 4 {
                self.tick(period);
            }
            self.button = wanted;
        }
        self.tick(period);
    }

    /// One second in which the cursor keeps its slot.
    #[inline(always)]
    fn tick(&mut self, period: u32) {
        self.time += 1;
        self.until_rotation -= 1;
        if self.until_rotation == 0 {
            (self.until_rotation, self.button) = (period, self.button.wrapping_sub(1));
        }
    }
}
