//! Takes one verb phrase against the shared forms and a game's patterns.

use super::accounting;
use super::remark;
use crate::reading::engine::lexicon::{Lexicon, Sense};
use crate::reading::engine::shape::Fit;
use crate::reading::english::{lots, number, payment, words};
use crate::reading::model::Trace;
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Prepared, Token};

/// No pattern is tried on more tokens than this.
const LONGEST: usize = 120;

/// The acts that a phrase performs: none if it fits nothing, several if it holds a list.
pub fn acts<'a>(run: &[Token<'a>], lexicon: &'a Lexicon) -> Vec<Reading> {
    let run = run.until(remark::start(run).filter(|_| run.len() > LONGEST).unwrap_or(run.len())).trimmed();
    if run.len() > LONGEST {
        return Vec::new();
    }
    let found = |ending: &[Token<'a>], mut acts: Vec<Reading>| {
        accounting::set_aside(&mut acts, "remark", run.onward(ending.len()), lexicon);
        Some(acts).filter(|acts| !acts.is_empty())
    };
    let exact = |ending: &[Token<'a>], fit| found(ending, repeated(ending, lexicon, fit));
    let is_simple = remark::start(run).is_none() && !run.has("for");
    let bare = remark::without_fillers(run);
    // "Bo back" could be a name, so both are offered.
    let also = without_particle(bare, lexicon).filter(|_| is_simple);
    is_simple
        .then(|| exact(bare, Fit::Strict))
        .flatten()
        .map(|mut acts| {
            acts.iter_mut()
                .zip(also.into_iter().flatten())
                .for_each(|(act, other)| drop(act.parses.splice(..0, other.parses)));
            acts
        })
        .or_else(|| {
            let is_gift = run.opens("$giving|revoke") || run.opens("create") && run.has("possession");
            let endings = remark::endings(run, is_gift && !payment::has_purpose(run, lexicon));
            let is_loose_gift =
                |run: &[Token]| run.opens("$giving|revoke") && !run.opens("award|grant") && run.has("for");
            let mut plain = endings.iter().filter(|ending| !is_loose_gift(ending) || endings.len() < 2);
            let declared = || endings.iter().find(|ending| !lexicon.senses(ending, Fit::Strict).is_empty());
            declared()
                .and_then(|ending| exact(ending, Fit::Strict))
                .or_else(|| {
                    plain
                        .clone()
                        .filter(|ending| !has_motive(ending))
                        .find_map(|ending| exact(ending, Fit::Strict))
                })
                .or_else(|| plain.find_map(|ending| found(ending, elided(ending, lexicon)?)))
                .or_else(|| endings.iter().find_map(|ending| exact(ending, Fit::Strict)))
                .or_else(|| {
                    endings.iter().find_map(|ending| found(ending, without_particle(ending, lexicon)?))
                })
                .or_else(|| found(remark::core(run), by_means(remark::core(run), lexicon)?))
                .or_else(|| {
                    // What follows a comma is then accounted for, and not taken into a name.
                    let (own, _) = run.around(",").filter(|(_, rest)| remark::is_clause(rest))?;
                    exact(remark::without_fillers(own), Fit::Strict)
                })
                .or_else(|| endings.iter().rev().find_map(|ending| exact(ending, Fit::Loose)))
        })
        .unwrap_or_default()
}

fn has_motive(run: &[Token]) -> bool {
    remark::core(run).len() < remark::without_fillers(run).len()
}

/// What a game's own patterns make of a phrase.
pub fn declared(run: &[Token], lexicon: &Lexicon) -> Vec<Reading> {
    if run.len() > LONGEST || lexicon.starting(run.word(0)).next().is_none() {
        return Vec::new();
    }
    let found = remark::endings(run, false).into_iter().map(|ending| {
        let mut acts = readings(ending, in_nomic(ending, lexicon, |run| lexicon.senses(run, Fit::Strict)));
        accounting::set_aside(&mut acts, "remark", run.onward(ending.len()), lexicon);
        acts
    });
    found.into_iter().find(|acts| !acts.is_empty()).unwrap_or_default()
}

