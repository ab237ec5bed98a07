//! What must hold of any puzzle file and its cases.

use crate::cases::generate::Generator;
use crate::cases::read::{decoded, validate};
use crate::cases::recipe::Recipe;
use crate::check::compare::outcome_text;
use crate::check::panics::caught;
use crate::check::{Check, Complaint, RecipeFault, Rigour};
use crate::fuzzing::resave::resaved;
use crate::model::{Answer, Case, Failure, InputError, Limits, Puzzle, Reading, print_cases};
use crate::puzzles::loader::{Origin, load};
use crate::support::random::Random;

/// How many cases are drawn for a file, and about the most cells in one.
const CASES: u64 = 12;
const MOST_CELLS: usize = 400;

/// One seed in this many also gets some recipes, of up to about this many cells.
const RECIPE_INTERVAL: u64 = 4;
const RECIPES: u64 = 3;
const MOST_RECIPE_CELLS: usize = 20_000;

/// Gives the check for a file, from its text. A test can add a wrong solver here.
pub(super) type CheckOf = fn(&str, &Puzzle) -> Check;

/// Something that does not hold.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// It stays the same while the file and the cases shrink.
    pub(super) reason: String,
    pub(super) details: String,
    pub(super) cases: Vec<Case>,
}

impl Fault {
    pub(super) fn new(reason: impl Into<String>, details: impl ToString) -> Self {
        Self { reason: reason.into(), details: details.to_string(), cases: Vec::new() }
    }
}

/// A puzzle file under test.
pub(super) struct FileUnderTest {
    pub(super) file: Puzzle,
    check: Check,
    /// It decides the cases, and the ways in which they are saved.
    seed: u64,
}

impl FileUnderTest {
    pub(super) fn new(text: &str, seed: u64, check_of: CheckOf) -> Result<Self, InputError> {
        let file =
            load(text.as_bytes(), Origin { needs_a_sample: false, ..Origin::named("rules") })?;
        Ok(Self { check: check_of(text, &file), file, seed })
    }

    /// Draws cases and [examines](Self::examine) them. There are none if the promises bar them all.
    pub(super) fn run(&self) -> Result<Vec<Option<Answer>>, Fault> {
        let draw = || {
            let generator = Generator::of(&self.file).up_to(MOST_CELLS);
            // To show that a promise cannot be kept takes thousands of attempts, so few are made first.
            let generator = generator.case(0, 0).is_legal().then(|| generator.proven().ok())??;
            Some(Vec::from_iter((0..CASES).map(|index| generator.case(self.seed, index))))
        };
        let cases = caught(draw).map_err(|panic| Fault::new("the generator panics", panic))?;
        let mut answers = Vec::new();
        for file in cases.unwrap_or_default().chunks(self.file.shape().most_cases) {
            answers.extend(self.examine(file)?);
        }
        if !answers.is_empty() && self.seed.is_multiple_of(RECIPE_INTERVAL) {
            caught(|| self.large_cases())
                .unwrap_or_else(|panic| Err(Fault::new("a recipe panics", panic)))?;
        }
        Ok(answers)
    }

    /// Holds the first engine and its variants to the known answers of a few drawn recipes.
    fn large_cases(&self) -> Result<(), Fault> {
        let draw = |index| {
            Recipe::draw(&self.file, &mut Random::seeded(self.seed, index), MOST_RECIPE_CELLS)
        };
        for recipe in (0..RECIPES).filter_map(draw).filter(|it| it.cost() <= 4 * MOST_RECIPE_CELLS)
        {
            let engines = self.check.engines_for(&recipe, Rigour::Full);
            // Other misses are of the file itself or of small cases, which have been examined above.
            if let Err(RecipeFault::Engine(_, complaint)) =
                self.check.examine_if_fit(&recipe, &engines, 1)
                && !complaint.is_a_mistake
            {
                return Err(Fault::new(
                    complaint.reason,
                    format!("{}\n{recipe}", table(complaint.answers)),
                ));
            }
        }
        Ok(())
    }

    /// Holds one file of generated cases to everything. Returns each one's answer, if it has a
    /// confirmed one.
    pub(super) fn examine(&self, cases: &[Case]) -> Result<Vec<Option<Answer>>, Fault> {
        let examine = || {
            self.reads_back(cases)?;
            cases.iter().map(|case| self.answer(case)).collect()
        };
        (caught(examine).unwrap_or_else(|panic| Err(Fault::new("something panics", panic))))
            .map_err(|fault| Fault { cases: cases.to_vec(), ..fault })
    }

