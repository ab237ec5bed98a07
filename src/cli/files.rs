//! Writing files whole or not at all.

use std::fs;
use std::io::{
    Write, {self},
};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{Error, file_name};

/// Creates all of `files` and their folders, or nothing. It replaces no file.
pub(super) fn create_all(files: &[(PathBuf, String)]) -> Result<(), Error> {
    let mut created = Vec::new();
    let result = files.iter().try_for_each(|(path, contents)| {
        create(path, contents, &mut created).map_err(|error| cannot_write(path, &error))
    });
    if result.is_err() {
        for path in created.into_iter().rev() {
            // The first error is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    result
}

fn create<'a>(path: &'a Path, contents: &str, created: &mut Vec<&'a Path>) -> io::Result<()> {
    let missing: Vec<_> =
        path.ancestors().skip(1).take_while(|folder| *folder != "" && !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir_all(folder)?;
        created.push(folder);
    }
    staged(path, contents)?.persist_noclobber(path)?;
    created.push(path);
    Ok(())
}

/// Writes `path`. A file that was there stays as it is unless all goes well.
pub(super) fn replace(path: &Path, contents: &str) -> Result<(), Error> {
    // A link is followed, and a device or a pipe is written to, not replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let result = match path.metadata() {
        Ok(existing) if !existing.is_file() => fs::write(path, contents),
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        existing => staged(&target, contents).and_then(|file| {
            existing.map_or(Ok(()), |existing| {
                file.as_file().set_permissions(existing.permissions())
            })?;
            Ok(file.persist(&target).map(drop)?)
        }),
    };
    result.map_err(|error| cannot_write(path, &error))
}

/// Refuses, before any long work, a target that can't be written or is one of the user's `own` files.
pub(super) fn check_target(target: Option<&Path>, own: &[&Path]) -> Result<(), Error> {
    let Some(path) = target else { return Ok(()) };
    if path == "-" {
        return Err(Error::Other("cannot write `-`, which is standard input; name a file".into()));
    }
    let source = |own: &Path| if own == "-" { Path::new("/dev/stdin") } else { own }.canonicalize();
    let result = match path.canonicalize() {
        Ok(real) if real.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(real)
            if real.is_file() && own.iter().any(|own| source(own).is_ok_and(|own| own == real)) =>
        {
            Err(io::Error::other("this command reads it"))
        }
        _ if path.exists() => Ok(()),
        _ => staged(path, "").map(drop),
    };
    result.map_err(|error| cannot_write(path, &error))
}

/// `contents` in a hidden file beside `path`, which goes away unless it is persisted.
fn staged(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made like any other file, with the user's usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    // The staged file's name, which tempfile adds, would only confuse.
    let error = error.to_string();
    Error::Other(format!(
        "cannot write {}: {}",
        file_name(path),
        error.split(" at path ").next().unwrap_or(&error)
    ))
}
