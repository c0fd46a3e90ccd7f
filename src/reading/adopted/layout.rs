//! Cuts an adopted text into statements. Each text that one sets off is a single token, and comments are left out.

use super::lines::Lines;
use crate::reading::text::enclosure::{self, fence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Token};
use crate::words::text::bullet;
use std::ops::Range;

const DEEPEST: usize = 8;
const LONGEST_HEAD: usize = 80;

#[derive(Default)]
pub struct Statement<'a> {
    pub words: Vec<Token<'a>>,
    pub indent: usize,
    pub is_item: bool,
    /// The statements in the braces that it announces.
    pub body: Vec<Statement<'a>>,
    pub doubt: Option<&'static str>,
}

struct Scanner<'r, 'a> {
    lines: Lines<'r, 'a>,
    at: usize,
    depth: usize,
    statement: Statement<'a>,
    /// What follows an unclosed bracket may be within it.
    doubt: Option<&'static str>,
}

pub fn statements<'a>(lines: Lines<'_, 'a>, depth: usize) -> Vec<Statement<'a>> {
    let mut scanner = Scanner { lines, at: 0, depth, statement: Statement::default(), doubt: None };
    let mut found = Vec::new();
    while lines.word_at(scanner.at) < lines.len() && lines.rules.check().is_ok() {
        scanner.scan();
        let statement = std::mem::take(&mut scanner.statement);
        let has_words = !statement.words.trimmed().is_empty() || !statement.body.is_empty();
        found.extend(has_words.then(|| Statement { doubt: statement.doubt.or(scanner.doubt), ..statement }));
    }
    found
}

