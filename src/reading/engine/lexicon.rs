//! All the rules by which one game's mail is read: the shared ones, its contracts' verbs and words, and what it was taught.

use super::candidates::{Patterns, Rules};
use super::matcher::Search;
use super::pattern::{Dialect, Op, Pattern};
use super::product::Match;
use super::rules::{ACT, Compiled, Entry, Filler, Product, Rule, RuleSet};
use super::shape::Fit;
use crate::reading::english::words;
use crate::reading::grammar::{SHARED, STOCK};
use crate::reading::model::{Kind, Parse, Shape};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Prepared, Token};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// How the names of taught rules start.
pub const TAUGHT: &str = "taught";
/// The most tokens that are looked at for what a run opens with.
const LONGEST_OPENING: usize = 48;

static NO_RULES: LazyLock<Patterns> = LazyLock::new(Patterns::default);

#[derive(Debug, Default)]
pub struct Lexicon {
    verbs: Patterns,
    by_verb: BTreeMap<String, Vec<usize>>,
    /// The words that its verbs' slots take: "north", "red".
    values: BTreeSet<String>,
    /// The last word of each of its things' names: "scimitar".
    nouns: BTreeSet<String>,
    /// The verbs that take what follows them in a message.
    pub(in crate::reading) notices: BTreeSet<String>,
    /// Its contracts' own rules. Those of one product take the place of the stock ones.
    pub(in crate::reading) own: RuleSet,
    pub(in crate::reading) taught: Patterns,
    /// The sentence that each taught rule stands for.
    pub(in crate::reading) meanings: BTreeMap<String, Prepared<'static>>,
    /// No verb says `@change`, so only patterns can read a rule change.
    pub(in crate::reading) lacks_changes: bool,
    /// Each nomic's name, and its words.
    nomics: Vec<(String, Vec<String>)>,
}

/// One way to take a phrase: an act for each item of its list, if it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    pub kind: Kind,
    pub items: Vec<Parse>,
    pub times: Option<u64>,
    pub rules: Vec<String>,
}

impl Lexicon {
    /// `nomics` are the names that can follow a closing "in".
    pub fn new(nomics: &[String]) -> Self {
        let closing = |name: &String| {
            let source = Prepared::new(name);
            (name.clone(), source.tokens().iter().map(|token| token.word.to_owned()).collect())
        };
        Self { nomics: nomics.iter().map(closing).collect(), ..Self::default() }
    }

