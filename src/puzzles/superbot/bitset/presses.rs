//! A search from press to press, for large boards with a junction every few cells.
//!
//! There a block holds few frontier cells, and a run between junctions ends in a mispredicted branch
//! before it has paid for itself. The plain algorithm queues every pair of a cell and a direction
//! under the cursor. This file has a list for each second instead, of the *arrivals* whose press ends
//! then:
//!
//! 1. **No states between presses** (`Second::press`). The next press ends one, two or three seconds
//!    later, and goes straight into that second's list. All arrivals of a second share a table of
//!    those delays.
//! 2. **No branch on a cell** (`solve`). Every arrival is sent on by its first way, and counted only
//!    if it has one. The few with more ways wait in a list of *forks*.
//! 3. **A cell closes two seconds after its first arrival**, as in [`corridors`](super::corridors).
//!    The marks are the upper bits of the cell's code, one for each heading.
//!
//! ```text
//!  second   t - 2     t - 1     t         t + 1     t + 2     t + 3
//!  list     closed              taken     └──── filled from t ────┘
//! ```

use super::clock::Clock;
use super::corridors::BUTTONS;
use crate::engines::search::Corridors;
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;
use crate::model::Case;
use crate::puzzles::superbot;
use crate::puzzles::superbot::{DIAMOND, ROBOT, Seconds};

/// The marks of a cell that takes no more arrivals.
const CLOSED: u8 = 0xf0;

/// The lists of this many seconds are kept, by the second's remainder.
const RING: usize = 8;

/// A cell and the heading with which it was entered, as `4 * cell + heading`.
type Arrival = u32;

/// For `4 * heading + way`, the seconds in which the cursor moves from the one to the other.
type Delays = [u8; 16];

/// The lists that the arrivals of one second are sent to.
struct Second<'a> {
    lists: [&'a mut [Arrival]; 3],
    lengths: [usize; 3],
    delays: Delays,
    steps: [i32; 4],
}

pub(super) fn solve(case: &Case, map: Corridors) -> Seconds {
    mark_reached("superbot: presses");
    let [start, diamond] = [ROBOT, DIAMOND].map(|marker| map.cell(case.marker(marker)));
    let (clock, steps) =
        (Clock::new(superbot::period(case)), [0, 1, 2, 3].map(|heading| map.step(heading)));
    let mut cells = map.into_codes();
    let (mut lists, mut lengths) = ([(); RING].map(|()| vec![0; 4]), [0; RING]);
    for way in (0..4).filter(|way| cells[start as usize] >> way & 1 == 1) {
        let time = clock.after_press(0, Clock::BEFORE_THE_START, BUTTONS[way]) as usize;
        lists[time][lengths[time]] = 4 * start.wrapping_add_signed(steps[way]) + way as u32;
        lengths[time] += 1;
    }
    cells[start as usize] = CLOSED;

    let (mut tables, mut forks) = ([None; 4], Vec::new());
    for time in 1_u32.. {
        let slots @ [old, now, next @ ..] =
            [RING - 2, 0, 1, 2, 3].unrolled(|ahead| (time as usize + ahead) % RING);
        if lengths[now] == 0 && next.iter().all(|&slot| lengths[slot] == 0) {
            break;
        }
        // An arrival has up to three ways on, and one more is written without being counted.
        let room = 3 * lengths[now] + 1;
        for slot in next {
            if lists[slot].len() < lengths[slot] + room {
                lists[slot].resize(lengths[slot] + room, 0);
            }
        }
        forks.resize(forks.len().max(room), (0, 0));

        let [closing, arrivals, one, two, three] =
            lists.get_disjoint_mut(slots).expect("the slots differ");
        for &arrival in &closing[..std::mem::take(&mut lengths[old])] {
            cells[arrival as usize / 4] = CLOSED;
        }
        let delays = *tables[clock.phase(time)].get_or_insert_with(|| delays(clock, time));
        let mut second = Second {
            lists: [one, two, three],
            lengths: next.unrolled(|slot| lengths[slot]),
            delays,
            steps,
        };
        let (mut taken, mut count) = (0, 0);
        for &arrival in &arrivals[..lengths[now]] {
            let (cell, heading) = (&mut cells[arrival as usize / 4], arrival % 4);
            let is_new = *cell >> (4 + heading) & 1 == 0;
            let ways = (*cell & !CLOSED & !(1 << (heading ^ 2))) * u8::from(is_new);
            *cell |= 16 << heading;
            let others = second.press(arrival, ways);
            forks[count] = (arrival, others);
            count += usize::from(others != 0);
        }
        while taken < count {
            mark_reached("superbot: fork");
            let (arrival, ways) = forks[taken];
            let others = second.press(arrival, ways);
            forks[count] = (arrival, others);
            (taken, count) = (taken + 1, count + usize::from(others != 0));
        }
        if cells[diamond as usize] & CLOSED != 0 {
            return Seconds(Some(time));
        }
        next.into_iter().zip(second.lengths).for_each(|(slot, length)| lengths[slot] = length);
    }
    Seconds(None)
}

fn delays(clock: Clock, time: u32) -> Delays {
    let delay =
        |index: usize| clock.after_press(time, BUTTONS[index / 4], BUTTONS[index % 4]) - time - 1;
    std::array::from_fn(|index| delay(index) as u8)
}

impl Second<'_> {
    /// Sends `arrival` on by the first of `ways`, if there is one, and returns the others.
    #[inline(always)]
    fn press(&mut self, arrival: Arrival, ways: u8) -> u8 {
        let way = (ways | 8).trailing_zeros() as usize;
        let delay = usize::from(self.delays[arrival as usize % 4 * 4 + way]);
        let cell = (arrival / 4).wrapping_add_signed(self.steps[way]);
        self.lists[delay][self.lengths[delay]] = cell << 2 | way as u32;
        self.lengths[delay] += usize::from(ways != 0);
        ways & ways.wrapping_sub(1)
    }
}
