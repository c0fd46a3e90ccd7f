//! What the parts of a report say of a game. Whatever is in doubt is left out, and named.

mod checks;
mod items;
mod lines;
mod names;
mod plan;
mod rows;
mod sentences;
mod statements;
mod terms;
mod values;

use self::checks::Check;
use self::names::Named;
use self::terms::{Common, Terms, Thing, Topic, words_of};
use super::account::{Account, Remark};
use super::layout::{Block, Heading, Layout, MOST_LINES, Shape};
use crate::contract::Switch;
use crate::game::{OFFICE, Owned, PLAYER, View};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// How far a report is taken at its word about who plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    /// The officer loads it. Whoever has what players have is one.
    Load,
    /// It came by mail. Only a roster makes a player, or an office that e holds.
    Follow,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Count(u64),
    Words(String),
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Count(count) => count.fmt(out),
            Self::Words(words) => words.fmt(out),
        }
    }
}

#[derive(Clone, Debug)]
struct Stated {
    line: usize,
    thing: Thing,
    value: Value,
    /// How many columns its table has.
    weight: usize,
}

/// What the headings above a block say of it.
#[derive(Clone, Debug, Default)]
struct Section {
    topic: Topic,
    /// The nearest heading, or the report's title, is understood in every word.
    is_plain: bool,
    /// The nearest heading is about something that the game does not know.
    is_foreign: bool,
    title: Option<String>,
    /// The nearest heading, if it could be a name.
    owner: Option<Heading>,
    /// The block is the first under that heading.
    is_first: bool,
    /// Other blocks nearby have such a heading too.
    is_one_of_many: bool,
    /// What it is about, if that heading is a name.
    outer: Option<Thing>,
    /// What the office keeps, where no heading says otherwise.
    presumed: Option<Thing>,
}

impl Section {
    fn thing(&self) -> Option<&Thing> {
        self.topic.thing.as_ref().or(self.presumed.as_ref()).filter(|_| !self.is_foreign)
    }

    fn outer_thing(&self) -> Option<&Thing> {
        self.outer.as_ref()
    }
}

struct Reader<'a> {
    layout: &'a Layout,
    terms: Terms<'a>,
    /// The id of the contract that keeps the roster.
    roster_keeper: Option<String>,
    /// The one thing that the report's office counts.
    sole: Option<Thing>,
    /// Short and other names, folded, with the holder's own.
    renames: BTreeMap<String, String>,
    named: BTreeMap<String, Named>,
    /// By holder, and switch or asset.
    stated: BTreeMap<(String, String), Stated>,
    weight: usize,
    /// The things of which it gives every holding.
    listed: Vec<Thing>,
    /// What all players have who are not listed, and the line that says so.
    rest: Vec<(usize, Thing, u64)>,
    /// The flag that a mark in a line stands for.
    marked: Vec<(usize, Rc<Owned<Switch>>)>,
    /// A line's figure for all that a holder has.
    asides: Vec<(usize, String, u64)>,
    checks: Vec<Check>,
    /// The lines of the headings whose text is offered to the contracts.
    offered: BTreeSet<usize>,
    /// The names of the things that are listed under a heading which is understood.
    plainly_listed: BTreeSet<String>,
    account: Account,
}

/// `report` names the game's own report that it stands for, if that is known.
pub fn read(layout: &Layout, game: &View, report: Option<&str>, purpose: Use) -> Result<Account> {
    let mut reader = Reader::new(layout, game, report, BTreeMap::new())?;
    reader.read()?;
    reader.find_renames()?;
    // A name may stand in its short form before the place that explains it.
    if !reader.renames.is_empty() {
        reader = Reader::new(layout, game, report, reader.renames)?;
        reader.read()?;
    }
    reader.finish(purpose)
}

impl<'a> Reader<'a> {
    fn new(
        layout: &'a Layout,
        game: &'a View,
        report: Option<&str>,
        renames: BTreeMap<String, String>,
    ) -> Result<Self> {
        let terms = Terms { game, book: game.rulebook()?, legend: &layout.legend };
        let book = terms.book.clone();
        let reports = || book.reports.iter().filter(|report| !report.draft && report.by.status.authority);
        let remit = game.remit()?;
        let kept: BTreeSet<&str> = reports()
            .filter(|report| remit.as_ref().is_some_and(|remit| remit.covers(&report.by)))
            .map(|report| &*report.office)
            .collect();
        let usual = |wanted: &dyn Fn(&str) -> bool| {
            reports()
                .filter(|report| wanted(&report.office))
                .min_by_key(|report| (!report.ratifies, !report.weekly))
        };
        let titled =
            || layout.titles().into_iter().find_map(|(_, title)| usual(&|office| mentions(title, office)));
        let offices = game.members(OFFICE)?;
        let is_anothers =
            layout.titles().iter().any(|(_, title)| offices.iter().any(|office| mentions(title, office)));
        let own = match report {
            Some(name) => book.report(name),
            None => {
                titled().or_else(|| usual(&|office| !is_anothers && kept.len() == 1 && kept.contains(office)))
            }
        };
        let is_titled = own.is_some_and(|own| {
            layout.titles().iter().any(|(_, title)| mentions(title, &own.office) && mentions(title, "report"))
        });
        let untagged = layout.page.subject.rsplit(']').next().unwrap_or_default();
        let has_plain_subject = terms.topic(untagged)?.is_some();
        let account = Account {
            has_plain_subject,
            report: own.map(|own| own.name.clone()),
            date: layout.date(),
            is_titled,
            ..Account::default()
        };
        let (named, stated, listed, rest, marked, asides, checks, offered) = Default::default();
        Ok(Self {
            layout,
            roster_keeper: book.classes.get(PLAYER).map(|class| class.by.id.clone()),
            sole: own.and_then(|own| terms.sole_thing(&own.by.id)),
            terms,
            renames,
            named,
            stated,
            weight: 0,
            listed,
            rest,
            marked,
            asides,
            checks,
            offered,
            plainly_listed: BTreeSet::new(),
            account,
        })
    }

