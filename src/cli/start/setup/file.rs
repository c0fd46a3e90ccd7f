//! `nomicd.toml` as `setup` writes it: the keys that it does not ask about stay as they were.

use crate::config::{self, Config};
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// Keys in the order of the file, with their comments.
const HEAD: [(&str, &str); 5] = [
    ("name", ""),
    ("address", "private mail to the daemon"),
    ("from", "the mailbox, which the daemon sends from"),
    ("officer", ""),
    ("shadow", "while true, only the officer gets mail"),
];
const TABLES: [&str; 4] = ["inbox", "outbox", "trust", "forum"];

pub struct File {
    folder: PathBuf,
    pub keys: Table,
}

impl File {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(config::FILE);
        let text = std::fs::read_to_string(&path).with_context(|| {
            format!(
                "cannot read {}; name the game's folder with -C, or make a game with `nomicd init`",
                path.display()
            )
        })?;
        Ok(Self {
            folder: folder.into(),
            keys: text.parse().with_context(|| format!("in {}", path.display()))?,
        })
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.into(), value.into());
    }

    fn text(&self) -> String {
        let (mut rest, mut text) = (self.keys.clone(), String::new());
        for (key, comment) in HEAD {
            let Some(value) = rest.remove(key) else { continue };
            let line = format!("{key} = {value}");
            text +=
                &if comment.is_empty() { format!("{line}\n") } else { format!("{line:34} # {comment}\n") };
        }
        let tables: Vec<Table> = TABLES
            .iter()
            .filter_map(|key| rest.remove_entry(*key))
            .map(|entry| [entry].into_iter().collect())
            .collect();
        // A bare key below a table would be that table's.
        let (bare, others): (Table, Table) = rest.into_iter().partition(|(_, value)| !value.is_table());
        let others: Table = others.into_iter().filter(|(_, value)| *value != Table::new().into()).collect();
        text += &bare.to_string();
        tables
            .iter()
            .chain([&others])
            .filter(|table| !table.is_empty())
            .fold(text, |text, table| format!("{text}\n{table}"))
    }

    pub fn config(&self) -> Result<Config> {
        Ok(Config { folder: self.folder.clone(), ..Config::parse(&self.text())? })
    }

    /// Keeps the file as it was, comments and all, under another name.
    pub fn back_up(&self) -> Result<()> {
        let (path, copy) =
            (self.folder.join(config::FILE), self.folder.join(format!("{}.old", config::FILE)));
        std::fs::copy(path, &copy).map(drop).with_context(|| format!("cannot write {}", copy.display()))
    }

    pub fn write(&self) -> Result<()> {
        let path = self.folder.join(config::FILE);
        let permissions = path.metadata()?.permissions();
        write_private(&path, self.text().as_bytes())?;
        Ok(std::fs::set_permissions(path, permissions)?)
    }
}

/// The file appears whole, and only its owner can read it.
pub fn write_private(path: &Path, content: &[u8]) -> Result<()> {
    let written =
        tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new("."))).and_then(|mut file| {
            file.write_all(content)?;
            file.persist(path).map_err(|failure| failure.error)
        });
    written.map(drop).with_context(|| format!("cannot write {}", path.display()))
}
