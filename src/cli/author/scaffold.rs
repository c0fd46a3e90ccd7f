//! Starts a contract that works.

use super::{TYPES, TYPES_FILE};
use crate::contract::{MAIN, bundled};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;

/// Fills a new or empty folder, and gives the names of the files.
pub fn scaffold(folder: &Path) -> Result<Vec<String>> {
    let id =
        folder.file_name().context("name a folder for the contract, such as `orchard`")?.to_string_lossy();
    if bundled::contract_ids().iter().any(|bundled| bundled.eq_ignore_ascii_case(&id)) {
        bail!("a bundled contract is called {id}; choose another name");
    } else if !id.starts_with(|c: char| c.is_ascii_alphabetic()) || !id.chars().all(is_of_an_id) {
        bail!("{id:?} cannot name a contract; start with a letter, and use letters, digits, - and _");
    } else if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        bail!("{} is not empty; choose another folder", folder.display());
    }
    let filled = |text: &str| text.replace("$ID", &id).replace("$TITLE", &title_of(&id));
    let files = [
        (MAIN.into(), filled(include_str!("starter/main.luau"))),
        ("text.md".into(), filled(include_str!("starter/text.md"))),
        (format!("{id}.txt"), filled(include_str!("starter/report.txt"))),
        (format!("{id}.play"), filled(include_str!("starter/play"))),
        (TYPES_FILE.into(), TYPES.into()),
    ];
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, text) in &files {
        fs::write(folder.join(name), text)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    Ok(files.into_iter().map(|(name, _)| name).collect())
}

fn is_of_an_id(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_".contains(c)
}

/// "Tea Party" for "tea-party".
fn title_of(id: &str) -> String {
    let capitalised = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
    id.split(['-', '_']).filter_map(capitalised).collect::<Vec<_>>().join(" ")
}
