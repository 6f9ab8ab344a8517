//! Expands folders and zip archives into the files that they contain.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use walkdir::WalkDir;

use super::archive::{Archive, Room};
use super::packing::Failed;
use super::{FileError, Input, foreign};

pub struct ListedFile {
    pub input: Input,
    /// Whether the file was found in a folder or an archive, as opposed to named directly.
    pub was_found: bool,
    /// Whether this is a regular file or a member of an archive, and its name does not end in `.gz` or `.zst`.
    pub is_plain: bool,
    /// For the first member of an archive that is held in memory, the archive's size.
    pub held: u64,
}

type Listing = Box<dyn Iterator<Item = Result<ListedFile, FileError>> + Send>;

/// Lists the inputs in order, replacing each folder and zip archive with all the files in it, recursively and sorted by
/// name. An archive may hold archives, but those may not.
pub fn list(inputs: Vec<Input>) -> impl Iterator<Item = Result<ListedFile, FileError>> + Send {
    inputs.into_iter().flat_map(|input| -> Listing {
        let Some(folder) =
            (if let Input::Path(path) = &input { Some(path).filter(|path| path.is_dir()) } else { None })
        else {
            let was_found = matches!(input, Input::Named { in_folder: true, .. });
            return expand(input, was_found, 0, &mut None);
        };
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        Box::new(entries.flat_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_file() => expand(entry.into_path().into(), true, 0, &mut None),
            Ok(_) => Box::new(std::iter::empty()),
            // A symbolic link loop is not an I/O error and is skipped, because it leads to no new files.
            Err(error) => {
                let name = error.path().unwrap_or(Path::new("")).to_string_lossy().into_owned();
                Box::new(error.into_io_error().map(|cause| Err(FileError::read(&name, cause))).into_iter())
            }
        }))
    })
}

/// Lists a file, or its members if it is an archive. `depth` is the number of archives that it is in.
fn expand(mut input: Input, was_found: bool, depth: usize, room: &mut Option<Room>) -> Listing {
    let name = input.name();
    let has_ending =
        |wanted: &str| Path::new(&name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
    // A file in a folder is known by its name, so that thousands of them need not be opened twice.
    if !(if was_found { has_ending("zip") } else { begins_like_zip(&mut input) }) {
        let is_regular = matches!(&input, Input::Path(path) if was_found || path.is_file())
            || matches!(input, Input::Archived(_));
        let is_plain = is_regular && !has_ending("gz") && !has_ending("zst");
        return Box::new(std::iter::once(Ok(ListedFile { input, was_found, is_plain, held: 0 })));
    }
    let archive = match input {
        _ if depth > 1 => Err(io::Error::other("zip archives are nested more than two deep")),
        Input::Path(path) => File::open(path).map(Archive::of_file),
        Input::Stdin => Archive::of_stream(io::stdin()),
        Input::Typed(bytes) => Archive::of_stream(&bytes[..]),
        Input::Reader(reader) | Input::Named { reader, .. } | Input::Part(reader) => {
            Archive::of_stream(reader)
        }
        Input::Archived(member) => member.open().and_then(Archive::of_stream),
    };
    match archive.and_then(|archive| Ok((archive.held, archive.members(&name, room)?))) {
        Ok((mut held, members)) => {
            let mut room = *room;
            let files = members
                .into_iter()
                .flat_map(move |member| expand(Input::Archived(member), true, depth + 1, &mut room));
            Box::new(files.map(move |file| {
                file.map(|file| ListedFile { held: file.held + std::mem::take(&mut held), ..file })
            }))
        }
        Err(cause) => Box::new(std::iter::once(Err(FileError::read(&name, cause)))),
    }
}

/// Looks at an input's first bytes, and leaves them to be read. An error is left for the reader too.
fn begins_like_zip(input: &mut Input) -> bool {
    match input {
        Input::Path(path) if path.is_file() => {
            let mut head = Vec::new();
            let read =
                File::open(path).and_then(|file| file.take(foreign::HEAD as u64).read_to_end(&mut head));
            read.is_ok() && foreign::is_zip(&head)
        }
        Input::Stdin => io::stdin().lock().fill_buf().is_ok_and(foreign::is_zip),
        Input::Typed(bytes) => foreign::is_zip(bytes),
        Input::Reader(reader) | Input::Named { reader, .. } => {
            let mut buffered = io::BufReader::new(std::mem::replace(reader, Box::new(io::empty())));
            let is_zip = buffered.fill_buf().map(foreign::is_zip);
            let found = matches!(is_zip, Ok(true));
            *reader = match is_zip {
                Ok(_) => Box::new(buffered),
                Err(error) => Box::new(Failed(Some(error))),
            };
            found
        }
        _ => false,
    }
}
