//! What a kernel's step may do with a word.
//!
//! A step is generic over this trait. Users run it on integers and vectors, and `tests/proofs` runs the same source on symbolic
//! bits, to prove it right for every board. So a file that holds such a step uses nothing else of this crate.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<W> Word for W where
    W: Copy
        + BitAnd<Output = W>
        + BitOr<Output = W>
        + Not<Output = W>
        + Shl<u32, Output = W>
        + Shr<u32, Output = W>
{
}
