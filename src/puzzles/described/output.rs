//! The judge's text for an answer, and the judging of somebody's text.

use std::fmt::Write;
use std::sync::Arc;

use crate::engines::derived::replay::cell_name;
use crate::model::expression::{Bindings, Expression, Name};
use crate::model::{
    Answer, COL, Case, Comparison, Defect, Facts, Failure, Notation, Output, Reading,
};
use crate::rules::Rulebook;
use crate::support::text::quoted;

/// A cost in units has at least this many decimals.
const DECIMALS: f64 = 8.0;

/// `[output]`, as it is written.
#[derive(Clone, Debug)]
pub(crate) struct Templates {
    /// What stands above the outputs of a case's queries.
    pub(crate) heading: Option<Vec<Part>>,
    pub(crate) found: Vec<Part>,
    pub(crate) none: Vec<Part>,
    /// An empty line parts the outputs of the cases.
    pub(crate) blank_between: bool,
    /// Any legal route is right, and `answer` is then its cost.
    pub(crate) any_route: bool,
    /// Costs are printed divided by this.
    pub(crate) unit: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(String),
    Number(Expression),
    Route(Notation),
}

impl Part {
    pub(crate) fn notation(&self) -> Option<Notation> {
        if let &Self::Route(notation) = self { Some(notation) } else { None }
    }
}

impl Templates {
    pub(crate) fn notation(&self) -> Option<Notation> {
        self.found.iter().find_map(Part::notation)
    }

    /// The parts of `found` before its route, and those from there on.
    pub(crate) fn round_the_route(&self) -> [&[Part]; 2] {
        self.found
            .split_at(self.found.iter().position(|it| it.notation().is_some()).unwrap_or(0))
            .into()
    }
}

pub(crate) struct Printer {
    pub(crate) templates: Templates,
    pub(crate) rules: Arc<Rulebook>,
}

/// One search of a case, with all that its text depends on.
pub(super) struct Query<'a> {
    pub(super) templates: &'a Templates,
    pub(super) rules: &'a Rulebook,
    pub(super) facts: &'a Facts<'a>,
    /// The number of the case in its file.
    case: u64,
}

