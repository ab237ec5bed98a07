//! A quick reading of rows that have one space between their cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::model::Symbols;

/// The symbols of one or two bytes, in a table that needs no search.
pub(super) struct ShortWords {
    /// A symbol's bytes and the space after them, with its code in the highest byte.
    slots: [u32; 256],
    /// The first two symbols of one byte, each as that byte and a space, and with its code. Many grids hold little else.
    commonest: Option<[(u16, u8); 2]>,
}

impl ShortWords {
    pub(super) fn new(symbols: &Symbols) -> Self {
        let mut slots = [0; 256];
        for symbol in symbols.iter() {
            let bytes = match *symbol.text.as_bytes() {
                [only] => [only, b' ', 0, symbol.code],
                [first, second] => [first, second, b' ', symbol.code],
                _ => continue,
            };
            slots[slot(u32::from_le_bytes(bytes))] = u32::from_le_bytes(bytes);
        }
        let mut single = symbols
            .iter()
            .filter(|it| it.text.len() == 1)
            .map(|it| (u16::from_le_bytes([it.text.as_bytes()[0], b' ']), it.code));
        Self {
            slots,
            commonest: single.next().map(|first| [first, single.next().unwrap_or(first)]),
        }
    }

    /// Fills `row` with the first cells of `text` that the table knows, and returns the text that is
    /// left. That includes the last word, which no space follows.
    pub(super) fn read<'a>(&self, text: &'a [u8], row: &mut Vec<u8>) -> &'a [u8] {
        row.resize(text.len() / 2, 0);
        let (at, count) = dispatch!(Level::new(), simd => self.fill(simd, text, row));
        row.truncate(count);
        &text[at..]
    }

    /// Returns how many bytes it has read, and how many cells. The spaces are found 64 bytes at a time, so that no word
    /// waits for the length of the one before it.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, text: &[u8], row: &mut [u8]) -> (usize, usize) {
        let ((blocks, rest), mut last) = (text.as_chunks::<64>(), [0; 64]);
        last[..rest.len()].copy_from_slice(rest);
        let (mut at, mut count) = (0, 0);
        for (index, block) in blocks.iter().chain([&last]).enumerate() {
            if let Some([(one, code), (other, its_code)]) =
                self.commonest.filter(|_| at == 64 * index)
            {
                let pairs = block.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it));
                // No early exit, so that the loops compile to vector code.
                if pairs.clone().fold(true, |all, it| all & ((it == one) | (it == other))) {
                    row[count..][..32]
                        .iter_mut()
                        .zip(pairs)
                        .for_each(|(cell, it)| *cell = if it == one { code } else { its_code });
                    (at, count) = (at + 64, count + 32);
                    continue;
                }
            }
            let mut spaces = u8x64::load_array_ref(simd, block).simd_eq(b' ').to_bitmask();
            while spaces != 0 {
                let Some(&bytes) = text[at..].first_chunk() else { return (at, count) };
                let (bytes, end) =
                    (u32::from_le_bytes(bytes), 64 * index + spaces.trailing_zeros() as usize);
                let known = self.slots[slot(bytes)];
                // A word of no bytes or of more than two has no space where that of its slot has.
                if (known ^ bytes) & if end - at == 1 { 0xffff } else { 0xff_ffff } != 0
                    || known == 0
                {
                    return (at, count);
                }
                row[count] = (known >> 24) as u8;
                (at, count, spaces) = (end + 1, count + 1, spaces & (spaces - 1));
            }
        }
        (at, count)
    }
}

/// The slot for a word that begins with the two lowest of these `bytes`.
fn slot(bytes: u32) -> usize {
    usize::from((bytes as u8).wrapping_add(((bytes >> 8) as u8).wrapping_mul(9)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Kind;

    #[test]
    fn every_short_text_is_read_as_its_words_are_one_by_one() {
        let symbols = ["0", "1", "-1", "10", "100"].map(|text| (text.to_owned(), Kind::Other));
        let symbols = Symbols::new(symbols.into());
        let codes = |text: &[u8]| -> Option<Vec<u8>> {
            text.split(|&byte| byte == b' ').map(|word| Some(symbols.written(word)?.code)).collect()
        };
        let (words, mut row) = (ShortWords::new(&symbols), Vec::new());
        for index in 0..1 << 16 {
            let text = Vec::from_iter((0..8).map(|at| b"01- "[index >> (2 * at) & 3]));
            let rest = codes(words.read(&text, &mut row));
            assert_eq!(rest.map(|rest| [&row[..], &rest].concat()), codes(&text), "{text:?}");
        }
        assert_eq!((words.read(b"0 1 -1 0 10 100 0", &mut row), row.len()), (&b"100 0"[..], 5));
        for zeros in 0..70 {
            let text = format!("{}-1 10 -1 1 10", "0 ".repeat(zeros));
            assert_eq!(words.read(text.as_bytes(), &mut row), b"10");
            assert_eq!(Some(&row[..]), codes(&text.as_bytes()[..text.len() - 3]).as_deref());
        }
    }
}
