//! `nomicd demo`: scripted mail goes into a new game's inbox, and the daemon rehearses its rounds.

mod script;
#[cfg(test)]
mod tests;

use crate::arguments::Files;
use crate::clerk::Books;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Desk, Terms};
use crate::clerk::founding::Founding;
use crate::cli::rule::instructions::Disk;
use crate::cli::{Context, output};
use crate::daemon::Daemon;
use crate::game::Order;
use crate::play;
use crate::post::{Clock, maildir};
use crate::words::{text, time};
use anyhow::{Context as _, Result, anyhow};
use mail_parser::MessageParser;
use script::{Episode, Post, Script};
use serde::Serialize;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "nomicd-demo";
const WIDTH: usize = 72;

/// Plays a few weeks of a game, shows its mail, and leaves it to explore
#[derive(clap::Args)]
pub struct Demo {
    /// The folder to make it in [default: nomicd-demo, numbered if that exists]
    dir: Option<PathBuf>,
}

/// One thing that the demo shows.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Exhibit {
    Chapter { text: String },
    Aside { text: String },
    Command { text: String },
    Post { time: String, from: String, to: String, text: String },
    Sent { to: String, subject: String, text: String },
}

impl Demo {
    pub fn run(self, context: &Context) -> Result<()> {
        let folder = match (self.dir, context.folder.as_path()) {
            (Some(dir), base) if base == Path::new(".") => dir,
            (Some(dir), base) => base.join(dir),
            (None, base) => unused_folder(base),
        };
        let script = Script::built_in()?;
        let mut stage = Stage::set(&folder, &script)?;
        let mut exhibits = Vec::new();
        for scene in &script.scenes {
            exhibits.extend(stage.play(scene)?);
        }
        context.show(&exhibits, |exhibits| {
            exhibits.iter().map(Exhibit::written).collect::<Vec<_>>().join("\n\n")
        })?;
        output::remark(stage.farewell());
        Ok(())
    }
}

fn unused_folder(base: &Path) -> PathBuf {
    let base = base.strip_prefix(".").unwrap_or(base);
    let numbered = (2..).map(|number| format!("{FOLDER}-{number}"));
    let mut folders = [FOLDER.to_owned()].into_iter().chain(numbered).map(|name| base.join(name));
    folders.find(|folder| !folder.exists()).unwrap_or_default()
}

struct Stage<'a> {
    folder: &'a Path,
    books: Books,
    /// Of each post so far.
    subjects: Vec<String>,
    /// The outbox's files so far.
    sent: BTreeSet<PathBuf>,
}

impl<'a> Stage<'a> {
    fn set(folder: &'a Path, script: &Script) -> Result<Self> {
        let founding = Founding::of(&script.game, script.begins)?;
        let books = Founding { seed: Some(script.seed.clone()), ..founding }.create(folder, play::try_out)?;
        Ok(Self { folder, books, subjects: Vec::new(), sent: BTreeSet::new() })
    }

    fn play(&mut self, scene: &Episode) -> Result<Vec<Exhibit>> {
        let mut exhibits = Vec::new();
        exhibits.extend(scene.chapter.clone().map(|text| Exhibit::Chapter { text }));
        exhibits.extend(scene.aside.clone().map(|text| Exhibit::Aside { text }));
        exhibits.extend(self.enter(scene)?);
        if let Some(post) = &scene.post {
            exhibits.push(self.deliver(post, scene)?);
        }
        Daemon::open(self.folder, Clock::Rehearsal(scene.at))?.once()?;
        exhibits.extend(self.newly_sent(&scene.show)?);
        Ok(exhibits)
    }

