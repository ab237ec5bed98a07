//! Superbot's rule, cell by cell, and the claims that its contest kernel follows it.

use std::array::from_fn;

use crate::circuit::{Bit, TRUE};
use crate::claim::{Cells, Claim, Unbuilt};
use crate::second::{Plane, ROUND_SECONDS, after_a_second, first_planes, gain, overlap, place};
use crate::words::Bits;

/// The statement's limit for both sides. The kernel must take all of it.
const MAX_SIDE: usize = 10;
const _: () = assert!(crate::second::MAX_SIDE >= MAX_SIDE);

/// The buttons as they stand at first, each with the rows and columns that it moves the robot by.
const BUTTONS: [(&str, [isize; 2]); 4] =
    [("left", [0, -1]), ("right", [0, 1]), ("up", [-1, 0]), ("down", [1, 0])];

/// The button in a `slot` of the panel. Each rotation moves every button one slot to the right, and the last to the front.
fn button(slot: usize, rotations: usize) -> usize {
    (slot + 4 - rotations % 4) % 4
}

/// For each slot of the cursor, the cells where the robot can be.
type States = [Cells; 4];

/// The rule. In one second the player waits, moves the cursor one slot either way, or presses the button under it.
/// A press moves the robot, unless that would take it onto a trap or off the board.
fn by_the_rule(states: &States, board: &Board, rotations: usize) -> States {
    from_fn(|slot| {
        Cells::from_fn(board.size, |cell| {
            let waits = states[slot].has(cell);
            let moves_the_cursor =
                states[(slot + 1) % 4].has(cell) | states[(slot + 3) % 4].has(cell);
            let presses = states[slot].has_before(cell, BUTTONS[button(slot, rotations)].1)
                & board.open.has(cell);
            waits | moves_the_cursor | presses
        })
    })
}

/// Any board of one size.
struct Board {
    size: [usize; 2],
    /// The bits from one row to the next: the width, and one or two for the end of the line.
    stride: usize,
    open: Cells,
}

type Planes = [Plane<Bits<64>>; 4];

impl Board {
    fn any_states(&self) -> States {
        from_fn(|_| self.open.any_subset())
    }

    fn reached(&self, states: &States) -> Cells {
        Cells::from_fn(self.size, |cell| Bit::any(states.iter().map(|it| it.has(cell))))
    }

    /// A set as the kernel keeps it.
    fn plane(&self, set: &Cells) -> Plane<Bits<64>> {
        let mut plane = [Bits::ZERO; 2];
        for cell @ [row, col] in set.cells() {
            let (half, bit) = place(row, col, self.stride);
            plane[half].0[bit] = set.has(cell);
        }
        plane
    }

    /// States as the kernel keeps them: by the button under the cursor, and not by its slot.
    fn planes(&self, states: &States, rotations: usize) -> Planes {
        from_fn(|wanted| {
            self.plane(
                &states[(0..4)
                    .find(|&slot| button(slot, rotations) == wanted)
                    .expect("it stands somewhere")],
            )
        })
    }

    fn by_the_kernel(&self, planes: Planes, rotates: Bit) -> (Planes, Plane<Bits<64>>) {
        let select = |a: Bits<64>, b| a.zip(b, |a, b| rotates.select(a, b));
        after_a_second(planes, self.plane(&self.open), (self.stride as u64).into(), select)
    }

    /// A claim that nothing differs yet, with `states` to draw.
    fn claim(&self, what: &str, states: &States) -> Claim {
        let ([rows, cols], stride) = (self.size, self.stride);
        Claim {
            name: format!("Superbot, {rows}×{cols} at a stride of {stride}: {what}"),
            assumptions: TRUE,
            witness: self.reached(states).any(),
            differences: Vec::new(),
            open: self.open.clone(),
            sets: states
                .iter()
                .zip(0..)
                .map(|(it, slot)| (format!("the robot with the cursor on slot {slot}"), it.clone()))
                .collect(),
        }
    }

