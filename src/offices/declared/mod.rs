//! An office that is declared in a TOML file. It becomes a contract: the file as data, and code that all share.

mod amounts;
mod form;

use crate::contract::{Source, as_luau, bundled};
use anyhow::{Context, Result, bail, ensure};
use form::Declaration;
use serde_json::Value;
use std::collections::BTreeMap;

const FOLDER: &str = "declared";
const MODULES: [&str; 8] = ["main", "ledger", "units", "paydays", "rewards", "grants", "fees", "report"];
/// The worked examples that the binary carries.
pub const BUNDLED: [&str; 2] = ["treasuror", "collector"];
/// Where a contract keeps the file that it was made from.
pub const FILE: &str = "office.toml";

/// A bundled office, by its own name or its report's.
pub fn bundled(name: &str) -> Result<Option<Source>> {
    for id in BUNDLED {
        let text = shared(&format!("{id}.toml"))?;
        let declaration: Declaration = toml::from_str(&text)?;
        if [&declaration.office, &declaration.report].iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return declared(&text).map(Some);
        }
    }
    Ok(None)
}

pub fn from_file(path: &std::path::Path) -> Result<Source> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = crate::mail::charset::unlabelled(&bytes).replace("\r\n", "\n");
    declared(&text).with_context(|| format!("in {}", path.display()))
}

fn declared(text: &str) -> Result<Source> {
    let declaration: Declaration = toml::from_str(text)?;
    let id = slug(&declaration.office);
    ensure!(!id.is_empty(), "`office` needs a name with a letter from A to Z in it");
    if bundled::contract(&id).is_some() {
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
        ("declaration.luau".into(), format!("return {}\n", as_luau(&data))),
        (format!("{report}.txt"), shared("engine/report.txt")?),
    ]);
    for module in MODULES {
        files.insert(format!("{module}.luau"), shared(&format!("engine/{module}.luau"))?);
    }
    Ok(Source { id, files })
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

    fn complaint(rest: &str) -> String {
        let text = format!("office = 'Banker'\n[[currency]]\nname = 'Coin'\n{rest}");
        format!("{:#}", declared(&text).and_then(Code::examine).unwrap_err())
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
            ("colour = 'gold'", "unknown field `colour`"),
        ];
        for (rest, wanted) in cases {
            assert!(complaint(rest).contains(wanted), "{}", complaint(rest));
        }
    }

    #[test]
    fn any_text_survives_the_passage_to_luau() {
        let source =
            declared("office = 'Banker'\ntitle = 'Say \"é\" \\ }'\n[[currency]]\nname = 'Coin'").unwrap();
        assert_eq!(Code::examine(source).unwrap().declared.heading.title, "Say \"é\" \\ }");
    }
}
