//! The contracts and games that the binary carries.

use super::{Code, Source};
use crate::config::Forum;
use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

static CONTRACTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/contracts");
/// The folder of shared code, both in `contracts/` and in a contract that carries some of it.
pub const LIBRARY: &str = "lib/";
/// Its code is a part of each declared office, and no contract by itself.
const DECLARED: &str = "declared";
/// In a declared office: its declaration as Luau data, its own page of code, and the line that loads that.
pub const OFFICE_DATA: &str = "declaration.luau";
pub const OFFICE_PAGE: &str = "page.luau";
pub const PAGE_REQUIRED: &str = "require(\"./page\")\n";

/// A file in `contracts/games/`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Starter {
    /// The home nomic.
    pub name: String,
    /// In the order of installing. One may be a declared office.
    pub contracts: Vec<String>,
    /// Files of rules, within `contracts/`.
    pub rules: Vec<String>,
    /// The file in `contracts/starts/` for `--founder`, if the game takes one.
    pub founder: Option<String>,
    /// The file in `contracts/starts/` for `--office`, likewise.
    pub office: Option<String>,
    /// Holders, switches and values to begin with.
    #[serde(default)]
    pub set: Vec<[String; 3]>,
    #[serde(rename = "forum")]
    pub fora: Vec<Forum>,
}

/// In a debug build, `NOMICD_CONTRACTS` names a folder to use instead, which saves their authors a build.
fn working_folder() -> Option<PathBuf> {
    std::env::var_os("NOMICD_CONTRACTS").filter(|_| cfg!(debug_assertions)).map(PathBuf::from)
}

pub fn file(path: &str) -> Option<String> {
    match working_folder() {
        Some(folder) => std::fs::read_to_string(folder.join(path)).ok(),
        None => CONTRACTS.get_file(path)?.contents_utf8().map(String::from),
    }
}

/// Each contract's id and folder, which is `FAMILY/ID`.
fn contract_folders() -> impl Iterator<Item = (&'static str, &'static Dir<'static>)> {
    let families = CONTRACTS.dirs().filter(|family| !family.path().ends_with(DECLARED));
    families.flat_map(Dir::dirs).filter_map(|folder| Some((folder.path().file_name()?.to_str()?, folder)))
}

pub fn contract_ids() -> Vec<&'static str> {
    let mut ids: Vec<_> = contract_folders().map(|(id, _)| id).collect();
    ids.sort_unstable();
    ids
}

pub fn contract(id: &str) -> Option<Source> {
    if let Some(folder) = working_folder() {
        let homes = std::fs::read_dir(folder).ok()?.flatten().filter(|family| family.file_name() != DECLARED);
        return homes.map(|family| family.path().join(id)).find_map(|home| Source::from_folder(&home).ok());
    }
    let (id, home) = contract_folders().find(|(known, _)| known.eq_ignore_ascii_case(id))?;
    let mut files = BTreeMap::new();
    let mut folders = vec![home];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().strip_prefix(home.path()).ok()?;
            files.insert(path.to_str()?.into(), file.contents_utf8()?.into());
        }
    }
    Some(with_library(Source { id: id.into(), files }))
}

/// Whether all its code is this nomicd's own, which keeps nothing in its variables: a bundled contract, or a declared office
/// with no page of code but a bundled one. A confined contract's data may be code in disguise, so it counts as no office.
pub fn keeps_nothing(source: &Source, is_confined: bool) -> bool {
    let is_bundled = |(path, code): (&String, &String)| {
        let is_at = |place: &str| file(place).is_some_and(|own| own == *code);
        match path.as_str() {
            OFFICE_DATA => !code.contains("function"),
            OFFICE_PAGE => office_pages().any(is_at),
            super::MAIN => file(&format!("{DECLARED}/engine/{path}"))
                .and_then(|own| code.strip_prefix(&own))
                .is_some_and(|rest| rest.is_empty() || rest == PAGE_REQUIRED),
            _ if path.starts_with(LIBRARY) => is_at(path),
            _ => !path.ends_with(".luau") || is_at(&format!("{DECLARED}/engine/{path}")),
        }
    };
    contract(&source.id).is_some_and(|own| own == *source)
        || !is_confined && source.files.iter().all(is_bundled)
}

fn office_pages() -> impl Iterator<Item = &'static str> {
    let games = CONTRACTS.get_dir(DECLARED).into_iter().flat_map(Dir::dirs);
    let files = games.filter(|folder| !folder.path().ends_with("engine")).flat_map(Dir::files);
    files.filter_map(|file| file.path().to_str()).filter(|path| path.ends_with(".luau"))
}

