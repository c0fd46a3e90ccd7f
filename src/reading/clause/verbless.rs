//! Acts with no "I": "Support.", "Me too.", "CoE: ...", "TTttPF", and a game's bare statements.

use super::{accounting, frame::Frame, phrase, remark, scene::Scene, subjects};
use crate::reading::engine::{lexicon::Lexicon, product::Match, rules::VALUE};
use crate::reading::model::{Kind, Reading, Stance};
use crate::reading::text::sentence::{End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

const LONGEST: usize = 24;

/// The acts of the words that a rule of `grammar/sentences.toml` stands for.
pub fn meant<'a>(found: &Match<'a>, run: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Vec<Reading> {
    let mut frame = frame.clone();
    frame.note(found);
    subjects::commands(&found.tokens(VALUE, run), &frame, scene)
}

pub fn acts<'a>(run: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Vec<Reading> {
    let (lexicon, opened) = (scene.lexicon, run.past("and|oh|,|yes|ok|sure|also|strong|strongly").trimmed());
    let core = remark::core(opened.until(LONGEST + 1));
    if core.len() > LONGEST {
        return Vec::new();
    }
    let mut acts = phrase::readings(core, lexicon.bare_senses(core));
    frame.stamp(&mut acts);
    if acts.is_empty()
        && let Some(found) = lexicon.read("sentence", core)
    {
        acts = meant(&found, core, frame, scene);
    }
    if acts.is_empty()
        && let Some(found) = lexicon.read("echo", run.until(LONGEST).trimmed())
    {
        acts = echo(run, scene);
        acts.iter_mut().for_each(|act| act.trace.fired(&found.rules));
    }
    accounting::set_aside(&mut acts, "remark", opened.onward(core.len()), lexicon);
    acts
}

/// "As do I" repeats the quoted acts, if they are all that it could answer.
fn echo(run: &[Token], scene: Scene) -> Vec<Reading> {
    let quoted = scene.quoted_acts();
    let is_last = |act: &Reading| scene.quotation_ends_with(&act.text);
    let is_repeatable = |act: &Reading| {
        act.condition.is_none()
            && act.on_behalf.is_none()
            && match act.kind {
                Kind::Support | Kind::Object => true,
                Kind::Vote => quoted.len() == 1 || act.slot("matter").is_some(),
                Kind::Register => is_last(act) && act.parses.iter().all(|parse| parse.slots.is_empty()),
                Kind::Transfer
                | Kind::Destroy
                | Kind::Create
                | Kind::Spend
                | Kind::Flip
                | Kind::Join
                | Kind::Leave
                | Kind::Activity
                | Kind::Withdraw
                | Kind::Other => is_last(act) && act.doubt.is_none(),
                _ => false,
            }
    };
    if quoted.is_empty() && scene.has_quotations() {
        return Vec::new();
    }
    if quoted.is_empty() || !quoted.iter().all(is_repeatable) {
        let doubt = Some("it does not clearly say which act it repeats".to_string());
        let (kind, suggestion) = quoted.first().map(|act| (act.kind, format!("I {}.", act.phrase))).unzip();
        return vec![Reading {
            phrase: run.abridged(),
            kind: kind.unwrap_or_default(),
            stance: Stance::Echo,
            doubt,
            suggestion,
            ..Reading::default()
        }];
    }
    let intents = scene.quoted_intents();
    let with_intents = |mut act: Reading| {
        if let Stance::Respond { target, .. } | Stance::Withdraw { target, .. } = &mut act.stance {
            target.quoted.clone_from(&intents);
        }
        act
    };
    quoted.into_iter().map(with_intents).collect()
}

/// "TTttPF": this time to the public forum.
pub fn redirects(run: &[Token]) -> bool {
    let run = run.until(LONGEST).past("and|oh|oops|sorry|,|ok|argh|er|ugh|right|now|again|-|gah|bah|grr");
    let word = run.iter().next().map_or("", |token| token.word.trim_matches(['(', ')', '[', ']']));
    let is_acronym = word.starts_with("tt") && word.trim_start_matches('t') == "pf";
    let spelt = Lexicon::plain().fits("redirection", run);
    is_acronym && (run.len() == 1 || run.class(1) != Some(Class::Word) || is(run.word(1), "this|again|and"))
        || spelt
}

/// The rule for a heading such as "CoE:", or for "Here is my proposal."
pub fn heading<'a>(sentence: Sentence<'_, 'a>, lexicon: &'a Lexicon) -> Option<Match<'a>> {
    let words =
        Some(sentence.words).filter(|words| words.len() <= 2 * LONGEST && sentence.end != End::Question)?;
    let ends_in_statement =
        words.last().is_some_and(Token::is_text) && words.past("$before-heading").opens("$judgement");
    let is_marked = sentence.end == End::Colon
        || sentence.closing_block().is_some()
        || ends_in_statement
        || words.until(20).has(":");
    is_marked
        .then(|| lexicon.read("heading", words))
        .flatten()
        .or_else(|| lexicon.read("presentation", words))
}

/// The length of a heading that has some other mark than a colon: "CoE - Bo is missing."
pub fn run_in_heading(sentence: Sentence) -> Option<usize> {
    let words = sentence.words;
    // "I submit a proposal with AI 2 and text", with the text on the next line.
    let is_text = |at: &usize| {
        words
            .get(*at)
            .is_some_and(|first| first.starts_line() && !first.is_text() && first.text != first.word)
            && words.until(*at).before("and text|the text|with text|reading").is_some()
    };
    if let Some(at) = words
        .until(LONGEST)
        .find("proposal")
        .and_then(|noun| (noun..words.len().min(2 * LONGEST)).find(is_text))
    {
        return Some(at);
    }
    let run = sentence.written.past("$before-heading");
    let starts_claim = |rest: &&[Token]| {
        sentence.written.opens("coe")
            && rest.len() > 2
            && (rest.opens("i|you|my|the|this") || rest.first().is_some_and(|word| word.text != word.word))
    };
    let rest = run
        .after("$claim")
        .and_then(|rest| rest.after("-|,|;|.|!").or(Some(rest).filter(starts_claim)))
        .or_else(|| {
            let subject = run.after("coe on|coe re|coe regarding|coe against")?;
            Some(subject.onward(subject.until(6).find("-")? + 1))
        })
        .or_else(|| {
            let dash = run.until(8).find("coe -")? + 1;
            Lexicon::plain().fits("heading", run.until(dash)).then(|| run.onward(dash + 1))
        })
        .or_else(|| run.after("cfj -|proposal -"))?;
    let is_answer = rest.opens("accepted|denied|admitted|rejected|anyone") || sentence.end == End::Question;
    (!is_answer && !rest.until(6).has(":")).then(|| sentence.written.len() - rest.len())
}
