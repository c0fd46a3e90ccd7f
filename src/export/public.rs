//! Picks out what is known to be public. Whatever is not named here stays out of a public export.

use crate::clerk::Books;
use crate::game::{
    Audience, Effect, Entry, Key, Opening, Openness, Order, Post, Records, Remark, Space, Staging,
};
use crate::game::{Step, StepKind, Verdict};
use crate::store::journal::Journalled;
use crate::store::mail::{self, Class};
use crate::store::{Store, steps};
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Give it the history and then the journal, each in order. Only then does it know the memos and the code.
pub struct Public<'a> {
    store: &'a Store,
    openness: Openness,
    /// Those that have posted to a list.
    addresses: BTreeSet<String>,
    /// The state that the steps given out so far amount to.
    rows: BTreeMap<Key, Value>,
    /// Bookkeeping that a private step has changed, and whose later values would therefore tell of it.
    tainted: BTreeSet<Key>,
    steps: BTreeSet<String>,
    digests: BTreeSet<String>,
    last_entry: Time,
}

pub fn is_public_mail(class: Class) -> bool {
    matches!(class, Class::Public | Class::Discussion)
}

impl<'a> Public<'a> {
    pub fn new(books: &'a Books) -> Result<Self> {
        let (store, mut openness, mut addresses) = (books.store(), Openness::default(), BTreeSet::new());
        // Code that was only staged has no say.
        steps::each_effects(store, books.began()?, false, |_, effects| {
            let installs = effects.iter().filter(|effect| effect.key.0 == Space::Contract);
            installs
                .filter_map(digest_in)
                .try_for_each(|digest| store.code(digest).map(|code| openness.learn(&code)))
        })?;
        mail::each(store, |mail| {
            addresses.extend(is_public_mail(mail.class).then_some(mail.address));
            Ok(())
        })?;
        let (rows, tainted, steps, digests) = Default::default();
        Ok(Self { store, openness, addresses, rows, tainted, steps, digests, last_entry: books.began()? })
    }

    pub fn has_row(&self, key: &Key) -> bool {
        self.openness.has_row(key) || key.0 == Space::Address && self.addresses.contains(&key.2)
    }

    pub fn has_code(&self, digest: &str) -> bool {
        self.digests.contains(digest)
    }

    /// A memo's label names the step that it is for, unless it is for the whole game.
    pub fn has_memo(&self, label: &str) -> bool {
        let is_for_all =
            matches!(label.split('|').next(), Some("highest" | "beacon" | crate::game::UNBUDGETED));
        is_for_all || label.split('|').any(|part| self.steps.contains(part))
    }

    /// Of a private step, only the changes that everyone was shown.
    pub fn step(&mut self, step: Step) -> Option<Step> {
        let mut effects = Vec::new();
        for effect in step.effects {
            let is_shown = match effect.audience {
                Audience::All => true,
                Audience::Holder => false,
                Audience::Nobody if step.private && effect.key.0 != Space::Address => {
                    self.tainted.insert(effect.key.clone());
                    false
                }
                Audience::Nobody => {
                    self.has_row(&effect.key)
                        && (is_on_show(&effect.key) || !self.tainted.contains(&effect.key))
                }
            };
            effects.extend(is_shown.then(|| self.follow(effect)).flatten());
        }
        let Step { id, entry, time, kind, private, .. } = step;
        if private {
            let bare =
                Step { id, entry, time, kind, effects, private, text: "(private)".into(), ..Step::default() };
            return Some(bare).filter(|bare| !bare.effects.is_empty());
        }
        self.steps.insert(id.to_string());
        let is_said = |remark: &Remark| {
            matches!(
                remark,
                Remark::Say(_)
                    | Remark::Note(_)
                    | Remark::Announce { .. }
                    | Remark::Chance(_)
                    | Remark::Ratify(_)
                    | Remark::Preview(_)
                    | Remark::Grave
            )
        };
        Some(Step { id, effects, remarks: step.remarks.into_iter().filter(is_said).collect(), ..step })
    }

    /// Brings what is on show, such as the agenda, up to date with private steps, and does not say when those were.
    pub fn closing_step(&mut self, time: Time) -> Result<Option<Step>> {
        let mut effects = Vec::new();
        for key in std::mem::take(&mut self.tainted) {
            if is_on_show(&key) && self.has_row(&key) {
                let (after, before, default) = (self.store.get(&key)?, Value::Null, Value::Null);
                effects.extend(self.follow(Effect {
                    key,
                    before,
                    after,
                    default,
                    audience: Audience::Nobody,
                }));
            }
        }
        let (id, text) = (StepId::duty("export", time, ""), "What private steps have made public.".into());
        Ok((!effects.is_empty()).then(|| Step {
            id,
            time,
            kind: StepKind::Record,
            text,
            effects,
            ..Step::default()
        }))
    }

