//! Voiding an act gives the game in which it was never sent.

use super::*;
use crate::clerk::intake::Importer;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PEOPLE: [&str; 4] = ["Wiz", "Ada", "Bo", "Cy"];
/// `@` stands for another person.
const SENTENCES: [&str; 16] = [
    "I move north.",
    "I move west.",
    "I attack @.",
    "I use a Rolling Stone on @.",
    "I flip my Colour to Red.",
    "I leave The Grid.",
    "I join The Grid.",
    "I go on hold.",
    "I award @ a Lotto Ticket numbered 101.",
    "I transfer 2 Lotto Tickets numbered 102 to @.",
    "I transfer all my Lotto Tickets to @.",
    "I intend, with Party Consent, to flip the Wizard to @.",
    "I support.",
    "I object.",
    "I do so.",
    "If I have at least 2 Lotto Tickets, I destroy one Lotto Ticket numbered 102.",
];

/// Who writes, which sentence, about whom, and how many hours after the last.
type Turn = (usize, usize, usize, i64);

/// A stranger's failed act stands in for the one never sent. It keeps the ids, and so the rolls, of the rest.
fn played(turns: &[Turn], unsent: Option<usize>) -> (Fixture, Vec<Note>) {
    let desk = Fixture::new();
    for knight in &PEOPLE[1..] {
        ["Lotto Ticket 102", "Rusty Scimitar", "Rolling Stone"]
            .iter()
            .for_each(|asset| desk.grant(knight, 2, asset));
    }
    let (mut notes, mut time) = (Vec::new(), at(START));
    for (position, &(who, sentence, whom, hours)) in turns.iter().enumerate() {
        time = time::after(time, hours * time::HOUR);
        let from = if unsent == Some(position) { "Stranger" } else { PEOPLE[who] };
        notes.push(Note { time, ..desk.note(from, START, &SENTENCES[sentence].replace('@', PEOPLE[whom])) });
    }
    desk.import(&notes);
    Importer::over(&desk.books).advance(time::after(time, time::WEEK)).unwrap();
    (desk, notes)
}

/// All that people can see, but for the numbers of intents.
fn state(desk: &Fixture) -> Value {
    let game = desk.books.game();
    let look = || {
        let profiles = [&PEOPLE[..], &["The Grid", "Lost and Found"]]
            .concat()
            .into_iter()
            .map(|name| game.profile(name, true).unwrap());
        let intents = game
            .intents(false)
            .unwrap()
            .into_iter()
            .map(|intent| (intent.act, intent.status, intent.objectors, intent.supporters));
        Ok(serde_json::json!([profiles.collect::<Vec<_>>(), intents.collect::<Vec<_>>()]))
    };
    desk.books.read(look).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(1993), failure_persistence: None, max_shrink_iters: 40, ..Config::default() })]

    #[test]
    fn voiding_an_act_is_as_if_it_was_never_sent(
        turns in prop::collection::vec((0..PEOPLE.len(), 0..SENTENCES.len(), 0..PEOPLE.len(), 0..30i64), 30..50),
        choice in any::<prop::sample::Index>(),
    ) {
        let (ruled, notes) = played(&turns, None);
        let done: Vec<usize> = (0..notes.len() / 2).filter(|position| ruled.outcomes(&notes[*position]) == ["done"]).collect();
        prop_assume!(!done.is_empty());
        let position = *choice.get(&done);
        let original = state(&ruled);
        let ruling = ruled.rule(Decision::Void(ruled.acts(&notes[position])[0].id.to_string()));
        let (never, _) = played(&turns, Some(position));
        prop_assert_eq!(state(&ruled), state(&never));
        for note in &notes[position + 1..] {
            prop_assert_eq!(ruled.outcomes(note), never.outcomes(note));
        }
        ruled.rule(Decision::Undo(ruling.number));
        prop_assert_eq!(state(&ruled), original);
    }
}
