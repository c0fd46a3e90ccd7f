//! The title, indices and coauthors of a proposal or contract, from its sentence or its headings. See `grammar/texts.toml`.

use super::heading_signs::is_labelled;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::product::Match;
use crate::reading::engine::shape::{is_name, name};
use crate::reading::model::{Kind, Trace};
use crate::reading::text::document::LEADING;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token, unglued};
use crate::reading::text::{document, lines, sentence};
use std::collections::BTreeMap;

pub(super) const LONGEST_LINE: usize = 60;
pub(super) const LONGEST_BARE_TITLE: usize = 8;

/// What is known of a text besides its words.
#[derive(Default)]
pub struct Headings {
    pub slots: BTreeMap<String, String>,
    pub doubt: Option<String>,
    pub trace: Trace,
}

/// With "AI-2" taken apart, and semicolons for the brackets around fields.
pub(super) fn opened<'a>(run: &[Token<'a>]) -> Vec<Token<'a>> {
    let apart = |run: &[Token<'a>]| unglued(run, |piece| is(piece.word, "ai|ii"));
    let open = |(at, token): (usize, &Token<'a>)| {
        let inner = if token.class == Class::Aside { apart(&token.inner_tokens()) } else { Vec::new() };
        let has_fields = inner.len() <= LONGEST_LINE
            && (inner.word(0) == "s"
                || run.word_before(at) == "proposal" && inner.class(0) == Some(Class::Quote)
                || Lexicon::plain().find("field", &inner).is_some_and(|(at, found)| {
                    (at < 3 || at < 5 && inner.word_before(at) == ",")
                        && found.get("text").is_none()
                        && !inner.until(at).has("had|was")
                }));
        if at == 0 && inner.is_only("title|ai|adoption index|author|$coauthors|text") {
            [inner, vec![Token::implied(":")]].concat()
        } else if has_fields {
            [&[Token::implied(";")], &inner[..], &[Token::implied(";")]].concat()
        } else {
            apart(&[*token])
        }
    };
    // The sides of a box or a comment, and the bar in a table's row.
    let (is_side, is_bar) =
        (|token: &Token| matches!(token.word, "|" | "/" | "*"), |token: &Token| token.word == "|");
    let run = if run.first().is_some_and(|first| is_side(first) && first.word != "*") {
        let start = run.iter().take_while(|token| is_side(token)).count();
        run.between(start, run.len() - run.iter().rev().take_while(|token| is_side(token)).count())
    } else {
        run
    };
    let as_colon = |token: Token<'a>| if is_bar(&token) { Token::implied(":") } else { token };
    let words = run.iter().enumerate().flat_map(open);
    if run.until(3).has(":") { words.collect() } else { words.map(as_colon).collect() }
}

impl Headings {
    /// Takes note of the rules that read some of its words.
    pub fn note(&mut self, found: &Match) {
        self.trace.fired(&found.rules);
        self.doubt = self.doubt.take().or(found.doubt());
    }

    fn fill(&mut self, slot: &str, value: &str) {
        if !value.is_empty() {
            self.slots.entry(slot.into()).or_insert_with(|| value.into());
        }
    }

    pub fn take_fields(&mut self, mut run: &[Token]) {
        while let Some((at, found)) = Lexicon::plain().find("field", run) {
            let mut people = found.span("coauthors", run.onward(at)).to_vec();
            if let [list] = people.as_slice()
                && list.text.starts_with(['[', '{'])
            {
                people = list.inner_tokens();
            }
            if people.first().is_some_and(Token::starts_line) {
                let names =
                    lines::of(&people).map(|line| line.onward(sentence::bullet(line)).short_of(",|and"));
                people = Vec::from_iter(names).join(&Token::implied(","));
            }
            people.retain(|token| token.class != Class::Aside);
            people
                .iter_mut()
                .filter(|joint| joint.word == "&")
                .for_each(|joint| *joint = Token::implied("and"));
            self.fill(
                "coauthors",
                &people
                    .items()
                    .into_iter()
                    .take_while(|person| is_name(person))
                    .map(name)
                    .collect::<Vec<_>>()
                    .join(", "),
            );
            if found.number("ai").zip(self.slots.get("ai")).is_some_and(|(new, old)| old.parse() != Ok(new)) {
                self.doubt.get_or_insert_with(|| "it gives two adoption indices".into());
            }
            for slot in ["title", "ai", "ii", "text"] {
                self.fill(slot, found.get(slot).unwrap_or_default().trim_end_matches(','));
            }
            self.note(&found);
            run = run.onward(at + found.end);
        }
    }

