//! The reader's three laws, which docs/developers/grammar.md states.

use super::*;
use proptest::prelude::*;
use proptest::sample::select;

#[rustfmt::skip]
const ACTS: &[&str] = &["I move north", "I move 2 squares east", "I attack Bo", "I dig", "I give Bo 5 Coins", "I destroy 2 Gnomes", "I flip my Colour to Blue", "I join the Tea Club", "I vote FOR Proposal 7", "I go on hold", "I register", "I object"];
#[rustfmt::skip]
const JOINTS: &[&str] = &[" ", ", ", " and ", " but ", " with ", " from ", " for ", " to ", " on ", " then ", " plus ", " or "];
#[rustfmt::skip]
const STRAYS: &[&str] = &["zorble", "Zorble", "zorble 3", "3 zorbles", "the zorble", "west zorble", "my zorble twice", "Cy's zorble"];
#[rustfmt::skip]
const AFTERWORDS: &[&str] = &["Sorry, east.", "Oops, I meant 3.", "No, west!", "*south", "Deal?", "In return you vote for me.", "Just kidding.", "Correction: 6.", "Or Cy."];
/// Each way in which an act is written, with what it answers.
#[rustfmt::skip]
const FORMS: &[&str] = &[
"I give Bo 5 Coins", "I deregister", "I vote FOR 7001", "On 7001 I vote FOR", "7001: FOR", "> 7001  Bo  1.0  Tea\nFOR", "I retract my vote on 7001",
"> I intend, with 2 support, to win.\n\nI support and do so", "I intend to win without objection", "I CFJ on \"Tea is wet\"",
];
#[rustfmt::skip]
const RECANTATIONS: &[&str] = &[" - just kidding.", ", or maybe not.", ", should Cy agree.", ", pending the appeal.", ", effective tomorrow.", ", but not yet.", " (hypothetically).", ", writes Cy.", ". Actually no, scratch that."];
#[rustfmt::skip]
const BRIDGES: &[&str] = &[". ", ".\n", ", and also ", "; also ", " - and ", ", because I can, and ", ". Next, "];
#[rustfmt::skip]
const LINES: &[&str] = &[
"Repeal Rule 7.", "Amend Rule 8 by replacing:", "  the old words", "with:", "  the new words", "> A player CAN sing.", ">> Or hum.", "",
"[I think that this is overdue.]", "In Rule 9, after the paragraph that starts", "* one item;", "- another item;", "1. A numbered line.",
"Part Two", "Each player gains 2 Coins.", "Enact a rule with this text: {Tea is hot.}", "If I am a player, so be it.", "-----", "{\nthe words that it quotes\n}",
];
#[rustfmt::skip]
const LAYOUTS: &[(&str, &str)] = &[
("I submit the following proposal, \"Tea\", AI 2:\n{\n", "\n}"),
("I submit this proposal:\n\n{\nTitle: Tea\nAI: 2\n\n", "\n}\n\nThanks."),
("I submit this proposal:\n\n==========\nTitle: Tea\nAI: 2\n\n", "\n=========="),
("Proposal: Tea\n(AI = 2)\n\n", ""),
("I submit the following proposal, \"Tea\", AI 2.\n\n", ""),
("I submit the following proposal.\n\nTitle: Tea\nAdoption index: 2\nText:\n", "\n\nRegards,\nDee"),
];
const GREETINGS: &[&str] = &["", "Hello\n", "Hi all,\n", "Dear players,\n\n"];
#[rustfmt::skip]
const SIGNATURES: &[&str] = &["\nAda", "\nada", "\n-Ada", "\nThanks!\nAda", "\n\nA.", "\ncheers, ada", "\n\nYours in tea,\nAda", "\n\nBest,\nAda Lee\nNotary"];
const LEADS: &[&str] =
    &["", "ok so ", "Hi all, ", "On second thought ", "This turn ", "Take notice that ", "Right then: "];
const SUBJECTS: &[&str] =
    &["I ", "i ", "I'll ", "I'm going to ", "I will now ", "I'd like to ", "I hereby ", ""];
