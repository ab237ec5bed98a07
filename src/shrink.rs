//! The one shrinker. It works on a file of cases, because some faults need an earlier case.
//!
//! Every step gives a legal file that is strictly simpler, so shrinking ends.

use std::ops::Range;

use crate::case::Case;
use crate::format::Format;
use crate::grid::{Grid, Pos, Size};
use crate::puzzle::Puzzle;

/// Shrinks `cases` until no step leaves a file of which `fails` is still true.
pub(crate) fn shrink<P: Puzzle>(
    cases: Vec<Case<P>>,
    mut fails: impl FnMut(&[Case<P>]) -> bool,
) -> Vec<Case<P>> {
    let mut shrinker = Shrinker::new(cases);
    while let Some(candidate) = shrinker.propose() {
        if fails(&candidate) {
            shrinker.accept(candidate);
        }
    }
    shrinker.best
}

/// Proposes simpler files one at a time; the caller says which of them still fail.
pub(crate) struct Shrinker<P> {
    best: Vec<Case<P>>,
    /// The kind of step being tried, as an index into [`PASSES`].
    pass: usize,
    /// The steps of that kind for `best`, of which those before `next` have been tried.
    steps: Vec<Step>,
    next: usize,
    /// Whether this pass has simplified anything. If so, the earlier passes get another turn.
    progressed: bool,
}

/// A simpler file, and the step that gives it.
pub(crate) struct Proposal<P> {
    pub(crate) cases: Vec<Case<P>>,
    step: usize,
}

/// The kinds of step, those that gain most first.
#[derive(Clone, Copy)]
enum Pass {
    /// A long file has too many ways to lose cases, so at first only those near its ends are tried.
    DropEnds,
    /// For faults that need many earlier cases, but none in particular.
    BlankCases,
    DropLines,
    Clear,
    Parameters,
    MoveMarkers,
    DropCases,
    /// Two changes at once, for files where each alone loses the failure.
    Combined,
}

const PASSES: [Pass; 8] = [
    Pass::DropEnds,
    Pass::BlankCases,
    Pass::DropLines,
    Pass::Clear,
    Pass::Parameters,
    Pass::MoveMarkers,
    Pass::DropCases,
    Pass::Combined,
];

enum Step {
    DropCases(Range<usize>),
    /// Replaces these cases with the smallest there is.
    BlankCases(Range<usize>),
    /// Changes to the case with this index.
    Edit(usize, Edit, Option<Edit>),
}

#[derive(Clone)]
enum Edit {
    DropRows(Range<usize>),
    DropCols(Range<usize>),
    /// Opens these cells, counted row by row.
    Clear(Range<usize>),
    Parameter(usize, u32),
    /// Exchanges a marker with a cell that comes before it.
    MoveMarker(usize, Pos),
}

impl<P: Puzzle> Shrinker<P> {
    pub(crate) fn new(best: Vec<Case<P>>) -> Self {
        let steps = steps(PASSES[0], &best);
        Self { best, pass: 0, steps, next: 0, progressed: false }
    }

    pub(crate) fn best(&self) -> &[Case<P>] {
        &self.best
    }

    /// The next file to try, or `None` once no step helps.
    pub(crate) fn propose(&mut self) -> Option<Vec<Case<P>>> {
        loop {
            while let Some(step) = self.steps.get(self.next) {
                self.next += 1;
                if let Some(candidate) = step.apply(&self.best) {
                    return Some(candidate);
                }
            }
            let pass = if self.progressed { 0 } else { self.pass + 1 };
            self.steps = steps(*PASSES.get(pass)?, &self.best);
            (self.pass, self.next, self.progressed) = (pass, 0, false);
        }
    }

    /// Up to `count` files to try, all by steps of one kind. None once no step helps.
    pub(crate) fn propose_many(&mut self, count: usize) -> Vec<Proposal<P>> {
        let mut proposals =
            Vec::from_iter(self.propose().map(|cases| Proposal { cases, step: self.next - 1 }));
        while (1..count).contains(&proposals.len()) && self.next < self.steps.len() {
            proposals.extend(
                self.steps[self.next]
                    .apply(&self.best)
                    .map(|cases| Proposal { cases, step: self.next }),
            );
            self.next += 1;
        }
        proposals
    }

    /// Makes one of the latest proposals the next again.
    pub(crate) fn rewind_to(&mut self, proposal: &Proposal<P>) {
        self.next = proposal.step;
    }

    /// Takes the last proposal as the new best.
    pub(crate) fn accept(&mut self, candidate: Vec<Case<P>>) {
        self.best = candidate;
        self.steps = steps(PASSES[self.pass], &self.best);
        self.progressed = true;
        // Go on from the same place: the steps before it have just failed to help.
        self.next -= 1;
    }
}

