//! Building C and C++: as today's judges do or, failing that, as older ones did.
//!
//! A program that an old judge accepted may call a function that has been removed (`gets`), use a
//! name that the library has since taken (`move`, `data`), or rely on a header that another used to
//! bring along. Its author cannot know that, so the [`Attempt`]s go back in time until one builds.

use std::env;
use std::path::Path;
use std::process::Command;

use super::{Build, Builder, Fill, Program};
use crate::jobs::stress::StressError;
use crate::jobs::stress::process::{Ending, Run};
use crate::support::text::shown;

/// The newest first. A compiler knows a standard by its letter before it knows its year.
const CPP_STANDARDS: [&str; 7] = ["26", "2c", "23", "2b", "20", "2a", "17"];

/// What the headers of old libraries brought along, from the most usual on. Each further header may
/// clash with a program's own names, so it is added only if fewer do not help.
const OLD_HEADERS: [&str; 2] = [
    "#include <ctype.h>\n#include <limits.h>\n#include <stdint.h>\n#include <stdio.h>\n\
     #include <stdlib.h>\n#include <string.h>\nextern \"C\" char *gets(char *);\n",
    "#include <algorithm>\n#include <cassert>\n#include <cmath>\n#include <ctime>\n\
     #include <functional>\n#include <limits>\n#include <memory>\n#include <numeric>\n\
     #include <string>\n#if __cplusplus >= 201103L\n#include <array>\n#include <tuple>\n#endif\n",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
}

impl Language {
    /// The variable that chooses the compiler, and the compiler without it.
    fn compiler(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("CC", "cc"),
            Self::Cpp => ("CXX", "c++"),
        }
    }
}

/// One way to build a source.
#[derive(Default)]
struct Attempt {
    /// `None` for the compiler's own choice.
    standard: Option<String>,
    /// How many of the [`OLD_HEADERS`] are put before the source.
    headers: usize,
    /// Whether it is how older judges built, which a report then says.
    is_old: bool,
}

