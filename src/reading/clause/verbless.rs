//! Acts with no "I": "Support.", "Me too.", "CoE: ...", "TTttPF", and a game's bare statements.

use super::frame::Frame;
use super::scene::Scene;
use super::{phrase, remark, subjects};
use crate::reading::english::{instrument, vote};
use crate::reading::model::{Kind, Reading, Stance};
use crate::reading::text::sentence::{End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

const LONGEST: usize = 24;
const BEFORE_HEADING: &str =
    "also|and|,|another|a|new|quick|minor|ps|oh|inquiry|criminal|equity|linked|official|formal";
const CLAIM: &str = "coe|claim of error|self-coe";
const ECHOES: &str =
    "me too|me three|so do i|as do i|i do too|i do the same|i do likewise|i too|ditto|same here|likewise";

/// Set phrases with no "I", and the words that each comes to.
const FORMULAS: &[(&str, &[&str])] = &[
    ("you have my support", &["support"]),
    ("objection withdrawn|objection retracted", &["withdraw", "my", "objection"]),
    ("support withdrawn|support retracted", &["withdraw", "my", "support"]),
    ("please register me", &["register"]),
    ("please deregister me", &["deregister"]),
    (
        "this is notice of my intent|this is my notice of intent|it is my intent|it is my intention",
        &["intend"],
    ),
];

pub fn acts<'a>(run: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Vec<Reading> {
    let core = remark::core(run.until(LONGEST + 1).past("and|oh|,|yes|ok|also|strong|strongly"));
    if core.len() > LONGEST {
        return Vec::new();
    }
    let implied = |verb, rest: &[Token<'a>]| {
        subjects::commands(&[&[Token::implied(verb)], rest].concat(), frame, scene)
    };
    let is_alone = |rest: &[Token]| {
        rest.is_empty() || rest.opens("and do so") || rest.len() == 1 && rest.class(0) == Some(Class::Aside)
    };
    let mut acts = phrase::readings(core, scene.lexicon.bare_senses(core));
    if acts.is_empty()
        && run
            .until(LONGEST)
            .short_of(",|then|please")
            .after(ECHOES)
            .is_some_and(|rest| rest.is_empty() || remark::core(run).len() == run.len() - rest.len())
    {
        acts = echo(run, scene);
    } else if let Some(rest) = core.after("support|seconded|supported").filter(|rest| is_alone(rest)) {
        return implied("support", rest);
    } else if let Some(rest) = core.after("object|objection|objected").filter(|rest| is_alone(rest)) {
        return implied("object", rest);
    } else if let Some((matter, option)) =
        core.after("my vote on|my vote for").and_then(|rest| rest.around("is"))
    {
        return vote::line(&[matter, option].concat(), scene, false).unwrap_or_default();
    } else if let Some((verb, rest)) =
        FORMULAS.iter().find_map(|(wording, verb)| Some((verb, core.after(wording)?)))
    {
        let words: Vec<_> = verb.iter().copied().map(Token::implied).chain(rest.iter().copied()).collect();
        return subjects::commands(&words, frame, scene);
    }
    frame.stamp(&mut acts);
    acts
}

fn echo(run: &[Token], scene: Scene) -> Vec<Reading> {
    let quoted = scene.quoted_acts();
    let responds = |act: &Reading| {
        matches!(act.kind, Kind::Support | Kind::Object | Kind::Vote)
            && act.condition.is_none()
            && act.on_behalf.is_none()
    };
    if quoted.is_empty() && scene.has_quotations() {
        Vec::new()
    } else if !quoted.is_empty() && quoted.iter().all(responds) {
        let intents = scene.quoted_intents();
        let with_intents = |mut act: Reading| {
            if let Stance::Respond { target, .. } = &mut act.stance {
                target.quoted.clone_from(&intents);
            }
            act
        };
        quoted.into_iter().map(with_intents).collect()
    } else {
        let doubt = Some("it does not say which act it repeats".to_string());
        let suggestion = quoted.first().map(|act| format!("I {}.", act.phrase));
        vec![Reading {
            phrase: run.abridged(),
            stance: Stance::Echo,
            doubt,
            suggestion,
            ..Reading::default()
        }]
    }
}

/// "TTttPF": this time to the public forum.
pub fn redirects(run: &[Token]) -> bool {
    let run = run.until(LONGEST).past("and|oh|oops|sorry|,|ok|argh|er|ugh|right|now|again|-|gah|bah|grr");
    let word = run.iter().next().map_or("", |token| token.word.trim_matches(['(', ')', '[', ']']));
    let is_acronym = word.starts_with("tt") && word.trim_start_matches('t') == "pf";
    let spelt = run
        .after("this time to the|this time in the|this time on the|to the|resending to the|forwarding to the")
        .is_some_and(|rest| rest.opens("pf|public forum|right list|right forum|business") && rest.len() <= 4);
    is_acronym && (run.len() == 1 || run.class(1) != Some(Class::Word) || is(run.word(1), "this|again|and"))
        || spelt
}

/// The words of the act that a heading such as "CoE:" stands for.
pub fn heading<'a>(sentence: Sentence<'_, 'a>) -> Option<Vec<Token<'a>>> {
    let run = sentence.words.past(BEFORE_HEADING);
    let with = |verb, rest: &[Token<'a>]| Some([&[Token::implied(verb)], rest].concat());
    let is_bare = |rest: &[Token]| {
        rest.is_empty()
            || rest.opens(":|barring|, barring|, disqualifying|, ii|, linked|on the|on this")
            || rest.class(0) == Some(Class::Aside)
            || rest.past("on").first().is_some_and(Token::is_text)
    };
    let case = run.after(instrument::JUDGEMENT).filter(|rest| is_bare(rest));
    let ends_in_statement =
        case.is_some_and(|rest| rest.last().is_some_and(Token::is_text)) && sentence.end != End::Question;
    if !(sentence.end == End::Colon
        || sentence.closing_block().is_some()
        || ends_in_statement
        || run.until(20).has(":"))
    {
        None
    } else if let Some(rest) = case {
        let several = [Token::implied("on"), Token::implied("statements")];
        with("cfj", &[several.until(if run.opens("cfjs|calls") { 2 } else { 0 }), rest].concat())
    } else if let Some(rest) =
        run.after(CLAIM).filter(|rest| is_bare(rest) || rest.opens("on|against|re") && rest.len() < 12)
    {
        with("coe", rest)
    } else if let Some(rest) =
        run.after("proposal").filter(|rest| is_bare(rest) || rest.opens(", ai|, titled"))
    {
        with("propose", rest)
    } else {
        with("pledge", run.after("pledge").filter(|rest| is_bare(rest))?)
    }
}

/// The length of a heading that has some other mark than a colon: "CoE - Bo is missing."
pub fn run_in_heading(sentence: Sentence) -> Option<usize> {
    let run = sentence.written.past(BEFORE_HEADING);
    let starts_claim = |rest: &&[Token]| {
        sentence.written.opens("coe")
            && rest.len() > 2
            && (rest.opens("i|you|my|the|this") || rest.first().is_some_and(|word| word.text != word.word))
    };
    let rest = run
        .after(CLAIM)
        .and_then(|rest| rest.after("-|,|;|.|!").or(Some(rest).filter(starts_claim)))
        .or_else(|| run.after("cfj -"))?;
    let is_answer = rest.opens("accepted|denied|admitted|rejected|anyone") || sentence.end == End::Question;
    (!is_answer && !rest.until(6).has(":")).then(|| sentence.written.len() - rest.len())
}
