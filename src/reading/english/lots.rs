//! Lists of assets: "two of Bo's Lotto Tickets numbered 101 and a Draft Card".

use super::number;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::rules::VALUE;
use crate::reading::engine::shape::{is_name, name, possessor};
use crate::reading::model::{Lot, Quantity};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token, unglued};

/// Starts the name of an asset whose kind is left to the game.
pub const ANY: &str = "any ";

/// The items of a slot of assets.
pub fn lots(text: &str, lexicon: &Lexicon) -> Option<Vec<Lot>> {
    parse(&Prepared::new(text).tokens(), lexicon)
}

/// A list in a game's own shorthand, such as a chord.
fn shorthand(run: &[Token], lexicon: &Lexicon) -> Option<Vec<Lot>> {
    let read = |run: &[Token]| lexicon.read("shorthand", run).filter(|found| !found.is_tied);
    let found = read(run).or_else(|| {
        read(
            Some(unglued(run, |piece| piece.word.len() < 3))
                .filter(|pieces| pieces.len() > run.len())?
                .as_slice(),
        )
    })?;
    let lots = found.records.iter().flat_map(|record| {
        let quantity = Quantity::Count(record.number("count").unwrap_or(1.0));
        record.get("asset").unwrap_or_default().split(", ").map(move |asset| Lot {
            quantity,
            asset: asset.into(),
            owner: None,
        })
    });
    Some(lots.collect())
}

/// Puts brackets that specify the words before them in their place: "2 Notes (C and E)". False if they list another number.
pub fn specify<'a>(run: &mut Vec<Token<'a>>, brackets: &[Token<'a>], lexicon: &Lexicon) -> Option<bool> {
    let [.., count, noun] = *run.as_slice() else { return None };
    if lexicon.is_noun(noun.word)
        && serial(brackets).is_some()
        && run.until(run.len() - 1).onward(run.len().saturating_sub(3)).has("a|an")
    {
        run.extend([Token::implied("numbered")].iter().chain(brackets.past("$numbering")));
        return Some(true);
    }
    let (count, named) = (number::whole(&[count])?, [brackets, &[noun]].concat());
    // "7 Gnomes (4 Water, 3 Earth)".
    let kinds = brackets.items();
    let share = |kind: &&[Token]| {
        number::whole(kind.until(1)).filter(|_| kind.len() == 2 && !lexicon.is_noun(kind.word(1)))
    };
    if kinds.len() > 1
        && lexicon.is_noun(noun.word)
        && kinds.iter().map(share).sum::<Option<f64>>() == Some(count)
    {
        run.truncate(run.len() - 2);
        let lots: Vec<_> = kinds.iter().map(|kind| [kind, &[noun][..]].concat()).collect();
        run.extend(lots.join(&Token::implied("and")));
        return Some(true);
    }
    let counted = |lot: &Lot| if let Quantity::Count(count) = lot.quantity { count } else { 1.0 };
    let replaced = match shorthand(&named, lexicon).or_else(|| shorthand(brackets, lexicon)) {
        Some(lots) if lots.iter().map(counted).sum::<f64>() != count => return Some(false),
        Some(_) => 2,
        None => lexicon.fits("asset-name", &named).then_some(1)?,
    };
    run.truncate(run.len() - replaced);
    run.extend(if lexicon.fits("shorthand", brackets) { brackets } else { &named });
    Some(true)
}

pub fn parse(run: &[Token], lexicon: &Lexicon) -> Option<Vec<Lot>> {
    if is(run.last_word(), "and|plus|then") || run.opens("and|plus|then") {
        return None;
    }
    if let Some(lots) = shorthand(run, lexicon) {
        return Some(lots);
    }
    let mut lots: Vec<Lot> = Vec::new();
    let (mut items, mut noun) = (run.items().into_iter().peekable(), None::<String>);
    while let Some(item) = items.next() {
        // In "5 Coins, nice one" there is no list.
        let is_talk = is_bare(item) && !run.has("and|plus") || is_no_noun(item, lexicon);
        if is_talk && !lots.is_empty() && is_counted(run) {
            return None;
        }
        let (item, mut holder) = split_holder(item);
        // "A and B, all for Bo".
        if holder.is_some() && item.len() == 1 && item.opens("all|both") && !lots.is_empty() {
            lots.iter_mut().filter(|lot| lot.owner.is_none()).for_each(|lot| lot.owner.clone_from(&holder));
            continue;
        }
        let (mut lot, number) = more_of(noun.as_deref(), item).or_else(|| single(item, lexicon))?;
        noun = number.map(|_| lot.asset.clone());
        let mut numbers = Vec::from_iter(number);
        while holder.is_none()
            && !numbers.is_empty()
            && let Some((next, next_holder)) = items.peek().map(|next| split_holder(next))
            && let Some(number) = serial(next)
        {
            numbers.push(number);
            holder = next_holder;
            items.next();
        }
        if numbers.len() > 1 {
            let is_one_each =
                [Quantity::Unstated, Quantity::Count(numbers.len() as f64)].contains(&lot.quantity);
            lot.quantity = if is_one_each {
                Quantity::Count(1.0)
            } else {
                Some(lot.quantity).filter(|q| *q == Quantity::All)?
            };
        }
        lots.extend(
            numbers.iter().map(|number| Lot { asset: format!("{} {number}", lot.asset), ..lot.clone() }),
        );
        lots.extend(numbers.is_empty().then_some(lot));
        // "A and B for Bo" gives both to Bo.
        for lot in lots.iter_mut().rev().take_while(|lot| holder.is_some() && lot.owner.is_none()) {
            lot.owner.clone_from(&holder);
        }
    }
    Some(lots).filter(|lots| !lots.is_empty())
}

