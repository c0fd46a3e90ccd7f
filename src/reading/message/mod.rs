//! Walks through a message sentence by sentence, keeping embedded text from acting.

mod attachments;
mod ballots;
mod conditional_ballots;
mod examples;
mod lists;
mod notices;

use crate::reading::clause::frame::Frame;
use crate::reading::clause::impersonal::{self, Prominence};
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{anaphora, phrase, subjects, verbless};
use crate::reading::engine::rules::VALUE;
use crate::reading::english::{instrument, taught, terms};
use crate::reading::model::{Condition, Form, Kind, List, Reading, Stance};
use crate::reading::text::document::Page;
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use examples::Shadow;
use std::collections::BTreeMap;

const IN_BRACES: &str = "it is in braces, which set off text that does not act";
const UNSUBMITTED: &str = "it is laid out as a proposal, but no sentence submits it";
const DEEPEST_LIST: usize = 4;
const LONGEST_TEXT: usize = 2000;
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
    /// The last "Title:" that no sentence has announced.
    title_line: Option<usize>,
    last_rule: Option<usize>,
    shadow: Option<Shadow>,
    /// The sentence before, if it had no act.
    last_talk: &'s [Token<'a>],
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
    let tokens = source.tokens();
    let mut scanner = Scanner {
        page: Page::new(source.whole(), &tokens),
        scene,
        mode,
        acts: Vec::new(),
        places: Vec::new(),
        claimed: BTreeMap::new(),
        stray: None,
        title_line: None,
        last_rule: None,
        shadow: None,
        last_talk: &[],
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
        bytes += scanner.acts.iter().skip(scanner.places.len()).map(Reading::bytes).sum::<usize>();
        scanner.places.resize(scanner.acts.len(), at);
        super::check_acts(scanner.acts.len(), bytes)?;
        at = next;
    }
    scanner.end_notice(tokens.len());
    scanner.hold_lost_ballots();
    if scanner.title_line == Some(0)
        && mode.depth == 0
        && scanner.acts.is_empty()
        && tokens.has("$rule-changes")
    {
        let (text, doubt) = (tokens.until(scanner.page.line_end(0)).abridged(), Some(UNSUBMITTED.into()));
        scanner.acts.push(Reading { text, kind: Kind::Propose, doubt, ..Reading::default() });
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
            Class::Citation => (self.last_talk, self.scene.row, self.is_answered) = (&[], None, false),
            Class::Rule => {
                self.stray = self.last_rule.replace(at).map(|opening| (opening, at + 1)).or(self.stray)
            }
            Class::Block => self.stray_block(at, first)?,
            Class::Aside if !leads_in => self.aside(at, first)?,
            _ => {
                let end = self.conditional_ballot(at).or_else(|| self.ballots(at));
                return end.map_or_else(|| self.sentence(at), Ok);
            }
        }
        Ok(at + 1)
    }

    /// Braces that no sentence announces hold a text, but a clear act in them may have been meant.
    fn stray_block(&mut self, at: usize, block: &Token) -> Result<(), String> {
        self.stray = Some((at, at + 1));
        let mut acts = self.within(at, block.inner(), Mode { listing: false, voting: false, ..self.mode })?;
        acts.retain(|act| act.doubt.as_deref().is_none_or(|doubt| doubt == IN_BRACES));
        hold(&mut acts, IN_BRACES);
        let is_headed = instrument::has_title(block) || self.last_talk.opens("title :|ai :|adoption index :");
        if is_headed && self.acts.last().is_some_and(|act| act.kind == Kind::Propose) {
            let doubt = Some("it may be another proposal, but no sentence submits it".into());
            acts.push(Reading { text: "{...}".into(), kind: Kind::Propose, doubt, ..Reading::default() });
        }
        self.acts.extend(acts);
        Ok(())
    }

    /// A sentence in round brackets acts; one in square brackets is a comment, and may not be meant to.
    fn aside(&mut self, at: usize, aside: &Token) -> Result<(), String> {
        let inner = aside.inner_tokens();
        if self.scene.answers_election()
            && self.scene.lexicon.fits("ranked", &[*aside])
            && aside.text.starts_with('[')
        {
            let mut acts =
                subjects::commands(&[Token::implied("vote"), *aside], &Frame::default(), self.scene);
            hold(&mut acts, impersonal::UNSPOKEN);
            self.keep(acts, at, [*aside].written());
        }
        self.take_label(at, aside);
        self.take_foreword(at, &inner);
        if self.take_afterword(inner.short_of("."), &mut []) {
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
                || line.opens("$act-headings")
                || line.opens("title :|ai :|adoption index :|author :")
                || self.is_listed_ballot(line)
        };
        let mut sentence = sentence::at(self.page.tokens, at, &starts_item);
        if sentence.end == End::Colon && lexicon.fits("label", sentence.words) {
            let whole = sentence.joined(self.page.tokens, &starts_item);
            sentence = verbless::heading(whole, lexicon).map_or(sentence, |_| whole);
        }
        let words = sentence.words;
        if sentence.written.opens("title :") {
            self.title_line = Some(at);
        }
        self.watch_for_shadows(at, words);
        if verbless::redirects(words) && sentence.end != End::Question {
            self.redirect()?;
            return Ok(sentence.next);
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
        drop_assent(&mut read.acts, self.acts.last().filter(|_| self.last_talk.is_empty()));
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
            self.last_talk = words;
            return Ok(self.mention(at, sentence));
        }
        self.doubt_layout(&mut read.acts, at, sentence);
        self.doubt_order(&mut read.acts, words);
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
        self.keep(read.acts, at, read.text);
        if read.is_unbounded {
            self.shadow = Some(Shadow::OPEN_DOCUMENT);
        }
        Ok(read.next)
    }

    /// "I intend to appeal. This needs 2 support" is one act.
    fn take_method(&self, sentence: Sentence<'_, 'a>, read: &mut attachments::Read) {
        let tokens = self.page.tokens;
        if !matches!(read.acts.as_slice(), [act] if act.kind == Kind::Intend && act.stance == Stance::Announce)
            || tokens.get(read.next).is_none_or(|next| next.gap == Gap::Paragraph)
        {
            return;
        }
        let next = sentence::at(tokens, read.next, &|_| false);
        let Some(found) = self.scene.lexicon.read("method-added", next.words) else { return };
        let words = [sentence.words, &[Token::implied(",")], &found.tokens(VALUE, next.words)].concat();
        let mut acts = self.read(Sentence { words: &words, ..sentence }, None);
        if matches!(acts.as_slice(), [act] if matches!(act.stance, Stance::Intend(_))) {
            acts.iter_mut().for_each(|act| act.trace.fired(&found.rules));
            (read.acts, read.next) = (acts, next.next);
            read.text = [sentence.written, next.written].concat().written();
        }
    }

    /// "Call me Dee" after a registration gives its name, unless the game makes an act of that.
    fn take_name(&mut self, words: &[Token], own: &[Reading]) -> bool {
        let last =
            self.acts.last_mut().filter(|last| last.kind == Kind::Register && last.on_behalf.is_none());
        let Some(parse) = last.and_then(|last| last.parses.first_mut()) else { return false };
        let is_free = parse.slots.is_empty() && own.iter().all(|act| act.parses.is_empty());
        let found = self.scene.lexicon.read("own-nickname", words).filter(|_| is_free);
        let name = found.as_ref().and_then(|found| found.get("name"));
        parse.slots.extend(name.map(|name| ("name".into(), name.into())));
        name.is_some()
    }

    /// Whether the text that ends a sentence is only the first of those that it announces.
    fn starts_texts(&self, sentence: Sentence) -> bool {
        let (words, next) = (sentence.words, self.page.tokens.get(sentence.next));
        let [.., mark, text] = words else { return false };
        let Some(next) = next.filter(|next| next.class == text.class) else { return false };
        let is_quoted = text.class == Class::Quote && mark.word == ":" && words.has("$judgement|statements");
        is_quoted && next.gap == Gap::Line
            || (is_quoted || sentence.closing_block().is_some()) && instrument::is_plural(words)
    }

    /// The acts of a sentence, given the text that it announces.
    fn read(&self, sentence: Sentence<'_, 'a>, document: Option<Token<'a>>) -> Vec<Reading> {
        let (words, scene) = (sentence.words, Scene { document, ..self.scene });
        let talk = self.last_talk;
        let resolves = talk.opens("there|no|nobody|no-one") && talk.len() < 12 && terms::is_outcome(talk);
        let frame = Frame { resolves, ..Frame::default() };
        let mut taught = Frame::default();
        if let Some(meant) = taught::meaning(words, true, scene.lexicon, &mut taught.trace)
            .filter(|_| sentence.end != End::Question)
        {
            return subjects::commands(&meant, &taught, scene);
        }
        if let Some(heading) = verbless::heading(sentence, scene.lexicon) {
            return verbless::meant(&heading, words, &frame, scene);
        }
        let spoken = self.spoken(sentence);
        let mut acts =
            subjects::acts(spoken.as_deref().unwrap_or(words), &frame, scene, self.last_condition.as_ref());
        // After a longer report of how an intent fared, only an act that fits nothing else resolves it.
        let is_unread = |act: &Reading| act.kind == Kind::Other && act.parses.is_empty();
        let is_lost = || {
            acts.is_empty()
                && !talk.is_empty()
                && subjects::speaks(words)
                && !scene.quoted_intents().is_empty()
        };
        if (matches!(acts.as_slice(), [act] if is_unread(act)) || is_lost()) && terms::is_outcome(talk) {
            let frame = Frame { resolves: true, ..Frame::default() };
            acts = Some(subjects::acts(words, &frame, scene, None))
                .filter(|acts| !acts.is_empty())
                .unwrap_or(acts);
        }
        if sentence.end == End::Question {
            acts.retain(|act| act.doubt.is_none() && (words.opens("i") || scene.lexicon.fits("tag", words)));
            if !words.has("because|since|;|-") {
                hold(&mut acts, "it ends in a question mark");
            }
            return if acts.is_empty() {
                impersonal::acts(sentence, scene, self.prominence(words))
            } else {
                acts
            };
        }
        // "I do so too" resolves nothing where it answers a plain act.
        if matches!(acts.as_slice(), [act] if act.kind == Kind::Resolve && act.doubt.is_some())
            && scene.lexicon.fits("echo", words)
            && !scene.quoted_acts().is_empty()
        {
            acts.clear();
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
        if acts.is_empty() && sentence.end != End::Colon {
            acts = self.closing_ballot(words);
        }
        if acts.is_empty() {
            acts = impersonal::acts(sentence, scene, self.prominence(words));
        }
        acts
    }

    /// A sentence with the "I" that it leaves out, or without an "in that case" that only answers a quoted fact.
    fn spoken(&self, sentence: Sentence<'_, 'a>) -> Option<Vec<Token<'a>>> {
        let words = sentence.words;
        if words.opens("$curt-responses") {
            return Some([&[Token::implied("i")], words].concat());
        }
        let rest = words.after("in that case")?;
        let follows_quotation =
            self.page.tokens.class((sentence.next - sentence.written.len()).wrapping_sub(1))
                == Some(Class::Citation);
        (follows_quotation && !self.scene.quotes_a_condition()).then(|| rest.to_vec())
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
        self.drop_exclamation(&acts, at);
        self.is_answered |= acts.iter().any(|act| act.kind == Kind::Vote);
        if self.mode.requoted {
            acts.retain(|act| !self.acts.iter().any(|old| old.requoted && old.phrase == act.phrase));
            for old in self.acts.iter_mut().filter(|old| old.requoted) {
                doubt_if_corrected(old, &acts);
            }
        }
        self.acts.extend(acts);
    }
}

/// "I create this contract and consent to it" is one act.
fn drop_assent(acts: &mut Vec<Reading>, last: Option<&Reading>) {
    let mut before = last.map(|last| last.kind);
    acts.retain(|act| {
        let assents = || Prepared::new(&act.phrase).tokens().after("$assenting").is_some_and(<[_]>::is_empty);
        !(before.replace(act.kind) == Some(Kind::Agree) && assents())
    });
}

/// An act written beside "TTttPF" may be meant to replace the quoted one.
fn doubt_if_corrected(requoted: &mut Reading, written: &[Reading]) {
    if written.iter().any(|act| verb(act) == verb(requoted)) {
        requoted.doubt.get_or_insert_with(|| "the message also has a like act, which may correct it".into());
    } else if requoted.kind == Kind::Intend
        && written.iter().any(|act| matches!(act.stance, Stance::Respond { .. }))
    {
        requoted.doubt.get_or_insert_with(|| "the message answers it, so it may be someone else's".into());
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
