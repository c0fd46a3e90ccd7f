//! Finds the clauses of a sentence whose subject is "I".

use super::coordination::{pieces, predicates};
use super::frame::Frame;
use super::scene::Scene;
use super::{condition, doubt, remark};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::words::{self, is_linking};
use crate::reading::english::{intent, number, paraphrase, terms};
use crate::reading::message::hold;
use crate::reading::model::{Condition, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

pub const LONGEST_INSERT: usize = 60;
const MOST_SUBJECTS: usize = 50;
const LONGEST_LATER_LEAD: usize = 7;

/// Whether a sentence has "I" and a performative verb, in any nomic.
pub fn speaks(run: &[Token]) -> bool {
    let lexicon = Lexicon::plain();
    subjects(run, lexicon)
        .take(MOST_SUBJECTS)
        .any(|at| lexicon.is_verb(verb_phrase(run.onward(at + 1), lexicon).1.word(0)))
}

/// Whether a sentence has an act, sure or held, in any nomic.
pub fn acts_anywhere(run: &[Token]) -> bool {
    speaks(run) && !acts(run, &Frame::default(), Scene::new(Lexicon::plain(), &[]), None).is_empty()
}

fn subjects<'s>(run: &'s [Token], lexicon: &'s Lexicon) -> impl Iterator<Item = usize> + 's {
    let places = run.iter().enumerate().filter(|(_, token)| token.word == "i").map(|(at, _)| at);
    places.filter(move |at| is_subject(run, *at, lexicon))
}

/// Whether the "I" at `at` starts a main clause, as it does not in "the coins I give" or "Bo says I object".
fn is_subject(run: &[Token], at: usize, lexicon: &Lexicon) -> bool {
    let Some(before) = run.get(at.wrapping_sub(1)) else { return true };
    if is(before.word, "$joints")
        || run.until(at).before("$lead-ins").is_some()
        || at <= 4 && run.until(at).past("$interjections").past("$adverbs").is_empty()
        || is_adverb(before) && is(run.word_before(at - 1), "and|but|;")
    {
        return true;
    }
    let is_framed = || {
        let opening = run.past("$interjections|but");
        let opens_phrase =
            opening.opens("if|unless|having|with|without|on|acting|since|as|in|by|being|despite");
        let is_short_phrase =
            at <= 6 + run.len() - opening.len() && opening.past("just").opens("for|to|after|at|per|because");
        let phrase = verb_phrase(run.onward(at + 1), lexicon).1;
        let is_capital = |token: &Token| token.text.starts_with(char::is_uppercase);
        let office = run.until(at).iter().rev().take(3).take_while(|token| is_capital(token)).count();
        let is_in_office = office > 0 && run.until(at - office).before("as|as the").is_some();
        // Only these leave a short lead between ", so" or ", and" and the "I".
        let joints = || at.saturating_sub(LONGEST_LATER_LEAD + 2).max(1)..at;
        let is_after_joint = run
            .until(at)
            .before("$conclusions")
            .is_some_and(|rest| rest.before(", but|, so").is_some())
            || joints().any(|joint| {
                run.between(joint, at).after(", so").is_some_and(|aim| aim.opens("to") && is_short_lead(aim))
            });
        let follows_act = run.opens("i") && is_verb(verb_phrase(run.onward(1), lexicon).1, lexicon);
        let is_later = follows_act && joints().any(|joint| is_later_lead(run.between(joint, at)));
        (opens_phrase || is_short_phrase || is_in_office || is_after_joint || is_later)
            && (resumes_at(phrase, lexicon) || doubt::also_acts(phrase))
    };
    !is_subordinate(run, at)
        && (run.get(at).is_some_and(Token::starts_line)
            || before.class == Class::Aside
            || run.word(at + 1) == "hereby"
            || is(before.word, "support|objection|objections|consent|notice|supporters")
            || is_framed())
}

/// ", and for good measure", which stands between one act and the "I" of the next.
fn is_later_lead(words: &[Token]) -> bool {
    words.after(", and").is_some_and(is_short_lead)
}

fn is_short_lead(lead: &[Token]) -> bool {
    lead.len() <= LONGEST_LATER_LEAD
        && lead.opens("$later-leads")
        && !lead.has(",|;|and|or")
        && !lead.iter().any(|token| token.class == Class::Number)
}

fn is_adverb(token: &Token) -> bool {
    words::is_manner(token.word) || is(token.word, "$adverbs")
}

/// Whether the word before an "I" puts it in a clause of its own.
fn is_subordinate(run: &[Token], at: usize) -> bool {
    let before = run.word_before(at);
    let is_name = run.class(at.wrapping_sub(2)) == Some(Class::Word) && !remark::is_lower(run.onward(at - 1));
    is_linking(before)
        || words::is_talk(before)
            && !is_name
            && !is(run.word_before(at - 1), "the|a|my|with|in")
            && !is(before, "worked|failed|objected|supported|can|intended|promised|agreed|requested")
            && !words::is_manner(before)
        || words::is_clausal(before) && !run.opens("$conditional")
        || is(
            before,
            "once|provided|assuming|says|thinks|claims|means|fact|time|things|thing|like|do|does|\"|reason|way",
        )
}

/// Splits what follows "I" or "and" into any inserted words and the verb phrase: ", if I can, move north".
pub fn verb_phrase<'s, 'a>(run: &'s [Token<'a>], lexicon: &Lexicon) -> (&'s [Token<'a>], &'s [Token<'a>]) {
    let mut rest = run;
    for _ in 0..8 {
        rest = rest.past("$adverbs");
        let emphasis = lexicon.read_opening("emphasis", rest).map(|found| found.end).filter(|end| {
            let next = rest.onward(end + usize::from(rest.class(*end) == Some(Class::Aside)));
            is_verb(next.past("$adverbs"), lexicon) || doubt::is_priced(next)
        });
        let length = if emphasis.is_some() || rest.class(0) == Some(Class::Aside) {
            emphasis.or(Some(1))
        } else if rest.opens(",|having") {
            let resumes = |at: &usize| {
                rest.word(*at) == ","
                    && rest.word(at + 1) != ","
                    && resumes_at(rest.onward(at + 1).past("$adverbs"), lexicon)
            };
            (0..rest.len().min(LONGEST_INSERT)).find(resumes).map(|comma| comma + 1)
        } else {
            terms::leading(rest)
                .map(|(_, length)| length)
                .or(number::times(rest).filter(|(times, _)| *times > 1).map(|(_, length)| length))
        };
        let Some(length) = length else { break };
        rest = rest.onward(length);
    }
    (run.until(run.len() - rest.len()), rest)
}

