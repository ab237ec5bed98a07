//! The rules of a puzzle file, as data, and the numbers that they give for a case.
//!
//! This and the case are all that the engines share. Nothing here makes a move, or says where a named
//! pattern leads. The expressions in the rules are those of `model::expression`, and
//! [`budget`] says how much search a case may take.
//!
//! This folder uses `support` and `model`.

pub(crate) mod budget;

use std::ops::RangeInclusive;

use crate::model::expression::{Bindings, Expression, Name, Node};
use crate::model::{COL, Facts, Failure, ROW, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub(crate) start: Expression,
    pub(crate) goal: Expression,
    pub(crate) memory: Vec<Variable>,
    /// The highest cost allowed.
    pub(crate) most: Option<Expression>,
    pub(crate) find: Find,
    pub(crate) moves: Vec<Move>,
    pub(crate) hazard: Option<Hazard>,
}

/// One whole number that the walker remembers.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) least: Expression,
    pub(crate) most: Expression,
    pub(crate) initial: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Find {
    /// The least cost to a goal.
    Nearest,
    /// The cost by which every goal cell is reached: 0 if there is none.
    Farthest,
    /// How many goal cells can be reached.
    Count,
    /// The least cost to every cell. Every cell is a goal.
    Distances,
    /// How many *regions* the goal cells form. Two cells are in one if moves lead from each to the other.
    /// Every goal is a start, the walker has no memory, and moves cost nothing.
    Regions,
    /// The goal cells in the largest region, or 0.
    LargestRegion,
}

impl Find {
    pub(crate) fn is_of_regions(self) -> bool {
        matches!(self, Self::Regions | Self::LargestRegion)
    }

    /// Whether the answer is a number of cells or regions, and no cost.
    pub(crate) fn counts(self) -> bool {
        self == Self::Count || self.is_of_regions()
    }
}

/// One kind of move. It is tried in the order of these fields, with the ranges of the memory
/// between `set` and `cost`.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(crate) name: Option<String>,
    pub(crate) by: By,
    /// The least and the most times that an offset is taken. A least below 0 counts as 0, and an
    /// offset that goes nowhere is taken at most once, since more would change nothing.
    pub(crate) length: [Expression; 2],
    pub(crate) onto: SymbolSet,
    pub(crate) condition: Option<Expression>,
    /// The index of a variable, and its new value.
    pub(crate) set: Vec<(usize, Expression)>,
    pub(crate) cost: Expression,
}

#[derive(Clone, Debug)]
pub(crate) enum By {
    Pattern(Pattern),
    /// Each is along the layers, the rows and the columns.
    Offsets(Vec<[Expression; 3]>),
    /// To any other cell within this many rows and columns, in reading order.
    Square(Expression),
    /// This and [`Twin`](Self::Twin) ignore `length` and `onto`, and have `dir`, `dr` and `dc` at 0.
    Stay,
    /// To any other cell with the same symbol. Where there is none, the move is not tried.
    Twin,
}

/// Offsets that have a name. Each engine has its own definition of them, since a slip in a shared
/// table would agree with itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Four,
    Six,
    Eight,
    Knight,
}

/// One offset of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offset {
    /// Its index in `by`.
    pub(crate) dir: i64,
    /// Along the layers, the rows and the columns.
    pub(crate) delta: [i64; 3],
}

/// A fire or flood. It is on `from` at cost 0, and with each unit of cost spreads to those of the
/// six cells beside it that are in `onto`. No move may end where it is, though the walker may start
/// there.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    pub(crate) from: SymbolSet,
    pub(crate) onto: SymbolSet,
}

/// Some of a puzzle's symbols, by their codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SymbolSet([bool; 256]);

/// The numbers of the rules that one case fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// The values that each variable may take.
    pub(crate) ranges: Vec<RangeInclusive<i64>>,
    pub(crate) initial: Vec<i64>,
    /// The highest cost allowed. If it is below 0, not even a start is reached.
    pub(crate) most: i64,
}

impl Rulebook {
    pub(crate) fn bounds(&self, facts: &Facts<'_>) -> Result<Bounds, Failure> {
        let value = |expression: &Expression| expression.value(facts, &Bindings::default());
        let most = self.most.as_ref().map_or(Ok(i64::MAX), value)?;
        let mut bounds = Bounds { ranges: Vec::new(), initial: Vec::new(), most };
        for Variable { name, least, most, initial } in &self.memory {
            let (range, first) = (value(least)?..=value(most)?, value(initial)?);
            if !range.contains(&first) {
                let (least, most) = range.into_inner();
                return Err(initial.mistake(format!(
                    "starts `{name}` at {first}, outside its range from {least} to {most}"
                )));
            }
            bounds.ranges.push(range);
            bounds.initial.push(first);
        }
        Ok(bounds)
    }
}