const ENDINGS: &[&str] = &["", ".", "!", " lol", ", thanks", ".\n\nAda", " :)"];
/// What may stand before an act's verb in a longer sentence, with no comma to mark its clause.
#[rustfmt::skip]
const RUN_UPS: &[&str] = &[
"It is late, so with regret I ", "Better late than never I ", "Although the dice were loaded I ", "It being Monday morning and raining I ", "Just to see what happens I ",
"I personally ", "Rather than argue, I simply ", "I slept on it and now ", "It is with a heavy heart that I ", "Nobody will be surprised, because I hereby ",
];
/// Each way in which a ballot may be laid out. NUMBER and OPTION stand for its parts.
#[rustfmt::skip]
const BALLOTS: &[&str] = &[
"NUMBER OPTION", "OPTION - NUMBER", "| NUMBER | OPTION |", "[NUMBER] OPTION", "OPTION\n  NUMBER", "| NUMBER  Bo  1.0  Tea\nOPTION", "» NUMBER  Bo  1.0  Tea\nOPTION, gladly",
"Proposal NUMBER\nVote: OPTION", "NUMBER | Tea | OPTION | why not", "Upon Proposal NUMBER, OPTION;", "NUMBER  Tea .......... OPTION", "Read NUMBER at last. Voting OPTION.",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: prop::test_runner::RngSeed::Fixed(17), ..ProptestConfig::default() })]

    /// A word in a slot must then name something in the game.
    #[test]
    fn every_word_is_accounted_for(act in select(ACTS), joint in select(JOINTS), stray in select(STRAYS)) {
        let acts = acts_in(&format!("{act}{joint}{stray}."), &GAME);
        let has_stray = |act: &Reading| format!("{:?} {:?} {:?}", act.parses, act.stance, act.trace.harmless).to_lowercase().contains("zorble");
        prop_assert!(acts.is_empty() || acts.iter().any(|act| act.held_because().is_some() || has_stray(act)), "{acts:?}");
    }

    #[test]
    fn a_correction_or_an_offer_holds_the_act(act in select(ACTS), gap in select(&[". ", ".\n", "\n\n"][..]), afterword in select(AFTERWORDS)) {
        let acts = acts_in(&format!("{act}{gap}{afterword}"), &GAME);
        prop_assert!(!acts.is_empty() && acts.iter().all(|act| act.held_because().is_some()), "{acts:?}");
    }

    #[test]
    fn an_act_of_any_form_is_held_if_it_is_taken_back(form in select(FORMS), recantation in select(RECANTATIONS)) {
        let acts = acts_in(&format!("{form}{recantation}"), &GAME);
        prop_assert!(!acts.is_empty() && acts.iter().all(|act| act.held_because().is_some()), "{acts:?}");
    }

    #[test]
    fn an_act_of_any_form_hides_no_act_after_it(form in select(FORMS), bridge in select(BRIDGES)) {
        let acts = acts_in(&format!("{form}{bridge}I destroy 3 Stamps."), &GAME);
        prop_assert!(acts.last().is_some_and(|act| act.kind == Kind::Destroy || act.held_because().is_some()), "{acts:?}");
    }

    #[test]
    fn a_text_is_never_cut(lines in prop::collection::vec(select(LINES), 0..10), (above, below) in select(LAYOUTS)) {
        let text = format!("Repeal Rule 1.\n{}\nRepeal Rule 2.", lines.join("\n"));
        let acts = acts_in(&format!("{above}{text}{below}"), &GAME);
        prop_assert_eq!(acts.len(), 1);
        let slots = &acts[0].parses[0].slots;
        prop_assert_eq!((slots["title"].as_str(), slots["ai"].as_str(), &slots["text"]), ("Tea", "2", &text));
    }

    #[test]
    fn a_greeting_and_a_signature_change_nothing(
        greeting in select(GREETINGS),
        form in select([FORMS, &["CoE: Bo is missing", "Proposal: Tea\n\nRepeal Rule 7"]].concat()),
        stop in select(&["", "."][..]),
        signature in select(SIGNATURES),
    ) {
        let read = |text: String| acts_in(&text, &GAME).into_iter().map(|act| (act.kind, act.doubt, act.parses)).collect::<Vec<_>>();
        prop_assert_eq!(read(format!("{greeting}{form}{stop}{signature}")), read(format!("{form}{stop}")));
    }

    #[test]
    fn an_act_is_noticed_deep_in_its_sentence(run_up in select(RUN_UPS), act in select(ACTS), ending in select(&[".", " for the good of all.", ", and that is that."][..])) {
        let text = format!("{run_up}{}{ending}", act.trim_start_matches("I "));
        prop_assert!(!acts_in(&text, &GAME).is_empty(), "{text}");
    }

    #[test]
    fn a_ballot_in_any_layout_is_held_or_falls_on_its_number(layout in select(BALLOTS), option in select(&["FOR", "AGAINST", "PRESENT"][..]), greeting in select(GREETINGS)) {
        let text = format!("{greeting}{}", layout.replace("NUMBER", "7001").replace("OPTION", option));
        let acts = acts_in(&text, &GAME);
        let is_right = |act: &Reading| act.slot("matter").is_some_and(|own| own == "Proposal 7001") && act.slot("option").is_some_and(|own| own == option);
        prop_assert!(!acts.is_empty() && acts.iter().all(|act| act.held_because().is_some() || is_right(act)), "{text}: {acts:?}");
    }

    #[test]
    fn nothing_is_dropped_in_silence(lead in select(LEADS), subject in select(SUBJECTS), act in select(ACTS), ending in select(ENDINGS)) {
        let text = format!("{lead}{subject}{}{ending}", act.trim_start_matches("I "));
        prop_assume!(!subject.is_empty() || lead.is_empty() || !lead.ends_with("t ") && !lead.ends_with("n "));
        prop_assert!(!acts_in(&text, &GAME).is_empty(), "{text}");
    }
}
