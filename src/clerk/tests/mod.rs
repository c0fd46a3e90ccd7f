//! The officer's desk, on a real database: Wiz has founded The Grid, and Ada, Bo and Cy are its Knights.

mod chance;
mod code;
mod copies;
mod desk;
mod intents;
mod keeping;
mod offers;
mod previews;
mod publishing;
mod rulings;
mod teaching;
mod voiding;

use super::Books;
use super::books::{CodeShelf, History};
use super::desk::{Decision, Desk, Entered, Rulings, Terms};
use super::founding::Founding;
use super::intake::{Importer, Round, Rounds};
use crate::contract::bundled;
use crate::daemon::with_beacon;
use crate::game::{Order, Step};
use crate::mail::{self, Archived};
use crate::play;
use crate::post::spool::Spooled;
use crate::store::{inbox, outbox, steps};
use crate::words::time::{self, Time};
use serde_json::Value;
use std::cell::Cell;
use tempfile::TempDir;

const START: &str = "2009-06-01 10:00";
const OFFICIAL: &str = "agora-official@example.org";
const OFFICER: &str = "officer@example.org";

fn at(text: &str) -> Time {
    time::parse(text).unwrap()
}

#[derive(Clone)]
struct Note {
    from: String,
    forum: Option<&'static str>,
    id: String,
    parent: Option<String>,
    time: Time,
    body: String,
}

impl Note {
    fn to(self, forum: Option<&'static str>) -> Self {
        Self { forum, ..self }
    }

    fn answering(self, parent: &str) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    fn raw(&self) -> Vec<u8> {
        let Self { from, id, body, .. } = self;
        let route = self
            .forum
            .map_or("To: nomicd@example.org".into(), |forum| format!("List-Id: <{forum}.example.org>"));
        let thread =
            self.parent.iter().map(|parent| format!("In-Reply-To: <{parent}>\n")).collect::<String>();
        let (stamp, address) = (self.time.to_rfc2822(), from.to_lowercase());
        let head =
            format!("Received: by mail.example.org; {stamp}\nFrom: {from} <{address}@example.org>\n{route}");
        format!("{head}\nSubject: A turn\nMessage-ID: <{id}>\n{thread}\n{body}\n").into_bytes()
    }
}

struct Sent {
    id: String,
    to: String,
    subject: String,
    text: String,
}

struct Fixture {
    books: Books,
    folder: TempDir,
    notes: Cell<usize>,
}

impl Fixture {
    fn new() -> Self {
        Self::configured("")
    }

