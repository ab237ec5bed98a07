//! The puzzle that a file's rules describe: its engines, its [`output`], the judging of [`routes`] in it, the routes that [`explain`] its
//! answers, its [`laws`], and its derived mistakes.

mod explain;
mod laws;
mod output;
mod routes;

use std::sync::Arc;

pub(crate) use self::output::{Part, Printer, Templates};
use super::path::moving_ai;
use crate::engines::derived::{as_octile, engines, replay};
use crate::engines::search::Octile;
use crate::mistakes;
use crate::model::expression::{Name, Node, Operator};
use crate::model::{Answer, Case, Definition, Pos, Shape, Walker};
use crate::rules::{Find, Rulebook};

/// What a file says beyond the shape of its input.
pub(super) struct Derived {
    pub(super) rules: Arc<Rulebook>,
    /// Without `[output]`, the rules only guide the generator.
    pub(super) templates: Option<Templates>,
}

pub(super) fn definition(derived: Option<Derived>, shape: &Shape) -> Definition {
    let Some(Derived { rules, templates }) = derived else { return Definition::default() };
    let walker = Some(Arc::clone(&rules) as Arc<dyn Walker>);
    let Some(templates) = templates else { return Definition { walker, ..Definition::default() } };
    let (for_engines, notation) = (Arc::clone(&rules), templates.notation());
    let (for_routes, for_replays) = (Arc::clone(&rules), Arc::clone(&rules));
    let for_maps = Arc::clone(&rules);
    let any_route = templates.any_route;
    let follow_route = move |case: &Case, best: &Answer, route: Option<&[Pos]>| {
        let (facts, grid) = (case.facts(), case.grid());
        let place = |&pos: &Pos| grid.get(pos).map(|_| grid.size().place(pos));
        let cost = route
            .map(|it| replay::cost_of(&for_replays, &facts, it.iter().map(place)))
            .transpose()?;
        Ok(if any_route && cost.is_some() { best.clone() } else { cost.into() })
    };
    Definition {
        walker,
        engines: Box::new(move || engines(&for_engines, notation)),
        find_routes: Some(Box::new(move |case, it| explain::routes(&for_routes, case, it))),
        follow_route: (rules.find == Find::Nearest && shape.queries.is_none())
            .then(|| Box::new(follow_route) as Box<_>),
        scenarios: Some(Box::new(move |puzzle, job| {
            moving_ai::lengths(puzzle, between_its_points(&for_maps, puzzle.shape()), job)
        })),
        laws: laws::of(&rules, shape),
        longest_quick_corridor: 100_000,
        highest_quick_cost: 800_000,
        faults: mistakes::derived(Arc::clone(&rules), notation),
        output: Some(Box::new(Printer { templates, rules })),
        ..Definition::default()
    }
}

/// The octile search that the rules are, if they ask for nothing but the least cost from the first point to the second.
fn between_its_points(rules: &Rulebook, shape: &Shape) -> Option<Octile> {
    let at = |point| {
        Node::Apply(Operator::Equal, [Name::Place, Name::Point(point)].map(Node::Name).into())
    };
    let is_plain = rules.find == Find::Nearest
        && rules.most.is_none()
        && rules.start.tree == at(0)
        && rules.goal.tree == at(1);
    as_octile(rules, shape).filter(|_| is_plain)
}
