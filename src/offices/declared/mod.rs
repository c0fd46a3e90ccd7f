//! An office that is declared in a TOML file. It becomes a contract: the file as data, and code that all share.

mod amounts;
mod form;
mod resolving;

use crate::contract::{Source, as_luau, bundled};
use anyhow::{Context, Result, bail, ensure};
use form::Declaration;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

const FOLDER: &str = "declared";
#[rustfmt::skip]
const MODULES: [&str; 12] = [
    "main", "ledger", "amounts", "switches", "units", "paydays", "rewards", "grants", "orders", "wordings", "deals", "report",
];
/// The worked examples that go with any game. A game names its own by their paths, as "agora-2026/spendor".
pub const BUNDLED: [&str; 2] = ["treasuror", "collector"];
/// Where a contract keeps the file that it was made from.
const FILE: &str = "office.toml";

/// A bundled office: by its path, or a worked example by its own name or its report's.
pub fn bundled(name: &str) -> Result<Option<Source>> {
    if let Some((game, _)) = name.split_once('/') {
        let text = shared(&format!("{name}.toml")).ok().filter(|_| slug(game) == game);
        return text.map(|text| declared(&text, |page| shared(&format!("{game}/{page}")))).transpose();
    }
    for id in BUNDLED {
        let text = shared(&format!("{id}.toml"))?;
        let declaration: Declaration = toml::from_str(&text)?;
        if [&declaration.office, &declaration.report].iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return declared(&text, shared).map(Some);
        }
    }
    Ok(None)
}

pub fn from_file(path: &Path) -> Result<Source> {
    let read = |path: &Path| -> Result<String> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(crate::mail::charset::unlabelled(&bytes).replace("\r\n", "\n"))
    };
    declared(&read(path)?, |page| read(&path.with_file_name(page)))
        .with_context(|| format!("in {}", path.display()))
}

/// The files that an officer edits, by name, if a contract was made from such files.
pub fn files_of(source: &Source) -> Vec<(String, String)> {
    let Some(text) = source.files.get(FILE) else { return Vec::new() };
    let named = toml::from_str::<Declaration>(text).ok().and_then(|declaration| declaration.code);
    let page = named.zip(source.files.get(bundled::OFFICE_PAGE).cloned());
    [(format!("{}.toml", source.id), text.clone())].into_iter().chain(page).collect()
}

/// `beside` reads a file that stands beside the declaration.
pub fn declared(text: &str, beside: impl Fn(&str) -> Result<String>) -> Result<Source> {
    let declaration: Declaration = toml::from_str(text)?;
    let id = slug(&declaration.office);
    ensure!(!id.is_empty(), "`office` needs a name with a letter from A to Z in it");
    // An officer's own file can take the place of a bundled office, but not of what it is built on.
    if bundled::game("agora")?.contracts.contains(&id) {
        bail!("a bundled contract is called {id} too; give the office another name");
    }
    let data = declaration.resolved(&id)?;
    let report = data.get("report").and_then(Value::as_str).unwrap_or_default();
    let mut files = BTreeMap::from([
        (FILE.into(), text.into()),
        (
            "text.md".into(),
            format!(
                "The {} keeps what this declares.\n\n```toml\n{}\n```\n",
                declaration.office,
                text.trim()
            ),
        ),
        (bundled::OFFICE_DATA.into(), format!("return {}\n", as_luau(&data))),
        (format!("{report}.txt"), shared("engine/report.txt")?),
    ]);
    for module in MODULES {
        files.insert(format!("{module}.luau"), shared(&format!("engine/{module}.luau"))?);
    }
    if let Some(name) = &declaration.code {
        ensure!(
            name.ends_with(".luau") && !name.contains(['/', '\\']),
            "`code` is the name of a .luau file in the same folder"
        );
        files.insert(bundled::OFFICE_PAGE.into(), beside(name)?);
        files.entry("main.luau".into()).or_default().push_str(bundled::PAGE_REQUIRED);
    }
    Ok(bundled::with_library(Source { id, files }))
}

