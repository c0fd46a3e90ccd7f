//! Those who get the officer's mail for a time, and can rule by reply.

use super::waiting::Waiting;
use crate::clerk::arrival::Arrival;
use crate::clerk::correspondence::Mailer;
use crate::clerk::publishing::Publisher;
use crate::game::Signature;
use crate::post::Draft;
use crate::store::Purpose;
use crate::store::deputies::{self, Deputy};
use crate::store::publications::{self, State};
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{self, DAY, Time};
use anyhow::{Context, Result, ensure};
use serde_json::json;

/// Unless the officer says otherwise, so that none is forgotten.
const TERM: i64 = 30 * DAY;
const LONGEST_NAME: usize = 80;

owner!(Deputies {
    books,
    config,
    store,
    game,
    templates,
    mailer: Mailer,
    publisher: Publisher,
    waiting: Waiting
});

impl Deputies<'_> {
    /// For one who is a deputy already, it moves the end.
    pub fn appoint(&self, address: &str, until: Option<Time>) -> Result<Deputy> {
        self.books.write(|| {
            let now = self.books.mail_date()?;
            let until = until.unwrap_or(time::after(now, TERM));
            ensure!(until > now, "`--until` must be after {} UTC", time::spoken(now));
            ensure!(address != self.config.officer, "{address} is the officer's own address");
            ensure!(
                ![&self.config.address, self.config.sender()].contains(&address)
                    && !self.config.is_forum(address),
                "{address} is one of the game's own addresses"
            );
            let deputy = Deputy { address: address.into(), until, is_briefed: false };
            deputies::put(self.store, &deputy).map(|()| deputy)
        })
    }

    pub fn release(&self, address: &str) -> Result<()> {
        self.books.write(|| {
            let deputy = deputies::all(self.store)?.into_iter().find(|deputy| deputy.address == address);
            let deputy = deputy.with_context(|| format!("{address} is no deputy; see `nomicd deputy`"))?;
            self.end(&deputy, self.books.mail_date()?)
        })
    }

    /// If the message is from someone who is a deputy as it is played.
    pub fn signature_of(&self, Arrival { mail, letter, .. }: &Arrival) -> Result<Option<Signature>> {
        let serving = deputies::serving(self.store, mail.time.max(self.game.now()))?;
        if serving.iter().all(|deputy| deputy.address != mail.address) {
            return Ok(None);
        }
        // Rulings are public, and the address of one who does not play is not.
        let given =
            letter.author.as_ref().and_then(|author| author.name.clone()).unwrap_or(mail.address.clone());
        let given = text::shorten(given.split('@').next().unwrap_or_default(), LONGEST_NAME);
        Ok(Some(Signature {
            name: self.game.person_at(&mail.address)?.unwrap_or(given),
            address: mail.address.clone(),
        }))
    }

    /// Briefs each new deputy, and releases each whose time is up. All mail sent by `until` has been played.
    pub fn change_watch(&self, until: Time, now: Time) -> Result<()> {
        for deputy in deputies::all(self.store)? {
            if deputy.until <= until {
                self.end(&deputy, now)?;
            } else if !deputy.is_briefed && deputy.until > now {
                self.brief(&deputy, now)?;
                deputies::put(self.store, &Deputy { is_briefed: true, ..deputy })?;
            }
        }
        Ok(())
    }

    fn brief(&self, Deputy { address, until, .. }: &Deputy, now: Time) -> Result<()> {
        let (waiting, acts) = self.waiting.all()?;
        let context = json!({ "game": self.config.name, "officer": self.config.officer, "until": until, "waiting": waiting });
        let held =
            if acts.is_empty() { String::new() } else { format!(". Held: {}", counted(acts.len(), "act")) };
        let subject = format!("[{}] You are the officer's deputy{held}", self.config.name);
        let draft = Draft {
            to: address.clone(),
            subject,
            body: self.templates.render("deputy.txt", context)?,
            ..Draft::default()
        };
        self.mailer.write_to_desk(draft, &Purpose::Held(acts), now)?;
        for published in publications::unsettled(self.store)?.iter().filter(|it| it.state == State::Awaiting)
        {
            let draft = Draft { to: address.clone(), ..self.publisher.request_for_approval(published)? };
            self.mailer.write_to_desk(draft, &Purpose::Approval(published.entry), now)?;
        }
        Ok(())
    }

    fn end(&self, Deputy { address, is_briefed, .. }: &Deputy, now: Time) -> Result<()> {
        if *is_briefed {
            let text = format!(
                "{address} is no longer the officer's deputy. E gets no more of the officer's mail, and eir replies rule no more."
            );
            let (subject, body) =
                (format!("[{}] A deputy's time is up", self.config.name), self.mailer.notice(&text)?);
            for to in [&self.config.officer, address] {
                let draft = Draft {
                    to: to.clone(),
                    subject: subject.clone(),
                    body: body.clone(),
                    ..Draft::default()
                };
                self.mailer.write_to_desk(draft, &Purpose::Notice, now)?;
            }
        }
        deputies::remove(self.store, address)
    }
}
