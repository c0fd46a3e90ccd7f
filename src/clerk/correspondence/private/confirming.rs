//! Confirmations. Only someone who reads an address's mail knows the token, or the Message-ID, that was sent there.

use super::commands::{Command, Verb};
use super::offers;
use super::{Answer, Asker, PrivateMail};
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::correspondence::requests::Request;
use crate::game::Judge;
use crate::game::{StepKind, Verdict};
use crate::post::reference;
use crate::post::reference::referred;
use crate::report::Changes;
use crate::store::confirmations::{self, Confirmation};
use crate::store::{Purpose, journal};
use crate::words::time;
use crate::words::time::Time;
use anyhow::{Context, Result, ensure};

/// A thread is searched no further back than this for a request.
const MOST_PARENTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Assent {
    Yes,
    No,
    /// It says neither.
    Silent,
    /// It has a reservation.
    Mixed,
}

pub(super) const YES: [&str; 9] = ["yes", "yep", "yeah", "yup", "aye", "ok", "okay", "confirm", "confirmed"];

fn assent(text: &str) -> Assent {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    let objects = |word: &&str| {
        ["no", "not", "never", "but", "except", "unless", "cancel", "stop", "unsubscribe"].contains(word)
            || word.ends_with("n't")
    };
    match words.as_slice() {
        ["no" | "cancel" | "stop" | "unsubscribe", ..] => Assent::No,
        words if words.iter().any(objects) => Assent::Mixed,
        ["i", "confirm", ..] => Assent::Yes,
        [first, ..] if YES.contains(first) => Assent::Yes,
        _ => Assent::Silent,
    }
}

