//! Routes as one self-contained web page.
//!
//! All that varies is one block of JSON, which the script puts into the page as text. So nothing
//! that a user or a program wrote is ever read as markup.

use std::borrow::Cow;

use serde::Serialize;

use crate::model::{AnyPuzzle, Case, Route, Step};

/// The data of a page. `page.js` declares the same types.
#[derive(Default, Serialize)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) remarks: Vec<String>,
    /// Titles and preformatted texts.
    pub(crate) sections: Vec<(String, String)>,
    cases: Vec<PageCase>,
}

#[derive(Serialize)]
struct PageCase {
    label: String,
    rows: Vec<String>,
    open: char,
    wall: char,
    /// Null if the puzzle cannot find routes.
    routes: Option<Vec<PageRoute>>,
}

#[derive(Serialize)]
struct PageRoute {
    title: String,
    /// Cells by their numbers in reading order.
    squares: Vec<usize>,
    steps: Vec<PageStep>,
}

/// The action, the panel's buttons, the cursor's slot and whether the panel has rotated. A page may
/// have a million steps, so the fields go without their names.
#[derive(Serialize)]
struct PageStep(Cow<'static, str>, &'static [&'static str], usize, bool);

impl Page {
    pub(crate) fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    pub(crate) fn add<P: AnyPuzzle>(
        &mut self,
        label: String,
        case: &Case<P>,
        routes: Option<Vec<Route>>,
    ) {
        let step = |Step { action, panel }| match panel {
            Some(panel) => PageStep(action, panel.buttons, panel.cursor, panel.has_rotated),
            None => PageStep(action, &[], 0, false),
        };
        let route = |Route { title, squares, steps }| PageRoute {
            title,
            squares: squares
                .iter()
                .map(|pos| pos.row * case.grid().size().width + pos.col)
                .collect(),
            steps: steps.into_iter().map(step).collect(),
        };
        self.cases.push(PageCase {
            label,
            rows: case.grid().rows().map(|row| String::from_utf8_lossy(row).into_owned()).collect(),
            open: case.shape().open.into(),
            wall: case.shape().wall.into(),
            routes: routes.map(|routes| routes.into_iter().map(route).collect()),
        });
    }

    pub(crate) fn html(self) -> String {
        let data = serde_json::to_string(&self).expect("a page has only text and numbers");
        // Without a `<`, no text can end the script element or open a comment in it.
        let data = data.replace('<', "\\u003c");
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            data = data
        )
    }
}
