//! A test for each play of each bundled contract. build.rs lists them.

use crate::contract::bundled;
use crate::play::{DEFAULT_SEED, Stage, run};

macro_rules! plays {
    ($($test:ident: $id:literal $path:literal,)*) => {
        const PLAYS: &[(&str, &str)] = &[$(($id, $path)),*];
        $(#[test] fn $test() { passes($id, $path) })*
    };
}

include!(concat!(env!("OUT_DIR"), "/plays.rs"));

fn passes(id: &str, path: &str) {
    // The declared offices have no folders of their own, and share one for their plays.
    let source = bundled::contract(id);
    let text = match &source {
        Some(source) => source.files[path].clone(),
        None => bundled::file(&format!("declared/{id}/{path}")).unwrap(),
    };
    let stage = Stage { contract: source.as_ref(), folder: None, seed: DEFAULT_SEED, trial: None };
    let played = run(&format!("{id}/{path}"), &text, stage);
    assert!(played.passed, "{played}");
}

#[test]
fn every_bundled_contract_has_plays_and_each_is_a_test() {
    for id in bundled::contract_ids() {
        let files = bundled::contract(id).unwrap().files;
        let own: Vec<_> = files.keys().filter(|path| path.ends_with(".play")).collect();
        assert!(!own.is_empty(), "{id} has no play");
        for path in own {
            assert!(PLAYS.contains(&(id, path)), "{id}/{path} is not a test");
        }
    }
}
