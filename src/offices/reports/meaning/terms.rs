//! What a heading or a column's name means. The game's words come from its contracts.

use crate::contract::{Asset, Attempt, Stop, Switch};
use crate::game::{CONTRACT, Owned, PERSON, PLAYER, Rulebook, View};
use crate::offices::reports::layout::Legend;
use crate::words::names::{fold, is_form_of};
use anyhow::Result;
use std::rc::Rc;

/// Something that a holder has.
#[derive(Clone, Debug)]
pub enum Thing {
    Switch(Rc<Owned<Switch>>),
    /// With its family.
    Asset(String, Rc<Owned<Asset>>),
    /// Of several kinds.
    Family(Rc<Owned<Asset>>),
}

#[derive(Clone, Debug)]
pub enum Term {
    Thing(Thing),
    /// Which holders a column or section lists.
    Holders(Topic),
    Common(Common),
    Unknown,
}

/// The words that any table may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Common {
    Name,
    Aliases,
    Address,
    Status,
    Kind,
    Count,
    Holdings,
    Total,
    Rank,
}

#[rustfmt::skip]
const COMMON: [(Common, &[&str]); 9] = [
    (Common::Name, &["name", "nickname", "nick", "owner", "entity", "who", "account", "holder", "bearer"]),
    (Common::Aliases, &["alias", "aka", "also known as", "other name"]),
    (Common::Address, &["contact", "address", "email", "e-mail", "mail", "email address", "e-mail address", "contact information", "contact info"]),
    (Common::Status, &["status", "standing", "state"]),
    (Common::Kind, &["type", "kind", "asset", "currency", "item"]),
    (Common::Count, &["count", "amount", "quantity", "qty", "balance", "number", "score", "current", "value", "#", "now", "owned", "held", "in existence"]),
    (Common::Holdings, &["hold", "holding", "by type", "inventory", "hand", "own"]),
    (Common::Total, &["total", "sum", "grand total", "all", "tot", "σ"]),
    (Common::Rank, &["rank", "place", "position", "pos"]),
];

/// They change nothing in a heading.
#[rustfmt::skip]
const PADDING: [&str; 31] = [
    "the", "of", "by", "with", "and", "all", "each", "per", "for", "current", "list", "table", "report", "weekly", "holding",
    "balance", "owner", "ownership", "standing", "score", "scoreboard", "leaderboard", "inventory", "count", "asset",
    "information", "status", "value", "roster", "summary", "owned",
];
const FORMER: [&str; 5] = ["former", "ex", "non", "past", "departed"];
const TOTALS: [&str; 6] = ["total", "type", "kind", "supply", "existence", "circulation"];
/// A section with one of these in its heading tells of another time than the present.
#[rustfmt::skip]
const OTHER_TIMES: [&str; 20] = [
    "history", "historical", "event", "recent", "change", "changelog", "log", "transaction", "since", "previous", "last",
    "upcoming", "proposed", "planned", "example", "news", "timeline", "all-time", "highest", "archive",
];

/// What a heading says of all that is under it.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub thing: Option<Thing>,
    pub class: Option<String>,
    /// They are players no longer.
    pub are_former: bool,
    pub values: Vec<(Rc<Owned<Switch>>, String)>,
    pub is_totals: bool,
    pub is_addresses: bool,
}

impl Topic {
    pub fn names_holders(&self) -> bool {
        self.class.is_some() || self.are_former || !self.values.is_empty()
    }

    /// With what an outer heading adds.
    pub fn within(mut self, outer: &Self) -> Self {
        self.thing = self.thing.or(outer.thing.clone());
        self.class = self.class.or(outer.class.clone());
        let is_open = |(switch, _): &&(Rc<Owned<Switch>>, String)| {
            self.values.iter().all(|(own, _)| own.name != switch.name)
        };
        let more: Vec<_> = outer.values.iter().filter(is_open).cloned().collect();
        self.values.extend(more);
        self.are_former |= outer.are_former;
        self.is_totals |= outer.is_totals;
        self.is_addresses |= outer.is_addresses;
        self
    }
}

