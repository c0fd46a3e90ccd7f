//! The mail as an mboxrd file, with an index from which every byte can be restored.

use super::public::is_public_mail;
use super::{read_lines, write_lines};
use crate::store::Store;
use crate::store::mail::{self, Stored};
use crate::store::meta;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

const MBOX: &str = "mail.mbox";
pub const INDEX: &str = "mail.jsonl";

#[derive(Serialize, Deserialize)]
struct Indexed {
    #[serde(flatten)]
    mail: Stored,
    /// Where its escaped bytes lie in the mbox.
    offset: u64,
    length: u64,
    sha256: String,
}

/// Mail that is left out keeps only its number and class, and takes the time of the post before it.
pub fn write(store: &Store, folder: &Path, private: bool) -> Result<usize> {
    let (mut out, mut written) = (BufWriter::new(File::create(folder.join(MBOX))?), 0);
    let mut last_post = meta::time(store, meta::BEGAN)?;
    let count = write_lines(&folder.join(INDEX), |put| {
        mail::each(store, |mail| {
            if !private && !is_public_mail(mail.class) {
                let mail = Stored {
                    message_id: String::new(),
                    address: String::new(),
                    time: last_post,
                    proven: false,
                    ..mail
                };
                return put(&Indexed { mail, offset: 0, length: 0, sha256: hex::encode(Sha256::digest([])) });
            }
            last_post = mail.time;
            let raw = mail::raw(store, mail.number)?;
            let sender = Some(mail.address.as_str())
                .filter(|address| !address.is_empty() && !address.contains(char::is_whitespace));
            let head = format!(
                "From {} {}\n",
                sender.unwrap_or("MAILER-DAEMON"),
                mail.time.format("%a %b %e %H:%M:%S %Y")
            );
            let (body, tail) = (escaped(&raw), if raw.ends_with(b"\n") { "\n" } else { "\n\n" });
            [head.as_bytes(), &body, tail.as_bytes()].iter().try_for_each(|part| out.write_all(part))?;
            let (offset, length) = (written + head.len() as u64, body.len() as u64);
            written = offset + length + tail.len() as u64;
            put(&Indexed { mail, offset, length, sha256: hex::encode(Sha256::digest(&raw)) })
        })
    })?;
    out.into_inner()?.sync_all()?;
    Ok(count)
}

pub fn read(store: &Store, folder: &Path) -> Result<usize> {
    let mut mbox = File::open(folder.join(MBOX)).with_context(|| format!("the export has no {MBOX}"))?;
    read_lines(&folder.join(INDEX), |indexed: Indexed| {
        let mut body = Vec::new();
        mbox.seek(SeekFrom::Start(indexed.offset))?;
        (&mbox).take(indexed.length).read_to_end(&mut body)?;
        let raw = unescaped(&body);
        ensure!(
            hex::encode(Sha256::digest(&raw)) == indexed.sha256,
            "{MBOX} has changed since it was exported"
        );
        mail::add(store, &indexed.mail, &raw).map(drop)
    })
}

fn looks_like_a_start(line: &[u8]) -> bool {
    line.iter().skip_while(|byte| **byte == b'>').take(5).eq(b"From ")
}

fn escaped(raw: &[u8]) -> Vec<u8> {
    let lines = raw.split_inclusive(|byte| *byte == b'\n');
    lines
        .flat_map(|line| [if looks_like_a_start(line) { &b">"[..] } else { &[] }, line])
        .collect::<Vec<_>>()
        .concat()
}

fn unescaped(body: &[u8]) -> Vec<u8> {
    let lines = body.split_inclusive(|byte| *byte == b'\n');
    lines
        .map(|line| line.strip_prefix(b">").filter(|rest| looks_like_a_start(rest)).unwrap_or(line))
        .collect::<Vec<_>>()
        .concat()
}

#[test]
fn escaping_loses_nothing() {
    let raw = b"From x\r\n>From y\n>>From \xff\n> From z\nFrom";
    assert_eq!(escaped(raw), b">From x\r\n>>From y\n>>>From \xff\n> From z\nFrom");
    assert_eq!(unescaped(&escaped(raw)), raw);
}