impl Query<'_> {
    pub(super) fn comparison(&self) -> Comparison {
        self.facts.shape.comparison
    }

    pub(super) fn reading(&self, expected: &str, given: &[&[u8]]) -> Reading {
        Reading::of(self.comparison(), expected, given)
    }

    /// What follows "the route" or "the distance" to say whose it is.
    pub(super) fn of_the_query(&self) -> String {
        let number = self.facts.shape.queries.map(|_| self.facts.query + 1);
        number.map(|it| format!(" of query {it}")).unwrap_or_default()
    }

    /// A cost as the output has it.
    pub(super) fn cost_text(&self, cost: i64) -> String {
        let Some(unit) = self.templates.unit else { return cost.to_string() };
        let needed = self.comparison().tolerance.map_or(0.0, |it| 2.0 - it.log10());
        format!("{:.*}", needed.clamp(DECIMALS, 2.0 * DECIMALS) as usize, cost as f64 / unit)
    }

    pub(super) fn fill(&self, parts: &[Part], answer: i64, route: &str) -> Result<String, Failure> {
        let mut text = String::new();
        self.append(parts, answer, route, &mut text).map(|()| text)
    }

    fn append(
        &self,
        parts: &[Part],
        answer: i64,
        route: &str,
        text: &mut String,
    ) -> Result<(), Failure> {
        let bound = Bindings { answer, case: self.case as i64, ..Bindings::default() };
        let is_a_cost = |it: &Expression| it.tree.uses(|name| name == Name::Answer);
        for part in parts {
            match part {
                Part::Text(part) => text.push_str(part),
                Part::Number(part) if self.templates.unit.is_some() && is_a_cost(part) => {
                    text.push_str(&self.cost_text(part.value(self.facts, &bound)?));
                }
                Part::Number(part) => {
                    write!(text, "{}", part.value(self.facts, &bound)?)
                        .expect("a string takes any text");
                }
                Part::Route(_) => text.push_str(route),
            }
        }
        Ok(())
    }

    fn append_number(
        &self,
        number: Option<i64>,
        route: &str,
        text: &mut String,
    ) -> Result<(), Failure> {
        match number {
            Some(best) => self.append(&self.templates.found, best, route, text),
            None => self.append(&self.templates.none, 0, "", text),
        }
    }

    fn text(&self, answer: &Answer) -> Result<String, Failure> {
        let mut text = String::new();
        match answer.distances() {
            Some(distances) => {
                for (place, &cost) in distances.iter().enumerate() {
                    text.push_str(self.gap_before(place));
                    self.append_number(cost, "", &mut text)?;
                }
                text.push_str(self.gap_before(distances.len()));
            }
            None => self.append_number(
                answer.number(),
                answer.route.as_deref().unwrap_or_default(),
                &mut text,
            )?,
        }
        Ok(text)
    }

    /// What a distance map has before the cell in `place`, or after its last.
    fn gap_before(&self, place: usize) -> &'static str {
        let is_json = self.comparison().is_json;
        let gaps = if is_json { ["[[", "]]", "],[", ","] } else { ["", "", "\n", " "] };
        match place {
            0 => gaps[0],
            _ if place == self.facts.cells.len() => gaps[1],
            _ if place.is_multiple_of(self.facts.header.sides[COL]) => gaps[2],
            _ => gaps[3],
        }
    }

    fn heading(&self) -> Result<Option<String>, Failure> {
        self.templates.heading.as_ref().map(|it| self.fill(it, 0, "")).transpose()
    }

    /// Judges the start of `given` as the text for this search, whose best answer is `answer`.
    fn judge(&self, answer: &Answer, given: &[&[u8]]) -> Result<Reading, Failure> {
        match (answer.number().zip(self.templates.notation()), answer.distances()) {
            (Some((best, Notation::Letters)), _) => self.with_letters(best, given),
            (Some((best, Notation::Cells)), _) => self.with_cells(best, given),
            (None, Some(distances)) => self.with_distances(distances, given),
            (None, None) => Ok(self.reading(&self.text(answer)?, given)),
        }
    }

    /// The same for a distance map, whose first wrong cell is named.
    fn with_distances(
        &self,
        distances: &[Option<i64>],
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        let (comparison, mut taken, mut right) = (self.comparison(), 0, String::new());
        for place in 0..=distances.len() {
            let Some(count) = comparison.prefix(self.gap_before(place), &given[taken..]) else {
                return Ok(Reading::Differs);
            };
            taken += count;
            let Some(&cost) = distances.get(place) else { break };
            right.clear();
            self.append_number(cost, "", &mut right)?;
            match (comparison.prefix(&right, &given[taken..]), given.get(taken)) {
                (Some(count), _) => taken += count,
                (None, None | Some([b'[' | b']'])) => return Ok(Reading::Differs),
                (None, Some(wrong)) => {
                    let (cell, whose) = (cell_name(self.facts, place), self.of_the_query());
                    let (wrong, right) = (quoted(&String::from_utf8_lossy(wrong)), quoted(&right));
                    let reason = format!(
                        "first wrong distance{whose} is that of {cell}: it is {wrong}, and should be {right}"
                    );
                    return Ok(Reading::Flawed(Defect { reason, route: Vec::new() }));
                }
            }
        }
        Ok(Reading::Right(taken))
    }
}

impl Printer {
    fn query<'a>(&'a self, facts: &'a Facts<'a>, case: u64) -> Query<'a> {
        Query { templates: &self.templates, rules: &self.rules, facts, case }
    }
}

/// What stands before, between and after the texts of a case's queries. A function returns them as a list.
fn gaps_of_queries(case: &Case) -> [&'static str; 3] {
    let shape = case.shape();
    if shape.function.is_some() && shape.queries.is_some() {
        ["[", ",", "]"]
    } else {
        ["", "\n", ""]
    }
}

impl Output for Printer {
    fn print(&self, case: &Case, number: u64, answer: &Answer) -> Result<String, Failure> {
        let mut facts = case.facts();
        let mut lines =
            Vec::from_iter((self.templates.blank_between && number > 1).then(String::new));
        lines.extend(self.query(&facts, number).heading()?);
        for (query, answer) in answer.of_queries().iter().enumerate() {
            facts.query = query;
            lines.push(self.query(&facts, number).text(answer)?);
        }
        let [first, between, last] = gaps_of_queries(case);
        Ok([first, &lines.join(between), last].concat())
    }

    fn notation(&self) -> Option<Notation> {
        self.templates.notation()
    }

    fn judge(
        &self,
        case: &Case,
        number: u64,
        answer: &Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        let (mut facts, comparison) = (case.facts(), case.shape().comparison);
        let [first, _, last] = gaps_of_queries(case);
        let heading = self.query(&facts, number).heading()?;
        let Some(mut taken) = comparison.prefix(heading.as_deref().unwrap_or(first), given) else {
            return Ok(Reading::Differs);
        };
        for (query, answer) in answer.of_queries().iter().enumerate() {
            facts.query = query;
            match self.query(&facts, number).judge(answer, &given[taken..])? {
                Reading::Right(count) => taken += count,
                wrong => return Ok(wrong),
            }
        }
        Ok(comparison
            .prefix(last, &given[taken..])
            .map_or(Reading::Differs, |it| Reading::Right(taken + it)))
    }
}
