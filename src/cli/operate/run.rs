//! `nomicd run`.

use crate::cli::Context;
use crate::daemon::Daemon;
use crate::post::Clock;
use crate::words::time::{self, Time};
use anyhow::Result;

/// Runs the daemon: fetches mail, plays it, does the duties and sends
#[derive(clap::Args)]
pub struct Run {
    /// Do what is due, then exit
    #[arg(long)]
    once: bool,
    /// Rehearse as if it were TIME; needs a Maildir outbox
    #[arg(long, value_name = "TIME", value_parser = time::parse, requires = "once")]
    at: Option<Time>,
}

impl Run {
    pub fn run(self, context: &Context) -> Result<()> {
        let daemon = Daemon::open(&context.folder, self.at.map_or(Clock::Wall, Clock::Rehearsal))?;
        if self.once { daemon.once() } else { daemon.until_stopped() }
    }
}
