//! The three routes for `explain`, in mazes of any size.

use super::{Corn, EXIT, START, WALL, Walks, naive, replay};
use crate::case::Case;
use crate::story::Track;
use crate::words::counted;

pub(super) fn tracks(case: &Case<Corn>, answer: &Walks) -> Result<Vec<Track>, String> {
    let shortest = case
        .grid()
        .shortest_path(case.marker(START), case.marker(EXIT), WALL)
        .ok_or("the exit is out of reach")?;
    let [left, right] = naive::walks(case);
    let routes = [left, right, shortest];
    replay::check(case, answer, &routes)?;
    let track = |(name, squares): (&str, Vec<_>)| {
        Track::walk(format!("{name}: {}", counted(squares.len(), "square")), squares)
    };
    Ok(["left", "right", "shortest"].into_iter().zip(routes).map(track).collect())
}
