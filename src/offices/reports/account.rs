//! What a report says of a game, and what of it was not understood.

use super::Dated;
use crate::game::{Opening, Order, Standing, Step};
use crate::words::text;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// The name of the game's own report that it stands for.
    pub report: Option<String>,
    pub date: Option<Dated>,
    /// Each may name what those before it make.
    pub statements: Vec<Statement>,
    /// What it says by leaving out a holding or a player.
    pub omissions: Vec<Statement>,
    /// What it says of switches that are worked out, and so can only be compared.
    pub derived: Vec<Statement>,
    /// Its title says whose report it is.
    pub is_titled: bool,
    /// Its subject names nothing but what the game keeps, as "[Referee] Blots" does.
    pub has_plain_subject: bool,
    /// Whether it lists who plays.
    pub has_roster: bool,
    /// A row of one of its lists is left out.
    pub has_gap: bool,
    pub understood: Vec<Remark>,
    pub left_out: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// The lines of its tables, lists, history and quoted texts. None is an act.
    pub own_lines: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// 0 for what is said by leaving it out.
    pub line: usize,
    pub order: Order,
    /// The id of the contract that keeps what it is about. With none, it only makes a name that others need.
    pub keeper: Option<String>,
    /// It makes a holder.
    pub is_new: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// 0 for the whole report.
    pub lines: RangeInclusive<usize>,
    pub text: String,
    /// It is about whole blocks, and not one cell or note.
    pub is_passage: bool,
}

impl Account {
    /// All that can be compared with the game.
    pub fn all(&self) -> Vec<Statement> {
        [&self.statements[..], &self.derived, &self.omissions].concat()
    }

    /// Drops what it says of other contracts' records, and the names that only those need.
    pub fn keep_only(&mut self, keeper: &str) {
        for statements in [&mut self.statements, &mut self.omissions, &mut self.derived] {
            statements.retain(|statement| {
                statement.keeper.as_deref().is_none_or(|own| own == keeper) || statement.makes_name()
            });
        }
        for statement in self
            .statements
            .iter_mut()
            .filter(|statement| statement.keeper.as_deref().is_some_and(|own| own != keeper))
        {
            statement.keeper = None;
            if let Order::Open(Opening::Entrant(entrant)) = &mut statement.order {
                entrant.addresses.clear();
            }
        }
    }

    /// A contract has understood the item in a line. A heading's item is what starts just below it.
    pub fn take_up(&mut self, line: usize, what: String) {
        const BELOW_HEADING: usize = 3;
        let has_it = |remark: &Remark| {
            remark.is_passage
                && remark.lines.start().saturating_sub(BELOW_HEADING) <= line
                && line <= *remark.lines.end()
        };
        let place = self
            .left_out
            .iter()
            .position(|remark| has_it(remark) && remark.lines.contains(&line))
            .or(self.left_out.iter().position(has_it));
        if let Some(remark) = place.and_then(|place| self.left_out.get_mut(place)) {
            let under =
                remark.text.split_once("\", ").map(|(under, _)| format!("{under}\", ")).unwrap_or_default();
            remark.text = format!("{under}{THE_REST}");
        }
        self.left_out.retain(|remark| remark.text != THE_REST || *remark.lines.start() != line);
        self.understood.push(Remark::at(line, what));
    }

    /// Refuses a text that states nothing, unless it is plainly an office's report, which may well be empty.
    pub fn check_useful(&self, name: &str) -> Result<()> {
        let found = Remark::section("\nIt has", &self.left_out).unwrap_or_default();
        ensure!(
            self.is_titled || !self.statements.is_empty() || !self.derived.is_empty(),
            "{name} states nothing that this game keeps. Is it the report of an office that the game has?{found}"
        );
        Ok(())
    }
}

const THE_REST: &str = "whatever is not listed as understood";

impl Statement {
    /// The holder that it is about, and the switch or asset. That is empty for whether someone plays.
    pub fn subject(&self) -> (&str, &str) {
        match &self.order {
            Order::Set { holder, switch, .. } => (holder, switch),
            Order::Open(Opening::Balance { owner, asset, .. }) => (owner, asset),
            Order::Open(Opening::Entrant(entrant)) => (&entrant.name, ""),
            Order::Open(Opening::Member { name, .. }) => (name, ""),
            _ => ("", ""),
        }
    }

    /// Whether it only makes someone known, whatever else it says of em.
    fn makes_name(&self) -> bool {
        self.is_new && matches!(self.order, Order::Open(Opening::Entrant(_)))
    }

    /// What it did, in a sentence.
    pub fn wording(&self, step: &Step) -> String {
        let Order::Open(Opening::Entrant(entrant)) = &self.order else { return step.text.clone() };
        let what = match entrant.standing {
            Some(Standing::Former) if self.is_new => "is now known, and is no player",
            Some(Standing::Former) if entrant.addresses.is_empty() && entrant.aliases.is_empty() => {
                "is no longer a player"
            }
            Some(Standing::Contract) => "is a contract",
            Some(Standing::Active | Standing::Inactive) => "is a player",
            _ => "has another name or address",
        };
        let others = [&entrant.aliases[..], &entrant.addresses].concat();
        format!(
            "{} {what}{}.",
            entrant.name,
            if others.is_empty() { String::new() } else { format!(" ({})", others.join(", ")) }
        )
    }
}

impl Remark {
    pub fn at(line: usize, text: impl Into<String>) -> Self {
        Self { lines: line..=line, text: text.into(), is_passage: false }
    }

    pub fn on(lines: RangeInclusive<usize>, text: impl Into<String>) -> Self {
        Self { lines, text: text.into(), is_passage: true }
    }

    /// A heading with a list below it, or nothing.
    pub fn section(heading: &str, remarks: &[Self]) -> Option<String> {
        let mut remarks = remarks.to_vec();
        remarks.sort_by_key(|remark| (*remark.lines.start() == 0, *remark.lines.start()));
        let lines: Vec<String> = remarks
            .iter()
            .map(|remark| text::wrap(&text::printable(&remark.to_string()), "  ", "      "))
            .collect();
        (!lines.is_empty()).then(|| format!("{heading}:\n{}", lines.join("\n")))
    }
}

impl std::fmt::Display for Remark {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (*self.lines.start(), *self.lines.end()) {
            (0, _) => out.write_str(&self.text),
            (first, last) if first == last => write!(out, "Line {first}: {}", self.text),
            (first, last) => write!(out, "Lines {first}-{last}: {}", self.text),
        }
    }
}
