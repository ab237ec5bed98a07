//! Numbered jobs on several threads, with their results in order and memory bounded.
//!
//! The threads and channels are kept out of the generic functions, so that they are compiled once.
//!
//! rayon would not replace this module. It has no ordered stream of results with bounded memory, which
//! `solve` and `verify` need, and [`collect`] alone is shorter than setting up a pool for `--threads`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{panic, thread};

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
    let queues = Vec::from_iter((0..threads).map(|_| Mutex::new(VecDeque::new())));
    let work = |first: usize, announce: &dyn Fn() -> bool| {
        let results = (first as u64..jobs).step_by(threads as usize).map(worker());
        for result in results {
            locked(&queues[first]).push_back(result);
            if !announce() {
                break;
            }
        }
    };
    let mut outcome = Ok(());
    take_turns(queues.len(), &work, &mut |thread| {
        let result = locked(&queues[thread]).pop_front();
        outcome = commit(result.expect("it was announced"));
        outcome.is_ok()
    });
    outcome
}

/// The work of the thread with this index. It announces each result, and ends once that returns false.
type Producer<'a> = dyn Fn(usize, &dyn Fn() -> bool) + Sync + 'a;

/// Calls `take` with each thread's index in turn, once that has announced a result, until a thread has
/// no more or `take` returns false.
fn take_turns(threads: usize, work: &Producer<'_>, take: &mut dyn FnMut(usize) -> bool) {
    thread::scope(|scope| {
        let start = |index| {
            let (sender, receiver) = mpsc::sync_channel(LEAD);
            scope.spawn(move || work(index, &|| sender.send(()).is_ok()));
            receiver
        };
        let receivers = Vec::from_iter((0..threads).map(start));
        for (index, receiver) in receivers.iter().enumerate().cycle() {
            if receiver.recv().is_err() || !take(index) {
                break;
            }
        }
    });
}

/// The results of jobs `0..jobs`. A thread takes the next job whenever it is free, so the jobs may
/// differ widely in length.
pub(crate) fn collect<T: Send>(
    threads: usize,
    jobs: u64,
    work: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let results = Vec::from_iter((0..jobs).map(|_| Mutex::new(None)));
    for_each(threads, jobs, &|job| {
        let result = work(job);
        *locked(&results[job as usize]) = Some(result);
    });
    results.iter().map(|result| locked(result).take().expect("every job has run")).collect()
}

fn for_each(threads: usize, jobs: u64, work: &(dyn Fn(u64) + Sync)) {
    let next = AtomicU64::new(0);
    let take_jobs = || {
        while let Some(job) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs) {
            work(job);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(threads as u64) {
            scope.spawn(take_jobs);
        }
        take_jobs();
    });
}

/// Locks `mutex`, even if a thread has panicked with it. That panic is then the one to be reported.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The result of `work`, unless `is_over` says so first. A panic in it is passed on.
pub(crate) fn awaited<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    mut is_over: impl FnMut() -> bool,
) -> Option<T> {
    const TICK: Duration = Duration::from_millis(10);
    if is_over() {
        return None;
    }
    // Nothing is sent: the channel closes when the work ends, however it ends.
    let (running, ended) = mpsc::channel::<()>();
    let worker = thread::spawn(move || {
        let _running = running;
        work()
    });
    while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
        if is_over() {
            return None;
        }
    }
    Some(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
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
