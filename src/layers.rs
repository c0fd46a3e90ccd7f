//! Holds the folders of `src/` to importing only downward.

use regex::Regex;
use std::fs;
use std::path::{Path, PathBuf};

/// From the top. docs/developers/architecture.md says what each is for.
const LAYERS: [&str; 19] = [
    "cli",
    "daemon",
    "site",
    "export",
    "play",
    "arguments",
    "clerk",
    "offices",
    "store",
    "report",
    "post",
    "game",
    "contract",
    "reading",
    "chance",
    "config",
    "mail",
    "apart",
    "words",
];
/// Crates that are the business of some layers alone.
const CONFINED: [(&str, &[&str]); 4] = [
    ("rusqlite", &["store", "site"]),
    // The last two only derive the values that a flag takes.
    ("clap", &["cli", "play", "arguments", "game", "chance"]),
    ("mlua", &["contract"]),
    ("ureq", &["chance"]),
];

/// The game must give the same results on any day, and after any change to the grammar.
const IMPURE: &str = r"Instant|SystemTime|Utc::now|wall_clock|getrandom|crate::reading::(\{|[^m]|m[^o])";

/// Each file but for its tests, which may build a whole game.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let text = fs::read_to_string(path).unwrap();
        vec![(path.into(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().into())]
    } else {
        Vec::new()
    }
}

#[test]
fn folders_import_only_downward() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let imports = Regex::new(r"\bcrate::(?:(\w+)|\{([^;]*)\};)").unwrap();
    let depth = |layer: &str| LAYERS.iter().position(|known| *known == layer);
    let mut faults = Vec::new();
    for (path, text) in sources(&root) {
        let path = path.strip_prefix(&root).unwrap();
        let layer = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["main", "layers"].contains(&layer) {
            continue;
        }
        assert!(depth(layer).is_some(), "give {layer} a place in LAYERS");
        let names = imports.captures_iter(&text).flat_map(|found| found.get(1).or(found.get(2)));
        for name in names.flat_map(|names| names.as_str().split(',')) {
            let used = name.trim().split("::").next().unwrap();
            if depth(used).is_some() && depth(used) < depth(layer) {
                faults.push(format!("{} imports {used}", path.display()));
            }
        }
        for (name, layers) in CONFINED {
            if text.contains(&format!("{name}::")) && !layers.contains(&layer) {
                faults.push(format!("{} uses {name}", path.display()));
            }
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn the_game_has_no_clock_or_entropy_and_knows_only_the_readers_model() {
    let (root, impure) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Regex::new(IMPURE).unwrap());
    for (path, text) in ["game", "contract"].iter().flat_map(|layer| sources(&root.join(layer))) {
        assert_eq!(impure.find(&text).map(|found| found.as_str()), None, "in {}", path.display());
    }
}
