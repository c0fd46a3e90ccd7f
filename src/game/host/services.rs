//! Every global function but the declarations. `contracts/nomicd.d.luau` gives their types.

use super::Call;
use crate::contract::{Attempt, Stop, broken, difference, search};
use crate::game::model::{BoundLot, Remark, Space};
use crate::game::run::{Installer, Instrument, Ratification};
use crate::words::time;
use serde_json::{Value, json};
use std::num::NonZeroU64;

/// Makes the list of names and the dispatch from one table, so that neither can lack a service.
macro_rules! services {
    ($call:ident, $turn:ident; $($name:literal => $handler:expr,)*) => {
        pub const SERVICES: &[&str] = &[$($name),*];

        pub(super) fn serve($call: &Call) -> Attempt<Value> {
            let $turn = $call.turn;
            match $call.function {
                $($name => Ok(json!($handler)),)*
                other => Err(broken!("there is no function {other}")),
            }
        }
    };
}

services! {
    call, turn;
    "check" => call.check()?,
    "fail" => Err::<(), _>(Stop::refused(call.arg::<String>(0)?))?,
    "hold" => Err::<(), _>(Stop::held(call.arg::<String>(0)?))?,
    "say" => call.remark(Remark::Say(call.arg(0)?))?,
    "note" => call.remark(Remark::Note(call.arg(0)?))?,
    "refer" => call.remark(Remark::Refer(call.arg(0)?))?,
    "announce" => call.announce()?,
    "tell" => call.tell()?,

    "message" => call.message()?,
    "mention" => call.mention()?,
    "intents" => call.intents()?,
    "claim_error" => Ratification::new(call.rules()?).claim_error(call.text(0)?)?,
    "last_posted" => call.rules()?.ledger.row(&Space::Posted.key(call.text(0)?, ""))?,
    "last_published" => turn.ledger.last_published(call.text(0)?)?,
    "claims" => call.open_claims()?,
    "answer_claim" => call.rules()?.writer.answer_claim(call.arg(0)?, call.arg(1)?)?,
    "ratify" => Ratification::new(call.rules()?).ratify(call.text(0)?)?,

    "find" => call.find()?,
    "named" => call.named()?,
    "create" => call.create()?,
    "alias" => call.rules()?.claim_name(call.text(1)?, &call.holder(0)?, None)?,
    "is" => call.is()?,
    "members" => turn.ledger.members(call.class(0)?)?,
    "enrol" => call.move_member(true)?,
    "expel" => call.move_member(false)?,
    "nomics" => turn.ledger.rulebook()?.nomics,
    "within" => turn.ledger.rulebook()?.within(call.text(0)?, call.text(1)?),

    "flipped" => call.flipped()?,
    "ranked" => call.ranked()?,
    "describe" => call.describe()?,
    "parse" => call.parse()?,
    "entry" => turn.ledger.entry(call.text(0)?, &*call.keyed()?, call.text(2)?)?,
    "entries" => turn.ledger.entries(call.text(0)?, &*call.keyed()?)?,
    "set_entry" => call.set_entry()?,

    "count" => turn.ledger.count(call.text(0)?, call.text(1)?)?,
    "holdings" => turn.ledger.holdings(call.text(0)?, call.arg::<Option<String>>(1)?.as_deref())?,
    "owners" => turn.ledger.owners(call.text(0)?)?,
    "settle" => turn.ledger.settle(call.text(0)?, &call.arg::<Vec<BoundLot>>(1)?)?,
    "traits" => call.traits()?,
    "may_own" => turn.ledger.may_own_asset(call.text(0)?, call.text(1)?)?,
    "grant" => call.grant()?,
    "revoke" => call.take(call.text(0)?, call.text(1)?, call.arg_or(2, 1)?)?,
    "transfer" => call.transfer()?,
    "pay" => call.pay()?,

    "now" => turn.ledger.now().timestamp(),
    "start_of" => call.start_of()?.timestamp(),
    "add_months" => time::add_months(call.time(0)?, call.arg(1)?).timestamp(),
    "date" => time::spoken(call.time(0)?),
    "allow" => turn.writer.allow(&call.by.id, call.text(0)?, call.text(1)?, &call.arg(2)?)?,
    "schedule" => turn.writer.schedule(&call.timer()?, &call.arg_or(2, String::new())?, Some(call.time(1)?))?,
    "cancel" => turn.writer.schedule(&call.timer()?, &call.arg_or(1, String::new())?, None)?,

    "roll" => turn.chance.roll(call.arg::<NonZeroU64>(0)?.get(), call.arg::<Option<String>>(1)?.as_deref())?,
    "hidden_roll" => turn.chance.hidden_roll(call.arg::<NonZeroU64>(0)?.get(), call.arg::<Option<String>>(1)?.as_deref())?,
    "draw" => turn.chance.draw(call.text(0)?, &call.arg::<Vec<String>>(1)?, call.arg::<Option<String>>(2)?.as_deref())?,
    "next_draw" => turn.chance.next_draw()?,
    "next_number" => turn.memos.next_number(&call.series()?, call.arg_or(1, 0)?)?,

    "call" => turn.call_offer(call.by, call.text(0)?, call.args.get(1..).unwrap_or_default())?,
    "caller" => call.caller()?,
    "attempt" => call.attempt()?,
    "emit" => call.rules()?.emit(call.text(0)?, &call.arg(1)?, None)?,
    "carry_out" => call.instrument()?.carry_out(call.text(0)?, call.arg_or(2, false)?)?,
    "perform" => call.rules()?.perform_text(call.text(0)?, &call.holder(1)?)?,
    "holds" => call.rules()?.condition_holds(call.text(0)?, &call.holder(1)?)?,
    "rehearse" => call.instrument()?.rehearse(call.text(0)?)?,
    "installed" => call.installed()?,
    "attached_code" => call.attached_code()?,
    "install" => call.install()?,
    "uninstall" => Installer::new(call.rules()?).uninstall(&*turn.ledger.contract_called(call.text(0)?)?)?,
    "preview" => call.rules()?.draft.remark(Remark::Preview(call.holder(0)?)),
    "foresee" => Instrument::new(call.rules()?, call.text(0)?).foresee()?,
    "sentences" => call.sentences()?,
    "meaning" => call.meaning()?,
    "declare" => call.declare()?,
    "discard" => Installer::new(call.rules()?).discard(call.text(0)?)?,
    "squatter" => Installer::new(call.rules()?).squatter(call.text(0)?)?,
    "evict" => Installer::new(call.rules()?).evict(call.text(0)?)?,
    "followers" => call.followers()?,
    "set_repealed" => Installer::new(call.rules()?).set_repealed(call.text(0)?, call.arg(1)?)?,
    "search" => call.charged(|work| Ok(search(call.text(0)?, call.text(1)?, call.arg_or(2, false)?, work)))?,
    "difference" => call.charged(|work| Ok(difference(call.text(0)?, call.text(1)?, work)))?,
    "code_difference" => call.charged(|work| Ok(turn.ledger.metered_difference(call.digest()?, work)?))?,
}
