//! The destination of the output's bytes: a stream that is written directly, or a file that is replaced atomically.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::links::{self, Target};
use crate::input::{FileError, Input};

pub enum Destination {
    Stdout(io::Stdout),
    /// A device, a pipe or an already open file, which is written directly.
    Straight(File),
    /// A temporary file that [`Destination::finish`] renames to `destination`. It is deleted if dropped before that.
    Staged {
        file: NamedTempFile,
        destination: PathBuf,
    },
    /// A closed destination, which discards any further writes.
    Closed(io::Sink),
}

impl Destination {
    pub fn open(path: &Path, on_staging: fn(&Path)) -> io::Result<Destination> {
        let destination = match links::follow(path)? {
            Target::Descriptor(file) => return Ok(Destination::Straight(file)),
            Target::Path(destination) => destination,
        };
        // If standard output or error is redirected to this file, write through that stream. Replacing the
        // file would disconnect the stream from it.
        let target = regular_file(path);
        let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        if let Some(stream) = streams.find(|stream| Some(stream) == target.as_ref()) {
            return stream.as_file().try_clone().map(Destination::Straight);
        }
        // This also refuses a folder, a file that may not be written, and a link that may not be followed.
        let permissions = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Destination::Straight(file)),
            Ok(file) => Some(file.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Destination::stage(destination, permissions, on_staging)
    }

    fn stage(
        destination: PathBuf,
        permissions: Option<fs::Permissions>,
        on_staging: fn(&Path),
    ) -> io::Result<Destination> {
        let file = tempfile::Builder::new().prefix(".croupier-").make_in(
            destination.parent().unwrap_or(&destination),
            |path| {
                on_staging(path);
                File::create_new(path)
            },
        )?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(Destination::Staged { file, destination })
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Destination::Stdout(stdout) => stdout.is_terminal(),
            Destination::Straight(file) => file.is_terminal(),
            Destination::Staged { .. } | Destination::Closed(_) => false,
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        if let Destination::Staged { file, destination } = self {
            file.persist(destination)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Destination::Stdout(stdout) => stdout,
            Destination::Straight(file) => file,
            Destination::Staged { file, .. } => file.as_file_mut(),
            Destination::Closed(sink) => sink,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Fails if one of `inputs` is the file at `path` or, if `path` is `None`, the file that standard output goes to.
pub fn spare<'a>(inputs: impl IntoIterator<Item = &'a Input>, path: Option<&Path>) -> Result<(), FileError> {
    let written = path.map_or_else(|| Handle::stdout().ok().filter(is_regular), regular_file);
    if let Some(input) = inputs.into_iter().find(|input| written.is_some() && handle(input) == written) {
        let cause = "the results would overwrite this input; write them to another file";
        return Err(FileError::read(&input.name(), io::Error::other(cause)));
    }
    Ok(())
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Returns a handle to `path` if it is a regular file. Nothing else is opened, because opening a named pipe
/// would block until it has a writer.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn handle(input: &Input) -> Option<Handle> {
    match input {
        Input::Path(path) => regular_file(path),
        Input::Stdin => Handle::stdin().ok(),
        _ => None,
    }
}
