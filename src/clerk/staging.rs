//! New code for a running game: staged by a player or the officer, or brought by a newer nomicd.

use super::intake::Arrival;
use super::{Clerk, Entered, Terms};
use crate::contract::{Code, Source, bundled};
use crate::game::{Entry, Order, Outcome, Post, Staged, Staging};
use crate::mail::Attachment;
use crate::play::{self, Trial};
use crate::store;
use crate::store::{meta, steps};
use crate::words::time::DAY;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

/// A trial holds up all other mail while it runs.
const MOST_TRIALS_A_DAY: u32 = 20;
/// Followed by a digest, in the meta table: a nomicd has carried that code.
pub(super) const BUNDLED: &str = "bundled ";

/// What `upgrade` makes of one contract whose code is not this nomicd's.
#[derive(Debug, Serialize)]
pub struct Upgrade {
    pub id: String,
    pub title: String,
    /// Why it is left alone, if it is.
    pub kept: Option<&'static str>,
    pub difference: String,
    #[serde(skip)]
    source: Source,
}

impl Clerk {
    /// The officer's entry.
    pub fn stage(&self, source: Source, terms: &Terms) -> Result<Entered> {
        self.order(terms, || Ok(vec![Order::Stage(self.tried(source)?)]))
    }

    /// Checks the code attached to a post, if one of its acts stages that.
    pub(super) fn staging_of(&self, arrival: &Arrival, post: &Post) -> Result<Option<Staging>> {
        let book = self.game.rulebook()?;
        let stages = |verb: &str| {
            book.actions
                .by_id
                .get(verb)
                .is_some_and(|verb| verb.tags.contains(&crate::contract::Tag::StagesCode))
        };
        let parses = post.readings.iter().flat_map(|reading| &reading.parses);
        // Of two ways to take "for the contract Tea Club", the shorter name is meant.
        let names =
            parses.filter(|parse| stages(&parse.verb)).filter_map(|parse| parse.slots.get("contract"));
        let Some(name) = names.min_by_key(|name| name.len()) else { return Ok(None) };
        let Some(person) = self.game.person_at(&post.address)? else { return Ok(None) };
        if post.doubt.is_some() {
            return Ok(Some(Staging::Failed("its sender was in doubt when it came; send it again".into())));
        }
        let source =
            self.count_trial(&person).and_then(|()| self.attached(name, &arrival.letter.attachments));
        Ok(Some(match source.and_then(|source| self.tried(source)) {
            Ok(staged) => Staging::Passed(staged.into()),
            Err(error) if store::is_fault(&error) => return Err(error),
            Err(error) => Staging::Failed(format!("{error:#}")),
        }))
    }

    fn count_trial(&self, person: &str) -> Result<()> {
        let (name, today) =
            (format!("trials of {person}"), format!("{}:", self.game.now().timestamp() / DAY));
        let tally = meta::get(self.conn(), &name)?;
        let earlier: u32 = tally.and_then(|tally| tally.strip_prefix(&today)?.parse().ok()).unwrap_or(0);
        ensure!(
            earlier < MOST_TRIALS_A_DAY,
            "one person can stage code {MOST_TRIALS_A_DAY} times a day; try it at home with `nomicd test`"
        );
        meta::set(self.conn(), &name, &format!("{today}{}", earlier + 1))
    }

    /// The files of the contract of that name, or of a new one, with the attached ones in their place.
    fn attached(&self, name: &str, attachments: &[Attachment]) -> Result<Source> {
        let mut source = match self.game.rulebook()?.contract(name) {
            Some(running) => running.code.source.clone(),
            None => Source::named(name),
        };
        let mut is_any = false;
        for Attachment { name, content } in attachments {
            is_any |= source.attach(name, content)?;
        }
        ensure!(
            is_any,
            "no file of a contract is attached; if the list drops attachments, write to {}",
            self.config.address
        );
        Ok(source)
    }

    /// Stores code that passes its checks, fits this game, and passes its own plays.
    fn tried(&self, source: Source) -> Result<Staged> {
        let (code, book) = (Code::examine(source)?, self.game.rulebook()?);
        let (source, heading) = (&code.source, &code.declared.heading);
        let base = book.contracts.iter().find(|running| running.id == source.id).map(|running| &running.code);
        ensure!(
            base.is_none_or(|base| base.digest != code.digest),
            "{} already runs that code",
            heading.title
        );
        let others: Vec<Source> = book.contracts.iter().map(|running| running.code.source.clone()).collect();
        let trial = Trial::new(&others);
        let attempt = |confined| {
            self.check_fit(&code, confined)?;
            play::try_out(source, Trial { confined, ..trial })
        };
        let confined =
            if heading.joinable { attempt(true) } else { Err(anyhow!("nobody can be a party to it")) };
        let (plays, needs_authority) = match confined {
            Ok(plays) => (plays, None),
            Err(error) if store::is_fault(&error) => return Err(error),
            Err(error) => (attempt(false)?, Some(format!("{error:#}"))),
        };
        self.store.keep_code(&code)?;
        let text = source.text().filter(|text| base.is_none_or(|base| base.source.text() != Some(text)));
        Ok(Staged {
            digest: code.digest.clone(),
            id: source.id.clone(),
            title: heading.title.clone(),
            base: base.map(|base| base.digest.clone()),
            text: text.map(String::from),
            plays,
            needs_authority,
        })
    }

