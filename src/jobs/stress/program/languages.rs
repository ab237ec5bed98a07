//! The one table of languages, and the builds that take only a few lines.

use std::ffi::OsString;
use std::process::Command;

use super::function::{self, Call};
use super::{Build, Builder, Program, c};
use crate::jobs::stress::StressError;
use crate::jobs::stress::warm::PYTHON_SERVER;
use crate::support::text::listed;

/// A language whose sources are built.
pub(super) struct Language {
    pub(super) name: &'static str,
    extensions: &'static [&'static str],
    /// Completes "install …", for a machine that lacks its tools.
    pub(super) toolchain: &'static str,
    build: fn(&Builder<'_>) -> Result<Program, StressError>,
    /// Builds a source that holds only a function, with its driver.
    drive: Option<Drive>,
}

type Drive = fn(&Builder<'_>, &Call) -> Result<Program, StressError>;

pub(super) const LANGUAGES: [Language; 9] = [
    Language {
        name: "C",
        extensions: &["c"],
        toolchain: "GCC or Clang (on Debian or Ubuntu, `apt install gcc`), or name a compiler in CC",
        build: |it| it.c(c::Language::C),
        drive: None,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        toolchain: "GCC or Clang (on Debian or Ubuntu, `apt install g++`), or name a compiler in CXX",
        build: |it| it.c(c::Language::Cpp),
        drive: Some(function::cpp),
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        toolchain: "the .NET SDK, or Mono (on Debian or Ubuntu, `apt install mono-mcs`)",
        build: |it| it.c_sharp(),
        drive: None,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        toolchain: "Go (on Debian or Ubuntu, `apt install golang-go`)",
        build: go,
        drive: None,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        toolchain: "a JDK (on Debian or Ubuntu, `apt install default-jdk`)",
        build: |it| it.java(),
        drive: Some(function::java),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        toolchain: "Node.js (on Debian or Ubuntu, `apt install nodejs`)",
        build: javascript,
        drive: Some(function::javascript),
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        toolchain: "the Kotlin compiler and a JDK (conda-forge has both as `kotlin`)",
        build: |it| it.kotlin(),
        drive: None,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        toolchain: "it (on Debian or Ubuntu, `apt install python3` or `apt install pypy3`)",
        build: python,
        drive: Some(function::python),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        toolchain: "Rust with rustup",
        build: |it| it.rust(),
        drive: None,
    },
];

impl Language {
    /// Case matters only where it tells two languages apart, as in `.c` and `.C`.
    pub(super) fn of(extension: &str) -> Option<&'static Self> {
        let find = |wanted: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&wanted));
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// Builds a whole program, or else the function that is due for this `call`.
    pub(super) fn build(
        &self,
        builder: &Builder<'_>,
        call: Option<&Call>,
    ) -> Result<Program, StressError> {
        let Some(call) = call else { return (self.build)(builder) };
        let Some(drive) = self.drive else {
            let driven = listed(LANGUAGES.iter().filter(|it| it.drive.is_some()).map(|it| it.name));
            return Err(StressError::Build(format!(
                "functions are taken in {driven}; for {}, give an executable that reads each argument as a line of JSON",
                self.name
            )));
        };
        let program = drive(builder, call)?;
        builder.check(&program, call).map(|()| program)
    }
}

fn go(it: &Builder<'_>) -> Result<Program, StressError> {
    // Go gives a meaning to a file's name and to the folders above it, so it gets a copy.
    let (copy, built) = (it.write("main.go", it.text()?)?, it.executable_path());
    let mut go = Command::new("go");
    it.compile(go.current_dir(it.folder).args(["build", "-o"]).arg(&built).arg(copy))?;
    Ok(it.program(vec![built.into()]))
}

pub(super) fn javascript(it: &Builder<'_>) -> Result<Program, StressError> {
    it.compile(Command::new("node").arg("--check").arg(it.source))?;
    // The stack is as large as Java's.
    Ok(it.program(vec!["node".into(), "--stack-size=65500".into(), it.source.into()]))
}

/// The source is compiled once, so that a syntax error is no crash.
pub(super) fn python(it: &Builder<'_>) -> Result<Program, StressError> {
    let has_pypy = || it.run(Command::new("pypy3").arg("-V")).is_ok();
    let is_pypy = it.build == Build::PyPy || it.build == Build::Packaged && has_pypy();
    let python = match is_pypy {
        true => "pypy3",
        false if cfg!(windows) => "python",
        false => "python3",
    };
    let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    it.compile(Command::new(python).args(["-I", "-c", check]).arg(it.source))?;
    let note = (it.build == Build::Packaged && !is_pypy).then(|| {
        "It was run with CPython, since there is no `pypy3` here, but judges will use PyPy.".into()
    });
    let server = it.write("gridproof_server.py", PYTHON_SERVER)?;
    let server = Some(vec![OsString::from("-B"), server.into(), it.source.into()]);
    Ok(Program { note, server, ..it.program(vec![python.into(), "-B".into(), it.source.into()]) })
}
