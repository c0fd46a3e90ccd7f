//! Finds a contract's mistakes without playing it.

use super::lint::Linter;
use crate::clerk::Books;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Desk, Terms};
use crate::clerk::founding::Founding;
use crate::clerk::publishing::Reporter;
use crate::contract::{Code, Source, Verb, bundled};
use crate::game::Order;
use crate::mail::Body;
use crate::play;
use crate::reading::Reading;
use crate::words::time;
use anyhow::{Context, Result};
use serde::Serialize;
use std::path::Path;

/// The game with no rules of its own, which lends its forum.
const GROUND: &str = "blank";

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Flaw {
    /// Within the contract's folder.
    pub file: String,
    pub line: usize,
    pub text: String,
}

impl Flaw {
    /// From an error that may start with its place, as "grid/main.luau:12: ...".
    fn of(error: &anyhow::Error, id: &str) -> Self {
        let whole = format!("{error:#}");
        let placed = || {
            let (file, rest) = whole.strip_prefix(id)?.strip_prefix('/')?.split_once(':')?;
            let (line, text) = rest.split_once(": ")?;
            Some(Self { file: file.into(), line: line.parse().ok()?, text: text.into() })
        };
        placed().unwrap_or_else(|| Self { file: crate::contract::MAIN.into(), line: 1, text: whole.clone() })
    }
}

/// It is installed after what it `needs`: one of `others` if that has the id, else a bundled contract.
pub fn check(source: &Source, others: &[Source]) -> Result<Vec<Flaw>> {
    let (linter, mut mistakes) = (Linter::new()?, Vec::new());
    for (file, text) in &source.files {
        let found = match file.ends_with(".luau") {
            true => linter.complaints(text),
            false if play::is_play(Path::new(file)) => play::mistakes(text),
            false => continue,
        };
        mistakes.extend(found.into_iter().map(|(line, text)| Flaw { file: file.clone(), line, text }));
    }
    match in_a_game(source, others) {
        Ok(found) => mistakes.extend(found),
        Err(error) => mistakes.push(Flaw::of(&error, &source.id)),
    }
    // The linter's word for a mistake is plainer than Luau's, and comes first.
    mistakes.sort_by(|left, right| (&left.file, left.line).cmp(&(&right.file, right.line)));
    mistakes.dedup_by(|later, first| (&later.file, later.line) == (&first.file, first.line));
    Ok(mistakes)
}

fn in_a_game(source: &Source, others: &[Source]) -> Result<Vec<Flaw>> {
    let code = Code::examine(source.clone())?;
    // One that fits several games can name no needs, so it is checked in the first of them.
    let has_needs = !code.declared.heading.needs.is_empty();
    let mut contracts = if has_needs { Vec::new() } else { bundled::installed_before(&source.id) };
    add_needs(&code, others, &mut vec![source.id.clone()], &mut contracts)?;
    let books =
        Founding { contracts, ..Founding::of(GROUND, time::wall_clock())? }.in_memory(play::try_out)?;
    Desk::over(&books).order(&Terms::default(), || {
        Ok(vec![Order::Install {
            digest: CodeShelf::over(&books).keep_code(source.clone())?,
            founder: None,
            confined: false,
        }])
    })?;
    books.read(|| {
        let mut mistakes = unread_examples(&books, &code)?;
        for report in &code.declared.reports {
            let Err(error) = Reporter::over(&books).issue(&report.name, None) else { continue };
            mistakes.push(
                in_template(&error, &format!("{}.txt", report.name))
                    .unwrap_or_else(|| Flaw::of(&error, &source.id)),
            );
        }
        Ok(mistakes)
    })
}

/// Adds all that a contract needs, each after what it needs itself.
fn add_needs(
    code: &Code,
    others: &[Source],
    seen: &mut Vec<String>,
    contracts: &mut Vec<Source>,
) -> Result<()> {
    let heading = &code.declared.heading;
    for id in &heading.needs {
        if seen.contains(id) {
            continue;
        }
        seen.push(id.clone());
        let needed = others.iter().find(|other| other.id == *id).cloned().or_else(|| bundled::contract(id));
        let unknown = || {
            format!("{}: it needs {id}, which is not bundled; check the two folders together", heading.place)
        };
        let needed = Code::examine(needed.with_context(unknown)?)?;
        seen.extend(needed.declared.heading.stands_for.clone());
        add_needs(&needed, others, seen, contracts)?;
        contracts.push(needed.source);
    }
    Ok(())
}

/// `help` shows a verb's example to players, so it had better work.
fn unread_examples(books: &Books, code: &Code) -> Result<Vec<Flaw>> {
    let (book, id) = (books.game().rulebook()?, &code.source.id);
    let as_action = |example: &str| book.lexicon(&book.actions).acts(&Body::from_text(example));
    let as_clause = |example: &str| book.lexicon(&book.instructions).clauses(example);
    let unread = |verb: &Verb, read: &dyn Fn(&str) -> Result<Vec<Reading>, String>| {
        let example = verb.example.as_ref()?;
        let is_own = |name: &str| {
            name == format!("{id}/{}", verb.name)
                || verb.says.iter().any(|said| said.split(' ').next() == Some(name))
        };
        let fits = |reading: &Reading| {
            reading.held_because().is_none() && reading.parses.iter().any(|parse| is_own(&parse.verb))
        };
        let error =
            anyhow::anyhow!("{}: no pattern of `{}` reads its example, {example:?}", verb.place, verb.name);
        (!read(example).unwrap_or_default().iter().any(fits)).then(|| Flaw::of(&error, id))
    };
    let actions = code.declared.actions.iter().filter_map(|verb| unread(verb, &as_action));
    Ok(actions.chain(code.declared.instructions.iter().filter_map(|verb| unread(verb, &as_clause))).collect())
}

/// A template's error ends with its place, as "(in reports/grid.txt:3)".
fn in_template(error: &anyhow::Error, file: &str) -> Option<Flaw> {
    let whole = error.to_string();
    let (text, place) = whole.rsplit_once(&format!(" (in reports/{file}:"))?;
    Some(Flaw { file: file.into(), line: place.trim_end_matches(')').parse().ok()?, text: text.into() })
}
