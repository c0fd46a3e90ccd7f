//! The services for a contract's own timers and series, and for amending contracts.

use super::Call;
use crate::contract::{Attempt, RefusalCode, Stop, broken, refused};
use crate::game::model::{ContractStatus, Staged, Staging};
use crate::game::run::{Installer, Instrument};
use crate::words::time::{self, Period, Time};
use serde_json::{Value, json};

const COMPARISONS_A_STEP: usize = 256;

impl Call<'_> {
    pub(super) fn start_of(&self) -> Attempt<Time> {
        let time = self.arg::<Option<i64>>(1)?.map_or(self.ledger.now(), time::from_seconds);
        Ok(self.arg::<Period>(0)?.start(time))
    }

    pub(super) fn timer(&self) -> Attempt<String> {
        let name = format!("{}/{}", self.by.id, self.text(0)?);
        let is_timer = self.ledger.rulebook()?.duties.get(&name).is_some_and(|duty| duty.every.is_none());
        if is_timer { Ok(name) } else { Err(broken!("no timer is called {name}")) }
    }

    pub(super) fn series(&self) -> Attempt<String> {
        let name = self.text(0)?;
        Ok(if self.by.status.authority { name.into() } else { format!("{}/{name}", self.by.id) })
    }

    pub(super) fn caller(&self) -> Attempt<String> {
        let (book, id) = (self.ledger.rulebook()?, self.turn.runner.vm()?.caller());
        Ok(id.and_then(|id| book.contract(&id)).map_or(&self.by.title, |caller| &caller.title).clone())
    }

    /// Calls an offer with steps of its own, and gives its value or else why it stopped.
    pub(super) fn attempt(&self) -> Attempt<Value> {
        let (turn, name) = (self.rules()?, self.text(0)?);
        let call = || turn.call_offer(self.by, name, self.args.get(1..).unwrap_or_default());
        let is_act = turn.draft.is_act.replace(false);
        let result = turn.attempt(|| turn.runner.apart(call));
        turn.draft.is_act.set(is_act);
        match result {
            Ok(value) => Ok(json!({ "value": value })),
            Err(Stop::Held(why)) if why.code() == RefusalCode::Unforeseeable => Err(Stop::Held(why)),
            Err(Stop::Refused(why) | Stop::Held(why)) => Ok(json!({ "refusal": why.to_string() })),
            Err(Stop::Broken { error, .. }) => Ok(json!({ "refusal": error, "erred": true })),
            Err(fault) => Err(fault),
        }
    }

    pub(super) fn instrument(&self) -> Attempt<Instrument<'_>> {
        Ok(Instrument::new(self.rules()?, self.text(1)?))
    }

    pub(super) fn installed(&self) -> Attempt<Value> {
        let book = self.ledger.rulebook()?;
        let Some(contract) = book.contract(self.text(0)?) else { return Ok(Value::Null) };
        let ContractStatus { digest, authority, suspended, from_text, .. } = &contract.status;
        let offers: Vec<&String> = contract.code.declared.offers.iter().map(|offer| &offer.name).collect();
        Ok(json!({
            "contract": contract.title, "id": contract.id, "digest": digest,
            "authority": authority, "suspended": suspended, "offers": offers, "from_text": from_text,
            "followed": self.ledger.remit()?.is_some_and(|remit| !remit.covers(contract)),
        }))
    }

    pub(super) fn attached_code(&self) -> Attempt<Box<Staged>> {
        match self.rules()?.situation.post().and_then(|post| post.staging.clone()) {
            Some(Staging::Passed(staged)) => Ok(staged),
            Some(Staging::Failed(reason)) => Err(Stop::refused(reason)),
            None => Err(refused!("no code was staged from this message")),
        }
    }

    pub(super) fn install(&self) -> Attempt<()> {
        let (installer, founder) = (Installer::new(self.rules()?), self.arg::<Option<String>>(2)?);
        installer.adopt(self.digest()?, founder.as_deref(), self.arg(1)?)
    }

    /// A digest that a contract made up is its own mistake, and not the store's.
    pub(super) fn digest(&self) -> Attempt<&str> {
        let (records, digest) = (&self.rules()?.records, self.text(0)?);
        if records.has_code(digest)? { Ok(digest) } else { Err(broken!("no code has the digest {digest}")) }
    }

    pub(super) fn charged<T>(&self, compare: impl FnOnce(&mut usize) -> Attempt<T>) -> Attempt<T> {
        let mut work = 0;
        let difference = compare(&mut work)?;
        self.turn.runner.vm()?.charge(work / COMPARISONS_A_STEP);
        Ok(difference)
    }
}
