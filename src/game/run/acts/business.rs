//! In a game that keeps only some offices: which acts are theirs to judge.

use super::Acts;
use crate::contract::{Attempt, RefusalCode, Stop, held};
use crate::game::book::Remit;
use crate::game::model::{Deed, Space};
use crate::reading::model::{Form, Kind, Parse, Reading, Stance};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Business {
    Own,
    /// It names nothing that the office keeps, and yet may change that. If it does not work, it is held.
    Possible,
    /// If it does not work, it is only logged.
    Others,
}

impl Acts<'_> {
    pub(super) fn business(&self, reading: &Reading) -> Result<Business> {
        Ok(match self.ledger.remit()? {
            Some(remit) if self.is_others_business(&remit, reading)? => {
                if may_concern(&remit, reading) {
                    Business::Possible
                } else {
                    Business::Others
                }
            }
            _ => Business::Own,
        })
    }

    pub(super) fn as_business(&self, business: Business, work: impl FnOnce() -> Attempt<()>) -> Attempt<()> {
        self.draft.elsewhere.set(business != Business::Own);
        match work() {
            // The game's copy of another office's records is no ground to refuse it.
            Err(Stop::Refused(why) | Stop::Held(why))
                if business == Business::Possible
                    && why.code() != RefusalCode::OverBudget
                    && self.draft.elsewhere.replace(false) =>
            {
                Err(held!("it may change what this office keeps, and {why}"))
            }
            other => other,
        }
    }

    /// Which office's sale an act is shows only once it is bound.
    pub(super) fn claim_sale(&self, deed: &Deed) -> Result<()> {
        let book = self.ledger.rulebook()?;
        if let Some(verb) = book.actions.by_id.get(&deed.verb).filter(|verb| verb.is_sale())
            && self.ledger.remit()?.is_some_and(|remit| remit.covers(&verb.by))
        {
            self.draft.elsewhere.set(false);
        }
        Ok(())
    }

    /// Whether the message answers one about something that the office keeps, such as its election.
    fn is_in_own_thread(&self, remit: &Remit) -> Result<bool> {
        let book = self.ledger.rulebook()?;
        for subject in self.situation.thread_subjects()? {
            let classes = self.ledger.rows_of_holder(Space::Member, &subject)?;
            if classes
                .iter()
                .filter_map(|(name, _)| book.classes.get(name))
                .any(|class| remit.covers(&class.by))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether an act neither is one of the office's nor names anything that it keeps.
    fn is_others_business(&self, remit: &Remit, reading: &Reading) -> Result<bool> {
        let book = self.ledger.rulebook()?;
        if reading.parses.iter().any(|parse| remit.claims(&book, parse)) {
            return Ok(false);
        }
        let mut texts = match (reading.kind, reading.parses.is_empty()) {
            (Kind::Coe, _) if !self.post.publications.is_empty() => return Ok(false),
            // These talk about things, and move none.
            (Kind::Propose, _) => return Ok(!remit.hears(&book.actions, Form::Propose)),
            (Kind::Cfj, _) => return Ok(!remit.hears(&book.actions, Form::Cfj)),
            (Kind::Agree, _) => return Ok(!remit.hears(&book.actions, Form::Agree)),
            (Kind::Vote, _) => {
                let is_own = remit.hears(&book.actions, Form::Vote) || remit.is_concerned_by(&reading.text);
                return Ok(!is_own && !self.is_in_own_thread(remit)?);
            }
            (_, true) => vec![reading.text.clone()],
            // One sentence may move the assets of several offices, each in an act of its own.
            (_, false) => reading.parses.iter().flat_map(|parse| parse.slots.values().cloned()).collect(),
        };
        let is_own = |parse: &Parse| {
            book.actions.by_id.get(&parse.verb).is_some_and(|verb| remit.covers(&verb.by) && verb.is_sale())
        };
        texts.extend(reading.parses.iter().any(is_own).then(|| reading.phrase.clone()));
        if let Stance::Resolve { target, .. }
        | Stance::Respond { target, .. }
        | Stance::Withdraw { target, .. } = &reading.stance
        {
            texts.extend(target.about.iter().chain(&target.quoted).cloned());
            if reading.parses.is_empty() && target.about.is_none() && target.quoted.is_empty() {
                texts.extend(self.docket.open_intent_texts()?);
            }
        }
        Ok(!texts.iter().any(|text| remit.is_mentioned_in(text)))
    }
}

fn may_concern(remit: &Remit, reading: &Reading) -> bool {
    let is_disposal = matches!(reading.kind, Kind::Transfer | Kind::Destroy);
    let slots = reading.parses.iter().flat_map(|parse| parse.slots.values());
    // A stated price shows whose assets a purchase takes.
    let is_priced = reading.parses.iter().any(|parse| parse.slots.contains_key("payment"));
    let whole = if reading.parses.is_empty() { &reading.text } else { &reading.phrase };
    let mut texts = slots.chain((!is_priced).then_some(whole));
    match (reading.kind, &reading.stance) {
        (Kind::Propose | Kind::Vote | Kind::Cfj | Kind::Agree | Kind::Coe, _) => false,
        (_, Stance::Intend(_) | Stance::Respond { .. } | Stance::Withdraw { .. }) => false,
        (_, Stance::Echo) => remit.has_liquid_assets(),
        _ if is_disposal && reading.parses.is_empty() && remit.has_liquid_assets() => true,
        _ if (is_disposal || reading.kind == Kind::Spend) && may_misspell(remit, reading) => true,
        _ => texts.any(|text| remit.is_concerned_by(text)),
    }
}

fn may_misspell(remit: &Remit, reading: &Reading) -> bool {
    let lots = reading.parses.iter().flat_map(|parse| ["what", "payment"].map(|slot| parse.slots.get(slot)));
    lots.flatten()
        .chain(reading.parses.is_empty().then_some(&reading.text))
        .any(|text| remit.is_misspelt_in(text))
}
