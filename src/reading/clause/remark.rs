//! The remarks that players tack on to an act, which can be dropped without changing it.

use crate::reading::english::{lots, words};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Token};

/// A remark or a motive starts with one of these.
const OPENERS: &str = "$reasons|$misgivings|,|and|sorry|thanks|for";

pub fn without_fillers<'s, 'a>(run: &'s [Token<'a>]) -> &'s [Token<'a>] {
    let mut rest = run.trimmed().short_of("$fillers");
    // With a capital, such a word may end a name.
    while let Some(own) = rest.before("$chatter").filter(|own| is_lower(rest.onward(own.len()))) {
        rest = own.trimmed().short_of("$fillers");
    }
    rest.trimmed()
}

pub fn is_lower(words: &[Token]) -> bool {
    words.first().is_some_and(|first| first.text == first.word)
}

/// Where the first plain reason or afterthought starts.
pub fn start(run: &[Token]) -> Option<usize> {
    run.later_places(OPENERS).find(|index| is_remark(run, *index))
}

fn is_remark(run: &[Token], index: usize) -> bool {
    let tail = run.onward(index);
    if !tail.opens(OPENERS) {
        return false;
    }
    let is_glued_dash = tail.first().is_some_and(|token| token.text == "-" && token.gap == Gap::None);
    let follows_comma = tail.after(",").is_some_and(|rest| {
        // In "C, D, E" there is no pronoun.
        rest.opens("$afterthoughts")
            && !rest.opens("as long as|so long as")
            && (is_lower(rest) || rest.word(0) != "e")
            || rest.opens("$civilities|$hesitations") && is_lower(rest) && !is_ballot(rest)
            || rest.trimmed().is_only("$chatter")
            || rest
                .after("and i|and")
                .is_some_and(|rest| words::is_talk(rest.word(0)) && !rest.opens("do so"))
    });
    let has_subject = |rest: &[Token]| {
        let is_verb = |verb: &Token| {
            words::is_clausal(verb.text) || words::is_third_person(verb.text) || verb.text == "can"
        };
        is_lower(rest) && rest.opens("$pronouns") && rest.get(1).is_some_and(is_verb)
    };
    let adds_talk = tail.after("and").is_some_and(|rest| is(rest.word(0), "$pleasantries"))
        || tail.after(", and|and").is_some_and(|rest| has_subject(rest) || rest.opens("about time"));
    let wavers =
        (tail.opens("$misgivings") || tail.opens("sorry|thanks") && tail.len() > 1) && is_lower(tail);
    (tail.opens("$reasons") && !is_glued_dash) || follows_comma || adds_talk || wavers
}

/// The "no" of "yes on 1, no on 2".
fn is_ballot(words: &[Token]) -> bool {
    words.after("no").is_some_and(|rest| {
        rest.opens("on|to|for")
            || rest.until(3).iter().any(|token| token.class == Class::Number)
                && !rest.opens("$breaks|wait|sorry|actually")
    })
}

/// Whether an item of a list is in fact a phrase such as "dealing 2 damage".
pub fn is_participle(item: &[Token]) -> bool {
    item.first()
        .is_some_and(|word| word.text == word.word && word.word.len() > 5 && word.word.ends_with("ing"))
}

/// Whether the words after a comma say something of their own, as no part of a name or a list does.
pub fn is_clause(words: &[Token]) -> bool {
    is_statement(words) || is_lower(words) && !words.opens("and|$prepositions")
}

/// "Bo is away", "Bo left", "the counts are off".
pub fn is_statement(words: &[Token]) -> bool {
    let is_finite = |token: &Token| {
        words::is_clausal(token.word) || words::is_third_person(token.text) || token.text.ends_with("ed")
    };
    !is_lower(words) && words.between(1, 3).iter().any(is_finite)
        || words.opens("the|my|your|those|these")
            && words.between(2, 6).iter().any(|token| {
                words::is_clausal(token.word) || token.text.len() > 4 && token.text.ends_with("ed")
            })
}

/// "for eir help" or "for being kind", as against "for Bo" or "for 2 Notes".
fn is_motive(tail: &[Token]) -> bool {
    tail.after("for").is_some_and(|why| {
        let why = why.past("not");
        let is_gerund = why.word(0).len() > 4 && why.word(0).ends_with("ing");
        is_gerund || why.opens("$motives")
    })
}

/// The ways to end a phrase before a remark, longest first.
pub fn endings<'s, 'a>(run: &'s [Token<'a>], is_gift: bool) -> Vec<&'s [Token<'a>]> {
    // What a gift is for changes nothing, but the purpose of a payment is the act.
    let is_purpose = |tail: &[Token]| {
        let infinitive = tail.after("to").is_some_and(|rest| !lots::is_counted(rest) && rest.len() > 1);
        let is_numbering = tail.opens("for rule")
            || tail.word(0) == "for" && tail.len() == 2 && tail.class(1) == Some(Class::Number);
        let role = tail.after("as the").or(tail.after("as").filter(|role| role.len() == 1));
        let is_role = role.is_some_and(|role| is_lower(role) && !role.opens("follows|agent|proxy|executor"));
        tail.opens("in order to|so as to|as a|as an|as my|for") && !is_numbering || is_role || infinitive
    };
    let is_aim = |tail: &[Token]| {
        let verb = tail.after("in order to|so as to|to").filter(|aim| aim.len() > 1).map(|aim| aim.word(0));
        verb.is_some_and(|verb| is(verb, "$aims")) && !run.opens("$paying")
    };
    let cuts = (1..run.len()).filter(|index| {
        let tail = run.onward(*index);
        let names_recipient = tail.opens("to")
            && tail
                .onward(1)
                .first()
                .is_some_and(|next| words::performative(next.word).is_none() && !run.until(*index).has("to"));
        is_remark(run, *index)
            || is_motive(tail)
            || is_aim(tail)
            || (is_gift && is_purpose(tail) && !names_recipient && run.word_before(*index) != "known")
    });
    let mut endings: Vec<_> = cuts.take(6).map(|cut| without_fillers(run.until(cut))).collect();
    endings.extend([without_fillers(run), run.trimmed()]);
    endings.reverse();
    endings.dedup_by_key(|ending| ending.len());
    endings
}

/// The phrase without any remark.
pub fn core<'s, 'a>(run: &'s [Token<'a>]) -> &'s [Token<'a>] {
    let end = run.later_places(OPENERS).find(|index| is_remark(run, *index) || is_motive(run.onward(*index)));
    without_fillers(run.until(end.unwrap_or(run.len())))
}

/// How much of a phrase comes before any remark, or clause about something else.
pub fn own_length(run: &[Token]) -> usize {
    let ends = |at: &usize| {
        is_remark(run, *at)
            || is_motive(run.onward(*at))
            || run.onward(*at).opens("which|who|whether|that was|that is|to allow|to let")
    };
    (1..run.len()).find(ends).unwrap_or(run.len())
}

pub fn hedges(remark: &[Token]) -> bool {
    remark.has("$hedges")
}
