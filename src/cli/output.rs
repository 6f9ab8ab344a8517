//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::signals;
use crate::cards::text::printable;
use crate::corpus::Input;
use crate::records::Error;

pub enum Output {
    Stdout(io::Stdout),
    /// A device or a pipe.
    Straight(File),
    /// Dropped without [`Output::finish`], it leaves nothing behind.
    Staged {
        file: NamedTempFile,
        destination: PathBuf,
    },
}

impl Output {
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> anyhow::Result<Output> {
        let path = path.filter(|&path| path != "-");
        let stdout = Handle::stdout().ok().filter(is_regular);
        let target = path.and_then(regular_file);
        let written = if path.is_some() { &target } else { &stdout };
        if let Some(input) = inputs.into_iter().find(|input| written.is_some() && handle(input) == *written) {
            bail!(
                "{}: the results would overwrite this input; write them to another file",
                printable(&input.name())
            );
        }
        match path {
            // Replacing `/dev/stdout` would cut it off from whoever redirected it.
            Some(path) if target.is_none() || target != stdout => Output::create(path)
                .with_context(|| format!("{}: cannot write this file", printable(&path.to_string_lossy()))),
            _ => Ok(Output::Stdout(io::stdout())),
        }
    }

    fn create(path: &Path) -> io::Result<Output> {
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // This also refuses a folder, and a file that may not be written.
            let file = File::options().write(true).open(path)?;
            if !metadata.is_file() {
                return Ok(Output::Straight(file));
            }
        }
        // A link keeps pointing at the file.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let file = tempfile::Builder::new().prefix(".croupier-").make_in(
            destination.parent().unwrap_or(&destination),
            |path| {
                signals::remove_when_killed(path);
                File::create_new(path)
            },
        )?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Output::Staged { file, destination })
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Output::Stdout(stdout) => stdout.is_terminal(),
            Output::Straight(file) => file.is_terminal(),
            Output::Staged { .. } => false,
        }
    }

    /// Whether results go down a pipe, to a program that may show progress of its own.
    pub fn is_piped(&self) -> bool {
        #[cfg(unix)]
        if let (Output::Stdout(_), Ok(stdout)) = (self, Handle::stdout()) {
            use std::os::unix::fs::FileTypeExt;
            return stdout.as_file().metadata().is_ok_and(|metadata| metadata.file_type().is_fifo());
        }
        false
    }

    pub fn is_staged(&self) -> bool {
        matches!(self, Output::Staged { .. })
    }

    /// Writes over the start of a staged file. Nothing more may be written after it.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match self {
            Output::Staged { file, .. } => {
                file.rewind().and_then(|()| file.write_all(bytes)).map_err(Error::Write)
            }
            _ => Err(Error::Write(io::ErrorKind::NotSeekable.into())),
        }
    }

    /// Writes the last of the results, and puts the file in its place.
    pub fn finish(mut self, last: &str) -> Result<(), Error> {
        self.write_all(last.as_bytes()).and_then(|()| self.flush()).map_err(Error::Write)?;
        if let Output::Staged { file, destination } = self {
            file.persist(destination).map_err(|failure| Error::Write(failure.error))?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Output::Stdout(stdout) => stdout,
            Output::Straight(file) => file,
            Output::Staged { file, .. } => file.as_file_mut(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Opening a named pipe would wait for its other end, so only regular files are opened.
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
