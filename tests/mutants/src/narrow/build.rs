//! The program, with a call at every site that holds an integer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::WORK;
use super::sites::{self, Site};
use crate::copy::{self, Project};

/// Sites by their numbers, which stay as they are when others are dropped.
pub type Sites = BTreeMap<usize, Site>;

/// The sites of `kernels` that hold integers. Only the compiler knows types, so it is asked.
pub fn sites<'a>(project: &Project, kernels: impl Iterator<Item = &'a PathBuf>) -> Result<Sites> {
    let mut sites = Sites::new();
    for path in kernels {
        sites.extend((sites.len()..).zip(sites::find(path, project.source(path)?)?));
    }
    loop {
        let output =
            cargo(project, "check", &sites)?.args(["--lib", "--message-format=json"]).output()?;
        if output.status.success() {
            return Ok(sites);
        }
        let (before, mut errors) = (sites.len(), String::new());
        for message in copy::messages(&output)? {
            let text = |key| message["message"][key].as_str().unwrap_or_default();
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

/// Builds the program, and gives its path.
pub fn program(project: &Project, sites: &Sites) -> Result<PathBuf> {
    let mut cargo = cargo(project, "build", sites)?;
    let output = cargo.arg("--release").env("CARGO_PROFILE_RELEASE_LTO", "off").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(Path::new(WORK).join("target/release/gridproof"))
}

fn cargo(project: &Project, command: &str, sites: &Sites) -> Result<Command> {
    project.cargo(command, |path, source| {
        let all = sites.iter().map(|(&id, site)| (id, site));
        sites::wrap(source, all.filter(|(_, site)| site.file == path))
    })
}
