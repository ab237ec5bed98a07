//! The members of a process tree and their memory, from `/proc`.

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

use super::tree::MARK;

/// A process that still runs.
struct Member {
    id: i32,
    /// One of its threads that still runs. An ended main thread shows no memory or environment.
    thread: Process,
    resident_bytes: u64,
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
            members.push(Member { id, thread, resident_bytes: stat.rss * procfs::page_size() });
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

pub(super) fn holds_more_than(leader: &Child, mark: &str, limit: u64) -> bool {
    // Members are read one after another. If some end meanwhile, their share of the pages is counted
    // again in the others, so an excess must outlast a few readings.
    const READINGS: usize = 3;
    for _ in 0..READINGS {
        let members = members(leader, mark);
        if members.iter().map(|member| member.resident_bytes).sum::<u64>() <= limit {
            return false;
        } else if members.len() == 1 {
            break;
        } else if shared_out(&members) <= limit {
            return false;
        }
    }
    true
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
