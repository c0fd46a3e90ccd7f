//! What a player's words in one slot stand for.

use super::{Binder, Situation};
use crate::contract::{Attempt, Stop, Switch, held, refused};
use crate::game::book::{HOLDER, LIST_OF, Owned};
use crate::game::model::{BoundLot, number};
use crate::game::state::point;
use crate::reading::model::{Assets, Glossary, Literal, Quantity, SlotType};
use crate::words::names::{fold, plural};
use crate::words::time;
use serde_json::{Value, json};

impl Binder<'_> {
    pub fn slot_value(&self, slot_type: &SlotType, text: &str) -> Attempt<Value> {
        let book = self.ledger.rulebook()?;
        match slot_type {
            SlotType::Text | SlotType::Words | SlotType::Name => Ok(text.into()),
            SlotType::Number | SlotType::Decimal => match number(text) {
                Some(number) if number.is_i64() || *slot_type == SlotType::Decimal => Ok(number),
                Some(_) => Err(refused!("{text} is not a whole number")),
                None => Err(refused!("{text} is not a number within range")),
            },
            SlotType::Assets => Ok(json!(self.lots_called(text)?)),
            SlotType::Declared(words) if book.words.contains_key(words) => Ok(book.word(words, text)?.into()),
            SlotType::Declared(class) if book.has_class(class) => Ok(self.holder_called(text, class)?.into()),
            SlotType::Declared(family) => {
                let lots = self.lots_called(text)?;
                match lots.iter().find(|lot| !book.is_copy_of(&lot.family, family)) {
                    Some(other) => {
                        Err(refused!("that takes {}, not {}", plural(family), plural(&other.family)))
                    }
                    None => Ok(json!(lots)),
                }
            }
        }
    }

    pub fn lots_called(&self, text: &str) -> Attempt<Vec<BoundLot>> {
        let written = self.speaker.typed.slot(text).assets.as_ref();
        let written = written.ok_or_else(|| held!("\"{text}\" is not a list of assets"))?;
        written.iter().map(|assets| self.lot(assets)).collect()
    }

    pub fn lot(&self, assets: &Assets) -> Attempt<BoundLot> {
        let (asset, owner) = self.speaker.spelled(assets);
        let named = self.ledger.asset_called(&asset, Some(&self.speaker.nomic))?;
        // In "my 104 Ticket" the noun is singular, so the number is the Ticket's.
        let numbered = match assets.lot.quantity {
            Quantity::Count(number)
                if number > 1.0
                    && owner.is_some()
                    && !named.plural
                    && named.kind.is_none()
                    && named.family.kinds.is_some()
                    && self.ledger.is_guarded.get() =>
            {
                self.ledger.asset_called(&format!("{asset} {number}"), Some(&self.speaker.nomic)).ok()
            }
            _ => None,
        };
        let quantity = if numbered.is_some() { Quantity::Count(1.0) } else { assets.lot.quantity };
        let named = numbered.unwrap_or(named);
        let count = match quantity {
            Quantity::All => None,
            Quantity::Unstated if named.plural => {
                return Err(held!("it does not say how many {asset}"));
            }
            Quantity::Unstated => Some(1),
            Quantity::Count(count) if count.fract() == 0.0 && count >= 0.0 => Some(count as i64),
            Quantity::Count(count) => {
                return Err(refused!("assets come in whole numbers, and {count} is not one"));
            }
        };
        let owner = owner.map(|owner| self.holder_called(&owner, HOLDER)).transpose()?;
        Ok(BoundLot {
            family: named.family.name.clone(),
            asset: named.asset(),
            kind: named.kind,
            count,
            owner,
            any: assets.any_kind,
        })
    }
}

impl Situation {
    /// The value that a person's words stand for. `holder` finds a holder of a class by them.
    pub fn parse_value(
        &self,
        switch: &Owned<Switch>,
        text: &str,
        typed: &Glossary,
        holder: &dyn Fn(&str, &str) -> Attempt<String>,
    ) -> Attempt<Value> {
        let is_listed = switch.values.iter().flatten().any(|value| fold(value) == fold(text));
        if typed.slot(text).literal == Some(Literal::Nothing) && !is_listed {
            return Ok(Value::Null);
        }
        let book = self.ledger.rulebook()?;
        let item = |type_name: &str, text: &str| -> Attempt<Value> {
            let text = text.trim();
            Ok(match (type_name, typed.slot(text).literal) {
                ("flag", Some(Literal::Flag(flag))) => flag.into(),
                ("time", _) => time::parse(text).map_err(Stop::refused)?.timestamp().into(),
                ("number" | "decimal", Some(Literal::Number(spelled))) => {
                    number(text).or_else(|| number(&spelled.to_string())).unwrap_or_else(|| text.into())
                }
                ("number" | "decimal", _) => number(text).unwrap_or_else(|| text.into()),
                _ if book.has_class(type_name) => holder(text, type_name)?.into(),
                _ => text.into(),
            })
        };
        let value = match switch.value_type().strip_prefix(LIST_OF) {
            Some(type_name) => match &typed.slot(text).items {
                Some(items) if point(text).is_none() || !book.has_class(type_name) => {
                    items.iter().map(|text| item(type_name, text)).collect::<Attempt<_>>()?
                }
                _ => vec![item(type_name, text)?].into(),
            },
            None => item(switch.value_type(), text)?,
        };
        self.ledger.checked(switch, switch.value_type(), value)
    }

    /// As `parse_value`, for the words of an order or a contract, in which a holder goes by its name alone.
    pub fn value_called(&self, switch: &Owned<Switch>, text: &str, typed: &Glossary) -> Attempt<Value> {
        self.parse_value(switch, text, typed, &|name, class| self.ledger.member(name, class))
    }
}
