//! A setter's checker as an output validator.
//!
//! Judges run a validator's `build` script, and then its `run`. Here `build` makes an executable named
//! `checker` from the source, whatever its language, and `run` translates between the two conventions.

mod neighbours;

use std::path::Path;

use super::Contents;
use crate::jobs::export::Source;

pub(super) fn add(source: &Source, folder: &Path, contents: &mut Contents) {
    contents.add(folder.join(&source.name), source.text.as_slice());
    let build = format!("#!/bin/sh\nset -e\n{}\nchmod +x checker run\n", commands(&source.name));
    for (name, script) in [("build", build.as_str()), ("run", include_str!("run"))] {
        contents.add(folder.join(name), script);
        contents.scripts.push(folder.join(name));
    }
    let lack = |obstacle| format!("a form of the checker that judges can run: {obstacle}");
    contents.lacks.extend(source.obstacle.map(lack));
    neighbours::add(source, folder, contents);
}

/// The commands that make `checker` from the source with this `name`, which needs no quoting.
fn commands(name: &str) -> String {
    let script = |command: String| {
        format!("cat >checker <<'END'\n#!/bin/sh\nhere=$(dirname \"$0\")\n{command} \"$@\"\nEND")
    };
    match name.rsplit_once('.').expect("a source has an extension") {
        (_, "c") => format!("cc -O2 -I. -o checker {name} -lm"),
        (_, "rs") => [2021, 2024]
            .map(|edition| {
                format!("rustc -O --edition {edition} --crate-name checker -o checker {name}")
            })
            .join(" || "),
        // Many judges have only PyPy.
        (_, "py") => script(format!(
            "exec \"$(command -v python3 || command -v pypy3)\" -B \"$here/{name}\""
        )),
        (class, "java") => format!(
            "javac -encoding UTF-8 -d . {name}\n{}",
            script(format!("exec java -Xss64m -XX:+UseSerialGC -cp \"$here\" {class}"))
        ),
        (_, "kt") => format!(
            "kotlinc -include-runtime -d checker.jar {name}\n{}",
            script("exec java -Xss64m -XX:+UseSerialGC -jar \"$here/checker.jar\"".to_owned())
        ),
        (_, "go") => format!("go build -o checker {name}"),
        (_, "js" | "mjs") => script(format!("exec node \"$here/{name}\"")),
        (_, "cs") => format!(
            "mcs -optimize -r:System.Numerics -out:checker.exe {name}\n{}",
            script("exec mono \"$here/checker.exe\"".to_owned())
        ),
        // C++ has several extensions. An older compiler lacks the standard, and gets its own choice.
        _ => format!("c++ -std=gnu++2b -O2 -I. -o checker {name} || c++ -O2 -I. -o checker {name}"),
    }
}
