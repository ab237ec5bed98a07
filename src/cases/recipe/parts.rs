//! A case taken apart into its ground, which a recipe copies, and the pieces that stand on it once.

use super::corridor::ahead;
use crate::cases::generate::lists;
use crate::model::{Case, Draft, Grid, Heading, InputError, Kind, Pos, Shape, Size};
use crate::support::random::Random;

/// The indices in [`Parts::spots`] of the two ends of the route.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

#[derive(Clone)]
pub(super) struct Parts {
    /// The ground of each layer. A border is left out, unless the doors stand in it.
    pub(super) layers: Vec<Grid>,
    /// The start, the goal, and each other cell that holds a piece.
    pub(super) spots: Vec<Spot>,
}

/// A cell, with the pieces that move when it does.
#[derive(Clone)]
pub(super) struct Spot {
    pub(super) layer: usize,
    pub(super) pos: Pos,
    symbol: Option<u8>,
    /// The indices of the points that name it.
    points: Vec<usize>,
}

impl Parts {
    pub(super) fn of(case: &Case) -> Self {
        let (shape, facts, header) = (case.shape(), case.facts(), case.header());
        // The first query's points are pieces like the others, so that it asks for the long route.
        let listed =
            shape.listed_points.iter().filter(|_| shape.queries.is_some() && facts.queries() > 0);
        let points =
            header.points.iter().copied().chain(listed.map(|it| facts.listed_point(it, 0)));
        let points = Vec::from_iter(points.map(|point| facts.place(point)));
        let is_counted = |place: &usize| shape.symbols[facts.cells[*place]].kind > Kind::Some;
        let mut places = Vec::from(ends(case));
        for place in (0..facts.cells.len()).filter(is_counted).chain(points.iter().copied()) {
            places.extend((!places.contains(&place)).then_some(place));
        }

        let (mut ground, rim) = (case.grid().clone(), border(shape));
        let size = Size { height: header.sides[1] - 2 * rim, width: header.sides[2] - 2 * rim };
        let mut spots = Vec::new();
        for (index, &place) in places.iter().enumerate() {
            let ([layer, row, col], cell) =
                (facts.coordinates(place), &mut ground.cells_mut()[place]);
            let is_own = !places[..index].contains(&place);
            let symbol = Some(*cell).filter(|&it| is_own && shape.symbols[it].kind > Kind::Wall);
            if symbol.is_some() {
                *cell = if shape.is_a_door(*cell) { shape.wall } else { shape.open };
            }
            let inside = |line: usize, side: usize| line.saturating_sub(rim).min(side - 1);
            spots.push(Spot {
                layer,
                pos: Pos { row: inside(row, size.height), col: inside(col, size.width) },
                symbol,
                points: (0..points.len()).filter(|&it| is_own && points[it] == place).collect(),
            });
        }
        let layer = |layer| {
            Grid::from_fn(size, |pos| ground[header.pos([layer, pos.row + rim, pos.col + rim])])
        };
        Self { layers: (0..header.sides[0]).map(layer).collect(), spots }
    }

    /// The size of one layer.
    pub(super) fn size(&self) -> Size {
        self.layers[0].size()
    }

    /// Whether the start and the goal are different cells.
    pub(super) fn has_two_ends(&self) -> bool {
        let [start, goal] = [START, GOAL].map(|end| (self.spots[end].layer, self.spots[end].pos));
        start != goal
    }

    /// Whether this symbol is one of the pieces.
    pub(super) fn holds(&self, symbol: u8) -> bool {
        self.spots.iter().any(|spot| spot.symbol == Some(symbol))
    }

    /// Moves an end within its layer. A piece that stands in the way takes the cell that it leaves.
    pub(super) fn move_spot(&mut self, end: usize, to: Pos) {
        let (layer, from) = (self.spots[end].layer, self.spots[end].pos);
        let is_in_the_way = |spot: &&mut Spot| (spot.layer, spot.pos) == (layer, to);
        self.spots[GOAL + 1..].iter_mut().filter(is_in_the_way).for_each(|spot| spot.pos = from);
        self.spots[end].pos = to;
    }

