//! A recipe as a file: a first line that says so, a line for each step, and then the small cases.
//!
//! ```text
//! gridproof recipe 1
//! corridor 300 500 0
//! pad 7 0 0 0
//! 1
//! 2 2 300
//! @.
//! .$
//! ```

use std::fmt;

use super::{Recipe, Steps};
use crate::cases::read::{RECIPE_MARK, Tokens, decoded};
use crate::model::{ErrorKind, Field, InputError, Puzzle, Quantity, print_cases};
use crate::support::text::{counted, quoted};

/// The version of the format, which follows the mark.
const VERSION: u32 = 1;

/// Whether `bytes` begin as a recipe does.
pub(crate) fn is_recipe(bytes: &[u8]) -> bool {
    decoded(&bytes[..bytes.len().min(256)]).trim_start().starts_with(RECIPE_MARK)
}

impl Recipe {
    pub(crate) fn parse(puzzle: &Puzzle, bytes: &[u8]) -> Result<Self, InputError> {
        if !puzzle.has_recipes() {
            let message = format!("{} has no rules, and so no recipes", puzzle.name());
            return Err(InputError::new(ErrorKind::OutOfRange, message));
        }
        let mut tokens = Tokens::new(bytes, bytes.len())?;
        tokens.begin()?;
        if !tokens.rest().starts_with(RECIPE_MARK) {
            let message = format!("a recipe begins with `{RECIPE_MARK} {VERSION}`");
            return Err(tokens.error(ErrorKind::StrayCharacter, message));
        }
        tokens.take(RECIPE_MARK.len());
        tokens.number(&Quantity::new("the recipe's version", 1, VERSION))?;

        let (mut steps, mut seen) = (Steps::NONE, Vec::new());
        // A case may begin with its grid or with a word. Otherwise all but a number is meant as a step.
        let begins_with_a_number = puzzle.shape().fields().next().and_then(Field::slot).is_some();
        let is_a_step = |word: &str| {
            { Steps::NONE }.lines().iter().any(|(name, ..)| *name == word)
                || begins_with_a_number
                    && !word.starts_with(|it: char| it.is_ascii_digit() || it == '-')
        };
        // The cases begin after this line, and not at the next word, since their first rows may be all spaces.
        let mut last_step = tokens.line();
        while tokens.advance()? && is_a_step(tokens.word()) {
            read_step(&mut tokens, &mut steps, &mut seen)?;
            last_step = tokens.line();
        }
        if tokens.rest().is_empty() {
            return Err(tokens.ends_early("before the recipe's cases"));
        }
        // Blank lines take the place of the steps, so that an error in a case names its own line.
        let text = decoded(bytes).replace("\r\n", "\n");
        let skipped = last_step.min(tokens.line() - 1) as usize;
        let cases = text.splitn(skipped + 1, ['\n', '\r']).last().unwrap_or_default();
        let recipe =
            Self::new(puzzle.parse_cases(("\n".repeat(skipped) + cases).as_bytes())?, steps)?;
        if puzzle.walker.is_some() {
            let of_the_large_case = |error: InputError| {
                InputError::new(error.kind(), format!("in the large case, {}", error.message))
            };
            let large = recipe.build().map_err(of_the_large_case)?.case;
            // Whether a goal is in reach is for the check to say, since an engine under test would decide it.
            if let Some(breach) = large.breach().filter(|it| !it.is_unreachable_goal()) {
                return Err(of_the_large_case(large.error_for(breach)));
            }
        }
        Ok(recipe)
    }
}

fn read_step(
    tokens: &mut Tokens<'_>,
    steps: &mut Steps,
    seen: &mut Vec<&'static str>,
) -> Result<(), InputError> {
    let names = steps.lines().map(|(name, ..)| name).join(", ");
    let line = steps.lines().into_iter().find(|(name, ..)| *name == tokens.word());
    let Some((name, [least, most], numbers)) = line else {
        let message = format!("a recipe has no step {}; it has {names}", quoted(tokens.word()));
        return Err(tokens.error(ErrorKind::StrayCharacter, message));
    };
    if seen.contains(&name) {
        return Err(tokens.error(ErrorKind::StrayCharacter, format!("a second `{name}`")));
    }
    seen.push(name);
    if tokens.words().count() != 1 + numbers.len() {
        let message = format!("`{name}` takes {}", counted(numbers.len(), "number"));
        return Err(tokens.error(ErrorKind::RaggedRow, message));
    }
    tokens.take(name.len());
    for number in numbers {
        *number = tokens.number(&Quantity::new(name, least as u32, most as u32))? as usize;
    }
    Ok(())
}

/// The recipe's file. Steps that change nothing are left out.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{RECIPE_MARK} {VERSION}")?;
        for (name, [least, _], numbers) in { self.steps }.lines() {
            if numbers.iter().any(|&number| number != least) {
                let numbers: Vec<_> = numbers.iter().map(usize::to_string).collect();
                writeln!(f, "{name} {}", numbers.join(" "))?;
            }
        }
        f.write_str(&print_cases(&self.cases))
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