    /// That of no game, for wordings to which a game adds nothing.
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<Lexicon> = LazyLock::new(Lexicon::default);
        &PLAIN
    }

    pub fn is_notice(&self, verb: &str) -> bool {
        self.notices.contains(verb)
    }

    /// Adds a pattern for `verb`. `shape_of` maps a slot's type name to its shape.
    pub fn add(&mut self, verb: &str, pattern: &str, shape_of: &dyn Fn(&str) -> Shape) -> Result<(), String> {
        let pattern = Pattern::compile(pattern, Dialect::Verb)?;
        let shapes: Vec<Shape> = pattern.slots.iter().map(|slot| shape_of(&slot.type_name)).collect();
        for shape in &shapes {
            if let Shape::OneOf(phrases) = shape {
                self.values.extend(
                    phrases
                        .iter()
                        .filter(|phrase| phrase.len() > 1)
                        .map(|phrase| phrase.to_ascii_lowercase()),
                );
            }
        }
        self.by_verb.entry(verb.into()).or_default().push(self.verbs.count());
        let compiled =
            Compiled { pattern, fillers: shapes.into_iter().map(Filler::Shape).collect(), forgives: true };
        self.verbs.insert(Rule { name: verb.into(), ..Rule::default() }.into(), compiled);
        Ok(())
    }

    /// The shape of a slot, in each of a verb's patterns that has it.
    pub fn shapes(&self, verb: &str, slot: &str) -> impl Iterator<Item = &Shape> {
        let entries = self.by_verb.get(verb).into_iter().flatten().filter_map(|index| self.verbs.get(*index));
        let slots =
            entries.flat_map(|entry| entry.compiled.pattern.slots.iter().zip(&entry.compiled.fillers));
        slots
            .filter(move |(own, _)| own.name == slot)
            .filter_map(|(_, filler)| if let Filler::Shape(shape) = filler { Some(shape) } else { None })
    }

    /// Whether there is no game.
    pub fn is_empty(&self) -> bool {
        self.verbs.count() == 0
    }

    /// The game's patterns that follow "I" and start with `word`.
    pub fn starting<'a>(&'a self, word: &str) -> impl Iterator<Item = &'a Entry> {
        self.verbs.starting(word).filter(|entry| !entry.compiled.pattern.bare)
    }

    /// In order.
    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.verbs.first_words().collect::<BTreeSet<_>>().into_iter()
    }

    /// The words of the patterns that start with `verb`, with those that their slots take.
    pub fn vocabulary(&self, verb: &str) -> Vec<&str> {
        let mut vocabulary = Vec::new();
        for Compiled { pattern, fillers, .. } in self.starting(verb).map(|entry| &entry.compiled) {
            vocabulary.extend(
                pattern
                    .steps
                    .iter()
                    .filter_map(|step| if let Op::Word(word) = step { Some(word.as_str()) } else { None }),
            );
            for filler in fillers {
                if let Filler::Shape(Shape::OneOf(phrases)) = filler {
                    vocabulary.extend(phrases.iter().map(String::as_str));
                }
            }
        }
        vocabulary
    }

    pub fn add_noun(&mut self, name: &str) {
        self.nouns.extend(name.split(' ').next_back().map(str::to_ascii_lowercase));
    }

    pub fn is_noun(&self, word: &str) -> bool {
        self.nouns.contains(word) || word.strip_suffix('s').is_some_and(|one| self.nouns.contains(one))
    }

    pub fn is_reserved(&self, word: &str) -> bool {
        self.own.of(Product::named("reserved")).is_some_and(|rules| rules.first_word(word).is_some())
    }

    pub fn is_value(&self, word: &str) -> bool {
        self.values.contains(word) && !is(word, "$padding")
    }

    /// Whether `word` can start an act, here or in any nomic.
    pub fn is_verb(&self, word: &str) -> bool {
        words::performative(word).is_some()
            || self.starting(word).next().is_some()
            || self.taught.first_word(word).is_some()
    }

    /// The plain form of a verb that ends in "-ing".
    pub fn plain_form<'a>(&'a self, word: &str) -> Option<&'a str> {
        self.first_verb(&words::stems(word, "ing"))
    }

    /// The plain form of a past participle.
    pub fn uninflected<'a>(&'a self, word: &str) -> Option<&'a str> {
        words::irregular(word).or_else(|| self.first_verb(&words::stems(word, "ed")))
    }

    /// The plain form of a verb in "-s".
    pub fn first_person<'a>(&'a self, word: &str) -> Option<&'a str> {
        let stem = word.strip_suffix('s')?;
        self.first_verb(&[stem.into(), stem.strip_suffix('e').unwrap_or(stem).into()])
    }

    fn first_verb(&self, stems: &[String]) -> Option<&str> {
        let own = |stem| self.verbs.first_word(stem).or_else(|| self.taught.first_word(stem));
        stems.iter().find_map(|stem| words::performative(stem).or_else(|| own(stem)))
    }

    /// Splits off a closing "in B".
    pub fn nomic<'s, 'a>(&self, run: &'s [Token<'a>]) -> Option<(&'s [Token<'a>], &str)> {
        let without = |run: &'s [Token<'a>], name: &[String]| {
            let (rest, end) = run.split_at_checked(run.len().checked_sub(name.len())?)?;
            end.iter().map(|token| token.word).eq(name).then_some(rest)?.before("in")
        };
        self.nomics.iter().find_map(|(name, words)| {
            let rest = without(run, words).or_else(|| without(run.before("nomic")?, words))?;
            Some((rest.short_of(","), name.as_str()))
        })
    }

    /// The shared rules that give a product, and the game's.
    #[inline]
    pub(super) fn rules_of(&self, product: &Product) -> Rules<'_> {
        let built_in = || [&SHARED, &STOCK].map(|set| set.of(product).unwrap_or(&NO_RULES));
        let [shared, stock] = *product.built_in.get_or_init(built_in);
        Rules([shared, self.own.of(product).unwrap_or(stock)])
    }

    /// Rules out most words as the start of a product, sooner than a search would.
    pub fn may_start(&self, product: &'static str) -> impl Fn(&Token) -> bool + use<'_> {
        self.rules_of(Product::named(product)).may_start()
    }

    /// What the rules of a product make of a whole run.
    pub fn read(&self, product: &'static str, run: &[Token]) -> Option<Match<'_>> {
        Search::new(self, run, Fit::Strict).whole(product).filter(|_| !run.is_empty())
    }

    /// The same, without the rules whose field `needs` names something that is lacking.
    pub fn read_having(
        &self,
        product: &'static str,
        run: &[Token],
        has: impl Fn(&str) -> bool,
    ) -> Option<Match<'_>> {
        let applies = |rule: &Rule| rule.needs.as_deref().is_none_or(&has);
        Search::new(self, run, Fit::Strict).whole_by(product, applies).filter(|_| !run.is_empty())
    }

    pub fn fits(&self, product: &'static str, run: &[Token]) -> bool {
        self.read(product, run).is_some()
    }

    /// What they make of its start.
    pub fn read_opening(&self, product: &'static str, run: &[Token]) -> Option<Match<'_>> {
        Search::new(self, run.until(LONGEST_OPENING), Fit::Strict)
            .opening(product)
            .filter(|found| found.end > 0)
    }

    /// The first place in a run at which they make something, and what.
    pub fn find(&self, product: &'static str, run: &[Token]) -> Option<(usize, Match<'_>)> {
        let may_start = self.may_start(product);
        let mut starts = run.iter().enumerate().filter(|(_, token)| may_start(token));
        starts.find_map(|(at, _)| Some((at, self.read_opening(product, run.onward(at))?)))
    }

    /// The latest taught wording that fits a whole run.
    pub(in crate::reading) fn lesson_for(&self, run: &[Token], bare: bool) -> Option<Match<'_>> {
        let mut search = Search::new(self, run, Fit::Strict);
        let entries = self.taught.candidates(run).filter(|entry| entry.compiled.pattern.bare == bare);
        entries.filter_map(|entry| search.all(entry).into_iter().next()).last()
    }

    /// By the game's own verbs.
    pub fn senses(&self, run: &[Token], fit: Fit) -> Vec<Sense> {
        self.search(self.verbs.candidates(run).filter(|entry| !entry.compiled.pattern.bare), run, fit)
    }

    /// The senses of a sentence that has no "I".
    pub fn bare_senses(&self, run: &[Token]) -> Vec<Sense> {
        self.search(self.verbs.candidates(run).filter(|entry| entry.compiled.pattern.bare), run, Fit::Strict)
    }

    /// By the forms that every game shares. Only the game can choose among them, so rank just puts them in order.
    pub fn shared_senses(&self, run: &[Token], fit: Fit) -> Vec<Sense> {
        let mut entries: Vec<&Entry> = self.rules_of(Product::named(ACT)).candidates(run).collect();
        entries.sort_by_key(|entry| -entry.rule.rank);
        self.search(entries.into_iter(), run, fit)
    }

    fn search<'a>(&'a self, entries: impl Iterator<Item = &'a Entry>, run: &[Token], fit: Fit) -> Vec<Sense> {
        let (mut search, mut senses) = (Search::new(self, run, fit), Vec::new());
        for entry in entries {
            senses.extend(search.all(entry).iter().map(|found| sense(entry, found)));
        }
        senses
    }
}

/// A shared rule names its form and kind among its fields.
fn sense(entry: &Entry, found: &Match) -> Sense {
    let form = found.get("form").filter(|_| !entry.rule.means.is_empty());
    let parse = |record: &super::product::Record| {
        let fields = record
            .fields()
            .into_iter()
            .filter(|(name, _)| form.is_none() || !matches!(*name, "form" | "kind"));
        Parse {
            verb: form.unwrap_or(&entry.rule.name).into(),
            slots: fields.map(|(name, text)| (name.into(), text.into())).collect(),
            ..Parse::default()
        }
    };
    let kind = form.and(found.get("kind")).and_then(|kind| kind.parse().ok()).unwrap_or_default();
    let rules = found.rules.iter().map(|rule| rule.to_string()).collect();
    Sense { kind, items: found.records.iter().map(parse).collect(), times: found.times, rules }
}
