//! What a mail to the officer is about, and so what its secrets are good for. It is stored with the mail, as JSON.

use super::{Decision, Teaching};
use crate::game::Order;
use crate::store::Purpose;
use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Matter {
    /// A reply can rule on these, unless a ruling later than `last_ruling` has done so.
    pub acts: Vec<String>,
    pub last_ruling: i64,
    /// What "yes" does.
    pub proposed: Option<Plan>,
    /// What "undo" does.
    pub undoing: Vec<Decision>,
    /// What "teach" teaches.
    pub lessons: Vec<Teaching>,
}

/// All that one reply does, or else none of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub decisions: Vec<Decision>,
    pub orders: Vec<Order>,
    pub lessons: Vec<Teaching>,
    pub errands: Vec<Errand>,
    pub why: Option<String>,
}

/// It sends mail to the list or settles a report, so it cannot be undone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    Approve(i64),
    Withhold(i64),
    /// With none, all that rulings have made wrong.
    Revise(Vec<i64>),
    Deny(u64),
}

impl Matter {
    /// Nothing if the mail takes no answer.
    pub fn of(purpose: &Purpose) -> Result<Option<Self>> {
        Ok(match purpose {
            Purpose::Held(acts) => Some(Self { acts: acts.clone(), ..Self::default() }),
            Purpose::Approval(entry) => Some(Self::proposing(Errand::Approve(*entry))),
            Purpose::Desk(matter) => Some(serde_json::from_str(matter)?),
            _ => None,
        })
    }

    pub fn proposing(errand: Errand) -> Self {
        Self { proposed: Some(Plan { errands: vec![errand], ..Plan::default() }), ..Self::default() }
    }

    pub fn purpose(&self) -> Result<Purpose> {
        Ok(Purpose::Desk(serde_json::to_string(self)?))
    }

    pub fn cover(&mut self, acts: impl IntoIterator<Item = String>) {
        for act in acts {
            self.acts.extend(Some(act).filter(|act| !self.acts.contains(act)));
        }
    }
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.decisions.is_empty()
            && self.orders.is_empty()
            && self.lessons.is_empty()
            && self.errands.is_empty()
    }
}
