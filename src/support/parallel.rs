//! Numbered jobs on several threads, with their results in order and memory bounded.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

/// How many finished results of one thread may wait for their turn.
const LEAD: usize = 8;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

/// Runs jobs `0..jobs` and gives each result to `commit` in that order, until it fails.
///
/// Every thread calls `worker` once, so the closure that it returns can own buffers.
pub(crate) fn in_order<T: Send, E, W: FnMut(u64) -> T>(
    threads: usize,
    jobs: u64,
    worker: impl Fn() -> W + Sync,
    mut commit: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let threads = jobs.min(threads as u64);
    if threads <= 1 {
        return (0..jobs).map(worker()).try_for_each(commit);
    }
    thread::scope(|scope| {
        let start = |first| {
            let (sender, receiver) = mpsc::sync_channel(LEAD);
            let worker = &worker;
            // Sending fails once `commit` has failed, and that ends the thread.
            scope.spawn(move || {
                (first..jobs)
                    .step_by(threads as usize)
                    .map(worker())
                    .try_for_each(|result| sender.send(result))
                    .is_ok()
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        receivers
            .iter()
            .cycle()
            .map_while(|receiver| receiver.recv().ok())
            .try_for_each(&mut commit)
    })
}

/// The results of jobs `0..jobs`. A thread takes the next job whenever it is free, so the jobs may
/// differ widely in length.
pub(crate) fn collect<T: Send>(
    threads: usize,
    jobs: u64,
    work: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let (next, results) = (AtomicU64::new(0), Mutex::new(Vec::new()));
    let take_jobs = || {
        while let Some(job) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs) {
            let result = work(job);
            results.lock().expect("a push does not panic").push((job, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(threads as u64) {
            scope.spawn(take_jobs);
        }
        take_jobs();
    });
    let mut results = results.into_inner().expect("a push does not panic");
    results.sort_unstable_by_key(|&(job, _)| job);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_error_ends_endless_work() {
        for threads in 1..6 {
            for (jobs, expected) in [(0, 0), (3, 3), (47, 47), (u64::MAX, 100)] {
                let mut seen = Vec::new();
                let commit = |job| {
                    seen.push(job);
                    if seen.len() < 100 { Ok(()) } else { Err("enough") }
                };
                let result = in_order(threads, jobs, || |job| job, commit);
                assert_eq!(seen, (0..expected).collect::<Vec<_>>());
                assert_eq!(result.is_err(), expected == 100);
            }
        }
    }
}
