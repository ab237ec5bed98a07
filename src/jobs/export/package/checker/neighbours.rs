//! The headers and modules that a checker takes from its own folder.
//!
//! They are found by the lines that name them, with no regard to conditions or comments. At worst
//! that adds a file which is not needed.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use crate::jobs::export::Source;
use crate::jobs::export::package::{Contents, portable};
use crate::support::text::quoted;

/// Adds each file that `source` needs from beside it, and each that those need in turn.
pub(super) fn add(source: &Source, folder: &Path, contents: &mut Contents) {
    let language = source.name.rsplit('.').next().unwrap_or_default();
    let (mut seen, mut unread) = (vec![source.name.clone()], vec![source.text.clone()]);
    while let Some(text) = unread.pop() {
        for name in String::from_utf8_lossy(&text).lines().flat_map(|line| named(line, language)) {
            if seen.contains(&name) {
                continue;
            }
            let path = source.path.with_file_name(&name);
            // DOMjudge puts all files of a validator in one folder.
            let fits = portable(Some(OsStr::new(&name))) == name;
            match path.is_file().then(|| fs::read(&path)) {
                Some(Ok(text)) if fits => {
                    contents.add(folder.join(&name), text.as_slice());
                    unread.push(text);
                }
                // Any other file that is not there belongs to the language.
                None if name != "testlib.h" => {}
                _ => contents.lacks.push(format!(
                    "the checker's {}: put it beside the checker, under a plain name",
                    quoted(&name)
                )),
            }
            seen.push(name);
        }
    }
}

/// The files that a line of a source may ask for.
fn named(line: &str, language: &str) -> Vec<String> {
    let words = Vec::from_iter(line.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()));
    match (language, &words[..]) {
        ("py", ["import", modules @ ..]) => {
            modules.iter().flat_map(|it| python_files(it)).collect()
        }
        ("py", ["from", module, ..]) => python_files(module).into(),
        ("rs", ["mod", module] | ["pub", "mod", module]) => {
            vec![format!("{module}.rs"), format!("{module}/mod.rs")]
        }
        ("py" | "rs" | "java" | "kt" | "go" | "js" | "mjs" | "cs", _) => Vec::new(),
        _ => Vec::from_iter(header(line).map(str::to_owned)),
    }
}

fn python_files(module: &str) -> [String; 2] {
    let path = module.trim_start_matches('.').replace('.', "/");
    [format!("{path}.py"), format!("{path}/__init__.py")]
}

fn header(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    let rest = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some(name.trim_start_matches("./")).filter(|name| name.contains('.'))
}
