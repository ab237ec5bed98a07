//! Holding the first engine and its variants to the known answers of a recipe.

use std::fmt::Write;
use std::time::Instant;

use super::compare::{Outcome, is_asked, outcome, outcome_text, same_census};
use super::panics::caught;
use super::whole_files::{Delivery, Known, WholeFile};
use super::{Check, Complaint, Finding, LARGE_SHRINK_TIME, Rigour};
use crate::cases::recipe::{Recipe, Search};
use crate::cases::shrink::shrink_recipe;
use crate::engines::solve::Portions;
use crate::model::{Answer, Case, Engine, Failure, Limits, Role, count_cells};
use crate::support::parallel;

/// The label of the known answer in a report.
const KNOWN: &str = "the recipe";

/// A file of a recipe is answered on this many threads, which do not divide its chunks evenly.
const FILE_THREADS: usize = 3;

/// A shrunk file with no more cells than a square of this side is reported as itself.
const READABLE_SIDE: usize = 100;

/// What is wrong with a recipe's file.
pub(crate) enum RecipeFault {
    /// The engine with this index differs from what is known.
    Engine(usize, Complaint),
    /// The engines do not agree on the small cases.
    SmallCases(Complaint),
    /// The large case of a puzzle file checks nothing, for this reason. No engine is at fault.
    Unfit(String),
}

/// A recipe's file, with all that is known of it.
struct KnownFile<'a> {
    recipe: &'a Recipe,
    /// The answers to the small cases, if the file holds any.
    small_answers: Vec<Answer>,
    large: Case,
    answer: Outcome,
    searches: Vec<Search>,
}

impl Check {
    /// Checks the file that `recipe` stands for, and shrinks a failure. Returns the indices of the
    /// engines that answered.
    pub(crate) fn recipe(&self, recipe: &Recipe, threads: usize) -> Result<Vec<usize>, Finding> {
        (self.examine_recipe(recipe, &self.engines_for(recipe, Rigour::Full), threads))
            .map_err(|fault| self.shrunk_recipe(recipe.clone(), fault))
    }

    /// The indices of the engines that are held to `recipe`. The references are left out, because
    /// they would take too long.
    pub(crate) fn engines_for(&self, recipe: &Recipe, rigour: Rigour) -> Vec<usize> {
        let is_thorough = rigour.is_thorough(0, recipe.cost());
        let fits = |(side, most)| side <= most;
        let is_within_limits = recipe.cases().iter().all(|case| case.within(self.limits).is_ok())
            && (self.limits == Limits::Beyond
                || recipe.sides().into_iter().zip(self.puzzle.shape().most_sides()).all(fits));
        let is_tested = |&index: &usize| match self.engines[index].role {
            _ if index >= self.own_engines => is_within_limits,
            Role::Independent | Role::Reserve => index == 0,
            _ if recipe.repeats() > 0 && self.engines[index].fast_path.is_some() => true,
            variant => is_asked(variant, is_thorough, false),
        };
        (0..self.engines.len()).filter(is_tested).collect()
    }

    /// [`examine_recipe`](Self::examine_recipe) for a recipe that we have made up. One that checks
    /// nothing is then nobody's fault, and no engine has answered it.
    pub(crate) fn examine_if_fit(
        &self,
        recipe: &Recipe,
        engines: &[usize],
        threads: usize,
    ) -> Result<Vec<usize>, RecipeFault> {
        match self.examine_recipe(recipe, engines, threads) {
            Err(RecipeFault::Unfit(_)) => Ok(Vec::new()),
            result => result,
        }
    }

    /// Runs `engines` on the recipe, up to `threads` of them at a time. Returns those that answered,
    /// since a variant may find the case too large.
    pub(crate) fn examine_recipe(
        &self,
        recipe: &Recipe,
        engines: &[usize],
        threads: usize,
    ) -> Result<Vec<usize>, RecipeFault> {
        let known = self.known_file(recipe, engines)?;
        let examine = |job: u64| {
            let index = engines[job as usize];
            let has_answered = known.hold(index, &self.engines[index]).inspect_err(|fault| {
                if let RecipeFault::Engine(_, complaint) = fault {
                    self.tell_the_observer(|| Finding {
                        recipe: Some(recipe.to_string()),
                        ..self.finding(recipe.file(), complaint.clone())
                    });
                }
            })?;
            Ok(has_answered.then_some(index))
        };
        let results = parallel::collect(threads, engines.len() as u64, examine);
        results.into_iter().filter_map(Result::transpose).collect()
    }

