//! Acts that carry a text: proposals, contracts, pledges, calls for judgement and claims of error.

use super::heading_signs;
use super::headings::Headings;
use super::statement;
use super::words::{is_clausal, is_third_person};
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{remark, subjects};
use crate::reading::engine::{lexicon::Lexicon, shape::is_name};
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::document;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};
use std::collections::BTreeMap;

/// How much of a phrase shows what kind of text it makes.
const LONGEST_OBJECT: usize = 24;

type Slots = BTreeMap<String, String>;

/// An act whose text is the rest of its own sentence: "I pledge to...", "I CFJ on whether...".
pub fn inline(words: &[Token], scene: Scene) -> Option<Reading> {
    let found = scene.lexicon.read("inline", words)?;
    let rest = found.span("text", words).trimmed().written();
    let text = match found.get("opening") {
        Some(opening) => {
            let below = scene.document.map(|document| format!("\n{}", document::content(&document)));
            let gap = if found.span("text", words).opens(",") { ", " } else { " " };
            format!("{opening}{gap}{rest}{}", below.unwrap_or(".".into()))
        }
        None => rest,
    };
    let mut act = Reading {
        doubt: found.doubt(),
        ..reading(found.get("kind")?.parse().ok()?, words, Slots::from([("text".into(), text)]))
    };
    act.trace.fired(&found.rules);
    Some(act)
}

pub fn is_made(words: &[Token], lexicon: &Lexicon) -> bool {
    lexicon.fits("instrument", words.until(LONGEST_OBJECT))
}

/// `fronted` are words from before the "I", which may give a title or bar a judge.
pub fn acts(words: &[Token], fronted: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let is_titled = |document: Token| {
        scene.lexicon.fits("bare-submission", words.until(LONGEST_OBJECT))
            && (has_title(&document) || heading_signs::has_index(words))
            || words.opens("submit") && is_title(words, 1, Kind::Propose) && document.class != Class::Quote
    };
    let found = scene.lexicon.read("instrument", words.until(LONGEST_OBJECT));
    let kind = found.as_ref().and_then(|found| found.get("kind")?.parse().ok());
    let kind = kind.or(scene.document.filter(|document| is_titled(*document)).map(|_| Kind::Propose))?;
    let words = words.until(
        words
            .find("arguments|evidence")
            .filter(|at| words.until(*at).iter().any(Token::is_text))
            .unwrap_or(words.len()),
    );
    let texts: Vec<Token> = words
        .iter()
        .enumerate()
        .filter(|(at, token)| token.is_text() && !is_title(words, *at, kind) && !is_mentioned(words, *at))
        .map(|(_, token)| *token)
        .collect();
    let statement = texts.iter().rfind(|text| kind == Kind::Cfj && is_statement(text));
    // In `CoE on "Holdings": ...`, the quoted words are only its subject.
    let own = statement.or(texts.last()).copied().filter(|_| kind != Kind::Coe || scene.document.is_none());
    let own = own.filter(|own| kind != Kind::Cfj || !starts_a_clause(words, own));
    let is_several = kind == Kind::Cfj && texts.len() > 1 && (is_plural(words) || lists_texts(words));
    let leaves_a_text = !is_several && texts.iter().filter(|text| is_statement(text)).count() > 1;
    let mut headings = Headings::default();
    found.iter().for_each(|found| headings.note(found));
    let mut text = own.or(scene.document).map(|token| document::content(&token));
    match kind {
        Kind::Propose | Kind::Agree => {
            headings.in_sentence(words, own);
            headings.take_fields(fronted);
            let runs_in = own.is_none()
                && scene
                    .document
                    .is_some_and(|document| document.class == Class::Document && !document.starts_line());
            text = headings.slots.remove("text").or(text).map(|text| headings.off_text(&text, kind, runs_in));
            own.or(scene.document).iter().for_each(|whole| headings.take_label(whole.inner()));
        }
        Kind::Cfj => {
            let (bare, barred) = text.as_deref().map(statement::bare).unzip();
            let barred = statement::barred(words).or(statement::barred(fronted)).or(barred.flatten());
            headings.slots.extend(barred.map(|who| ("barred".into(), who)));
            text = bare;
        }
        _ => {}
    }
    // "Proposal: 7001" heads a report.
    if headings.slots.get("title").is_some_and(|title| title.parse::<u32>().is_ok())
        && words.until(2).trimmed().len() == 1
    {
        return None;
    }
    let is_answer =
        |text: &String| Prepared::new(text).tokens().opens("accepted|denied|admitted|rejected|none ,|none .");
    if kind == Kind::Coe && text.as_ref().is_some_and(is_answer) {
        return None;
    }
    let texts = match text.or_else(|| statement::stated(words, kind)) {
        _ if is_several => texts.iter().map(document::content).collect(),
        Some(text) if kind == Kind::Cfj && is_plural(words) => statement::listed(&text),
        Some(text) if matches!(kind, Kind::Cfj | Kind::Coe) && statement::is_list(&text) => {
            statement::listed(&text)
        }
        text => vec![text.unwrap_or_default()],
    };
    let with_text = |text: String| {
        let is_name_only = words.opens("join|become|sign") && text.len() < 60 && !text.contains('.')
            || text.lines().next().is_some_and(is_only_numbers);
        let lacks = |slot| kind == Kind::Propose && !headings.slots.contains_key(slot);
        let is_tangled = (lacks("ai") || lacks("coauthors"))
            && heading_signs::keeps_a_heading(&text, !lacks("title"))
            || lacks("title") && words.before("$naming").is_some()
            || kind == Kind::Propose && own.is_none() && heading_signs::has_later_heading(&text);
        let is_elsewhere = kind == Kind::Propose && words.has("the subject|subject line|this subject");
        let title = Prepared::new(headings.slots.get("title").map_or("", String::as_str));
        let doubts = [
            (is_name_only, "what follows it may be a name rather than a text"),
            (is_elsewhere, "its title is in the subject, which is not read; give it in the message"),
            (is_tangled, "its heading cannot be told from its text; put the text in braces"),
            (
                kind == Kind::Coe && own.is_none() && ends_in_act(&text),
                "its last words may be another act; give that a sentence of its own",
            ),
            (
                kind == Kind::Propose
                    && own.is_none()
                    && Prepared::new(&text).tokens().opens("let 's|lets|how about"),
                "it may only be a suggestion; a proposal has its text in braces",
            ),
            (leaves_a_text, "it has several texts; give each a sentence of its own"),
            (
                words.has("$as-a-draft") || words.iter().chain(&title.tokens()).any(marks_a_draft),
                "it is marked as a draft",
            ),
        ];
        let doubt = doubts.into_iter().find(|(applies, _)| *applies).map(|(_, why)| why.into());
        let mut slots = headings.slots.clone();
        slots.extend(Some(text).filter(|text| !text.is_empty()).map(|text| ("text".into(), text)));
        let act = reading(kind, words, slots);
        let doubt = act.doubt.clone().or(doubt).or(headings.doubt.clone());
        Reading { doubt, trace: headings.trace.clone(), ..act }
    };
    Some(texts.into_iter().map(with_text).collect())
}

