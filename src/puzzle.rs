//! All that the generic code knows of a puzzle.

use std::fmt::{Debug, Display};

use crate::case::Case;
use crate::engine::Engine;
use crate::extremes::Measure;
use crate::faults::Fault;
use crate::format::Format;
use crate::generate::Draw;
use crate::grid::Grid;
use crate::recipe::AfterCorridor;
use crate::solve::ScenarioSolver;
use crate::story::Teller;

/// A grid puzzle: its format, a generator, and engines that must agree.
///
/// `examples/own_puzzle` is a whole one.
pub trait Puzzle: Sized + 'static {
    /// What the files look like, and the limits.
    const FORMAT: Format;

    /// What must hold of the answers, whoever gives them.
    const LAWS: &'static [Law<Self>] = &[];

    #[doc(hidden)]
    const EXTRAS: Extras<Self> = Extras::NONE;

    /// The answer to one case. It displays as the judge's line, without the line end.
    type Answer: Clone + Debug + Display + Eq + Send + Sync;

    /// Builds a legal grid of [`draw.size()`](Draw::size), taking every choice from `draw`.
    fn generate(draw: &mut Draw<'_>) -> Grid;

    /// Two or more independent solvers, the fastest first.
    fn engines() -> Vec<Engine<Self>>;

    /// Any promise of the statement that the format cannot express. Shrinking keeps to it.
    fn is_legal(_case: &Case<Self>) -> bool {
        true
    }
}

/// A statement about answers that needs no second solver.
#[derive(Debug)]
pub struct Law<P: Puzzle> {
    pub(crate) statement: &'static str,
    pub(crate) holds: fn(&Case<P>, &P::Answer, Solver<'_, P>) -> bool,
}

/// What a [`Law`] calls for the answer to a related case; `None` if the engine refuses it.
pub type Solver<'a, P> = &'a dyn Fn(&Case<P>) -> Option<<P as Puzzle>::Answer>;

impl<P: Puzzle> Law<P> {
    /// `holds` gets a case, its answer, and the solver under test.
    pub const fn new(
        statement: &'static str,
        holds: fn(&Case<P>, &P::Answer, Solver<'_, P>) -> bool,
    ) -> Self {
        Self { statement, holds }
    }
}

/// What the built-in puzzles bring besides.
///
/// The type is not exported, so no other crate can name it or override [`Puzzle::EXTRAS`]. Its
/// fields can therefore change in any release.
#[derive(Debug)]
pub struct Extras<P: Puzzle> {
    /// The files of the puzzle's corpus folder, by name.
    pub(crate) corpus: &'static [(&'static str, &'static [u8])],
    /// A name for each number in an answer.
    pub(crate) answer_parts: &'static [&'static str],
    /// What is printed in their place when the goal is out of reach, if it can be.
    pub(crate) no_way: Option<&'static str>,
    pub(crate) teller: Teller<P>,
    pub(crate) faults: &'static [Fault<P>],
    pub(crate) measures: &'static [Measure<P>],
    /// The cases that score highest on the measures, as `gridproof extremes` prints them.
    pub(crate) champions: &'static str,
    pub(crate) scenarios: Option<ScenarioSolver<P>>,
    /// The arithmetic of recipes, if the puzzle has them.
    pub(crate) after_corridor: Option<AfterCorridor<P>>,
    /// The most steps of a corridor through which a quick check sends every kernel.
    pub(crate) longest_quick_corridor: u32,
}

impl<P: Puzzle> Extras<P> {
    pub(crate) const NONE: Self = Self {
        corpus: &[],
        answer_parts: &["answer"],
        no_way: Some("-1"),
        teller: |_, _| Ok(Vec::new()),
        faults: &[],
        measures: &[],
        champions: "",
        scenarios: None,
        after_corridor: None,
        longest_quick_corridor: u32::MAX,
    };

    /// Every built-in puzzle has a corpus, which its tests replay, and no other can have one.
    pub(crate) fn is_built_in(&self) -> bool {
        !self.corpus.is_empty()
    }
}
