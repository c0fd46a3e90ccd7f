//! Paying for an act: "destroy X to DO", "DO by spending X", "buy Y for X".

use super::{lots, words};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::shape::Fit;
use crate::reading::model::{Kind, Quantity};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

pub const PAYING: &str =
    "destroy|spend|pay|expend|sacrifice|burn|use up|use|trade in|trade|exchange|convert|play|discard";
pub const BY_PAYING: &str = "by destroying|by spending|by paying|by expending|by sacrificing|by burning|by using|\
    destroying|spending|paying with|paying|sacrificing|using|at a cost of|at the cost of|for a fee of|in exchange for|with|for|from|out of";

pub const BY_FEE: &str = "by paying|by spending|by destroying|for a fee";

const PERIODS: &str = "hour|hours|day|days|week|weeks|fortnight|month|months|year|years|while";
const GETTING: &str = "get|gain|obtain|receive|make|earn";

/// One way to divide a phrase into a price and what it buys.
pub struct Purchase<'a> {
    pub kind: Option<Kind>,
    /// Absent for "a fee".
    pub price: Option<String>,
    pub purpose: Vec<Token<'a>>,
}

pub fn purchases<'a>(run: &[Token<'a>], lexicon: &'a Lexicon) -> Vec<Purchase<'a>> {
    let mut purchases = Vec::new();
    if let Some(rest) = run.after(PAYING) {
        let kind = Some(match run.word(0) {
            "destroy" | "burn" => Kind::Destroy,
            "spend" | "pay" | "expend" | "sacrifice" => Kind::Spend,
            _ => Kind::Other,
        });
        for index in 1..rest.len() {
            if let Some(purpose) = purpose(rest.onward(index), lexicon)
                && let Some(price) = price(rest.until(index))
            {
                purchases.extend(with_creation(purpose, lexicon).into_iter().map(|purpose| Purchase {
                    kind,
                    price: price.clone(),
                    purpose,
                }));
                break;
            }
        }
        if !purchases.is_empty() || !run.opens("pay") && !run.has(BY_FEE) {
            return purchases;
        }
    }
    for index in 1..run.len() {
        if let Some(paid) = run.onward(index).after(BY_PAYING)
            && (lots::is_counted(paid)
                || !run.onward(index).opens("with|for|from")
                || lots::parse(paid).is_some_and(|lots| lots.len() > 2))
            && !(run.onward(index).opens("for|from|with|using")
                && paid
                    .past("the|my")
                    .opens("name|nickname|nick|number|numbers|message|note|title|text|power"))
            && !(run.onward(index).opens("for|from") && paid.opens("the|my|eir|his|her|their|this|that"))
            && !(run.onward(index).opens("for") && is(paid.last_word(), PERIODS))
            && let Some(price) = price(paid)
        {
            let purpose = run.until(index).short_of(",|by").to_vec();
            purchases.push(Purchase { kind: None, price, purpose });
            break;
        }
    }
    purchases
}

fn price(run: &[Token]) -> Option<Option<String>> {
    let run = run.short_of(",|as a set|as set|as a fee|as payment");
    match run
        .after("a fee of|the fee of|the required fee of|a fee|the fee|the required fee|the price|the cost")
    {
        Some([]) => Some(None),
        Some(amount) => lots::parse(amount).map(|_| Some(amount.written())),
        None => lots::parse(run).map(|_| Some(run.written())),
    }
}

/// A purpose as written, and "gain a Sword" also as "create a Sword" unless the game has its own sense for it.
fn with_creation<'a>(purpose: Vec<Token<'a>>, lexicon: &Lexicon) -> Vec<Vec<Token<'a>>> {
    let is_new = |goods: &&[Token]| lots::is_counted(goods) && !goods.opens("the|this|my");
    let goods =
        purpose.after(GETTING).filter(is_new).filter(|_| lexicon.senses(&purpose, Fit::Strict).is_empty());
    let creation = goods.map(|goods| [&[Token::implied("create")], goods].concat());
    creation.into_iter().chain([purpose]).collect()
}

/// The act in "to create X", ", creating X" or "for an X".
fn purpose<'a>(tail: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Token<'a>>> {
    let with_verb = |verb: &'a str, rest: &[Token<'a>]| Some([&[Token::implied(verb)], rest].concat());
    if let Some(rest) = tail.after("in order to|so as to|to|and thereby|and thus|and") {
        let rest = rest.past("thereby|thus|also");
        return (lexicon.is_verb(rest.word(0)) || rest.opens(GETTING)).then(|| rest.to_vec());
    }
    if let Some(rest) = tail.after(", thereby|, thus|thereby|,") {
        return with_verb(lexicon.plain_form(rest.word(0))?, rest.onward(1));
    }
    let goods = tail.after("in exchange for|for|on|into")?;
    with_verb("create", goods).filter(|_| goods.len() > 1 && lots::quantity(goods).0 != Quantity::Unstated)
}

/// Whether a phrase gives something up for a stated end, understood or not.
pub fn has_purpose(run: &[Token]) -> bool {
    let Some((price, end)) = run.onward(1).around("in order to|so as to|to") else { return false };
    let is_act =
        words::performative(end.word(0)).is_some() && end.len() > 1 || is(end.word(0), "get|have|cover");
    match run.word(0) {
        _ if is(price.last_word(), "belonging|owed|due") => false,
        "pay" => {
            (is_act
                || price.has("fee")
                    && end.len() > 1
                    && end.first().is_some_and(|verb| verb.text == verb.word && verb.word != "the"))
                && lots::is_counted(price)
        }
        "spend" => !price.has("time|hours|days|weekends|effort|much|long|while"),
        verb => is(verb, "destroy|burn|expend"),
    }
}

/// "spend 5 Focus", with nobody paid and nothing bought: the price of the act before it.
pub fn is_bare_price(run: &[Token]) -> bool {
    let price = run.after("spend|expend|pay").filter(|price| price.len() < 12 && lots::is_counted(price));
    price.is_some_and(|price| !price.has("to|for") && lots::parse(price).is_some())
}
