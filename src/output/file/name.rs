//! What an output's name says that it holds.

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

/// A file of text under such a name would open in nothing that the name suggests.
const OTHER_FORMATS: &[&str] = &[
    ".arrow", ".db", ".duckdb", ".feather", ".h5", ".hdf5", ".ipc", ".ods", ".orc", ".parquet", ".pdf",
    ".pickle", ".pkl", ".png", ".pq", ".sqlite", ".xls", ".xlsm", ".xlsx",
];

/// The name in lower case and without the ending of a compression, and that compression.
fn split(path: &Path) -> (String, Option<Compression>) {
    let name = path.to_string_lossy().to_ascii_lowercase();
    let compressed = WRITTEN
        .iter()
        .find_map(|&(ending, compression)| Some((name.strip_suffix(ending)?.to_owned(), Some(compression))));
    compressed.unwrap_or((name, None))
}

impl Format {
    /// The format that a file's name asks for, such as CSV for `hands.csv.gz`. It is text for any other name.
    pub fn of_file(path: impl AsRef<Path>) -> Format {
        match split(path.as_ref()).0.rsplit_once('.') {
            Some((_, "csv")) => Format::Csv,
            Some((_, "json" | "jsonl" | "ndjson")) => Format::Json,
            _ => Format::Text,
        }
    }
}

/// Whether it names a `.npy` file, compressed or not.
pub fn names_array(path: &Path) -> bool {
    split(path).0.ends_with(".npy")
}

/// Fails for a name that promises another compression, or a format that is not written.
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
