//! Takes one value that a report gives: a count, some assets, or a switch's setting.

use super::names::Role;
use super::terms::{Thing, Topic, found, words_of};
use super::{Reader, Stated, Value};
use crate::contract::{Asset, Switch};
use crate::game::{Owned, PERSON, PLAYER};
use crate::offices::reports::cells;
use crate::offices::reports::layout::unmarked;
use crate::words::names::fold;
use crate::words::time;
use anyhow::Result;
use std::rc::Rc;

/// So many of one asset. Its kind may be a person who is yet to be made.
pub struct Lot {
    pub count: u64,
    pub family: Rc<Owned<Asset>>,
    pub kind: Kind,
}

pub enum Kind {
    Asset(String),
    Person(String),
}

impl Reader<'_> {
    /// Where two lines differ, that of the fuller table stands, or else the first.
    pub(super) fn state(&mut self, line: usize, holder: &str, thing: Thing, value: Value) {
        let stated = Stated { line, value, weight: self.weight, thing };
        let key = (holder.to_owned(), stated.thing.name().to_owned());
        let Some(earlier) = self.stated.get_mut(&key) else { return drop(self.stated.insert(key, stated)) };
        if earlier.value != stated.value {
            let (kept, other) = if stated.weight > earlier.weight {
                (stated.clone(), std::mem::replace(earlier, stated))
            } else {
                (earlier.clone(), stated)
            };
            let (what, line) = (format!("{holder}'s {}", key.1), kept.line);
            self.warn(
                other.line,
                format!("{what} is {} here, and {} in line {line}, which is taken", other.value, kept.value)
                    .replace("T00:00:00Z", ""),
            );
        }
    }

    pub(super) fn take_values(&mut self, line: usize, holder: &str, topic: &Topic) {
        for (switch, value) in &topic.values {
            self.state(line, holder, Thing::Switch(switch.clone()), Value::Words(value.clone()));
        }
    }

    /// Takes what a cell says that a holder has. An error says why it cannot.
    pub(super) fn take(
        &mut self,
        line: usize,
        holder: &str,
        thing: &Thing,
        cell: &str,
    ) -> Result<Result<(), String>> {
        let unclear = || Ok(Err(format!("{holder}'s {}, which is given as \"{cell}\"", thing.name())));
        let cell = cells::without_change(cell);
        let (text, marks) = unmarked(cell);
        match thing {
            Thing::Switch(switch) => match self.setting(line, holder, switch, cell)? {
                Some(value) => self.state(line, holder, thing.clone(), Value::Words(value)),
                None if text.is_empty() || cells::is_unknown(&text) => {}
                None => return unclear(),
            },
            Thing::Asset(..) | Thing::Family(_) if text.is_empty() || cells::is_nothing(&text) => {}
            Thing::Asset(..) if let Some(count) = cells::count(&text) => {
                self.state(line, holder, thing.clone(), Value::Count(count))
            }
            Thing::Asset(_, family) | Thing::Family(family) => match self.lots(&text, Some(family))? {
                Some(lots) => self.take_lots(line, holder, lots)?,
                None => return unclear(),
            },
        }
        let is_name = matches!(thing, Thing::Switch(switch) if self.terms.book.has_class(switch.value_type()) || switch.value_type() == PERSON);
        for note in marks
            .iter()
            .filter_map(|mark| self.layout.note(line, mark))
            .filter(|_| thing.is_counted() && !is_name)
        {
            self.leave(
                line,
                format!(
                    "the note on {holder}'s {}: \"{}\"",
                    thing.name(),
                    crate::words::text::shorten(&note.text, 60)
                ),
            );
        }
        Ok(Ok(()))
    }

    /// A switch's value as `nomicd set` takes it.
    fn setting(
        &mut self,
        line: usize,
        holder: &str,
        switch: &Rc<Owned<Switch>>,
        cell: &str,
    ) -> Result<Option<String>> {
        let (text, kind) = (unmarked(cell).0, switch.value_type());
        let mut meanings = self.layout.legend.meanings(&text).iter().map(|(_, meaning)| meaning.as_str());
        let coded = |meaning: &str| {
            self.terms
                .value_of(switch, meaning)
                .or_else(|| self.terms.value_of(switch, words_of(meaning).first()?))
        };
        let has_values = switch.values.is_some() || self.terms.book.words.contains_key(kind);
        Ok(match kind {
            _ if let Some(value) =
                self.terms.value_of(switch, &text).or_else(|| meanings.find_map(coded)) =>
            {
                Some(value)
            }
            "flag" => cells::flag(&text).map(|flag| if flag { "yes" } else { "no" }.into()),
            _ if text.is_empty() || cells::is_unknown(&text) => None,
            _ if has_values => {
                self.terms.declared(&text).and_then(|meant| self.terms.value_of(switch, meant))
            }
            _ if cells::is_nothing(&text) && self.known(&text)?.is_none() => Some("nothing".into()),
            "number" => {
                let (sign, digits) =
                    text.strip_prefix(['-', '−']).map_or(("", &*text), |digits| ("-", digits));
                cells::count(digits).map(|count| format!("{sign}{count}"))
            }
            "decimal" => text
                .replace(',', "")
                .parse::<f64>()
                .ok()
                .filter(|_| !text.starts_with('+'))
                .map(|number| number.to_string()),
            "time" => {
                // The game may know the hour, where the report gives the day.
                let own = found(self.terms.game.value(holder, switch))?
                    .and_then(|own| own.as_i64())
                    .map(time::from_seconds);
                cells::date(&text)
                    .map(|date| time::stamp(own.filter(|own| date.holds(*own)).unwrap_or(date.first)))
            }
            PERSON => self.holder(line, cell, Role::Person)?.ok(),
            PLAYER => self.holder(line, cell, Role::Officer)?.ok(),
            _ => Some(text),
        })
    }

    pub(super) fn take_lots(&mut self, line: usize, holder: &str, lots: Vec<Lot>) -> Result<()> {
        let mut sums: Vec<(String, Lot)> = Vec::new();
        for lot in lots {
            let asset = match &lot.kind {
                Kind::Asset(asset) => asset.clone(),
                Kind::Person(name) => match self.holder(line, name, Role::Person)? {
                    Ok(person) => lot.family.name_of_kind(&person),
                    Err(why) => {
                        self.leave_gap(line, format!("{holder}'s {name} {}: {why}", lot.family.name));
                        continue;
                    }
                },
            };
            match sums.iter_mut().find(|(other, _)| *other == asset) {
                Some((_, sum)) => sum.count += lot.count,
                None => sums.push((asset, lot)),
            }
        }
        for (asset, Lot { count, family, .. }) in sums {
            self.listed.push(Thing::Family(family.clone()));
            self.state(line, holder, Thing::Asset(asset, family), Value::Count(count));
        }
        Ok(())
    }

    /// "3 Ada stamps, 2 Bo", or "0 0 7" where the kinds are digits. Nothing unless all of it is plain.
    pub(super) fn lots(&self, text: &str, family: Option<&Rc<Owned<Asset>>>) -> Result<Option<Vec<Lot>>> {
        let text = text.trim_matches(['[', ']', '{', '}', ' ']);
        let whole = self.lot(text, family)?.filter(|_| !text.contains(", "));
        let are_numbers = text.split([' ', ',']).all(|word| word.chars().all(|c| c.is_ascii_digit()));
        if whole.is_some() && !are_numbers {
            return Ok(whole.map(|lot| vec![lot]));
        }
        let joined = text.replace(", and ", ", ").replace(" and ", ", ");
        let items: Vec<&str> =
            if are_numbers { text.split([' ', ',']).collect() } else { joined.split([',', ';']).collect() };
        items
            .iter()
            .map(|item| item.trim())
            .filter(|item| !item.is_empty())
            .map(|item| self.lot(item, family))
            .collect()
    }

    pub(super) fn lot(&self, text: &str, family: Option<&Rc<Owned<Asset>>>) -> Result<Option<Lot>> {
        let text = crate::words::text::one_line(text);
        let before = parts!(r"^([0-9][0-9,]*|[Aa]n?|[Oo]ne)(?: ?[x×*])? (.+)$", &text)
            .map(|[count, kind]| (count, kind));
        let marked =
            parts!(r"^(.+?)(?: \([x×]?([0-9][0-9,]*)\)|(?: [x×] ?|: | = | - )([0-9][0-9,]*))$", &text);
        let after = parts!(r"^(.*[^0-9 ].*) ([0-9][0-9,]*)$", &text).map(|[kind, count]| (count, kind));
        let marked = marked.map(|[kind, one, other]| (if one.is_empty() { other } else { one }, kind));
        // In "2 x 7", either may be the count.
        if parts!(r"^[0-9]+ [x×] [0-9]+$", &text).is_some_and(|[]| true) {
            return Ok(None);
        }
        for (count, kind) in [marked, before, after].into_iter().flatten() {
            let count = if count.starts_with(char::is_alphabetic) { Some(1) } else { cells::count(count) };
            if let (Some(count), Some((family, kind))) = (count, self.kind(kind, family)?) {
                return Ok(Some(Lot { count, family, kind }));
            }
        }
        let is_listed = family.is_some_and(|family| {
            family.kinds.as_ref().is_some_and(|kinds| self.terms.book.words.contains_key(kinds))
        });
        Ok(self.kind(&text, family)?.filter(|_| is_listed).map(|(family, kind)| Lot {
            count: 1,
            family,
            kind,
        }))
    }

    /// One asset, by its whole name or as a kind of `family`.
    pub(super) fn kind(
        &self,
        text: &str,
        family: Option<&Rc<Owned<Asset>>>,
    ) -> Result<Option<(Rc<Owned<Asset>>, Kind)>> {
        let text = text.strip_suffix("(s)").unwrap_or(text);
        let is_personal = |family: &Rc<Owned<Asset>>| {
            family.kinds.as_ref().is_some_and(|kinds| self.terms.are_persons(kinds))
        };
        let spaces = text.match_indices(' ').filter_map(|(place, _)| text.split_at_checked(place));
        let named = spaces
            .filter_map(|(kind, noun)| Some((kind, self.terms.family_called(&fold(noun))?)))
            .find(|(_, family)| is_personal(family));
        let bare =
            family.filter(|family| is_personal(family) && self.terms.family_called(&fold(text)).is_none());
        if let Some((person, family)) = named.or(bare.map(|family| (text, family.clone()))) {
            let person = person
                .strip_suffix("'s")
                .filter(|_| self.known(person).is_ok_and(|known| known.is_none()))
                .unwrap_or(person);
            let is_plain = cells::is_name(&unmarked(person).0) && !person.contains([':', ',', '('])
                || self.known(person)?.is_some();
            return Ok(is_plain.then(|| (family, Kind::Person(person.into()))));
        }
        let meanings = self.layout.legend.meanings(text).iter().map(|(_, meaning)| meaning.clone());
        let as_kind = family.map(|family| format!("{text} {}", family.name));
        let coded = meanings.filter(|_| text.contains(char::is_alphabetic));
        for words in as_kind.into_iter().chain([text.to_owned()]).chain(coded) {
            if let Some(Thing::Asset(asset, own)) = self.terms.asset(&words)?
                // A number alone is a kind only where its family is named.
                && (family.is_some_and(|family| family.name == own.name) || words.contains(char::is_alphabetic))
            {
                return Ok(Some((own, Kind::Asset(asset))));
            }
        }
        Ok(None)
    }
}
