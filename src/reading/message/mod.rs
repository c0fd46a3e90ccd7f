//! Walks through a message sentence by sentence, keeping embedded text from acting.

mod attachments;
mod examples;
mod lists;

use crate::reading::clause::frame::Frame;
use crate::reading::clause::impersonal::{self, Prominence};
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{anaphora, phrase, subjects, verbless};
use crate::reading::english::{terms, vote};
use crate::reading::model::{Condition, List, Reading};
use crate::reading::text::document::{self, Page};
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use examples::Shadow;
use std::collections::BTreeMap;

const IN_BRACES: &str = "it is in braces, which set off text that does not act";
const DEEPEST_LIST: usize = 4;
const LONGEST_TEXT: usize = 2000;
const LONGEST_BALLOT: usize = 80;
/// The most tokens in a message of a line or two, and in one of a few paragraphs.
const BRIEF: usize = 40;
const SHORT: usize = 200;

#[derive(Clone, Copy, Default)]
struct Mode {
    /// Inside "I do the following", where a line may start with its verb.
    listing: bool,
    voting: bool,
    requoted: bool,
    depth: usize,
}

struct Scanner<'s, 'a> {
    page: Page<'s, 'a>,
    scene: Scene<'a>,
    mode: Mode,
    acts: Vec<Reading>,
    /// The token at which each act's sentence starts.
    places: Vec<usize>,
    /// The start and end of each document that lies ahead.
    claimed: BTreeMap<usize, usize>,
    /// The last text in braces or between rules that no sentence has announced.
    stray: Option<(usize, usize)>,
    last_rule: Option<usize>,
    shadow: Option<Shadow>,
    /// The sentence before, if it had no act.
    last_talk: &'s [Token<'a>],
    last_condition: Option<Condition>,
}

pub fn scan(text: &str, scene: Scene) -> Result<Vec<Reading>, String> {
    scan_in(text, scene, Mode::default())
}

pub fn scan_requoted(text: &str, scene: Scene) -> Result<Vec<Reading>, String> {
    scan_in(text, scene, Mode { requoted: true, ..Mode::default() })
}

fn scan_in(text: &str, scene: Scene, mode: Mode) -> Result<Vec<Reading>, String> {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let mut scanner = Scanner {
        page: Page::new(source.whole(), &tokens),
        scene,
        mode,
        acts: Vec::new(),
        places: Vec::new(),
        claimed: BTreeMap::new(),
        stray: None,
        last_rule: None,
        shadow: None,
        last_talk: &[],
        last_condition: None,
    };
    let (mut at, mut bytes) = (0, 0);
    while at < tokens.len() {
        let next = scanner.step(at)?.max(at + 1);
        scanner.scene.seen +=
            tokens.between(at, next).iter().filter(|token| token.class == Class::Citation).count();
        bytes += scanner.acts.iter().skip(scanner.places.len()).map(Reading::bytes).sum::<usize>();
        scanner.places.resize(scanner.acts.len(), at);
        super::check_acts(scanner.acts.len(), bytes)?;
        at = next;
    }
    Ok(scanner.acts)
}

impl<'s, 'a> Scanner<'s, 'a> {
    /// Reads what starts at token `at`, and returns where it ends.
    fn step(&mut self, at: usize) -> Result<usize, String> {
        let tokens = self.page.tokens;
        let Some(first) = tokens.get(at) else { return Ok(at) };
        if let Some(end) = self.claimed.remove(&at) {
            return Ok(end);
        }
        let leads_in = sentence::bullet(tokens.onward(at)) > 0 || is(tokens.word(at + 1), "i|,");
        match first.class {
            Class::Citation => self.last_talk = &[],
            Class::Rule => {
                self.stray = self.last_rule.replace(at).map(|opening| (opening, at + 1)).or(self.stray)
            }
            Class::Block => self.stray_block(at, first)?,
            Class::Aside if !leads_in => self.aside(at, first)?,
            _ => return self.ballots(at).map_or_else(|| self.sentence(at), Ok),
        }
        Ok(at + 1)
    }

