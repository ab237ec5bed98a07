//! A node for each (cell, slot, time mod 4P), and an edge for each action.

use super::{Action, DIAMOND, ROBOT, Route, Seconds, Superbot, TRAP};
use crate::case::Case;
use crate::engine::Refusal;
use crate::rules::{Rules, shortest_route};

/// The panel's slots after 0, 1, 2 and 3 rotations.
const PANELS: [&[u8; 4]; 4] = [b"<>^v", b"v<>^", b"^v<>", b">^v<"];

struct Board<'a> {
    cells: &'a [u8],
    width: usize,
    period: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: u32,
    slot: u32,
    /// After 4P seconds the panel is as it began.
    clock: u32,
}

pub(super) fn solve(case: &Case<Superbot>) -> Result<(Seconds, Route), Refusal> {
    let cells = case.grid().cells();
    let period = match case.period() {
        contest @ ..=50 => contest,
        // No best route lasts long enough to tell the two apart.
        long => long.min(cells.len() as u32 * 3 + 1),
    };
    let route = shortest_route(&Board { cells, width: case.grid().size().width, period })?;
    Ok((Seconds(route.as_ref().map(|actions| actions.len() as u32)), route))
}

impl Board<'_> {
    /// The cell that a press leads to, unless it would move nothing.
    fn pressed(&self, state: State) -> Option<u32> {
        let (cell, width) = (state.cell as usize, self.width);
        let target = match PANELS[(state.clock / self.period) as usize][state.slot as usize] {
            b'<' => (cell % width > 0).then(|| cell - 1)?,
            b'>' => (cell % width < width - 1).then(|| cell + 1)?,
            b'^' => cell.checked_sub(width)?,
            _ => cell + width,
        };
        (*self.cells.get(target)? != TRAP).then_some(target as u32)
    }
}

impl Rules for Board<'_> {
    type State = State;
    type Action = Action;

    fn start(&self) -> State {
        let cell = self.cells.iter().position(|&cell| cell == ROBOT).expect("a case has a robot");
        State { cell: cell as u32, slot: 0, clock: 0 }
    }

    fn moves(&self, state: State) -> impl IntoIterator<Item = (Action, State)> {
        let later = State { clock: (state.clock + 1) % (4 * self.period), ..state };
        let press = self.pressed(state).map(|cell| (Action::Press, State { cell, ..later }));
        press.into_iter().chain([
            (Action::CursorLeft, State { slot: (state.slot + 3) % 4, ..later }),
            (Action::CursorRight, State { slot: (state.slot + 1) % 4, ..later }),
            (Action::Wait, later),
        ])
    }

    fn is_goal(&self, state: State) -> bool {
        self.cells[state.cell as usize] == DIAMOND
    }

    fn numbering(&self, state: State) -> Option<(u64, u64)> {
        let cells = self.cells.len() as u64;
        let index =
            (u64::from(state.clock) * cells + u64::from(state.cell)) * 4 + u64::from(state.slot);
        Some((index, 4 * u64::from(self.period) * cells * 4))
    }
}
