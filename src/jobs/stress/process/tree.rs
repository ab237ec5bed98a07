//! A process and all that it starts, as far as the system lets us follow them.
//!
//! On Unix the tree is a process group. On Linux it also takes in the processes that have left the
//! group, by a mark in their environment, and what it uses can be read while it runs.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use wait4::{ResUse, Wait4};

#[cfg(target_os = "linux")]
use super::linux;
#[cfg(unix)]
use super::unix;

/// The environment variable that marks the processes of a tree. Each tree has a value of its own.
pub(super) const MARK: &str = "GRIDPROOF_RUN";

/// Dropping it kills every process in it.
pub(super) struct ProcessTree {
    /// The process that we started.
    leader: Child,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has a watchdog"))]
    mark: String,
    /// How the leader ended and its processor time, once the tree has been killed.
    end: Option<(ExitStatus, Duration)>,
}

/// What a tree is seen to use at one moment.
pub(super) struct Usage {
    /// All that it has used so far.
    pub(super) processor_time: Duration,
    /// Whether every thread is asleep or blocked. A thread that lacks only a free core is neither.
    pub(super) is_waiting: bool,
    /// Pages that its processes share count once for each.
    pub(super) resident_bytes: u64,
    pub(super) exceeds_its_memory: bool,
    pub(super) processes: usize,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        #[cfg(unix)]
        unix::prepare(command, &mark);
        let leader = command.env(MARK, &mark).spawn();
        #[cfg(unix)]
        match &leader {
            Ok(leader) => unix::watch(&mark, Some(leader)),
            Err(_) => unix::forget(&mark),
        }
        Ok(Self { leader: leader?, mark, end: None })
    }

    pub(super) fn pipes(&mut self) -> (ChildStdout, ChildStderr) {
        let pipes = self.leader.stdout.take().zip(self.leader.stderr.take());
        pipes.expect("both are piped, and taken once")
    }

    pub(super) fn leader_has_ended(&mut self) -> io::Result<bool> {
        #[cfg(unix)]
        return unix::has_ended(&self.leader);
        #[cfg(not(unix))]
        return Ok(self.leader.try_wait()?.is_some());
    }

    /// `None` where the system does not show it.
    pub(super) fn usage(&self, _most_bytes: u64) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return Some(linux::usage(&self.leader, &self.mark, _most_bytes));
        #[cfg(not(target_os = "linux"))]
        return None;
    }

    /// Kills every process that is still running. Returns how the leader ended, and the processor time
    /// that it and the children that it waited for have used.
    pub(super) fn end(&mut self) -> io::Result<(ExitStatus, Duration)> {
        if let Some(end) = self.end {
            return Ok(end);
        }
        #[cfg(target_os = "linux")]
        linux::kill_members(&self.leader, &self.mark);
        #[cfg(unix)]
        {
            unix::kill_group(&self.leader);
            unix::forget(&self.mark);
        }
        self.leader.kill()?;
        let ResUse { status, rusage } = self.leader.wait4()?;
        Ok(*self.end.insert((status, rusage.utime + rusage.stime)))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // There is work left here only when another error is already on its way.
        let _ = self.end();
    }
}
