//! Makes orders of what has been read: first the names, then their switches, then what they own.

use super::names::{Named, Role};
use super::terms::{Thing, found};
use super::{Reader, Use, Value};
use crate::game::{CONTRACT, Entrant, Opening, Order, PERSON, PLAYER, Standing};
use crate::offices::reports::account::{Account, Statement};
use crate::words::names::{fold, listed, suggestion};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

fn order_of(holder: &str, thing: &Thing, value: &Value) -> Order {
    match value {
        Value::Count(count) if !matches!(thing, Thing::Switch(_)) => Order::Open(Opening::Balance {
            owner: holder.into(),
            asset: thing.name().into(),
            count: i64::try_from(*count).unwrap_or(i64::MAX),
        }),
        _ => Order::Set { holder: holder.into(), switch: thing.name().into(), value: value.to_string() },
    }
}

impl Reader<'_> {
    pub(super) fn finish(mut self, purpose: Use) -> Result<Account> {
        self.settle_contacts();
        self.settle_marks();
        let is_roster_whole = self.check() && !self.account.has_gap;
        self.settle_report();
        self.leave_others_records();
        let items = self.items();
        self.account.has_roster = self.named.values().any(|named| named.role == Role::Player);
        let mut named: Vec<Named> = self.named.values().cloned().collect();
        named.sort_by_key(|named| named.line);
        let players = self.terms.game.members(PLAYER)?;
        self.warn_of_strangers(&named, &players, purpose);
        for named in &named {
            let statement = self.introduction(named, purpose)?;
            self.account.statements.extend(statement);
        }
        for (line, thing, count) in std::mem::take(&mut self.rest) {
            let others: Vec<&String> = players
                .iter()
                .filter(|player| !self.stated.contains_key(&((*player).clone(), thing.name().into())))
                .collect();
            let value = if matches!(thing, Thing::Switch(_)) {
                Value::Words(count.to_string())
            } else {
                Value::Count(count)
            };
            others.into_iter().for_each(|player| self.state(line, player, thing.clone(), value.clone()));
        }
        // A contract may set a date or a flag when a holder or a standing changes, so those come after.
        let mut stated: Vec<_> = self.stated.iter().collect();
        stated.sort_by_key(|(_, stated)| (!matches!(&stated.thing, Thing::Switch(switch) if !["time", "flag"].contains(&switch.value_type())), stated.line));
        for ((holder, _), stated) in stated {
            let statement = Statement {
                is_new: false,
                line: stated.line,
                order: order_of(holder, &stated.thing, &stated.value),
                keeper: Some(stated.thing.keeper().into()),
            };
            match &stated.thing {
                Thing::Switch(switch) if switch.derived.is_some() => self.account.derived.push(statement),
                _ => self.account.statements.push(statement),
            }
        }
        self.account.statements.extend(items);
        if !self.account.has_gap {
            self.omit_holdings()?;
        }
        if self.account.has_roster {
            self.omit_players(&players, is_roster_whole);
        }
        Ok(self.account)
    }

    /// A list of addresses is the roster if there is no other.
    fn settle_contacts(&mut self) {
        let has_roster = self.named.values().any(|named| named.role == Role::Player);
        let mut unlisted = Vec::new();
        for named in self.named.values_mut().filter(|named| named.role == Role::Contact) {
            named.role = if has_roster { Role::Person } else { Role::Player };
            unlisted.extend(has_roster.then(|| (named.line, named.name.clone())));
        }
        for (line, name) in unlisted {
            self.warn(
                line,
                format!("{name} is here, but in no list of who plays, so e is not made a player"),
            );
        }
    }

    /// Where a mark in some rows stands for a flag, the other rows of that table lack it.
    fn settle_marks(&mut self) {
        let marked = std::mem::take(&mut self.marked);
        for table in self.layout.tables() {
            let Some((_, flag)) =
                marked.iter().find(|(line, _)| table.rows.iter().any(|row| row.line == *line))
            else {
                continue;
            };
            for row in &table.rows {
                let is_own = |stated: &super::Stated| {
                    stated.line == row.line
                        && matches!(&stated.thing, Thing::Switch(switch) if switch.of == flag.of)
                };
                let Some(holder) = self
                    .stated
                    .iter()
                    .find(|(_, stated)| is_own(stated))
                    .map(|((holder, _), _)| holder.clone())
                else {
                    continue;
                };
                let is_vacant = self.stated.values().any(|stated| {
                    is_own(stated)
                        && stated.value == Value::Words("nothing".into())
                        && matches!(&stated.thing, Thing::Switch(switch) if switch.value_type() == PLAYER)
                });
                let is_marked = marked.iter().any(|(line, _)| *line == row.line);
                if is_marked || !is_vacant {
                    self.state(
                        row.line,
                        &holder,
                        Thing::Switch(flag.clone()),
                        Value::Words(if is_marked { "yes" } else { "no" }.into()),
                    );
                }
            }
        }
    }

    /// A report is that of the office which keeps most of what it states.
    fn settle_report(&mut self) {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let listed = self
            .named
            .values()
            .filter(|named| named.role == Role::Player)
            .filter_map(|_| self.roster_keeper.as_deref());
        for keeper in self.stated.values().map(|stated| stated.thing.keeper()).chain(listed) {
            *counts.entry(keeper).or_default() += 1;
        }
        let book = &self.terms.book;
        let own = self.account.report.as_ref().and_then(|name| book.report(name));
        let is_stated =
            self.account.is_titled || own.is_some_and(|report| counts.contains_key(&*report.by.id));
        if let Some((keeper, _)) = counts.into_iter().max_by_key(|(_, count)| *count).filter(|_| !is_stated) {
            let own = book
                .reports
                .iter()
                .filter(|report| report.by.id == keeper && !report.draft)
                .min_by_key(|report| !report.weekly);
            self.account.report = own.map(|report| report.name.clone());
        }
    }

    /// Only an office's own report is its word. Any may say who plays.
    fn leave_others_records(&mut self) {
        let book = self.terms.book.clone();
        let Some(office) =
            self.account.report.as_ref().and_then(|name| book.report(name)).map(|report| &report.office)
        else {
            return;
        };
        let roster_keeper = self.roster_keeper.clone();
        let is_others = |thing: &Thing| {
            let mut keepers = book.reports.iter().filter(|report| report.by.id == thing.keeper());
            keepers.clone().next().is_some()
                && !keepers.any(|report| report.office == *office)
                && Some(thing.keeper()) != roster_keeper.as_deref()
        };
        self.listed.retain(|thing| !is_others(thing));
        let mut others: Vec<_> = self
            .stated
            .extract_if(.., |_, stated| is_others(&stated.thing))
            .map(|((_, name), stated)| (name, stated.line))
            .collect();
        others.sort();
        others.dedup_by_key(|(name, _)| name.clone());
        for (name, line) in others {
            self.leave(line, format!("what it says of {name}, which is not the {office}'s to keep"));
        }
    }

    /// Those that were offered, if the report's contract listens for any.
    fn items(&mut self) -> Vec<Statement> {
        let (book, mut items) = (&self.terms.book, std::mem::take(&mut self.account.statements));
        let report = self.account.report.as_ref().and_then(|name| book.report(name));
        let Some(report) = report.filter(|report| self.listens(&report.office)) else { return Vec::new() };
        // A labelled text comes first, since its row in a table may be cut short.
        let is_text = |order: &Order| matches!(order, Order::Open(Opening::Item(item)) if !item.fields.is_empty() && !item.text.is_empty());
        items.sort_by_key(|statement| (!is_text(&statement.order), statement.line));
        for statement in &mut items {
            statement.keeper = Some(report.by.id.clone());
            if let Order::Open(Opening::Item(item)) = &mut statement.order {
                item.office = report.office.clone();
            }
        }
        items
    }

    fn listens(&self, office: &str) -> bool {
        let book = &self.terms.book;
        let is_offices =
            |id: &String| book.reports.iter().any(|report| report.by.id == *id && report.office == office);
        book.listeners.iter().any(|listener| listener.event == Opening::ITEM && is_offices(&listener.by.id))
    }

    fn warn_of_strangers(&mut self, named: &[Named], players: &[String], purpose: Use) {
        let is_stranger =
            |named: &&Named| !named.is_known && matches!(named.role, Role::Presumed | Role::Officer);
        for stranger in named.iter().filter(is_stranger).filter(|_| purpose == Use::Load && players.len() > 1)
        {
            let unnamed = players.iter().filter(|player| !self.is_named(player));
            let like = unnamed
                .clone()
                .find(|player| is_like(player, &stranger.name))
                .map(|player| format!("; is e {player}?"));
            self.warn(
                stranger.line,
                format!(
                    "{} is not on the roster, and is taken for a new player{}",
                    stranger.name,
                    like.unwrap_or_default()
                ),
            );
        }
    }

    /// The order that makes a holder what the report says, unless it is so already.
    fn introduction(&self, named: &Named, purpose: Use) -> Result<Option<Statement>> {
        let (game, Named { name, line, aliases, addresses, role, .. }) = (self.terms.game, named.clone());
        let statement = |opening, keeper| {
            Some(Statement { is_new: !named.is_known, line, order: Order::Open(opening), keeper })
        };
        if let Role::Member(class) = role {
            let keeper = self.terms.book.classes.get(&class).map(|class| class.by.id.clone());
            return Ok(statement(Opening::Member { name, class, aliases }, keeper)
                .filter(|_| !named.is_known || !named.aliases.is_empty()));
        }
        let is_person = if named.is_known { game.is(&name, PERSON)? } else { role != Role::Contract };
        if !is_person {
            let entrant = Entrant {
                name: name.clone(),
                aliases,
                standing: Some(Standing::Contract),
                ..Entrant::default()
            };
            let is_needed = !named.is_known || !named.aliases.is_empty() && game.is(&name, CONTRACT)?;
            return Ok(statement(Opening::Entrant(entrant), None).filter(|_| is_needed));
        }
        let is_player = game.is(&name, PLAYER)?;
        let plays = match role {
            Role::Player => true,
            Role::Former => {
                is_player
                    && self
                        .account
                        .report
                        .as_ref()
                        .and_then(|name| self.terms.book.report(name))
                        .is_some_and(|report| Some(&report.by.id) != self.roster_keeper.as_ref())
            }
            Role::Officer => is_player || purpose == Use::Load || !named.is_known,
            Role::Presumed => {
                is_player || purpose == Use::Load && (!named.is_known || game.addresses_of(&name)?.is_empty())
            }
            _ => is_player,
        };
        let standing = match (plays, is_player) {
            (true, true) => None,
            (true, false) => Some(Standing::Active),
            (false, _) => Some(Standing::Former),
        };
        let is_rosters = matches!(role, Role::Player | Role::Former) || !addresses.is_empty();
        let is_needed = is_rosters || !named.is_known || plays != is_player || !aliases.is_empty();
        let entrant = Entrant { name, aliases, addresses, standing, awaited: false };
        Ok(statement(Opening::Entrant(entrant), self.roster_keeper.clone().filter(|_| is_rosters))
            .filter(|_| is_needed))
    }

    /// Whoever is left out of a list of holdings has none.
    fn omit_holdings(&mut self) -> Result<()> {
        let (game, mut seen) = (self.terms.game, BTreeSet::new());
        for thing in &self.listed {
            let mut owned = Vec::new();
            match thing {
                _ if !seen.insert((thing.name().to_owned(), String::new())) => {}
                Thing::Switch(switch)
                    if thing.is_counted() && switch.derived.is_none() && self.terms.fits(switch, PERSON) =>
                {
                    owned.extend(
                        game.flipped(switch)?
                            .into_iter()
                            .map(|holder| (holder, thing.clone(), Value::Words("nothing".into()))),
                    );
                }
                Thing::Switch(_) => {}
                Thing::Asset(_, family) | Thing::Family(family) => {
                    let holdings = found(Ok(game.owners(thing.name())?))?.unwrap_or_default();
                    owned.extend(holdings.into_iter().map(|holding| {
                        (holding.owner, Thing::Asset(holding.asset, family.clone()), Value::Count(0))
                    }));
                }
            }
            for (holder, thing, value) in owned {
                let key = (holder.clone(), thing.name().to_owned());
                if !self.stated.contains_key(&key) && seen.insert(key) {
                    self.account.omissions.push(Statement {
                        is_new: false,
                        line: 0,
                        order: order_of(&holder, &thing, &value),
                        keeper: Some(thing.keeper().into()),
                    });
                }
            }
        }
        Ok(())
    }

    /// Whoever is left out of the roster does not play, unless the roster may be a part, or have em under another name.
    fn omit_players(&mut self, players: &[String], is_whole: bool) {
        let absent: Vec<&String> = players.iter().filter(|player| !self.is_named(player)).collect();
        let is_whole = is_whole && absent.len() * 2 <= players.len();
        let mut doubted = Vec::new();
        for player in absent {
            let is_renamed = self.named.values().any(|named| !named.is_known && is_like(player, &named.name));
            if is_whole && !is_renamed {
                let entrant =
                    Entrant { name: player.clone(), standing: Some(Standing::Former), ..Entrant::default() };
                self.account.omissions.push(Statement {
                    is_new: false,
                    line: 0,
                    order: Order::Open(Opening::Entrant(entrant)),
                    keeper: self.roster_keeper.clone(),
                });
            } else {
                doubted.push(player.clone());
            }
        }
        if !doubted.is_empty() {
            self.warn(0, format!("The game has {} as playing, and the report does not. Its list may be a part, or use other names, so nobody is deregistered for that.", listed(&doubted, "and")));
        }
    }
}

fn is_like(one: &str, other: &str) -> bool {
    let (one, other) = (fold(one), fold(other));
    let has = |long: &str, short: &str| short.len() > 2 && long.contains(short);
    has(&one, &other) || has(&other, &one) || one.len() > 3 && !suggestion(&one, [other.as_str()]).is_empty()
}