impl Thing {
    pub fn name(&self) -> &str {
        match self {
            Self::Switch(switch) => &switch.name,
            Self::Asset(name, _) => name,
            Self::Family(family) => &family.name,
        }
    }

    pub fn keeper(&self) -> &str {
        match self {
            Self::Switch(switch) => &switch.by.id,
            Self::Asset(_, family) | Self::Family(family) => &family.by.id,
        }
    }

    pub fn is_counted(&self) -> bool {
        !matches!(self, Self::Switch(switch) if switch.value_type() != "number")
    }
}

/// A refusal only says that the game knows no such thing.
pub fn found<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Err(Stop::Fault(error)) => Err(error),
        other => Ok(other.ok()),
    }
}

/// In lower case, without punctuation or "'s".
pub fn words_of(text: &str) -> Vec<String> {
    let lower = text.to_lowercase().replace('’', "'");
    let words = lower.split(|c: char| c.is_whitespace() || ",:;?/()".contains(c));
    let bare = words.map(|word| word.trim_matches(['.', '"', '*']).trim_end_matches("'s").to_owned());
    bare.filter(|word| !word.is_empty() && word != "the" && word != "-").collect()
}

pub fn is_among(word: &str, nouns: &[&str]) -> bool {
    nouns.iter().any(|noun| is_form_of(word, noun))
}

pub fn common(text: &str) -> Option<Common> {
    let plain = words_of(text).join(" ");
    COMMON.iter().find(|(_, names)| is_among(&plain, names)).map(|(common, _)| *common)
}

pub struct Terms<'a> {
    pub game: &'a View,
    pub book: Rc<Rulebook>,
    pub legend: &'a Legend,
}

