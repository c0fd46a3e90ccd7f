//! Replaces a game's bundled contracts with those of a newer nomicd.

use super::orders::{Desk, Entered, Terms};
use crate::clerk::books::CodeShelf;
use crate::contract::{Code, Source, bundled};
use crate::game::Order;
use anyhow::{Context, Result};
use serde::Serialize;

/// What `upgrade` makes of one contract whose code is not this nomicd's.
#[derive(Debug, Serialize)]
pub struct Upgrade {
    pub id: String,
    pub title: String,
    /// Why it is left alone, if it is.
    pub kept: Option<String>,
    pub difference: String,
    #[serde(skip)]
    source: Source,
}

owner!(Upgrader { game, desk: Desk, shelf: CodeShelf });

impl Upgrader<'_> {
    /// Each running contract of which this nomicd carries other code; all of them, unless some are named.
    pub fn upgrades(&self, names: &[String]) -> Result<Vec<Upgrade>> {
        let book = self.game.rulebook()?;
        let id_of = |name: &String| {
            let running =
                book.contract(name).with_context(|| format!("no contract called {name} is installed"));
            running.map(|running| &running.id)
        };
        let named = names.iter().map(id_of).collect::<Result<Vec<_>>>()?;
        let mut upgrades = Vec::new();
        for running in book
            .contracts
            .iter()
            .filter(|running| !running.status.from_text && (named.is_empty() || named.contains(&&running.id)))
        {
            let old = &running.code.source;
            let Some(source) = bundled::contract(&running.id).filter(|source| source != old) else {
                continue;
            };
            let was_bundled = self.shelf.was_bundled(&running.status.digest)?;
            let kept = match running.status.amended {
                true => Some("the players have amended its code"),
                false if !was_bundled => Some("it runs the officer's own code"),
                false => running
                    .status
                    .suspended
                    .as_ref()
                    .filter(|_| named.is_empty())
                    .map(|_| "it is suspended; name it to upgrade and resume it"),
            };
            let (id, title) = (running.id.clone(), running.title.clone());
            let kept = kept.map(String::from);
            upgrades.push(Upgrade {
                id,
                title,
                kept,
                difference: source.difference_from(Some(old), &mut 0),
                source,
            });
        }
        while self.keep_back_one(&mut upgrades)? {}
        Ok(upgrades)
    }

    /// Keeps back an upgrade that relies on the new code of a contract which stays old. False if there is none.
    fn keep_back_one(&self, upgrades: &mut [Upgrade]) -> Result<bool> {
        let book = self.game.rulebook()?;
        let moves = |id: &str| upgrades.iter().any(|upgrade| upgrade.id == id && upgrade.kept.is_none());
        let staying: Vec<_> = book.contracts.iter().filter(|running| !moves(&running.id)).collect();
        for upgrade in upgrades.iter_mut().filter(|upgrade| upgrade.kept.is_none()) {
            let Some(running) = book.contract(&upgrade.id) else { continue };
            for other in &staying {
                if bundled::outruns(&running.code.source, &upgrade.source, &other.code)? {
                    upgrade.kept = Some(format!("its new code relies on the new code of {}", other.title));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Makes all the upgrades that are not kept back, as one entry.
    pub fn upgrade(&self, upgrades: &[Upgrade], terms: &Terms) -> Result<Entered> {
        self.desk.order(terms, || {
            let (mut orders, mut taken) = (Vec::new(), Vec::new());
            for upgrade in upgrades.iter().filter(|upgrade| upgrade.kept.is_none()) {
                self.order_with_needs(upgrade.source.clone(), &mut taken, &mut orders)?;
            }
            Ok(orders)
        })
    }

    /// Newer code may need a bundled contract that the game lacks, which then goes first.
    fn order_with_needs(
        &self,
        source: Source,
        taken: &mut Vec<String>,
        orders: &mut Vec<Order>,
    ) -> Result<()> {
        let book = self.game.rulebook()?;
        let confined = book.contract(&source.id).is_some_and(|running| !running.status.authority);
        taken.push(source.id.clone());
        for needed in Code::examine(source.clone())?.declared.heading.needs {
            let is_lacking = book.needed(&needed).is_none() && !taken.contains(&needed);
            if let Some(source) = bundled::contract(&needed).filter(|_| is_lacking) {
                self.order_with_needs(source, taken, orders)?;
            }
        }
        orders.push(Order::Install { digest: self.shelf.keep_code(source)?, founder: None, confined });
        Ok(())
    }
}
