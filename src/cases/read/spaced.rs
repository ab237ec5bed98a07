//! A quick reading of rows that have one space between their cells.

use crate::model::Symbols;

const SPACE: u32 = b' ' as u32;

/// The symbols of one or two bytes, in a table that needs no search.
pub(super) struct ShortWords {
    /// A symbol's bytes and the space after them, with its code in the highest byte.
    slots: [u32; 256],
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
        Self { slots }
    }

    /// Fills `row` with the first cells of `text` that the table knows, and returns the text that is
    /// left. That includes the last word, which no space follows.
    pub(super) fn read<'a>(&self, text: &'a [u8], row: &mut Vec<u8>) -> &'a [u8] {
        row.resize(text.len() / 2, 0);
        let (mut at, mut count) = (0, 0);
        let (pairs, _) = text.as_chunks::<2>();
        // Where every word is one byte, no word waits for the length of the one before it.
        for (cell, &pair) in row.iter_mut().zip(pairs) {
            let bytes = u32::from(u16::from_le_bytes(pair));
            let known = self.slots[slot(bytes)];
            if known & 0xff_ffff != bytes || known == 0 {
                break;
            }
            (*cell, at, count) = ((known >> 24) as u8, at + 2, count + 1);
        }
        // The length of a word is as good as random, so no branch depends on it.
        while let Some(&bytes) = text[at..].first_chunk() {
            let bytes = u32::from_le_bytes(bytes);
            let (known, is_long) = (self.slots[slot(bytes)], bytes >> 8 & 0xff != SPACE);
            if (known ^ bytes) & (0xffff | (u32::from(is_long) * 0xff_0000)) != 0 || known == 0 {
                break;
            }
            row[count] = (known >> 24) as u8;
            (at, count) = (at + 2 + usize::from(is_long), count + 1);
        }
        row.truncate(count);
        &text[at..]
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
    }
}
