//! What the game asks of its store.

use crate::contract::{Code, Cost};
use crate::game::model::{Key, Ruled, Space, Step};
use crate::reading::model::Glossary;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::Value;
use std::rc::Rc;

/// Where the game is kept. Lists come in the order of their keys.
pub trait Records {
    fn get(&self, key: &Key) -> Result<Value>;
    fn put(&self, key: &Key, value: &Value) -> Result<()>;
    /// The name and value of each row of a holder.
    fn of_holder(&self, space: Space, holder: &str) -> Result<Vec<(String, Value)>>;
    /// The holder and value of each row of a name.
    fn of_name(&self, space: Space, name: &str) -> Result<Vec<(String, Value)>>;
    fn of_space(&self, space: Space) -> Result<Vec<(Key, Value)>>;
    /// The intents announced at or after a time.
    fn intents_since(&self, time: Time) -> Result<Vec<Value>>;
    /// The numbers of the first `most` open intents that have one of `Intent::labels`.
    fn intents_labelled(&self, label: &str, most: u32) -> Result<Vec<u64>>;
    /// The labels of open intents that start so, each once.
    fn intent_labels(&self, start: &str) -> Result<Vec<String>>;
    /// The earliest time of any timer.
    fn first_due(&self) -> Result<Option<Time>>;
    fn timers_at(&self, due: Time) -> Result<Vec<Key>>;

    fn code(&self, digest: &str) -> Result<Rc<Code>>;
    fn has_code(&self, digest: &str) -> Result<bool>;
    fn keep_code(&self, code: &Code) -> Result<()>;
    /// What replay must find again: numbers given out, results of chance, clauses as first read.
    fn memo(&self, label: &str) -> Result<Value>;
    fn keep_memo(&self, label: &str, value: &Value) -> Result<()>;
    /// As a memo, for the typing of some words in one step. It is kept apart, since they may be secret.
    fn glossary(&self, step: &str, words: &str) -> Result<Option<Glossary>>;
    fn keep_glossary(&self, step: &str, words: &str, glossary: &Glossary) -> Result<()>;
    /// "id", "sealed" or "hidden".
    fn seed(&self, name: &str) -> Result<String>;
    /// The verdicts in force on an act or entry, oldest first.
    fn verdicts(&self, subject: &str) -> Result<Vec<Ruled>>;
    /// How many runs of a duty have this id, or have it with "#" and their number added.
    fn runs(&self, id: &str) -> Result<i64>;
    fn record(&self, step: Step) -> Result<()>;
    /// What an account has used of its budget on a day, counting from 1970.
    fn spent(&self, account: &str, day: i64) -> Result<Cost>;
    fn keep_spent(&self, account: &str, day: i64, cost: Cost) -> Result<()>;
}