    fn read(&mut self) -> Result<()> {
        let (layout, mut unused) = (self.layout, Vec::new());
        let quoted = self.take_texts()?;
        let mut blocks = Vec::new();
        for (place, block) in
            layout.blocks.iter().enumerate().filter(|(_, block)| !quoted.contains(block.lines.start()))
        {
            blocks.push((
                place,
                block,
                self.section(place, block)?.is_some_and(|section| section.is_foreign),
            ));
        }
        // A table under an unknown heading counts only for what no plainer one gives.
        blocks.sort_by_key(|(_, block, is_foreign)| *is_foreign && matches!(block.shape, Shape::Table(_)));
        for (place, block, is_foreign) in blocks {
            if layout.is_part_of_act(block) {
                self.offer(block);
                unused.push((block, "what may be a part of an act".into()));
                continue;
            }
            let listed = self.listed.len();
            let Some(section) = self.section(place, block)? else {
                let is_own_voice = matches!(&block.shape, Shape::Prose(text) if text.starts_with("I "));
                self.account.own_lines.extend(block.lines.clone().filter(|_| !is_own_voice));
                self.offer(block);
                unused.push((block, "what is not the present state".to_owned()));
                continue;
            };
            let taken = match &block.shape {
                Shape::Table(table) => self.read_table(block, table, &section)?,
                Shape::Items(items) => self
                    .read_items(block, items, &section)?
                    .then_some(())
                    .ok_or_else(|| self.quotation(block)),
                Shape::Prose(text) => {
                    self.read_prose(block, text, &section)?.then_some(()).ok_or_else(|| "text".into())
                }
                Shape::Notes => continue,
            };
            let more = self.listed.iter().skip(listed).filter(|_| !is_foreign);
            self.plainly_listed.extend(more.map(|thing| thing.name().to_owned()));
            match taken {
                Ok(()) => self
                    .account
                    .own_lines
                    .extend(block.lines.clone().chain(block.headings.iter().map(|heading| heading.line))),
                Err(what) => {
                    self.offer(block);
                    unused.push((block, what));
                }
            }
        }
        unused.sort_by_key(|(block, _)| *block.lines.start());
        self.name_unused(unused);
        if layout.page.lines.len() > MOST_LINES {
            self.account.has_gap = true;
            self.account.left_out.push(Remark::on(
                MOST_LINES + 1..=layout.page.lines.len(),
                "more lines than a report can have",
            ));
        }
        Ok(())
    }

    fn quotation(&self, block: &Block) -> String {
        let first = crate::words::text::one_line(self.layout.line(*block.lines.start()));
        format!(
            "\"{}\"{}",
            crate::words::text::shorten(&first, 40),
            if block.lines.clone().count() > 1 { " and the like" } else { "" }
        )
    }

    /// Nothing if it tells of another time.
    fn section(&self, place: usize, block: &Block) -> Result<Option<Section>> {
        let mut section = Section { is_plain: true, presumed: self.sole.clone(), ..Section::default() };
        let titles = self.layout.titles();
        for heading in &block.headings {
            let is_title = titles.iter().take(3).any(|(line, _)| *line == heading.line);
            let is_name = self.known(&heading.text)?.is_some()
                && block.headings.last().is_some_and(|last| last.line == heading.line);
            if !is_name && self.terms.is_of_other_time(&heading.text)? {
                return Ok(None);
            }
            section.outer = section.topic.thing.clone().or(self.sole.clone()).filter(|_| !section.is_foreign);
            match self.terms.topic(&heading.text)? {
                Some(topic) => {
                    section.topic = topic.within(&section.topic);
                    (section.is_plain, section.is_foreign, section.owner) = (true, false, None);
                }
                // A title is often a joke.
                None if is_title
                    && self.layout.blocks.iter().take(place).all(|above| {
                        matches!(above.shape, Shape::Prose(_))
                            || above.headings.len() <= block.headings.len()
                                && above.lines.end() < &heading.line
                            || above.headings.last().is_some_and(|own| own.line == heading.line)
                    })
                    && !heading.is_label()
                    && titles
                        .iter()
                        .find(|(line, _)| *line > 0)
                        .is_some_and(|(line, _)| heading.line <= line + 2) => {}
                None => {
                    (section.is_plain, section.is_foreign, section.owner) =
                        (false, true, Some(heading.clone()))
                }
            }
            let is_of_kinds = words_of(&heading.text)
                .iter()
                .any(|word| terms::common(word) == Some(Common::Kind) && !word.starts_with("asset"));
            section.presumed.take_if(|thing| is_of_kinds && !matches!(thing, Thing::Family(_)));
            section.title = Some(heading.text.clone());
        }
        let has_like_heading = |other: &&Block| {
            other.lines != block.lines
                && matches!(other.shape, Shape::Items(_))
                && other.headings.len() == block.headings.len()
                && other.headings.last().map(|heading| heading.line)
                    != block.headings.last().map(|heading| heading.line)
        };
        section.is_one_of_many = self
            .layout
            .blocks
            .iter()
            .skip(place.saturating_sub(1))
            .take(3)
            .any(|other| has_like_heading(&other));
        let above = place.checked_sub(1).and_then(|place| self.layout.blocks.get(place));
        section.is_first =
            block.headings.last().is_some_and(|own| above.is_none_or(|above| *above.lines.end() < own.line));
        Ok(Some(section))
    }

