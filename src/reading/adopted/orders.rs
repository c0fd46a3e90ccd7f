//! Reads one order of an adopted text: as a change of the rules, or else by the contracts' own patterns.

use super::changes::Context;
use super::rules::{Rules, field};
use crate::reading::clause::phrase;
use crate::reading::model::Reading;
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

#[rustfmt::skip]
const PASSIVES: [(&str, &str); 15] = [
    ("amended", "amend"), ("repealed", "repeal"), ("retitled", "retitle"), ("renamed", "rename"),
    ("set", "set"), ("flipped", "flip"), ("changed", "change"), ("deregistered", "deregister"),
    ("increased", "increase"), ("decreased", "decrease"), ("raised", "raise"), ("lowered", "lower"),
    ("reduced", "reduce"), ("destroyed", "destroy"), ("transferred", "transfer"),
];
const LONGEST_SUBJECT: usize = 8;
const MOST_WORDS: usize = 200;

/// `items` are the steps in a list below it.
pub fn read<'a>(
    words: &[Token<'a>],
    items: &[Vec<Token<'a>>],
    context: &mut Context,
    rules: &Rules<'a>,
) -> Option<Vec<Reading>> {
    let mut whole = words.to_vec();
    items.iter().for_each(|item| whole.extend([Token::implied(";")].iter().chain(item)));
    if let Some(readings) = as_change(&whole, context, rules) {
        return Some(readings);
    } else if items.is_empty() {
        // An amendment that could not be read whole must not be done in parts. A contract's may set its settings too.
        let is_amendment =
            |reading: &Reading| reading.parses.iter().any(|parse| field(&parse.parts, "kind") == "amend");
        let is_of_rule = |reading: &Reading| {
            reading
                .parses
                .iter()
                .any(|parse| parse.parts.get("rule").is_some_and(|rule| rule.get("name").is_none()))
        };
        let is_split = |parts: &[Reading]| {
            parts.len() > 1
                && (parts.iter().all(is_amendment)
                    || parts.first().is_some_and(|first| is_amendment(first) && is_of_rule(first)))
        };
        return clauses(words.trimmed(), context, rules).filter(|parts| !is_split(parts));
    }
    let object = words.trimmed().before("by|as follows");
    let each = items.iter().map(|item| {
        let item = item.trimmed().past("by|and").short_of("and").trimmed();
        let joint = Token::implied(if item.word(0).ends_with("ing") { "by" } else { "to" });
        clauses(&[object?, &[joint], item].concat(), context, rules)
    });
    each.collect::<Option<Vec<_>>>().map(|readings| readings.concat())
}

fn as_change(words: &[Token], context: &mut Context, rules: &Rules) -> Option<Vec<Reading>> {
    let reading =
        |parse| Reading { phrase: words.trimmed().abridged(), parses: vec![parse], ..Reading::default() };
    let mut readings: Vec<Reading> = context.changes(words, rules)?.into_iter().map(reading).collect();
    // A contract may have a pattern of its own for the same words, such as "repeal all dynastic rules".
    if let [only] = readings.as_mut_slice()
        && words.opens("repeal")
        && let [own] = phrase::declared(words.trimmed(), rules.lexicon).as_slice()
        && own.doubt.is_none()
    {
        only.parses.extend(own.parses.clone());
    }
    Some(readings)
}

/// The words without their remarks. Brackets that give a title become a quotation, and those that matter become commas.
pub fn meant<'a>(written: &[Token<'a>], rules: &Rules) -> Vec<Token<'a>> {
    let mut words: Vec<Token> = Vec::new();
    for token in written {
        if token.class != Class::Aside {
            match token.word.strip_prefix("power-") {
                Some(power) => words.extend([
                    Token::implied("power"),
                    Token { class: Class::Number, ..Token::implied(power) },
                ]),
                None => words.push(*token),
            }
            continue;
        }
        let inner = meant_within(token);
        let aside = rules.whole("clause-aside", &super::changes::unglued(&inner)).unwrap_or_default();
        match (field(&aside, "is"), title_in(token).filter(|_| follows_number(&words))) {
            ("qualifier" | "", Some(title)) => words.push(title),
            ("detail" | "qualifier", _) => {
                words.extend([&[Token::implied(",")], &inner[..], &[Token::implied(",")]].concat())
            }
            _ => {}
        }
    }
    words
}

fn meant_within<'a>(aside: &Token<'a>) -> Vec<Token<'a>> {
    let mut inner = aside.inner_tokens();
    inner.first_mut().into_iter().for_each(|first| first.gap = aside.gap);
    inner
}

