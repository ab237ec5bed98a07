//! `narrow.toml`: the patches, the kernels, the large inputs, and the reasons for survivors.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::mutant::Mutant;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub patches: Vec<Patch>,
    kernels: Vec<Kernel>,
    pub inputs: BTreeMap<String, Vec<Input>>,
    #[serde(default)]
    reasons: Vec<Reason>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub old: String,
    pub new: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Options of `gridproof generate`.
    pub generate: String,
    pub engine: Option<String>,
}

impl Input {
    /// The inputs of a puzzle for which the list has none.
    pub fn usual() -> Vec<Self> {
        let input =
            |seed| Self { generate: format!("--family largest --seed {seed}"), engine: None };
        (1..=6).map(input).collect()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kernel {
    files: String,
    puzzles: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reason {
    why: String,
    mutants: Vec<Pattern>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    file: PathBuf,
    function: Option<String>,
    expression: Option<String>,
    bits: Option<u32>,
}

impl List {
    /// Each file to narrow, with its puzzles.
    pub fn kernels(&self) -> Result<BTreeMap<PathBuf, &[String]>> {
        let mut kernels = BTreeMap::new();
        for Kernel { files, puzzles } in &self.kernels {
            let paths = glob::glob(files)?.collect::<Result<Vec<_>, _>>()?;
            ensure!(!paths.is_empty(), "no file matches {files}");
            for path in paths {
                kernels.entry(path).or_insert(&puzzles[..]);
            }
        }
        kernels.retain(|_, puzzles| !puzzles.is_empty());
        Ok(kernels)
    }

    pub fn reason(&self, mutant: &Mutant) -> Option<&str> {
        let covers =
            |reason: &&Reason| reason.mutants.iter().any(|pattern| pattern.matches(mutant));
        self.reasons.iter().find(covers).map(|reason| &*reason.why)
    }

    /// The reasons' patterns that match none of `mutants`.
    pub fn unused(&self, mutants: &[Mutant]) -> Vec<&Pattern> {
        let patterns = self.reasons.iter().flat_map(|reason| &reason.mutants);
        patterns.filter(|pattern| !mutants.iter().any(|mutant| pattern.matches(mutant))).collect()
    }
}

impl Pattern {
    fn matches(&self, &Mutant { site, bits, .. }: &Mutant) -> bool {
        site.file.ends_with(&self.file)
            && self.function.as_ref().is_none_or(|function| *function == site.function)
            && self.expression.as_ref().is_none_or(|expression| *expression == site.expression)
            && self.bits.is_none_or(|own| own == bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_patch_still_fits_the_source() {
        let list: List = toml::from_str(include_str!("../../narrow.toml")).unwrap();
        let files = glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/**/*.rs")).unwrap();
        let source =
            String::from_iter(files.map(|it| std::fs::read_to_string(it.unwrap()).unwrap()));
        for patch in &list.patches {
            assert_eq!(source.matches(&patch.old).count(), 1, "{}", patch.old);
        }
    }

    #[test]
    fn a_reason_covers_the_mutants_that_agree_with_all_of_its_keys() {
        let source = "fn f() { a = b; a = c; } fn g() { a = b; }";
        let sites = crate::narrow::sites::find("src/search/tiles.rs".as_ref(), source).unwrap();
        let mutants: Vec<_> = Mutant::all(sites.iter().enumerate()).collect();
        for (keys, expected) in [
            ("file = 'tiles.rs'", 6),
            ("file = 'search/tiles.rs', function = 'f'", 4),
            ("file = 'tiles.rs', expression = 'b', bits = 16", 2),
            ("file = 'tiles.rs', function = 'g', expression = 'c'", 0),
            ("file = 'les.rs'", 0),
        ] {
            let reasons =
                format!("reasons = [{{ why = 'Speed only.', mutants = [{{ {keys} }}] }}]");
            let list: List =
                toml::from_str(&format!("patches = []\nkernels = []\ninputs = {{}}\n{reasons}"))
                    .unwrap();
            assert_eq!(mutants.iter().filter_map(|mutant| list.reason(mutant)).count(), expected);
            assert_eq!(list.unused(&mutants).len(), usize::from(expected == 0), "{keys}");
        }
    }
}
