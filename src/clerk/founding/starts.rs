//! The two ways to begin besides a whole bare game: as one office of a running nomic, or among friends.

use super::Founding;
use crate::contract::{Code, Source, bundled};
use crate::game::{Entrant, Opening, Order};
use crate::offices::declared;
use crate::words::names::{fold, listed, suggestion};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::path::Path;

/// A file in `contracts/starts/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    contracts: Vec<String>,
    /// Holders, switches and values.
    set: Vec<[String; 3]>,
}

impl Start {
    fn bundled(name: &str) -> Result<Self> {
        let text = bundled::file(&format!("starts/{name}.toml"))
            .with_context(|| format!("no start is called {name}"))?;
        Ok(toml::from_str(&text)?)
    }

    fn settings(&self, founder: &str) -> Vec<Order> {
        let set = |[holder, switch, value]: [String; 3]| Order::Set {
            holder,
            switch,
            value: value.replace("{founder}", founder),
        };
        self.set.iter().cloned().map(set).collect()
    }
}

fn contract(id: &str) -> Result<Source> {
    bundled::contract(id).with_context(|| format!("no bundled contract is called {id}"))
}

impl Founding {
    /// Renames the home nomic.
    pub fn rename(&mut self, name: &str) {
        self.fora
            .iter_mut()
            .filter(|forum| forum.nomic == self.name)
            .for_each(|forum| forum.nomic = name.into());
        self.name = name.into();
    }

    /// Makes it a game among friends, with `founder` as its first player.
    pub fn found_by(&mut self, founder: Entrant) -> Result<()> {
        let start =
            self.founders_start.as_ref().context("--founder goes only with the games agora and suber")?;
        let start = Start::bundled(start)?;
        self.fora.retain(|forum| forum.nomic == self.name);
        let name = founder.name.clone();
        self.orders.push(Order::Open(Opening::Entrant(founder)));
        for id in &start.contracts {
            let source = contract(id)?;
            self.orders.push(Order::Install {
                digest: source.digest(),
                founder: Some(name.clone()),
                confined: false,
            });
            self.later_contracts.push(source);
        }
        self.orders.extend(start.settings(&name));
        Ok(())
    }

    /// Keeps only some offices, each given by its name or its file, and what they lean on.
    pub fn narrow_to(&mut self, offices: &[String], keeps_rules: bool) -> Result<()> {
        let start = Start::bundled("office")?;
        let game =
            std::mem::take(&mut self.contracts).into_iter().map(Code::examine).collect::<Result<Vec<_>>>()?;
        let own = offices.iter().map(|name| office_called(name, &game)).collect::<Result<Vec<_>>>()?;
        for id in start.contracts.iter().map(String::as_str).chain(keeps_rules.then_some("rules")) {
            self.add_with_needs(contract(id)?)?;
        }
        own.iter().try_for_each(|source| self.add_with_needs(source.clone()))?;
        let ids = self.contracts.iter().map(|source| source.id.clone());
        self.background = Some(ids.filter(|id| own.iter().all(|source| source.id != *id)).collect());
        self.fora.retain(|forum| forum.nomic == self.name);
        self.rules.clear();
        self.orders.extend(start.settings(""));
        Ok(())
    }

    fn add_with_needs(&mut self, source: Source) -> Result<()> {
        if self.contracts.iter().all(|added| added.id != source.id) {
            let code = Code::examine(source)?;
            code.declared.heading.needs.iter().try_for_each(|id| self.add_with_needs(contract(id)?))?;
            self.contracts.push(code.source);
        }
        Ok(())
    }
}

/// A declared office, or else the contract of the whole game that reports in that office's name.
fn office_called(name: &str, game: &[Code]) -> Result<Source> {
    if name.ends_with(".toml") || Path::new(name).is_file() {
        return declared::from_file(Path::new(name));
    } else if let Some(source) = declared::bundled(name)? {
        return Ok(source);
    }
    let offices = || {
        game.iter().flat_map(|code| code.declared.reports.iter().map(move |report| (&report.office, code)))
    };
    if let Some((_, code)) = offices().find(|(office, _)| fold(office) == fold(name)) {
        return Ok(code.source.clone());
    }
    let mut known: Vec<String> = declared::BUNDLED.into_iter().map(String::from).collect();
    known.extend(offices().map(|(office, _)| office.to_lowercase()));
    known.dedup();
    bail!(
        "no office is called {name}{}\nGive a .toml file that declares it (docs/offices.md), or one of {}",
        suggestion(name, known.iter().map(String::as_str)),
        listed(&known, "or")
    )
}
