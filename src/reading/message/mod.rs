//! Walks through a message sentence by sentence, keeping embedded text from acting.

mod afterwords;
mod attachments;
mod ballot_doubts;
mod ballots;
mod boundaries;
mod brackets;
mod conditional_ballots;
mod examples;
mod leftovers;
mod lists;
mod notices;
mod redirection;
mod sentences;
mod sequels;

use crate::reading::clause::impersonal;
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{accounting, anaphora, subjects, verbless};
use crate::reading::english::{ballot, instrument};
use crate::reading::model::{Condition, Form, Kind, List, Reading};
use crate::reading::text::courtesies;
use crate::reading::text::document::Page;
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};
use examples::Shadow;
use std::collections::BTreeMap;
use std::ops::Range;

const DEEPEST_LIST: usize = 4;
const LONGEST_TEXT: usize = 2000;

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
    /// The start of the last heading, such as "Title:", that no sentence has announced.
    title_line: Option<usize>,
    last_rule: Option<usize>,
    shadow: Option<Shadow>,
    /// Why a ballot or a proposal that has no "I" is held from here on.
    tentative: Option<String>,
    /// The sentence before, if it had no act.
    last_talk: &'s [Token<'a>],
    /// The sentences that had no act, and that nothing showed to be another's words or an example.
    talk: Vec<Range<usize>>,
    last_condition: Option<Condition>,
    /// The last act was made by a heading, such as "Proposal:".
    last_is_headed: bool,
    /// A ballot has been cast on the last row above.
    is_answered: bool,
    notice: Option<notices::Notice>,
}

pub fn scan(text: &str, scene: Scene) -> Result<Vec<Reading>, String> {
    scan_in(text, scene, Mode::default())
}

pub fn scan_requoted(text: &str, scene: Scene) -> Result<Vec<Reading>, String> {
    scan_in(text, scene, Mode { requoted: true, ..Mode::default() })
}

