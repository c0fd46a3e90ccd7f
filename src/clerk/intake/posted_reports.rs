//! Knows an officer's report in a post, by its sender and its subject or heading, and parts it from the acts beside it.

use crate::clerk::arrival::Arrival;
use crate::clerk::books::ActFinder;
use crate::contract::Tag;
use crate::game::{OFFICE, OFFICEHOLDER, Opening, Order};
use crate::mail::{Body, Line};
use crate::offices::reports::{self, Account, Layout, Page, Shape, Use, mentions};
use crate::reading::{Parse, Reading};
use crate::store::mail::Class;
use crate::store::publications;
use crate::words::text::{indent_of, one_line};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A report's heading is among the first lines, below any acts.
const NEAR_TOP: usize = 40;
/// In lines. Anyone can post, and reading a layout is charged to no budget.
const LONGEST_FROM_OTHERS: usize = 300;
const LONGEST_HEADING: usize = 12;

pub struct PostedReport {
    pub office: String,
    pub sender: String,
    /// The game keeps this office's records itself.
    pub is_kept: bool,
    /// It has only what the office keeps. Absent if that is nothing, or the report is a draft or a history.
    pub account: Option<Account>,
    pub layout: Layout,
    /// It is no draft.
    pub is_published: bool,
    pub is_monthly: bool,
    /// The lines that are no acts, counting from 1.
    own_lines: BTreeSet<usize>,
    /// The first-person text inside a report whose parts are not understood. It may be quoting someone.
    doubtful: String,
}

impl PostedReport {
    pub fn remove_from(&self, body: &mut Body) {
        let lines = (1..).zip(&mut body.lines).filter(|(number, _)| self.own_lines.contains(number));
        lines.for_each(|(_, line)| line.text.clear());
    }

    pub fn doubt(&self, readings: &mut Vec<Reading>) {
        // An unclear line with no "I" is a part of the report, such as its title.
        readings.retain(|reading| {
            reading.doubt.is_none()
                || reading
                    .text
                    .split(|c: char| !c.is_alphanumeric())
                    .any(|word| word.eq_ignore_ascii_case("i"))
        });
        for reading in readings.iter_mut().filter(|reading| self.doubtful.contains(&one_line(&reading.text)))
        {
            reading.doubt.get_or_insert_with(|| {
                format!("it stands inside the {}'s report, and may be a part of that", self.office)
            });
        }
    }
}

owner!(PostedReports { config, store, game, act_finder: ActFinder });

