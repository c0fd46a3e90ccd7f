//! The journal's inputs. They are stored as JSON and never changed, so these types are a stored format.

use super::{ClaimStatus, Key, Opening};
use crate::reading::model::Reading;
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;
use strum::IntoStaticStr;

#[derive(Clone, Debug, Serialize, Deserialize, IntoStaticStr)]
#[serde(tag = "entry", rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Entry {
    Genesis(Genesis),
    Post(Post),
    /// A public message with no act, in a game where that shows its sender to be present.
    Talk {
        address: String,
    },
    /// The officer's changes to the game, as of the entry's time.
    Orders {
        orders: Vec<Order>,
        why: Option<String>,
    },
    Publication(Publication),
    /// Changes to how earlier entries count. Each verdict follows the act or entry that it is about.
    Ruling {
        verdicts: Vec<(String, Verdict)>,
        why: Option<String>,
        by: Judge,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        deputy: Option<Signature>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Genesis {
    /// The home nomic first.
    pub nomics: Vec<String>,
    /// Digests, in the order of installing.
    pub contracts: Vec<String>,
    pub rules: Value,
    /// What the file of those rules had besides them.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub layout: Value,
    /// In a game that keeps only some offices, the ids of the contracts that just follow what others keep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub background: Option<Vec<String>>,
}

/// A message with acts, as it was read on arrival.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Post {
    /// The number of the raw mail in the store.
    pub mail: i64,
    pub message_id: String,
    pub address: String,
    /// The name in the From header.
    pub name: Option<String>,
    pub subject: String,
    /// The nomics whose public fora carried it.
    pub nomics: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// The Message-IDs of its thread, nearest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parents: Vec<String>,
    /// The entries of the published reports that it replies to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub publications: Vec<i64>,
    /// Why all its acts are held until it is admitted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// The officer found these acts in the message, so they count only while that ruling stands.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overlooked: bool,
    pub readings: Arc<[Reading]>,
    /// What came of checking its attached code, if one of its acts stages that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub staging: Option<Staging>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Staging {
    Passed(Box<Staged>),
    Failed(String),
}

/// Stored code that has passed its checks and plays, for players to adopt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staged {
    pub digest: String,
    pub id: String,
    pub title: String,
    /// The digest of the code that it would replace.
    pub base: Option<String>,
    /// Its text.md, if that differs from the base's.
    pub text: Option<String>,
    pub plays: usize,
    /// Why it does not work without the rules' authority, in which case a contract's parties cannot adopt it.
    pub needs_authority: Option<String>,
}

/// Names stay as the officer wrote them, and are looked up each time that the order runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    Grant {
        owner: String,
        count: i64,
        asset: String,
    },
    Revoke {
        owner: String,
        count: i64,
        asset: String,
    },
    Set {
        holder: String,
        switch: String,
        value: String,
    },
    /// A row of a loaded table.
    Transfer {
        from: String,
        to: String,
        count: i64,
        asset: String,
    },
    Open(Opening),
    Install {
        digest: String,
        founder: Option<String>,
        /// Without the rules' authority.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        confined: bool,
    },
    Stage(Staged),
    Chance {
        source: crate::chance::SeedSource,
    },
    /// The draws that need this round of the beacon fail.
    GiveUp {
        round: u64,
    },
    AddAddress {
        person: String,
        address: String,
    },
    RemoveAddress {
        person: String,
        address: String,
    },
    Suspend {
        contract: String,
    },
    Resume {
        contract: String,
    },
    /// From now on a wording means a sentence, or else is talk.
    Teach {
        wording: String,
        meaning: Option<String>,
    },
    /// Carries out a text that was adopted elsewhere.
    Apply {
        name: String,
        text: String,
        ai: f64,
        title: Option<String>,
    },
    /// Closes a claim of error.
    Answer {
        claim: u64,
        status: ClaimStatus,
    },
}

/// What a report stated, as of its entry's time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Publication {
    pub report: String,
    pub values: Vec<(Key, Value)>,
    /// The entry of the publication that this one revises.
    pub revises: Option<i64>,
    /// When it came out, if that was before the game began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Judge {
    Officer,
    Deputy,
    /// The daemon, for what follows from the mail: a second copy, a confirmation, a ratification.
    Clerk,
    /// The sender of a held act, who has chosen a reading that was offered.
    Sender,
}

/// The deputy who made a ruling. Only the name is public.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signature {
    pub name: String,
    pub address: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Verdict {
    /// The act did nothing.
    Void,
    /// The held sentence was no act.
    Dismiss,
    /// The held act works. A clause that was only in doubt takes effect; otherwise the officer applies the effects by hand.
    Accept,
    Restate {
        text: String,
        readings: Vec<Reading>,
    },
    /// The message in doubt, or its overlooked acts, count.
    Admit,
    /// The message's true time.
    Move {
        to: Time,
    },
    /// Another copy of the message reached a public forum of this nomic.
    Copy {
        nomic: String,
    },
    Ratify,
    /// The ruling never was.
    Undo,
}

/// A verdict in force.
#[derive(Clone, Debug)]
pub struct Ruled {
    pub ruling: i64,
    pub why: Option<String>,
    pub verdict: Verdict,
}

impl Ruled {
    /// "ruling 12 (CFJ 1)".
    pub fn cited(&self) -> String {
        match &self.why {
            Some(why) => format!("ruling {} ({why})", self.ruling),
            None => format!("ruling {}", self.ruling),
        }
    }
}

impl Entry {
    pub fn kind(&self) -> &'static str {
        self.into()
    }
}
