//! A contract's files, and the code that they amount to.

use super::{Declarations, INTERFACE, Place, Recipe, Vm, as_luau, bundled};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::Path;

pub const MAIN: &str = "main.luau";
const TEXT: &str = "text.md";
const GRAMMAR: &str = "grammar.toml";
/// The folder of the grammar by which a contract reads texts.
const SENTENCES: &str = "sentences/";
const MOST_BYTES: usize = 1 << 20;
const KEPT_EXTENSIONS: [&str; 6] = ["luau", "md", "txt", "html", "svg", "play"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The folder's name: "grid".
    pub id: String,
    /// By path within the folder, with "/" between its parts.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Code {
    pub source: Source,
    pub digest: String,
    pub declared: Declarations,
}

impl Source {
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize().with_context(|| format!("cannot open {}", folder.display()))?;
        let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut files = BTreeMap::new();
        let mut folders = vec![(folder, String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            let entries = std::fs::read_dir(&folder);
            for entry in
                entries.with_context(|| format!("{} is not a contract's folder", folder.display()))?
            {
                let entry = entry?;
                let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
                // Type definitions are for the author's editor.
                if name.starts_with('.') || name.ends_with(".d.luau") {
                    continue;
                } else if entry.file_type()?.is_dir() {
                    folders.push((path, format!("{prefix}{name}/")));
                } else if is_kept(&name) || prefix == SENTENCES && name.ends_with(".toml") {
                    let text = std::fs::read_to_string(&path)
                        .with_context(|| format!("cannot read {}; it must be UTF-8 text", path.display()))?;
                    files.insert(prefix.clone() + &name, as_stored(&text));
                }
            }
        }
        Ok(bundled::with_library(Self { id, files }))
    }

    /// A contract with no files yet. "Tea Club" has the id "tea-club".
    pub fn named(title: &str) -> Self {
        let words: Vec<&str> =
            title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Self { id: words.join("-").to_lowercase(), files: BTreeMap::new() }
    }

    /// A contract that only declares. Each declaration is the name of its function, and its fields.
    pub fn declaring(id: &str, declarations: &[(String, Value)]) -> Self {
        let main = declarations.iter().map(|(function, fields)| format!("{function} {}\n", as_luau(fields)));
        Self { id: id.into(), files: [(MAIN.into(), main.collect::<Vec<_>>().join("\n"))].into() }
    }

    /// Adds or replaces a file that came by mail, or removes it if it is empty. False if it is no contract's file.
    pub fn attach(&mut self, name: &str, content: &[u8]) -> Result<bool> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        // Some lists let only text files through.
        let name = name.strip_suffix(".txt").filter(|bare| is_kept(bare)).unwrap_or(name);
        if !is_kept(name) || name.starts_with('.') || name.contains(char::is_control) {
            return Ok(false);
        }
        let text = as_stored(str::from_utf8(content).with_context(|| format!("{name} is not UTF-8 text"))?);
        // An attachment has no folder, so the library's files go by their bare names.
        let in_library = format!("{}{name}", bundled::LIBRARY);
        let is_library = self.files.contains_key(&in_library) && !self.files.contains_key(name);
        let path = if is_library { in_library } else { name.into() };
        match text.trim().is_empty() {
            true => self.files.remove(&path),
            false => self.files.insert(path, text),
        };
        Ok(true)
    }

    /// SHA-256 over the id, then each path and its text, each after its length in bytes and a colon.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for part in [&self.id].into_iter().chain(self.files.iter().flat_map(|(path, text)| [path, text])) {
            hash.update(format!("{}:", part.len()));
            hash.update(part);
        }
        hex::encode(hash.finalize())
    }

    pub fn text(&self) -> Option<&str> {
        self.files.get(TEXT).map(String::as_str)
    }

    pub fn grammar(&self) -> Option<&str> {
        self.files.get(GRAMMAR).map(String::as_str)
    }

    /// The files of `sentences/` as one.
    pub fn sentences(&self) -> String {
        let files =
            self.files.iter().filter(|(path, _)| path.starts_with(SENTENCES) && path.ends_with(".toml"));
        files.flat_map(|(_, text)| [text, "\n"]).collect()
    }
}

