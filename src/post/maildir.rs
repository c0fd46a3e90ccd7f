//! Maildirs as inbox and outbox. The inbox's files are never moved or renamed.

use super::Clock;
use super::incoming::{BATCH_BYTES, BATCH_MESSAGES, MOST_BYTES};
use super::spool::{Bookmark, Spool, Spooled};
use super::watch::Watch;
use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Changes on a network file system go unannounced.
const POLL: Duration = Duration::from_secs(60);
/// Longer than any file system's tick, within which a second change leaves the same time stamp.
const SETTLED: Duration = Duration::from_secs(3);

pub struct Reader {
    root: PathBuf,
    watch: Option<Watch>,
    /// The folders that were read to the end, with their time stamps then.
    finished: BTreeMap<PathBuf, SystemTime>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Delivery {
    time: SystemTime,
    /// The same wherever a mail reader moves the file and however it flags it.
    key: String,
    path: PathBuf,
}

impl Reader {
    pub fn new(root: PathBuf) -> Self {
        Self { root, watch: None, finished: BTreeMap::new() }
    }

    /// `new` comes before `cur`, so that a file on its way from one to the other is met at least once.
    fn folders(&self) -> Vec<PathBuf> {
        let others = ["cur", ".Junk/new", ".Junk/cur", ".Spam/new", ".Spam/cur"];
        let others = others.iter().map(|name| self.root.join(name)).filter(|path| path.is_dir());
        std::iter::once(self.root.join("new")).chain(others).collect()
    }

    fn unreadable(&self) -> String {
        format!(
            "cannot read the Maildir {}; it needs the folders new, cur and tmp, or correct `maildir` under [inbox]",
            self.root.display()
        )
    }

    pub fn fetch(&mut self, spool: &impl Spool, clock: Clock) -> Result<Vec<String>> {
        let (mut found, mut finished) = (Vec::new(), BTreeMap::new());
        for folder in self.folders() {
            let stamp = fs::metadata(&folder).and_then(|folder| folder.modified());
            let stamp = stamp.with_context(|| self.unreadable())?;
            if self.finished.get(&folder) != Some(&stamp) {
                found.extend(list(&folder).with_context(|| self.unreadable())?);
            }
            if stamp.elapsed().is_ok_and(|age| age > SETTLED) {
                finished.insert(folder, stamp);
            }
        }
        found.sort();
        let withheld = take_in(&found, spool, clock)?;
        self.finished = if withheld.is_empty() { finished } else { BTreeMap::new() };
        Ok(withheld)
    }

    pub async fn wait(&mut self, longest: Duration) {
        let Some(watch) = &self.watch else {
            // Mail may have come between the last fetch and now.
            self.watch = Some(Watch::new(&self.folders()));
            return;
        };
        if tokio::time::timeout(longest.min(POLL), watch.changed()).await.is_ok() {
            // A script may write straight into `new`; let it finish.
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    pub fn probe(&self) -> Result<String> {
        let mut messages = 0;
        for folder in self.folders() {
            messages += list(&folder).with_context(|| self.unreadable())?.len();
        }
        Ok(format!("the Maildir {} is readable; messages: {messages}", self.root.display()))
    }
}

fn list(folder: &Path) -> io::Result<Vec<Delivery>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let file = match fs::metadata(&path) {
            Ok(file) if file.is_file() && file.len() > 0 && !name.starts_with('.') => file,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => continue,
        };
        let time = file.modified()?;
        let nanos = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos();
        let unique = name.split(':').next().unwrap_or_default();
        found.push(Delivery { time, key: format!("{unique} {} {nanos}", file.len()), path });
    }
    Ok(found)
}

fn take_in(found: &[Delivery], spool: &impl Spool, clock: Clock) -> Result<Vec<String>> {
    let (mut waiting, mut withheld) = (found.iter().peekable(), Vec::new());
    while waiting.peek().is_some() {
        let (mut batch, mut keys, mut bytes) = (Vec::new(), Vec::new(), 0);
        while batch.len() < BATCH_MESSAGES
            && bytes < BATCH_BYTES
            && let Some(Delivery { time, key, path }) = waiting.next()
        {
            if spool.knows_file(key)? {
                continue;
            }
            let (mut raw, source) = (Vec::new(), path.display().to_string());
            if let Err(error) =
                File::open(path).and_then(|file| file.take(MOST_BYTES as u64).read_to_end(&mut raw))
            {
                withheld.push(format!("{source} ({error})"));
                continue;
            }
            bytes += raw.len();
            batch.push(Spooled { raw, arrived: DateTime::<Utc>::from(*time).min(clock.now()), source });
            keys.push(key.as_str());
        }
        spool.keep(&batch, Bookmark::Files(keys))?;
    }
    Ok(withheld)
}

pub fn deliver(root: &Path, name: &str, raw: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        prepare(root)?;
        let draft = root.join("tmp").join(name);
        let mut file = File::create(&draft)?;
        file.write_all(String::from_utf8_lossy(raw).replace("\r\n", "\n").as_bytes())?;
        file.sync_all()?;
        fs::rename(draft, root.join("new").join(name))?;
        File::open(root.join("new"))?.sync_all()
    };
    write().with_context(|| unwritable(root))
}

pub fn probe_outbox(root: &Path) -> Result<String> {
    prepare(root).and_then(|()| tempfile::tempfile_in(root.join("tmp"))).with_context(|| unwritable(root))?;
    Ok(format!("the Maildir {} is writable", root.display()))
}

fn prepare(root: &Path) -> io::Result<()> {
    ["tmp", "new", "cur"].iter().try_for_each(|part| fs::create_dir_all(root.join(part)))
}

fn unwritable(root: &Path) -> String {
    format!("cannot write to the Maildir {}; check its owner and the free space", root.display())
}
