//! The examples in the players' page must read as the page says.

use super::*;

const PAGE: &str = include_str!("../../../docs/players/writing.md");

#[test]
fn the_examples_for_players_are_true() {
    let mut checked = 0;
    for (heading, text) in PAGE.split("\n## ").skip(1).filter_map(|section| section.split_once('\n')) {
        for example in text.split('`').skip(1).step_by(2) {
            let acts = acts_in(example, &GAME);
            let is_held = |act: &Reading| act.held_because().is_some();
            let is_true = match heading {
                "Text that must not act" => acts.is_empty(),
                "Why an act is held" => !acts.is_empty() && acts.iter().all(is_held),
                _ => !acts.is_empty() && !acts.iter().any(is_held),
            };
            assert!(is_true, "{heading}: {example} is read as {acts:?}");
            checked += 1;
        }
    }
    assert!(checked > 40);
}

#[test]
fn the_examples_of_rule_changes_are_understood() {
    let page = include_str!("../../../docs/players/rule-changes.md");
    let examples: Vec<&str> =
        page.split('`').skip(1).step_by(2).filter(|text| text.contains("Rule")).collect();
    for example in &examples {
        let clauses = instructions(example, Lexicon::plain()).unwrap();
        let is_read = |clause: &Reading| clause.held_because().is_none() && !clause.parses.is_empty();
        assert!(!clauses.is_empty() && clauses.iter().all(is_read), "{example} is read as {clauses:?}");
    }
    assert!(examples.len() > 12);
}
