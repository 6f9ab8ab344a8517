//! The shape of the source.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

/// Each module of the core may use only those before it.
const CORE: [&str; 6] = ["quote", "cards", "ranking", "random", "game", "kernels"];
/// Each module of the library may use only those before it.
const LAYERS: [&str; 16] = [
    "run",
    "input",
    "output",
    "formats",
    "pipeline",
    "ranges",
    "dealing",
    "judging",
    "equity",
    "strength",
    "settling",
    "checking",
    "stats",
    "questions",
    "audit",
    "word",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(folder) => folder.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then_some(path)),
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
    for (root, layers) in [("core/src", &CORE[..]), ("src", &LAYERS[..])] {
        let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(root)).unwrap();
        for folder in
            folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir() && !path.ends_with("cli"))
        {
            let name = folder.file_name().unwrap().to_str().unwrap();
            let place = layers.iter().position(|&layer| layer == name).expect("every folder has its place");
            let knows_poker = !["run", "input", "word"].contains(&name);
            for (file, code) in sources(&format!("{root}/{name}")) {
                for used in words_after(&code, "crate::") {
                    assert!(layers[..=place].contains(&used), "{file} uses crate::{used}");
                }
                let allowed = if knows_poker { &CORE[..] } else { &["quote", "random"] };
                for used in words_after(&code, "croupier_core::") {
                    assert!(allowed.contains(&used), "{file} uses croupier_core::{used}");
                }
            }
        }
    }
}

#[test]
fn the_library_does_not_know_clap() {
    for (file, code) in LAYERS.map(|layer| sources(&format!("src/{layer}"))).concat() {
        assert!(!code.contains("clap"), "{file}");
    }
}

/// The compiler keeps them from what is private. This keeps them from what is public but hidden.
#[test]
fn the_command_and_python_use_only_the_public_interface() {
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
