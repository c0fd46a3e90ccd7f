//! What the site shows of a contract: its text, its verbs, its code and the changes to them.

use super::{Site, links, markup};
use crate::config::Publicity;
use crate::contract::{Forum, Given, Verb};
use crate::game::{Effect, Installed, Space};
use crate::reading::example_of;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::rc::Rc;

impl Site<'_> {
    pub(super) fn contract_titled(&self, title: &str) -> Result<Option<Value>> {
        let book = self.game.rulebook()?;
        let shown = |contract: &Installed| {
            let (source, declared) = (&contract.code.source, &contract.code.declared);
            let reports = declared
                .reports
                .iter()
                .filter(|report| !report.draft)
                .map(|report| json!({ "title": report.title, "url": links::report(&report.name) }));
            let code: Vec<_> = source.files.iter().filter(|(path, _)| path.ends_with(".luau")).collect();
            let text = source.text().map(|text| self.game.with_figures(contract, text)).transpose()?;
            Ok(json!({
                "id": contract.id, "summary": declared.heading.summary, "suspended": contract.status.suspended,
                "text": text, "reports": reports.collect::<Value>(), "code": code,
                "has_verbs": declared.actions.iter().any(|verb| book.is_listed(contract, verb)),
            }))
        };
        book.contracts
            .iter()
            .find(|contract| contract.title == title)
            .map(|contract| shown(contract))
            .transpose()
    }

    /// How a step changed the files of the contract with this title.
    pub(super) fn amendments(&self, effects: &[Effect], title: Option<&str>) -> Result<Vec<Value>> {
        let (book, mut amendments) = (self.game.rulebook()?, Vec::new());
        let Some(contract) = book.contracts.iter().find(|contract| Some(contract.title.as_str()) == title)
        else {
            return Ok(amendments);
        };
        for effect in effects.iter().filter(|effect| effect.key == Space::Contract.key(&contract.id, "")) {
            let code = |status: &Value| {
                status.get("digest").and_then(Value::as_str).map(|digest| self.game.code(digest)).transpose()
            };
            let Some((old, new)) = code(&effect.before)?.zip(code(&effect.after)?) else { continue };
            let (old, new) = (&old.source.files, &new.source.files);
            for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                let [before, after] = [old, new].map(|files| files.get(path).map_or("", String::as_str));
                amendments.extend(
                    (before != after)
                        .then(|| json!({ "file": path, "difference": markup::difference(before, after) })),
                );
            }
        }
        Ok(amendments)
    }

    /// The address to which a nomic's players send their acts.
    pub(super) fn public_forum(&self, nomic: &str) -> &String {
        let config = self.books.config();
        let forum =
            config.fora.iter().find(|forum| forum.publicity == Publicity::Public && forum.nomic == nomic);
        forum.map_or(&config.address, |forum| &forum.address)
    }

    /// "What can I do?"
    pub(super) fn write_verbs(&self) -> Result<()> {
        let (book, config) = (self.game.rulebook()?, self.books.config());
        let forum = self.public_forum(book.home());
        let lists = config.fora.iter().filter(|forum| forum.nomic == book.home()).map(|forum| {
            json!({
                "address": forum.address, "is_public": forum.publicity == Publicity::Public, "relay": forum.relay,
                "reports": forum.reports, "join": forum.join,
            })
        });
        let lists: Value = lists.collect();
        let described = |contract: &Installed, verb: &Verb| {
            let help = verb.help.as_ref().map(|help| self.game.with_figures(contract, help)).transpose()?;
            let own_words =
                || verb.says.iter().find(|said| !said.starts_with('@')).map(|pattern| example_of(pattern));
            Ok(json!({
                "name": verb.name, "help": help, "clause": verb.clause,
                "example": verb.example.clone().or_else(own_words).unwrap_or_else(|| format!("I {}.", verb.name)),
                "by": verb.doer.as_deref().map(|class| book.class_noun(class)), "strangers": verb.strangers, "says": verb.says,
                "private": verb.forum == Forum::Private, "dependent": matches!(verb.dependent, Some(Given::Fixed(_))),
                "to": if verb.forum == Forum::Private { &config.address } else { forum },
            }))
        };
        let in_force = book.contracts.iter().filter(|contract| contract.status.suspended.is_none());
        let has_verbs =
            |by: &&Rc<Installed>| by.code.declared.actions.iter().any(|verb| book.is_listed(by, verb));
        let contracts = in_force.filter(has_verbs).map(|contract| {
            let (declared, title) = (&contract.code.declared, self.present().named(&contract.title)?);
            let listed = declared.actions.iter().filter(|verb| book.is_listed(contract, verb));
            let verbs = listed.map(|verb| described(contract, verb)).collect::<Result<Value>>()?;
            let (summary, keeps) = (&declared.heading.summary, contract.kept_by_text());
            Ok(json!({ "id": contract.id, "title": title, "summary": summary, "verbs": verbs, "keeps": keeps }))
        });
        self.page(
            "help.html",
            "help",
            json!({ "contracts": contracts.collect::<Result<Value>>()?, "forum": forum, "lists": lists }),
        )
    }
}
