//! The title, indices and coauthors of a proposal or contract, from its sentence or its headings.

use super::number;
use crate::reading::engine::shape::{is_name, name};
use crate::reading::model::Kind;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use crate::reading::text::{document, sentence};
use std::collections::BTreeMap;

pub type Slots = BTreeMap<String, String>;

const NAMING: &str = "titled|entitled|called|named|known as|with the title|with title|with the name|title";
const COAUTHORS: &str = "coauthors|co-authors|coauthor|co-author|coauthored by|co-authored by";
const INDICES: [(&str, &str); 2] = [("ai", "ai|adoption index"), ("ii", "ii|interest index")];

fn fill(slots: &mut Slots, slot: &str, value: String) {
    if !value.is_empty() {
        slots.entry(slot.into()).or_insert(value);
    }
}

pub fn in_sentence(words: &[Token], text: Option<Token>, slots: &mut Slots) {
    let others: Vec<_> = words
        .iter()
        .copied()
        .filter(|token| text.is_none_or(|text| text.at != token.at || text.class != token.class))
        .collect();
    let quoted = others.iter().find(|token| token.class == Class::Quote).map(|title| name(&[*title]));
    if let Some(title) = others.around(NAMING).map(|(_, rest)| title(rest)).or(quoted) {
        fill(slots, "title", title);
    }
    fields(&others, slots);
    if let Some(noun) = others.find("proposal") {
        let class = others.word_before(noun);
        let is_plain = noun < 2
            || is(class, "a|an|the|this|following|new|above|below|my|another|disinterested|ai|ii")
            || class.contains(|c: char| c.is_ascii_digit());
        if !is_plain
            && others.class(noun - 2) != Some(Class::Aside)
            && others.class(noun - 1) == Some(Class::Word)
        {
            fill(slots, "class", class.into());
        }
    }
}

fn title(run: &[Token]) -> String {
    let run = run.past(":|,");
    let ends = |at: &usize| {
        run.onward(*at).opens(",|:|;|with ai|with an|with adoption|with the|with text|ai|as follows|and with")
            || run.class(*at) == Some(Class::Aside)
            || run.get(*at).is_some_and(Token::is_text)
    };
    let end =
        if run.class(0) == Some(Class::Quote) { 1 } else { (1..run.len()).find(ends).unwrap_or(run.len()) };
    name(run.until(end)).trim_end_matches('.').into()
}

/// "AI 2", "II=1", "AI-1.7" and coauthors, in brackets or not. False if there were none.
fn fields(run: &[Token], slots: &mut Slots) -> bool {
    let flat: Vec<_> = run
        .iter()
        .flat_map(|token| if token.class == Class::Aside { token.inner_tokens() } else { vec![*token] })
        .collect();
    let mut found = false;
    for at in 0..flat.len() {
        let rest = flat.onward(at);
        for (slot, labels) in INDICES {
            let glued = rest
                .word(0)
                .strip_prefix(slot)
                .and_then(|value| value.trim_start_matches('-').parse::<f64>().ok());
            let spaced = rest
                .after(labels)
                .and_then(|value| number::leading(value.past("=|:|of|is|-")))
                .map(|(value, _)| value);
            if let Some(value) = glued.or(spaced).filter(|value| value.is_finite()) {
                fill(slots, slot, value.to_string());
                found = true;
            }
        }
        if rest.opens("disinterested") {
            fill(slots, "ii", "0".into());
        }
        if let Some(names) = rest.after(COAUTHORS) {
            let names = names.until(40).past("s|:|=|is|are");
            let is_person = |item: &&[Token]| {
                is_name(item)
                    && !item.opens("ai|ii|none|adoption|interest|titled")
                    && !item.word(0).starts_with("ai-")
            };
            let names = names.until(names.find(":").unwrap_or(names.len())).items();
            fill(
                slots,
                "coauthors",
                names.into_iter().take_while(is_person).map(name).collect::<Vec<_>>().join(", "),
            );
            found = true;
        }
    }
    found
}

