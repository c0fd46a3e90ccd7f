//! The commands that move a game on without the daemon.

use crate::clerk::intake::Importer;
use crate::cli::{Context, output};
use crate::mail::Archive;
use crate::reading;
use crate::store::mail::Class;
use crate::words::names::counted;
use crate::words::progress::Progress;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plays old mail in time order, trusting its headers. Sends nothing
    Import {
        /// An mbox file (gzipped or not), a Maildir or an .eml file
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The forum of messages with no List-Id, as in Mailman's archives: agora-business
        #[arg(long, value_name = "LIST")]
        forum: Option<String>,
    },
    /// Moves the clock, and does the duties due up to and including TIME. Sends nothing
    Advance {
        #[arg(value_parser = time::parse)]
        time: Time,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Advance { time } => Importer::over(&context.books()?).advance(time),
            Self::Import { paths, forum } => import(context, &paths, forum.as_deref()),
        }
    }
}

fn import(context: &Context, paths: &[PathBuf], forum: Option<&str>) -> Result<()> {
    // The grammar is compiled while the game is opened and the archive listed.
    std::thread::spawn(reading::warm_up);
    let books = context.books()?;
    let find = |name: &str| {
        let (fora, name) = (&books.config().fora, name.to_lowercase());
        let found = fora.iter().find(|forum| {
            [&forum.list_id, &forum.address, forum.address.split('@').next().unwrap_or_default()]
                .contains(&name.as_str())
        });
        found.with_context(|| format!("nomicd.toml has no forum {name}; give a forum's list_id or address"))
    };
    let (forum, archive) = (forum.map(find).transpose()?, Archive::open(paths)?);
    let progress = Progress::new("Importing", archive.total());
    let imported = Importer::over(&books).import(archive, forum, move || progress.step())?;
    if context.json {
        return context.show(&imported, |_| String::new());
    }
    imported.refused.iter().for_each(|refusal| output::remark(format_args!("Did nothing: {refusal}")));
    let classes = imported.classes.iter().map(|(class, count)| format!("{count} {}", class.name()));
    let parts: Vec<String> =
        classes.chain((imported.known > 0).then(|| format!("{} stored already", imported.known))).collect();
    let (messages, clock) = (counted(imported.messages, "message"), time::spoken(books.clock()?));
    let parts = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
    output::remark(format_args!(
        "Read {messages}{parts}; {} had acts. The game clock is at {clock}.",
        imported.with_acts
    ));
    if imported.classes.contains_key(&Class::Foreign) {
        output::remark(
            "Foreign mail names no forum of nomicd.toml, and did nothing. For an archive with no List-Id, import again with --forum.",
        );
    }
    if imported.classes.contains_key(&Class::Early) {
        output::remark(
            "Early mail came before the game began, and did nothing. To play it, make the game with `init --at`.",
        );
    }
    Ok(())
}