    fn reads_back(&self, cases: &[Case]) -> Result<(), Fault> {
        for case in cases {
            (case.legal_within(Limits::Contest))
                .map_err(|error| Fault::new("a generated case is illegal", error))?;
        }
        let (puzzle, printed) = (&self.file, print_cases(cases).into_bytes());
        let saved = resaved(puzzle.shape(), cases, &mut Random::seeded(self.seed, 0));
        for (how, bytes) in [("printed", &printed), ("saved in another way", &saved)] {
            let difference = match puzzle.parse_cases(bytes) {
                Ok(read) if read == cases => continue,
                Ok(read) => format!("is read as {:?}", print_cases(&read)),
                Err(error) => format!("is refused: {error}"),
            };
            let details = format!("{:?} {difference}", decoded(bytes));
            return Err(Fault::new(format!("cases that are {how} do not read back"), details));
        }
        let mut violations = Vec::new();
        let count = validate(puzzle, &printed[..], &mut |it| violations.push(it));
        match (violations.first(), count) {
            (None, Ok(count)) if count == cases.len() as u64 => Ok(()),
            verdict => Err(Fault::new("the validator refuses legal cases", format!("{verdict:?}"))),
        }
    }

    /// The answer that the engines agree on, unless the file has a mistake or the case is too large.
    pub(super) fn answer(&self, case: &Case) -> Result<Option<Answer>, Fault> {
        match self
            .check
            .examine(std::slice::from_ref(case), Rigour::Full)
            .map(|mut it| it.remove(0))
        {
            Ok(agreement) => {
                let answer = agreement.answer.filter(|_| agreement.is_confirmed);
                answer.iter().try_for_each(|answer| self.accepts_own_output(case, answer))?;
                Ok(answer)
            }
            Err(Complaint { is_a_mistake: true, .. }) => {
                self.is_a_true_mistake(case).map(|()| None)
            }
            Err(Complaint { reason, answers, .. }) => Err(Fault::new(reason, table(answers))),
        }
    }

    /// What each engine would print must be judged right, whichever route it took.
    fn accepts_own_output(&self, case: &Case, best: &Answer) -> Result<(), Fault> {
        let references = self.check.engines().iter().filter(|engine| !engine.role.is_variant());
        for engine in references {
            let Ok(text) = (engine.solve)(case).and_then(|it| case.output(1, &it)) else {
                continue;
            };
            let given = Vec::from_iter(case.shape().comparison.tokens(text.as_bytes()));
            match case.judge(1, best, &given) {
                Ok(Reading::Right(count)) if count == given.len() => {}
                // A route is tried from every start, and may meet a mistake that the search did not.
                Err(Failure::Mistake(_)) => {}
                reading => {
                    let reason = format!("the output of {} is judged wrong", engine.name);
                    return Err(Fault::new(reason, format!("{text:?}: {reading:?}")));
                }
            }
        }
        Ok(())
    }

    /// The check stops at the first engine that blames the file. Engines may differ on a mistake that
    /// lies no nearer than the goal, but on no other.
    fn is_a_true_mistake(&self, case: &Case) -> Result<(), Fault> {
        let outcomes = Vec::from_iter(self.check.engines().iter().map(|it| (it, (it.solve)(case))));
        let answers = Vec::from_iter(outcomes.iter().flat_map(|(_, outcome)| outcome));
        let walker = self.file.walker.as_ref().expect("only rules have mistakes");
        let is_sound = |answer: Option<&Answer>| {
            let number = |query: usize| answer?.of_queries()[query].number();
            case.facts()
                .of_each_query(|it| walker.explore(it, number(it.query)))
                .all(|it| it.is_ok())
        };
        let reason = if is_sound(None) {
            "an engine blames the file for a state that cannot be reached"
        } else if answers.iter().any(|it| !is_sound(Some(it))) {
            "an engine passes over a mistake of the file"
        } else if answers.iter().any(|answer| *answer != answers[0]) {
            "the engines disagree"
        } else {
            return Ok(());
        };
        let said =
            outcomes.iter().map(|(engine, outcome)| (engine.name.clone(), outcome_text(outcome)));
        Err(Fault::new(reason, table(said)))
    }
}

/// What each engine said, a line each.
fn table(said: impl IntoIterator<Item = (String, String)>) -> String {
    let rows = Vec::from_iter(said.into_iter().map(|(engine, text)| vec![engine, text]));
    crate::support::text::table(&rows, &[])
}
