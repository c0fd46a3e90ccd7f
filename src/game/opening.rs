//! The state of a game as the officer found it: rows of the tables that e loads.

use super::holders::{CONTRACT, HOLDER, PERSON};
use super::slots::Speaker;
use super::{Game, Post, Rulebook, Space};
use crate::contract::{Attempt, Stop, refused};
use crate::reading::model::{Form, Glossary, Parse, Terms, is_default};
use crate::words::names::{fold, is_form_of, listed};
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::IntoStaticStr;

/// The row of a person whose address the first mail in eir name will give.
const AWAITED: &str = "awaited";
/// What the engine numbers itself.
const OWN_SERIES: [&str; 2] = ["intent", "claim"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "opening", rename_all = "snake_case")]
pub enum Opening {
    /// The owner has exactly this many.
    Balance {
        owner: String,
        asset: String,
        count: i64,
    },
    Entrant(Entrant),
    Intent(EarlierIntent),
    NextNumber {
        series: String,
        next: u64,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    pub name: String,
    pub aliases: Vec<String>,
    pub addresses: Vec<String>,
    /// Unstated, someone new is an active player and anyone else stays as e is.
    pub standing: Option<Standing>,
    /// The first mail in eir name gives em its address.
    pub awaited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Active,
    Inactive,
    /// A person who is no player.
    Former,
    Contract,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EarlierIntent {
    pub by: String,
    pub action: String,
    pub parses: Vec<Parse>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub typed: Glossary,
    pub terms: Terms,
    pub announced: Time,
    pub objectors: Vec<String>,
    pub supporters: Vec<String>,
}

impl Standing {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Opening {
    pub(super) fn wording(&self) -> String {
        match self {
            Self::Balance { owner, asset, count } => format!("Record that {owner} has {count} {asset}."),
            Self::Entrant(entrant) => format!("Put {} on the roster.", entrant.name),
            Self::Intent(intent) => format!("Record {}'s intent to {}.", intent.by, intent.action),
            Self::NextNumber { series, next } => format!("Number the next {series} {next}."),
        }
    }
}

impl Rulebook {
    /// A series has the name of the class whose members it numbers.
    pub(super) fn series_called(&self, written: &str) -> Attempt<String> {
        let classes = self.classes.keys().map(String::as_str);
        let is_meant =
            |series: &&str| self.class_words(series).iter().any(|word| is_form_of(&fold(written), word));
        let found = classes.chain(OWN_SERIES).find(is_meant);
        found.map(String::from).ok_or_else(|| {
            refused!("this game numbers nothing called \"{written}\"; correct it, or delete the row")
        })
    }
}

impl Game {
    pub(super) fn open_with(&self, opening: &Opening) -> Attempt<()> {
        match opening {
            Opening::Balance { owner, asset, count } => {
                let (owner, asset) = (self.member(owner, HOLDER)?, self.one_asset_called(asset)?);
                match count - self.count(&owner, &asset)? {
                    more @ 1.. => self.grant(&owner, &asset, more),
                    less => self.revoke(&owner, &asset, -less),
                }
            }
            Opening::Entrant(entrant) => self.admit_entrant(entrant),
            Opening::Intent(intent) => self.record_intent(intent),
            Opening::NextNumber { series, next } => {
                self.number_from(&self.rulebook()?.series_called(series)?, *next)
            }
        }
    }

    fn admit_entrant(&self, entrant: &Entrant) -> Attempt<()> {
        let class = if entrant.standing == Some(Standing::Contract) { CONTRACT } else { PERSON };
        let known = self.find(&entrant.name, None)?;
        let holder = known.clone().map_or_else(|| self.create(Some(class), &entrant.name), Ok)?;
        self.require_member(&holder, class)?;
        for alias in &entrant.aliases {
            if self.find(alias, None)?.as_ref() != Some(&holder) {
                self.claim_name(alias, &holder, None)?;
            }
        }
        if class == CONTRACT && !entrant.addresses.is_empty() {
            let addresses = listed(&entrant.addresses, "or");
            return Err(refused!("{holder} is a contract, so it cannot write from {addresses}"));
        }
        for address in &entrant.addresses {
            if self.person_at(address)?.as_ref() != Some(&holder) {
                self.add_address(&holder, address)?;
            }
        }
        if entrant.awaited {
            self.write(Space::Game.key(&holder, AWAITED), true.into())?;
        }
        let acts: &[(Form, Option<&str>)] = match entrant
            .standing
            .or(known.is_none().then_some(Standing::Active))
        {
            Some(Standing::Active) if known.is_none() => return self.act_as(&holder, Form::Register, None),
            Some(Standing::Active) => &[(Form::Register, None), (Form::Activity, Some("Active"))],
            Some(Standing::Inactive) => &[(Form::Register, None), (Form::Activity, Some("Inactive"))],
            Some(Standing::Former) => &[(Form::Deregister, None)],
            Some(Standing::Contract) | None => &[],
        };
        let mut refusal = None;
        for (form, state) in acts {
            match self.attempt(|| self.act_as(&holder, *form, *state)) {
                Err(stop @ Stop::Refused(_)) => refusal = refusal.or(Some(stop)),
                other => other?,
            }
        }
        // An act is refused also where it is so already.
        let is_so = entrant.standing.is_none() || entrant.standing == Some(self.standing_of_holder(&holder)?);
        refusal.filter(|_| !is_so).map_or(Ok(()), Err)
    }

    /// Who is a player is the contracts' affair, so the person does what e would have announced.
    fn act_as(&self, person: &str, form: Form, state: Option<&str>) -> Attempt<()> {
        let slots = state.map(|state| ("state".into(), state.into())).into_iter().collect();
        let speaker = self.at_home(person)?;
        self.announce(
            &self.bind_action(&[Parse { verb: form.to_string(), slots, nomic: None }], &speaker)?,
            &speaker,
        )
    }

    pub(super) fn at_home(&self, person: &str) -> Attempt<Speaker> {
        Ok(Speaker::new(person, self.rulebook()?.home(), Glossary::default()))
    }

    pub(super) fn standing_of_holder(&self, holder: &str) -> Attempt<Standing> {
        let speaker = self.at_home(holder)?;
        let is = |what: &str| match self.is_described(&speaker, holder, what) {
            Err(Stop::Held(_)) => Ok(false),
            settled => settled,
        };
        Ok(match (self.is(holder, PERSON)?, is("player")?) {
            (false, _) => Standing::Contract,
            (true, false) => Standing::Former,
            (true, true) if is("inactive")? => Standing::Inactive,
            (true, true) => Standing::Active,
        })
    }

    /// No number is given out twice, so a series only ever moves up.
    fn number_from(&self, series: &str, next: u64) -> Attempt<()> {
        let label = format!("number|{series}|{}", self.scene.borrow().label);
        let first_free = self.coming_number(series)?;
        match self.memo(&label)?.is_null() {
            true if next < first_free => {
                Err(refused!("the next {series} is already {first_free}, and no number is used twice"))
            }
            true => {
                self.keep_memo(format!("highest|{series}"), (next - 1).into());
                self.keep_memo(label, next.into());
                Ok(())
            }
            // This is a replay.
            false => Ok(()),
        }
    }

    pub(super) fn coming_number(&self, series: &str) -> Attempt<u64> {
        Ok(self.memo(&format!("highest|{series}"))?.as_u64().unwrap_or(0) + 1)
    }

    /// The persons who have yet to be given an address.
    pub fn awaited(&self) -> anyhow::Result<Vec<String>> {
        let mut persons = Vec::new();
        for (person, _) in self.rows_of_name(Space::Game, AWAITED)? {
            persons.extend(self.addresses_of(&person)?.is_empty().then_some(person));
        }
        Ok(persons)
    }

    /// Gives an unknown sender's address to the awaited person whose name e writes under, if there is one.
    pub(super) fn meet_awaited(&self, post: &Post, parses: &[Parse]) -> Attempt<Option<String>> {
        let registering = parses.iter().find(|parse| parse.form() == Some(Form::Register));
        let name = registering.and_then(|parse| parse.slots.get("name")).or(post.name.as_ref());
        let Some(person) =
            self.awaited()?.into_iter().find(|person| name.is_some_and(|name| fold(name) == fold(person)))
        else {
            return Ok(None);
        };
        self.add_address(&person, &post.address)?;
        self.write(Space::Game.key(&person, AWAITED), Value::Null)?;
        self.say(format!("{person} was on the roster with no address, and now has this one."));
        Ok(Some(person))
    }
}
