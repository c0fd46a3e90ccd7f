//! Persons and things: their names, addresses and classes.

use super::{ANY, LOST_AND_FOUND, Ledger, Writer};
use crate::contract::{Attempt, Measure, Plane, Stop, refused};
use crate::game::book::{CONTRACT, HOLDER, Rulebook};
use crate::game::model::{Audience, Space};
use crate::words::names::{a, fold, natural, suggestion};
use anyhow::Result;
use serde_json::Value;

/// The row of a person whose address the first mail in eir name will give.
pub const AWAITED: &str = "awaited";

/// In the search for one that is near a misspelt name.
const WORK_A_NAME: usize = 4;

impl Ledger {
    pub fn is(&self, holder: &str, class: &str) -> Result<bool> {
        if class == HOLDER {
            return Ok(self.find(holder, None)?.as_deref() == Some(holder));
        }
        match self.rulebook()?.classes.get(class) {
            Some(class) if class.members.iter().any(|member| member == holder) => Ok(true),
            Some(class) if class.plane.is_some() => {
                Ok(class.plane.is_some_and(|plane| point(holder).is_some_and(|point| lies_in(point, plane))))
            }
            _ => Ok(!self.row(&Space::Member.key(holder, class))?.is_null()),
        }
    }

    pub fn members(&self, class: &str) -> Result<Vec<String>> {
        let book = self.rulebook()?;
        if let Some(Plane { min, max }) = book.classes.get(class).and_then(|class| class.plane) {
            self.meter.count(Measure::Work, WORK_A_NAME * usize::try_from((max - min + 1).pow(2))?);
            return Ok((min..=max).flat_map(|x| (min..=max).map(move |y| point_name((x, y)))).collect());
        }
        Ok(in_order(&book, class, self.rows_of_name(Space::Member, class)?))
    }

    /// The holder that a name stands for. `class` lets "101" find "Rule 101", but the result may be of any class.
    pub fn find(&self, name: &str, class: Option<&str>) -> Result<Option<String>> {
        let (book, folded) = (self.rulebook()?, fold(name));
        let exact = self.find_exactly(&book, &folded)?;
        // Anyone could call a contract "101" or "R101", and that must not hide the rule.
        let may_be_number = self.is_guarded.get() && folded.contains(|c: char| c.is_ascii_digit());
        match (&exact, class.filter(|class| may_be_number && *class != HOLDER)) {
            (Some(found), Some(class)) if !self.is(found, class)? => {}
            (Some(_), _) => return Ok(exact),
            (None, _) => {}
        }
        let mut spellings = Vec::new();
        let prefixed = book
            .class_nouns
            .iter()
            .filter(|(noun, _)| folded.starts_with(noun))
            .map(|(_, class)| class.as_str());
        for class in class.into_iter().chain(prefixed).chain([CONTRACT]) {
            for word in book.class_words(class).iter() {
                // "R101", "Proposal #3", "Square (1, 2)".
                let Some(rest) = folded.strip_prefix(word) else { continue };
                let bare = rest
                    .trim_start_matches([' ', '#'])
                    .trim_start_matches("number ")
                    .trim_start_matches("no. ");
                if bare.starts_with(|c: char| c.is_ascii_digit()) {
                    spellings.push(format!("{} {bare}", fold(class)));
                }
                if rest.starts_with(' ') && !bare.chars().all(|c| c.is_ascii_digit()) {
                    spellings.extend([format!("{} {bare}", fold(class)), fold(bare)]);
                }
            }
        }
        spellings.extend(class.map(|class| [&fold(class), " ", folded.trim_start_matches('#')].concat()));
        Ok(spellings
            .iter()
            .find_map(|folded| self.find_exactly(&book, folded).transpose())
            .transpose()?
            .or(exact))
    }

    pub fn find_exactly(&self, book: &Rulebook, folded: &str) -> Result<Option<String>> {
        if let Value::String(holder) = self.row(&Space::Name.key(folded, ""))? {
            return Ok(Some(holder));
        }
        let on_a_plane = |point: &_| {
            book.classes.values().filter_map(|class| class.plane).any(|plane| lies_in(*point, plane))
        };
        Ok(match folded {
            "lost and found" | "lost and found department" => Some(LOST_AND_FOUND.into()),
            _ => book
                .fixed_holders
                .get(folded)
                .cloned()
                .or_else(|| point(folded).filter(on_a_plane).map(point_name)),
        })
    }

