//! Routes as one self-contained web page.
//!
//! All that varies is one block of JSON, which the script puts into the page as text. So nothing
//! that a user or a program wrote is ever read as markup.

use serde_json::{Value, json};

use super::Track;
use crate::case::Case;
use crate::puzzle::Puzzle;

/// A page in the making.
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) remarks: Vec<String>,
    /// Titles and preformatted texts.
    pub(crate) sections: Vec<(String, String)>,
    cases: Vec<Value>,
}

impl Page {
    pub(crate) fn new(title: String) -> Self {
        Self { title, remarks: Vec::new(), sections: Vec::new(), cases: Vec::new() }
    }

    pub(crate) fn add<P: Puzzle>(&mut self, label: &str, case: &Case<P>, tracks: &[Track]) {
        let track = |track: &Track| {
            let controls = track
                .controls
                .iter()
                .map(|it| json!([it.action, it.buttons, it.cursor, it.has_rotated]));
            let squares =
                track.squares.iter().map(|pos| pos.row * case.grid().size().width + pos.col);
            json!({ "title": track.title, "squares": Value::from_iter(squares), "controls": Value::from_iter(controls) })
        };
        self.cases.push(json!({
            "label": label,
            "rows": Value::from_iter(case.grid().rows().map(String::from_utf8_lossy)),
            "open": char::from(P::FORMAT.open),
            "wall": char::from(P::FORMAT.wall),
            "tracks": Value::from_iter(tracks.iter().map(track)),
        }));
    }

    pub(crate) fn html(self) -> String {
        let data = json!({ "title": self.title, "remarks": self.remarks, "sections": self.sections, "cases": self.cases });
        // Without a `<`, no text can end the script element or open a comment in it.
        let data = data.to_string().replace('<', "\\u003c");
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            data = data
        )
    }
}