fn follows_number(words: &[Token]) -> bool {
    words.last_word().trim_start_matches(['r', 'p']).split('/').all(|number| number.parse::<u64>().is_ok())
}

/// "(Power Controls Mutability)" gives a rule's title, whereas "(which is obsolete)" only comments.
fn title_in<'a>(aside: &Token<'a>) -> Option<Token<'a>> {
    match aside.inner_tokens().as_slice() {
        [quoted] if quoted.class == Class::Quote => Some(Token { gap: aside.gap, ..*quoted }),
        [first, ..] if first.text.starts_with(char::is_uppercase) && !aside.inner().ends_with('.') => {
            Some(Token { class: Class::Quote, ..*aside })
        }
        _ => None,
    }
}

/// The whole sentence as one order, or else each of its parts: "Rename Rule 1 to "X" and replace its text with ...".
fn clauses<'a>(words: &[Token<'a>], context: &mut Context, rules: &Rules<'a>) -> Option<Vec<Reading>> {
    let (words, lexicon) = (words.past("$clause-openers|by"), rules.lexicon);
    if words.has("$conditional") || words.len() > MOST_WORDS || !rules.affords_patterns() {
        return None;
    } else if let Some((place, order)) =
        words.around(",|:").filter(|(_, order)| words.opens("in") && order.opens("$edits"))
    {
        let (amend, to) = ([Token::implied("amend")], [Token::implied("to")]);
        return clauses(&[&amend, place.onward(1), &to, order].concat(), context, rules);
    }
    if let Some(order) = as_order(words) {
        return clauses(&order, context, rules);
    }
    let plain = |run: &[Token<'a>]| match lexicon.plain_form(run.word(0)) {
        Some(verb) => [&[Token::implied(verb)], run.onward(1)].concat(),
        None => run.to_vec(),
    };
    let some = |acts: Vec<Reading>| Some(acts).filter(|acts| !acts.is_empty());
    let order = |run: &[Token<'a>], context: &mut Context| {
        as_change(run, context, rules).or_else(|| {
            context.pass(run, rules);
            some(phrase::readings(run, lexicon.bare_senses(run)))
                .or_else(|| some(phrase::acts(&plain(run), lexicon)))
        })
    };
    let is_pair = |rest: &[Token]| rest.first().is_some_and(Token::is_text) && rest.word(1) == "with";
    let joint = (1..words.len()).find_map(|at| {
        let rest = words.onward(at).after(",|;|and|then")?.past("and|then|by|also");
        let is_order = is_pair(rest) || rest.opens("$edits") || lexicon.is_verb(plain(rest.until(1)).word(0));
        is_order.then_some((words.until(at), rest))
    });
    let Some((first, rest)) = joint else { return order(words, context) };
    // "amend Rule 1 by replacing ... and by appending ..." shares all up to "by".
    let last_shared = match is_pair(rest) {
        true => first.find("replacing|replace"),
        false if rest.word(0).ends_with("ing") => first.find("by"),
        false => first.find("to").filter(|_| {
            first.opens("amend") && rest.opens("replace|append|insert|delete") && !rest.has("rule|its|it")
        }),
    };
    let shared = last_shared.map_or(&[][..], |last| first.until(last + 1));
    let mut parts = || {
        Some(
            [
                order(first, context)?,
                clauses(&[shared, &with_antecedent(rest, first)].concat(), context, rules)?,
            ]
            .concat(),
        )
    };
    parts().or_else(|| some(phrase::declared(&plain(words), lexicon)))
}

/// "Rule 1 is hereby amended by ..." orders "amend Rule 1 by ...".
fn as_order<'a>(words: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let (subject, rest) = words.around("is|are|shall be")?;
    let rest = rest.past("hereby|now");
    let (_, verb) = PASSIVES.iter().find(|(participle, _)| rest.word(0) == *participle)?;
    (subject.len() <= LONGEST_SUBJECT && !subject.opens("$rule-changes"))
        .then(|| [&[Token::implied(verb)], subject, rest.onward(1)].concat())
}

/// Puts the object of the clause before in the place of "it" or "its".
fn with_antecedent<'a>(clause: &[Token<'a>], before: &[Token<'a>]) -> Vec<Token<'a>> {
    let named = before.between(1, before.find("to|by|with|as").unwrap_or(before.len()));
    let object = named.after("the text of|the title of|the power of").unwrap_or(named);
    match clause.word(1) {
        "it" => [clause.until(1), object, clause.onward(2)].concat(),
        "its" => [
            clause.until(1),
            &[Token::implied("the")],
            clause.between(2, 3),
            &[Token::implied("of")],
            object,
            clause.onward(3),
        ]
        .concat(),
        _ => clause.to_vec(),
    }
}
