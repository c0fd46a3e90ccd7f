//! The static web site. It is a public view of the game, and an index lets an update write only what changed.

mod cards;
mod contracts;
mod draws;
mod entries;
mod figures;
mod folder;
mod front;
mod history;
mod holders;
mod index;
mod intents;
mod library;
mod links;
mod lists;
mod markup;
mod messages;
mod press;
mod reports;
mod rulings;

use crate::clerk::Books;
use crate::game::Game;
use crate::report::Kinds;
use crate::words::time::Period;
use anyhow::Result;
use folder::Folder;
pub use folder::Written;
use index::{Changed, Index};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use press::{Job, Press};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Nothing, unless the game has changed or a new day has begun.
    News,
    /// The pages that show the present, and those that the changes touch.
    Present,
    Everything,
}

struct Site<'a> {
    books: &'a Books,
    game: &'a Game,
    index: &'a Index,
    press: Press,
    templates: &'a Environment<'static>,
    kinds: &'a Kinds,
}

pub fn update(books: &Books, path: &Path, scope: Scope) -> Result<Written> {
    let folder = Folder::open(path, books.config())?;
    let index = Index::open(&books.config().folder, folder.path())?;
    let mut templates = books.templates().new_environment()?;
    // Only the officer can change these, and a busy week's page is long.
    templates.set_fuel(None);
    markup::add_filters(&mut templates);
    let kinds = Kinds::load(books.templates())?;
    let (is_whole, fault) = Press::run(&folder, &templates, |press| {
        let site =
            Site { books, game: books.game(), index: &index, press, templates: &templates, kinds: &kinds };
        books.read(|| site.update(scope, folder.mark()))
    })?;
    if is_whole {
        index.swap("mark", &folder.new_mark()?)?;
    }
    let in_kinds = kinds.fault().map(|fault| format!("the pages are written, but in kinds.toml {fault}"));
    index.commit()?;
    fault.or(in_kinds).map_or(Ok(folder.written()), |fault| Err(anyhow::anyhow!(fault)))
}

impl Site<'_> {
    /// `mark` is the folder's. Says whether the whole site was made afresh.
    fn update(&self, scope: Scope, mark: Option<String>) -> Result<bool> {
        let is_new_design = self.index.swap("design", &self.design()?)?;
        let is_whole = scope == Scope::Everything || is_new_design || mark != self.index.fact("mark")?;
        if is_whole {
            self.index.start_again()?;
        }
        let mut changed = Changed::default();
        changed.everything = is_whole;
        self.index.catch_up(self.books, &mut changed)?;
        let has_new_issues = self.write_issues(&changed)?;
        changed.weeks.extend(self.write_rulings(&changed)?.into_iter().map(|time| Period::Week.start(time)));
        let is_new_day = self.index.swap("day", &self.game.now().date_naive().to_string())?;
        if scope == Scope::News
            && !(is_whole || changed.steps || !changed.weeks.is_empty() || has_new_issues || is_new_day)
        {
            return Ok(false);
        }
        self.write_history(&changed)?;
        self.write_messages(&changed)?;
        self.write_draws()?;
        let (reports, boards) = self.write_reports()?;
        self.write_holders(&changed, &boards)?;
        self.write_docket()?;
        self.write_front(&reports, &self.write_intents(&changed)?)?;
        self.write_verbs()?;
        self.file("search.js", "site/search.js", json!({}))?;
        self.file("style.css", "site/style.css", json!({}))?;
        // GitHub Pages then serves the files as they are.
        self.press.give(Job::Write { path: ".nojekyll".into(), text: String::new() })?;
        for path in self.index.take_abandoned()? {
            self.press.give(Job::Remove { path })?;
        }
        Ok(is_whole)
    }

    /// A digest of all that every page depends on.
    fn design(&self) -> Result<String> {
        let config = self.books.config();
        let fora: Value =
            config.fora.iter().map(|forum| json!([forum.address, forum.list_id, forum.archive])).collect();
        let templates = self.books.templates().sources("site");
        let settings =
            json!([env!("CARGO_PKG_VERSION"), config.name, config.address, fora, config.site.url()]);
        Ok(digest(&json!([settings, templates, self.books.began()?])))
    }

    /// Writes `path` from `site/TEMPLATE.html`.
    fn page(&self, path: &str, template: &str, context: Value) -> Result<()> {
        self.file(path, &format!("site/{template}.html"), context)
    }

    fn file(&self, path: &str, template: &str, own: Value) -> Result<()> {
        let config = self.books.config();
        let context = context! {
            root => "../".repeat(path.matches('/').count()), path, game => config.name.as_str(),
            address => config.address.as_str(), site => config.site.url(), ..minijinja::Value::from(Serde(own))
        };
        self.index.keep_page(path)?;
        self.press.give(Job::Render { path: path.into(), template: template.into(), context })
    }

    fn write(&self, path: &str, text: &str) -> Result<()> {
        self.index.keep_page(path)?;
        self.press.give(Job::Write { path: path.into(), text: text.into() })
    }
}

fn digest(value: &Value) -> String {
    hex::encode(Sha256::digest(value.to_string()))
}

/// Adds one object's fields to another's.
fn merge(into: &mut Value, more: Value) {
    if let (Value::Object(into), Value::Object(more)) = (into, more) {
        into.extend(more);
    }
}
