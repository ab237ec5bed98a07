//! A process and all that it starts, as far as the system lets us follow them.
//!
//! On Unix the tree is a process group. On Linux it also takes in the processes that have left the
//! group, by a mark in their environment, and its memory can be read.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};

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
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux shows environments")
    )]
    mark: String,
    /// How the leader ended, once the tree has been killed.
    status: Option<ExitStatus>,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        #[cfg(unix)]
        unix::prepare(command, &mark);
        let leader = command.env(MARK, &mark).spawn()?;
        #[cfg(unix)]
        unix::tell_watchdog(&format!("{mark} {}", leader.id()));
        Ok(Self { leader, mark, status: None })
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

    /// Whether the processes together hold more than `limit` bytes. False where that cannot be known.
    pub(super) fn holds_more_than(&self, _limit: u64) -> bool {
        #[cfg(target_os = "linux")]
        return linux::holds_more_than(&self.leader, &self.mark, _limit);
        #[cfg(not(target_os = "linux"))]
        return false;
    }

    /// Kills every process that is still running, and returns how the leader ended.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        #[cfg(target_os = "linux")]
        linux::kill_members(&self.leader, &self.mark);
        #[cfg(unix)]
        {
            unix::kill_group(&self.leader);
            unix::tell_watchdog("");
        }
        self.leader.kill()?;
        Ok(*self.status.insert(self.leader.wait()?))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // There is work left here only when another error is already on its way.
        let _ = self.end();
    }
}
