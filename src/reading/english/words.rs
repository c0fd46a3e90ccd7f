//! The reader's vocabulary.

use crate::reading::text::span::is;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Verbs that do what they say when a player says them of emself.
const PERFORMATIVE: &str = "abdicate abstain accept acquire act activate add adopt affirm amend announce \
    appeal appoint approve assent assign attack award ban banish bar become bestow bid build burn buy call \
    cancel cash cast cause cease certify cfj challenge change claim close coe come commit consent convert \
    create deactivate deal declare decrease delete demote denounce deny deposit deputise deputize \
    deregister designate destroy disburse discard disfavor disfavour dismiss dissolve distribute donate \
    double draw earn elect enact end endorse enter establish exchange execute exile exit expend expunge \
    favor favour file fine flip forfeit form gain gift give go grant hand harvest heal impeach impose \
    increase indict initiate install intend invoke issue join judge kill leave levy lower make mill mint \
    motion move nominate object offer open oppose order overrule pay pend perform petition place play \
    pledge point promise promote propose publish purchase quit raise ratify reassign recuse redeem reduce \
    refund register rejoin remand repay remit remove rename repeal replace reregister re-register rescind resign \
    resolve resubmit retitle retract return revoke rubberstamp rule sacrifice second select sell send \
    sentence set sit spend stand start steal submit support swap switch table take terminate tip trade \
    transfer transmute unregister use veto vote wield win withdraw";

/// Verbs and adverbs that, after "I", start a report, an opinion or a plan.
const TALK: &str = "'d 'll 'm 've acknowledge admire admit adore advise advocate almost already always am anticipate \
    apologise apologize applaud appreciate argue arrive ask assert assume assure avoid await babble beg began \
    believe belong bet blame bought bring broke brought built came can cannot care caught check cheer chose \
    chuckle cite code commend complain concede conclude concur confess congratulate consider construe contend \
    continue cook could count cringe cry dare defer delight deserve despair despise detest did digress disagree \
    dislike dispute distrust do doubt dread dream drew drink drive dunno eat echo either emphasise emphasize \
    encourage enjoy envy estimate even ever exaggerate exist expect explain fail fancy fear feel fell felt \
    figure find follow foresee forget forgive forgot found frown gather gave get got gotta grew grin groan grumble \
    guarantee guess had happen hate have hear heard held hesitate hope host ignore imagine imply infer insist \
    interpret invite jest joke just keep kept kid kind kinda knew know lack lament laugh learn left let like listen \
    live loathe log look lose lost love lurk made maintain manage marvel may mean meant mention met might mind \
    misread miss misspoke mistook misunderstand misunderstood much must need neither never no nod not note notice \
    observe often once only ought overlook owe own paid perceive plan ponder posit possess pray predict prefer \
    presume pretend pretty put question quite quote ramble ran rather read realise realize reason recall receive \
    reckon recognise recognize recommend refer refuse regard regret reiterate reject rely remain remember remind \
    repeat reply require resent reserve respect respond rest review run said salute sat saw say search \
    second-guess see seek seem seldom sense sent shall share should shrug shudder sigh skim sleep smell smile \
    sold sometimes somewhat sort speak spell spent spoke still stood stress struggle study stumble suck suffer \
    suggest suppose sure surmise suspect swear sympathise sympathize talk teach tell tend test thank think \
    thought told took track travel treat trust try type understand understood update urge value very view visit \
    wait wake wanna want warn was watch welcome went were will wish withdrew won wonder work worry would write \
    wrote";

/// Between "I" and its verb, these change nothing.
pub const ADVERBS: &str = "hereby|herby|herewith|also|now|then|too|thus|thereby|therefore|again|first|next|\
    finally|further|furthermore|additionally|instead|likewise|similarly|formally|officially|publicly|\
    immediately|explicitly|subsequently|accordingly|consequently|happily|gladly|humbly|reluctantly|\
    regretfully|respectfully|solemnly|cheerfully|proudly|promptly|duly|sadly|enthusiastically|\
    wholeheartedly|heartily|fully|strongly|strenuously|vehemently|unconditionally|voluntarily|quickly|\
    boldly|bravely|graciously|generously|nevertheless|nonetheless|hence|most certainly|most definitely|certainly|definitely|\
    once again|once more|for one|\
    of course|myself|by announcement";

/// Adverbs that make a verb tell of a habit, a likelihood or a near miss. Any other only gives its manner.
const UNREAL: &str = "usually|normally|generally|typically|mostly|frequently|regularly|routinely|occasionally|rarely|\
    constantly|continually|habitually|hardly|barely|scarcely|nearly|probably|possibly|likely|presumably|supposedly|\
    allegedly|apparently|hypothetically|theoretically|potentially|eventually|previously|originally|only|merely|\
    basically|essentially|effectively|practically|virtually|accidentally|currently|largely|partly|partially|\
    personally|really|honestly|automatically|simply|ideally|ordinarily|invariably|repeatedly";

