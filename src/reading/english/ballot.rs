//! Ballots, by the rules of `grammar/ballots.toml` and a game's own words, and the matters that they fall on.

use crate::reading::MOST_ACTS;
use crate::reading::clause::scene::Scene;
use crate::reading::engine::{
    lexicon::Lexicon,
    product::{Match, Record},
};
use crate::reading::message::hold;
use crate::reading::model::{Kind, Parse, Reading, Trace};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{self, Class, Token};

pub const MATTER_BEFORE: &str = "it is not clear what it is a vote on; put the number after the option";
const LONGEST: usize = 80;
const JOINTS: &str = ",|;|/|and|but";
const OPTIONS: [&str; 2] = ["option", "deferring"];

#[derive(Clone, Default)]
struct Ballot {
    option: String,
    count: Option<String>,
    voter: Option<String>,
    matter: Option<String>,
}

/// The ballots of a sentence or a line.
#[derive(Default)]
pub struct Ballots {
    all: Vec<Ballot>,
    /// The places of those that say nothing of their matter.
    unplaced: Vec<usize>,
    /// "Yes" and "no" are often no ballot.
    pub is_casual: bool,
    pub doubt: Option<String>,
    trace: Trace,
}

pub fn is_option(run: &[Token], lexicon: &Lexicon) -> bool {
    OPTIONS.iter().any(|product| lexicon.read_opening(product, run).is_some())
}

/// "7001", "P7001" or "[7001]", which near a ballot is likely to be its matter.
#[inline]
pub fn is_long_number(token: &Token) -> bool {
    if token.class == Class::Word && !token.is_glued {
        return false;
    }
    let digits = token.inner().trim_start_matches('P');
    digits.len() > 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn may_start_option(lexicon: &Lexicon) -> impl Fn(&Token) -> bool {
    let [option, deferring] = OPTIONS.map(|product| lexicon.may_start(product));
    move |token| option(token) || deferring(token)
}

/// Rules out most talk before its brackets are opened and its words taken apart.
pub fn may_have_option(run: &[Token], lexicon: &Lexicon) -> bool {
    let may_start = may_start_option(lexicon);
    run.iter().any(|token| may_start(token) || token.class == Class::Aside || token.is_glued)
}

/// Where the first option starts, among the first `most` tokens.
pub fn first_option(run: &[Token], most: usize, lexicon: &Lexicon) -> Option<usize> {
    let may_start = may_start_option(lexicon);
    let starts = run.iter().take(most).enumerate().filter(|(_, token)| may_start(token));
    starts.map(|(at, _)| at).find(|at| is_option(run.onward(*at), lexicon))
}

/// With "FORx3" and "P7" taken apart.
pub fn unglued<'a>(run: &[Token<'a>], lexicon: &Lexicon) -> Vec<Token<'a>> {
    let mut words = token::unglued(run, |piece| {
        piece.word == "x" || is_option(&[*piece], lexicon) || lexicon.fits("matter-noun", &[*piece])
    });
    words.iter_mut().filter(|word| word.word == "&").for_each(|word| *word = word.spelt(word.text, "and"));
    words
}

impl Ballots {
    /// "FOR Proposals 1 and 2, and AGAINST 3", or "1 FOR, 2 AGAINST". A `loose` one takes any words for its matter.
    pub fn read(run: &[Token], loose: bool, scene: Scene) -> Option<Self> {
        let (mut ballots, mut rest, lexicon) = (Self::default(), run, scene.lexicon);
        // Talk may follow a full stop, so a ballot after one must be plain and name its matter.
        let is_stop = |words: &[Token]| {
            words.word(0) == "." && words.get(1).is_some_and(|next| next.text == next.text.to_uppercase())
        };
        let mut has_stop = false;
        while !rest.is_empty() && ballots.all.len() <= MOST_ACTS {
            let ends = (1..=rest.len().min(LONGEST)).filter(|end| {
                *end == rest.len() || is(rest.word(*end), JOINTS) || is_stop(rest.onward(*end))
            });
            let read = |product, end| {
                let has = |need: &str| match need {
                    "election" => scene.answers_election(),
                    "rows" => scene.seen == 0 && scene.has_rows_below(),
                    "title" => scene.quotes_title(&rest.until(rest.find(":|-").unwrap_or(0)).written()),
                    _ => !lexicon.is_empty(),
                };
                Some((end, lexicon.read_having(product, rest.until(end), has)?))
            };
            let is_last = |end: &usize| {
                loose && (*end == rest.len() || is_option(rest.onward(*end).past(JOINTS), lexicon))
            };
            let mut elections = ends
                .clone()
                .filter(|end| loose && (rest.word_before(*end) == "election" || *end == rest.len()));
            let (end, found) = elections
                .find_map(|end| read("election-ballot", end))
                .or_else(|| ends.clone().rev().find_map(|end| read("ballot", end)))
                .or_else(|| read("loose-ballot", ends.clone().find(is_last)?))?;
            if found.get("except").is_some() && scene.quoted_matters().is_empty() {
                return None;
            }
            let is_placed = |record: &Record| at_places(record, &scene.quoted_matters()).is_some();
            if found.get("points") == Some("places") && !found.records.iter().all(is_placed) {
                return None;
            }
            ballots.add(&found, rest, scene);
            has_stop |= is_stop(rest.onward(end));
            rest = rest.onward(end + usize::from(is_stop(rest.onward(end)))).past(JOINTS);
        }
        (!has_stop || ballots.unplaced.is_empty()).then_some(())?;
        ballots.place(scene);
        Some(ballots).filter(|ballots| !ballots.all.is_empty())
    }

