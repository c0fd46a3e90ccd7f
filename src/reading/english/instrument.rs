//! Acts that carry a text: proposals, contracts, pledges, calls for judgement and claims of error.

use super::headings::{self, Slots};
use crate::reading::MOST_ACTS;
use crate::reading::clause::remark;
use crate::reading::clause::scene::Scene;
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};
use crate::reading::text::{document, sentence};

const MAKING: &str = "submit|create|make|publish|post|file|initiate|issue|raise|open|call|request|lodge|enter into|form|\
    establish|found|introduce|offer|resubmit|re-submit|put forward|agree to be bound by|agree to|consent to|join|sign|bring|\
    become a party to|become party to";
pub const JUDGEMENT: &str = "call for judgement|call for judgment|calls for judgement|calls for judgment|\
    call for an inquiry|call for a judgement|call for a judgment|request judgement|request judgment|request a judgement|\
    request a judgment|cfj|cfjs|free-cfj|ap-cfj|shiny-cfj|re-cfj";

/// After "proposal" or "contract", these show that the sentence makes something else.
const NOT_THE_HEAD: &str = "distributable|undistributable|democratic|ordinary|pending|urgent|public|private|a|an|into|pool|\
    report|results|resolution|distribution|response|argument|arguments|judgement|judgment|change|changes|amendment|'s";

/// An act whose text is the rest of its own sentence: "I pledge to ...", "I CFJ on whether ...".
pub fn inline(words: &[Token], scene: Scene) -> Option<Reading> {
    let is_set_off = words.iter().any(|token| token.class == Class::Block)
        || words.until(6).has("the following|as follows|:");
    let pledge = words
        .after("pledge|make a pledge|make a public pledge")
        .filter(|rest| !is_set_off && rest.has("to|that"));
    let (kind, text) = if let Some(rest) = pledge {
        let below = scene.document.map(|document| format!("\n{}", document::content(&document)));
        let gap = if rest.opens(",") { "" } else { " " };
        (
            Kind::Agree,
            format!("I pledge{gap}{}{}", rest.short_of(".|,|:").written(), below.unwrap_or(".".into())),
        )
    } else if let Some(rest) = words.after("propose that").filter(|rest| rest.has("rule") && rest.has("be")) {
        let text = format!("I propose that {}.", rest.written());
        return Some(Reading {
            doubt: Some("it may only be a suggestion".into()),
            ..reading(Kind::Propose, words, Slots::from([("text".into(), text)]))
        });
    } else {
        let rest = words.after(JUDGEMENT).or_else(|| words.after(MAKING)?.past("a|an").after(JUDGEMENT))?;
        (
            Kind::Cfj,
            rest.past("on|as to|about")
                .after("whether|that")
                .filter(|rest| rest.len() > 1)?
                .trimmed()
                .written(),
        )
    };
    Some(reading(kind, words, Slots::from([("text".into(), text)])))
}

fn kind_of(words: &[Token]) -> Option<Kind> {
    if words.opens(JUDGEMENT) {
        Some(Kind::Cfj)
    } else if words.opens("coe|claim error|claim an error") {
        Some(Kind::Coe)
    } else if words.opens("pledge") {
        Some(Kind::Agree)
    } else if let Some(rest) = words.after("propose") {
        let starts_text = rest.first().is_none_or(|first| first.is_text() || first.class == Class::Aside)
            || rest.opens(":|,");
        let names_text = rest.until(7).has("following|follows|below|above|proposal|new rule")
            || rest.after("this").is_some_and(<[Token]>::is_empty);
        (starts_text || names_text).then_some(Kind::Propose)
    } else {
        kind_made(words.word(0), words.after(MAKING)?)
    }
}

/// The kind of text that a verb such as "submit" brings about, judged by the noun that heads its object.
fn kind_made(verb: &str, object: &[Token]) -> Option<Kind> {
    // "submit to the Clerk a CFJ".
    let addressed =
        object.after("to").and_then(|rest| Some(rest.onward(rest.until(5).find("a|an|the following")?)));
    let object = addressed.unwrap_or(object);
    let ends = |token: &Token| {
        is(token.word, "to|on|in|with|about|that|for|regarding|by|from|against|:") || token.is_text()
    };
    let head = object.until(object.iter().take(8).position(ends).unwrap_or(8));
    let heads = |nouns| {
        let rest = (0..head.len()).find_map(|at| object.onward(at).after(nouns));
        rest.is_some_and(|rest| rest.class(0) != Some(Class::Number) && !rest.opens(NOT_THE_HEAD))
    };
    let is_new = head.has("following|below|a|an|new")
        || is(verb, "create|make|form|establish|found") && head.has("this|above");
    let agrees = is(verb, "agree|consent|enter|sign|become");
    if heads(JUDGEMENT) && (is_new || head.opens("cfj|this"))
        || heads("inquiry|criminal case|equity case|judicial case") && is_new
    {
        Some(Kind::Cfj)
    } else if heads("coe|claim of error") {
        Some(Kind::Coe)
    } else if heads("proposal|proposals") && !agrees {
        (is_new || is(verb, "submit|resubmit|re-submit|introduce")).then_some(Kind::Propose)
    } else if heads("contract|contracts|pledge|agreement|contest|partnership") {
        let names_another = verb == "make" && !object.opens("a|an|the following|this|the above");
        (is_new && !names_another && !is(verb, "submit|call|request|offer|publish|post"))
            .then_some(Kind::Agree)
    } else {
        (agrees
            && head.has("following")
            && !head.has("amendment|amendments|change|changes|proposal|contract"))
        .then_some(Kind::Agree)
    }
}

