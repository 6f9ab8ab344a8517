//! An input's raw bytes, before decompression.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Input;
use super::packing::BoxedReader;
use super::regular::Regular;
use crate::run::Stop;

/// A reader that counts the bytes read, and fails if a regular file ends up shorter than it was when opened.
pub struct Opened {
    reader: BoxedReader,
    pub position: Arc<AtomicU64>,
    pub regular: Option<Regular>,
    /// Interrupts a blocked read. This is `None` if the input's reads cannot be interrupted.
    pub stop: Option<Arc<Stop>>,
}

impl Opened {
    pub fn new(input: Input, stop: Stop) -> io::Result<Opened> {
        Ok(match input {
            Input::Path(path) => Opened::path(&path, stop)?,
            Input::Stdin => Opened { regular: Regular::of_stdin(), ..Opened::stream(Box::new(io::stdin())) },
            Input::Archived(member) => Opened::stream(member.open()?),
            Input::Typed(text) => Opened::stream(Box::new(io::Cursor::new(text))),
            Input::Reader(reader) | Input::Named { reader, .. } | Input::Part(reader) => {
                Opened::stream(reader)
            }
        })
    }

    fn stream(reader: BoxedReader) -> Opened {
        Opened { reader, position: Arc::default(), regular: None, stop: None }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn path(path: &Path, stop: Stop) -> io::Result<Opened> {
        if path.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file"));
        }
        #[cfg(target_os = "linux")]
        if !path.is_file() {
            let stop = Arc::new(stop);
            let pipe = super::pipe::Pipe::open(path, stop.clone())?;
            return Ok(Opened { stop: Some(stop), ..Opened::stream(Box::new(pipe)) });
        }
        let file = Arc::new(File::open(path)?);
        Ok(Opened { regular: Regular::of(file.clone())?, ..Opened::stream(Box::new(file)) })
    }
}

impl Read for Opened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.position.fetch_add(count as u64, Relaxed);
        if let (0, Some(regular)) = (count, &self.regular) {
            regular.check_length()?;
        }
        Ok(count)
    }
}
