//! Writing files whole or not at all, even if Ctrl-C comes in between.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::error::{Error, file_name};
use super::signals::Deferral;

/// Linux follows no more links in a row.
const MOST_LINKS: usize = 40;

/// Creates all of `files` and their folders, or nothing. It replaces no file.
pub(super) fn create_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<(), Error> {
    let (deferral, mut created) = (Deferral::new()?, Vec::new());
    let result = files.iter().try_for_each(|(path, contents)| {
        create(path, contents.as_ref(), &mut created)
            .map_err(|error| cannot_write(path, &error))?;
        match deferral.is_interrupted() {
            true => Err(Error::Other("interrupted, so nothing was written".to_owned())),
            false => Ok(()),
        }
    });
    match result {
        // All that is left is to say so, and to be killed now would look like a failure.
        Ok(()) => std::mem::forget(deferral),
        // The first error is the one to report.
        Err(_) => created.into_iter().rev().for_each(|path| {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }),
    }
    result
}

fn create<'a>(path: &'a Path, contents: &[u8], created: &mut Vec<&'a Path>) -> io::Result<()> {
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

/// Lets all who may read the file at `path` run it. Only Unix has such a permission.
pub(super) fn make_executable(path: &Path) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(permissions.mode() | (permissions.mode() & 0o444) >> 2)
    };
    fs::set_permissions(path, permissions)
}

/// Where the bytes for a path that the user has named belong.
enum Target {
    /// A regular file, or the place for a new one, with all links followed.
    File(PathBuf),
    /// The file that our standard output or error goes to. Replacing it would lose what is there.
    Ours(Handle),
    /// A device, a pipe or an open descriptor, which is added to.
    Stream,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        if path.is_file() {
            let named = Handle::from_path(path).ok();
            let mut ours = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
            if let Some(ours) = ours.find(|ours| Some(ours) == named.as_ref()) {
                return Ok(Self::Ours(ours));
            }
        } else if path.exists() {
            return Ok(Self::Stream);
        }
        // `canonicalize` would fail on a link to a file that is not there yet.
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = folder_of(&path).canonicalize()?;
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
            {
                return Ok(Self::Stream);
            }
            match path.read_link() {
                Ok(next) => path = folder.join(next),
                Err(_) => {
                    let is_a_name =
                        !path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
                    let name = path
                        .file_name()
                        .filter(|_| is_a_name)
                        .ok_or(io::ErrorKind::IsADirectory)?;
                    return Ok(Self::File(folder.join(name)));
                }
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

/// Writes `path`. A file that was there stays as it is unless all goes well.
pub(super) fn replace(path: &Path, mut contents: impl Read) -> Result<(), Error> {
    let result = Target::of(path).and_then(|target| match target {
        Target::Ours(mut ours) => io::copy(&mut contents, ours.as_file_mut()).map(drop),
        Target::Stream => {
            io::copy(&mut contents, &mut File::options().append(true).open(path)?).map(drop)
        }
        Target::File(real) => {
            let permissions = real.metadata().ok().map(|existing| existing.permissions());
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            // The work is done by now, so a signal lets the file be finished.
            let _deferral = Deferral::new()?;
            let file = staged(&real, contents)?;
            permissions
                .map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
            Ok(file.persist(&real).map(drop)?)
        }
    });
    result.map_err(|error| cannot_write(path, &error))
}

/// Refuses, before any long work, a target that can't be written, that is one of the files that the
/// command `reads`, or that is named twice.
pub(super) fn check_targets(targets: &[Option<&Path>], reads: &[&Path]) -> Result<(), Error> {
    let is_read = |path: &Path| {
        let handle = |read: &&Path| match *read {
            read if read == "-" => Handle::stdin().ok(),
            read => read.is_file().then(|| Handle::from_path(read).ok()).flatten(),
        };
        path.is_file()
            && Handle::from_path(path)
                .is_ok_and(|own| reads.iter().filter_map(handle).any(|it| it == own))
    };
    let mut files = Vec::new();
    for &path in targets.iter().flatten() {
        if path == "-" {
            return Err(Error::Other(
                "cannot write `-`, which is standard input; name a file".into(),
            ));
        }
        let result = Target::of(path).and_then(|target| match target {
            _ if path.is_dir() => Err(io::Error::other("it is a folder")),
            _ if is_read(path) => Err(io::Error::other("this command reads it")),
            Target::File(real) if files.contains(&real) => {
                Err(io::Error::other("two options name it"))
            }
            Target::File(real) => {
                let _deferral = Deferral::new()?;
                staged(&real, io::empty())?;
                files.push(real);
                Ok(())
            }
            Target::Ours(_) | Target::Stream => Ok(()),
        });
        result.map_err(|error| cannot_write(path, &error))?;
    }
    // A signal that came while a trial file existed has only been noted.
    match Deferral::new()?.is_interrupted() {
        true => Err(Error::Interrupted),
        false => Ok(()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// `contents` in a hidden file beside `path`, which goes away unless it is persisted.
fn staged(path: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // It is made like any other file, with the user's usual permissions.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    io::copy(&mut contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    // The staged file's name, which tempfile adds, would only confuse.
    let error = error.to_string();
    let reason = error.split(" at path ").next().unwrap_or(&error);
    Error::Other(format!("cannot write {}: {reason}", file_name(path)))
}