    /// Builds the recipe's file, and finds the answers to which `engines` will be held.
    fn known_file<'a>(
        &self,
        recipe: &'a Recipe,
        engines: &[usize],
    ) -> Result<KnownFile<'a>, RecipeFault> {
        let repeated = if recipe.repeats() == 0 { &[] } else { recipe.cases() };
        let agreements = self.examine(repeated, Rigour::LIGHT).map_err(RecipeFault::SmallCases)?;
        let small_answers = agreements.into_iter().filter_map(|it| it.answer).collect();
        let built = recipe.build().map_err(|error| RecipeFault::Unfit(error.message))?;
        let case = &built.case;
        // The first engine decides whether a goal is in reach. Here that is what is being tested.
        let breach = self.puzzle.walker.as_ref().and_then(|_| case.breach());
        let unfit = |breach| RecipeFault::Unfit(case.error_for(breach).message);
        if let Some(breach) = breach.clone().filter(|it| !it.is_unreachable_goal()) {
            return Err(unfit(breach));
        }
        let reserve = self.engines.iter().find(|engine| engine.role == Role::Reserve);
        let answer = caught(|| built.answer(reserve)).map_err(Failure::Panicked).flatten();
        match (&answer, breach) {
            (Ok(answer), Some(breach))
                if answer.of_queries().iter().any(|it| it.number().is_none()) =>
            {
                return Err(unfit(breach));
            }
            (Err(failure), _) => excuse(case, failure, 0)?,
            _ => {}
        }
        let takes_searches = engines.iter().any(|&index| self.engines[index].searches.is_some());
        let searches = if takes_searches { built.searches() } else { Vec::new() };
        Ok(KnownFile { recipe, small_answers, large: built.case, answer, searches })
    }

    /// Shrinks `recipe`, which failed with `fault`, into a finding.
    pub(crate) fn shrunk_recipe(&self, recipe: Recipe, fault: RecipeFault) -> Finding {
        let (engine, mut complaint) = match fault {
            RecipeFault::SmallCases(complaint) => {
                return self.shrunk(recipe.cases().to_vec(), complaint);
            }
            RecipeFault::Unfit(why) => {
                let reason = format!("the recipe checks nothing: {why}");
                return Finding::of_nothing_checked(&self.puzzle, Vec::new(), reason);
            }
            RecipeFault::Engine(engine, complaint) => (engine, complaint),
        };
        let fails = |smaller: &Recipe| match self.examine_recipe(smaller, &[engine], 1) {
            Err(RecipeFault::Engine(_, new)) if new.reason == complaint.reason => {
                complaint = new;
                true
            }
            _ => false,
        };
        let (recipe, is_minimal) = shrink_recipe(recipe, Instant::now() + LARGE_SHRINK_TIME, fails);

        // A file that is small enough to read is better shown, and kept, as itself.
        let cases = recipe.file();
        if count_cells(&cases) <= self.puzzle.shape().max_side().min(READABLE_SIDE).pow(2)
            && let Err(complaint) = self.examine(&cases, Rigour::Full)
        {
            return self.shrunk(cases, complaint);
        }
        // The arithmetic could be what is wrong, so a search of the whole case has its say too.
        let reserve = self.engines.iter().find(|engine| engine.role == Role::Reserve);
        if let Some(reserve) = reserve.filter(|_| complaint.reason == WRONG_ANSWER)
            && self.puzzle.after_corridor.is_some()
        {
            let case = &cases[complaint.case.min(cases.len() - 1)];
            complaint.answers.push((reserve.name.clone(), outcome_text(&outcome(reserve, case))));
        }
        Finding { recipe: Some(recipe.to_string()), is_minimal, ..self.finding(cases, complaint) }
    }
}

