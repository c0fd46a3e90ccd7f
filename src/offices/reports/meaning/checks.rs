//! A report's own counts and totals, held against its rows. The rows win.

use super::names::Role;
use super::terms::{Thing, Topic};
use super::{Reader, Value};
use crate::game::{CONTRACT, PERSON};
use crate::offices::reports::layout::Block;
use crate::words::names::listed;

#[derive(Clone, Debug)]
pub enum Check {
    /// Of one thing or of all assets, among some holders or all.
    Sum { line: usize, total: u64, thing: Option<Thing>, holders: Option<Vec<String>> },
    /// How many there are of those whom a topic names.
    Heads { line: usize, total: u64, topic: Topic },
    /// How many rows there are under the heading in that line.
    Rows { line: usize, total: u64, rows: u64 },
}

impl Reader<'_> {
    pub(super) fn count_of(&mut self, line: usize, topic: &Topic, total: u64) {
        self.checks.push(Check::Heads { line, total, topic: topic.clone() });
    }

    /// The number in a heading such as "Active Players (14)".
    pub(super) fn count_under(
        &mut self,
        block: &Block,
        topic: &Topic,
        is_of_heads: bool,
        holders: &[String],
    ) {
        let Some((line, total)) =
            block.headings.last().and_then(|heading| Some((heading.line, heading.count?)))
        else {
            return;
        };
        let more = holders.len() as u64;
        match self
            .checks
            .iter_mut()
            .find(|check| matches!(check, Check::Rows { line: own, .. } if *own == line))
        {
            Some(Check::Rows { rows, .. }) => *rows += more,
            _ if is_of_heads || topic.names_holders() && topic.thing.is_none() => {
                self.checks.push(Check::Rows { line, total, rows: more })
            }
            _ => {}
        }
    }

    /// Gives whether the report's count of players is that of its roster.
    pub(super) fn check(&mut self) -> bool {
        let mut is_roster_whole = true;
        let asides = std::mem::take(&mut self.asides).into_iter();
        let sums = asides.map(|(line, holder, total)| Check::Sum {
            line,
            total,
            thing: None,
            holders: Some(vec![holder]),
        });
        for check in sums.chain(std::mem::take(&mut self.checks)) {
            let (line, total, found, what) = match check {
                Check::Rows { line, total, rows } => (line, total, rows, "the number of rows".into()),
                Check::Heads { line, total, topic } if let Some(heads) = self.heads(&topic) => {
                    let values = topic.values.iter().map(|(_, value)| format!("{} ", value.to_lowercase()));
                    (
                        line,
                        total,
                        heads,
                        format!(
                            "the number of {}{}s",
                            values.collect::<String>(),
                            topic.class.as_deref().unwrap_or("player")
                        ),
                    )
                }
                Check::Heads { .. } => continue,
                Check::Sum { line, total, thing, holders } => {
                    let what = match (&thing, holders.as_deref()) {
                        (Some(thing), _) => format!("the total for {}", thing.name()),
                        (None, holders) => {
                            format!("the total for {}", listed(holders.unwrap_or_default(), "and"))
                        }
                    };
                    let all = self.sum(thing.as_ref(), None);
                    // Below the last of several tables, a total may be of them all.
                    if thing.is_none() || all != total {
                        let sum = self.sum(thing.as_ref(), holders.as_deref());
                        self.contradict(line, &what, total, sum);
                    }
                    continue;
                }
            };
            is_roster_whole &= total <= found;
            self.contradict(line, &what, total, found);
        }
        is_roster_whole
    }

    fn contradict(&mut self, line: usize, what: &str, total: u64, found: u64) {
        if total != found {
            self.warn(line, format!("{what} is given as {total}, but the rows make it {found}"));
        }
    }

    fn sum(&self, thing: Option<&Thing>, holders: Option<&[String]>) -> u64 {
        let part = |((holder, name), stated): (&(String, String), &super::Stated)| {
            let is_meant = match (thing, &stated.thing) {
                (None, Thing::Asset(..)) => true,
                (Some(Thing::Family(family)), Thing::Asset(_, own)) => family.name == own.name,
                (thing, _) => thing.is_some_and(|thing| thing.name() == name),
            };
            let count = match &stated.value {
                Value::Count(count) => *count,
                Value::Words(words) => words.parse().unwrap_or(0),
            };
            (is_meant && holders.is_none_or(|holders| holders.contains(holder))).then_some(count)
        };
        self.stated.iter().filter_map(part).fold(0, u64::saturating_add)
    }

    /// Nothing if the report lists none of the kind.
    fn heads(&self, topic: &Topic) -> Option<u64> {
        let wanted = match topic.class.as_deref() {
            _ if topic.are_former => Role::Former,
            Some(PERSON) => return None,
            Some(CONTRACT) => Role::Contract,
            Some(class) if !self.terms.are_persons(class) => Role::Member(class.into()),
            _ => Role::Player,
        };
        let has_values = |name: &String| {
            topic.values.iter().all(|(switch, value)| {
                let stated = self
                    .stated
                    .get(&(name.clone(), switch.name.clone()))
                    .map(|stated| stated.value.to_string());
                stated.or(switch.fixed_default().map(crate::game::written)).as_ref() == Some(value)
            })
        };
        let listed: Vec<&String> =
            self.named.values().filter(|named| named.role == wanted).map(|named| &named.name).collect();
        (!listed.is_empty()).then(|| listed.into_iter().filter(|name| has_values(name)).count() as u64)
    }
}
