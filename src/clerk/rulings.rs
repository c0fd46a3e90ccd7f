//! Rulings: each is an entry of the journal that changes how earlier ones count.

use super::decisions::Decision;
use super::entries::{Entered, Terms};
use super::intake::{self, Arrival};
use super::{Changes, Clerk};
use crate::config::Publicity;
use crate::game::{Entry, Judge, Outcome, Post, Step, StepKind, Verdict};
use crate::mail::Body;
use crate::reading::Reading;
use crate::report;
use crate::store::journal::{self, Journalled};
use crate::store::mail::{self, Class};
use crate::store::steps;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::BTreeSet;

impl Clerk {
    /// Makes one ruling of all the decisions, or none if any is wrong.
    pub fn rule(&self, decisions: &[Decision], terms: &Terms) -> Result<Entered> {
        self.at_desk(terms, || {
            let verdicts =
                decisions.iter().map(|decision| self.verdict_for(decision)).collect::<Result<Vec<_>>>()?;
            self.check_faithful(self.reach(&verdicts)?, terms)?;
            let (number, changes) = self.enter_ruling(verdicts, terms.why.clone(), Judge::Officer)?;
            check_settled(decisions, &changes)?;
            self.tell_affected(number, terms.why.as_deref(), &changes)?;
            Ok(Entered { number, steps: Vec::new(), changes })
        })
    }

    /// A ruling that follows from the mail itself.
    pub(super) fn rule_as_clerk(&self, verdicts: Vec<(String, Verdict)>, why: &str) -> Result<Changes> {
        Ok(self.enter_ruling(verdicts, Some(why.into()), Judge::Clerk)?.1)
    }

    fn enter_ruling(
        &self,
        verdicts: Vec<(String, Verdict)>,
        why: Option<String>,
        by: Judge,
    ) -> Result<(i64, Changes)> {
        let from = self.reach(&verdicts)?;
        let number = journal::append(
            self.conn(),
            self.game.now(),
            &Entry::Ruling { verdicts: verdicts.clone(), why, by },
        )?;
        self.place_moved(&verdicts)?;
        Ok((number, self.replay(from, number)?))
    }

    /// The earliest time that some verdicts bear on.
    fn reach(&self, verdicts: &[(String, Verdict)]) -> Result<Time> {
        let mut earliest = self.game.now();
        for (subject, verdict) in verdicts {
            let time = match self.entry_numbered(subject.split('.').next().unwrap_or_default())? {
                Some(Journalled { entry: Entry::Ruling { verdicts, .. }, .. }) => self.reach(&verdicts)?,
                Some(journalled) => journalled.placed.min(journalled.time),
                None => steps::get(self.conn(), subject)?.map_or(earliest, |step| step.time),
            };
            earliest = earliest.min(time).min(if let Verdict::Move { to } = verdict { *to } else { time });
        }
        Ok(earliest)
    }

    /// Puts each entry that the verdicts move, or cease to move, where the verdicts in force have it.
    fn place_moved(&self, verdicts: &[(String, Verdict)]) -> Result<()> {
        for (subject, _) in verdicts {
            match self.entry_numbered(subject)? {
                Some(Journalled { entry: Entry::Ruling { verdicts, .. }, .. }) => {
                    self.place_moved(&verdicts)?
                }
                Some(journalled) => {
                    let mut in_force = journal::verdicts(self.conn(), subject)?.into_iter().rev();
                    let moved = in_force.find_map(|ruled| {
                        if let Verdict::Move { to } = ruled.verdict { Some(to) } else { None }
                    });
                    journal::place(self.conn(), journalled.number, moved.unwrap_or(journalled.time))?;
                }
                None => {}
            }
        }
        Ok(())
    }

    fn entry_numbered(&self, text: &str) -> Result<Option<Journalled>> {
        text.parse().map_or(Ok(None), |number| journal::get(self.conn(), number))
    }

