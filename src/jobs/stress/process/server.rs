//! A process that stays, and runs a program once for each request.
//!
//! Its standard streams are the program's, so requests and replies go through two named pipes. A request
//! is any byte. A reply is `+` if the program has ended well, and `-` if it has failed. The server sends
//! one `+` of its own when it is ready.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::pipes::{Heard, Pipes, Stream};
use super::tree::ProcessTree;
use super::{Bounds, Ending, Run, TICK, scratch_file, spawn};
use crate::jobs::stress::StressError;

/// How long a server may take to get ready.
const START_UP: Duration = Duration::from_secs(20);

/// How often its memory is looked at, and whether a run has left a process behind.
const LOOK: Duration = Duration::from_millis(20);

pub(in crate::jobs::stress) struct Server {
    processes: ProcessTree,
    pipes: Pipes,
    stdin: File,
    requests: File,
    last_look: Instant,
    /// Holds the named pipes.
    _folder: TempDir,
}

impl Server {
    /// Starts `command`, with the paths of the two pipes as its last arguments. There is no server if
    /// that does not get ready.
    pub(in crate::jobs::stress) fn start(
        command: &mut Command,
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, StressError> {
        let folder = tempfile::tempdir().map_err(StressError::Io)?;
        let paths = ["requests", "replies"].map(|name| folder.path().join(name));
        // Not every Unix has a call for this that is safe to make.
        if !Command::new("mkfifo").args(&paths).status().is_ok_and(|status| status.success()) {
            return Ok(None);
        }
        // Opened for both reading and writing, a named pipe does not wait for its other end.
        let [requests, replies] = paths
            .each_ref()
            .map(|path| File::options().read(true).write(true).open(path).map_err(StressError::Io));
        let stdin = scratch_file().map_err(StressError::Io)?;
        let (processes, mut pipes) = spawn(command.args(paths), &stdin)?;
        pipes.add(Stream::Replies, replies?);
        let (requests, last_look) = (requests?, Instant::now());
        let mut server = Self { processes, pipes, stdin, requests, last_look, _folder: folder };
        let ready = server.await_reply(Bounds { elapsed: START_UP, ..bounds }, stop)?;
        Ok(ready.map(|_| server))
    }

    /// Has the program run on `input`. If it passes a bound or leaves a process behind, there is no run,
    /// and the server must be dropped. Time is measured by the wall's clock.
    pub(in crate::jobs::stress) fn run(
        &mut self,
        input: &[u8],
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Option<Run>, StressError> {
        self.request(input).map_err(StressError::Io)?;
        self.await_reply(bounds, stop)
    }

    fn request(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.rewind()?;
        self.stdin.write_all(input)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.requests.write_all(b"\n")
    }

    fn await_reply(
        &mut self,
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Option<Run>, StressError> {
        let (start, mut run) = (Instant::now(), Run { is_warm: true, ..Run::default() });
        let mut reply = None;
        loop {
            // What was written before the reply may still be in the other pipes.
            match self.pipes.listen(if reply.is_some() { Duration::ZERO } else { TICK }) {
                Heard::Chunk(Stream::Replies, bytes) => reply = bytes.first().copied(),
                Heard::Chunk(stream, bytes) => run.take(stream, &bytes, bounds),
                _ if reply.is_some() => break,
                _ if self.processes.leader_has_ended().map_err(StressError::Io)? => {
                    return Ok(None);
                }
                _ => {}
            }
            if stop.load(Ordering::Relaxed) {
                return Err(StressError::Interrupted);
            } else if run.flood(bounds).is_some()
                || start.elapsed() > bounds.elapsed
                || self.is_seen_to_overstep(bounds, reply.is_some())
            {
                return Ok(None);
            }
        }
        if reply != Some(b'+') {
            run.ending = Ending::Failure(ExitStatus::from_raw(1 << 8));
        }
        Ok(Some(Run { elapsed: start.elapsed(), ..run }))
    }

    /// Looks now and then whether the server has too much memory, or another process though it `is_idle`.
    fn is_seen_to_overstep(&mut self, bounds: Bounds, is_idle: bool) -> bool {
        if self.last_look.elapsed() < LOOK {
            return false;
        }
        self.last_look = Instant::now();
        let usage = self.processes.usage(bounds.memory);
        usage.is_some_and(|it| it.exceeds_its_memory || is_idle && it.processes > 1)
    }
}
