//! The services that hear of the message, or say something.

use super::Call;
use crate::contract::{Attempt, Stop, broken};

use crate::game::book::{HOLDER, PERSON};
use crate::game::model::{Claim, ClaimStatus, Remark, Space};
use crate::game::state::intents::Tabled;
use crate::words::time;
use serde_json::{Value, json};

const MOST_REMARKS: usize = 5000;
const LONGEST_PRIVATE_ANNOUNCEMENT: usize = 24_000;

impl Call<'_> {
    pub(super) fn check(&self) -> Attempt<()> {
        match self.args.first() {
            None | Some(Value::Null | Value::Bool(false)) => Err(Stop::refused(self.arg::<String>(1)?)),
            Some(_) => Ok(()),
        }
    }

    pub(super) fn remark(&self, remark: Remark) -> Attempt<()> {
        // A payer's budget counts only what is said on eir behalf.
        if self.turn.draft.payer.borrow().is_none() && self.turn.draft.remarks.borrow().len() >= MOST_REMARKS
        {
            return Err(broken!("it said over {MOST_REMARKS} things in one step"));
        }
        self.turn.draft.remark(remark);
        Ok(())
    }

    pub(super) fn announce(&self) -> Attempt<()> {
        let (subject, text): (String, String) = (self.arg(0)?, self.arg_or(1, self.arg(0)?)?);
        if !self.ledger.confines(self.by) {
            return self.remark(Remark::Announce { subject, text });
        } else if text.len() > LONGEST_PRIVATE_ANNOUNCEMENT {
            return Err(broken!(
                "a private contract announces at most {LONGEST_PRIVATE_ANNOUNCEMENT} bytes at once"
            ));
        }
        // It must not pass for the rules.
        self.remark(Remark::Announce { subject: format!("{}: {subject}", self.by.title), text })
    }

    pub(super) fn tell(&self) -> Attempt<()> {
        let person = self.ledger.member(self.text(0)?, PERSON)?;
        self.permit(self.ledger.is(&person, &self.by.parties())?)?;
        self.remark(Remark::Tell { person, subject: self.arg(1)?, text: self.arg_or(2, self.arg(1)?)? })
    }

    pub(super) fn message(&self) -> Attempt<Value> {
        let situation = &self.turn.situation;
        let Some(post) = situation.post() else { return Ok(Value::Null) };
        let topic = situation.in_message(|message| message.topic.clone()).flatten();
        Ok(json!({
            "subject": post.subject, "nomics": post.nomics, "private": post.private,
            "about": situation.thread_subjects()?, "topic": topic, "unsettled": situation.answers_unsettled()?,
            "sentence": situation.in_message(|message| message.sentence.clone()),
            "sender": self.ledger.person_at(&post.address)?,
        }))
    }

    pub(super) fn mention(&self) -> Attempt<()> {
        let Some(post) = self.turn.situation.post() else { return Ok(()) };
        let holder = self.text(0)?;
        self.permit(!self.ledger.confines(self.by) || self.ledger.is(holder, HOLDER)?)?;
        self.turn.situation.in_message(|message| message.topic = Some(holder.into()));
        Ok(self.turn.writer.write(Space::Thread.key(&post.message_id, holder), true.into())?)
    }

    pub(super) fn open_claims(&self) -> Attempt<Vec<Value>> {
        let (book, mut claims) = (self.ledger.rulebook()?, self.ledger.claims()?);
        claims.retain(|claim| claim.status == ClaimStatus::Open);
        let described = |Claim { number, by, text, time, report, .. }| {
            let office = book.report(&report).map(|report| &report.office);
            json!({ "number": number, "by": by, "text": text, "time": time.timestamp(), "office": office })
        };
        Ok(claims.into_iter().map(described).collect())
    }

    pub(super) fn intents(&self) -> Attempt<Value> {
        let in_seconds = |intent: Tabled| {
            let times = [Some(intent.announced), Some(intent.opens), Some(intent.closes), intent.resolved];
            let mut value = json!(intent);
            for (name, time) in ["announced", "opens", "closes", "resolved"].into_iter().zip(times) {
                value
                    .get_mut(name)
                    .into_iter()
                    .for_each(|field| *field = time.map(|time| time.timestamp()).into());
            }
            value
        };
        let (docket, since) = (&self.turn.docket, self.arg::<Option<i64>>(0)?.map(time::from_seconds));
        let intents = since.map_or_else(|| docket.intents(true), |since| docket.intents_since(since))?;
        Ok(intents.into_iter().map(in_seconds).collect())
    }
}