    fn verdict_for(&self, decision: &Decision) -> Result<(String, Verdict)> {
        match decision {
            Decision::Void(act) => {
                let steps = self.steps_named(act)?;
                ensure!(steps.iter().any(|step| step.outcome != Outcome::Void), "{act} is void already");
                Ok((act.clone(), Verdict::Void))
            }
            Decision::Dismiss(act) | Decision::Accept(act) => {
                let steps = self.steps_named(act)?;
                if let Some(step) = steps.iter().find(|step| step.outcome != Outcome::Held) {
                    bail!("{} is {}, not held; to strike it out, use `void`", step.id, step.outcome.name());
                }
                let is_accepted = matches!(decision, Decision::Accept(_));
                ensure!(
                    !is_accepted || steps.iter().all(|step| step.kind != StepKind::Duty),
                    "a duty cannot be accepted; dismiss it"
                );
                Ok((act.clone(), if is_accepted { Verdict::Accept } else { Verdict::Dismiss }))
            }
            Decision::Restate { act, text } => {
                let step = steps::get(self.conn(), act)?.with_context(|| no_such_act(act))?;
                ensure!(
                    matches!(step.kind, StepKind::Act | StepKind::Clause),
                    "only a player's act or a proposal's clause can be restated"
                );
                Ok((
                    act.clone(),
                    Verdict::Restate { text: text.clone(), readings: self.sure_readings(text, step.kind)? },
                ))
            }
            Decision::Admit(message) => {
                let (journalled, post) = self.post_named(message)?;
                let is_admitted = journal::verdicts(self.conn(), &journalled.number.to_string())?
                    .iter()
                    .any(|ruled| ruled.verdict == Verdict::Admit);
                ensure!(
                    post.doubt.is_some() && !is_admitted,
                    "message {} is not in doubt; to say what a held act meant, use `restate`",
                    journalled.number
                );
                Ok((journalled.number.to_string(), Verdict::Admit))
            }
            Decision::Move { message, to } => {
                let (journalled, post) = self.post_named(message)?;
                let (to, began) = (to.unwrap_or(mail::get(self.conn(), post.mail)?.time), self.began()?);
                ensure!(
                    to != journalled.placed,
                    "message {} already counts at {}",
                    journalled.number,
                    time::spoken(to)
                );
                ensure!(
                    (began..=self.game.now()).contains(&to),
                    "the game runs from {} to {}, so far",
                    time::spoken(began),
                    time::spoken(self.game.now())
                );
                Ok((journalled.number.to_string(), Verdict::Move { to }))
            }
            Decision::Add { message, text } => {
                Ok((self.enter_overlooked(message, text)?.to_string(), Verdict::Admit))
            }
            Decision::Undo(number) => {
                let is_ruling = matches!(
                    journal::get(self.conn(), *number)?,
                    Some(Journalled { entry: Entry::Ruling { .. }, .. })
                );
                ensure!(
                    is_ruling,
                    "there is no ruling {number}; `nomicd rulings` lists them, and `void` strikes out an entry"
                );
                ensure!(!journal::is_undone(self.conn(), *number)?, "ruling {number} is undone already");
                Ok((number.to_string(), Verdict::Undo))
            }
        }
    }

    /// One act by its id, or all the acts of an entry by its number.
    fn steps_named(&self, act: &str) -> Result<Vec<Step>> {
        let steps = match self.entry_numbered(act)? {
            Some(journalled) if journalled.number.to_string() == act => {
                steps::of_entry(self.conn(), journalled.number)?
            }
            _ => steps::get(self.conn(), act)?.into_iter().collect(),
        };
        ensure!(!steps.is_empty(), no_such_act(act));
        ensure!(
            steps.iter().all(|step| step.kind != StepKind::Record),
            "{act} is the game's start or a report, not an act"
        );
        Ok(steps)
    }

    fn sure_readings(&self, text: &str, kind: StepKind) -> Result<Vec<Reading>> {
        let book = self.game.rulebook()?;
        let readings = match kind {
            StepKind::Clause => book.lexicon(&book.instructions).clauses(text),
            _ => self.readings(&Body::from_text(text))?,
        };
        let readings = readings.map_err(|limit| anyhow!("that text is too long: {limit}"))?;
        ensure!(
            !readings.is_empty(),
            "\"{text}\" holds no act; write it as the player should have, or use `void`"
        );
        for reading in &readings {
            let is_unknown = reading.parses.is_empty() && reading.stance == crate::reading::Stance::Announce;
            if let Some(doubt) = reading.held_because().or(is_unknown.then_some("no contract knows this act"))
            {
                bail!("\"{}\" would be held too: {doubt}", reading.text);
            }
        }
        Ok(readings)
    }

