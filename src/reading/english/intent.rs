//! Announcing an intent, and resolving one.

use super::terms;
use super::words::{self};
use super::{paraphrase, taught};
use crate::reading::clause::frame;
use crate::reading::clause::frame::Frame;
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{phrase, remark, roster};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::suggestion;
use crate::reading::model::Trace;
use crate::reading::model::{Kind, Reading, Stance, Target};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

/// The length of a leading "intend" or "announce my intent".
pub fn opening(run: &[Token]) -> Option<usize> {
    Lexicon::plain().read_opening("intending", run).map(|found| found.end)
}

pub fn intend<'a>(
    words: Vec<Token<'a>>,
    frame: &mut Frame<'a>,
    scene: Scene<'a>,
    hereby: bool,
) -> Vec<Reading> {
    Lexicon::plain().read_opening("intending", &words).iter().for_each(|found| frame.note(found));
    let (announcement, rest) = words.split_at(opening(&words).unwrap_or(0));
    let mut is_formal = hereby || announcement.len() > 1;
    let is_trailing = frame.terms.is_none() && rest.opens("to");
    let mut words = rest.to_vec();
    // A method in a later remark belongs to that remark.
    let remark = words.split_off(words.find("because|since").unwrap_or(words.len()));
    if frame.terms.is_none() && !frame.take_terms(&mut words) {
        let loose =
            terms::take("loose-terms", &mut words, &mut frame.trace).or_else(|| terms::take_proviso(frame));
        if loose.is_some() && frame::is_not_now(&words) {
            frame.hold("it may only tell of a plan; write \"without objection\" or \"with support\"");
        }
        frame.terms = loose
            .or_else(|| terms::notice(announcement.onward(1)))
            .or_else(|| terms::implied(words.past(","), &mut frame.trace));
    }
    words.extend(remark);
    let mut action = words.as_slice();
    if let Some(to) = infinitive(&words, scene) {
        let insert = words.until(to);
        if insert.opens("for") && !insert.has("each") || !frame.lead(insert, scene.lexicon, None) {
            return Vec::new();
        }
        is_formal |= insert.class(0) == Some(Class::Aside) && insert.word(0).contains(char::is_numeric)
            || insert.trimmed().opens("with|without|per|under|pursuant to|as the|as allowed|as permitted");
        action = words.onward(to + 1);
    }
    for aside in action.iter().filter(|token| token.class == Class::Aside) {
        scene.lexicon.read("bracketed", &aside.inner_tokens()).iter().for_each(|found| frame.note(found));
    }
    let action = action.trimmed().past("$adverbs").short_of(", and to do so");
    let items = match action.split_last() {
        Some((list, lead))
            if list.class == Class::Document && scene.lexicon.fits("several-intents", lead) =>
        {
            roster::items(*list)
        }
        _ => Vec::new(),
    };
    let actions = if items.is_empty() {
        vec![action]
    } else {
        items.iter().map(|item| item.trimmed().short_of("and").trimmed()).collect()
    };
    is_formal |= !items.is_empty() || scene.lexicon.fits("several-intents", action);
    let manner = Manner { is_formal, is_trailing };
    let with_own_terms = |action: &[Token<'a>]| {
        // Each item of a list may have its own method.
        let mut action = action.to_vec();
        let own = frame.terms.is_none() && !items.is_empty() && frame.take_terms(&mut action);
        let acts = intend_one(if own { action.past("to") } else { &action }, manner, frame, scene);
        frame.terms.take_if(|_| own);
        acts
    };
    actions.into_iter().flat_map(with_own_terms).collect()
}

/// How an intent is worded.
#[derive(Clone, Copy)]
struct Manner {
    is_formal: bool,
    /// Any method comes after the action.
    is_trailing: bool,
}

fn intend_one<'a>(
    action: &[Token<'a>],
    Manner { is_formal, is_trailing }: Manner,
    frame: &mut Frame<'a>,
    scene: Scene<'a>,
) -> Vec<Reading> {
    let mut action = without_asides(
        action.after("do").filter(|rest| scene.lexicon.is_verb(rest.word(0))).unwrap_or(action),
    );
    action.extend(frame.fronted.iter().filter(|_| frame.fronted.opens("in")));
    let mut described = described(&action, scene);
    let Some(terms) = frame.terms.clone() else { return without_method(described, &action, is_formal) };
    if action.is_empty() {
        frame.hold("it does not say what is intended");
    }
    scene.lexicon.read("run-on-action", &action).iter().for_each(|found| frame.note(found));
    if action.opens("write|draft|propose|submit|suggest")
        && action.has("that|which|to|allowing|letting")
        && is_trailing
    {
        frame.hold("its method may belong to what it describes");
    }
    if !action.iter().any(Token::is_text) && !action.has("$misgivings") {
        described.phrase = remark::core(&action).written();
    }
    vec![Reading { kind: Kind::Intend, stance: Stance::Intend(terms), ..described }]
}

/// The "to" that starts the action, which is not that of "from any party to the Club, to amend it".
fn infinitive(words: &[Token], scene: Scene) -> Option<usize> {
    let first = words.find("to")?;
    let starts_action = |at: &usize| {
        words.word(*at) == "to" && scene.lexicon.is_verb(words.onward(at + 1).past("$adverbs").word(0))
    };
    let is_named = words
        .get(first + 1)
        .is_some_and(|next| next.text != next.word || next.word == "the" || !next.text.is_ascii());
    (first..words.len().min(first + 16))
        .find(|at| is_named && starts_action(at) && (*at == first || words.word_before(*at) == ","))
        .or(Some(first))
}

