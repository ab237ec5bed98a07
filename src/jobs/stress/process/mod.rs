//! One run of somebody's program, within bounds, with nothing of it left afterwards.

mod clock;
#[cfg(target_os = "linux")]
mod linux;
mod pipes;
#[cfg(unix)]
mod server;
mod tree;
#[cfg(unix)]
mod unix;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use self::clock::Clock;
use self::pipes::{Heard, Pipes, Stream};
#[cfg(unix)]
pub(super) use self::server::Server;
use self::tree::ProcessTree;
use super::StressError;
use crate::support::text::shown;
use crate::support::units::{shown_size, shown_time};

/// The stack that a program gets. Judges give about as much as the memory limit.
pub(super) const STACK_BYTES: u64 = 512 << 20;

/// The stack that a program gets instead, if the system allows no more.
pub(super) fn lowered_stack() -> Option<u64> {
    #[cfg(unix)]
    return unix::lowered_stack();
    #[cfg(not(unix))]
    return None;
}

/// How often the clock, the memory and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(4);

/// How long to wait for the pipes to close, should a process have got away with them.
const GRACE: Duration = Duration::from_millis(200);

/// Debugging output is allowed, but not without end.
pub(super) const MOST_STDERR: u64 = 256 << 20;

/// A program that runs out of time with more than this written is flooding, however slowly.
const STDERR_FLOOD: u64 = 1 << 20;

/// What a run may use before it is killed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    /// Processor time, of all the program's processes together.
    pub(super) time: Duration,
    /// The same, with the time that it sleeps or waits.
    pub(super) elapsed: Duration,
    /// Resident bytes, of all the program's processes together.
    pub(super) memory: u64,
    /// Bytes of standard output.
    pub(super) output: usize,
}

impl Bounds {
    /// Bounds in which waiting counts like work.
    pub(super) const fn new(time: Duration, memory: u64, output: usize) -> Self {
        Self { time, elapsed: time, memory, output }
    }
}

/// How a run ended: by itself, or at one of its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Success,
    /// It exited with another status than 0, or died of a signal.
    Failure(ExitStatus),
    Time(Duration),
    Memory(u64),
    Stdout,
    Stderr,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: HeadAndTail,
    /// The time that it ran, slept or waited. The wait for a free core is left out where it is known.
    pub(super) elapsed: Duration,
    pub(super) processor_time: Duration,
    /// The most resident bytes that were seen.
    pub(super) memory: u64,
    /// Whether it moved on in its standard input. It can also read that without doing so, by mapping
    /// it or by opening `/dev/stdin`.
    pub(super) has_consumed_input: bool,
    /// Whether a server ran it. Then only its output and its time are known, and whether it failed.
    pub(super) is_warm: bool,
}

/// The first and the last bytes of a stream of any length.
#[derive(Clone, Debug, Default)]
pub(super) struct HeadAndTail {
    pub(super) head: Vec<u8>,
    pub(super) tail: Vec<u8>,
    pub(super) length: u64,
}

impl HeadAndTail {
    const KEPT: usize = 8 << 10;

    fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        self.head.extend(bytes.iter().take(Self::KEPT - self.head.len()));
        self.tail.extend_from_slice(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(Self::KEPT));
    }
}

/// Only Unix has the named pipes that a server needs.
#[cfg(not(unix))]
pub(super) enum Server {}

#[cfg(not(unix))]
impl Server {
    pub(super) fn start(
        _: &mut Command,
        _: Bounds,
        _: &AtomicBool,
    ) -> Result<Option<Self>, StressError> {
        Ok(None)
    }

    pub(super) fn run(
        &mut self,
        _: &[u8],
        _: Bounds,
        _: &AtomicBool,
    ) -> Result<Option<Run>, StressError> {
        match *self {}
    }
}

