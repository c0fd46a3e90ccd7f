//! Works out what a reply's wishes come to, from the mail that it answers and the game as it is.

use super::matter::{Errand, Matter, Plan};
use super::reach::{Reach, is_held, is_one_sentence, unnamed};
use super::reply::{self, Amount, Reply, Scene, Which, Wish};
use super::restating::Restater;
use super::{Decision, Teacher, Teaching};
use crate::clerk::Blame;
use crate::clerk::books::Verdicts;
use crate::clerk::correspondence::HeldActs;
use crate::game::{Order, Step, StepKind};
use crate::words::names::listed;
use anyhow::{Context, Result, bail, ensure};

/// What a reply is taken to mean.
#[derive(Default)]
pub struct Meaning {
    pub plan: Plan,
    /// Why the plan is only shown, and waits for a "yes".
    pub doubt: Option<String>,
    /// Where the plan departs from the reply's words.
    pub notes: Vec<String>,
    /// Wordings whose effect is to be shown, before they are taught.
    pub offered: Vec<Teaching>,
}

impl Meaning {
    pub fn doubt(&mut self, why: impl Into<String>) {
        self.doubt.get_or_insert(why.into());
    }

    pub fn decides(&self, act: &Step) -> bool {
        self.plan.decisions.iter().any(|decision| act.id == decision.subject())
    }
}

owner!(Interpreter {
    game,
    held_acts: HeldActs,
    reach: Reach,
    restater: Restater,
    teacher: Teacher,
    verdicts: Verdicts
});

