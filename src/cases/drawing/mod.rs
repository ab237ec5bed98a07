//! Routes in text: their drawings, and tables of their steps.

mod grid;

use rustc_hash::FxHashMap;

use self::grid::{PAGE_WIDTH, Scale};
use crate::model::{Case, Kind, LAYER, Panel, Route, Step};
use crate::support::text::{counted, table};

/// A report lists the steps of a route only up to this many.
const BRIEF_STEPS: usize = 16;

/// Of a route with more steps than the first number, only the second number are listed at each end.
const LISTED_STEPS: (usize, usize) = (100_000, 100);

/// The drawings, and the steps of any route that has more to say of them. With no route it is the
/// grid alone.
pub(crate) fn full(case: &Case, routes: &[Route]) -> String {
    draw(case, routes, usize::MAX)
}

/// The same, without long lists of steps.
pub(crate) fn brief(case: &Case, routes: &[Route]) -> String {
    draw(case, routes, BRIEF_STEPS)
}

fn draw(case: &Case, routes: &[Route], most_steps: usize) -> String {
    let scale = Scale::of(case.header());
    let mut parts = Vec::from_iter(scale.legend());
    parts.extend(grid::legend_of_points(case.shape()));
    let mut drawings = Vec::new();
    for route in routes {
        let (own, legend) = drawings_of(case, scale, route);
        drawings.extend(own);
        parts.extend(legend);
    }
    let width = |lines: &Vec<String>| lines.iter().map(|it| it.chars().count() + 2).max();
    if routes.is_empty() {
        parts.push(grid::with_route(case, scale, None, |_| None).join("\n"));
    } else if drawings.iter().filter_map(width).sum::<usize>() <= PAGE_WIDTH {
        let line = |line: usize| drawings.iter().map(|drawing| drawing[line].clone()).collect();
        parts.push(table(&(0..drawings[0].len()).map(line).collect::<Vec<_>>(), &[]));
    } else {
        parts.extend(drawings.iter().map(|drawing| drawing.join("\n")));
    }
    parts.extend(routes.iter().filter_map(|route| steps(case, route, most_steps)));
    parts.join("\n\n")
}

/// The drawings of one route, each under its title, and any legend that they need.
///
/// Costs are drawn as numbers where those fit, and else as a wash over the first drawing.
fn drawings_of(case: &Case, scale: Scale, route: &Route) -> (Vec<Vec<String>>, Option<String>) {
    let numbered = |costs: &[Option<i64>]| {
        costs.first().and_then(|_| grid::with_numbers(case, scale, |place| costs[place]))
    };
    let (reach, hazard) = (numbered(&route.reach), numbered(&route.hazard));
    let end = route.ledger.as_ref().and_then(|ledger| ledger.costs.last());
    let (washed, until, mark, legend) = match end {
        Some(&end) if hazard.is_none() => {
            (&route.hazard[..], end, '≈', "≈ is where the hazard is when the route ends.")
        }
        None if reach.is_none() => {
            (&route.reach[..], i64::MAX, '∘', "∘ is where the walker can get.")
        }
        _ => (&[][..], 0, ' ', ""),
    };
    let wash = |place: usize| (*washed.get(place)?).filter(|&cost| cost <= until).map(|_| mark);
    let drawings = [
        (route.title.as_str(), Some(grid::with_route(case, scale, Some(route), wash))),
        ("step numbers", order_of_visits(case, scale, route)),
        (if route.shows_regions { "regions" } else { "least cost" }, reach),
        ("hazard's arrival", hazard),
    ];
    let titled = |(title, rows): (&str, Option<_>)| Some([vec![title.to_owned()], rows?].concat());
    (drawings.into_iter().filter_map(titled).collect(), washed.first().map(|_| legend.to_owned()))
}

/// The grid with the number of the step that first ends in each cell, if a line cannot show the
/// route: it jumps, or all the ground has symbols to be read.
fn order_of_visits(case: &Case, scale: Scale, route: &Route) -> Option<Vec<String>> {
    if scale.is_reduced() {
        return None;
    }
    let squares = Vec::from_iter(route.visits().map(|(square, _)| square));
    let jumps = |&[from, to]: &[_; 2]| !grid::is_a_step(case.header(), from, to);
    let is_plain = case.shape().symbols.of(Kind::Open).count() == 1 && case.shape().wide.is_none();
    if squares.is_empty() || is_plain && !squares.array_windows().any(jumps) {
        return None;
    }
    let size = case.grid().size();
    let visits = squares.iter().enumerate().rev();
    let order: FxHashMap<_, _> = visits.map(|(it, pos)| (size.place(*pos), it)).collect();
    grid::with_numbers(case, scale, |place| order.get(&place).map(|&index| index as i64))
}

/// The table of a route's steps, if it has any to list and no more than `most`.
fn steps(case: &Case, route: &Route, most: usize) -> Option<String> {
    // With a panel, a step is a second on the clock that rotates it.
    let (first, last) = match route.visits().next()?.1?.panel {
        Some(_) => ("second", "panel afterwards"),
        None => ("step", ""),
    };
    let axes = usize::from(case.header().sides[LAYER] == 1)..;
    let ledger = route.ledger.iter().flat_map(|ledger| {
        let memory = ledger.memory.iter().map(|(name, values)| (name.as_str(), values));
        [("cost", &ledger.costs)].into_iter().chain(memory)
    });
    let (names, columns): (Vec<_>, Vec<_>) = ledger.unzip();
    let titles =
        [&[first, "action"], &["layer", "row", "column"][axes.clone()], &names, &[last]].concat();

    let count =
        Some(route.visits().take(most.saturating_add(1)).count()).filter(|&count| count <= most)?;
    let skipped =
        if count > LISTED_STEPS.0 { LISTED_STEPS.1..count - LISTED_STEPS.1 } else { 0..0 };
    let mut rows = vec![Vec::from_iter(titles.iter().map(ToString::to_string))];
    for (index, (square, step)) in route.visits().enumerate() {
        if !skipped.contains(&index) {
            let Step { action, panel } = step?;
            let at = case.header().coordinates(square).into_iter().skip(axes.start);
            let numbers = at.map(|line| line as i64 + case.shape().count_from);
            let numbers = numbers.chain(columns.iter().map(|values| values[index]));
            let mut row = vec![index.to_string(), action.into_owned()];
            row.extend(numbers.map(|number| number.to_string()));
            row.push(panel.map(buttons).unwrap_or_default());
            rows.push(row);
        } else if index == skipped.start {
            let mut row = vec![String::new(); titles.len() - 1];
            row[0].push('…');
            row.push(format!("({} left out)", counted(skipped.len(), "step")));
            rows.push(row);
        }
    }
    Some(table(&rows, &Vec::from_iter([0].into_iter().chain(2..titles.len() - 1))))
}

fn buttons(panel: Panel) -> String {
    let button =
        |(slot, name)| if slot == panel.cursor { format!("[{name}]") } else { format!(" {name} ") };
    panel.buttons.iter().enumerate().map(button).collect::<String>()
        + if panel.has_rotated { "  (rotated)" } else { "" }
}