fn steps<P: Puzzle>(pass: Pass, cases: &[Case<P>]) -> Vec<Step> {
    let parts = halvings(cases.len()).filter(|part| part.len() < cases.len());
    let is_near_an_end =
        |part: &Range<usize>| part.start.min(cases.len() - part.end) < 4 * part.len();
    // Dropping either of two equal neighbours leaves the same file.
    let repeats = |part: &Range<usize>| cases[..part.start].ends_with(&cases[part.clone()]);
    let each = cases.iter().enumerate().rev();
    let edits = |edits: fn(&Case<P>) -> Vec<Edit>| {
        let steps = each.clone().flat_map(|(index, case)| {
            edits(case).into_iter().map(move |edit| Step::Edit(index, edit, None))
        });
        steps.take(MOST_STEPS).collect()
    };
    match pass {
        Pass::DropEnds => parts.filter(is_near_an_end).map(Step::DropCases).collect(),
        Pass::DropCases => parts
            .filter(|part| !is_near_an_end(part) && !repeats(part))
            .map(Step::DropCases)
            .collect(),
        Pass::BlankCases => parts.map(Step::BlankCases).collect(),
        Pass::DropLines => edits(line_drops),
        Pass::Clear => edits(|case| {
            halvings(case.grid().size().area()).take(MOST_STEPS).map(Edit::Clear).collect()
        }),
        Pass::Parameters => edits(|case| lower_parameters(case).collect()),
        Pass::MoveMarkers => edits(|case| marker_moves(case).collect()),
        Pass::Combined => {
            let steps = each.flat_map(|(index, case)| {
                combined(case).map(move |(first, second)| Step::Edit(index, first, Some(second)))
            });
            steps.take(MOST_STEPS).collect()
        }
    }
}

/// Rows and columns, the most at once first.
fn line_drops<P: Puzzle>(case: &Case<P>) -> Vec<Edit> {
    let size = case.grid().size();
    let rows = halvings(size.height).map(|rows| (rows.len(), Edit::DropRows(rows)));
    let mut edits: Vec<_> =
        rows.chain(halvings(size.width).map(|cols| (cols.len(), Edit::DropCols(cols)))).collect();
    edits.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
    edits.into_iter().map(|(_, edit)| edit).collect()
}

/// A bound on one pass, which only long files and grids beyond the contests' reach.
const MOST_STEPS: usize = 1 << 15;

/// `0..length` whole, then in halves, quarters and so on down to single items.
fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(length.max(1)), |&part| (part > 1).then(|| part.div_ceil(2)))
        .flat_map(move |part| {
            (0..length).step_by(part).map(move |start| start..length.min(start + part))
        })
}

fn lower_parameters<P: Puzzle>(case: &Case<P>) -> impl Iterator<Item = Edit> {
    let parameters = P::FORMAT.parameters.iter().zip(case.parameters());
    parameters.enumerate().flat_map(|(index, (parameter, &value))| {
        // Every small value, since failures seldom depend on a parameter in any orderly way.
        let small = (parameter.min..value).take(64);
        let gaps = std::iter::successors(Some((value - parameter.min) / 2), |gap| Some(gap / 2));
        let large = gaps.take_while(|&gap| gap > 0).map(move |gap| value - gap);
        let large = large.filter(move |lower| lower - parameter.min >= 64);
        small.chain(large).map(move |lower| Edit::Parameter(index, lower))
    })
}

fn marker_moves<P: Puzzle>(case: &Case<P>) -> impl Iterator<Item = Edit> {
    let size = case.grid().size();
    case.markers().iter().enumerate().flat_map(move |(index, &from)| {
        let worth_trying = move |&to: &Pos| match P::FORMAT.enclosed {
            true => size.edges_at(to) == 1,
            false => size.area() <= 100 || to.row == from.row || to.col == from.col,
        };
        let earlier = size.positions().take_while(move |&to| to < from);
        earlier.filter(worth_trying).map(move |to| Edit::MoveMarker(index, to))
    })
}

/// A line dropped together with a lower parameter. On a small grid also a line dropped with one
/// across it, and a marker moved together with a lower parameter.
fn combined<P: Puzzle>(case: &Case<P>) -> impl Iterator<Item = (Edit, Edit)> {
    let size = case.grid().size();
    let rows = (0..size.height).map(|row| Edit::DropRows(row..row + 1));
    let cols = (0..size.width).map(|col| Edit::DropCols(col..col + 1));
    let crosses = size.positions().take_while(move |_| size.area() <= 144);
    let crosses = crosses
        .map(|Pos { row, col }| (Edit::DropRows(row..row + 1), Edit::DropCols(col..col + 1)));
    let moves = marker_moves(case).take_while(move |_| size.area() <= 16);
    let lowered = rows
        .chain(cols)
        .chain(moves)
        .flat_map(|line| lower_parameters(case).map(move |lower| (line.clone(), lower)));
    crosses.chain(lowered)
}

