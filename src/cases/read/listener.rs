//! Hears how a file departs from its clean form, and checks the white space that the reader skips.

use std::mem::{replace, take};
use std::ops::Range;

use super::repair::Repair;
use super::tokens::{Cursor, Tokens, is_blank, pieces};
use crate::model::{ErrorKind, InputError, Limits};
use crate::support::text::{counted, quoted};

/// One broken rule.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) line: u64,
    pub(crate) column: usize,
    pub(crate) case: Option<u64>,
    pub(crate) message: String,
}

impl Violation {
    /// `error` as a violation. If it has no place of its own, it stands at the start of `line`.
    pub(super) fn of(error: InputError, line: u64) -> Self {
        let (line, column) = (error.line().unwrap_or(line), error.column().unwrap_or(1));
        Self { line, column, case: error.case(), message: error.message }
    }
}

/// Where violations go, and what is needed to place them.
pub(super) struct Listener<'a> {
    report: Box<dyn FnMut(Violation) + 'a>,
    /// The number of the case that is being read, and its first line.
    pub(super) case: Option<(u64, u64)>,
    /// The numbers of the empty lines since the last line of text.
    blanks: Range<u64>,
    /// How many empty lines the clean form has there.
    blanks_due: usize,
    /// The faults of the current line's margins and encoding, with their columns. They wait until
    /// it is known which case the line belongs to.
    waiting: Vec<(usize, &'static str)>,
    has_carriage_returns: bool,
}

impl<'a> Listener<'a> {
    pub(super) fn new(report: impl FnMut(Violation) + 'a) -> Self {
        Self {
            report: Box::new(report),
            case: None,
            blanks: 0..0,
            blanks_due: 0,
            waiting: Vec::new(),
            has_carriage_returns: false,
        }
    }

    pub(super) fn flag(&mut self, line: u64, column: usize, message: &str) {
        let case = self.case.map(|(number, _)| number);
        (self.report)(Violation { line, column, case, message: message.to_owned() });
    }

    /// Looks at a line as it arrives: its `text`, the `bytes` that spell it, and their `ending`.
    pub(super) fn load_line(&mut self, line: u64, text: &str, bytes: &[u8], ending: &[u8]) {
        let (content, end) = (text.trim_end_matches(is_blank), text.chars().count() + 1);
        self.waiting.clear();
        if let Err(error) = str::from_utf8(bytes) {
            self.waiting.push((error.valid_up_to() + 1, "a byte that is not UTF-8"));
        }
        if content.starts_with(is_blank) {
            self.waiting.push((1, "white space at the start of the line"));
        }
        if content.len() < text.len() {
            self.waiting.push((content.chars().count() + 1, "white space at the end of the line"));
        }
        if ending.is_empty() {
            self.waiting.push((end, "the last line has no line feed"));
        } else if ending != b"\n" && !replace(&mut self.has_carriage_returns, true) {
            let message = "the first carriage return; a line ends with a line feed alone";
            self.waiting.push((end, message));
        }
        if content.is_empty() {
            self.blanks = if self.blanks.is_empty() { line } else { self.blanks.start }..line + 1;
            self.flag_waiting(line);
        }
    }

    /// Reports each empty line that was not due. If one is missing, it says `lack` of `line`.
    pub(super) fn check_blanks(&mut self, line: u64, lack: &str) {
        let (blanks, due) = (take(&mut self.blanks), take(&mut self.blanks_due));
        if blanks.end - blanks.start < due as u64 {
            self.flag(line, 1, lack);
        }
        blanks.skip(due).for_each(|line| self.flag(line, 1, "a blank line"));
    }

    fn flag_waiting(&mut self, line: u64) {
        for (column, message) in take(&mut self.waiting) {
            self.flag(line, column, message);
        }
    }
}

/// What the reader says of the text that it reads. Without a listener, only errors and repairs
/// have any effect.
impl Tokens<'_> {
    pub(super) fn is_validating(&self) -> bool {
        self.listener.is_some()
    }

    /// The limits that numbers are held to.
    pub(super) fn limits(&self) -> Limits {
        if self.is_validating() { Limits::Contest } else { Limits::Beyond }
    }

    /// Fails with `error`, unless a listener takes it. Then the caller must find a way to read on.
    /// An error with no place is one of the whole case.
    pub(super) fn refuse(&mut self, error: InputError) -> Result<(), InputError> {
        let Some(listener) = &mut self.listener else { return Err(error) };
        let (case, line) = listener.case.unzip();
        (listener.report)(Violation { case, ..Violation::of(error, line.unwrap_or(1)) });
        self.errors += 1;
        Ok(())
    }

    /// Records a repair at this offset in the rest of the line.
    pub(super) fn note(&mut self, repair: Repair, offset: usize) {
        self.repairs.note(repair, self.cursor.line);
        self.flag(offset, repair.violation());
    }

    /// Tells any listener of a violation at this offset in the rest of the line.
    pub(super) fn flag(&mut self, offset: usize, message: &str) {
        if let Some(listener) = &mut self.listener {
            listener.flag(self.cursor.line, self.cursor.column(offset), message);
        }
    }

    /// Says that the clean form has an empty line here.
    pub(super) fn expect_blank(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener.blanks_due += 1;
        }
    }

    /// Says that the clean form has a line of just these numbers here. Only validation insists on
    /// that: otherwise numbers may be spread over lines in any way.
    pub(super) fn expect_numbers(
        &mut self,
        names: impl Iterator<Item = String>,
    ) -> Result<(), InputError> {
        if !self.is_validating() || !self.advance()? {
            return Ok(());
        }
        self.begin_line();
        self.expect_gaps(true, " ", "numbers are parted by one plain space");
        let names = Vec::from_iter(names);
        if self.words().count() == names.len() {
            return Ok(());
        }
        let message = format!("expected {}: {}", counted(names.len(), "number"), names.join(", "));
        Err(self.error(ErrorKind::NotANumber, message))
    }

    /// Says that the clean form has just `gap` between the [`pieces`] in the rest of the line.
    pub(super) fn expect_gaps(&mut self, are_words: bool, gap: &str, rule: &str) {
        let Some(listener) = &mut self.listener else { return };
        let (text, mut column, mut end) = (self.cursor.rest(), self.cursor.column(0), 0);
        for (offset, piece) in pieces(text, are_words) {
            if end > 0 && text[end..offset] != *gap {
                listener.flag(self.cursor.line, column, rule);
            }
            column += text[end..offset + piece.len()].chars().count();
            end = offset + piece.len();
        }
    }

    /// Flags the first of the `written` lines of a case that is not as in its `clean` form.
    pub(super) fn hold_to(&mut self, written: &[Cursor], clean: &str) {
        let written = written.iter().filter(|it| !it.text.is_empty());
        let difference = written
            .zip(clean.lines())
            .find(|(it, clean)| it.text.trim_start_matches(is_blank) != *clean);
        if let (Some(listener), Some((written, clean))) = (&mut self.listener, difference) {
            let same = written.text.chars().zip(clean.chars()).take_while(|(a, b)| a == b).count();
            let rest = String::from_iter(clean.chars().skip(same));
            let message = match rest.is_empty() {
                true => "the line should end here".to_owned(),
                false => format!("from here the line should read {}", quoted(&rest)),
            };
            listener.flag(written.line, same + 1, &message);
        }
    }

    /// Checks the margins of the current line, and the empty lines above it. The reader must call
    /// this for each line of text that it takes.
    pub(super) fn begin_line(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener.check_blanks(self.cursor.line, "an empty line must come before this one");
            listener.flag_waiting(self.cursor.line);
        }
    }
}
