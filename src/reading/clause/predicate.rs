//! Decides what one verb phrase does.

use super::frame;
use super::frame::Frame;
use super::scene::Scene;
use super::{doubt, phrase, proviso, remark, roster};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::suggestion;
use crate::reading::english::paraphrase::{self, Mood};
use crate::reading::english::{ballot::MATTER_BEFORE, instrument, intent, response, terms, vote};
use crate::reading::message::hold;
use crate::reading::model::{Condition, Kind, Reading, Stance};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Prepared, Token};

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub hereby: bool,
    /// "I support and appeal it" resolves what it supports.
    pub follows_support: bool,
    /// The sentence's document belongs to this phrase.
    pub has_document: bool,
}

pub fn acts<'a>(phrase: &[Token<'a>], frame: &mut Frame<'a>, scene: Scene<'a>, place: Place) -> Vec<Reading> {
    // A value may stand below its sentence or in brackets: "I flip the Pot to the sum of all stakes: 415."
    let below = scene.document.filter(|document| place.has_document && document.class == Class::Document);
    let bracketed =
        phrase.split_last().filter(|(last, _)| last.class == Class::Aside && last.text.starts_with('('));
    let below = below
        .map(|value| (phrase, ":", value))
        .or(bracketed.map(|(value, rest)| (rest, ",", *value)))
        .filter(|_| phrase.opens("flip|set|change|fix"))
        .map(|(own, mark, value)| [own, &[Token::implied(mark)], value.inner_tokens().trimmed()].concat())
        .filter(|whole| scene.lexicon.fits("phrase", whole));
    let (mut words, mood) = paraphrase::plain(below.as_deref().unwrap_or(phrase), frame, scene.lexicon);
    if words.is_empty() {
        return Vec::new();
    }
    proviso::complete(&mut words, frame, scene.lexicon);
    let mut acts = match roster::each(&words, &frame.roster, scene.document) {
        Some(phrases) => {
            frame.every = false;
            let (start, scene) = (frame.clone(), Scene { document: None, ..scene });
            let read = |words| {
                frame.clone_from(&start);
                dispatch(words, frame, scene, place)
            };
            phrases.into_iter().flat_map(read).collect()
        }
        None => dispatch(words, frame, scene, place),
    };
    if mood != Mood::Plain && !place.hereby {
        soften(&mut acts, phrase, frame, mood);
    }
    if frame.every && acts.iter().any(|act| !matches!(act.kind, Kind::Support | Kind::Object | Kind::Resolve))
    {
        frame.hold("\"for each\" leaves the acts to be worked out; write each one out");
    }
    name_the_group(&mut acts, frame);
    proviso::settle(&acts, frame, scene.lexicon);
    frame.stamp(&mut acts);
    acts
}

/// A wish registers, and "I am going on hold" or "I am calling a CFJ" acts. Anything else said so is held if it is clear, and else talk.
fn soften(acts: &mut Vec<Reading>, phrase: &[Token], frame: &Frame, mood: Mood) {
    let points_ahead = phrase.has("following|below") || frame.has_colon;
    let stands = |act: &Reading| {
        act.kind == Kind::Register && !matches!(mood, Mood::Promise | Mood::Imminent)
            || mood == Mood::Progressive
                && (matches!(act.kind, Kind::Activity | Kind::Intend | Kind::Cfj | Kind::Coe)
                    || act.kind == Kind::Propose && points_ahead)
    };
    let waits =
        mood == Mood::Promise && frame.condition.as_ref().is_some_and(|condition| !condition.is_settled());
    let is_idle = waits || phrase.opens("want|would love|'d love");
    // Neither of these is ever said idly, so one that is not understood is held.
    let is_earnest = mood == Mood::Wish
        && phrase.until(5).has("to register as|to register with|to register under")
        || mood == Mood::Progressive
            && phrase.until(5).has("going on hold|coming off hold|registering|deregistering");
    let is_vague = |act: &Reading| {
        act.kind == Kind::Other
            && act.slot("payment").is_none()
            && act.parses.iter().all(|parse| parse.verb.starts_with('@'))
    };
    acts.retain(|act| {
        mood == Mood::Imminent
            || is_earnest
            || (stands(act) || points_ahead || phrase.has("$naming") || act.kind == Kind::Coe)
                && instrument::lacks_text(act)
            || (act.doubt.is_none() || !act.parses.is_empty() && !frame::is_not_now(phrase))
                && (stands(act) || !is_idle && !is_vague(act))
    });
    for act in acts.iter_mut().filter(|act| !stands(act) && act.doubt.is_none()) {
        act.doubt = Some("it tells of a wish or a plan, and may not be meant to act now".into());
        act.suggestion = Some(suggestion::plainly(act));
    }
}

