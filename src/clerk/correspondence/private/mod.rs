//! Private mail to the daemon. Each message gets at most one answer, which covers all its commands.

mod addresses;
pub mod commands;
mod confirming;
mod lookups;
mod offers;
mod settings;

use super::mailer::Mailer;
use super::news::News;
use super::receipts::Receipts;
use super::replies::Replies;
use super::requests::{self, Request, prepare_confirmation};
use super::threads::Threads;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::Hindsight;
use crate::clerk::books::{ActFinder, History, Verdicts};
use crate::clerk::{Blame, Mistake};
use crate::mail::{Body, Letter};
use crate::store::{self, Purpose};
use crate::words::time::Time;
use addresses::Addresses;
use anyhow::{Result, bail};
use commands::{Command, Verb};
use lookups::Lookups;
use serde::Serialize;
use serde_json::json;
use settings::Settings;

const MOST_COMMANDS: usize = 10;
/// No more of a command is quoted, so that the answer is of no use for carrying spam.
const LONGEST_QUOTE: usize = 200;

/// Who gave a command, and how sure that is.
pub struct Asker<'a> {
    arrival: &'a Arrival<'a>,
    person: Option<String>,
    /// E has answered mail that went to eir address.
    has_confirmed: bool,
    now: Time,
}

/// What came of a command.
pub enum Obeyed {
    Said(String),
    /// It waits for its author to confirm it.
    Unconfirmed,
}

/// The answer to a message, as it grows.
#[derive(Default, Serialize)]
struct Answer {
    parts: Vec<Part>,
    #[serde(skip)]
    unconfirmed: Vec<Command>,
    #[serde(skip)]
    purpose: Option<Purpose>,
    /// A request that this answer makes afresh.
    #[serde(skip)]
    renewed: Option<store::confirmations::Confirmation>,
}

#[derive(Serialize)]
struct Part {
    command: Option<String>,
    text: String,
}

impl Asker<'_> {
    fn address(&self) -> &str {
        &self.arrival.mail.address
    }

    fn is_proven(&self) -> bool {
        self.has_confirmed || self.arrival.mail.proven
    }

    fn player(&self) -> Result<&str> {
        match &self.person {
            Some(person) => Ok(person),
            None => bail!("{} is not the address of anyone in the game", self.address()),
        }
    }
}

impl Answer {
    fn say(&mut self, command: Option<&Command>, text: &str) {
        self.parts.push(Part { command: command.map(quoted), text: text.trim_end().into() });
    }
}

fn quoted(command: &Command) -> String {
    command.to_string().chars().take(LONGEST_QUOTE).collect()
}

/// The text of a private message in which acts are looked for.
pub fn without_commands(letter: &Letter) -> Body {
    commands::sort(letter).rest
}

/// Whether a message has any command but `help`, which means more at the officer's desk.
pub fn has_commands(letter: &Letter) -> bool {
    commands::sort(letter)
        .commands
        .iter()
        .any(|command| command.verb != Verb::Help || !command.argument.is_empty())
}

/// Whether a message only asks for the mail to stop. A bare "stop" may be banter, unless it answers the daemon.
pub fn is_plea_to_stop(letter: &Letter, answers_daemon: bool) -> bool {
    let commands::Sorted { commands, rest } = commands::sort(letter);
    let is_banter = !answers_daemon
        && letter.body.fresh().split_whitespace().take(3).count() < 3
        && !letter.parents.is_empty();
    let is_plea = |command: &Command| command.is_plea_to_stop();
    !commands.is_empty()
        && commands.iter().all(is_plea)
        && !is_banter
        && rest.fresh().split_whitespace().count() <= 3
}

/// Whether a message is commands and nothing else. A stranger's may only be about subscribing.
pub fn is_only_commands(letter: &Letter, is_known: bool) -> bool {
    let commands::Sorted { commands, rest } = commands::sort(letter);
    let is_open = |command: &Command| {
        matches!(command.verb, Verb::Subscribe | Verb::Unsubscribe | Verb::Stop | Verb::Confirm)
    };
    !commands.is_empty() && rest.fresh().trim().is_empty() && (is_known || commands.iter().all(is_open))
}

owner!(PrivateMail {
    books,
    config,
    store,
    game,
    templates,
    addresses: Addresses,
    hindsight: Hindsight,
    history: History,
    lookups: Lookups,
    mailer: Mailer,
    news: News,
    act_finder: ActFinder,
    receipts: Receipts,
    replies: Replies,
    settings: Settings,
    threads: Threads,
    verdicts: Verdicts
});