pub const ARTICLES: &str = "a|an|the";
pub const POSSESSIVES: &str = "my|its|eir|his|her|their|your|our";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Performative,
    Talk,
}

static VERBS: LazyLock<HashMap<&str, Use>> = LazyLock::new(|| {
    let talk = TALK.split_whitespace().map(|verb| (verb, Use::Talk));
    talk.chain(performatives().map(|verb| (verb, Use::Performative))).collect()
});

pub fn performatives<'a>() -> impl Iterator<Item = &'a str> {
    PERFORMATIVE.split_whitespace().chain(["agree"])
}

/// The vocabulary's own copy of a performative verb.
pub fn performative(word: &str) -> Option<&'static str> {
    VERBS.get_key_value(word).filter(|(_, usage)| **usage == Use::Performative).map(|(verb, _)| *verb)
}

pub fn is_talk(word: &str) -> bool {
    match VERBS.get(word) {
        Some(usage) => *usage == Use::Talk,
        None => word.ends_with("ed") || word.ends_with("ly") || is_negated(word),
    }
}

/// Whether a word is one of the listed verbs of talk, in lower case as a verb would be.
pub fn is_plain_talk(text: &str) -> bool {
    VERBS.get(text) == Some(&Use::Talk)
        && !is(text, "no|not|only|once|just|even|either|much|very|like|kind|sort")
}

pub fn is_manner(word: &str) -> bool {
    word.len() > 4
        && word.ends_with("ly")
        && !is(word, UNREAL)
        && !is(word, "apply|reply|supply|imply|comply|multiply|rally|tally")
}

pub fn is_negated(word: &str) -> bool {
    word.ends_with("n't")
        || word.ends_with("n’t")
        || matches!(word, "not" | "never" | "dont" | "cant" | "wont")
}

/// Words that join phrases, and so end a name.
#[rustfmt::skip]
pub fn is_linking(word: &str) -> bool {
    matches!(
        word,
        "to" | "from" | "by" | "with" | "without" | "for" | "on" | "onto" | "in" | "into" | "at" | "as" | "per"
            | "via" | "about" | "over" | "under" | "against" | "upon" | "and" | "or" | "but" | "if" | "unless"
            | "because" | "since" | "so" | "then" | "that" | "which" | "who" | "whom" | "whose" | "when"
            | "whenever" | "where" | "while" | "until" | "after" | "before" | "whether" | "though"
            | "although" | "than" | "except" | "how" | "why" | "what"
    )
}

/// Words that show a run to be a clause, not a name.
pub fn is_clausal(word: &str) -> bool {
    is(word, "i|is|are|was|were|has|have|had|will|would|could|should|be|been|'ll|'d|'m|'ve|'re")
        || is_negated(word)
}

/// The same word, whatever its number or side of the Atlantic.
pub fn alike(written: &str, wanted: &str) -> bool {
    if written.as_bytes().first() != wanted.as_bytes().first() {
        return false;
    }
    let plural_of = |long: &str, short: &str| short.len() > 2 && long.strip_suffix('s') == Some(short);
    let american = |word: &str| word.replace("our", "or").replace("dgem", "dgm").replace("ise", "ize");
    written == wanted
        || plural_of(written, wanted)
        || plural_of(wanted, written)
        || (written.len() > 4
            && written.len().abs_diff(wanted.len()) < 2
            && american(written) == american(wanted))
}

/// The verbs of which `word` could be the form that ends in `ending`.
pub fn stems(word: &str, ending: &str) -> Vec<String> {
    let Some(stem) = word.strip_suffix(ending).filter(|stem| stem.len() > 1) else { return Vec::new() };
    let mut undoubled = stem.chars();
    let doubled = undoubled.next_back() == undoubled.clone().next_back();
    let mut stems = vec![stem.to_string(), format!("{stem}e")];
    stems.extend(doubled.then(|| undoubled.collect()));
    stems
}

/// The plain form of an irregular past participle.
pub fn irregular(word: &str) -> Option<&'static str> {
    let forms = [
        ("paid", "pay"),
        ("given", "give"),
        ("made", "make"),
        ("sent", "send"),
        ("left", "leave"),
        ("gone", "go"),
        ("withdrawn", "withdraw"),
        ("spent", "spend"),
        ("set", "set"),
        ("cast", "cast"),
        ("come", "come"),
        ("become", "become"),
    ];
    forms.into_iter().find(|(participle, _)| *participle == word).map(|(_, verb)| verb)
}