fn is_bare(item: &[Token]) -> bool {
    !is_counted(item) && item.iter().all(|word| word.class == Class::Word && word.text == word.word)
}

/// Whether a later item of a list may as well be a verb: "my Coins and scarper".
pub fn is_no_noun(item: &[Token], lexicon: &Lexicon) -> bool {
    is_bare(item) && !item.last_word().ends_with('s') && !lexicon.is_noun(item.last_word())
}

/// Whether a run starts as a quantity of something does.
pub fn is_counted(run: &[Token]) -> bool {
    quantity(run).0 != Quantity::Unstated
        || run.opens("any")
        || glued(run).is_some()
        || run.opens("the|this|that|these|those")
        || run.opens("$possessives")
}

/// "Lotto Ticket 101", which needs no article.
pub fn is_one_by_number(run: &[Token], lexicon: &Lexicon) -> bool {
    let is_numbered = |(lot, number): (Lot, Option<&str>)| number.is_some() && lot.owner.is_none();
    run.len() <= 5
        && !is_counted(run)
        && run.items().len() == 1
        && single(run, lexicon).is_some_and(is_numbered)
}

pub fn quantity<'s, 'a>(run: &'s [Token<'a>]) -> (Quantity, &'s [Token<'a>]) {
    let run = run.past("$before-amount");
    let is_emphasis = |rest: &&[Token]| number::leading(rest).is_some() && !rest.opens("a");
    let run = run.after("an extra|an additional|a further|another|all").filter(is_emphasis).unwrap_or(run);
    let counted = |count: f64, length: usize| {
        (
            Quantity::Count(count),
            run.onward(
                length
                    + usize::from(
                        run.get(length).is_some_and(|next| next.text == "x")
                            && !run.onward(length + 1).opens("point|points"),
                    ),
            )
            .past("more|of"),
        )
    };
    if let Some(rest) = run.after("$all-of") {
        (Quantity::All, rest.past("of"))
    } else if run.opens("everything") {
        (Quantity::All, run)
    } else if let Some((count, length)) = number::multiplier(run).filter(|_| run.word(0) != "x") {
        counted(count as f64, length)
    } else if let Some((count, length)) = number::leading(run) {
        counted(count, length)
    } else if let Some(length) = run.opening("both|a pair") {
        counted(2.0, length)
    } else if let Some(length) = run.opening("a single|a second|a|an|another") {
        counted(1.0, length)
    } else {
        (Quantity::Unstated, run)
    }
}

/// Splits off "for Bo" or "in Bo's possession".
fn split_holder<'s, 'a>(item: &'s [Token<'a>]) -> (&'s [Token<'a>], Option<String>) {
    if let Some(rest) =
        item.before("that i own|that i have|that i hold|i own|i have|i hold|i possess|of mine|of my own")
    {
        return (rest, Some("my".into()));
    }
    let holder = |index: usize| {
        let tail = item.onward(index);
        if let Some(who) =
            tail.after("in the possession of|in possession of|owned by|held by|belonging to|for")
        {
            return (is_name(who) && !tail.opens("$numbering") && rule_number(who).is_none())
                .then(|| name(who));
        }
        possessor(tail.after("in|from")?)
            .filter(|(_, rest)| rest.len() == 1 && rest.opens("possession|possesion|hand"))
            .map(|(who, _)| who)
    };
    (1..item.len()).find_map(|index| Some((item.until(index), Some(holder(index)?)))).unwrap_or((item, None))
}

/// "101" or "R101".
fn rule_number<'a>(run: &[Token<'a>]) -> Option<&'a str> {
    let digits = run.word(0).strip_prefix('r').unwrap_or(run.word(0));
    (run.len() == 1 && !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some(digits)
}

fn serial<'a>(run: &[Token<'a>]) -> Option<&'a str> {
    rule_number(run.past("$numbering").past("for"))
}

