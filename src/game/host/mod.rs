//! The functions that contracts call, and what each contract is allowed to do with them.

mod assets;
mod contracts;
mod holders;
mod messages;
mod services;
mod texts;

pub use services::SERVICES;

use crate::contract::{Attempt, Host, broken};
use crate::game::book::{HOLDER, Installed};
use crate::game::run::Turn;
use crate::game::state::Ledger;
use crate::words::time::{self, Time};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// One call of a service by a contract.
struct Call<'a> {
    turn: &'a Turn,
    ledger: &'a Ledger,
    by: &'a Installed,
    function: &'a str,
    args: &'a [Value],
}

impl Host for Turn {
    fn serve(&self, contract: &str, function: &str, args: &[Value]) -> Attempt<Value> {
        let by = self.ledger.contract_called(contract)?;
        let call = Call { turn: self, ledger: &self.ledger, by: &by, function, args };
        // A holder's fields are reached by no global.
        match function {
            "get" => call.get(),
            "set" => call.set().map(Value::from),
            _ => services::serve(&call),
        }
    }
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

    fn arg_or<T: DeserializeOwned>(&self, position: usize, default: T) -> Attempt<T> {
        Ok(self.arg::<Option<T>>(position)?.unwrap_or(default))
    }

    fn text(&self, position: usize) -> Attempt<&str> {
        let wrong = || broken!("argument {} of `{}` must be text", position + 1, self.function);
        self.args.get(position).and_then(Value::as_str).ok_or_else(wrong)
    }

    fn time(&self, position: usize) -> Attempt<Time> {
        self.arg(position).map(time::from_seconds)
    }

    fn holder(&self, position: usize) -> Attempt<String> {
        self.ledger.member(self.text(position)?, HOLDER)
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

    /// The turn, for a service that is the rules' alone.
    fn rules(&self) -> Attempt<&Turn> {
        self.permit(false).map(|()| self.turn)
    }
}
