//! The commands for bringing people into a game.

use crate::clerk::membership::{Invitations, Members};
use crate::cli::{Context, output};
use crate::words::names::counted;
use anyhow::{Result, ensure};
use lettre::Address;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Asks people by mail to join the game, and lets them post to a relay forum
    Invite {
        #[arg(required = true, value_name = "ADDRESS")]
        addresses: Vec<Address>,
        /// Words of your own, for the invitation
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Lists who is on the relay forum
    #[command(name = "members")]
    List {
        #[command(subcommand)]
        change: Option<Change>,
    },
}

#[derive(clap::Subcommand)]
pub enum Change {
    /// Bars someone from the forum until e is invited again
    Remove { address: Address },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let lower = |address: &Address| address.to_string().to_lowercase();
        match self {
            Self::Invite { addresses, note } => {
                let mut addresses: Vec<String> = addresses.iter().map(lower).collect();
                addresses.sort();
                addresses.dedup();
                Invitations::over(&books).invite(&addresses, note.as_deref())?;
                output::remark(format_args!(
                    "Queued {} for `nomicd run` to send.",
                    counted(addresses.len(), "invitation")
                ));
                Ok(())
            }
            Self::List { change: Some(Change::Remove { address }) } => {
                Members::over(&books).remove_member(&lower(&address))
            }
            Self::List { change: None } => {
                ensure!(
                    books.config().has_relay(),
                    "no forum has `relay = true`, so the list's own server knows its members"
                );
                context.show(&books.read(|| Members::over(&books).members())?, |members| {
                    let rows = members.iter().map(|member| {
                        vec![
                            member.address.clone(),
                            member.player.clone().unwrap_or("-".into()),
                            member.state.name().into(),
                        ]
                    });
                    output::table(&["Address", "Player", "State"], rows, "There are no members.")
                })
            }
        }
    }
}
