//! A case's right routes, and the page that plays them.

#[cfg(feature = "cli")]
pub(crate) mod page;

use crate::model::{Answer, Case, Failure, Route};

/// A case's answer, and how it comes about.
pub(crate) struct Explanation {
    pub(crate) answer: Answer,
    /// `None` if the puzzle cannot find routes, and empty if the goal is out of reach.
    pub(crate) routes: Option<Vec<Route>>,
}

/// The fastest engine's answer, and the routes that give it.
pub(crate) fn explain(case: &Case) -> Result<Explanation, Failure> {
    let answer = case.outcome()?;
    let routes = case.puzzle().find_routes.as_ref().map(|find| find(case, &answer));
    Ok(Explanation { routes: routes.transpose().map_err(Failure::BadRoute)?, answer })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::generate::Generator;
    use crate::model::Limits;
    use crate::model::Puzzle;

    crate::testing::for_every_puzzle!(every_route_replays);

    fn every_route_replays(puzzle: &Puzzle) {
        for index in 0..150 {
            let case = Generator::of(puzzle).within(Limits::Beyond).case(1, index);
            assert_eq!(
                explain(&case).unwrap().routes.unwrap().is_empty(),
                !case.is_connected(),
                "{case:?}"
            );
        }
    }
}
