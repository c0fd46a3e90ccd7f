//! Compiles the sentence patterns that contracts declare.

use crate::reading::english::words::ARTICLES;
use crate::reading::text::span::is;
use crate::reading::text::token::Prepared;

const LONGEST: usize = 1000;
const DEEPEST: usize = 16;

#[derive(Clone, Debug)]
enum Node {
    Word { word: String, written: String },
    Group { choices: Vec<Vec<Node>>, optional: bool },
    Placeholder(Placeholder),
    Times,
}

#[derive(Clone, Debug)]
pub struct Placeholder {
    pub name: String,
    pub type_name: String,
    pub each: bool,
}

/// One step of a compiled pattern.
#[derive(Clone, Debug)]
pub enum Op {
    Word(String),
    /// Goes on at each of these steps.
    Fork(Vec<usize>),
    /// An index into the pattern's slots.
    Placeholder(usize),
    Times,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub steps: Vec<Op>,
    pub slots: Vec<Placeholder>,
    /// Starts with `^`: a whole sentence with no "I".
    pub bare: bool,
    pub example: String,
}

impl Pattern {
    pub fn compile(text: &str) -> Result<Self, String> {
        let complain = |fault: String| format!("the pattern \"{text}\" {fault}");
        if text.len() > LONGEST {
            return Err(format!("a pattern is over {LONGEST} bytes long; split it into several"));
        }
        let trimmed = text.trim().trim_end_matches('.');
        let bare = trimmed.starts_with('^');
        let mut rest = trimmed.strip_prefix('^').or(trimmed.strip_prefix("I ")).unwrap_or(trimmed);
        let nodes = sequence(&mut rest, 0).map_err(complain)?;
        match rest.chars().next() {
            Some('|') => return Err(complain("has a | outside brackets; write (a|b)".into())),
            Some(stray) => return Err(complain(format!("has a {stray} that nothing opened"))),
            None if nodes.iter().all(|node| matches!(node, Node::Group { optional: true, .. })) => {
                return Err(complain("requires no word; it needs one outside square brackets".into()));
            }
            None => {}
        }
        let mut example = String::from(if bare { "" } else { "I" });
        illustrate(&nodes, &mut example);
        let example = format!("{}.", example.trim_start());
        let mut pattern = Self { steps: Vec::new(), slots: Vec::new(), bare, example };
        pattern.emit(nodes);
        Ok(pattern)
    }

    fn emit(&mut self, nodes: Vec<Node>) {
        for node in nodes {
            match node {
                Node::Word { word, .. } => self.steps.push(Op::Word(word)),
                Node::Times => self.steps.push(Op::Times),
                Node::Placeholder(slot) => {
                    self.steps.push(Op::Placeholder(self.slots.len()));
                    self.slots.push(slot);
                }
                Node::Group { choices, optional } => self.emit_group(choices, optional),
            }
        }
    }

    fn emit_group(&mut self, choices: Vec<Vec<Node>>, optional: bool) {
        let fork = self.steps.len();
        self.steps.push(Op::Fork(Vec::new()));
        let (mut starts, mut exits) = (Vec::new(), Vec::new());
        for choice in choices {
            starts.push(self.steps.len());
            self.emit(choice);
            exits.push(self.steps.len());
            self.steps.push(Op::Fork(Vec::new()));
        }
        let end = self.steps.len();
        starts.extend(optional.then_some(end));
        for (index, targets) in exits.into_iter().map(|exit| (exit, vec![end])).chain([(fork, starts)]) {
            if let Some(step) = self.steps.get_mut(index) {
                *step = Op::Fork(targets);
            }
        }
    }

    /// Each word that a match can start with, and its step. `None` stands for a slot.
    pub fn openings(&self) -> Vec<(Option<&str>, usize)> {
        let mut reached = vec![0];
        let mut openings = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            match step {
                _ if !reached.contains(&index) => {}
                Op::Word(word) if !is(word, ARTICLES) => openings.push((Some(word.as_str()), index)),
                Op::Fork(targets) => reached.extend(targets),
                _ => openings.push((None, index)),
            }
        }
        openings
    }
}

