//! Plays a message: each of its acts in turn, as rulings have left it.

mod business;
mod offers;
mod performing;
mod strangers;

use super::intents::Intents;
use super::{Payer, StepDraft, Turn};
use crate::contract::{Attempt, Measure, RefusalCode, Stop, held, refused};
use crate::game::bind::{Message, Situation, Speaker};
use crate::game::book::PERSON;
use crate::game::model::{Outcome, Post, Remark, Ruled, Space, Step, StepKind, Verdict};
use crate::game::state::intents::Docket;
use crate::game::state::{Ledger, Records, Writer};
use crate::reading::model::{Condition, Kind, Reading, Stance, unrolled};
use std::cell::Cell;

use anyhow::Result;
use serde_json::json;
use std::rc::Rc;

const REFUSED: &str = "refused";
const MOST_TIMES: u64 = 1000;
/// Binding copies and folds the words in each slot.
const BYTES_A_WORK: usize = 4;

/// A sentence's condition is settled once, when its first act is reached.
#[derive(Default)]
struct Sentence {
    text: String,
    condition: Option<Condition>,
    phrases: Vec<String>,
    holds: Option<bool>,
}

/// Plays the acts of one message.
pub struct Acts<'a> {
    turn: &'a Turn,
    records: &'a dyn Records,
    ledger: &'a Ledger,
    writer: &'a Writer,
    docket: &'a Docket,
    situation: &'a Situation,
    draft: &'a StepDraft,
    post: &'a Post,
    /// A ruling has just admitted or restated what is being played.
    is_new: bool,
    /// Its budget is used up, so no more of it is played.
    is_spent: Cell<bool>,
}

impl<'a> Acts<'a> {
    pub fn new(turn: &'a Turn, post: &'a Post, is_new: bool) -> Self {
        let Turn { ledger, writer, docket, situation, draft, .. } = turn;
        Self {
            turn,
            records: &*turn.records,
            ledger,
            writer,
            docket,
            situation,
            draft,
            post,
            is_new,
            is_spent: Cell::new(false),
        }
    }

    fn play_act(
        &self,
        mut head: Step,
        reading: &Reading,
        ruled: Option<Ruled>,
        sentence: &mut Sentence,
    ) -> Result<()> {
        let Some(ruled) = ruled else {
            return self.act_step(head, reading, || match &self.post.doubt {
                Some(doubt) => Err(Stop::held(doubt.clone())),
                None => self.act(reading, sentence).or_else(|stop| self.explain(stop)),
            });
        };
        match &ruled.verdict {
            Verdict::Restate { readings, .. } => {
                head.remarks.push(Remark::Say(format!(
                    "By {}, this stands for: {}",
                    ruled.cited(),
                    head.text
                )));
                let (mut count, mut sentence) = (0, Sentence::default());
                let readings = unrolled(readings);
                for (index, reading) in readings.iter().enumerate() {
                    sentence.reach(reading);
                    for _ in (0..repeats(reading)).take_while(|_| !self.is_spent.get()) {
                        count += 1;
                        let id = head.id.restated(count);
                        let (text, phrase) = (reading.text.clone(), phrase_among(&readings, index));
                        let head = Step { id, text, phrase, ..head.clone() };
                        match deciding(self.records.verdicts(&head.id)?).filter(|_| count > 1) {
                            Some(own) => self.play_act(head, reading, Some(own), &mut sentence)?,
                            None => self.act_step(head, reading, || self.act(reading, &mut sentence))?,
                        }
                    }
                }
                Ok(())
            }
            Verdict::Accept => self.act_step(head, reading, || {
                self.draft.say(format!("By {}, this works, and the officer applies it.", ruled.cited()));
                self.draft.actor().map_or(Ok(()), |actor| {
                    Intents::new(self.turn).accept_resolution(reading, &self.speaker(reading, &actor)?)
                })
            }),
            _ => {
                (head.outcome, head.reason) = (Outcome::Void, Some(ruled.cited()));
                self.act_step(head, reading, || Ok(()))
            }
        }
    }

