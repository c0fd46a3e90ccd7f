//! `nomicd read`: the acts in one message.

use crate::clerk::books::ActFinder;
use crate::cli::Context;
use crate::mail::{self, Body, Letter, Origin};
use crate::reading::{self, Lexicon, Reading};
use anyhow::{Context as _, Result, anyhow};
use serde_json::{Value, json};
use std::io::{self, IsTerminal, Read as _, Write};
use std::path::PathBuf;

/// Shows the acts in one message. With -C it reads as that game would. Changes nothing
#[derive(clap::Args)]
pub(crate) struct Read {
    /// A mail message, or just its text [default: standard input]
    file: Option<PathBuf>,
    /// Also name the rules that fired, and the words that no act used
    #[arg(long)]
    explain: bool,
}

impl Read {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let letter = letter(&self.input()?)?;
        let ignored = match letter.origin {
            Origin::Person => None,
            Origin::Automatic => Some("it is an automatic reply or a list's own notice"),
            Origin::Bounce { .. } => Some("it is a bounce"),
        };
        let mut acts = if ignored.is_some() { Vec::new() } else { acts(&letter, context)? };
        // To its sender a change of vote is one act, though the game first retracts the old ballot.
        acts.retain(|act| !act.parses.iter().any(|parse| parse.parts.contains_key("changing")));
        let acts: Vec<Value> =
            acts.iter().map(if self.explain { reading::explained } else { reading::summary }).collect();
        let mut out = io::stdout().lock();
        if context.json {
            let author = letter.author.as_ref();
            let from = author.map(|author| json!({"name": author.name, "address": author.address}));
            let read = json!({"from": from, "list_id": letter.list_id, "ignored": ignored, "acts": acts});
            writeln!(out, "{read:#}")?;
        } else if acts.is_empty() {
            writeln!(out, "No acts{}.", ignored.map(|why| format!(": {why}")).unwrap_or_default())?;
        } else {
            for (index, act) in acts.iter().enumerate() {
                write!(out, "{}", described(index + 1, act))?;
            }
        }
        Ok(())
    }

    fn input(&self) -> Result<Vec<u8>> {
        let mut raw = Vec::new();
        let most = mail::MAX_SIZE as u64 + 1;
        if let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") {
            std::fs::File::open(path)
                .and_then(|file| file.take(most).read_to_end(&mut raw))
                .with_context(|| format!("cannot read {}", path.display()))?;
        } else {
            if io::stdin().is_terminal() {
                eprintln!("Type or paste a message, then press Ctrl-D.");
            }
            io::stdin().take(most).read_to_end(&mut raw).context("cannot read standard input")?;
        }
        anyhow::ensure!(raw.len() <= mail::MAX_SIZE, "the message is over {} MB", mail::MAX_SIZE / 1_000_000);
        anyhow::ensure!(
            !raw.starts_with(b"\x1f\x8b"),
            "this is a gzip file; give one message, or `import` it"
        );
        anyhow::ensure!(
            !mail::has_several_messages(&raw),
            "this is an mbox of several messages; give one, or `import` it"
        );
        Ok(raw)
    }
}

/// Text without headers is taken as a body, so that a player can try a sentence.
fn letter(raw: &[u8]) -> Result<Letter> {
    if mail::is_message(raw) {
        return mail::open(raw, &[]).map_err(|why| anyhow!(why));
    }
    Ok(Letter { body: Body::from_text(&mail::charset::unlabelled(raw)), ..Letter::default() })
}

fn acts(letter: &Letter, context: &Context) -> Result<Vec<Reading>> {
    let read = if context.names_a_game {
        let (books, sender) = (context.books()?, letter.author.as_ref().map_or("", |author| &author.address));
        books.read(|| ActFinder::over(&books).readings(sender, &letter.body))?
    } else {
        reading::read(&letter.body, &Lexicon::default())
    };
    let mut acts = read.map_err(|why| anyhow!("this message would do nothing: {why}"))?;
    if let Some(doubt) = letter.author_doubt.as_ref().or(letter.body_doubt.as_ref()) {
        acts.iter_mut().for_each(|act| act.doubt = Some(doubt.clone()));
    }
    Ok(reading::unrolled(&acts).into_iter().cloned().collect())
}

/// An act's sentence, and under it what was made of it.
fn described(number: usize, act: &Value) -> String {
    let field = |name: &str| act.get(name).and_then(Value::as_str);
    let detail = |(name, value): (&String, &Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), abridged);
        (!["kind", "sure", "text", "doubt", "suggestion", "rules", "harmless", "left_over"]
            .contains(&name.as_str())
            && value != "null")
            .then(|| format!("; {}: {value}", name.replace('_', " ")))
    };
    let details: String = act.as_object().into_iter().flatten().filter_map(detail).collect();
    let (text, kind) = (field("text").unwrap_or_default(), field("kind").unwrap_or_default());
    let mut lines = format!("{number}. {text}\n   {kind}{details}\n");
    lines.extend(field("doubt").map(|doubt| format!("   Held: {doubt}.\n")));
    lines.extend(field("suggestion").map(|suggestion| format!("   Try: {suggestion}\n")));
    for (name, label, joint) in
        [("rules", "Rules", ", "), ("harmless", "Harmless", " | "), ("left_over", "Left over", " | ")]
    {
        let items: Vec<&str> =
            act.get(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).collect();
        lines.extend((!items.is_empty()).then(|| format!("   {label}: {}\n", items.join(joint))));
    }
    lines
}

fn abridged(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(70) {
        Some((cut, _)) => format!("{}...", line.get(..cut).unwrap_or_default()),
        None => line,
    }
}
