//! Reads the few plain sentences that reports have, and the values of which a game has just one.

use super::lines::Taken;
use super::names::Role;
use super::terms::{Thing, words_of};
use super::{Reader, Section, Value};
use crate::contract::Switch;
use crate::game::{Owned, PERSON, PLAYER};
use crate::offices::reports::cells;
use crate::offices::reports::layout::{Block, unmarked};
use crate::words::names::listed;
use crate::words::text::one_line;
use anyhow::Result;
use std::rc::Rc;

pub fn label_of(label: &str) -> Vec<String> {
    words_of(&unmarked(label).0).into_iter().filter(|word| word != "current").collect()
}

impl Reader<'_> {
    pub(super) fn read_prose(&mut self, block: &Block, text: &str, section: &Section) -> Result<bool> {
        self.weight = 0;
        let line = *block.lines.start();
        let sentences: Vec<&str> =
            text.split_inclusive(['\n']).flat_map(|line| line.split(". ")).map(str::trim).collect();
        let (mut facts, mut used) = (Vec::new(), 0);
        for sentence in &sentences {
            match self.read_sentence(line, sentence, section)? {
                Some(Taken::Fact(name)) => facts.push(name),
                None | Some(Taken::Nothing) => continue,
                Some(_) => {}
            }
            used += 1;
        }
        if used == 0 {
            match self.read_names(line, text, section)? {
                Taken::Nothing => return Ok(false),
                Taken::Entry(holder) | Taken::Fact(holder) => facts.push(holder),
                Taken::Aside => {}
            }
            used = sentences.len();
        }
        if !facts.is_empty() {
            self.understand(block, listed(&facts, "and"));
        }
        Ok(used == sentences.len())
    }

    pub(super) fn read_sentence(
        &mut self,
        line: usize,
        text: &str,
        section: &Section,
    ) -> Result<Option<Taken>> {
        let text = one_line(text.trim_end_matches(['.', '!']));
        if let Some([count, noun]) =
            parts!(r"(?i)^there (?:are|is) (?:currently |now )?([0-9]+|no) ([a-z ]+)(?:,.*)?$", &text)
            && let Some(topic) = self.terms.topic(noun)?.filter(|topic| topic.names_holders())
        {
            self.count_of(line, &topic, cells::count(count).unwrap_or(0));
            return Ok(Some(Taken::Aside));
        }
        const OTHERS: &str = r"(?i)^(?:all others?|others|every other|everyone else|everybody else|all unlisted|any(?:one|body)? .*not listed|.* not listed)\b[^0-9]*\b([0-9]+|no|none|zero|nothing)\b[^0-9]*$";
        if let Some([count]) = parts!(OTHERS, &text) {
            let thing = section.thing().or(self.listed.last()).or(self.sole.as_ref()).cloned();
            return Ok(match (cells::count(count).unwrap_or(0), thing) {
                (0, _) => Some(Taken::Aside),
                (count, Some(thing)) if thing.is_counted() && !matches!(thing, Thing::Family(_)) => {
                    self.rest.push((line, thing, count));
                    Some(Taken::Fact("what all other players have".into()))
                }
                _ => {
                    self.account.has_gap = true;
                    None
                }
            });
        }
        let owned = parts!(r"(?i)^(.+) (?:is (?:currently |now )?(?:owned|held) by|belongs to) (.+)$", &text)
            .map(|[asset, owner]| (asset, owner));
        let owns = parts!(r"(?i)^(.+?) (?:currently |now )?(?:owns|holds|has) (the .+)$", &text)
            .map(|[owner, asset]| (asset, owner));
        if let Some((asset, owner)) = owned.or(owns) {
            return Ok(self
                .take_single(line, &format!("owner of {asset}"), owner, section)?
                .map(Taken::Fact));
        }
        let said =
            parts!(r"(?i)^(.+?) (?:is|stands)(?: currently| now)?(?: at)? ([^ ]+|[^ ]+ [^ ]+)$", &text);
        let Some([label, value]) = said else { return Ok(None) };
        Ok(self.take_single(line, label, value, section)?.map(Taken::Fact))
    }

    /// A switch of which the game has one, or the owner of an asset of which there is one. Gives its name.
    pub(super) fn take_single(
        &mut self,
        line: usize,
        label: &str,
        value: &str,
        section: &Section,
    ) -> Result<Option<String>> {
        let words = label_of(label);
        let under = section.title.as_deref().map(words_of).unwrap_or_default();
        for words in [words.clone(), [under, words].concat()] {
            if let Some((holder, switch)) = self.single_switch(&words.join(" "))? {
                let thing = Thing::Switch(switch);
                // "12 Coins", where the switch is a price.
                let figure = value.split_once(' ').filter(|(number, noun)| {
                    thing.is_counted()
                        && cells::is_number(number)
                        && !noun.contains(|c: char| c.is_ascii_digit())
                });
                let taken = self.take(line, &holder, &thing, figure.map_or(value, |(number, _)| number))?;
                return Ok(taken.ok().map(|()| thing.name().into()));
            }
            let is_owner = |word: &&String| ["owner", "owned", "holder", "held"].contains(&word.as_str());
            let asset: Vec<&str> = words
                .iter()
                .filter(|word| !is_owner(word) && *word != "of" && *word != "by")
                .map(String::as_str)
                .collect();
            if words.iter().any(|word| is_owner(&word))
                && let Some(family) =
                    self.terms.family_called(&asset.join(" ")).filter(|family| family.kinds.is_none())
                && (cells::is_name(value) || self.known(value)?.is_some())
                && let Ok(holder) = self.holder(line, value, Role::Presumed)?
            {
                let thing = Thing::Asset(family.name.clone(), family);
                self.listed.push(thing.clone());
                self.state(line, &holder, thing.clone(), Value::Count(1));
                return Ok(Some(format!("who has the {}", thing.name())));
            }
        }
        Ok(None)
    }

    /// By its name alone, or after that of its holder.
    pub(super) fn single_switch(&self, words: &str) -> Result<Option<(String, Rc<Owned<Switch>>)>> {
        let splits = words.match_indices(' ').filter_map(|(place, _)| words.split_at_checked(place));
        let of = words.split_once(" of ").map(|(name, holder)| (holder, name));
        for (holder, name) in [("", words)].into_iter().chain(splits).chain(of) {
            for switch in self
                .terms
                .switches_called(name.trim())
                .into_iter()
                .chain(self.terms.switches_called(&format!("{holder} {name}")))
            {
                let only = match &switch.of {
                    None => Some(switch.by.title.clone()),
                    Some(class) if class != PERSON && class != PLAYER => self
                        .terms
                        .book
                        .classes
                        .get(class)
                        .and_then(|class| class.members.first().filter(|_| class.members.len() == 1))
                        .cloned(),
                    Some(_) => None,
                };
                let is_whole = !self.terms.switches_called(&format!("{holder} {name}")).is_empty();
                if let Some(only) =
                    only.filter(|only| holder.is_empty() || is_whole || words_of(only).join(" ") == holder)
                {
                    return Ok(Some((only, switch)));
                }
            }
        }
        Ok(None)
    }
}
