//! Keeps a second daemon off a game. The system frees the lock however the first one ends.

use anyhow::{Context, Result, bail};
use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

const FILE: &str = "nomicd.lock";

pub struct Lock {
    _held: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let failed = || format!("cannot lock {}; run nomicd as the user who owns the game", path.display());
        let mut file = File::options().append(true).create(true).open(&path).with_context(failed)?;
        // `status` holds the lock for an instant, to see whether it is free.
        for _ in 0..20 {
            match file.try_lock() {
                Ok(()) => {
                    // The number is only for messages, so a full disk must not stop the daemon here.
                    let _ = file.set_len(0).and_then(|()| writeln!(file, "{}", std::process::id()));
                    return Ok(Self { _held: file });
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(25)),
                Err(TryLockError::Error(error)) => return Err(error).with_context(failed),
            }
        }
        let process = pid(folder).map(|pid| format!(" (process {pid})")).unwrap_or_default();
        bail!("another nomicd{process} is already running this game and holds its lock; stop that one first")
    }
}

pub fn is_held(folder: &Path) -> bool {
    File::open(folder.join(FILE))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The process that holds the lock, or last held it.
pub fn pid(folder: &Path) -> Option<u32> {
    std::fs::read_to_string(folder.join(FILE)).ok()?.trim().parse().ok()
}
