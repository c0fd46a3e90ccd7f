//! The officer's commands that are each one order, as the command line and plays both take them.

use super::desk::Terms;
use crate::game::Order;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Creates assets in someone's possession
    Grant(Amount),
    /// Destroys assets in someone's possession
    Revoke(Amount),
    /// Sets a switch; "nothing" puts it back to its default
    Set {
        holder: String,
        switch: String,
        #[arg(allow_negative_numbers = true)]
        value: String,
        #[command(flatten)]
        terms: Terms,
    },
    /// Stops a contract's code from running; its acts are held
    Suspend(Named),
    /// Lets a suspended contract run again
    Resume(Named),
    /// Adds an address to a person's, or removes one
    Address {
        person: String,
        address: lettre::Address,
        #[arg(long)]
        remove: bool,
        #[command(flatten)]
        terms: Terms,
    },
}

#[derive(clap::Args)]
pub struct Amount {
    owner: String,
    #[arg(allow_negative_numbers = true)]
    count: i64,
    #[arg(required = true)]
    asset: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

#[derive(clap::Args)]
pub struct Named {
    contract: String,
    #[command(flatten)]
    terms: Terms,
}

impl Command {
    pub fn into_order(self) -> (Order, Terms) {
        match self {
            Self::Grant(Amount { owner, count, asset, terms }) => {
                (Order::Grant { owner, count, asset: asset.join(" ") }, terms)
            }
            Self::Revoke(Amount { owner, count, asset, terms }) => {
                (Order::Revoke { owner, count, asset: asset.join(" ") }, terms)
            }
            Self::Set { holder, switch, value, terms } => (Order::Set { holder, switch, value }, terms),
            Self::Suspend(Named { contract, terms }) => (Order::Suspend { contract }, terms),
            Self::Resume(Named { contract, terms }) => (Order::Resume { contract }, terms),
            Self::Address { person, address, remove, terms } => {
                let address = address.to_string().to_lowercase();
                let order = if remove {
                    Order::RemoveAddress { person, address }
                } else {
                    Order::AddAddress { person, address }
                };
                (order, terms)
            }
        }
    }
}