impl KnownFile<'_> {
    /// Holds `engine`, which has this `index`, to all that is known. Returns whether it answered.
    fn hold(&self, index: usize, engine: &Engine) -> Result<bool, RecipeFault> {
        let blamed = |complaint| RecipeFault::Engine(index, complaint);
        // The first engine gets text, as in `solve`. So does every fast path in a long file.
        let gets_text = index == 0 || engine.fast_path.is_some() && self.recipe.repeats() > 0;
        let has_answered = match self.answer.as_ref().ok().filter(|_| gets_text) {
            None => self.hold_directly(index, engine)?,
            Some(answer) => {
                if let Err(complaint) = self.hold_through_text(engine, answer) {
                    // A fault that shows without the text is the plainer one to report.
                    self.hold_directly(index, engine)?;
                    return Err(blamed(complaint));
                }
                true
            }
        };
        check_searches(engine, &self.large, &self.searches).map_err(blamed)?;
        Ok(has_answered)
    }

    /// Gives the large case to `engine`. Returns whether it answered.
    fn hold_directly(&self, index: usize, engine: &Engine) -> Result<bool, RecipeFault> {
        let given = outcome(engine, &self.large);
        match &given {
            Err(failure) if index > 0 && failure.is_of_size() => return Ok(false),
            Err(failure) => excuse(&self.large, failure, index)?,
            Ok(_) => {}
        }
        let [known, told] = [&self.answer, &given].map(outcome_text);
        if known != told {
            return Err(RecipeFault::Engine(index, wrong_answer(engine, known, told)));
        }
        let both = [(KNOWN, &self.answer), (&*engine.name, &given)].into_iter();
        same_census(both.filter_map(|(name, it)| Some((name, it.as_ref().ok()?))))
            .map_err(|complaint| RecipeFault::Engine(index, complaint))?;
        Ok(true)
    }

    /// Takes the whole file, whose large case has this `answer`, through all that `solve` does.
    fn hold_through_text(&self, engine: &Engine, answer: &Answer) -> Result<(), Complaint> {
        let Self { recipe, large, .. } = self;
        let small = recipe.repeated().zip(self.small_answers.iter().cycle());
        let (shape, known): (_, Vec<Known<'_>>) =
            (large.shape(), small.chain([(large, answer)]).collect());
        // The repeated cases are printed once.
        let once =
            String::from_iter(recipe.cases().iter().map(|case| format!("{case}{}", shape.gap(1))));
        let mut text = shape.opening(known.len() as u64);
        text.reserve(once.len() * recipe.repeats() + large.grid().size().area() * 9 / 8);
        text.extend(std::iter::repeat_n(once.as_str(), recipe.repeats()));
        write!(text, "{large}{}", shape.closing()).expect("a string takes any text");

        let delivery =
            Delivery { portions: Portions::usual(FILE_THREADS), window: usize::MAX, pipe: None };
        (WholeFile::new(text, &known).check(engine, delivery)).map_err(|(case, known, given)| {
            Complaint { case, ..wrong_answer(engine, known, given) }
        })
    }
}

const WRONG_ANSWER: &str = "an engine differs from a known answer";

/// Fails if the `failure` on the large case of a puzzle file is not to be held against `engine`.
fn excuse(case: &Case, failure: &Failure, engine: usize) -> Result<(), RecipeFault> {
    let is_of_the_contest = case.within(Limits::Contest).is_ok();
    match failure {
        Failure::Mistake(message) if is_of_the_contest => {
            Err(RecipeFault::Engine(engine, Complaint::of_a_mistake(message)))
        }
        Failure::Mistake(_) => Err(RecipeFault::Unfit(failure.to_string())),
        _ if failure.is_of_size() && case.puzzle().walker.is_some() => {
            Err(RecipeFault::Unfit(failure.to_string()))
        }
        _ => Ok(()),
    }
}

fn wrong_answer(engine: &Engine, known: String, given: String) -> Complaint {
    let answers = vec![(KNOWN.to_owned(), known), (engine.name.clone(), given)];
    Complaint::new(WRONG_ANSWER.to_owned(), answers)
}

/// Holds `engine` to the known answers of `searches` on the map of `case`, if it takes searches.
fn check_searches(engine: &Engine, case: &Case, searches: &[Search]) -> Result<(), Complaint> {
    let Some(search) = engine.searches.as_ref().filter(|_| !searches.is_empty()) else {
        return Ok(());
    };
    let pairs: Vec<_> = searches.iter().map(|&(pair, _)| pair).collect();
    let shown = |steps: Option<u32>| steps.map_or("no way".to_owned(), |steps| steps.to_string());
    let answers = match caught(|| search(case.grid(), &pairs)) {
        Ok(given) => {
            let is_wrong = |&index: &usize| given.get(index) != Some(&searches[index].1);
            let Some(index) = (0..searches.len()).find(is_wrong) else { return Ok(()) };
            let [from, to] =
                pairs[index].map(|pos| format!("row {}, column {}", pos.row + 1, pos.col + 1));
            vec![
                (format!("search {}", index + 1), format!("from {from} to {to}")),
                (KNOWN.to_owned(), shown(searches[index].1)),
                (
                    engine.name.clone(),
                    given.get(index).map_or("nothing".to_owned(), |&it| shown(it)),
                ),
            ]
        }
        Err(panic) => vec![(engine.name.clone(), panic)],
    };
    Err(Complaint::new("one of many searches on a map is wrong".to_owned(), answers))
}
