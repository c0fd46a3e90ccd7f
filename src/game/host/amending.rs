//! The services for amending contracts. All but `installed` and `difference` need the rules' authority.

use super::{Call, done};
use crate::contract::{Attempt, Stop, broken, difference, refused};
use crate::game::rulebook::Status;
use crate::game::step::merged;
use crate::game::{Audience, Game, Outcome, Space, Staging, Step};
use serde_json::{Value, json};

impl Game {
    pub(super) fn serve_amending(&self, call: &Call) -> Attempt<Value> {
        call.permit(matches!(call.function, "installed" | "difference"))?;
        match call.function {
            "installed" => Ok(json!(self.rulebook()?.contract(call.text(0)?).map(|contract| {
                let Status { digest, authority, suspended, .. } = &contract.status;
                let offers: Vec<&String> =
                    contract.code.declared.offers.iter().map(|offer| &offer.name).collect();
                json!({
                    "contract": contract.title, "id": contract.id, "digest": digest,
                    "authority": authority, "suspended": suspended, "offers": offers,
                })
            }))),
            "attached_code" => match self.post().and_then(|post| post.staging.clone()) {
                Some(Staging::Passed(staged)) => Ok(json!(staged)),
                Some(Staging::Failed(reason)) => Err(Stop::refused(reason)),
                None => Err(refused!("no code was staged from this message")),
            },
            "install" => {
                let founder: Option<String> = call.arg(2)?;
                done(self.adopt(self.stored_digest(call)?, founder.as_deref(), call.arg(1)?))
            }
            "uninstall" => done(self.uninstall(&*self.contract_called(call.text(0)?)?)),
            "rehearse" => self.rehearse(call.text(0)?, call.text(1)?),
            "difference" => self.charged(|work| Ok(difference(call.text(0)?, call.text(1)?, work))),
            _ => self.charged(|work| Ok(self.metered_difference(self.stored_digest(call)?, work)?)),
        }
    }

    fn charged(&self, compare: impl FnOnce(&mut usize) -> Attempt<String>) -> Attempt<Value> {
        const COMPARISONS_A_STEP: usize = 256;
        let mut work = 0;
        let difference = compare(&mut work)?;
        self.vm()?.charge(work / COMPARISONS_A_STEP);
        Ok(difference.into())
    }

    /// A digest that a contract made up is its own mistake, and not the store's.
    fn stored_digest<'a>(&self, call: &'a Call) -> Attempt<&'a str> {
        let digest = call.text(0)?;
        let is_stored = self.records.has_code(digest)?;
        if is_stored { Ok(digest) } else { Err(broken!("no code has the digest {digest}")) }
    }

    /// What carrying out a text, all or nothing, would change now.
    fn rehearse(&self, text: &str, instrument: &str) -> Attempt<Value> {
        let (earlier, broken) = (self.draft.borrow().effects.len(), self.draft.borrow().broken.len());
        let mut effects = Vec::new();
        let result = self.without_effect(|| {
            self.in_the_open(|| self.carry_out(text, instrument, true))?;
            effects = merged(self.draft.borrow().effects.iter().skip(earlier).cloned().collect());
            Ok(())
        });
        // Code that is only being tried must not get the running code suspended.
        self.draft.borrow_mut().broken.truncate(broken);
        let mut verdict = Step { outcome: Outcome::Done, ..Step::default() };
        verdict.conclude(result)?;
        let public = effects.iter().filter(|effect| effect.audience == Audience::All);
        let changes = public.map(|effect| {
            json!({ "holder": effect.key.1, "name": effect.key.2, "before": effect.old(), "after": effect.new_value() })
        });
        let installs = effects.iter().filter(|effect| effect.key.0 == Space::Contract);
        let code: Vec<&Value> = installs.filter_map(|effect| effect.after.get("digest")).collect();
        Ok(
            json!({ "outcome": verdict.outcome, "reason": verdict.reason, "changes": changes.collect::<Value>(), "code": code }),
        )
    }
}
