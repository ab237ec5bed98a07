//! Dead-end filling, for a maze that is searched many times.
//!
//! The plain algorithm cuts off a cell that has only one way out, and repeats until there is none.
//! The loops and the corridors between them remain; of a perfect maze, one cell. A cell that is cut
//! off remembers its way out. To find a route, follow the ways out from both ends, and search what
//! remains only if they do not meet.
//!
//! 1. **Links** (`Link`). Some cells are *stations*. Each station that is cut off stores the next
//!    one on its way out and the distance to it, so a route is not followed cell by cell.
//! 2. **The order of cutting** (`DeadEnds::leave`). The end whose link was cut first moves first,
//!    so the two ends find where their ways join without a visited set.
//! 3. **Rank in a bitset** (`DeadEnds::index`). A station's link is found by counting the stations
//!    before it, so other cells need no room for a link.
//!
//! ```text
//!  ┌─ ─ ─ ─ ─┐
//!  │         ● ← ← ● ← ← ← ●        ●  stations: junctions, dead ends, and a few cells between
//!  └─ ─ ─ ─ ─┘     ↑
//!     a loop       ↑ ← ← ●          A route goes link by link, and only a loop needs a search.
//! ```
//!
//! Cutting costs about as much as three searches, so a single case does without it.

use super::Corridors;
use super::survey::scattered;
use crate::engines::variants::mark_reached;

/// The way from a station that is cut off to the next station.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    to: u32,
    steps: u32,
    /// The number of links that were cut before this one. It is greater than that of every link
    /// that leads here.
    cut_order: u32,
}

/// A stretch of a way out, with no station between its ends.
#[derive(Clone, Copy)]
struct Leg {
    from: u32,
    to: u32,
    steps: u32,
}

#[derive(Debug)]
pub(super) struct DeadEnds {
    /// For every 64 cells, a bit for each station, and the number of stations before them.
    stations: Vec<(u64, u32)>,
    /// One for each station, in the order of their cells.
    links: Vec<Link>,
}

impl DeadEnds {
    /// Cuts every dead end off `map`.
    pub(super) fn cut(map: &mut Corridors) -> Self {
        let mut count = 0;
        let stations = (map.codes().chunks(64).zip(0..))
            .map(|(codes, word)| {
                let (bits, before) = (station_bits(codes, word), count);
                count += bits.count_ones();
                (bits, before)
            })
            .collect();
        let mut dead_ends = Self { stations, links: vec![Link::default(); count as usize] };

        let mut cut_order = 0;
        for word in 0..dead_ends.stations.len() {
            let (mut bits, _) = dead_ends.stations[word];
            while bits != 0 {
                dead_ends.cut_from(map, 64 * word as u32 + bits.trailing_zeros(), &mut cut_order);
                bits &= bits - 1;
            }
        }
        dead_ends
    }

    /// Cuts off `station` if it is a dead end, then each cell that becomes one as a result, and
    /// records the links along the way.
    fn cut_from(&mut self, map: &mut Corridors, mut station: u32, cut_order: &mut u32) {
        let (mut cell, mut steps) = (station, 0);
        while let Some(next) = map.cut_off(cell) {
            (cell, steps) = (next, steps + 1);
            if self.is_station(cell) || !map.is_dead_end(cell) {
                let index = self.index(station);
                self.links[index] = Link { to: cell, steps, cut_order: *cut_order };
                (station, steps, *cut_order) = (cell, 0, *cut_order + 1);
            }
        }
    }

