//! Each rule's examples are its tests. They are written as in `sentences.rs`, after `=>`.

use super::sentences::misreading;
use super::*;
use crate::reading::engine::rules::{ACT, RuleSet};
use crate::reading::grammar::{SHARED, SHARED_FILES, STOCK, STOCK_FILES};
use crate::reading::text::choices::class;
use crate::reading::text::token::Prepared;
use std::collections::BTreeSet;

#[test]
fn every_file_compiles_and_every_rule_has_an_example() {
    for file in SHARED_FILES.iter().chain(&STOCK_FILES) {
        let mut rules = RuleSet::default();
        rules.add(file).unwrap();
        crate::reading::grammar::check(file).unwrap();
        for entry in rules.products().flat_map(|(_, rules)| rules.entries()) {
            assert!(rules.examples.iter().any(|(rule, _)| *rule == entry.rule.name), "{}", entry.rule.name);
        }
    }
}

/// Whether the rule had a part in an act, or else fits some of the words, as one that rules acts out does.
fn applies(rule: &'static str, text: &str, lexicon: &Lexicon) -> bool {
    let (product, source) = (rule.split('.').next().unwrap(), Prepared::new(text));
    let tokens = source.tokens();
    let mut spans = (1..=tokens.len()).flat_map(|length| tokens.windows(length));
    acts_in(text, lexicon).iter().any(|act| act.trace.rules.iter().any(|fired| fired == rule))
        || product != ACT
            && spans.any(|span| lexicon.read(product, span).is_some_and(|found| found.rules.contains(&rule)))
}

#[test]
fn every_example_is_read_as_it_says_and_by_its_rule() {
    let (mut faults, mut idle) = (
        Vec::new(),
        BTreeSet::from_iter(
            SHARED
                .examples
                .iter()
                .chain(STOCK.examples.iter().filter(|(_, example)| example.starts_with("clause")))
                .map(|(rule, _)| rule),
        ),
    );
    for (rule, example) in SHARED.examples.iter().chain(&STOCK.examples) {
        let (text, wanted) = example.split_once(" => ").unwrap();
        if text
            .strip_prefix("clause: ")
            .is_some_and(|text| super::clauses::is_read_by(rule, &text.replace("\\n", "\n")))
        {
            idle.remove(rule);
        }
        let (text, lexicon) =
            text.strip_prefix("game: ").map_or((text, Lexicon::plain()), |text| (text, &*GAME));
        let text = text.replace("\\n", "\n");
        if let Some(text) = text.strip_prefix("clause: ") {
            faults.extend(super::clauses::misreading(text, wanted));
            continue;
        }
        faults.extend(misreading(&text, wanted, lexicon));
        if applies(rule, &text, lexicon) {
            idle.remove(rule);
        }
    }
    faults.extend(idle.iter().map(|rule| format!("{rule} has no part in its examples")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_class_that_is_named_exists_and_every_class_is_named() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/reading");
    let mut text = STOCK_FILES.concat();
    for part in ["adopted", "clause", "engine", "english", "grammar", "message", "text"] {
        for file in std::fs::read_dir(format!("{folder}/{part}")).unwrap() {
            text += &std::fs::read_to_string(file.unwrap().path()).unwrap();
        }
    }
    let named: BTreeSet<&str> = text
        .split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '-').next())
        .collect();
    let is_local = |name: &str| {
        SHARED_FILES.iter().chain(&STOCK_FILES).any(|file| file.contains(&format!("\n{name} = ")))
    };
    let unknown: Vec<_> = named
        .iter()
        .filter(|name| class(name).is_none() && !is_local(name) && !["", "name", "class"].contains(name))
        .collect();
    let classes: toml::Table = include_str!("../grammar/words.toml").parse().unwrap();
    let unused: Vec<_> = classes.keys().filter(|name| !named.contains(name.as_str())).collect();
    assert!(unknown.is_empty() && unused.is_empty(), "unknown: {unknown:?}, unused: {unused:?}");
}

#[test]
fn a_games_own_product_is_not_hidden_by_a_primitive_of_its_name() {
    let mut lexicon = Lexicon::default();
    lexicon.own.add("[drink.hot]\nsays = ['<capital>']\n[capital.own]\nsays = ['tea']").unwrap();
    let fits = |words| lexicon.fits("drink", &crate::reading::text::token::Prepared::new(words).tokens());
    assert!(fits("tea") && !fits("Paris"));
}
