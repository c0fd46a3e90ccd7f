//! A ruling about one player changes nobody else's luck.

use crate::post::mail::Note;
use crate::starts::guide::Desk;

const PAYERS: [&str; 6] = ["Ada", "Bo", "Cy", "Di", "Ed", "Fay"];

#[test]
fn voiding_one_players_act_moves_no_other_players_random_pick() {
    let mut desk = Desk::with_game(&[]);
    let rule = "Enact a rule titled \"Alms\" with the text: { Players start with 50 Pearls. \
                Every day, each active player gives 1 Pearl to a random player. }";
    PAYERS.iter().for_each(|name| drop(desk.post("2026-03-02 10:00", Note::public(name, "I register."))));
    desk.run_at("2026-03-02 11:00");
    desk.save("rule.txt", rule);
    desk.ok(&["apply", "rule.txt", "--as", "Proposal 1"]);
    let rest = desk.post("2026-03-02 12:00", Note::public("Ada", "I go on hold."));
    desk.run_at("2026-03-07 10:00");
    let pearls = |desk: &Desk| PAYERS.map(|name| desk.count(name, "Pearl"));
    let before = pearls(&desk);
    assert_ne!(before, [50; 6], "the rule does not run");

    let log = desk.json(&["log"]);
    let act = log.as_array().unwrap().iter().find(|act| act["message_id"] == *rest.id).unwrap();
    desk.ok(&["void", act["id"].as_str().unwrap()]);
    // Ada now pays on five days too, and that is all.
    let gains: Vec<i64> = pearls(&desk).iter().zip(before).map(|(after, before)| after - before).collect();
    assert!(gains[1..].iter().all(|gain| *gain >= 0) && gains[1..].iter().sum::<i64>() <= 5, "{gains:?}");
}
