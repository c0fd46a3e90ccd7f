//! A game as plain files that outlast nomicd, and the game again from those.
//! docs/officers/operating.md lists the files.

mod backup;
mod mbox;
mod public;
mod sheets;

pub use backup::backup;

use crate::clerk::Books;
use crate::clerk::books::History;
use crate::clerk::founding::make_maildirs;
use crate::game::{Records, Step};
use crate::store::journal::{self, Journalled};
use crate::store::{self, Store, dump, meta, steps};
use crate::{config, play};
use anyhow::{Context, Result, bail, ensure};
use public::Public;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

/// Written last, so that an export which was cut short is never taken for a whole one.
const MANIFEST: &str = "export.json";

const JOURNAL: &str = "journal.jsonl";
const HISTORY: &str = "history.jsonl";
const RECORDS: &str = "records.jsonl";

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: usize,
    /// It has the private mail and switches, the subscribers and the secrets of chance.
    pub private: bool,
    pub messages: usize,
    pub entries: usize,
    pub steps: usize,
    pub records: usize,
}

pub fn export(books: &Books, folder: &Path, private: bool) -> Result<Manifest> {
    make_empty(folder)?;
    books.read(|| {
        let store = books.store();
        let (mut public, mut log) =
            ((!private).then(|| Public::new(books)).transpose()?, sheets::Log::new(folder)?);
        let steps = write_lines(&folder.join(HISTORY), |put| {
            let mut keep = |step: Option<Step>| {
                step.iter().try_for_each(|step| log.add(books.game(), step).and(put(step)))
            };
            steps::each_between(store, books.began()?, books.clock()?, |step| {
                keep(match &mut public {
                    Some(public) => public.step(step),
                    None => Some(step),
                })
            })?;
            keep(public.as_mut().map(|public| public.closing_step(books.clock()?)).transpose()?.flatten())
        })?;
        let entries = write_lines(&folder.join(JOURNAL), |put| {
            journal::each_entered(store, |entry| {
                put(&match &mut public {
                    Some(public) => public.entry(entry),
                    None => entry,
                })
            })
        })?;
        let records = write_lines(&folder.join(RECORDS), |put| {
            dump::each_row(store, private, |row| match (&public, row.table.as_str()) {
                (Some(public), "memo") if !public.has_memo(row.text("label")) => Ok(()),
                (Some(public), "code") if !public.has_code(row.text("digest")) => Ok(()),
                _ => put(&row),
            })
        })?;
        let messages = mbox::write(store, folder, private)?;
        let manifest = Manifest { format: store::FORMAT, private, messages, entries, steps, records };
        log.finish()?;
        sheets::write_state(books, folder, |key| public.as_ref().is_none_or(|public| public.has_row(key)))?;
        if private {
            copy_settings(&books.config().folder, folder)?;
        } else {
            copy_tree(&books.config().folder.join("templates"), &folder.join("templates"))?;
            fs::write(
                folder.join(config::FILE),
                config::starter(&books.config().name, &books.config().fora),
            )?;
        }
        fs::write(folder.join(MANIFEST), serde_json::to_string_pretty(&manifest)? + "\n")?;
        Ok(manifest)
    })
}

/// Makes a game folder from an export. History is taken as recorded, not played again.
pub fn rebuild(export: &Path, folder: &Path) -> Result<Manifest> {
    let text = fs::read_to_string(export.join(MANIFEST));
    let text =
        text.with_context(|| format!("{} has no {MANIFEST}, so it is not a whole export", export.display()))?;
    let manifest: Manifest = serde_json::from_str(&text).with_context(|| format!("in {MANIFEST}"))?;
    ensure!(
        manifest.format <= store::FORMAT,
        "the export has format {}; install a newer nomicd",
        manifest.format
    );
    make_empty(folder)?;
    let scratch = tempfile::tempdir_in(folder)?;
    let draft = scratch.path().join(store::FILE);
    Store::restore(&draft, manifest.format, |store| restore(store, export, &manifest))?;
    fs::copy(export.join(config::FILE), scratch.path().join(config::FILE))
        .with_context(|| format!("the export has no {}", config::FILE))?;
    History::over(&Books::open(scratch.path(), play::try_out)?).verify(false)?;
    fs::rename(&draft, folder.join(store::FILE))?;
    copy_settings(export, folder)?;
    make_maildirs(folder)?;
    Ok(manifest)
}

fn restore(store: &Store, export: &Path, manifest: &Manifest) -> Result<()> {
    let restore_step = |step: Step| {
        step.effects.iter().try_for_each(|effect| store.put_row(&effect.key, &effect.after))?;
        store.record(step)
    };
    let counts = [
        (mbox::INDEX, mbox::read(store, export)?, manifest.messages),
        (
            JOURNAL,
            read_lines(&export.join(JOURNAL), |entry: Journalled| journal::restore(store, &entry))?,
            manifest.entries,
        ),
        (HISTORY, read_lines(&export.join(HISTORY), restore_step)?, manifest.steps),
        (RECORDS, read_lines(&export.join(RECORDS), |row| dump::restore(store, &row))?, manifest.records),
    ];
    for (file, found, wanted) in counts {
        ensure!(found == wanted, "{file} has {found} lines of the {wanted} that were exported");
    }
    for name in ["sealed", "hidden"].map(|name| format!("{}{name}", meta::SEED)) {
        if meta::get(store, &name)?.is_none() {
            meta::set(store, &name, &meta::fresh_seed()?)?;
        }
    }
    Ok(())
}

fn make_empty(folder: &Path) -> Result<()> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))?;
    if fs::read_dir(folder)?.next().is_some() {
        bail!("{} is not empty; name a new folder", folder.display());
    }
    Ok(())
}

fn copy_settings(from: &Path, to: &Path) -> Result<()> {
    [config::FILE, "templates"].iter().try_for_each(|name| copy_tree(&from.join(name), &to.join(name)))
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(&name))?;
        }
    } else if from.exists() {
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    }
    Ok(())
}

/// Writes JSON Lines, and gives how many.
fn write_lines<T: Serialize>(
    path: &Path,
    fill: impl FnOnce(&mut dyn FnMut(&T) -> Result<()>) -> Result<()>,
) -> Result<usize> {
    let (mut out, mut count) = (BufWriter::new(File::create(path)?), 0);
    let filled = fill(&mut |line| {
        count += 1;
        serde_json::to_writer(&mut out, line)?;
        Ok(out.write_all(b"\n")?)
    });
    filled
        .and_then(|()| Ok(out.into_inner()?.sync_all()?))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(count)
}

fn read_lines<T: DeserializeOwned>(path: &Path, mut take: impl FnMut(T) -> Result<()>) -> Result<usize> {
    let mut count = 0;
    for line in
        BufReader::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?).lines()
    {
        count += 1;
        let taken = line.map_err(anyhow::Error::from).and_then(|line| take(serde_json::from_str(&line)?));
        taken.with_context(|| format!("in {}, line {count}", path.display()))?;
    }
    Ok(count)
}
