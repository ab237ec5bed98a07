//! A priority queue for Dijkstra's search and A*, whose keys are whole numbers.
//!
//! Most keys are a little above the last one that was taken. Those go into a ring of stacks, one for
//! each key (Dial's algorithm), and only the others into a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engines::variants::mark_reached;

const RING: u32 = u64::BITS;

#[derive(Debug)]
pub(super) struct Buckets {
    /// The last key that was taken.
    key: u32,
    /// The items of the next [`RING`] keys, by the key's remainder.
    ring: [Vec<u32>; RING as usize],
    /// Bit `i` is set if the ring has an item for `key + i`.
    occupied: u64,
    far: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { key: 0, ring: [const { Vec::new() }; _], occupied: 0, far: BinaryHeap::new() }
    }
}

impl Buckets {
    pub(super) fn clear(&mut self) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.far.clear();
        (self.key, self.occupied) = (0, 0);
    }

    /// A key below the last one that was taken is raised to that.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u32, item: u32) {
        let key = key.max(self.key);
        if key - self.key < RING {
            self.ring[(key % RING) as usize].push(item);
            self.occupied |= 1 << (key - self.key);
        } else {
            mark_reached("skeleton: far key");
            self.far.push(Reverse((key, item)));
        }
    }

    /// Takes an item with the least key, and returns the key and the item.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, u32)> {
        let ahead = self.occupied.trailing_zeros();
        if let Some(&Reverse((key, item))) = self.far.peek()
            && (ahead == RING || key - self.key < ahead)
        {
            self.far.pop();
            (self.occupied, self.key) = (self.occupied.unbounded_shr(key - self.key), key);
            return Some((key, item));
        }
        self.occupied = self.occupied.checked_shr(ahead)?;
        self.key += ahead;
        let stack = &mut self.ring[(self.key % RING) as usize];
        let item = stack.pop()?;
        self.occupied -= u64::from(stack.is_empty());
        Some((self.key, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    #[test]
    fn items_come_in_the_order_of_their_keys_near_or_far() {
        let (mut random, mut buckets) = (Random::seeded(1, 0), Buckets::default());
        for spread in [1, 3, 64, 65, 70, 1000] {
            buckets.clear();
            let (mut keys, mut last) = (Vec::new(), 0);
            for _ in 0..3000 {
                if random.one_in(2) {
                    let key = last + random.below(spread) as u32;
                    buckets.push(key, !key);
                    keys.push(key);
                } else {
                    keys.sort_by_key(|&key| Reverse(key));
                    let least = keys.pop();
                    assert_eq!(buckets.pop(), least.map(|key| (key, !key)));
                    last = least.unwrap_or(last);
                }
            }
            buckets.push(last, 0);
        }
    }
}
