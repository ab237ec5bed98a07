//! `array::map` for a kernel's inner loop.
//!
//! The standard library does not mark that method `#[inline]`. So without link-time optimisation, which
//! would nearly double the build, it stays a call and halves a kernel's speed.

pub(crate) trait Unrolled<T, const N: usize> {
    /// What `map` gives, in code that is always inlined. The array must not be empty.
    fn unrolled<U: Copy>(self, each: impl FnMut(T) -> U) -> [U; N];
}

impl<T: Copy, const N: usize> Unrolled<T, N> for [T; N] {
    #[inline(always)]
    fn unrolled<U: Copy>(self, mut each: impl FnMut(T) -> U) -> [U; N] {
        let mut all = [each(self[0]); N];
        for index in 1..N {
            all[index] = each(self[index]);
        }
        all
    }
}