    /// Makes an effect start from the last value that was given out.
    fn follow(&mut self, effect: Effect) -> Option<Effect> {
        self.digests.extend(digest_in(&effect).map(String::from));
        let before = self.rows.insert(effect.key.clone(), effect.after.clone()).unwrap_or_default();
        (before != effect.after).then_some(Effect { before, ..effect })
    }

    /// A private message keeps only its place, at the time of the entry before it.
    pub fn entry(&mut self, Journalled { number, time, placed, entry }: Journalled) -> Journalled {
        let entry = match entry {
            Entry::Post(Post { private: true, mail, .. }) => {
                let entry = Entry::Post(Post { mail, private: true, ..Post::default() });
                return Journalled { number, time: self.last_entry, placed: self.last_entry, entry };
            }
            Entry::Post(post) => {
                if let Some(Staging::Passed(staged)) = &post.staging {
                    self.digests.insert(staged.digest.clone());
                }
                Entry::Post(post)
            }
            Entry::Orders { orders, why } => {
                let shown: Vec<(Order, bool)> = orders.into_iter().map(|order| self.order(order)).collect();
                let why = why.filter(|_| shown.iter().all(|(_, is_whole)| *is_whole));
                Entry::Orders { orders: shown.into_iter().map(|(order, _)| order).collect(), why }
            }
            Entry::Ruling { verdicts, why, by, deputy } => {
                let verdict = |(subject, verdict): (String, Verdict)| match verdict {
                    Verdict::Restate { .. } if !self.steps.contains(&subject) => (subject, Verdict::Accept),
                    verdict => (subject, verdict),
                };
                let deputy = deputy.map(|deputy| crate::game::Signature { address: String::new(), ..deputy });
                Entry::Ruling { verdicts: verdicts.into_iter().map(verdict).collect(), why, by, deputy }
            }
            public @ (Entry::Genesis(_) | Entry::Talk { .. } | Entry::Publication(_)) => public,
        };
        self.last_entry = time;
        Journalled { number, time, placed, entry }
    }

    /// Says too whether the order is as it was given.
    fn order(&mut self, mut order: Order) -> (Order, bool) {
        let mut is_whole = true;
        match &mut order {
            Order::Set { switch, value, .. } if !self.openness.has_switch(switch) => {
                (*value, is_whole) = ("nothing".into(), false)
            }
            Order::AddAddress { person, address } | Order::RemoveAddress { person, address }
                if !self.addresses.contains(address) =>
            {
                (order, is_whole) =
                    (Order::RemoveAddress { person: person.clone(), address: "(private)".into() }, false)
            }
            Order::Open(Opening::Entrant(entrant)) => {
                entrant.addresses.retain(|address| self.addresses.contains(address))
            }
            Order::Install { digest, .. } => drop(self.digests.insert(digest.clone())),
            Order::Stage(staged) => drop(self.digests.insert(staged.digest.clone())),
            Order::Set { .. }
            | Order::Transfer { .. }
            | Order::AddAddress { .. }
            | Order::RemoveAddress { .. }
            | Order::Apply { .. } => {}
            Order::Open(Opening::Member { .. } | Opening::Item(_) | Opening::Posted { .. }) => {}
            Order::Open(Opening::Balance { .. } | Opening::Intent(_) | Opening::NextNumber { .. }) => {}
            Order::Grant { .. } | Order::Revoke { .. } | Order::Chance { .. } | Order::GiveUp { .. } => {}
            Order::Suspend { .. } | Order::Resume { .. } | Order::Answer { .. } | Order::Teach { .. } => {}
        }
        (order, is_whole)
    }
}

/// Whether reports and pages show the row's present value, however it came about.
fn is_on_show(key: &Key) -> bool {
    !matches!(key.0, Space::Switch | Space::Entry | Space::Allowance | Space::Thread)
}

/// That of a contract's code, or of staged code, which a switch holds.
fn digest_in(effect: &Effect) -> Option<&str> {
    effect.after.get("digest").unwrap_or(&effect.after).as_str().filter(|text| text.len() == 64)
}