fn dispatch<'a>(
    mut words: Vec<Token<'a>>,
    frame: &mut Frame<'a>,
    scene: Scene<'a>,
    place: Place,
) -> Vec<Reading> {
    let document = scene.document.filter(|document| document.class == Class::Document && place.has_document);
    if intent::opening(&words).is_some() {
        words.extend(document);
        return intent::intend(words, frame, scene, place.hereby);
    }
    if let Some(act) = instrument::inline(&words, scene) {
        return vec![act];
    }
    if let Some(acts) = paid_instrument(&words, frame, scene) {
        return acts;
    }
    let with_asides = words.clone();
    // A method in a remark or a relative clause is spoken of, not used.
    let spoken_of = words.split_off(remark::own_length(&words));
    frame.take_terms(&mut words);
    words.extend(spoken_of);
    frame.take_principal(&mut words);
    frame.take_asides(&mut words, scene.lexicon);
    frame.take_condition(&mut words);
    let documented: Vec<_> = words.iter().copied().chain(document).collect();
    let special = response::act(&words, frame, scene)
        .map(|act| vec![act])
        .or_else(|| ballots(&with_matter(&words, frame, document, scene), frame, scene))
        .or_else(|| instrument::acts(&with_asides, &frame.fronted, scene));
    if frame.fronted.opens("barring") && special.iter().flatten().all(|act| act.kind != Kind::Cfj) {
        frame.hold("the words before it may set a condition");
    }
    let may_compete = special.is_some() || document.is_some();
    let declared = if may_compete { phrase::declared(&documented, scene.lexicon) } else { Vec::new() };
    let acts = match special {
        Some(special) => merged(special, declared),
        None if document.is_some() && !declared.is_empty() => declared,
        None => announced(&words, frame, scene, place),
    };
    let core = remark::core(&words);
    frame.resolves |= words
        .onward(core.len())
        .past(",|as|since|because")
        .opens("having|there|no|nobody|seeing|intended|i intended|per my")
        && terms::is_outcome(words.onward(core.len()));
    let is_dependent = frame.terms.is_some()
        || frame.resolves
        || place.follows_support && response::carries_out(core, scene);
    if is_dependent && !acts.iter().any(|act| is_never_dependent(act, frame)) {
        return intent::resolve(acts, core, frame, scene);
    }
    independent(acts, &words, frame, scene, place)
}

/// "I spend a Point to CFJ: ...". No form has a price for a text, so in a game both acts are held.
fn paid_instrument<'a>(words: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Option<Vec<Reading>> {
    let (price, purpose) = words.after("spend|pay|expend")?.around("to")?;
    let mut acts = instrument::acts(purpose, &frame.fronted, scene).filter(|_| {
        !purpose.until(2).iter().any(|token| token.class == Class::Number) && !words.has("if|unless")
    })?;
    let spending = [&[Token::implied("spend")], price, &[Token::implied("to")], purpose].concat();
    acts.splice(..0, doubt::unread(&spending, frame, scene, true));
    if !scene.lexicon.is_empty() {
        hold(&mut acts, "this game has no price for it; write it without one");
    }
    Some(acts)
}

/// What the shared forms and the game's patterns make of a phrase, with any fronted words put back.
fn announced<'a>(words: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>, place: Place) -> Vec<Reading> {
    let is_idle_purpose = frame.fronted.opens("to|in order") && !words.opens("$paying");
    let whole = if frame.fronted.is_empty() || is_idle_purpose {
        words.to_vec()
    } else {
        [remark::core(words), &frame.fronted].concat()
    };
    // No shared form has a place for a thing's title or text, so only without a game is it dropped.
    let described = whole
        .find(", titled|, entitled|titled|entitled|with the text|with text|, with this text|with this text|with the following text")
        .filter(|_| words.opens("create|grant") && scene.lexicon.is_empty());
    let whole = whole.until(described.unwrap_or(whole.len())).to_vec();
    // A game's own pattern may want the text in braces as it stands.
    let is_taken = whole.class(whole.len().wrapping_sub(1)) == Some(Class::Block)
        && !phrase::declared(&whole, scene.lexicon).is_empty();
    let listed = roster::spliced(&whole, scene.document.filter(|_| place.has_document && !is_taken));
    let acts = phrase::acts(listed.as_ref().unwrap_or(&whole), scene.lexicon);
    let lacks_recipient = |act: &Reading| act.kind == Kind::Create && act.slot("to").is_none();
    let is_to_someone =
        frame.addressee.after("to").is_some_and(|who| scene.lexicon.fits("proper-name", who.until(1)));
    if acts.is_empty() && frame.addressee.opens("to|on|for")
        || is_to_someone && acts.iter().all(lacks_recipient)
    {
        return phrase::acts(&[remark::core(words), &frame.addressee].concat(), scene.lexicon);
    }
    acts
}

