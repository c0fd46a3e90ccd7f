//! New code for a running game, staged by a player or the officer.

use super::Trial;
use super::orders::{Desk, Entered, Terms};
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::contract::{Code, Source, Tag, bundled};
use crate::game::{Entry, Order, Outcome, Post, Staged, Staging};
use crate::mail::Attachment;
use crate::store::{meta, steps};
use crate::words::time::DAY;
use anyhow::{Result, anyhow, bail, ensure};

/// A trial holds up all other mail while it runs.
const MOST_TRIALS_A_DAY: u32 = 20;

owner!(Stager { books, config, store, game, desk: Desk });

impl Stager<'_> {
    /// The officer's entry.
    pub fn stage(&self, source: Source, terms: &Terms) -> Result<Entered> {
        self.desk.order(terms, || Ok(vec![Order::Stage(self.tried(source)?)]))
    }

    /// Checks the code attached to a post, if one of its acts stages that.
    pub fn staging_of(&self, arrival: &Arrival, post: &Post) -> Result<Option<Staging>> {
        let book = self.game.rulebook()?;
        let stages = |verb: &str| {
            book.actions.by_id.get(verb).is_some_and(|verb| verb.tags.contains(&Tag::StagesCode))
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
        Ok(Some(match source.and_then(|source| self.tried(source)).blame()? {
            Ok(staged) => Staging::Passed(staged.into()),
            Err(mistake) => Staging::Failed(mistake.to_string()),
        }))
    }

    fn count_trial(&self, person: &str) -> Result<()> {
        let (name, today) =
            (format!("trials of {person}"), format!("{}:", self.game.now().timestamp() / DAY));
        let tally = meta::get(self.store, &name)?;
        let earlier: u32 = tally.and_then(|tally| tally.strip_prefix(&today)?.parse().ok()).unwrap_or(0);
        ensure!(
            earlier < MOST_TRIALS_A_DAY,
            "one person can stage code {MOST_TRIALS_A_DAY} times a day; try it at home with `nomicd test`"
        );
        meta::set(self.store, &name, &format!("{today}{}", earlier + 1))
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
        Ok(bundled::with_library(source))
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
            (self.books.try_out)(source, Trial { confined, ..trial })
        };
        let confined =
            if heading.joinable { attempt(true) } else { Err(anyhow!("nobody can be a party to it")) };
        let (plays, needs_authority) = match confined.blame()? {
            Ok(plays) => (plays, None),
            Err(mistake) => (attempt(false)?, Some(mistake.to_string())),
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
        self.books.rehearse(|| {
            self.store.keep_code(code)?;
            let orders = vec![Order::Install { digest: code.digest.clone(), founder: None, confined }];
            let entry = self.books.enter(self.game.now(), &Entry::Orders { orders, why: None })?;
            if let Some(step) =
                steps::of_entry(self.store, entry)?.into_iter().find(|step| step.outcome != Outcome::Done)
            {
                bail!(step.reason.unwrap_or_default());
            }
            let book = self.game.rulebook()?;
            let suspended =
                book.contract(&code.source.id).and_then(|contract| contract.status.suspended.clone());
            suspended.map_or(Ok(()), |error| Err(anyhow!(error)))
        })
    }
}