impl PrivateMail<'_> {
    /// `has_acts` if the message held private acts, which get a receipt of their own.
    pub fn answer_private(&self, arrival: &Arrival, has_acts: bool, now: Time) -> Result<()> {
        if arrival.mail.address.is_empty() || arrival.letter.author_doubt.is_some() {
            return Ok(());
        }
        let person = self.game.person_at(&arrival.mail.address)?;
        let asker = Asker { arrival, person, has_confirmed: false, now };
        let commands::Sorted { mut commands, rest } = commands::sort(&arrival.letter);
        let mut answer = Answer::default();
        self.take_confirmation(&asker, &mut commands, &mut answer)?;
        self.obey_all(&commands, &asker, &mut answer)?;
        if asker.is_proven() || asker.person.is_some() {
            self.point_to_forum(&asker, &rest, &mut answer)?;
        }
        if answer.parts.is_empty() && answer.unconfirmed.is_empty() {
            // To answer unproven mail that asks for nothing is backscatter.
            if !has_acts && asker.is_proven() {
                self.replies.reply(
                    arrival,
                    self.templates.render("puzzled.txt", json!({}))?,
                    &Purpose::Puzzled,
                    now,
                )?;
            }
            return Ok(());
        }
        let request = (!answer.unconfirmed.is_empty()).then(|| Request::Commands(answer.unconfirmed.clone()));
        let asking =
            request.map(|request| prepare_confirmation(asker.address(), &request, now)).transpose()?;
        let context = json!({
            "parts": answer.parts, "game": self.config.name, "address": asker.address(),
            "unconfirmed": answer.unconfirmed.iter().map(quoted).collect::<Vec<_>>(),
            "confirmation": asking.as_ref().map(requests::terms),
        });
        let body = self.templates.render("answer.txt", context)?;
        let sent =
            self.replies.reply(arrival, body, answer.purpose.as_ref().unwrap_or(&Purpose::Answer), now)?;
        asking
            .or(answer.renewed)
            .zip(sent)
            .map_or(Ok(()), |(asking, id)| store::confirmations::add(self.store, &asking, &id, now))
    }

    /// A mail program that acts on `List-Unsubscribe` may mark its mail as automatic.
    pub fn answer_automatic(&self, letter: &Letter) -> Result<()> {
        let command = commands::in_subject(letter).filter(|command| command.verb == Verb::Unsubscribe);
        command.map_or(Ok(()), |command| self.settings.unsubscribe_by_token(&command.argument).map(drop))
    }

    fn obey_all(&self, commands: &[Command], asker: &Asker, answer: &mut Answer) -> Result<()> {
        let is_heard = self.replies.would_answer(asker.arrival, asker.now)?;
        for command in commands.iter().take(MOST_COMMANDS) {
            if command.verb.only_reads() && !is_heard {
                answer.say(Some(command), "");
                continue;
            }
            match self.store.transaction(|_| self.obey(command, asker)).blame()? {
                Ok(Obeyed::Said(text)) => answer.say(Some(command), &text),
                Ok(Obeyed::Unconfirmed) => answer.unconfirmed.push(command.clone()),
                Err(mistake) => answer.say(Some(command), &self.refusal_of(&mistake)?),
            }
        }
        if commands.len() > MOST_COMMANDS {
            answer.say(None, &format!("Only the first {MOST_COMMANDS} commands of a message are obeyed."));
        }
        Ok(())
    }

    pub fn refusal_of(&self, mistake: &Mistake) -> Result<String> {
        let why = mistake.to_string();
        self.mailer
            .notice(&format!("That did nothing: {why}{}", if why.ends_with(['.', '?']) { "" } else { "." }))
    }

    fn obey(&self, command: &Command, asker: &Asker) -> Result<Obeyed> {
        let argument = command.argument.as_str();
        // An answer goes to the address in From, so a forger learns nothing of a player by asking.
        let is_safe = command.verb.only_reads() && asker.person.is_some();
        match command.verb {
            Verb::Subscribe => self.settings.subscribe(argument, asker),
            Verb::Unsubscribe if command.is_plea_to_stop() && self.settings.is_sent_to_relay(asker) => {
                self.settings.stop(asker)
            }
            Verb::Unsubscribe => self.settings.unsubscribe(argument, asker),
            Verb::Stop => self.settings.stop(asker),
            Verb::Confirm => {
                bail!("nothing waits for your confirmation; a request can be confirmed only once")
            }
            _ if !is_safe && !asker.is_proven() => Ok(Obeyed::Unconfirmed),
            Verb::Help => self.lookups.help(argument).map(Obeyed::Said),
            Verb::Status => self.lookups.status(asker).map(Obeyed::Said),
            Verb::Report => self.lookups.report_on_request(argument).map(Obeyed::Said),
            Verb::Try => self.lookups.foresee(argument, asker).map(Obeyed::Said),
            Verb::Receipts => self.settings.choose_receipts(argument, asker).map(Obeyed::Said),
            Verb::Reminders => self.settings.choose_reminders(argument, asker).map(Obeyed::Said),
            Verb::AddAddress => self.addresses.propose_address(argument, asker),
            Verb::RemoveAddress => self.addresses.remove_address(argument, asker),
            Verb::Dispute => self.addresses.dispute(argument, asker).map(Obeyed::Said),
        }
    }

    /// Tells the author of a move that was sent privately by mistake.
    fn point_to_forum(&self, asker: &Asker, text: &Body, answer: &mut Answer) -> Result<()> {
        let book = self.game.rulebook()?;
        let acts =
            self.act_finder.sure_acts(asker.address(), text, |reading| !book.hears_in_private(reading))?;
        if let Some(forum) = self.mailer.main_forum()?.filter(|_| !acts.is_empty()) {
            answer.say(
                None,
                &self.templates.render("astray.txt", json!({ "acts": acts, "public": forum.address }))?,
            );
        }
        Ok(())
    }
}
