//! The officer's answers by mail. Only a reply that has a mail's secrets changes anything, and each gets an answer with new ones.

use super::deputies::Deputies;
use super::executor::Executor;
use super::interpreter::{Interpreter, Meaning};
use super::matter::Matter;
use super::reply::{Reply, Which, Wish, adds_nothing};
use super::waiting::Waiting;
use super::{Decision, Teacher, Teaching};
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::Verdicts;
use crate::clerk::correspondence::{HeldActs, Mailer, Replies, Threads, private};
use crate::game::Signature;
use crate::post::Draft;
use crate::store::mail::Class;
use crate::store::outbox::Outgoing;
use crate::store::{Purpose, meta, tally};
use crate::words::time::Time;
use anyhow::Result;
use serde_json::json;

/// To replies that change nothing, so that a robot which answers every mail is soon left alone.
const IDLE_ANSWERS_A_DAY: u32 = 40;

/// What the officer is told, and what a reply to that can do.
struct Answer {
    paragraphs: Vec<String>,
    matter: Matter,
    has_changed: bool,
}

owner!(OfficersAnswers {
    books,
    config,
    store,
    templates,
    deputies: Deputies,
    executor: Executor,
    held_acts: HeldActs,
    interpreter: Interpreter,
    mailer: Mailer,
    replies: Replies,
    teacher: Teacher,
    threads: Threads,
    verdicts: Verdicts,
    waiting: Waiting
});

