//! The test programs, with every mutant in them that the compiler takes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Verdicts;
use super::mutant::{Mutant, Verdict};
use super::switch::{Edit, switch};
use crate::copy::{self, Project, Wrapper};

/// Each kernel is generic over the instruction set, so one instance of it is enough. A mutant that
/// overflows for certain is to be run like any other.
const FLAGS: &str = "--cfg disable_dispatch_avx512 --cfg disable_dispatch_avx2 \
    --cfg disable_dispatch_sse4_2 --cap-lints allow";

/// A mutant's number, and where the two texts of its switch stand in the copy of a file.
type Place = (usize, [Range<usize>; 2]);

/// The test programs, with a switch for each mutant that has no verdict. Those that cannot have a switch
/// get their verdict here.
pub fn build(
    project: &Project,
    mutants: &[Mutant],
    verdicts: &Verdicts,
    is_lib_only: bool,
) -> Result<Vec<PathBuf>> {
    let mut switches = BTreeMap::<&Path, Vec<(usize, Wrapper)>>::new();
    let numbered: Vec<_> = mutants.iter().enumerate().collect();
    for of_a_file in numbered.chunk_by(|(_, a), (_, b)| a.file == b.file) {
        let path = &of_a_file[0].1.file;
        let source = project.source(path)?;
        let (file, own) = (syn::parse_file(source)?, switches.entry(path).or_default());
        for &(id, mutant) in of_a_file.iter().filter(|&&(id, _)| verdicts.is_open(id)) {
            let (genre, bytes) = (mutant.genre, mutant.bytes(source));
            let edit = Edit { genre, bytes, replacement: &mutant.replacement };
            match switch(source, &file, &edit, &format!("crate::mutants::is_on({id})")) {
                Ok(wrapper) => own.push((id, wrapper)),
                Err(verdict) => verdicts.settle(id, verdict)?,
            }
        }
        // An early return wraps nothing, and goes before a switch that begins where it does.
        own.sort_by_key(|(_, it)| (it.bytes.start, !it.bytes.is_empty(), Reverse(it.bytes.end)));
    }

    let cargo = |command, options: &[&str]| {
        let mut places = HashMap::new();
        let mut cargo = project.cargo(command, |path, source| {
            let own = switches.get(path).into_iter().flatten();
            let (ids, wrappers): (Vec<_>, Vec<_>) =
                own.filter(|&&(id, _)| verdicts.is_open(id)).cloned().unzip();
            let (text, own) = copy::wrapped(source, &wrappers);
            places.insert(path.to_owned(), Vec::from_iter(ids.into_iter().zip(own)));
            text
        })?;
        cargo.args(["--lib", "--message-format=json"]).args(options);
        cargo.args(is_lib_only.then_some("--no-default-features"));
        cargo.env("RUSTFLAGS", FLAGS).env("CARGO_PROFILE_DEV_DEBUG", "false");
        anyhow::Ok((cargo.output()?, places))
    };
    // One error can hide another, so the compiler is asked until it has none.
    loop {
        let (output, places) = cargo("check", &[])?;
        if output.status.success() {
            break;
        }
        let (before, mut others) = (verdicts.open().len(), String::new());
        let messages = copy::messages(&output)?;
        for error in messages.iter().map(|it| &it["message"]).filter(|it| it["level"] == "error") {
            match blame(error, &places) {
                Some(id) => verdicts.settle(id, Verdict::Unviable)?,
                None => others += error["rendered"].as_str().unwrap_or_default(),
            }
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(verdicts.open().len() < before, "the copy does not compile:\n{others}{stderr}");
        eprintln!("{} mutants do not compile", before - verdicts.open().len());
    }

    eprintln!("building a copy with {} mutants", verdicts.open().len());
    let options = if is_lib_only { &["--no-run"][..] } else { &["--no-run", "--test=suite"] };
    let (output, _) = cargo("test", options)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = copy::messages(&output)?;
    let tests = messages.iter().filter(|message| message["profile"]["test"] == true);
    Ok(tests.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).collect())
}

/// The mutant in whose own text `error` lies, or else the first whose switch lies within it. A switch in a
/// constant gives an error of the second kind.
fn blame(error: &Value, places: &HashMap<PathBuf, Vec<Place>>) -> Option<usize> {
    let mut spans: Vec<_> = error["spans"].as_array()?.iter().collect();
    spans.sort_by_key(|span| span["is_primary"] != true);
    let find = |meets: fn(&Range<usize>, &Range<usize>) -> bool| {
        spans.iter().copied().find_map(|mut span| {
            while span["expansion"].is_object() {
                span = &span["expansion"]["span"];
            }
            let offset = |key: &str| usize::try_from(span[key].as_u64()?).ok();
            let bytes = offset("byte_start")?..offset("byte_end")?;
            let mut own = places.get(Path::new(span["file_name"].as_str()?))?.iter();
            own.find(|(_, texts)| texts.iter().any(|it| meets(it, &bytes))).map(|&(id, _)| id)
        })
    };
    find(|text, error| text.contains(&error.start))
        .or_else(|| find(|text, error| error.contains(&text.start)))
}