    /// Adds to `claim` that two planes are equal: in each cell, and in the bits that stand for none.
    fn equate(&self, claim: &mut Claim, what: &str, given: Plane<Bits<64>>, due: Plane<Bits<64>>) {
        for cell @ [row, col] in self.open.cells() {
            let (half, bit) = place(row, col, self.stride);
            claim.differences.push((
                format!("{what} is wrong"),
                Some(cell),
                given[half].0[bit] ^ due[half].0[bit],
            ));
        }
        let differs = given[0].differs_from(due[0]) | given[1].differs_from(due[1]);
        claim.differences.push((format!("A bit off the board is set in {what}"), None, differs));
    }

    fn equate_all(&self, claim: &mut Claim, when: &str, given: Planes, due: Planes) {
        for (index, (name, _)) in BUTTONS.into_iter().enumerate() {
            self.equate(claim, &format!("the plane of `{name}` {when}"), given[index], due[index]);
        }
    }
}

/// The cursor begins on the first slot, and the search sees the diamond just when the robot can be on it.
fn first_state_and_goal(board: &Board) -> Claim {
    let (robot, diamond) = (board.open.any_subset(), board.open.any_subset());
    let states =
        from_fn(|slot| Cells::from_fn(board.size, |cell| robot.has(cell) & (slot == 0).into()));
    let mut claim = board.claim("the first state and the test for the diamond", &states);
    board.equate_all(
        &mut claim,
        "at first",
        first_planes(board.plane(&robot), Bits::ZERO),
        board.planes(&states, 0),
    );
    let is_there = Bit::any(robot.cells().map(|cell| robot.has(cell) & diamond.has(cell)));
    let is_seen = overlap(board.plane(&robot), board.plane(&diamond)).any();
    claim.differences.push((
        "The test for the diamond is wrong".to_owned(),
        None,
        is_there ^ is_seen,
    ));
    claim.sets.push(("the diamond".to_owned(), diamond));
    claim
}

/// From any states, in each phase of the panel, whether or not it then rotates.
fn one_second(board: &Board) -> Claim {
    let states = board.any_states();
    let mut claim = board.claim("one second", &states);
    for (rotations, rotates) in (0..4).flat_map(|it| [(it, false), (it, true)]) {
        let (planes, reached) =
            board.by_the_kernel(board.planes(&states, rotations), rotates.into());
        let (due, then) =
            (by_the_rule(&states, board, rotations), rotations + usize::from(rotates));
        let when = format!("after a second that leads from {rotations} rotations to {then}");
        board.equate_all(&mut claim, &when, planes, board.planes(&due, then));
        board.equate(
            &mut claim,
            &format!("the set of reached cells {when}"),
            reached,
            board.plane(&board.reached(&due)),
        );
    }
    claim
}

/// After a round that gains no cell, a further second changes nothing, wherever the rotations fall. So no later one does.
fn stopping_rule(board: &Board) -> Claim {
    let states = board.any_states();
    let mut claim = board.claim("the stop for want of change", &states);
    let before = board.plane(&board.reached(&states));
    let (planes, reached) = (0..ROUND_SECONDS)
        .fold((board.planes(&states, 0), before), |(planes, _), _| {
            board.by_the_kernel(planes, Bit::free())
        });
    claim.assumptions = !gain(before, reached).any();
    board.equate_all(
        &mut claim,
        "one second after the stop",
        board.by_the_kernel(planes, Bit::free()).0,
        planes,
    );
    claim
}

pub(crate) fn claims() -> (Vec<Unbuilt>, &'static str) {
    let mut all = Vec::<Unbuilt>::new();
    for claim in [first_state_and_goal, one_second, stopping_rule] {
        for size in (1..=MAX_SIDE).flat_map(|rows| (1..=MAX_SIDE).map(move |cols| [rows, cols])) {
            for stride in [size[1] + 1, size[1] + 2] {
                all.push(Box::new(move || {
                    claim(&Board { size, stride, open: Cells::from_fn(size, |_| Bit::free()) })
                }));
            }
        }
    }
    (all, "Superbot's first state, second and stop on every board up to 10×10")
}
