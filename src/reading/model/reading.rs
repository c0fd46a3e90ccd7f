//! What the reader makes of a sentence.

use super::{Form, Glossary};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One act, with its names, counts and targets still as the player wrote them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    /// The sentence as written, unwrapped, without any embedded document.
    pub text: String,
    /// This act alone, with no subject, method or condition: "move north".
    pub phrase: String,
    pub kind: Kind,
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// Every way the phrase fits a form or a pattern. The game keeps those that bind.
    #[serde(skip_serializing_if = "is_default")]
    pub parses: Vec<Parse>,
    /// Why the act must be held whatever the state of the game.
    #[serde(skip_serializing_if = "is_default")]
    pub doubt: Option<String>,
    /// The nearest sentence that would have been understood.
    #[serde(skip_serializing_if = "is_default")]
    pub suggestion: Option<String>,
    /// "N times"; absent for once.
    #[serde(skip_serializing_if = "is_default")]
    pub times: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<Condition>,
    /// The person for whom the sender says e acts.
    #[serde(skip_serializing_if = "is_default")]
    pub on_behalf: Option<String>,
    /// The act was taken from quoted text ("TTttPF"), so it must be the sender's own.
    #[serde(skip_serializing_if = "is_default")]
    pub requoted: bool,
    /// What the words in its slots, condition and target meant when it was read.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: Glossary,
    /// The lists that it stands in, the innermost first, if any of them is repeated.
    #[serde(skip_serializing_if = "is_default")]
    pub lists: Vec<List>,
    /// What `suggestion` is read as, if its sender need only say "yes" to it.
    #[serde(skip_serializing_if = "is_default")]
    pub offered: Vec<Reading>,
    /// What "it" may mean, the likeliest first: things named in the sentence before, and in the quotation.
    #[serde(skip_serializing_if = "is_default")]
    pub topics: Vec<String>,
    /// In an adopted text, it says how things are, and is not worded as an order.
    #[serde(skip_serializing_if = "is_default")]
    pub is_statement: bool,
    #[serde(skip)]
    pub trace: Trace,
}

/// How an act was read, for `read --explain`. It is no part of what the act means.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trace {
    pub rules: Vec<String>,
    /// Stretches of its sentence that are known to change nothing.
    pub harmless: Vec<String>,
    /// Those of which nothing is known, and for which it is held.
    pub left_over: Vec<String>,
}

impl PartialEq for Trace {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Trace {
    pub fn fired(&mut self, rules: &[impl AsRef<str>]) {
        for rule in rules.iter().map(AsRef::as_ref) {
            if !self.rules.iter().any(|known| known == rule) {
                self.rules.push(rule.into());
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.fired(&other.rules);
        self.harmless.extend_from_slice(&other.harmless);
        self.left_over.extend_from_slice(&other.left_over);
    }
}

impl Reading {
    /// A slot of its first parse.
    pub fn slot(&self, name: &str) -> Option<&String> {
        self.parses.first()?.slots.get(name)
    }

    /// How often its lists have it done.
    pub fn rounds(&self) -> u64 {
        self.lists.iter().fold(1, |rounds, list| rounds.saturating_mul(list.times))
    }

    /// What it takes to store.
    pub fn bytes(&self) -> usize {
        serde_json::to_vec(self).map_or(0, |json| json.len())
    }

    /// Why the act would be held in any game, if it would.
    pub fn held_because(&self) -> Option<&str> {
        let is_unsettled = self.condition.as_ref().is_some_and(|condition| !condition.is_settled());
        self.doubt.as_deref().or(is_unsettled.then_some("the state of the game cannot settle its condition"))
    }
}

/// "I do the following 3 times: ...". Its acts are kept once, however often they are done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    /// Tells it from the list beside it.
    pub at: usize,
    pub times: u64,
}

/// The acts in the order of doing, with each list's repeats.
pub fn unrolled(readings: &[Reading]) -> Vec<&Reading> {
    fn unroll<'a>(readings: &'a [Reading], depth: usize, acts: &mut Vec<&'a Reading>) {
        let list_of = |reading: &Reading| reading.lists.iter().rev().nth(depth).copied();
        for group in readings.chunk_by(|one, next| list_of(one) == list_of(next)) {
            match group.first().and_then(list_of) {
                Some(list) => (0..list.times).for_each(|_| unroll(group, depth + 1, acts)),
                None => acts.extend(group),
            }
        }
    }
    let mut acts = Vec::new();
    unroll(readings, 0, &mut acts);
    acts
}

/// Stored JSON leaves such a field out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a sentence claims to do, in terms common to all nomics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Register,
    Deregister,
    Activity,
    Intend,
    Support,
    Object,
    Withdraw,
    Resolve,
    Transfer,
    Destroy,
    Create,
    Spend,
    Flip,
    Join,
    Leave,
    Agree,
    Propose,
    Vote,
    Cfj,
    Coe,
    #[default]
    Other,
}

