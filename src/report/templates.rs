//! Finds and renders templates: the game folder's own, else a contract's, else the built-in ones.

use super::document::{Block, Document, FENCE, unfenced};
use super::filters;
use crate::apart::{self, Job};
use crate::contract::Report;
use crate::game::Owned;
use anyhow::ensure;
use anyhow::{Context, Result, anyhow};
use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error};
use serde::Deserialize;
use serde::Serialize;
use serde_json::Value;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// Players can amend a contract's templates, so none may run for ever.
const FUEL: u64 = 20_000_000;
/// The most text that a template of the players' may make.
const PRIVATE_BYTES: usize = 50_000;
const AMENDED_BYTES: usize = 5_000_000;
const MISPLACED: &str =
    "a template is at fault: a row or a block is out of place, or was changed by a filter";

pub struct Templates {
    folder: PathBuf,
    environment: OnceCell<Environment<'static>>,
}

/// A template that players wrote. Fuel bounds its steps, but not what one step can do to a string.
#[derive(Serialize, Deserialize)]
pub struct Sections {
    folder: PathBuf,
    name: String,
    source: String,
    context: Value,
    most_bytes: usize,
}

impl Job for Sections {
    const NAME: &str = "template";
    const SECONDS: u32 = 3;
    const MEGABYTES: u64 = 256;
    type Output = Document;

    fn work(self) -> Result<Document> {
        let templates = Templates { folder: self.folder, environment: OnceCell::new() };
        let output = templates.output(&self.name, Some(&self.source), self.context)?;
        let too_long = || {
            format!("a template is at fault: {} makes over {} kB of text", self.name, self.most_bytes / 1000)
        };
        // Blocks are longer as JSON than as text.
        ensure!(output.len() <= 10 * self.most_bytes, too_long());
        let document = Document::parse(&output).context(MISPLACED)?;
        ensure!(document.text().len() <= self.most_bytes, too_long());
        Ok(document)
    }
}

impl Templates {
    pub fn new(game_folder: &Path) -> Self {
        Self { folder: game_folder.join("templates"), environment: OnceCell::new() }
    }

    /// The template's own lines stay as they are, and its blocks are laid out as text.
    pub fn render(&self, name: &str, context: impl Serialize) -> Result<String> {
        let output = self.output(name, None, context)?;
        let laid_out = |(prose, block): (&str, Option<Block>)| {
            prose.to_owned() + block.map(|block| block.text()).unwrap_or_default().trim_start_matches('\n')
        };
        let text: String = unfenced(&output).context(MISPLACED)?.into_iter().map(laid_out).collect();
        Ok(text.trim_end().to_owned() + "\n")
    }

    pub(super) fn document(&self, name: &str, context: impl Serialize) -> Result<Document> {
        Document::parse(&self.output(name, None, context)?).context(MISPLACED)
    }

    /// A report's sections, from the game folder's template or else the contract's. Nothing if there is neither.
    pub(super) fn sections(&self, report: &Owned<Report>, context: Value) -> Result<Option<Document>> {
        let (name, status) = (format!("reports/{}.txt", report.name), &report.by.status);
        let own = own_template(&self.folder, &name);
        let is_players = own.is_none() && (status.amended || !status.authority);
        let Some(source) =
            own.or_else(|| report.by.code.source.files.get(&format!("{}.txt", report.name)).cloned())
        else {
            return Ok(None);
        };
        if !is_players {
            return Document::parse(&self.output(&name, Some(&source), context)?)
                .context(MISPLACED)
                .map(Some);
        }
        let most_bytes = if status.authority { AMENDED_BYTES } else { PRIVATE_BYTES };
        apart::run(Sections { folder: self.folder.clone(), name, source, context, most_bytes }).map(Some)
    }

    /// A TOML file among the templates.
    pub(super) fn table<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        toml::from_str(&source(&self.folder, name).unwrap_or_default())
            .map_err(|error| anyhow!("a template is at fault: {name}: {error}"))
    }

    /// The text in force of each built-in template in a folder, and of those that all pages share.
    pub fn sources(&self, folder: &str) -> Vec<String> {
        let shared =
            BUILT_IN.files().filter(|file| file.path().extension().is_some_and(|kind| kind != "txt"));
        let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files).chain(shared);
        files.filter_map(|file| source(&self.folder, file.path().to_str()?)).collect()
    }

    fn output(&self, name: &str, source: Option<&str>, context: impl Serialize) -> Result<String> {
        let mut context = serde_json::to_value(context)?;
        remove_fences(&mut context);
        let environment = self.environment()?;
        let output = match source {
            Some(source) => environment.render_named_str(name, source, Serde(context)),
            None => environment.get_template(name).and_then(|template| template.render(Serde(context))),
        };
        output.map_err(at_fault)
    }

    fn environment(&self) -> Result<&Environment<'static>> {
        if let Some(environment) = self.environment.get() {
            return Ok(environment);
        }
        let environment = self.new_environment()?;
        Ok(self.environment.get_or_init(|| environment))
    }

    /// One that has read no template yet, and to which the caller may add.
    pub fn new_environment(&self) -> Result<Environment<'static>> {
        let (mut environment, folder) = (Environment::new(), self.folder.clone());
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        environment.set_fuel(Some(FUEL));
        environment.set_loader(move |name| Ok(source(&folder, name)));
        filters::add_to(&mut environment);
        Ok(environment)
    }
}

fn source(folder: &Path, name: &str) -> Option<String> {
    own_template(folder, name).or_else(|| BUILT_IN.get_file(name)?.contents_utf8().map(String::from))
}

fn own_template(folder: &Path, name: &str) -> Option<String> {
    let is_plain = name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
    let text = is_plain.then(|| std::fs::read_to_string(folder.join(name)).ok())??;
    Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// So that players' text cannot pass for a block.
fn remove_fences(value: &mut Value) {
    match value {
        Value::String(text) if text.contains(FENCE) => *text = text.replace(FENCE, " "),
        Value::Array(items) => items.iter_mut().for_each(remove_fences),
        Value::Object(fields) => fields.values_mut().for_each(remove_fences),
        _ => {}
    }
}

pub fn at_fault(error: Error) -> anyhow::Error {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    anyhow!("a template is at fault: {}", causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}
