//! The members of a process tree and what they use, from `/proc`.

use std::ffi::OsStr;
use std::fs;
use std::process::Child;
use std::time::Duration;

use procfs::process::Process;
use procfs::{Current, LoadAverage};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, test_kill_process, waitid,
};

use super::tree::{MARK, Usage};

/// A process that still runs.
struct Member {
    id: i32,
    /// One of its threads that still runs. An ended main thread shows no memory or environment.
    thread: Process,
    resident_bytes: u64,
    /// The processor time of its threads and of the children that it has waited for, in clock ticks.
    ticks: u64,
    is_runnable: bool,
}

/// The living processes in the leader's group, with its mark, or with a parent among those.
fn members(leader: &Child, mark: &str) -> Vec<Member> {
    // Ids count upwards and wrap, so only those since the leader's need a closer look.
    let first = leader.id().cast_signed();
    let newest = LoadAverage::current().ok().map(|load| load.latest_pid.cast_signed());
    let wrapped_to = newest.filter(|&newest| newest < first).unwrap_or(0);
    let entries = fs::read_dir("/proc").into_iter().flatten();
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());

    let mut members: Vec<Member> = Vec::new();
    for id in ids.filter(|&id: &i32| id >= first || id <= wrapped_to) {
        let Some((thread, stat)) = running_thread(id) else { continue };
        let is_marked = || {
            thread
                .environ()
                .is_ok_and(|all| all.get(OsStr::new(MARK)).is_some_and(|value| value == mark))
        };
        if [id, stat.pgrp].contains(&first)
            || members.iter().any(|it| it.id == stat.ppid)
            || is_marked()
        {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).cast_unsigned();
            let is_runnable =
                stat.state == 'R' || stat.num_threads > 1 && has_runnable_thread(&thread);
            let resident_bytes = stat.rss * procfs::page_size();
            members.push(Member { id, thread, resident_bytes, ticks, is_runnable });
        }
    }
    members
}

fn running_thread(id: i32) -> Option<(Process, procfs::process::Stat)> {
    let running = |id| {
        let thread = Process::new(id).ok()?;
        let stat = thread.stat().ok().filter(|stat| !matches!(stat.state, 'Z' | 'X'))?;
        Some((thread, stat))
    };
    running(id).or_else(|| {
        Process::new(id).ok()?.tasks().ok()?.flatten().find_map(|task| running(task.tid))
    })
}

fn has_runnable_thread(process: &Process) -> bool {
    let mut threads = process.tasks().into_iter().flatten().flatten();
    threads.any(|thread| thread.stat().is_ok_and(|stat| stat.state == 'R'))
}

pub(super) fn usage(leader: &Child, mark: &str, most_bytes: u64) -> Usage {
    let found = members(leader, mark);
    let ticks: u64 = found.iter().map(|member| member.ticks).sum();
    let exceeds = |members: &[Member]| {
        members.iter().map(|member| member.resident_bytes).sum::<u64>() > most_bytes
            && (members.len() == 1 || shared_out(members) > most_bytes)
    };
    // Members are read one after another. If some end meanwhile, their share of the pages is counted
    // again in the others, so an excess must outlast a few readings.
    let lasts = || found.len() == 1 || (0..2).all(|_| exceeds(&members(leader, mark)));
    Usage {
        processor_time: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
        is_waiting: !found.is_empty() && !found.iter().any(|member| member.is_runnable),
        resident_bytes: found.iter().map(|member| member.resident_bytes).sum(),
        exceeds_its_memory: exceeds(&found) && lasts(),
        processes: found.len(),
    }
}

/// The bytes that `members` hold together.
fn shared_out(members: &[Member]) -> u64 {
    // A fork shares its parent's pages, and both count them as resident. The proportional size counts
    // each page once, but is slow to read.
    let proportional = |member: &Member| {
        let rollup = member.thread.smaps_rollup().ok()?.memory_map_rollup;
        rollup.iter().next()?.extension.map.get("Pss").copied()
    };
    // One that has ended since it was listed holds nothing.
    let unreadable =
        |member: &Member| if member.thread.is_alive() { member.resident_bytes } else { 0 };
    members.iter().map(|it| proportional(it).unwrap_or_else(|| unreadable(it))).sum()
}

/// Whether the leader has ended, and every process that is younger is one of our own or gone. That
/// is true after nearly every run, and far quicker to see than who the members are.
fn has_left_nobody(leader: &Child) -> bool {
    const FEW: u32 = 16;
    let is_ours = |id: u32| {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let is_gone = |id| test_kill_process(id) == Err(Errno::SRCH);
        Pid::from_raw(id.cast_signed())
            .is_some_and(|id| is_gone(id) || waitid(WaitId::Pid(id), options).is_ok())
    };
    let newest = || LoadAverage::current().ok().map(|load| load.latest_pid);
    // One that is gone may have started another meanwhile, so the newest id is read again.
    super::unix::has_ended(leader).unwrap_or(false)
        && newest().is_some_and(|last| {
            (leader.id()..leader.id() + FEW).contains(&last)
                && (leader.id() + 1..=last).all(is_ours)
                && newest() == Some(last)
        })
}

/// Kills again and again until none is left, because a member may start another while it is being killed.
pub(super) fn kill_members(leader: &Child, mark: &str) {
    if has_left_nobody(leader) {
        return;
    }
    for _ in 0..500 {
        let members = members(leader, mark);
        if members.is_empty() {
            return;
        }
        super::unix::kill_group(leader);
        for id in members.iter().filter_map(|member| Pid::from_raw(member.id)) {
            // It fails only if the member has ended by itself.
            let _ = kill_process(id, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