impl Step {
    /// `None` if the result would be illegal, or no simpler.
    fn apply<P: Puzzle>(&self, cases: &[Case<P>]) -> Option<Vec<Case<P>>> {
        match self {
            Self::DropCases(range) => Some([&cases[..range.start], &cases[range.end..]].concat()),
            Self::BlankCases(range) => {
                let smallest = shrink(vec![cases[range.start].clone()], |_| true).remove(0);
                let mut blanked = cases.to_vec();
                let larger =
                    |case: &&mut Case<P>| case.grid().size().area() > smallest.grid().size().area();
                blanked[range.clone()]
                    .iter_mut()
                    .filter(larger)
                    .for_each(|case| case.clone_from(&smallest));
                Some(blanked).filter(|blanked| blanked != cases)
            }
            Self::Edit(index, first, second) => {
                let mut edited = first.apply(&cases[*index])?;
                if let Some(second) = second {
                    edited = second.apply(&edited)?;
                }
                edited
                    .is_legal()
                    .then(|| [&cases[..*index], &[edited], &cases[index + 1..]].concat())
            }
        }
    }
}

impl Edit {
    fn apply<P: Puzzle>(&self, case: &Case<P>) -> Option<Case<P>> {
        let (format, grid) = (&P::FORMAT, case.grid());
        match self {
            Self::DropRows(rows) => case.with_grid(without_rows(format, grid, rows)?),
            Self::DropCols(cols) => {
                case.with_grid(without_rows(format, &grid.transposed(), cols)?.transposed())
            }
            Self::Clear(cells) => case.with_grid(cleared(format, grid, cells)?),
            Self::Parameter(index, value) => case.with_parameter(*index, *value),
            Self::MoveMarker(index, to) => {
                // Never onto an earlier marker, or the two would change places for ever.
                let is_free = format.marker_index(grid[*to]).is_none_or(|other| other > *index);
                let mut moved = is_free.then(|| grid.clone())?;
                moved.swap(case.markers()[*index], *to);
                case.with_grid(moved)
            }
        }
    }
}

/// Markers in the dropped rows move to a row beside the gap, so that they block no step.
fn without_rows(format: &Format, grid: &Grid, rows: &Range<usize>) -> Option<Grid> {
    let border = usize::from(format.enclosed);
    let rows = rows.start.max(border)..rows.end.min(grid.size().height - border);
    let size = Size { height: grid.size().height - rows.len(), ..grid.size() };
    if rows.is_empty() || size.height < format.min_side {
        return None;
    }
    let mut kept = Grid::from_fn(size, |pos| {
        grid[Pos { row: if pos.row < rows.start { pos.row } else { pos.row + rows.len() }, ..pos }]
    });
    let is_marker = |cell| format.marker_index(cell).is_some();
    for from in
        grid.size().positions().filter(|pos| rows.contains(&pos.row) && is_marker(grid[*pos]))
    {
        let to = [rows.start, rows.start.wrapping_sub(1)]
            .map(|row| Pos { row, ..from })
            .into_iter()
            .find(|to| (border..size.height - border).contains(&to.row) && !is_marker(kept[*to]))?;
        kept[to] = grid[from];
    }
    Some(kept)
}

