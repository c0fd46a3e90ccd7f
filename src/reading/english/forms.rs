//! The forms that every game shares, where a pattern can state them.

use super::words::{self, POSSESSIVES};
use super::{lots, number};
use crate::reading::engine::lexicon::{Filler, Lexicon, VerbPattern};
use crate::reading::engine::pattern::Pattern;
use crate::reading::engine::shape::Fit;
use crate::reading::model::{Kind, Shape};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};
use std::sync::LazyLock;

/// A form's verb, its kind, a slot that its wording fills, and its patterns.
type Form = (&'static str, Kind, Option<(&'static str, &'static str)>, &'static [&'static str]);

/// In a pattern, each of these stands for its choices.
const SHORTHANDS: [(&str, &str); 6] = [
    ("NAMED", "[(as|under|(with|under|using) (the|my) (name|nickname|nick) [of|being]) <name: nickname>]"),
    ("GIVE", "(transfer|give|pay|send|donate|gift|hand|return|remit|repay|refund|tip)"),
    ("CREATE", "(create|award|grant|bestow|mint)"),
    ("FLIP", "(flip|set|change|switch|reset)"),
    ("GAME", "(the game|this game|the nomic|this nomic|agora [nomic])"),
    ("VALUE", "[switch] [from <former: name>] [back|over] to <value: name>"),
];

const FORMS: &[Form] = &[
    (
        "@register",
        Kind::Register,
        None,
        &[
            "(register|reregister|re-register) [myself] [(as|to become|to be) a [new|first-class] player] [(in|for|with|of) GAME] \
         [to play] NAMED",
            "(join|rejoin|enter) [GAME] [as a [new] player] NAMED",
            "(become a|be registered [as a]|sign up [as a]) [new|registered] player [(in|of) GAME] NAMED",
            "(be|become) registered",
            "be a player [(in|of) GAME]",
        ],
    ),
    (
        "@deregister",
        Kind::Deregister,
        None,
        &[
            "(deregister|de-register|unregister) [myself] [as a player] [from GAME]",
            "(deregister|de-register) [each of] <who: each other>",
            "(leave|quit|resign from) GAME",
            "cease (to be|being) a player",
        ],
    ),
    (
        "@activity",
        Kind::Activity,
        Some(("state", "Inactive")),
        &[
            "go on hold [(for|until|till|through) <former: name>]",
            "(put|place) (myself|<who: other>) on hold",
            "(become|go) inactive",
            "cease (to be|being) active",
            "(make|declare) (myself|[each of] <who: each other>) inactive",
            "deactivate (myself|<who: other>)",
        ],
    ),
    (
        "@activity",
        Kind::Activity,
        Some(("state", "Active")),
        &[
            "(come|go|get) [back] off [of] hold",
            "return from hold",
            "take myself off [of] hold",
            "(become|go) active",
            "cease (to be|being) (inactive|on hold)",
            "(make|declare) myself active",
            "(activate|reactivate) myself",
        ],
    ),
    (
        "@transfer",
        Kind::Transfer,
        None,
        &[
            "GIVE [back|over] <what: goods> [from <from: party>] [back|over] to <to: party>",
            "GIVE <what: goods> to <to: party> from <from: party>",
            "GIVE [to] <to: party> [back] <what: counted> [back] [from <from: party>]",
            "GIVE <to: party> <what: numbered>",
            "GIVE from <from: party> (to <to: party> <what: counted>|<what: counted> to <to: party>)",
            "GIVE <what: counted> each to <to: each party>",
            "GIVE <what: counted> to (each of <to: each party>|<to: each party> each)",
            "GIVE [to] (each of <to: each party> <what: counted>|<to: each party> (<what: counted> each|each <what: counted>))",
            "move <what: counted> from <from: party> to <to: party>",
        ],
    ),
    ("@transfer", Kind::Transfer, Some(("to", "myself")), &["take <what: counted> from <from: party>"]),
    ("@destroy", Kind::Destroy, None, &["(destroy|burn) <what: goods> [(from|in) <from: party>]"]),
    ("@destroy", Kind::Other, None, &["(discard|revoke) <what: counted> [from <from: party>]"]),
    (
        "@create",
        Kind::Create,
        None,
        &[
            "CREATE <what: goods> [(to|on|upon) <to: party>]",
            "CREATE [to|for] <to: party> <what: counted>",
            "(award|grant) <to: party> <what: numbered>",
            "create in (<to: party>'s|my) possession <what: goods>",
            "CREATE <what: counted> (each to <to: each party>|to each of <to: each party>)",
        ],
    ),
    ("@create", Kind::Create, Some(("to", "myself")), &["CREATE myself <what: uncounted>"]),
    ("@create", Kind::Other, None, &["(buy|purchase|acquire|craft|forge) [myself] <what: goods>"]),
    (
        "@flip",
        Kind::Flip,
        None,
        &[
            "FLIP <holder: possessive> [own] <switch: switch> VALUE",
            "FLIP <holder: name>'s <switch: switch> VALUE",
            "FLIP the <switch: switch> [switch] of <holder: name> VALUE",
            "FLIP the <switch: switch> VALUE",
        ],
    ),
    (
        "@flip",
        Kind::Other,
        None,
        &[
            "(make|appoint) <value: party> [as] <switch: office> [of <holder: name>]",
            "(make|appoint) <value: party> [as] <holder: name>'s <switch: switch>",
        ],
    ),
    ("@flip", Kind::Other, Some(("value", "myself")), &["become <switch: title> [of <holder: name>]"]),
    (
        "@join",
        Kind::Join,
        None,
        &[
            "(join|rejoin) <group: group>",
            "become a (party|member|contestant) (to|of|in) <group: group>",
            "(sign|accept the terms of) <group: instrument>",
            "(agree|consent) to (join|joining|(be|being) bound by|(be|being|become|becoming) a party to|the terms of) <group: group>",
            "(agree|consent) to <group: instrument>",
        ],
    ),
    ("@join", Kind::Other, None, &["enter <group: instrument>"]),
    ("@leave", Kind::Other, None, &["resign from <group: instrument>"]),
    (
        "@leave",
        Kind::Leave,
        None,
        &[
            "(leave|quit|exit|depart [from]|withdraw from|cease to agree to) <group: group>",
            "cease (to be|being) a (party|member) (to|of) <group: group>",
        ],
    ),
];

pub static SHARED: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for (verb, kind, implies, patterns) in FORMS {
        for pattern in patterns.iter().filter_map(|text| compile(text).ok()) {
            let fillers = pattern.slots.iter().map(|slot| filler(&slot.type_name)).collect();
            lexicon.insert(VerbPattern {
                verb: (*verb).into(),
                kind: *kind,
                pattern,
                fillers,
                implies: *implies,
            });
        }
    }
    lexicon
});

