//! The checker sees one file at a time, so each file that it requires is set above it as a function.

use crate::{Result, read};
use std::path::{Path, PathBuf};

const REQUIRE: &str = "require(\"";

pub struct Modules {
    pub prelude: String,
    /// Where "lib/" is looked for: in the contract's own folder, and then among the bundled contracts.
    roots: Vec<PathBuf>,
    linked: Vec<PathBuf>,
    in_progress: Vec<PathBuf>,
    /// "draft.Scope", for the type `Scope` of draft.luau. The prelude calls it "draft_Scope".
    types: Vec<String>,
}

impl Modules {
    pub fn new(definitions: &Path, file: &Path) -> Self {
        let contract = file.ancestors().find(|folder| folder.join("main.luau").is_file());
        let roots = contract.into_iter().chain(definitions.parent()).map(PathBuf::from).collect();
        Self { prelude: String::new(), roots, linked: Vec::new(), in_progress: Vec::new(), types: Vec::new() }
    }

    /// The file's source, with each `require` replaced by a call of the same width.
    pub fn link(&mut self, file: &Path) -> Result<String> {
        self.in_progress.push(file.into());
        let mut source = String::new();
        for (index, line) in read(file)?.lines().enumerate() {
            let mut rest = line;
            while let Some((before, after)) =
                rest.split_once(REQUIRE).filter(|(before, _)| !before.contains("--"))
            {
                let Some((name, after)) = after.split_once("\")") else { break };
                if !name.starts_with("./") && !name.starts_with("lib/") {
                    break;
                }
                let Some(module) = self.find(name, file) else {
                    let place = format!("{}:{}:{}", file.display(), index + 1, before.len() + 1);
                    return Err(
                        format!("{place}: there is no {name}.luau, or it requires this in turn").into()
                    );
                };
                let call = format!("_module{}()", self.number_of(module)?);
                source += &format!("{before}{call:width$}", width = REQUIRE.len() + name.len() + 2);
                rest = after;
            }
            source.extend([rest, "\n"]);
        }
        self.in_progress.pop();
        Ok(self
            .types
            .iter()
            .fold(source, |source, name| replace_word(&source, name, &name.replace('.', "_"))))
    }

    /// A function's types cannot be seen from outside it, so they are declared again above it.
    fn share_types(&mut self, file: &str, source: &str) {
        let (mut declared, mut names, mut is_type) = (String::new(), Vec::new(), false);
        for line in source.lines() {
            let name = line.strip_prefix("type ").and_then(|rest| rest.split(' ').next());
            is_type = name.is_some() || is_type && line.starts_with([' ', '}']);
            names.extend(name);
            declared.extend(is_type.then_some([line, "\n"]).into_iter().flatten());
        }
        for name in names {
            declared = replace_word(&declared, name, &format!("{}_{name}", file.replace('-', "_")));
            self.types.push(format!("{file}.{name}"));
        }
        self.prelude += &declared;
    }

    fn find(&self, name: &str, from: &Path) -> Option<PathBuf> {
        let name = format!("{}.luau", name.trim_start_matches("./"));
        let places = match name.contains('/') {
            true => self.roots.iter().map(|root| root.join(&name)).collect(),
            false => vec![from.with_file_name(name)],
        };
        places.into_iter().find(|path| path.is_file()).filter(|path| !self.in_progress.contains(path))
    }

    fn number_of(&mut self, module: PathBuf) -> Result<usize> {
        if let Some(number) = self.linked.iter().position(|linked| *linked == module) {
            return Ok(number);
        }
        let source = self.link(&module)?.replace("\nexport type ", "\ntype ");
        if read(&module)?.contains("\nexport type ") {
            self.share_types(&module.file_stem().unwrap_or_default().to_string_lossy(), &source);
        }
        let number = self.linked.len();
        self.prelude += &format!("local function _module{number}()\n{source}end\n");
        self.linked.push(module);
        Ok(number)
    }
}

fn replace_word(text: &str, word: &str, new: &str) -> String {
    let is_of_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut replaced, mut done) = (String::new(), 0);
    for (start, _) in text.match_indices(word) {
        let end = start + word.len();
        if !text[..start].ends_with(is_of_a_name) && !text[end..].starts_with(is_of_a_name) {
            replaced.extend([&text[done..start], new]);
            done = end;
        }
    }
    replaced + &text[done..]
}
