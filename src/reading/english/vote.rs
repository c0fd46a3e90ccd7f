//! Ballots: in sentences, in lists, and under quoted lines.

use super::number;
use super::response::WITHDRAWING;
use crate::reading::MOST_ACTS;
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{doubt, remark};
use crate::reading::engine::shape::{is_name, name};
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::sentence;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

const MOST_IN_RANGE: u64 = 200;
const MATTERS: &str = "proposal|proposals|prop|props|cfj|cfjs|dov|dovs|decision|decisions";

#[derive(Clone, Default)]
struct Ballot {
    option: String,
    count: Option<u64>,
    voter: Option<String>,
}

/// The acts of "vote ...", "endorse ..." and "retract my vote ...".
pub fn acts(words: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let core = remark::core(words);
    if let Some(rest) = core.after(WITHDRAWING) {
        return withdrawal(rest, core, scene);
    }
    let rest = match core.word(0) {
        "vote" => core.onward(1).past("as follows|:"),
        "endorse" | "denounce" | "abstain" => core,
        "cast" | "submit" if core.until(6).has("vote|votes|ballot|ballots") => core.onward(1),
        "change" | "switch" => core.after("change my vote|change my votes|switch my vote")?,
        _ => return None,
    };
    let rest = if core.opens("vote") {
        remark::without_fillers(words.until(remark::start(words).unwrap_or(words.len())).onward(1))
    } else {
        rest
    };
    let whole = words.onward(1).trimmed();
    let listed = whole
        .has(";")
        .then(|| ballots(whole, scene))
        .flatten()
        .filter(|acts| acts.len() > 1 && core.opens("vote"));
    let Some(mut acts) = listed.or_else(|| ballots(rest, scene)) else { return unclear(core, scene) };
    if core.opens("change|switch") {
        let retract = |act: &Reading| {
            reading(
                Kind::Vote,
                "@retract",
                act.parses.first().and_then(|parse| parse.slots.get("matter")).cloned(),
            )
        };
        acts = acts.iter().flat_map(|act| [retract(act), act.clone()]).collect();
    }
    Some(acts)
}

/// A vote whose option is none of the usual ones. In an election it is a name, which is a game's own affair.
fn unclear(core: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let rest = core.after("vote|cast|change|endorse")?;
    if core.opens("vote for|vote on|vote against|vote with|endorse")
        && !doubt::sounds_like_game(rest)
        && !rest.has("these|this|them|it|all|each")
    {
        return None;
    }
    let name = rest.until(rest.find("for|in|on|as").unwrap_or(rest.len()));
    let is_candidate = core.opens("vote") && is_name(name) && doubt::sounds_like_game(name);
    let is_sure = is_candidate && scene.lexicon.is_empty();
    let doubt = (!is_sure).then(|| "it does not clearly give an option and a matter".into());
    let suggestion = (!is_sure).then(|| "I vote FOR Proposal NUMBER.".into());
    Some(vec![Reading { phrase: core.abridged(), kind: Kind::Vote, doubt, suggestion, ..Reading::default() }])
}

/// After "I vote as follows", a short line under a quoted matter is a ballot even if it cannot be read.
pub fn unclear_line(line: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let is_ballot = scene.follows_matter() && line.len() <= 12 && !line.has("i") && !line.opens("-|~");
    let doubt = Some("it does not clearly give an option".into());
    is_ballot
        .then(|| vec![Reading { phrase: line.abridged(), kind: Kind::Vote, doubt, ..Reading::default() }])
}

fn withdrawal(rest: &[Token], core: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let (verb, named) = match rest.until(5).find("vote|votes|ballot|ballots") {
        Some(noun) => {
            ("@retract", rest.onward(noun).around("on|for|in").map_or(&[][..], |(_, matter)| matter))
        }
        None if rest.until(5).has("proposal|proposals")
            || rest.class(0) == Some(Class::Quote) && core.opens("withdraw|retract") =>
        {
            ("@withdraw", rest.until(rest.find("from").unwrap_or(rest.len())))
        }
        None => return None,
    };
    let matters = matters(named, scene).unwrap_or_else(|| vec![Some(named.written())]);
    Some(
        matters
            .into_iter()
            .map(|matter| Reading { phrase: core.abridged(), ..reading(Kind::Withdraw, verb, matter) })
            .collect(),
    )
}

fn reading(kind: Kind, verb: &str, matter: Option<String>) -> Reading {
    let phrase =
        format!("retract my vote{}", matter.as_ref().map_or(String::new(), |matter| format!(" on {matter}")));
    let slots = matter.map(|matter| ("matter".into(), matter)).into_iter().collect();
    Reading {
        phrase,
        kind,
        parses: vec![Parse { verb: verb.into(), slots, nomic: None }],
        ..Reading::default()
    }
}

