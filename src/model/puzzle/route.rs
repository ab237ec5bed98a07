//! A route through a case, as a puzzle hands it over to be drawn.

use std::borrow::Cow;

use crate::model::Pos;

/// One route through a case.
#[derive(Debug)]
pub(crate) struct Route {
    pub(crate) title: String,
    /// Where the walker is at the start, and after each step.
    pub(crate) squares: Vec<Pos>,
    /// The details of each step, one for each square. It is empty if the squares say it all.
    pub(crate) steps: Vec<Step>,
}

/// What happened in one step of a [`Route`].
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) action: Cow<'static, str>,
    /// The controls afterwards, in a puzzle that is steered from a panel.
    pub(crate) panel: Option<Panel>,
}

/// A row of buttons, and a cursor on one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Panel {
    pub(crate) buttons: &'static [&'static str],
    pub(crate) cursor: usize,
    pub(crate) has_rotated: bool,
}

impl Route {
    /// A route of plain steps from square to square.
    pub(crate) fn walk(title: String, squares: Vec<Pos>) -> Self {
        Self { title, squares, steps: Vec::new() }
    }
}