/// Adds each file of `contracts/lib/` that the code requires and lacks, so that a game stores all the code it runs.
pub fn with_library(mut source: Source) -> Source {
    let mut wanted: Vec<String> = code_of(&source).flat_map(required_library).collect();
    while let Some(path) = wanted.pop() {
        if let Entry::Vacant(place) = source.files.entry(path)
            && let Some(text) = file(place.key())
        {
            wanted.extend(required_library(&text));
            place.insert(text);
        }
    }
    source
}

/// Whether `new` starts to emit an event that `other` hears only in this nomicd's code for it. What the event asks
/// would then go unanswered, so an upgrade from `old` must wait for one of `other`.
pub fn outruns(old: &Source, new: &Source, other: &Code) -> Result<bool> {
    let asked: Vec<&str> = emitted(new).filter(|event| !emitted(old).any(|known| known == *event)).collect();
    let Some(newer) = contract(&other.source.id).filter(|_| !asked.is_empty()) else { return Ok(false) };
    let newer = Code::examine(newer)?;
    let hears = |code: &Code, event| code.declared.listeners.iter().any(|listener| listener.event == event);
    Ok(asked.into_iter().any(|event| hears(&newer, event) && !hears(other, event)))
}

fn emitted(source: &Source) -> impl Iterator<Item = &str> {
    code_of(source).flat_map(|code| first_arguments(code, "emit"))
}

fn code_of(source: &Source) -> impl Iterator<Item = &str> {
    source.files.iter().filter(|(path, _)| path.ends_with(".luau")).map(|(_, code)| code.as_str())
}

/// "lib/editor.luau" for each `require("lib/editor")`.
fn required_library(code: &str) -> impl Iterator<Item = String> {
    let names = first_arguments(code, "require").filter_map(|name| name.strip_prefix(LIBRARY));
    names.filter(|name| !name.contains(['/', '.'])).map(|name| format!("{LIBRARY}{name}.luau"))
}

/// The string with which each call of a function starts, outside comments.
fn first_arguments<'a>(code: &'a str, function: &'a str) -> impl Iterator<Item = &'a str> {
    code.match_indices(function).filter_map(move |(at, _)| {
        let (before, call) = code.split_at_checked(at)?;
        let is_comment = before.rsplit('\n').next()?.contains("--");
        let arguments = call.strip_prefix(function)?.trim_start_matches(['(', ' ', '\n']);
        arguments.strip_prefix(['"', '\''])?.split(['"', '\'']).next().filter(|_| !is_comment)
    })
}

fn game_names() -> Vec<&'static str> {
    let files = CONTRACTS.get_dir("games").into_iter().flat_map(Dir::files).map(|file| file.path());
    let games = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    games.filter_map(|path| path.file_stem()?.to_str()).collect()
}

/// The contracts that are installed before this one, in the first game that has it.
pub fn installed_before(id: &str) -> Vec<Source> {
    let mut games = game_names().into_iter().filter_map(|name| game(name).ok());
    let ids = games.find(|game| game.contracts.iter().any(|own| own == id)).map(|game| game.contracts);
    ids.iter().flatten().take_while(|own| *own != id).filter_map(|own| contract(own)).collect()
}

pub fn game(name: &str) -> Result<Starter> {
    let Some(text) = file(&format!("games/{}.toml", name.to_lowercase())) else {
        bail!("there is no game {name:?}; choose from {}", game_names().join(", "));
    };
    toml::from_str(&text).with_context(|| format!("in the game {name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(source: &Source) -> Vec<&str> {
        source.files.keys().map(String::as_str).filter(|path| path.starts_with(LIBRARY)).collect()
    }

    fn with_main(code: &str) -> Source {
        Source { id: "bell".into(), files: [("main.luau".into(), code.into())].into() }
    }

    #[test]
    fn no_two_families_have_a_contract_of_one_id() {
        let ids = contract_ids();
        assert!(ids.contains(&"grid") && ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
    }

    #[test]
    fn a_contract_carries_the_library_that_it_requires_and_no_more() {
        let cases: [(&str, &[&str]); 6] = [
            (
                "local editor = require(\"lib/editor\")",
                &["lib/editor.luau", "lib/outline.luau", "lib/places.luau"],
            ),
            ("local outline = require 'lib/outline'", &["lib/outline.luau"]),
            ("-- require(\"lib/editor\")", &[]),
            ("require(\"./editor\")", &[]),
            ("require(\"lib/unheard-of\")", &[]),
            ("require(\"lib/../nomicd.d\")", &[]),
        ];
        for (code, carried) in cases {
            assert_eq!(paths(&with_library(with_main(code))), carried, "{code}");
        }
    }

    #[test]
    fn a_contracts_own_copy_of_a_library_file_stays() {
        let mut source = with_main("require(\"lib/editor\")");
        source.files.insert("lib/editor.luau".into(), "return {}".into());
        assert_eq!(with_library(source.clone()), source);
    }
}
