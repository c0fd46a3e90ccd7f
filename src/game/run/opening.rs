//! Enters the rows of the tables that the officer loads.

use super::Officer;
use super::intents::Intents;
use crate::contract::{Attempt, Stop, refused};
use crate::game::book::{CONTRACT, HOLDER, PERSON};
use crate::game::model::{Entrant, Opening, Space, Standing};
use crate::game::state::AWAITED;
use crate::reading::model::{Form, Parse};
use crate::words::names::listed;
use serde_json::json;

impl Officer<'_> {
    pub fn open_with(&self, opening: &Opening) -> Attempt<()> {
        match opening {
            Opening::Balance { owner, asset, count } => {
                let (owner, asset) =
                    (self.ledger.member(owner, HOLDER)?, self.ledger.one_asset_called(asset)?);
                match count - self.ledger.count(&owner, &asset)? {
                    more @ 1.. => self.writer.grant(&owner, &asset, more),
                    less => self.writer.revoke(&owner, &asset, -less),
                }
            }
            Opening::Entrant(entrant) => self.admit_entrant(entrant),
            Opening::Intent(intent) => Intents::new(self.turn).record_intent(intent),
            Opening::NextNumber { series, next } => {
                self.memos.number_from(&self.ledger.rulebook()?.series_called(series)?, *next)
            }
            Opening::Member { name, class, aliases } => self.admit(name, class, aliases).map(drop),
            Opening::Item(item) => self.turn.emit(Opening::ITEM, &json!(item), None).map(drop),
            Opening::Posted { office, monthly } => self
                .turn
                .emit(Opening::POSTED, &json!({ "office": office, "monthly": monthly }), None)
                .map(drop),
        }
    }

    /// Finds or makes a holder, and gives it those other names.
    fn admit(&self, name: &str, class: &str, aliases: &[String]) -> Attempt<String> {
        let holder = self.ledger.find(name, None)?.map_or_else(|| self.turn.create(Some(class), name), Ok)?;
        self.ledger.require_member(&holder, class)?;
        for alias in aliases {
            if self.ledger.find(alias, None)?.as_ref() != Some(&holder) {
                self.turn.claim_name(alias, &holder, None)?;
            }
        }
        Ok(holder)
    }

    fn admit_entrant(&self, entrant: &Entrant) -> Attempt<()> {
        let class = if entrant.standing == Some(Standing::Contract) { CONTRACT } else { PERSON };
        let known = self.ledger.find(&entrant.name, None)?;
        let holder = self.admit(&entrant.name, class, &entrant.aliases)?;
        if class == CONTRACT && !entrant.addresses.is_empty() {
            let addresses = listed(&entrant.addresses, "or");
            return Err(refused!("{holder} is a contract, so it cannot write from {addresses}"));
        }
        for address in &entrant.addresses {
            if self.ledger.person_at(address)?.as_ref() != Some(&holder) {
                self.writer.add_address(&holder, address)?;
            }
        }
        if entrant.awaited {
            self.writer.write(Space::Game.key(&holder, AWAITED), true.into())?;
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
            match self.turn.attempt(|| self.act_as(&holder, *form, *state)) {
                Err(stop @ Stop::Refused(_)) => refusal = refusal.or(Some(stop)),
                other => other?,
            }
        }
        // An act is refused also where it is so already.
        let is_so = entrant.standing.is_none()
            || entrant.standing == Some(self.situation.standing_of_holder(&holder)?);
        refusal.filter(|_| !is_so).map_or(Ok(()), Err)
    }

    /// Who is a player is the contracts' affair, so the person does what e would have announced.
    fn act_as(&self, person: &str, form: Form, state: Option<&str>) -> Attempt<()> {
        let slots = state.map(|state| ("state".into(), state.into())).into_iter().collect();
        let speaker = self.situation.at_home(person)?;
        let parse = Parse { verb: form.to_string(), slots, ..Parse::default() };
        self.turn.announce(&self.situation.binder(&speaker).bind_action(&[parse])?, &speaker)
    }
}