fn scan_in(text: &str, scene: Scene, mode: Mode) -> Result<Vec<Reading>, String> {
    let source = Prepared::new(text);
    let mut tokens = source.tokens();
    let signatures = courtesies::set_apart(&mut tokens, scene.lexicon);
    let mut scanner = Scanner {
        page: Page::new(source.whole(), &tokens, signatures),
        scene,
        mode,
        acts: Vec::new(),
        places: Vec::new(),
        claimed: BTreeMap::new(),
        stray: None,
        title_line: None,
        last_rule: None,
        shadow: None,
        tentative: None,
        last_talk: &[],
        talk: Vec::new(),
        last_condition: None,
        last_is_headed: false,
        is_answered: false,
        notice: None,
    };
    let (mut at, mut bytes) = (0, 0);
    while at < tokens.len() {
        let next = scanner.step(at)?.max(at + 1);
        scanner.follow_notices(scanner.places.len(), at..next);
        scanner.scene.seen +=
            tokens.between(at, next).iter().filter(|token| token.class == Class::Citation).count();
        // A first act repeats nothing.
        bytes += scanner.acts.iter().skip(scanner.places.len().max(1)).map(Reading::bytes).sum::<usize>();
        scanner.places.resize(scanner.acts.len(), at);
        super::check_acts(scanner.acts.len(), bytes)?;
        at = next;
    }
    scanner.end_notice(tokens.len());
    scanner.doubt_wholesale_ballots();
    scanner.hold_lost_ballots();
    if mode.depth == 0 {
        scanner.hold_leftovers();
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
        let leads_in = sentence::bullet(tokens.onward(at)) > 0
            || is(tokens.word(at + 1), "i|,")
            || first.class == Class::Aside && first.starts_line() && ballot::is_long_number(first);
        match first.class {
            Class::Citation => (self.last_talk, self.scene.row, self.is_answered) = (&[], None, false),
            Class::Rule => {
                self.stray = self.last_rule.replace(at).map(|opening| (opening, at + 1)).or(self.stray);
                self.hold_banner(at, first);
            }
            Class::Block => self.stray_block(at, first)?,
            Class::Aside if !leads_in => self.aside(at, first)?,
            Class::Word if let Some(end) = self.farewell_end(at) => return Ok(end),
            _ => {
                let end = self.conditional_ballot(at).or_else(|| self.ballots(at));
                return end.map_or_else(|| self.sentence(at), Ok);
            }
        }
        Ok(at + 1)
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
        let mut sentence = self.sentence_at(at);
        let (words, lexicon) = (sentence.words, self.scene.lexicon);
        if sentence.written.opens("$heading-labels") {
            let is_below = |above: &usize| self.page.paragraph_end(*above) > at;
            self.title_line = self.title_line.filter(is_below).or(Some(at));
        }
        self.watch_for_shadows(at, words);
        if verbless::redirects(words) && sentence.end != End::Question {
            self.redirect()?;
            // "TTttPF, and I also ..."
            let own = words.find("i").filter(|at| subjects::speaks(words.onward(*at)));
            return Ok(own.map_or(sentence.next, |own| sentence.next - sentence.written.len() + own));
        }
        if let Some(length) = verbless::run_in_heading(sentence) {
            sentence = sentence.cut_as_heading(length);
        } else if self.starts_texts(sentence) {
            sentence = sentence.cut_as_heading(words.len() - 1);
        }
        if let Some(next) = self.list(at, sentence)? {
            return Ok(next);
        }
        let mut read = self.with_document(at, sentence);
        self.take_method(sentence, &mut read);
        sequels::drop_assent(&mut read.acts, self.acts.last().filter(|_| self.last_talk.is_empty()));
        let is_unspoken = read.acts.iter().all(|act| act.doubt.as_deref() == Some(impersonal::UNSPOKEN));
        let is_afterword = self.take_afterword(
            if sentence.end == End::Question { sentence.written } else { words },
            &mut read.acts,
        );
        if is_afterword {
            read.acts.retain(|act| act.suggestion.is_none() && !is_unspoken);
        }
        // "I submit the above proposal" only repeats what its heading has done.
        let repeats = |act: &Reading, last: &Reading| {
            instrument::lacks_text(act)
                && last.kind == act.kind
                && last.doubt.is_none()
                && self.last_is_headed
        };
        if words.has("above")
            && self.last_talk.is_empty()
            && let Some(last) = self.acts.last()
        {
            read.acts.retain(|act| !repeats(act, last));
        }
        if self.take_name(words, &read.acts) {
            return Ok(sentence.next);
        } else if read.acts.is_empty() {
            self.take_late_fields(at, sentence);
            self.take_talk(at, sentence);
            return Ok(self.mention(at, sentence));
        }
        self.doubt_layout(&mut read.acts, at, sentence);
        self.doubt_order(&mut read.acts, words);
        accounting::doubt_recantation(&mut read.acts, words, lexicon);
        if words.has("it|its|this|that|above|below") {
            let before = [self.last_talk, words.until(words.find("it|its|this|that").unwrap_or(0))].concat();
            let named = Some(anaphora::topics(&before))
                .filter(|topics| !topics.is_empty())
                .unwrap_or_else(|| self.scene.quoted_topics());
            read.acts
                .iter_mut()
                .filter(|act| {
                    act.parses.iter().any(|parse| parse.form().is_none_or(|form| form == Form::Flip))
                })
                .for_each(|act| act.topics.clone_from(&named));
        }
        let talk = std::mem::take(&mut self.last_talk);
        anaphora::resolve(&mut read.acts, words, self.acts.last(), talk, self.scene);
        self.last_condition = read.acts.last().and_then(|act| act.condition.clone());
        self.last_is_headed = !subjects::speaks(words);
        let is_unread_heading = sentence.end == End::Colon
            && self.page.line_end(sentence.next - 1) == sentence.next
            && read.acts.iter().all(|act| act.kind == Kind::Vote && act.doubt.is_some());
        let is_claim = read.acts.iter().all(|act| act.kind == Kind::Coe);
        self.keep(read.acts, at, read.text);
        if is_claim {
            self.take_foreword(
                sentence.next,
                self.page.tokens.between(sentence.next, read.next).short_of("."),
            );
        }
        if is_unread_heading {
            self.tentative = Some("the sentence that introduces it is held".into());
        }
        if read.is_unbounded && !self.follows_ballot() {
            self.shadow = Some(Shadow::OPEN_DOCUMENT);
        }
        Ok(read.next)
    }

    fn take_talk(&mut self, at: usize, sentence: Sentence<'s, 'a>) {
        self.last_talk = sentence.words;
        // A label's line goes on after its colon.
        let line_end = self.page.line_end(sentence.next - 1).min(sentence.next + leftovers::LONGEST_LINE);
        self.leave_over(at..if sentence.end == End::Colon { line_end } else { sentence.next });
        let end = sentence.next - sentence.written.len() + sentence.words.len();
        if sentence.words.last().is_some_and(Token::is_text)
            && self.scene.lexicon.fits("shown-text", sentence.words)
        {
            self.stray = Some((end - 1, end));
        } else if sentence.end == End::Colon && sentence.written.opens("$statement-labels") {
            self.stray = Some((sentence.next, self.page.paragraph_end(sentence.next)));
        }
    }

    /// Adds the acts of the sentence at `at`. An empty `text` leaves them their own.
    fn keep(&mut self, mut acts: Vec<Reading>, at: usize, mut text: String) {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        for act in acts.iter_mut().filter(|_| !text.is_empty()) {
            act.text.clone_from(&text);
        }
        self.cast_shadow(&mut acts, at);
        self.doubt_unspoken(&mut acts, at);
        self.drop_exclamation(&acts, at);
        if acts.iter().any(|act| act.kind == Kind::Vote) {
            (self.is_answered, self.scene.answered) = (true, self.scene.seen);
        }
        if self.mode.requoted {
            self.compare_with_requoted(&mut acts);
        }
        self.acts.extend(acts);
    }
}

pub fn hold(acts: &mut [Reading], why: &str) {
    for act in acts {
        act.doubt.get_or_insert_with(|| why.into());
    }
}

fn verb(act: &Reading) -> Option<String> {
    act.phrase.split(' ').next().map(str::to_lowercase)
}