/// A ballot with no matter would fall on that of the thread, so it is held if one may have been named before it.
fn ballots(words: &[Token], frame: &Frame, scene: Scene) -> Option<Vec<Reading>> {
    let mut acts = vote::acts(words, scene)?;
    let may_name = |words: &String| {
        words.contains(|c: char| c.is_ascii_digit())
            || words.contains("election")
            || Prepared::new(words).tokens().opens("on each|on every|on all|on any")
    };
    let is_unplaced = |act: &&mut Reading| act.parses.iter().all(|parse| !parse.slots.contains_key("matter"));
    for act in acts.iter_mut().filter(|_| frame.trace.harmless.iter().any(may_name)).filter(is_unplaced) {
        act.doubt.get_or_insert_with(|| MATTER_BEFORE.into());
    }
    Some(acts)
}

/// A vote with the matter that stands before it, or the option that follows its colon.
fn with_matter<'a>(
    words: &[Token<'a>],
    frame: &Frame<'a>,
    document: Option<Token<'a>>,
    scene: Scene,
) -> Vec<Token<'a>> {
    if !words.opens("vote|cast|endorse|submit a ballot|submit a vote") {
        return words.to_vec();
    }
    let below = document.map(|document| document.inner_tokens()).unwrap_or_default();
    let fronted = frame.addressee.as_slice();
    let fits = |joint, product| fronted.after(joint).is_some_and(|named| scene.lexicon.fits(product, named));
    let is_plain = fits("for", "matter") || fits("on", "matters");
    let is_election = !is_plain && scene.lexicon.fits("election", fronted);
    let is_matter = fronted.opens("on|regarding") || fronted.opens("in") && fronted.has("on|about|to adopt");
    let is_open = !words.short_of("in order|in order of preference").has("on|in")
        && (is_election
            || is_plain
            || is_matter && doubt::sounds_like_game(fronted.onward(1), Lexicon::plain()));
    if is_open {
        let is_post = is_election && words.len() > 1 && fronted.opens("for") && !fronted.has("election");
        let joint = if is_post { "for" } else { "on" };
        [remark::core(words), below.trimmed(), &[Token::implied(joint)], frame.addressee.onward(1)].concat()
    } else {
        [words, &below].concat()
    }
}

/// The last word on a phrase that states no method.
fn independent<'a>(
    mut acts: Vec<Reading>,
    words: &[Token<'a>],
    frame: &Frame<'a>,
    scene: Scene<'a>,
    place: Place,
) -> Vec<Reading> {
    let core = remark::core(words);
    let is_deed = |act: &Reading| act.stance == Stance::Announce && !act.kind.has_text();
    if acts.iter().all(is_deed) && frame::is_not_now(core) && phrase::declared(core, scene.lexicon).is_empty()
    {
        acts.retain(|act| act.doubt.is_none() || core.has("effective|as of"));
        hold(&mut acts, "it names another time than now");
        if !acts.is_empty() || doubt::is_everyday(core) && !place.hereby {
            return acts;
        }
    }
    if scene.has_quotations() && acts.iter().all(is_deed) && intent::repeats_quoted(core, scene) {
        if acts.is_empty() {
            return intent::resolve(acts, core, frame, scene);
        }
        // The game knows whether the act needs its intent, so the stance stays.
        acts.iter_mut().for_each(|act| act.kind = Kind::Resolve);
    }
    if core.is_only("join") && scene.quotes_a_contract() {
        hold(&mut acts, "it does not say whether it joins the game or what it quotes");
    }
    if acts.is_empty() {
        acts.extend(doubt::unread(words, frame, scene, place.hereby));
    }
    acts
}

/// "There being no objection, I vote FOR" resolves nothing.
fn is_never_dependent(act: &Reading, frame: &Frame) -> bool {
    let is_free = matches!(act.kind, Kind::Vote | Kind::Cfj | Kind::Coe | Kind::Propose | Kind::Withdraw);
    act.stance != Stance::Announce || frame.terms.is_none() && is_free
}

/// Adds a game's own parses to those of a form, and lets them replace a form that was in doubt.
fn merged(mut special: Vec<Reading>, declared: Vec<Reading>) -> Vec<Reading> {
    match (special.as_mut_slice(), declared.as_slice()) {
        (_, []) => special,
        ([act], [own]) if matches!(act.stance, Stance::Respond { .. }) || act.doubt.is_none() => {
            act.parses.extend(own.parses.iter().cloned());
            act.doubt = None;
            special
        }
        _ => declared,
    }
}

/// "If I am not a party to The Grid, I join it."
fn name_the_group(acts: &mut [Reading], frame: &Frame) {
    let condition = match &frame.condition {
        Some(Condition::Not(inner)) => Some(inner.as_ref()),
        other => other.as_ref(),
    };
    let Some(Condition::Is { what, .. }) = condition else { return };
    let Some(group) = what.splitn(3, ' ').nth(2) else { return };
    let slots =
        acts.iter_mut().flat_map(|act| &mut act.parses).filter_map(|parse| parse.slots.get_mut("group"));
    for slot in slots.filter(|slot| slot.eq_ignore_ascii_case("it")) {
        *slot = group.into();
    }
}
