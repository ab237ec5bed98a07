//! Building Java and Kotlin, and choosing the class that a judge would start.
//!
//! The source's text is never scanned: `javac` names the public class, and `javap` says which of the
//! compiled classes have a `main`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use walkdir::WalkDir;

use super::{Builder, Program};
use crate::jobs::stress::StressError;
use crate::jobs::stress::process::Ending;
use crate::jobs::stress::warm::JAVA_SERVER;
use crate::support::text::{quoted, shown};

/// The stack is that of Kattis. With far more, endless recursion would run out of time or memory
/// first. A stack trace is kept short, so that a report has room for its first line.
pub(super) const JAVA_OPTIONS: [&str; 5] =
    ["-Xss64m", "-Xms16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:MaxJavaStackTraceDepth=10"];

/// The tools end before the optimising compiler would pay.
pub(super) const QUICK_START: &str = "-J-XX:TieredStopAtLevel=1";

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// The key of the message for a public class in a file of another name.
const WRONG_FILE_NAME: &str = "class.public.should.be.in.file: ";

impl Builder<'_> {
    pub(super) fn java(&self) -> Result<Program, StressError> {
        let (text, classes) = (self.text()?, self.folder.join("classes"));
        fs::create_dir(&classes).map_err(StressError::Io)?;
        let copy = |name: &str| self.write(&format!("{name}.java"), &text);
        let javac = |name: &str| {
            let mut javac = Command::new("javac");
            javac.args([QUICK_START, "-encoding", "UTF-8", "-d"]).arg(&classes).arg(copy(name)?);
            Ok(javac)
        };
        // A public class needs a file of its own name, whatever the user's file is called. Raw
        // diagnostics give that name in any language of the user's.
        let first = self.run(javac("Main")?.arg("-XDrawDiagnostics"))?;
        let messages = String::from_utf8_lossy(&first.stderr.head);
        let public = public_class(&messages).unwrap_or("Main");
        if first.ending != Ending::Success {
            self.compile(&mut javac(public)?)?;
        }

        let mut javap = Command::new("javap");
        javap
            .args(["-J-Dfile.encoding=UTF-8", "-package"])
            .args(class_files(&classes).map_err(StressError::Io)?);
        let listing = self.run(&mut javap)?.stdout;
        let (listing, stem) =
            (String::from_utf8_lossy(&listing), self.source.file_stem().unwrap_or_default());
        let Some((class, has_rivals)) = main_class(&listing, &stem.to_string_lossy()) else {
            return Err(StressError::Build(format!(
                "{} has no class with a `main`",
                shown(self.source)
            )));
        };
        let note = has_rivals
            .then(|| format!("Several classes have a `main`, and {} was started.", quoted(class)));

        // A judge starts the class that has the file's name.
        let obstacle = if !class.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_') {
            Some("its main class is in a package or a class, or has a name beyond ASCII")
        } else {
            let is_barred = class != public && classes.join(format!("{public}.class")).exists();
            is_barred.then_some("its `main` is not in its public class")
        };
        let source = Some(copy(if obstacle.is_none() { class } else { public })?);

        Ok(Program { source, obstacle, note, ..self.on_the_jvm(&classes, class)? })
    }

    pub(super) fn kotlin(&self) -> Result<Program, StressError> {
        self.write("Main.kt", self.text()?)?;
        let (mut kotlinc, jar) = (Command::new("kotlinc"), self.folder.join("program.jar"));
        kotlinc.args([QUICK_START, "-nowarn", "-include-runtime", "-d"]);
        self.compile(kotlinc.arg(&jar).arg("Main.kt").current_dir(self.folder))?;
        // The jar's manifest names the class that has the `main`.
        let mut unpack = Command::new("jar");
        self.compile(unpack.arg("xf").arg(&jar).arg(MANIFEST).current_dir(self.folder))?;
        let manifest = fs::read_to_string(self.folder.join(MANIFEST)).map_err(StressError::Io)?;
        match manifest.lines().find_map(|line| line.strip_prefix("Main-Class: ")) {
            Some(class) => self.on_the_jvm(&jar, class),
            None => Err(StressError::Build(format!("{} has no `main`", shown(self.source)))),
        }
    }

    /// The program that is this `class`, in a folder or a jar.
    fn on_the_jvm(&self, class_path: &Path, class: &str) -> Result<Program, StressError> {
        let mut options = Vec::from(JAVA_OPTIONS.map(OsString::from));
        options.extend(self.build.online_judge().map(|name| format!("-D{name}=true").into()));
        let own = ["-cp".into(), class_path.into(), class.into()];
        let argv = [&["java".into()], &options[..], &own].concat();
        // This starts the machine and loads the class, but does not call it. Starts vary a good deal.
        let start_up =
            2 * self.run(Command::new("java").arg("--dry-run").args(&argv[1..]))?.elapsed;

        // A JDK that cannot build the server still runs the program.
        let mut javac = Command::new("javac");
        javac.args([QUICK_START, "-proc:none", "-d"]).arg(self.folder);
        let server =
            self.compile(javac.arg(self.write("Server.java", JAVA_SERVER)?)).ok().map(|_| {
                // Each run has new classes, so the optimising compiler would never be done.
                let own = ["-XX:TieredStopAtLevel=1", "-cp"].map(OsString::from);
                let rest = [
                    self.folder.into(),
                    "gridproof.Server".into(),
                    class_path.into(),
                    class.into(),
                ];
                [&options[..], &own, &rest].concat()
            });
        Ok(Program { start_up, server, ..self.program(argv) })
    }
}