impl PrivateMail<'_> {
    /// Settles the request that the message answers, if any, and takes the words that did so out of `commands`.
    pub(super) fn take_confirmation(
        &self,
        asker: &Asker,
        commands: &mut Vec<Command>,
        answer: &mut Answer,
    ) -> Result<()> {
        let Arrival { letter, mail, .. } = asker.arrival;
        // A robot's reply shows only that the mail arrived.
        if !letter.wants_replies {
            return Ok(());
        }
        let tokens =
            commands.iter().filter(|command| command.verb == Verb::Confirm).map(|command| &command.argument);
        let quoted = self.threads.requests_quoted(letter)?;
        let parents = letter.parents.iter().take(MOST_PARENTS).map(|id| referred(id).unwrap_or(id));
        let mut keys = tokens
            .take(super::MOST_COMMANDS)
            .map(String::as_str)
            .chain(parents)
            .chain(quoted.iter().map(|mail| mail.message_id.as_str()));
        let found = keys.find_map(|key| confirmations::find(self.store, key, &mail.address).transpose());
        let Some(confirmation) = found.transpose()? else { return Ok(()) };
        let has_token = commands.iter().any(|command| command.argument == confirmation.token);
        let request: Request = serde_json::from_str(&confirmation.request)?;
        let is_harmless = matches!(&request, Request::Commands(asked) if asked.iter().all(|command| command.verb == Verb::Subscribe));
        let is_offer = matches!(request, Request::Offers(_));
        let assent = match assent(&letter.body.fresh()) {
            // Any receipt can be answered with a command or a remark.
            Assent::Silent | Assent::Mixed if is_offer => return Ok(()),
            Assent::Yes if is_offer && offers::chosen(&letter.body.fresh()).is_none() => Assent::Mixed,
            Assent::Silent if has_token || is_harmless => Assent::Yes,
            assent => assent,
        };
        commands.retain(|command| command.verb != Verb::Confirm);
        if let Request::Commands(asked) = &request {
            commands.retain(|command| !asked.contains(command));
        }
        let carrier = self.threads.first_own(&confirmations::carrier(self.store, &confirmation.token)?)?;
        let text = match assent {
            _ if mail.time > confirmation.expires => {
                format!(
                    "That request expired at {} UTC. Please send it again.",
                    time::spoken(confirmation.expires)
                )
            }
            _ if !carrier.map_or(Ok(true), |carrier| self.threads.can_settle(&carrier, asker.arrival))? => {
                let token = reference::token()?;
                answer.renewed = Some(Confirmation { token, ..confirmation });
                "A reply to that request has been seen by others, so anyone could answer it in your name. \
                 Reply \"yes\" or \"no\" to this mail instead."
                    .into()
            }
            Assent::Silent | Assent::Mixed => {
                "The request still waits. Reply with just \"yes\" to confirm it, or \"no\" to drop it.".into()
            }
            Assent::Yes | Assent::No => {
                confirmations::remove(self.store, &confirmation.token)?;
                let asker = Asker { has_confirmed: true, person: asker.person.clone(), ..*asker };
                match self
                    .books
                    .write(|| self.settle(request, assent == Assent::Yes, &asker, answer))
                    .blame()?
                {
                    Ok(()) => return Ok(()),
                    Err(mistake) => self.refusal_of(&mistake)?,
                }
            }
        };
        answer.say(None, &self.mailer.notice(&text)?);
        Ok(())
    }

    fn settle(&self, request: Request, is_confirmed: bool, asker: &Asker, answer: &mut Answer) -> Result<()> {
        let text = match request {
            Request::Post(entry) => {
                asker.player()?;
                ensure!(
                    self.receipts.awaits_author(entry)?,
                    "that message has been dealt with in the meantime"
                );
                answer.purpose = is_confirmed.then_some(Purpose::Receipt(entry));
                if is_confirmed { self.admit(entry, asker)? } else { self.disown(entry, asker)? }
            }
            Request::Offers(_) if !is_confirmed => {
                "Nothing is done. The officer will rule on it, or you can ask em to dismiss it.".into()
            }
            Request::Offers(entry) => self.take_offers(entry, asker)?,
            _ if !is_confirmed => "The request is dropped, and nothing has changed.".into(),
            Request::Commands(commands) => return self.obey_all(&commands, asker, answer),
            Request::Address(person) => self.addresses.add_address(&person, asker)?,
        };
        answer.say(None, &text);
        Ok(())
    }

    /// The acts count at their own time if that is fair, and otherwise now.
    fn admit(&self, entry: i64, asker: &Asker) -> Result<String> {
        let (message, why) =
            (journal::get(self.store, entry)?.context("the message is gone")?, "its author confirmed it");
        let (sent, now) = (message.placed, self.game.now());
        ensure!(
            self.history.check_faithful(sent).blame()?.is_ok(),
            "only the officer can admit that message now"
        );
        let (changes, is_late) = match self.hindsight.rule_in_time(
            &message,
            vec![(entry.to_string(), Verdict::Admit)],
            why,
            Judge::Clerk,
        )? {
            Some(changes) => (changes, false),
            None => (
                self.verdicts.rule_as_clerk(
                    [Verdict::Admit, Verdict::Move { to: now }]
                        .map(|verdict| (entry.to_string(), verdict))
                        .into(),
                    why,
                )?,
                true,
            ),
        };
        self.tell_of_replay(entry, &changes, asker)?;
        let heading = self.mailer.notice(&format!(
            "Your message is confirmed. {}",
            self.when_it_counts((!is_late).then_some(sent))
        ))?;
        Ok(format!("{heading}\n{}", self.receipts.receipt(entry, asker.address())?))
    }

    /// A replay sends nothing, and what is new in this one has never been heard.
    pub(super) fn tell_of_replay(&self, entry: i64, changes: &Changes, asker: &Asker) -> Result<()> {
        let is_new = |(old, new): &(Option<crate::game::Step>, Option<crate::game::Step>)| {
            new.clone().filter(|new| new.entry == Some(entry) || old.is_none() && new.kind == StepKind::Duty)
        };
        self.news.act_on(changes.steps.iter().filter_map(is_new).collect(), asker.now)
    }

    /// `sent` is its own time, if it counts then.
    pub(super) fn when_it_counts(&self, sent: Option<Time>) -> String {
        match sent {
            Some(sent) => format!("It counts as sent, at {} UTC.", time::spoken(sent)),
            None => format!(
                "Play has moved on since it was sent, so it counts now, at {} UTC.",
                time::spoken(self.game.now())
            ),
        }
    }

    fn disown(&self, entry: i64, asker: &Asker) -> Result<String> {
        self.verdicts
            .rule_as_clerk(vec![(entry.to_string(), Verdict::Dismiss)], "its supposed author disowned it")?;
        let text = format!(
            "{} says that message {entry} is not eirs, so it is dismissed. `nomicd mail {entry}` shows it.",
            asker.player()?
        );
        self.mailer.notify_officer(&format!("Message {entry} is disowned"), &text, asker.now)?;
        Ok("That message is dismissed, and the officer has been told.".into())
    }
}

#[test]
fn only_a_plain_yes_is_assent() {
    for (text, expected) in [
        ("Yes, please.", Assent::Yes),
        ("yep", Assent::Yes),
        ("I confirm this.\n\nAda", Assent::Yes),
        ("No!", Assent::No),
        ("Yes, but only the first move.", Assent::Mixed),
        ("That wasn't me.", Assent::Mixed),
        ("What is this?", Assent::Silent),
        ("", Assent::Silent),
    ] {
        assert_eq!(assent(text), expected, "{text}");
    }
}
