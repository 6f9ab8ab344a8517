//! Reads inputs: maps or streams them, decompresses them and splits them into chunks. Nothing here knows about poker.

mod archive;
mod chunk;
mod compression;
mod cut;
mod detached;
mod error;
mod folders;
mod foreign;
mod frames;
pub mod lines;
mod mapped;
mod opened;
mod packing;
#[cfg(target_os = "linux")]
mod pipe;
mod pool;
mod queue;
mod regular;
mod source;
mod streamed;
mod unpackers;

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use chunk::Chunk;
pub use compression::Compression;
pub use cut::Cut;
pub use error::{BadLine, FileError};
pub use folders::{ListedFile, list};
pub use queue::InputQueue;
pub use source::{Access, Source, Uncut};

/// Something to read, which may be compressed with gzip or zstd. A path converts into one.
#[non_exhaustive]
pub enum Input {
    /// Any file, a named pipe or a device included.
    Path(PathBuf),
    /// The process's standard input.
    Stdin,
    /// Lines given directly instead of in a file. None of them is treated as a header.
    Typed(Vec<u8>),
    /// Any other source of bytes.
    Reader(Box<dyn Read + Send>),
    /// A source of bytes that has a name, such as a file in object storage.
    Named {
        /// The name used in messages and records.
        name: String,
        /// The reader that supplies the bytes.
        reader: Box<dyn Read + Send>,
        /// Whether the file was found in a folder. If so, and it is not a hand history, it gets a note and no error.
        in_folder: bool,
    },
    /// Whole lines from the middle of a plain text file. They are not checked for a format signature or for headers.
    Part(Box<dyn Read + Send>),
    /// A file in a zip archive, which only the library can list.
    #[doc(hidden)]
    Archived(archive::Member),
}

impl Input {
    /// Returns the name used for this input in messages and records.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => path.to_string_lossy().into_owned(),
            Input::Named { name, .. } => name.clone(),
            Input::Archived(member) => member.name.clone(),
            Input::Stdin => "<stdin>".to_owned(),
            Input::Typed(_) => "<arguments>".to_owned(),
            Input::Reader(_) | Input::Part(_) => "<input>".to_owned(),
        }
    }

    fn most_headings(&self) -> Option<usize> {
        match self {
            Input::Part(_) => None,
            Input::Typed(_) => Some(0),
            _ => Some(10),
        }
    }
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Input {
        Input::Path(path.as_ref().to_owned())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name()).finish()
    }
}