    /// Makes the officer's entries, and gives the commands that would.
    fn enter(&self, scene: &Episode) -> Result<Option<Exhibit>> {
        let (terms, mut commands) = (Terms::default(), Vec::new());
        if let Some(contract) = &scene.install {
            let source = Disk.contract(contract)?;
            let install = || {
                Ok(vec![Order::Install {
                    digest: CodeShelf::over(&self.books).keep_code(source)?,
                    founder: None,
                    confined: false,
                }])
            };
            Desk::over(&self.books).order(&terms, install)?;
            commands.push(format!("$ nomicd install {contract}"));
        }
        for (owner, count, asset) in scene.grant.iter().cloned() {
            commands.push(format!("$ nomicd grant {owner} {count} \"{asset}\""));
            Desk::over(&self.books).order(&terms, || Ok(vec![Order::Grant { owner, count, asset }]))?;
        }
        Ok((!commands.is_empty()).then(|| Exhibit::Command { text: commands.join("\n") }))
    }

    fn deliver(&mut self, post: &Post, scene: &Episode) -> Result<Exhibit> {
        let is_meant = |address: &str| post.to.as_ref().is_none_or(|name| address.starts_with(name));
        let forum = self.books.config().fora.iter().find(|forum| is_meant(&forum.address));
        let forum = forum.context("the demo's script names a forum that its game lacks")?;
        let answered = post.subject.strip_prefix("Re: ");
        let parent = self.subjects.iter().position(|subject| Some(subject.as_str()) == answered);
        let number = self.subjects.len();
        let raw = post.raw(forum, scene.at, number, parent);
        maildir::deliver(&self.folder.join("inbox"), &format!("demo{number}"), raw.as_bytes())?;
        self.subjects.push(post.subject.clone());
        Ok(Exhibit::Post {
            time: time::spoken(scene.at),
            from: post.from.clone(),
            to: forum.address.clone(),
            text: post.body.trim_end().into(),
        })
    }

    /// For each of `wanted`, one new message in the outbox with that in its subject.
    fn newly_sent(&mut self, wanted: &[String]) -> Result<Vec<Exhibit>> {
        let entries = fs::read_dir(self.folder.join("outbox/new"))?;
        let files = entries.map(|entry| Ok(entry?.path())).collect::<Result<BTreeSet<_>>>()?;
        let mut letters = Vec::new();
        for file in files.difference(&self.sent) {
            let raw = fs::read(file)?;
            let letter = MessageParser::new().parse(&raw);
            let letter = letter.ok_or_else(|| anyhow!("{} is not mail", file.display()))?;
            let to = letter.to().and_then(|to| to.first()?.address()).unwrap_or_default().to_owned();
            let body = letter.body_text(0).unwrap_or_default().replace("\r\n", "\n");
            letters.push((to, letter.subject().unwrap_or_default().to_owned(), body));
        }
        letters.sort();
        self.sent = files;
        let first_with = |words: &String| letters.iter().find(|(_, subject, _)| subject.contains(words));
        let shown = wanted.iter().filter_map(first_with).cloned();
        Ok(shown.map(|(to, subject, text)| Exhibit::Sent { to, subject, text }).collect())
    }

    fn farewell(&self) -> String {
        let (folder, posts, sent) = (self.folder.display(), self.subjects.len(), self.sent.len());
        let commands = [
            "show Ada",
            "report grid",
            "report luck",
            "report plain",
            "log",
            "intents",
            "site public",
            "verify",
        ];
        let commands = commands.map(|command| format!("    nomicd -C {folder} {command}")).join("\n");
        format!(
            "\nThe players wrote {posts} messages and the daemon {sent}, which are in {folder}/outbox.\n\
             The game is yours to explore:\n\n{commands}"
        )
    }
}

impl Exhibit {
    fn written(&self) -> String {
        let margined = |margin: &str, text: &str| {
            let lines = text.trim_end().lines().map(|line| format!("{margin}{line}").trim_end().to_owned());
            lines.collect::<Vec<_>>().join("\n")
        };
        match self {
            Self::Chapter { text } => format!("{0}\n{1}\n{0}", "=".repeat(WIDTH), text.to_uppercase()),
            Self::Aside { text } => text::wrap(text, "", "").trim_end().into(),
            Self::Command { text } => margined("  ", text),
            Self::Post { time, from, to, text } => {
                format!("  {from} to {to}, {time}\n{}", margined("  : ", text))
            }
            Self::Sent { to, subject, text } => {
                format!("  nomicd to {to}: {subject}\n{}", margined("  | ", text))
            }
        }
    }
}
