//! The copy's unit tests, each in a process of its own.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::limits::{self, Ending};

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
            ensure!(output.status.success(), "with no mutant on, {name} fails");
            let lines = String::from_utf8_lossy(&output.stderr);
            let ids = lines.lines().filter_map(|line| line.strip_prefix("reached ")?.parse().ok());
            Ok(Test {
                name: name.to_owned(),
                seconds: start.elapsed().as_secs_f64(),
                reached: ids.collect(),
            })
        };
        names.map(record).collect()
    }

    pub fn run(&self, test: &Test, mutant: usize) -> Result<Ending> {
        let mut command = limits::command(&self.program, test.seconds);
        command.args(["--exact", &test.name]).env("MUTANT", mutant.to_string());
        limits::run(command.current_dir(&self.folder))
    }
}
