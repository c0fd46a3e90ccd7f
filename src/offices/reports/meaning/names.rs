//! The persons, contracts and offices that a report names, and what it takes each to be.

use super::Reader;
use super::terms::{Thing, Topic, words_of};
use crate::contract::Switch;
use crate::game::{CONTRACT, LOST_AND_FOUND, OFFICE, Owned, PERSON, PLAYER};
use crate::offices::reports::account::Remark;
use crate::offices::reports::cells;
use crate::offices::reports::layout::unmarked;
use crate::words::names::{a, fold};
use anyhow::Result;
use std::rc::Rc;

const LONGEST_NAME: usize = 80;

/// Where a report says two things of a name, the later of these stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It must be known already.
    Known,
    Person,
    /// E is in a list of players' addresses, which is the roster only if there is no other.
    Contact,
    /// E has what players have.
    Presumed,
    /// Only a player can be what the report says that e is.
    Officer,
    Former,
    Contract,
    Member(String),
    /// E is on the roster.
    Player,
}

#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub line: usize,
    pub is_known: bool,
    pub role: Role,
    pub aliases: Vec<String>,
    pub addresses: Vec<String>,
}

fn plain(name: &str) -> String {
    fold(&name.replace('’', "'"))
}

impl Reader<'_> {
    /// What those under a topic are, who have a thing.
    pub(super) fn role_of(&self, topic: &Topic, thing: Option<&Thing>) -> Role {
        let class = topic
            .class
            .as_deref()
            .or_else(|| topic.values.iter().find_map(|(switch, _)| switch.of.as_deref().map(|_| PLAYER)));
        match (class, thing) {
            _ if topic.are_former => Role::Former,
            (Some(PERSON), _) => Role::Person,
            (Some(CONTRACT), _) => Role::Contract,
            (Some(class), _) if self.terms.are_persons(class) => Role::Presumed,
            (Some(OFFICE), _) => Role::Member(OFFICE.into()),
            (None, Some(Thing::Asset(_, family) | Thing::Family(family))) => {
                let is_anyones =
                    family.owners.as_ref().is_some_and(|owners| owners.iter().any(|class| class == PERSON));
                if is_anyones { Role::Person } else { Role::Presumed }
            }
            (None, Some(thing @ Thing::Switch(switch)))
                if self.terms.fits(switch, PERSON) && thing.is_counted() =>
            {
                Role::Presumed
            }
            _ => Role::Known,
        }
    }

    /// The name under which the game or the report already has a holder.
    pub(super) fn known(&self, name: &str) -> Result<Option<String>> {
        let name = self.renames.get(&plain(name)).map_or(name, String::as_str);
        if let Some(named) = self.named.get(&plain(name)) {
            return Ok(Some(named.name.clone()));
        }
        for spelling in [name.to_owned(), name.replace('’', "'"), name.replace('\'', "’")] {
            if let Some(holder) = self.terms.game.find(&spelling, None)? {
                return Ok(Some(holder));
            }
        }
        let is_lost = parts!(
            r"(?i-u)^(the )?(l(ost)? *(&|and|\+) *f(ound)?\.? *(d|dept|department)?\.?|L[an]?FD)$",
            name
        )
        .is_some_and(|[]| true);
        Ok(is_lost.then(|| LOST_AND_FOUND.into()))
    }

    /// The holder that a cell names. An error says why it names none.
    pub(super) fn holder(&mut self, line: usize, cell: &str, role: Role) -> Result<Result<String, String>> {
        let (mut name, marks) =
            if self.known(cell)?.is_some() { (cell.to_owned(), Vec::new()) } else { unmarked(cell) };
        let (mut aliases, mut asides) = (Vec::new(), Vec::new());
        if let Some([bare, aside]) = parts!(r"^(.+?) *\(([^()]*)\)$", &name)
            .filter(|_| self.known(&name).is_ok_and(|known| known.is_none()))
        {
            asides.push(aside.to_owned());
            name = bare.into();
        }
        for mark in &marks {
            match self.layout.note(line, mark) {
                Some(note) if is_short_for(&name, &note.text) => {
                    let full = note.text.clone();
                    match name.strip_suffix('~') {
                        Some(_) => name = full,
                        None if full.chars().count() <= LONGEST_NAME => {
                            aliases.push(std::mem::replace(&mut name, full))
                        }
                        None => self.leave(
                            note.line,
                            format!("{name}'s full name, which is longer than a name can be"),
                        ),
                    }
                }
                Some(note) => asides.push(note.text.clone()),
                None => {
                    let meanings = self.layout.legend.meanings(mark).iter().map(|(_, meaning)| meaning);
                    let is_known = |meaning: &&String| {
                        self.flag_in(meaning).is_some()
                            || self
                                .terms
                                .topic(meaning)
                                .is_ok_and(|topic| topic.is_some_and(|topic| topic.names_holders()))
                    };
                    asides.push(meanings.clone().find(is_known).unwrap_or(mark).clone());
                }
            }
        }
        if !cells::is_cell_name(&name) {
            return Ok(Err(format!("\"{cell}\" is no name")));
        }
        let mut known = self.known(&name)?;
        for alias in &aliases {
            known = known.or(self.known(alias)?);
        }
        let is_new = known.is_none();
        if is_new
            && (role == Role::Known || self.terms.book.nomics.iter().any(|nomic| fold(nomic) == fold(&name)))
        {
            return Ok(Err(format!("the game knows no {name}")));
        }
        if is_new
            && role != Role::Contract
            && name.rsplit_once(' ').is_some_and(|(_, noun)| self.terms.family_called(&fold(noun)).is_some())
        {
            return Ok(Err(format!("\"{name}\" may be an asset, and no name")));
        }
        if is_new && role != Role::Contract && name.contains(", ") {
            return Ok(Err(format!("\"{name}\" may be several names; give each a line")));
        }
        let holder = known.unwrap_or(name.clone());
        if let Some(class) = self
            .class_of_role(&role)
            .filter(|_| self.terms.game.find(&holder, None).is_ok_and(|found| found.is_some()))
            && !self.terms.game.is(&holder, class)?
        {
            return Ok(Err(format!("{holder} is something else in this game, and not {}", a(class))));
        }
        aliases.extend([name.clone(), name.replace('’', "'")]);
        self.meet(line, &holder, role, aliases)?;
        for aside in asides {
            self.take_aside(line, &holder, &aside)?;
        }
        Ok(Ok(holder))
    }

    fn class_of_role<'a>(&self, role: &'a Role) -> Option<&'a str> {
        match role {
            Role::Known | Role::Presumed | Role::Person => None,
            Role::Contract => Some(CONTRACT),
            Role::Member(class) => Some(class),
            _ => Some(PERSON),
        }
    }

    pub(super) fn meet(&mut self, line: usize, holder: &str, role: Role, aliases: Vec<String>) -> Result<()> {
        let mut fresh = Vec::new();
        for alias in aliases.into_iter().filter(|alias| fold(alias) != fold(holder)) {
            if self.terms.game.find(&alias, None)?.is_none() && !self.named.contains_key(&plain(&alias))
                || plain(&alias) == plain(holder) && self.terms.game.find(&alias, None)?.is_none()
            {
                if plain(&alias) != plain(holder) {
                    self.renames.entry(plain(&alias)).or_insert_with(|| holder.into());
                }
                fresh.push(alias);
            }
        }
        let is_known = self.terms.game.find(holder, None)?.is_some();
        let new = || Named {
            name: holder.into(),
            line,
            is_known,
            role: Role::Known,
            aliases: Vec::new(),
            addresses: Vec::new(),
        };
        let named = self.named.entry(plain(holder)).or_insert_with(new);
        for alias in fresh {
            named
                .aliases
                .extend((!named.aliases.iter().any(|own| fold(own) == fold(&alias))).then_some(alias));
        }
        if role > named.role {
            (named.role, named.line) = (role, line);
        }
        Ok(())
    }

    /// A cell without its marks, or what its footnote gives in full.
    pub(super) fn in_full(&self, line: usize, cell: &str) -> String {
        let (text, marks) = unmarked(cell);
        let mut notes = marks.iter().filter_map(|mark| self.layout.note(line, mark));
        notes.find(|note| is_short_for(&text, &note.text)).map_or(text.clone(), |note| note.text.clone())
    }

    /// The flag of an office or the like whose name a note starts with.
    fn flag_in(&self, note: &str) -> Option<Rc<Owned<Switch>>> {
        let named = self.terms.switches_called(words_of(note).first()?).pop();
        named.filter(|switch| {
            switch.value_type() == "flag" && switch.of.is_some() && !self.terms.fits(switch, PERSON)
        })
    }

    /// What stands in brackets after a name, or in a note on it.
    fn take_aside(&mut self, line: usize, holder: &str, aside: &str) -> Result<()> {
        let flag = self.flag_in(aside);
        match self.terms.topic(aside)?.filter(|topic| topic.thing.is_none() && topic.names_holders()) {
            Some(topic) => {
                let role = self.role_of(&topic, None);
                self.meet(line, holder, role, Vec::new())?;
                self.take_values(line, holder, &topic)
            }
            None if let Some(flag) = flag => self.marked.push((line, flag)),
            None if let Some(total) = cells::count(aside) => self.asides.push((line, holder.into(), total)),
            None => {
                let text = format!("the note on {holder}: \"{}\"", crate::words::text::shorten(aside, 60));
                if self.account.left_out.iter().all(|remark| remark.text != text) {
                    self.account.left_out.push(Remark::at(line, text));
                }
            }
        }
        Ok(())
    }

    /// Takes a cell of addresses, and those that its notes add. Says whether it had any.
    pub(super) fn take_addresses(&mut self, line: usize, holder: &str, cell: &str) -> bool {
        let (text, marks) = unmarked(cell);
        let mut addresses = cells::addresses_in(&text, "").0;
        let has_any = !addresses.is_empty();
        for note in marks.iter().filter_map(|mark| self.layout.note(line, mark)) {
            let (words, more) = (words_of(&note.text), cells::addresses_in(&note.text, "").0);
            let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
            if has(&["also", "equivalent", "alternate", "alternative", "alternatively"])
                && !has(&["formerly", "previously", "not", "former", "old"])
            {
                addresses.extend(more);
            } else {
                let what = if more.is_empty() {
                    "a note on the address"
                } else {
                    "an address that may not be in use"
                };
                self.leave(note.line, format!("{what}, of {holder}"));
            }
        }
        for address in addresses {
            let owner = self
                .named
                .values()
                .find(|named| named.addresses.contains(&address))
                .map(|named| named.name.clone());
            match owner {
                None => self
                    .named
                    .get_mut(&plain(holder))
                    .into_iter()
                    .for_each(|named| named.addresses.push(address.clone())),
                Some(owner) if owner == holder => {}
                Some(owner) => {
                    self.warn(line, format!("{holder} has the same address as {owner}, and does not get it"))
                }
            }
        }
        has_any
    }

    /// A new name with a known person's address is another name of that person's.
    pub(super) fn find_renames(&mut self) -> Result<()> {
        for named in self.named.values().filter(|named| !named.is_known) {
            for address in &named.addresses {
                if let Some(person) = self.terms.game.person_at(address)?
                    && self.named.get(&plain(&person)).is_none_or(|own| own.role < Role::Contact)
                {
                    self.renames.insert(plain(&named.name), person);
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_named(&self, holder: &str) -> bool {
        self.named.contains_key(&plain(holder))
    }
}

/// Whether a footnote gives in full the name that its mark is on, as against a remark about it.
fn is_short_for(short: &str, note: &str) -> bool {
    const SMALL: [&str; 10] = ["of", "the", "and", "a", "an", "for", "to", "in", "on", "by"];
    const REMARKS: [&str; 16] = [
        "formerly",
        "previously",
        "also",
        "aka",
        "a.k.a.",
        "now",
        "see",
        "is",
        "has",
        "not",
        "no",
        "on",
        "as",
        "until",
        "since",
        "pending",
    ];
    if let Some(start) = short.strip_suffix('~') {
        return note.starts_with(start.trim_end());
    }
    let letters =
        |text: &str| text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<Vec<_>>();
    let (own, full) = (letters(short), letters(note));
    let mut rest = full.iter();
    let is_spelt = own.len() < full.len() && own.iter().all(|letter| rest.any(|other| other == letter));
    let words: Vec<&str> = note.split_whitespace().collect();
    let is_titled = words.iter().all(|word| !word.starts_with(char::is_lowercase) || SMALL.contains(word));
    let is_remark = |word: &&str| REMARKS.contains(&word.to_lowercase().as_str());
    let has_it_whole = own.len() > 2 && full.windows(own.len()).any(|run| run == own);
    let starts_alike =
        own.first() == full.first() || words.first().is_some_and(|word| word.eq_ignore_ascii_case("the"));
    is_spelt
        && !words.first().is_some_and(is_remark)
        && (is_titled && (starts_alike || has_it_whole)
            || words.len() <= 3 && has_it_whole && !words.iter().any(is_remark)
            || words.len() == 1 && starts_alike && own.len() > 1)
}