fn sequence(rest: &mut &str, depth: usize) -> Result<Vec<Node>, String> {
    let mut nodes = Vec::new();
    loop {
        let (words, tail) =
            rest.split_at(rest.find(['[', ']', '(', ')', '|', '<', '>']).unwrap_or(rest.len()));
        let source = Prepared::new(words);
        nodes.extend(
            source.tokens().iter().map(|t| Node::Word { word: t.word.into(), written: t.text.into() }),
        );
        *rest = tail;
        let mut chars = tail.chars();
        match chars.next() {
            Some('<') => {
                let (inner, after) = chars.as_str().split_once('>').ok_or("has a < with no >")?;
                nodes.push(slot(inner)?);
                *rest = after;
            }
            Some(opener @ ('[' | '(')) => {
                *rest = chars.as_str();
                nodes.push(group(rest, opener, depth + 1)?);
            }
            _ => return Ok(nodes),
        }
    }
}

fn group(rest: &mut &str, opener: char, depth: usize) -> Result<Node, String> {
    if depth > DEEPEST {
        return Err(format!("nests brackets over {DEEPEST} deep"));
    }
    let closer = if opener == '[' { ']' } else { ')' };
    let mut choices = Vec::new();
    loop {
        let choice = sequence(rest, depth)?;
        if choice.is_empty() {
            return Err("has an empty choice; put optional words in square brackets".into());
        }
        choices.push(choice);
        if let Some(after) = rest.strip_prefix(closer) {
            *rest = after;
            return Ok(Node::Group { choices, optional: opener == '[' });
        }
        *rest = rest.strip_prefix('|').ok_or(format!("has a {opener} with no {closer}"))?;
    }
}

fn slot(inner: &str) -> Result<Node, String> {
    if inner.trim() == "times" {
        return Ok(Node::Times);
    }
    let malformed = || format!("has the slot <{inner}>; write <name: type>");
    let (name, declared) = inner.split_once(':').ok_or_else(malformed)?;
    let (name, declared) = (name.trim(), declared.trim());
    let type_name = declared.strip_prefix("each ").unwrap_or(declared).trim();
    let is_identifier = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_identifier || type_name.is_empty() || type_name.contains(['<', ':']) {
        return Err(malformed());
    }
    Ok(Node::Placeholder(Placeholder {
        name: name.into(),
        type_name: type_name.into(),
        each: type_name != declared,
    }))
}

/// Takes the first of each choice, and of the optional parts only a lone article or possessive.
fn illustrate(nodes: &[Node], example: &mut String) {
    for node in nodes {
        match node {
            Node::Word { word, written } if is(word, ",|:|'s") => example.push_str(written),
            Node::Word { written, .. } => example.extend([" ", written]),
            Node::Placeholder(slot) => example.extend([" ", &slot.name.to_uppercase()]),
            Node::Times => example.push_str(" N"),
            Node::Group { choices, optional } => {
                let first = choices.first().map_or(&[][..], Vec::as_slice);
                if !optional || matches!(first, [Node::Word { word, .. }] if is(word, "a|an|the|my|to")) {
                    illustrate(first, example);
                }
            }
        }
    }
}

/// The name and type name of each slot in a pattern.
pub fn slots_of(pattern: &str) -> Result<Vec<(String, String)>, String> {
    let mut slots = Vec::new();
    for slot in Pattern::compile(pattern)?.slots {
        let slot = (slot.name, slot.type_name);
        if !slots.contains(&slot) {
            slots.push(slot);
        }
    }
    Ok(slots)
}

/// A pattern as a sentence for players: "I attack VICTIM."
pub fn example_of(pattern: &str) -> String {
    Pattern::compile(pattern).map_or_else(|_| pattern.into(), |compiled| compiled.example)
}