impl Bounds {
    /// How many values the memory can have as a whole, up to `u64::MAX`.
    pub(crate) fn memories(&self) -> u64 {
        let values = self.ranges.iter().map(|it| it.end().abs_diff(*it.start()).saturating_add(1));
        values.fold(1, u64::saturating_mul)
    }
}

impl Move {
    /// The move with every default: one four-way step onto any cell but a wall.
    pub(crate) fn plain(shape: &Shape) -> Self {
        Self {
            name: None,
            by: By::Pattern(Pattern::Four),
            length: [1, 1].map(Expression::number),
            onto: SymbolSet::all_but_walls(shape),
            condition: None,
            set: Vec::new(),
            cost: Expression::number(1),
        }
    }

    /// Whether the move is always a single four-way step.
    pub(crate) fn is_one_step(&self) -> bool {
        let is_a_step = |offset| matches!(fixed(offset), Some([0, 0, -1 | 1] | [0, -1 | 1, 0]));
        (matches!(self.by, By::Pattern(Pattern::Four))
            || matches!(&self.by, By::Offsets(offsets) if offsets.iter().all(is_a_step)))
            && self.length.iter().all(|end| end.tree == Node::Number(1))
    }

    /// The move's expressions, apart from those of its offsets.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let values = self.set.iter().map(|(_, value)| value);
        self.length.iter().chain(&self.condition).chain(values).chain([&self.cost])
    }

    /// Whether `test` is true of a name in one of the move's [`expressions`](Self::expressions).
    pub(crate) fn uses(&self, test: impl Fn(Name) -> bool) -> bool {
        self.expressions().any(|expression| expression.tree.uses(&test))
    }

    /// What the move costs, which must not be negative.
    #[inline]
    pub(crate) fn price(&self, facts: &Facts<'_>, bound: &Bindings<'_>) -> Result<i64, Failure> {
        match self.cost.value(facts, bound)? {
            cost @ ..0 => Err(self.cost.mistake(format!("gives a move the negative cost {cost}"))),
            cost => Ok(cost),
        }
    }

    /// The mistake of a route whose cost does not fit 64 bits after this move.
    pub(crate) fn overflow(&self) -> Failure {
        self.cost.mistake("makes the cost of a route overflow 64 bits")
    }
}

impl By {
    /// How many offsets there are in a case. A square lacks those that are longer than the grid.
    pub(crate) fn count(&self, facts: &Facts<'_>) -> Result<u64, Failure> {
        Ok(match self {
            Self::Pattern(Pattern::Four) => 4,
            Self::Pattern(Pattern::Six) => 6,
            Self::Pattern(Pattern::Eight | Pattern::Knight) => 8,
            Self::Offsets(offsets) => offsets.len() as u64,
            Self::Square(reach) => {
                let [_, rows, cols] = square(reach, facts)?;
                ((2 * rows + 1) * (2 * cols + 1) - 1) as u64
            }
            Self::Stay | Self::Twin => 0,
        })
    }
}

/// The offset, if it is the same in every case.
pub(crate) fn fixed(offset: &[Expression; 3]) -> Option<[i64; 3]> {
    let [layer, row, col] =
        offset.each_ref().map(|it| if let Node::Number(it) = it.tree { Some(it) } else { None });
    Some([layer?, row?, col?])
}

/// The values that a file's own list of offsets has in a case.
pub(crate) fn listed(
    list: &[[Expression; 3]],
    facts: &Facts<'_>,
) -> Result<Vec<[i64; 3]>, Failure> {
    let values = |offset: &[Expression; 3]| {
        let [layer, row, col] = offset.each_ref().map(|it| it.value(facts, &Bindings::default()));
        Ok([layer?, row?, col?])
    };
    list.iter().map(values).collect()
}

/// The reach of a square, and how far it can get along the rows and the columns of a case.
pub(crate) fn square(reach: &Expression, facts: &Facts<'_>) -> Result<[i64; 3], Failure> {
    // The cap is far past any grid, and keeps `dir` within 64 bits.
    let reach = reach.value(facts, &Bindings::default())?.clamp(0, 1 << 30);
    let [rows, cols] = [ROW, COL].map(|axis| reach.min(facts.header.sides[axis] as i64 - 1));
    Ok([reach, rows, cols])
}

impl SymbolSet {
    pub(crate) fn all_but_walls(shape: &Shape) -> Self {
        shape
            .symbols
            .iter()
            .map(|symbol| symbol.code)
            .filter(|&code| !shape.is_wall(code))
            .collect()
    }

    #[inline]
    pub(crate) fn contains(&self, code: u8) -> bool {
        self.0[usize::from(code)]
    }
}

impl FromIterator<u8> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = u8>>(codes: I) -> Self {
        let mut set = Self([false; 256]);
        codes.into_iter().for_each(|code| set.0[usize::from(code)] = true);
        set
    }
}
