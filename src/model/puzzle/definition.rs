//! The parts of a puzzle that are more than the shape of its files.

use std::borrow::Cow;
use std::sync::Arc;

use super::scenarios::ScenarioSolver;
use super::{
    Answer, Catalogue, Draw, Engine, Failure, JudgeLimits, Law, Notation, Output, Refusal,
    Resources, Route,
};
use crate::model::{Case, Coordinates, Facts, Grid, Heading, Limits, Pos};

type Generate = dyn Fn(&mut Draw<'_>) -> Grid + Send + Sync;
type IsLegal = dyn Fn(&Case) -> bool + Send + Sync;
type Engines = dyn Fn() -> Vec<Engine> + Send + Sync;

/// Gives the routes behind a case's answer, or says why one of them does not replay.
type FindRoutes = dyn Fn(&Case, &Answer) -> Result<Vec<Route>, String> + Send + Sync;

/// Gives the answer that a route of cells amounts to, in a case whose best answer is the one given. No
/// route amounts to the answer that the goal is out of reach.
type FollowRoute = dyn Fn(&Case, &Answer, Option<&[Pos]>) -> Result<Answer, Failure> + Send + Sync;

/// Computes the answer that a case would have if a corridor led to its start. The corridor is given
/// as its steps, a stretch at a time.
type AfterCorridor = fn(&[&[Heading]], &Case) -> Result<Answer, Refusal>;

/// How a puzzle's cases are generated, answered and explained.
///
/// Every part is optional. Each command looks for the parts that it needs, and does what it can without
/// them. No code goes by a puzzle's name.
pub(crate) struct Definition {
    /// Builds a legal grid from the choices that are drawn. Without it, cases are made from the
    /// shape alone.
    pub(crate) generate: Option<Box<Generate>>,
    /// Builds the engines, the fastest first. A puzzle file without rules has none.
    pub(crate) engines: Box<Engines>,
    /// The limits up to which the engines are known to take cases.
    pub(crate) engine_limits: Limits,
    /// Tests any promise of the statement that the shape cannot express.
    pub(crate) is_legal: Box<IsLegal>,
    pub(crate) walker: Option<Arc<dyn Walker>>,
    /// How answers are printed and judged. Without it, an answer displays as its one right line.
    pub(crate) output: Option<Box<dyn Output>>,
    pub(crate) laws: Vec<Law>,
    /// The problem's own name, if the puzzle goes by a shorter one.
    pub(crate) title: Option<String>,
    /// What the problem's judge allows a program.
    pub(crate) judge: JudgeLimits,
    /// Sentences on what gridproof leaves out of the puzzle, for reports.
    pub(crate) notes: Vec<String>,
    /// What stands for the puzzle on the command line, if anything does.
    pub(crate) argument: Option<String>,
    /// The text of the puzzle file, if there is one, for a failing test to show.
    #[cfg(test)]
    pub(crate) source: Option<String>,
    /// The regression corpus. The files whose names begin with `sample` are the statement's.
    pub(crate) corpus: Vec<CorpusFile>,
    /// A name for each number in an answer.
    pub(crate) answer_parts: Vec<String>,
    /// What is printed as the answer when the goal is out of reach. `None` if it never is.
    pub(crate) no_way: Option<String>,
    pub(crate) find_routes: Option<Box<FindRoutes>>,
    /// Only a puzzle whose answer is the cost of one route has this.
    pub(crate) follow_route: Option<Box<FollowRoute>>,
    /// The catalogue of plausible wrong solvers. [`faults()`](super::Puzzle::faults) lists them.
    pub(crate) faults: Catalogue,
    pub(crate) measures: Vec<Measure>,
    /// The *champions*: the cases with the highest known score on each measure, as `gridproof
    /// extremes` prints them.
    pub(crate) champions: &'static str,
    /// Answers the scenarios of a Moving AI map.
    pub(crate) scenarios: Option<ScenarioSolver>,
    /// Gives a recipe its known answer by arithmetic. A puzzle file's recipes are searched whole instead.
    pub(crate) after_corridor: Option<AfterCorridor>,
    /// In a quick check, a recipe whose corridor has more steps than this goes to the first engine
    /// alone, and not to its variants.
    pub(crate) longest_quick_corridor: u32,
    /// So does a recipe with a higher estimated cost than this.
    pub(crate) highest_quick_cost: usize,
}

impl Definition {
    /// A definition with a generator and engines, and no other part.
    pub(crate) fn new(
        generate: impl Fn(&mut Draw<'_>) -> Grid + Send + Sync + 'static,
        engines: impl Fn() -> Vec<Engine> + Send + Sync + 'static,
    ) -> Self {
        Self { generate: Some(Box::new(generate)), engines: Box::new(engines), ..Self::default() }
    }

    pub(crate) fn has_recipes(&self) -> bool {
        self.after_corridor.is_some() || self.walker.is_some() && self.output.is_some()
    }

    /// Whether the output holds a route, so that right outputs for one case can differ.
    pub(crate) fn prints_routes(&self) -> bool {
        self.notation().is_some()
    }

    pub(crate) fn notation(&self) -> Option<Notation> {
        self.output.as_ref()?.notation()
    }
}

impl Default for Definition {
    fn default() -> Self {
        Self {
            generate: None,
            engines: Box::new(Vec::new),
            walker: None,
            output: None,
            engine_limits: Limits::Contest,
            is_legal: Box::new(|_| true),
            laws: Vec::new(),
            title: None,
            judge: JudgeLimits::for_all(Resources::USUAL),
            notes: Vec::new(),
            argument: None,
            #[cfg(test)]
            source: None,
            corpus: Vec::new(),
            answer_parts: vec!["answer".to_owned()],
            no_way: Some("-1".to_owned()),
            find_routes: None,
            follow_route: None,
            faults: Catalogue::default(),
            measures: Vec::new(),
            champions: "",
            scenarios: None,
            after_corridor: None,
            longest_quick_corridor: u32::MAX,
            highest_quick_cost: usize::MAX,
        }
    }
}

/// What the generator, recipes and the promise `reachable` need to know of a puzzle's rules.
pub(crate) trait Walker: Send + Sync {
    /// Those of the places `among` where the walker may begin, and those where it may end with some memory.
    fn ends_among(&self, facts: &Facts<'_>, among: &[usize]) -> Result<[Vec<usize>; 2], Failure>;

    /// The same among all places.
    fn ends(&self, facts: &Facts<'_>) -> Result<[Vec<usize>; 2], Failure> {
        self.ends_among(facts, &Vec::from_iter(0..facts.cells.len()))
    }

    /// A symbol on which the hazard begins, if there is one.
    fn hazard(&self) -> Option<u8>;

    /// About how many moves a search tries for each cell that it comes to, with all values of the memory,
    /// in a case like this one with other `sides`.
    fn moves_per_cell(&self, facts: &Facts<'_>, sides: Coordinates) -> u64;

    /// The answer, with the census of a search that takes no short cut.
    fn survey(&self, facts: &Facts<'_>) -> Result<Answer, Failure>;

    fn can_reach_a_goal(&self, facts: &Facts<'_>) -> Result<bool, Failure>;

    /// Fails if there is a mistake in any state that has a bearing on this `answer`. Without one, that
    /// is every state within reach.
    #[cfg(any(test, feature = "fuzzing"))]
    fn explore(&self, facts: &Facts<'_>, answer: Option<i64>) -> Result<(), Failure>;
}

/// One file of a corpus.
pub(crate) struct CorpusFile {
    /// Its path within the puzzle's folder, with `/` between the parts.
    pub(crate) name: String,
    pub(crate) bytes: Cow<'static, [u8]>,
}

/// A quantity that strains a solver's capacity, such as the length of the answer. `gridproof
/// extremes` searches for the cases with the most of it.
pub(crate) struct Measure {
    pub(crate) name: &'static str,
    /// Scores a case. A case whose goal is out of reach scores zero.
    pub(crate) score: fn(&Case) -> u32,
    /// How many steps the search for a champion takes.
    pub(crate) steps: u64,
    /// How readily the search takes a step that loses points at first, from 0 to 1,000.
    pub(crate) heat: u64,
}