/// Runs `command` on `input` until it ends, passes a bound, or `stop` is set.
pub(super) fn run(
    command: &mut Command,
    input: &[u8],
    bounds: Bounds,
    stop: &AtomicBool,
) -> Result<Run, StressError> {
    // A file, as judges give: it cannot fill up like a pipe that the program never reads.
    let mut stdin = scratch_file().map_err(StressError::Io)?;
    stdin.write_all(input).and_then(|()| stdin.rewind()).map_err(StressError::Io)?;
    let start = Instant::now();
    let (mut processes, mut pipes) = spawn(command, &stdin)?;
    let mut run = Run::default();
    let (mut clock, mut has_yielded) = (Clock::started_at(start), false);
    let bound_reached = loop {
        match pipes.listen(TICK) {
            Heard::Chunk(stream, bytes) => run.take(stream, &bytes, bounds),
            // The pipes close a moment before the process can be waited for.
            Heard::End if !std::mem::replace(&mut has_yielded, true) => thread::yield_now(),
            Heard::End => thread::sleep((start.elapsed() / 50).min(TICK)),
            Heard::Nothing => {}
        }
        if stop.load(Ordering::Relaxed) {
            return Err(StressError::Interrupted);
        } else if run.flood(bounds).is_some()
            || processes.leader_has_ended().map_err(StressError::Io)?
        {
            break None;
        } else if clock.since_last_look() >= TICK {
            let usage = processes.usage(bounds.memory);
            clock.look(usage.as_ref());
            run.memory = run.memory.max(usage.as_ref().map_or(0, |it| it.resident_bytes));
            if usage.is_some_and(|usage| usage.exceeds_its_memory) {
                break Some(Ending::Memory(bounds.memory));
            } else if clock.processor_time > bounds.time || clock.elapsed() > bounds.elapsed {
                let is_flooding = run.stderr.length > STDERR_FLOOD;
                break Some(if is_flooding { Ending::Stderr } else { Ending::Time(bounds.time) });
            }
        }
    };

    let (status, processor_time) = processes.end().map_err(StressError::Io)?;
    clock.stop(processor_time);
    (run.elapsed, run.processor_time) = (clock.elapsed(), clock.processor_time);
    let deadline = Instant::now() + GRACE;
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Heard::Chunk(stream, bytes) = pipes.listen(left)
    {
        run.take(stream, &bytes, bounds);
    }
    let by_itself = if status.success() { Ending::Success } else { Ending::Failure(status) };
    let too_late = (run.processor_time > bounds.time).then_some(Ending::Time(bounds.time));
    run.ending = run.flood(bounds).or(bound_reached).or(too_late).unwrap_or(by_itself);
    run.has_consumed_input = stdin.stream_position().map_err(StressError::Io)? > 0;
    Ok(run)
}

fn spawn(command: &mut Command, stdin: &File) -> Result<(ProcessTree, Pipes), StressError> {
    let stdin = stdin.try_clone().map_err(StressError::Io)?;
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut processes = ProcessTree::spawn(command)
        .map_err(|error| StressError::Start { program: shown(command.get_program()), error })?;
    let pipes = Pipes::new(processes.pipes()).map_err(StressError::Io)?;
    Ok((processes, pipes))
}

/// A file with no name. On Linux it is in memory, where it is made several times as fast.
fn scratch_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    return tempfile::tempfile();
}

impl Run {
    /// Completes "the program …", and tells the two ways to run out of time apart.
    pub(super) fn how_it_ended(&self) -> String {
        match self.ending {
            Ending::Time(limit) if self.processor_time > limit => {
                format!("used more than {} of processor time", shown_time(limit))
            }
            Ending::Time(limit) => format!(
                "did not end within {}: it slept or waited, and was stopped after {:.1} s",
                shown_time(limit),
                self.elapsed.as_secs_f64()
            ),
            ending => ending.to_string(),
        }
    }

    fn take(&mut self, stream: Stream, bytes: &[u8], bounds: Bounds) {
        match stream {
            Stream::Stdout => {
                self.stdout.extend(bytes.iter().take(bounds.output + 1 - self.stdout.len()))
            }
            _ => self.stderr.push(bytes),
        }
    }

    fn flood(&self, bounds: Bounds) -> Option<Ending> {
        let stdout = (self.stdout.len() > bounds.output).then_some(Ending::Stdout);
        stdout.or((self.stderr.length > MOST_STDERR).then_some(Ending::Stderr))
    }
}

/// Completes "the program …".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Success => write!(f, "ended normally"),
            Self::Failure(status) => {
                write!(f, "ended with {}", status.to_string().replacen(':', "", 1))
            }
            Self::Time(limit) => write!(f, "did not end within {}", shown_time(*limit)),
            Self::Memory(limit) => write!(f, "used more than {}", shown_size(*limit)),
            Self::Stdout => write!(f, "wrote far more than any answer needs"),
            Self::Stderr => {
                write!(f, "wrote to standard error without end")
            }
        }
    }
}

/// The signal that a process died of.
pub(crate) fn signal(_status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(&_status);
    #[cfg(not(unix))]
    return None;
}
