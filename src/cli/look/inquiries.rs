//! The commands with which the officer looks into a matter.

use crate::clerk::desk::{Held, Inquiries, Rulings, Trace};
use crate::cli::Context;
use crate::game::written;
use crate::store::mail;
use crate::words::text::{printable, wrap};
use crate::words::time;
use anyhow::Result;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Lists the acts that await a ruling, each in its message
    Held,
    /// Traces a person's or thing's figures to the messages and clauses behind them
    Why {
        name: String,
        /// A switch, an asset or a family of assets [default: all]
        thing: Vec<String>,
    },
    /// Prints a message exactly as it came
    Mail {
        /// Its Message-ID, or the id of one of its acts
        message: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        match self {
            Self::Held => context.show(&books.read(|| Inquiries::over(&books).held())?, |queue| match queue
                .as_slice()
            {
                [] => "Nothing is held.".into(),
                queue => queue.iter().map(held).collect(),
            }),
            Self::Why { name, thing } => {
                let thing = Some(thing.join(" ")).filter(|thing| !thing.is_empty());
                context.show(&books.read(|| Inquiries::over(&books).trace(&name, thing.as_deref()))?, trace)
            }
            Self::Mail { message } => {
                let stored = books.read(|| Rulings::over(&books).mail_named(&message))?;
                let raw = mail::raw(books.store(), stored.number)?;
                if context.json {
                    return context.show(
                        &serde_json::json!({ "mail": stored, "raw": String::from_utf8_lossy(&raw) }),
                        |_| String::new(),
                    );
                }
                Ok(std::io::stdout().lock().write_all(&raw)?)
            }
        }
    }
}

fn held(Held { act, address, subject, context, in_doubt }: &Held) -> String {
    let from: Vec<String> =
        act.actor.iter().cloned().chain(address.iter().map(|address| format!("<{address}>"))).collect();
    let mut lines = vec![printable(&format!("{}  {}  {}", act.id, time::spoken(act.time), from.join(" ")))];
    lines.extend(subject.iter().map(|subject| wrap(subject, "  Subject: ", "           ")));
    lines.extend(context.iter().map(|line| wrap(line, "  | ", "  | ")));
    lines.push(wrap(&act.wording(), "  Act:  ", "        "));
    lines.push(wrap(act.reason.as_deref().unwrap_or_default(), "  Held: ", "        "));
    let id = &act.id;
    lines.push(match in_doubt {
        true => format!("  nomicd admit {id}, or dismiss {id}"),
        false => format!("  nomicd restate {id} TEXT, or accept {id}, or dismiss {id}"),
    });
    lines.join("\n") + "\n\n"
}

fn trace(Trace { name, values, steps }: &Trace) -> String {
    let mut lines = Vec::new();
    for act in steps {
        let clause: Vec<&str> = act.contract.iter().chain(&act.clause).map(String::as_str).collect();
        let by = act.actor.clone().unwrap_or_else(|| format!("({})", act.kind.name()));
        let message = act.message_id.as_ref().map(|id| format!("<{id}>")).unwrap_or_default();
        let head = [time::spoken(act.time), act.id.clone(), by, clause.join(", "), message];
        lines.push(printable(
            &head.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("  "),
        ));
        lines.push(wrap(&act.wording(), "  > ", "  > "));
        lines.extend(act.effects.iter().chain(&act.remarks).map(|line| wrap(line, "  ", "    ")));
        lines.push(String::new());
    }
    if steps.is_empty() {
        lines.push("No act has changed this.".into());
    }
    lines.extend(values.iter().map(|(thing, value)| {
        wrap(&format!("{name}'s {thing} is {}.", written(value).trim_end_matches('.')), "", "  ")
    }));
    if values.is_empty() {
        lines.push(printable(&format!("{name} has none now.")));
    }
    lines.join("\n")
}