impl Kind {
    /// Whether such an act submits a text.
    pub fn has_text(self) -> bool {
        matches!(self, Self::Propose | Self::Agree | Self::Cfj | Self::Coe)
    }
}

/// How the sender stands toward the action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// Does what `parses` say, now.
    #[default]
    Announce,
    /// Intends what `phrase` and `parses` say.
    Intend(Terms),
    /// Performs a dependent action: that of `parses`, or with none ("I do so") that of `target`.
    Resolve {
        terms: Option<Terms>,
        target: Target,
    },
    /// `parses` holds only contracts' own patterns, such as "support <who> for Mayor".
    Respond {
        response: Response,
        target: Target,
    },
    Withdraw {
        response: Response,
        target: Target,
    },
    /// "Me too", with nothing quoted to say what.
    Echo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Response {
    Support,
    Objection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    Objection,
    Support,
    Consent,
    Notice,
}

/// "without 3 KotG objections", "with Party Consent", "with 24 hours' notice".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub method: Method,
    pub n: Option<f64>,
    /// Who may respond, as written: "KotG", "Party". Absent for "Agoran".
    pub among: Option<String>,
    pub notice_hours: Option<u32>,
}

impl std::fmt::Display for Terms {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let n = self.n.filter(|n| *n != 1.0).map(|n| format!("{n} ")).unwrap_or_default();
        let among = self.among.as_ref().map(|among| format!("{among} ")).unwrap_or_default();
        match (self.method, self.notice_hours) {
            (Method::Objection, _) if n.is_empty() => write!(out, "without {among}objection"),
            (Method::Objection, _) => write!(out, "without {n}{among}objections"),
            (Method::Support, _) => write!(out, "with {n}{among}support"),
            (Method::Consent, _) => write!(out, "with {n}{among}consent"),
            (Method::Notice, Some(hours)) => write!(out, "with {hours} hours' notice"),
            (Method::Notice, None) => write!(out, "with notice"),
        }
    }
}

/// The clues to which intent is meant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    /// Whose intent: "Ada" in "Ada's intent", "me" in "my intent".
    pub by: Option<String>,
    /// The intended action, if the sentence describes it: "flip the Wizard to Ada".
    pub about: Option<String>,
    pub about_parses: Vec<Parse>,
    /// "all", "both", "each of these".
    pub every: bool,
    /// The `phrase` of each intent in the nearest quoted passage that has any.
    pub quoted: Vec<String>,
    /// The message quotes something, and nothing near the sentence speaks of an intent.
    #[serde(skip_serializing_if = "is_default")]
    pub answers_talk: bool,
}

/// One way to take a phrase.
///
/// `verb` is the id of a lexicon entry, or a `Form`. Any parse may have the slot `payment`. Slots hold
/// the player's words, pronouns included ("my", "myself", "its"); a slot of numbers holds digits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parse {
    pub verb: String,
    #[serde(skip_serializing_if = "is_default")]
    pub slots: BTreeMap<String, String>,
    /// The nomic named by a closing "in B".
    #[serde(skip_serializing_if = "is_default")]
    pub nomic: Option<String>,
    /// Slots that have slots of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Tree,
}

/// Fields by name. Each is text, a tree, or a list of trees.
pub type Tree = serde_json::Map<String, serde_json::Value>;

impl Parse {
    pub fn form(&self) -> Option<Form> {
        Form::called(&self.verb)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// "I have at least 3 Coins".
    Owns {
        who: String,
        /// Absent in "have 2 Coins".
        compare: Option<Compare>,
        count: i64,
        asset: String,
    },
    /// "my HP is below 5", "the Wizard is Ada".
    Switch {
        holder: Option<String>,
        switch: String,
        compare: Compare,
        value: String,
    },
    /// "I am a player", "Bo is a party to The Grid", "I am active"; `what` has no article.
    Is {
        who: String,
        what: String,
    },
    /// "if that worked".
    PreviousDone,
    /// "if possible", "if I can": the act is simply tried.
    Possible,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// A question about the rules, for the verb that says `@change question`.
    Asked(Parse),
    /// In an adopted text, it is settled when first needed, so that no clause undoes it for the next.
    Once {
        number: usize,
        words: String,
        condition: Box<Condition>,
    },
    /// One that no state of the game settles.
    Unknown(String),
}

impl Condition {
    /// Whether the state of a game could settle it.
    pub fn is_settled(&self) -> bool {
        match self {
            Self::Unknown(_) => false,
            Self::Not(inner) | Self::Once { condition: inner, .. } => inner.is_settled(),
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::is_settled),
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Compare {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}