pub fn is_verb(run: &[Token], lexicon: &Lexicon) -> bool {
    lexicon.is_verb(run.word(0))
        || run.opens(
            "do so|do it|do that|do this|do the|lend my support|request to|wish to|request registration",
        )
}

fn resumes_at(run: &[Token], lexicon: &Lexicon) -> bool {
    is_verb(run, lexicon)
        || run.opens("would like to")
        || run.after("do").is_some_and(|rest| is_verb(rest.past("$adverbs"), lexicon))
}

/// Whether a phrase starts as a report or an opinion does, and can hold no act.
pub fn is_talk(phrase: &[Token], lexicon: &Lexicon) -> bool {
    words::is_talk(phrase.word(0))
        && !is_verb(phrase, lexicon)
        && !paraphrase::may_wrap(phrase, lexicon)
        && !doubt::also_acts(phrase)
        && intent::opening(phrase).is_none()
        && !phrase.opens("do as|do both|do each|do all|do just")
}

/// The acts of a sentence.
pub fn acts<'a>(
    run: &[Token<'a>],
    outer: &Frame<'a>,
    scene: Scene<'a>,
    earlier: Option<&Condition>,
) -> Vec<Reading> {
    let lexicon = scene.lexicon;
    let subjects: Vec<_> = subjects(run, lexicon).take(MOST_SUBJECTS + 1).collect();
    if subjects.is_empty() {
        return Vec::new();
    } else if subjects.len() > MOST_SUBJECTS {
        let doubt = Some(format!("it has over {MOST_SUBJECTS} clauses; put a full stop after each act"));
        return vec![Reading { doubt, ..Reading::default() }];
    }
    let mut acts: Vec<Reading> = Vec::new();
    let mut shared = outer.clone();
    let mut start = 0;
    for clause in clauses(run, &subjects, lexicon) {
        let mut lead = run.between(start, clause.subject);
        if let Some(fresh) = fresh_start(lead, lexicon) {
            let resolves =
                outer.resolves || lead.word(fresh) != "but" && terms::is_outcome(lead.until(fresh));
            let may_govern = shared.condition != outer.condition && lead.trimmed().is_empty();
            shared = Frame { resolves, ..outer.clone() };
            if may_govern {
                shared.hold("the condition before the semicolon may govern it too");
            }
            // What is cut off bears on the act only if it may be one itself.
            let cut_off = lexicon.read("lead", lead.until(fresh).trimmed());
            if let Some(found) = cut_off.filter(|found| found.get("acts").is_some()) {
                shared.note(&found);
            }
            lead = lead.onward(fresh);
        }
        let hereby = clause.insert.has("hereby");
        let pieces = pieces(clause.phrase, lexicon);
        if pieces.len() == 1 && !hereby && is_talk(clause.phrase, lexicon) {
            // "I pay Bo 5 Coins, I mean Cy."
            let afterword = acts
                .first()
                .and_then(|_| lexicon.read("afterword", run.between(start, clause.end).trimmed())?.doubt());
            afterword.iter().for_each(|why| hold(&mut acts, why));
            continue;
        }
        let mut frame = shared.clone();
        if lead.has("$conditional") {
            frame.condition.clone_from(&outer.condition);
        }
        let earlier = acts.last().map_or(earlier, |act| act.condition.as_ref()).cloned();
        if !frame.lead(lead, lexicon, earlier.as_ref()) || !frame.lead(clause.insert, lexicon, None) {
            continue;
        }
        let found = predicates(&pieces, &frame, scene, hereby, acts.last());
        if !found.is_empty() {
            let condition = frame.condition.as_ref().map(condition::carried_on);
            shared = Frame { condition, on_behalf: frame.on_behalf, doubt: frame.doubt, ..outer.clone() };
            start = clause.end;
        }
        acts.extend(found);
    }
    acts
}

