//! Process groups and resource limits, and a watchdog for the case that we are killed ourselves.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Once};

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
    watch(mark, None);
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

/// `$1` is the name of the mark. A line is `+ MARK:GROUP` or `- MARK`, and the group may be unknown yet.
const SCRIPT: &str = r#"
trees=
while read -r sign new; do
    others=
    for tree in $trees; do [ "${tree%:*}" = "${new%:*}" ] || others="$others $tree"; done
    trees=$others
    [ "$sign" = - ] || trees="$trees $new"
done
for tree in $trees; do
    [ -z "${tree#*:}" ] || kill -s KILL -- "-${tree#*:}"
    for file in $(grep -lsxzF "$1=${tree%:*}" /proc/[0-9]*/environ); do
        id=${file#/proc/}
        kill -s KILL "${id%/environ}"
    done
done
"#;

/// A shell that outlives us. It learns of each tree through a pipe, which the system closes however we
/// end, and then kills those that are left. Asking the kernel for that would take `unsafe` code between
/// fork and exec, and would reach only the leaders.
static WATCHDOG: LazyLock<io::Result<Child>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "gridproof-watchdog", MARK]).current_dir("/").process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
});

/// Names the tree with this `mark` to the watchdog, with its `leader` if that has started.
pub(super) fn watch(mark: &str, leader: Option<&Child>) {
    let group = leader.map(|it| it.id().to_string()).unwrap_or_default();
    tell_watchdog(&format!("+ {mark}:{group}\n"));
}

/// Tells the watchdog that the tree with this `mark` has ended.
pub(super) fn forget(mark: &str) {
    tell_watchdog(&format!("- {mark}\n"));
}

/// A short write to a pipe is atomic, so threads need no lock.
fn tell_watchdog(line: &str) {
    // Without a watchdog the runs are as sound, so its failure is no reason to stop them.
    let pipe = WATCHDOG.as_ref().ok().and_then(|shell| shell.stdin.as_ref());
    let _ = pipe.map(|mut pipe| pipe.write_all(line.as_bytes()));
}
