//! The copy of the project, with a call at every site that holds an integer.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::WORK;
use crate::list::Patch;
use crate::sites::{self, Site};

/// Sites by their numbers, which stay as they are when others are dropped.
pub type Sites = BTreeMap<usize, Site>;

/// The project's files as they were when the run began, with the patches and the runtime.
pub struct Project {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Project {
    pub fn read(patches: &[Patch]) -> Result<Self> {
        let arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let listing = Command::new("git").args(arguments).output().context("cannot run git")?;
        ensure!(listing.status.success(), "git cannot list the project's files");
        let mut files = BTreeMap::new();
        for path in str::from_utf8(&listing.stdout)?.split('\0').map(Path::new) {
            if path.is_file() {
                files.insert(path.to_owned(), fs::read(path)?);
            }
        }
        for Patch { old, new } in patches {
            let mut count = 0;
            for (_, bytes) in files.iter_mut().filter(|(path, _)| path.starts_with("src")) {
                let Ok(text) = str::from_utf8(bytes) else { continue };
                count += text.matches(old).count();
                *bytes = text.replace(old, new).into();
            }
            ensure!(count == 1, "a patch needs `{old}` once in src, but it is there {count} times");
        }
        files.entry("src/lib.rs".into()).or_default().extend(b"mod narrow;\n");
        files.insert("src/narrow.rs".into(), include_bytes!("runtime.rs").into());
        Ok(Self { files })
    }

    /// The sites of `kernels` that hold integers. Only the compiler knows types, so it is asked.
    pub fn sites<'a>(&self, kernels: impl Iterator<Item = &'a PathBuf>) -> Result<Sites> {
        let mut sites = Sites::new();
        for path in kernels {
            let bytes = self.files.get(path).with_context(|| format!("git ignores {path:?}"))?;
            sites.extend((sites.len()..).zip(sites::find(path, str::from_utf8(bytes)?)?));
        }
        loop {
            let mut cargo = self.cargo("check", &sites)?;
            let output = cargo.args(["--lib", "--message-format=json"]).output()?;
            if output.status.success() {
                return Ok(sites);
            }
            let (before, mut errors) = (sites.len(), String::new());
            for line in str::from_utf8(&output.stdout)?.lines() {
                let diagnostic = &serde_json::from_str::<Value>(line)?["message"];
                let text = |key| diagnostic[key].as_str().unwrap_or_default();
                if let Some(id) = text("message").strip_prefix("no integer at site ") {
                    sites.remove(&id.parse()?);
                } else if text("level") == "error" {
                    errors += text("rendered");
                }
            }
            // Other errors mostly follow from those sites, and go with them.
            if sites.len() == before {
                bail!("the copy does not compile:\n{errors}{}", str::from_utf8(&output.stderr)?);
            }
        }
    }

    /// The path of the program.
    pub fn build(&self, sites: &Sites) -> Result<PathBuf> {
        let mut cargo = self.cargo("build", sites)?;
        let output = cargo.arg("--release").env("CARGO_PROFILE_RELEASE_LTO", "off").output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(Path::new(WORK).join("target/release/gridproof"))
    }

    /// Brings a copy up to date for this cargo command. Each command has its own, and only changed
    /// files are written, so that the rounds of `check` do not make `build` start again.
    fn cargo(&self, command: &str, sites: &Sites) -> Result<Command> {
        let folder = Path::new(WORK).join(command);
        for path in glob::glob(&format!("{WORK}/{command}/**/*"))? {
            let path = path?;
            if path.is_file() && !self.files.contains_key(path.strip_prefix(&folder)?) {
                fs::remove_file(path)?;
            }
        }
        for (path, bytes) in &self.files {
            let own = sites.iter().map(|(&id, site)| (id, site));
            let own = own.filter(|(_, site)| site.file == *path);
            let bytes = str::from_utf8(bytes)
                .map_or_else(|_| bytes.clone(), |source| sites::wrap(source, own).into());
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
