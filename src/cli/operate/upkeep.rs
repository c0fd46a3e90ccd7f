//! The commands for looking after the daemon.

use super::{doctor, manual, status};
use crate::cli::{Cli, Context, output};
use crate::daemon;
use crate::store::outbox::{self, Outgoing, Unsent};
use crate::store::{Store, subscribers};
use crate::words::names::counted;
use crate::words::time;
use anyhow::{Result, ensure};
use clap::CommandFactory;
use serde::Serialize;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tries the configuration, database, clock, inbox, outbox and lists, and says how to mend each
    Doctor {
        /// Also mail a test to the daemon's own address, and wait for it
        #[arg(long)]
        send: bool,
    },
    /// Shows the last poll, any fault, the queues and the next duties
    Status,
    /// Lists the mail that has not been sent
    Outbox {
        #[command(subcommand)]
        change: Option<OutboxChange>,
    },
    /// Lists the subscribers
    Subscribers {
        #[command(subcommand)]
        change: Option<SubscribersChange>,
    },
    /// Tells the daemon that a clock which it doubts is right
    AcceptClock,
    /// Prints completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Prints the manual page
    Man,
}

#[derive(clap::Subcommand)]
pub enum OutboxChange {
    /// Queues mail again
    Retry {
        /// From `outbox` [default: all that is set aside]
        #[arg(value_name = "ID")]
        ids: Vec<i64>,
    },
    /// Drops mail unsent
    Discard {
        /// From `outbox`
        #[arg(value_name = "ID", required = true)]
        ids: Vec<i64>,
    },
}

#[derive(clap::Subcommand)]
pub enum SubscribersChange {
    /// Ends an address's subscriptions
    Remove { address: String },
}

#[derive(Serialize)]
struct Queues {
    waiting: Vec<Outgoing>,
    set_aside: Vec<Outgoing>,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Doctor { send } => doctor::run(context, send),
            Self::Status => status::run(context),
            Self::Outbox { change: None } => list_outbox(context),
            Self::Outbox { change: Some(change) } => {
                context.books()?.store().transaction(|store| change.apply(store)).map(output::remark)
            }
            Self::Subscribers { change: None } => list_subscribers(context),
            Self::Subscribers { change: Some(SubscribersChange::Remove { address }) } => {
                let address = address.to_lowercase();
                context.books()?.store().transaction(|store| {
                    let is_known = subscribers::find(store, &address)?.is_some();
                    ensure!(is_known, "{address} has no subscription; see `nomicd subscribers`");
                    subscribers::unsubscribe(store, &address, &[])
                })
            }
            Self::AcceptClock => {
                let now = time::wall_clock();
                daemon::accept_clock(&context.books()?, now)?;
                output::remark(format_args!("The time {} UTC is accepted.", time::spoken(now)));
                Ok(())
            }
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "nomicd", &mut script);
                output::print(String::from_utf8(script)?.trim_end())
            }
            Self::Man => output::print(manual::page(Cli::command())?.trim_end()),
        }
    }
}

impl OutboxChange {
    fn apply(self, store: &Store) -> Result<String> {
        match self {
            Self::Retry { ids } if ids.is_empty() => {
                let mut count = 0;
                for mail in outbox::unsent(store, Unsent::SetAside)? {
                    count += usize::from(outbox::retry(store, mail.id)?);
                }
                Ok(format!("Queued {} again.", counted(count, "message")))
            }
            Self::Retry { ids } => {
                for id in &ids {
                    ensure!(
                        outbox::retry(store, *id)?,
                        "no mail that could be sent has the id {id}; see `nomicd outbox`"
                    );
                }
                Ok(format!("Queued {} again.", counted(ids.len(), "message")))
            }
            Self::Discard { ids } => {
                for id in &ids {
                    ensure!(
                        outbox::discard(store, *id)?,
                        "no unsent mail has the id {id}; see `nomicd outbox`"
                    );
                }
                Ok(format!("Dropped {}.", counted(ids.len(), "message")))
            }
        }
    }
}

fn list_outbox(context: &Context) -> Result<()> {
    let books = context.books()?;
    let unsent = |which| outbox::unsent(books.store(), which);
    let queues = books
        .read(|| Ok(Queues { waiting: unsent(Unsent::Waiting)?, set_aside: unsent(Unsent::SetAside)? }))?;
    context.show(&queues, |queues| {
        let states = [("waiting", &queues.waiting), ("set aside", &queues.set_aside)];
        let rows = states.into_iter().flat_map(|(state, queue)| queue.iter().map(move |mail| (state, mail)));
        let rows = rows.flat_map(|(state, mail)| {
            let (id, queued) = (mail.id.to_string(), time::spoken(mail.queued));
            let row = vec![id, state.into(), queued, mail.recipient.clone(), mail.subject.clone()];
            let error =
                mail.error.iter().map(|error| [vec![String::new(); 4], vec![format!("  {error}")]].concat());
            [row].into_iter().chain(error)
        });
        output::table(&["Id", "State", "Queued", "To", "Subject"], rows, "All mail has been sent.")
    })
}

fn list_subscribers(context: &Context) -> Result<()> {
    let all = subscribers::all(context.books()?.store())?;
    let data: Vec<_> =
        all.iter().map(|one| json!({ "address": one.address, "reports": one.topics })).collect();
    context.show(&data, |_| {
        let rows = all.iter().map(|one| vec![one.address.clone(), one.topics.join(", ")]);
        output::table(&["Address", "Reports"], rows, "There are no subscribers.")
    })
}
