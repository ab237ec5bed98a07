//! What `explain` shows of a case: a best route where there is one, and else how far the walker gets.

use std::borrow::Cow;
use std::rc::Rc;

use crate::engines::derived::naive::{self, Arrival, Interpreter, LIMIT};
use crate::engines::derived::{replay, solve_with_route};
use crate::model::expression::{Bindings, Expression, Name, Node, Operator};
use crate::model::{Answer, Case, Facts, Failure, Ledger, Route, Step};
use crate::rules::budget::Budget;
use crate::rules::{Find, Rulebook};
use crate::support::text::{counted, signed};

/// No more queries of a case than this are explained.
const MOST_QUERIES: usize = 50;

pub(super) fn routes(rules: &Rulebook, case: &Case, answer: &Answer) -> Result<Vec<Route>, String> {
    let (answers, has_queries) = (answer.of_queries(), case.shape().queries.is_some());
    let explained = |facts: &Facts<'_>| {
        let route = match route(rules, facts, answers[facts.query].number()) {
            Ok(route) => route,
            // The first engine answers larger cases than can be followed state by state.
            Err(failure) if failure.is_of_size() => {
                Route::new(format!("too large to trace: {failure}"), std::iter::empty)
            }
            Err(Failure::BadRoute(reason)) => return Err(reason),
            Err(failure) => return Err(failure.to_string()),
        };
        let query =
            if has_queries { format!("query {}: ", facts.query + 1) } else { String::new() };
        Ok(Route { title: query + &route.title, ..route })
    };
    let mut routes: Vec<_> =
        case.facts().of_each_query(explained).take(MOST_QUERIES).collect::<Result<_, _>>()?;
    if routes.is_empty() || routes.len() < answers.len() {
        let title = match answers.len() {
            0 => "this case has no queries".to_owned(),
            all => format!("only the first {} of {all} queries are drawn", routes.len()),
        };
        routes.push(Route::new(title, std::iter::empty));
    }
    Ok(routes)
}

fn route(rules: &Rulebook, facts: &Facts<'_>, answer: Option<i64>) -> Result<Route, Failure> {
    let places = 0..facts.cells.len();
    let mut route = match (rules.find, answer) {
        (Find::Nearest, Some(cost)) => best_route(rules, facts, cost, "")?,
        (find, _) if find.is_of_regions() => regions(rules, facts)?,
        _ => {
            let reach = naive::least_costs(rules, facts)?;
            let route = of_all_goals(rules, facts, answer, &reach)?;
            Route { reach, ..route }
        }
    };
    if rules.hazard.is_some() {
        let interpreter = Interpreter::new(rules, facts, &Budget::of(LIMIT))?;
        route.hazard = places.map(|place| interpreter.hazard_at(place)).collect();
    }
    Ok(route)
}

/// The regions, each with its number in its cells.
fn regions(rules: &Rulebook, facts: &Facts<'_>) -> Result<Route, Failure> {
    let (regions, mut reach) = (naive::regions(rules, facts)?, vec![None; facts.cells.len()]);
    for (region, number) in regions.iter().zip(1..) {
        region.iter().for_each(|&place| reach[place] = Some(number));
    }
    let title =
        match regions.iter().map(Vec::len).max().filter(|_| rules.find == Find::LargestRegion) {
            Some(cells) => format!("the largest region has {}", counted(cells, "cell")),
            None => counted(regions.len(), "region"),
        };
    Ok(Route { reach, shows_regions: true, ..Route::new(title, std::iter::empty) })
}

/// What is to be said of an answer that is not the cost of the nearest goal.
fn of_all_goals(
    rules: &Rulebook,
    facts: &Facts<'_>,
    answer: Option<i64>,
    reach: &[Option<i64>],
) -> Result<Route, Failure> {
    let titled = |title: String| Ok(Route::new(title, std::iter::empty));
    if rules.find == Find::Nearest {
        return titled("no route: the goal is out of reach".to_owned());
    }
    let mut goals = Vec::new();
    for place in 0..reach.len() {
        // An expression without a value in a cell out of reach is no mistake of the file.
        let is_goal = rules.goal.holds(facts, &Bindings { place, ..Bindings::default() });
        goals.extend((is_goal == Ok(true)).then_some(place));
    }
    let reached = goals.iter().filter(|&&place| reach[place].is_some()).count();
    let farthest = goals.iter().rev().max_by_key(|&&place| reach[place]);
    match (rules.find, answer, farthest) {
        (Find::Farthest, Some(cost), Some(&place)) => {
            let operands = vec![Node::Name(Name::Place), Node::Number(place as i64)];
            let tree = Node::Apply(Operator::Equal, operands);
            let goal = Expression { text: format!("place == {place}"), tree };
            let rules = Rulebook { goal, find: Find::Nearest, ..rules.clone() };
            best_route(&rules, facts, cost, "to the farthest goal: ")
        }
        (_, _, None) => titled("there is no goal".to_owned()),
        (find, ..) => {
            let all = counted(goals.len(), if find == Find::Distances { "cell" } else { "goal" });
            titled(format!("reaches {} of {all}", signed(reached as i64)))
        }
    }
}

