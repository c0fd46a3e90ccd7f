use super::*;

fn read(text: &str) -> Reply {
    let (acts, names) = (["7.1".to_owned(), "7.2".to_owned()], ["ada".to_owned(), "wiz".to_owned()]);
    let is_act = |text: &str| ["I move ", "move "].iter().any(|start| text.starts_with(start));
    Reply::read(text, &Scene { acts: &acts, names: &names, is_act: &is_act }).unwrap()
}

fn named(ids: &[&str]) -> Which {
    Which::Named(ids.iter().map(|id| id.to_string()).collect())
}

fn restate(act: Option<&str>, text: &str) -> Wish {
    Wish::Restate { act: act.map(String::from), text: text.into(), always: false }
}

#[track_caller]
fn assert_sure(texts: &[&str], wishes: &[Wish]) {
    for text in texts {
        let reply = read(text);
        assert_eq!((reply.wishes.as_slice(), &reply.reservation), (wishes, &None), "{text}");
    }
}

#[test]
fn a_yes_has_many_spellings_and_sign_offs() {
    for text in [
        "Yes",
        "yep!",
        "Yes please.\n\nThanks,\nPat Smith\nAcme Ltd",
        "That’s right\nWiz",
        "yes, obviously a typo",
        "Yes\n\nEnvoyé de mon iPhone",
    ] {
        let reply = read(text);
        assert_eq!(
            (&reply.wishes, &reply.reservation, reply.beyond("")),
            (&vec![Wish::Yes(Which::Unsaid)], &None, None),
            "{text}"
        );
    }
    assert!(["Yes, south.", "Yes\nSouth"].iter().all(|text| read(text).beyond("I move north.").is_some()));
}

#[test]
fn acts_are_named_in_any_way() {
    let both = [
        "dismiss 7.1 and 7.2",
        "Dismiss 7.1, 7.2.",
        "pls dimiss #7.1 & #7.2 thx",
        "7.1 and 7.2: dismiss",
        "ignore the first and second",
    ];
    assert_sure(&both, &[Wish::Dismiss(named(&["7.1", "7.2"]))]);
    assert_sure(
        &["Dismiss all", "dismiss them both", "OK, just ignore all of these"],
        &[Wish::Dismiss(Which::All(vec![]))],
    );
    assert_sure(&["dismiss all but 7.2"], &[Wish::Dismiss(Which::All(vec!["7.2".into()]))]);
    assert_sure(
        &[
            "Dismiss, she didn't mean it",
            "Not a move.",
            "dismiss\n\nReply \"yes\" to make it: I move north.",
            "No, it's just banter",
        ],
        &[Wish::Dismiss(Which::Unsaid)],
    );
    assert_sure(
        &[
            "7.1 yes, 7.2 dismiss",
            "yes to 7.1 and dismiss 7.2",
            "yes 7.1, 7.2 dismiss",
            "first one yes, the second is a joke",
        ],
        &[Wish::Yes(named(&["7.1"])), Wish::Dismiss(named(&["7.2"]))],
    );
}

#[test]
fn a_restatement_ends_where_its_sentence_does() {
    let texts = [
        "Restate “I move north.”",
        "restate it as: I move north.\nCheers\nW",
        "Restate\n\nI move north.",
        "No, Ada meant \"I move north.\" Thanks!",
        "restate I move\nnorth.",
    ];
    assert_sure(&texts, &[restate(None, "I move north.")]);
    let texts = [
        "restate 7.1 I move north. dismiss 7.2",
        "7.1: I move north.\n7.2: dismiss",
        "nomicd restate 7.1 \"I move north.\"\ndismiss 7.2",
    ];
    assert_sure(&texts, &[restate(Some("7.1"), "I move north."), Wish::Dismiss(named(&["7.2"]))]);
    assert_eq!(read("restate I move north. Why: it was\nclear.").why.as_deref(), Some("it was clear."));
}

#[test]
fn a_reservation_is_never_passed_over() {
    for text in [
        "void 7.1 unless Bo objects",
        "Accept my apologies.",
        "dismiss?",
        "If Bo agrees, dismiss it",
        "Please do not\ndismiss",
        "dismiss\n\nThanks\n\nPS wait, no",
        "Yes. No.",
        "yes but not yet",
        "ignore my last mail",
        "Yes, ignore the typo",
        "7.1 yes, 7.2 no",
        "dismiss all but Bo's",
    ] {
        assert!(read(text).reservation.is_some(), "{text}");
    }
    assert!(
        ["Don't dismiss it", "is it right", "Hmm, what do I type here", "Why is this held?"]
            .iter()
            .all(|text| read(text).wishes.is_empty())
    );
}

#[test]
fn entries_are_read_as_sentences_too() {
    let grant = Wish::Grant(Amount { owner: "Ada".into(), count: 2, asset: "C Notes".into() });
    assert_sure(
        &["grant Ada 2 C Notes", "Please grant two C Notes to Ada.", "grant “Ada” 2 C Notes, thanks"],
        &[grant],
    );
    for text in ["Ada's HP to 7", "Ada HP 7", "the HP of Ada to 7"] {
        assert!(settings(text).contains(&["Ada", "HP", "7"].map(String::from)), "{text}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
    #[test]
    fn any_words_are_read_to_their_end(text in "((restate|yes|dismiss|grant|set|why|all|but|it|as|7\\.1|I move|é|\"|'|-|thanks|--always)[ ,.\n?]{0,2}){0,12}") {
        let scene = Scene { acts: &[], names: &[], is_act: &|text| text.starts_with('I') };
        let wishes = Reply::read(&text, &scene).map_or(0, |reply| reply.wishes.len());
        proptest::prop_assert!(wishes <= text.len());
    }
}
