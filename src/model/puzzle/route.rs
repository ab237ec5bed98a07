//! A route through a case, as a puzzle hands it over to be drawn.

use std::borrow::Cow;
use std::rc::Rc;

use crate::model::Pos;

/// Where the walker is at the start and after each step, with anything more that is to be said of it.
type Visit = (Pos, Option<Step>);

/// One route through a case. It can have a hundred million steps, so they are made as they are asked for.
///
/// Where a puzzle file's answer comes from no one route, this has no visits, and `reach` explains it.
pub(crate) struct Route {
    pub(crate) title: String,
    pub(crate) visits: Box<dyn Fn() -> Box<dyn Iterator<Item = Visit>>>,
    pub(crate) ledger: Option<Ledger>,
    /// For each place, the least cost at which the walker can be there. It may be empty.
    pub(crate) reach: Vec<Option<i64>>,
    /// Whether `reach` holds the number of each cell's region in place of its cost.
    pub(crate) shows_regions: bool,
    /// For each place, the cost at which a fire or flood is there. It is empty without one.
    pub(crate) hazard: Vec<Option<i64>>,
}

/// The walker's numbers, each with a value for every visit of a [`Route`].
pub(crate) struct Ledger {
    /// The cost so far.
    pub(crate) costs: Vec<i64>,
    /// Each variable, with its name.
    pub(crate) memory: Vec<(String, Vec<i64>)>,
}

/// What happened in one step of a [`Route`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) action: Cow<'static, str>,
    /// The controls afterwards, in a puzzle that is steered from a panel.
    pub(crate) panel: Option<Panel>,
}

/// A row of buttons, and a cursor on one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Panel {
    pub(crate) buttons: &'static [&'static str],
    pub(crate) cursor: usize,
    pub(crate) has_rotated: bool,
}

impl Route {
    /// `visits` gives the same each time that it is called.
    pub(crate) fn new<I: Iterator<Item = Visit> + 'static>(
        title: String,
        visits: impl Fn() -> I + 'static,
    ) -> Self {
        let visits = Box::new(move || Box::new(visits()) as Box<_>);
        Self {
            title,
            visits,
            ledger: None,
            reach: Vec::new(),
            shows_regions: false,
            hazard: Vec::new(),
        }
    }

    /// A route of plain steps from square to square.
    pub(crate) fn walk(title: String, squares: Vec<Pos>) -> Self {
        let squares = Rc::new(squares);
        Self::new(title, move || {
            let squares = Rc::clone(&squares);
            (0..squares.len()).map(move |index| (squares[index], None))
        })
    }

    pub(crate) fn visits(&self) -> impl Iterator<Item = Visit> + use<> {
        (self.visits)()
    }
}
