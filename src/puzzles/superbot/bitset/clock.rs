//! The time of the next press, from the time of the last, with no panel and no countdown.
//!
//! Buttons are known by their places on the first panel. A rotation puts the button before the
//! present one under the cursor, so it adds one to the distance to any other:
//!
//! ```text
//!  distance to the wanted button     0       1 or 3         2
//!  seconds, the press included       1       2              3
//! ```
//!
//! A rotation during the first cursor move counts too, where it decides between 2 seconds and 3.

/// Computes when presses end, for one period of rotation.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    period: u32,
    /// `2⁶⁴ / period`, rounded up, less one.
    reciprocal: u64,
}

impl Clock {
    /// The button to treat as pressed at time 0. Time 0 counts as a rotation, which then leaves
    /// button 0 under the cursor, as the game begins.
    pub(super) const BEFORE_THE_START: u32 = 1;

    pub(super) fn new(period: u32) -> Self {
        Self { period, reciprocal: u64::MAX / u64::from(period) }
    }

    /// The earliest end of a press of `wanted`, after one of `pressed` that ended at `time`.
    #[inline(always)]
    pub(super) fn after_press(self, time: u32, pressed: u32, wanted: u32) -> u32 {
        let distance = (wanted + 4 - pressed + self.rotations_at(time)) % 4;
        let is_opposite = distance + self.rotations_at(time + 1) == 2;
        time + 1 + u32::from(distance != 0) + u32::from(is_opposite)
    }

    /// A number below 4. [`Clock::after_press`] adds as much to all times that have the same one.
    pub(super) fn phase(self, time: u32) -> usize {
        (2 * self.rotations_at(time) + self.rotations_at(time + 1)) as usize
    }

    /// The earliest end of `presses` more of the button whose press ended at `time`.
    pub(super) fn after_repeats(self, time: u32, presses: u32) -> u32 {
        if self.period == 1 {
            return time + 3 * presses;
        }
        // From the first rotation on, one second of each period goes to following the button.
        let before_rotation = (self.period - time % self.period) % self.period;
        time + presses + presses.saturating_sub(before_rotation).div_ceil(self.period - 1)
    }

    /// Returns 1 if `time` is a multiple of the period, and otherwise 0. A multiplication gives the
    /// fractional part of `time / period`, which avoids a division.
    #[inline(always)]
    fn rotations_at(self, time: u32) -> u32 {
        let fraction = u64::from(time).wrapping_mul(self.reciprocal.wrapping_add(1));
        u32::from(fraction <= self.reciprocal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIODS: [u32; 9] = [1, 2, 3, 4, 7, 50, 1 << 16, 99_999_989, 1_000_000_000];

    /// The cross-check's boards are too small for the times of the largest.
    fn times_near_rotations(period: u32) -> impl Iterator<Item = u32> {
        let rotations = [0, 1, 2, 200_000_000 / period].map(move |count| count * period);
        rotations.into_iter().flat_map(|time| time.saturating_sub(3)..time + 3)
    }

    #[test]
    fn the_panel_rotates_at_multiples_of_the_period() {
        for period in PERIODS {
            for time in times_near_rotations(period) {
                let rotations = Clock::new(period).rotations_at(time);
                assert_eq!(rotations == 1, time % period == 0, "{time} with P = {period}");
            }
        }
    }

    #[test]
    fn repeats_take_as_long_as_single_presses() {
        for clock in PERIODS.map(Clock::new) {
            for start in times_near_rotations(clock.period) {
                let mut time = start;
                for presses in 0..120 {
                    assert_eq!(clock.after_repeats(start, presses), time, "P = {}", clock.period);
                    time = clock.after_press(time, 0, 0);
                }
            }
        }
    }
}
