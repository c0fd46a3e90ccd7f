//! The remarks that players tack on to an act, which can be dropped without changing it.

use crate::reading::english::{lots, payment, words};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Token};

const FILLERS: &str = ",|now|again|too|also|as well|please|instead|anyway|anyways|though|then|first|today|\
    effective immediately|immediately|right now|right away|at once|at this time|forthwith|hereby|by announcement|\
    of course|once more|thanks|lol|oops|after all|this week|for now|for real|this time|just in case|if i may|obviously|\
    once again|one more time|as usual|for good|forever|at last|finally|happily|gladly|reluctantly|sadly";

const REASONS: &str = "because|since|;|-|...|as i|as it|as e|as he|as she|as they|as we|as you|as this|as that|as there|\
    as per|as promised|as agreed|as required|as requested|as described|as specified|as allowed|as permitted|\
    as payment|as thanks|as compensation|as a gift|as a reward|as a bribe|as a token|as a thank|as my weekly|per|pursuant to|\
    in accordance with|according to|under rule|so that|so e|so he|so she|so it|so we|so they|in gratitude|in thanks|\
    in recognition|in honour|in honor|in celebration|in return|in exchange|in payment|in the hope|in hopes|on the grounds|\
    due to|out of spite|with thanks|with my thanks|with apologies|with pleasure|with regret|just because|just for|just to|\
    only for the reason|for the reason|for the reasons|with the message|with the note|with the comment|\
    under the terms|under the rules|by the terms|in a huff|with all my|until further notice|using this power|using the power";

/// These start a remark only after a comma.
const AFTERTHOUGHTS: &str = "as|which|who|whom|so|but|though|although|for|since|thanks|thank|sorry|please|even|just|\
    noting|hoping|agreeing|recommending|suggesting|satisfying|making sure|asking|wishing|thanking|knowing|being|\
    having|leaving|bringing|dealing|inflicting|killing|reducing|given|seeing|citing|ending|mostly|mainly|thereby|thus|fulfilling|completing|settling|repaying|honouring|honoring|\
    keeping|whistling|laughing|grinning|trusting|expecting|believing|wondering|getting|putting|away|it|that|this|there|we|you|e|he|she|let|good|obviously";

/// After "to", these give a motive for an act that buys nothing.
const AIMS: &str = "get|avoid|escape|be|see|test|keep|stay|help|annoy|spite|show|prove|celebrate|meet|reach|catch|\
    chase|prevent|ensure|save|block|stop|match|teach|explore|fix|make|free|protect";

/// A remark with one of these may qualify the act.
const HEDGES: &str = "only if|only when|only after|but only|unless|except|but not|or not|not really|kidding|joking|\
    provided|on condition|conditional|conditionally|contingent|hypothetically|void if|effective";

pub fn without_fillers<'s, 'a>(run: &'s [Token<'a>]) -> &'s [Token<'a>] {
    run.trimmed().short_of(FILLERS).trimmed()
}

/// Where the first plain reason or afterthought starts.
pub fn start(run: &[Token]) -> Option<usize> {
    (1..run.len()).find(|index| is_remark(run, *index))
}

fn is_remark(run: &[Token], index: usize) -> bool {
    let tail = run.onward(index);
    let is_glued_dash = tail.first().is_some_and(|token| token.text == "-" && token.gap == Gap::None);
    let follows_comma = tail.after(",").is_some_and(|rest| {
        rest.opens(AFTERTHOUGHTS) || rest.after("and").is_some_and(|rest| words::is_talk(rest.word(0)))
    });
    let adds_talk = tail.after("and").is_some_and(|rest| is(rest.word(0), "hope|wish|thank|apologise|apologize|note|urge|encourage|recommend|suggest|ask|request|look|await"));
    (tail.opens(REASONS) && !is_glued_dash) || follows_comma || adds_talk
}

/// Whether an item of a list is in fact a phrase such as "dealing 2 damage".
pub fn is_participle(item: &[Token]) -> bool {
    item.first()
        .is_some_and(|word| word.text == word.word && word.word.len() > 5 && word.word.ends_with("ing"))
}

/// "for eir help" or "for being kind", as against "for Bo" or "for 2 Notes".
fn is_motive(tail: &[Token]) -> bool {
    tail.after("for").is_some_and(|why| {
        let why = why.past("not");
let is_gerund = why.word(0).len() > 4 && why.word(0).ends_with("ing");
        is_gerund
            || why.opens(
                "eir|his|her|their|your|no|fun|science|kicks|safety|clarity|the record|the hell|the heck|the lulz|luck|good|old|revenge|the purpose|the sake|the fun|what",
            )
    })
}

/// The ways to end a phrase before a remark, longest first.
pub fn endings<'s, 'a>(run: &'s [Token<'a>], is_gift: bool) -> Vec<&'s [Token<'a>]> {
    // What a gift is for changes nothing, but the purpose of a payment is the act.
    let is_purpose = |tail: &[Token]| {
        let infinitive = tail.after("to").is_some_and(|rest| !lots::is_counted(rest) && rest.len() > 1);
        let is_numbering = tail.opens("for rule")
            || tail.word(0) == "for" && tail.len() == 2 && tail.class(1) == Some(Class::Number);
        tail.opens("in order to|so as to|as a|as an|for") && !is_numbering || infinitive
    };
    let is_aim = |tail: &[Token]| {
        let verb = tail.after("in order to|so as to|to").filter(|aim| aim.len() > 1).map(|aim| aim.word(0));
        verb.is_some_and(|verb| is(verb, AIMS)) && !run.opens(payment::PAYING)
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
            || (is_gift && is_purpose(tail) && !names_recipient)
    });
    let mut endings: Vec<_> = cuts.take(6).map(|cut| without_fillers(run.until(cut))).collect();
    endings.extend([without_fillers(run), run.trimmed()]);
    endings.reverse();
    endings.dedup_by_key(|ending| ending.len());
    endings
}

/// The phrase without any remark.
pub fn core<'s, 'a>(run: &'s [Token<'a>]) -> &'s [Token<'a>] {
    let end = (1..run.len()).find(|index| is_remark(run, *index) || is_motive(run.onward(*index)));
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
    remark.has(HEDGES)
}
