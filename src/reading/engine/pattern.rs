//! Compiles patterns: those of contracts' verbs, and those of the grammar's rules.

use super::primitives;
use super::rules::Filler;
use super::sieve::Sieve;
use crate::reading::text::choices::{self, Index};
use crate::reading::text::span::is;
use crate::reading::text::token::Prepared;

pub const LONGEST: usize = 2000;
const DEEPEST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// What a contract's verb `says`.
    Verb,
    /// A rule of the grammar, which also has `$class`, `...`, `*`, `!(`, `&(` and slots with no name.
    Rule,
    /// A rule whose words need not be exact, as a verb's need not.
    Act,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Word { word: String, written: String },
    Class(&'static Index),
    Group { choices: Vec<Vec<Node>>, optional: bool },
    Repeat(Box<Node>),
    Look { wanted: bool, group: Box<Node> },
    Placeholder(Placeholder),
    Gap,
    Times,
}

#[derive(Clone, Debug)]
pub struct Placeholder {
    /// Empty if it has none.
    pub name: String,
    pub type_name: String,
    pub each: bool,
    /// Its product's fields stay together under its name.
    pub is_nested: bool,
    /// It is nested, and slots of its name make a list.
    pub is_listed: bool,
}

/// One step of a compiled pattern.
#[derive(Clone, Debug)]
pub enum Op {
    Word(String),
    Class(&'static Index),
    /// Goes on at each of these steps.
    Fork(Vec<usize>),
    /// An index into the pattern's slots.
    Placeholder(usize),
    /// Goes on at `next` if the steps up to the following `Seen` fit here, or else if they do not.
    Look {
        wanted: bool,
        next: usize,
    },
    Seen,
    /// Any tokens, as few as will do.
    Gap,
    Times,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub steps: Vec<Op>,
    pub slots: Vec<Placeholder>,
    /// Starts with `^`: a whole sentence with no "I".
    pub bare: bool,
    pub example: String,
    /// No match has more tokens, if it is matched word for word.
    pub longest: usize,
    pub sieve: Sieve,
}

impl Pattern {
    pub fn compile(text: &str, dialect: Dialect) -> Result<Self, String> {
        let complain = |fault: String| format!("the pattern \"{text}\" {fault}");
        if text.len() > LONGEST {
            return Err(format!("a pattern is over {LONGEST} bytes long; split it into several"));
        }
        let trimmed = if dialect == Dialect::Verb { text.trim().trim_end_matches('.') } else { text };
        let bare = trimmed.starts_with('^');
        let mut parser = Parser {
            rest: trimmed.strip_prefix('^').or(trimmed.strip_prefix("I ")).unwrap_or(trimmed),
            dialect,
        };
        let nodes = parser.sequence(0).map_err(complain)?;
        match parser.rest.chars().next() {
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
        let mut pattern = Self {
            steps: Vec::new(),
            slots: Vec::new(),
            bare,
            example,
            longest: longest(&nodes),
            sieve: Sieve::needing(&nodes, dialect != Dialect::Rule),
        };
        nodes.into_iter().for_each(|node| pattern.emit(node));
        pattern.sieve.learn(&pattern.steps, dialect != Dialect::Rule);
        Ok(pattern)
    }

    fn emit(&mut self, node: Node) {
        let start = self.steps.len();
        let op = match node {
            Node::Word { word, .. } => Op::Word(word),
            Node::Class(class) => Op::Class(class),
            Node::Gap => Op::Gap,
            Node::Times => Op::Times,
            Node::Placeholder(slot) => {
                self.slots.push(slot);
                Op::Placeholder(self.slots.len() - 1)
            }
            Node::Group { choices, optional } => return self.emit_group(choices, optional),
            Node::Repeat(node) => {
                self.steps.push(Op::Gap);
                self.emit(*node);
                self.put(start, Op::Fork(vec![start + 1, self.steps.len() + 1]));
                Op::Fork(vec![start])
            }
            Node::Look { wanted, group } => {
                self.steps.push(Op::Gap);
                self.emit(*group);
                self.put(start, Op::Look { wanted, next: self.steps.len() + 1 });
                Op::Seen
            }
        };
        self.steps.push(op);
    }

    fn emit_group(&mut self, choices: Vec<Vec<Node>>, optional: bool) {
        if choices.len() == 1 && !optional {
            return choices.into_iter().flatten().for_each(|node| self.emit(node));
        }
        let (fork, mut starts, mut exits) = (self.steps.len(), Vec::new(), Vec::new());
        for choice in choices {
            // The first choice follows the fork, and each other follows the way out of the one before.
            exits.extend((!starts.is_empty()).then_some(self.steps.len()));
            self.steps.push(Op::Gap);
            starts.push(self.steps.len());
            choice.into_iter().for_each(|node| self.emit(node));
        }
        let end = self.steps.len();
        starts.extend(optional.then_some(end));
        exits.into_iter().for_each(|exit| self.put(exit, Op::Fork(vec![end])));
        self.put(fork, Op::Fork(starts));
    }

    fn put(&mut self, place: usize, op: Op) {
        if let Some(step) = self.steps.get_mut(place) {
            *step = op;
        }
    }

    /// The steps that can take a match's first token.
    pub fn openings(&self) -> Vec<&Op> {
        let (mut reached, mut openings) = (vec![0], Vec::new());
        for (index, step) in self.steps.iter().enumerate() {
            match step {
                _ if !reached.contains(&index) => {}
                Op::Fork(targets) => reached.extend(targets),
                Op::Look { next, .. } => reached.push(*next),
                _ => openings.push(step),
            }
        }
        openings
    }
}

struct Parser<'p> {
    rest: &'p str,
    dialect: Dialect,
}

impl Parser<'_> {
    fn sequence(&mut self, depth: usize) -> Result<Vec<Node>, String> {
        let mut nodes = Vec::new();
        loop {
            let length = self.rest.find(['[', ']', '(', ')', '|', '<', '>']).unwrap_or(self.rest.len());
            let (words, tail) = self.rest.split_at(length);
            let looks = words.ends_with(['!', '&']) && tail.starts_with('(') && self.dialect != Dialect::Verb;
            self.words(if looks { words.trim_end_matches(['!', '&']) } else { words }, &mut nodes)?;
            self.rest = tail;
            let mut chars = tail.chars();
            match chars.next() {
                Some('<') => {
                    let (inner, after) = chars.as_str().split_once('>').ok_or("has a < with no >")?;
                    nodes.push(self.slot(inner)?);
                    self.rest = after;
                }
                Some(opener @ ('[' | '(')) => {
                    self.rest = chars.as_str();
                    let group = self.group(opener, depth + 1)?;
                    nodes.push(if looks {
                        Node::Look { wanted: words.ends_with('&'), group: group.into() }
                    } else {
                        group
                    });
                }
                _ => return Ok(nodes),
            }
        }
    }

