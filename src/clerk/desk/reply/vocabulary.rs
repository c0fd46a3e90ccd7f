//! The words in which an officer answers. Each list is of phrases in lower case, without apostrophes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Yes,
    /// It may be only an acknowledgement.
    Okay,
    No,
    Accept,
    Dismiss,
    Void,
    Admit,
    Restate,
    Add,
    Move,
    Undo,
    Teach,
    Why,
    Grant,
    Revoke,
    Set,
    Revise,
    Deny,
    Held,
    Help,
}

/// The first phrase of each is its name, in which a slip of the thumb is forgiven.
pub const VERBS: [(Verb, &str); 20] = [
    (
        Verb::Yes,
        "yes|y|yep|yeah|yea|ya|yah|yup|aye|correct|exactly|agreed|agree|i agree|confirm|confirmed|approve|approved|\
         i approve|do it|do that|do so|please do|go ahead|go for it|go with|send it|thats right|that is right|\
         thats it|thats the one|use the suggestion|take the suggestion|as suggested",
    ),
    (
        Verb::Okay,
        "ok|okay|k|sure|fine|good|right|alright|all right|looks good|looks right|looks fine|sounds good|\
         sounds right|lgtm|sure thing|why not|fine by me|typo|a typo|+1|👍|👌|✅",
    ),
    (Verb::No, "no|n|nope|nah|withhold|leave it|never mind|nevermind"),
    (
        Verb::Accept,
        "accept|accepted|i accept|allow|allowed|let it stand|let it through|let it count|counts|count it",
    ),
    (
        Verb::Dismiss,
        "dismiss|dismissed|ignore|disregard|reject|rejected|discard|drop|skip|bin|no act|no action|not an act|\
         not an action|not a move|not a real move|not acts|not moves|isnt an act|isnt a move|wasnt an act|\
         wasnt a move|a joke|joking|kidding|just talk|only talk|just chat|only chat|chatter|chatting|banter|delete|scrap|\
         neither is a move|neither is an act",
    ),
    (Verb::Void, "void"),
    (Verb::Admit, "admit|admitted|genuine"),
    (
        Verb::Restate,
        "restate|restated|re-state|reinstate|reword|rewrite|meant|means|meant to say|wanted to|wants to|should be|\
         should read|should say|should have been|treat|read|interpret|change|make it|make that",
    ),
    (Verb::Add, "add"),
    (Verb::Move, "move"),
    (Verb::Undo, "undo|revert|reverse|take that back|take it back|take back|scratch that|roll back"),
    (Verb::Teach, "teach"),
    (Verb::Why, "why|because|reason"),
    (Verb::Grant, "grant"),
    (Verb::Revoke, "revoke"),
    (Verb::Set, "set"),
    (Verb::Revise, "revise|republish"),
    (Verb::Deny, "deny"),
    (
        Verb::Held,
        "held|whats held|what is held|what else is held|whats still held|what is still held|whats waiting|\
         what is waiting|whats left|what is left|anything else|list|list held|show held|show me|queue",
    ),
    (Verb::Help, "help"),
];

/// These may come before a command.
pub const LEAD_INS: &str = "hi|hello|kindly|good morning|good evening|morning|this one|that one|hey|please|pls|just|only|oh|ah|oops|whoops|sorry|hm|hmm|um|well|so|and|then|also|\
    now|actually|lets|i|id|ill|i think|id say|it|its|it is|it was|that|thats|that is|that was|this|this is|e|he|she|\
    they|hes|shes|e was|he was|she was|theyre|they were|can you|could you|nomicd|thanks|thank you|obviously|clearly|\
    no problem|no worries|my bad|my mistake";

/// These may stand among the ids after a command.
pub const POINTERS: &str = "it|this|that|one|ones|the|act|acts|ruling|report|reports|claim|number|and|to|for|on|of|too|please|suggestion|held";
pub const EVERY: &str = "all|both|everything|them|these|those|each|rest|other|others|lot|suggestions";
pub const EXCEPT: &str = "except|but|apart from|other than";
pub const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
pub const COUNTS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// After one of these, no command is obeyed without a second look.
pub const RESERVATIONS: &str = "if|unless|but|except|wait|hold|maybe|perhaps|might|instead|until|later|tomorrow|\
    though|although|however|or|unsure|not sure|provided|once|when|after|before|rather|whether|should i|shall i|cancel";
pub const NEGATIONS: &str =
    "no|not|never|dont|doesnt|didnt|isnt|wasnt|cant|cannot|wont|wouldnt|shouldnt|neither|nor|wrong";

pub const CLOSINGS: &str = "thanks|thank you|talk soon|many thanks|thx|ty|ta|cheers|best|regards|kind regards|all the best|yours|sincerely|x|xx";
pub const DEVICES: &str =
    "iphone|ipad|android|phone|mobile|smartphone|outlook|galaxy|samsung|blackberry|gmail|typos";

/// Besides the lead-ins and closings, these add nothing to a "yes".
pub const HARMLESS: &str = "a|an|the|have|day|weekend|is|was|what|to|of|course|typo|slip|misspelling|spelling|meant|means|said|me|\
    by|with|looks|seems|like|good|great|fine|right|perfect|lovely|nice|cool|enough|clear|obvious|do|go|you|your|\
    suggestion|reading|one|much|very|again|her|him|em|them|works|lol|haha|there|indeed|definitely|got|catch";

/// Whether one word is in a list.
pub fn is(word: &str, list: &str) -> bool {
    list.split('|').any(|listed| listed == word)
}

/// How many of the first words make the longest phrase of a list.
pub fn opening(words: &[impl AsRef<str>], list: &str) -> Option<usize> {
    let length = |phrase: &str| {
        let count = phrase.split(' ').count();
        words.get(..count)?.iter().map(AsRef::as_ref).eq(phrase.split(' ')).then_some(count)
    };
    list.split('|').filter_map(length).max()
}

pub fn has(words: &[impl AsRef<str>], list: &str) -> bool {
    (0..words.len()).any(|at| opening(words.get(at..).unwrap_or_default(), list).is_some())
}

/// The command that some words start with, and how many of them it takes.
pub fn verb_in(words: &[impl AsRef<str>]) -> Option<(Verb, usize)> {
    let exact = VERBS.iter().filter_map(|(verb, list)| Some((*verb, opening(words, list)?)));
    let first = words.first()?.as_ref();
    let is_slip = |(verb, list): &&(Verb, &str)| {
        let name = list.split('|').next().unwrap_or_default();
        matches!(verb, Verb::Dismiss | Verb::Restate | Verb::Accept) && strsim::osa_distance(first, name) == 1
    };
    exact.max_by_key(|(_, length)| *length).or_else(|| VERBS.iter().find(is_slip).map(|(verb, _)| (*verb, 1)))
}
