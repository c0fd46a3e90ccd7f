//! `nomicd doctor`: tries each thing that the daemon needs. It plays no mail, and sends none unless asked.

mod evidence;

use crate::clerk::Books;
use crate::clerk::publishing::Reporter;
use crate::cli::Context;
use crate::config::{Config, Inbox, Outbox, Publicity, SecretSource, Trust};
use crate::post::courier::Courier;
use crate::post::incoming::Incoming;
use crate::store::health::{self, Part};
use crate::words::names::counted;
use crate::words::{text, time};
use crate::{daemon, play, store};
use anyhow::{Context as _, Result, bail, ensure};
use serde::Serialize;
use std::os::unix::fs::PermissionsExt;

const LITTLE_ROOM: u64 = 100_000_000;

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    verdict: Grade,
    /// What was found, and how to mend it.
    detail: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Grade {
    Ok,
    Warning,
    Fault,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn note(&mut self, check: &'static str, outcome: Result<String>) {
        let (verdict, detail) =
            outcome.map_or_else(|error| (Grade::Fault, format!("{error:#}")), |found| (Grade::Ok, found));
        self.0.push(Finding { check, verdict, detail });
    }

    fn warn(&mut self, check: &'static str, detail: impl Into<Option<String>>) {
        self.0.extend(detail.into().map(|detail| Finding { check, verdict: Grade::Warning, detail }));
    }
}

pub fn run(context: &Context, send: bool) -> Result<()> {
    let mut findings = Findings::default();
    match Config::load(&context.folder) {
        Ok(config) => examine(&config, send, &mut findings)?,
        Err(error) => findings.note("config", Err(error)),
    }
    context.show(&findings.0, |findings| findings.iter().map(in_words).collect())?;
    let faults = findings.0.iter().filter(|finding| finding.verdict == Grade::Fault).count();
    ensure!(faults == 0, "{} to mend", counted(faults, "fault"));
    Ok(())
}

fn in_words(Finding { check, verdict, detail }: &Finding) -> String {
    let mark = match verdict {
        Grade::Ok => "ok",
        Grade::Warning => "warning",
        Grade::Fault => "FAULT",
    };
    let head = format!("{mark:8}{check:10}");
    text::wrap(detail, &head, &" ".repeat(head.len())) + "\n"
}

fn examine(config: &Config, send: bool, findings: &mut Findings) -> Result<()> {
    findings.note("config", check_config(config));
    for warning in exposed_secrets(config) {
        findings.warn("config", warning);
    }
    match Books::open(&config.folder, play::try_out) {
        Ok(books) => {
            findings.note("database", check_database(&books));
            examine_clock(&books, findings)?;
            if let Err(error) = evidence::examine(&books, send, findings) {
                findings.note("mail", Err(error));
            }
        }
        Err(error) => findings.note("database", Err(error)),
    }
    let room = rustix::fs::statvfs(&config.folder).map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    if let Some(room) = room.ok().filter(|room| *room < LITTLE_ROOM) {
        findings.warn(
            "disk",
            format!("only {} MB are free in {}; make room", room / 1_000_000, config.folder.display()),
        );
    }
    daemon::block_on(async {
        findings.note("inbox", Incoming::new(config, time::wall_clock()).probe().await);
        findings.note("outbox", Courier::new(config).probe(&config.officer).await);
        Ok(())
    })
}

fn examine_clock(books: &Books, findings: &mut Findings) -> Result<()> {
    let now = time::wall_clock();
    match daemon::check_clock(books, now, None) {
        // A game made from an archive is rightly in the past, until the daemon is started on it.
        Err(doubt) if !books.is_live()? && health::get(books.store(), Part::Clock)?.error.is_none() => {
            findings.warn("clock", format!("`nomicd run` will not play yet: {doubt}"))
        }
        outcome => findings.note("clock", outcome.map(|()| format!("it is {} UTC", time::spoken(now)))),
    }
    Ok(())
}

fn check_config(config: &Config) -> Result<String> {
    config.check_trust()?;
    let is_public =
        |forum: &&crate::config::Forum| forum.publicity == Publicity::Public && forum.nomic == config.name;
    let Some(forum) = config.fora.iter().find(is_public) else {
        bail!(
            "{} has no public forum, so nobody can act; add a [[forum]] with `nomic = {:?}`",
            config.name,
            config.name
        );
    };
    let believed = match &config.trust {
        Trust::Server(server, _) => format!("what {server} has proven"),
        _ => "every From".into(),
    };
    Ok(format!("{} is played at {}, and believes {believed}", config.name, forum.address))
}

fn exposed_secrets(config: &Config) -> std::collections::BTreeSet<String> {
    let imap = if let Inbox::Imap(imap) = &config.inbox { Some(&imap.login) } else { None };
    let smtp = if let Outbox::Smtp(smtp) = &config.outbox { smtp.login.as_ref() } else { None };
    let warning = |source: &SecretSource| {
        let SecretSource::File(path) = source else { return None };
        let path = config.folder.join(path);
        let is_exposed = path.metadata().ok()?.permissions().mode() & 0o004 != 0;
        is_exposed.then(|| format!("every user can read {0}; run `chmod 600 {0}`", path.display()))
    };
    imap.into_iter().chain(smtp).filter_map(|login| warning(&login.secret)).collect()
}

fn check_database(books: &Books) -> Result<String> {
    books.store().check_file()?;
    books
        .rehearse(|| store::meta::set(books.store(), "doctor", ""))
        .with_context(|| format!("cannot write {}; run nomicd as the user who owns the game", store::FILE))?;
    for name in books.config().schedules.keys() {
        books
            .read(|| Reporter::over(books).report_called(name))
            .with_context(|| format!("nomicd.toml has [report.{name}]"))?;
    }
    Ok(format!("{} is sound; the game clock is at {}", store::FILE, time::spoken(books.clock()?)))
}
