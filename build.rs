//! Lists the bundled plays, so that each is a test of its own.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The binary carries these folders, and Cargo would not notice a file added to them.
    println!("cargo::rerun-if-changed=contracts");
    println!("cargo::rerun-if-changed=templates");

    let rows: String = plays_under(Path::new("contracts"))?.iter().filter_map(|play| row(play)).collect();
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("Cargo gave no OUT_DIR"))?;
    fs::write(Path::new(&out).join("plays.rs"), format!("plays! {{\n{rows}}}\n"))
}

fn plays_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut plays = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            plays.extend(plays_under(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "play") {
            plays.push(path);
        }
    }
    plays.sort();
    Ok(plays)
}

/// The test's name, the contract's id and the play's file: `luck_by_number: "luck" "by-number.play",`.
fn row(play: &Path) -> Option<String> {
    let (id, file) = (play.parent()?.file_name()?.to_str()?, play.file_name()?.to_str()?);
    let test =
        format!("{id}_{}", play.file_stem()?.to_str()?).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    Some(format!("    {test}: {id:?} {file:?},\n"))
}
