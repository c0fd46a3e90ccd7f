//! Paying for an act, by the rules of `grammar/payments.toml`: "destroy X to DO", "DO by spending X", "buy Y for X".

use super::lots;
use crate::reading::engine::{lexicon::Lexicon, shape::Fit};
use crate::reading::model::Kind;
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};

/// A phrase divided into a price and what it buys.
pub struct Purchase<'a> {
    pub kind: Option<Kind>,
    /// Absent for "a fee".
    pub price: Option<String>,
    /// As written, and "gain a Sword" also as "create a Sword" unless the game has its own sense for it.
    pub purposes: Vec<Vec<Token<'a>>>,
    pub rules: Vec<String>,
}

pub fn purchase<'a>(run: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Purchase<'a>> {
    let found = lexicon.read("purchase", run)?;
    let mut purpose = found.tokens("purpose", run);
    purpose.truncate(purpose.short_of("too|again|as well|,").len());
    let kind = found.get("kind").map(|kind| kind.parse().unwrap_or_default());
    let is_new = |goods: &&[Token]| kind.is_some() && lots::is_counted(goods) && !goods.opens("the|this|my");
    let goods =
        purpose.after("$getting").filter(is_new).filter(|_| lexicon.senses(&purpose, Fit::Strict).is_empty());
    let creation = goods.map(|goods| [&[Token::implied("create")], goods].concat());
    Some(Purchase {
        kind,
        price: found.get("price").map(String::from),
        purposes: creation.into_iter().chain([purpose]).collect(),
        rules: found.rules.iter().map(|rule| rule.to_string()).collect(),
    })
}

/// Whether a phrase gives something up for a stated end, understood or not.
pub fn has_purpose(run: &[Token], lexicon: &Lexicon) -> bool {
    lexicon.fits("has-purpose", run.until(120))
}

/// What a phrase pays for an end that is not understood.
pub fn price(phrase: &str) -> Option<String> {
    Lexicon::plain().read("unread-purchase", &Prepared::new(phrase).tokens())?.get("price").map(String::from)
}

/// "spend 5 Focus", with nobody paid and nothing bought: the price of the act before it.
pub fn is_bare_price(run: &[Token], lexicon: &Lexicon) -> bool {
    run.after("spend|expend|pay").is_some_and(|price| price.len() < 12 && lexicon.fits("bare-price", price))
}
