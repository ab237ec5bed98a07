//! The source of every random choice.

use arbitrary::Unstructured;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// A source of choices: a fuzzer's bytes while they last, and a seeded generator after that.
///
/// The choices never run out, because a case generator that is starved of them drifts to one tiny
/// case. A plain seed brings no bytes, so its cases do not depend on how `arbitrary` decodes them.
#[derive(Debug)]
pub(crate) struct Random<'a> {
    bytes: Unstructured<'a>,
    generator: Pcg64Mcg,
}

impl<'a> Random<'a> {
    /// The choices for item number `index` of the run with this `seed`.
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        let state =
            u128::from(scramble(seed)) << 64 | u128::from(scramble(index ^ scramble(!seed)));
        Self { bytes: Unstructured::new(&[]), generator: Pcg64Mcg::new(state) }
    }

    /// Choices that are decoded from `bytes`, and then drawn from a generator seeded with their
    /// hash.
    pub(crate) fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes: Unstructured::new(bytes), ..Self::hashed(bytes) }
    }

    /// Choices from a generator that is seeded with the hash of `bytes`.
    pub(crate) fn hashed<'b>(bytes: impl IntoIterator<Item = &'b u8>) -> Self {
        Self::seeded(bytes.into_iter().fold(0, |hash, &byte| scramble(hash ^ u64::from(byte))), 0)
    }

    /// A separate source, seeded with one choice of this one. It is for bulk work, which would use
    /// up a fuzzer's bytes to no purpose.
    pub(crate) fn fork(&mut self) -> Random<'static> {
        Random::seeded(self.below(1 << 31) as u64, 0)
    }

    /// A number from 0 to `bound - 1`; the same on 32-bit and 64-bit machines.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is nothing to choose from");
        let bound = bound as u64;
        if self.bytes.is_empty() {
            return ((u128::from(self.generator.next_u64()) * u128::from(bound)) >> 64) as usize;
        }
        self.bytes.int_in_range(0..=bound - 1).unwrap_or(0) as usize
    }

    /// A number from `min` to `max`, both included.
    pub(crate) fn between(&mut self, min: usize, max: usize) -> usize {
        min + self.below(max - min + 1)
    }

    /// [`between`](Self::between), for any 64-bit numbers.
    pub(crate) fn number(&mut self, min: i64, max: i64) -> i64 {
        let choices = u128::from(max.abs_diff(min)) + 1;
        let above = match u32::try_from(choices) {
            Ok(choices) => self.below(choices as usize) as u64,
            Err(_) => ((u128::from(self.generator.next_u64()) * choices) >> 64) as u64,
        };
        min.wrapping_add_unsigned(above)
    }

    /// A number from `min` to `max` whose length in bits is drawn evenly. Many lie at either end of
    /// their length, where a narrow integer overflows.
    pub(crate) fn any_magnitude(&mut self, min: usize, max: usize) -> usize {
        let power = 1 << self.between(min.max(1).ilog2() as usize, max.max(1).ilog2() as usize);
        let above = if self.one_in(4) { self.below(3) } else { self.between(1, power) };
        (power - 1 + above).clamp(min, max)
    }

    /// [`any_magnitude`](Self::any_magnitude), measured from the number in range that is nearest to 0.
    pub(crate) fn number_of_any_magnitude(&mut self, min: i64, max: i64) -> i64 {
        let origin = 0.clamp(min, max);
        let end = if origin == max || origin != min && self.one_in(2) { min } else { max };
        let bits = self.between(0, (u64::BITS - end.abs_diff(origin).leading_zeros()) as usize);
        let most = ((1_u64 << bits.min(63)) - 1).cast_signed();
        let distance = if self.one_in(4) { most } else { self.number(most / 2, most) };
        origin.saturating_add(distance * end.signum()).clamp(min, max)
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// SplitMix64's finaliser, so that neighbouring seeds share nothing.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
