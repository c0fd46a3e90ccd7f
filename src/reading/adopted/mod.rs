//! The clauses of an adopted proposal or amendment.
//!
//! `layout` cuts the text into statements, this file finds the condition that governs each, and `orders` reads it.

mod changes;
mod layout;
mod lines;
mod orders;
mod rules;

use crate::reading::clause::condition::{self, both, not};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::model::{Condition, Form, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Prepared, Token};
use crate::reading::{check_acts, check_size};
use changes::Context;
use layout::Statement;
use lines::Lines;
use rules::{Rules, field};

const MOST_CONDITIONS: usize = 3;
const MOST_SPLITS: usize = 12;
/// Lists within lists.
const DEEPEST: usize = 16;

/// Each order is one reading. A statement that is not understood has no parses.
pub fn instructions(text: &str, lexicon: &Lexicon) -> Result<Vec<Reading>, String> {
    check_size(text)?;
    let (source, rules) = (Prepared::new(text), Rules::new(lexicon));
    let statements = layout::statements(Lines { whole: source.whole(), rules: &rules }, 0);
    let mut reader = Reader {
        rules: &rules,
        context: Context::default(),
        readings: Vec::new(),
        latest: None,
        governors: Vec::new(),
        conditions: 0,
        ended_in_text: false,
    };
    reader.read_all(&statements, None, 0);
    rules.check()?;
    let Reader { mut readings, governors, .. } = reader;
    check_acts(
        readings.len(),
        readings.iter().map(Reading::bytes).sum::<usize>() + governors.len() * readings.len() * 500,
    )?;
    for (first, governor) in governors {
        for reading in readings.iter_mut().skip(first).filter(|reading| !reading.parses.is_empty()) {
            reading.condition = both(Some(governor.clone()), reading.condition.take());
        }
    }
    readings.iter_mut().for_each(|reading| lexicon.type_slots(reading));
    Ok(readings)
}

struct Reader<'r, 'a> {
    rules: &'r Rules<'a>,
    context: Context,
    readings: Vec<Reading>,
    /// The condition of the statement before.
    latest: Option<Condition>,
    /// Conditions on all the readings from some index on.
    governors: Vec<(usize, Condition)>,
    conditions: usize,
    ended_in_text: bool,
}

/// A statement without one of its conditions.
struct Split<'s, 'a> {
    condition: &'s [Token<'a>],
    rest: Vec<Token<'a>>,
    /// The condition may be meant for only one step of several.
    is_unclear: bool,
}

/// It holds if `condition` does, and is otherwise unsettled.
fn perhaps(condition: Condition) -> Condition {
    Condition::Any(vec![condition, Condition::Unknown(String::new())])
}