/// `"Soon" means a week`.
fn starts_a_clause(words: &[Token], quoted: &Token) -> bool {
    let next = words.iter().find(|token| token.at > quoted.at);
    next.is_some_and(|verb| is_clausal(verb.word) && verb.word != "i" || is_third_person(verb.text))
}

fn is_only_numbers(line: &str) -> bool {
    line.trim_end_matches('.').split_whitespace().all(|word| word.parse::<u32>().is_ok())
}

/// "Bo is missing, and I pay Cy 2 Coins."
fn ends_in_act(text: &str) -> bool {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    tokens.find("; i|, and i|, so i").is_some_and(|at| subjects::acts_anywhere(tokens.onward(at)))
}

/// "(draft)" or "[PROTO]", but not "(draft 3)", which may be the one that is submitted.
fn marks_a_draft(token: &Token) -> bool {
    token.class == Class::Aside
        && token.inner_tokens().after("draft|proto").is_some_and(|rest| rest.class(0) != Some(Class::Number))
}

/// Whether quoted words are spoken of, as in `a call about "Tea"` or `the "Tea" contract`.
fn is_mentioned(words: &[Token], at: usize) -> bool {
    words.class(at) == Some(Class::Quote) && words.until(at).before("$before-mention|the").is_some()
}

fn is_statement(text: &Token) -> bool {
    text.inner().contains(char::is_whitespace)
}

/// Whether a sentence joins its last two texts with "and", and each could be a statement.
fn lists_texts(words: &[Token]) -> bool {
    let joint = words.rsplit(Token::is_text).nth(1).unwrap_or_default();
    words.has("each of|both")
        || joint.past(",").after("and").is_some_and(|rest| rest.past("also|on").is_empty())
            && words.iter().filter(|token| token.is_text()).all(is_statement)
}

/// Whether a text starts as a proposal's heading does.
pub fn has_title(text: &Token) -> bool {
    document::content(text).lines().take(3).any(heading_signs::gives_title_or_index)
}

/// A few quoted words are a proposal's or contract's title, unless they are introduced as its text.
fn is_title(words: &[Token], at: usize, kind: Kind) -> bool {
    let Some(token) = words.get(at).filter(|_| matches!(kind, Kind::Propose | Kind::Agree)) else {
        return false;
    };
    let before = words.word_before(at);
    // In `Proposal: "Tea"`, the text is still to come.
    let is_heading = kind == Kind::Propose
        && (at + 1 < words.len() && words.onward(at + 1).past(",|with").opens("ai|adoption index")
            || !token.inner_tokens().opens("$orders") && (at == 2 || is_name(&token.inner_tokens())));
    let is_text = before == ":" && !is_heading
        || is(before, "text|reads|reading")
        || at + 1 == words.len()
            && (before == "pledge" || before == "propose" && !is_name(&token.inner_tokens()))
        || token.inner().ends_with('.')
        || token.inner().len() > 80;
    is(before, "titled|entitled|called|named|title|name|as") || token.class == Class::Quote && !is_text
}

/// Whether a sentence calls several cases at once.
pub fn is_plural(words: &[Token]) -> bool {
    words.has("$several-texts")
}

/// The slots of a contract with this text.
pub fn contract(text: &str) -> Slots {
    let mut headings = Headings::default();
    let text = headings.off_text(text, Kind::Agree, false);
    headings.slots.insert("text".into(), text);
    headings.slots
}

/// Without a text the act has no parse, which sends the reader to look for one.
fn reading(kind: Kind, words: &[Token], slots: Slots) -> Reading {
    let verb = match kind {
        Kind::Propose => "@propose",
        Kind::Agree => "@agree",
        Kind::Cfj => "@cfj",
        _ => "@coe",
    };
    let phrase = remark::without_fillers(words).abridged();
    if slots.contains_key("text") {
        Reading {
            phrase,
            kind,
            parses: vec![Parse { verb: verb.into(), slots, ..Parse::default() }],
            ..Reading::default()
        }
    } else {
        Reading {
            phrase,
            kind,
            doubt: Some("its text is missing; put the text in braces after it".into()),
            ..Reading::default()
        }
    }
}

pub fn lacks_text(act: &Reading) -> bool {
    act.kind.has_text() && act.parses.is_empty()
}