/// Of what stands in brackets, only "(in B)" is part of an action.
fn without_asides<'a>(action: &[Token<'a>]) -> Vec<Token<'a>> {
    let opened = |token: &Token<'a>| match token.class {
        Class::Aside if token.word.starts_with("(in ") => token.inner_tokens(),
        Class::Aside => Vec::new(),
        _ => vec![*token],
    };
    action.iter().flat_map(opened).collect()
}

/// Whether a phrase says just what a quoted intent does.
pub fn repeats_quoted(phrase: &[Token], scene: Scene) -> bool {
    let said = phrase.written();
    let is_same = |intent: &String| {
        intent.get(..said.len()).is_some_and(|start| start.eq_ignore_ascii_case(&said))
            && intent
                .get(said.len()..)
                .is_some_and(|rest| rest.is_empty() || phrase.len() > 2 && rest.starts_with([' ', ',']))
    };
    phrase.len() > 1 && scene.quoted_intents().iter().any(is_same)
}

/// An action that a sentence speaks of. Only one that is a single act has parses.
pub fn described<'a>(action: &[Token<'a>], scene: Scene<'a>) -> Reading {
    let item =
        lone_item(action).or_else(|| taught::meaning(action, false, scene.lexicon, &mut Trace::default()));
    let acts = phrase::acts(item.as_deref().unwrap_or(action), scene.lexicon);
    let reworded = || {
        let mut frame = Frame::default();
        let (words, _) = paraphrase::plain(action, &mut frame, scene.lexicon);
        if frame.is_plain() && frame.doubt.is_none() {
            phrase::acts(&words, scene.lexicon)
        } else {
            Vec::new()
        }
    };
    let acts = if acts.is_empty() { reworded() } else { acts };
    let is_plain = !action.has("if|unless") || action.has("by");
    let act =
        <[Reading; 1]>::try_from(acts).ok().map(|[act]| act).filter(|act| act.times.is_none() && is_plain);
    Reading { phrase: action.written(), ..act.unwrap_or_default() }
}

/// The one short phrase in "do the following: make Bo inactive".
fn lone_item<'a>(action: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let list = action.after("do the following|perform the following|take the following")?.past("action|:|,");
    let opened = |words: &[Token<'a>], class| match words {
        [text] if text.class == class => text.inner_tokens(),
        _ => words.to_vec(),
    };
    let list = opened(&opened(list, Class::Document), Class::Block);
    let item = list.trimmed().past("i|hereby");
    let is_lone = item.len() <= 24
        && !item.has(".|;|,|:|-|*|and|then|if|unless")
        && item.iter().skip(1).all(|token| !token.starts_line() && token.class != Class::Aside)
        && item.class(0) == Some(Class::Word);
    is_lone.then(|| item.to_vec())
}

/// With no method, "I intend" mostly has its everyday sense.
fn without_method(described: Reading, action: &[Token], is_formal: bool) -> Vec<Reading> {
    let registers =
        described.kind == Kind::Register || action.opens("register|join the game|become a player");
    let needs_intent = described.parses.iter().any(|parse| parse.verb == "@flip")
        && action.opens("flip|set|change")
        && !action.onward(1).opens("my")
        || action.opens("amend|ratify|deputise|deputize|appeal|terminate|rwo|cause|declare apathy|reopen|reconsider|impeach|appoint")
        || action.opens("deregister|make") && !described.parses.is_empty() && !action.has("myself") && action.len() > 1
        || action.opens("transfer the office|hand over the office")
        || action.opens("it again|this again|that again|the same")
        || action.has("support|objection|objections|consent|notice") && !action.opens("support")
        || action.iter().any(|token| suggestion::is_near(token.word, "objection"));
    if frame::is_not_now(action) && !is_formal || !(is_formal || registers || needs_intent) {
        return Vec::new();
    }
    // One registers by making plain a wish to play now.
    if described.kind == Kind::Register && (is_formal || action.has("at this time|now|immediately")) {
        return vec![described];
    }
    let (kind, doubt, suggestion) = if registers {
        (Kind::Register, "it tells of a plan, and may not be meant to act now", "I register.".into())
    } else {
        let example = format!("I intend, without objection, to {}.", remark::core(action).abridged());
        (Kind::Intend, "it names no method, such as \"without objection\" or \"with 2 support\"", example)
    };
    let (doubt, suggestion) = (Some(doubt.into()), Some(suggestion));
    vec![Reading { kind, phrase: described.phrase, doubt, suggestion, ..Reading::default() }]
}

/// Turns announcements into resolutions. An action that fits nothing is left for the game to find by its words.
pub fn resolve<'a>(
    mut acts: Vec<Reading>,
    action: &[Token<'a>],
    frame: &Frame<'a>,
    scene: Scene<'a>,
) -> Vec<Reading> {
    if acts.is_empty() {
        let verb = action.word(0);
        if action.class(0) != Some(Class::Word)
            || words::is_talk(verb) && !action.opens("do so")
            || terms::is_outcome(action.until(2))
        {
            return acts;
        }
        let may_intend =
            suggestion::is_near(verb, "intend") || action.until(8).has("my intention|my intent|i intend");
        let doubt = may_intend.then(|| "it may be meant as a new intent; write \"I intend\"".into());
        acts.push(Reading { phrase: action.written(), doubt, ..Reading::default() });
    }
    for act in &mut acts {
        let about = Some(act.phrase.clone()).filter(|_| act.parses.is_empty());
        let target =
            Target { about, every: frame.every, quoted: scene.quoted_intents(), ..Target::default() };
        (act.kind, act.stance) = (Kind::Resolve, Stance::Resolve { terms: frame.terms.clone(), target });
    }
    acts
}
