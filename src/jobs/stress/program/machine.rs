//! The virtual machines that run programs, and what they need for themselves.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use crate::jobs::stress::process::Run;
use crate::model::Runtime;

#[derive(Debug)]
pub(super) struct Machine {
    /// The names of its executables, without a version.
    names: &'static [&'static str],
    /// Which of a judge's limits its programs get.
    pub(super) runtime: Runtime,
    /// What it holds beside the program's data, with the stack in full use.
    pub(super) own_memory: u64,
    /// The processor time that is allowed for its start, where that has not been measured.
    pub(super) start_up: Duration,
    heap: Option<Heap>,
}

/// Without a limit on its heap, a machine may collect no garbage until it holds far more than it needs.
#[derive(Debug)]
struct Heap {
    /// The option that sets the limit, from a number of kibibytes.
    option: fn(u64) -> String,
    /// What the machine prints when the limit is reached.
    message: &'static str,
}

const NATIVE: Machine = Machine {
    names: &[],
    runtime: Runtime::Native,
    own_memory: 0,
    start_up: Duration::ZERO,
    heap: None,
};

/// Judges that give Java more time do so for JavaScript and C# as well.
const MANAGED: Machine = Machine {
    runtime: Runtime::Java,
    own_memory: 160 << 20,
    start_up: Duration::from_millis(200),
    ..NATIVE
};

const MACHINES: [Machine; 5] = [
    Machine {
        names: &["java"],
        heap: Some(Heap {
            option: |kibibytes| format!("-Xmx{kibibytes}k"),
            message: "java.lang.OutOfMemoryError: Java heap space",
        }),
        ..MANAGED
    },
    Machine {
        names: &["node", "nodejs"],
        heap: Some(Heap {
            option: |kibibytes| format!("--max-old-space-size={}", kibibytes >> 10),
            message: "JavaScript heap out of memory",
        }),
        ..MANAGED
    },
    Machine { names: &["mono", "dotnet"], own_memory: 64 << 20, ..MANAGED },
    Machine { names: &["python", "py"], runtime: Runtime::Python, ..NATIVE },
    Machine { names: &["pypy"], runtime: Runtime::Python, ..MANAGED },
];

impl Machine {
    pub(super) fn of(executable: &OsStr) -> &'static Self {
        let name = Path::new(executable).file_stem().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(|it: char| it.is_ascii_digit());
        MACHINES.iter().find(|it| it.names.contains(&name)).unwrap_or(&NATIVE)
    }

    /// The option that holds its heap to `bytes`. The limit cannot be below the heap's first size.
    pub(super) fn heap_option(&self, bytes: u64) -> Option<String> {
        self.heap.as_ref().map(|heap| (heap.option)((bytes >> 10).clamp(16 << 10, 64 << 20)))
    }

    /// If that happens in a thread of the program's own, it may still exit with status 0.
    pub(super) fn ran_out_of_heap(&self, run: &Run) -> bool {
        let is_told = |it: &Heap| memchr::memmem::find(&run.stderr.tail, it.message.as_bytes());
        self.heap.as_ref().and_then(is_told).is_some()
    }
}
