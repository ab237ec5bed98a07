//! What a program writes, a chunk at a time. A flood waits until it is asked for.

use std::io::{self, Read};
use std::process::{ChildStderr, ChildStdout};
use std::time::Duration;

const CHUNK_BYTES: usize = 32 << 10;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Stdout,
    Stderr,
    /// What a server says of its runs.
    #[cfg(unix)]
    Replies,
}

pub(super) enum Heard {
    Chunk(Stream, Vec<u8>),
    Nothing,
    /// Both pipes have been closed.
    End,
}

/// The next bytes of `pipe`, or `None` at its end.
fn chunk(pipe: &mut impl Read) -> Option<Vec<u8>> {
    let mut buffer = [0; CHUNK_BYTES];
    match pipe.read(&mut buffer) {
        Ok(length @ 1..) => Some(buffer[..length].to_vec()),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Some(Vec::new()),
        _ => None,
    }
}

/// The pipes that are still open. Threads to read them would cost a good part of a short run.
#[cfg(unix)]
pub(super) struct Pipes(Vec<(Stream, std::fs::File)>);

#[cfg(unix)]
impl Pipes {
    pub(super) fn new((stdout, stderr): (ChildStdout, ChildStderr)) -> io::Result<Self> {
        let file = |pipe: std::os::fd::OwnedFd| pipe.into();
        Ok(Self(vec![(Stream::Stdout, file(stdout.into())), (Stream::Stderr, file(stderr.into()))]))
    }

    pub(super) fn add(&mut self, stream: Stream, pipe: std::fs::File) {
        self.0.push((stream, pipe));
    }

    /// Waits for at most `time`.
    pub(super) fn listen(&mut self, time: Duration) -> Heard {
        use rustix::event::{PollFd, PollFlags, poll};
        while !self.0.is_empty() {
            let mut polled: Vec<_> =
                self.0.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
            // A signal that cuts the wait short leaves no pipe ready.
            let _ = poll(&mut polled, time.try_into().ok().as_ref());
            let Some(ready) = polled.iter().position(|it| !it.revents().is_empty()) else {
                return Heard::Nothing;
            };
            let (stream, mut pipe) = self.0.remove(ready);
            if let Some(bytes) = chunk(&mut pipe) {
                // The other pipe goes first next time, so that a flood does not drown it.
                self.0.push((stream, pipe));
                return Heard::Chunk(stream, bytes);
            }
        }
        Heard::End
    }
}

/// Without `poll`, each pipe is read by a thread.
#[cfg(not(unix))]
pub(super) struct Pipes(std::sync::mpsc::Receiver<Heard>);

#[cfg(not(unix))]
impl Pipes {
    pub(super) fn new((stdout, stderr): (ChildStdout, ChildStderr)) -> io::Result<Self> {
        let (sender, receiver) = std::sync::mpsc::sync_channel(16);
        let pipes: [(_, Box<dyn Read + Send>); 2] =
            [(Stream::Stdout, Box::new(stdout)), (Stream::Stderr, Box::new(stderr))];
        for (stream, mut pipe) in pipes {
            let sender = sender.clone();
            let forward = move |bytes| sender.send(Heard::Chunk(stream, bytes)).ok();
            std::thread::Builder::new()
                .spawn(move || std::iter::from_fn(|| chunk(&mut pipe)).try_for_each(forward))?;
        }
        Ok(Self(receiver))
    }

    /// Waits for at most `time`.
    pub(super) fn listen(&mut self, time: Duration) -> Heard {
        self.0.recv_timeout(time).unwrap_or_else(|error| match error {
            std::sync::mpsc::RecvTimeoutError::Timeout => Heard::Nothing,
            std::sync::mpsc::RecvTimeoutError::Disconnected => Heard::End,
        })
    }
}
