//! Opens and reads a named pipe or a device so that a [`Stop`] interrupts any wait.
//!
//! This relies on Linux's `poll`, which does not report end of file on a pipe that has not had a writer yet.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::Arc;

use crate::run::{STOP_POLL_INTERVAL, Stop};

pub struct Pipe {
    file: File,
    stop: Arc<Stop>,
}

impl Pipe {
    pub fn open(path: &Path, stop: Arc<Stop>) -> io::Result<Pipe> {
        Ok(Pipe { file: File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?, stop })
    }

    /// Waits up to `STOP_POLL_INTERVAL` for data or end of file, and returns whether either arrived.
    #[expect(unsafe_code)]
    fn is_ready(&self) -> io::Result<bool> {
        let mut request = libc::pollfd { fd: self.file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, which outlives the call.
        match unsafe { libc::poll(&mut request, 1, STOP_POLL_INTERVAL.as_millis() as libc::c_int) } {
            -1 => Err(io::Error::last_os_error()),
            ready => Ok(ready > 0),
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let is_ready = self.is_ready();
            // Data that arrives after a stop is left for the pipe's next reader.
            if self.stop.is_set() {
                return Err(io::Error::other("the run was stopped"));
            }
            let read = is_ready.and_then(|is_ready| match is_ready {
                true => self.file.read(buffer),
                false => Err(ErrorKind::WouldBlock.into()),
            });
            match read {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                read => return read,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::Command;
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;
    use crate::input::{Access, Cut, FileError, Uncut};
    use crate::run::Run;

    fn named_pipe() -> tempfile::TempPath {
        let make = |path: &Path| Command::new("mkfifo").arg(path).status();
        tempfile::Builder::new().make(make).unwrap().into_temp_path()
    }

    fn read_all(path: &Path, run: &Run) -> Result<Vec<u8>, FileError> {
        let mut source = Uncut::open(path.into(), &Access::new(run))?.cut(Cut::LINES)?;
        let mut bytes = Vec::new();
        while let Some(chunk) = source.next(&Stop::new(run))? {
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    #[test]
    fn a_cancel_ends_every_wait_and_leaves_no_reader_behind() {
        // The cases are: no writer, a writer that writes nothing, half a gzip signature, and a whole line.
        for written in [None, Some(&b""[..]), Some(b"\x1f"), Some(b"line\n")] {
            for threads in [1, 2] {
                let (pipe, run, (sender, ended)) = (named_pipe(), Run::new().threads(threads), channel());
                let (path, same_run) = (pipe.to_path_buf(), run.clone());
                std::thread::spawn(move || {
                    sender.send(read_all(&path, &same_run).map_err(|error| error.to_string()))
                });
                let writer = written.map(|bytes| {
                    let mut writer = File::options().write(true).open(&pipe).unwrap();
                    writer.write_all(bytes).unwrap();
                    writer
                });
                assert!(ended.recv_timeout(5 * STOP_POLL_INTERVAL).is_err(), "an idle pipe has not ended");
                run.cancel();
                let ended = ended.recv_timeout(Duration::from_secs(10));
                assert_eq!(ended, Ok(Err("the run was cancelled".to_owned())), "{written:?} on {threads}");
                let late = File::options().write(true).custom_flags(libc::O_NONBLOCK).open(&pipe);
                assert_eq!(late.unwrap_err().raw_os_error(), Some(libc::ENXIO), "it is still being read");
                drop(writer);
            }
        }
    }
}
