//! A class's members in the order of a switch, kept up to date so that finding whose turn it is looks at only a few.

use super::holders::in_order;
use super::{ANY, Ledger};
use crate::contract::{Measure, Switch};
use crate::game::model::{Key, Space};
use anyhow::Result;
use serde_json::Value;
use std::collections::HashMap;

/// What making a ranking costs. Each use pays it, since a replay may have to make one where play did not.
const WORK_A_MEMBER: usize = 30;

pub(super) struct Ranking {
    class: String,
    switch: String,
    default: f64,
    /// Each member's value, place in the class and name, in order.
    order: Vec<(f64, usize, String)>,
}

impl Ledger {
    /// The `most` members with the least values of a number switch. Ties are in the order of `members`.
    pub fn ranked(&self, class: &str, switch: &Switch, default: f64, most: usize) -> Result<Vec<String>> {
        self.note_source(Space::Member, ANY, class);
        self.note_source(Space::Switch, ANY, &switch.name);
        let is_wanted = |kept: &Ranking| {
            (kept.class.as_str(), &kept.switch, kept.default) == (class, &switch.name, default)
        };
        let ranking = match self.ranking.take().filter(is_wanted) {
            Some(kept) => kept,
            None => self.ranking_of(class, switch, default)?,
        };
        self.meter.count(Measure::Work, WORK_A_MEMBER * ranking.order.len());
        let first = ranking.order.iter().take(most).map(|(_, _, member)| member.clone()).collect();
        self.ranking.set(Some(ranking));
        Ok(first)
    }

    fn ranking_of(&self, class: &str, switch: &Switch, default: f64) -> Result<Ranking> {
        let values: HashMap<_, _> = self.records.of_name(Space::Switch, &switch.name)?.into_iter().collect();
        let enrolled = self.records.of_name(Space::Member, class)?;
        let members = in_order(&*self.rulebook()?, class, enrolled).into_iter().enumerate();
        let value = |member: &String| values.get(member).and_then(Value::as_f64).unwrap_or(default);
        let mut order: Vec<_> = members.map(|(place, member)| (value(&member), place, member)).collect();
        order.sort_by(|left, right| left.0.total_cmp(&right.0));
        Ok(Ranking { class: class.into(), switch: switch.name.clone(), default, order })
    }
}

impl Ranking {
    /// As it stands once a row has changed, unless it must be made again.
    pub(super) fn after(mut self, Key(space, holder, name): &Key, value: &Value) -> Option<Self> {
        match space {
            Space::Contract | Space::Game => return None,
            Space::Member if *name == self.class => return None,
            Space::Switch if *name == self.switch => {}
            _ => return Some(self),
        }
        if let Some(index) = self.order.iter().position(|(_, _, member)| member == holder) {
            let ((_, place, member), value) =
                (self.order.remove(index), value.as_f64().unwrap_or(self.default));
            let index = self.order.partition_point(|other| (other.0, other.1) < (value, place));
            self.order.insert(index, (value, place, member));
        }
        Some(self)
    }
}
