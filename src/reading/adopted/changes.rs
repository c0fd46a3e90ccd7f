//! Clauses about rules, by the rules of `contracts/lib/rule-changes.toml`.
//!
//! Each mention of a rule is first replaced by "§". What is left is a chain of steps, each after any heading such
//! as "amend § by". The steps for one rule make one change, which is done whole or not at all.

use super::rules::{Rules, field};
use crate::reading::clause::condition;
use crate::reading::model::{Condition, Form, Parse, Tree};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{self, Class, Token};
use crate::reading::text::{lines, sentence};
use serde_json::{Value, json};

const RULE: &str = "§";
const LONGEST_STEP: usize = 50;
const MOST_RULES: usize = 200;

/// What "it" and "that rule" mean.
#[derive(Clone, Default)]
pub struct Context {
    rule: Option<Tree>,
    /// What the condition of this statement asked about: a part of the rule, and some words in it.
    asked: Option<(Option<Value>, Option<String>)>,
}

/// Words with a "§" for each rule or list of rules. Its `at` is an index into `rules`.
struct Marked<'a> {
    words: Vec<Token<'a>>,
    rules: Vec<Vec<Tree>>,
}

/// The ways to look for the rules that some words name.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Plain,
    /// A last quotation is no title: `Retitle Rule 7 "Tea"`.
    Untitled,
    /// The first may lack the word "rule": `Amend Hot Tea by ...`.
    Bare,
}

/// Takes apart "R101", "Power-2" and "3rd".
pub fn unglued<'a>(words: &[Token<'a>]) -> Vec<Token<'a>> {
    token::unglued(words, |piece| is(piece.word, "r|p|rule|power|st|nd|rd|th"))
}

fn parse(kind: &str, mut parts: Tree) -> Parse {
    parts.insert("kind".into(), kind.into());
    Parse { verb: Form::Change.to_string(), parts, ..Parse::default() }
}

impl Context {
    /// After words that are no rule change, a pronoun can mean only the one rule that it named.
    pub fn pass(&mut self, words: &[Token], rules: &Rules) {
        let marked = self.marked(&unglued(words), Naming::Plain, rules);
        let mut named: Vec<Tree> = marked.into_iter().flat_map(|marked| marked.rules).flatten().collect();
        *self = Self { rule: named.pop().filter(|_| named.is_empty()), asked: None };
    }

    /// After a condition that is no question for the rules' contract.
    pub fn pass_condition(&mut self, words: &[Token], rules: &Rules) {
        self.pass(words, rules);
        self.asked = self.rule.as_ref().map(|_| (None, None));
    }

    pub fn end_statement(&mut self) {
        self.asked = None;
    }

    /// One parse for each rule that the words change.
    pub fn changes(&mut self, words: &[Token], rules: &Rules) -> Option<Vec<Parse>> {
        let words = unglued(words);
        let words = words.past("$clause-openers").short_of(".|;|,|:|!");
        if rules.lexicon.lacks_changes || words.has(RULE) {
            return None;
        } else if let Some(enactment) = rules.whole("enactment", words) {
            self.rule =
                enactment.get("title").map(|title| Tree::from_iter([("title".into(), title.clone())]));
            return Some(vec![parse("enact", enactment)]);
        }
        let plain = self.marked(words, Naming::Plain, rules);
        let is_named =
            self.asked.is_some() || words.has("it|its") || plain.is_none_or(|plain| !plain.rules.is_empty());
        let namings = if is_named {
            [Naming::Plain, Naming::Untitled, Naming::Bare]
        } else {
            [Naming::Bare, Naming::Plain, Naming::Untitled]
        };
        namings.into_iter().find_map(|naming| self.steps(&self.marked(words, naming, rules)?, rules))
    }

    pub fn question(&mut self, words: &[Token], rules: &Rules) -> Option<Condition> {
        let marked =
            self.marked(&unglued(words), Naming::Plain, rules).filter(|_| !rules.lexicon.lacks_changes)?;
        let mut question = rules.whole("question", &marked.words)?;
        let is_denied = question.remove("denied").is_some();
        match marked.rules.concat().as_slice() {
            [] if field(&question, "asks") == "sole" => {
                self.rule = Some(Tree::from_iter([("containing".into(), question.get("text")?.clone())]))
            }
            [] => {}
            [only] => self.rule = Some(only.clone()),
            _ => return None,
        }
        if !question.contains_key("proposal") {
            question.insert("rule".into(), json!(self.rule.as_ref()?));
            let part = question.get("place").filter(|place| !is(unit_of(place), "text|it"));
            self.asked =
                Some((part.cloned(), question.get("text").and_then(Value::as_str).map(String::from)));
        }
        let asked = Condition::Asked(parse("question", question));
        Some(if is_denied { condition::not(asked) } else { asked })
    }

