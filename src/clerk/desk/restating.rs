//! Makes a restatement of loose words, and keeps it from doing again what the rest of the sentence does.

use super::Decision;
use super::interpreter::Meaning;
use super::reply::adds_nothing;
use crate::clerk::books::ActFinder;
use crate::clerk::correspondence::HeldActs;
use crate::game::{Outcome, Step, StepKind};
use crate::reading::{Reading, Stance};
use anyhow::{Context, Result, ensure};

owner!(Restater { act_finder: ActFinder, held_acts: HeldActs });

impl Restater<'_> {
    /// The text as a player would write it, if it is a sure act: "I move north." for "Ada moves north" or "move north".
    pub fn as_act(&self, text: &str, kind: StepKind, names: &[String]) -> Option<String> {
        let is_subject = |word: &&str| {
            ["e", "he", "she", "they", "to"].contains(word) || names.iter().any(|name| name == word)
        };
        let lower = text.to_lowercase();
        let skipped = lower.split_whitespace().take_while(is_subject).count();
        let mut words = text.split_whitespace().skip(skipped);
        let (verb, rest) =
            (words.next()?.to_lowercase(), words.map(|word| format!(" {word}")).collect::<String>());
        let stop = if text.ends_with(['.', '!', '?', '}']) { "" } else { "." };
        let stems = [Some(verb.as_str()), verb.strip_suffix('s'), verb.strip_suffix("es")];
        let reworded = stems.into_iter().flatten().map(|verb| format!("I {verb}{rest}{stop}"));
        [text.to_owned()]
            .into_iter()
            .chain(reworded.filter(|_| kind == StepKind::Act && verb != "i"))
            .find(|text| self.act_finder.sure_readings(text, kind).is_ok())
    }

    /// Whether a sentence has the verb of what is held, or of its suggestion.
    pub fn is_like(&self, acts: &[Step], text: &str) -> Result<bool> {
        let Some(act) = acts.first().filter(|act| act.outcome == Outcome::Held) else { return Ok(false) };
        let suggested =
            self.held_acts.suggestion_for(act)?.map(|suggestion| suggestion.text).unwrap_or_default();
        let known = format!("{} {suggested}", act.phrase.as_ref().unwrap_or(&act.text));
        let verb = text.split_whitespace().find(|word| !adds_nothing(word, "")).unwrap_or_default();
        Ok(adds_nothing(verb, &known))
    }

    /// The text stands for all of `acts`, which are of one sentence. Gives the act and its new text, if those are the officer's.
    pub fn restate(
        &self,
        acts: &[Step],
        text: &str,
        meaning: &mut Meaning,
    ) -> Result<Option<(String, String)>> {
        let (act, others) = acts.split_first().context("there is no act to restate")?;
        let id = act.id.to_string();
        ensure!(!text.is_empty(), "\"restate\" needs the sentence that was meant");
        let names: Vec<String> =
            act.actor.iter().flat_map(|name| name.split(' ')).map(str::to_lowercase).collect();
        let suggested = self.held_acts.suggestion_for(act)?.map(|suggestion| suggestion.text);
        let mut text = match (self.as_act(text, act.kind, &names), &suggested) {
            (Some(text), _) => text,
            // "E meant north."
            (None, Some(suggested))
                if others.is_empty() && adds_nothing(text, suggested) && !adds_nothing(text, "") =>
            {
                meaning.plan.decisions.push(Decision::Adopt(id));
                return Ok(None);
            }
            (None, _) => {
                let verb = suggested
                    .as_deref()
                    .unwrap_or(&act.text)
                    .strip_prefix("I ")
                    .and_then(|rest| rest.split(' ').next());
                let guess = verb.and_then(|verb| self.as_act(&format!("{verb} {text}"), act.kind, &[]));
                meaning.doubt(format!("\"{text}\" is not a whole sentence"));
                guess.unwrap_or(text.into())
            }
        };
        let mut readings = self.act_finder.sure_readings(&text, act.kind)?;
        let mut dismissed: Vec<Step> =
            others.iter().filter(|other| other.outcome == Outcome::Held).cloned().collect();
        for sibling in self.held_acts.rest_of_sentence(act)?.into_iter().filter(|it| !others.contains(it)) {
            let own = match self.held_acts.suggestion_for(&sibling)? {
                Some(suggestion) => suggestion.readings,
                None => self.held_acts.readings_of(&sibling)?,
            };
            let is_same = |reading: &Reading| {
                own.iter().any(|own| !own.parses.is_empty() && own.parses == reading.parses)
            };
            let Some(place) = readings.iter().position(is_same) else { continue };
            let part = sibling.phrase.as_ref().unwrap_or(&sibling.text);
            let is_plain = |reading: &Reading| {
                reading.stance == Stance::Announce
                    && reading.condition.is_none()
                    && reading.on_behalf.is_none()
                    && reading.lists.is_empty()
            };
            match sibling.outcome {
                Outcome::Held if readings.len() > 1 => dismissed.push(sibling),
                Outcome::Done if readings.len() > 1 && readings.iter().all(is_plain) => {
                    readings.remove(place);
                    text = readings.iter().map(crate::reading::plainly).collect::<Vec<_>>().join(" ");
                    meaning
                        .notes
                        .push(format!("\"{part}\" is left out, since act {} has done that.", sibling.id));
                }
                Outcome::Done => meaning
                    .doubt(format!("act {} has done \"{part}\", and this would do it again", sibling.id)),
                _ => {}
            }
        }
        meaning.plan.decisions.push(Decision::Restate { act: id.clone(), text: text.clone() });
        for other in &dismissed {
            meaning
                .notes
                .push(format!("Your sentence stands for act {} too, so that is dismissed.", other.id));
            meaning.plan.decisions.push(Decision::Dismiss(other.id.to_string()));
        }
        Ok(Some((id, text)))
    }
}
