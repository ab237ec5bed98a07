//! *Warm* runs, which pay only once for the start of Python or of a Java virtual machine.
//!
//! A server imitates a fresh run closely, but never perfectly. So a warm run is trusted only if it
//! passes. Any other is repeated afresh, and a program that often differs there gets no more of them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::process::{Bounds, Run, Server};
use super::{Program, StressError};
use crate::support::parallel::locked;

pub(super) const PYTHON_SERVER: &str = include_str!("server.py");
pub(super) const JAVA_SERVER: &str = include_str!("Server.java");

/// A run that takes longer than this gains little by a warm start.
const LONGEST: Duration = Duration::from_secs(1);

/// Warm runs end after this many have been in vain, and one more for every so many that were not.
const MISSES: (u64, u64) = (4, 32);

/// The servers of one program. There come to be as many as run at once.
#[derive(Default)]
pub(super) struct Servers {
    /// Each comes with its limit on memory, which is fixed when it starts.
    idle: Mutex<Vec<(u64, Server)>>,
    hits: AtomicU64,
    misses: AtomicU64,
}

impl Servers {
    /// A warm run of `program`, if a server can finish one well before the time limit.
    pub(super) fn run(
        &self,
        program: &Program,
        input: &[u8],
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Option<Run>, StressError> {
        let [hits, misses] = [&self.hits, &self.misses].map(|it| it.load(Ordering::Relaxed));
        let is_worth_it = misses < MISSES.0 + hits / MISSES.1;
        let Some(mut command) = program.server(bounds.memory).filter(|_| is_worth_it) else {
            return Ok(None);
        };
        // A fresh virtual machine has compiled nothing yet, so it may need twice as long.
        let gross = Bounds { elapsed: LONGEST.min(bounds.time / 2), ..program.gross(bounds) };
        let idle = locked(&self.idle).pop().filter(|(memory, _)| *memory == bounds.memory);
        let mut server = match idle {
            Some((_, server)) => Some(server),
            None => Server::start(&mut command, gross, stop)?,
        };
        let run = server.as_mut().map(|it| it.run(input, gross, stop)).transpose()?.flatten();
        match server.filter(|_| run.is_some()) {
            Some(server) => {
                self.hits.fetch_add(1, Ordering::Relaxed);
                locked(&self.idle).push((bounds.memory, server));
            }
            None => self.count_a_miss(),
        }
        Ok(run)
    }

    /// Counts a warm run that was in vain.
    pub(super) fn count_a_miss(&self) {
        self.misses.fetch_add(1, Ordering::Relaxed);
    }
}
