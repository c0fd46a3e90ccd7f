//! What a sentence can draw on besides its own words: the game's patterns, its document and the quoted text.

use crate::mail::{Body, Line};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::vote;
use crate::reading::message;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::token::{CITATION, Token};
use std::cell::OnceCell;

/// How many passages on each side of a sentence it may refer to.
const REACH: usize = 8;
const MOST_QUOTED: usize = 50;
const DEEPEST: usize = 6;

/// A run of quoted lines. It is read only if a sentence refers to it.
pub struct Passage<'a> {
    lines: &'a [Line],
    /// The acts at each depth of quoting, from the shallowest.
    acts: OnceCell<Vec<Vec<Reading>>>,
    matters: OnceCell<Vec<String>>,
    of_intent: OnceCell<bool>,
}

/// The sender's own words, with a `CITATION` in the place of each passage.
pub fn divide(body: &Body) -> (String, Vec<Passage<'_>>) {
    let (mut fresh, mut passages) = (String::new(), Vec::new());
    let is_blank = |line: &Line| line.text.trim().is_empty();
    let mut rest = body.lines.as_slice();
    while let Some(line) = rest.first() {
        let mut length = 1;
        if line.depth == 0 {
            fresh.extend(line.text.split(CITATION));
        } else {
            let run = rest.iter().take_while(|line| line.depth > 0 || is_blank(line)).count();
            length = rest.iter().take(run).rposition(|line| line.depth > 0).map_or(1, |last| last + 1);
            passages.push(Passage {
                lines: rest.get(..length).unwrap_or(&[]),
                acts: OnceCell::new(),
                matters: OnceCell::new(),
                of_intent: OnceCell::new(),
            });
            fresh.push(CITATION);
        }
        fresh.push('\n');
        rest = rest.get(length..).unwrap_or(&[]);
    }
    (fresh, passages)
}

impl Passage<'_> {
    fn acts(&self, lexicon: &Lexicon) -> &[Vec<Reading>] {
        self.acts.get_or_init(|| {
            let mut depths: Vec<u8> =
                self.lines.iter().map(|line| line.depth).filter(|depth| *depth > 0).collect();
            depths.sort_unstable();
            depths.dedup();
            let lines_at = |depth: u8| {
                let own = |line: &Line| if line.depth == depth { line.text.as_str() } else { "" }.to_string();
                let text = self.lines.iter().map(own).collect::<Vec<_>>().join("\n");
                message::scan(&text, Scene::new(lexicon, &[])).unwrap_or_default()
            };
            depths.into_iter().take(DEEPEST).map(lines_at).collect()
        })
    }

    fn matters(&self) -> &[String] {
        self.matters.get_or_init(|| {
            let mut matters = Vec::new();
            for matter in self.lines.iter().filter_map(|line| vote::matter_in(&line.text)) {
                if matters.len() < MOST_QUOTED {
                    matters.retain(|earlier| *earlier != matter);
                    matters.push(matter);
                }
            }
            matters
        })
    }

    fn speaks_of_intent(&self) -> bool {
        let stems = ["inten", "support", "object", "consent", "notice"];
        *self.of_intent.get_or_init(|| {
            let mut text = self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
            text.make_ascii_lowercase();
            stems.iter().any(|stem| text.contains(stem))
        })
    }

    fn last_line(&self) -> &str {
        self.lines
            .iter()
            .rev()
            .take(REACH)
            .map(|line| line.text.trim_end())
            .find(|text| !text.is_empty())
            .unwrap_or("")
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub lexicon: &'a Lexicon,
    pub passages: &'a [Passage<'a>],
    /// How many passages come before the sentence.
    pub seen: usize,
    /// The text that the sentence announces.
    pub document: Option<Token<'a>>,
    /// The sentence answers only the last matter quoted above it.
    pub under_line: bool,
}

impl<'a> Scene<'a> {
    pub fn new(lexicon: &'a Lexicon, passages: &'a [Passage<'a>]) -> Self {
        Self { lexicon, passages, seen: 0, document: None, under_line: false }
    }

    pub fn under_line(self) -> Self {
        Self { under_line: true, ..self }
    }

    fn above(&self) -> Option<&'a Passage<'a>> {
        self.passages.get(self.seen.wrapping_sub(1))
    }

    /// The passages above the sentence from the nearest, then those below.
    fn nearby(&self) -> impl Iterator<Item = &'a Passage<'a>> + use<'a> {
        let (above, below) = self.passages.split_at(self.seen.min(self.passages.len()));
        above.iter().rev().take(REACH).chain(below.iter().take(REACH))
    }

    pub fn quoted_intents(&self) -> Vec<String> {
        let passages = self.nearby().filter(|passage| passage.speaks_of_intent());
        let levels = passages.flat_map(|passage| passage.acts(self.lexicon));
        let mut intents = levels.map(|acts| {
            acts.iter()
                .filter(|act| act.kind == Kind::Intend && act.doubt.is_none())
                .take(MOST_QUOTED)
                .map(|act| act.phrase.clone())
                .collect::<Vec<_>>()
        });
        intents.find(|phrases| !phrases.is_empty()).unwrap_or_default()
    }

    /// The acts of the message that the sender answers.
    pub fn quoted_acts(&self) -> Vec<Reading> {
        self.nearby()
            .next()
            .and_then(|passage| passage.acts(self.lexicon).first())
            .cloned()
            .unwrap_or_default()
    }

    /// The acts of the nearest passage, read with the text that it quotes in turn.
    pub fn requoted_acts(&self) -> Result<Vec<Reading>, String> {
        let lift = |line: &Line| Line { depth: line.depth.saturating_sub(1), text: line.text.clone() };
        let lines =
            self.nearby().next().map_or(Vec::new(), |passage| passage.lines.iter().map(lift).collect());
        let body = Body { lines };
        let (text, passages) = divide(&body);
        message::scan_requoted(&text, Scene::new(self.lexicon, &passages))
    }

    pub fn quoted_matters(&self) -> Vec<String> {
        if self.under_line
            && let Some(above) = self.above()
        {
            return above
                .matters()
                .last()
                .filter(|_| above.matters().len() < MOST_QUOTED)
                .cloned()
                .or(vote::matter_in(above.last_line()))
                .into_iter()
                .collect();
        }
        self.nearby().next().map_or(Vec::new(), |passage| passage.matters().to_vec())
    }

    /// Whether there is quoted text nearby, none of which speaks of an intent or a response to one.
    pub fn quotes_only_talk(&self) -> bool {
        self.has_quotations() && !self.nearby().any(Passage::speaks_of_intent)
    }

    pub fn has_quotations(&self) -> bool {
        !self.passages.is_empty()
    }

    pub fn follows_matter(&self) -> bool {
        self.above().is_some_and(|above| !above.matters().is_empty())
    }

    /// Whether the passage above breaks off in the middle of a long line's sentence.
    pub fn follows_broken_line(&self) -> bool {
        self.above().map(Passage::last_line).is_some_and(|line| {
            line.len() > 55
                && line.ends_with(|c: char| c.is_alphabetic() || c == ',')
                && vote::matter_in(line).is_none()
        })
    }
}
