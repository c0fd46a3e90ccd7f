//! The two ways to begin besides a whole bare game: as one office of a running nomic, or among friends.

use super::Founding;
use crate::contract::{Code, Source, bundled};
use crate::game::{Entrant, Opening, Order};
use crate::offices::declared;
use crate::words::names::{fold, listed, suggestion};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// A file in `contracts/starts/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    contracts: Vec<String>,
    /// Holders, switches and values.
    set: Vec<[String; 3]>,
    /// Which rules an office of the game's own plays by, and then one that is declared.
    #[serde(default)]
    says: Vec<String>,
    /// For an office's contract, those whose acts it must follow besides what it needs.
    #[serde(default)]
    follows: BTreeMap<String, Vec<String>>,
}

impl Start {
    fn bundled(name: &str) -> Result<Self> {
        let text = bundled::file(&format!("starts/{name}.toml"))
            .with_context(|| format!("no start is called {name}"))?;
        Ok(toml::from_str(&text)?)
    }
}

pub fn settings(set: &[[String; 3]], founder: &str) -> Vec<Order> {
    let order = |[holder, switch, value]: [String; 3]| Order::Set {
        holder,
        switch,
        value: value.replace("{founder}", founder),
    };
    set.iter().cloned().map(order).collect()
}

pub fn contract(id: &str) -> Result<Source> {
    match bundled::contract(id) {
        Some(source) => Ok(source),
        None => declared::bundled(id)?.with_context(|| format!("no bundled contract is called {id}")),
    }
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
        self.is_among_friends = true;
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
        self.orders.extend(settings(&start.set, &name));
        Ok(())
    }

    /// Keeps only some offices, each given by its name or its file, and what they lean on.
    pub fn narrow_to(&mut self, offices: &[String], keeps_rules: bool) -> Result<()> {
        let start =
            self.offices_start.as_ref().context("--office goes only with the games agora and agora-2026")?;
        let start = Start::bundled(start)?;
        let game =
            std::mem::take(&mut self.contracts).into_iter().map(Code::examine).collect::<Result<Vec<_>>>()?;
        let own = offices.iter().map(|name| office_called(name, &game)).collect::<Result<Vec<_>>>()?.concat();
        let mut kept = Vec::new();
        for id in start.contracts.iter().map(String::as_str).chain(keeps_rules.then_some("rules")) {
            keep_with_needs(contract_of(&game, id)?, &game, &mut kept)?;
        }
        own.iter().try_for_each(|source| keep_with_needs(source.clone(), &game, &mut kept))?;
        for id in own.iter().filter_map(|source| start.follows.get(&source.id)).flatten() {
            keep_with_needs(contract_of(&game, id)?, &game, &mut kept)?;
        }
        self.contracts = kept.into_iter().map(|code| code.source).collect();
        let ids = self.contracts.iter().map(|source| source.id.clone());
        self.background = Some(ids.filter(|id| own.iter().all(|source| source.id != *id)).collect());
        self.fora.retain(|forum| forum.nomic == self.name);
        self.rules.clear();
        let is_games_own = own.iter().any(|source| game.iter().any(|code| code.source.id == source.id));
        self.rules_note = start.says.get(usize::from(!is_games_own)).cloned();
        self.orders.extend(settings(&start.set, ""));
        Ok(())
    }
}

/// The game's own contract for an id, or else the bundled one.
fn contract_of(game: &[Code], id: &str) -> Result<Source> {
    game.iter().find(|code| code.serves_as(id)).map_or_else(|| contract(id), |code| Ok(code.source.clone()))
}

fn keep_with_needs(source: Source, game: &[Code], kept: &mut Vec<Code>) -> Result<()> {
    let code = Code::examine(source)?;
    for id in &code.declared.heading.needs {
        if !kept.iter().any(|code| code.serves_as(id)) {
            keep_with_needs(contract_of(game, id)?, game, kept)?;
        }
    }
    // An officer's own file or folder takes the place of the bundled one.
    match kept.iter_mut().find(|other| other.source.id == code.source.id) {
        Some(other) => *other = code,
        None => kept.push(code),
    }
    Ok(())
}

/// A file or folder, or the contracts of the whole game that report in that office's name, or a bundled declared office.
fn office_called(name: &str, game: &[Code]) -> Result<Vec<Source>> {
    let path = Path::new(name);
    if name.ends_with(".toml") || path.is_file() {
        return Ok(vec![declared::from_file(path)?]);
    } else if path.join("main.luau").is_file() {
        return Ok(vec![Source::from_folder(path)?]);
    }
    let offices = || {
        game.iter().flat_map(|code| code.declared.reports.iter().map(move |report| (&report.office, code)))
    };
    // A contract can draft a message for an office that is not its own.
    let is_of_office = |code: &&Code| {
        let reports = &code.declared.reports;
        let only_drafts = reports.iter().all(|report| report.draft);
        reports.iter().any(|report| (only_drafts || !report.draft) && fold(&report.office) == fold(name))
    };
    let own: Vec<Source> = game.iter().filter(is_of_office).map(|code| code.source.clone()).collect();
    if !own.is_empty() {
        return Ok(own);
    } else if let Some(source) = declared::bundled(name)? {
        return Ok(vec![source]);
    }
    let mut known: Vec<String> = declared::BUNDLED.into_iter().map(String::from).collect();
    known.extend(offices().map(|(office, _)| office.to_lowercase()));
    known.sort();
    known.dedup();
    bail!(
        "no office is called {name}{}\nGive a .toml file that declares it (docs/authors/offices.md), \
         a contract's folder, or one of {}",
        suggestion(name, known.iter().map(String::as_str)),
        listed(&known, "or")
    )
}
