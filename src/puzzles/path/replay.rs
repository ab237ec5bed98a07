//! Checks a route against the rules, independently of the engines that find routes.

use super::{END, START, Squares, Steps, WALL};
use crate::model::{Case, Failure, Pos};

/// Whether `route` leads from `S` to `E` in as many steps as `answer` says.
pub(super) fn check(case: &Case, answer: &Steps, route: &Squares) -> Result<(), String> {
    match (answer.0, route) {
        (Some(steps), Some(route)) => walk(case, route, steps + 1),
        (None, None) => Ok(()),
        _ => Err(format!("does not go with the answer {answer}")),
    }
    .map_err(|reason| format!("the path {reason}"))
}

/// The steps of somebody's `route`, if it is legal.
pub(super) fn follow(case: &Case, route: Option<&[Pos]>) -> Result<Steps, Failure> {
    let Some(route) = route else { return Ok(Steps(None)) };
    let squares = route.len() as u32;
    walk(case, route, squares).map_err(|reason| Failure::BadRoute(format!("it {reason}")))?;
    Ok(Steps(Some(squares - 1)))
}

/// Whether `route` leads from `S` to `E` through this many `squares`.
fn walk(case: &Case, route: &[Pos], squares: u32) -> Result<(), String> {
    let (start, end) = (case.marker(START), case.marker(END));
    case.grid().check_route(route.iter().copied(), start, end, WALL, squares)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_legal_route_of_the_stated_length_replays() {
        let case = crate::testing::PATH.case("2 3\nS#E\n...");
        let error = |steps, squares: &[(usize, usize)]| {
            check(
                &case,
                &Steps(steps),
                &Some(squares.iter().map(|&(row, col)| Pos { row, col }).collect()),
            )
            .err()
        };
        let round = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)];
        assert_eq!(error(Some(4), &round), None);
        assert_eq!(error(Some(3), &round).unwrap(), "the path has 5 squares, not 4");
        assert_eq!(error(None, &round).unwrap(), "the path does not go with the answer -1");
        assert_eq!(
            error(Some(3), &round[1..]).unwrap(),
            "the path does not lead from the start to the end"
        );
        assert_eq!(
            error(Some(2), &[(0, 0), (0, 1), (0, 2)]).unwrap(),
            "the path takes no legal step after square 1"
        );
        assert_eq!(
            error(Some(3), &[(0, 0), (1, 0), (1, 2), (0, 2)]).unwrap(),
            "the path takes no legal step after square 2"
        );
        assert_eq!(
            error(Some(3), &round[..4]).unwrap(),
            "the path does not lead from the start to the end"
        );
        assert!(
            error(Some(6), &[&round[..], &round[3..]].concat()).is_some(),
            "it runs on past the end"
        );
    }
}
