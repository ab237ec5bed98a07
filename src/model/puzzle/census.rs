//! A checksum of a whole search, so that a fault shows even where the best route does not pass.

use std::fmt;

use crate::support::text::counted;

/// A sum over states, each with its place, its memory and its least cost. Their order does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub(crate) states: u64,
    /// How many different costs they have, and the most states with one cost.
    pub(crate) levels: u64,
    pub(crate) widest: u64,
    checksum: u64,
}

impl Census {
    /// The census of two searches together.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            states: self.states + other.states,
            levels: self.levels.max(other.levels),
            widest: self.widest.max(other.widest),
            checksum: self.checksum.wrapping_add(other.checksum),
        }
    }
}

/// Counts the states that a search settles, which come in the order of their cost.
#[derive(Debug, Default)]
pub(crate) struct CensusTaker {
    all: Census,
    /// The states that cost less than the last one.
    cheaper: Census,
    last_cost: i64,
}

impl CensusTaker {
    #[inline]
    pub(crate) fn count(&mut self, place: usize, memory: &[i64], cost: i64) {
        if cost > self.last_cost {
            (self.cheaper, self.last_cost) = (self.all, cost);
            self.all.levels += 1;
        }
        let mix = |hash: u64, &value: &i64| {
            let product = (hash ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 29
        };
        let hash = [place as i64, cost].iter().chain(memory).fold(1, mix);
        self.all.states += 1;
        self.all.widest = self.all.widest.max(self.all.states - self.cheaper.states);
        self.all.checksum = self.all.checksum.wrapping_add(hash);
    }

    /// The census of a search that has settled every state within reach.
    pub(crate) fn of_all(&self) -> Census {
        self.all
    }

    /// The census of a search that has just counted its goal. States that cost as much are left out,
    /// since engines meet those in different orders.
    pub(crate) fn before_the_goal(&self) -> Census {
        self.cheaper
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, with the checksum {:016x}", counted(self.states, "state"), self.checksum)
    }
}