/// A phrase with any "N times".
fn repeated<'a>(run: &[Token<'a>], lexicon: &'a Lexicon, fit: Fit) -> Vec<Reading> {
    let once = |run: &[Token<'a>]| readings(run, in_nomic(run, lexicon, |run| senses(run, lexicon, fit)));
    let Some((index, times, length)) = (1..run.len()).find_map(|index| {
        let tail = run.onward(index);
        let closing = number::multiplier(tail).filter(|(_, length)| {
            *length == tail.len()
                && lots::parse(run.onward(1), lexicon).is_none_or(|_| !run.opens("destroy|burn|create"))
                && !run.opens("$giving")
        });
        number::times(tail).or(closing).map(|(times, length)| (index, times, length))
    }) else {
        return once(run);
    };
    // In "north twice and east", the count is not the whole list's.
    if run.has("and|then")
        && lexicon.is_verb(run.word(0))
        && !run.opens("$paying")
        && !run.has("$by-paying|using|with|for|from")
    {
        return Vec::new();
    }
    let rest = [run.until(index).short_of(","), run.onward(index + length)].concat();
    let mut acts = once(rest.trimmed());
    for act in &mut acts {
        act.times = Some(times.saturating_mul(act.times.unwrap_or(1))).filter(|times| *times != 1);
    }
    acts
}

fn in_nomic<'a>(
    run: &[Token<'a>],
    lexicon: &Lexicon,
    senses: impl Fn(&[Token<'a>]) -> Vec<Sense>,
) -> Vec<Sense> {
    if let Some((rest, nomic)) = lexicon.nomic(run) {
        let mut senses = senses(rest);
        for parse in senses.iter_mut().flat_map(|sense| &mut sense.items) {
            parse.nomic = Some(nomic.into());
        }
        if !senses.is_empty() {
            return senses;
        }
    }
    senses(run)
}

fn unpaid(run: &[Token], lexicon: &Lexicon, fit: Fit) -> Vec<Sense> {
    lexicon.shared_senses(run, fit).into_iter().chain(lexicon.senses(run, fit)).collect()
}

fn senses<'a>(run: &[Token<'a>], lexicon: &'a Lexicon, fit: Fit) -> Vec<Sense> {
    let mut paid = Vec::new();
    let purchase = payment::purchase(run, lexicon);
    for (purchase, purpose) in
        purchase.iter().flat_map(|purchase| purchase.purposes.iter().map(move |purpose| (purchase, purpose)))
    {
        let mut bought = unpaid(purpose, lexicon, fit);
        let [whole, by_item] = several_gifts(purpose, lexicon);
        bought.extend(whole.filter(|_| bought.is_empty() || purpose.opens("give")));
        bought.extend(by_item);
        // A price that buys a list buys it once, and "give X for Y" is no purchase.
        bought.retain(|sense| {
            sense.items.len() == 1 && (purchase.kind.is_some() || sense.kind != Kind::Transfer)
        });
        for sense in &mut bought {
            sense.kind = purchase.kind.unwrap_or(sense.kind);
            sense.rules.extend_from_slice(&purchase.rules);
            for parse in &mut sense.items {
                parse.slots.extend(purchase.price.clone().map(|price| ("payment".into(), price)));
            }
        }
        paid.extend(bought);
    }
    let declared = lexicon.senses(run, fit);
    if !paid.is_empty() || payment::has_purpose(run, lexicon) {
        // A pattern that spells out the price has the better claim than the same verb with a price added.
        let verb = |sense: &Sense| sense.items.first().map(|parse| parse.verb.clone());
        let spells_out = |own: &&Sense| {
            let mut slots = own.items.iter().flat_map(|parse| parse.slots.values());
            slots.all(|words| !Prepared::new(words).tokens().opens("$by-paying"))
        };
        let is_outdone =
            |sense: &Sense| declared.iter().filter(spells_out).any(|own| verb(own) == verb(sense));
        paid.retain(|sense| fit == Fit::Loose || !is_outdone(sense));
        paid.extend(declared);
        return paid;
    }
    let senses = lexicon.shared_senses(run, fit).into_iter();
    if declared.is_empty() {
        senses.map(|sense| by_lot(sense, lexicon)).collect()
    } else {
        senses.chain(declared).collect()
    }
}

/// "give Bo an X and Cy a Y", bought together, as one creation with an owner for each item.
/// "give Bo Ticket 1 and Cy Ticket 2" also reads as one list of assets, so both ways are offered.
fn several_gifts<'a>(purpose: &[Token<'a>], lexicon: &'a Lexicon) -> [Option<Sense>; 2] {
    let Some(list) = purpose.after("create|award|grant|give") else { return [None, None] };
    let whole = [&[Token::implied("award")], list].concat();
    let (as_one, by_item) = (readings(&whole, unpaid(&whole, lexicon, Fit::Strict)), elided(&whole, lexicon));
    if as_one.is_empty() {
        return [by_item.and_then(|acts| creation(&acts, false, lexicon)), None];
    }
    let names_owners = !purpose.opens("create");
    [
        creation(&as_one, false, lexicon),
        by_item.filter(|_| names_owners).and_then(|acts| creation(&acts, true, lexicon)),
    ]
}

