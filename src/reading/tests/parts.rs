//! What the game and its contracts ask of the reader, besides reading a message.

use super::*;
use crate::reading::english::lots;

fn lots(text: &str) -> Option<Vec<Lot>> {
    lots::lots(text, &GAME)
}

#[test]
fn a_count_too_large_for_json_is_still_stored() {
    let acts = acts_in(&format!("I give Bo {}zm.", "9".repeat(400)), &GAME);
    assert!(acts[0].typed.0.values().any(|slot| slot.assets.is_some()));
    assert_eq!(serde_json::from_str::<Vec<Reading>>(&serde_json::to_string(&acts).unwrap()).unwrap(), acts);
}

fn lot(quantity: Quantity, asset: &str, owner: Option<&str>) -> Lot {
    Lot { quantity, asset: asset.into(), owner: owner.map(String::from) }
}

fn only(text: &str) -> Reading {
    let [act] = acts_in(text, &GAME).try_into().unwrap();
    act
}

fn target(text: &str) -> Target {
    match only(text).stance {
        Stance::Respond { target, .. } | Stance::Withdraw { target, .. } | Stance::Resolve { target, .. } => {
            target
        }
        stance => panic!("{text} has no target: {stance:?}"),
    }
}

#[test]
fn lots_have_a_quantity_an_asset_and_an_owner() {
    use Quantity::*;
    assert_eq!(lots("two of Bo's Tickets numbered 7").unwrap(), [lot(Count(2.0), "Tickets 7", Some("Bo"))]);
    assert_eq!(
        lots("all my Coins and a Sword").unwrap(),
        [lot(All, "Coins", Some("my")), lot(Count(1.0), "Sword", None)]
    );
    assert_eq!(
        lots("Tickets numbered 7 and 8 for Cy").unwrap(),
        [lot(Count(1.0), "Tickets 7", Some("Cy")), lot(Count(1.0), "Tickets 8", Some("Cy"))]
    );
    let chord = ["A Note", "C# Note", "E Note"].map(|note| lot(Count(1.0), note, None));
    assert_eq!(lots("A, C sharp and E Notes").unwrap(), chord);
    assert_eq!(lots("half of my Coins"), None);
}

#[test]
fn conditions_are_put_as_the_state_can_settle_them() {
    let condition = |clause: &str| only(&format!("{clause}, I dig.")).condition.unwrap();
    let is_player = Condition::Is { who: "Bo".into(), what: "player".into() };
    assert_eq!(condition("Unless Bo is a player"), Condition::Not(Box::new(is_player)));
    assert_eq!(
        condition("If I have 3 or more Coins"),
        Condition::Owns { who: "I".into(), compare: Some(Compare::AtLeast), count: 3, asset: "Coins".into() }
    );
    assert_eq!(
        condition("If my HP is below five"),
        Condition::Switch {
            holder: Some("my".into()),
            switch: "HP".into(),
            compare: Compare::Less,
            value: "5".into()
        }
    );
    assert_eq!(condition("If that worked"), Condition::PreviousDone);
    assert_eq!(condition("If it rains"), Condition::Unknown("If it rains".into()));
}

#[test]
fn a_response_keeps_its_clues_to_the_intent() {
    let named = target("I object to Bo's intent to move north.");
    assert_eq!((named.by.as_deref(), named.about.as_deref()), (Some("Bo"), Some("move north")));
    assert_eq!(named.about_parses[0].verb, "step");
    let quoted = target(">> I intend, with support, to dig.\n> Why not?\n\nI support each of these.");
    assert_eq!((quoted.every, quoted.quoted), (true, vec!["dig".to_string()]));
    assert_eq!(target("I do so."), Target::default());
}

#[test]
fn a_slip_is_held_with_the_sentence_that_was_meant() {
    let slips = [
        ("I transfre 5 Coins to Bo.", "I transfer 5 Coins to Bo."),
        ("I move nroth.", "I move north."),
        ("I use my Rusty Swrod on Bo.", "I use my Rusty sword on Bo."),
        ("Move north.", "I move north."),
        ("I attack.", "I attack VICTIM."),
    ];
    for (written, meant) in slips {
        let act = only(written);
        assert!(act.doubt.is_some(), "{written}");
        assert_eq!(act.suggestion.unwrap().to_lowercase(), meant.to_lowercase());
    }
}

#[test]
fn a_sentence_that_is_not_close_is_not_offered() {
    let mut lexicon = Lexicon::default();
    lexicon.add("win", "(make|publish) a win announcement", &|_| Shape::Name).unwrap();
    for text in
        ["I publish the weekly report.", "I leave all contracts that I can.", "I deregister Bo but not yet."]
    {
        let acts = acts_in(text, &lexicon);
        assert!(!acts.is_empty() && acts.iter().all(|act| act.offered.is_empty()), "{acts:?}");
    }
}

#[test]
fn a_game_from_before_the_form_for_changes_reads_them_by_its_own_patterns() {
    let mut lexicon = Lexicon::default();
    lexicon.lacks_changes = true;
    let shape_of = |type_name: &str| if type_name == "text" { Shape::Text } else { Shape::Name };
    lexicon.add("repeal", "repeal <rule: name>", &shape_of).unwrap();
    lexicon.add("amend", "amend <rule: name> by replacing <old: text> with <new: text>", &shape_of).unwrap();
    let text = "Repeal Rule 7 (Tea). [It is stale.]\n\nAmend Rule 8 by replacing \"a\" with \"b\" and by replacing \
        \"c\" with \"d\".\nMake everyone happy.";
    let outline = |clause: &Reading| {
        clause
            .parses
            .first()
            .map(|parse| format!("{} {:?}", parse.verb, parse.slots.values().collect::<Vec<_>>()))
    };
    let outlines: Vec<_> = instructions(text, &lexicon).unwrap().iter().map(outline).collect();
    let wanted = [
        Some(r#"repeal ["Rule 7 (Tea)"]"#),
        Some(r#"amend ["b", "a", "Rule 8"]"#),
        Some(r#"amend ["d", "c", "Rule 8"]"#),
        None,
    ];
    assert_eq!(outlines, wanted.map(|outline| outline.map(String::from)));
}

#[test]
fn a_pattern_gives_its_slots_and_an_example_or_says_what_is_wrong() {
    let pattern = "(use|wield) [my] Sword on <victim: knight> [at once]";
    assert_eq!(slots_of(pattern).unwrap(), [("victim".into(), "knight".into())]);
    assert_eq!(example_of(pattern), "I use my Sword on VICTIM.");
    for (pattern, fault) in [
        ("go (north", "no )"),
        ("go|walk", "outside brackets"),
        ("hit <who>", "<name: type>"),
        ("[go]", "requires no word"),
    ] {
        assert!(slots_of(pattern).unwrap_err().contains(fault), "{pattern}");
    }
}
