//! Announcing an intent.

mod earlier;
mod resolving;
mod responding;
mod review;

pub use review::REVIEW;

use crate::contract::{Attempt, RefusalCode, Stop, Way, refused};
use crate::game::bind::{Situation, Speaker};
use crate::game::book::{is_by_announcement, terms_of};
use crate::game::model::{Deed, Space};
use crate::game::run::{Memos, StepDraft, Turn};
use crate::game::state::intents::{Docket, Intent};
use crate::game::state::{Ledger, Writer};
use crate::reading::model::{Reading, Terms};
use crate::words::names::fold;
use crate::words::time::{self, Time};
use anyhow::Result;

pub struct Intents<'a> {
    turn: &'a Turn,
    ledger: &'a Ledger,
    writer: &'a Writer,
    docket: &'a Docket,
    situation: &'a Situation,
    draft: &'a StepDraft,
    memos: &'a Memos,
}

impl<'a> Intents<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let Turn { ledger, writer, docket, situation, draft, memos, .. } = turn;
        Self { turn, ledger, writer, docket, situation, draft, memos }
    }

    pub fn intend(&self, reading: &Reading, terms: &Terms, speaker: &Speaker) -> Attempt<()> {
        self.announce_intent(self.table_intent(reading, terms, speaker, self.ledger.now())?)
    }

    pub fn announce_intent(&self, mut intent: Intent) -> Attempt<()> {
        self.keep_intent(&mut intent)?;
        let Some(deed) = &intent.deed else { return Ok(()) };
        let verb = self.situation.verb_of(deed)?;
        let details = serde_json::json!({
            "actor": intent.by, "number": intent.number, "contract": verb.by.title, "verb": verb.name, "said": deed.said,
        });
        self.turn.emit("intended", &details, None).map(drop)
    }

    /// The action, and the way to do it that the terms name. Another office's action may take any terms.
    fn deed_intended(
        &self,
        reading: &Reading,
        terms: &Terms,
        speaker: &Speaker,
    ) -> Attempt<(Deed, Option<Way>)> {
        let (book, deed) =
            (self.ledger.rulebook()?, self.situation.binder(speaker).bind_action(&reading.parses)?);
        let verb = self.situation.verb_of(&deed)?;
        self.situation.check_doer(&verb, &speaker.actor)?;
        let ways = self.turn.ways(&verb, &speaker.actor, &deed)?;
        let way =
            book.way_for(terms, &speaker.typed, &ways, &self.docket.intent_settings()?.responders).cloned();
        if way.is_none() && !self.ledger.takes_any_terms(&verb, &ways)? {
            let remedy = if is_by_announcement(&ways) { "; just announce it" } else { "" };
            let (allowed, stated) = (book.wording_of(&ways), terms.to_string());
            return Err(refused!("that is done {allowed}, not {stated}{remedy}"));
        }
        Ok((deed, way))
    }

    pub fn table_intent(
        &self,
        reading: &Reading,
        terms: &Terms,
        speaker: &Speaker,
        announced: Time,
    ) -> Attempt<Intent> {
        let (book, settings) = (self.ledger.rulebook()?, self.docket.intent_settings()?);
        let nomic = reading
            .parses
            .iter()
            .find_map(|parse| parse.nomic.clone())
            .unwrap_or_else(|| speaker.nomic.clone());
        let (deed, way) = match self.deed_intended(reading, terms, speaker) {
            Ok((deed, way)) => (Some(deed), way),
            // An office's game knows few of the rules, so it tracks whatever is intended.
            Err(Stop::Held(_) | Stop::Refused(_)) if self.ledger.is_office()? => (None, None),
            Err(Stop::Held(why)) if why.code() != RefusalCode::Misspelt => {
                self.draft.say(format!("The officer will have to apply it, since {why}."));
                (None, None)
            }
            Err(stop) => return Err(stop),
        };
        let narrowed = way.as_ref().map_or_else(
            || book.class_of_noun(&fold(terms.among.as_deref()?)).cloned(),
            |way| way.among.clone(),
        );
        let intent = Intent {
            number: self.memos.next_number("intent", 0)?,
            act: self.memos.label(),
            by: speaker.actor.clone(),
            responders: book.class_within(narrowed.as_ref().unwrap_or(&settings.responders), &nomic),
            nomic,
            text: reading.phrase.clone(),
            deed,
            terms: way
                .as_ref()
                .and_then(terms_of)
                .map_or(terms.clone(), |of_way| Terms { notice_hours: terms.notice_hours, ..of_way }),
            unanimous: way.is_some_and(|way| way.unanimous),
            announced,
            answers: 0,
            objection_withdrawn: None,
            resolved: None,
            told_ready: false,
            told_expiring: false,
        };
        let (opens, closes) = (time::spoken(intent.opens(&settings)), time::spoken(intent.closes(&settings)));
        let wording = intent.terms.to_string();
        self.draft.say(format!(
            "This is intent {}. It can be resolved {wording} from {opens} to {closes}.",
            intent.number
        ));
        self.writer.write(Space::Open.key(&intent.number.to_string(), ""), true.into())?;
        self.touch_intent(intent.number)?;
        Ok(intent)
    }

    /// Makes the message, and so the replies to it, be about an intent.
    pub fn touch_intent(&self, number: u64) -> Result<()> {
        self.situation.in_message(|message| message.last_intent = Some(number));
        self.situation.post().map_or(Ok(()), |post| {
            self.writer.write(Space::Thread.key(&post.message_id, &format!("#{number}")), true.into())
        })
    }
}
