//! Proofs that the kernels' steps follow their rules on every board. `docs/proofs.md` says what follows from them.
//!
//! A kernel's step is a circuit. This program compiles the shipped source of each step, runs it on symbolic bits, and
//! asks the SAT solver CaDiCaL for a board on which it differs from the rule. `.ci/proofs` runs it.
//!
//! Its arguments are the kernels to prove: `superbot`, `corn` or `tile`. It exits with 0 if every claim holds, with 1 after
//! a counterexample, and with 2 if it cannot tell.

mod circuit;
mod claim;
mod corn;
mod superbot;
mod tile;
mod words;

#[path = "../../../src/engines"]
mod engines {
    #[expect(dead_code, reason = "what lists a cross's offsets makes no step")]
    pub(crate) mod cross;
    pub(crate) mod unrolled;
    pub(crate) mod word;
}
#[path = "../../../src/puzzles/corn/bitset/levels.rs"]
mod levels;
#[path = "../../../src/puzzles/superbot/bitset/second.rs"]
mod second;

use std::process::exit;
use std::sync::Mutex;
use std::thread;

use self::claim::{Failure, Unbuilt};

fn main() {
    let mut proved = Vec::new();
    for kernel in std::env::args().skip(1) {
        let (claims, summary) = match &*kernel {
            "superbot" => superbot::claims(),
            "corn" => corn::claims(),
            "tile" => tile::claims(),
            _ => {
                eprintln!("there is no kernel {kernel}; name superbot, corn or tile");
                exit(2)
            }
        };
        proved.push(format!("{summary} ({} claims)", claims.len()));
        prove_all(claims);
    }
    println!(
        "Proved: {}.",
        if proved.is_empty() { "nothing".to_owned() } else { proved.join("; ") }
    );
}

/// Ends the program at the first claim that fails.
fn prove_all(claims: Vec<Unbuilt>) {
    let claims = Mutex::new(claims.into_iter());
    let next = || claims.lock().expect("no thread panics while it takes a claim").next();
    let work = || {
        for build in std::iter::from_fn(next) {
            circuit::clear();
            let claim = build();
            let (status, text) = match claim.prove() {
                Ok(()) => continue,
                Err(Failure::Refuted(board)) => (1, format!("Refuted: {}.\n{board}", claim.name)),
                Err(Failure::Empty) => {
                    (2, format!("No board meets the assumptions of: {}.", claim.name))
                }
                Err(Failure::Solver(error)) => (2, format!("The solver `cadical` failed: {error}")),
            };
            // The lock keeps a second thread from printing after this one.
            let _output = std::io::stdout().lock();
            println!("{text}");
            exit(status);
        }
    };
    thread::scope(|scope| {
        (0..thread::available_parallelism().map_or(1, usize::from))
            .for_each(|_| drop(scope.spawn(work)))
    });
}
