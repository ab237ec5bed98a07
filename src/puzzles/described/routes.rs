//! The judging of an output that holds a route, which is replayed.

use super::output::Query;
use crate::engines::derived::replay::{self, LETTERS, Replayed};
use crate::model::{Defect, Failure, Reading};

impl Query<'_> {
    /// Judges the start of `given` as a text with `{route}`, where the best route costs `best`.
    pub(super) fn with_letters(&self, best: i64, given: &[&[u8]]) -> Result<Reading, Failure> {
        let assuming = |letters: &str| {
            let replayed = replay::spelled(self.rules, self.facts, letters.as_bytes())?;
            match self.cost_of(replayed, best) {
                Ok(cost) => Ok::<_, Failure>(
                    self.reading(&self.fill(&self.templates.found, cost, letters)?, given),
                ),
                Err(reason) => Ok(Reading::Flawed(Defect { reason, route: Vec::new() })),
            }
        };
        let letters = self.letters(best, given)?;
        let reading = assuming(letters)?;
        if matches!(reading, Reading::Right(_)) {
            return Ok(reading);
        }
        // An empty route leaves no token, so the letters may have belonged to what follows it.
        Ok(match assuming("")? {
            right @ Reading::Right(_) => right,
            _ if letters.is_empty() => Reading::Differs,
            _ => reading,
        })
    }

    /// The same for a text with `{cells}`.
    pub(super) fn with_cells(&self, best: i64, given: &[&[u8]]) -> Result<Reading, Failure> {
        let [before, _] = self.templates.round_the_route();
        let skipped = self.comparison().tokens(self.fill(before, best, "")?.as_bytes()).count();
        let Some(places) = given.get(skipped..).and_then(|it| self.places(it)) else {
            return Ok(Reading::Differs);
        };
        let replayed = replay::listed(self.rules, self.facts, places.iter().copied())?;
        // The drawing ends with the first cell that is wrong.
        let drawn = replayed.as_ref().map_or_else(|detour| detour.moves + 2, Vec::len);
        let route = Vec::from_iter(places.into_iter().take(drawn).map_while(|it| it));
        Ok(match self.cost_of(replayed, best) {
            Ok(cost) => {
                let cells = replay::list(self.facts, &route);
                self.reading(&self.fill(&self.templates.found, cost, &cells)?, given)
            }
            Err(reason) => Reading::Flawed(Defect { reason, route }),
        })
    }

    /// What a route costs if it is right, and else what is wrong with it.
    fn cost_of(&self, replayed: Replayed, best: i64) -> Result<i64, String> {
        let route = format!("route{}", self.of_the_query());
        let arrivals = replayed.map_err(|detour| format!("{route} {}", detour.reason))?;
        let cost = arrivals.last().map_or(0, |last| last.cost);
        // A pathfinder on floats may prefer a route that whole numbers make a little dearer.
        let is_near = |unit: f64| self.comparison().is_near(best as f64 / unit, cost as f64 / unit);
        if cost == best || self.templates.any_route || self.templates.unit.is_some_and(is_near) {
            return Ok(cost);
        }
        let [cost, best] = [cost, best].map(|it| self.cost_text(it));
        Err(format!("{route} costs {cost}, and the best costs {best}"))
    }

    /// The cells that the start of `given` lists, if it lists any. `None` stands for one outside the grid.
    fn places(&self, given: &[&[u8]]) -> Option<Vec<Option<usize>>> {
        let (shape, axes) = (self.facts.shape, replay::axes(self.facts.shape));
        let number = |token: &[u8]| str::from_utf8(token).ok()?.parse::<i64>().ok();
        let place = |tokens: &[&[u8]]| {
            let mut at = [0; 3];
            for (&axis, token) in axes.iter().zip(tokens) {
                let line = number(token)?.checked_sub(shape.count_from)?;
                at[axis] = usize::try_from(line).unwrap_or(usize::MAX);
            }
            let is_inside = at.iter().zip(self.facts.header.sides).all(|(&line, side)| line < side);
            Some(is_inside.then(|| self.facts.place(at)))
        };
        let (first, rest) = given.split_first()?;
        let places: Vec<_> = if shape.function.is_some() {
            let cells = rest.chunks_exact(axes.len() + 2).take_while(|it| it[0] == b"[");
            cells.map(|it| place(&it[1..])).collect::<Option<_>>()?
        } else {
            let count = usize::try_from(number(first)?).ok()?.checked_mul(axes.len())?;
            rest.get(..count)?.chunks(axes.len()).map(place).collect::<Option<_>>()?
        };
        Some(places).filter(|it| !it.is_empty())
    }

    /// The letters that stand where `given` should have the route.
    fn letters<'a>(&self, best: i64, given: &[&'a [u8]]) -> Result<&'a str, Failure> {
        let [before, after] = self.templates.round_the_route();
        // One more letter shows in which token the route begins, and after how many other letters.
        // Digits are not counted, since with `any_route` the numbers depend on the route.
        let before = self.fill(before, best, "")? + "U";
        let Some((index, last)) = self.comparison().tokens(before.as_bytes()).enumerate().last()
        else {
            return Ok("");
        };
        let is_letter = |byte: &u8| LETTERS.iter().any(|(letter, _)| letter == byte);
        let token = given.get(index).copied().unwrap_or_default();
        let others = last.iter().filter(|it| is_letter(it)).count() - 1;
        let start = (0..token.len()).filter(|&at| is_letter(&token[at])).nth(others);
        let rest = &token[start.unwrap_or(token.len())..];
        // The text after the route may begin with its letters too.
        let run = |text: &[u8]| text.iter().take_while(|it| is_letter(it)).count();
        let length = run(rest).saturating_sub(run(self.fill(after, best, "")?.as_bytes()));
        Ok(str::from_utf8(&rest[..length]).expect("the letters are ASCII"))
    }
}
