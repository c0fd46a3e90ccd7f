//! Finds calls of functions that do not exist, which Luau would notice only when it ran them.

use crate::contract::Vm;
use crate::game::SERVICES;
use crate::words::names::suggestion;
use anyhow::Result;
use regex::Regex;
use std::collections::BTreeSet;

const KEYWORDS: [&str; 20] = [
    "and", "do", "else", "elseif", "end", "for", "function", "if", "in", "local", "not", "or", "repeat",
    "return", "then", "typeof", "until", "while", "continue", "break",
];
const LIBRARIES: [&str; 3] = ["math", "string", "table"];
/// Luau's own, which contracts do not get.
const ABSENT: [&str; 8] = ["bit32", "buffer", "coroutine", "debug", "io", "os", "utf8", "vector"];
const TOKENS: [&str; 7] = [
    r"(?s:--\[=*\[.*?\]=*\])|--.*",
    r"(?s:\[=*\[.*?\]=*\])",
    r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#,
    // An interpolated string may hold another.
    r"`(?:\\.|\{(?:[^{}`]|`[^`]*`)*\}|[^`\\])*`",
    r"[A-Za-z_]\w*(?:\.\w+)*",
    r"\.\.\.?",
    r"\S",
];

pub struct Linter {
    token: Regex,
    /// Each global, and each member of a library as "math.floor".
    known: BTreeSet<String>,
}

impl Linter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            token: Regex::new(&TOKENS.join("|"))?,
            known: Vm::new(None, SERVICES, Default::default())?.globals(&LIBRARIES)?,
        })
    }

    /// Each complaint, with its line. A name that the file uses in any other way is taken for its own.
    pub fn complaints(&self, code: &str) -> Vec<(usize, String)> {
        let tokens: Vec<_> =
            self.token.find_iter(code).filter(|token| !token.as_str().starts_with("--")).collect();
        let text = |index: Option<usize>| {
            index.and_then(|index| tokens.get(index)).map_or("", |token| token.as_str())
        };
        let (mut own, mut used) = (BTreeSet::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let (before, name, after) = (text(index.checked_sub(1)), token.as_str(), text(Some(index + 1)));
            if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                || KEYWORDS.contains(&name)
                || [".", ":"].contains(&before)
            {
                continue;
            }
            let is_called =
                after.starts_with(['(', '{', '"', '\'']) && !["function", "local"].contains(&before);
            match name.split_once('.') {
                Some((library, _)) if LIBRARIES.contains(&library) || ABSENT.contains(&library) => {
                    used.push((token, library))
                }
                Some(_) => {}
                None if is_called => used.push((token, name)),
                None => drop(own.insert(name)),
            }
        }
        // These are the names of types as well.
        own.retain(|name| !LIBRARIES.contains(name));
        used.retain(|(token, head)| !own.contains(head) && !self.known.contains(token.as_str()));
        let complaint = |(token, _): (&regex::Match, _)| {
            let line = code.bytes().take(token.start()).filter(|byte| *byte == b'\n').count() + 1;
            let hint = suggestion(token.as_str(), self.known.iter().map(String::as_str));
            (line, format!("contracts have no `{}`{hint}", token.as_str()))
        };
        used.into_iter().map(complaint).collect()
    }
}
