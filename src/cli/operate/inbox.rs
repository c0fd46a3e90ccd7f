//! `nomicd inbox`.

use crate::cli::{Context, output};
use crate::store::inbox::{self, SetAside};
use crate::words::names::counted;
use crate::words::{text, time};
use anyhow::{Result, ensure};

/// Lists the mail that is set aside because it could not be played
#[derive(clap::Args)]
pub struct Inbox {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Prints a message, without interpreting it
    Show { id: i64 },
    /// Has the daemon try mail again. It counts as late mail
    Retry {
        /// From `inbox` [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<i64>,
    },
}

impl Inbox {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let all = inbox::all_set_aside(books.store())?;
        let check = |id: &i64| {
            ensure!(
                all.iter().any(|mail| mail.id == *id),
                "no mail that is set aside has the id {id}; see `nomicd inbox`"
            );
            Ok(())
        };
        match self.command {
            None => context.show(&all, |all| {
                let row = |SetAside { id, arrived, source, why }: &SetAside| {
                    vec![id.to_string(), time::spoken(*arrived), source.clone(), why.clone()]
                };
                output::table(&["Id", "Arrived", "From", "Why"], all.iter().map(row), "No mail is set aside.")
            }),
            Some(Command::Show { id }) => {
                check(&id)?;
                let raw = String::from_utf8_lossy(&inbox::get(books.store(), id)?.raw).into_owned();
                context.show(&raw, |raw| raw.lines().map(|line| text::printable(line) + "\n").collect())
            }
            Some(Command::Retry { ids }) => {
                ids.iter().try_for_each(check)?;
                let ids = if ids.is_empty() { all.iter().map(|mail| mail.id).collect() } else { ids };
                books.store().transaction(|store| ids.iter().try_for_each(|id| inbox::retry(store, *id)))?;
                output::remark(format_args!("The daemon will try {} again.", counted(ids.len(), "message")));
                Ok(())
            }
        }
    }
}
