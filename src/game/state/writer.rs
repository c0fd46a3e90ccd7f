//! Changes the state, and keeps each change as an effect.

use super::Ledger;
use crate::contract::Measure;
use crate::game::model::{Audience, Effect, Key, bytes_in};
use crate::words::time::Time;
use anyhow::Result;
use serde_json::Value;
use std::cell::{Ref, RefCell};
use std::rc::Rc;

const BYTES_AN_EFFECT: usize = 64;

pub struct Writer {
    pub(super) ledger: Rc<Ledger>,
    /// Those since the last step was recorded.
    effects: RefCell<Vec<Effect>>,
}

impl Writer {
    pub fn new(ledger: Rc<Ledger>) -> Self {
        Self { ledger, effects: RefCell::default() }
    }

    pub fn refresh(&self, now: Time) {
        self.ledger.forget();
        self.effects.take();
        self.move_clock(now);
    }

    pub fn move_clock(&self, now: Time) {
        self.ledger.now.set(now);
    }

    pub fn effects(&self) -> Ref<'_, Vec<Effect>> {
        self.effects.borrow()
    }

    /// Gives up the effects after the first so many, to be recorded or undone.
    pub fn take_effects(&self, kept: usize) -> Vec<Effect> {
        self.effects.borrow_mut().split_off(kept)
    }

    /// A change that is only bookkeeping.
    pub fn write(&self, key: Key, after: Value) -> Result<()> {
        self.change(key, after, Value::Null, Audience::Nobody)
    }

    pub fn change(&self, key: Key, after: Value, default: Value, audience: Audience) -> Result<()> {
        let before = self.ledger.row(&key)?;
        if before != after {
            let values: usize = [&before, &after, &default].map(bytes_in).iter().sum();
            self.ledger.meter.count(Measure::Bytes, BYTES_AN_EFFECT + key.1.len() + key.2.len() + values);
            self.ledger.put(&key, &after)?;
            self.effects.borrow_mut().push(Effect { key, before, after, default, audience });
        }
        Ok(())
    }

    pub fn undo(&self, effects: &[Effect]) -> Result<()> {
        effects.iter().rev().try_for_each(|effect| self.ledger.put(&effect.key, &effect.before))
    }
}
