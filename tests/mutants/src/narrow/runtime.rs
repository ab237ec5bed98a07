//! The module that the copy gains as `crate::mutants`. Every site calls [`at`].
//!
//! `NARROW="SITE BITS"` narrows one site. `NARROW=record` prints `narrow SITE TYPE_BITS BITS` to
//! standard error whenever a site holds a wider value than before, so no hook at exit is needed.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

const MOST_SITES: usize = 1 << 14;

/// A site that has nothing to do finds that out on its first visit, and sets its flag.
static IS_IDLE: [AtomicBool; MOST_SITES] = [const { AtomicBool::new(false) }; _];
static WIDEST: [AtomicU32; MOST_SITES] = [const { AtomicU32::new(0) }; _];

enum Mode {
    Clean,
    Record,
    Narrow { site: usize, bits: u32 },
}

static MODE: LazyLock<Mode> = LazyLock::new(|| {
    let text = std::env::var("NARROW").unwrap_or_default();
    match text.split_once(' ').map(|(site, bits)| (site.parse(), bits.parse())) {
        Some((Ok(site), Ok(bits))) => Mode::Narrow { site, bits },
        _ if text == "record" => Mode::Record,
        _ => Mode::Clean,
    }
});

/// The parameter is there so that the compiler's error names the site.
#[diagnostic::on_unimplemented(message = "no integer at site {SITE}")]
pub(crate) trait Integer<const SITE: usize> {
    fn visit(self) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl<const SITE: usize> Integer<SITE> for $type {
            #[inline(always)]
            fn visit(self) -> Self {
                visit(SITE, self as i128, Self::BITS, Self::MIN != 0) as Self
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[inline(always)]
pub(crate) fn at<const SITE: usize, T: Integer<SITE>>(value: T) -> T {
    if IS_IDLE[SITE].load(Relaxed) { value } else { value.visit() }
}

#[cold]
#[inline(never)]
fn visit(site: usize, value: i128, type_bits: u32, is_signed: bool) -> i128 {
    match *MODE {
        Mode::Narrow { site: chosen, bits } if chosen == site => {
            return narrowed(value, bits, is_signed);
        }
        Mode::Record => {
            let (bits, widest) = (width(value, is_signed), &WIDEST[site]);
            if bits > widest.load(Relaxed) && bits > widest.fetch_max(bits, Relaxed) {
                eprintln!("narrow {site} {type_bits} {bits}");
            }
        }
        _ => IS_IDLE[site].store(true, Relaxed),
    }
    value
}

fn narrowed(value: i128, bits: u32, is_signed: bool) -> i128 {
    let spare = i128::BITS - bits;
    if is_signed { value << spare >> spare } else { value & ((1 << bits) - 1) }
}

/// The fewest bits that keep `value`. It is at least 1, so that a zero counts as a visit.
fn width(value: i128, is_signed: bool) -> u32 {
    let magnitude = if is_signed && value < 0 { !value } else { value };
    (i128::BITS - magnitude.leading_zeros() + u32::from(is_signed)).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_changes_just_the_values_that_are_recorded_as_wider() {
        for value in -300..300 {
            assert_eq!(narrowed(value, 8, true), (value as i8).into());
            assert_eq!(narrowed(value, 8, false), (value as u8).into());
            for is_signed in [true, false] {
                assert_eq!(narrowed(value, 8, is_signed) != value, width(value, is_signed) > 8);
            }
        }
    }

    #[test]
    fn an_idle_site_keeps_its_value() {
        assert_eq!([u128::MAX; 2].map(at::<0, _>), [u128::MAX; 2]);
    }
}