    fn add(&mut self, found: &Match, run: &[Token], scene: Scene) {
        let field = |name| found.get(name).map(String::from);
        let ballot = Ballot {
            option: field("option").unwrap_or_default(),
            count: field("count"),
            voter: field("voter").map(without_stop),
            matter: None,
        };
        let mut named = matters(found, run, scene);
        let excepted = found.span("except", run);
        let left_out = scene.lexicon.read("matters", excepted).map(|found| matters(&found, excepted, scene));
        // The rest are known only if the quotation has all that were named.
        let others = match found.get("points") {
            Some("rest") => Some(self.all.iter().map(|ballot| ballot.matter.clone()).collect()),
            _ => left_out,
        };
        if let Some(others) = others {
            let quoted = scene.quoted_matters();
            named.retain(|matter| !others.contains(matter));
            let is_quoted = |matter: &Option<String>| matter.as_ref().is_some_and(|own| quoted.contains(own));
            let is_miscounted = found.number("left").is_some_and(|left| left != named.len() as f64);
            if others.is_empty() || named.is_empty() || is_miscounted || !others.iter().all(is_quoted) {
                self.doubt.get_or_insert_with(|| "it is not clear which matters are left".into());
            }
        }
        if run.class(0) == Some(Class::Number) && is(run.word(1), ".|)") {
            let quoted = scene.quoted_matters();
            let is_a_place = run.word(0).parse().is_ok_and(|place| (1..=quoted.len()).contains(&place));
            if is_a_place && named.iter().flatten().any(|matter| !quoted.contains(matter)) {
                self.doubt.get_or_insert_with(|| "its number may only count the quoted rows".into());
            }
        }
        self.unplaced.extend(named.is_empty().then_some(self.all.len()));
        self.all.extend(named.is_empty().then(|| ballot.clone()));
        self.all.extend(named.into_iter().map(|matter| Ballot { matter, ..ballot.clone() }));
        self.is_casual |= field("casual").is_some();
        self.doubt = self.doubt.take().or(found.doubt()).or(doubt_reach(found, run, scene));
        self.trace.fired(&found.rules);
    }

    /// Gives a matter to each ballot that has none: the only one named beside it, or those quoted, in order.
    fn place(&mut self, scene: Scene) {
        if self.unplaced.is_empty() {
            return;
        }
        let named: Vec<_> = self.all.iter().filter_map(|ballot| ballot.matter.clone()).collect();
        let quoted = scene.quoted_matters();
        let is_in_order = named.is_empty()
            && self.all.len() > 1
            && quoted.len() > 1
            && self.all.iter().all(|ballot| ballot.count.is_none());
        let is_divided = self.all.iter().all(|ballot| ballot.count.is_none())
            && self.all.windows(2).any(|pair| matches!(pair, [one, next] if one.option != next.option));
        if named.len() > 1 || if is_in_order { quoted.len() != self.all.len() } else { is_divided } {
            self.doubt.get_or_insert_with(|| "it is not clear which ballot is for which matter".into());
        }
        let shared = if let [only] = named.as_slice() { Some(only.clone()) } else { scene.matter_answered() };
        for place in &self.unplaced {
            let matter = if is_in_order { quoted.get(*place).cloned() } else { shared.clone() };
            self.all.get_mut(*place).into_iter().for_each(|ballot| ballot.matter.clone_from(&matter));
        }
    }

    /// Whether it is one ballot that says nothing of its matter.
    pub fn is_bare(&self) -> bool {
        self.all.len() == 1 && self.unplaced.len() == 1
    }

    pub fn name_their_matters(&self) -> bool {
        self.unplaced.len() < self.all.len() && self.all.iter().all(|ballot| ballot.matter.is_some())
    }

    pub fn acts(self) -> Vec<Reading> {
        let cast = |Ballot { option, count, voter, matter }| {
            let words = [
                Some(option.clone()),
                voter.clone(),
                count.as_ref().map(|count| format!("x{count}")),
                matter.as_ref().map(|matter| format!("on {matter}")),
            ];
            let slots = [("option", Some(option)), ("count", count), ("voter", voter), ("matter", matter)];
            let slots = slots.into_iter().filter_map(|(slot, value)| Some((slot.into(), value?))).collect();
            Reading {
                phrase: format!("vote {}", words.into_iter().flatten().collect::<Vec<_>>().join(" ")),
                kind: Kind::Vote,
                parses: vec![Parse { verb: "@vote".into(), slots, ..Parse::default() }],
                trace: self.trace.clone(),
                ..Reading::default()
            }
        };
        let mut acts: Vec<_> = self.all.into_iter().map(cast).collect();
        self.doubt.iter().for_each(|doubt| hold(&mut acts, doubt));
        acts
    }
}

