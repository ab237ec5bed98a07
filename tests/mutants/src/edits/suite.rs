//! The copy's unit tests, each in a process of its own.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::limits::{self, Ending};

const NO_MUTANT: usize = usize::MAX;

pub struct Suite {
    pub program: PathBuf,
    /// Where the tests run.
    pub folder: PathBuf,
}

/// A test, and what it does when no mutant is on.
pub struct Test {
    pub name: String,
    pub seconds: f64,
    /// The mutants whose code it runs. No other can make it fail.
    pub reached: HashSet<usize>,
}

impl Suite {
    /// Runs every test.
    pub fn record(&self) -> Result<Vec<Test>> {
        let listing = Command::new(&self.program).args(["--list", "--format=terse"]).output()?;
        let names = str::from_utf8(&listing.stdout)?.par_lines();
        let names = names.filter_map(|line| line.strip_suffix(": test"));
        let record = |name: &str| {
            let (mut command, start) = (Command::new(&self.program), Instant::now());
            command.args(["--exact", name]).env("MUTANT", "record").env("RUST_BACKTRACE", "0");
            let output = command.current_dir(&self.folder).output()?;
            let report = String::from_utf8_lossy(&output.stdout);
            ensure!(output.status.success(), "with no mutant on, {name} fails:\n{report}");
            let lines = String::from_utf8_lossy(&output.stderr);
            let ids = lines.lines().filter_map(|line| line.strip_prefix("reached ")?.parse().ok());
            let seconds = start.elapsed().as_secs_f64();
            let test = Test { name: name.to_owned(), seconds, reached: ids.collect() };
            // A test that the limits alone made fail would seem to catch all that it reaches.
            let ending = self.run(&test, NO_MUTANT)?;
            ensure!(ending == Ending::Passed, "with no mutant on, {name} fails under the limits");
            Ok(test)
        };
        names.map(record).collect()
    }

    pub fn run(&self, test: &Test, mutant: usize) -> Result<Ending> {
        let mut command = limits::command(&self.program, test.seconds);
        command.args(["--exact", &test.name]).env("MUTANT", mutant.to_string());
        limits::run(command.current_dir(&self.folder))
    }
}