impl OfficersAnswers<'_> {
    /// Whether the message was for the desk.
    pub fn take_officers_answer(
        &self,
        arrival @ Arrival { mail, letter, .. }: &Arrival,
        now: Time,
    ) -> Result<bool> {
        if mail.class != Class::Private {
            return Ok(false);
        }
        let request = self.threads.answered_by(letter)?.filter(|request| request.purpose.is_request());
        let deputy = self.deputies.signature_of(arrival)?;
        if deputy.is_none() && mail.address != self.config.officer {
            let is_former = request.is_some_and(|request| request.recipient == mail.address)
                && !private::has_commands(letter);
            if is_former {
                let text = format!(
                    "That changed nothing, since you are no longer a deputy. The officer is at {}.",
                    self.config.officer
                );
                self.replies.reply(arrival, self.mailer.notice(&text)?, &Purpose::Puzzled, now)?;
            }
            return Ok(is_former);
        }
        let matter = request
            .as_ref()
            .map(|request| Matter::of(&request.purpose))
            .transpose()?
            .flatten()
            .unwrap_or_default();
        let reply = self.interpreter.read(&words_of(arrival), writer(arrival), &matter).blame()?;
        let wishes = reply.as_ref().map_or(&[][..], |reply| &reply.wishes);
        let is_for_desk = match &request {
            // A sentence beside `try` is only to be tried.
            Some(_) => {
                !private::has_commands(letter) || wishes.iter().any(|wish| !matches!(wish, Wish::Sentence(_)))
            }
            None if private::has_commands(letter) => false,
            None => {
                !wishes.is_empty()
                    && wishes.iter().all(stands_alone)
                    && (mail.proven || wishes == [Wish::Held])
            }
        };
        if !is_for_desk {
            return Ok(false);
        }
        let distrust = request.as_ref().map(|request| self.distrust(request, arrival)).transpose()?.flatten();
        // What cannot change anything is not worth working out unless it is answered.
        let can_rule = request.is_some() && distrust.is_none();
        if !can_rule && !self.has_room(arrival, distrust.is_none() && mail.proven, now)? {
            return Ok(true);
        }
        let answer = match (&distrust, reply) {
            (Some(why), _) => Some(self.refusal(why, matter)?),
            (None, Err(mistake)) => Some(self.refusal(&mistake.to_string(), matter)?),
            (None, Ok(reply)) => match self
                .books
                .write(|| self.obey(&reply, &matter, request.as_ref(), deputy.as_ref()))
                .blame()?
            {
                Ok(answer) => answer,
                Err(mistake) => Some(self.refusal(&mistake.to_string(), matter)?),
            },
        };
        let Some(answer) = answer else { return Ok(true) };
        if answer.has_changed || !can_rule || self.has_room(arrival, true, now)? {
            self.send(answer, arrival, deputy.as_ref(), now)?;
        }
        Ok(true)
    }

    /// Why a reply cannot be taken as its sender's, if it cannot.
    fn distrust(
        &self,
        request: &Outgoing,
        arrival @ Arrival { mail, letter, .. }: &Arrival,
    ) -> Result<Option<String>> {
        Ok(if !self.threads.can_settle(request, arrival)? {
            Some(
                "a reply to that mail has been seen by others, so anyone could answer it in your name".into(),
            )
        } else if !mail.proven {
            Some(format!("nothing proves that it came from {}", mail.address))
        } else {
            letter.author_doubt.clone().or(letter.body_doubt.clone())
        })
    }

    /// Gives nothing for a mere "thanks".
    fn obey(
        &self,
        reply: &Reply,
        matter: &Matter,
        request: Option<&Outgoing>,
        deputy: Option<&Signature>,
    ) -> Result<Option<Answer>> {
        let used = request.map(|request| format!("answered {}", request.message_id));
        let is_used = used.as_ref().map(|used| meta::get(self.store, used)).transpose()?.flatten().is_some();
        let mut meaning = self.interpreter.meaning_of(reply, matter, is_used)?;
        if request.is_none() {
            meaning.doubt = Some("your mail answers none that has a key".into());
        }
        let mut answer = Answer {
            paragraphs: Vec::new(),
            matter: Matter {
                acts: matter.acts.clone(),
                last_ruling: matter.last_ruling,
                ..Matter::default()
            },
            has_changed: false,
        };
        let is_asked = |wish: Wish| reply.wishes.contains(&wish);
        if !meaning.plan.is_empty() {
            let executed = self.executor.execute(&meaning.plan, deputy, meaning.doubt.is_some())?;
            let acts =
                meaning.plan.decisions.iter().filter(|decision| !matches!(decision, Decision::Undo(_)));
            answer.matter.cover(acts.map(Decision::subject));
            answer.matter.last_ruling = self.verdicts.last_on(&answer.matter.acts)?;
            let context = json!({
                "doubt": meaning.doubt, "paragraphs": executed.paragraphs, "notes": meaning.notes,
                "why": meaning.plan.why, "can_undo": !executed.undoing.is_empty(),
            });
            answer.paragraphs.push(self.templates.render("outcome.txt", context)?);
            if meaning.doubt.is_some() {
                answer.matter.proposed = Some(meaning.plan);
                return Ok(Some(answer));
            }
            used.map_or(Ok(()), |used| meta::set(self.store, &used, "yes"))?;
            answer.matter.cover(executed.held);
            (answer.matter.undoing, answer.has_changed) = (executed.undoing, true);
        } else if meaning.offered.is_empty() && !is_asked(Wish::Held) {
            let is_idle =
                reply.reservation.is_none() && reply.remarks.iter().all(|remark| adds_nothing(remark, ""));
            let is_open = matter.proposed.is_some() || !self.held_acts.held_among(&matter.acts)?.is_empty();
            answer.paragraphs.push(match () {
                _ if is_asked(Wish::Help) => self.templates.render("desk.txt", json!({}))?,
                _ if is_asked(Wish::No) => self.mailer.notice("Nothing has changed.")?,
                _ if is_idle && (!is_open || !matter.undoing.is_empty()) => return Ok(None),
                _ => return self.refusal("no ruling was found in it", matter.clone()).map(Some),
            });
            answer.matter.undoing.clone_from(&matter.undoing);
        }
        let is_open = if is_asked(Wish::Held) {
            let (text, acts) = self.waiting.all()?;
            answer.paragraphs.push(text);
            answer.matter.acts = acts;
            !answer.matter.acts.is_empty()
        } else {
            let held = self.still_held(&answer.matter)?;
            answer.paragraphs.extend(held.clone());
            held.is_some()
        };
        self.offer_lessons(meaning, is_open, &mut answer)?;
        Ok(Some(answer))
    }

    fn offer_lessons(
        &self,
        Meaning { offered, .. }: Meaning,
        is_open: bool,
        answer: &mut Answer,
    ) -> Result<()> {
        let shown = |lesson @ Teaching { wording, meaning }: &Teaching| {
            Ok(json!({ "wording": wording, "meaning": meaning, "preview": self.teacher.preview(lesson)? }))
        };
        if !offered.is_empty() {
            let shown = offered.iter().map(shown).collect::<Result<Vec<_>>>()?;
            answer.paragraphs.push(
                self.templates.render("teaching.txt", json!({ "offered": shown, "is_open": is_open }))?,
            );
        }
        answer.matter.lessons = offered;
        Ok(())
    }

    fn still_held(&self, matter: &Matter) -> Result<Option<String>> {
        let held = self.held_acts.held_among(&matter.acts)?;
        (!held.is_empty()).then(|| Ok(self.held_acts.question(&held, 0, true)?.0)).transpose()
    }

    /// It asks again whatever the first mail asked.
    fn refusal(&self, why: &str, mut matter: Matter) -> Result<Answer> {
        // A plan that can no longer be carried out is dropped.
        let trial = matter
            .proposed
            .as_ref()
            .map(|plan| self.executor.execute(plan, None, true).blame())
            .transpose()?;
        let proposed = trial.and_then(Result::ok).map(|executed| executed.paragraphs);
        matter.proposed = matter.proposed.filter(|_| proposed.is_some());
        let held = if proposed.is_some() { None } else { self.still_held(&matter)? };
        let context = json!({ "why": why, "renewed": true, "proposed": proposed, "is_open": held.is_some() });
        let paragraphs = [self.templates.render("unruled.txt", context)?].into_iter().chain(held).collect();
        Ok(Answer { paragraphs, matter: Matter { lessons: Vec::new(), ..matter }, has_changed: false })
    }

    /// A forger must not use up the officer's answers.
    fn has_room(&self, Arrival { mail, letter, .. }: &Arrival, is_trusted: bool, now: Time) -> Result<bool> {
        if !letter.wants_replies || !is_trusted {
            return Ok(letter.wants_replies && self.replies.has_room_for_doubtful(now)?);
        }
        let count = tally::add(self.store, &format!("idle answers to {}", mail.address), now)?;
        if count == IDLE_ANSWERS_A_DAY + 1 {
            let text = format!(
                "{IDLE_ANSWERS_A_DAY} mails from {} have changed nothing today. Until 00:00 UTC, only one that rules is answered.",
                mail.address
            );
            self.mailer.notify_officer("Answers are being left out", &text, now)?;
        }
        Ok(count <= IDLE_ANSWERS_A_DAY)
    }

    /// The others at the desk hear of whatever changes.
    fn send(&self, answer: Answer, arrival: &Arrival, deputy: Option<&Signature>, now: Time) -> Result<()> {
        let (body, purpose) = (answer.paragraphs.join("\n"), answer.matter.purpose()?);
        let draft = Draft { body: body.clone(), ..self.replies.draft_for(arrival) };
        self.mailer.write_to_desk(draft.clone(), &purpose, now)?;
        for to in self.mailer.desk(true, now)?.into_iter().filter(|to| answer.has_changed && *to != draft.to)
        {
            let who = deputy.map_or("The officer".into(), |deputy| format!("{}, as deputy,", deputy.name));
            let body = format!("{}\n{body}", self.mailer.notice(&format!("{who} has answered by mail."))?);
            self.mailer.write_to_desk(
                Draft { to, body, in_reply_to: None, ..draft.clone() },
                &purpose,
                now,
            )?;
        }
        Ok(())
    }
}

