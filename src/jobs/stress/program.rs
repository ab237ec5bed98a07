//! A program under test: a command, an executable, or a source file that is built first.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::StressError;
use super::java::JavaNames;
use super::process::{
    Bounds, Ending, STACK_BYTES, {self},
};
use crate::support::text::{inert_lines, shown};

/// A compiler is a program too, and a source can keep it busy for ever.
const COMPILER_BOUNDS: Bounds =
    Bounds { time: Duration::from_secs(120), memory: 8 << 30, output: 1 << 20 };

/// A program that reads the judge's input and prints answers.
#[derive(Debug)]
pub struct Program {
    argv: Vec<OsString>,
    is_sanitized: bool,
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
        Self {
            argv: [program.as_ref().to_owned()].into_iter().chain(arguments).collect(),
            is_sanitized: false,
            _folder: None,
        }
    }

    /// An executable, or a C, C++, Rust, Python or Java source, known by its extension.
    ///
    /// A source is built in a temporary folder. `CC` and `CXX` choose the C and C++ compilers.
    ///
    /// # Errors
    ///
    /// If the file or its compiler is missing, or it does not compile.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, StressError> {
        Self::build(path.as_ref(), false, &AtomicBool::new(false))
    }

    /// `sanitize` adds the address and undefined-behaviour sanitizers to a C or C++ source.
    pub(crate) fn build(
        path: &Path,
        sanitize: bool,
        stop: &AtomicBool,
    ) -> Result<Self, StressError> {
        let unusable = |error| StressError::Start { program: shown(path), error };
        // An absolute path is not taken for an option, nor looked for on the PATH.
        let source = std::path::absolute(path).map_err(unusable)?;
        if fs::metadata(&source).map_err(unusable)?.is_dir() {
            return Err(unusable(std::io::Error::other("it is a folder")));
        }
        let folder = tempfile::tempdir().map_err(StressError::Io)?;
        let built = folder.path().join("program").with_extension(env::consts::EXE_EXTENSION);
        let builder = Builder { source: &source, stop };
        let flags = match sanitize {
            true => {
                "-O1 -g -DONLINE_JUDGE -fsanitize=address,undefined -fno-sanitize-recover=all -o"
            }
            false => "-O2 -DONLINE_JUDGE -o",
        };
        let argv = match source.extension().and_then(OsStr::to_str).unwrap_or_default() {
            "c" => builder.native(&compiler("CC", "cc"), flags, built, "-lm")?,
            "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" => {
                builder.native(&compiler("CXX", "c++"), flags, built, "")?
            }
            _ if sanitize => {
                return Err(StressError::Build(
                    "--sanitize needs a C or C++ source file".to_owned(),
                ));
            }
            "rs" => {
                builder.native("rustc", "-O --edition 2021 --crate-name program -o", built, "")?
            }
            "py" => builder.python()?,
            "java" => builder.java(folder.path())?,
            _ => vec![source.clone().into()],
        };
        Ok(Self { argv, is_sanitized: sanitize, _folder: Some(folder) })
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.argv[0]);
        command.args(&self.argv[1..]);
        if self.is_sanitized && env::var_os("ASAN_OPTIONS").is_none() {
            // No judge minds a leak, and the last lines should name the fault.
            command.env("ASAN_OPTIONS", "detect_leaks=0:print_legend=0");
        }
        command
    }
}

fn compiler(variable: &str, default: &str) -> String {
    env::var(variable)
        .ok()
        .filter(|name| !name.trim().is_empty())
        .unwrap_or_else(|| default.to_owned())
}

struct Builder<'a> {
    source: &'a Path,
    stop: &'a AtomicBool,
}

impl Builder<'_> {
    /// `compiler` may have arguments of its own, as `CXX="g++ -std=c++20"` does.
    fn native(
        &self,
        compiler: &str,
        flags: &str,
        built: PathBuf,
        libraries: &str,
    ) -> Result<Vec<OsString>, StressError> {
        let mut words = compiler.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or(compiler));
        command.args(words).args(flags.split(' ')).arg(&built).arg(self.source);
        self.compile(command.args(libraries.split_whitespace()))?;
        Ok(vec![built.into()])
    }

    /// A syntax error is a compile error, not a crash.
    fn python(&self) -> Result<Vec<OsString>, StressError> {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
        self.compile(Command::new(python).args(["-I", "-c", check]).arg(self.source))?;
        Ok(vec![python.into(), "-B".into(), self.source.into()])
    }

    /// A public class needs a file of its own name, whatever the user's file is called.
    fn java(&self, folder: &Path) -> Result<Vec<OsString>, StressError> {
        let bytes = fs::read(self.source)
            .map_err(|error| StressError::Start { program: shown(self.source), error })?;
        let text = crate::cases::read::decoded(&bytes);
        let JavaNames { package, public, main } = JavaNames::of(&text);
        let copy = folder.join(format!("{}.java", public.unwrap_or(main)));
        fs::write(&copy, &text).map_err(StressError::Io)?;
        self.compile(
            Command::new("javac").args(["-encoding", "UTF-8", "-d"]).arg(folder).arg(copy),
        )?;
        let class = package.map_or_else(|| main.to_owned(), |package| format!("{package}.{main}"));
        let options =
            format!("java -Xss{STACK_BYTES} -Xms16m -XX:+UseSerialGC -XX:-UsePerfData -cp");
        Ok(options.split(' ').map(OsString::from).chain([folder.into(), class.into()]).collect())
    }

    fn compile(&self, command: &mut Command) -> Result<(), StressError> {
        let run = process::run(command, b"", COMPILER_BOUNDS, self.stop)?;
        if run.ending == Ending::Success {
            return Ok(());
        }
        let (compiler, messages) =
            (shown(command.get_program()), inert_lines(&run.stderr.head, 40));
        Err(StressError::Build(format!(
            "{} does not compile ({compiler} {}):\n{messages}",
            shown(self.source),
            run.ending
        )))
    }
}