    /// One remark for each run of blocks under a heading.
    fn name_unused(&mut self, unused: Vec<(&Block, String)>) {
        let title = |block: &Block| {
            block
                .headings
                .iter()
                .rfind(|heading| !heading.is_label())
                .or(block.headings.last())
                .map(|heading| (heading.line, heading.text.clone()))
        };
        let titles = self.layout.titles();
        let is_title = |block: &Block| {
            matches!(block.shape, Shape::Prose(_))
                && block.lines.clone().all(|line| titles.iter().any(|(own, _)| *own == line))
        };
        let unused: Vec<_> = unused.into_iter().filter(|(block, _)| !is_title(block)).collect();
        let is_between = |one: &Block, next: &Block| {
            self.account
                .understood
                .iter()
                .any(|remark| (one.lines.end()..next.lines.start()).contains(&remark.lines.start()))
        };
        let mut remarks = Vec::new();
        for run in unused.chunk_by(|(one, what), (next, other)| {
            (title(one) == title(next) || what == other && what.ends_with("present state"))
                && !is_between(one, next)
        }) {
            let (Some((first, _)), Some((last, _))) = (run.first(), run.last()) else { continue };
            let mut whats: Vec<&str> = Vec::new();
            for (_, what) in run {
                whats.extend((!whats.contains(&what.as_str()) && whats.len() < 3).then_some(what.as_str()));
            }
            let under = title(first).map(|(_, text)| format!("under \"{text}\", ")).unwrap_or_default();
            remarks.push(Remark::on(
                *first.lines.start()..=*last.lines.end(),
                format!("{under}{}", whats.join("; ")),
            ));
        }
        let has_blocks = |heading: &&Heading| {
            self.layout.blocks.iter().any(|block| block.headings.iter().any(|own| own.line == heading.line))
        };
        let is_told = |line: usize| {
            self.account.own_lines.contains(&line)
                || remarks.iter().any(|remark| remark.lines.contains(&line))
                || titles.iter().any(|(own, _)| *own == line)
        };
        let bare =
            self.layout.headings.iter().filter(|heading| !is_told(heading.line) && !has_blocks(heading));
        let bare: Vec<Remark> =
            bare.map(|heading| Remark::at(heading.line, format!("\"{}\"", heading.text))).collect();
        self.account.left_out.extend(remarks.into_iter().chain(bare));
    }

    fn understand(&mut self, block: &Block, what: String) {
        let under = block
            .headings
            .iter()
            .rfind(|heading| !heading.is_label())
            .map(|heading| format!("under \"{}\", ", heading.text));
        let text = format!("{}{what}", under.unwrap_or_default());
        let first = block
            .headings
            .last()
            .filter(|heading| heading.is_label())
            .map_or(*block.lines.start(), |heading| heading.line);
        match self.account.understood.last_mut() {
            Some(last) if last.text == text && text.ends_with("owner has") => {
                last.lines = *last.lines.start()..=*block.lines.end()
            }
            _ => self.account.understood.push(Remark::on(first..=*block.lines.end(), text)),
        }
    }

    fn leave(&mut self, line: usize, what: String) {
        self.account.left_out.push(Remark::at(line, what));
    }

    /// For a part of a list, which is then not whole.
    fn leave_gap(&mut self, line: usize, what: String) {
        self.account.has_gap = true;
        self.leave(line, what);
    }

    fn warn(&mut self, line: usize, text: String) {
        self.account.warnings.push(Remark::at(line, text));
    }
}

/// Whether a text has a name in it as whole words.
pub fn mentions(text: &str, name: &str) -> bool {
    let (text, name) = (words_of(&text.replace(['[', ']'], " ")), words_of(&name.replace(['[', ']'], " ")));
    !name.is_empty() && text.windows(name.len()).any(|run| run == name)
}
