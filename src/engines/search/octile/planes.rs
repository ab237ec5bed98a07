//! The open cells as bits, in which a straight line is followed a word at a time.
//!
//! There is a copy of the map for each straight direction, turned so that this direction leads from one bit to the
//! next. One loop then serves all four, and has no branch on the direction.

use fearless_simd::Simd;

use super::Corners;
use crate::engines::simd::{ones, open_word};
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;
use crate::model::Size;

/// The walls before the first row and column. With eight, the rows of the map begin at whole bytes.
pub(super) const MARGIN: usize = 8;

/// The cells that one load of eight bytes holds, wherever in a byte it begins, besides the cell before them.
const WORD: usize = 56;

/// A row and a column, both counted with the [`MARGIN`].
pub(super) type Cell = [usize; 2];

#[derive(Debug)]
pub(super) struct Planes {
    /// The rows and the columns with their margins, each a multiple of 8.
    pub(super) sides: [usize; 2],
    /// Up, right, down and left.
    planes: [Plane; 4],
}

#[derive(Debug)]
struct Plane {
    bits: Vec<u8>,
    /// The bits from one line to the next.
    stride: usize,
    /// The bit of row 0 and column 0, and what each row and each column adds to that.
    origin: usize,
    weights: [isize; 2],
}

impl Plane {
    #[inline(always)]
    fn index(&self, [row, col]: Cell) -> usize {
        self.origin
            .wrapping_add_signed(row as isize * self.weights[0] + col as isize * self.weights[1])
    }

    /// At least 57 cells, from the bit `index` on.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(*self.bits[index / 8..].first_chunk().expect("a margin follows"))
            >> (index % 8)
    }

    /// The same cells, for the opposite direction.
    fn reversed(&self) -> Self {
        let bits = Vec::from_iter(self.bits.iter().rev().map(|byte| byte.reverse_bits()));
        Self {
            origin: 8 * bits.len() - 1,
            bits,
            stride: self.stride,
            weights: self.weights.map(|it| -it),
        }
    }
}

impl Planes {
    /// Every one of the `cells` that is not `wall` is open.
    #[inline(always)]
    pub(super) fn new(simd: impl Simd, size: Size, cells: &[u8], wall: u8) -> Self {
        let sides @ [rows, cols] =
            [size.height, size.width].map(|side| side.next_multiple_of(8) + 2 * MARGIN);
        let mut across = vec![0; rows * cols / 8];
        for (bytes, cells) in
            across.chunks_exact_mut(cols / 8).skip(MARGIN).zip(cells.chunks_exact(size.width))
        {
            for (index, bytes) in
                bytes[MARGIN / 8..][..cells.len().div_ceil(8)].chunks_mut(8).enumerate()
            {
                bytes.copy_from_slice(
                    &open_word(simd, cells, index, wall).to_le_bytes()[..bytes.len()],
                );
            }
        }
        let down = Plane {
            bits: transposed(&across, sides),
            stride: rows,
            origin: 0,
            weights: [1, rows as isize],
        };
        let right = Plane { bits: across, stride: cols, origin: 0, weights: [cols as isize, 1] };
        let [up, left] = [&down, &right].map(Plane::reversed);
        Self { sides, planes: [up, right, down, left] }
    }

    /// The number of `cell` in reading order.
    #[inline(always)]
    pub(super) fn place(&self, [row, col]: Cell) -> usize {
        row * self.sides[1] + col
    }

    #[inline(always)]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.planes[1].word(self.place(cell)) & 1 == 1
    }

    /// A bit for each open cell of the 3×3 round `cell`, in reading order.
    #[inline(always)]
    pub(super) fn square(&self, cell: Cell) -> usize {
        let (plane, left) = (&self.planes[1], self.place(cell) - 1);
        let three = |index| plane.word(index) as usize & 7;
        three(left - plane.stride) | three(left) << 3 | three(left + plane.stride) << 6
    }

    /// Follows the straight direction `way` from `cell` to the next *jump point*, where a wall beside the line ends and
    /// the search may have to turn. Returns the steps, and whether there is one. If not, they end on a wall.
    #[inline(always)]
    pub(super) fn jump(&self, cell: Cell, way: usize, corners: Corners) -> (usize, bool) {
        let plane = &self.planes[way / 2];
        // A route that keeps clear of the corner turns one cell later than one that cuts it.
        let (first, lead) = (plane.index(cell), usize::from(corners == Corners::Cut));
        let mut index = first;
        loop {
            let ends_of_walls = |side: u64| side >> 1 & !side;
            let beside = [index + lead - plane.stride, index + lead + plane.stride]
                .unrolled(|it| ends_of_walls(plane.word(it)));
            let walls = !plane.word(index) >> 1;
            let free = (walls | beside[0] | beside[1] | 1 << WORD).trailing_zeros() as usize;
            if free < WORD {
                return (index - first + free + 1, walls >> free & 1 == 0);
            }
            mark_reached("octile: second word");
            index += WORD;
        }
    }

    /// The open cells, in reading order.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.planes[1].bits.chunks_exact(self.sides[1] / 8).enumerate();
        rows.flat_map(|(row, bytes)| {
            bytes
                .iter()
                .enumerate()
                .flat_map(move |(byte, &bits)| ones(bits).map(move |bit| [row, 8 * byte + bit]))
        })
    }
}

/// The columns of the `bits` as rows, a block of 8×8 at a time.
#[inline(always)]
fn transposed(bits: &[u8], [rows, cols]: [usize; 2]) -> Vec<u8> {
    let mut turned = vec![0; bits.len()];
    for (row, band) in bits.chunks_exact(cols).enumerate() {
        for (col, lines) in turned.chunks_exact_mut(rows).enumerate() {
            let mut block = u64::from_le_bytes(
                [0, 1, 2, 3, 4, 5, 6, 7].unrolled(|line| band[line * cols / 8 + col]),
            );
            // Each round swaps the two corners off the diagonal, of squares with sides of 2, 4 and 8.
            for (shift, corner) in
                [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
            {
                let changes = (block ^ block >> shift) & corner;
                block ^= changes | changes << shift;
            }
            for (line, byte) in block.to_le_bytes().into_iter().enumerate() {
                lines[line * rows / 8 + row] = byte;
            }
        }
    }
    turned
}