/// "Two numbered 102", after an item that gave the noun.
fn more_of<'a>(noun: Option<&str>, item: &[Token<'a>]) -> Option<(Lot, Option<&'a str>)> {
    let (quantity, rest) = quantity(item);
    let number = serial(rest).filter(|_| rest.opens("$numbering") && quantity != Quantity::Unstated)?;
    Some((Lot { quantity, asset: noun?.into(), owner: None }, Some(number)))
}

/// One item, and the number on it.
fn single<'a>(item: &[Token<'a>], lexicon: &Lexicon) -> Option<(Lot, Option<&'a str>)> {
    if let Some((count, unit)) = glued(item) {
        return Some((Lot { quantity: Quantity::Count(count), asset: unit.into(), owner: None }, None));
    }
    if let Some(rest) = item.after("any").filter(|rest| !rest.opens("any")) {
        // "any Gnomes" does not say how many.
        let (lot, number) = single(rest.past("of"), lexicon)
            .filter(|(lot, _)| lot.quantity != Quantity::Unstated || !lot.asset.ends_with('s'))?;
        return Some((Lot { asset: format!("{ANY}{}", lot.asset), ..lot }, number));
    }
    let (mut quantity, rest) = quantity(item);
    let (owner, rest) = possessor(rest).map_or((None, rest), |(owner, rest)| (Some(owner), rest));
    let mut rest = rest.past("the|these|those|this|that|new|remaining|last|spare|free");
    let mut number = None;
    if let Some((count, length)) = number::leading(rest).filter(|(_, length)| *length < rest.len()) {
        // "my two Notes" counts them, but "a 101 Ticket" and "two 101 Tickets" number them.
        match quantity {
            Quantity::Count(_) if item.opens("a|an|one|two|three|four|five") => {
                number = Some(rule_number(rest.until(length))?)
            }
            Quantity::Count(_) if !item.opens("both") => return None,
            Quantity::Count(both) if count != both => number = Some(rule_number(rest.until(length))?),
            _ => quantity = Quantity::Count(count),
        }
        rest = rest.onward(length);
    }
    for index in 1..rest.len() {
        if let Some((count, length)) = number::multiplier(rest.onward(index))
            && index + length == rest.len()
            && quantity == Quantity::Unstated
        {
            (quantity, rest) = (Quantity::Count(count as f64), rest.until(index));
        }
    }
    if let Some((index, found)) = (1..rest.len()).find_map(|index| Some((index, serial(rest.onward(index))?)))
    {
        (rest, number) = (rest.until(index), Some(found));
    }
    let noun = rest.short_of("of my own type|of my type|of eir own type|of eir type");
    let is_noun = is_name(noun)
        && rest.class(0) != Some(Class::Number)
        && !noun.onward(1).has("an|the|my|each|twice|times|another")
        && !is_vague(rest)
        && !has_inner_count(rest);
    let asset = lexicon
        .read("asset-name", rest)
        .and_then(|found| found.get(VALUE).map(String::from))
        .unwrap_or_else(|| name(rest));
    (is_noun && !asset.is_empty()).then_some((Lot { quantity, asset, owner }, number))
}

/// "5zm".
fn glued<'a>(item: &[Token<'a>]) -> Option<(f64, &'a str)> {
    let [only] = item else { return None };
    let (digits, unit) = only.text.split_at_checked(only.text.find(char::is_alphabetic)?)?;
    Some((digits.parse().ok()?, unit)).filter(|_| unit.len() > 1 && unit.chars().all(char::is_alphabetic))
}

/// Whether a run leaves its quantity to be worked out.
pub fn is_vague(run: &[Token]) -> bool {
    run.opens("myself|me") || Lexicon::plain().fits("vague", run)
}

/// "Cy 2 coins" and "Bo a Coin" are a person and a lot, not one asset.
pub fn has_inner_count(noun: &[Token]) -> bool {
    (1..noun.len().saturating_sub(1)).any(|at| {
        let is_count = |word: &Token| word.text == word.word && number::whole(&[*word]).is_some();
        noun.get(at).is_some_and(is_count) && noun.class(at + 1) == Some(Class::Word)
            || noun.get(at).is_some_and(|word| word.text == "a")
    })
}

/// A lot in words that `lots` reads back.
pub fn written(lot: &Lot) -> String {
    let quantity = match lot.quantity {
        Quantity::Count(count) => format!("{count} "),
        Quantity::All => "all ".into(),
        Quantity::Unstated => String::new(),
    };
    let holder = match &lot.owner {
        Some(owner) if is(owner, "$possessives") => format!(" in {owner} possession"),
        Some(owner) => format!(" in the possession of {owner}"),
        None => String::new(),
    };
    format!("{quantity}{}{holder}", lot.asset)
}
