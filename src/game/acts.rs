//! Plays a message: each of its acts in turn, as rulings have left it.

use super::holders::PERSON;
use super::slots::Speaker;
use super::{Game, Message, Outcome, Post, Remark, Ruled, Space, Step, Verdict};
use crate::contract::{Attempt, Stop, held, refused};
use crate::reading::model::{Condition, Kind, Parse, Reading, Stance};
use crate::words::ids::StepId;
use anyhow::Result;
use std::rc::Rc;

const MOST_TIMES: u64 = 1000;

/// A sentence's condition is settled once, when its first act is reached.
#[derive(Default)]
struct Sentence {
    text: String,
    condition: Option<Condition>,
    phrases: Vec<String>,
    holds: Option<bool>,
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

/// How many acts a reading is. One that asks for too many is a single act, which fails.
fn repeats(reading: &Reading) -> u64 {
    reading
        .times
        .filter(|times| (1..=MOST_TIMES).contains(times) && reading.held_because().is_none())
        .unwrap_or(1)
}

/// What tells one reading from the others of its sentence, if there are any.
fn phrase_among(readings: &[Reading], index: usize) -> Option<String> {
    let own = readings.get(index)?;
    let mut neighbours =
        [index.wrapping_sub(1), index + 1].into_iter().filter_map(|place| readings.get(place));
    let is_shared = neighbours.any(|other| other.text == own.text && other.phrase != own.phrase);
    Some(own.phrase.clone()).filter(|phrase| is_shared && !phrase.is_empty())
}

/// The last verdict on an act that decides what it does.
pub(super) fn deciding(verdicts: Vec<Ruled>) -> Option<Ruled> {
    let decides = |ruled: &Ruled| {
        matches!(ruled.verdict, Verdict::Void | Verdict::Dismiss | Verdict::Accept | Verdict::Restate { .. })
    };
    verdicts.into_iter().rfind(decides)
}

impl Game {
    pub(super) fn play_post(&self, number: i64, post: &Post) -> Result<()> {
        let verdicts = self.records.verdicts(&number.to_string())?;
        let mut post = post.clone();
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
        let (post, on_message) = (Rc::new(post), deciding(verdicts));
        self.scene.borrow_mut().message =
            Some(Message { post: post.clone(), topic: None, last_intent: None, previous: None });
        let (mut position, mut sentence) = (0, Sentence::default());
        for (index, reading) in post.readings.iter().enumerate() {
            sentence.reach(reading);
            for _ in 0..repeats(reading) {
                position += 1;
                let head = Step {
                    id: StepId::act(number, position),
                    entry: Some(number),
                    message_id: Some(post.message_id.clone()),
                    text: reading.text.clone(),
                    phrase: phrase_among(&post.readings, index),
                    private: post.private,
                    ..Step::default()
                };
                let ruled = deciding(self.records.verdicts(&head.id)?).or_else(|| on_message.clone());
                self.play_act(head, &post, reading, ruled, &mut sentence)?;
                self.catch_up()?;
            }
        }
        Ok(())
    }

    /// Does what an act has made due at once, so that the message's next act finds it done.
    fn catch_up(&self) -> Result<()> {
        let message = self.scene.borrow_mut().message.take();
        self.advance(self.now())?;
        self.scene.borrow_mut().message = message;
        Ok(())
    }

