//! The officer teaches the game new wordings.

use super::*;
use crate::clerk::desk::{Teacher, Teaching};

fn teach(desk: &Fixture, wording: &str, meaning: &str) -> anyhow::Result<Entered> {
    Teacher::over(&desk.books)
        .teach(&Teaching { wording: wording.into(), meaning: Some(meaning.into()) }, &Terms::default())
}

#[test]
fn a_lesson_shows_what_it_would_have_made_of_past_mail_and_can_be_undone() {
    let desk = Fixture::new();
    let early = desk.say("Ada", "2009-06-02 10:00", "I scoot north.");
    let taught = teach(&desk, "I scoot <way>", "I move <way>.").unwrap();
    let [sentence] = &taught.preview.unwrap().sentences[..] else { panic!() };
    assert_eq!(
        [&sentence.text, &sentence.before, &sentence.after],
        ["I scoot north.", "held", "I move north"]
    );
    assert_eq!(desk.outcome(&early), "held");

    desk.say("Bo", "2009-06-02 11:00", "If I am a Knight, I scoot east twice, since it is sunny.");
    assert_eq!(desk.switch("Bo", "Square"), "(52, 50)");
    desk.rule(Decision::Undo(taught.number));
    assert_eq!(desk.outcome(&desk.say("Bo", "2009-06-02 12:00", "I scoot east.")), "held");
    assert_eq!(desk.switch("Bo", "Square"), "(52, 50)");
}

#[test]
fn a_lesson_that_would_not_work_is_refused_with_the_cause() {
    let desk = Fixture::new();
    for (wording, meaning, cause) in [
        ("I frob <what>", "I twiddle <what>.", "would be held too"),
        ("I frob <what>", "I go on hold.", "has no <what>"),
        ("I frob", "I attack <whom>.", "which the wording lacks"),
        ("I <anything>", "I attack <anything>.", "a word of its own"),
        ("I frob <two words>", "I go on hold.", "one word in angle brackets"),
        ("I frob", "Go on hold.", "must start with"),
        ("I frob", "I go on hold. I move north.", "one sentence"),
    ] {
        let refusal = teach(&desk, wording, meaning).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{wording}: {refusal}");
    }
    assert!(desk.books.read(|| Ok(desk.books.game().rulebook()?.lessons.is_empty())).unwrap());
}

#[test]
fn a_ruling_by_reply_offers_its_lesson_which_waits_for_a_yes() {
    let desk = Fixture::new();
    let to_officer = |sent: Vec<Sent>| sent.into_iter().find(|mail| mail.to == OFFICER).unwrap();
    let answer = |time, to: &Sent, body| {
        to_officer(desk.run(time, &[desk.note("Officer", time, body).to(None).answering(&to.id)]))
    };
    let asked = to_officer(
        desk.run("2009-06-02 10:00", &[desk.note("Ada", "2009-06-02 10:00", "Well then, I hibernate.")]),
    );
    let offer =
        answer("2009-06-02 10:10", &asked, "restate I go on hold.\nteach \"I wake up\" \"I come off hold.\"");
    assert!(
        offer.text.contains("\"I hibernate\" means \"I go on hold.\"") && offer.text.contains("was held"),
        "{}",
        offer.text
    );
    assert!(desk.books.read(|| Ok(desk.books.game().rulebook()?.lessons.is_empty())).unwrap());

    assert!(answer("2009-06-02 10:20", &offer, "Yes.").text.contains("is taught"));
    desk.run(
        "2009-06-02 11:00",
        &[
            desk.note("Bo", "2009-06-02 11:00", "I hibernate."),
            desk.note("Ada", "2009-06-02 11:00", "I wake up!"),
        ],
    );
    assert_eq!([desk.switch("Ada", "Activity"), desk.switch("Bo", "Activity")], ["Active", "Inactive"]);
}
