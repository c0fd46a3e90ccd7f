//! The verbs that share one subject: "I join The Grid, move north, and then move east."

use super::accounting;
use super::frame::Frame;
use super::scene::Scene;
use super::subjects::{LONGEST_INSERT, is_talk, is_verb, swallows_clauses, verb_phrase};
use super::{condition, phrase, predicate, remark};
use crate::reading::MOST_ACTS;
use crate::reading::engine::{lexicon::Lexicon, shape::is_name};
use crate::reading::english::instrument;
use crate::reading::english::{ballot, intent, lots, payment, words};
use crate::reading::model::{Condition, Kind, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};

/// A verb phrase, and the words between it and the one before.
pub struct Piece<'s, 'a> {
    lead: &'s [Token<'a>],
    phrase: &'s [Token<'a>],
}

pub fn pieces<'s, 'a>(run: &'s [Token<'a>], lexicon: &Lexicon) -> Vec<Piece<'s, 'a>> {
    let mut pieces = Vec::new();
    let (mut lead, mut start, mut at) = (run.until(0), 0, 1);
    let (mut embeds, mut is_in_comment) = (embeds_verbs(run, lexicon), false);
    while at < run.len() && pieces.len() <= MOST_ACTS {
        // A comma closes the comment that a comma opened: ", which is nice, and then leave".
        is_in_comment =
            run.onward(at).opens(", which|, who") || is_in_comment && !run.onward(at).opens(", and|, then");
        embeds |= run.onward(at).opens("because|since|so that|if|unless|hoping")
            && !run.onward(at).opens("if any ,")
            || run.onward(at).opens(if is_in_comment {
                "can|could|should|will|would|may|must"
            } else {
                "which|who"
            });
        if let Some(length) = run.onward(at).opening("$verb-joints") {
            let concludes = run.onward(at + length).after("so").and_then(intent::opening).is_some();
            let length = length + usize::from(concludes);
            let (phrase, joint) = (run.between(start, at), run.between(at, at + length));
            let (insert, next) = verb_phrase(run.onward(at + length), lexicon);
            let is_emphatic =
                insert.has("hereby") || intent::opening(next).is_some() && joint.last_word() != ",";
            let adds_talk = joint.has("and|but")
                && next
                    .first()
                    .is_some_and(|verb| words::is_plain_talk(verb.text) && !lexicon.is_value(verb.word));
            // After "I support and", even an unknown word is a verb.
            let follows_response = phrase.len() == 1
                && phrase.opens("support|object")
                && joint.has("and")
                && next.first().is_some_and(|verb| verb.text == verb.word && !words::is_linking(verb.word))
                && !next.opens("$pointers|$possessives|i");
            let is_new = is_verb(next, lexicon) && !next.opens("second ,") || adds_talk || follows_response;
            if is_new
                && (is_emphatic || !(embeds || is_in_comment || continues(phrase, insert, next, lexicon)))
            {
                pieces.push(Piece { lead, phrase });
                (lead, start) = (run.between(at, run.len() - next.len()), run.len() - next.len());
                (at, embeds, is_in_comment) = (start, embeds_verbs(next, lexicon), false);
            }
        }
        at += 1;
    }
    pieces.push(Piece { lead, phrase: run.onward(start) });
    pieces
}