fn cleared(format: &Format, grid: &Grid, cells: &Range<usize>) -> Option<Grid> {
    let size = grid.size();
    let mut changes =
        (cells.clone().map(|index| Pos { row: index / size.width, col: index % size.width }))
            .filter(|&pos| grid[pos] != format.open && format.marker_index(grid[pos]).is_none())
            .filter(|&pos| !format.enclosed || size.edges_at(pos) == 0)
            .peekable();
    changes.peek()?;
    let mut cleared = grid.clone();
    changes.for_each(|pos| cleared[pos] = format.open);
    Some(cleared)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::case;
    use crate::{Corn, Generator, Superbot, print_cases};

    crate::testing::for_every_puzzle!(every_proposal_is_legal_and_simpler);

    /// What every step must lower.
    fn complexity<P: Puzzle>(cases: &[Case<P>]) -> impl Ord + std::fmt::Debug {
        let one = |case: &Case<P>| {
            let walls = case.grid().cells().iter().filter(|&&cell| cell == P::FORMAT.wall).count();
            (case.grid().size().area(), walls, case.parameters().to_vec(), case.markers().to_vec())
        };
        (cases.len(), cases.iter().map(one).collect::<Vec<_>>())
    }

    fn every_proposal_is_legal_and_simpler<P: Puzzle>() {
        for seed in 0..6 {
            let generator = Generator::<P>::new().size(Size { height: 6, width: 7 }).unwrap();
            let mut shrinker =
                Shrinker::new((0..3).map(|index| generator.case(seed, index)).collect());
            let mut proposals = 0;
            while let Some(candidate) = shrinker.propose() {
                assert!(
                    !candidate.is_empty() && candidate.iter().all(Case::is_legal),
                    "{candidate:?}"
                );
                assert!(complexity(&candidate) < complexity(shrinker.best()), "{candidate:?}");
                proposals += 1;
                if proposals % (1 + 9 * seed) == 0 {
                    shrinker.accept(candidate);
                }
            }
            assert!(proposals > 0);
        }
    }

    fn shrunk<P: Puzzle>(text: &str, fails: impl Fn(&Case<P>) -> bool) -> String {
        shrink(vec![case(text)], |cases| fails(&cases[0]))[0].to_string()
    }

    #[test]
    fn each_kind_of_step_is_taken() {
        let board = "4 5 37\n.*...\n..*.$\n*..*.\n.@..*";
        assert_eq!(shrunk::<Superbot>(board, |_| true), "2 2 1\n@$\n..\n");
        assert_eq!(
            shrunk::<Superbot>(board, |case| case.grid().size().height == 4),
            "4 2 1\n@$\n..\n..\n..\n"
        );
        assert_eq!(shrunk::<Superbot>(board, |case| case.period() % 10 == 7), "2 2 7\n@$\n..\n");
        assert_eq!(
            shrunk::<Superbot>("2 2 999999\n@$\n..", |case| case.period() > 1234),
            "2 2 1235\n@$\n..\n"
        );
        let traps = |case: &Case<Superbot>| {
            case.grid().cells().iter().filter(|&&cell| cell == b'*').count()
        };
        assert_eq!(
            shrunk(board, |case| case.grid().size().area() == 20 && traps(case) > 0)
                .matches('*')
                .count(),
            1
        );
        assert_eq!(
            shrunk::<Corn>("6 5\n######\n#..#.E\n#....#\n#.#..#\n####S#", |_| true),
            "3 3\n#S#\nE.#\n###\n"
        );
    }

    #[test]
    fn two_changes_at_once_get_past_a_point_where_one_does_not() {
        let open = "5 5 5\n@$...\n.....\n.....\n.....\n.....";
        let size = |case: &Case<Superbot>| case.grid().size();
        assert_eq!(shrunk(open, |case| size(case).height == size(case).width), "2 2 1\n@$\n..\n");
        assert_eq!(
            shrunk(open, |case| size(case).width == case.period() as usize),
            "2 2 2\n@$\n..\n"
        );
        assert_eq!(
            shrunk(open, |case| size(case).height == case.period() as usize),
            "2 2 2\n@$\n..\n"
        );
    }

    #[test]
    fn a_fault_that_needs_many_earlier_cases_takes_few_tries() {
        let cases: Vec<_> =
            (0..1000).map(|index| Generator::<Corn>::new().case(1, index)).collect();
        let mut tries = 0;
        let shrunk = shrink(cases, |cases| {
            tries += usize::from(cases.iter().any(|case| case.grid().size().area() > 9));
            cases.len() > 100
        });
        assert!(shrunk.len() == 101 && tries < 200, "{tries} tries with large cases");
    }

    #[test]
    fn a_case_in_the_middle_of_a_long_file_is_dropped() {
        let cases: Vec<_> =
            (1..=21).map(|period| case::<Superbot>(&format!("2 2 {period}\n@$\n.."))).collect();
        let periods = |cases: &[Case<Superbot>]| cases.iter().map(Case::period).collect::<Vec<_>>();
        let shrunk = shrink(cases, |cases| {
            (1..=21).all(|period| period == 11 || periods(cases).contains(&period))
        });
        assert_eq!(shrunk.len(), 20);
    }

    #[test]
    fn proposals_come_in_batches_and_can_be_taken_back() {
        let start = || Shrinker::new(vec![case::<Superbot>("4 4 1\n....\n....\n....\n..@$")]);
        let (mut singly, mut batched) = (start(), start());
        let proposals = batched.propose_many(3);
        let cases: Vec<_> = proposals.iter().map(|proposal| Some(proposal.cases.clone())).collect();
        assert_eq!(cases, [singly.propose(), singly.propose(), singly.propose()]);
        for proposal in &proposals {
            batched.rewind_to(proposal);
            assert_eq!(batched.propose_many(1000)[0].cases, proposal.cases);
        }
    }

    #[test]
    fn a_fault_that_needs_an_earlier_case_keeps_it() {
        let cases: Vec<_> =
            (0..50).map(|index| Generator::<Superbot>::new().case(1, index)).collect();
        let narrows = |cases: &[Case<Superbot>]| {
            cases.windows(2).any(|pair| pair[0].grid().size().width > pair[1].grid().size().width)
        };
        assert_eq!(print_cases(&shrink(cases, narrows)), "2\n2 3 1\n@$.\n...\n2 2 1\n@$\n..\n");
    }
}