fn shared(path: &str) -> Result<String> {
    bundled::file(&format!("{FOLDER}/{path}")).with_context(|| format!("there is no bundled file {path}"))
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::Code;

    #[test]
    fn an_office_is_known_to_keep_nothing_unless_it_has_code_of_its_own() {
        for name in ["treasuror", "agora-2026/spendor"] {
            let source = bundled(name).unwrap().unwrap();
            assert!(
                bundled::keeps_nothing(&source, false) && !bundled::keeps_nothing(&source, true),
                "{name}"
            );
            for path in [bundled::OFFICE_PAGE, bundled::OFFICE_DATA, "main.luau", "grants.luau", "new.luau"] {
                let mut changed = source.clone();
                changed
                    .files
                    .entry(path.into())
                    .or_default()
                    .push_str("local n = 0 return function() n += 1 end");
                assert!(!bundled::keeps_nothing(&changed, false), "{path}");
            }
        }
    }

    fn complaint(rest: &str) -> String {
        let text = format!("office = 'Banker'\n[[currency]]\nname = 'Coin'\n{rest}");
        format!("{:#}", declared(&text, shared).and_then(Code::examine).unwrap_err())
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        let cases = [
            (
                "[[payday]]\nname = 'Pay'\nevery = 'month'\ngives = ['5 Coinz']",
                "payday Pay: \"Coinz\" is not declared; did you mean Coin?",
            ),
            ("[[payday]]\nname = 'Pay'\nevery = 'year'\ngives = []", "line 6"),
            (
                "[[reward]]\nname = 'Tip'\ngives = ['some Coins']",
                "reward Tip: \"some Coins\" must start with a whole number",
            ),
            ("[[reward]]\nname = 'Tip'\ngives = ['1 own Coin']", "needs a family with `kinds = \"person\"`"),
            (
                "[[sale]]\nname = 'Mint'\ngives = ['1 Coin']",
                "sale Mint: it needs either `price` or `foreign_price`",
            ),
            (
                "[[unit]]\nname = 'bag'\nof = 'Gem'\nswitch = 'Bag Size'\ndefault = 1",
                "unit bag: `of` must name a currency",
            ),
            ("[[currency]]\nname = 'coin'", "coin is declared twice"),
            (
                "[[fee]]\nname = 'Toll'\nprice = '2X Coins'\nto = ['pass']",
                "fee Toll: a price has at most one X",
            ),
            ("[[fee]]\nname = 'Toll'\nprice = '2 Coins'\ngives = ['X Gems']", "has an X, and no price does"),
            ("[[fee]]\nname = 'Toll'\nprice = '2 Coins'\ngives = ['1 Coin']", "so that is a [[sale]]"),
            ("[[fee]]\nname = 'Toll'\nprice = '2 Coins'", "it needs `gives` or `to`"),
            ("[[fee]]\nname = 'Toll'\nprice = '2 different Coins'\nto = ['pass']", "has only one kind"),
            (
                "[[notice]]\nname = 'Levy'\nscales = { what = 'Gems', by = 0.5 }",
                "notice Levy: \"Gems\" is not",
            ),
            (
                "[[switch]]\nname = 'Rank'\ndefault = 1\n[[payday]]\nname = 'Pay'\nevery = 'week'\ntimes = 'Rank'",
                "whose `of` is the payday's `to`",
            ),
            ("owners = ['gods']", "unknown variant `gods`"),
            ("colour = 'gold'", "unknown field `colour`"),
        ];
        for (rest, wanted) in cases {
            assert!(complaint(rest).contains(wanted), "{}", complaint(rest));
        }
    }

    #[test]
    fn any_text_survives_the_passage_to_luau() {
        let source =
            declared("office = 'Banker'\ntitle = 'Say \"é\" \\ }'\n[[currency]]\nname = 'Coin'", shared)
                .unwrap();
        assert_eq!(Code::examine(source).unwrap().declared.heading.title, "Say \"é\" \\ }");
    }
}
