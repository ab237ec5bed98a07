//! Words of symbolic bits, with the operators that the kernels use.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Mul, Not, Shl, Shr};

use crate::circuit::{Bit, FALSE, TRUE};

/// The lowest bit comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>(pub(crate) [Bit; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const ZERO: Self = Self([FALSE; N]);

    pub(crate) fn any(self) -> Bit {
        Bit::any(self.0)
    }

    pub(crate) fn zip(self, other: Self, combine: impl Fn(Bit, Bit) -> Bit) -> Self {
        Self(from_fn(|index| combine(self.0[index], other.0[index])))
    }

    pub(crate) fn differs_from(self, other: Self) -> Bit {
        self.zip(other, |a, b| a ^ b).any()
    }

    /// The lowest bits, as a cast keeps them.
    pub(crate) fn truncated<const M: usize>(self) -> Bits<M> {
        Bits(from_fn(|index| self.0[index]))
    }

    /// The number that the word is. The kernels shift and multiply only by such words.
    fn constant(self) -> u64 {
        assert!(self.0.iter().all(|bit| [FALSE, TRUE].contains(bit)), "the word is no constant");
        self.0.iter().rev().fold(0, |number, &bit| 2 * number + u64::from(bit == TRUE))
    }

    /// Bit `index` gets the one that is `by` higher.
    fn shifted(self, by: isize) -> Self {
        assert!(by.unsigned_abs() < N, "instruction sets differ on a shift by {by}");
        Self(from_fn(|index| *self.0.get(index.wrapping_add_signed(by)).unwrap_or(&FALSE)))
    }
}

impl<const N: usize> From<u64> for Bits<N> {
    fn from(number: u64) -> Self {
        Self(from_fn(|index| (number >> index & 1 == 1).into()))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident($word:ident, $other:ident: $type:ty) => $body:expr;)*) => {$(
        impl<const N: usize> $name<$type> for Bits<N> {
            type Output = Self;

            fn $method(self, $other: $type) -> Self {
                let $word = self;
                $body
            }
        }
    )*};
}

operators! {
    BitAnd bitand(word, other: Self) => word.zip(other, BitAnd::bitand);
    BitOr bitor(word, other: Self) => word.zip(other, BitOr::bitor);
    Shl shl(word, by: u32) => word.shifted(-(by as isize));
    Shr shr(word, by: u32) => word.shifted(by as isize);
    Shl shl(word, by: Self) => word.shifted(-(by.constant() as isize));
    Shr shr(word, by: Self) => word.shifted(by.constant() as isize);
    Mul mul(word, factor: u64) => word.constant().wrapping_mul(factor).into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_behave_as_integers_do() {
        let (a, b) = (0x9e37_79b9_7f4a_7c15_u64, 0xf0f0_1234_0000_ffff_u64);
        let [x, y] = [a, b].map(Bits::<64>::from);
        assert_eq!(
            [x & y, x | y, !x, x * 3].map(Bits::constant),
            [a & b, a | b, !a, a.wrapping_mul(3)]
        );
        for by in 0..64_u32 {
            let word = Bits::from(u64::from(by));
            assert_eq!(
                [x << by, x << word, x >> by, x >> word].map(Bits::constant),
                [a << by, a << by, a >> by, a >> by]
            );
        }
        assert_eq!((x.truncated::<32>() << 4_u32).constant(), u64::from((a as u32) << 4));
    }
}