/// The class that needs a file of its own name, from the raw diagnostics of `javac`.
fn public_class(messages: &str) -> Option<&str> {
    let (_, arguments) = messages.split_once(WRONG_FILE_NAME)?;
    arguments.lines().next()?.rsplit(' ').next()
}

fn class_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path| !path.as_ref().is_ok_and(|it| it.is_dir())).collect()
}

/// The class to start, from the listing of `javap`, and whether another had as good a claim.
fn main_class<'a>(listing: &'a str, file_stem: &str) -> Option<(&'a str, bool)> {
    let (mut class, mut is_public, mut candidates) = ("", false, Vec::new());
    for line in listing.lines() {
        if !line.starts_with(' ') && line.ends_with('{') {
            let mut words =
                line.split([' ', '<']).skip_while(|word| !["class", "interface"].contains(word));
            (class, is_public) = (words.nth(1).unwrap_or_default(), line.starts_with("public "));
        }
        let Some((modifiers, parameters)) = line.split_once(" void main(") else { continue };
        let takes_strings = ["java.lang.String[])", "java.lang.String...)"]
            .iter()
            .any(|it| parameters.starts_with(it));
        if takes_strings || parameters.starts_with(')') {
            // Only the newest versions of Java start any other kind of `main`.
            let is_classic = takes_strings && modifiers.trim_start().starts_with("public static");
            let name = class.rsplit('.').next().unwrap_or(class);
            candidates.push((
                [is_classic, !name.contains('$'), name == "Main", is_public, name == file_stem],
                class,
            ));
        }
    }
    let best = candidates.iter().map(|&(claim, _)| claim).max()?;
    let mut classes =
        candidates.into_iter().filter(|&(claim, _)| claim == best).map(|(_, class)| class);
    let first = classes.next()?;
    Some((first, classes.any(|other| other != first)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "  public static void main(java.lang.String[]);";

    #[test]
    fn the_class_with_the_best_claim_is_started() {
        let chosen = |classes: &[(&str, &str)]| {
            let class = |(head, member): &(&str, &str)| {
                format!("Compiled from \"a\"\n{head} {{\n{member}\n}}\n")
            };
            let listing: String = classes.iter().map(class).collect();
            main_class(&listing, "Mine").map(|(class, has_rivals)| (class.to_owned(), has_rivals))
        };
        let only = |class: &str| Some((class.to_owned(), false));
        assert_eq!(chosen(&[("class A", "  void main();"), ("class B", MAIN)]), only("B"));
        assert_eq!(chosen(&[("public class A", MAIN), ("class Main", MAIN)]), only("Main"));
        assert_eq!(
            chosen(&[("class A", MAIN), ("public final class z.R extends java.lang.Record", MAIN)]),
            only("z.R")
        );
        assert_eq!(
            chosen(&[("public class A$B", MAIN), ("class Mine<T>", MAIN), ("class C", MAIN)]),
            only("Mine")
        );
        assert_eq!(
            chosen(&[("interface I", "  public static void main(java.lang.String...) throws X;")]),
            only("I")
        );
        assert_eq!(chosen(&[("class A", MAIN), ("class B", MAIN)]), Some(("A".to_owned(), true)));
        assert_eq!(chosen(&[("public class Main", "  public static void main(int);")]), None);
    }

    #[test]
    fn the_public_class_is_the_one_that_javac_names() {
        let message = "Main.java:1:8: compiler.err.class.public.should.be.in.file: kindname.class, Robot\n1 error";
        assert_eq!(public_class(message), Some("Robot"));
    }
}
