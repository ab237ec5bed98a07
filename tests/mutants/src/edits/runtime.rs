//! The module that the copy gains as `crate::mutants`. Every mutant asks [`is_on`].
//!
//! `MUTANT=NUMBER` switches one on. With `REACHED=FILE`, a mutant adds its number to that file when it
//! first asks. So no hook at exit is needed, and the processes that a test starts are counted too.

use std::env;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A mutant that is off finds that out on its first visit, and sets its flag.
static IS_OFF: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; _];
static CHOSEN: LazyLock<Option<usize>> = LazyLock::new(|| env::var("MUTANT").ok()?.parse().ok());
static REACHED: LazyLock<Option<File>> =
    LazyLock::new(|| File::options().append(true).open(env::var_os("REACHED")?).ok());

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
    if let Some(mut file) = REACHED.as_ref() {
        file.write_all(format!("{mutant}\n").as_bytes()).expect("the disk has room");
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