    fn words(&self, words: &str, nodes: &mut Vec<Node>) -> Result<(), String> {
        if self.dialect == Dialect::Verb {
            let source = Prepared::new(words);
            nodes.extend(
                source
                    .tokens()
                    .iter()
                    .map(|token| Node::Word { word: token.word.into(), written: token.text.into() }),
            );
            return Ok(());
        }
        for piece in words.split_whitespace() {
            match (piece.trim_end_matches('*'), piece.trim_end_matches('*').strip_prefix('$')) {
                ("", _) => {}
                ("...", _) => nodes.push(Node::Gap),
                (_, Some(name)) => nodes.push(Node::Class(
                    choices::class(name)
                        .map(choices::index)
                        .ok_or_else(|| format!("has ${name}, which is no class"))?,
                )),
                (word, None) => {
                    nodes.push(Node::Word { word: word.to_ascii_lowercase(), written: word.into() })
                }
            }
            if piece.ends_with('*') {
                let repeated = nodes
                    .pop()
                    .filter(|node| !may_be_empty(node))
                    .ok_or("has a * after what may take no word")?;
                nodes.push(Node::Repeat(repeated.into()));
            }
        }
        Ok(())
    }

    fn group(&mut self, opener: char, depth: usize) -> Result<Node, String> {
        if depth > DEEPEST {
            return Err(format!("nests brackets over {DEEPEST} deep"));
        }
        let closer = if opener == '[' { ']' } else { ')' };
        let mut choices = Vec::new();
        loop {
            let choice = self.sequence(depth)?;
            if choice.is_empty() {
                return Err("has an empty choice; put optional words in square brackets".into());
            }
            choices.push(choice);
            if let Some(after) = self.rest.strip_prefix(closer) {
                self.rest = after;
                return Ok(Node::Group { choices, optional: opener == '[' });
            }
            self.rest =
                self.rest.strip_prefix('|').ok_or_else(|| format!("has a {opener} with no {closer}"))?;
        }
    }

