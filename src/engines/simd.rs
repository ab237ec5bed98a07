//! The processor's instruction sets, and text as bit masks.
//!
//! A kernel is safe Rust that is generic over [`Simd`]. `fearless_simd::dispatch!` compiles it for
//! each instruction set and picks one at run time. Only what is inlined into the dispatched call
//! gains from that, so kernels and their hot callees are `#[inline(always)]`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

/// The instruction sets of this processor by name, the widest first. Every machine has the last.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let wider = [
        best.as_avx512().map(|simd| ("avx512", simd.level())),
        best.as_avx2().map(|simd| ("avx2", simd.level())),
        best.as_sse4_2().map(|simd| ("sse4.2", simd.level())),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return vec![(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, best)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    wider.into_iter().flatten().chain([("portable", Level::baseline())]).collect()
}

/// Bit `i` is set where `bytes[i] == byte`.
#[inline(always)]
pub(crate) fn matches<S: Simd>(simd: S, bytes: &[u8; 64], byte: u8) -> u64 {
    u8x64::load_array_ref(simd, bytes).simd_eq(byte).to_bitmask()
}

/// Bit `i` is set where cell `64 * word + i` of `row` exists and is no `wall`.
#[inline(always)]
pub(crate) fn open_word<S: Simd>(simd: S, row: &[u8], word: usize, wall: u8) -> u64 {
    let cells = &row[word * 64..];
    let mut last = [wall; 64];
    // With a comparison in each branch, LLVM joins their masks bit by bit, ten times as slowly.
    let cells = cells.first_chunk().unwrap_or_else(|| {
        last[..cells.len()].copy_from_slice(cells);
        &last
    });
    !matches(simd, cells, wall)
}

/// The indices of the set bits, the lowest first.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(target_arch = "x86_64")]
    fn avx2_is_used_where_the_processor_has_it() {
        let names: Vec<_> = super::levels().into_iter().map(|(name, _)| name).collect();
        assert_eq!(names.contains(&"avx2"), is_x86_feature_detected!("avx2"));
        assert_eq!(names.last(), Some(&"portable"));
    }
}