/// Whether what looks like a new verb is a noun of the phrase before, or what its price buys.
fn continues(phrase: &[Token], insert: &[Token], next: &[Token], lexicon: &Lexicon) -> bool {
    if phrase.len() > LONGEST_INSERT {
        return false;
    }
    let is_method = next.len() < 3
        && next.opens("support|notice|consent")
        && phrase.has("support|objection|objections|notice|consent")
        && phrase.has("with|without");
    // "for eir help and support", "for the archive and vote counts".
    let tail = phrase.onward(remark::core(phrase).len());
    let is_motive = lexicon.fits("motive", &[tail, &[Token::implied("and")], next.until(3)].concat());
    let is_named = next
        .until(2)
        .iter()
        .filter(|token| token.text != token.word && token.text.ends_with(char::is_lowercase))
        .count()
        == 2
        && insert.is_empty()
        && lots::is_counted(phrase.onward(1));
    let buys = phrase.opens("spend|pay|expend")
        || phrase.opens("$paying") && (insert.has("thereby|thus") || next.opens("create|buy|gain|regain"));
    let price = phrase.onward(1);
    let is_price = buys
        && !phrase.has("to|'s|for a|for an|for another")
        && lots::parse(price, lexicon).is_some()
        && (!phrase.opens("pay") || lots::is_counted(price));
    // "I favour this case and CFJ 7."
    let is_numbered = lexicon.fits("numbered-goods", next.until(if next.word(1) == "#" { 3 } else { 2 }))
        && insert.is_empty()
        && next.first().is_some_and(|noun| noun.text != noun.word || noun.word == "cfj");
    // A game may have a verb "present".
    let is_ballot = phrase.opens("vote|cast")
        && ballot::is_option(next, lexicon)
        && words::performative(next.word(0)).is_none();
    // "this proposal, Fix the Herald".
    let is_title = phrase.last_word() == "proposal"
        && insert.is_empty()
        && next.first().is_some_and(|first| first.text != first.word && !first.starts_line());
    is_method
        || is_title
        || is_ballot
        || is_motive
        || is_named
        || is_numbered
        || is_price
        || payment::is_bare_price(next, lexicon)
        || phrase.opens("must") && phrase.len() == 1
}

/// Whether later verbs fall under this one: "intend to X and Y", "will X and Y", "think you should X and Y".
fn embeds_verbs(phrase: &[Token], lexicon: &Lexicon) -> bool {
    let own = phrase.until(LONGEST_INSERT);
    let own = own.until(own.find("and|then").unwrap_or(own.len()));
    let is_complete = phrase.opens("$self-contained")
        && !own.has("that|to|you|should|can|could|would|will|been|but this|but it");
    // In "CFJ on this statement and submit it", the statement is not what follows "and".
    let is_apart = own.short_of(",").last().is_some_and(Token::is_text)
        || own.short_of(",").before("statement|statements|following|below|this|these").is_some();
    (is_talk(phrase, lexicon) || phrase.opens("agree that|agree with")) && !is_complete
        || phrase.opens("$urging") && own.has("to")
        || intent::opening(phrase).is_some()
        || phrase.opens("$promises|pledge|promise|propose to|propose that|propose we|want|think i 'll|guess i 'll|suppose i 'll|reckon i 'll")
        || (phrase.opens("cfj") && !own.has("statement|statements") || swallows_clauses(phrase))
            && (!is_apart || own.has("that|whether"))
}

