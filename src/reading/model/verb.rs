//! The forms that every game shares, and the types of verbs' slots.

use strum::{Display, EnumIter, EnumString};

/// An act that needs no pattern, since the reader knows its wordings.
///
/// | Form | Slots (`?` may be absent) |
/// |---|---|
/// | `@register` | `name?` |
/// | `@deregister` | `who?` |
/// | `@activity` | `state` (`Active` or `Inactive`), `who?` |
/// | `@transfer` | `what`, `to`, `from?` |
/// | `@destroy` | `what`, `from?` |
/// | `@create` | `what`, `to?` (create, award, grant, buy) |
/// | `@flip` | `switch`, `value`, `holder?` |
/// | `@join`, `@leave` | `group` |
/// | `@agree` | `text`, `title?` |
/// | `@propose` | `text`, `title?`, `ai?`, `ii?`, `class?`, `coauthors?` |
/// | `@vote` | `option`, `count?`, `matter?`, `voter?` (with `option` `ENDORSE` or `DENOUNCE`) |
/// | `@retract` | `matter?` (one's votes) |
/// | `@withdraw` | `matter?` (one's proposal) |
/// | `@cfj` | `text`, `barred?` |
/// | `@coe` | `text` |
/// | `@change` | None, but `parts`: a clause about a rule, as docs/authors/contracts.md describes it |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase", prefix = "@")]
pub enum Form {
    Register,
    Deregister,
    Activity,
    Transfer,
    Destroy,
    Create,
    Flip,
    Join,
    Leave,
    Agree,
    Propose,
    Vote,
    Retract,
    Withdraw,
    Cfj,
    Coe,
    Change,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum SlotType {
    Number,
    Decimal,
    Text,
    Words,
    /// A name that need stand for nothing.
    Name,
    Assets,
    /// A class, some words or a family of assets.
    #[strum(default)]
    Declared(String),
}

impl Form {
    /// From "@transfer".
    pub fn called(name: &str) -> Option<Self> {
        name.strip_prefix('@')?.parse().ok()
    }

    pub fn slot_type(self, slot: &str) -> SlotType {
        use Form::*;
        match (self, slot) {
            (_, "payment") | (Transfer | Destroy | Create, "what") => SlotType::Assets,
            (Deregister | Activity, "who") | (Vote, "voter") | (Cfj, "barred") => SlotType::from("person"),
            (Transfer | Create, "to") | (Transfer | Destroy, "from") | (Join | Leave, "group") => {
                SlotType::from("holder")
            }
            (Propose, "ai") => SlotType::Decimal,
            (Propose, "ii") | (Vote, "count") => SlotType::Number,
            _ => SlotType::Text,
        }
    }
}