impl Code {
    /// Runs the top level of the files and checks each declaration alone.
    pub fn examine(source: Source) -> Result<Self> {
        let id = &source.id;
        if id.is_empty() || !id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            bail!("{id:?} cannot name a contract; call its folder by letters, digits, - and _");
        }
        if !source.files.contains_key(MAIN) {
            bail!("the contract {id} has no {MAIN}; `nomicd contract new` starts one");
        }
        if source.files.values().map(String::len).sum::<usize>() > MOST_BYTES {
            bail!("the files of the contract {id} come to over 1 MB");
        }
        let mut code = Self { digest: source.digest(), source, declared: Declarations::default() };
        let made = Vm::declarations(&code).map_err(super::Stop::into_error)?;
        let mut headings = 0;
        for (function, place, mut table) in made {
            let Some(fields) = table.as_object_mut() else {
                bail!("{place}: `{function}` takes a table of named fields");
            };
            fields.insert("place".into(), serde_json::to_value(&place)?);
            if function == "setting" {
                fields.insert("setting".into(), true.into());
            }
            headings += usize::from(function == "contract");
            code.declared
                .note_shared_fields(function, &place, fields)
                .and_then(|()| code.declared.add(function, table))
                .map_err(|error| anyhow::anyhow!("{place}: in `{function}`: {error}"))?;
        }
        let heading = &code.declared.heading;
        if headings != 1 || heading.place.index != 0 {
            bail!("{}/{MAIN}:1: a contract starts with one `contract {{ ... }}`", code.source.id);
        }
        if heading.interface != INTERFACE {
            bail!("{}: this nomicd has interface {INTERFACE}, not {}", heading.place, heading.interface);
        }
        Ok(code)
    }
}

impl Declarations {
    /// Takes out the fields that several kinds of declaration have.
    fn note_shared_fields(
        &mut self,
        function: &str,
        place: &Place,
        fields: &mut Map<String, Value>,
    ) -> serde_json::Result<()> {
        if let Some(rule) = fields.remove("rule") {
            self.rules.insert(place.index, serde_json::from_value(rule)?);
        }
        let code = match function {
            "action" | "instruction" => "act",
            "duty" | "timer" | "standing" | "on" | "override" => "run",
            _ => return Ok(()),
        };
        match Recipe::extract(fields)? {
            Some(recipe) => {
                self.recipes
                    .insert(place.index, Recipe { has_function: fields.contains_key(code), ..recipe });
            }
            None if !fields.contains_key(code) => return Err(serde::de::Error::missing_field(code)),
            None => {}
        }
        Ok(())
    }

    fn add(&mut self, function: &str, table: Value) -> serde_json::Result<()> {
        use serde_json::from_value as read;
        match function {
            "contract" => self.heading = read(table)?,
            "class" => self.classes.push(read(table)?),
            "words" => self.words.push(read(table)?),
            "switch" | "setting" => self.switches.push(read(table)?),
            "asset" => self.assets.push(read(table)?),
            "action" => self.actions.push(read(table)?),
            "instruction" => self.instructions.push(read(table)?),
            "duty" => self.duties.push(read(table)?),
            "timer" => self.timers.push(read(table)?),
            "standing" => self.standing.push(read(table)?),
            "on" => self.listeners.push(read(table)?),
            "offer" => self.offers.push(read(table)?),
            "override" => self.overrides.push(read(table)?),
            _ => self.reports.push(read(table)?),
        }
        Ok(())
    }
}

fn is_kept(name: &str) -> bool {
    name == GRAMMAR
        || name.rsplit_once('.').is_some_and(|(_, extension)| KEPT_EXTENSIONS.contains(&extension))
}

/// So that the digest is the same whichever editor saved the file.
fn as_stored(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

impl Code {
    /// Whether it meets a need for the contract with this id.
    pub fn serves_as(&self, id: &str) -> bool {
        self.source.id == id || self.declared.heading.stands_for.as_deref() == Some(id)
    }
}
