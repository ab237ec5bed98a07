//! The kinds of value that the commands' options share.

use std::time::Duration;

pub(super) use crate::support::parallel::cores;

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= A_YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, above 0 and at most a year's")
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
