//! What an output's name says that it holds.

use std::io;
use std::path::Path;

use crate::input::Compression;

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

/// The name in lower case and without the ending of a compression, and that compression.
fn split(path: &Path) -> (String, Option<Compression>) {
    let name = path.to_string_lossy().to_ascii_lowercase();
    let compressed = WRITTEN
        .iter()
        .find_map(|&(ending, compression)| Some((name.strip_suffix(ending)?.to_owned(), Some(compression))));
    compressed.unwrap_or((name, None))
}

/// Whether it names a `.npy` file, compressed or not.
pub fn names_array(path: &Path) -> bool {
    split(path).0.ends_with(".npy")
}

/// Fails for a name that promises some other packing.
pub fn compression(path: &Path) -> io::Result<Option<Compression>> {
    let (inner, compression) = split(path);
    if let Some(ending) = NOT_WRITTEN.iter().find(|&ending| inner.ends_with(ending)) {
        return Err(io::Error::other(format!(
            "{ending} files are not written; end the name in .gz or .zst alone, or pipe the results on"
        )));
    }
    if WRITTEN.iter().any(|(ending, _)| inner.ends_with(ending)) {
        return Err(io::Error::other("results are compressed only once; end the name in .gz or .zst alone"));
    }
    Ok(compression)
}
