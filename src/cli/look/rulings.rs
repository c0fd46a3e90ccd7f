//! `nomicd rulings`.

use crate::cli::{Context, output};
use crate::game::Judge;
use crate::report::Ruling;
use crate::store::journal;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde_json::{Value, json};

/// Lists your rulings, oldest first
#[derive(clap::Args)]
pub struct List {
    /// The daemon's own too: ratifications, confirmations and second copies
    #[arg(long)]
    all: bool,
}

impl List {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let mut rulings = Vec::new();
        for ruling in books.read(|| journal::rulings(books.store(), Time::default(), books.game().now()))? {
            let Ruling { text, why, by, deputy, .. } = &ruling;
            if *by == Judge::Clerk && !self.all {
                continue;
            }
            let undone = journal::is_undone(books.store(), ruling.number)?;
            let state = if undone { " (undone)" } else { "" };
            let row = vec![
                ruling.number.to_string(),
                time::spoken(ruling.time),
                match by {
                    Judge::Officer => "officer".into(),
                    Judge::Deputy => deputy.iter().map(|deputy| deputy.address.clone()).collect(),
                    Judge::Clerk => "daemon".into(),
                    Judge::Sender => "sender".into(),
                },
                format!("{text}{state}"),
                why.clone().unwrap_or_default(),
            ];
            rulings.push((json!({ "number": ruling.number, "time": ruling.time, "by": by, "deputy": deputy, "text": text, "why": why, "undone": undone }), row));
        }
        let (data, rows): (Vec<Value>, Vec<_>) = rulings.into_iter().unzip();
        context.show(&data, |_| {
            output::table(&["#", "Time", "By", "Ruling", "Why"], rows, "There are no rulings.")
        })
    }
}
