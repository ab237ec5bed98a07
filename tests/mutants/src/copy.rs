//! The copy of the project that holds the mutants.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The project's files as they were when the run began, and a runtime for the mutants.
pub struct Project {
    /// All that a run writes is in this folder.
    work: &'static str,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Project {
    /// `runtime` becomes the module `crate::mutants`.
    pub fn read(work: &'static str, runtime: &str) -> Result<Self> {
        let arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let listing = Command::new("git").args(arguments).output().context("cannot run git")?;
        ensure!(listing.status.success(), "git cannot list the project's files");
        let mut files = BTreeMap::new();
        for path in str::from_utf8(&listing.stdout)?.split('\0').map(Path::new) {
            if path.is_file() {
                files.insert(path.to_owned(), fs::read(path)?);
            }
        }
        files.entry("src/lib.rs".into()).or_default().extend(b"mod mutants;\n");
        files.insert("src/mutants.rs".into(), runtime.into());
        fs::create_dir_all(work)?;
        Ok(Self { work, files })
    }

    /// Replaces `old`, which must stand exactly once in `src`.
    pub fn patch(&mut self, old: &str, new: &str) -> Result<()> {
        let mut count = 0;
        for (_, bytes) in self.files.iter_mut().filter(|(path, _)| path.starts_with("src")) {
            let Ok(text) = str::from_utf8(bytes) else { continue };
            count += text.matches(old).count();
            *bytes = text.replace(old, new).into();
        }
        ensure!(count == 1, "a patch needs `{old}` once in src, but it is there {count} times");
        Ok(())
    }

    pub fn source(&self, path: &Path) -> Result<&str> {
        Ok(str::from_utf8(self.files.get(path).with_context(|| format!("git ignores {path:?}"))?)?)
    }

    /// The folder of the copy for a cargo command. Each command has its own, so that the rounds of
    /// `check` do not make a build start again.
    pub fn folder(&self, command: &str) -> PathBuf {
        Path::new(self.work).join(command)
    }

    /// Brings the copy for this cargo command up to date, with each text file passed through
    /// `rewrite`. Only changed files are written.
    pub fn cargo(
        &self,
        command: &str,
        mut rewrite: impl FnMut(&Path, &str) -> String,
    ) -> Result<Command> {
        let folder = self.folder(command);
        for path in glob::glob(&format!("{}/**/*", folder.display()))? {
            let path = path?;
            if path.is_file() && !self.files.contains_key(path.strip_prefix(&folder)?) {
                fs::remove_file(path)?;
            }
        }
        for (path, bytes) in &self.files {
            let bytes = str::from_utf8(bytes)
                .map_or_else(|_| bytes.clone(), |source| rewrite(path, source).into());
            let path = folder.join(path);
            if !fs::read(&path).is_ok_and(|old| old == bytes) {
                fs::create_dir_all(path.parent().expect("the file is in the copy"))?;
                fs::write(path, bytes)?;
            }
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(folder).args([command, "--quiet", "--target-dir", "../target"]);
        Ok(cargo)
    }
}

/// What cargo printed with `--message-format=json`.
pub fn messages(output: &Output) -> Result<Vec<Value>> {
    Ok(str::from_utf8(&output.stdout)?
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

/// Two texts to put round some bytes of a source.
#[derive(Clone)]
pub struct Wrapper {
    pub bytes: Range<usize>,
    pub opening: String,
    pub closing: String,
}

/// `source` with `wrappers` in it, and where the opening and the closing of each then stand. A wrapper
/// must come before those inside it.
pub fn wrapped(source: &str, wrappers: &[Wrapper]) -> (String, Vec<[Range<usize>; 2]>) {
    let all = wrappers.iter().enumerate();
    let closings = all.clone().rev().map(|(index, it)| (it.bytes.end, &it.closing, index, 1));
    let openings = all.map(|(index, it)| (it.bytes.start, &it.opening, index, 0));
    // The sort is stable, so it nests the wrappers that share an end.
    let mut insertions: Vec<_> = closings.chain(openings).collect();
    insertions.sort_by_key(|&(offset, ..)| offset);

    let (mut text, mut places, mut copied) = (String::new(), vec![[0..0, 0..0]; wrappers.len()], 0);
    for (offset, insertion, index, end) in insertions {
        text += &source[copied..offset];
        places[index][end] = text.len()..text.len() + insertion.len();
        text += insertion;
        copied = offset;
    }
    (text + &source[copied..], places)
}
