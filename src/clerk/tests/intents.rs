use super::*;

const CONTEST: &str = "I intend, without 3 objections, to flip the contestmaster of The Grid to Wiz.";

#[test]
fn the_sponsor_hears_once_that_an_intent_is_ready_and_once_before_it_expires() {
    let desk = Fixture::new();
    desk.say("Wiz", "2009-06-01 12:00", CONTEST);
    let to_wiz = |time| {
        desk.run(time, &[]).into_iter().filter(|mail| mail.to == "wiz@example.org").collect::<Vec<_>>()
    };
    assert!(to_wiz("2009-06-05 11:59").is_empty());
    let ready = to_wiz("2009-06-05 12:00");
    assert!(
        only(&ready, "wiz@example.org", "is ready")
            .text
            .contains("I resolve my intent to flip the contestmaster")
    );
    assert_eq!(
        to_wiz("2009-06-14").iter().map(|mail| mail.subject.contains("expires")).collect::<Vec<_>>(),
        [true]
    );
    let act =
        desk.say("Wiz", "2009-06-14", "I resolve my intent to flip the contestmaster of The Grid to Wiz.");
    assert_eq!((desk.outcome(&act), to_wiz("2009-06-20").len()), ("done", 0));
}

#[test]
fn a_reply_to_an_intent_that_failed_or_is_over_never_lands_on_another() {
    let desk = Fixture::new();
    let over = desk.note("Wiz", "2009-06-01 12:00", CONTEST);
    let failed = desk.note("Ada", "2009-06-20", "I intend, with 1 support, to flip the Wizard to Ada.");
    let open = desk.note("Bo", "2009-06-20", "I intend, without 3 objections, to flip the Wizard to Bo.");
    let object = |text: &str| desk.note("Cy", "2009-06-21", text);
    let replies = [
        object("I object.").answering(&over.id),
        object("I object.").answering(&failed.id),
        object(&format!("> {CONTEST}\n\nI object.")),
        object("I object."),
    ];
    desk.import(&[&[over, failed, open][..], &replies].concat());
    assert_eq!(replies.map(|note| desk.outcomes(&note)), [["failed"], ["failed"], ["failed"], ["done"]]);
}

#[test]
fn an_action_that_no_contract_knows_is_tracked_and_then_left_to_the_officer() {
    let desk = Fixture::new();
    let intent = desk.say("Ada", "2009-06-02", "I intend, with 2 support, to declare a holiday.");
    desk.say("Bo", "2009-06-02", "I support.");
    let early = desk.say("Ada", "2009-06-02", "I do so.");
    desk.say("Cy", "2009-06-02", "I support.");
    let ready = desk.say("Bo", "2009-06-02", "I do so.");
    assert_eq!([&intent, &early, &ready].map(|act| desk.outcome(act)), ["done", "failed", "held"]);
    desk.rule(Decision::Accept(ready));
    let intents = desk.books.read(|| Ok(desk.books.game().intents(false).unwrap())).unwrap();
    assert_eq!(intents[0].status, crate::game::intents::Status::Resolved);
}

#[test]
fn an_objection_counts_only_while_its_author_may_respond() {
    let desk = Fixture::new();
    desk.say("Wiz", "2009-06-02", CONTEST);
    ["Ada", "Bo", "Cy"].iter().for_each(|name| drop(desk.say(name, "2009-06-02", "I object.")));
    let blocked = desk.say("Wiz", "2009-06-07", "I do so.");
    desk.say("Cy", "2009-06-07", "I deregister.");
    let free = desk.say("Wiz", "2009-06-07", "I do so.");
    assert_eq!([desk.outcome(&blocked), desk.outcome(&free)], ["failed", "done"]);
}