    /// Moves both `starts` out of their dead ends, until they meet or both are on what remains of
    /// `map`. Returns the cells that they reach, and how many steps of the route that accounts for.
    pub(super) fn leave(&self, map: &Corridors, starts: [u32; 2]) -> ([u32; 2], u32) {
        let mut legs = starts.map(|from| self.leg_to_a_station(map, from));
        let mut steps = legs[0].steps + legs[1].steps;
        let link = |leg: Leg| map.way_out(leg.to).map(|_| self.links[self.index(leg.to)]);
        let mut links = legs.map(link);
        while legs[0].to != legs[1].to {
            // The link that was cut first cannot lie ahead of the other, so it is on the route.
            let [first, second] = links.map(|link| link.map_or(u32::MAX, |link| link.cut_order));
            let mover = usize::from(second < first);
            let Some(Link { to, steps: more, .. }) = links[mover] else { break };
            mark_reached("search: link");
            legs[mover] = Leg { from: legs[mover].to, to, steps: more };
            links[mover] = link(legs[mover]);
            steps += more;
        }
        (legs.map(|leg| leg.to), steps - 2 * shared_steps(map, legs))
    }

    /// Follows the way out from `from` to the first cell that is a station or is not cut off. That
    /// may be `from` itself.
    fn leg_to_a_station(&self, map: &Corridors, from: u32) -> Leg {
        let mut leg = Leg { from, to: from, steps: 0 };
        while let Some(to) = map.way_out(leg.to).filter(|_| !self.is_station(leg.to)) {
            leg = Leg { from, to, steps: leg.steps + 1 };
        }
        leg
    }

    fn is_station(&self, cell: u32) -> bool {
        self.stations[cell as usize / 64].0 >> (cell % 64) & 1 == 1
    }

    /// The index in `links` of the link from `station`.
    fn index(&self, station: u32) -> usize {
        let (bits, before) = self.stations[station as usize / 64];
        (before + (bits & !(u64::MAX << (station % 64))).count_ones()) as usize
    }
}

/// Counts the steps at the end that both `legs` share. There are some when one start lies between
/// two stations on the other's last leg, and they are no part of the route.
fn shared_steps(map: &Corridors, mut legs: [Leg; 2]) -> u32 {
    legs.sort_by_key(|leg| leg.steps);
    let [short, long] = legs;
    let mut cells = std::iter::successors(Some(long.from), |&cell| map.way_out(cell));
    let is_shared = cells.nth((long.steps - short.steps) as usize) == Some(short.from);
    if is_shared { short.steps } else { 0 }
}

/// The stations among the cells with these `codes`, which are word number `word` of the map.
fn station_bits(codes: &[u8], word: u64) -> u64 {
    let [north, east, south, west] = ways_by_heading(codes);
    let is_odd = north ^ east ^ south ^ west;
    // A cell with an odd number of ways has one or three. It has three if two are opposite.
    let forks = is_odd & (north & south | east & west);
    // Two crossings side by side are on a loop, so open ground needs no links.
    let crossings = north & east & south & west;
    let dead_ends = is_odd - forks;
    // Each word gets one extra station, so that even a corridor without a junction has links.
    (dead_ends + forks + (crossings & !(crossings >> 1))) | 1 << scattered(word, codes.len())
}

/// For each heading, a bit for each of up to 64 `codes` that has a way there.
fn ways_by_heading(codes: &[u8]) -> [u64; 4] {
    let mut padded = [0; 64];
    padded[..codes.len()].copy_from_slice(codes);
    let mut ways = [0; 4];
    for (index, &eight) in padded.as_chunks().0.iter().enumerate() {
        for (heading, ways) in ways.iter_mut().enumerate() {
            // The product gathers the lowest bit of every byte in the highest byte.
            let bits = u64::from_le_bytes(eight) >> heading & 0x0101_0101_0101_0101;
            *ways += bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::{Generator, Path, Size};

    #[test]
    fn open_ground_and_corridors_take_few_links() {
        for family in ["open", "serpentine"] {
            let generator = Generator::<Path>::new().family(family).unwrap();
            let case = generator.size(Size { height: 255, width: 255 }).unwrap().case(1, 0);
            let mut map = Corridors::new(case.grid(), b'#', Level::new());
            let links = DeadEnds::cut(&mut map).links.len();
            assert!((map.cells() / 64..map.cells() / 16).contains(&links), "{family}: {links}");
        }
    }
}
