//! A program under test: a command, an executable, or a source file that is built first.

mod builder;
mod c;
mod c_sharp;
mod function;
mod java;
mod languages;
mod machine;
mod rust;

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use self::builder::Builder;
use self::function::Call;
use self::languages::{LANGUAGES, Language};
use self::machine::Machine;
use super::StressError;
use super::process::{self, Bounds, Ending, Run};
use crate::model::{JudgeLimits, Puzzle, Resources};
use crate::support::text::{listed, quoted, shown};

/// Online judges define this name, and many programs read a file of the author's unless it is there.
const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

/// The way in which a source is built and started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Build {
    /// As by an online judge.
    Online,
    /// The same, with the address and undefined-behaviour sanitizers. It needs C or C++.
    Sanitized,
    /// As with the sanitizers, and with new memory filled before the program sets it.
    Filled(Fill),
    /// As by an online judge, with PyPy. It needs Python.
    PyPy,
    /// As by the tools that load a problem package. They do not define [`ONLINE_JUDGE`], and they run
    /// Python with PyPy.
    Packaged,
}

/// What local variables and the blocks from `malloc` hold at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Zeros,
    Pattern,
}

/// A program that reads the judge's input and prints answers.
#[derive(Debug)]
pub struct Program {
    argv: Vec<OsString>,
    /// The arguments with which the same executable is a server for warm runs, if it can be one.
    server: Option<Vec<OsString>>,
    build: Build,
    /// How its driver calls it, if it is only a function.
    call: Option<Call>,
    machine: &'static Machine,
    /// The processor time that its virtual machine takes to start, which is not the program's doing.
    start_up: Duration,
    /// The file that a judge must be given, if the program was built from a source.
    pub(crate) source: Option<PathBuf>,
    /// Why a judge of today could not build or start that, though it was built here.
    pub(crate) obstacle: Option<&'static str>,
    /// What a report should say of how it was built, as a whole sentence.
    pub(crate) note: Option<String>,
    /// Holds what was built, until the program is dropped.
    _folder: Option<TempDir>,
}

impl Program {
    /// A command and its arguments. No shell sees them.
    pub fn command(
        program: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(|argument| argument.as_ref().to_owned());
        let machine = Machine::of(program.as_ref());
        Self {
            argv: [program.as_ref().to_owned()].into_iter().chain(arguments).collect(),
            server: None,
            build: Build::Online,
            call: None,
            machine,
            start_up: machine.start_up,
            source: None,
            obstacle: None,
            note: None,
            _folder: None,
        }
    }

