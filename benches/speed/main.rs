//! Measures nomicd beside its peers, in one run. `cargo bench -- NAME...` runs only some parts.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a measurement that goes wrong should stop")]

mod acts;
mod archive;
mod crowd;
mod game;
mod history;
mod ledger;
mod serving;

use std::path::Path;
use std::time::Instant;

/// A part's name, and what measures it in a scratch folder.
type Part = (&'static str, fn(&Path));

const PARTS: [Part; 6] = [
    ("history", history::measure),
    ("today", history::measure_today),
    ("acts", acts::measure),
    ("ledger", ledger::measure),
    ("serving", serving::measure),
    ("crowd", crowd::measure),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|(part, _)| part != name)) {
        eprintln!("no part is called {unknown}; there are {}", PARTS.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    for (name, measure) in
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
    {
        println!("\n{name}");
        measure(tempfile::tempdir().unwrap().path());
    }
}

/// One line of the results. `goal` is what it must reach, and whether it does.
fn row(work: &str, figures: String, goal: Option<(&str, bool)>) {
    let verdict = goal.map(|(goal, is_met)| format!("{goal}: {}", if is_met { "met" } else { "MISSED" }));
    println!("  {work:<34} {figures:<52} {}", verdict.unwrap_or_default());
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
