//! The module that the copy gains as `crate::mutants`. Every mutant asks [`is_on`].
//!
//! `MUTANT=NUMBER` switches one on. `MUTANT=record` prints `reached NUMBER` to standard error when a
//! mutant first asks, so no hook at exit is needed.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A mutant that is off finds that out on its first visit, and sets its flag.
static IS_OFF: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; _];
static MODE: LazyLock<String> = LazyLock::new(|| std::env::var("MUTANT").unwrap_or_default());
static CHOSEN: LazyLock<Option<usize>> = LazyLock::new(|| MODE.parse().ok());

#[inline(always)]
pub(crate) fn is_on(mutant: usize) -> bool {
    !IS_OFF[mutant].load(Relaxed) && visit(mutant)
}

#[cold]
#[inline(never)]
fn visit(mutant: usize) -> bool {
    if *CHOSEN == Some(mutant) {
        return true;
    }
    IS_OFF[mutant].store(true, Relaxed);
    if *MODE == "record" {
        // The test harness would capture `eprintln!`.
        io::stderr().write_all(format!("reached {mutant}\n").as_bytes()).expect("it is read");
    }
    false
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mutant_that_was_not_chosen_stays_off() {
        assert_eq!([7, 7].map(super::is_on), [false; 2]);
    }
}
