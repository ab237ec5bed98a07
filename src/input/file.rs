//! A named file or standard input.

use std::fs::File;
use std::io::{self, Seek};
use std::ops::Range;
use std::path::Path;

/// An open input. Standard input is a [`File`] too, so that a redirected file is read as fast as
/// a named one.
#[derive(Debug)]
pub(crate) struct InputFile {
    pub(crate) file: File,
    /// The bytes still to be read, if this is a regular file.
    pub(crate) extent: Option<Range<u64>>,
}

impl InputFile {
    /// Opens `path`; `-` is standard input.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut file = if path == "-" { standard_input()? } else { File::open(path)? };
        let extent = match file.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                return Err(io::Error::other("it is a folder, not a file"));
            }
            Ok(metadata) if metadata.is_file() => {
                file.stream_position().ok().map(|start| start..metadata.len())
            }
            _ => None,
        };
        Ok(Self { file, extent })
    }

    /// Reads at `offset` from any thread. Afterwards the file's own position is unspecified.
    pub(crate) fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(&self.file, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(&self.file, buffer, offset);
    }
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let own = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let own = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    own.map(File::from)
}
