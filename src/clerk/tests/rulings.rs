use super::*;
use crate::clerk::books::History;
use crate::clerk::desk::{Desk, Inquiries, Rulings};

const TICKET: &str = "Lotto Ticket 101";
const UNCLEAR: &str = "If the moon is full, I move north.";

#[test]
fn a_void_replays_what_followed_and_can_be_undone_and_redone() {
    let desk = Fixture::new();
    desk.grant("Ada", 1, TICKET);
    let gift = desk.say("Ada", "2009-06-02", "I transfer 1 Lotto Ticket numbered 101 to Bo.");
    let onward = desk.say("Bo", "2009-06-03", "I transfer 1 Lotto Ticket numbered 101 to Cy.");
    let ruling = desk.rule(Decision::Void(gift.clone()));
    let changed: Vec<_> =
        crate::report::changed_acts(&ruling.changes).into_iter().map(|act| act.id).collect();
    assert_eq!(changed, [gift.clone(), onward.clone()]);
    let values: Vec<_> = ruling
        .changes
        .values
        .iter()
        .map(|effect| (effect.key.1.as_str(), effect.new_value().as_i64()))
        .collect();
    assert_eq!(values, [("Ada", Some(1)), ("Cy", Some(0))]);
    assert!(desk.refusal(Decision::Void(gift)).contains("void already"));

    let undoing = desk.rule(Decision::Undo(ruling.number));
    assert_eq!((desk.outcome(&onward), desk.count("Cy", TICKET)), ("done", 1));
    desk.rule(Decision::Undo(undoing.number));
    assert_eq!((desk.outcome(&onward), desk.count("Ada", TICKET)), ("failed", 1));
}

#[test]
fn a_dry_run_and_a_bulk_ruling_with_one_mistake_change_nothing() {
    let desk = Fixture::new();
    let act = desk.say("Ada", "2009-06-02", "I move north.");
    let before = desk.history();
    let shown = Rulings::over(&desk.books)
        .rule(&[Decision::Void(act.clone())], &Terms { dry_run: true, ..Terms::default() })
        .unwrap();
    assert_eq!(shown.changes.values.len(), 1);
    assert!(
        Rulings::over(&desk.books)
            .rule(&[Decision::Void(act), Decision::Void("99.1".into())], &Terms::default())
            .is_err()
    );
    assert_eq!(desk.history(), before);
}

#[test]
fn a_restatement_may_be_several_acts_and_shifts_no_id() {
    let desk = Fixture::new();
    let note = desk.note("Ada", "2009-06-02", &format!("{UNCLEAR} I move east."));
    desk.import(std::slice::from_ref(&note));
    let [held, next] = [0, 1].map(|position| desk.acts(&note)[position].id.clone());
    assert!(
        desk.refusal(Decision::Restate { act: held.to_string(), text: UNCLEAR.into() }).contains("held too")
    );
    desk.rule(Decision::Restate { act: held.to_string(), text: "I move north twice.".into() });
    let ids: Vec<_> = desk.acts(&note).into_iter().map(|act| act.id).collect();
    assert_eq!(ids, [held.clone(), held.restated(2), next]);
    desk.rule(Decision::Void(format!("{held}+2")));
    assert_eq!(desk.switch("Ada", "Square"), "(51, 51)");
}

#[test]
fn an_overlooked_act_counts_at_its_messages_time_until_that_is_undone() {
    let desk = Fixture::new();
    let note = desk.note("Ada", "2009-06-02", "Northward, then.");
    desk.import(std::slice::from_ref(&note));
    desk.say("Ada", "2009-06-03", "I move east.");
    let ruling = desk.rule(Decision::Add { message: note.id.clone(), text: "I move north.".into() });
    assert_eq!((desk.acts(&note)[0].time, desk.switch("Ada", "Square")), (note.time, "(51, 51)".into()));
    desk.rule(Decision::Undo(ruling.number));
    assert_eq!((desk.acts(&note).len(), desk.switch("Ada", "Square")), (0, "(51, 50)".into()));
}