impl<'a> Scanner<'_, 'a> {
    fn words(&self) -> &[Token<'a>] {
        &self.statement.words
    }

    fn scan(&mut self) {
        let lines = self.lines;
        let start = lines.word_at(self.at);
        let starts_line = self.at == 0 || lines.breaks(self.at..start) > 0;
        if self.pass_talk(start) {
            return;
        }
        let mark = bullet(lines.line(start)).filter(|_| starts_line);
        (self.statement.indent, self.statement.is_item) = (lines.indent(start), mark.is_some());
        self.at = start + mark.map_or(0, str::len);
        loop {
            let next = lines.word_at(self.at);
            if next == lines.len() || !self.statement.body.is_empty() || lines.rules.check().is_err() {
                return;
            } else if self.words().is_empty() {
                self.take(next);
                if self.words().is_empty() {
                    return;
                }
            } else if !self.take_set_off(next) {
                if self.ends_before(next) {
                    return;
                }
                self.take(next);
            }
        }
    }

    /// Passes over a ruled line, a line of a heading, a labelled comment, or a remark in round brackets.
    fn pass_talk(&mut self, start: usize) -> bool {
        let lines = self.lines;
        let (line, rest) = (lines.line(start), lines.rest(start));
        if fence(line).is_some() || lines.line_opens("heading-label", start) {
            self.at = start + line.len();
        } else if lines.is_labelled_talk(start) {
            let has_paragraphs = line.trim_end().ends_with(':');
            self.at = start + line.len();
            while let next = lines.word_at(self.at)
                && next < lines.len()
                && (has_paragraphs || lines.breaks(self.at..next) == 1)
                && !lines.is_order("order", next)
            {
                self.at = next + lines.line(next).len();
            }
        } else if rest.starts_with('(')
            && bullet(line).is_none()
            && let Some(length) = enclosure::length(rest)
            && lines
                .rules
                .opening("governing", &lines.cut(start + 1..start + length - 1).inner_tokens())
                .is_none()
        {
            self.at = start + length;
        }
        self.at > start
    }

    fn ends_before(&self, next: usize) -> bool {
        let (lines, words) = (self.lines, self.words());
        let (breaks, rest) = (lines.breaks(self.at..next), lines.rest(next));
        let is_capital = rest.starts_with(char::is_uppercase);
        let Some(last) = words.last().filter(|_| next > self.at) else { return false };
        if is(last.word, ".|!|?") {
            let before = words.word_before(words.len() - 1);
            let is_short = is(before, "e.g|i.e|cf|no|syn")
                || before.len() == 1 && before.starts_with(char::is_alphabetic);
            return breaks > 1 || !is_short || lines.is_order("order", next);
        }
        let resumes =
            breaks > 0 && (last.is_text() || last.word == ",") && lines.line_opens("resumption", next);
        let is_announced = self.announces() && rest.starts_with(is_opener) || rest.starts_with('{');
        let is_item = bullet(lines.line(next)).is_some()
            && (self.statement.is_item || last.is_text() || is(last.word, ",|;|:|and|then|by"));
        let is_finished = last.class == Class::Document
            || last.is_text() && last.inner().trim_end().ends_with(['.', '!', '?']);
        !resumes
            && !is_announced
            && (breaks > 1
                || breaks == 1
                    && (is_item
                        || fence(lines.line(next)).is_some()
                        || last.word == ":" && self.heads_list())
                || is_finished && is_capital
                || (breaks == 1 || last.is_text()) && lines.is_order("order", next))
    }

    fn announces(&self) -> bool {
        is(self.words().short_of(",").last_word(), "$announcing|:")
    }

    fn heads_list(&self) -> bool {
        self.words().len() <= LONGEST_HEAD && self.lines.rules.whole("list-head", self.words()).is_some()
    }

    /// Whether it spoke of "the following", and no text has followed yet.
    fn awaits_text(&self) -> bool {
        let words = self.words();
        let is_text =
            |at: usize| words.get(at).is_some_and(Token::is_text) && !is(words.word_before(at), "$naming");
        let mut latest = (0..words.len()).rev().take(LONGEST_HEAD);
        latest
            .find(|at| is_text(*at) || is(words.word(*at), "following|follows"))
            .is_some_and(|at| !is_text(at))
    }

    /// Takes the text at `next`, if its lines alone set it off.
    fn take_set_off(&mut self, next: usize) -> bool {
        let (lines, margin) = (self.lines, self.statement.indent);
        let (breaks, has_colon, is_stopped) =
            (lines.breaks(self.at..next), self.words().last_word() == ":", self.words().last_word() == ".");
        let is_run_in = breaks == 0
            && has_colon
            && bullet(lines.line(next)).is_none()
            && is(self.words().short_of(":|,").last_word(), "$announcing");
        let is_announced = self.announces();
        if !(is_run_in || breaks > 0 && (is_announced || self.awaits_text())) || self.heads_list() {
            return false;
        }
        let is_inset = breaks > 0 && lines.is_inset(next, margin);
        if let Some((text, end)) = lines.fenced(next).filter(|_| breaks > 0) {
            self.push_text(text, Gap::Line);
            self.at = end;
            return true;
        } else if self.is_enclosed(next, is_inset) {
            if is_stopped {
                self.statement.words.pop();
                self.take(next);
            }
            return is_stopped;
        }
        let is_apart = has_colon
            || breaks > 1
            || !lines.is_wrapped(self.at, next) && !lines.line_opens("announcement", next);
        let is_bare =
            !is_inset && (is_announced && breaks > 1 || has_colon) && !lines.is_order("order", next);
        if lines.is_comment(next) || lines.is_order("rule-order", next) || !(is_inset && is_apart || is_bare)
        {
            return false;
        }
        let end = lines.end_of_text(next, margin, is_inset);
        if !is_inset && lines.may_run_on(next..end, self.words()) {
            self.statement.doubt = Some(
                "nothing shows where its text ends, and it seems to run on into talk. Accepting it would take all of that",
            );
        }
        self.statement.words.pop_if(|_| is_stopped);
        let start = lines.text(0..next).trim_end_matches([' ', '\t']).len();
        self.push_text(start..end, if breaks > 0 { Gap::Line } else { Gap::Space });
        self.at = end;
        true
    }

    /// An indented text may start with a quotation that is only a part of it.
    fn is_enclosed(&self, next: usize, is_inset: bool) -> bool {
        let (lines, rest) = (self.lines, self.lines.rest(next));
        let is_whole = || {
            lines.enclosure_end(next).is_none_or(|end| {
                let after = lines.line(end).trim_start_matches([' ', '.', ',', ';']);
                after.is_empty() || after.starts_with('[') || lines.line_opens("resumption", end)
            })
        };
        rest.starts_with("<<")
            || rest.starts_with('{')
            || rest.starts_with(is_opener) && (!is_inset || is_whole())
    }

    fn push_text(&mut self, text: Range<usize>, gap: Gap) {
        self.statement.words.push(Token { gap, ..self.lines.cut(text) });
    }

    /// Takes one word, enclosure or comment.
    fn take(&mut self, start: usize) {
        let (lines, rest) = (self.lines, self.lines.rest(start));
        let gap = if start > self.at || self.words().is_empty() { Gap::Space } else { Gap::None };
        let is_apostrophe = rest.starts_with(['\'', '‘', '`']) && gap == Gap::None;
        if rest.starts_with("//") && gap != Gap::None {
            return self.pass_line_comment(start);
        } else if !is_apostrophe
            && (rest.starts_with(is_opener)
                || rest.starts_with(['(', '['])
                || rest.starts_with("<<")
                || rest.starts_with("/*"))
        {
            let length = enclosure::length(rest);
            lines.rules.spend(length.unwrap_or(rest.len()) / 16);
            match length {
                Some(length) => return self.take_enclosure(start..start + length, gap),
                None if rest.starts_with(['(', '\'', '‘', '`']) => {}
                None if rest.starts_with('"') && !self.announces() => {}
                None => {
                    self.doubt =
                        Some("a bracket or quotation before it is never closed, so it may be within that")
                }
            }
        }
        let is_end = |c: char| c.is_whitespace() || "\"“{[(".contains(c);
        self.at =
            start + rest.char_indices().skip(1).find(|(_, c)| is_end(*c)).map_or(rest.len(), |(at, _)| at);
        let mut tokens = lines.cut(start..self.at).inner_tokens();
        tokens.first_mut().into_iter().for_each(|first| first.gap = gap);
        self.statement.words.extend(tokens);
    }

    /// A mail program may have wrapped it.
    fn pass_line_comment(&mut self, start: usize) {
        let lines = self.lines;
        self.at = start + lines.line(start).len();
        while let next = lines.word_at(self.at)
            && lines.is_wrapped(self.at, next)
            && lines.rest(next).starts_with(char::is_lowercase)
            && !lines.line_opens("resumption", next)
        {
            self.at = next + lines.line(next).len();
        }
    }

    fn take_enclosure(&mut self, range: Range<usize>, gap: Gap) {
        let (lines, whole) = (self.lines, self.lines.cut(range.clone()));
        self.at = range.end;
        match whole.text.chars().next() {
            Some('[' | '/') => {}
            Some('(') => {
                let is_point = whole.inner_tokens().class(0) == Some(Class::Word);
                self.statement.words.push(Token {
                    class: if is_point { Class::Word } else { Class::Aside },
                    gap,
                    ..whole
                });
            }
            Some('{' | '<') => {
                let inner = self.peeled(range);
                if self.depth < DEEPEST && (self.words().is_empty() || self.heads_list()) {
                    self.statement.body =
                        statements(Lines { whole: lines.cut(inner), ..lines }, self.depth + 1);
                } else {
                    self.push_text(inner, Gap::Space);
                }
            }
            _ => self.statement.words.push(Token { class: Class::Quote, gap, ..whole }),
        }
    }

    /// What "{{ ... }}" or "<< ... >>" encloses.
    fn peeled(&self, range: Range<usize>) -> Range<usize> {
        let text = self.lines.text(range.clone());
        if text.starts_with('<') {
            let text = text.trim_start_matches('<');
            return range.end - text.len()..range.end - 2;
        }
        let first = self.lines.word_at(range.start + 1);
        match enclosure::length(self.lines.rest(first)).filter(|_| self.lines.rest(first).starts_with('{')) {
            Some(length) if self.lines.word_at(first + length) + 1 == range.end => {
                self.peeled(first..first + length)
            }
            _ => range.start + 1..range.end - 1,
        }
    }
}

fn is_opener(c: char) -> bool {
    "\"“”„'‘`«{".contains(c)
}
