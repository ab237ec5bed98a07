//! The parts of a puzzle that are more than the shape of its files.

use std::borrow::Cow;
use std::fmt;

use super::scenarios::ScenarioSolver;
use super::{AnyPuzzle, Engine, Fault, Law, Refusal, Route};
use crate::cases::generate::Draw;
use crate::model::{Case, Grid, Heading, Limits};

type Generate = dyn Fn(&mut Draw<'_>) -> Grid + Send + Sync;
type IsLegal<P> = dyn Fn(&Case<P>) -> bool + Send + Sync;
type Engines<P> = dyn Fn() -> Vec<Engine<P>> + Send + Sync;

/// Gives the routes behind a case's answer, or says why one of them does not replay.
type FindRoutes<P> =
    dyn Fn(&Case<P>, &<P as AnyPuzzle>::Answer) -> Result<Vec<Route>, String> + Send + Sync;

/// The answer to a case if its start lay at the end of a corridor with these stretches of steps.
type AfterCorridor<P> = fn(&[&[Heading]], &Case<P>) -> Result<<P as AnyPuzzle>::Answer, Refusal>;

/// How a puzzle's cases are generated, answered and explained.
///
/// Only the first two fields are needed. Each command does what it can without the others, and asks
/// for nothing but them: no code tells a built-in puzzle from any other.
pub struct Definition<P: AnyPuzzle> {
    /// Builds a legal grid from the choices that are drawn.
    pub(crate) generate: Box<Generate>,
    /// Builds the engines, the fastest first.
    pub(crate) engines: Box<Engines<P>>,
    /// The limits up to which the engines are known to take cases.
    pub(crate) engine_limits: Limits,
    /// Tests any promise of the statement that the shape cannot express.
    pub(crate) is_legal: Box<IsLegal<P>>,
    pub(crate) laws: &'static [Law<P>],
    /// What stands for the puzzle on the command line, if anything does.
    pub(crate) argument: Option<String>,
    /// The regression corpus. The file `sample.in` is the statement's sample.
    pub(crate) corpus: Vec<CorpusFile>,
    /// A name for each number in an answer.
    pub(crate) answer_parts: Vec<String>,
    /// What is printed in their place when the goal is out of reach, if it can be.
    pub(crate) no_way: Option<String>,
    pub(crate) find_routes: Option<Box<FindRoutes<P>>>,
    /// The catalogue of plausible wrong solvers.
    pub(crate) faults: Vec<Fault<P>>,
    pub(crate) measures: Vec<Measure<P>>,
    /// The cases that score highest on the measures, as `gridproof extremes` prints them.
    pub(crate) champions: &'static str,
    /// Answers the scenarios of a Moving AI map.
    pub(crate) scenarios: Option<ScenarioSolver<P>>,
    /// The arithmetic of recipes.
    pub(crate) after_corridor: Option<AfterCorridor<P>>,
    /// The most steps of a recipe's corridor through which a quick check sends every kernel.
    pub(crate) longest_quick_corridor: u32,
}

impl<P: AnyPuzzle> Definition<P> {
    /// A definition with none of the optional parts.
    pub(crate) fn new(
        generate: impl Fn(&mut Draw<'_>) -> Grid + Send + Sync + 'static,
        engines: impl Fn() -> Vec<Engine<P>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            generate: Box::new(generate),
            engines: Box::new(engines),
            engine_limits: Limits::Contest,
            is_legal: Box::new(|_| true),
            laws: &[],
            argument: None,
            corpus: Vec::new(),
            answer_parts: vec!["answer".to_owned()],
            no_way: Some("-1".to_owned()),
            find_routes: None,
            faults: Vec::new(),
            measures: Vec::new(),
            champions: "",
            scenarios: None,
            after_corridor: None,
            longest_quick_corridor: u32::MAX,
        }
    }
}

impl<P: AnyPuzzle> fmt::Debug for Definition<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").finish_non_exhaustive()
    }
}

/// One file of a corpus.
pub(crate) struct CorpusFile {
    /// Its path within the puzzle's folder, with `/` between the parts.
    pub(crate) name: String,
    pub(crate) bytes: Cow<'static, [u8]>,
}

/// A quantity that strains a solver's capacity, such as the length of the answer. `gridproof
/// extremes` searches for the cases with the most of it.
pub(crate) struct Measure<P> {
    pub(crate) name: &'static str,
    /// Zero for a case whose goal is out of reach.
    pub(crate) score: fn(&Case<P>) -> u32,
    /// The steps of that search.
    pub(crate) steps: u64,
    /// At first, a step that loses `d` is taken with a chance of (`heat` / 1000)^`d`. It cools to 0.
    pub(crate) heat: u64,
}