    fn marked<'a>(&self, words: &[Token<'a>], naming: Naming, rules: &Rules) -> Option<Marked<'a>> {
        let spare = usize::from(naming == Naming::Untitled);
        let (words, spared) = words.split_at_checked(words.len().checked_sub(spare)?)?;
        spared.iter().all(|last| last.class == Class::Quote).then_some(())?;
        let mut marked = Marked { words: Vec::new(), rules: Vec::new() };
        let (mut at, mut end) = (0, words.len());
        while let Some(token) = words.until(end).get(at) {
            let rest = words.between(at, end);
            let is_object = at == 1 && words.opens("$rule-changes|modify|edit|reword|rewrite|in")
                || is(words.word_before(at), "in|to|from|of") && token.text.starts_with(char::is_uppercase);
            let may_be_bare = naming == Naming::Bare && marked.rules.is_empty() && is_object;
            let found = rules
                .opening("rule", rest)
                .or_else(|| may_be_bare.then(|| rules.opening("bare-rule", rest))?);
            let Some((first, length)) = found else {
                marked.words.push(*token);
                at += 1;
                continue;
            };
            let (named, length) = if first.contains_key("listed") {
                let colon = words
                    .iter()
                    .rposition(|token| token.word == ":")
                    .filter(|colon| *colon >= at + length)?;
                end = colon;
                (listed(&[words.onward(colon + 1), spared].concat(), rules)?, length)
            } else if let Ok(last) = field(&first, "until").parse::<u64>() {
                let numbers = (field(&first, "number").parse::<u64>().ok()?..=last).take(MOST_RULES + 1);
                let named: Vec<Tree> = numbers
                    .map(|number| Tree::from_iter([("number".into(), number.to_string().into())]))
                    .collect();
                (1..=MOST_RULES).contains(&named.len()).then_some(())?;
                (named, length)
            } else if first.contains_key("same") {
                (vec![self.rule.clone()?], length)
            } else {
                let (more, further) = further_rules(rest.onward(length), rules);
                ([vec![first], more].concat(), length + further)
            };
            marked.words.push(Token { at: marked.rules.len(), ..Token::implied(RULE) });
            marked.rules.push(named);
            at += length;
        }
        marked.words.extend(spared.iter().filter(|_| end == words.len()));
        Some(marked)
    }

    fn steps(&mut self, marked: &Marked, rules: &Rules) -> Option<Vec<Parse>> {
        let mut changes: Vec<(Vec<Option<&Tree>>, Vec<Tree>)> = Vec::new();
        let (mut rest, mut within, mut awaits_step) = (marked.words.as_slice(), None, true);
        let is_anaphoric = self.asked.is_some() || rest.has("it|its|the rule");
        let mut targets = vec![self.rule.as_ref().filter(|_| is_anaphoric)];
        loop {
            while let Some((_, length)) = rules.opening("joint", rest) {
                rest = rest.onward(length);
            }
            if rest.is_empty() {
                break;
            }
            let step = longest_step(rest, rules);
            let is_step = step.is_some();
            let (mut tree, length) = step.or_else(|| heading(rest, rules))?;
            let mut named = rest
                .until(length)
                .iter()
                .filter(|token| token.word == RULE)
                .filter_map(|token| marked.rules.get(token.at));
            if let Some(own) = named.next() {
                named.all(|other| other == own).then_some(())?;
                within = within.filter(|_| targets.contains(&None));
                targets = own.iter().map(Some).collect();
            }
            (rest, awaits_step) = (rest.onward(length), !is_step);
            if !is_step {
                within = tree
                    .remove("within")
                    .and_then(|place| self.resolved(place, false))
                    .filter(|place| unit_of(place) != "text")
                    .or(within);
                continue;
            }
            let earlier = changes.last_mut().filter(|(own, _)| *own == targets).map(|(_, steps)| steps);
            let previous = earlier
                .as_ref()
                .and_then(|steps| steps.last())
                .filter(|step| !is(field(step, "operation"), "retitle|power"));
            if tree.remove("continues").is_some()
                && previous.is_none()
                && within.is_none()
                && marked.words.find("replacements").is_none()
            {
                return None;
            } else if let Some(place) = tree.remove("place") {
                let takes_out = is(field(&tree, "operation"), "replace|delete");
                // After another edit, "it" may be the rule or the words.
                (!takes_out || unit_of(&place) != "it" || previous.is_none()).then_some(())?;
                tree.insert("place".into(), self.resolved(place, takes_out)?);
            }
            // "In the last paragraph, ...; and append ... to the first paragraph".
            let is_elsewhere = |scope: &Value| {
                tree.get("place").is_some_and(|place| {
                    unit_of(place) == unit_of(scope) && is(unit_of(place), "paragraph|sentence")
                })
            };
            within = within.filter(|scope| !is_elsewhere(scope));
            tree.extend(within.clone().map(|place| ("within".into(), place)));
            match earlier {
                Some(steps) => steps.push(tree),
                None => changes.push((targets.clone(), vec![tree])),
            }
        }
        let is_about_rules = targets != [None] || is_anaphoric || marked.words.iter().any(Token::is_text);
        let each =
            changes.iter().flat_map(|(targets, steps)| targets.iter().map(move |rule| change(*rule, steps)));
        let parses = each.collect::<Option<Vec<Parse>>>().filter(|_| is_about_rules && !awaits_step)?;
        self.rule = if let [only] = targets.as_slice() { only.cloned() } else { None };
        Some(parses)
    }

    /// Puts what "it" or "that text" means in its place.
    fn resolved(&self, place: Value, takes_out: bool) -> Option<Value> {
        let (part, quoted) = self.asked.clone().unwrap_or_default();
        let words = quoted.map(|quoted| json!({ "unit": "words", "quoted": quoted, "of": part }));
        match unit_of(&place) {
            "that" => words,
            "it" if takes_out && words.is_some() => words,
            "it" => part.or(Some(json!({ "unit": "text" }))),
            _ => Some(place),
        }
    }
}

