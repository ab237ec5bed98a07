//! The catalogues of wrong solvers, and the search for cases that show their mistakes.
//!
//! A built-in puzzle's solvers are [`hand_written`]. Those of a puzzle file are [`derived`]: each is a
//! *mutant*, made by altering the rules as people misread them. Either way the result is a
//! [`Catalogue`], in which every fault has a witness.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`witnesses`] | The search for cases that any wrong solver fails on |
//! | [`walker`], [`moves`], [`offsets`], [`wording`] | Altered rules, which the first engine answers |
//! | [`search_flaws`], [`search`] | Searches that are unsound, though their rules are right |
//! | [`floods`] | Flood fills, which count regions as programs do |
//! | [`reading`] | Cases that are misread, and answers that are misreported |
//! | [`score`] | How near a case is to showing a mutant's mistake |
//! | [`single_walk`] | Cases in which each jump is needed |
//! | [`select`] | The choice of the mutants that really are wrong for this puzzle |
//!
//! This folder uses `support`, `model`, `cases`, `rules` and `engines`.

mod floods;
mod moves;
mod offsets;
mod reading;
mod score;
mod search;
mod search_flaws;
mod select;
mod single_walk;
#[cfg(test)]
mod tests;
mod walker;
pub(crate) mod witnesses;
mod wording;

use std::sync::Arc;

use self::reading::{Misreading, Misreport};
use self::search_flaws::SearchFlaw;
use crate::cases::generate::Generator;
use crate::engines::derived::naive::LIMIT;
use crate::engines::derived::{Solution, solve_fastest, solve_with_route};
use crate::model::{
    Answer, Case, Catalogue, Facts, Failure, Fault, Notation, Puzzle, Shape, WrongSolver,
};
use crate::rules::Rulebook;
use crate::rules::budget::Budget;

/// Generated cases must catch a hand-written solver within this many, or the generator has a flaw.
const MOST_CASES_TO_CATCH: u64 = 20_000;

/// A file with many moves has more alterations than can be tried. The likelier ones come first.
const MOST_ALTERATIONS: usize = 200;

/// The catalogue of the solvers that `list` gives. The witness of each is its first generated catch.
pub(crate) fn hand_written(list: fn() -> Vec<WrongSolver>) -> Catalogue {
    let confirmed = move |puzzle: &Puzzle| {
        let (solvers, generator) = (list(), Generator::of(puzzle));
        let case = |index| Some(generator.case(0, index));
        let catches =
            witnesses::first_catches(&Vec::from_iter(&solvers), case, MOST_CASES_TO_CATCH);
        let caught = solvers.into_iter().zip(catches);
        caught.filter_map(|(solver, catch)| Some(Fault::new(solver, &catch?.witness))).collect()
    };
    Catalogue { candidates: Box::new(move |_| list()), confirmed: Box::new(confirmed) }
}

/// The catalogue of the mutants of `rules`.
pub(crate) fn derived(rules: Arc<Rulebook>, notation: Option<Notation>) -> Catalogue {
    let original = Original { rules, notation };
    let copy = original.clone();
    Catalogue {
        candidates: Box::new(move |shape| copy.mutants(shape).iter().map(Mutant::solver).collect()),
        confirmed: Box::new(move |puzzle| select::faults(puzzle, &original)),
    }
}

/// The right rules, from which the mutants are derived.
#[derive(Clone)]
struct Original {
    rules: Arc<Rulebook>,
    notation: Option<Notation>,
}

/// A solver that differs from the right one in one point.
#[derive(Clone)]
struct Mutant {
    name: String,
    /// What it does wrong, in one sentence.
    mistake: String,
    original: Original,
    alteration: Alteration,
}

#[derive(Clone)]
enum Alteration {
    Rules(Arc<Rulebook>),
    Search(SearchFlaw),
    Case(Misreading),
    Answer(Misreport),
}

/// The mutants of one puzzle, while they are being listed.
struct Mutants<'a> {
    shape: &'a Shape,
    rules: &'a Rulebook,
    original: &'a Original,
    list: Vec<Mutant>,
}