impl PostedReports<'_> {
    pub fn report_in(&self, Arrival { mail, letter, forum, .. }: &Arrival) -> Result<Option<PostedReport>> {
        let book = self.game.rulebook()?;
        let fresh =
            letter.body.lines.iter().filter(|line| line.depth == 0 && !line.text.is_empty()).take(NEAR_TOP);
        let is_heading = |line: &&str| {
            !line.ends_with(['.', '?']) && line.split_whitespace().nth(LONGEST_HEADING).is_none()
        };
        let headings = [letter.subject.as_str()]
            .into_iter()
            .chain(fresh.map(|line| line.text.as_str()).filter(is_heading));
        let headings: Vec<String> = headings.map(str::to_lowercase).collect();
        let says_report = |heading: &String| {
            heading.contains("report")
                && !["last", "previous", "next"].iter().any(|word| heading.contains(word))
        };
        let titled = || {
            book.reports.iter().filter(|report| {
                let title = report.title.to_lowercase();
                !report.draft && headings.iter().take(6).any(|heading| heading.contains(&title))
            })
        };
        let may_be =
            headings.iter().any(says_report) || letter.subject.contains('[') || titled().next().is_some();
        let is_public = matches!(mail.class, Class::Public | Class::Direct)
            && forum.is_some_and(|forum| forum.nomic == book.home());
        let Some(sender) =
            (may_be && is_public).then(|| self.game.person_at(&mail.address)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let is_tagged = |office: &str| {
            headings.first().is_some_and(|subject| subject.contains(&format!("[{}]", office.to_lowercase())))
        };
        let is_called = |office: &str| {
            headings.iter().any(|heading| says_report(heading) && mentions(heading, office))
                || is_tagged(office) && headings.iter().any(says_report)
        };
        let mut offices = self.game.members(OFFICE)?;
        offices.extend(book.reports.iter().map(|report| report.office.clone()));
        let mut named = Vec::new();
        for office in offices {
            let is_holders = self.is_holder(&sender, &mail.address, &office)?;
            let is_own_title = is_holders
                && (titled().any(|report| report.office == office) || headings.iter().any(says_report));
            let strength = [is_called(&office), is_tagged(&office), is_own_title].iter().position(|is| *is);
            named.extend(strength.map(|strength| (!is_holders, strength, office)));
        }
        named.retain(|(is_others, ..)| !is_others || letter.body.lines.len() <= LONGEST_FROM_OTHERS);
        named.sort_by_key(|(is_others, strength, _)| (*strength == 2, *is_others, *strength));
        let Some((_, strength, office)) = named.first().cloned() else { return Ok(None) };
        let layout = Layout::of(Page {
            message_id: Some(mail.message_id.clone()),
            ..Page::of_mail(&letter.subject, &letter.body)
        });
        let own = book
            .reports
            .iter()
            .filter(|report| report.office == office && !report.draft)
            .min_by_key(|report| !report.weekly);
        let mut account =
            reports::read(&layout, self.game, own.map(|report| report.name.as_str()), Use::Follow)?;
        let stated = account.report.as_ref().and_then(|name| book.report(name));
        let stated = stated.filter(|report| {
            named.iter().any(|(_, other, office)| *office == report.office && (*other < 2 || strength == 2))
        });
        stated.iter().for_each(|report| account.keep_only(&report.by.id));
        let has_state = stated.is_some()
            && account.statements.iter().any(|statement| {
                statement.keeper.is_some() && !matches!(statement.order, Order::Open(Opening::Item(_)))
            });
        let has_parts =
            layout.tables().next().is_some() || layout.headings.len() > 1 || !account.own_lines.is_empty();
        // An officer puts the office's tag on eir notices too.
        let is_said = strength != 1
            || account.date.is_some()
            || account.has_plain_subject
            || titled().any(|report| report.office == office);
        if !(has_state && is_said || strength == 0 && has_parts) {
            return Ok(None);
        }
        let office = stated.filter(|_| has_state).map_or(office, |report| report.office.clone());
        let says = |word: &str| headings.iter().take(4).any(|heading| mentions(heading, word));
        let (is_monthly, is_draft) =
            (says("monthly") && !says("weekly"), says("draft") || says("unofficial"));
        let is_history = is_monthly && stated.is_some_and(|report| report.weekly && report.every.is_none());
        let is_present = stated.is_some() && !account.statements.is_empty() && !is_draft && !is_history;
        let (mut own_lines, inner) = parted(&layout, &account);
        let mut doubtful = if has_state { String::new() } else { inner };
        if let Some(start) = self.notice_line(&mail.address, &letter.body, &own_lines)? {
            if strength != 0 {
                return Ok(None);
            }
            // What follows a notice is for that act to read, and none of the report's lines there may act.
            let below = own_lines.split_off(&start).into_iter().map(|line| layout.line(line));
            doubtful = one_line(&below.collect::<Vec<_>>().join(" "));
        }
        let remit = self.game.remit()?;
        Ok(Some(PostedReport {
            is_kept: stated.is_some_and(|report| remit.is_none_or(|remit| remit.covers(&report.by))),
            doubtful,
            account: is_present.then_some(account),
            is_published: !is_draft,
            is_monthly,
            office,
            sender,
            layout,
            own_lines,
        }))
    }

    /// Whether the sender holds an office, or is this game's officer and the game keeps that office.
    pub fn is_holder(&self, sender: &str, address: &str, office: &str) -> Result<bool> {
        if let Some(switch) = self.game.switch_of(office, OFFICEHOLDER)?
            && self.game.value(office, &switch).is_ok_and(|holder| holder == sender)
        {
            return Ok(true);
        }
        let is_officer = address == self.config.officer
            || self.game.person_at(&self.config.officer)?.as_deref() == Some(sender);
        let Some(remit) = is_officer.then(|| self.game.remit()).transpose()?.flatten() else {
            return Ok(false);
        };
        Ok(self
            .game
            .rulebook()?
            .reports
            .iter()
            .any(|report| report.office == office && remit.covers(&report.by)))
    }

    /// The report by a person that a claim of error is against, where its thread is older than the game.
    pub fn report_doubted(&self, subject: &str, claim: &str) -> Result<Option<i64>> {
        let (book, remit, words) = (self.game.rulebook()?, self.game.remit()?, format!("{subject} {claim}"));
        let mut named = self.game.members(OFFICE)?;
        named.retain(|office| mentions(&words, office));
        let mut meant = Vec::new();
        for report in &book.reports {
            let latest = publications::latest(self.store, &report.name, self.game.now())?;
            let Some(latest) = latest.filter(|latest| latest.purpose.is_none()) else { continue };
            let is_about_its_things =
                named.is_empty() && remit.as_ref().is_some_and(|remit| remit.is_mentioned_in(claim));
            if mentions(subject, &latest.subject) || named == [report.office.as_str()] || is_about_its_things
            {
                meant.push(latest.entry);
            }
        }
        Ok(meant.pop().filter(|_| meant.is_empty()))
    }

    /// The first line of the first paragraph, outside the report's own lines, that is a notice such as a distribution.
    fn notice_line(&self, sender: &str, body: &Body, own_lines: &BTreeSet<usize>) -> Result<Option<usize>> {
        let book = self.game.rulebook()?;
        let is_notice = |parse: &Parse| {
            book.actions.by_id.get(&parse.verb).is_some_and(|verb| verb.tags.contains(&Tag::Notice))
        };
        let lines: Vec<(usize, &Line)> = (1..).zip(&body.lines).collect();
        let is_gap = |(number, line): &(usize, &Line)| {
            line.depth > 0 || line.text.trim().is_empty() || own_lines.contains(number)
        };
        for paragraph in lines.split(is_gap).filter(|lines| !lines.is_empty()).take(NEAR_TOP) {
            let part = Body { lines: paragraph.iter().map(|(_, line)| (*line).clone()).collect() };
            let readings = self.act_finder.readings(sender, &part)?.unwrap_or_default();
            if readings.iter().flat_map(|reading| &reading.parses).any(is_notice) {
                return Ok(paragraph.first().map(|(number, _)| *number));
            }
        }
        Ok(None)
    }
}

