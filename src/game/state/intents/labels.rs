//! Finds open intents by what is known of them, at the same cost however many there are.

use super::{Docket, Intent};
use crate::chance::sha256;
use crate::game::model::{Deed, SEPARATOR, Space};
use crate::words::names::fold;
use anyhow::Result;

const ANY: &str = "open";
const UNKNOWN: &str = "unknown";

impl Intent {
    /// What the store indexes it under while it is open. Stored games have these, so a change takes a migration.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = vec![ANY.into(), by_sponsor(&self.by), by_words(&self.text)];
        match &self.deed {
            Some(deed) => labels.extend([
                by_deed(deed),
                format!("{}{}{SEPARATOR}{}", by_verb(&deed.verb), self.by, self.nomic),
            ]),
            None => labels.push(UNKNOWN.into()),
        }
        labels
    }
}

impl Docket {
    pub fn has_open_intent(&self, sponsor: Option<&str>) -> Result<bool> {
        self.has_any(&sponsor.map_or(ANY.into(), by_sponsor))
    }

    /// Whether an intent is open for an action that no contract knows.
    pub fn has_unknown_intent(&self) -> Result<bool> {
        self.has_any(UNKNOWN)
    }

    /// All, or one sponsor's. Like the lists below, the oldest first.
    pub fn open_intents(&self, sponsor: Option<&str>) -> Result<Vec<Intent>> {
        self.ledger.note_source(Space::Open, "", "");
        self.open_among(self.labelled(&sponsor.map_or(ANY.into(), by_sponsor))?)
    }

    pub fn intents_to(&self, deed: &Deed) -> Result<Vec<Intent>> {
        let mut intents = self.open_among(self.labelled(&by_deed(deed))?)?;
        intents.retain(|intent| intent.deed.as_ref().is_some_and(|intended| intended.is_same_as(deed)));
        Ok(intents)
    }

    /// The numbers of the intents that have these words, or that they give the number of.
    pub fn numbers_worded(&self, words: &str) -> Result<Vec<u64>> {
        let folded = fold(words);
        let digits = folded.trim_start_matches("intent ").trim_start_matches('#');
        let number = digits.parse().ok().filter(|number: &u64| number.to_string() == digits);
        Ok(self.labelled(&by_words(words))?.into_iter().chain(number).collect())
    }

    /// Who intends a verb, each with the nomic in which e does.
    pub fn sponsors_of(&self, verb: &str) -> Result<Vec<(String, String)>> {
        let start = by_verb(verb);
        let parts = |label: &String| {
            let (sponsor, nomic) = label.strip_prefix(&start)?.split_once(SEPARATOR)?;
            Some((sponsor.into(), nomic.into()))
        };
        Ok(self.ledger.records.intent_labels(&start)?.iter().filter_map(parts).collect())
    }

    pub fn open_among(&self, numbers: Vec<u64>) -> Result<Vec<Intent>> {
        let mut intents = Vec::new();
        for number in numbers.iter().map(u64::to_string) {
            if !self.ledger.row(&Space::Open.key(&number, ""))?.is_null() {
                intents.extend(self.intent(&number)?);
            }
        }
        intents.sort_by_key(|intent| (intent.announced, intent.number));
        intents.dedup_by_key(|intent| intent.number);
        Ok(intents)
    }

    fn labelled(&self, label: &str) -> Result<Vec<u64>> {
        self.ledger.records.intents_labelled(label, u32::MAX)
    }

    fn has_any(&self, label: &str) -> Result<bool> {
        Ok(!self.ledger.records.intents_labelled(label, 1)?.is_empty())
    }
}

fn by_sponsor(person: &str) -> String {
    format!("by {person}")
}

fn by_words(text: &str) -> String {
    format!("words {}", sha256(&fold(text)))
}

fn by_deed(deed: &Deed) -> String {
    format!("deed {}", sha256(&deed.essence().join("\n")))
}

fn by_verb(verb: &str) -> String {
    format!("verb {verb}{SEPARATOR}")
}
