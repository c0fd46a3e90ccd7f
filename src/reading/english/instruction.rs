//! The imperative clauses of an adopted proposal or amendment.

use crate::reading::clause::phrase;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::model::Reading;
use crate::reading::text::document::{Extent, Found, Page};
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Prepared, Token};
use crate::reading::{check_acts, check_size};

#[rustfmt::skip]
const PASSIVES: [(&str, &str); 8] = [
    ("amended", "amend"), ("repealed", "repeal"), ("retitled", "retitle"), ("renamed", "rename"),
    ("set", "set"), ("flipped", "flip"), ("changed", "change"), ("deregistered", "deregister"),
];
const LONGEST_SUBJECT: usize = 8;
const MOST_WORDS: usize = 200;

/// The imperative clauses of an adopted text, each sentence one reading. One that fits no pattern has no parses.
pub fn instructions(text: &str, lexicon: &Lexicon) -> Result<Vec<Reading>, String> {
    check_size(text)?;
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let page = Page::new(source.whole(), &tokens);
    let mut readings = Vec::new();
    // "Amend Rule 1", while the items of its list are being read.
    let mut heading = Vec::new();
    let mut at = 0;
    while let Some(first) = tokens.get(at) {
        let is_comment = first.class == Class::Aside && sentence::bullet(tokens.onward(at)) == 0;
        if is_comment || first.class == Class::Rule || first.word == "." {
            at += 1;
            continue;
        }
        if tokens.onward(at).opens("$comment-mark") {
            at = page.line_end(at);
            continue;
        }
        let sentence = sentence_at(&tokens, at);
        if let Some(object) = list_heading(&sentence, &tokens) {
            (heading, at) = (meant(object), sentence.next);
            continue;
        }
        let (written, next) = with_documents(&page, at);
        let mut words = meant(&written);
        if !sentence.bulleted || words.opens("$rule-changes") {
            heading.clear();
        } else if !heading.is_empty() {
            let item = words.past("by|and");
            let joint = Token::implied(if item.word(0).ends_with("ing") { "by" } else { "to" });
            words = [&heading, &[joint][..], item.short_of("and").trimmed()].concat();
        }
        if !words.trimmed().is_empty() {
            let text = written.abridged();
            let found = clauses(words.trimmed(), lexicon)
                .unwrap_or_else(|| vec![Reading { phrase: words.abridged(), ..Reading::default() }]);
            readings.extend(found.into_iter().map(|reading| Reading { text: text.clone(), ..reading }));
            check_acts(readings.len(), 0)?;
        }
        at = next;
    }
    readings.iter_mut().for_each(|reading| lexicon.type_slots(reading));
    Ok(readings)
}

fn sentence_at<'s, 'a>(tokens: &'s [Token<'a>], start: usize) -> Sentence<'s, 'a> {
    sentence::at(tokens, start, &|line| {
        line.first().is_some_and(|verb| verb.text != verb.word) && line.opens("$rule-changes")
            || line.opens("$comment-mark")
    })
}

/// "Amend Rule 1", in "Amend Rule 1 by:" above a list of changes.
fn list_heading<'s, 'a>(sentence: &Sentence<'s, 'a>, tokens: &[Token]) -> Option<&'s [Token<'a>]> {
    let heads_list = sentence.end == End::Colon && sentence::bullet(tokens.onward(sentence.next)) > 0;
    let object = sentence.words.before("by|as follows").filter(|_| heads_list)?;
    (object.opens("amend") && !object.has("read|reads|by")).then_some(object)
}

/// A sentence with each text that it sets off, and the index of what follows.
fn with_documents<'a>(page: &Page<'_, 'a>, start: usize) -> (Vec<Token<'a>>, usize) {
    let (mut written, mut at) = (Vec::new(), start);
    loop {
        let sentence = sentence_at(page.tokens, at);
        written.extend(sentence.written);
        let is_followed =
            sentence.end == End::Colon || page.tokens.class(sentence.next) == Some(Class::Block);
        let awaits_with = written.has("replacing|replace") && !written.has("with");
        let found =
            is_followed.then(|| document(page, sentence.next, page.indent(start), awaits_with)).flatten();
        at = found.as_ref().map_or(sentence.next, |found| found.end);
        written.extend(found.map(|found| found.text));
        let rest = page.tokens.onward(at).past(",");
        let is_lower_case = rest.first().is_some_and(|next| next.text == next.word);
        let goes_on =
            awaits_with && rest.opens("with") || is_lower_case && rest.opens("and|after|before|at|to|in");
        if !goes_on || !written.last().is_some_and(Token::is_text) {
            return (written, at);
        }
    }
}

