//! The copy's tests, each in a process of its own.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use tempfile::{NamedTempFile, TempDir};

use crate::limits::{self, Ending};

const NO_MUTANT: usize = usize::MAX;

pub struct Suite {
    /// The programs that hold tests.
    pub programs: Vec<PathBuf>,
    /// Where the tests run.
    pub folder: PathBuf,
}

/// A test, and what it does when no mutant is on.
pub struct Test<'a> {
    program: &'a Path,
    pub name: String,
    pub seconds: f64,
    /// The mutants whose code it runs. No other can make it fail.
    pub reached: HashSet<usize>,
}

impl Suite {
    /// Runs every test, and keeps those that reach a mutant and take at most `slowest` seconds.
    pub fn record(&self, slowest: f64) -> Result<Vec<Test<'_>>> {
        let mut names = Vec::new();
        for program in &self.programs {
            let listing = Command::new(program).args(["--list", "--format=terse"]).output()?;
            let lines = str::from_utf8(&listing.stdout)?.lines();
            let own = lines.filter_map(|line| line.strip_suffix(": test"));
            names.extend(own.map(|name| (program, name.to_owned())));
        }
        let record = |(program, name): (_, String)| self.recorded(program, name, slowest);
        let tests = names.into_iter().map(|(program, name)| (program.as_path(), name));
        tests.par_bridge().map(record).filter_map(Result::transpose).collect()
    }

    fn recorded<'a>(
        &self,
        program: &'a Path,
        name: String,
        slowest: f64,
    ) -> Result<Option<Test<'a>>> {
        let (log, start) = (NamedTempFile::new()?, Instant::now());
        let mut command = Command::new(program);
        command.args(["--exact", &name]).env("REACHED", log.path()).env("RUST_BACKTRACE", "0");
        command.current_dir(&self.folder).output()?;
        let seconds = start.elapsed().as_secs_f64();
        let reached = fs::read_to_string(log)?.lines().map(str::parse).collect::<Result<_, _>>()?;
        let test = Test { program, name, seconds, reached };
        if seconds > slowest || test.reached.is_empty() {
            return Ok(None);
        }
        // A test that fails anyway, as under the limits, would seem to catch all that it reaches.
        if self.run(&test, NO_MUTANT)? != Ending::Passed {
            eprintln!("warning: {} is left out, since it fails with no mutant on", test.name);
            return Ok(None);
        }
        Ok(Some(test))
    }

    pub fn run(&self, test: &Test, mutant: usize) -> Result<Ending> {
        // A test that is cut short leaves its temporary files behind.
        let scratch = TempDir::new()?;
        let mut command = limits::command(test.program, test.seconds);
        command.args(["--exact", &test.name]).env("MUTANT", mutant.to_string());
        limits::run(command.env("TMPDIR", scratch.path()).current_dir(&self.folder))
    }
}