/// Takes the headings off a text, inside its braces or outside, and returns the rest.
pub fn in_headings(text: &str, kind: Kind, slots: &mut Slots) -> String {
    let body = document::unwrapped(past_headings(text, kind, slots));
    let body = document::unwrapped(past_headings(&body, kind, slots));
    if kind == Kind::Agree {
        fill(slots, "title", own_name(&body).unwrap_or_default());
    }
    body
}

fn past_headings<'t>(text: &'t str, kind: Kind, slots: &mut Slots) -> &'t str {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let mut lines = tokens.chunk_by(|_, next| !next.starts_line() && next.class != Class::Block).peekable();
    let mut is_first = true;
    while let Some(line) = lines.next() {
        let value = line.around(":").map(|(_, value)| value);
        let next = lines.peek().copied().unwrap_or_default();
        let heads_text = next.first().is_some_and(|next| {
            next.gap == Gap::Paragraph || matches!(next.class, Class::Block | Class::Rule)
        }) || next.until(3).has(":|=")
            || next.opens("ai");
        let is_last_rule = line.class(0) == Some(Class::Rule)
            && (is_first || tokens.last().is_some_and(|last| last.class == Class::Rule));
        if !document::is_heading(line) || is_last_rule || next.is_empty() {
            return text.get(line.first().map_or(0, |first| first.at)..).map_or(text, |rest| {
                text.get(text.len() - rest.len() - indent(text, rest)..).unwrap_or(rest)
            });
        } else if let Some(value) = value.filter(|_| line.opens("title|proposal|name")) {
            fill(slots, "title", heading_title(value));
            fields(value, slots);
        } else if let Some(value) = value.filter(|_| line.opens("class|chamber")) {
            fill(slots, "class", value.written().to_lowercase());
        } else if line.opens("ai|ii|adoption index|interest index|author|text")
            || line.opens(COAUTHORS)
            || line.len() == 1 && fields(line, slots)
            || line.class(0) == Some(Class::Rule)
        {
            fields(line, slots);
        } else if is_first
            && heads_text
            && sentence::bullet(line) == 0
            && (kind == Kind::Propose || next.class(0) == Some(Class::Block))
        {
            fill(slots, "title", heading_title(line));
            fields(line, slots);
        } else {
            return text.get(line.first().map_or(0, |first| first.at)..).unwrap_or(text);
        }
        is_first = false;
    }
    text
}

/// The blanks that stand just before `rest`, the tail of `text`.
fn indent(text: &str, rest: &str) -> usize {
    let before = text.get(..text.len() - rest.len()).unwrap_or("");
    before.len() - before.trim_end_matches(' ').len()
}

fn heading_title(line: &[Token]) -> String {
    let starts_fields = |at: &usize| {
        (line.class(*at) == Some(Class::Aside) || line.word(*at) == ",")
            && fields(line.onward(*at), &mut Slots::new())
    };
    name(line.until((1..line.len().min(40)).find(starts_fields).unwrap_or(line.len())))
}

/// The name in "This is a contract called The Club".
fn own_name(text: &str) -> Option<String> {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let mut at = 0;
    while at < tokens.len().min(300) {
        let sentence = sentence::at(&tokens, at, &|_| false);
        let words = sentence.words;
        let stated =
            words.after("the name of this|the title of this").and_then(|rest| rest.around("is|shall be"));
        let called = || {
            words
                .after(
                    "this is|this contract|this public contract|this pledge|this contest|the following is",
                )?
                .around(NAMING)
        };
        if let Some((_, rest)) = stated.or_else(called) {
            return Some(title(rest));
        }
        at = sentence.next;
    }
    None
}

pub fn barred(words: &[Token]) -> Option<String> {
    let flat: Vec<_> = words
        .iter()
        .flat_map(|token| {
            if token.class == Class::Aside {
                [token.inner_tokens(), vec![Token::implied(",")]].concat()
            } else {
                vec![*token]
            }
        })
        .collect();
    let (_, rest) = flat.around("barring|disqualifying")?;
    let length = (1..=rest.len().min(4))
        .rev()
        .find(|length| is_name(rest.until(*length)) && rest.class(length - 1) != Some(Class::Quote))?;
    Some(name(rest.until(length)))
}