    fn play_act(
        &self,
        mut head: Step,
        post: &Post,
        reading: &Reading,
        ruled: Option<Ruled>,
        sentence: &mut Sentence,
    ) -> Result<()> {
        let Some(ruled) = ruled else {
            return self.act_step(head, post, reading, || match &post.doubt {
                Some(doubt) => Err(Stop::held(doubt.clone())),
                None => self.act(post, reading, sentence),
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
                for (index, reading) in readings.iter().enumerate() {
                    sentence.reach(reading);
                    for _ in 0..repeats(reading) {
                        count += 1;
                        let id = head.id.restated(count);
                        let (text, phrase) = (reading.text.clone(), phrase_among(readings, index));
                        let head = Step { id, text, phrase, ..head.clone() };
                        match deciding(self.records.verdicts(&head.id)?).filter(|_| count > 1) {
                            Some(own) => self.play_act(head, post, reading, Some(own), &mut sentence)?,
                            None => {
                                self.act_step(head, post, reading, || self.act(post, reading, &mut sentence))?
                            }
                        }
                    }
                }
                Ok(())
            }
            Verdict::Accept => self.act_step(head, post, reading, || {
                self.say(format!("By {}, this works, and the officer applies it.", ruled.cited()));
                self.actor().map_or(Ok(()), |actor| {
                    self.accept_resolution(reading, &self.speaker(post, reading, &actor)?)
                })
            }),
            _ => {
                (head.outcome, head.reason) = (Outcome::Void, Some(ruled.cited()));
                self.act_step(head, post, reading, || Ok(()))
            }
        }
    }

    fn act_step(
        &self,
        head: Step,
        post: &Post,
        reading: &Reading,
        work: impl FnOnce() -> Attempt<()>,
    ) -> Result<()> {
        if matches!(reading.stance, Stance::Intend(_)) {
            // It outlasts a failure, so that a reply to a failed intent never lands on another.
            self.write(Space::Thread.key(&post.message_id, "#"), true.into())?;
        }
        let sender = self.person_at(&post.address)?;
        let elsewhere = self.is_others_business(post, reading)?;
        let outcome = self.step(head, || {
            self.scene.borrow_mut().actor = sender;
            self.scene.borrow_mut().elsewhere = elsewhere;
            work()
        })?;
        self.in_message(|message| message.previous = Some(outcome));
        Ok(())
    }

    fn speaker(&self, post: &Post, reading: &Reading, sender: &str) -> Result<Speaker> {
        let book = self.rulebook()?;
        let nomic =
            book.nomics.iter().find(|nomic| post.nomics.contains(nomic)).map_or(book.home(), String::as_str);
        Ok(Speaker::new(sender, nomic, reading.typed.clone()))
    }

    fn act(&self, post: &Post, reading: &Reading, sentence: &mut Sentence) -> Attempt<()> {
        let mut sender = self.actor();
        if sender.is_none() && reading.held_because().is_none() {
            sender = self.meet_awaited(post, &reading.parses)?;
            self.scene.borrow_mut().actor.clone_from(&sender);
            if sender.is_some() && reading.kind == Kind::Register {
                return Ok(());
            }
        }
        if let Some(doubt) =
            reading.held_because().filter(|_| sender.is_some() || reading.kind == Kind::Register)
        {
            let offer = reading.suggestion.as_ref().map(|sentence| format!(". This would work: {sentence}"));
            return Err(held!("{doubt}{}", offer.unwrap_or_default()));
        }
        let sender = sender.map_or_else(|| self.welcome(post, reading), Ok)?;
        if let Some(times) = reading.times.filter(|times| !(1..=MOST_TIMES).contains(times)) {
            return Err(refused!("an act can be done from 1 to {MOST_TIMES} times, not {times}"));
        }
        let mut speaker = self.speaker(post, reading, &sender)?;
        if let Some(principal) = &reading.on_behalf {
            speaker.actor = self.holder_called(&speaker, principal, PERSON)?;
        }
        if let Some(condition) = &reading.condition {
            let holds = sentence.holds.map_or_else(|| self.holds(condition, &speaker), Ok)?;
            sentence.holds = Some(holds);
            if !holds {
                return Err(refused!("its condition is false"));
            }
            // In a later act, "em" may be someone whom an earlier one named.
            if sentence.phrases.len() == 1 {
                speaker.spoken_of = self.person_spoken_of(condition, &speaker)?;
            }
        }
        match &reading.stance {
            Stance::Announce => match self.bind_action(&reading.parses, &speaker) {
                Err(held @ Stop::Held(_)) => {
                    Err(self.unflippable(&reading.parses, &speaker)?.unwrap_or(held))
                }
                deed => self.announce(&deed?, &speaker),
            },
            Stance::Respond { .. } | Stance::Withdraw { .. } if speaker.actor != sender => {
                Err(refused!("nobody can object or support on another's behalf"))
            }
            _ if speaker.actor != sender => Err(held!("it deals with an intent on another's behalf")),
            Stance::Intend(terms) => self.intend(reading, terms, &speaker),
            Stance::Resolve { target, .. } => self.resolve(reading, target, &speaker),
            Stance::Respond { response, target } => self.respond(reading, *response, target, &speaker),
            Stance::Withdraw { response, target } => self.withdraw(*response, target, &speaker),
            Stance::Echo => Err(held!("it does not say what it repeats; write the act out")),
        }
    }

    /// Makes a person of an unknown sender, if the act is one that strangers can do.
    fn welcome(&self, post: &Post, reading: &Reading) -> Attempt<String> {
        let verbs = &self.rulebook()?.actions;
        let is_open = |parse: &&Parse| verbs.meant_by(parse).any(|verb| verb.strangers);
        let is_plain = reading.stance == Stance::Announce
            && reading.on_behalf.is_none()
            && reading.held_because().is_none();
        let Some(parse) = reading.parses.iter().find(is_open).filter(|_| is_plain) else {
            // An office's roster is a copy, which may well lack an address.
            let stop = if self.is_office()? { Stop::held } else { Stop::refused };
            return Err(stop(format!(
                "{} is not the address of anyone in the game; register first, or ask the officer to add it",
                post.address
            )));
        };
        // A name is published, so it is never a whole address.
        let written = parse.slots.get("name").or(post.name.as_ref()).unwrap_or(&post.address);
        let name = written
            .split_once('@')
            .filter(|(local, _)| !local.is_empty())
            .map_or(written.as_str(), |(local, _)| local);
        let person = self.create(Some(PERSON), name).map_err(|stop| match stop {
            Stop::Refused(why) => refused!(
                "{why}; write \"I register as NAME.\", or if that is you, ask the officer to add this address"
            ),
            other => other,
        })?;
        self.add_address(&person, &post.address)?;
        self.scene.borrow_mut().actor = Some(person.clone());
        Ok(person)
    }
}