    /// A member of the class by name. It fails if that is plainly no member, and is held if it may be a slip.
    pub fn member(&self, name: &str, class: &str) -> Attempt<String> {
        let book = self.rulebook()?;
        let noun = book.class_noun(class);
        if let Some(holder) = self.find(name, Some(class))? {
            return self.require_member(&holder, class).map(|()| holder);
        }
        let folded = fold(name);
        let numbered = |word: &String| is_number(folded.strip_prefix(word).unwrap_or(&folded));
        let has_plane = book.classes.get(class).is_some_and(|class| class.plane.is_some());
        if has_plane && point(&folded).is_some()
            || class != HOLDER && book.class_words(class).iter().any(numbered)
        {
            return Err(refused!(
                "there is no {noun} {}",
                name.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ')
            ));
        }
        let what = if class == HOLDER { "nobody and nothing".into() } else { format!("no {noun}") };
        let (names, written) = (self.names()?, name.to_owned());
        self.meter.count(Measure::Work, WORK_A_NAME * (names.len() + book.fixed_holders.len()));
        let suggest = move || {
            suggestion(&written, names.values().chain(book.fixed_holders.values()).map(String::as_str))
        };
        Err(Stop::unknown_name(format!("{what} is called \"{name}\""), suggest))
    }

    pub fn require_member(&self, holder: &str, class: &str) -> Attempt<()> {
        match self.is(holder, class)? {
            true => Ok(()),
            false => Err(refused!("{holder} is not {}", a(self.rulebook()?.class_noun(class)))),
        }
    }

    pub fn person_at(&self, address: &str) -> Result<Option<String>> {
        self.note_source(Space::Address, ANY, address);
        let cached = self.addresses.borrow().get(address).cloned();
        let rows = match cached {
            Some(row) => vec![row],
            None => {
                let rows = self.records.of_name(Space::Address, address)?;
                self.addresses.borrow_mut().extend(rows.first().map(|row| (address.into(), row.clone())));
                rows
            }
        };
        Ok(self.counted(rows).into_iter().next().map(|row| row.0))
    }

    /// The oldest first. Private mail goes to that one, unless it answers another.
    pub fn addresses_of(&self, person: &str) -> Result<Vec<String>> {
        let mut rows = self.rows_of_holder(Space::Address, person)?;
        rows.sort_by_key(|(_, rank)| rank.as_i64());
        Ok(rows.into_iter().map(|row| row.0).collect())
    }

    /// The classes that a holder has been enrolled in, and those that it was declared in.
    pub fn classes_of(&self, holder: &str) -> Result<Vec<String>> {
        let book = self.rulebook()?;
        let declared =
            book.classes.values().filter(|class| class.members.iter().any(|member| member == holder));
        let enrolled = self.rows_of_holder(Space::Member, holder)?.into_iter().map(|row| row.0);
        Ok(declared.map(|class| class.name.clone()).chain(enrolled).collect())
    }

    /// The persons who have yet to be given an address.
    pub fn awaited(&self) -> anyhow::Result<Vec<String>> {
        let mut persons = Vec::new();
        for (person, _) in self.rows_of_name(Space::Game, AWAITED)? {
            persons.extend(self.addresses_of(&person)?.is_empty().then_some(person));
        }
        Ok(persons)
    }
}

impl Writer {
    pub fn enrol(&self, holder: &str, class: &str) -> Result<()> {
        self.change(Space::Member.key(holder, class), true.into(), false.into(), Audience::Nobody)
    }

    /// Takes a holder out of a class, with all that depends on its being there.
    pub fn expel(&self, holder: &str, class: &str) -> Attempt<()> {
        let key = Space::Member.key(holder, class);
        if self.ledger.row(&key)?.is_null() {
            return Ok(());
        }
        self.destroy_kind(holder, class)?;
        self.lapse_switches(holder, class)?;
        self.change(key, Value::Null, false.into(), Audience::Nobody)?;
        self.give_up_unownable(holder)
    }

    pub fn add_address(&self, person: &str, address: &str) -> Attempt<()> {
        if let Some(other) = self.ledger.person_at(address)? {
            return Err(refused!("{address} is already {other}'s address"));
        }
        let last =
            self.ledger.rows_of_holder(Space::Address, person)?.iter().filter_map(|row| row.1.as_i64()).max();
        Ok(self.write(Space::Address.key(person, address), (last.unwrap_or(0) + 1).into())?)
    }
}

/// A class's fixed members as declared, then those of its rows in natural order.
pub(super) fn in_order(book: &Rulebook, class: &str, mut enrolled: Vec<(String, Value)>) -> Vec<String> {
    enrolled.sort_by(|left, right| natural(&left.0, &right.0));
    let declared = book.classes.get(class).into_iter().flat_map(|class| class.members.clone());
    declared.chain(enrolled.into_iter().map(|row| row.0)).collect()
}

pub fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches([' ', '#']);
    !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit())
}

/// The coordinates in "(50, 51)" or "50,51".
pub fn point(name: &str) -> Option<(i64, i64)> {
    let (x, y) = name.trim_matches(['(', ')', '[', ']']).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn point_name((x, y): (i64, i64)) -> String {
    format!("({x}, {y})")
}

fn lies_in((x, y): (i64, i64), plane: Plane) -> bool {
    [x, y].iter().all(|axis| (plane.min..=plane.max).contains(axis))
}
