//! Moves the game on without the daemon: by old mail, or by time alone. Neither sends anything.

use super::posts::{Posts, Taken};
use super::sorter::{Route, Sorter};
use crate::clerk::arrival;
use crate::clerk::books::ActFinder;
use crate::clerk::books::Foreseen;
use crate::config::{Forum, Publicity};
use crate::mail::{Archived, Letter, Origin};

use crate::store::bulk;
use crate::store::mail::Class;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};

/// An import that is cut short can simply be run again.
const MESSAGES_A_COMMIT: usize = 1000;
/// Messages pass between the threads in bundles, since waking a thread costs as much as a message.
const BUNDLE_BYTES: usize = 96 << 10;
/// Enough to keep the reading going during a commit, and while the contracts are compiled.
const BUNDLES_AHEAD: usize = 32;
/// With fewer in hand, the thread that plays would soon stand idle, so it is left to find their acts itself.
const FEWEST_AHEAD: usize = 3;

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub messages: usize,
    pub classes: BTreeMap<Class, usize>,
    /// Those that were stored already.
    pub known: usize,
    pub with_acts: usize,
    /// Each message that could not be read, and why.
    pub refused: Vec<String>,
}

type Opened = (Archived, (Letter, Option<String>), Option<Foreseen>);

owner!(Importer { books, config, store, game, posts: Posts, act_finder: ActFinder, sorter: Sorter });

impl Importer<'_> {
    /// `forum` is that of messages whose headers name no list.
    pub fn import(
        &self,
        archive: impl Iterator<Item = Result<Archived>> + Send,
        forum: Option<&Forum>,
        on_each: impl Fn(),
    ) -> Result<Imported> {
        let (sender, bundles) = mpsc::sync_channel(BUNDLES_AHEAD);
        let (lists, fora, mut imported) =
            (&self.config.list_addresses(), &self.config.fora, Imported::default());
        let latest = Mutex::new(self.books.read(|| self.act_finder.lexicon())?);
        let lexicon = || latest.lock().unwrap_or_else(PoisonError::into_inner);
        let is_talk = |letter: &Letter| {
            let forum = fora.iter().find(|forum| Some(&forum.list_id) == letter.list_id.as_ref());
            letter.origin == Origin::Person
                && forum.is_some_and(|forum| forum.publicity == Publicity::Discussion)
        };
        // Memory is freed far sooner by the thread that took it.
        let (give_back, finished) = mpsc::channel::<(Archived, Option<Letter>)>();
        let ahead = &AtomicUsize::new(0);
        // A second thread opens and reads the mail, neither of which needs the game's state.
        let open = |mail: Archived| {
            let letter = arrival::open_unless(&mail.raw, lists, is_talk);
            (mail, letter, None)
        };
        // Doing one kind of work for a whole bundle keeps its code in the processor's cache.
        let foresee = |bundle: &mut [Result<Opened>], has_time: &dyn Fn() -> bool| {
            let lexicon = lexicon().clone();
            for (_, (letter, _), foreseen) in bundle.iter_mut().flatten() {
                if foreseen.is_none() && !is_talk(letter) && has_time() {
                    let readings = arrival::guarded(|| lexicon.acts(&letter.body));
                    *foreseen = Some(Foreseen { readings, lexicon: lexicon.clone() });
                }
            }
        };
        let pass_on = move |mut bundle: Vec<Result<Opened>>| {
            foresee(&mut bundle, &|| ahead.load(Relaxed) >= FEWEST_AHEAD);
            ahead.fetch_add(1, Relaxed);
            sender.send(bundle).ok()
        };
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut bundle, mut bytes) = (Vec::new(), 0);
                for mail in archive {
                    bytes += mail.as_ref().map_or(0, |mail| mail.raw.len() + 1000);
                    bundle.push(mail.map(open));
                    if bytes >= BUNDLE_BYTES {
                        bytes = 0;
                        finished.try_iter().for_each(drop);
                        pass_on(std::mem::take(&mut bundle))?;
                    }
                }
                pass_on(bundle)
            });
            let take_up = |mut bundle: Vec<Result<Opened>>| {
                ahead.fetch_sub(1, Relaxed);
                foresee(&mut bundle, &|| true);
                bundle
            };
            let mut opened = bundles.into_iter().flat_map(take_up).peekable();
            bulk::in_batches(self.store, || {
                self.books.write(|| {
                    self.books.check_not_live("`import`")?;
                    for opened in opened.by_ref().take(MESSAGES_A_COMMIT) {
                        let (mail, letter, foreseen) = opened?;
                        let letter = self.import_one(&mail, letter, foreseen, forum, &mut imported)?;
                        _ = give_back.send((mail, letter));
                        on_each();
                        *lexicon() = self.act_finder.lexicon()?;
                    }
                    Ok(())
                })?;
                Ok(opened.peek().is_some())
            })
        })?;
        Ok(imported)
    }

    /// Gives the letter back, if it was new.
    fn import_one(
        &self,
        mail: &Archived,
        letter: (Letter, Option<String>),
        foreseen: Option<Foreseen>,
        forum: Option<&Forum>,
        imported: &mut Imported,
    ) -> Result<Option<Letter>> {
        imported.messages += 1;
        let time =
            self.sorter.stamp_of(&letter.0, Route::Archive(forum)).or(mail.time).unwrap_or(self.game.now());
        let Some(arrival) = self.sorter.store_mail(&mail.raw, letter, time, Route::Archive(forum))? else {
            imported.known += 1;
            return Ok(None);
        };
        *imported.classes.entry(arrival.mail.class).or_default() += 1;
        let taken = match (arrival.mail.class, &arrival.fault) {
            (Class::Public | Class::Private, _) => {
                self.posts.take_foreseen(&arrival, foreseen).with_context(|| format!("in {}", mail.place))?
            }
            (Class::Unreadable, Some(fault)) => Taken::Refused(fault.clone()),
            (Class::Discussion, _) => self.game.advance(time.max(self.game.now())).map(|()| Taken::NoActs)?,
            _ => Taken::NoActs,
        };
        match taken {
            Taken::Entered(_) => imported.with_acts += 1,
            Taken::Refused(why) => imported.refused.push(format!("{}: {why}", mail.place)),
            Taken::NoActs | Taken::Copy => {}
        }
        Ok(Some(arrival.letter))
    }

    /// Does the duties due up to and including `time`.
    pub fn advance(&self, time: Time) -> Result<()> {
        self.books.write(|| {
            self.books.check_not_live("`advance`")?;
            if time < self.game.now() {
                bail!("the game clock is at {}, and never runs backwards", time::spoken(self.game.now()));
            }
            self.game.advance(time)
        })
    }
}
