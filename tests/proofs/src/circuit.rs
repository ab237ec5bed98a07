//! Symbolic bits, as a circuit of AND gates and negations, and the SAT solver's search for inputs that set one.
//!
//! Each thread has one circuit, so that a bit can be `Copy` and have operators, as a real one does.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::process::{Command, Stdio};

/// The number of a node, from 1, with a minus sign for its negation. The solver's format, DIMACS, has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bit(i32);

pub(crate) const TRUE: Bit = Bit(1);
pub(crate) const FALSE: Bit = Bit(-1);

#[derive(Default)]
struct Circuit {
    /// The nodes from number 2 on: a gate's two operands, or `None` for an input.
    nodes: Vec<Option<[Bit; 2]>>,
    /// Each gate by its operands, so that equal ones are made once.
    gates: HashMap<[Bit; 2], Bit>,
}

thread_local! {
    static CIRCUIT: RefCell<Circuit> = RefCell::default();
}

/// Begins a new circuit. The bits of the old one mean nothing from here on.
pub(crate) fn clear() {
    CIRCUIT.take();
}

fn add(nodes: &mut Vec<Option<[Bit; 2]>>, node: Option<[Bit; 2]>) -> Bit {
    nodes.push(node);
    Bit(nodes.len() as i32 + 1)
}

impl Bit {
    /// A new input, which the solver may set as it likes.
    pub(crate) fn free() -> Self {
        CIRCUIT.with_borrow_mut(|circuit| add(&mut circuit.nodes, None))
    }

    pub(crate) fn any(bits: impl IntoIterator<Item = Self>) -> Self {
        bits.into_iter().fold(FALSE, BitOr::bitor)
    }

    pub(crate) fn all(bits: impl IntoIterator<Item = Self>) -> Self {
        bits.into_iter().fold(TRUE, BitAnd::bitand)
    }

    pub(crate) fn select(self, if_set: Self, otherwise: Self) -> Self {
        self & if_set | !self & otherwise
    }

    /// Values for all bits under which this one is set, unless there are none.
    pub(crate) fn solve(self) -> io::Result<Option<Model>> {
        let nodes = CIRCUIT.with_borrow(|circuit| circuit.nodes.clone());
        let gates = || nodes.iter().zip(2..).filter_map(|(node, number)| Some((number, (*node)?)));
        let mut clauses =
            format!("p cnf {} {}\n1 0\n{} 0\n", nodes.len() + 1, 3 * gates().count() + 2, self.0);
        for (gate, [Self(a), Self(b)]) in gates() {
            writeln!(clauses, "-{gate} {a} 0\n-{gate} {b} 0\n{gate} {} {} 0", -a, -b)
                .map_err(io::Error::other)?;
        }
        let mut solver = Command::new("cadical")
            .arg("-q")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        solver.stdin.take().expect("it is piped").write_all(clauses.as_bytes())?;
        let output = solver.wait_with_output()?;
        match output.status.code() {
            Some(20) => Ok(None),
            Some(10) => {
                let mut values = vec![false; nodes.len() + 2];
                let text = String::from_utf8_lossy(&output.stdout);
                text.split_whitespace()
                    .filter_map(|word| word.parse::<usize>().ok())
                    .for_each(|set| values[set] = true);
                Ok(Some(Model(values)))
            }
            _ => Err(io::Error::other(output.status.to_string())),
        }
    }
}

/// A value for each node.
pub(crate) struct Model(Vec<bool>);

impl Model {
    pub(crate) fn has(&self, Bit(node): Bit) -> bool {
        self.0[node.unsigned_abs() as usize] == (node > 0)
    }
}

impl From<bool> for Bit {
    fn from(is_set: bool) -> Self {
        if is_set { TRUE } else { FALSE }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

impl BitAnd for Bit {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match [self.min(other), self.max(other)] {
            [FALSE, _] | [_, FALSE] => FALSE,
            [TRUE, bit] | [bit, TRUE] => bit,
            [a, b] if a == b => a,
            operands => CIRCUIT.with_borrow_mut(|Circuit { nodes, gates }| {
                *gates.entry(operands).or_insert_with(|| add(nodes, Some(operands)))
            }),
        }
    }
}

impl BitOr for Bit {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Bit {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.select(!other, other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solver_gives_each_gate_its_truth_table() {
        for [x, y] in [[false, false], [false, true], [true, false], [true, true]] {
            let [a, b] = [Bit::free(), Bit::free()];
            let (gates, inputs) =
                ([a & b, a | b, a ^ b, a & a, a & !a], (a ^ (!x).into()) & (b ^ (!y).into()));
            let model = inputs.solve().unwrap().unwrap();
            assert_eq!(gates.map(|it| model.has(it)), [x & y, x | y, x ^ y, x, false]);
            assert!((inputs & (a ^ x.into())).solve().unwrap().is_none());
        }
    }
}