/// A route to the nearest goal, which must have this `cost`. Its title begins with `prefix`.
fn best_route(
    rules: &Rulebook,
    facts: &Facts<'_>,
    cost: i64,
    prefix: &str,
) -> Result<Route, Failure> {
    let places = solve_with_route(rules, facts)?.route.unwrap_or_default();
    let arrivals = replay::through(rules, facts, places.iter().copied().map(Some))?;
    let costs = Vec::from_iter(arrivals.iter().map(|it| it.cost));
    if costs.last() != Some(&cost) {
        return Err(Failure::BadRoute(format!("it does not cost {cost}")));
    }
    let memory = rules.memory.iter().enumerate().map(|(index, variable)| {
        (variable.name.clone(), arrivals.iter().map(|it| it.state.memory[index]).collect())
    });
    let ledger = Ledger { costs, memory: memory.collect() };

    let names = rules.moves.iter().zip(1..).map(|(one, number)| match &one.name {
        Some(name) => Cow::Owned(name.clone()),
        None if rules.moves.len() > 1 => Cow::Owned(format!("move {number}")),
        None => Cow::Borrowed("move"),
    });
    let title = format!("{prefix}cost {} in {}", signed(cost), counted(places.len() - 1, "move"));
    let (shared, size) = (Rc::new((Vec::from_iter(names), arrivals)), facts.header.size());
    let visits = move || {
        let shared = Rc::clone(&shared);
        (0..shared.1.len()).map(move |index| {
            let (names, Arrival { state, by, .. }) = (&shared.0, &shared.1[index]);
            let action = if index == 0 { "start".into() } else { names[*by].clone() };
            (size.pos(state.place), Some(Step { action, panel: None }))
        })
    };
    Ok(Route { ledger: Some(ledger), ..Route::new(title, visits) })
}

#[cfg(test)]
mod tests {
    use crate::cases::drawing;
    use crate::jobs::explain::explain;
    use crate::model::Puzzle;
    use crate::puzzles::shipped::Shipped;

    #[test]
    fn a_route_is_listed_with_its_moves_costs_and_memory() {
        let puzzle = Puzzle::shipped("hdu-1429");
        let case = &puzzle.parse_cases("2 4 9\na@A^\n****\n").unwrap()[0];
        let drawn = drawing::full(case, &explain(case).unwrap().routes.unwrap());
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let lines = Vec::from_iter(drawn.lines().map(words));
        assert_eq!(lines[0], "cost 4 in 4 moves", "{drawn}");
        assert!(lines.contains(&"step action row column cost keys".to_owned()), "{drawn}");
        assert!(lines.contains(&"0 start 1 2 0 0".to_owned()), "{drawn}");
        assert!(lines.last().unwrap().ends_with(" 1 4 4 1"), "{drawn}");
    }

    #[test]
    fn without_a_route_it_shows_how_far_the_walker_gets() {
        let puzzle = Puzzle::shipped("hdu-1429");
        let case = &puzzle.parse_cases("2 3 9\n.@A\n**^\n").unwrap()[0];
        let route = explain(case).unwrap().routes.unwrap().remove(0);
        assert_eq!(route.reach, [Some(1), Some(0), None, None, None, None]);
    }

    #[test]
    fn every_shipped_puzzle_is_explained() {
        for shipped in Shipped::all() {
            let puzzle = shipped.load().unwrap();
            let generator = puzzle.generator().unwrap().up_to(60);
            for case in (0..20).map(|index| generator.case(1, index)) {
                let routes = explain(&case).unwrap().routes.unwrap();
                assert!(drawing::brief(&case, &routes).contains(&routes[0].title), "{case:?}");
            }
        }
    }
}
