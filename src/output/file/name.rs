//! Infers an output's format and compression from its file name.

use std::io;
use std::path::Path;

use crate::input::Compression;
use crate::output::Format;

const WRITTEN: [(&str, Compression); 4] = [
    (".gz", Compression::Gzip),
    (".gzip", Compression::Gzip),
    (".zst", Compression::Zstd),
    (".zstd", Compression::Zstd),
];

const NOT_WRITTEN: &[&str] = &[
    ".7z", ".br", ".bz2", ".lz", ".lz4", ".lzma", ".npz", ".rar", ".snappy", ".sz", ".tar", ".tbz", ".tbz2",
    ".tgz", ".txz", ".tzst", ".xz", ".z", ".zip",
];

/// The extensions of formats that are not written. Text under such a name would not open in the matching programs.
const OTHER_FORMATS: &[&str] = &[
    ".arrow", ".db", ".duckdb", ".feather", ".h5", ".hdf5", ".ipc", ".ods", ".orc", ".parquet", ".pdf",
    ".pickle", ".pkl", ".png", ".pq", ".sqlite", ".xls", ".xlsm", ".xlsx",
];

/// Returns the lower-case name without any compression extension, and the compression that the extension names.
fn split(path: &Path) -> (String, Option<Compression>) {
    let name = path.to_string_lossy().to_ascii_lowercase();
    let compressed = WRITTEN
        .iter()
        .find_map(|&(ending, compression)| Some((name.strip_suffix(ending)?.to_owned(), Some(compression))));
    compressed.unwrap_or((name, None))
}

impl Format {
    /// Returns the format that a file's name implies, such as CSV for `hands.csv.gz`. The default is text.
    pub fn of_file(path: impl AsRef<Path>) -> Format {
        match split(path.as_ref()).0.rsplit_once('.') {
            Some((_, "csv")) => Format::Csv,
            Some((_, "json" | "jsonl" | "ndjson")) => Format::Json,
            _ => Format::Text,
        }
    }
}

/// Returns whether `path` names a file of PHH, compressed or not.
pub fn names_phh(path: &Path) -> bool {
    matches!(split(path).0.rsplit_once('.'), Some((_, "phh" | "phhs")))
}

/// Returns whether `path` names a `.npy` file, compressed or not.
pub fn names_array(path: &Path) -> bool {
    split(path).0.ends_with(".npy")
}

/// Returns the compression that `path` names. Fails if the name implies an unsupported compression or format,
/// or more than one layer of compression.
pub fn compression(path: &Path) -> io::Result<Option<Compression>> {
    let (inner, compression) = split(path);
    if let Some(ending) = NOT_WRITTEN.iter().find(|&ending| inner.ends_with(ending)) {
        return Err(io::Error::other(format!(
            "{ending} files are not written; end the name in .gz or .zst alone, or pipe the results on"
        )));
    }
    if let Some(ending) = OTHER_FORMATS.iter().find(|&ending| inner.ends_with(ending)) {
        return Err(io::Error::other(format!(
            "{ending} files are not written; end the name in .csv or .json"
        )));
    }
    if WRITTEN.iter().any(|(ending, _)| inner.ends_with(ending)) {
        return Err(io::Error::other("results are compressed only once; end the name in .gz or .zst alone"));
    }
    Ok(compression)
}
