//! The grammar's rules, which are data. docs/developers/grammar.md describes the files.

use crate::reading::engine::rules::{Filler, RuleSet};
use std::sync::LazyLock;

pub const SHARED_FILES: [&str; 14] = [
    include_str!("acts.toml"),
    include_str!("asides.toml"),
    include_str!("ballots.toml"),
    include_str!("clauses.toml"),
    include_str!("conditions.toml"),
    include_str!("courtesies.toml"),
    include_str!("hints.toml"),
    include_str!("intents.toml"),
    include_str!("leftovers.toml"),
    include_str!("nouns.toml"),
    include_str!("payments.toml"),
    include_str!("phrases.toml"),
    include_str!("sentences.toml"),
    include_str!("texts.toml"),
];

/// The words of the bundled games, for a game whose contracts have none of that kind, and for reading with no game.
pub const STOCK_FILES: [&str; 4] = [
    include_str!("../../../contracts/agora/notes/grammar.toml"),
    include_str!("../../../contracts/agora/proposals/grammar.toml"),
    include_str!("../../../contracts/common/matters/grammar.toml"),
    include_str!("../../../contracts/lib/rule-changes.toml"),
];

pub static SHARED: LazyLock<RuleSet> = LazyLock::new(|| compiled(&SHARED_FILES));
pub static STOCK: LazyLock<RuleSet> = LazyLock::new(|| compiled(&STOCK_FILES));

/// A test compiles each file, so none fails here.
fn compiled(files: &[&str]) -> RuleSet {
    let mut rules = RuleSet::default();
    for error in files.iter().filter_map(|file| rules.add(file).err()) {
        tracing::error!("in the grammar: {error}");
    }
    rules
}

/// Finds the mistake in a contract's own rules.
pub fn check(file: &str) -> Result<(), String> {
    let mut rules = RuleSet::default();
    rules.add(file)?;
    let is_known = |product| [&rules, &SHARED, &STOCK].iter().any(|rules| rules.of(product).is_some());
    for entry in rules.products().flat_map(|(_, rules)| rules.entries()) {
        for filler in entry.rule.unless.iter().chain([&entry.compiled]).flat_map(|compiled| &compiled.fillers)
        {
            if let Filler::Product(product) = filler
                && !is_known(product)
            {
                return Err(format!(
                    "in [{}]: no rule or type of slot is called \"{}\"",
                    entry.rule.name, product.name
                ));
            }
        }
    }
    Ok(())
}
