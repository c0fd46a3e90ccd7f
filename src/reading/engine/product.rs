//! What a rule makes of some words: a record of named fields, or one for each item of a list.

use crate::reading::model::Tree;
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;
use serde_json::json;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Value<'a> {
    pub text: String,
    /// Its place among the words that were matched.
    pub span: Range<usize>,
    /// The words that stand for it, if they are not those of its span. "{name}" is another field.
    pub template: Option<&'a str>,
    /// The fields of a nested slot.
    pub tree: Option<Rc<Tree>>,
    pub is_listed: bool,
}

/// Of two fields with one name, the later counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record<'a>(pub Vec<(&'a str, Value<'a>)>);

#[derive(Clone, Debug, Default)]
pub struct Match<'a> {
    pub records: Vec<Record<'a>>,
    pub times: Option<u64>,
    /// Those that had a part in it, the outermost first.
    pub rules: Vec<&'a str>,
    /// Two rules of one rank made different things of the same words.
    pub is_tied: bool,
    /// Where it ends.
    pub end: usize,
}

impl<'a> Record<'a> {
    pub fn value(&self, name: &str) -> Option<&Value<'a>> {
        self.0.iter().rfind(|(own, _)| *own == name).map(|(_, value)| value)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.value(name).map(|value| value.text.as_str()).filter(|text| !text.is_empty())
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.parse().ok()
    }

    /// Each field once.
    pub fn fields(&self) -> BTreeMap<&'a str, &str> {
        self.0.iter().map(|(name, value)| (*name, value.text.as_str())).collect()
    }

    pub(super) fn set(&mut self, name: &'a str, template: &'a str, span: Range<usize>) {
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, (field, after))) =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            text.extend([before, self.get(field).unwrap_or_default()]);
            rest = after;
        }
        self.0.push((
            name,
            Value { text: (text + rest).trim().into(), span, template: Some(template), ..Value::default() },
        ));
    }

    /// A field as tokens, to be read again. `run` is what was matched.
    pub fn tokens(&self, name: &str, run: &[Token<'a>]) -> Vec<Token<'a>> {
        tokens_of(&self.0, name, run)
    }
}

/// A template sees only the fields before it, so it may use an earlier one of its own name.
fn tokens_of<'a>(fields: &[(&'a str, Value<'a>)], name: &str, run: &[Token<'a>]) -> Vec<Token<'a>> {
    let place = fields.iter().rposition(|(own, _)| *own == name).unwrap_or(fields.len());
    let (earlier, [(_, value), ..]) = fields.split_at(place) else { return Vec::new() };
    let Some(template) = value.template else {
        return run.between(value.span.start, value.span.end).to_vec();
    };
    let tokens = |word: &'a str| match word.strip_prefix('{').and_then(|field| field.strip_suffix('}')) {
        Some(field) => tokens_of(earlier, field, run),
        None => vec![Token::implied(word)],
    };
    template.split_whitespace().flat_map(tokens).collect()
}

impl<'a> Match<'a> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.records.first()?.get(name)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.records.first()?.number(name)
    }

    pub fn tokens(&self, name: &str, run: &[Token<'a>]) -> Vec<Token<'a>> {
        self.records.first().map(|record| record.tokens(name, run)).unwrap_or_default()
    }

    /// The words of a slot, as written.
    pub fn span<'s, 't>(&self, name: &str, run: &'s [Token<'t>]) -> &'s [Token<'t>] {
        let value = self.records.first().and_then(|record| record.value(name));
        value.map_or(&[], |value| run.between(value.span.start, value.span.end))
    }

    /// The fields of all its records as one, unless they disagree or it is tied.
    pub fn tree(&self) -> Option<Tree> {
        let (mut tree, mut lists) = (Tree::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for (name, value) in self.records.iter().flat_map(|record| &record.0) {
            if value.is_listed {
                lists.entry(*name).or_default().insert(value.span.start, value.tree.as_deref());
                continue;
            }
            let value = value.tree.as_deref().map_or_else(|| json!(value.text), |tree| json!(tree));
            if value != "" && tree.insert((*name).into(), value.clone()).is_some_and(|other| other != value) {
                return None;
            }
        }
        tree.extend(
            lists.into_iter().map(|(name, items)| (name.into(), json!(Vec::from_iter(items.into_values())))),
        );
        Some(tree).filter(|_| !self.is_tied)
    }

    /// Why what is made of it must be held.
    pub fn doubt(&self) -> Option<String> {
        let stated = self.records.iter().find_map(|record| record.get("doubt"));
        stated.or(self.is_tied.then_some("it can be read in two ways")).map(String::from)
    }

    pub fn means_the_same(&self, other: &Self) -> bool {
        let is_within = |one: &Record, other: &Record| {
            let text = |record, name| Record::value(record, name).map(|value| &value.text);
            one.0.iter().all(|(name, _)| text(one, name) == text(other, name))
        };
        self.times == other.times
            && self.records.len() == other.records.len()
            && self
                .records
                .iter()
                .zip(&other.records)
                .all(|(own, other)| is_within(own, other) && is_within(other, own))
    }
}