impl Original {
    /// Every alteration that applies to the rules. Some make no difference, and some the same one.
    fn mutants(&self, shape: &Shape) -> Vec<Mutant> {
        let mut mutants = Mutants { shape, rules: &self.rules, original: self, list: Vec::new() };
        // Of mutants that answer alike, the first is kept. So the floods come before slips that change nothing else.
        if self.rules.find.is_of_regions() {
            mutants.alter_the_flood();
            mutants.alter_the_walker();
        } else {
            mutants.alter_the_walker();
            mutants.alter_the_search();
        }
        mutants.alter_the_hazard();
        mutants.alter_the_answer();
        mutants.alter_the_header();
        mutants.alter_the_moves();
        mutants.alter_the_symbols();
        mutants.list
    }
}

impl Mutant {
    fn solver(&self) -> WrongSolver {
        let (solver, guide) = (self.clone(), self.clone());
        let solve = move |cases: &[Case]| cases.iter().map(|case| solver.answer(case)).collect();
        WrongSolver::new(&self.name, &self.mistake, solve).guided_by(move |case| guide.score(case))
    }

    /// Calls `solve` with the rules and the case as this solver takes them, and the flaw of its search.
    fn apply<T>(
        &self,
        case: &Case,
        solve: impl FnOnce(&Rulebook, Facts<'_>, SearchFlaw) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let rules = &self.original.rules;
        match &self.alteration {
            Alteration::Rules(altered) => solve(altered, case.facts(), SearchFlaw::None),
            Alteration::Search(flaw) => solve(rules, case.facts(), *flaw),
            Alteration::Case(misreading) => {
                let (header, cells) = misreading.of(case)?;
                solve(rules, Facts::new(case.shape(), &header, &cells), SearchFlaw::None)
            }
            Alteration::Answer(_) => solve(rules, case.facts(), SearchFlaw::None),
        }
    }

    /// What the solver reports when its search has found `solution`.
    fn reported(&self, mut solution: Solution) -> Solution {
        if let Alteration::Answer(misreport) = self.alteration {
            solution.answer = misreport.of(solution.answer);
            solution.distances.iter_mut().flatten().for_each(|it| *it = misreport.of(*it));
        }
        solution
    }

    /// Where the altered rules are undefined, or the case is too large, it finds no answer.
    fn answer(&self, case: &Case) -> Answer {
        let notation = self.original.notation;
        let search = |rules: &Rulebook, facts: &Facts<'_>, flaw| {
            let solution = match flaw {
                _ if rules.find.is_of_regions() => {
                    floods::survey(rules, facts, flaw, Budget::new(LIMIT, rules, facts)?)?
                        .solution(rules)
                }
                SearchFlaw::None if notation.is_some() => solve_with_route(rules, facts)?,
                SearchFlaw::None => solve_fastest(rules, facts, rules.find)?,
                _ => search::solve(rules, facts, flaw)?,
            };
            Ok(self.reported(solution).into_answer(facts, notation))
        };
        let answer =
            self.apply(case, |rules, facts, flaw| facts.answer(|it| search(rules, it, flaw)));
        answer.or_else(|_| case.facts().answer(|_| Ok(None.into()))).expect("it cannot fail")
    }
}

impl Mutants<'_> {
    /// Lists a mutant. Its `name` is put in kebab case, and numbered if it is taken.
    fn add(&mut self, name: &str, mistake: impl Into<String>, alteration: Alteration) {
        if self.list.len() == MOST_ALTERATIONS {
            return;
        }
        let stem = wording::kebab_case(name);
        let mut name = stem.clone();
        for number in 2.. {
            if self.list.iter().all(|other| other.name != name) {
                break;
            }
            name = format!("{stem}-{number}");
        }
        let original = self.original.clone();
        self.list.push(Mutant { name, mistake: mistake.into(), original, alteration });
    }

    /// Lists the rules after `edit`, unless that gives up.
    fn add_rules(
        &mut self,
        name: &str,
        mistake: impl Into<String>,
        edit: impl FnOnce(&mut Rulebook, wording::Parser<'_>) -> Option<()>,
    ) {
        if self.list.len() == MOST_ALTERATIONS {
            return;
        }
        let mut rules = self.rules.clone();
        if edit(&mut rules, wording::Parser { shape: self.shape, rules: self.rules }).is_some() {
            if rules.find.is_of_regions() {
                // A flood begins at every goal.
                rules.start = rules.goal.clone();
            }
            self.add(name, mistake, Alteration::Rules(Arc::new(rules)));
        }
    }
}
