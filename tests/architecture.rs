//! The shape of the source.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

const CORE: [&str; 6] = ["cards", "game", "kernels", "quote", "random", "ranking"];
/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "run", "input", "output", "formats", "pipeline", "dealing", "judging", "equity", "settling", "checking",
    "stats", "word",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each file's name, and its code without the comments.
fn sources(folder: &str) -> Vec<(String, String)> {
    let code = |file: &Path| {
        fs::read_to_string(file)
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .join("\n")
    };
    let files = files(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    files.iter().map(|file| (file.display().to_string(), code(file))).collect()
}

/// The word after each `mark`.
fn words_after<'a>(code: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(mark)
        .skip(1)
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn imports_point_one_way() {
    for (place, layer) in LAYERS.into_iter().enumerate() {
        let knows_poker = !["run", "input", "word"].contains(&layer);
        let core = if knows_poker { &CORE[..] } else { &["quote", "random"] };
        for (file, code) in sources(&format!("src/{layer}")) {
            for used in words_after(&code, "crate::") {
                assert!(
                    LAYERS[..=place].contains(&used) || core.contains(&used),
                    "{file} uses crate::{used}"
                );
            }
        }
    }
}

/// The compiler keeps them from what is private. This keeps them from what is public but hidden.
#[test]
fn the_doors_use_only_the_public_interface() {
    let library = [sources("core/src"), sources("src/run")].concat();
    let hidden_items = library.iter().flat_map(|(_, code)| code.split("#[doc(hidden)]").skip(1));
    let hidden = hidden_items
        .filter_map(|item| words_after(item.split(['{', ';']).next()?, "fn ").next())
        .collect_vec();
    assert!(hidden.contains(&"score_valid") && hidden.contains(&"in_order"));
    for (file, code) in [sources("src/cli"), sources("python/src"), sources("examples")].concat() {
        assert!(!code.contains("internal") && !code.contains("croupier_core"), "{file}");
        for called in words_after(&code, ".").chain(words_after(&code, "::")) {
            assert!(!hidden.contains(&called), "{file} calls {called}");
        }
    }
}

#[test]
fn the_library_names_no_flag() {
    let layers = LAYERS.map(|layer| sources(&format!("src/{layer}"))).concat();
    for (file, code) in [layers, sources("core/src")].concat() {
        // The one exception is advice on another program.
        assert_eq!(words_after(&code, " --").find(|&flag| flag != "long"), None, "{file}");
    }
}