fn cast(ballot: &Ballot, matter: Option<String>) -> Reading {
    let words = [
        Some(ballot.option.clone()),
        ballot.voter.clone(),
        ballot.count.map(|count| format!("x{count}")),
        matter.as_ref().map(|matter| format!("on {matter}")),
    ];
    let mut act = reading(Kind::Vote, "@vote", matter);
    act.phrase = format!("vote {}", words.into_iter().flatten().collect::<Vec<_>>().join(" "));
    for parse in &mut act.parses {
        parse.slots.insert("option".into(), ballot.option.clone());
        parse.slots.extend(ballot.count.map(|count| ("count".into(), count.to_string())));
        parse.slots.extend(ballot.voter.clone().map(|voter| ("voter".into(), voter)));
    }
    act
}

/// "FOR Proposals 1 and 2, and AGAINST 3", or "1 FOR, 2 AGAINST".
fn ballots(run: &[Token], scene: Scene) -> Option<Vec<Reading>> {
    let mut acts = Vec::new();
    let mut rest = run;
    while !rest.is_empty() && acts.len() <= MOST_ACTS {
        let ends = (1..=rest.len().min(80))
            .rev()
            .filter(|end| *end == rest.len() || is(rest.word(*end), ",|;|and|but"));
        let strict = ends.clone().find_map(|end| Some((end, ballot(rest.until(end), scene, false)?)));
        let (end, found) = strict.or_else(|| {
            ends.rev()
                .find(|end| *end == rest.len() || option(rest.onward(*end).past(",|;|and|but")).is_some())
                .and_then(|end| Some((end, ballot(rest.until(end), scene, true)?)))
        })?;
        acts.extend(found);
        rest = rest.onward(end).past(",|;|and|but");
    }
    share_matter(&mut acts);
    Some(acts).filter(|acts| !acts.is_empty())
}

/// In "7: FOR x2, AGAINST x1", the one matter named is that of every ballot.
fn share_matter(acts: &mut [Reading]) {
    let named = acts.iter().flat_map(|act| &act.parses).filter_map(|parse| parse.slots.get("matter"));
    let [matter] = Vec::from_iter(named.cloned()).try_into().unwrap_or([String::new()]);
    for parse in acts.iter_mut().flat_map(|act| &mut act.parses).filter(|_| !matter.is_empty()) {
        parse.slots.insert("matter".into(), matter.clone());
    }
}

/// One option with its matters, in either order. A loose one takes any words for its matter.
fn ballot(run: &[Token], scene: Scene, loose: bool) -> Option<Vec<Reading>> {
    let matter_first = (1..run.len()).find_map(|at| {
        let (ballot, rest) = option(run.onward(at))?;
        let named = run.until(at).past("on").trimmed().short_of("to|i vote|vote").trimmed();
        Some((
            ballot,
            if named.is_empty() {
                matters(rest.past("on"), scene)?
            } else {
                matters(named, scene).filter(|_| rest.is_empty())?
            },
        ))
    });
    let (ballot, matters) = matter_first.or_else(|| {
        let (mut ballot, mut rest) = option(run)?;
        if let Some((at, count)) = (1..rest.len()).find_map(|at| {
            Some((at, count(rest.onward(at)).filter(|(_, length)| at + length == rest.len())?.0))
        }) {
            (ballot.count, rest) = (Some(count), rest.until(at).trimmed());
        }
        let named = rest.past("on|to|in|:");
        let is_open = loose
            && !named.has("or|if|unless|except")
            && named.class(0) != Some(Class::Mark)
            && option(named).is_none()
            && (doubt::sounds_like_game(named) || named.has("all|every|rest|decisions|others"));
        Some((ballot, matters(named, scene).or(is_open.then(|| vec![Some(named.written())]))?))
    })?;
    Some(matters.into_iter().map(|matter| cast(&ballot, matter)).collect())
}

fn count(run: &[Token]) -> Option<(u64, usize)> {
    number::multiplier(run).or(number::times(run))
}

/// "FORx3" or "3xFOR".
fn glued(word: &str) -> Option<(&str, u64)> {
    let (left, right) = word.split_once('x')?;
    right.parse().map(|count| (left, count)).or(left.parse().map(|count| (right, count))).ok()
}