/// The report's own lines, and what is left between the first and the last of them: text in its sender's own voice.
fn parted(layout: &Layout, account: &Account) -> (BTreeSet<usize>, String) {
    let is_own_voice = |lines: &RangeInclusive<usize>| {
        let text = lines.clone().map(|line| layout.line(line)).collect::<Vec<_>>().join(" ");
        text.split(|c: char| !c.is_alphanumeric())
            .any(|word| word == "I" || ["hereby", "coe"].contains(&word.to_lowercase().as_str()))
    };
    let mut own = account.own_lines.clone();
    let laid_out = layout.blocks.iter().filter(|block| {
        matches!(block.shape, Shape::Table(_) | Shape::Notes)
            && !is_own_voice(&block.lines)
            && !layout.is_part_of_act(block)
    });
    own.extend(laid_out.flat_map(|block| block.lines.clone()));
    own.extend(
        layout
            .headings
            .iter()
            .filter(|heading| !heading.is_label())
            .map(|heading| heading.line)
            .filter(|line| !layout.line(*line).ends_with(':') && !is_own_voice(&(*line..=*line))),
    );
    let (Some(&first), Some(&last)) = (own.first(), own.last()) else { return (own, String::new()) };
    let margin = own
        .iter()
        .map(|line| layout.line(*line))
        .filter(|line| !line.is_empty())
        .map(indent_of)
        .min()
        .unwrap_or(0);
    let (mut inner, mut spoken, mut is_introduced) = (String::new(), BTreeSet::new(), false);
    let numbers: Vec<usize> = (first..=last).collect();
    // A paragraph runs on from an act's own lines to a list or a block that it introduces.
    for paragraph in numbers.split(|line| layout.line(*line).is_empty() || own.contains(line)) {
        let (Some(&start), Some(&end)) = (paragraph.first(), paragraph.last()) else { continue };
        if is_introduced || is_own_voice(&(start..=end)) && indent_of(layout.line(start)) <= margin + 1 {
            spoken.extend(start..=end);
            inner += &format!(
                "{} ",
                one_line(&(start..=end).map(|line| layout.line(line)).collect::<Vec<_>>().join(" "))
            );
            is_introduced = layout.line(end).ends_with([':', '{']);
        }
    }
    own.extend((first..=last).filter(|line| !spoken.contains(line)));
    (own, inner)
}