pub fn predicates<'a>(
    pieces: &[Piece<'_, 'a>],
    outer: &Frame<'a>,
    scene: Scene<'a>,
    hereby: bool,
    earlier: Option<&Reading>,
) -> Vec<Reading> {
    let mut acts: Vec<Reading> = Vec::new();
    let mut shared = outer.clone();
    let mut carried: Vec<Token<'a>> = Vec::new();
    let owner = pieces
        .iter()
        .position(|piece| piece.phrase.has("following|statements|statement below|this statement"))
        .or(pieces.len().checked_sub(1));
    // In `CFJ on the following, and bar Bo: "..."`, the text is not the last verb's.
    let text = pieces.last().and_then(|last| last.phrase.last_chunk::<2>()).filter(|[colon, text]| {
        colon.word == ":" && text.is_text() && owner.is_some_and(|owner| owner + 1 < pieces.len())
    });
    let text = text.map_or(&[][..], |text| text);
    for (index, piece) in pieces.iter().enumerate() {
        let next = pieces.get(index + 1);
        // "consent to, create, and join the following contract" is one act.
        if next.is_some_and(|next| next.phrase.opens("create|join|agree|consent|submit|sign|become"))
            && piece.phrase.is_only("consent to|agree to|create|make|author")
        {
            continue;
        }
        // "given the intent and vote" has no second verb.
        let follows_remark = pieces
            .get(index.wrapping_sub(1))
            .is_some_and(|last| remark::core(last.phrase).len() < last.phrase.len());
        if follows_remark
            && piece.lead.len() == 1
            && !outer.has_colon
            && piece.phrase.after("vote|coe|cfj|pledge").is_some_and(|rest| rest.past("thereon").is_empty())
        {
            continue;
        }
        let mut frame = shared.clone();
        if !frame.lead(piece.lead, scene.lexicon, None) {
            break;
        }
        let mut phrase = [
            carried.as_slice(),
            piece.lead.until(if carried.is_empty() { 0 } else { usize::MAX }),
            piece.phrase.until(piece.phrase.len() - if next.is_none() { text.len() } else { 0 }),
            text.until(if owner == Some(index) { usize::MAX } else { 0 }),
        ]
        .concat();
        // What is created and joined is new.
        if index > 0
            && pieces
                .first()
                .is_some_and(|first| first.phrase.len() == 1 && first.phrase.opens("create|make"))
            && let Some(object) = phrase
                .after("join|sign|become a party to|agree to|consent to")
                .filter(|object| object.opens("this"))
        {
            phrase = [&[Token::implied("create")], object].concat();
        }
        // "buy a Sword and use it on Bo".
        if let Some(rest) = phrase.after("use it")
            && let Some(thing) = acts.last().zip(pieces.get(index.wrapping_sub(1))).and_then(thing_made)
        {
            phrase = [phrase.until(1), &[Token::implied("my")], thing, rest].concat();
        }
        // "make and accept a CoE".
        if let Some(next) = next.filter(|_| phrase.len() == 1 && !phrase.opens("pledge|propose|cfj|coe")) {
            let object = next.phrase.onward(next.phrase.find("the following").unwrap_or(1));
            let is_shared = instrument::is_made(&[&phrase, object].concat(), scene.lexicon);
            phrase.extend(object.iter().filter(|_| is_shared));
        }
        // A game's pattern may have two verbs in it: "cut and run".
        if let Some(next) = next.filter(|_| carried.is_empty())
            && phrase::declared(&phrase, scene.lexicon).is_empty()
            && !phrase::declared(&[&phrase, next.lead, next.phrase].concat(), scene.lexicon).is_empty()
        {
            carried = phrase;
            continue;
        }
        carried.clear();
        if is_talk(&phrase, scene.lexicon)
            && !(hereby && index == 0 && !phrase.opens("note|thank|apologise|apologize|congratulate|welcome"))
        {
            accounting::set_aside(&mut acts, "remark", &[piece.lead, &phrase].concat(), scene.lexicon);
            continue;
        }
        if index > 0 && shared.on_behalf.is_some() && phrase.has("my own") {
            frame.hold("it may be the sender's own act; give it a sentence of its own");
        }
        let follows_support = acts.last().or(earlier).is_some_and(|act| act.kind == Kind::Support);
        frame.resolves |= follows_support && phrase.opens("do so|do it");
        let has_document = owner == Some(index);
        let found = predicate::acts(
            &phrase,
            &mut frame,
            scene,
            predicate::Place { hereby, follows_support, has_document },
        );
        let is_own_condition =
            frame.condition != shared.condition && frame.condition != Some(Condition::Possible);
        if is_own_condition
            && piece.lead.len() == 1
            && piece.lead.opens("and")
            && remark::start(&phrase).is_none()
        {
            for act in acts.iter_mut().filter(|act| act.condition.is_none()) {
                act.doubt.get_or_insert_with(|| {
                    "the condition at the end of the sentence may govern it too".into()
                });
            }
        }
        if !found.is_empty() {
            let condition = shared.condition.as_ref().map(condition::carried_on);
            shared = Frame {
                condition,
                on_behalf: frame.on_behalf,
                doubt: shared.doubt,
                every: shared.every,
                ..Frame::default()
            };
        }
        acts.extend(found);
    }
    acts
}

/// The words for the one thing that a phrase has created.
fn thing_made<'s, 'a>((act, piece): (&Reading, &Piece<'s, 'a>)) -> Option<&'s [Token<'a>]> {
    let creation =
        act.parses.iter().find(|parse| parse.verb == "@create" && !parse.slots.contains_key("to"))?;
    let goods = Prepared::new(creation.slots.get("what")?);
    let goods = goods.tokens();
    let name = goods.after("a|an|one").filter(|name| is_name(name))?;
    piece.phrase.windows(name.len()).rfind(|words| words.written() == name.written())
}
