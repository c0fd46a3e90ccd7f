//! Ballots as a layout: under the rows of a distribution, or in a list.

use super::Scanner;
use super::ballot_doubts::UNCLEAR_SIDE;
use super::examples::Shadow;
use super::leftovers::heralds_a_proposal;
use crate::reading::clause::{
    accounting,
    impersonal::{Prominence, UNSPOKEN},
    subjects,
};
use crate::reading::english::ballot_lines::{CONDITIONAL, Setting, unclear};
use crate::reading::english::{ballot, words};
use crate::reading::message::hold;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use crate::reading::text::{lines, sentence};

const LONGEST: usize = 80;
pub const LONGEST_UNCLEAR: usize = 12;

impl<'a> Scanner<'_, 'a> {
    pub(super) fn setting(&self) -> Setting<'a> {
        Setting { scene: self.scene, is_announced: self.mode.voting, is_listed: self.mode.listing }
    }

    /// Reads a line of ballots or a copied row, if one starts at `at`, and returns where it ends.
    pub(super) fn ballots(&mut self, at: usize) -> Option<usize> {
        let tokens = self.page.tokens;
        let first = tokens.get(at)?;
        if !(first.starts_line()
            || self.mode.voting
            || tokens.word(at + 1) == ":" && ballot::is_long_number(first))
        {
            return None;
        }
        let whole = tokens.between(at, self.wrapped_line_end(at)).until(LONGEST);
        // Whatever follows the ballots in the first person is read as a sentence.
        let is_own = |at: &usize| {
            let rest = whole.onward(*at);
            let own = || rest.until(rest.find(".|!").unwrap_or(rest.len()));
            match whole.word(*at) {
                "i" if *at == 0 || is(whole.word_before(*at), ".|!|;") => true,
                "i" => subjects::speaks(rest) && !rest.opens("i vote"),
                _ if *at == 2 && whole.class(0) == Some(Class::Number) => false,
                _ => matches!(whole.word_before(*at), "." | "!") && subjects::speaks(own()),
            }
        };
        let first_own = (whole.find("i|.|!").unwrap_or(whole.len())..whole.len()).find(is_own);
        let line = whole.until(first_own.unwrap_or(whole.len())).short_of("and|but");
        if line.opens("for") && self.setting().shouted_option(line).is_none() && line.last_word() == "," {
            // "For CFJ 7, I intend" starts with no ballot.
            return None;
        }
        // "PRESENT: I have no view."
        let is_comment_ahead = line.len() == 2 && whole.len() > 2 && self.scene.row_answered().is_some();
        let line =
            Some(if is_comment_ahead { line.short_of(":") } else { line }).filter(|line| !line.is_empty())?;
        // The "2." of "2. I register" only counts the acts, but that of "2. I vote FOR" may be its matter.
        let own = whole.onward(line.len());
        if sentence::bullet(whole) == line.len()
            && own
                .after("i vote")
                .is_none_or(|ballot| ballot.iter().any(|token| token.class == Class::Number))
        {
            return None;
        }
        let mut end = at + line.len();
        let column = self.column(at).or_else(|| self.column_of_matters(at));
        end = column.as_ref().map_or(end, |(_, end)| *end);
        let words = column.as_ref().map_or(line, |(words, _)| words);
        let heads_rows = tokens.class(end) == Some(Class::Citation)
            && words.before(":").is_some_and(|option| self.scene.lexicon.fits("choice", option));
        let ballots =
            if heads_rows { Some(unclear(words, UNCLEAR_SIDE)) } else { self.setting().line(words) };
        if let Some(end) = ballots.is_none().then(|| self.copied_row(at)).flatten() {
            return Some(end);
        }
        let mut ballots = ballots.or_else(|| self.unclear_line(at, line))?;
        let next = tokens.get(end).filter(|next| next.gap < Gap::Paragraph && next.text == next.word);
        if next.is_some() && tokens.onward(end).opens("$conditional|otherwise|else") {
            hold(&mut ballots, CONDITIONAL);
        }
        self.doubt_side(&ballots);
        self.doubt_rivals(&mut ballots);
        self.doubt_label(&mut ballots, at);
        accounting::doubt_recantation(&mut ballots, line, self.scene.lexicon);
        // The branches of a condition are no ballots of their own.
        let is_conditional = ballots.iter().any(|ballot| ballot.doubt.as_deref() == Some(CONDITIONAL));
        if is_conditional
            && self.is_answered
            && self.scene.row_answered().is_some()
            && line.opens("$conditional")
        {
            self.hold_last_sentence(CONDITIONAL);
        }
        let goes_on = |next: &Token| {
            is_conditional
                && next.gap < Gap::Paragraph
                && !matches!(next.class, Class::Citation | Class::Number)
        };
        while tokens.get(end).is_some_and(goes_on)
            && end < at + LONGEST
            && !tokens.between(end, end + 2).iter().any(ballot::is_long_number)
            && !subjects::speaks(tokens.between(end, self.page.line_end(end)).until(LONGEST))
        {
            end = self.page.line_end(end);
        }
        self.last_talk = &[];
        self.keep(ballots, at, tokens.between(at, end).abridged());
        // "FOR, and if it fails I deregister": the condition is on the ballots' side of the cut.
        let lead = line.rsplit(|token| is(token.word, ".|!")).next().unwrap_or_default();
        if line.len() < whole.len() && (lead.has("$conditional|$temporal") || self.setting().urges(lead)) {
            self.shade(Shadow::new("the words before it may set a condition", at + whole.len()));
        }
        Some(end)
    }

    /// Takes note of a row with no quotation marks, if ballots are announced or one stands below it. Gives its end.
    fn copied_row(&mut self, at: usize) -> Option<usize> {
        let (tokens, end) = (self.page.tokens, self.page.line_end(at));
        // Some mail programs quote with another mark than ">".
        let at =
            at + usize::from(tokens.class(at) == Some(Class::Mark) && tokens.get(at + 1)?.gap != Gap::None);
        let line = tokens.between(at, end).until(LONGEST);
        let has_no_ballot =
            |_: &_| self.scene.lexicon.read_having("unread-ballot", line, |_| false).is_none();
        let row = ballot::row(line, self.scene.lexicon).filter(has_no_ballot)?;
        let below = tokens.between(end, self.page.line_end(end));
        let below = below.past("vote|:");
        let is_ballot = ballot::is_option(below, self.scene.lexicon)
            && below.until(3).iter().all(|token| token.class != Class::Number && token.word != ":");
        let is_voted_on = is_ballot
            && (self.mode.voting
                || self.scene.row.is_some()
                || self.setting().shouted_option(below.until(1)).is_some()
                || self.scene.lexicon.fits("curt-ballot", below.until(LONGEST_UNCLEAR).trimmed()));
        (self.mode.voting && row.is_plain || is_voted_on).then_some(())?;
        (self.scene.row, self.is_answered) = (Some(self.page.cut(at, end, true)?.text), false);
        Some(end)
    }

    /// The end of a line, or of the last that a mail program wrapped it on to.
    fn wrapped_line_end(&self, at: usize) -> usize {
        let tokens = self.page.tokens;
        let is_wrapped = |start: usize, end: usize| {
            let (line, rest) = (tokens.between(start, end), tokens.onward(end));
            let ([.., last], [next, ..]) = (line, rest) else { return false };
            let dangles =
                words::is_linking(last.text) || words::is_clausal(last.text) || is(last.text, "vote|voted");
            lines::may_be_wrapped(line, next)
                && (last.class == Class::Word || last.word == ",")
                && (next.gap, next.class) == (Gap::Line, Class::Word)
                && (dangles
                    || next.text == next.word
                        && rest.until(3).iter().all(|token| token.class != Class::Number))
        };
        let (mut start, mut end) = (at, self.page.line_end(at));
        while end < at + LONGEST && is_wrapped(start, end) {
            (start, end) = (end, self.page.line_end(end));
        }
        end
    }

    /// Bare options on lines of their own under several rows, as one line with commas, and where they end.
    fn column(&self, at: usize) -> Option<(Vec<Token<'a>>, usize)> {
        let (mut lines, mut end) = (Vec::new(), at);
        while lines.len() < LONGEST {
            let line = self.page.tokens.between(end, self.page.line_end(end));
            if line.len() > LONGEST_UNCLEAR || !self.scene.lexicon.fits("choice", line.trimmed()) {
                break;
            }
            lines.push(line.trimmed());
            end += line.len();
        }
        (lines.len() > 1 && self.scene.row.is_none() && self.scene.quoted_matters().len() > 1)
            .then(|| (lines.join(&Token::implied(",")), end))
    }

    /// "FOR:" above numbers on lines of their own, as one line with commas, and where they end.
    fn column_of_matters(&self, at: usize) -> Option<(Vec<Token<'a>>, usize)> {
        let (tokens, mut end) = (self.page.tokens, self.page.line_end(at));
        let heading = tokens.between(at, end);
        let bare = Some(heading).filter(|_| {
            tokens.get(end).is_some_and(ballot::is_long_number) && self.scene.row_answered().is_none()
        });
        heading.before(":").or(bare).filter(|option| self.scene.lexicon.fits("option", option))?;
        let start = end;
        while tokens.class(end) == Some(Class::Number)
            && self.page.line_end(end) == end + 1
            && end < at + LONGEST
        {
            end += 1;
        }
        let numbers: Vec<_> = tokens.between(start, end).chunks(1).collect();
        (end > start).then(|| ([heading, &numbers.join(&Token::implied(","))].concat(), end))
    }

    /// Whether the rest of the message starts with a line such as "7001 FOR" in a list of them, which ends any talk above.
    pub(super) fn is_listed_ballot(&self, rest: &[Token]) -> bool {
        let tokens = self.page.tokens;
        let is_ballot = |at: usize| {
            let line = tokens.between(at, self.page.line_end(at)).until(LONGEST);
            line.until(3).iter().any(|token| token.inner().ends_with(|c: char| c.is_ascii_digit()))
                && self.setting().line(line).is_some_and(|acts| acts.iter().all(|act| act.doubt.is_none()))
        };
        let at = tokens.len() - rest.len();
        !words::is_linking(tokens.word_before(at))
            && is_ballot(at)
            && (self.mode.voting
                || self.follows_ballot()
                || is_ballot(self.page.line_end(at))
                || is_ballot(self.page.line_start(at.saturating_sub(1))))
    }

    /// The "Nope." of "Nope. AGAINST" is no act of its own, nor is "I'd like to play" before "I register".
    pub(super) fn drop_exclamation(&mut self, acts: &[Reading], at: usize) {
        let Some(next) = acts.first().filter(|next| next.doubt.is_none()) else { return };
        while self.last_leads_in(next, at) {
            self.acts.pop();
            self.places.pop();
        }
    }

    fn last_leads_in(&self, next: &Reading, at: usize) -> bool {
        let (Some(last), Some(place)) = (self.acts.last(), self.places.last()) else { return false };
        let leads_in = match (last.kind, next.kind) {
            (Kind::Other, Kind::Support | Kind::Object) => {
                self.scene.lexicon.fits("yes-or-no", &Prepared::new(&last.phrase).tokens())
            }
            (Kind::Other, Kind::Propose) => {
                heralds_a_proposal(last) && last.text.split(' ').count() <= 3 && self.last_talk.is_empty()
            }
            (Kind::Register, Kind::Register) => next.on_behalf.is_none(),
            (Kind::Other, Kind::Vote) => {
                last.suggestion.is_none()
                    && self.page.tokens.class(place.wrapping_sub(1)) == Some(Class::Citation)
                    && self.page.paragraph_end(*place) > at
                    && self.scene.row_answered().is_some()
            }
            _ => false,
        };
        leads_in && last.doubt.as_deref() == Some(UNSPOKEN)
    }

    pub(super) fn follows_ballot(&self) -> bool {
        self.acts.last().is_some_and(|act| act.kind == Kind::Vote)
    }

    /// A short line that stands where a ballot would is one, even if it cannot be read.
    fn unclear_line(&self, at: usize, line: &[Token]) -> Option<Vec<Reading>> {
        let is_under_row = self.page.tokens.class(at.wrapping_sub(1)) == Some(Class::Citation)
            && self.scene.row_answered().is_some();
        let is_curt = || {
            self.scene.lexicon.fits("curt-ballot", line.short_of(".|!"))
                || line.trimmed().len() == 1 && self.follows_ballot() && !line.opens("$sign-offs|p.s|ps")
        };
        let is_in_list = self.follows_ballot() || self.mode.voting;
        let is_unread = self.scene.lexicon.read_having("unread-ballot", line, |_| is_in_list).is_some();
        let is_answer = is_under_row && (self.mode.voting || is_curt()) && line.len() <= LONGEST_UNCLEAR;
        let is_ballot = (is_unread || is_answer && !line.has("i")) && !line.opens("-|~");
        is_ballot.then(|| {
            self.setting()
                .closing(line.trimmed())
                .unwrap_or_else(|| unclear(line, "it does not clearly give an option"))
        })
    }

    /// The ballot in a sentence that is otherwise talk. Once a row has its ballot, what follows is comment.
    pub(super) fn closing_ballot(&self, words: &[Token]) -> Vec<Reading> {
        let is_open = if self.scene.row_answered().is_some() {
            !self.is_answered
        } else {
            self.mode.voting || self.prominence(words) == Prominence::Alone
        };
        is_open.then(|| self.setting().closing(words.until(LONGEST))).flatten().unwrap_or_default()
    }
}