impl Interpreter<'_> {
    /// `writer` is the name in its From.
    pub fn read(&self, text: &str, writer: &str, matter: &Matter) -> Result<Reply> {
        let open = self.reach.open_acts(matter)?;
        let names = open.iter().filter_map(|act| act.actor.as_deref()).chain([writer]);
        let names: Vec<String> = names.flat_map(str::split_whitespace).map(str::to_lowercase).collect();
        let acts: Vec<String> = open.iter().map(|act| act.id.to_string()).collect();
        let is_act = |text: &str| self.restater.as_act(text, StepKind::Act, &names).is_some();
        Reply::read(text, &Scene { acts: &acts, names: &names, is_act: &is_act })
    }

    /// `is_used` if a reply to the same mail has already changed something.
    pub fn meaning_of(&self, reply: &Reply, matter: &Matter, is_used: bool) -> Result<Meaning> {
        let mut meaning = Meaning::default();
        // "Dismiss the rest" means those that no other wish names.
        let mut wishes: Vec<&Wish> = reply.wishes.iter().collect();
        wishes.sort_by_key(|wish| match wish {
            Wish::Yes(Which::Unsaid) | Wish::Okay => 2,
            Wish::Yes(which) | Wish::Accept(which) | Wish::Dismiss(which) | Wish::Void(which) => {
                u8::from(!matches!(which, Which::Named(_)))
            }
            _ => 0,
        });
        for wish in wishes {
            self.add(wish, reply, matter, &mut meaning)?;
        }
        meaning.plan.decisions.dedup();
        let subjects: Vec<String> = meaning.plan.decisions.iter().map(Decision::subject).collect();
        let is_twice =
            |(at, subject): &(usize, &String)| subjects.iter().take(*at).any(|earlier| earlier == *subject);
        let decides = |(at, _): &(usize, &String)| {
            !matches!(
                meaning.plan.decisions.get(*at),
                Some(Decision::Add { .. } | Decision::Move { .. } | Decision::Admit(_))
            )
        };
        if let Some((_, subject)) = subjects.iter().enumerate().filter(decides).find(is_twice) {
            bail!("it says two things of {subject}");
        }
        meaning.plan.why = reply.why.clone().or(meaning.plan.why);
        if let Some(words) = &reply.reservation {
            meaning.doubt(format!("you wrote \"{words}\""));
        }
        let unread =
            reply.remarks.iter().filter(|remark| meaning.doubt.is_none() && !reply::adds_nothing(remark, ""));
        let unread: Vec<&str> = unread.map(String::as_str).collect();
        meaning.notes.extend(
            (!unread.is_empty())
                .then(|| format!("This was taken as a remark, and is not passed on: {}", unread.join(" "))),
        );
        self.reach.check_reach(matter, is_used, &mut meaning)?;
        Ok(meaning)
    }

    fn add(&self, wish: &Wish, reply: &Reply, matter: &Matter, meaning: &mut Meaning) -> Result<()> {
        let open = self.reach.open_acts(matter)?;
        let message = |named: &Option<String>| match (named, open.as_slice()) {
            (Some(named), _) => Ok(named.clone()),
            (None, [first, rest @ ..]) if rest.iter().all(|act| act.entry == first.entry) => {
                Ok(first.id.to_string())
            }
            _ => Err(unnamed(&open)),
        };
        match wish {
            Wish::Yes(which) => self.assent(which, reply, matter, meaning)?,
            // To word of a ruling, "OK" is only an acknowledgement.
            Wish::Okay
                if reply.wishes.len() == 1
                    && matter.undoing.is_empty()
                    && (matter.proposed.is_some() || open.iter().any(is_held)) =>
            {
                self.assent(&Which::Unsaid, reply, matter, meaning)?
            }
            Wish::No => {
                if let Some([Errand::Approve(entry)]) =
                    matter.proposed.as_ref().map(|plan| plan.errands.as_slice())
                {
                    meaning.plan.errands.push(Errand::Withhold(*entry));
                }
            }
            Wish::Accept(which) => {
                // Whoever enters the effects by hand must not get them twice.
                let is_by_hand = reply
                    .wishes
                    .iter()
                    .any(|wish| matches!(wish, Wish::Grant(_) | Wish::Revoke(_) | Wish::Set(_)));
                for act in self.reach.chosen(which, &open, meaning)? {
                    let is_read = !is_by_hand && self.held_acts.suggestion_for(&act)?.is_some();
                    let is_admission = !is_by_hand && self.held_acts.is_in_doubt(&act)?;
                    if is_admission {
                        meaning.doubt(format!("the message of {} may not be real", act.id));
                    }
                    let decide = if is_admission {
                        Decision::Admit
                    } else if is_read {
                        Decision::Adopt
                    } else {
                        Decision::Accept
                    };
                    if !self.held_acts.follows_another(&act)?
                        || !meaning.plan.decisions.iter().any(|it| matches!(it, Decision::Adopt(_)))
                    {
                        meaning.plan.decisions.push(decide(act.id.to_string()));
                    }
                }
            }
            Wish::Dismiss(which) => {
                for act in self.reach.chosen(which, &open, meaning)? {
                    let is_change_of_mind = !is_held(&act) && self.verdicts.deciding(&act.id)?.is_some();
                    let decide = if is_change_of_mind { Decision::Void } else { Decision::Dismiss };
                    meaning.plan.decisions.push(decide(act.id.to_string()));
                }
            }
            Wish::Void(Which::Named(ids)) => {
                meaning.plan.decisions.extend(ids.iter().cloned().map(Decision::Void))
            }
            Wish::Void(which) => {
                let acts = self.reach.chosen(which, &open, meaning)?;
                meaning.plan.decisions.extend(acts.iter().map(|act| Decision::Void(act.id.to_string())));
            }
            Wish::Admit(Which::Unsaid) => meaning.plan.decisions.push(Decision::Admit(message(&None)?)),
            Wish::Admit(which) => {
                let mut acts = self.reach.chosen(which, &open, meaning)?;
                acts.dedup_by_key(|act| act.entry);
                meaning.plan.decisions.extend(acts.iter().map(|act| Decision::Admit(act.id.to_string())));
            }
            Wish::Restate { act, text, always } => {
                let acts = self.reach.restated(act.as_deref(), &open)?;
                let restated = self.restater.restate(&acts, text, meaning)?;
                if let Some((act, text)) = restated {
                    let lesson = self
                        .teacher
                        .teaching_of(&act, &text)
                        .and_then(|lesson| self.teacher.preview(&lesson).map(|_| lesson));
                    meaning.offered.extend(if *always { Some(lesson?) } else { lesson.blame()?.ok() });
                }
            }
            Wish::Sentence(text) => {
                let acts = self.reach.restated(None, &open)?;
                self.restater.restate(&acts, text, meaning)?;
                if !self.restater.is_like(&acts, text)? {
                    meaning.doubt(format!("\"{text}\" may not be meant as a restatement"));
                }
            }
            Wish::Add { message: named, text } => {
                meaning.plan.decisions.push(Decision::Add { message: message(named)?, text: text.clone() })
            }
            Wish::Move { message: named, to } => {
                meaning.plan.decisions.push(Decision::Move { message: message(named)?, to: *to })
            }
            Wish::Undo(which) => meaning.plan.decisions.extend(self.reach.undoing(which, matter)?),
            Wish::Teach(Some(lesson)) => meaning.offered.push(lesson.clone()),
            Wish::Teach(None) => {
                ensure!(
                    !matter.lessons.is_empty(),
                    "that mail offers no wording; write `teach \"WORDING\" \"SENTENCE\"`"
                );
                meaning.plan.lessons.clone_from(&matter.lessons);
            }
            Wish::Grant(amount) | Wish::Revoke(amount) => {
                let Amount { owner, count, asset } = amount.clone();
                let owner = person_meant(owner, &open);
                meaning.plan.orders.push(match wish {
                    Wish::Grant(_) => Order::Grant { owner, count, asset },
                    _ => Order::Revoke { owner, count, asset },
                });
            }
            Wish::Set(text) => {
                let book = self.game.rulebook()?;
                let way = reply::settings(text)
                    .into_iter()
                    .find(|[_, switch, _]| !book.switches_named(switch).is_empty());
                let [holder, switch, value] = way.with_context(|| {
                    format!("\"{text}\" names no switch; write \"set NAME SWITCH VALUE\"")
                })?;
                meaning.plan.orders.push(Order::Set { holder: person_meant(holder, &open), switch, value });
            }
            Wish::Revise(Which::All(but)) if !but.is_empty() => {
                bail!("name the reports to revise, or write \"revise all\"")
            }
            Wish::Revise(which) => meaning.plan.errands.push(Errand::Revise(numbers(which, "report")?)),
            Wish::Deny(which) => {
                let claims = numbers(which, "claim")?;
                ensure!(
                    !claims.is_empty(),
                    "\"deny\" needs the number of a claim of error; for a held act, write \"dismiss\""
                );
                meaning.plan.errands.extend(claims.into_iter().map(Errand::Deny));
            }
            Wish::Okay | Wish::Held | Wish::Help => {}
        }
        Ok(())
    }

    /// "Yes" to what the mail proposed, or else to its suggestions, or else to its wordings.
    fn assent(&self, which: &Which, reply: &Reply, matter: &Matter, meaning: &mut Meaning) -> Result<()> {
        let open = self.reach.open_acts(matter)?;
        if *which == Which::Unsaid && !meaning.plan.is_empty() {
            let agrees = |decision: &Decision| !matches!(decision, Decision::Dismiss(_) | Decision::Void(_));
            let is_spent = open.iter().all(|act| meaning.decides(act) || !is_held(act));
            if !is_spent || !meaning.plan.decisions.iter().all(agrees) {
                meaning.doubt("you wrote \"yes\" and more besides");
            }
            if is_spent {
                return Ok(());
            }
        }
        let mut known: Vec<String> = open.iter().filter_map(|act| act.actor.clone()).collect();
        match &matter.proposed {
            Some(plan) if !matches!(which, Which::Named(_)) => {
                ensure!(meaning.plan.is_empty(), "it says \"yes\" and something else; send one or the other");
                meaning.plan = plan.clone();
            }
            _ if !open.iter().any(is_held) && !matter.lessons.is_empty() => {
                meaning.plan.lessons.clone_from(&matter.lessons)
            }
            _ => known.extend(self.adopt(which, &open, meaning)?),
        }
        if let Some(words) = reply.beyond(&known.join(" ")) {
            meaning.doubt(format!("you wrote \"{words}\""));
        }
        Ok(())
    }

    /// Takes the suggestions for some acts, and gives their words.
    fn adopt(&self, which: &Which, open: &[Step], meaning: &mut Meaning) -> Result<Vec<String>> {
        let is_unsaid = *which == Which::Unsaid;
        let all = Which::All(Vec::new());
        let (acts, mut texts) =
            (self.reach.chosen(if is_unsaid { &all } else { which }, open, meaning)?, Vec::new());
        let (mut decisions, mut lacking) = (Vec::new(), Vec::new());
        for act in &acts {
            let id = act.id.to_string();
            if let Some(ruled) = self.verdicts.deciding(&act.id)?.filter(|_| !is_held(act)) {
                bail!("{id} has been answered already, by {}", ruled.cited());
            }
            ensure!(is_held(act), "{id} is no longer held, but {}", act.outcome.name());
            if let Some(suggestion) = self.held_acts.suggestion_for(act)? {
                texts.push(suggestion.text);
                decisions.push((act, Decision::Adopt(id)));
            } else if self.held_acts.is_in_doubt(act)? {
                meaning.doubt(format!("the message of {id} may not be real"));
                if decisions.last().is_none_or(|(last, _)| last.entry != act.entry) {
                    decisions.push((act, Decision::Admit(id)));
                }
            } else if act.kind == StepKind::Clause {
                meaning.doubt(format!("no reading is suggested for {id}"));
                decisions.push((act, Decision::Accept(id)));
            } else {
                lacking.push(id);
            }
        }
        ensure!(
            !decisions.is_empty() && (lacking.is_empty() || !matches!(which, Which::Named(_))),
            "no reading is suggested for {}, so say what was meant",
            listed(&lacking, "or")
        );
        // They may be the two sides of an "otherwise", or have nothing to do with each other.
        let is_one_offer = decisions.iter().all(|(act, _)| {
            act.offer.is_some() && acts.first().is_some_and(|first| first.entry == act.entry)
        });
        let is_joint = is_one_sentence(&acts)
            && decisions.iter().skip(1).try_fold(true, |all, (act, _)| {
                self.held_acts.depends_on_previous(act).map(|it| all && it)
            })?;
        if is_unsaid && decisions.len() > 1 && !is_one_offer && !is_joint {
            meaning.doubt("you did not say which act");
        }
        meaning.plan.decisions.extend(decisions.into_iter().map(|(_, decision)| decision));
        Ok(texts)
    }
}

/// "Em" is the actor, if the mail has only one.
fn person_meant(name: String, open: &[Step]) -> String {
    let is_pronoun =
        ["em", "eir", "her", "him", "his", "them", "their"].contains(&name.to_lowercase().as_str());
    let actor = open
        .first()
        .and_then(|first| first.actor.clone().filter(|_| open.iter().all(|act| act.actor == first.actor)));
    actor.filter(|_| is_pronoun).unwrap_or(name)
}

fn numbers<T: std::str::FromStr>(which: &Which, noun: &str) -> Result<Vec<T>> {
    let Which::Named(ids) = which else { return Ok(Vec::new()) };
    ids.iter()
        .map(|id| id.parse().ok().with_context(|| format!("{id} is not the number of a {noun}")))
        .collect()
}
