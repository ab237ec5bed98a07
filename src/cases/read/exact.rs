//! Numbers in and out for the fast paths, which know only the exact format of the judge, with LF or
//! CRLF line ends.

/// The `N` numbers of the header line at the start of `text`, the length of that line's end, and the
/// text after it. The rows of the case must end in the same way.
///
/// `None` for anything but short numbers, single spaces, and LF or CRLF.
#[inline(always)]
pub(crate) fn header<const N: usize>(mut text: &[u8]) -> Option<([usize; N], usize, &[u8])> {
    let mut numbers = [0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        let mut digits = 0;
        while let digit @ b'0'..=b'9' = *text.get(digits)? {
            if digits == 9 {
                return None;
            }
            *number = *number * 10 + usize::from(digit - b'0');
            digits += 1;
        }
        if digits == 0 {
            return None;
        }
        text = if index + 1 == N { &text[digits..] } else { text[digits..].strip_prefix(b" ")? };
    }
    match text {
        [b'\n', rest @ ..] => Some((numbers, 1, rest)),
        [b'\r', b'\n', rest @ ..] => Some((numbers, 2, rest)),
        _ => None,
    }
}

/// Appends `number` in decimal, and then `end`.
#[inline(always)]
pub(crate) fn print(number: u32, end: u8, output: &mut Vec<u8>) {
    // A copy of fixed length, cut back afterwards, is much faster than one of varying length.
    if let Some(&(digits, length)) = SHORT_NUMBERS.get(number as usize) {
        output.extend_from_slice(&digits);
        output.truncate(output.len() - digits.len() + usize::from(length));
    } else {
        output.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    output.push(end);
}

/// The digits of each number below 1,000, and how many they are.
static SHORT_NUMBERS: [([u8; 3], u8); 1000] = {
    let mut table = [([0; 3], 0); 1000];
    let mut number = 0;
    while number < table.len() {
        let [a, b, c] = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
        ];
        table[number] = match number {
            0..10 => ([c, 0, 0], 1),
            10..100 => ([b, c, 0], 2),
            _ => ([a, b, c], 3),
        };
        number += 1;
    }
    table
};
