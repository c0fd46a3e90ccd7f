//! Sentences that cast ballots or take them back.

use super::ballot::{self, Ballots};
use crate::reading::clause::{accounting, doubt, remark, scene::Scene};
use crate::reading::engine::shape::is_name;
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap, Token};

const IN_ORDER: &str = "respectively|in that order|,";

/// The acts of "vote...", "endorse..." and "retract my vote...".
pub fn acts<'a>(written: &[Token<'a>], scene: Scene) -> Option<Vec<Reading>> {
    let lexicon = scene.lexicon;
    if !written.opens("$withdrawing|vote|cast|submit|change|switch") && !ballot::is_option(written, lexicon) {
        return None;
    }
    // An option in quotation marks is no title.
    let unquoted = |token: &Token<'a>| {
        let inner = if token.class == Class::Quote { token.inner_tokens() } else { Vec::new() };
        let is_option = inner.first().is_some_and(|first| first.text == first.text.to_uppercase())
            && lexicon.fits("choice", &inner);
        let spaced = inner.into_iter().map(|word| Token { gap: Gap::Space, ..word });
        if is_option { spaced.collect() } else { vec![*token] }
    };
    let words = ballot::unglued(&Vec::from_iter(written.iter().flat_map(unquoted)), lexicon);
    // "FOR 7, Bo talked me round".
    let is_comment = |at: &usize| {
        let (rest, follows_option) =
            (words.onward(at + 1), ballot::is_option(words.between(at - 1, *at), lexicon));
        let is_of_a_figure = follows_option
            && *at == 2
            && rest.class(0) == Some(Class::Number)
            && rest.onward(1).opens("is|are");
        (words.class(at - 1) == Some(Class::Number) || follows_option)
            && (remark::is_statement(rest) || is_of_a_figure)
            && !ballot::is_option(rest, lexicon)
    };
    let end = (1..words.len())
        .filter(|at| words.word(*at) == ",")
        .find(is_comment)
        .into_iter()
        .chain(remark::start(&words))
        .min();
    let mut own = remark::without_fillers(words.until(end.unwrap_or(words.len()))).short_of(IN_ORDER);
    let found = lexicon.read("voting", own)?;
    let mut acts = if let Some(form) = found.get("form") {
        let named = found.span("matters", own);
        let listed = lexicon.read("matters", named);
        let doubt = listed.as_ref().and_then(|listed| ballot::doubt_reach(listed, named, scene));
        let matters = match listed {
            Some(matters) => ballot::matters(&matters, named, scene),
            None if named.is_empty() => vec![scene.matter_answered()],
            None => vec![Some(named.written())],
        };
        matters
            .into_iter()
            .map(|matter| Reading {
                phrase: own.abridged(),
                doubt: doubt.clone(),
                ..taking_back(Kind::Withdraw, form, matter)
            })
            .collect()
    } else {
        // No remark starts in "FOR 7; AGAINST 8" or "AGAINST, FOR".
        let (cast, whole) = (
            found.span("ballots", own),
            words.onward(own.len() - found.span("ballots", own).len()).trimmed(),
        );
        let may_go_on = whole.has(";|-|, for|, but") && whole.last().is_some_and(|last| last.text != "for");
        let listed = may_go_on.then(|| Ballots::read(whole.short_of(IN_ORDER), false, scene)).flatten();
        if listed.is_some() {
            own = &words;
        }
        let Some(ballots) = listed.or_else(|| Ballots::read(cast, true, scene)) else {
            return unclear(remark::core(written), scene);
        };
        ballots.acts()
    };
    if found.get("changes").is_some() {
        let retraction = |act: &Reading| {
            let matter = act.slot("matter").cloned();
            let mut retraction =
                Reading { doubt: act.doubt.clone(), ..taking_back(Kind::Vote, "@retract", matter) };
            retraction
                .parses
                .iter_mut()
                .for_each(|parse| drop(parse.parts.insert("changing".into(), "yes".into())));
            retraction
        };
        acts = acts.iter().flat_map(|act| [retraction(act), act.clone()]).collect();
    }
    acts.iter_mut().for_each(|act| act.trace.fired(&found.rules));
    accounting::set_aside(
        &mut acts,
        "remark",
        words.onward(own.len()).past("respectively|in that order"),
        lexicon,
    );
    Some(acts)
}

/// A vote whose option is none of the usual ones. In an election it is a name, which is a game's own affair.
fn unclear(core: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let rest = core.after("vote|cast|change|endorse")?;
    if core.opens("vote for|vote on|vote against|vote with|endorse")
        && !doubt::sounds_like_game(rest, scene.lexicon)
        && !rest.has("these|this|them|it|all|each|for on|against on")
    {
        return None;
    }
    let name = rest.until(rest.find("for|in|on|as").unwrap_or(rest.len()));
    let is_candidate = core.opens("vote")
        && is_name(name)
        && !ballot::is_option(name, scene.lexicon)
        && doubt::sounds_like_game(name, scene.lexicon);
    let is_sure = is_candidate && scene.lexicon.is_empty();
    let doubt = (!is_sure).then(|| "it does not clearly give an option and a matter".into());
    let suggestion = (!is_sure).then(|| "I vote OPTION on MATTER.".into());
    Some(vec![Reading { phrase: core.abridged(), kind: Kind::Vote, doubt, suggestion, ..Reading::default() }])
}

fn taking_back(kind: Kind, verb: &str, matter: Option<String>) -> Reading {
    let phrase =
        format!("retract my vote{}", matter.as_ref().map_or(String::new(), |matter| format!(" on {matter}")));
    let slots = matter.map(|matter| ("matter".into(), matter)).into_iter().collect();
    Reading {
        phrase,
        kind,
        parses: vec![Parse { verb: verb.into(), slots, ..Parse::default() }],
        ..Reading::default()
    }
}
