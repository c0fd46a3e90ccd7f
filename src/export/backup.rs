//! A backup is a game folder that holds one moment of the game, with its configuration and templates.

use super::{copy_settings, make_empty};
use crate::clerk::Books;
use crate::clerk::founding::make_maildirs;
use crate::store::{self, Store};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const MARK: &str = "BACKUP";
const MARKS_TEXT: &str = "This folder is a backup, which `nomicd backup --replace` may overwrite.\nTo play on in it, delete this file.\n";

/// With `generations`, it takes the place of an earlier backup, which becomes FOLDER.1, and so on up to that many in all.
/// Nothing is moved until the new one has been verified.
pub fn backup(books: &Books, folder: &Path, generations: Option<usize>) -> Result<()> {
    let Some(generations) = generations.filter(|_| folder.join(MARK).exists()) else {
        return write(books, folder);
    };
    let (folder, game) = (folder.canonicalize()?, books.config().folder.canonicalize()?);
    let older = (1..generations).map(|age| folder.with_added_extension(age.to_string()));
    let places: Vec<PathBuf> = [folder.clone()].into_iter().chain(older).collect();
    for place in places.iter().filter(|place| place.exists()) {
        ensure!(*place != game, "{} is the game's own folder; name another", place.display());
        ensure!(place.join(MARK).exists(), "{} is in the way, and is no backup; move it", place.display());
    }
    let scratch = tempfile::tempdir_in(folder.parent().unwrap_or(&folder))?;
    let (new, mut vacant) = (scratch.path().join("new"), scratch.path().join("oldest"));
    write(books, &new)?;
    for place in places.into_iter().rev() {
        if place.exists() {
            fs::rename(&place, &vacant)?;
        }
        vacant = place;
    }
    Ok(fs::rename(new, &folder)?)
}

fn write(books: &Books, folder: &Path) -> Result<()> {
    make_empty(folder)?;
    let file = folder.join(store::FILE);
    // The copy has every page of the game, so this checks both.
    let checked = books.store().copy_to(&file).and_then(|()| {
        let copy = Store::open(&file)?;
        copy.check_file().and_then(|()| copy.verify())
    });
    if checked.is_err() && file.exists() {
        fs::remove_file(&file)?;
    }
    checked.context("no backup is made, and any earlier one is kept")?;
    copy_settings(&books.config().folder, folder)?;
    make_maildirs(folder)?;
    Ok(fs::write(folder.join(MARK), MARKS_TEXT)?)
}
