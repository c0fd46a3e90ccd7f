//! New code for a running game, staged by a player or the officer.

use super::orders::{Desk, Entered, Terms};
use super::{Passed, Trial};
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::contract::{Code, Source, Tag, bundled};
use crate::game::{Order, Post, Records, Staged, Staging};
use crate::mail::Attachment;
use crate::store::tally;

use anyhow::{Result, bail, ensure};

/// Trials take turns.
const MOST_TRIALS_A_DAY: u32 = 20;

owner!(Stager { books, config, store, game, desk: Desk });

impl Stager<'_> {
    /// The officer's entry.
    pub fn stage(&self, source: Source, terms: &Terms) -> Result<Entered> {
        // No transaction is open during the trial, so the daemon plays on.
        let (staged, code) = self.tried(source)?;
        self.desk.order(terms, || self.store.keep_code(&code).map(|()| vec![Order::Stage(staged)]))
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
            Ok((staged, code)) => self.store.keep_code(&code).map(|()| Staging::Passed(staged.into()))?,
            Err(mistake) => Staging::Failed(mistake.to_string()),
        }))
    }

    fn count_trial(&self, person: &str) -> Result<()> {
        ensure!(
            tally::add(self.store, &format!("trials of {person}"), self.game.now())? <= MOST_TRIALS_A_DAY,
            "one person can stage code {MOST_TRIALS_A_DAY} times a day; try it at home with `nomicd test`"
        );
        Ok(())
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

    /// Gives the code if it passes its checks, fits this game, and passes its own plays.
    fn tried(&self, source: Source) -> Result<(Staged, Code)> {
        let (digest, book) = (source.digest(), self.books.read(|| self.game.rulebook())?);
        let base = book.by_id(&source.id).map(|running| &running.code);
        if let Some(same) = base.filter(|base| base.digest == digest) {
            bail!("{} already runs that code", same.declared.heading.title);
        }
        let trial = self.books.read(|| Trial::of(self.books, source.clone()))?;
        let Passed { declared, plays, needs_authority } = (self.books.try_out)(trial)?;
        let text = source.text().filter(|text| base.is_none_or(|base| base.source.text() != Some(text)));
        let staged = Staged {
            digest: digest.clone(),
            id: source.id.clone(),
            title: declared.heading.title.clone(),
            base: base.map(|base| base.digest.clone()),
            text: text.map(String::from),
            plays,
            needs_authority,
        };
        Ok((staged, Code { source, digest, declared }))
    }
}
