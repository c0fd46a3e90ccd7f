//! Takes what is private out of the journal and the history, and leaves them consistent.

use crate::clerk::Books;
use crate::game::{Entry, Key, Order, Post, Remark, Space, Step, Verdict};
use crate::store::journal::Journalled;
use crate::store::{Store, steps};
use crate::words::names::fold;
use anyhow::Result;
use std::collections::BTreeSet;

pub struct Redactor<'a> {
    store: &'a Store,
    keeps_all: bool,
    /// The folded name of every switch that any code of this game has declared private.
    secret_switches: BTreeSet<String>,
}

impl<'a> Redactor<'a> {
    pub fn new(books: &'a Books, keeps_all: bool) -> Result<Self> {
        let mut secret_switches = BTreeSet::new();
        for code in books.store().all_code()?.iter().filter(|_| !keeps_all) {
            let private = code.declared.switches.iter().filter(|switch| switch.private);
            secret_switches.extend(
                private.flat_map(|switch| switch.called.iter().chain([&switch.name])).map(|name| fold(name)),
            );
        }
        Ok(Self { store: books.store(), keeps_all, secret_switches })
    }

    /// A sister nomic's copy ends in "in B".
    fn is_secret(&self, switch: &str) -> bool {
        let folded = fold(switch);
        self.secret_switches.contains(&folded)
            || folded.rsplit_once(" in ").is_some_and(|(base, _)| self.secret_switches.contains(base))
    }

    pub fn hides(&self, Key(space, _, name): &Key) -> bool {
        *space == Space::Switch && self.is_secret(name)
    }

    /// A private act is left out, but for any public effects.
    pub fn step(&self, mut step: Step) -> Option<Step> {
        if self.keeps_all {
            return Some(step);
        }
        step.effects.retain(|effect| !self.hides(&effect.key));
        step.remarks.retain(|remark| !matches!(remark, Remark::Tell { .. } | Remark::Refer(_)));
        let Step { id, entry, time, kind, effects, private: true, .. } = step else { return Some(step) };
        let bare = Step {
            id,
            entry,
            time,
            kind,
            effects,
            private: true,
            text: "(private)".into(),
            ..Step::default()
        };
        Some(bare).filter(|bare| !bare.effects.is_empty())
    }

    pub fn entry(&self, mut journalled: Journalled) -> Result<Journalled> {
        match &mut journalled.entry {
            _ if self.keeps_all => {}
            Entry::Post(post) if post.private => {
                *post = Post { mail: post.mail, private: true, ..Post::default() }
            }
            Entry::Orders { orders, why } => {
                for order in orders {
                    if let Order::Set { switch, value, .. } = order
                        && self.is_secret(switch)
                    {
                        (*value, *why) = ("nothing".into(), None);
                    }
                }
            }
            Entry::Ruling { verdicts, .. } => {
                for (subject, verdict) in verdicts {
                    if matches!(verdict, Verdict::Restate { .. })
                        && steps::get(self.store, subject)?.is_none_or(|step| step.private)
                    {
                        *verdict = Verdict::Accept;
                    }
                }
            }
            _ => {}
        }
        Ok(journalled)
    }
}