    /// Installs code in this game, and takes that back.
    fn check_fit(&self, code: &Code, confined: bool) -> Result<()> {
        self.rehearse(|| {
            self.store.keep_code(code)?;
            let orders = vec![Order::Install { digest: code.digest.clone(), founder: None, confined }];
            let entry = self.enter(self.game.now(), &Entry::Orders { orders, why: None })?;
            if let Some(step) =
                steps::of_entry(self.conn(), entry)?.into_iter().find(|step| step.outcome != Outcome::Done)
            {
                bail!(step.reason.unwrap_or_default());
            }
            let book = self.game.rulebook()?;
            let suspended =
                book.contract(&code.source.id).and_then(|contract| contract.status.suspended.clone());
            suspended.map_or(Ok(()), |error| Err(anyhow!(error)))
        })
    }

    /// Lets a later `upgrade` tell a nomicd's code from the officer's own.
    pub(super) fn mark_if_bundled(&self, code: &Code) -> Result<()> {
        match bundled::contract(&code.source.id).is_some_and(|bundled| bundled == code.source) {
            true => meta::set(self.conn(), &format!("{BUNDLED}{}", code.digest), &code.source.id),
            false => Ok(()),
        }
    }

    /// Each running contract of which this nomicd carries other code; all of them, unless some are named.
    pub fn upgrades(&self, names: &[String]) -> Result<Vec<Upgrade>> {
        let book = self.game.rulebook()?;
        let id_of = |name: &String| {
            let running =
                book.contract(name).with_context(|| format!("no contract called {name} is installed"));
            running.map(|running| &running.id)
        };
        let named = names.iter().map(id_of).collect::<Result<Vec<_>>>()?;
        let mut upgrades = Vec::new();
        for running in
            book.contracts.iter().filter(|running| named.is_empty() || named.contains(&&running.id))
        {
            let old = &running.code.source;
            let Some(source) = bundled::contract(&running.id).filter(|source| source != old) else {
                continue;
            };
            let was_bundled =
                meta::get(self.conn(), &format!("{BUNDLED}{}", running.status.digest))?.is_some();
            let kept = match running.status.amended {
                true => Some("the players have amended its code"),
                false if !was_bundled => Some("it runs the officer's own code"),
                false => running
                    .status
                    .suspended
                    .as_ref()
                    .filter(|_| named.is_empty())
                    .map(|_| "it is suspended; name it to upgrade and resume it"),
            };
            let (id, title) = (running.id.clone(), running.title.clone());
            upgrades.push(Upgrade {
                id,
                title,
                kept,
                difference: source.difference_from(Some(old), &mut 0),
                source,
            });
        }
        Ok(upgrades)
    }

    /// Makes all the upgrades that are not kept back, as one entry.
    pub fn upgrade(&self, upgrades: &[Upgrade], terms: &Terms) -> Result<Entered> {
        self.order(terms, || {
            let (mut orders, mut taken) = (Vec::new(), Vec::new());
            for upgrade in upgrades.iter().filter(|upgrade| upgrade.kept.is_none()) {
                self.order_with_needs(upgrade.source.clone(), &mut taken, &mut orders)?;
            }
            Ok(orders)
        })
    }

    /// Newer code may need a bundled contract that the game lacks, which then goes first.
    fn order_with_needs(
        &self,
        source: Source,
        taken: &mut Vec<String>,
        orders: &mut Vec<Order>,
    ) -> Result<()> {
        let book = self.game.rulebook()?;
        let confined = book.contract(&source.id).is_some_and(|running| !running.status.authority);
        taken.push(source.id.clone());
        for needed in Code::examine(source.clone())?.declared.heading.needs {
            let is_lacking = book.contract(&needed).is_none() && !taken.contains(&needed);
            if let Some(source) = bundled::contract(&needed).filter(|_| is_lacking) {
                self.order_with_needs(source, taken, orders)?;
            }
        }
        orders.push(Order::Install { digest: self.keep_code(source)?, founder: None, confined });
        Ok(())
    }
}
