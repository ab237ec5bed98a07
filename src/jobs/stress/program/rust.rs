//! Building Rust: with `rustc` alone, or with Cargo if the source uses the crates that AtCoder offers.

use std::env;
use std::process::Command;

use super::{Builder, Program};
use crate::jobs::stress::StressError;

/// The crates that are in common use at AtCoder, at its versions of October 2025.
const CRATES: [(&str, &str); 33] = [
    ("ac-library-rs", "0.2.0"),
    ("ascii", "1.1.0"),
    ("bitset-fixed", "0.1.0"),
    ("bitvec", "1.0.1"),
    ("counter", "0.7.0"),
    ("either", "1.15.0"),
    ("fixedbitset", "0.5.7"),
    ("hashbag", "0.1.12"),
    ("im-rc", "15.1.0"),
    ("indexmap", "2.11.0"),
    ("itertools", "0.14.0"),
    ("itertools-num", "0.1.3"),
    ("lazy_static", "1.5.0"),
    ("maplit", "1.0.2"),
    ("memoise", "0.3.2"),
    ("multimap", "0.10.1"),
    ("ndarray", "0.16.1"),
    ("num", "0.4.3"),
    ("num-bigint", "0.4.6"),
    ("num-integer", "0.1.46"),
    ("num-traits", "0.2.19"),
    ("once_cell", "1.21.3"),
    ("ordered-float", "5.0.0"),
    ("pathfinding", "4.14.0"),
    ("permutohedron", "0.2.4"),
    ("petgraph", "0.8.2"),
    ("proconio", "0.5.0"),
    ("rand", "0.9.2"),
    ("regex", "1.11.2"),
    ("rustc-hash", "2.1.1"),
    ("smallvec", "1.15.1"),
    ("superslice", "1.0.0"),
    ("text_io", "0.1.13"),
];

/// Judges differ. The first is tried first, and its errors are shown.
const EDITIONS: [&str; 2] = ["2021", "2024"];

impl Builder<'_> {
    pub(super) fn rust(&self) -> Result<Program, StressError> {
        let alone = in_any_edition(|edition| self.with_rustc(edition));
        let text = self.text()?;
        let dependencies = dependencies(&text);
        match alone {
            Err(StressError::Build(_)) if !dependencies.is_empty() => {
                in_any_edition(|edition| self.with_cargo(edition, &text, &dependencies))
            }
            alone => alone,
        }
    }

    fn with_rustc(&self, edition: &str) -> Result<Program, StressError> {
        let (mut rustc, built) = (Command::new("rustc"), self.executable_path());
        rustc.args(["-O", "--edition", edition, "--crate-name", "program"]).args(self.flags());
        self.compile(rustc.arg("-o").arg(&built).arg(self.source))?;
        Ok(self.program(vec![built.into()]))
    }

    fn with_cargo(
        &self,
        edition: &str,
        text: &str,
        dependencies: &str,
    ) -> Result<Program, StressError> {
        self.write("main.rs", text)?;
        let manifest = format!(
            "package = {{ name = 'program', edition = '{edition}', resolver = '3' }}\n\
             bin = [{{ name = 'program', path = 'main.rs' }}]\n\
             [workspace]\n[dependencies]\n{dependencies}"
        );
        let (mut cargo, target) = (Command::new("cargo"), self.folder.join("target"));
        cargo.args(["rustc", "--quiet", "--release", "--color=never", "--manifest-path"]);
        cargo.arg(self.write("Cargo.toml", manifest)?).arg("--target-dir").arg(&target);
        self.compile(cargo.arg("--").args(self.flags()))?;
        let built = target.join("release/program").with_extension(env::consts::EXE_EXTENSION);
        let obstacle = Some("it uses crates, which only some judges have");
        Ok(Program { obstacle, ..self.program(vec![built.into()]) })
    }

    fn flags(&self) -> impl Iterator<Item = String> {
        let online_judge = self.build.online_judge().map(|name| format!("--cfg={name}"));
        online_judge.into_iter().chain(["-Awarnings".to_owned()])
    }
}

fn in_any_edition(
    build: impl Fn(&str) -> Result<Program, StressError>,
) -> Result<Program, StressError> {
    build(EDITIONS[0]).or_else(|error| match error {
        StressError::Build(_) => build(EDITIONS[1]).or(Err(error)),
        error => Err(error),
    })
}

/// The lines of a manifest for the [`CRATES`] that `source` names.
fn dependencies(source: &str) -> String {
    let names = |library: &str| {
        let is_in_a_path = |it: char| it.is_alphanumeric() || "_:".contains(it);
        source.match_indices(library).any(|(at, _)| {
            let (before, after) = (&source[..at], &source[at + library.len()..]);
            let is_imported = before.ends_with("crate ") || before.ends_with("use ");
            !before.ends_with(is_in_a_path)
                && (after.starts_with("::") || is_imported && after.starts_with([';', ' ']))
        })
    };
    let used = CRATES.iter().filter(|(name, _)| names(&name.replace("-rs", "").replace('-', "_")));
    let line = |&(name, version): &(&str, &str)| {
        // These macros take longer to build than all the rest.
        let has_macros = name == "proconio"
            && ["fastout", "derive_readable"].iter().any(|it| source.contains(it));
        let features = if has_macros { "'derive'" } else { "" };
        format!("{name} = {{ version = '={version}', features = [{features}] }}\n")
    };
    used.map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_crate_is_fetched_only_if_a_path_begins_with_it() {
        let source = "use std::num::Wrapping; use ac_library::Dsu; extern crate maplit;\n\
                      #[proconio::fastout] fn main() { let counter = my_rand::next(); }";
        assert_eq!(
            super::dependencies(source),
            "ac-library-rs = { version = '=0.2.0', features = [] }\n\
             maplit = { version = '=1.0.2', features = [] }\n\
             proconio = { version = '=0.5.0', features = ['derive'] }\n"
        );
    }
}
