//! Lists that stand for part of a phrase: "I give Bo the following: ...", "For each of Bo and Cy, I ...".

use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::shape::is_name;
use crate::reading::english::lots;
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap, Token};
use crate::reading::text::{lines, sentence};

const LONGEST: usize = 200;

/// Brackets after an item that give it a count or a condition stay, so that the list is held.
fn is_comment(token: &Token) -> bool {
    token.class == Class::Aside && !Lexicon::plain().fits("item-qualifier", &token.inner_tokens())
}

/// The lines of a document as one list, with commas.
fn joined<'a>(document: Token<'a>) -> Option<Vec<Token<'a>>> {
    let mut tokens = document.inner_tokens();
    if let [only] = tokens.as_slice()
        && only.class == Class::Block
    {
        tokens = only.inner_tokens();
    }
    // A list with commas of its own may be wrapped in the middle of an item.
    let is_wrapped = tokens.has(",") && sentence::bullet(&tokens) == 0 && !tokens.has("to");
    if is_wrapped {
        return Some(tokens.trimmed().to_vec()).filter(|list| list.len() < LONGEST);
    }
    let mut list = Vec::new();
    // A paragraph with no bullet and no number, below a list that has bullets, is talk.
    let is_talk = |at: &usize| {
        let rest = tokens.onward(*at);
        rest.first().is_some_and(|first| first.gap == Gap::Paragraph)
            && sentence::bullet(rest) == 0
            && rest.iter().all(|token| token.class != Class::Number)
    };
    let end = (sentence::bullet(&tokens) > 0).then(|| (1..tokens.len().min(LONGEST)).find(is_talk)).flatten();
    for line in lines::of(tokens.until(end.unwrap_or(usize::MAX))) {
        list.extend((!list.is_empty()).then(|| Token::implied(",")));
        list.extend(line.onward(sentence::bullet(line)).trimmed().iter().filter(|token| !is_comment(token)));
    }
    Some(list).filter(|list| (1..LONGEST).contains(&list.len()))
}

/// The phrase with its document in the place of "the following", or after its bare verb.
pub fn spliced<'a>(words: &[Token<'a>], document: Option<Token<'a>>) -> Option<Vec<Token<'a>>> {
    let document = document?;
    let words = words.until(
        words
            .iter()
            .position(|token| token.word == ":" || token.at == document.at && token.is_text())
            .unwrap_or(words.len()),
    );
    let names_only_recipient =
        words.after("$giving").is_some_and(|rest| Lexicon::plain().fits("nominee", rest.past("to")));
    let lacks_goods = words.len() == 1 || names_only_recipient;
    let (before, after) = words.around("the following").or(lacks_goods.then_some((words, &[])))?;
    let ends_noun = |at: &usize| {
        after.onward(*at).opens("to|from|in|inactive|active|on hold")
            || *at > 0 && lots::is_counted(after.onward(*at))
    };
    let (noun, rest) = after.split_at((0..after.len()).find(ends_noun).unwrap_or(after.len()));
    let is_item = |item: &[Token]| lots::is_counted(item) || is_name(item);
    let is_single = !noun.is_empty() && !noun.last_word().ends_with('s');
    match joined(document).filter(|list| !is_single && list.items().into_iter().all(is_item)) {
        Some(list) => Some([before, &list, rest].concat()),
        // "the following promise" is one thing, which the document describes.
        None => is_single.then(|| [before, &[Token::implied("a")], noun, rest].concat()),
    }
}

/// The items of a document that is a list with bullets.
pub fn items<'a>(document: Token<'a>) -> Vec<Vec<Token<'a>>> {
    let tokens = document.inner_tokens();
    let mut items: Vec<Vec<Token<'a>>> = Vec::new();
    for line in lines::of(tokens.until(LONGEST * 2)) {
        match (sentence::bullet(line), items.last_mut()) {
            (0, Some(item)) if line.first().is_some_and(|first| first.gap == Gap::Line) => item.extend(line),
            (0, _) => return Vec::new(),
            (length, _) => items.push(line.onward(length).to_vec()),
        }
    }
    items.retain(|_| tokens.len() <= LONGEST * 2);
    items
}

/// The phrase once for each name in `roster`, which is what follows "for each".
pub fn each<'a>(
    words: &[Token<'a>],
    roster: &[Token<'a>],
    document: Option<Token<'a>>,
) -> Option<Vec<Vec<Token<'a>>>> {
    let list = if roster.has("following|below") { joined(document?)? } else { roster.after("of")?.to_vec() };
    let names = list.items();
    let are_names =
        names.len() > 1 && names.iter().all(|name| is_name(name) && !name.opens("these|those|my|the above"));
    let words = words.until(words.find(":").unwrap_or(words.len()));
    let (before, after) =
        words.around("$third-persons").filter(|(_, after)| are_names && !after.has("$third-persons"))?;
    Some(names.into_iter().map(|name| [before, name, after].concat()).collect())
}
