//! A regular file, which must not get shorter while it is read.

use std::fs::File;
use std::io;
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
#[error("the file shrank while it was being read")]
pub struct Shrank;

#[derive(Clone)]
pub struct Regular {
    pub file: Arc<File>,
    /// The file's length when it was opened.
    pub length: u64,
}

impl Regular {
    /// Records the length of `file`, or returns `None` if it is a pipe or a device.
    pub fn of(file: Arc<File>) -> io::Result<Option<Regular>> {
        let metadata = file.metadata()?;
        Ok(metadata.is_file().then_some(Regular { file, length: metadata.len() }))
    }

    /// Returns the regular file that standard input is redirected from, if any.
    pub fn of_stdin() -> Option<Regular> {
        Regular::of(Arc::new(stdin_file().ok()?)).ok()?
    }

    pub fn check_length(&self) -> io::Result<()> {
        if self.file.metadata()?.len() < self.length { Err(io::Error::other(Shrank)) } else { Ok(()) }
    }
}

fn stdin_file() -> io::Result<File> {
    cfg_select! {
        unix => { std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from) }
        windows => { std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned().map(File::from) }
        _ => { Err(io::ErrorKind::Unsupported.into()) }
    }
}
