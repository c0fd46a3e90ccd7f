//! The functions that contracts call, and what each contract is allowed to do with them.

mod amending;
mod assets;
mod holders;

use super::allowances::Allowance;
use super::holders::{PARTY_TO, PERSON};
use super::{Game, Installed, Remark, Space};
use crate::contract::{Attempt, Host, Stop, broken};
use crate::words::time::{self, Period, Time};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Every global function but the declarations. `contracts/nomicd.d.luau` gives their types.
#[rustfmt::skip]
pub const SERVICES: &[&str] = &[
    "check", "fail", "hold", "say", "note", "announce", "tell", "refer",
    "caller", "find", "named", "create", "alias", "is", "members", "enrol", "expel", "flipped", "describe", "parse", "nomics", "within",
    "entry", "set_entry", "entries",
    "count", "holdings", "owners", "grant", "revoke", "transfer", "settle", "pay", "traits",
    "now", "start_of", "add_months", "date", "allow", "schedule", "cancel",
    "roll", "hidden_roll", "draw", "next_draw", "next_number",
    "call", "emit", "carry_out", "message", "mention", "intents", "claim_error", "ratify",
    "installed", "attached_code", "install", "uninstall", "rehearse", "difference", "code_difference",
];
const MOST_REMARKS: usize = 5000;

/// One call of a service by a contract.
struct Call<'a> {
    by: &'a Installed,
    function: &'a str,
    args: &'a [Value],
}

impl Call<'_> {
    /// The argument at a position, counting from 0.
    fn arg<T: DeserializeOwned>(&self, position: usize) -> Attempt<T> {
        let value = self.args.get(position).unwrap_or(&Value::Null);
        // Luau cannot tell an empty list from an empty table of fields.
        let as_fields = |error| if *value == json!([]) { T::deserialize(json!({})) } else { Err(error) };
        let parsed = T::deserialize(value).or_else(as_fields);
        parsed.map_err(|error| broken!("in argument {} of `{}`: {error}", position + 1, self.function))
    }

    fn text(&self, position: usize) -> Attempt<&str> {
        let wrong = || broken!("argument {} of `{}` must be text", position + 1, self.function);
        self.args.get(position).and_then(Value::as_str).ok_or_else(wrong)
    }

    fn time(&self, position: usize) -> Attempt<Time> {
        self.arg(position).map(time::from_seconds)
    }

    /// What only the rules may do, unless `is_own` says that it concerns this contract alone.
    fn permit(&self, is_own: bool) -> Attempt<()> {
        match is_own || self.by.status.authority {
            true => Ok(()),
            false => {
                Err(broken!("{} lacks the rules' authority for this `{}`", self.by.title, self.function))
            }
        }
    }
}

fn done(result: Result<(), impl Into<Stop>>) -> Attempt<Value> {
    result.map(|()| Value::Null).map_err(Into::into)
}

impl Host for Game {
    fn serve(&self, contract: &str, function: &str, args: &[Value]) -> Attempt<Value> {
        let by = self.contract_called(contract)?;
        let call = Call { by: &by, function, args };
        match function {
            "check" if !matches!(args.first(), None | Some(Value::Null | Value::Bool(false))) => {
                Ok(Value::Null)
            }
            "check" => Err(Stop::refused(call.arg::<String>(1)?)),
            "fail" => Err(Stop::refused(call.arg::<String>(0)?)),
            "hold" => Err(Stop::held(call.arg::<String>(0)?)),
            "say" | "note" | "announce" | "tell" | "refer" => done(self.serve_words(&call)),
            "count" | "holdings" | "owners" | "grant" | "revoke" | "transfer" | "settle" | "pay"
            | "traits" => self.serve_assets(&call),
            "now" | "start_of" | "add_months" | "date" | "allow" | "schedule" | "cancel" => {
                self.serve_time(&call)
            }
            "roll" | "hidden_roll" | "draw" | "next_draw" | "next_number" => self.serve_chance(&call),
            "entry" | "set_entry" | "entries" => self.serve_entries(&call),
            "call" => self.call_offer(&by, call.text(0)?, args.get(1..).unwrap_or_default()),
            "emit" | "carry_out" | "claim_error" | "ratify" => {
                call.permit(false).and_then(|()| self.serve_rules(&call))
            }
            "message" | "mention" | "intents" => self.serve_message(&call),
            "installed" | "attached_code" | "install" | "uninstall" | "rehearse" | "difference"
            | "code_difference" => self.serve_amending(&call),
            _ => self.serve_holders(&call),
        }
    }
}

