//! The bundled grammar's examples are its tests. What each sentence then does is tested by plays.

use super::*;
use crate::contract::bundled;
use crate::reading::engine::primitives::filler;
use crate::reading::engine::rules::{Filler, Product};
use crate::reading::grammar::{SHARED, STOCK};

fn grammar() -> String {
    bundled::contract("plain").unwrap().sentences()
}

#[test]
fn every_rule_has_an_example_that_it_helps_to_read() {
    let lexicon = compiled(&grammar()).unwrap();
    let mut faults = Vec::new();
    for (rule, example) in &lexicon.own.examples {
        let (product, source) = (&*rule.split('.').next().unwrap().to_owned().leak(), Prepared::new(example));
        let words = layout::opened(&source.tokens());
        let mut search = Search::new(&lexicon, words.short_of("."), Fit::Strict).within(STEPS_A_SENTENCE);
        let found = if product.ends_with("cue") || product == "side-phrase" || REWORDINGS.contains(&product) {
            search.opening(product)
        } else {
            search.whole(product)
        };
        if !found.is_some_and(|found| found.rules.contains(&rule.as_str()) && !found.is_tied) {
            faults.push(format!("{rule} does not read {example:?}"));
        }
    }
    for (product, rules) in lexicon.own.products() {
        faults.extend(
            [&SHARED, &STOCK]
                .iter()
                .find_map(|rules| rules.of(&Product::new(product)))
                .map(|_| format!("{product} is a shared product")),
        );
        if !matches!(filler(product), Filler::Product(_)) {
            faults.push(format!("{product} is a primitive"));
        }
        for entry in rules.entries() {
            if lexicon.own.examples.iter().all(|(rule, _)| *rule != entry.rule.name) {
                faults.push(format!("{} has no example", entry.rule.name));
            }
            for filler in
                entry.rule.unless.iter().chain([&entry.compiled]).flat_map(|compiled| &compiled.fillers)
            {
                if let Filler::Product(called) = filler
                    && lexicon.own.of(called).is_none()
                {
                    faults.push(format!("{} calls on {}, which nothing gives", entry.rule.name, called.name));
                }
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_text_is_cut_the_same_however_it_is_wrapped() {
    let texts = |text: &str| -> Vec<(String, usize)> {
        let (provisions, _) = read(&grammar(), text).unwrap();
        assert!(provisions.iter().all(|provision| provision.meaning.is_some()), "{provisions:#?}");
        provisions.into_iter().map(|provision| (provision.text, provision.paragraph)).collect()
    };
    let plain = texts(
        "Gold (G) is a currency. Each Knight starts with 5 G.\n\nEvery Monday:\n- each player gets 1 G.\n- the Mayor gets 2 G.",
    );
    let wrapped = texts(
        "## Money\nGold (G) is a\ncurrency.  Each\nKnight starts with 5 G.\n\nEvery Monday:\n\n  1. each player gets\n     1 G.\n\n  2. the Mayor gets 2 G.\n",
    );
    assert_eq!(plain.len(), 3);
    assert_eq!(
        plain.iter().map(|piece| &piece.0).collect::<Vec<_>>(),
        wrapped.iter().map(|piece| &piece.0).collect::<Vec<_>>()
    );
}