impl Terms<'_> {
    /// The words that a contract's `headings` put for some of a report's.
    pub fn declared(&self, text: &str) -> Option<&str> {
        let plain = |text: &str| text.to_lowercase().replace(['?', ' '], "");
        let mut headings = self
            .book
            .reports
            .iter()
            .filter(|report| report.by.status.authority)
            .flat_map(|report| &report.headings);
        let text = plain(text);
        headings.find(|(written, _)| plain(written) == text).map(|(_, meant)| meant.as_str())
    }

    pub fn is_of_other_time(&self, heading: &str) -> Result<bool> {
        if let Some(meant) = self.declared(heading) {
            return Ok(meant.is_empty());
        }
        let words = words_of(heading);
        let is_other = |part: &[String]| part.iter().any(|word| is_among(word, &OTHER_TIMES));
        // "Balances and history" has both.
        let has_present = |part: &[String]| {
            Ok::<_, anyhow::Error>(!is_other(part) && self.topic(&part.join(" "))?.is_some())
        };
        let parts: Vec<bool> =
            words.split(|word| word == "and" || word == "&").map(has_present).collect::<Result<_>>()?;
        Ok(is_other(&words) && !parts.contains(&true) && self.topic(heading)?.is_none())
    }

    pub fn are_persons(&self, class: &str) -> bool {
        class == PLAYER || self.book.is_of_persons(class)
    }

    /// Whether members of a class have a switch.
    pub fn fits(&self, switch: &Switch, class: &str) -> bool {
        switch.of.as_deref().is_some_and(|of| of == class || self.are_persons(of) && self.are_persons(class))
    }

    pub fn switches(&self) -> impl Iterator<Item = &Rc<Owned<Switch>>> {
        self.book.switches.iter().filter(|switch| {
            switch.is_public() && !switch.keyed && switch.by.status.authority && switch.nomic.is_none()
        })
    }

    pub fn switches_called(&self, text: &str) -> Vec<Rc<Owned<Switch>>> {
        let plain = words_of(self.declared(text).unwrap_or(text)).join(" ");
        let is_called = |name: &String| is_form_of(&plain, &words_of(name).join(" "));
        self.switches()
            .filter(|switch| is_called(&switch.name) || switch.called.iter().any(is_called))
            .cloned()
            .collect()
    }

    /// The value of a switch with a few that some words spell.
    pub fn value_of(&self, switch: &Owned<Switch>, text: &str) -> Option<String> {
        match &switch.values {
            Some(values) => values.iter().find(|value| fold(value) == fold(text)).cloned(),
            None if self.book.words.contains_key(switch.value_type()) => {
                self.book.word(switch.value_type(), text).ok()
            }
            None => None,
        }
    }

    /// The one switch of which some words are a value, or the flag that they name.
    pub fn valued(&self, text: &str) -> Option<(Rc<Owned<Switch>>, String)> {
        let value = |switch: &Rc<Owned<Switch>>| {
            let is_flag = switch.value_type() == "flag" && fold(&switch.name) == fold(text);
            Some((switch.clone(), self.value_of(switch, text).or(is_flag.then(|| "yes".into()))?))
        };
        let is_of_persons = |switch: &&Rc<Owned<Switch>>| self.fits(switch, PERSON);
        let mut found: Vec<_> = self.switches().filter(is_of_persons).filter_map(value).collect();
        found.pop().filter(|_| found.is_empty() && crate::offices::reports::cells::flag(text).is_none())
    }

    pub fn family_called(&self, folded: &str) -> Option<Rc<Owned<Asset>>> {
        let is_called = |family: &&Rc<Owned<Asset>>| {
            [&family.name].into_iter().chain(&family.called).any(|name| is_form_of(folded, &fold(name)))
        };
        self.book.assets.iter().find(is_called).cloned()
    }

    /// An asset or a family that exists already.
    pub fn asset(&self, text: &str) -> Result<Option<Thing>> {
        Ok(found(self.game.asset_called(text, None))?.map(|named| match named.asset() {
            Some(asset) => Thing::Asset(asset, named.family),
            None => Thing::Family(named.family),
        }))
    }

    fn class_called(&self, folded: &str) -> Option<String> {
        let own = [PERSON, CONTRACT].into_iter().find(|class| is_form_of(folded, class));
        own.or((folded == "people").then_some(PERSON))
            .map(String::from)
            .or_else(|| self.book.class_of_noun(folded).cloned())
    }

    /// Nothing if any word of the heading is unknown, since that word may change all.
    pub fn topic(&self, heading: &str) -> Result<Option<Topic>> {
        const LONGEST_TERM: usize = 4;
        let heading = self.declared(heading).unwrap_or(heading);
        let heading = heading.to_lowercase().replace("non-", "non ").replace("ex-", "ex ");
        let words = words_of(heading.split(" as of ").next().unwrap_or_default());
        let (mut topic, mut rest) = (Topic::default(), words.as_slice());
        if let Some(thing @ Thing::Asset(..)) = self
            .asset(&words.join(" "))?
            .filter(|_| words.len() > 1 && !heading.contains("'s ") && !heading.contains("’s "))
        {
            return Ok(Some(Topic { thing: Some(thing), ..topic }));
        }
        'words: while let [word, after @ ..] = rest {
            for length in (1..=LONGEST_TERM.min(rest.len())).rev() {
                let (term, after) = rest.split_at(length);
                if self.add_term(&term.join(" "), &mut topic)? {
                    rest = after;
                    continue 'words;
                }
            }
            topic.are_former |= FORMER.contains(&word.as_str());
            topic.is_totals |= is_among(word, &TOTALS);
            if !is_among(word, &PADDING) && !is_among(word, &FORMER) && !is_among(word, &TOTALS) {
                return Ok(None);
            }
            rest = after;
        }
        Ok(Some(topic))
    }

    fn add_term(&self, term: &str, topic: &mut Topic) -> Result<bool> {
        let term = &self.declared(term).map_or(term.into(), str::to_lowercase);
        if let Some(class) = self.class_called(term) {
            // "Players and contracts" are of no one class.
            topic.class = topic.class.is_none().then_some(class);
        } else if let Some(family) = self.family_called(term) {
            topic.thing = Some(if family.kinds.is_some() {
                Thing::Family(family)
            } else {
                Thing::Asset(family.name.clone(), family)
            });
        } else if let Some(value) = self.valued(term) {
            topic.values.push(value);
        } else if common(term) == Some(Common::Address) {
            topic.is_addresses = true;
        } else if let Some(switch) = self.switches_called(term).into_iter().find(|switch| switch.of.is_some())
        {
            topic.thing = Some(Thing::Switch(switch));
        } else {
            return Ok(self.book.reports.iter().any(|report| fold(&report.office) == *term)
                || fold(self.book.home()) == *term);
        }
        Ok(true)
    }

    /// What a column holds. `family` is that which its section is about.
    pub fn column(&self, heading: &str, family: Option<&Rc<Owned<Asset>>>) -> Result<Term> {
        let own = self.term(heading, family)?;
        if !matches!(own, Term::Unknown) {
            return Ok(own);
        }
        let mut things: Vec<Thing> = Vec::new();
        for (_, meaning) in self.legend.meanings(heading) {
            if let Term::Thing(thing) = self.term(meaning, family)?
                && things.iter().all(|other| other.name() != thing.name())
            {
                things.push(thing);
            }
        }
        Ok(things.pop().filter(|_| things.is_empty()).map_or(Term::Unknown, Term::Thing))
    }

    fn term(&self, heading: &str, family: Option<&Rc<Owned<Asset>>>) -> Result<Term> {
        let heading = self.declared(heading).unwrap_or(heading).trim_end_matches('?');
        let words = words_of(heading);
        let kind = family.map(|family| format!("{heading} {}", family.name));
        let is_kind = |thing: &Thing| matches!(thing, Thing::Asset(..));
        Ok(if words.is_empty() {
            Term::Unknown
        } else if let Some(class) = self.class_called(&words.join(" ")) {
            Term::Holders(Topic { class: Some(class), ..Topic::default() })
        } else if let Some(switch) =
            self.switches_called(heading).into_iter().find(|switch| switch.of.is_some())
        {
            Term::Thing(Thing::Switch(switch))
        } else if let Some(common) = common(heading) {
            Term::Common(common)
        } else if let Some(thing) = kind.map(|kind| self.asset(&kind)).transpose()?.flatten().filter(is_kind)
        {
            Term::Thing(thing)
        } else if let Some(thing) = self.asset(heading)? {
            Term::Thing(thing)
        } else if heading.contains('/')
            && words.iter().all(|word| self.class_called(word).is_some() || common(word).is_some())
        {
            Term::Common(Common::Name)
        } else {
            let is_counting =
                |word: &&String| !["#", "number", "no", "name", "amount"].contains(&word.as_str());
            match self.topic(&words.iter().filter(is_counting).cloned().collect::<Vec<_>>().join(" "))? {
                Some(Topic { thing: Some(Thing::Family(_)), is_totals: true, .. })
                    if words.iter().any(|word| word == "total") =>
                {
                    Term::Common(Common::Total)
                }
                Some(Topic { thing: Some(Thing::Family(_)), is_totals: true, .. }) => {
                    Term::Common(Common::Kind)
                }
                Some(Topic { thing: Some(thing), class: None, .. }) => Term::Thing(thing),
                Some(topic) if topic.names_holders() && topic.thing.is_none() => Term::Holders(topic),
                _ => Term::Unknown,
            }
        })
    }

    /// What a contract keeps count of for each person, if that is just one thing.
    pub fn sole_thing(&self, keeper: &str) -> Option<Thing> {
        let families = self.book.assets.iter().filter(|family| family.by.id == keeper).cloned();
        let assets = families.map(|family| {
            if family.kinds.is_some() {
                Thing::Family(family)
            } else {
                Thing::Asset(family.name.clone(), family)
            }
        });
        let switches = self
            .switches()
            .filter(|switch| switch.by.id == keeper && self.fits(switch, PERSON) && switch.derived.is_none());
        let mut things: Vec<Thing> =
            assets.chain(switches.cloned().map(Thing::Switch)).filter(Thing::is_counted).collect();
        let is_roster = self.book.classes.get(PLAYER).is_some_and(|class| class.by.id == keeper);
        things.pop().filter(|_| things.is_empty() && !is_roster)
    }
}
