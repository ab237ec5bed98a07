//! Replays a route by the rules, independently of the engines that find routes.

use super::{Action, Actions, DIAMOND, ROBOT, Seconds, Superbot, TRAP};
use crate::model::{Case, Pos};

/// The buttons in their first slots: name, and step down and to the right.
const BUTTONS: [(&str, isize, isize); 4] =
    [("left", 0, -1), ("right", 0, 1), ("up", -1, 0), ("down", 1, 0)];

/// The game between two seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) robot: Pos,
    pub(super) cursor: usize,
    pub(super) rotations: usize,
}

impl Moment {
    /// The button that has come round to `slot`.
    pub(super) fn button(self, slot: usize) -> (&'static str, isize, isize) {
        BUTTONS[(slot + 4 - self.rotations % 4) % 4]
    }
}

/// The start, and the moment after each action.
pub(super) fn moments(case: &Case<Superbot>, actions: &[Action]) -> Vec<Moment> {
    let mut now = Moment { robot: case.marker(ROBOT), cursor: 0, rotations: 0 };
    let mut moments = vec![now];
    for (second, action) in (1..).zip(actions) {
        let (_, down, right) = now.button(now.cursor);
        let ahead = Pos {
            row: now.robot.row.wrapping_add_signed(down),
            col: now.robot.col.wrapping_add_signed(right),
        };
        match action {
            Action::Press if !matches!(case.grid().get(ahead), None | Some(TRAP)) => {
                now.robot = ahead
            }
            Action::Press | Action::Wait => {}
            Action::CursorLeft => now.cursor = (now.cursor + 3) % 4,
            Action::CursorRight => now.cursor = (now.cursor + 1) % 4,
        }
        now.rotations = second / case.period() as usize;
        moments.push(now);
    }
    moments
}

/// Whether `route` first reaches the diamond after as many seconds as `answer` says.
pub(super) fn check(
    case: &Case<Superbot>,
    answer: &Seconds,
    route: &Actions,
) -> Result<(), String> {
    let actions = route.as_deref().unwrap_or_default();
    let arrival =
        moments(case, actions).iter().position(|moment| moment.robot == case.marker(DIAMOND));
    let arrival = Seconds(arrival.map(|seconds| seconds as u32));
    if arrival == *answer && answer.0.unwrap_or(0) as usize == actions.len() {
        return Ok(());
    }
    Err(format!("it answers {answer}, but its {} actions give {arrival}", actions.len()))
}

#[cfg(test)]
mod tests {
    use super::Action::*;
    use super::*;

    #[test]
    fn only_a_route_that_arrives_on_time_replays() {
        let case = "2 2 1\n@.\n$.".parse().unwrap();
        let replays = |answer, route: &[Action]| {
            check(&case, &Seconds(answer), &Some(route.to_vec())).is_ok()
        };
        assert!(replays(Some(2), &[Wait, Press]));
        assert!(replays(Some(2), &[Press, Press]), "a press at the edge is a wait");
        assert!(!replays(Some(2), &[CursorRight, Press]), "it goes elsewhere");
        assert!(!replays(Some(1), &[Wait, Press]), "the answer is too small");
        assert!(!replays(Some(2), &[Wait, Press, Wait]), "the route runs on");
        assert!(!replays(None, &[Wait, Press]), "there is a route");
        assert!(check(&case, &Seconds(Some(2)), &None).is_err());

        let trapped = "3 2 50\n@.\n*.\n$.".parse().unwrap();
        assert!(check(&trapped, &Seconds(Some(3)), &Some(vec![CursorLeft, Press, Press])).is_err());
    }

    #[test]
    fn the_cursor_wraps_at_both_ends_of_the_panel() {
        let case = "2 2 1\n@.\n$.".parse().unwrap();
        let moments = moments(&case, &[CursorLeft, CursorLeft, CursorRight, CursorRight]);
        assert_eq!(Vec::from_iter(moments.iter().map(|moment| moment.cursor)), [0, 3, 2, 3, 0]);
    }
}
