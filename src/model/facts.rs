//! What expressions and rules may ask about a case, or about the draft of one.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Answer, COL, Coordinates, Failure, Header, LAYER, ROW, Shape, Symbols};

/// A case's parts. A cell is known by its *place*, its number in reading order.
pub(crate) struct Facts<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) header: &'a Header,
    /// The code in each place. It is empty while only the header has been drawn.
    pub(crate) cells: &'a [u8],
    /// The query that is being answered. Its item gives the names of a list their values.
    pub(crate) query: usize,
    /// The occurrences of each code, and of each number in a wide grid.
    census: OnceCell<Vec<Occurrences>>,
    numbers: OnceCell<FxHashMap<i64, Occurrences>>,
}

/// How often a symbol stands in a case, and where first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occurrences {
    pub(crate) count: usize,
    pub(crate) first: Option<usize>,
}

impl Occurrences {
    fn add(&mut self, place: usize) {
        self.count += 1;
        self.first.get_or_insert(place);
    }
}

/// The parts into which walls cut a grid.
pub(crate) struct Regions {
    pub(crate) count: u32,
    /// For each place the number of its region, from 1, or 0 for a wall.
    pub(crate) of: Vec<u32>,
}

impl<'a> Facts<'a> {
    pub(crate) fn new(shape: &'a Shape, header: &'a Header, cells: &'a [u8]) -> Self {
        Self { shape, header, cells, query: 0, census: OnceCell::new(), numbers: OnceCell::new() }
    }

    /// How many searches the case asks for.
    pub(crate) fn queries(&self) -> usize {
        self.shape.queries.map_or(1, |count| self.header.get(count) as usize)
    }

    /// What `ask` says of each search that the case asks for.
    pub(crate) fn of_each_query<T>(
        mut self,
        mut ask: impl FnMut(&Self) -> T,
    ) -> impl Iterator<Item = T> {
        (0..self.queries()).map(move |query| {
            self.query = query;
            ask(&self)
        })
    }

    /// The answer to the whole case, given the one to each of its searches.
    pub(crate) fn answer(
        self,
        mut search: impl FnMut(&Self) -> Result<Answer, Failure>,
    ) -> Result<Answer, Failure> {
        match self.shape.queries {
            Some(_) => self.of_each_query(search).collect(),
            None => search(&self),
        }
    }

    #[inline]
    pub(crate) fn place(&self, [layer, row, col]: Coordinates) -> usize {
        (layer * self.header.sides[ROW] + row) * self.header.sides[COL] + col
    }

    #[inline]
    pub(crate) fn coordinates(&self, place: usize) -> Coordinates {
        let [_, rows, cols] = self.header.sides;
        let (line, col) = (place / cols, place % cols);
        // Most grids have one layer, and a division is slow.
        if line < rows { [0, line, col] } else { [line / rows, line % rows, col] }
    }

    /// The place with these coordinates, unless they are outside the grid.
    #[inline]
    pub(crate) fn place_in_first_layer(&self, row: i64, col: i64) -> Option<usize> {
        let is_inside = |at: i64, axis: usize| (0..self.header.sides[axis] as i64).contains(&at);
        (is_inside(row, ROW) && is_inside(col, COL))
            .then(|| self.place([0, row as usize, col as usize]))
    }

    /// The value of the symbol in a place, or its number in a wide grid.
    #[inline]
    pub(crate) fn value(&self, place: usize) -> i64 {
        match self.shape.wide {
            Some(column) if self.cells[place] == self.shape.open => {
                let cols = self.header.sides[COL];
                self.entry(column, [place / cols, place % cols])
            }
            _ => self.shape.symbols[self.cells[place]].value,
        }
    }

    /// The cell in a place, as a file writes it.
    pub(crate) fn text(&self, place: usize) -> Cow<'a, str> {
        match &*self.shape.symbols[self.cells[place]].text {
            Symbols::NUMBER => self.value(place).to_string().into(),
            text => text.into(),
        }
    }

    /// Where the symbol with this value stands. One that the puzzle lacks stands nowhere.
    pub(crate) fn occurrences(&self, value: i64) -> Occurrences {
        let census = self.census.get_or_init(|| {
            let mut census = vec![Occurrences::default(); 256];
            for (place, &cell) in self.cells.iter().enumerate() {
                census[usize::from(cell)].add(place);
            }
            census
        });
        match self.shape.symbols.with_value(value) {
            Some(symbol) => census[usize::from(symbol.code)],
            None if self.shape.wide.is_some() => {
                let numbers = self.numbers.get_or_init(|| {
                    let mut numbers = FxHashMap::<_, Occurrences>::default();
                    for place in 0..self.cells.len() {
                        numbers.entry(self.value(place)).or_default().add(place);
                    }
                    numbers
                });
                numbers.get(&value).copied().unwrap_or_default()
            }
            None => Occurrences::default(),
        }
    }

    /// The places that share a side with this one, in its layer and in those beside it.
    //
    // For promises and generators. Each engine has its own geometry.
    pub(crate) fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> + use<> {
        let (at, sides) = (self.coordinates(place), self.header.sides);
        let along = |axis: usize, stride: usize| {
            [
                (at[axis] > 0).then(|| place - stride),
                (at[axis] + 1 < sides[axis]).then_some(place + stride),
            ]
        };
        let all = [along(COL, 1), along(ROW, sides[COL]), along(LAYER, sides[ROW] * sides[COL])];
        all.into_iter().flatten().flatten()
    }

    pub(crate) fn regions(&self) -> Regions {
        let (mut count, mut of) = (0, vec![0; self.cells.len()]);
        let is_new =
            |of: &[u32], place: usize| of[place] == 0 && !self.shape.is_wall(self.cells[place]);
        let mut unexplored = Vec::new();
        for first in 0..self.cells.len() {
            if is_new(&of, first) {
                count += 1;
                of[first] = count;
                unexplored.push(first);
            }
            while let Some(place) = unexplored.pop() {
                for next in self.neighbours(place) {
                    if is_new(&of, next) {
                        of[next] = count;
                        unexplored.push(next);
                    }
                }
            }
        }
        Regions { count, of }
    }
}