    fn act_step(&self, head: Step, reading: &Reading, work: impl FnOnce() -> Attempt<()>) -> Result<()> {
        if matches!(reading.stance, Stance::Intend(_)) {
            // It outlasts a failure, so that a reply to a failed intent never lands on another.
            self.writer.write(Space::Thread.key(&self.post.message_id, "#"), true.into())?;
        }
        let is_heard = !self.post.private && self.post.doubt.is_none();
        // Likewise, since even an act that fails shows that its sender is there.
        is_heard.then(|| self.turn.note_presence(&self.post.address)).transpose()?;
        let sender = self.ledger.person_at(&self.post.address)?;
        let business = self.business(reading)?;
        // Anyone could have sent a message that is in doubt, so it costs its supposed author nothing.
        let payer = match (&self.post.doubt, &sender) {
            (None, Some(person)) => person.clone(),
            _ => format!("<{}>", self.post.address),
        };
        let payer = (head.outcome != Outcome::Void).then_some(Payer::Sender(payer));
        self.situation.in_message(|message| message.sentence.clone_from(&reading.text));
        self.draft.is_new.set(self.is_new);
        self.draft.actor.replace(sender);
        let played = self.turn.paid_step(payer, head, || {
            let slots = reading.parses.iter().flat_map(|parse| parse.slots.values());
            self.ledger.meter.count(Measure::Work, slots.map(String::len).sum::<usize>() / BYTES_A_WORK);
            self.as_business(business, work)?;
            // This may be the act that made em a person.
            is_heard.then(|| self.turn.note_presence(&self.post.address)).transpose()?;
            Ok(())
        })?;
        self.is_spent.set(played.is_over_budget);
        self.situation.in_message(|message| message.previous = Some(played.outcome));
        Ok(())
    }

    fn speaker(&self, reading: &Reading, sender: &str) -> Result<Speaker> {
        let book = self.ledger.rulebook()?;
        let nomic = book
            .nomics
            .iter()
            .find(|nomic| self.post.nomics.contains(nomic))
            .map_or(book.home(), String::as_str);
        Ok(Speaker { topics: reading.topics.clone(), ..Speaker::new(sender, nomic, reading.typed.clone()) })
    }

    fn act(&self, reading: &Reading, sentence: &mut Sentence) -> Attempt<()> {
        let mut sender = self.draft.actor();
        if sender.is_none() && reading.held_because().is_none() {
            sender = self.meet_awaited(&reading.parses)?;
            self.draft.actor.replace(sender.clone());
            if sender.is_some() && reading.kind == Kind::Register {
                return Ok(());
            }
        }
        if let Some(doubt) =
            reading.held_because().filter(|_| sender.is_some() || reading.kind == Kind::Register)
        {
            return Err(held!("{doubt}{}", self.advice(reading)?));
        }
        let sender = sender.map_or_else(|| self.welcome(reading), Ok)?;
        if let Some(times) = reading.times.filter(|times| !(1..=MOST_TIMES).contains(times)) {
            return Err(refused!("an act can be done from 1 to {MOST_TIMES} times, not {times}"));
        }
        let mut speaker = self.speaker(reading, &sender)?;
        if let Some(principal) = &reading.on_behalf {
            speaker.actor = self.situation.binder(&speaker).holder_called(principal, PERSON)?;
        }
        if let Some(condition) = &reading.condition {
            let holds =
                sentence.holds.map_or_else(|| self.situation.binder(&speaker).holds(condition), Ok)?;
            sentence.holds = Some(holds);
            if !holds {
                return Err(refused!("its condition is false"));
            }
            // In a later act, "em" may be someone whom an earlier one named.
            if sentence.phrases.len() == 1 {
                speaker.spoken_of = self.situation.binder(&speaker).person_spoken_of(condition)?;
            }
        }
        let (binder, intents) = (self.situation.binder(&speaker), Intents::new(self.turn));
        match &reading.stance {
            Stance::Announce => match binder.bind_action(&reading.parses) {
                Err(held @ Stop::Held(_)) => Err(binder.unflippable(&reading.parses)?.unwrap_or(held)),
                deed => deed.and_then(|deed| {
                    self.claim_sale(&deed)?;
                    self.turn.announce(&deed, &speaker)
                }),
            }
            .or_else(|stop| self.reconsider(stop, reading)),
            Stance::Respond { .. } | Stance::Withdraw { .. } if speaker.actor != sender => {
                Err(refused!("nobody can object or support on another's behalf"))
            }
            _ if speaker.actor != sender => Err(held!("it deals with an intent on another's behalf")),
            Stance::Intend(terms) => intents.intend(reading, terms, &speaker),
            Stance::Resolve { target, .. } => intents.resolve(reading, target, &speaker),
            Stance::Respond { response, target } => intents.respond(reading, *response, target, &speaker),
            Stance::Withdraw { response, target } => intents.withdraw(*response, target, &speaker),
            Stance::Echo => Err(held!("it does not say what it repeats; write the act out")),
        }
    }

    /// A ballot on a distribution that is held fails for a reason that would puzzle its sender.
    fn explain(&self, stop: Stop) -> Attempt<()> {
        match stop {
            Stop::Refused(why)
                if why.code() == RefusalCode::AgainstRules && self.situation.answers_unsettled()? =>
            {
                Err(refused!("{why} (it answers a message whose act has not taken effect)"))
            }
            other => Err(other),
        }
    }

