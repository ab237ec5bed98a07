//! A byte stream as lines, in bounded memory.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::repair::Repair;
use crate::model::{ErrorKind, InputError, LOOKAHEAD, Place};
use crate::support::text::grouped;

/// The most bytes in a line. That holds the widest row with wide spaces between its cells.
const LONGEST_LINE: usize = 256 << 10;

/// The bytes in the window, unless a line needs more. A longer one would cost more to touch than it saves in reads.
const WINDOW: usize = 64 << 10;

/// A line, and the LF, CRLF or CR that ends it, which the last line may lack.
type Line<'a> = (&'a [u8], &'a [u8]);

/// A window that slides over the input. UTF-16 arrives in it as UTF-8.
pub(crate) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    /// The unread bytes are `start..end`, and [`LOOKAHEAD`] zeros follow them.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// The window grows up to this for a line that does not fit.
    pub(super) longest_line: usize,
    /// Bytes that have left the window.
    offset: u64,
    lines: u64,
    /// What a byte-order mark said, if there was one.
    pub(super) mark: Option<Repair>,
}

impl<'a> Source<'a> {
    /// `expected` is the input's length if known: a short text needs no long buffer.
    pub(super) fn new(mut input: impl Read + 'a, expected: usize) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(3).read_to_end(&mut head)?;
        let mark = match head[..] {
            [0xef, 0xbb, 0xbf] => Some(Repair::ByteOrderMark),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Repair::Utf16),
            _ => None,
        };
        let input: Box<dyn Read> = match mark {
            None => Box::new(io::Cursor::new(head).chain(input)),
            Some(Repair::ByteOrderMark) => Box::new(input),
            Some(_) => {
                Box::new(DecodeReaderBytesBuilder::new().build(io::Cursor::new(head).chain(input)))
            }
        };
        // UTF-16 grows by at most half when it is decoded.
        let longest_line = expected.saturating_mul(2).clamp(64, LONGEST_LINE);
        let buffer = vec![0; longest_line.min(WINDOW) + LOOKAHEAD];
        Ok(Self {
            input,
            buffer,
            start: 0,
            end: 0,
            exhausted: false,
            longest_line,
            offset: 0,
            lines: 0,
            mark,
        })
    }

    /// The number of the last line that was taken.
    pub(crate) fn lines(&self) -> u64 {
        self.lines
    }

    /// Where the unread bytes begin in the input, unless it is being decoded.
    pub(crate) fn offset(&self) -> Option<u64> {
        self.mark.is_none().then_some(self.offset)
    }

    /// The unread bytes at hand, padded for a [`FastPath`](crate::model::FastPath).
    pub(super) fn padded(&self) -> &[u8] {
        &self.buffer[self.start..self.end + LOOKAHEAD]
    }

    /// Passes over bytes that were read some other way. If they reach beyond the window, the
    /// caller has moved the input to their end.
    pub(super) fn skip(&mut self, bytes: u64, lines: u64) {
        self.start = (self.start as u64 + bytes).min(self.end as u64) as usize;
        self.offset += bytes;
        self.lines += lines;
    }

    pub(crate) fn buffered(&self) -> usize {
        self.end - self.start
    }

    /// Reads once more from the input, which may wait for it.
    fn fill(&mut self) -> Result<(), InputError> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.buffered());
        let mut capacity = self.buffer.len() - LOOKAHEAD;
        if self.end == capacity && capacity < self.longest_line {
            capacity = self.longest_line.min(2 * capacity);
            self.buffer.resize(capacity + LOOKAHEAD, 0);
        }
        if self.end == capacity {
            return Err(self.endless_line());
        }
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..capacity]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.exhausted = read == 0;
        self.end += read;
        self.buffer[self.end..][..LOOKAHEAD].fill(0);
        Ok(())
    }

    /// The error for a line that does not fit the window.
    fn endless_line(&self) -> InputError {
        let line = self.lines + 1;
        refuse_binary(&self.buffer[..self.end], line).err().unwrap_or_else(|| {
            let message = format!("the line is longer than {} bytes", grouped(self.end as u64));
            let text = String::from_utf8_lossy(&self.buffer[..self.end]);
            InputError::new(ErrorKind::LongLine, message).at(Place::new(line, &text, 0..text.len()))
        })
    }

    pub(super) fn next_line(&mut self) -> Result<Option<Line<'_>>, InputError> {
        let mut length = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.start..self.end];
            length +=
                memchr::memchr2(b'\n', b'\r', &unread[length..]).unwrap_or(unread.len() - length);
            match unread[length..] {
                [] | [b'\r'] if !self.exhausted => self.fill()?,
                [] if length == 0 => return Ok(None),
                [] => break (length, 0),
                [b'\r', b'\n', ..] => break (length, 2),
                _ => break (length, 1),
            }
        };
        let start = self.start;
        self.skip((length + ending) as u64, 1);
        let (line, ending) = self.buffer[start..self.start].split_at(length);
        refuse_binary(line, self.lines)?;
        Ok(Some((line, ending)))
    }
}

fn refuse_binary(bytes: &[u8], line: u64) -> Result<(), InputError> {
    if memchr::memchr(0, bytes).is_none() {
        return Ok(());
    }
    let message =
        "the input holds a zero byte: it is binary data, or UTF-16 without a byte-order mark";
    Err(InputError::new(ErrorKind::Binary, message).at(Place::line(line)))
}