/// With nothing to bound it, a text ends at the next paragraph that gives an order.
fn document<'a>(page: &Page<'_, 'a>, start: usize, margin: usize, awaits_with: bool) -> Option<Found<'a>> {
    let first = page.tokens.get(start)?;
    if first.is_text() && page.line_end(start) <= start + 2 || first.class == Class::Block {
        return page.cut(start, start + 1, true);
    }
    let mut lines =
        (start + 1..page.tokens.len()).filter(|at| page.tokens.get(*at).is_some_and(Token::starts_line));
    let is_alone = |at: usize| page.tokens.word(at) == "with" && page.line_end(at) == at + 1;
    let is_with = |at: &usize| page.tokens.onward(*at).opens("$with-new-text") || is_alone(*at);
    let is_order = |at: &usize| {
        ["$rule-changes", "create a|set|grant|revoke"]
            .iter()
            .any(|verbs| page.tokens.onward(*at).opens(verbs))
            && (page.tokens.word_before(*at) == "." || page.paragraph_end(at - 1) == *at)
    };
    let stops = |at: &usize| page.indent(*at) <= margin && (is_order(at) || awaits_with && is_with(at));
    match lines.find(stops) {
        Some(end) if is_with(&end) => page.cut(start, end, true),
        _ if first.class == Class::Rule || page.indent(start) > margin => {
            page.at(start, Extent::Open, margin)
        }
        end => page.cut(start, end.unwrap_or(page.tokens.len()), false),
    }
}

/// The words without their comments.
fn meant<'a>(written: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut words: Vec<Token> = Vec::new();
    for token in written {
        match token.class {
            Class::Aside if token.word.starts_with("(power") => words.extend(meant(&token.inner_tokens())),
            Class::Aside if is_rule_number(&words) => words.extend(title_in(token)),
            Class::Aside => {}
            _ => match token.word.strip_prefix("power-") {
                Some(power) => words.extend([
                    Token::implied("power"),
                    Token { class: Class::Number, ..Token::implied(power) },
                ]),
                None => words.push(*token),
            },
        }
    }
    words
}

/// Whether the words end with "Rule 101" or "R101".
fn is_rule_number(words: &[Token]) -> bool {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    words.last_word().strip_prefix('r').is_some_and(is_number)
        || is_number(words.last_word()) && words.word_before(words.len() - 1) == "rule"
}

/// "(Power Controls Mutability)" gives a rule's title, whereas "(which is obsolete)" only comments.
fn title_in<'a>(aside: &Token<'a>) -> Option<Token<'a>> {
    let inner = aside.inner_tokens();
    let is_capital = |token: &Token| token.class != Class::Word || token.text.starts_with(char::is_uppercase);
    let is_title_case = inner.first().is_some_and(|first| first.class == Class::Word && is_capital(first))
        && inner.iter().all(|token| is_capital(token) || token.text.len() <= 3)
        && inner.last_word() != ".";
    match inner.as_slice() {
        _ if !aside.text.starts_with('(') => None,
        [quoted] if quoted.class == Class::Quote => Some(*quoted),
        _ => is_title_case.then_some(Token { class: Class::Quote, ..*aside }),
    }
}

/// The whole sentence as one order, or else each of its parts: "Rename Rule 1 to "X" and replace its text with ...".
fn clauses<'a>(words: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Reading>> {
    let words = words.past("then|also|next|finally|first|and|,|hereby|by|i");
    if words.has("$conditional") || words.len() > MOST_WORDS {
        return None;
    } else if let Some((place, order)) = words.around(",|:").filter(|_| words.opens("in")) {
        let (amend, to) = ([Token::implied("amend")], [Token::implied("to")]);
        return clauses(&[&amend, place.onward(1), &to, order].concat(), lexicon);
    }
    if let Some(order) = as_order(words) {
        return clauses(&order, lexicon);
    }
    let plain = |run: &[Token<'a>]| match lexicon.plain_form(run.word(0)) {
        Some(verb) => [&[Token::implied(verb)], run.onward(1)].concat(),
        None => run.to_vec(),
    };
    let some = |acts: Vec<Reading>| Some(acts).filter(|acts| !acts.is_empty());
    let order = |run: &[Token<'a>]| {
        some(phrase::readings(run, lexicon.bare_senses(run)))
            .or_else(|| some(phrase::acts(&plain(run), lexicon)))
    };
    let is_pair = |rest: &[Token]| rest.first().is_some_and(Token::is_text) && rest.word(1) == "with";
    let joint = (1..words.len()).find_map(|at| {
        let rest = words.onward(at).after(",|;|and|then")?.past("and|then|by|also");
        let is_order = is_pair(rest) || lexicon.is_verb(plain(rest.until(1)).word(0));
        is_order.then_some((words.until(at), rest))
    });
    let Some((first, rest)) = joint else { return order(words) };
    // "amend Rule 1 by replacing ... and by appending ..." shares all up to "by".
    let last_shared = match is_pair(rest) {
        true => first.find("replacing|replace"),
        false if first.opens("amend") && rest.opens("$edits") && !rest.has("rule|its|it") => first.find("to"),
        false => first.find("by").filter(|_| lexicon.plain_form(rest.word(0)).is_some()),
    };
    let shared = last_shared.map_or(&[][..], |last| first.until(last + 1));
    let parts = || {
        Some([order(first)?, clauses(&[shared, &with_antecedent(rest, first)].concat(), lexicon)?].concat())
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
