mod clauses;
mod laws;
mod limits;
mod manual;
mod parts;
mod properties;
mod rules;
mod sentences;

use super::*;
use serde_json::Value;
use std::sync::LazyLock;

/// The patterns of a small game, each with its verb.
const PATTERNS: [(&str, &str); 11] = [
    ("step", "(move|go|walk) [<times> (square|squares)] <way: each way>"),
    ("jump", "move to <square: name>"),
    ("attack", "use [my|a] Rusty Sword on <victim: name>"),
    ("attack", "attack <victim: name>"),
    ("paint", "paint my Square <colour: name>"),
    ("heal", "increase my HP by <amount: number>"),
    ("flee", "cut and run"),
    ("dig", "dig"),
    ("back", "support <who: name> for Mayor"),
    ("decree", "decree <text: text>"),
    ("check", "^checkmate"),
];

static GAME: LazyLock<Lexicon> = LazyLock::new(|| {
    let shape_of = |type_name: &str| match type_name {
        "way" => Shape::OneOf(["north", "south", "east", "west"].map(String::from).into()),
        "number" => Shape::Number,
        "text" => Shape::Text,
        _ => Shape::Name,
    };
    let mut lexicon = Lexicon::new(&["Agora".into(), "B".into()]);
    lexicon.add_noun("Gnome");
    for (verb, pattern) in PATTERNS {
        lexicon.add(verb, pattern, &shape_of).unwrap();
    }
    lexicon
});

fn acts_in(text: &str, lexicon: &Lexicon) -> Vec<Reading> {
    unrolled(&read(&Body::from_text(text), lexicon).unwrap()).into_iter().cloned().collect()
}

/// What `read --json` shows of an act, with the verb and nomic of its first parse.
fn shown(act: &Reading) -> Value {
    let mut fields = summary(act);
    if let Some(parse) = act.parses.first() {
        fields["verb"] = parse.verb.as_str().into();
        fields["nomic"] = parse.nomic.clone().into();
    }
    fields
}