/// "FOR x3", "3 votes AGAINST" or "endorse Bo", and what follows.
fn option<'s, 'a>(run: &'s [Token<'a>]) -> Option<(Ballot, &'s [Token<'a>])> {
    let mut ballot = Ballot::default();
    let mut rest = run;
    if let Some((times, length)) = count(rest) {
        (ballot.count, rest) = (Some(times), rest.onward(length));
    } else if let Some((value, length)) =
        number::leading(rest).filter(|(_, length)| rest.onward(*length).opens("vote|votes|ballot|ballots|x"))
    {
        (ballot.count, rest) = (number::count(value), rest.onward(length + 1));
    }
    rest = rest.past("a vote|all my votes|all of my votes|my votes|my vote|a ballot|of|to|strongly|weakly|tentatively|reluctantly");
    let glued = glued(rest.word(0));
    let length = rest.opening("in favour of|in favor of|in favour|in favor").unwrap_or(1);
    ballot.option = match glued.map_or(rest.word(0), |(word, _)| word) {
        "for" | "yes" | "aye" | "yea" => "FOR",
        "in" if length > 1 => "FOR",
        "against" | "no" | "nay" => "AGAINST",
        "present" | "abstain" => "PRESENT",
        "deferential" | "def" => "DEFERENTIAL",
        "endorse" | "endorsing" => "ENDORSE",
        "denounce" | "denouncing" => "DENOUNCE",
        _ => return None,
    }
    .into();
    rest = rest.onward(length);
    if is(&ballot.option, "ENDORSE|DENOUNCE") {
        let end = (1..rest.len())
            .find(|at| is(rest.word(*at), "on|for|in|,|and") || count(rest.onward(*at)).is_some())
            .unwrap_or(rest.len());
        let voter = rest.until(end).short_of("'s vote|'s votes");
        ballot.voter = Some(name(Some(voter).filter(|voter| {
            is_name(voter)
                && !voter.opens("this|that|it|your|a|an")
                && (voter.len() < 3 || !voter.opens("the"))
        })?));
        rest = rest.onward(end).past("for");
    }
    if let Some((times, length)) = count(rest) {
        (ballot.count, rest) = (Some(times), rest.onward(length));
    }
    ballot.count = ballot.count.or(glued.map(|(_, count)| count));
    Some((ballot, rest))
}

/// The matters that a run names. `None` among them leaves the matter to the thread.
fn matters(run: &[Token], scene: Scene) -> Option<Vec<Option<String>>> {
    let pointers = "this|that|it|the|above|quoted|my|one|these|those|them|all|each|every|both|of|current|open|pending|everything|previous";
    if run.past(pointers).past(MATTERS).past("above|below").is_empty() {
        let quoted = scene.quoted_matters();
        let is_plural = run.has("these|those|them|all|each|every|both|everything|proposals");
        let points = run.has("these|those|them|above|quoted|both|below");
        return Some(match quoted.as_slice() {
            [_, ..] if is_plural && points => quoted.into_iter().map(Some).collect(),
            [] if run.past("both|of|them|the|open|proposals").is_empty() && run.opens("both") => {
                vec![Some("both".into())]
            }
            _ if is_plural => vec![Some(if points { run.written() } else { "all".into() })],
            [only] => vec![Some(only.clone())],
            _ => vec![None],
        });
    }
    let mut noun = "Proposal";
    let mut matters = Vec::new();
    for item in run.items() {
        let item =
            item.past("on|the agoran decision|the decision of|of whether to adopt|whether to adopt|to adopt|the decision to adopt|the decision on|the adoption of|the|my|both|each of|all of");
        noun = match item.word(0).trim_end_matches('s') {
            "cfj" => "CFJ",
            "dov" => "DoV",
            "proposal" => "Proposal",
            _ => noun,
        };
        match item.past(MATTERS).past("#|no .|number|titled|entitled|called|named") {
            // In `Proposal 7, "Tea"` the title only repeats the number.
            [title]
                if title.class == Class::Quote
                    && !matters.is_empty()
                    && !run.has("and")
                    && run.class(0) != Some(Class::Quote) => {}
            [title] if title.class == Class::Quote => matters.push(Some(name(&[*title]))),
            [id, title] if title.class == Class::Quote => {
                matters.push(Some(format!("{noun} {}", serial(id.word)?)))
            }
            numbers => matters.extend(range(numbers)?.map(|number| Some(format!("{noun} {number}")))),
        }
    }
    Some(matters).filter(|matters| !matters.is_empty())
}

fn serial(word: &str) -> Option<u64> {
    word.strip_prefix('p').unwrap_or(word).parse().ok()
}

