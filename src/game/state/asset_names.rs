//! The names of assets, as stored and as players write them.

use super::Ledger;
use crate::contract::{Asset, Attempt, Stop, held};
use crate::game::book::{Named, Owned, kind_for};
use crate::game::model::Space;
use crate::words::names::{fold, is_form_of, suggestion};
use anyhow::Result;
use serde_json::Value;
use std::rc::Rc;

impl Ledger {
    /// The family and kind of an asset, by its stored name.
    pub fn family_of(&self, asset: &str) -> Result<Option<Named>> {
        let book = self.rulebook()?;
        if let Some(family) = book.family(asset).filter(|family| family.kinds.is_none()) {
            return Ok(Some(Named { family: family.clone(), kind: None, plural: false }));
        }
        for family in &book.assets {
            let Some(kind) = family.kind_in(asset) else { continue };
            match self.kind_called(family, kind) {
                Ok(found) if found == kind => {
                    return Ok(Some(Named { family: family.clone(), kind: Some(found), plural: false }));
                }
                Err(Stop::Fault(error)) => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    fn kind_called(&self, family: &Owned<Asset>, text: &str) -> Attempt<String> {
        let (book, kinds) = (self.rulebook()?, family.kinds.as_deref().unwrap_or_default());
        if book.words.contains_key(kinds) {
            return book.word(kinds, text);
        }
        // The usual case, without a search through every class's spellings.
        match self.row(&Space::Name.key(&fold(&format!("{kinds} {text}")), ""))? {
            Value::String(member) if self.is(&member, kinds)? => Ok(kind_for(&member, kinds)),
            _ => Ok(kind_for(&self.member(text, kinds)?, kinds)),
        }
    }

    /// Finds an asset or family by a person's words: "Gb Notes", "Tickets 101", "X Points in B", or a bare "C#".
    pub fn asset_called(&self, text: &str, nomic: Option<&str>) -> Attempt<Named> {
        let has_private = self.rulebook()?.assets.iter().any(|family| self.confines(&family.by));
        // The rules' words come first.
        match has_private.then(|| self.asset_among(text, nomic, true)) {
            Some(Ok(named)) => Ok(named),
            Some(Err(stop @ Stop::Fault(_))) => Err(stop),
            _ => self.asset_among(text, nomic, false),
        }
    }

    fn asset_among(&self, text: &str, nomic: Option<&str>, rules_only: bool) -> Attempt<Named> {
        let book = self.rulebook()?;
        let (folded, named_nomic) = book.split_nomic(text);
        let sister = named_nomic.or(nomic).filter(|nomic| *nomic != book.home());
        let words: Vec<&str> = folded.split(' ').collect();
        let is_in_play = |family: &Owned<Asset>| {
            (!family.per_nomic || family.nomic.as_deref() == sister)
                && (family.by.status.authority || !rules_only)
        };
        let labels = book.asset_labels.iter().filter(|(family, _)| is_in_play(family));
        let mut matches: Vec<_> =
            labels.filter_map(|(family, label)| Some((family, without_label(&words, label)?))).collect();
        matches.sort_by_key(|(_, (rest, _))| rest.len());
        let mut refusal = None;
        for (family, (rest, plural)) in matches {
            let kind = match (rest.is_empty(), &family.kinds) {
                (true, _) => Ok(None),
                (false, Some(_)) => self.kind_called(family, &rest).map(Some),
                (false, None) => continue,
            };
            match kind {
                Ok(kind) => return Ok(Named { family: family.clone(), kind, plural }),
                Err(stop) => refusal = refusal.or(Some(stop)),
            }
        }
        // A kind alone, if it is a word or has a name of its own.
        let singular = folded.strip_suffix('s').unwrap_or(&folded);
        let stands_alone = |family: &&Rc<Owned<Asset>>| {
            family
                .kinds
                .as_ref()
                .is_some_and(|kinds| book.words.contains_key(kinds) || family.format.as_deref() == Some("{}"))
        };
        let mut bare =
            book.assets.iter().filter(|family| is_in_play(family)).filter(stands_alone).filter_map(
                |family| {
                    let found = |text: &str, plural| {
                        Some(Named {
                            family: family.clone(),
                            kind: Some(self.kind_called(family, text).ok()?),
                            plural,
                        })
                    };
                    found(&folded, false).or_else(|| found(singular, true))
                },
            );
        match (bare.next(), bare.next(), refusal) {
            (Some(only), None, _) => Ok(only),
            (_, _, Some(stop)) => Err(stop),
            _ => {
                let tail = words.get(words.len().saturating_sub(1)..).unwrap_or_default().join(" ");
                let unnumbered = folded.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
                let (spellings, book) = ([unnumbered.to_owned(), tail], book.clone());
                let suggest = move || {
                    let near = |text: &String| {
                        suggestion(text, book.assets.iter().map(|family| family.name.as_str()))
                    };
                    spellings.iter().map(near).find(|hint| !hint.is_empty()).unwrap_or_default()
                };
                Err(Stop::unknown_name(format!("no asset is called \"{text}\""), suggest))
            }
        }
    }

    /// As `asset_called`, where one asset must be meant. Gives its stored name.
    pub fn one_asset_called(&self, text: &str) -> Attempt<String> {
        let named = self.asset_called(text, None)?;
        named.asset().ok_or_else(|| held!("there are several kinds of {}; name one", named.family.name))
    }
}

/// If the words hold the label, the others that could name a kind, and whether the label was plural.
fn without_label(words: &[&str], label: &[String]) -> Option<(String, bool)> {
    const FILLERS: [&str; 9] = ["of", "for", "with", "the", "number", "numbered", "type", "colour", "color"];
    let is_label = |window: &[&str]| window.iter().zip(label).all(|(word, noun)| is_form_of(word, noun));
    let start = words.windows(label.len()).position(is_label)?;
    let (before, rest) = words.split_at_checked(start)?;
    let (found, after) = rest.split_at_checked(label.len())?;
    let others = before.iter().chain(after.iter().skip_while(|word| FILLERS.contains(word)));
    Some((others.map(|word| word.trim_end_matches("'s")).collect::<Vec<_>>().join(" "), found != label))
}