fn creation(acts: &[Reading], each_has_recipient: bool, lexicon: &Lexicon) -> Option<Sense> {
    let mut what = Vec::new();
    for act in acts {
        let fits = |parse: &&Parse| {
            parse.verb == "@create" && (!each_has_recipient || parse.slots.contains_key("to"))
        };
        let parse = act.parses.iter().find(fits)?;
        for mut lot in lots::lots(parse.slots.get("what")?, lexicon)? {
            lot.owner = lot.owner.or(parse.slots.get("to").cloned());
            what.push(lots::written(&lot));
        }
    }
    let parse = Parse {
        verb: "@create".into(),
        slots: [("what".into(), what.join(", "))].into(),
        ..Parse::default()
    };
    Some(Sense { kind: Kind::Create, items: vec![parse], times: None, rules: Vec::new() })
}

/// Each asset of an unpaid list works or fails alone.
fn by_lot(mut sense: Sense, lexicon: &Lexicon) -> Sense {
    let split = |parse: Parse| match parse.slots.get("what").and_then(|what| lots::lots(what, lexicon)) {
        Some(lots) if lots.len() > 1 => {
            let with_lot = |lot| {
                let mut parse = parse.clone();
                parse.slots.insert("what".into(), lots::written(lot));
                parse
            };
            lots.iter().map(with_lot).collect()
        }
        _ => vec![parse],
    };
    sense.items = sense.items.into_iter().flat_map(split).collect();
    sense
}

/// One reading for each item. Senses that disagree with the first on the number of acts are left out.
pub fn readings(run: &[Token], senses: Vec<Sense>) -> Vec<Reading> {
    let Some(first) =
        senses.iter().max_by_key(|sense| (sense.times.is_some(), std::cmp::Reverse(sense.items.len())))
    else {
        return Vec::new();
    };
    let (count, times) = (first.items.len(), first.times);
    let agreeing: Vec<_> =
        senses.iter().filter(|sense| sense.items.len() == count && sense.times == times).collect();
    let kind = agreeing.first().map_or(Kind::Other, |sense| sense.kind);
    let reading = |index: usize| {
        let mut parses: Vec<Parse> = Vec::new();
        for parse in agreeing.iter().filter_map(|sense| sense.items.get(index)) {
            if !parses.contains(parse) {
                parses.push(parse.clone());
            }
        }
        let kind = parses.first().map_or(kind, |parse| refined(kind, parse, run));
        let mut trace = Trace::default();
        agreeing.iter().for_each(|sense| trace.fired(&sense.rules));
        Reading {
            phrase: run.abridged(),
            kind,
            parses,
            trace,
            times: times.filter(|times| *times != 1),
            ..Reading::default()
        }
    };
    (0..count).map(reading).collect()
}

/// The kind that a form's slots show it to be: to flip one's Activity is to go on hold or come off it.
fn refined(kind: Kind, parse: &Parse, run: &[Token]) -> Kind {
    let slot = |name: &str| parse.slots.get(name).map(|value| value.to_lowercase()).unwrap_or_default();
    let mentions = |name: &str, nouns| {
        let value = slot(name);
        let source = Prepared::new(&value);
        let tokens = source.tokens();
        tokens.before(nouns).is_some() || tokens.until(4).has("patent title|the title|power of attorney")
    };
    match (kind, slot("switch").as_str(), slot("value").as_str()) {
        (Kind::Flip, "activity", _) => Kind::Activity,
        (Kind::Flip, "citizenship" | "registration", "registered") => Kind::Register,
        (Kind::Flip, "citizenship" | "registration", "unregistered") => Kind::Deregister,
        (Kind::Flip, ..)
            if !run.opens("flip") && !run.has("at|from") && mentions("switch", "$not-switches") =>
        {
            Kind::Other
        }
        (Kind::Create, ..) if mentions("what", "it|them|one") => Kind::Other,
        (Kind::Join | Kind::Leave, ..)
            if mentions("group", "election|race|auction|office|case|panel|discussion|list") =>
        {
            Kind::Other
        }
        (Kind::Create | Kind::Destroy | Kind::Transfer, ..) if mentions("what", "$not-assets") => Kind::Other,
        _ => kind,
    }
}