fn compile(text: &str) -> Result<Pattern, String> {
    Pattern::compile(
        &SHORTHANDS.iter().fold(text.to_string(), |text, (short, long)| text.replace(short, long)),
    )
}

fn filler(type_name: &str) -> Filler {
    let name = |admits| Filler { shape: Shape::Name, admits };
    match type_name {
        "goods" => Filler { shape: Shape::Assets, admits: |run, _| !is_figurative(run) },
        "counted" => {
            Filler { shape: Shape::Assets, admits: |run, _| lots::is_counted(run) && !is_figurative(run) }
        }
        "uncounted" => {
            Filler { shape: Shape::Assets, admits: |run, _| !lots::is_counted(run) && !is_figurative(run) }
        }
        "numbered" => Filler { shape: Shape::Assets, admits: |run, _| lots::is_one_by_number(run) },
        "party" => name(|run, _| is_party(run)),
        "other" => name(|run, fit| {
            fit == Fit::Strict
                && is_party(run)
                && !run.opens("myself|it|this|that|tomorrow|today|now|later|soon|next")
                && !words::is_manner(run.first().map_or("", |first| first.text))
        }),
        "nickname" => name(|run, fit| {
            !run.opens("a|an|well|of|soon|the name|the nickname|the nick|rule")
                && (fit == Fit::Strict || run.len() <= 3)
        }),
        "possessive" => Shape::OneOf(POSSESSIVES.split('|').map(String::from).collect()).into(),
        "switch" => name(is_switch),
        "office" => name(|run, fit| fit == Fit::Strict && is_office(run)),
        "title" => name(|run, fit| {
            fit == Fit::Strict && (is_office(run) || run.len() == 1 && is_proper(run) && is_switch(run, fit))
        }),
        "group" => name(is_group),
        "instrument" => name(|run, fit| is_group(run, fit) && is_instrument(run)),
        _ => Shape::Name.into(),
    }
}

/// "I give you my word" and "I pay attention" move nothing.
fn is_figurative(run: &[Token]) -> bool {
    let abstractions = "word|thanks|regards|apologies|apology|attention|respects|tribute|homage|credit|benefit|\
        permission|consent|blessing|chance|try|shot|thought|example|reason|reasons|opinion|warning|notice|\
        congratulations|condolences|damn|mail|email|e-mail|message|messages|problems|confusion|impression|\
        report|reports|week|day|while|go|case|following";
    let head = run.find("of|to|that|by").map_or(run, |end| run.until(end));
    run.opens("up|in|way|you|no|some|lots|a lot|a bit|too") || is(head.last_word(), abstractions)
}

fn is_party(run: &[Token]) -> bool {
    let is_count = number::leading(run).is_some() && run.len() > 1;
    !is_count
        && !run.opens("a|an|all|each|every|another|both|up|back|over|it|no|some|my")
        && !run.has("each|twice|another|following")
        && !lots::is_vague(run.past("myself|me"))
        && !lots::has_inner_count(run)
        && !run.opens("thereby|thus")
}

fn is_switch(run: &[Token], fit: Fit) -> bool {
    let is_compound = run.has("'s") || (fit == Fit::Strict && run.has("of"));
    !is_compound
        && !run.opens("the|a|an|my|its|eir|his|her|their|own|it|this|that")
        && !is(run.last_word(), "switch|back|mind|vote|votes")
}

fn is_office(run: &[Token]) -> bool {
    run.after("the").is_some_and(|title| is_switch(title, Fit::Strict))
}

fn is_group(run: &[Token], fit: Fit) -> bool {
    let is_idiom = run.opens(
        "you|in|a|an|my|that to|it to|this to|it at|it up|it as|them|the game|this game|agora|the rest",
    ) || run.has("alone|aside|open|to others|to you|to the|for|up to|as an")
        || run.around("in").is_some_and(|(_, rest)| rest.word(0).ends_with("ing"));
    !is_idiom && (fit == Fit::Strict && !run.has("of") || is_proper(run.past("the")))
}

fn is_instrument(run: &[Token]) -> bool {
    run.has("contract|agreement|pledge|terms|contest|partnership|it|above")
        || is_proper(run.past("the")) && is_proper(run.onward(run.len() - 1))
}

fn is_proper(run: &[Token]) -> bool {
    run.first().is_some_and(|first| first.class == Class::Quote || first.text.starts_with(char::is_uppercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shared_pattern_compiles() {
        for text in FORMS.iter().flat_map(|form| form.3) {
            compile(text).unwrap();
        }
    }
}