    /// `text` is the token that holds the text, if the sentence has it.
    pub fn in_sentence(&mut self, words: &[Token], text: Option<Token>) {
        let opened = opened(words.until(LONGEST_LINE * 2));
        self.take_fields(&opened);
        let is_title = |(at, token): &(usize, &Token)| {
            token.class == Class::Quote
                && text.is_none_or(|text| text.text != token.text)
                && opened.until(*at).before("$before-mention").is_none()
        };
        let quoted = opened.iter().enumerate().find(is_title).map(|(_, title)| title);
        self.fill("title", &quoted.map(|title| name(&[*title])).unwrap_or_default());
        if let Some(noun) = words.find("proposal") {
            let class = words.word_before(noun);
            let is_plain = noun < 2
                || is(class, "a|an|the|this|following|new|above|below|my|another|disinterested|ai|ii")
                || class.contains(|c: char| c.is_ascii_digit());
            if !is_plain
                && words.class(noun - 2) != Some(Class::Aside)
                && words.class(noun - 1) == Some(Class::Word)
            {
                self.fill("class", class);
            }
        }
    }

    /// Takes the headings off a text, inside its braces or outside, and returns the rest.
    /// One that `runs_in` starts on the line that announces it.
    pub fn off_text(&mut self, text: &str, kind: Kind, runs_in: bool) -> String {
        let rest = self.past(text, kind, runs_in);
        let mut body = document::unwrapped(rest);
        if rest.len() < text.len() && body.len() < rest.trim().len() {
            body = document::dedent(self.past(&body, kind, false));
        }
        self.take_label(rest);
        if kind == Kind::Agree {
            self.fill("title", &own_name(&body).unwrap_or_default());
        }
        body
    }

    /// The heading in a rule that opens a text: "=== Tea (AI 2) ===".
    pub fn take_label(&mut self, text: &str) {
        let line = Prepared::new(text.trim_start().lines().next().unwrap_or_default());
        let rule = line.tokens().first().copied().filter(|first| first.class == Class::Rule);
        let label = Prepared::new(rule.as_ref().map_or("", document::label));
        let words = opened(label.tokens().until(LONGEST_LINE));
        let is_plain = |found: &Match| {
            found.get("bare").is_none() || !words.has("begin|start|proposal|contract|text|cut|snip")
        };
        if let Some(found) = Lexicon::plain().read("heading-line", &words).filter(is_plain) {
            self.fill("title", found.get("title").unwrap_or_default());
            self.take_fields(found.span("fields", &words));
        }
    }