pub fn acts(words: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let is_titled = |document: Token| {
        words.opens("submit the following")
            && document.word.trim_start_matches(['{', ' ', '\n']).starts_with("title:")
    };
    let kind =
        kind_of(words).or(scene.document.filter(|document| is_titled(*document)).map(|_| Kind::Propose))?;
    let words = words.until(
        words
            .find("arguments|evidence")
            .filter(|at| words.until(*at).iter().any(Token::is_text))
            .unwrap_or(words.len()),
    );
    let own = words
        .iter()
        .enumerate()
        .rfind(|(at, token)| token.is_text() && !is_title(words, *at, kind))
        .map(|(_, token)| *token);
    let mut slots = Slots::new();
    let mut text = own.or(scene.document).map(|token| document::content(&token));
    match kind {
        Kind::Propose | Kind::Agree => {
            headings::in_sentence(words, own, &mut slots);
            text = text.map(|text| headings::in_headings(&text, kind, &mut slots));
        }
        Kind::Cfj => slots.extend(headings::barred(words).map(|who| ("barred".into(), who))),
        _ => {}
    }
    // "Proposal: 7001" heads a report.
    if slots.get("title").is_some_and(|title| title.parse::<u32>().is_ok())
        && words.until(2).trimmed().len() == 1
    {
        return None;
    }
    let is_answer = |text: &String| Prepared::new(text).tokens().opens("accepted|denied|admitted|rejected");
    if kind == Kind::Coe && text.as_ref().is_some_and(is_answer) {
        return None;
    }
    let texts = match text.or_else(|| stated(words, kind)) {
        Some(text) if kind == Kind::Cfj && is_plural(words) => statements(&text),
        text => vec![text.unwrap_or_default()],
    };
    let with_text = |text: String| {
        let is_name_only = words.opens("join|become|sign") && text.len() < 60 && !text.contains('.')
            || text.trim_end_matches('.').parse::<u32>().is_ok();
        let mut slots = slots.clone();
        slots.extend(Some(text).filter(|text| !text.is_empty()).map(|text| ("text".into(), text)));
        let mut act = reading(kind, words, slots);
        act.doubt =
            act.doubt.or(is_name_only.then(|| "what follows it may be a name rather than a text".into()));
        act
    };
    Some(texts.into_iter().map(with_text).collect())
}

/// A few quoted words are a proposal's or contract's title, unless they are introduced as its text.
fn is_title(words: &[Token], at: usize, kind: Kind) -> bool {
    let Some(token) = words.get(at).filter(|_| matches!(kind, Kind::Propose | Kind::Agree)) else {
        return false;
    };
    let before = words.word_before(at);
    let is_text = is(before, ":|text|reads|reading|pledge|propose")
        || token.inner().ends_with('.')
        || token.inner().len() > 80;
    is(before, "titled|entitled|called|named|title|name|as") || token.class == Class::Quote && !is_text
}

/// The matter of a call or claim that its own sentence gives, without quotation marks.
fn stated(words: &[Token], kind: Kind) -> Option<String> {
    let rest = match kind {
        Kind::Coe => words.around("regarding|on|that|about|, as|because|since")?.1,
        Kind::Cfj if words.has("criminal|equity") => {
            words.onward(words.find("against|regarding|with|accusing|alleging|naming")?)
        }
        Kind::Cfj => words.around("the statement that|the statement")?.1,
        _ => return None,
    };
    Some(rest.trimmed()).filter(|rest| rest.len() > 1 && !rest.has("following|below")).map(Span::written)
}

/// Whether a sentence calls several cases at once.
pub fn is_plural(words: &[Token]) -> bool {
    words.has(
        "statements|cfjs|calls for|following cases|following proposals|these proposals|each of the following",
    )
}

/// Each sentence of a list of statements, up to any arguments.
fn statements(text: &str) -> Vec<String> {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let (mut statements, mut at) = (Vec::new(), 0);
    while at < tokens.len() && statements.len() <= MOST_ACTS {
        let sentence = sentence::at(&tokens, at, &|line| line.first().is_some_and(Token::is_text));
        match sentence.words {
            _ if sentence.words.until(3).has("arguments|evidence") && !statements.is_empty() => break,
            [only] if only.is_text() => statements.push(document::content(only)),
            _ => statements.push(sentence.written.written()),
        }
        at = sentence.next;
    }
    if statements.is_empty() { vec![String::new()] } else { statements }
}

/// The slots of a contract with this text.
pub fn contract(text: &str) -> Slots {
    let mut slots = Slots::new();
    let text = headings::in_headings(text, Kind::Agree, &mut slots);
    slots.insert("text".into(), text);
    slots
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
            parses: vec![Parse { verb: verb.into(), slots, nomic: None }],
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
    matches!(act.kind, Kind::Propose | Kind::Agree | Kind::Cfj | Kind::Coe) && act.parses.is_empty()
}
