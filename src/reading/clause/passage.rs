//! The quoted stretches of a message. Each is read only if a sentence refers to it, or a text encloses it.

use super::{anaphora, scene::Scene};
use crate::mail::{Body, Line};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::ballot::{self, Row};
use crate::reading::model::Reading;
use crate::reading::text::token::{CITATION, Prepared};
use crate::reading::{check_acts, message};
use crate::words::text::one_line;
use std::cell::OnceCell;
use std::collections::BTreeSet;

const MOST_ROWS: usize = 200;
const DEEPEST: usize = 6;
/// The lines at its end that are looked at for how it ends.
const TAIL: usize = 8;
const LONGEST_SIGNATURE: usize = 2;

pub struct Passage<'a> {
    pub lines: &'a [Line],
    /// The acts at each depth of quoting, from the shallowest.
    acts: OnceCell<Vec<Vec<Reading>>>,
    rows: OnceCell<Vec<Row>>,
    topics: OnceCell<Vec<String>>,
    of_intent: OnceCell<bool>,
}

/// The sender's own words, with a `CITATION` in the place of each passage.
pub fn divide(body: &Body) -> (String, Vec<Passage<'_>>) {
    let (mut fresh, mut passages) = (String::new(), Vec::new());
    let mut rest = body.lines.as_slice();
    while let Some(line) = rest.first() {
        let mut length = 1;
        if line.depth == 0 {
            fresh.extend(line.text.split(CITATION));
        } else {
            let run = rest.iter().take_while(|line| line.depth > 0 || line.text.trim().is_empty()).count();
            length = rest.iter().take(run).rposition(|line| line.depth > 0).map_or(1, |last| last + 1);
            let (acts, rows, topics, of_intent) = Default::default();
            let passage = Passage { lines: rest.get(..length).unwrap_or(&[]), acts, rows, topics, of_intent };
            fresh.push_str(&format!("{}{CITATION}{}", passage.indentation(), passages.len()));
            passages.push(passage);
        }
        fresh.push('\n');
        rest = rest.get(length..).unwrap_or(&[]);
    }
    (fresh, passages)
}

/// A text is never cut: it gets back the lines in it that only looked quoted.
pub fn restore(acts: &mut [Reading], passages: &[Passage]) -> Result<(), String> {
    let mut bytes = 0;
    for act in acts {
        act.text = restored(&act.text, &[]);
        for text in act
            .parses
            .iter_mut()
            .flat_map(|parse| parse.slots.values_mut())
            .chain([&mut act.phrase])
            .filter(|text| text.contains(CITATION))
        {
            *text = restored(text, passages);
            bytes += text.len();
            check_acts(0, bytes)?;
        }
    }
    Ok(())
}

fn restored(text: &str, passages: &[Passage]) -> String {
    let mut pieces = text.split(CITATION);
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let passage = piece.strip_suffix(rest).and_then(|number| passages.get(number.parse::<usize>().ok()?));
        let margin = whole.get(whole.trim_end_matches([' ', '\t']).len()..).unwrap_or_default().to_owned();
        whole.extend([&passage.map(|passage| passage.as_written(&margin)).unwrap_or_default(), rest]);
    }
    whole
}

impl Passage<'_> {
    fn indentation(&self) -> &str {
        self.lines
            .first()
            .and_then(|line| line.marks.strip_suffix(line.marks.trim_start()))
            .unwrap_or_default()
    }

    /// With `margin` in the place of its own indentation, after the first line.
    fn as_written(&self, margin: &str) -> String {
        let written = |line: &Line| {
            let marks =
                if line.marks.is_empty() { "> ".repeat(line.depth.into()) } else { line.marks.to_string() };
            format!("{margin}{}{}", marks.strip_prefix(self.indentation()).unwrap_or(&marks), line.text)
                .trim_end()
                .to_owned()
        };
        self.lines.iter().map(written).collect::<Vec<_>>().join("\n").trim_start().into()
    }

    fn text_at(&self, depth: u8) -> String {
        self.lines
            .iter()
            .map(|line| if line.depth == depth { line.text.as_str() } else { "" })
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn depths(&self) -> BTreeSet<u8> {
        self.lines.iter().map(|line| line.depth).filter(|depth| *depth > 0).collect()
    }

    /// As its author sent it.
    pub fn lifted(&self) -> Body {
        let lift = |line: &Line| Line {
            depth: line.depth.saturating_sub(1),
            text: line.text.clone(),
            ..Line::default()
        };
        Body { lines: self.lines.iter().map(lift).collect() }
    }

    pub fn acts(&self, lexicon: &Lexicon) -> &[Vec<Reading>] {
        let read = |depth| message::scan(&self.text_at(depth), Scene::new(lexicon, &[])).unwrap_or_default();
        self.acts.get_or_init(|| self.depths().into_iter().take(DEEPEST).map(read).collect())
    }

    /// Each matter once, where it was last named.
    pub fn rows(&self, lexicon: &Lexicon) -> &[Row] {
        self.rows.get_or_init(|| {
            let named = self
                .lines
                .iter()
                .rev()
                // Looking at every byte is quicker than stopping early, since it is done many at a time.
                .filter(|line| line.text.bytes().fold(false, |has, byte| has | byte.is_ascii_digit()))
                .filter_map(|line| ballot::row(&Prepared::new(&line.text).tokens(), lexicon));
            let mut rows: Vec<Row> = named.take(MOST_ROWS).collect();
            let (has_plain, mut seen) = (rows.iter().any(|row| row.is_plain), BTreeSet::new());
            rows.retain(|row| row.is_plain == has_plain && seen.insert(row.matter.clone()));
            rows.reverse();
            rows
        })
    }

    pub fn topics(&self) -> &[String] {
        self.topics.get_or_init(|| {
            anaphora::topics(
                &Prepared::new(&self.depths().first().map(|depth| self.text_at(*depth)).unwrap_or_default())
                    .tokens(),
            )
        })
    }

    pub fn has(&self, stems: &[&str]) -> bool {
        let mut text = self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        text.make_ascii_lowercase();
        stems.iter().any(|stem| text.contains(stem))
    }

    pub fn speaks_of_intent(&self) -> bool {
        *self.of_intent.get_or_init(|| self.has(&["inten", "support", "object", "consent", "notice"]))
    }

    fn tail(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines
            .iter()
            .skip(self.lines.len().saturating_sub(TAIL))
            .map(|line| line.text.trim_end())
            .filter(|text| !text.is_empty())
    }

    pub fn last_line(&self) -> &str {
        self.tail().next_back().unwrap_or("")
    }

    /// A name may stand below the sentence.
    pub fn ends_with(&self, sentence: &str) -> bool {
        let tail = one_line(&self.tail().collect::<Vec<_>>().join(" "));
        tail.rsplit_once(sentence).is_some_and(|(_, rest)| {
            rest.split_whitespace().count() <= LONGEST_SIGNATURE && !rest.ends_with(['.', '!', '?'])
        })
    }
}
