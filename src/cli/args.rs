//! The kinds of value that the commands' options share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::jobs::stress::{Build, Program, Stress, StressError};
use crate::model::Resources;
pub(super) use crate::support::parallel::cores;
use crate::support::units::{parse_size, parse_time};

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    parse_time(text).ok_or("expected a number of seconds, above 0 and at most a year's")
}

fn size(text: &str) -> Result<u64, &'static str> {
    parse_size(text).ok_or("expected a number with K, M or G, as in 256M")
}

/// What programs may use.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Allowed {
    /// The processor time for one input file [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most resident memory: a number with K, M or G [default: the judge's, or 1G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// How long to wait for a slow reference on a file that must be answered
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) reference_time: Duration,
}

impl Allowed {
    pub(super) fn applied_to(self, stress: Stress) -> Stress {
        let Self { timeout, memory, reference_time } = self;
        Stress { timeout, memory, reference_time, ..stress }
    }

    /// A judge's `limits`, as the options change them.
    pub(super) fn in_place_of(self, limits: Resources) -> Resources {
        let (time, memory) =
            (self.timeout.unwrap_or(limits.time), self.memory.unwrap_or(limits.memory));
        Resources { time, memory }
    }
}

/// The user's own programs, for the rules that a puzzle file cannot state.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct Helpers {
    /// A program that prints an input, run as `generator SEED`; without --validator, no other cases are made
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// A program that reads an input, and exits 0 or 42 if it is legal; it sees every input that is used
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
}

impl Helpers {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.generator, &self.validator].into_iter().flatten().map(PathBuf::as_path)
    }

    /// Builds them for `stress`. Setting `stop` ends the compiler.
    pub(super) fn build_for(
        &self,
        stress: &mut Stress,
        stop: &AtomicBool,
    ) -> Result<(), StressError> {
        let build = |path: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| Program::build(path, Build::Online, stop).map(Arc::new))
                .transpose()
        };
        (stress.generator, stress.validator) = (build(&self.generator)?, build(&self.validator)?);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}
