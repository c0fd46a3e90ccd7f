//! Contracts' code, stored by its digest.

use crate::contract::{Code, Source, bundled};
use crate::game::Records;
use crate::store::meta;
use anyhow::{Context, Result};
use std::rc::Rc;

/// Followed by a digest, in the meta table: a nomicd has carried that code.
pub const BUNDLED: &str = "bundled ";

owner!(CodeShelf { store, game });

impl CodeShelf<'_> {
    /// Examines a contract's files and stores them. Gives their digest.
    pub fn keep_code(&self, source: Source) -> Result<String> {
        let code = Code::examine(source)?;
        self.store.keep_code(&code)?;
        if bundled::contract(&code.source.id).is_some_and(|bundled| bundled == code.source) {
            meta::set(self.store, &format!("{BUNDLED}{}", code.digest), &code.source.id)?;
        }
        Ok(code.digest)
    }

    /// The code of a running contract, or any stored code by at least `digits` of its digest.
    pub fn code_named(&self, name: &str, digits: usize) -> Result<Rc<Code>> {
        if let Some(running) = self.game.rulebook()?.contract(name) {
            return Ok(running.code.clone());
        }
        let start = name.to_lowercase().trim_start_matches("code ").to_owned();
        let digest = self.store.digest_starting(&start)?.filter(|_| start.len() >= digits);
        self.store.code(&digest.with_context(|| {
            format!("{name} is neither a running contract nor {digits} digits of a digest")
        })?)
    }

    /// Tells a nomicd's code from the officer's own.
    pub fn was_bundled(&self, digest: &str) -> Result<bool> {
        Ok(meta::get(self.store, &format!("{BUNDLED}{digest}"))?.is_some())
    }
}
