//! The judge's text for an answer, and the judging of a text that holds a route.

use std::fmt::Write;
use std::sync::Arc;

use crate::engines::derived::replay::{self, LETTERS};
use crate::model::expression::{Bindings, Expression};
use crate::model::{Answer, Case, Facts, Failure, Output, Reading, tokens};
use crate::rules::Rulebook;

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
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(String),
    Number(Expression),
    Route,
}

impl Part {
    pub(crate) fn is_route(&self) -> bool {
        matches!(self, Self::Route)
    }
}

impl Templates {
    pub(crate) fn has_route(&self) -> bool {
        self.found.iter().any(Part::is_route)
    }
}

pub(crate) struct Printer {
    pub(crate) templates: Templates,
    pub(crate) rules: Arc<Rulebook>,
}

/// The text of `parts` for case `number` of a file.
fn fill(
    parts: &[Part],
    facts: &Facts<'_>,
    number: u64,
    answer: i64,
    route: &str,
) -> Result<String, Failure> {
    let bound = Bindings { answer, case: number as i64, ..Bindings::default() };
    let mut text = String::new();
    for part in parts {
        match part {
            Part::Text(part) => text.push_str(part),
            Part::Number(part) => {
                write!(text, "{}", part.value(facts, &bound)?).expect("a string takes any text")
            }
            Part::Route => text.push_str(route),
        }
    }
    Ok(text)
}

impl Printer {
    /// The letters that stand where `tokens` should have the route.
    fn letters<'a>(
        &self,
        facts: &Facts<'_>,
        number: u64,
        best: i64,
        given: &[&'a [u8]],
    ) -> Result<&'a str, Failure> {
        let found = &self.templates.found;
        let (before, after) = found.split_at(found.iter().position(Part::is_route).unwrap_or(0));
        // One more letter shows in which token the route begins, and after how many other letters.
        // Digits are not counted, since with `any_route` the numbers depend on the route.
        let before = fill(before, facts, number, best, "")? + "U";
        let Some((index, last)) = tokens(before.as_bytes()).enumerate().last() else {
            return Ok("");
        };
        let is_letter = |byte: &u8| LETTERS.iter().any(|(letter, _)| letter == byte);
        let token = given.get(index).copied().unwrap_or_default();
        let others = last.iter().filter(|it| is_letter(it)).count() - 1;
        let start = (0..token.len()).filter(|&at| is_letter(&token[at])).nth(others);
        let rest = &token[start.unwrap_or(token.len())..];
        // The text after the route may begin with its letters too.
        let run = |text: &[u8]| text.iter().take_while(|it| is_letter(it)).count();
        let length =
            run(rest).saturating_sub(run(fill(after, facts, number, best, "")?.as_bytes()));
        Ok(str::from_utf8(&rest[..length]).expect("the letters are ASCII"))
    }

    /// Judges `given` on the assumption that its route is `letters`.
    fn with_route(
        &self,
        facts: &Facts<'_>,
        number: u64,
        best: i64,
        given: &[&[u8]],
        letters: &str,
    ) -> Result<Reading, Failure> {
        let cost = match replay::spelled(&self.rules, facts, letters.as_bytes())? {
            Ok(arrivals) => arrivals.last().map_or(0, |last| last.cost),
            Err(detour) => return Ok(Reading::BadRoute(detour.reason)),
        };
        if cost != best && !self.templates.any_route {
            return Ok(Reading::BadRoute(format!("costs {cost}, and the best costs {best}")));
        }
        Ok(Reading::of(&fill(&self.templates.found, facts, number, cost, letters)?, given))
    }
    /// The text for one search's `answer`.
    fn text(&self, facts: &Facts<'_>, number: u64, answer: &Answer) -> Result<String, Failure> {
        let route = answer.route.as_deref().unwrap_or_default();
        match answer.number() {
            Some(best) => fill(&self.templates.found, facts, number, best, route),
            None => fill(&self.templates.none, facts, number, 0, ""),
        }
    }

    fn heading(&self, facts: &Facts<'_>, number: u64) -> Result<Option<String>, Failure> {
        self.templates.heading.as_ref().map(|it| fill(it, facts, number, 0, "")).transpose()
    }

    /// Judges the start of `given` as the text for one search, whose best answer is `answer`.
    fn reading(
        &self,
        facts: &Facts<'_>,
        number: u64,
        answer: &Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        let Some(best) = answer.number().filter(|_| self.templates.has_route()) else {
            return Ok(Reading::of(&self.text(facts, number, answer)?, given));
        };
        let letters = self.letters(facts, number, best, given)?;
        let reading = self.with_route(facts, number, best, given, letters)?;
        if matches!(reading, Reading::Right(_)) {
            return Ok(reading);
        }
        // An empty route leaves no token, so the letters may have belonged to what follows it.
        Ok(match self.with_route(facts, number, best, given, "")? {
            right @ Reading::Right(_) => right,
            _ if letters.is_empty() => Reading::Differs,
            _ => reading,
        })
    }
}

impl Output for Printer {
    fn print(&self, case: &Case, number: u64, answer: &Answer) -> Result<String, Failure> {
        let mut facts = case.facts();
        let mut lines =
            Vec::from_iter((self.templates.blank_between && number > 1).then(String::new));
        lines.extend(self.heading(&facts, number)?);
        for (query, answer) in answer.of_queries().iter().enumerate() {
            facts.query = query;
            lines.push(self.text(&facts, number, answer)?);
        }
        Ok(lines.join("\n"))
    }

    fn may_differ(&self) -> bool {
        self.templates.has_route()
    }

    fn judge(
        &self,
        case: &Case,
        number: u64,
        answer: &Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        let mut facts = case.facts();
        let heading = self.heading(&facts, number)?.unwrap_or_default();
        let Reading::Right(mut taken) = Reading::of(&heading, given) else {
            return Ok(Reading::Differs);
        };
        for (query, answer) in answer.of_queries().iter().enumerate() {
            facts.query = query;
            match self.reading(&facts, number, answer, &given[taken..])? {
                Reading::Right(count) => taken += count,
                Reading::BadRoute(reason) if facts.shape.queries.is_some() => {
                    return Ok(Reading::BadRoute(format!("of query {} {reason}", query + 1)));
                }
                wrong => return Ok(wrong),
            }
        }
        Ok(Reading::Right(taken))
    }
}