impl Game {
    fn serve_words(&self, call: &Call) -> Attempt<()> {
        if self.draft.borrow().remarks.len() >= MOST_REMARKS {
            return Err(broken!("it said over {MOST_REMARKS} things in one step"));
        }
        let letter = |first: usize| {
            let subject: String = call.arg(first)?;
            Ok::<_, Stop>((
                call.arg::<Option<String>>(first + 1)?.unwrap_or_else(|| subject.clone()),
                subject,
            ))
        };
        self.remark(match call.function {
            "say" => Remark::Say(call.arg(0)?),
            "note" => Remark::Note(call.arg(0)?),
            "refer" => Remark::Refer(call.arg(0)?),
            "announce" => letter(0).map(|(text, subject)| Remark::Announce { subject, text })?,
            _ => {
                let person = self.member(call.text(0)?, PERSON)?;
                call.permit(self.is(&person, &format!("{PARTY_TO}{}", call.by.title))?)?;
                letter(1).map(|(text, subject)| Remark::Tell { person, subject, text })?
            }
        });
        Ok(())
    }

    fn serve_time(&self, call: &Call) -> Attempt<Value> {
        let timer = || {
            let name = format!("{}/{}", call.by.id, call.text(0)?);
            let is_timer = self.rulebook()?.duties.get(&name).is_some_and(|duty| duty.every.is_none());
            if is_timer { Ok(name) } else { Err(broken!("no timer is called {name}")) }
        };
        let holder = |position| call.arg::<Option<String>>(position).map(Option::unwrap_or_default);
        match call.function {
            "now" => Ok(self.now().timestamp().into()),
            "start_of" => {
                let time = call.arg::<Option<i64>>(1)?.map_or(self.now(), time::from_seconds);
                Ok(call.arg::<Period>(0)?.start(time).timestamp().into())
            }
            "add_months" => Ok(time::add_months(call.time(0)?, call.arg(1)?).timestamp().into()),
            "date" => Ok(time::spoken(call.time(0)?).into()),
            "allow" => {
                done(self.allow(&call.by.id, call.text(0)?, call.text(1)?, &call.arg::<Allowance>(2)?))
            }
            "schedule" => done(self.schedule(&timer()?, &holder(2)?, Some(call.time(1)?))),
            _ => done(self.schedule(&timer()?, &holder(1)?, None)),
        }
    }

    fn serve_chance(&self, call: &Call) -> Attempt<Value> {
        let sides = || call.arg::<std::num::NonZeroU64>(0).map(u64::from);
        Ok(match call.function {
            "roll" => self.roll(sides()?)?.into(),
            "hidden_roll" => self.hidden_roll(sides()?)?.into(),
            "draw" => self.draw(call.text(0)?, &call.arg::<Vec<String>>(1)?)?,
            "next_draw" => self.next_draw()?,
            _ => {
                let namespace =
                    if call.by.status.authority { String::new() } else { format!("{}/", call.by.id) };
                self.next_number(&(namespace + call.text(0)?), call.arg::<Option<u64>>(1)?.unwrap_or(0))?
                    .into()
            }
        })
    }

    fn serve_rules(&self, call: &Call) -> Attempt<Value> {
        match call.function {
            "emit" => Ok(self.emit(call.text(0)?, &call.arg(1)?, None)?.into()),
            "carry_out" => {
                done(self.carry_out(call.text(0)?, call.text(1)?, call.arg::<Option<bool>>(2)? == Some(true)))
            }
            "claim_error" => Ok(self.claim_error(call.text(0)?)?.into()),
            _ => done(self.ratify(call.text(0)?)),
        }
    }

    fn serve_message(&self, call: &Call) -> Attempt<Value> {
        match (call.function, self.post()) {
            ("intents", _) => {
                let in_seconds = |intent: super::intents::Tabled| {
                    let times = [
                        ("announced", Some(intent.announced)),
                        ("opens", Some(intent.opens)),
                        ("closes", Some(intent.closes)),
                        ("resolved", intent.resolved),
                    ];
                    let mut value = json!(intent);
                    value.as_object_mut().into_iter().for_each(|fields| {
                        fields.extend(
                            times.map(|(name, time)| (name.into(), time.map(|time| time.timestamp()).into())),
                        )
                    });
                    value
                };
                let since = call.arg::<Option<i64>>(0)?.map(time::from_seconds);
                let intents = since.map_or_else(|| self.intents(true), |since| self.intents_since(since))?;
                Ok(intents.into_iter().map(in_seconds).collect())
            }
            (_, None) => Ok(Value::Null),
            ("message", Some(post)) => {
                let topic = self.in_message(|message| message.topic.clone()).flatten();
                Ok(
                    json!({ "subject": post.subject, "nomics": post.nomics, "private": post.private, "about": self.thread_subjects()?, "topic": topic }),
                )
            }
            (_, Some(post)) => {
                let holder = call.text(0)?;
                self.in_message(|message| message.topic = Some(holder.into()));
                done(self.write(Space::Thread.key(&post.message_id, holder), true.into()))
            }
        }
    }
}
