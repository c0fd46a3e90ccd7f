//! A player's addresses, and eir word that mail in eir name was not eirs.

use super::{Asker, Obeyed};
use crate::clerk::books::Verdicts;
use crate::clerk::correspondence::mailer::Mailer;
use crate::clerk::correspondence::requests::{self, Request, prepare_confirmation};
use crate::clerk::correspondence::threads::Threads;
use crate::clerk::desk::{Decision, Matter, Plan};
use crate::game::{Entry, Order, Outcome};
use crate::post::Draft;
use crate::report;
use crate::store::{Purpose, confirmations, steps, tally};
use crate::words::ids::StepId;
use anyhow::{Context, Result, ensure};
use serde_json::json;

/// Each of these sends mail to someone else.
const MOST_A_DAY: u32 = 5;
const LONGEST_DISPUTE: usize = 2000;

fn address_in(argument: &str) -> Result<String> {
    let address =
        argument.split_whitespace().next().unwrap_or_default().trim_matches(['<', '>']).to_lowercase();
    ensure!(
        address.parse::<lettre::Address>().is_ok(),
        "write one address after the command, like ada@example.org"
    );
    Ok(address)
}

owner!(Addresses {
    books,
    config,
    store,
    game,
    templates,
    mailer: Mailer,
    threads: Threads,
    verdicts: Verdicts
});

impl Addresses<'_> {
    /// The old address confirms first, so that nobody else is written to on a forger's word.
    pub fn propose_address(&self, argument: &str, asker: &Asker) -> Result<Obeyed> {
        let (person, new) = (asker.player()?, address_in(argument)?);
        ensure!(!self.game.addresses_of(person)?.contains(&new), "{new} is your address already");
        ensure!(
            new != self.config.address && !self.config.is_forum(&new),
            "{new} is one of the game's own addresses"
        );
        if !asker.has_confirmed {
            return Ok(Obeyed::Unconfirmed);
        }
        self.spend("add address", asker)?;
        let asking = prepare_confirmation(&new, &Request::Address(person.into()), asker.now)?;
        let context =
            json!({ "person": person, "game": self.config.name, "confirmation": requests::terms(&asking) });
        let draft = Draft {
            to: new.clone(),
            subject: format!("[{}] Is this your address?", self.config.name),
            body: self.templates.render("address.txt", context)?,
            ..Draft::default()
        };
        let id = self.mailer.queue(draft, &Purpose::Confirmation, asker.now)?;
        confirmations::add(self.store, &asking, &id, asker.now)?;
        self.mailer
            .notice(&format!(
                "A request has gone to {new}. Reply to it from there, and the address is yours."
            ))
            .map(Obeyed::Said)
    }

    pub fn add_address(&self, person: &str, asker: &Asker) -> Result<String> {
        let address = asker.address();
        self.change_addresses(Order::AddAddress { person: person.into(), address: address.into() }, asker)?;
        let text = self.mailer.notice(&format!("{address} is now an address of {person}'s."))?;
        self.mailer.tell(person, "You have a new address", text.clone(), asker.now)?;
        Ok(text)
    }

    pub fn remove_address(&self, argument: &str, asker: &Asker) -> Result<Obeyed> {
        let (person, address) = (asker.player()?, address_in(argument)?);
        let addresses = self.game.addresses_of(person)?;
        ensure!(addresses.contains(&address), "{address} is not your address");
        ensure!(addresses.len() > 1, "that is your only address; add another first");
        if !asker.has_confirmed {
            return Ok(Obeyed::Unconfirmed);
        }
        self.change_addresses(
            Order::RemoveAddress { person: person.into(), address: address.clone() },
            asker,
        )?;
        let body = self.mailer.notice(&format!("{address} is no longer an address of {person}'s."))?;
        if address != asker.address() {
            let subject = format!("[{}] This address is removed", self.config.name);
            self.mailer.send(
                Draft { to: address, subject, body: body.clone(), ..Draft::default() },
                &Purpose::Notice,
                asker.now,
            )?;
        }
        Ok(Obeyed::Said(body))
    }

    fn change_addresses(&self, order: Order, asker: &Asker) -> Result<()> {
        self.books.write(|| {
            let why = Some("Confirmed by mail.".into());
            let entry =
                self.books.enter(asker.arrival.mail.time, &Entry::Orders { orders: vec![order], why })?;
            let step = steps::of_entry(self.store, entry)?.pop().context("the game ignored the change")?;
            ensure!(step.outcome == Outcome::Done, step.reason.unwrap_or_default());
            Ok(())
        })
    }

    /// Asks the officer to void acts. They are named by an id, or by the receipt that the message answers.
    pub fn dispute(&self, argument: &str, asker: &Asker) -> Result<String> {
        let person = asker.player()?;
        let first = argument.split_whitespace().next().unwrap_or_default().trim_end_matches(['.', ',', ':']);
        let answered = self.threads.answered_by(&asker.arrival.letter)?.map(|mail| mail.purpose);
        let mut acts = match (first.parse(), answered) {
            _ if first.parse::<StepId>().is_ok_and(|id| id.entry().is_some()) => {
                steps::get(self.store, first)?.into_iter().collect()
            }
            (Ok(entry), _) | (_, Some(Purpose::Receipt(entry))) => steps::of_entry(self.store, entry)?,
            _ => Vec::new(),
        };
        acts.retain(|act| act.actor.as_deref() == Some(person) && act.outcome != Outcome::Void);
        ensure!(
            !acts.is_empty(),
            "name a standing act of yours, as in \"dispute 12.1\", or reply to its receipt"
        );
        self.spend("dispute", asker)?;
        let ids: Vec<String> = acts.iter().map(|act| act.id.to_string()).collect();
        let words: String = argument.chars().take(LONGEST_DISPUTE).collect();
        let context =
            json!({ "person": person, "words": words, "acts": report::abridged(self.game, &acts, None)? });
        let proposed =
            Some(Plan { decisions: ids.iter().cloned().map(Decision::Void).collect(), ..Plan::default() });
        let matter = Matter {
            last_ruling: self.verdicts.last_on(&ids)?,
            acts: ids.clone(),
            proposed,
            ..Matter::default()
        };
        self.mailer.tell_officer(
            &format!("{person} disputes {}", ids.join(", ")),
            self.templates.render("dispute.txt", context)?,
            &matter.purpose()?,
            asker.now,
        )?;
        self.mailer.notice("The officer has been asked to void it. It stands until e rules.")
    }

    fn spend(&self, command: &str, asker: &Asker) -> Result<()> {
        let count = tally::add(self.store, &format!("{command} {}", asker.player()?), asker.now)?;
        ensure!(
            count <= MOST_A_DAY,
            "that can be done {MOST_A_DAY} times a day; write to {}",
            self.config.officer
        );
        Ok(())
    }
}
