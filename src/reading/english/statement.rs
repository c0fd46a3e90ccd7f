//! The statement of a call for judgement or a claim of error, as against the words around it.

use crate::reading::MOST_ACTS;
use crate::reading::engine::shape::{is_name, name};
use crate::reading::model::Kind;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use crate::reading::text::{document, lines, sentence, unmarked};

/// A call's text without its label or its arguments, and the judge whom it bars.
pub fn bare(text: &str) -> (String, Option<String>) {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let own = tokens.after("statement :").unwrap_or(&tokens);
    let bar_at = |at: usize| match own.onward(at) {
        [aside] | [aside, Token { class: Class::Mark, .. }] if aside.class == Class::Aside => {
            barred(&[*aside])
        }
        [comma, barring, ..] if comma.word == "," && barring.word == "barring" => {
            barred(own.onward(at).trimmed()).filter(|_| is_name(own.onward(at + 2).trimmed()))
        }
        rest => Some(name(lines::of(rest.after("barred :")?).next()?)),
    };
    let is_label =
        |at: usize| own.get(at).is_some_and(Token::starts_line) && unmarked::is_case_label(own.onward(at));
    let end = (1..own.len()).find(|at| is_label(*at) || bar_at(*at).is_some()).unwrap_or(own.len());
    let statement = match own.until(end) {
        [first, .., last] if end < tokens.len() => text.get(first.at..last.end()).unwrap_or(text),
        _ => text,
    };
    (statement.into(), bar_at(end).filter(|who| !is(&who.to_lowercase(), "none|nobody")))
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

/// The matter of a call or claim that its own sentence gives, without quotation marks.
pub fn stated(words: &[Token], kind: Kind) -> Option<String> {
    let rest = match kind {
        Kind::Coe => {
            words
                .around("namely that|in that|on the grounds that|on the ground that")
                .or(words.around("regarding|on|in|that|about|, as|because|since|this ,"))?
                .1
        }
        Kind::Cfj if words.has("criminal|equity") => {
            words.onward(words.find("against|regarding|with|accusing|alleging|naming")?)
        }
        Kind::Cfj => words.around("the statement that|the statement")?.1,
        _ => return None,
    };
    Some(rest.trimmed()).filter(|rest| rest.len() > 1 && !rest.has("following|below")).map(Span::written)
}

/// Whether a text is several lines, each of them a sentence behind a bullet.
pub fn is_list(text: &str) -> bool {
    let is_item = |line: &str| sentence::bullet(&Prepared::new(line).tokens()) > 0;
    text.contains('\n')
        && text.lines().all(is_item)
        && text.lines().rev().skip(1).all(|line| line.ends_with('.'))
}

/// Each sentence of a list of statements, up to any arguments.
pub fn listed(text: &str) -> Vec<String> {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let (mut statements, mut at, mut is_set) = (Vec::new(), 0, false);
    while at < tokens.len() && statements.len() <= MOST_ACTS {
        let sentence = sentence::at(&tokens, at, &|line| line.first().is_some_and(Token::is_text));
        // A new paragraph is talk if the statements so far shared one, or had marks that it lacks.
        let is_apart = |at: usize| tokens.get(at).is_some_and(|first| first.gap == Gap::Paragraph);
        let is_marked = sentence.bulleted || tokens.get(at).is_some_and(Token::is_text);
        let leaves_list = sentence::bullet(&tokens) > 0 && tokens.get(at).is_some_and(Token::starts_line);
        if (is_apart(at) || leaves_list) && !is_marked && is_set && statements.len() > 1 {
            break;
        }
        is_set |= is_marked || at > 0 && !is_apart(at);
        match sentence.words {
            _ if sentence.words.until(3).has("arguments|evidence") && !statements.is_empty() => break,
            [only] if only.is_text() => statements.push(document::content(only)),
            _ => statements.push(sentence.written.written()),
        }
        at = sentence.next;
    }
    if statements.is_empty() { vec![String::new()] } else { statements }
}