#[test]
fn a_late_message_is_reported_and_can_be_moved_before_the_draw_which_keeps_its_result() {
    let desk = Fixture::new();
    desk.run("2009-06-08 01:00", &[]);
    let draw = || {
        desk.history()
            .into_iter()
            .flat_map(|step| step.remarks)
            .find(|remark| matches!(remark, crate::game::Remark::Chance(_)))
    };
    let Some(crate::game::Remark::Chance(drawn)) = draw() else { panic!("no draw") };
    let number = &drawn.result;
    let late = desk.note("Ada", "2009-06-07 23:00", &format!("I award Bo a Lotto Ticket numbered {number}."));
    let sent = desk.run("2009-06-08 02:00", std::slice::from_ref(&late));
    assert!(only(&sent, OFFICER, "came late").text.contains("nomicd move"));
    assert_eq!(desk.switch("Bo", "Luck"), 1);

    let ruling = desk.rule(Decision::Move { message: late.id.clone(), to: None });
    assert_eq!((desk.switch("Bo", "Luck"), draw()), (2.into(), Some(crate::game::Remark::Chance(drawn))));
    let sent = desk.run("2009-06-08 03:00", &[]);
    assert!(only(&sent, "bo@example.org", "Ruling").text.contains("Luck"));
    assert!(sent.iter().all(|mail| mail.to != OFFICIAL), "a replay sent the draw again");
    desk.rule(Decision::Undo(ruling.number));
    assert_eq!(desk.switch("Bo", "Luck"), 1);
}

#[test]
fn an_entry_in_the_past_replays_what_followed() {
    let desk = Fixture::new();
    let gift = desk.say("Ada", "2009-06-03", "I transfer 1 Lotto Ticket numbered 101 to Bo.");
    let order = Order::Grant { owner: "Ada".into(), count: 1, asset: TICKET.into() };
    Desk::over(&desk.books)
        .order(&Terms { at: Some(at("2009-06-02")), ..Terms::default() }, || Ok(vec![order]))
        .unwrap();
    assert_eq!((desk.outcome(&gift), desk.count("Bo", TICKET)), ("done", 1));
    let then = desk.books.as_of(Some(at("2009-06-02 12:00")), || desk.books.game().count("Ada", TICKET));
    assert_eq!((then.unwrap(), desk.count("Ada", TICKET)), (1, 0));
    let trace = desk.books.read(|| Inquiries::over(&desk.books).trace("ada", Some("lotto tickets"))).unwrap();
    assert_eq!(trace.steps.iter().map(|step| step.effects.len()).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(trace.steps[1].id, gift);
}

#[test]
fn a_ruling_by_mail_needs_the_officer_and_an_unused_token_for_that_act() {
    let desk = Fixture::new();
    let other = desk.say("Bo", "2009-06-02", "I move east.");
    let note = desk.note("Ada", "2009-06-02", &format!("Here goes.\n{UNCLEAR}"));
    let sent = desk.run("2009-06-02", std::slice::from_ref(&note));
    let (token, act) = (&only(&sent, OFFICER, "Held").id, desk.acts(&note)[0].id.clone());
    assert_eq!(
        desk.books.read(|| Inquiries::over(&desk.books).held()).unwrap()[0].context,
        ["Here goes.", UNCLEAR]
    );

    let answer = |from, body: &str| desk.note(from, "2009-06-02", body).to(None).answering(token);
    let dismissal = format!("dismiss {act}");
    let wrong = [
        answer("Bo", &dismissal),
        answer("Officer", &dismissal).answering("guess@example.org"),
        answer("Officer", &dismissal).to(Some("agora-business")),
        answer("Officer", &format!("void {other}")),
    ];
    desk.run("2009-06-02", &wrong);
    assert_eq!((desk.outcome(&act), desk.outcome(&other)), ("held", "done"));

    // The reply on the list has given the Message-ID away, so it takes the key too.
    let quotation = format!("> {}", only(&sent, OFFICER, "Held").text);
    let ruling = format!("restate I move north.\n\nwhy It was full.\n\n{quotation}");
    let sent = desk.run("2009-06-02", &[answer("Officer", &ruling)]);
    assert!(only(&sent, OFFICER, "").text.contains("(50, 51)"));
    assert!(only(&sent, "ada@example.org", "Ruling").text.contains("It was full."));
    let sent = desk.run("2009-06-02", &[answer("Officer", &format!("void {act}\n\n{quotation}"))]);
    assert!(only(&sent, OFFICER, "").text.contains("answered already"));
    assert_eq!(desk.outcome(&act), "done");
}

#[test]
fn history_that_would_play_differently_needs_consent() {
    let desk = Fixture::new();
    let first = desk.say("Ada", "2009-06-02", "I move north.");
    let second = desk.say("Bo", "2009-06-03", "I move north. I attack Cy.");
    // As if an older nomicd had held what this one refuses.
    let older = "UPDATE step SET body = replace(body, '\"failed\"', '\"held\"') WHERE entry = ?";
    desk.books.store().conn().execute(older, [second.split('.').next()]).unwrap();
    assert!(History::over(&desk.books).verify(true).is_err());
    assert!(desk.refusal(Decision::Void(first.clone())).contains("--force"));
    Rulings::over(&desk.books)
        .rule(&[Decision::Void(first)], &Terms { force: true, ..Terms::default() })
        .unwrap();
}
