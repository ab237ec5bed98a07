//! Process groups and resource limits, and a watchdog for the case that we are killed ourselves.

use std::cell::RefCell;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Once;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};

use super::STACK_BYTES;
use super::tree::MARK;

/// Makes `command` the leader of a new group, with a judge's limits, and names it to the watchdog.
pub(super) fn prepare(command: &mut Command, mark: &str) {
    // Children inherit our limits. Where one can't be changed, they run with it as it is.
    static LIMITS: Once = Once::new();
    LIMITS.call_once(|| {
        let (stack, wanted) = (getrlimit(Resource::Stack), lowered_stack().unwrap_or(STACK_BYTES));
        let _ = setrlimit(
            Resource::Stack,
            Rlimit { current: stack.current.map(|now| now.max(wanted)), ..stack },
        );
        // Shrinking a crash would otherwise leave hundreds of core files.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });
    });
    command.process_group(0);
    tell_watchdog(mark);
}

/// The stack that programs get, if the system's hard limit keeps it below [`STACK_BYTES`].
pub(super) fn lowered_stack() -> Option<u64> {
    getrlimit(Resource::Stack).maximum.filter(|&most| most < STACK_BYTES)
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

/// A shell that outlives us. It reads a line for each run from a pipe, which the system closes however
/// we end, and then kills the tree of the last line. Asking the kernel for that would take `unsafe`
/// code between fork and exec, and would reach only the leader.
struct Watchdog(Child);

/// `$1` is the name of the mark.
const WATCHDOG: &str = r#"
while read -r new_mark new_group; do mark=$new_mark group=$new_group; done
[ -z "$mark" ] && exit
[ -z "$group" ] || kill -s KILL -- "-$group"
for file in $(grep -lsxzF "$1=$mark" /proc/[0-9]*/environ); do
    id=${file#/proc/}
    kill -s KILL "${id%/environ}"
done
"#;

impl Watchdog {
    fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG, "gridproof-watchdog", MARK]).current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its pipe first, and that ends it.
        let _ = self.0.wait();
    }
}

/// Gives this thread's watchdog the mark of the tree that is running and, once known, its group. An
/// empty line says that none is.
pub(super) fn tell_watchdog(line: &str) {
    thread_local! {
        static WATCHDOG: RefCell<Option<Watchdog>> = RefCell::new(Watchdog::start().ok());
    }
    // Without a watchdog the runs are as sound, so its failure is no reason to stop them.
    WATCHDOG.with_borrow_mut(|watchdog| {
        let pipe = watchdog.as_mut().and_then(|Watchdog(shell)| shell.stdin.as_mut());
        let _ = pipe.map(|pipe| pipe.write_all(format!("{line}\n").as_bytes()));
    });
}