/// The body's own words, or else a subject that is not inherited.
fn words_of(Arrival { letter, .. }: &Arrival) -> String {
    let fresh = letter.body.fresh();
    if fresh.trim().is_empty() && letter.parents.is_empty() { letter.subject.clone() } else { fresh }
}

fn writer<'a>(Arrival { letter, .. }: &'a Arrival) -> &'a str {
    letter.author.as_ref().and_then(|author| author.name.as_deref()).unwrap_or_default()
}

/// Whether it makes sense with no mail behind it. Anything else may be the officer's own move as a player.
fn stands_alone(wish: &Wish) -> bool {
    match wish {
        Wish::Accept(which)
        | Wish::Dismiss(which)
        | Wish::Void(which)
        | Wish::Admit(which)
        | Wish::Undo(which)
        | Wish::Deny(which) => {
            matches!(which, Which::Named(_))
        }
        Wish::Restate { act: named, .. }
        | Wish::Add { message: named, .. }
        | Wish::Move { message: named, .. } => named.is_some(),
        Wish::Set(text) => !text.to_lowercase().starts_with("my "),
        Wish::Grant(_) | Wish::Revoke(_) | Wish::Revise(_) | Wish::Held | Wish::Teach(Some(_)) => true,
        Wish::Yes(_) | Wish::Okay | Wish::No | Wish::Sentence(_) | Wish::Teach(None) | Wish::Help => false,
    }
}