/// "These" is unclear where the sender's own words part the rows, unless a number says how many.
pub fn doubt_reach(found: &Match, run: &[Token], scene: Scene) -> Option<String> {
    let is_unclear = found.get("points") == Some("quoted")
        && stated_count(found.span("points", run)).is_none()
        && scene.has_rows_apart();
    is_unclear.then(|| "it is not clear which of the quoted matters it is for".into())
}

/// How many matters "both" or "all three" speaks of.
fn stated_count(words: &[Token]) -> Option<f64> {
    words.iter().find_map(|word| if word.word == "both" { Some(2.0) } else { super::number::whole(&[*word]) })
}

/// The full stop after a name is no part of it, unless it ends an initial.
fn without_stop(name: String) -> String {
    name.strip_suffix('.')
        .filter(|bare| bare.rsplit(' ').next().is_some_and(|last| last.len() > 1))
        .map(String::from)
        .unwrap_or(name)
}

/// The matters that a match names or points at. `None` leaves one to the thread.
pub fn matters(found: &Match, run: &[Token], scene: Scene) -> Vec<Option<String>> {
    let (mut matters, mut noun, mut previous) = (Vec::new(), None, 0);
    for record in &found.records {
        noun = record.get("noun").or(noun).or(record.get("usual"));
        let range = record.get("numbers").and_then(|range| range.split_once('-'));
        if let Some((Ok(first), Ok(last))) =
            range.map(|(first, last)| (first.parse::<u64>(), last.parse::<u64>()))
        {
            // "7001, 02 and 03".
            let is_short =
                previous >= 1000 && last < 100 && first > previous % 100 && record.get("noun").is_none();
            let hundreds = if is_short { previous - previous % 100 } else { 0 };
            previous = hundreds.saturating_add(last);
            matters.extend(
                (hundreds.saturating_add(first)..=previous)
                    .map(|number| Some(format!("{} {number}", noun.unwrap_or_default()))),
            );
        }
        matters.extend(record.get("matter").map(|matter| Some(matter.into())));
        match (record.get("points"), record.get("points").map(|_| scene.quoted_matters()).unwrap_or_default())
        {
            (None, _) => {}
            (Some("one"), _) => matters.push(scene.matter_answered()),
            (Some("places"), quoted) => match at_places(record, &quoted) {
                Some(found) => matters.extend(found.into_iter().map(Some)),
                None => matters.push(Some(found.span("points", run).written())),
            },
            (Some("rest"), quoted) if !quoted.is_empty() => matters.extend(quoted.into_iter().map(Some)),
            (Some(_), quoted) => {
                let words = found.span("points", run);
                let counted = words.until(words.len().saturating_sub(found.span("except", run).len()));
                let stated = stated_count(counted).filter(|_| !words.has("every one|each one"));
                match quoted.len() {
                    0 | 1 if record.get("otherwise").is_some() => {
                        matters.push(record.get("otherwise").map(String::from))
                    }
                    count if count > 0 && stated.is_none_or(|stated| stated == count as f64) => {
                        matters.extend(quoted.into_iter().map(Some))
                    }
                    0 if words.opens("both") && !words.has("these|those|above") => {
                        matters.push(Some("both".into()))
                    }
                    0 if let Some(stated) = stated.filter(|_| {
                        words.opens("all") && !words.has("these|those|them|above|below|quoted")
                    }) =>
                    {
                        matters.push(Some(format!("all {stated}")))
                    }
                    _ => matters.push(Some(words.written())),
                }
            }
        }
    }
    matters
}

/// The quoted items that "the first and third" or "the last two" picks out. A place below zero counts from the end.
pub(super) fn at_places(record: &Record, quoted: &[String]) -> Option<Vec<String>> {
    let span = record.number("span").map_or(1, |span| span as usize);
    let from = |place: f64| {
        let start = if place < 0.0 { quoted.len().checked_sub(span)? } else { place as usize - 1 };
        quoted.get(start..start.checked_add(span)?).filter(|_| quoted.len() > 1 && span > 0)
    };
    let places = ["place", "other"].into_iter().filter_map(|field| record.number(field));
    Some(places.map(from).collect::<Option<Vec<_>>>()?.concat())
}

/// A line of a distribution that names a matter.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub matter: String,
    /// Nothing else is laid out so.
    pub is_plain: bool,
}

pub fn row(line: &[Token], lexicon: &Lexicon) -> Option<Row> {
    line.until(4)
        .iter()
        .find(|token| token.class != Class::Aside && token.word.starts_with(|c: char| c.is_ascii_digit()))?;
    let found = lexicon.read("row", line.until(16))?;
    Some(Row {
        matter: format!("{} {}", found.get("noun").or(found.get("usual"))?, found.get("number")?),
        is_plain: found.get("plain").is_some(),
    })
}
