//! `nomicd status`.

use crate::clerk::Books;
use crate::clerk::books::Vigil;
use crate::clerk::publishing::Reporter;
use crate::cli::Context;
use crate::game::Due;
use crate::store::health::{self, Health, Part};
use crate::store::outbox::{self, Unsent};
use crate::store::{inbox, lock, steps, subscribers};
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use strum::VariantArray;

const NEXT_DUTIES: usize = 8;
const LEAST_ROOM: u64 = 1 << 20;

#[derive(Serialize)]
struct Status {
    name: String,
    running: bool,
    pid: Option<u32>,
    healthy: bool,
    game_clock: Time,
    #[serde(flatten)]
    parts: BTreeMap<&'static str, Health>,
    /// Fetched, and not yet played.
    unplayed: usize,
    /// Fetched, and set aside.
    unplayable: usize,
    unsent: usize,
    set_aside: usize,
    held: usize,
    subscribers: usize,
    next_duties: Vec<Duty>,
    /// What people, and not the daemon, must do.
    due: Vec<Due>,
}

#[derive(Serialize)]
struct Duty {
    due: Time,
    what: String,
    about: Option<String>,
}

pub fn run(context: &Context) -> Result<()> {
    let books = context.books()?;
    context.show(&books.read(|| gather(&books))?, in_words)
}

fn gather(books: &Books) -> Result<Status> {
    let (store, folder) = (books.store(), &books.config().folder);
    let is_used = |part: &Part| *part != Part::Site || books.config().site.folder.is_some();
    let parts = Part::VARIANTS
        .iter()
        .copied()
        .filter(is_used)
        .map(|part| Ok((part.name(), health::get(store, part)?)));
    let mut parts: BTreeMap<_, _> = parts.collect::<Result<_>>()?;
    parts.insert("disk", disk_health(folder)?);
    let mut agenda = books.game().agenda()?;
    agenda.extend(
        Reporter::over(books).next_report_time()?.map(|due| (due, "Reports are published".into(), None)),
    );
    agenda.sort_by_key(|(due, ..)| *due);
    let running = lock::is_held(folder);
    Ok(Status {
        name: books.config().name.clone(),
        running,
        pid: lock::pid(folder).filter(|_| running),
        healthy: parts.values().all(|health| health.error.is_none()),
        game_clock: books.clock()?,
        parts,
        unplayed: inbox::waiting(store)?.len(),
        unplayable: inbox::all_set_aside(store)?.len(),
        unsent: outbox::unsent(store, Unsent::Waiting)?.len(),
        set_aside: outbox::unsent(store, Unsent::SetAside)?.len(),
        held: steps::held(store)?.len(),
        subscribers: subscribers::all(store)?.len(),
        due: books.game().due()?,
        next_duties: agenda
            .into_iter()
            .take(NEXT_DUTIES)
            .map(|(due, what, about)| Duty { due, what, about })
            .collect(),
    })
}

/// A full disk keeps the daemon from noting anything in the database.
fn disk_health(folder: &Path) -> Result<Health> {
    let (disk, now) = (rustix::fs::statvfs(folder)?, time::wall_clock());
    let is_full = disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM;
    let fault = Vigil::disk_fault(folder).or_else(|| is_full.then(|| (now, "under 1 MB is free".into())));
    Ok(fault.map_or(Health { worked: Some(now), ..Health::default() }, |(since, why)| Health {
        failing_since: Some(since),
        error: Some(format!(
            "the disk is full, or the database cannot be written ({why}); make room, and play will resume"
        )),
        ..Health::default()
    }))
}

fn in_words(status: &Status) -> String {
    let worked = |part: Part| {
        status.parts.get(part.name()).and_then(|health| health.worked).map_or("never".into(), time::spoken)
    };
    let count = |count: usize, command: &str| match count {
        0 => "0".into(),
        _ => format!("{count}; see `nomicd {command}`"),
    };
    let daemon = match (status.running, status.pid) {
        (false, _) => "not running".into(),
        (true, pid) => format!("running{}", pid.map(|pid| format!(" as process {pid}")).unwrap_or_default()),
    };
    let rows = [
        ("Game", status.name.clone()),
        ("Daemon", daemon),
        ("Game clock", time::spoken(status.game_clock)),
        ("Last poll", worked(Part::Inbox)),
        ("Last sent", worked(Part::Outbox)),
        ("Mail to play", status.unplayed.to_string()),
        ("Unplayable mail", count(status.unplayable, "inbox")),
        ("Mail to send", count(status.unsent, "outbox")),
        ("Mail set aside", count(status.set_aside, "outbox")),
        ("Held acts", count(status.held, "held")),
        ("Subscribers", status.subscribers.to_string()),
    ];
    let mut words = text::table(&rows.map(|(name, value)| vec![name.into(), value]));
    for (part, health) in &status.parts {
        if let Some((since, error)) = health.failing_since.zip(health.error.as_ref()) {
            words += &format!(
                "\n\nFAULT ({part}) since {}\n{}",
                time::spoken(since),
                text::wrap(error, "  ", "  ")
            );
        }
    }
    if !status.due.is_empty() {
        words += "\n\nDue (UTC)";
    }
    for Due { what, by, office, person, draft } in &status.due {
        let who = office.as_ref().or(person.as_ref()).map(|who| format!("{who}: ")).unwrap_or_default();
        let late = if *by < status.game_clock { " (late)" } else { "" };
        let draft = draft.as_ref().map(|draft| format!("; see `nomicd report {draft}`")).unwrap_or_default();
        words +=
            &format!("\n  {}  {}", time::spoken(*by), text::printable(&format!("{who}{what}{late}{draft}")));
    }
    words += "\n\nNext duties (UTC)";
    for Duty { due, what, about } in &status.next_duties {
        let about = about.as_ref().map(|about| format!("{about}: ")).unwrap_or_default();
        words += &format!("\n  {}  {}", time::spoken(*due), text::printable(&(about + what)));
    }
    words
}
