//! Writing files whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::error::{Error, file_name};

/// Creates all of `files` or none, and replaces nothing.
pub(super) fn create_all(files: &[(&Path, &str)]) -> Result<(), Error> {
    for (done, &(path, contents)) in files.iter().enumerate() {
        if let Err(error) =
            staged(path, contents).and_then(|file| Ok(file.persist_noclobber(path)?))
        {
            for (created, _) in &files[..done] {
                // The first error is the one to report.
                let _ = std::fs::remove_file(created);
            }
            return Err(cannot_write(path, &error));
        }
    }
    Ok(())
}

/// `contents` in a hidden file beside `path`, which goes away unless it is persisted.
fn staged(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Made like any other file, with the user's usual permissions.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.as_file_mut().write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::Other(format!("cannot write {}: {error}", file_name(path)))
}