    /// Reads a line of votes, if one starts at `at`, and returns where it ends.
    fn ballots(&mut self, at: usize) -> Option<usize> {
        let tokens = self.page.tokens;
        if !(tokens.get(at)?.starts_line() || self.mode.voting) {
            return None;
        }
        let rest = tokens.onward(at).until(LONGEST_BALLOT);
        let line = rest.chunk_by(|_, next| !next.starts_line()).next()?;
        // Whatever follows the ballots in the first person is read as a sentence.
        let own = (0..line.len()).find(|at| {
            let is_fresh = *at == 0 || is(line.word_before(*at), ".|!|;");
            line.word(*at) == "i"
                && (is_fresh || subjects::speaks(line.onward(*at)) && !line.onward(*at).opens("i vote"))
        });
        let line = Some(line.until(own.unwrap_or(line.len())).short_of("and|but"))
            .filter(|line| !line.is_empty())?;
        let is_under_quote = tokens.class(at.wrapping_sub(1)) == Some(Class::Citation);
        let ballots = vote::line(line, self.scene, self.mode.voting).or_else(|| {
            vote::unclear_line(line, self.scene).filter(|_| self.mode.voting && is_under_quote)
        })?;
        self.keep(ballots, at, line.abridged());
        Some(at + line.len())
    }

    /// Braces that no sentence announces hold a text, but a clear act in them may have been meant.
    fn stray_block(&mut self, at: usize, block: &Token) -> Result<(), String> {
        self.stray = Some((at, at + 1));
        let mut acts = self.within(at, block.inner(), Mode { listing: false, voting: false, ..self.mode })?;
        acts.retain(|act| act.doubt.as_deref().is_none_or(|doubt| doubt == IN_BRACES));
        hold(&mut acts, IN_BRACES);
        self.acts.extend(acts);
        Ok(())
    }

    /// A sentence in round brackets acts; one in square brackets is a comment, and may not be meant to.
    fn aside(&mut self, at: usize, aside: &Token) -> Result<(), String> {
        let inner = aside.inner_tokens();
        self.take_label(at, aside);
        if self.take_second_thought(at, inner.past("note|:|,")) {
            return Ok(());
        } else if verbless::redirects(&inner) {
            self.redirect()?;
        } else if inner.has("i") {
            let mut acts =
                self.within(at, aside.inner(), Mode { listing: false, voting: false, ..self.mode })?;
            acts.retain(|act| act.held_because().is_none());
            if aside.text.starts_with('[') {
                hold(&mut acts, "it is in square brackets, which mark a comment");
            }
            self.keep(acts, at, String::new());
        }
        Ok(())
    }

    /// The acts of the text that token `at` holds or introduces.
    fn within(&self, at: usize, text: &str, mode: Mode) -> Result<Vec<Reading>, String> {
        if mode.depth >= DEEPEST_LIST {
            let doubt = Some("its lists of acts nest too deeply".into());
            return Ok(vec![Reading { text: "{...}".into(), doubt, ..Reading::default() }]);
        }
        let scene = Scene { document: None, ..self.scene };
        let mut acts = scan_in(text, scene, Mode { depth: mode.depth + 1, ..mode })?;
        // The lists of two such texts may start at the same place in each.
        for act in acts.iter_mut().filter(|act| !act.lists.is_empty()) {
            act.lists.push(List { at, times: 1 });
        }
        Ok(acts)
    }

    fn sentence(&mut self, at: usize) -> Result<usize, String> {
        let (lexicon, listing) = (self.scene.lexicon, self.mode.listing);
        let starts_item = |line: &[Token]| {
            listing && lexicon.is_verb(line.word(0))
                || line.opens(document::ACT_HEADINGS)
                || line.opens("title :|ai :")
        };
        let mut sentence = sentence::at(self.page.tokens, at, &starts_item);
        let words = sentence.words;
        self.watch_for_shadows(at, words);
        if verbless::redirects(words) && sentence.end != End::Question {
            self.redirect()?;
            return Ok(sentence.next);
        }
        if let Some(length) = verbless::run_in_heading(sentence) {
            sentence = sentence.cut_as_heading(length);
        }
        if let Some(next) = self.list(at, sentence)? {
            return Ok(next);
        }
        let mut read = self.with_document(at, sentence);
        if read.acts.is_empty() {
            self.last_talk = words;
            return Ok(self.mention(at, sentence));
        }
        self.doubt_layout(&mut read.acts, at, sentence);
        self.doubt_order(&mut read.acts, words);
        anaphora::resolve(&mut read.acts, words, self.acts.last(), std::mem::take(&mut self.last_talk));
        self.last_condition = read.acts.last().and_then(|act| act.condition.clone());
        self.keep(read.acts, at, read.text);
        if read.is_unbounded {
            self.shadow = Some(Shadow::OPEN_DOCUMENT);
        }
        Ok(read.next)
    }