    /// A rule that no code follows may allow what the code refuses, so a listener can have the act held.
    fn reconsider(&self, stop: Stop, reading: &Reading) -> Attempt<()> {
        if let Stop::Refused(why) = &stop
            && why.code() == RefusalCode::AgainstRules
            && self.ledger.rulebook()?.listeners.iter().any(|listener| listener.event == REFUSED)
        {
            let details =
                json!({ "actor": self.draft.actor(), "phrase": reading.phrase, "reason": why.to_string() });
            self.turn.without_effect(|| self.turn.emit(REFUSED, &details, None))?;
        }
        Err(stop)
    }
}

impl Turn {
    pub fn play_post(&self, number: i64, post: &Post) -> Result<()> {
        // Nobody has ruled on a message that is played for the first time.
        let verdicts_on =
            |subject: &str| if self.is_replay() { self.records.verdicts(subject) } else { Ok(Vec::new()) };
        let verdicts = verdicts_on(&number.to_string())?;
        let (readings, mut post) = (unrolled(&post.readings), post.clone());
        let is_admitted = verdicts.iter().any(|ruled| ruled.verdict == Verdict::Admit);
        if post.overlooked && !is_admitted {
            return Ok(());
        }
        post.doubt = post.doubt.filter(|_| !is_admitted);
        for ruled in &verdicts {
            if let Verdict::Copy { nomic } = &ruled.verdict
                && !post.nomics.contains(nomic)
            {
                post.nomics.push(nomic.clone());
            }
        }
        let is_cause = |ruled: &Ruled| Some(ruled.ruling) == self.replay.get();
        let is_new = verdicts.iter().any(|ruled| is_cause(ruled) && ruled.verdict != Verdict::Void);
        let (post, on_message) = (Rc::new(post), deciding(verdicts));
        self.budgets.begin_message(self.ledger.is_in_the_open());
        self.situation.message.replace(Some(Message { post: post.clone(), ..Message::default() }));
        let (mut position, mut sentence) = (0, Sentence::default());
        for (index, reading) in readings.iter().enumerate() {
            sentence.reach(reading);
            for _ in 0..repeats(reading) {
                position += 1;
                let head = Step {
                    message_id: Some(post.message_id.clone()),
                    phrase: phrase_among(&readings, index),
                    private: post.private,
                    ..Step::of_entry(number, position, StepKind::Act, reading.text.clone())
                };
                let ruled = deciding(verdicts_on(&head.id)?).or_else(|| on_message.clone());
                let acts = Acts::new(self, &post, is_new || ruled.as_ref().is_some_and(is_cause));
                acts.play_act(head, reading, ruled, &mut sentence)?;
                self.catch_up()?;
                if acts.is_spent.get() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Does what an act has made due at once, so that the message's next act finds it done.
    fn catch_up(&self) -> Result<()> {
        let message = self.situation.message.take();
        self.advance(self.ledger.now())?;
        self.situation.message.replace(message);
        Ok(())
    }
}

impl Sentence {
    fn reach(&mut self, reading: &Reading) {
        if self.text != reading.text
            || self.condition != reading.condition
            || self.phrases.contains(&reading.phrase)
        {
            *self =
                Self { text: reading.text.clone(), condition: reading.condition.clone(), ..Self::default() };
        }
        self.phrases.push(reading.phrase.clone());
    }
}

impl Post {
    /// The reading behind one of its acts, counting from 1.
    pub fn reading_at(&self, position: usize) -> Option<&Reading> {
        let mut acts = unrolled(&self.readings)
            .into_iter()
            .flat_map(|reading| (0..repeats(reading)).map(move |_| reading));
        acts.nth(position.checked_sub(1)?)
    }
}

/// How many acts a reading is. One that asks for too many is a single act, which fails.
fn repeats(reading: &Reading) -> u64 {
    reading
        .times
        .filter(|times| (1..=MOST_TIMES).contains(times) && reading.held_because().is_none())
        .unwrap_or(1)
}

/// What tells one reading from the others of its sentence, if there are any.
fn phrase_among(readings: &[&Reading], index: usize) -> Option<String> {
    let own = readings.get(index)?;
    let mut neighbours =
        [index.wrapping_sub(1), index + 1].into_iter().filter_map(|place| readings.get(place));
    let is_shared = neighbours.any(|other| other.text == own.text && other.phrase != own.phrase);
    Some(own.phrase.clone()).filter(|phrase| is_shared && !phrase.is_empty())
}

/// The last verdict on an act that decides what it does.
pub fn deciding(verdicts: Vec<Ruled>) -> Option<Ruled> {
    let decides = |ruled: &Ruled| {
        matches!(ruled.verdict, Verdict::Void | Verdict::Dismiss | Verdict::Accept | Verdict::Restate { .. })
    };
    verdicts.into_iter().rfind(decides)
}