    /// `more` is added to nomicd.toml.
    fn configured(more: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut founding =
            Founding { seed: Some("test".into()), ..Founding::of("agora", at(START)).unwrap() };
        founding.rules =
            crate::offices::tables::rules(b"number,title,power\n101,One,1\n102,Two,1\n").unwrap();
        founding.create(folder.path(), play::try_out).unwrap();
        let path = folder.path().join("nomicd.toml");
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + more).unwrap();
        let desk =
            Self { books: Books::open(folder.path(), play::try_out).unwrap(), folder, notes: Cell::new(0) };
        desk.import(&["Wiz", "Ada", "Bo", "Cy"].map(|name| desk.note(name, START, "I register.")));
        let digest = CodeShelf::over(&desk.books).keep_code(bundled::contract("grid").unwrap()).unwrap();
        desk.order(Order::Install { digest, founder: Some("Wiz".into()), confined: false });
        desk.import(&["Ada", "Bo", "Cy"].map(|name| desk.note(name, START, "I join The Grid.")));
        desk
    }

    fn note(&self, from: &str, time: &str, body: &str) -> Note {
        let id = format!("note{}@example.org", self.notes.replace(self.notes.get() + 1));
        Note {
            from: from.into(),
            forum: Some("agora-business"),
            id,
            parent: None,
            time: at(time),
            body: body.into(),
        }
    }

    fn import(&self, notes: &[Note]) {
        let archived =
            |note: &Note| Ok(Archived { raw: note.raw(), time: Some(note.time), place: note.id.clone() });
        Importer::over(&self.books).import(notes.iter().map(archived), None, || ()).unwrap();
    }

    /// Imports one public message, and gives the id of its first act.
    fn say(&self, from: &str, time: &str, body: &str) -> String {
        let note = self.note(from, time, body);
        self.import(std::slice::from_ref(&note));
        self.acts(&note).first().map(|act| act.id.to_string()).unwrap_or_default()
    }

    fn round(&self, now: Time) -> anyhow::Result<()> {
        let round = Round { now, duties_until: Some(now), rehearsal: true };
        while with_beacon(&self.books, || Rounds::over(&self.books).work(round))? {}
        Ok(())
    }

    /// One round of the daemon, and the mail that it sends.
    fn run(&self, time: &str, notes: &[Note]) -> Vec<Sent> {
        let (store, now) = (self.books.store(), at(time));
        for note in notes {
            inbox::add(store, &Spooled { raw: note.raw(), arrived: now, source: note.id.clone() }).unwrap();
        }
        self.round(now).unwrap();
        let mut sent = Vec::new();
        while let Some((outgoing, raw)) = outbox::next(store, now).unwrap() {
            outbox::mark_sent(store, outgoing.id, now).unwrap();
            let text = mail::open(&raw, &[])
                .unwrap()
                .body
                .lines
                .iter()
                .map(|line| line.text.as_str())
                .collect::<Vec<_>>()
                .join(" ");
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            sent.push(Sent {
                id: outgoing.message_id,
                to: outgoing.recipient,
                subject: outgoing.subject,
                text,
            });
        }
        sent
    }

    fn order(&self, order: Order) -> Entered {
        Desk::over(&self.books).order(&Terms::default(), || Ok(vec![order])).unwrap()
    }

    fn grant(&self, owner: &str, count: i64, asset: &str) {
        self.order(Order::Grant { owner: owner.into(), count, asset: asset.into() });
    }

    fn rule(&self, decision: Decision) -> Entered {
        Rulings::over(&self.books)
            .rule(&[decision], &Terms { why: Some("CFJ 1".into()), ..Terms::default() })
            .unwrap()
    }

    fn refusal(&self, decision: Decision) -> String {
        format!("{:#}", Rulings::over(&self.books).rule(&[decision], &Terms::default()).err().unwrap())
    }

    fn history(&self) -> Vec<Step> {
        let mut history = Vec::new();
        steps::each_between(self.books.store(), at(START), at("2100-01-01"), |step| {
            history.push(step);
            Ok(())
        })
        .unwrap();
        history
    }

    fn acts(&self, note: &Note) -> Vec<Step> {
        self.history().into_iter().filter(|step| step.message_id.as_ref() == Some(&note.id)).collect()
    }

    fn outcomes(&self, note: &Note) -> Vec<&'static str> {
        self.acts(note).iter().map(|act| act.outcome.name()).collect()
    }

    fn outcome(&self, act: &str) -> &'static str {
        steps::get(self.books.store(), act).unwrap().unwrap().outcome.name()
    }

    fn switch(&self, holder: &str, name: &str) -> Value {
        self.books.read(|| Ok(self.books.game().profile(holder, true).unwrap())).unwrap().switches[name]
            .clone()
    }

    fn count(&self, owner: &str, asset: &str) -> i64 {
        self.books.read(|| self.books.game().count(owner, asset)).unwrap()
    }
}

/// Every test ends with a journal that gives the state, by its effects and by playing it again.
impl Drop for Fixture {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            History::over(&self.books).verify(true).unwrap();
        }
    }
}

#[track_caller]
fn only<'a>(sent: &'a [Sent], to: &str, subject: &str) -> &'a Sent {
    let found: Vec<_> = sent.iter().filter(|mail| mail.to == to && mail.subject.contains(subject)).collect();
    assert_eq!(found.len(), 1, "{:?}", sent.iter().map(|mail| (&mail.to, &mail.subject)).collect::<Vec<_>>());
    found[0]
}