    /// Only what is plainly a heading is taken off.
    fn past<'t>(&mut self, text: &'t str, kind: Kind, runs_in: bool) -> &'t str {
        let source = Prepared::new(text);
        let tokens = source.tokens();
        let mut lines = heading_lines(&tokens).peekable();
        let mut is_first = true;
        while let Some(line @ [first, ..]) = lines.next() {
            let start = text.get(..first.at).map_or(0, |before| before.trim_end_matches(LEADING).len());
            let (rest, next) = (text.get(start..).unwrap_or(text), lines.peek().copied().unwrap_or_default());
            if first.class == Class::Rule {
                // `unwrapped` takes off a pair of rules.
                if next.is_empty()
                    || tokens.last().is_some_and(|last| {
                        last.class == Class::Rule && last.at > first.at && document::closes(first, last)
                    })
                {
                    return rest;
                }
                continue;
            }
            let is_set_off =
                next.first().is_some_and(|next| matches!(next.class, Class::Block | Class::Rule))
                    || is_labelled(next);
            let is_above_text = is_set_off || next.first().is_some_and(|next| next.gap == Gap::Paragraph);
            let is_above_order = next.opens("$rule-changes")
                && next.first().is_some_and(|verb| verb.text != verb.word)
                && line.len() <= LONGEST_BARE_TITLE
                && !line.opens("$performative");
            let is_named = is_first
                && runs_in
                && (is_set_off || (is_above_text || is_above_order) && !is(line.last_word(), ".|:|,"))
                && kind == Kind::Propose
                && !is_labelled(line);
            let words = opened(
                &[
                    [Token::implied("title"), Token::implied(":")].until(if is_named { 2 } else { 0 }),
                    line.until(LONGEST_LINE),
                ]
                .concat(),
            );
            let Some(found) = Lexicon::plain().read("heading-line", &words) else { return rest };
            if let Some(body) = found.span("body", &words).first() {
                return text.get(body.at..).unwrap_or(rest);
            }
            let title = found.get("title").unwrap_or_default();
            let is_other = self
                .slots
                .get("title")
                .is_some_and(|known| !title.is_empty() && !known.eq_ignore_ascii_case(title));
            let is_title = || {
                is_first
                    && (is_set_off
                        || kind == Kind::Propose
                            && (found.get("fields").is_some()
                                || is_above_text && line.len() <= LONGEST_BARE_TITLE))
                    && sentence::bullet(line) == 0
            };
            if next.is_empty()
                || line.len() > LONGEST_LINE
                || is_other
                || found.get("bare").is_some() && !is_title()
            {
                return rest;
            }
            self.fill("title", title);
            self.fill("class", &found.get("class").unwrap_or_default().to_lowercase());
            self.take_fields(found.span("fields", &words));
            self.note(&found);
            is_first = false;
        }
        text
    }
}

/// The lines of a text, with a labelled one whole even if it was wrapped. A text in braces starts a line.
fn heading_lines<'s, 'a>(mut rest: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    let line = |run: &'s [Token<'a>]| {
        run.chunk_by(|_, next| !next.starts_line() && next.class != Class::Block).next()
    };
    std::iter::from_fn(move || {
        let first = line(rest)?;
        let is_wrapped = |more: &&[Token]| {
            let ([_, .., end], [next, ..]) = (first, *more) else { return false };
            (end.word == "," || lines::may_be_wrapped(first, next) && end.class == Class::Word)
                && (next.gap, next.class) == (Gap::Line, Class::Word)
                && first.until(3).has(":")
                && is_labelled(first)
                && document::is_heading(more)
                && !is_labelled(more)
        };
        let mut length =
            first.len() + line(rest.onward(first.len())).filter(is_wrapped).map_or(0, <[_]>::len);
        let is_listed_name = |more: &&[Token]| {
            first.after("$coauthors").is_some_and(|rest| rest.is_only(":"))
                && more.first().is_some_and(|next| next.gap == Gap::Line)
                && Lexicon::plain().fits("listed-coauthor", more)
        };
        while let Some(more) = line(rest.onward(length)).filter(is_listed_name) {
            length += more.len();
        }
        let whole;
        (whole, rest) = rest.split_at_checked(length)?;
        Some(whole)
    })
}

/// The name in "This is a contract called The Club".
fn own_name(text: &str) -> Option<String> {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let mut at = 0;
    while at < tokens.len().min(300) {
        let sentence = sentence::at(&tokens, at, &|_| false);
        if let Some(found) = Lexicon::plain().read("own-name", sentence.words) {
            return found.get("title").map(|title| title.trim_end_matches('.').into());
        }
        at = sentence.next;
    }
    None
}