    fn slot(&self, inner: &str) -> Result<Node, String> {
        if inner.trim() == "times" {
            return Ok(Node::Times);
        }
        let malformed = || format!("has the slot <{inner}>; write <name: type>");
        let unnamed = (self.dialect != Dialect::Verb).then_some(("", inner));
        let (name, declared) = inner
            .split_once(':')
            .filter(|(name, _)| !name.trim().is_empty())
            .or(unnamed)
            .ok_or_else(malformed)?;
        let (name, declared) = (name.trim(), declared.trim());
        let listed = declared.strip_prefix("listed ");
        let nested = declared.strip_prefix("nested ").or(listed).filter(|_| self.dialect != Dialect::Verb);
        let type_name = nested.or(declared.strip_prefix("each ")).unwrap_or(declared).trim();
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            || type_name.is_empty()
            || type_name.contains(['<', ':'])
        {
            return Err(malformed());
        }
        Ok(Node::Placeholder(Placeholder {
            name: name.into(),
            type_name: type_name.into(),
            each: type_name != declared && nested.is_none(),
            is_nested: nested.is_some(),
            is_listed: nested.and(listed).is_some(),
        }))
    }
}

fn longest(nodes: &[Node]) -> usize {
    let of = |node: &Node| match node {
        Node::Word { .. } => 1,
        Node::Look { .. } => 0,
        Node::Group { choices, .. } => choices.iter().map(|choice| longest(choice)).max().unwrap_or(0),
        Node::Placeholder(slot) if !slot.each => match primitives::filler(&slot.type_name) {
            Filler::Primitive(primitive) => primitive.longest,
            _ => usize::MAX,
        },
        Node::Class(class) => class.most_words(),
        Node::Repeat(_) | Node::Placeholder(_) | Node::Gap | Node::Times => usize::MAX,
    };
    nodes.iter().map(of).fold(0, usize::saturating_add)
}

fn may_be_empty(node: &Node) -> bool {
    match node {
        Node::Group { choices, optional } => {
            *optional || choices.iter().any(|choice| choice.iter().all(may_be_empty))
        }
        Node::Repeat(_) | Node::Look { .. } | Node::Gap => true,
        Node::Word { .. } | Node::Class(_) | Node::Placeholder(_) | Node::Times => false,
    }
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
                if !optional || matches!(first, [Node::Word { word, .. }] if is(word, "$articles|my|to")) {
                    illustrate(first, example);
                }
            }
            Node::Class(_) | Node::Repeat(_) | Node::Look { .. } | Node::Gap => {}
        }
    }
}

/// The name and type name of each slot in a verb's pattern.
pub fn slots_of(pattern: &str) -> Result<Vec<(String, String)>, String> {
    let mut slots = Vec::new();
    for slot in Pattern::compile(pattern, Dialect::Verb)?.slots {
        let slot = (slot.name, slot.type_name);
        if !slots.contains(&slot) {
            slots.push(slot);
        }
    }
    Ok(slots)
}

pub fn first_words(pattern: &str) -> Vec<String> {
    let Ok(pattern) = Pattern::compile(pattern, Dialect::Verb) else { return Vec::new() };
    let word = |op: &Op| if let Op::Word(word) = op { Some(word.clone()) } else { None };
    pattern.openings().into_iter().filter_map(word).collect()
}

/// A verb's pattern as a sentence for players: "I attack VICTIM."
pub fn example_of(pattern: &str) -> String {
    Pattern::compile(pattern, Dialect::Verb).map_or_else(|_| pattern.into(), |compiled| compiled.example)
}