impl Builder<'_> {
    pub(super) fn c(&self, language: Language) -> Result<Program, StressError> {
        self.c_with(language, &[self.source])
    }

    /// Builds from these `inputs` of the compiler. Only a source that stands alone may be an old one.
    pub(super) fn c_with(
        &self,
        language: Language,
        inputs: &[&Path],
    ) -> Result<Program, StressError> {
        let (variable, default) = language.compiler();
        let chosen = env::var(variable).ok().filter(|name| !name.trim().is_empty());
        let compiler: Vec<_> = chosen.as_deref().unwrap_or(default).split_whitespace().collect();
        let mut failures = Vec::new();
        let most = if inputs.len() == 1 { usize::MAX } else { 1 };
        for attempt in self.attempts(language, &compiler)?.into_iter().take(most) {
            let mut command = self.command(&compiler, &attempt)?;
            command.args(inputs).args((language == Language::C).then_some("-lm"));
            let run = self.run(&mut command)?;
            match run.ending {
                Ending::Success => {
                    let program = self.program(vec![self.executable_path().into()]);
                    let obstacle = (!failures.is_empty())
                        .then_some("it does not compile to the newest standard");
                    return Ok(Program { note: attempt.note(), obstacle, ..program });
                }
                Ending::Failure(_) if lacks_the_atcoder_library(&run) => {
                    return Err(StressError::Build(format!(
                        "{} needs the AtCoder Library (ac-library); download it, and point to it \
                         with CXX='c++ -I path/to/ac-library'",
                        shown(self.source)
                    )));
                }
                Ending::Failure(_) => failures.push((command, run)),
                // Each further attempt would reach the same bound.
                _ => return Err(StressError::Build(self.complaint(&command, &run))),
            }
        }
        // The attempt that got furthest shows the error that no choice of standard mends.
        let furthest = failures.iter().rev().max_by_key(|(_, run)| self.line_of_first_error(run));
        let (command, run) = furthest.expect("there is an attempt");
        Err(StressError::Build(format!(
            "{}\nTo pass flags, set {variable}, as in {variable}='{default} -std={} -I include'.",
            self.complaint(command, run),
            if language == Language::C { "c11" } else { "c++17" },
        )))
    }

    fn attempts(&self, language: Language, compiler: &[&str]) -> Result<Vec<Attempt>, StressError> {
        let old = |standard: Option<&str>, headers| Attempt {
            standard: standard.map(str::to_owned),
            headers,
            is_old: true,
        };
        if compiler.iter().any(|word| word.starts_with("-std=") || word.starts_with("--std")) {
            return Ok(vec![Attempt::default()]);
        }
        if language == Language::C {
            return Ok(vec![Attempt::default(), old(Some("gnu99"), 0), old(Some("gnu89"), 0)]);
        }
        let newest = self.newest_standard(compiler)?;
        let mut attempts = Vec::from_iter(
            newest.is_some().then(|| Attempt { standard: newest, ..Attempt::default() }),
        );
        attempts.push(Attempt::default());
        for headers in 0..=OLD_HEADERS.len() {
            attempts.extend(
                [None, Some("gnu++14"), Some("gnu++98")].map(|standard| old(standard, headers)),
            );
        }
        Ok(attempts)
    }

    fn newest_standard(&self, compiler: &[&str]) -> Result<Option<String>, StressError> {
        for standard in CPP_STANDARDS.map(|year| format!("gnu++{year}")) {
            let mut probe = Command::new(compiler[0]);
            probe
                .args(&compiler[1..])
                .arg(format!("-std={standard}"))
                .args(["-E", "-x", "c++", "-"]);
            if self.run(&mut probe)?.ending == Ending::Success {
                return Ok(Some(standard));
            }
        }
        Ok(None)
    }

    fn command(&self, compiler: &[&str], attempt: &Attempt) -> Result<Command, StressError> {
        let mut command = Command::new(compiler[0]);
        // The messages are searched for the word "error", so they must not be translated.
        command.env("LANGUAGE", "en").args(&compiler[1..]);
        command.args(self.build.online_judge().map(|name| format!("-D{name}")));
        command.args(["-w", "-Wfatal-errors"]).args(match self.build {
            // These are run only once or twice, so the compiler's time counts for more than theirs.
            Build::Filled(Fill::Zeros) => &["-O0", "-ftrivial-auto-var-init=zero"][..],
            Build::Filled(Fill::Pattern) => &["-O0", "-ftrivial-auto-var-init=pattern"],
            Build::Sanitized => &["-O1"],
            _ => &["-O2"],
        });
        if self.build.is_sanitized() {
            command.args(["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
        }
        command.args(attempt.standard.iter().map(|standard| format!("-std={standard}")));
        command.args(attempt.is_old.then_some("-fpermissive"));
        if attempt.headers > 0 {
            let header = self.write("old_headers.h", OLD_HEADERS[..attempt.headers].concat())?;
            command.arg("-include").arg(header);
        }
        command.arg("-o").arg(self.executable_path());
        Ok(command)
    }

    /// The source's line in which the compiler first finds an error; 0 if that is in a header, and
    /// past every line if only the linker finds one.
    fn line_of_first_error(&self, run: &Run) -> u64 {
        let (messages, source) =
            (String::from_utf8_lossy(&run.stderr.head), self.source.to_string_lossy());
        let line = |message: &str| message.strip_prefix(&*source)?.split(':').nth(1)?.parse().ok();
        match messages.lines().find(|message| message.contains("error: ")) {
            Some(message)
                if message.contains("ld returned") || message.contains("linker command") =>
            {
                u64::MAX
            }
            Some(message) => line(message).unwrap_or(0),
            None => 0,
        }
    }
}

fn lacks_the_atcoder_library(run: &Run) -> bool {
    let is_missing =
        |line: &str| ["No such file", "file not found"].iter().any(|it| line.contains(it));
    let messages = String::from_utf8_lossy(&run.stderr.head);
    messages.lines().filter_map(|line| line.split_once("error: ")).any(|(_, error)| {
        error.trim_start_matches('\'').starts_with("atcoder/") && is_missing(error)
    })
}

impl Attempt {
    fn note(&self) -> Option<String> {
        let standard =
            self.standard.as_ref().map(|standard| format!("-std={standard} ")).unwrap_or_default();
        let headers =
            if self.headers > 0 { ", and with headers that it does not include" } else { "" };
        self.is_old.then(|| {
            format!(
                "The source does not compile as it would for today's judges, so it was built as for older \
                 ones: with {standard}-fpermissive{headers}."
            )
        })
    }
}
