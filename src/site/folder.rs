//! The folder that is served. Everything that goes into it passes through here, and loses its addresses.

use crate::config::Config;
use crate::post::reference;
use crate::words::text;
use anyhow::{Context, Result, ensure};
use regex::{Captures, Regex};
use serde::Serialize;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Shows that the folder is a site of ours, and which index it matches.
const MARK: &str = ".nomicd-site";
/// What may be an address. It is one if its host has a name, or if it was cut short, as in a table or at a line's end.
/// So "3@5" is none, and nor is a duty's id, "luck/draw@2009-06-08T00:00:00Z".
const ADDRESS: &str = r"(?x) (?<address> (?<local>[\w.+%=-]+) @ ( (?<duty>\d{4}-\d\d-\d\dT[\d:]+Z@?) | (?<host>\w[\w-]*(\.[\w-]+)*) ) )
    (?<cut> \.?~ | \.\.\. | … | \.?\n )?";

pub struct Folder {
    path: PathBuf,
    address: Regex,
    /// The daemon's and the lists' own.
    public_addresses: Vec<String>,
    written: AtomicUsize,
    removed: AtomicUsize,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Written {
    pub written: usize,
    pub removed: usize,
}

impl Folder {
    pub fn open(path: &Path, config: &Config) -> Result<Self> {
        make_folder(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let (shown, path) = (path.display(), path.canonicalize()?);
        ensure!(
            !config.folder.canonicalize()?.starts_with(&path),
            "{shown} holds the game itself, whose mail and secrets must not be served; give the site a folder of its own"
        );
        if !path.join(MARK).exists() {
            ensure!(
                !path.join("index.html").exists(),
                "{shown} holds another site; give this one a folder of its own"
            );
            fs::write(path.join(MARK), "").with_context(|| format!("cannot write in {shown}"))?;
        }
        let fora = config.fora.iter().map(|forum| &forum.address);
        let public_addresses = fora.chain([&config.address]).map(|address| address.to_lowercase()).collect();
        Ok(Self {
            path,
            address: Regex::new(ADDRESS)?,
            public_addresses,
            written: 0.into(),
            removed: 0.into(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn written(&self) -> Written {
        Written { written: self.written.load(Relaxed), removed: self.removed.load(Relaxed) }
    }

    /// Nothing if the site has lost its front page, and so perhaps more.
    pub fn mark(&self) -> Option<String> {
        fs::read_to_string(self.path.join(MARK)).ok().filter(|_| self.path.join("index.html").exists())
    }

    pub fn new_mark(&self) -> Result<String> {
        let mark = reference::token()?;
        fs::write(self.path.join(MARK), &mark)?;
        Ok(mark)
    }

    /// A reader sees the old file or the new one, and a file that is the same is left alone.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let (path, text) = (self.path.join(name), self.public(text));
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        let write = || {
            let draft = self.path.join(".draft");
            make_folder(path.parent().unwrap_or(&self.path))?;
            fs::write(&draft, &text)?;
            fs::set_permissions(&draft, Permissions::from_mode(0o644))?;
            fs::rename(draft, &path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        self.written.fetch_add(1, Relaxed);
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.path.join(name)) {
            Ok(()) => _ = self.removed.fetch_add(1, Relaxed),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error).with_context(|| format!("cannot remove {name} from the site")),
        }
        Ok(())
    }

    fn public(&self, text: &str) -> String {
        let is_unfit =
            |c: char| text::is_steering(c) && !"\n\t".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
        let masked = |found: &Captures| {
            let [address, local, host, cut] = ["address", "local", "host", "cut"]
                .map(|part| found.name(part).map_or("", |part| part.as_str()));
            let is_hidden = is_address(local, host, cut)
                && !self.public_addresses.contains(&address.to_lowercase().replace("%2b", "+"));
            format!("{}{cut}", if is_hidden { "[address]" } else { address })
        };
        // The pattern is slow, so only the few lines that could need it are looked into.
        let is_suspect = |byte: u8| (byte == b'@') | (byte != b'\n') & !(b' '..=b'~').contains(&byte);
        let mut public = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            // No early exit, so that the compiler can vectorise this.
            if line.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
                let fit = line.replace(is_unfit, "");
                public += &if fit.contains('@') {
                    self.address.replace_all(&fit, masked)
                } else {
                    fit.as_str().into()
                };
            } else {
                public += line;
            }
        }
        public
    }
}

fn is_address(local: &str, host: &str, cut: &str) -> bool {
    let is_word = |text: &str| text.starts_with(char::is_alphabetic);
    let has_letters = local.contains(char::is_alphabetic);
    let is_cut_short = match cut {
        "" => false,
        _ if cut.ends_with('\n') => has_letters && is_word(host),
        _ => has_letters || is_word(host),
    };
    !host.is_empty() && (host.split('.').skip(1).any(is_word) || is_cut_short)
}

/// The web server must be able to read it, though the daemon's own files are private.
fn make_folder(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o755))
}
