//! A process and all that it starts, as far as the system lets us follow them.
//!
//! On Unix the family is a process group. On Linux it also takes in those that have left the group,
//! by a mark in their environment, and its memory can be read.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};

/// The variable that marks a family's processes.
const MARK: &str = "GRIDPROOF_RUN";

/// Dropping it ends every member.
pub(super) struct ProcessTree {
    leader: Child,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux shows environments")
    )]
    mark: String,
    status: Option<ExitStatus>,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        #[cfg(unix)]
        unix::prepare(command);
        Ok(Self { leader: command.env(MARK, &mark).spawn()?, mark, status: None })
    }

    pub(super) fn pipes(&mut self) -> (ChildStdout, ChildStderr) {
        self.leader
            .stdout
            .take()
            .zip(self.leader.stderr.take())
            .expect("both are piped, and taken once")
    }

    pub(super) fn leader_has_ended(&mut self) -> io::Result<bool> {
        #[cfg(unix)]
        return unix::has_ended(&self.leader);
        #[cfg(not(unix))]
        return Ok(self.leader.try_wait()?.is_some());
    }

    /// Zero where it cannot be known.
    pub(super) fn resident_bytes(&self) -> u64 {
        #[cfg(target_os = "linux")]
        return linux::members(&self.leader, &self.mark)
            .iter()
            .map(|member| member.resident_bytes)
            .sum();
        #[cfg(not(target_os = "linux"))]
        return 0;
    }

    /// Kills every member that is still running, and returns how the leader ended.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        #[cfg(target_os = "linux")]
        linux::kill_members(&self.leader, &self.mark);
        #[cfg(unix)]
        unix::kill_group(&self.leader);
        self.leader.kill()?;
        Ok(*self.status.insert(self.leader.wait()?))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Only reached with work to do when another error is already on its way.
        let _ = self.end();
    }
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::Once;

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group,
        setrlimit, waitid,
    };

    use crate::jobs::stress::process::STACK_BYTES;

    pub(super) fn prepare(command: &mut Command) {
        // Children inherit our limits. Where one can't be changed, they run with it as it is.
        static LIMITS: Once = Once::new();
        LIMITS.call_once(|| {
            let stack = getrlimit(Resource::Stack);
            let wanted = STACK_BYTES.min(stack.maximum.unwrap_or(u64::MAX));
            let _ = setrlimit(
                Resource::Stack,
                Rlimit { current: stack.current.map(|now| now.max(wanted)), ..stack },
            );
            // Shrinking a crash would otherwise leave hundreds of core files.
            let _ =
                setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });
        });
        command.process_group(0);
    }

    /// The leader is not reaped, so its id stays ours until its group has been killed.
    pub(super) fn has_ended(leader: &Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(leader)), options)?.is_some())
    }

    pub(super) fn kill_group(leader: &Child) {
        // It fails only if nobody is left.
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::process::Child;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::MARK;

    pub(super) struct Member {
        id: u32,
        pub(super) resident_bytes: u64,
    }

    /// The living processes in the leader's group, with its mark, or with a parent among those.
    pub(super) fn members(leader: &Child, mark: &str) -> Vec<Member> {
        // Ids count upwards and wrap, so only those since the leader's need a closer look.
        let first = leader.id();
        let newest = fs::read_to_string("/proc/loadavg")
            .ok()
            .and_then(|text| text.split_whitespace().last()?.parse().ok());
        let wrapped_to = newest.filter(|&newest| newest < first).unwrap_or(0);
        let ids = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let marked = format!("{MARK}={mark}");

        let mut members: Vec<Member> = Vec::new();
        for id in ids.filter(|&id: &u32| id >= first || id <= wrapped_to) {
            let Some([parent, group, pages]) = living(id) else { continue };
            let environment = || fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
            if [id, group].contains(&first)
                || members.iter().any(|member| member.id == parent)
                || environment()
                    .split(|&byte| byte == 0)
                    .any(|variable| variable == marked.as_bytes())
            {
                members.push(Member {
                    id,
                    resident_bytes: u64::from(pages) * rustix::param::page_size() as u64,
                });
            }
        }
        members
    }

    /// A process's parent, group and resident pages, unless it has ended.
    fn living(id: u32) -> Option<[u32; 3]> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let after_name = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse().ok();
        (*fields.first()? != "Z").then_some([number(1)?, number(2)?, number(21)?])
    }

    /// Repeats, because a member may start another while it is being killed.
    pub(super) fn kill_members(leader: &Child, mark: &str) {
        for _ in 0..500 {
            let members = members(leader, mark);
            if members.is_empty() {
                return;
            }
            super::unix::kill_group(leader);
            for id in members.iter().filter_map(|member| Pid::from_raw(member.id.cast_signed())) {
                // It fails only if the member has ended by itself.
                let _ = kill_process(id, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