fn unit_of(place: &Value) -> &str {
    place.get("unit").and_then(Value::as_str).unwrap_or_default()
}

fn change(rule: Option<&Tree>, steps: &[Tree]) -> Option<Parse> {
    let alone = |step: &Tree| is(field(step, "operation"), "repeal|reenact");
    let (kind, mut parts) = match steps {
        [only] if alone(only) => (field(only, "operation"), only.clone()),
        _ if steps.iter().any(alone) => return None,
        _ => ("amend", Tree::from_iter([("edits".into(), json!(steps))])),
    };
    parts.remove("operation");
    parts.extend(rule.map(|rule| ("rule".into(), json!(rule))));
    Some(parse(kind, parts))
}

/// A step ends only at a joint. The longest is taken, since "delete X and put Y in its place" is one.
fn longest_step(words: &[Token], rules: &Rules) -> Option<(Tree, usize)> {
    let ends = (1..=words.len().min(LONGEST_STEP)).rev();
    let mut ends = ends.filter(|end| *end == words.len() || is(words.word(*end), ",|;|.|and|then"));
    ends.find_map(|end| Some((rules.whole("step", words.until(end))?, end)))
}

fn heading(words: &[Token], rules: &Rules) -> Option<(Tree, usize)> {
    let ends = (1..=words.len().min(LONGEST_STEP)).rev();
    let mut ends =
        ends.filter(|end| *end == words.len() || words.onward(*end).opens("$edits|,|;|:|-|by|to|as|in"));
    ends.find_map(|end| Some((rules.whole("amending", words.until(end))?, end)))
}

/// The rules after the first in "Rules 5, 6 and 7", and how many tokens they take.
fn further_rules(words: &[Token], rules: &Rules) -> (Vec<Tree>, usize) {
    let (mut named, mut rest) = (Vec::new(), words);
    while let next = rest.past(",|and|then|&")
        && next.len() < rest.len()
        && let Some((rule, length)) = rules.opening("next-rule", next)
        && named.len() < MOST_RULES
    {
        named.push(rule);
        rest = next.onward(length);
    }
    (named, words.len() - rest.len())
}

/// The list that "the following rules" announces.
fn listed(words: &[Token], rules: &Rules) -> Option<Vec<Tree>> {
    let mut list = Vec::new();
    let tokens = if let [text] = words
        && text.is_text()
    {
        text.inner_tokens()
    } else {
        words.to_vec()
    };
    for line in lines::of(&tokens) {
        let line = line.onward(sentence::bullet(line));
        list.push(Token::implied(","));
        list.extend(unglued(&super::orders::meant(line.short_of(".|;"), rules)));
    }
    let (named, length) = further_rules(&list, rules);
    (length == list.len() && !named.is_empty()).then_some(named)
}
