use super::{PLAYERS, Repertoire, Year};
use crate::clerk::books::CodeShelf;
use crate::contract::bundled;
use crate::game::Order;

const SENTENCES: &Repertoire = &[
    (3, "I register."),
    (3, "I join The Grid. I become a Knight of the Grid."),
    (2, "I come off hold."),
    (8, "I move <north|south|east|west>."),
    (2, "I flip my Colour to <Red|Green|Blue>."),
    (3, "I destroy one Water Gnome to create a Rusty Scimitar."),
    (5, "I use my Rusty Scimitar on <@person>."),
    (2, "I destroy two G Notes to create a <Red|Green|Blue> Paint Pot."),
    (2, "I paint my Square <Red|Green|Blue>."),
    (2, "I destroy <1..3> Fire Gnomes to increase my HP by <1..3>."),
    (2, "I destroy a Rolling Stone to flip <@person>'s HP to 10."),
    (4, "I award <@person> a Lotto Ticket numbered <101|105|106>."),
    (2, "I transfer a Lotto Ticket numbered <101|105|106> to <@person>."),
    (2, "I intend, with Party Consent, to flip the Wizard to <@person>."),
    (2, "I flip the Wizard to <@person>."),
    (2, "I <support|object to> all intents."),
];

/// Every verb's own example is tried too, so that no contract is left out.
fn any_example(year: &mut Year) -> String {
    let book = year.table.books.read(|| year.table.books.game().rulebook()).unwrap();
    let examples: Vec<String> = book.actions.by_id.values().filter_map(|verb| verb.example.clone()).collect();
    year.any(&examples).replace('<', "")
}

fn turn(year: &mut Year) {
    year.someone_posts(SENTENCES);
    if year.one_in(2) {
        let (player, example) = (year.any(&PLAYERS), any_example(year));
        year.say(player, &[], &example);
    }
    if year.one_in(3) {
        year.officer_grants(
            "<@person>",
            3,
            "<Water Gnome|Fire Gnome|G Note|C Note|E Note|A Note|Rolling Stone>",
        );
    }
}

fn invariants(year: &Year) {
    let (knights, citizens) = (year.members("knight"), year.members("citizen"));
    for knight in &knights {
        assert!((0..=10).contains(&year.number(knight, "HP")), "{knight}'s HP");
        assert!(year.text(knight, "Square").starts_with('('), "{knight}'s Square");
    }
    for (owner, count) in year.holdings("Rusty Scimitar") {
        assert!(count > 0 && (knights.contains(&owner) || owner == "Lost and Found"), "{owner}");
    }
    for person in year.members("person") {
        assert_eq!(citizens.contains(&person), year.text(&person, "Citizenship") == "Registered", "{person}");
    }
}

#[test]
#[ignore = "plays a year"]
fn agora() {
    let mut year = Year::of("agora");
    let digest = CodeShelf::over(&year.table.books).keep_code(bundled::contract("grid").unwrap()).unwrap();
    year.officer_orders(Order::Install { digest, founder: Some("Ada".into()), confined: false });
    year.play(3, turn, invariants);
    year.assert_lively(500, &[]);
}
