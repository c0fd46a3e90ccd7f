//! Old mail. Every message's time and place are noted first, and then each is read when its turn comes.

mod files;
mod mbox;

use super::headers::{self, Headers};
use super::{is_message, time};
use anyhow::{Context, Result, bail};
use chrono::{DateTime, Utc};
use files::Found;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// Far above the limit on a message, so that one past it is still stored and refused in the usual way.
const MAX_STORED: u64 = 500_000_000;

/// Old mail from mbox files (gzipped too), Maildirs and `.eml` files, in time order.
pub struct Archive {
    sources: Vec<Container>,
    entries: Vec<Listed>,
    next: usize,
    /// An unnamed temporary file with the content of the sources that cannot be read out of order.
    spool: Option<File>,
    last_opened: Option<(u32, File)>,
}

pub struct Archived {
    pub raw: Vec<u8>,
    /// The topmost `Received` stamp, else `Date`, else the mbox's "From " line.
    pub time: Option<DateTime<Utc>>,
    /// For errors: "june.mbox, message 12".
    pub place: String,
}

struct Container {
    path: Box<Path>,
    is_mbox: bool,
    spooled: bool,
}

struct Listed {
    /// In seconds. A message without a time has that of the one before it, so it keeps its place.
    time: i64,
    dated: bool,
    source: u32,
    number: u32,
    offset: u64,
    length: u32,
}

impl Archive {
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut archive =
            Self { sources: Vec::new(), entries: Vec::new(), next: 0, spool: None, last_opened: None };
        for path in paths {
            files::visit(path, &mut |path, found| {
                archive.index(path, found).with_context(|| format!("cannot read {}", path.display()))
            })?;
        }
        archive.entries.sort_unstable_by_key(|entry| (entry.time, entry.source, entry.number));
        Ok(archive)
    }

    pub fn total(&self) -> usize {
        self.entries.len()
    }

    fn index(&mut self, path: &Path, found: Found) -> Result<()> {
        let file = File::open(path)?;
        let seekable = file.metadata()?.is_file();
        let mut reader = BufReader::new(file);
        let gzipped = reader.fill_buf()?.starts_with(b"\x1f\x8b");
        let spooled = gzipped || !seekable;
        let mut start = 0;
        if spooled {
            let mut spool = self.spool.take().map_or_else(tempfile::tempfile, Ok)?;
            start = spool.seek(SeekFrom::End(0))?;
            match gzipped {
                true => io::copy(&mut flate2::bufread::MultiGzDecoder::new(reader), &mut spool),
                false => io::copy(&mut reader, &mut spool),
            }
            .context("it is damaged, or the folder for temporary files (TMPDIR) is full")?;
            spool.seek(SeekFrom::Start(start))?;
            reader = BufReader::new(spool.try_clone()?);
            self.spool = Some(spool);
        }
        let beginning = reader.fill_buf()?;
        let beginning = beginning.strip_prefix(b"\xef\xbb\xbf").unwrap_or(beginning).trim_ascii_start();
        let is_mbox = beginning.starts_with(b"From ") && found != Found::Message;
        if is_mbox {
            let reader = BufReader::with_capacity(1 << 16, reader);
            mbox::scan(reader, |message| {
                self.note(message.head, message.time, start + message.offset, message.length)
            })?;
        } else if found == Found::Message || is_message(beginning) {
            let length = reader.get_ref().metadata()?.len() - start;
            self.note(&head(reader)?, None, start, length)?;
        } else if found == Found::InFolder {
            tracing::warn!("skipped {}, which is not mail", path.display());
        } else if !beginning.is_empty() {
            bail!(
                "it is not mail; give an mbox file (gzipped or not), a Maildir, an .eml file or a folder of those"
            );
        }
        self.sources.push(Container { path: path.into(), is_mbox, spooled });
        Ok(())
    }

    fn note(&mut self, head: &[u8], fallback: Option<DateTime<Utc>>, offset: u64, length: u64) -> Result<()> {
        let source = u32::try_from(self.sources.len())?;
        let previous = self.entries.last();
        let number = previous.filter(|entry| entry.source == source).map_or(1, |entry| entry.number + 1);
        if length > MAX_STORED {
            bail!("message {number} is over {} MB; take it out", MAX_STORED / 1_000_000);
        }
        let headers = Headers::of_message(head).0;
        let stamped = time::stamps(&headers).next().map(|stamp| stamp.time);
        let own = stamped.or_else(|| time::date(&headers)).or(fallback).map(|time| time.timestamp());
        let time = own.or(previous.map(|entry| entry.time)).unwrap_or(i64::MIN);
        self.entries.push(Listed {
            time,
            dated: own.is_some(),
            source,
            number,
            offset,
            length: length.try_into()?,
        });
        Ok(())
    }
}

impl Iterator for Archive {
    type Item = Result<Archived>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entries.get(self.next)?;
        self.next += 1;
        let source = self.sources.get(entry.source as usize)?;
        let place = match source.is_mbox {
            true => format!("{}, message {}", source.path.display(), entry.number),
            false => source.path.display().to_string(),
        };
        let mut read = || -> io::Result<Vec<u8>> {
            let file: &File = match (&self.spool, &mut self.last_opened) {
                (Some(spool), _) if source.spooled => spool,
                (_, Some((opened, file))) if *opened == entry.source => file,
                (_, last) => &last.insert((entry.source, File::open(&source.path)?)).1,
            };
            let mut raw = vec![0; entry.length as usize];
            file.read_exact_at(&mut raw, entry.offset)?;
            Ok(if source.is_mbox { mbox::unescaped(raw) } else { raw })
        };
        let raw = read().with_context(|| format!("cannot read {place}; did it change during the import?"));
        let time = DateTime::from_timestamp(entry.time, 0).filter(|_| entry.dated);
        Some(raw.map(|raw| Archived { raw, time, place }))
    }
}

/// A message as far as its first blank line.
fn head(reader: impl BufRead) -> io::Result<Vec<u8>> {
    let mut reader = reader.take(headers::MAX_LENGTH as u64);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > 0 && !head.ends_with(b"\n\n") && !head.ends_with(b"\n\r\n") {
    }
    Ok(head)
}

/// Whether bytes are an mbox of more than one message.
pub fn has_several_messages(raw: &[u8]) -> bool {
    let mut count = 0;
    let tally = |_: mbox::Message| {
        count += 1;
        Ok(())
    };
    raw.starts_with(b"From ") && mbox::scan(raw, tally).is_ok() && count > 1
}