impl<'a> Reader<'_, 'a> {
    fn read_all(&mut self, mut statements: &[Statement<'a>], outer: Option<&Condition>, depth: usize) {
        while let [first, later @ ..] = statements
            && self.rules.check().is_ok()
        {
            let words = orders::meant(&first.words, self.rules);
            let heads_list = words.last_word() == ":" || self.rules.whole("list-head", &words).is_some();
            let is_amendment = self.rules.opening("amendment", &changes::unglued(&words)).is_some();
            let is_below = |next: &&Statement| next.indent > first.indent || next.is_item && !first.is_item;
            let is_step = |next: &&Statement| {
                let words = changes::unglued(&next.words);
                let product = if heads_list { "listed-step" } else { "further-step" };
                self.rules.opening("amendment", &words).is_none_or(|_| !words.has("rule|r"))
                    && (heads_list && is_below(next) || self.rules.opening(product, &words).is_some())
            };
            let taken = match first.body.is_empty() {
                true if is_amendment => later.iter().take_while(is_step).count(),
                true if heads_list => later.iter().take_while(is_below).count(),
                _ => 0,
            };
            let (below, rest) = later.split_at(taken);
            let below = if first.body.is_empty() { below } else { &first.body };
            let start = self.readings.len();
            let is_list = !is_amendment && (heads_list || words.is_empty()) && depth < DEEPEST;
            if !is_list {
                self.read_statement(first, &words, below);
            } else {
                let condition = self.heading(first, &words);
                match condition.clone().filter(|_| below.is_empty()) {
                    // Nothing shows where its list ends.
                    Some(condition) => self.governors.push((self.readings.len(), perhaps(condition))),
                    None => self.read_all(below, condition.as_ref(), depth + 1),
                }
                self.latest = condition;
            }
            let is_order = self.is_order(&words);
            for reading in self.readings.iter_mut().skip(start) {
                let is_change = reading.parses.iter().any(|parse| parse.form() == Some(Form::Change));
                reading.is_statement = !is_order && !is_change && (reading.is_statement || !is_list);
                // "Anyone who is late becomes inactive" has the shape of a flip, and names nobody.
                if reading.is_statement && words.opens("$anyone") {
                    reading.parses.clear();
                }
                reading.condition = both(outer.cloned(), reading.condition.take());
            }
            statements = rest;
        }
    }

    /// Whether words tell the game to do something, even if they cannot be read.
    fn is_order(&self, words: &[Token]) -> bool {
        let starts_clause =
            |at: &usize| *at == 0 || is(words.word_before(*at), ",|;|:|then|hereby|is|are|be");
        let changes_rules = |at: usize| {
            words.onward(at).opens("$rule-changes|amended|repealed|retitled|transmute|transmuted")
        };
        let opening = words.past("$clause-openers");
        self.rules.lexicon.is_verb(opening.word(0)) && !is(opening.word(1), "is|are|:")
            || opening.opens("in rule|$edits") && !opening.word(0).ends_with("ing")
            || words.has("rule|rules|it") && (0..words.len()).filter(starts_clause).any(changes_rules)
    }

    /// The condition on the clauses that a heading announces.
    fn heading(&mut self, statement: &Statement<'a>, words: &[Token<'a>]) -> Option<Condition> {
        let words = words.trimmed();
        let announcing = (0..words.len().min(80))
            .find(|at| self.rules.whole("announcing-clauses", words.onward(*at)).is_some());
        let words = words.until(announcing.unwrap_or(words.len())).trimmed().short_of("then").trimmed();
        if words.is_empty() {
            None
        } else if words.opens("$conditional") {
            Some(self.condition(words))
        } else if words.is_only("$otherwise") {
            Some(self.otherwise())
        } else {
            self.hold(statement, &[]);
            Some(Condition::Unknown(words.abridged()))
        }
    }

    fn otherwise(&self) -> Condition {
        self.latest.clone().map_or(Condition::Unknown("otherwise".into()), not)
    }

    fn read_statement(&mut self, statement: &Statement<'a>, words: &[Token<'a>], items: &[Statement<'a>]) {
        let steps: Vec<Vec<Token>> =
            items.iter().map(|item| orders::meant(&item.words, self.rules)).collect();
        let (words, carried) =
            match (words.after("$otherwise"), words.after("if so|in that case|in which case")) {
                (Some(rest), _) => (rest, Some(self.otherwise())),
                (_, Some(rest)) => {
                    (rest, Some(self.latest.clone().unwrap_or(Condition::Unknown("if so".into()))))
                }
                _ => (words, self.latest.clone().filter(|_| words.opens("$continuing")).map(perhaps)),
            };
        let follows_text =
            std::mem::replace(&mut self.ended_in_text, words.last().is_some_and(Token::is_text));
        if self.read_governor(words) {
            return;
        }
        let is_whole = items.iter().all(|item| item.body.is_empty());
        let read = self.conditional(words, &steps, MOST_CONDITIONS).filter(|_| is_whole);
        self.context.end_statement();
        let Some(readings) = read else {
            self.context.pass(words, self.rules);
            self.latest =
                words.has("$conditional").then(|| Condition::Unknown(words.trimmed().abridged())).or(carried);
            if let Some((scope, _)) =
                self.rules.opening("governing", &statement.words.iter().flat_map(opened).collect::<Vec<_>>())
            {
                let first = if field(&scope, "scope") == "rest" { self.readings.len() + 1 } else { 0 };
                self.governors.push((first, Condition::Unknown(statement.words.trimmed().abridged())));
            }
            // A clause whose text is followed by a stray fragment was probably cut short.
            let is_fragment = follows_text
                && statement.words.first().is_some_and(|first| first.text.starts_with(char::is_lowercase))
                && words.iter().any(Token::is_text)
                && !words.opens("$rule-changes|$conditional");
            if is_fragment || words.has("$second-thoughts") {
                let latest = self.readings.last().map(|reading| reading.text.clone());
                for reading in self
                    .readings
                    .iter_mut()
                    .rev()
                    .take_while(|reading| Some(&reading.text) == latest.as_ref())
                {
                    reading.doubt = Some("the words after it may change it or take it back".into());
                }
            }
            return self.hold(statement, items);
        };
        let doubt = [statement].into_iter().chain(items).find_map(|part| part.doubt);
        let (text, trace, is_list) = (written(statement, items), self.rules.trace.take(), readings.len() > 1);
        for mut reading in readings {
            let number =
                reading.parses.first().and_then(|parse| parse.parts.get("rule")?.get("number")?.as_str());
            reading.text =
                number.filter(|_| is_list).map_or(text.clone(), |number| format!("{text} [Rule {number}]"));
            reading.condition = both(carried.clone(), reading.condition.take());
            reading.doubt = reading.doubt.or(doubt.map(String::from));
            reading.trace.add(&trace);
            self.latest = reading.condition.clone();
            self.readings.push(reading);
        }
    }

    fn hold(&mut self, statement: &Statement, items: &[Statement]) {
        let (text, trace) = (written(statement, items), self.rules.trace.take());
        self.readings.push(Reading {
            phrase: statement.words.trimmed().abridged(),
            text,
            trace,
            ..Reading::default()
        });
    }

    /// "If ..., the rest of this proposal has no effect."
    fn read_governor(&mut self, words: &[Token<'a>]) -> bool {
        let found = splits(words)
            .into_iter()
            .find_map(|split| Some((self.rules.whole("voiding", split.rest.trimmed().past("then"))?, split)));
        let Some((voiding, split)) = found else { return false };
        let condition = self.condition(split.condition);
        let first = if field(&voiding, "scope") == "rest" { self.readings.len() } else { 0 };
        self.governors.push((first, if voiding.contains_key("void") { not(condition) } else { condition }));
        self.context.end_statement();
        true
    }

    fn conditional(
        &mut self,
        words: &[Token<'a>],
        items: &[Vec<Token<'a>>],
        most: usize,
    ) -> Option<Vec<Reading>> {
        let before = self.context.clone();
        if !words.has("$conditional") {
            return orders::read(words, items, &mut self.context, self.rules);
        }
        splits(words).into_iter().filter(|_| most > 0).find_map(|split| {
            self.context = before.clone();
            // "In Rule 7, if it says ...".
            if !words.past("$clause-openers").opens("$conditional") {
                self.context.pass(&split.rest, self.rules);
            }
            let condition = self.condition(split.condition);
            let condition = if split.is_unclear { perhaps(condition) } else { condition };
            let mut readings = self.conditional(&split.rest, items, most - 1)?;
            for reading in &mut readings {
                reading.condition = both(Some(condition.clone()), reading.condition.take());
            }
            Some(readings)
        })
    }

    fn condition(&mut self, words: &[Token]) -> Condition {
        let (context, rules, mut trace) = (&mut self.context, self.rules, Default::default());
        let condition = condition::parse_with(words, &mut trace, &mut |words| {
            let asked = context.question(words, rules);
            if asked.is_none() && !words.has("and|or") {
                context.pass_condition(words, rules);
            }
            asked
        });
        rules.affords_patterns();
        self.conditions += 1;
        Condition::Once {
            number: self.conditions,
            words: words.trimmed().abridged(),
            condition: condition.into(),
        }
    }
}

/// Each way to take out a statement's first condition, the shortest first.
fn splits<'s, 'a>(words: &'s [Token<'a>]) -> Vec<Split<'s, 'a>> {
    let Some(start) = words.find("$conditional") else { return Vec::new() };
    let before = words.until(start).short_of(",");
    let is_end = |end: &usize| {
        *end == words.len() || is(words.word(*end), ",|then") || words.onward(*end).opens("$rule-changes")
    };
    let split = |end: usize| {
        let after = words.onward(end).past(",|then");
        let comma = [Token::implied(",")];
        let is_within = !before.is_empty() && !after.trimmed().is_empty();
        let rest = [before, comma.until(usize::from(is_within)), after].concat();
        Split {
            condition: words.between(start, end),
            rest,
            is_unclear: (1..before.len()).any(|at| {
                is(before.word(at), "and|then|;")
                    && before.onward(at + 1).past("by|then|also").opens("$edits|$rule-changes")
            }),
        }
    };
    (start + 2..=words.len()).filter(is_end).take(MOST_SPLITS).map(split).collect()
}

fn opened<'a>(token: &Token<'a>) -> Vec<Token<'a>> {
    if token.text.starts_with('(') { token.inner_tokens() } else { vec![*token] }
}

fn written(statement: &Statement, items: &[Statement]) -> String {
    let parts = [statement].into_iter().chain(items).map(|part| part.words.abridged());
    parts.collect::<Vec<_>>().join(" ")
}
