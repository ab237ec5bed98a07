//! Lists each folder of `corpus/` for `include!`, so that the binary carries the corpus and a
//! file dropped there needs no code change.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=corpus");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    for puzzle in fs::read_dir(folder("CARGO_MANIFEST_DIR").join("corpus"))? {
        let puzzle = puzzle?;
        if puzzle.path().is_dir() {
            let list = format!("&[{}]", entries(&puzzle.path(), "")?);
            fs::write(folder("OUT_DIR").join(puzzle.file_name()).with_extension("rs"), list)?;
        }
    }
    Ok(())
}

/// A `(name, bytes),` tuple, as source code, for every file below `folder`.
fn entries(folder: &Path, prefix: &str) -> io::Result<String> {
    let mut list = String::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        list += &if path.is_dir() {
            entries(&path, &format!("{name}/"))?
        } else {
            format!("({name:?}, include_bytes!({path:?})),\n")
        };
    }
    Ok(list)
}