    /// Gives each layer new `ground`, and takes each spot `to` its new position.
    pub(super) fn reshaped(
        mut self,
        ground: impl Fn(&Grid) -> Grid,
        to: impl Fn(Pos) -> Pos,
    ) -> Self {
        self.spots.iter_mut().for_each(|spot| spot.pos = to(spot.pos));
        Self { layers: self.layers.iter().map(ground).collect(), ..self }
    }

    /// The case that these parts make with the parameters of `like`. They must include any border.
    ///
    /// The numbers of a wide grid are not among the parts. They stay at the top left, and others are drawn round them.
    pub(super) fn into_draft(self, like: &Case) -> Draft {
        let (shape, mut header) = (like.shape(), like.header().clone());
        header.sides = [self.layers.len(), self.size().height, self.size().width];
        let mut layers = self.layers;
        let mut grid = match layers.len() {
            1 => layers.remove(0),
            _ => Grid::from_cells(
                header.size(),
                layers.iter().flat_map(Grid::cells).copied().collect(),
            ),
        };
        let mut spots = self.spots;
        for spot in spots.iter_mut().filter(|it| it.symbol.is_some_and(|it| shape.is_a_door(it))) {
            // A door that lies inside gets a shaft to the nearest edge.
            let Pos { row, col } = spot.pos;
            let [_, rows, cols] = header.sides;
            let ways = [
                (row, Heading::Up),
                (col, Heading::Left),
                (rows - 1 - row, Heading::Down),
                (cols - 1 - col, Heading::Right),
            ];
            let (steps, heading) = ways.into_iter().min_by_key(|it| it.0).expect("there are four");
            for _ in 0..steps {
                grid[header.pos([spot.layer, spot.pos.row, spot.pos.col])] = shape.open;
                spot.pos = ahead(spot.pos, heading);
            }
        }
        for Spot { layer, pos, symbol, points } in spots {
            let at = [layer, pos.row, pos.col];
            let cell = &mut grid[header.pos(at)];
            if symbol.is_some() || !points.is_empty() && shape.is_wall(*cell) {
                *cell = symbol.unwrap_or(shape.open);
            }
            for point in points {
                match point.checked_sub(header.points.len()) {
                    Some(listed) => {
                        header.set_listed_point(shape, &shape.listed_points[listed], 0, at)
                    }
                    None => header.points[point] = at,
                }
            }
        }
        let mut draft = Draft { header, grid };
        lists::fill(&mut Random::seeded(0, 0), shape, &mut draft, None, 0);
        draft
    }

    pub(super) fn into_case(self, like: &Case) -> Result<Case, InputError> {
        Case::of(like.puzzle(), self.into_draft(like))
    }
}

/// The places of the first start and of the last goal that is neither that nor a wall. Without a walker,
/// they are those of the first two markers or points. A case that lacks either gets its first or its last cell instead.
fn ends(case: &Case) -> [usize; 2] {
    let facts = case.facts();
    let [starts, goals] = match &case.puzzle().walker {
        Some(walker) => walker.ends(&facts).unwrap_or_default(),
        None => {
            let markers = case.markers().iter().map(|&pos| case.header().coordinates(pos));
            let mut pieces = markers.chain(case.header().points.iter().copied());
            [(); 2].map(|()| Vec::from_iter(pieces.next().map(|at| facts.place(at))))
        }
    };
    let start = starts.first().copied().unwrap_or(0);
    let goal = goals.into_iter().rfind(|&it| it != start && !case.shape().is_wall(facts.cells[it]));
    [start, goal.unwrap_or(facts.cells.len() - 1)]
}

/// The thickness of a border without doors. It is taken off, and put round the large case.
pub(super) fn border(shape: &Shape) -> usize {
    usize::from(shape.walled && !shape.enclosed)
}

/// The thickness of a border with doors, which stays a part of the ground.
pub(super) fn rim(shape: &Shape) -> usize {
    usize::from(shape.enclosed)
}

/// The symbol for what lies between the ways. A puzzle without walls gets the last that may stand anywhere.
pub(super) fn filling(shape: &Shape) -> u8 {
    let uncounted = shape.symbols.iter().filter(|it| it.kind.is_uncounted() && shape.has_grid());
    if shape.has_walls() { shape.wall } else { uncounted.last().map_or(shape.open, |it| it.code) }
}
