//! The commands that show the game and change nothing.

use super::Asker;
use super::settings::Settings;
use crate::clerk::books::{ActFinder, Verdicts};
use crate::clerk::correspondence::mailer::Mailer;
use crate::clerk::correspondence::previews::Previews;
use crate::clerk::correspondence::replies::Replies;
use crate::clerk::intake::Posts;
use crate::clerk::publishing::Reporter;
use crate::contract::{Forum, Stop};
use crate::game::{Entry, Owned, Post, StepKind, View, written};
use crate::mail::Body;
use crate::reading::example_of;
use crate::report;
use crate::store::preferences::{self, REMINDERS};
use crate::store::steps;
use crate::words::time::{self, WEEK};
use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

const LATEST_ACTS: usize = 10;

owner!(Lookups {
    books,
    config,
    store,
    game,
    templates,
    mailer: Mailer,
    posts: Posts,
    previews: Previews,
    act_finder: ActFinder,
    replies: Replies,
    reporter: Reporter,
    settings: Settings,
    verdicts: Verdicts
});

impl Lookups<'_> {
    /// With the name of a contract, or of an asset or switch of its, its verbs in full.
    pub fn help(&self, topic: &str) -> Result<String> {
        let book = self.game.rulebook()?;
        let asset = self.game.asset_called(topic, None).ok();
        let chosen = book
            .contract(topic)
            .or_else(|| book.report(topic).map(|report| &report.by))
            .or(asset.as_ref().map(|asset| &asset.family.by))
            .or_else(|| book.switches_named(topic).iter().find(|own| own.is_public()).map(|own| &own.by));
        let contracts =
            book.contracts.iter().filter(|contract| chosen.is_none_or(|chosen| chosen.id == contract.id));
        let described = contracts.map(|contract| {
            let mut verbs: Vec<_> = book
                .actions
                .by_id
                .values()
                .filter(|verb| verb.by.id == contract.id && book.is_listed(&verb.by, verb))
                .collect();
            verbs.sort_by_key(|verb| verb.place.index);
            let verbs =
                verbs.into_iter().map(|verb| verb_in_words(self.game, verb)).collect::<Result<Value>>()?;
            let summary = &contract.code.declared.heading.summary;
            let id = if contract.status.from_text { &contract.title } else { &contract.id };
            let keeps = contract.kept_by_text();
            Ok(json!({ "id": id, "title": contract.title, "summary": summary, "verbs": verbs, "keeps": keeps }))
        });
        let context = json!({
            "contracts": described.collect::<Result<Value>>()?, "chosen": chosen.is_some(), "game": self.config.name,
            "reports": book.reports.iter().map(|report| &report.name).collect::<Vec<_>>(),
            "forum": self.mailer.main_forum()?.map(|forum| &forum.address), "officer": self.config.officer,
        });
        self.templates.render("help.txt", context)
    }

    pub fn status(&self, asker: &Asker) -> Result<String> {
        let subscriptions = self.settings.subscriptions_of(asker.address())?;
        let Some(person) = &asker.person else {
            return self.mailer.notice(&format!(
                "{} is not the address of anyone in the game. {subscriptions}",
                asker.address()
            ));
        };
        let (profile, now) = (self.game.profile(person, true).map_err(Stop::into_error)?, self.game.now());
        let mut acts = Vec::new();
        steps::each_between(self.store, time::after(now, -2 * WEEK), now, |step| {
            acts.extend(
                Some(step).filter(|step| step.kind == StepKind::Act && step.actor.as_ref() == Some(person)),
            );
            Ok(())
        })?;
        let acts = acts.split_off(acts.len().saturating_sub(LATEST_ACTS));
        let switches = profile.switches.iter().filter(|(_, value)| !value.is_null());
        let context = json!({
            "name": person, "now": now, "assets": profile.assets.iter().collect::<Vec<_>>(),
            "switches": switches.map(|(name, value)| (name, written(value))).collect::<Vec<_>>(),
            "intents": self.game.intents(true).map_err(Stop::into_error)?,
            "acts": report::abridged(self.game, &acts, Some(person))?,
            "accepted": self.verdicts.left_to_officer(&acts)?,
            "addresses": self.game.addresses_of(person)?, "subscriptions": subscriptions,
            "receipts": self.replies.receipts_for(Some(person))?,
            "reminders": preferences::get(self.store, person, REMINDERS)?.as_deref().unwrap_or("off"),
        });
        self.templates.render("status.txt", context)
    }

    /// With no name, a list of the reports.
    pub fn report_on_request(&self, names: &str) -> Result<String> {
        let names = self.reporter.reports_called(names, &[])?;
        if names.is_empty() {
            let book = self.game.rulebook()?;
            let rows = book.reports.iter().map(|report| vec![report.name.clone(), report.title.clone()]);
            return Ok(format!(
                "Write \"report NAME\" for one of:\n\n{}",
                crate::words::text::table(&rows.collect::<Vec<_>>())
            ));
        }
        let issues = names.iter().map(|name| Ok(self.reporter.issue(name, None)?.body));
        Ok(issues.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    /// Plays a text at the game clock, as far as anyone could foresee it, and takes it all back.
    pub fn foresee(&self, text: &str, asker: &Asker) -> Result<String> {
        let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        let readings = self
            .act_finder
            .readings(asker.address(), &Body::from_text(unquoted))?
            .map_err(|limit| anyhow!(limit))?;
        ensure!(
            !readings.is_empty(),
            "no act is found there; write a whole sentence, such as \"try I register.\""
        );
        let book = self.game.rulebook()?;
        let private =
            readings.iter().all(|reading| !reading.parses.is_empty() && book.hears_in_private(reading));
        let nomics = if private { Vec::new() } else { vec![book.home().into()] };
        let post = Post { private, nomics, doubt: None, ..self.posts.post_of(asker.arrival, readings)? };
        let (acts, stops) = self.books.rehearse(|| {
            let entry = self.game.in_the_open(|| self.books.enter(self.game.now(), &Entry::Post(post)))?;
            let mut acts = steps::of_entry(self.store, entry)?;
            let stop = acts.iter().position(|act| act.unforeseeable);
            acts.truncate(stop.map_or(usize::MAX, |position| position + 1));
            Ok((self.previews.described(&acts, asker.person.as_deref())?, stop.is_some()))
        })?;
        self.templates.render("try.txt", json!({ "acts": acts, "stops": stops }))
    }
}

fn verb_in_words(game: &View, verb: &Owned<crate::contract::Verb>) -> Result<Value> {
    let (book, help) = (game.rulebook()?, verb.help.as_ref().map(|help| game.with_figures(&verb.by, help)));
    let by_pattern =
        || verb.says.iter().find(|said| !said.starts_with('@')).map(|pattern| example_of(pattern));
    Ok(json!({
        "example": verb.example.clone().or_else(by_pattern).unwrap_or_else(|| verb.name.clone()),
        "help": help.transpose()?, "clause": verb.clause, "private": verb.forum == Forum::Private,
        "by": verb.doer.as_ref().map(|class| book.class_noun(class)),
    }))
}
