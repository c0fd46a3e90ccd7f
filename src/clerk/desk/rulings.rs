//! Rulings: each is an entry of the journal that changes how earlier ones count.

use super::Teacher;
use super::decisions::Decision;
use super::orders::{Desk, Entered, Terms};
use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::{ActFinder, History, Verdicts};
use crate::clerk::correspondence::{HeldActs, News};
use crate::clerk::intake::{Posts, Sorter};
use crate::config::Publicity;
use crate::game::{Entry, Judge, Outcome, Post, Step, StepKind, Verdict};
use crate::report::Changes;
use crate::store::journal::{self, Journalled};
use crate::store::mail::{self, Class};
use crate::store::steps;
use crate::words::time;
use anyhow::{Context, Result, bail, ensure};

owner!(Rulings {
    books,
    config,
    store,
    game,
    desk: Desk,
    held_acts: HeldActs,
    history: History,
    news: News,
    posts: Posts,
    act_finder: ActFinder,
    sorter: Sorter,
    teacher: Teacher,
    verdicts: Verdicts
});

impl Rulings<'_> {
    /// Makes one ruling of all the decisions, or none if any is wrong.
    pub fn rule(&self, decisions: &[Decision], terms: &Terms) -> Result<Entered> {
        self.desk.at_desk(terms, || {
            let verdicts =
                decisions.iter().map(|decision| self.verdict_for(decision)).collect::<Result<Vec<_>>>()?;
            if !terms.force {
                self.history.check_faithful(self.verdicts.reach(&verdicts)?)?;
            }
            let by = if terms.deputy.is_some() { Judge::Deputy } else { Judge::Officer };
            let (number, changes) =
                self.verdicts.enter_signed(verdicts, terms.why.clone(), by, terms.deputy.clone())?;
            check_settled(decisions, &changes)?;
            decisions.iter().try_for_each(|decision| self.check_accepted(decision))?;
            self.news.tell_affected(number, terms.why.as_deref(), terms.deputy.as_ref(), &changes)?;
            Ok(Entered { number, steps: Vec::new(), changes, preview: None })
        })
    }

    /// Accepting lifts a doubt about a clause, but cannot find what the clause does not say.
    fn check_accepted(&self, decision: &Decision) -> Result<()> {
        let Decision::Accept(act) = decision else { return Ok(()) };
        match steps::get(self.store, act)?
            .filter(|step| step.kind == StepKind::Clause && step.outcome == Outcome::Held)
        {
            Some(step) => {
                bail!("{act} would still be held: {}. Restate or dismiss it", step.reason.unwrap_or_default())
            }
            None => Ok(()),
        }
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
                let step = steps::get(self.store, act)?.with_context(|| no_such_act(act))?;
                ensure!(
                    matches!(step.kind, StepKind::Act | StepKind::Clause),
                    "only a player's act or a proposal's clause can be restated"
                );
                Ok((
                    act.clone(),
                    Verdict::Restate {
                        text: text.clone(),
                        readings: self.act_finder.sure_readings(text, step.kind)?,
                    },
                ))
            }
            Decision::Adopt(act) => {
                let step = steps::get(self.store, act)?.with_context(|| no_such_act(act))?;
                let suggestion = self
                    .held_acts
                    .suggestion_for(&step)?
                    .with_context(|| format!("no reading is suggested for {act} now"))?;
                Ok((act.clone(), Verdict::Restate { text: suggestion.text, readings: suggestion.readings }))
            }
            Decision::Admit(message) => {
                let (journalled, post) = self.post_named(message)?;
                let is_admitted = journal::verdicts(self.store, &journalled.number.to_string())?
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
                let (to, began) = (to.unwrap_or(mail::get(self.store, post.mail)?.time), self.books.began()?);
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
            Decision::Undo(number) if self.teacher.has_taught(*number)? => {
                Ok((number.to_string(), Verdict::Void))
            }
            Decision::Undo(number) => {
                let is_ruling = matches!(
                    journal::get(self.store, *number)?,
                    Some(Journalled { entry: Entry::Ruling { .. }, .. })
                );
                ensure!(
                    is_ruling,
                    "there is no ruling {number}; `nomicd rulings` lists them, and `void` strikes out an entry"
                );
                ensure!(!journal::is_undone(self.store, *number)?, "ruling {number} is undone already");
                Ok((number.to_string(), Verdict::Undo))
            }
        }
    }

    /// One act by its id, or all the acts of an entry by its number.
    fn steps_named(&self, act: &str) -> Result<Vec<Step>> {
        let steps = match self.verdicts.entry_numbered(act)? {
            Some(journalled) if journalled.number.to_string() == act => {
                steps::of_entry(self.store, journalled.number)?
            }
            _ => steps::get(self.store, act)?.into_iter().collect(),
        };
        ensure!(!steps.is_empty(), no_such_act(act));
        ensure!(
            steps.iter().all(|step| step.kind != StepKind::Record),
            "{act} is the game's start or a report, not an act"
        );
        Ok(steps)
    }

    /// The stored message behind an act's id, an entry's number or a Message-ID. A public copy comes first.
    pub fn mail_named(&self, name: &str) -> Result<mail::Stored> {
        let copies = mail::copies(self.store, name.trim().trim_matches(['<', '>']))?;
        if let Some(copy) = copies.into_iter().min_by_key(|copy| (copy.class, !copy.proven)) {
            return Ok(copy);
        }
        match self.verdicts.entry_behind(name)? {
            Some(Journalled { entry: Entry::Post(post), .. }) => mail::get(self.store, post.mail),
            Some(other) => bail!("entry {} did not come by mail", other.number),
            None => bail!("no message is called {name}; give an act's id from `nomicd log`, or a Message-ID"),
        }
    }

    fn post_named(&self, name: &str) -> Result<(Journalled, Post)> {
        let numbered = self.verdicts.entry_behind(name)?.filter(|_| !name.contains('@'));
        let journalled = numbered.map_or_else(
            || {
                Ok::<_, anyhow::Error>(
                    journal::of_mail(self.store, self.mail_named(name)?.number)?.into_iter().next(),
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
        let (mut letter, _) = arrival::reopen(self.store, self.config, mail.number)?;
        self.sorter.settle_author(&mut letter)?;
        let public = || self.config.fora.iter().filter(|forum| forum.publicity == Publicity::Public);
        let forum = public()
            .find(|forum| Some(&forum.list_id) == letter.list_id.as_ref())
            .or(public().next())
            .filter(|_| mail.class != Class::Private);
        let placed = journal::of_mail(self.store, mail.number)?
            .first()
            .map_or(mail.time, |journalled| journalled.placed);
        let post = self.posts.post_of(
            &Arrival { mail, letter, forum, fault: None },
            self.act_finder.sure_readings(text, StepKind::Act)?,
        )?;
        journal::append(
            self.store,
            placed.min(self.game.now()),
            &Entry::Post(Post { overlooked: true, ..post }),
        )
    }
}

fn no_such_act(act: &str) -> String {
    format!("there is no act {act}; `nomicd log` gives each act's id")
}

/// Refuses a restatement that the game understands no better.
fn check_settled(decisions: &[Decision], changes: &Changes) -> Result<()> {
    let is_restated = |step: &Step| {
        let id = step.id.original();
        decisions.iter().any(
            |decision| matches!(decision, Decision::Restate { act, .. } | Decision::Adopt(act) if id == *act),
        )
    };
    let mut restated =
        changes.steps.iter().filter_map(|(_, new)| new.as_ref()).filter(|step| is_restated(step));
    match restated.find(|step| step.outcome == Outcome::Held) {
        Some(step) => bail!("that text would be held too: {}", step.reason.as_deref().unwrap_or_default()),
        None => Ok(()),
    }
}
