//! Expands folders into the files that they contain.

use std::path::Path;

use walkdir::WalkDir;

use super::{FileError, Input};

pub struct ListedFile {
    pub input: Input,
    /// Whether the file was found in a folder, as opposed to named directly.
    pub was_found: bool,
    /// Whether this is a regular file whose name does not end in `.gz` or `.zst`.
    pub is_plain: bool,
}

/// Lists the inputs in order, replacing each folder with all the files under it, recursively and sorted by name.
pub fn list(inputs: Vec<Input>) -> impl Iterator<Item = Result<ListedFile, FileError>> + Send {
    inputs.into_iter().flat_map(|input| {
        let (named, folder) = match input {
            Input::Path(path) if path.is_dir() => {
                (None, Some(WalkDir::new(path).follow_links(true).sort_by_file_name()))
            }
            input => {
                let was_found = matches!(input, Input::Named { in_folder: true, .. });
                (Some(Ok(listed(input, was_found))), None)
            }
        };
        let found = folder.into_iter().flatten().filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(listed(entry.into_path().into(), true))),
            // A symbolic link loop is not an I/O error and is skipped, because it leads to no new files.
            Err(error) => {
                let name = error.path().unwrap_or(Path::new("")).to_string_lossy().into_owned();
                error.into_io_error().map(|cause| Err(FileError::read(&name, cause)))
            }
        });
        named.into_iter().chain(found)
    })
}

fn listed(input: Input, was_found: bool) -> ListedFile {
    let is_packed = |path: &Path| path.extension().is_some_and(|ending| ending == "gz" || ending == "zst");
    let is_plain = matches!(&input, Input::Path(path) if !is_packed(path) && (was_found || path.is_file()));
    ListedFile { input, was_found, is_plain }
}
