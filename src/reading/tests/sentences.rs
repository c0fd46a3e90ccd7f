//! Runs the tables in `sentences/`. A line that starts with `=` says what each line under it must be read as:
//!
//! - `= transfer: quantity=5, to=Bo; vote` is two acts, the first with those fields.
//! - `= transfer?` is an act that is held, `= ?` one of any kind, and `= vote~` a vote that may be held.
//! - `= nothing` is talk, and `= nothing sure` is talk or held.
//!
//! `\n` stands for a line break.

use super::*;
use regex::Regex;

pub struct Case {
    pub wanted: &'static str,
    pub text: String,
}

pub fn cases(table: &'static str) -> Vec<Case> {
    let mut wanted = "";
    let mut cases = Vec::new();
    for line in table.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("= ") {
            Some(heading) => wanted = heading,
            None => cases.push(Case { wanted, text: line.replace("\\n", "\n") }),
        }
    }
    cases
}

fn is_as_wanted(act: &Value, wanted: &str) -> bool {
    let (head, fields) = wanted.split_once(": ").unwrap_or((wanted, ""));
    let kind = head.trim_end_matches(['?', '~']);
    let has = |field: &str| {
        let (name, value) = field.split_once('=').unwrap();
        act[name].as_str().map_or_else(|| act[name].to_string(), String::from) == value.replace("\\n", "\n")
    };
    (kind.is_empty() || act["kind"] == kind)
        && (head.ends_with('~') || act["sure"] != head.ends_with('?'))
        && Regex::new(r", (\w+=)").unwrap().replace_all(fields, "\0$1").split_terminator('\0').all(has)
}

fn agree(acts: &[Value], wanted: &str) -> bool {
    match wanted {
        "nothing" => acts.is_empty(),
        "nothing sure" => acts.iter().all(|act| act["sure"] == false),
        _ => {
            let wanted: Vec<_> = wanted.split("; ").collect();
            acts.len() == wanted.len()
                && acts.iter().zip(wanted).all(|(act, wanted)| is_as_wanted(act, wanted))
        }
    }
}

pub fn misreading(text: &str, wanted: &str, lexicon: &Lexicon) -> Option<String> {
    let acts: Vec<_> = acts_in(text, lexicon).iter().map(shown).collect();
    (!agree(&acts, wanted)).then(|| format!("{text:?} should be {wanted}, not {}", Value::from(acts)))
}

fn check(table: &'static str, lexicon: &Lexicon) {
    let faults: Vec<_> =
        cases(table).iter().filter_map(|case| misreading(&case.text, case.wanted, lexicon)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! tables {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            check(include_str!(concat!("sentences/", stringify!($name), ".txt")), &Lexicon::default());
        })*
    };
}

tables!(assets, context, embedded, intents, other, players, talk, texts);

#[test]
fn a_games_own_verbs() {
    check(include_str!("sentences/game.txt"), &GAME);
}

#[test]
fn talk_is_still_talk_in_a_game() {
    check(include_str!("sentences/talk.txt"), &GAME);
}
