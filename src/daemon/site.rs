//! Keeps the web site fresh, in a process of its own: no receipt waits for it, and its memory is given back.

use super::Daemon;
use crate::store::health::Part;
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

/// A burst of mail then costs a few updates, not one for each message.
const REST: Duration = Duration::from_secs(2);

impl Daemon {
    pub(super) async fn keep_site_fresh(&self) {
        loop {
            self.played.notified().await;
            // A failure is logged, and the next round tries again.
            let _ = self.update_site().await;
            tokio::time::sleep(REST).await;
        }
    }

    pub(super) async fn update_site(&self) -> Result<()> {
        if self.config.site.folder.is_none() {
            return Ok(());
        }
        self.track(Part::Site, update(&self.config.folder).await)
    }
}

async fn update(game: &Path) -> Result<()> {
    let mut command = tokio::process::Command::new(crate::apart::own_program()?);
    command.arg("-C").arg(game).args(["site", "--if-changed"]).stdin(Stdio::null()).kill_on_drop(true);
    let ended = command.output().await.context("cannot start `nomicd site`")?;
    match String::from_utf8_lossy(&ended.stderr).trim().trim_start_matches("nomicd: ") {
        _ if ended.status.success() => Ok(()),
        "" => bail!("`nomicd site` ended with {}", ended.status),
        why => bail!("{why}"),
    }
}