/// "7", "7-9", "6001-04" or "7 through 9".
fn range(run: &[Token]) -> Option<std::ops::RangeInclusive<u64>> {
    let (first, last) = match run {
        [only] => only.word.split_once('-').unwrap_or((only.word, only.word)),
        [first, to, last] if is(to.word, "-|to|through|thru") => (first.word, last.word),
        _ => return None,
    };
    let (first, mut end) = (serial(first)?, serial(last)?);
    if end < first && last.len() < 4 {
        end += first - first % 10_u64.pow(last.len() as u32);
    }
    (end >= first && end - first < MOST_IN_RANGE).then_some(first..=end)
}

/// The ballots of a line with no "I vote". Unless `announced`, it must be unmistakable.
pub fn line(line: &[Token], scene: Scene, announced: bool) -> Option<Vec<Reading>> {
    let line = line.onward(sentence::bullet(line).min(usize::from(line.class(0) != Some(Class::Number))));
    let start = line.iter().take(16).position(|token| {
        is(
            glued(token.word).map_or(token.word, |(word, _)| word),
            "for|against|present|abstain|deferential|endorse|denounce",
        ) || announced && is(token.word, "yes|no|aye|nay")
    })?;
    if line.last_word() == ":" {
        return None;
    }
    let is_hedged = line.has("if|unless|or|otherwise")
        || line
            .iter()
            .any(|token| token.class == Class::Aside && token.inner_tokens().opens("if|unless|only"));
    let mut words: Vec<_> = line
        .iter()
        .copied()
        .filter(|token| token.class != Class::Aside || count(&token.inner_tokens()).is_some())
        .flat_map(|token| if token.class == Class::Aside { token.inner_tokens() } else { vec![token] })
        .collect();
    // In "7 FOR; 8 AGAINST" the semicolon starts no remark.
    for at in 0..words.len() {
        let goes_on = words.class(at + 1) == Some(Class::Number)
            || option(words.onward(at + 1)).is_some_and(|(_, rest)| rest.class(0) == Some(Class::Number));
        if let Some(mark) = words.get_mut(at).filter(|mark| mark.word == ";" && goes_on) {
            mark.word = ",";
        }
    }
    let option_at =
        words.iter().position(|token| Some(token.at) == line.get(start).map(|option| option.at))?;
    let is_capital = words
        .get(option_at)
        .is_some_and(|option| option.text.chars().filter(char::is_ascii_uppercase).count() >= 3);
    let ends_remark = |at: &usize| {
        (is_capital || announced) && words.word(*at) == "." || is(words.word(*at), "if|unless|or")
    };
    let end = (option_at + 1..words.len()).find(ends_remark).unwrap_or(words.len());
    words.truncate(option_at + remark::start(words.between(option_at, end)).unwrap_or(end - option_at));
    let words = remark::without_fillers(&words);
    let is_under_matter = scene.follows_matter();
    let is_short = option_at == 0 && words.len() == line.trimmed().len()
        || words.class(0) == Some(Class::Number)
        || words.opens(MATTERS);
    if !(announced
        || is_capital
        || is_under_matter && is_short && option(words).is_none_or(|(_, rest)| rest.is_empty()))
    {
        return None;
    }
    let scene = scene.under_line();
    let listed = || {
        ballot(&[words.until(1), words.onward(option_at)].concat(), scene, false)
            .filter(|_| announced && words.class(0) == Some(Class::Number))
    };
    let each = || {
        words
            .items()
            .into_iter()
            .map(|item| ballot(item, scene, false))
            .collect::<Option<Vec<_>>>()
            .map(|acts| acts.concat())
    };
    let mut acts = ballot(words, scene, false).or_else(each).or_else(listed)?;
    share_matter(&mut acts);
    for act in &mut acts {
        act.text = line.abridged();
        act.doubt = is_hedged.then(|| "the ballot is conditional".into());
    }
    Some(acts)
}

/// The matter that a quoted line of a distribution names: "6007 O 1 Ada Tea", "ID: 6007", "Proposal 7 ...".
pub fn matter_in(line: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    let first = words.next()?;
    let labelled =
        ["proposal", "id:", "cfj", "dov"].iter().position(|label| first.eq_ignore_ascii_case(label));
    let id = if labelled.is_some() { words.next()?.trim_start_matches('#') } else { first };
    let digits = id.trim_end_matches(|c: char| !c.is_ascii_digit());
    let is_row = id.len() - digits.len() <= 1
        && !id.ends_with(['.', ')', ','])
        && (digits.len() > 3
            || line.trim().contains("  ")
            || words.next().is_some_and(|next| !next.starts_with(char::is_lowercase)));
    let noun = labelled
        .and_then(|label| ["Proposal", "Proposal", "CFJ", "DoV"].get(label).copied())
        .unwrap_or("Proposal");
    Some(format!("{noun} {}", digits.parse::<u32>().ok()?)).filter(|_| labelled.is_some() || is_row)
}
