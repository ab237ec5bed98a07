//! What every language needs to build a source: a folder, tools that are run within bounds, and their errors.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs};

use super::{Build, Program};
use crate::cases::read::decoded;
use crate::jobs::stress::StressError;
use crate::jobs::stress::process::{self, Bounds, Ending, Run};
use crate::support::text::{inert_lines, shown};

/// A compiler is a program too, and a source can keep it busy for ever.
const COMPILER_BOUNDS: Bounds = Bounds::new(Duration::from_secs(180), 8 << 30, 1 << 20);

/// The most lines that are shown before a compiler's first error, and from it on.
const CONTEXT_LINES: [usize; 2] = [4, 6];

/// Builds one source.
pub(super) struct Builder<'a> {
    pub(super) source: &'a Path,
    /// A temporary folder for what is built.
    pub(super) folder: &'a Path,
    pub(super) build: Build,
    pub(super) stop: &'a AtomicBool,
}

impl Builder<'_> {
    pub(super) fn executable_path(&self) -> PathBuf {
        self.folder.join("program").with_extension(env::consts::EXE_EXTENSION)
    }

    /// The source as a program that `argv` starts.
    pub(super) fn program(&self, argv: Vec<OsString>) -> Program {
        Program { source: Some(self.source.into()), ..Program::command(&argv[0], &argv[1..]) }
    }

    /// The source's text.
    pub(super) fn text(&self) -> Result<String, StressError> {
        let unreadable = |error| StressError::Start { program: shown(self.source), error };
        Ok(decoded(&fs::read(self.source).map_err(unreadable)?))
    }

    /// Writes a file into the folder, and returns its path.
    pub(super) fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf, StressError> {
        let path = self.folder.join(name);
        fs::write(&path, text).map(|()| path).map_err(StressError::Io)
    }

    /// Runs a tool, whether or not it succeeds.
    pub(super) fn run(&self, tool: &mut Command) -> Result<Run, StressError> {
        self.run_on(tool, "")
    }

    /// The same, with this standard `input`.
    pub(super) fn run_on(&self, tool: &mut Command, input: &str) -> Result<Run, StressError> {
        process::run(self.build.set_environment(tool), input.as_bytes(), COMPILER_BOUNDS, self.stop)
    }

    /// Runs a tool that must succeed.
    pub(super) fn compile(&self, tool: &mut Command) -> Result<Run, StressError> {
        let run = self.run(tool)?;
        match run.ending {
            Ending::Success => Ok(run),
            _ => Err(StressError::Build(self.complaint(tool, &run))),
        }
    }

    /// The message for a failed `run` of `tool`.
    pub(super) fn complaint(&self, tool: &Command, run: &Run) -> String {
        let messages = [&run.stderr.head[..], &run.stdout].concat();
        // The user does not know of the folder, in which a copy of the source may lie.
        let folder = self.folder.join("").to_string_lossy().into_owned();
        let messages = String::from_utf8_lossy(&messages).replace(&folder, "");
        let name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let error = inert_lines(first_error(&messages, &name).as_bytes(), usize::MAX);
        let (source, tool) = (shown(self.source), shown(tool.get_program()));
        format!("{source} does not compile ({tool} {}):\n{error}", run.ending)
    }
}

/// The first error among a compiler's `messages`, with what shows where it is in the file `name`.
fn first_error(messages: &str, name: &str) -> String {
    let is_noise = |line: &str| {
        line.trim().is_empty()
            || ["VM warning:", "-Wfatal-errors", "from <command-line>"]
                .iter()
                .any(|it| line.contains(it))
    };
    let lines = Vec::from_iter(messages.lines().filter(|line| !is_noise(line)));
    let is_an_error = |line: &str| {
        ["error:", "Error:", "error[", "error CS", "undefined reference"]
            .iter()
            .any(|it| line.contains(it))
    };
    // Go says no such word, and gives each error one line after a heading.
    let Some(first) = lines.iter().position(|line| is_an_error(line)) else {
        return lines[..lines.len().min(2)].join("\n");
    };
    let mut shown = match first <= CONTEXT_LINES[0] {
        true => lines[..first].to_vec(),
        false => Vec::from_iter(lines[..first].iter().copied().rfind(|line| line.contains(name))),
    };
    let is_of_it = |line: &&&str| !is_an_error(line) && !line.starts_with("    at ");
    shown.push(lines[first]);
    shown.extend(lines[first + 1..].iter().take_while(is_of_it).take(CONTEXT_LINES[1] - 1));
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::first_error;

    #[test]
    fn only_the_first_error_is_shown_with_the_line_of_the_source_that_led_to_it() {
        let two = "a.c: In function main:\na.c:2: error: one\n  2 | x\na.c:3: error: two\n";
        assert_eq!(first_error(two, "a.c"), "a.c: In function main:\na.c:2: error: one\n  2 | x");
        let template = format!("{}a.c:9: required from here\nb.h:1: error: no", "b.h\n".repeat(9));
        assert_eq!(first_error(&template, "a.c"), "a.c:9: required from here\nb.h:1: error: no");
        assert_eq!(first_error("# main\na.go:1: x\na.go:2: y", "a.go"), "# main\na.go:1: x");
    }
}
