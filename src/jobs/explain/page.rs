//! Routes as one self-contained web page, written a case at a time.
//!
//! All that varies is one block of JSON, which the script puts into the page as text. So nothing
//! that a user or a program wrote is ever read as markup. `page.js` declares the same types as here.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::model::{Case, Kind, LAYER, Ledger, Route, Shape, Step};

/// What a page shows besides its cases.
#[derive(Default, Serialize)]
pub(crate) struct Heading {
    pub(crate) title: String,
    pub(crate) remarks: Vec<String>,
    /// Titles and preformatted texts.
    pub(crate) sections: Vec<(String, String)>,
}

/// A page that is being written to `W`.
pub(crate) struct Page<W> {
    output: W,
    has_cases: bool,
    /// The number of each distinct step. Routes have few kinds of step, so the page lists those once.
    steps: RefCell<FxHashMap<Step, usize>>,
}

#[derive(Serialize)]
struct PageCase<'a, R> {
    label: &'a str,
    /// Each character has the number of a symbol's code. The layers stand below one another.
    rows: Vec<String>,
    /// The code that is left blank, if any, and the codes of the walls.
    open: String,
    wall: String,
    /// The symbols that are not their own code.
    texts: BTreeMap<char, &'a str>,
    layers: usize,
    /// The name and the place of each point.
    points: Vec<(&'a str, usize)>,
    /// Null if the puzzle cannot find routes.
    routes: Option<Vec<R>>,
}

#[derive(Serialize)]
struct PageRoute<'a, S, T, U> {
    title: &'a str,
    /// Cells by their numbers in reading order.
    squares: S,
    /// For each square the number of its step, or nothing.
    steps: T,
    /// For each square the cost so far, and that with the memory in words, or nothing.
    costs: &'a [i64],
    notes: U,
    /// For each cell when the walker can be there, and when the hazard is, or nothing.
    reach: &'a [Option<i64>],
    regions: bool,
    hazard: &'a [Option<i64>],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageStep {
    action: Cow<'static, str>,
    buttons: &'static [&'static str],
    cursor: usize,
    has_rotated: bool,
}

/// A list that is serialized as it is made, and so is never held whole.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl<W: Write> Page<W> {
    pub(crate) fn begin(mut output: W, heading: &Heading) -> io::Result<Self> {
        write!(output, "{}{{\"heading\":", frame().0)?;
        write_json(&mut output, heading)?;
        output.write_all(b",\"cases\":[")?;
        Ok(Self { output, has_cases: false, steps: RefCell::default() })
    }

    pub(crate) fn add(
        &mut self,
        label: &str,
        case: &Case,
        routes: Option<&[Route]>,
    ) -> io::Result<()> {
        let size = case.grid().size();
        let number = &|step| {
            let mut steps = self.steps.borrow_mut();
            let count = steps.len();
            *steps.entry(step).or_insert(count)
        };
        let routes = routes.map(|routes| {
            Vec::from_iter(routes.iter().map(|route| PageRoute {
                title: &route.title,
                squares: Streamed(move || route.visits().map(move |(pos, _)| size.place(pos))),
                steps: Streamed(move || route.visits().map_while(|(_, step)| step).map(number)),
                costs: route.ledger.as_ref().map_or(&[], |ledger| &ledger.costs),
                notes: Streamed(move || route.ledger.iter().flat_map(notes)),
                reach: &route.reach,
                regions: route.shows_regions,
                hazard: &route.hazard,
            }))
        });
        let (Shape { symbols, points, .. }, facts) = (case.shape(), case.facts());
        let codes = |kind| String::from_iter(symbols.of(kind).map(char::from));
        let renamed = symbols.iter().filter(|symbol| symbol.text.as_bytes() != [symbol.code]);
        let places = case.header().points.iter().map(|&point| facts.place(point));
        let page_case = PageCase {
            label,
            rows: case
                .grid()
                .rows()
                .map(|row| row.iter().copied().map(char::from).collect())
                .collect(),
            // Where the ground has several symbols, each of them means something.
            open: if symbols.of(Kind::Open).count() == 1 {
                codes(Kind::Open)
            } else {
                String::new()
            },
            wall: codes(Kind::Wall),
            texts: renamed.map(|symbol| (symbol.code.into(), symbol.text.as_str())).collect(),
            layers: case.header().sides[LAYER],
            points: points.iter().map(String::as_str).zip(places).collect(),
            routes,
        };
        if std::mem::replace(&mut self.has_cases, true) {
            self.output.write_all(b",")?;
        }
        write_json(&mut self.output, &page_case)
    }

    /// Ends the page, and gives back what it was written to.
    pub(crate) fn finish(mut self) -> io::Result<W> {
        let mut steps = Vec::from_iter(self.steps.into_inner());
        steps.sort_by_key(|&(_, number)| number);
        let step = |(Step { action, panel }, _)| match panel {
            Some(it) => PageStep {
                action,
                buttons: it.buttons,
                cursor: it.cursor,
                has_rotated: it.has_rotated,
            },
            None => PageStep { action, buttons: &[], cursor: 0, has_rotated: false },
        };
        self.output.write_all(b"],\"steps\":")?;
        write_json(&mut self.output, &Vec::from_iter(steps.into_iter().map(step)))?;
        write!(self.output, "}}{}", frame().1)?;
        Ok(self.output)
    }
}

/// The cost and the memory at each visit. They are text, since a script's numbers lack 64 bits.
fn notes(ledger: &Ledger) -> impl Iterator<Item = String> {
    ledger.costs.iter().enumerate().map(|(index, cost)| {
        let memory =
            ledger.memory.iter().map(|(name, values)| format!(", {name} {}", values[index]));
        format!("cost {cost}{}", String::from_iter(memory))
    })
}

/// The page's text before its data, and after it.
fn frame() -> (String, String) {
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    let page = format!(include_str!("page.html"), style = style, script = script, data = '\0');
    let (before, after) = page.split_once('\0').expect("the page has a place for its data");
    (before.to_owned(), after.to_owned())
}

fn write_json(output: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(output, WithoutTags))?)
}

/// Writes JSON with no `<`, so that no text can end the script element or open a comment in it.
struct WithoutTags;

impl serde_json::ser::Formatter for WithoutTags {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        output: &mut W,
        text: &str,
    ) -> io::Result<()> {
        output.write_all(text.replace('<', "\\u003c").as_bytes())
    }
}