/// A list whose later items borrow the first one's verb: "give Bo 1 Coin and Cy 2 Coins".
fn elided<'a>(run: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Reading>> {
    let items: Vec<_> = run.items().into_iter().flat_map(|item| paired(item, lexicon)).collect();
    let (first, _) = items.split_first().filter(|(_, others)| !others.is_empty())?;
    // Two items with only a comma between them may say one thing twice: "move north, to (3, 4)".
    let is_counted = |item: &&[Token]| item.iter().any(|token| number::whole(&[*token]).is_some());
    let is_apposition =
        items.len() == 2 && !run.has("and|then") && !run.opens("$giving") && !items.iter().all(is_counted);
    // "keep the change" gives nothing to anyone.
    let is_remark = |item: &&[Token]| {
        remark::is_participle(item)
            || run.opens("destroy|burn|create") && lots::is_no_noun(item, lexicon)
            || item
                .first()
                .is_some_and(|first| words::is_plain_talk(first.text) && !lexicon.is_value(first.word))
    };
    // In "2 Coins each to Bo and Cy, and 1 to Di", Cy is no asset.
    let has_shared_gift = first.has("each|apiece") && items.iter().skip(1).any(|item| !is_counted(item));
    if is_apposition
        || has_shared_gift
        || items.iter().skip(1).any(is_remark)
        || payment::has_purpose(run, lexicon)
        || (run.opens("join|leave|agree|consent") && !items.iter().skip(1).all(|item| item.opens("the")))
    {
        return None;
    }
    // "move to A, then B" and "use my Scimitar on Bo and Cy" borrow more than the verb.
    let linked = first.iter().rposition(|token| is(token.word, "to|on|at")).filter(|_| !run.opens("$giving"));
    let mut acts = Vec::new();
    let mut pending: Vec<Token<'a>> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        pending.extend((!pending.is_empty()).then(|| Token::implied("and")));
        pending.extend(remark::without_fillers(item));
        let heads =
            if acts.is_empty() { [Some(0), None, None] } else { [Some(1), linked, linked.map(|at| at + 1)] };
        let found = heads
            .into_iter()
            .flatten()
            .map(|length| repeated(&[first.until(length), &pending].concat(), lexicon, Fit::Strict));
        match found.into_iter().find(|found| !found.is_empty()) {
            Some(found) => {
                acts.extend(found);
                pending.clear();
            }
            // Only a list of assets may run on into the next item.
            None if run.opens("$giving") && index + 1 < items.len() && pending.len() < 24 => {}
            None => return None,
        }
    }
    Some(acts)
}

/// "move north 1 east 2" as the two items that it would be with a comma.
fn paired<'s, 'a>(item: &'s [Token<'a>], lexicon: &Lexicon) -> Vec<&'s [Token<'a>]> {
    let (verb, pairs) = item.split_at(item.len() % 2);
    let is_pair = |pair: &[Token]| {
        pair.iter().filter(|token| lexicon.is_value(token.word)).count() == 1
            && pair.iter().any(|token| number::whole(&[*token]).is_some())
    };
    if pairs.len() < 4 || !pairs.chunks(2).all(is_pair) {
        return vec![item];
    }
    [item.until(verb.len() + 2)].into_iter().chain(pairs.onward(2).chunks(2)).collect()
}

/// A game's own act with a word that only colours it: "hit Bo back", "run away north".
fn without_particle(run: &[Token], lexicon: &Lexicon) -> Option<Vec<Reading>> {
    let at = [1, run.len().checked_sub(1)?].into_iter().find(|at| is(run.word(*at), "$particles"))?;
    let mut acts = readings(run, lexicon.senses(&[run.until(at), run.onward(at + 1)].concat(), Fit::Strict));
    acts.iter_mut().for_each(|act| act.trace.harmless.push(run.word(at).into()));
    Some(acts).filter(|acts| !acts.is_empty())
}

/// "celebrate by moving north" moves north.
fn by_means<'a>(run: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Reading>> {
    let (end, means) = run.around("by")?;
    let verb = lexicon
        .plain_form(means.word(0))
        .filter(|verb| !is(verb, "$paying") && !lexicon.is_verb(end.word(0)))?;
    let acts = repeated(&[&[Token::implied(verb)], means.onward(1)].concat(), lexicon, Fit::Strict);
    Some(acts).filter(|acts| !acts.is_empty())
}
