//! The shape of the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const FOLDERS: [&str; 13] = [
    "random", "corpus", "cards", "ranking", "kernels", "records", "judging", "dealing", "stats", "equity",
    "word", "cli", "python",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn imports_point_one_way() {
    for (place, folder) in FOLDERS.into_iter().enumerate() {
        let allowed = &FOLDERS[..if folder == "word" { 2 } else { place }];
        for file in files(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)) {
            for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(used == folder || allowed.contains(&used), "{} uses crate::{used}", file.display());
            }
        }
    }
}
