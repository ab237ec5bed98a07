//! Vector code, chosen at run time. All of the engines' `unsafe` is here.
//!
//! A kernel is ordinary safe Rust over [`Lanes`]. [`Simd::run`] compiles it once for each
//! instruction set, and the compiler turns the lane loops into that set's vectors.

#![allow(unsafe_code)]

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Proof that this processor has an instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Simd {
    /// The instruction sets of this processor, the fastest first.
    pub(crate) fn available() -> Vec<Self> {
        let mut sets = vec![Self(Level::Portable)];
        #[cfg(target_arch = "x86_64")]
        if avx2::is_detected() {
            sets.push(Self(Level::Avx2));
        }
        sets.reverse();
        sets
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
        }
    }

    /// Runs `kernel` with this instruction set. Only what is inlined into it gains, so the
    /// closure and its hot callees are `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            Level::Portable => kernel(Self(Level::Portable)),
            // SAFETY: only `available` makes this level, once it has detected the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::run(kernel) },
        }
    }

    /// Bit `i` is set where `bytes[i] == byte`.
    #[inline(always)]
    pub(crate) fn matches(self, bytes: &[u8; 64], byte: u8) -> u64 {
        match self.0 {
            Level::Portable => matches_by_words(bytes, byte),
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::matches(bytes, byte) },
        }
    }

    /// The cells of `row` that are not `wall`, 64 to a word. Bits past the row's end are clear.
    #[inline(always)]
    pub(crate) fn open_words(self, row: &[u8], wall: u8, mut put: impl FnMut(usize, u64)) {
        let (whole, rest) = row.as_chunks();
        for (index, cells) in whole.iter().enumerate() {
            put(index, !self.matches(cells, wall));
        }
        if !rest.is_empty() {
            let mut last = [wall; 64];
            last[..rest.len()].copy_from_slice(rest);
            put(whole.len(), !self.matches(&last, wall));
        }
    }
}

#[inline(always)]
fn matches_by_words(bytes: &[u8; 64], byte: u8) -> u64 {
    // Multiplying by this gathers the lowest bits of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = bytes.map(|cell| u8::from(cell == byte));
    let (words, _) = flags.as_chunks();
    let gathered =
        |index: usize| (u64::from_le_bytes(words[index]).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(array::from_fn(gathered))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_set1_epi8};

    use super::{Level, Simd};

    pub(super) fn is_detected() -> bool {
        [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("bmi1"),
            is_x86_feature_detected!("bmi2"),
            is_x86_feature_detected!("lzcnt"),
            is_x86_feature_detected!("popcnt"),
        ] == [true; 5]
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<R>(kernel: impl FnOnce(Simd) -> R) -> R {
        kernel(Simd(Level::Avx2))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn matches(bytes: &[u8; 64], byte: u8) -> u64 {
        // SAFETY: both types are 64 bytes, and any bits are valid in either.
        let [low, high] = unsafe { std::mem::transmute::<[u8; 64], [__m256i; 2]>(*bytes) };
        let wanted = _mm256_set1_epi8(byte.cast_signed());
        let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, wanted)).cast_unsigned();
        let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, wanted)).cast_unsigned();
        u64::from(low) + (u64::from(high) << 32)
    }
}

/// `N` words that are worked on together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Lanes<T, const N: usize>(pub(crate) [T; N]);

impl<T: Copy, const N: usize> Lanes<T, N> {
    #[inline(always)]
    pub(crate) const fn splat(word: T) -> Self {
        Self([word; N])
    }

    #[inline(always)]
    pub(crate) fn map(self, change: impl Fn(T) -> T) -> Self {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    pub(crate) fn zip(mut self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Copy + $operator<Output = T>, const N: usize> $operator for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, T::$method)
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);

impl<T: Copy + Not<Output = T>, const N: usize> Not for Lanes<T, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(T::not)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_finds_each_byte_in_each_place() {
        for simd in Simd::available() {
            for (place, byte) in (0..64).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
            {
                let mut bytes = [byte ^ 0x80; 64];
                bytes[place] = byte;
                assert_eq!(simd.matches(&bytes, byte), 1 << place, "{simd:?}");
                assert_eq!(simd.matches(&bytes, byte ^ 0x80), !(1 << place), "{simd:?}");
            }
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn avx2_comes_first_where_the_processor_has_it() {
        let names: Vec<_> = Simd::available().into_iter().map(Simd::name).collect();
        let expected = if is_x86_feature_detected!("avx2") { "avx2 portable" } else { "portable" };
        assert_eq!(names.join(" "), expected);
    }
}
