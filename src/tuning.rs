//! The choices inside a bitset engine, laid open so that the cross-check can force each one.

use fearless_simd::Level;

use crate::engine::Engine;
use crate::puzzle::Puzzle;
use crate::simd;

/// One way to run a bitset engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub(crate) level: Level,
    /// Lowers every threshold, so that small cases take the paths that are meant for large ones.
    pub(crate) as_large: bool,
}

impl Tuning {
    /// `bitset` as users get it, then a variant for each other tuning that this processor has.
    pub(crate) fn engines<P: Puzzle>(build: fn(&str, Self) -> Engine<P>) -> Vec<Engine<P>> {
        let mut engines = Vec::new();
        for (level_name, level) in simd::levels() {
            for (as_large, suffix) in [(false, ""), (true, "/large")] {
                let is_variant = !engines.is_empty();
                let name =
                    if is_variant { &format!("bitset/{level_name}{suffix}") } else { "bitset" };
                engines.push(Engine { is_variant, ..build(name, Self { level, as_large }) });
            }
        }
        engines
    }
}

/// Marks a kernel or a hand-over as taken. Only tests count; elsewhere it costs nothing.
#[inline(always)]
pub(crate) fn took(_path: &'static str) {
    #[cfg(test)]
    TAKEN.with_borrow_mut(|taken| {
        if !taken.contains(&_path) {
            taken.push(_path);
        }
    });
}

#[cfg(test)]
thread_local! {
    /// The paths that this thread has taken.
    pub(crate) static TAKEN: std::cell::RefCell<Vec<&'static str>> = const { std::cell::RefCell::new(Vec::new()) };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Check, Corn, Generator, Superbot};

    /// Cross-checks each tuning alone against the references, and returns the paths that it took.
    fn paths_by_tuning<P: Puzzle>(cases: u64) -> Vec<String> {
        let mut engines = P::engines();
        let references = engines.split_off(engines.len() - 2);
        let cases: Vec<_> =
            (0..cases).map(|index| Generator::<P>::new().beyond_contest().case(1, index)).collect();
        let answers: Vec<_> = cases.iter().map(|case| (references[0].solve)(case).ok()).collect();
        let paths = |engine| {
            TAKEN.take();
            let agreements = Check::of(vec![engine]).agreements(&cases).unwrap();
            assert_eq!(
                agreements.into_iter().map(|agreement| agreement.answer).collect::<Vec<_>>(),
                answers
            );
            let mut taken = TAKEN.take();
            taken.sort_unstable();
            taken.join(", ")
        };
        engines.into_iter().map(paths).collect()
    }

    fn on_every_instruction_set(usual: &str, as_large: &str) -> Vec<String> {
        simd::levels().into_iter().flat_map(|_| [usual.to_owned(), as_large.to_owned()]).collect()
    }

    #[test]
    fn every_superbot_kernel_is_taken_on_every_instruction_set() {
        let expected = on_every_instruction_set(
            "superbot: blocks, superbot: lanes, superbot: text",
            "superbot: blocks",
        );
        assert_eq!(paths_by_tuning::<Superbot>(150), expected);
    }

    #[test]
    fn every_corn_kernel_is_taken_on_every_instruction_set() {
        let usual =
            "corn: checkerboard, corn: checkerboard refill, corn: large, corn: text, corn: walkers";
        assert_eq!(paths_by_tuning::<Corn>(150), on_every_instruction_set(usual, "corn: large"));
    }
}