    /// The stored message behind an act's id, an entry's number or a Message-ID. A public copy comes first.
    pub fn mail_named(&self, name: &str) -> Result<mail::Stored> {
        let copies = mail::copies(self.conn(), name.trim().trim_matches(['<', '>']))?;
        if let Some(copy) = copies.into_iter().min_by_key(|copy| (copy.class, !copy.proven)) {
            return Ok(copy);
        }
        match self.entry_numbered(name.split('.').next().unwrap_or_default())? {
            Some(Journalled { entry: Entry::Post(post), .. }) => mail::get(self.conn(), post.mail),
            Some(other) => bail!("entry {} did not come by mail", other.number),
            None => bail!("no message is called {name}; give an act's id from `nomicd log`, or a Message-ID"),
        }
    }

    fn post_named(&self, name: &str) -> Result<(Journalled, Post)> {
        let numbered =
            self.entry_numbered(name.split('.').next().unwrap_or_default())?.filter(|_| !name.contains('@'));
        let journalled = numbered.map_or_else(
            || {
                Ok::<_, anyhow::Error>(
                    journal::of_mail(self.conn(), self.mail_named(name)?.number)?.into_iter().next(),
                )
            },
            |found| Ok(Some(found)),
        )?;
        match journalled {
            Some(ref journalled @ Journalled { entry: Entry::Post(ref post), .. }) => {
                Ok((journalled.clone(), post.clone()))
            }
            _ => bail!("{name} is not a message with acts"),
        }
    }

    /// Journals acts that the reader missed, at their message's time. They count while a ruling admits them.
    fn enter_overlooked(&self, message: &str, text: &str) -> Result<i64> {
        let mail = self.mail_named(message)?;
        ensure!(
            matches!(mail.class, Class::Public | Class::Private | Class::Direct | Class::Unreadable),
            "that is {} mail, which cannot act",
            mail.class.name()
        );
        let (mut letter, _) = intake::open(&mail::raw(self.conn(), mail.number)?, &self.list_addresses);
        self.settle_author(&mut letter)?;
        let public = || self.config.fora.iter().filter(|forum| forum.publicity == Publicity::Public);
        let forum = public()
            .find(|forum| Some(&forum.list_id) == letter.list_id.as_ref())
            .or(public().next())
            .filter(|_| mail.class != Class::Private);
        let placed = journal::of_mail(self.conn(), mail.number)?
            .first()
            .map_or(mail.time, |journalled| journalled.placed);
        let post = self.post_of(
            &Arrival { mail, letter, forum, fault: None },
            self.sure_readings(text, StepKind::Act)?,
        )?;
        journal::append(
            self.conn(),
            placed.min(self.game.now()),
            &Entry::Post(Post { overlooked: true, ..post }),
        )
    }

    /// Tells each person whose acts or holdings a replay changed.
    pub(super) fn tell_affected(&self, number: i64, why: Option<&str>, changes: &Changes) -> Result<()> {
        if !self.sends_mail()? {
            return Ok(());
        }
        let actors = report::changed_acts(changes).into_iter().filter_map(|change| change.actor);
        let people: BTreeSet<String> =
            actors.chain(changes.values.iter().map(|effect| effect.key.1.clone())).collect();
        for person in &people {
            if !self.game.addresses_of(person)?.is_empty() && !self.is_left_alone(Some(person))? {
                let body = report::ruling_notice(&self.templates, number, why, changes, person)?;
                self.tell(person, &format!("Ruling {number} affects you"), body, self.mail_date()?)?;
            }
        }
        Ok(())
    }
}

fn no_such_act(act: &str) -> String {
    format!("there is no act {act}; `nomicd log` gives each act's id")
}

/// Refuses a restatement that the game understands no better.
fn check_settled(decisions: &[Decision], changes: &Changes) -> Result<()> {
    let is_restated = |step: &Step| {
        let id = step.id.original();
        decisions.iter().any(|decision| matches!(decision, Decision::Restate { act, .. } if id == *act))
    };
    let mut restated =
        changes.steps.iter().filter_map(|(_, new)| new.as_ref()).filter(|step| is_restated(step));
    match restated.find(|step| step.outcome == Outcome::Held) {
        Some(step) => bail!("that text would be held too: {}", step.reason.as_deref().unwrap_or_default()),
        None => Ok(()),
    }
}