struct Clause<'s, 'a> {
    subject: usize,
    /// What stands between "I" and its verb.
    insert: &'s [Token<'a>],
    phrase: &'s [Token<'a>],
    end: usize,
}

fn clauses<'s, 'a>(run: &'s [Token<'a>], mut subjects: &[usize], lexicon: &Lexicon) -> Vec<Clause<'s, 'a>> {
    let mut clauses = Vec::new();
    while let Some((&subject, others)) = subjects.split_first() {
        let (insert, phrase) = verb_phrase(run.onward(subject + 1), lexicon);
        let verb = run.len() - phrase.len();
        // A clause of talk inside a condition is part of it: "if Bo is active and I have 2 Coins".
        let is_next = |next: &usize| {
            let speaks = || is_verb(verb_phrase(run.onward(next + 1), lexicon).1, lexicon);
            *next > verb && (speaks() || !run.between(verb, *next).has("$conditional"))
        };
        let next = others.iter().position(is_next).filter(|_| !swallows_clauses(phrase));
        subjects = next.and_then(|next| others.get(next..)).unwrap_or_default();
        let end = subjects.first().map_or(run.len(), |next| verb + lead_start(run.between(verb, *next)));
        clauses.push(Clause {
            subject,
            insert,
            phrase: without_joint(run.between(verb, end).trimmed()),
            end,
        });
    }
    clauses
}

/// Where a word such as "so" or "but" cuts what follows free of the rest of a lead.
fn fresh_start(lead: &[Token], lexicon: &Lexicon) -> Option<usize> {
    let is_unfinished = |at: usize| {
        let before = lead.between(at.saturating_sub(LONGEST_INSERT), at).trimmed().short_of("$interjections");
        let last_part = before.rsplit(|token| token.word == ",").next().unwrap_or_default();
        let is_inserted = lead.word_before(at) == "," && lead.word(at + 1) == ",";
        lexicon.fits("open-lead", last_part) || is_inserted && last_part.opens("on|for|in")
    };
    (0..lead.len()).rev().find(|at| {
        is(lead.word(*at), "$fresh-starts")
            && !is(lead.word_before(*at), "if|do|done|did|even")
            && (is(lead.word(*at), "so|otherwise") || !is_unfinished(*at))
    })
}

/// The acts of a sentence that starts with its verb, as an item of a list does.
pub fn commands<'a>(run: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Vec<Reading> {
    let phrase = run.past("and|,").past("$adverbs").past(",");
    if is_verb(phrase, scene.lexicon) {
        predicates(&pieces(phrase, scene.lexicon), frame, scene, false, None)
    } else {
        Vec::new()
    }
}

/// "I pledge that ..." and "I CFJ on whether ..." embed all that follows.
pub fn swallows_clauses(phrase: &[Token]) -> bool {
    phrase.opens("pledge|promise|propose|cfj|call|coe|claim|agree|announce|declare")
        && phrase
            .until(8)
            .around("that|whether|statement")
            .is_some_and(|(_, rest)| !rest.past(":|,").first().is_some_and(Token::is_text))
}

/// Where, in the words between a verb and the next "I", that next clause starts.
fn lead_start(run: &[Token]) -> usize {
    let opens_lead = |at: usize| {
        let joint = run.between(at, at + 6);
        let joint = joint.until(joint.len() - joint.past(",|;|and|then|but|so|-").len());
        let rest = run.onward(at + joint.len());
        let is_lead = rest.iter().all(is_adverb) || rest.opens("$conditional|$lead-openers");
        joint.has(";|and|then|but|so") && is_lead && !is(run.word_before(at), "do|done")
            || run.word(at) == "otherwise"
            || is_later_lead(run.onward(at))
    };
    (1..run.len()).find(|at| opens_lead(*at)).unwrap_or(run.len())
}

/// Drops the words that lead on to the next clause, but not the end of "do so" or "for now".
fn without_joint<'s, 'a>(run: &'s [Token<'a>]) -> &'s [Token<'a>] {
    let kept = run.short_of("and|then|but|so|also|,|;|therefore|thus|now");
    let is_own = run.onward(kept.len().saturating_sub(1)).opens("do so|done so|it so|for now|right now");
    run.until(kept.len() + usize::from(is_own))
}