    /// The acts of a sentence, given the text that it announces.
    fn read(&self, sentence: Sentence<'_, 'a>, document: Option<Token<'a>>) -> Vec<Reading> {
        let (words, scene) = (sentence.words, Scene { document, ..self.scene });
        let talk = self.last_talk;
        let resolves = talk.opens("there|no|nobody|no-one") && talk.len() < 12 && terms::is_outcome(talk);
        let frame = Frame { resolves, ..Frame::default() };
        if let Some(heading) = verbless::heading(sentence) {
            return subjects::commands(&heading, &frame, scene);
        }
        let mut acts = subjects::acts(words, &frame, scene, self.last_condition.as_ref());
        if sentence.end == End::Question {
            acts.retain(|act| act.doubt.is_none() && words.opens("i"));
            if !words.has("because|since|;|-") {
                hold(&mut acts, "it ends in a question mark");
            }
            return acts;
        }
        if acts.is_empty() && sentence.end != End::Colon {
            acts = verbless::acts(words, &frame, scene);
        } else if acts.is_empty() && words.trimmed().len() > 2 {
            acts = phrase::readings(words.trimmed(), scene.lexicon.bare_senses(words.trimmed()));
            hold(&mut acts, "it ends in a colon, so it may be only a heading");
        }
        if acts.is_empty() && self.mode.listing {
            acts = subjects::commands(words, &frame, scene);
        }
        if acts.is_empty() {
            acts = impersonal::acts(words, scene, self.prominence(words));
        }
        acts
    }

    fn prominence(&self, words: &[Token]) -> Prominence {
        let leads = words.first().is_some_and(|first| first.gap == Gap::Paragraph);
        match self.page.tokens.len() {
            _ if self.shadow.is_some() => Prominence::Buried,
            ..=BRIEF => Prominence::Alone,
            ..=SHORT if leads => Prominence::Leading,
            _ => Prominence::Buried,
        }
    }

    fn redirect(&mut self) -> Result<(), String> {
        if !self.mode.requoted {
            let mut acts = self.scene.requoted_acts()?;
            acts.retain(|act| self.acts.iter().all(|own| own.phrase != act.phrase));
            for act in &mut acts {
                act.requoted = true;
                doubt_if_corrected(act, &self.acts);
            }
            self.acts.extend(acts);
            self.mode.requoted = true;
        }
        Ok(())
    }

    /// Adds the acts of the sentence at `at`. An empty `text` leaves them their own.
    fn keep(&mut self, mut acts: Vec<Reading>, at: usize, mut text: String) {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        for act in acts.iter_mut().filter(|_| !text.is_empty()) {
            act.text.clone_from(&text);
        }
        self.cast_shadow(&mut acts, at);
        if self.mode.requoted {
            acts.retain(|act| !self.acts.iter().any(|old| old.requoted && old.phrase == act.phrase));
            for old in self.acts.iter_mut().filter(|old| old.requoted) {
                doubt_if_corrected(old, &acts);
            }
        }
        self.acts.extend(acts);
    }
}

/// An act written beside "TTttPF" may be meant to replace the quoted one.
fn doubt_if_corrected(requoted: &mut Reading, written: &[Reading]) {
    let verb = |act: &Reading| act.phrase.split(' ').next().map(str::to_lowercase);
    if written.iter().any(|act| verb(act) == verb(requoted)) {
        requoted.doubt.get_or_insert_with(|| "the message also has a like act, which may correct it".into());
    }
}

pub fn hold(acts: &mut [Reading], why: &str) {
    for act in acts {
        act.doubt.get_or_insert_with(|| why.into());
    }
}