    /// An executable, or a C, C++, C#, Go, Java, JavaScript, Kotlin, Python or Rust source, known by its
    /// extension.
    ///
    /// A source is built in a temporary folder. `CC` and `CXX` choose the C and C++ compilers,
    /// and may hold flags. C++ is built to the newest standard that the compiler has or, failing that,
    /// as older judges built it.
    ///
    /// # Errors
    ///
    /// If the file or its compiler is missing, or it does not compile.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, StressError> {
        Self::build(path.as_ref(), Build::Online, &AtomicBool::new(false))
    }

    /// [`file`](Self::file), in any way. Setting `stop` ends the compiler.
    pub(crate) fn build(path: &Path, build: Build, stop: &AtomicBool) -> Result<Self, StressError> {
        Self::called(path, build, None, stop)
    }

    /// The same for a solution of `puzzle`, whose sources may be functions.
    pub(crate) fn solution(
        puzzle: &Puzzle,
        path: &Path,
        build: Build,
        stop: &AtomicBool,
    ) -> Result<Self, StressError> {
        Self::called(path, build, Call::of(puzzle), stop)
    }

    fn called(
        path: &Path,
        build: Build,
        call: Option<Call>,
        stop: &AtomicBool,
    ) -> Result<Self, StressError> {
        let unusable = |error| StressError::Start { program: shown(path), error };
        // An absolute path is not taken for an option, nor looked for on the PATH.
        let source = std::path::absolute(path).map_err(unusable)?;
        if fs::metadata(&source).map_err(unusable)?.is_dir() {
            return Err(unusable(std::io::Error::other("it is a folder")));
        }
        let folder = tempfile::tempdir().map_err(StressError::Io)?;
        let language = source.extension().and_then(OsStr::to_str).and_then(Language::of);
        // LeetCode runs C++ with the sanitizers, which are therefore part of what a function must pass.
        let is_cpp = language.is_some_and(|it| it.name == "C++");
        let build = if call.is_some() && is_cpp && build == Build::Online {
            Build::Sanitized
        } else {
            build
        };
        let builder = Builder { source: &source, folder: folder.path(), build, stop };
        build.suits(language.map_or("", |it| it.name))?;
        let built = match language {
            None => executable(&source).map_err(unusable)?,
            Some(language @ Language { name, toolchain, .. }) => {
                language.build(&builder, call.as_ref()).map_err(|error| match error {
                    StressError::Start { program, error }
                        if error.kind() == io::ErrorKind::NotFound =>
                    {
                        let lack = format!("{name} needs `{program}`, which is not on the PATH");
                        StressError::Build(format!("{lack}; install {toolchain}"))
                    }
                    error => error,
                })?
            }
        };
        Ok(Self { build, call, _folder: Some(folder), ..built })
    }

    /// The same program in another `build` for a hunt, if it can have that.
    pub(super) fn rebuilt(&self, build: Build, stop: &AtomicBool) -> Option<Self> {
        let source = self.source.as_ref().filter(|_| self.build != Build::Packaged)?;
        Self::called(source, build, self.call.clone(), stop).ok()
    }

    /// Fails if it was built from a source as a whole program, and `puzzle` asks for a function.
    pub(super) fn suits(&self, puzzle: &Puzzle) -> Result<(), StressError> {
        match (&self.source, &self.call, &puzzle.shape().function) {
            (Some(source), None, Some(_)) => Err(StressError::Build(format!(
                "{} has no driver for its function; build it with `PuzzleFile::program`",
                shown(source)
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.build.is_sanitized()
    }

    /// Whether its `source` names [`ONLINE_JUDGE`], and it was built without that.
    pub(crate) fn misses_online_judge(&self, source: &[u8]) -> bool {
        self.build.online_judge().is_none()
            && memchr::memmem::find(source, ONLINE_JUDGE.as_bytes()).is_some()
    }

    /// What it may use under a judge's `limits`.
    pub(crate) fn allowance(&self, limits: JudgeLimits) -> Resources {
        let own = limits.of(self.machine.runtime);
        // The sanitizers' own work and memory are not the program's doing.
        let raised = Resources { time: own.time * 3, memory: own.memory * 2 };
        if self.is_sanitized() { raised.max(Resources::USUAL) } else { own }
    }

    /// Runs it on `input`. What a virtual machine needs for itself does not count against `bounds`.
    pub(super) fn run(
        &self,
        arguments: &[&Path],
        input: &[u8],
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Run, StressError> {
        let mut command = self.with_arguments(&self.argv[1..], bounds.memory);
        let mut run = process::run(command.args(arguments), input, self.gross(bounds), stop)?;
        run.ending = match run.ending {
            Ending::Time(_) => Ending::Time(bounds.time),
            Ending::Memory(_) => Ending::Memory(bounds.memory),
            _ if self.machine.ran_out_of_heap(&run) => Ending::Memory(bounds.memory),
            ending => ending,
        };
        Ok(run)
    }

    /// The command that starts a server for [warm](super::warm) runs with this much `memory`, if it has one.
    pub(super) fn server(&self, memory: u64) -> Option<Command> {
        Some(self.with_arguments(self.server.as_ref()?, memory))
    }

    /// `bounds`, and what its virtual machine needs for itself.
    pub(super) fn gross(&self, bounds: Bounds) -> Bounds {
        Bounds {
            time: bounds.time.saturating_add(self.start_up),
            elapsed: bounds.elapsed.saturating_add(self.start_up),
            memory: bounds.memory.saturating_add(self.machine.own_memory),
            ..bounds
        }
    }

    fn with_arguments(&self, arguments: &[OsString], memory: u64) -> Command {
        let mut command = Command::new(&self.argv[0]);
        self.build.set_environment(command.args(self.machine.heap_option(memory)).args(arguments));
        command
    }
}

impl Build {
    fn is_sanitized(self) -> bool {
        matches!(self, Self::Sanitized | Self::Filled(_))
    }

    /// Fails unless a source in the language with this `name` can be built in this way.
    fn suits(self, name: &str) -> Result<(), StressError> {
        let need = match self {
            _ if self.is_sanitized() && !["C", "C++"].contains(&name) => {
                "--sanitize needs a C or C++"
            }
            Self::PyPy if name != "Python" => "--pypy needs a Python",
            _ => return Ok(()),
        };
        Err(StressError::Build(format!("{need} source file")))
    }

    /// The name that is defined for the program, if it is.
    fn online_judge(self) -> Option<&'static str> {
        (self != Self::Packaged).then_some(ONLINE_JUDGE)
    }

    fn set_environment(self, command: &mut Command) -> &mut Command {
        // No judge minds a leak, and the last lines should name the fault.
        const OPTIONS: &str = "detect_leaks=0:print_legend=0";
        if let Self::Filled(fill) = self {
            let byte = if fill == Fill::Zeros { 0 } else { 0xbe };
            let heap = format!("malloc_fill_byte={byte}:max_malloc_fill_size={}", 1 << 30);
            command.env("ASAN_OPTIONS", format!("{OPTIONS}:{heap}"));
        } else if self == Self::Sanitized && env::var_os("ASAN_OPTIONS").is_none() {
            command.env("ASAN_OPTIONS", OPTIONS);
        }
        // Node would read these certificates at every start, which doubles its time.
        command.env_remove("NODE_EXTRA_CA_CERTS");
        command.env_remove(ONLINE_JUDGE).envs(self.online_judge().map(|name| (name, "true")))
    }
}

/// The program that is the file at `path` as it stands. The system would call a source in some other
/// language "Permission denied", so that is told apart here.
fn executable(path: &Path) -> io::Result<Program> {
    let mut head = Vec::new();
    // A file may be executable and not readable, and a pipe would be waited for.
    let is_read = path.is_file()
        && fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok();
    let is_text = is_read && !head.contains(&0) && !head.starts_with(b"#!");
    let is_batch_file = |extension: &OsStr| {
        cfg!(windows) && ["bat", "cmd"].iter().any(|batch| extension.eq_ignore_ascii_case(batch))
    };
    match path.extension().filter(|extension| is_text && !is_batch_file(extension)) {
        Some(extension) => Err(io::Error::other(format!(
            "{} is no language that gridproof builds; those are {}",
            quoted(&format!(".{}", extension.display())),
            listed(LANGUAGES.iter().map(|it| it.name))
        ))),
        None => Ok(Program::command(path, [""; 0])),
    }
}
