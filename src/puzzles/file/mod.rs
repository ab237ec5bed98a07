//! Puzzles that a TOML file describes, and the engines that are derived from its rules.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`load`] | The reading of the file, and its mistakes |
//! | [`rules`], [`budget`] | The rules as data, and how much search they can take |
//! | [`naive`] | The rules interpreted state by state |
//! | [`graph`] | The graph of all states, searched by petgraph |
//! | [`replay`], [`output`] | The test of a route, and the judge's text |
//! | [`faults`] | Wrong solvers, made by altering the rules |

mod budget;
mod faults;
mod graph;
mod load;
mod naive;
mod output;
mod replay;
mod rules;

use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use self::load::{MOST_BYTES, Origin, load};
use self::output::{Printer, Templates};
use self::rules::{Find, Rulebook};
use crate::cases::read::InputFile;
use crate::model::expression::{Bindings, Expression};
use crate::model::{
    Answer, Case, Definition, Engine, Facts, Failure, InputError, PuzzleFile, Walker,
};
use crate::support::text::shown;

impl PuzzleFile {
    /// Reads the puzzle file at `path`. The puzzle is named after the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has a mistake, or does not fit its own samples.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::load_as(path.as_ref(), None)
    }

    /// [`load`](Self::load), with what stands for the file on the command line.
    pub(crate) fn load_as(path: &Path, argument: Option<String>) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        InputFile::open(path)?.file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let name = &shown(path.file_stem().unwrap_or_default());
        load(&bytes, Origin { argument, ..Origin::named(name) })
    }
}

/// Reads the text of a puzzle file, as [`load`](PuzzleFile::load) does.
impl FromStr for PuzzleFile {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        load(text.as_bytes(), Origin::named("puzzle"))
    }
}

/// What a file says beyond the shape of its input.
struct Derived {
    rules: Arc<Rulebook>,
    /// Without `[output]`, the rules only guide the generator.
    templates: Option<Templates>,
}

/// What an engine finds in a case.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Solution {
    answer: Option<i64>,
    /// The places of a best route to the nearest goal, from its start on, if the engine gives one.
    route: Option<Vec<usize>>,
}

fn definition(derived: Option<Derived>) -> Definition<PuzzleFile> {
    let Some(Derived { rules, templates }) = derived else { return Definition::default() };
    let walker = Some(Arc::clone(&rules) as Arc<dyn Walker>);
    let Some(templates) = templates else { return Definition { walker, ..Definition::default() } };
    let (for_engines, spells_routes) = (Arc::clone(&rules), templates.has_route());
    Definition {
        walker,
        engines: Box::new(move || engines(&for_engines, spells_routes)),
        faults: Box::new(faults::Original { rules: Arc::clone(&rules), spells_routes }),
        output: Some(Box::new(Printer { templates, rules })),
        ..Definition::default()
    }
}

fn engines(rules: &Arc<Rulebook>, spells_routes: bool) -> Vec<Engine<PuzzleFile>> {
    let replayed =
        |name: &str, solve: fn(&Rulebook, &Facts<'_>, Find) -> Result<Solution, Failure>| {
            let rules = Arc::clone(rules);
            Engine::fallible(name, move |case: &Case<PuzzleFile>| {
                let facts = case.facts();
                let solution = solve(&rules, &facts, rules.find)?;
                solution.replay(&rules, &facts)?;
                Ok(solution.into_answer(&facts, spells_routes))
            })
        };
    vec![replayed("naive", naive::solve), replayed("graph", graph::solve)]
}

/// The first engine's search, for rules that are not the puzzle's own.
fn solve_fastest(rules: &Rulebook, facts: &Facts<'_>, find: Find) -> Result<Solution, Failure> {
    naive::solve(rules, facts, find)
}

impl Solution {
    /// Fails unless the route, if there is one, is legal and has the answer's cost.
    fn replay(&self, rules: &Rulebook, facts: &Facts<'_>) -> Result<(), Failure> {
        let Some(route) = &self.route else { return Ok(()) };
        let arrivals = replay::through(rules, facts, route)?
            .map_err(|it| Failure::BadRoute(format!("it {}", it.reason)))?;
        match arrivals.last().map_or(0, |last| last.cost) {
            cost if Some(cost) == self.answer => Ok(()),
            cost => Err(Failure::BadRoute(format!("it costs {cost}"))),
        }
    }

    fn into_answer(self, facts: &Facts<'_>, spells_routes: bool) -> Answer {
        let mut answer = Answer::from(self.answer);
        answer.route =
            self.route.filter(|_| spells_routes).map(|route| replay::spell(facts, &route));
        answer
    }
}

impl Walker for Rulebook {
    fn ends(&self, facts: &Facts<'_>) -> Result<[Vec<usize>; 2], Failure> {
        let bounds = self.bounds(facts)?;
        let fullest: Vec<_> = bounds.ranges.iter().map(|range| *range.end()).collect();
        let places = |expression: &Expression, memories: &[&[i64]]| {
            let holds = |place, memory| {
                expression.holds(facts, &Bindings { place, memory, ..Bindings::default() })
                    == Ok(true)
            };
            (0..facts.cells.len())
                .filter(|&place| memories.iter().any(|memory| holds(place, memory)))
                .collect()
        };
        let memories = [&bounds.initial[..], &fullest];
        Ok([
            places(&self.start, &memories[..1]),
            places(&self.goal, &memories[..=fullest.len().min(1)]),
        ])
    }

    fn can_reach_a_goal(&self, facts: &Facts<'_>) -> Result<bool, Failure> {
        Ok(naive::solve(self, facts, Find::Nearest)?.answer.is_some())
    }
}
