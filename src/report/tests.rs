//! Layout, on awkward text.

use super::board::Board;
use super::table::{Cell, Table};
use super::view::{Paragraph, paragraphs};
use crate::words::text::{self, COLUMNS, width};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn table(header: &[&str], rows: &[&[&str]]) -> Table {
    let rows = rows.iter().map(|row| row.iter().map(|text| Cell::from(*text)).collect()).collect();
    Table { header: header.iter().map(|name| name.to_string()).collect(), rows, ..Table::default() }
}

fn board(description: Value) -> Result<Board, String> {
    serde_json::from_value::<Board>(description).unwrap().completed()
}

#[test]
fn columns_align_by_width_and_a_long_name_is_footnoted() {
    let rows: [&[&str]; 3] =
        [&["天火狐", "10"], &["Zoe\u{308}", "7"], &["An Example of a Very Long Name Indeed", "-"]];
    let expected = "\
Name                          HP
----------------------------  --
天火狐                        10
Zoe\u{308}                            7
An Example of a Very Lon~[1]   -

[1] An Example of a Very Long Name Indeed";
    assert_eq!(table(&["Name", "HP"], &rows).text(), expected);
}

#[test]
fn too_many_columns_make_two_tables() {
    let header: Vec<String> = (10..22).map(|number| format!("Type{number}")).collect();
    let header: Vec<&str> = ["Name"].into_iter().chain(header.iter().map(String::as_str)).collect();
    let text = table(&header, &[&[["Ada"].as_slice(), &["1"; 12]].concat()]).text();
    assert_eq!((text.matches("Ada").count(), text.matches("Type").count()), (2, 12));
}

#[test]
fn a_wrapped_text_is_joined_again_but_its_list_is_not() {
    let rule = "A player CAN have tea at four, or at any other time at which the\nkettle is on, as long as e has first done each of these two things:\n  (a) asked;\n  (b) waited.";
    let joined = rule.lines().take(2).collect::<Vec<_>>().join(" ");
    let lines = vec![(0, joined), (2, "(a) asked;".into()), (2, "(b) waited.".into())];
    assert_eq!(paragraphs(rule, true), [Paragraph::Lines(lines)]);
}

#[test]
fn a_small_board_is_whole_and_takes_its_labels() {
    let drawn = board(json!({
        "title": "Course", "x": { "min": 1, "max": 3, "labels": ["A", "B", "C"] }, "y": { "min": 1, "max": 2, "reversed": true },
        "squares": [{ "x": 1, "y": 1, "kind": "Wall" }, { "x": 3, "y": 2, "kind": "Water" }],
        "pieces": [{ "x": 3, "y": 2, "name": "Ada" }, { "x": 2, "y": 1, "name": "Al" }, { "x": 2, "y": 1, "name": "Lu" }],
    }));
    let expected = "     A  B  C
  +----------+
1 |  w  *  . |
2 |  .  . aA |
  +----------+

  A  Ada: C2
  B  Al: B1
  L  Lu: B1
  *  Al and Lu share B1
  w  Wall     a  Water";
    assert_eq!(drawn.unwrap().text(), expected);
}

#[test]
fn pieces_far_apart_share_one_map_and_each_has_its_neighbourhood() {
    let axis = json!({ "min": 0, "max": 100 });
    let places = [
        ("Ada", 10, 10),
        ("Bo", 11, 10),
        ("Cy", 40, 90),
        ("Di", 60, 10),
        ("Ed", 80, 90),
        ("Flo", 80, 90),
        ("Gus", 100, 90),
    ];
    let pieces: Value = places.iter().map(|(name, x, y)| json!({ "x": x, "y": y, "name": name })).collect();
    let drawn = board(json!({ "title": "Grid", "x": axis, "y": axis, "pieces": pieces })).unwrap();
    let map = "      10  11 :  40 :  60 :  80 : 100
   +---------------------------------+
90 |   .   .     C     .     *     G |
 : |                                 |
10 |   A   B     .     D     .     . |
   +---------------------------------+
";
    assert!(
        drawn.text().starts_with(map) && drawn.text().contains("Ed and Flo share (80, 90)"),
        "{}",
        drawn.text()
    );
    let (name, place, near) = &drawn.neighbourhoods()[0];
    assert_eq!((*name, place.as_str()), ("Ada", "(10, 10)"));
    assert!(near.text().contains("10 |  .  .  A  B  . |") && !near.text().contains("Cy"), "{}", near.text());
}

#[test]
fn a_faulty_board_is_refused_with_the_cause() {
    let with = |field: &str, value: Value| {
        let axis = json!({ "min": 0, "max": 3 });
        board(json!({ "title": "Course", "x": axis, "y": axis, field: [value] })).unwrap_err()
    };
    assert_eq!(with("pieces", json!({ "x": 4, "y": 0, "name": "Ada" })), "(4, 0) is off the board Course");
    assert!(with("kinds", json!({ "name": "Wall", "colour": "red;" })).contains("is not a colour"));
}

fn awkward() -> impl Strategy<Value = String> {
    prop_oneof!["[0-9]{1,9}", "[a-z 天火é\u{301}\t\n\u{1b}\u{202e}🦊]{0,40}", "[a-z天]{0,120}"]
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_table_fits_the_page(rows in prop::collection::vec(prop::collection::vec(awkward(), 1..9), 2..5)) {
        let cells = rows[1..].iter().map(|row| row.iter().map(|text| Cell::from(text.as_str())).collect());
        let table = Table { header: rows[0].clone(), rows: cells.collect(), ..Table::default() };
        for line in table.text().lines().chain(table.facts().lines()) {
            prop_assert!(width(line) <= COLUMNS && !line.contains(text::is_steering), "{line:?}");
        }
    }

    #[test]
    fn wrapping_loses_no_letter(words in prop::collection::vec(awkward(), 0..9)) {
        let letters = |text: &str| text::printable(text).split_whitespace().collect::<String>();
        let (text, wrapped) = (words.join(" "), text::prose(&words.join(" ")));
        prop_assert_eq!(letters(&wrapped), letters(&text));
        prop_assert!(wrapped.lines().all(|line| width(line) <= COLUMNS));
    }

    #[test]
    fn a_dozen_pieces_anywhere_are_all_on_a_map(places in prop::collection::vec((0..=100, 0..=100), 1..=12)) {
        let pieces: Value = places.iter().map(|(x, y)| json!({ "x": x, "y": y, "name": "Knight" })).collect();
        let axis = json!({ "min": 0, "max": 100 });
        let board = board(json!({ "title": "Grid", "x": axis, "y": axis, "pieces": pieces })).unwrap();
        prop_assert_eq!(board.left_out(), None);
        prop_assert!(board.picture().is_some_and(|picture| picture.width < 800.0));
        prop_assert!(board.text().lines().all(|line| width(line) <= COLUMNS));
    }
}

#[test]
fn a_change_late_in_a_long_text_is_the_part_that_is_shown() {
    let text = |hour| format!("{}Tea is served at {hour}.", "Hear this. ".repeat(9)).into();
    let key = crate::game::Space::Switch.key("Rule 1", "Text");
    let effect = crate::game::Effect {
        key,
        before: text("four"),
        after: text("five"),
        default: ().into(),
        audience: Default::default(),
    };
    assert_eq!(super::effect_line(&effect), "Rule 1's Text: ...is served at four. -> ...is served at five.");
}
