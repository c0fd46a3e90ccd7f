//! Cuts a rule's text into sentences and lists.

use crate::reading::english::number;
use crate::reading::text::sentence::bullet;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{self, Class, Gap, Token};

// A pattern cannot have a round bracket or a star, so these stand for them.
const OPEN: &str = "‹";
const CLOSE: &str = "›";
const TIMES: &str = "∗";
const DEEPEST: usize = 4;

/// A sentence, or a lead-in with its list.
#[derive(Default)]
pub struct Piece<'a> {
    pub words: Vec<Token<'a>>,
    pub items: Vec<Vec<Token<'a>>>,
    pub paragraph: usize,
    /// It follows an item of a list, on whose lead-in it may depend.
    pub is_governed: bool,
    pub is_heading: bool,
}

impl<'a> Piece<'a> {
    /// With its items as "a, b, c".
    pub fn whole(&self) -> Vec<Token<'a>> {
        let Some((first, rest)) = self.items.split_first() else { return self.words.clone() };
        let mut words = self.with(first);
        for item in rest {
            words.truncate(words.short_of(".|;|,").len());
            words.extend((!is(words.last_word(), "and|or")).then(|| Token::implied(",")));
            words.extend(item);
        }
        words
    }

    pub fn with(&self, item: &[Token<'a>]) -> Vec<Token<'a>> {
        [self.words.short_of(":|;|."), &[Token::implied(":")], item].concat()
    }

    pub fn lines(&self) -> Vec<&[Token<'a>]> {
        let lines: Vec<_> = self.words.chunk_by(|_, next| !starts_capital_line(next)).collect();
        if lines.len() > 1 { lines } else { Vec::new() }
    }
}

fn starts_capital_line(token: &Token) -> bool {
    token.starts_line() && token.text.starts_with(char::is_uppercase)
}

pub fn pieces<'a>(tokens: &[Token<'a>]) -> Vec<Piece<'a>> {
    let (mut pieces, mut paragraph, mut rest) = (Vec::<Piece>::new(), 0, tokens);
    // Whether the last lead-in's items have bullets, and where that lead-in is.
    let mut list: Option<(bool, usize)> = None;
    while let Some(first) = rest.first() {
        let (marker, is_heading) = (bullet(rest), first.word == "#" || first.class == Class::Rule);
        let is_lead =
            |piece: &Piece| piece.items.is_empty() && !piece.is_heading && is(piece.words.last_word(), ":|;");
        if pieces.last().is_some_and(is_lead) && list.is_none_or(|(_, lead)| lead + 1 < pieces.len()) {
            list = Some((marker > 0, pieces.len() - 1));
        } else if marker == 0 && (first.gap == Gap::Paragraph || is_heading) {
            list = None;
        }
        paragraph += usize::from(first.gap == Gap::Paragraph && list.is_none());
        let by_lines = is_heading || list.is_some_and(|(has_bullets, _)| !has_bullets);
        let length = marker + sentence_length(rest.onward(marker), by_lines);
        let words = rest.between(marker, length).to_vec();
        rest = rest.onward(length.max(1));
        let starts_item = |has_bullets: bool| marker > 0 || !has_bullets && first.starts_line();
        match list
            .filter(|(has_bullets, _)| starts_item(*has_bullets))
            .and_then(|(_, lead)| pieces.get_mut(lead))
        {
            _ if words.past("#").is_empty() || first.class == Class::Rule => {}
            _ if is_heading => pieces.push(Piece { words, paragraph, is_heading, ..Piece::default() }),
            Some(lead) => lead.items.push(words),
            None => pieces.push(Piece { words, paragraph, is_governed: list.is_some(), ..Piece::default() }),
        }
    }
    pieces
}

fn sentence_length(tokens: &[Token], by_lines: bool) -> usize {
    let ends_before = |at: &usize| {
        let (Some(last), Some(next)) = (tokens.get(at - 1), tokens.get(*at)) else { return true };
        let is_capital = next.text.starts_with(char::is_uppercase);
        let is_short = is(tokens.word_before(at - 1), "e.g|i.e|etc|vs|no") && !is_capital;
        let is_whole_aside =
            last.class == Class::Aside && is_capital && is(next.word, "$sentence-openers|the|a|each");
        next.gap == Gap::Paragraph
            || next.class == Class::Rule
            || is(last.word, ".|!|?") && next.gap != Gap::None && !is_short
            || is_whole_aside
            || last.class == Class::Quote && last.inner().ends_with('.') && is_capital
            || next.starts_line()
                && (bullet(tokens.onward(*at)) > 0
                    || next.word == "#"
                    || is_capital && (by_lines || is(last.word, ":|;")))
            || next.starts_line() && tokens.word(0) == "#"
    };
    (1..=tokens.len()).find(ends_before).unwrap_or(0)
}

/// The words as the grammar sees them: brackets opened, and "25IP" or "10+n" taken apart.
pub fn opened<'a>(written: &[Token<'a>]) -> Vec<Token<'a>> {
    open(written, 0)
}

fn open<'a>(written: &[Token<'a>], depth: usize) -> Vec<Token<'a>> {
    let mark = |word| Token { class: Class::Mark, ..Token::implied(word) };
    let mut words: Vec<Token> = Vec::new();
    for (at, token) in written.iter().enumerate() {
        // The star of "**3 points**", which is taken for a sign before a digit.
        let is_bold = token.word == "*"
            && token.gap != Gap::None
            && written.get(at + 1).is_some_and(|next| next.gap == Gap::None);
        if token.word == "`" || is_bold {
            continue;
        }
        if token.class == Class::Aside && depth < DEEPEST {
            let inner = token.inner_tokens();
            let earlier = |length: usize| number::whole(words.onward(words.len().saturating_sub(length)));
            let is_repeat = number::whole(&inner)
                .is_some_and(|stated| (1..=3).any(|length| earlier(length) == Some(stated)));
            // "thirty-six (36)" and "Player(s)" say nothing more.
            if !(is_repeat || token.word == "(s)") {
                words.extend([&[mark(OPEN)], &open(&inner, depth + 1)[..], &[mark(CLOSE)]].concat());
            }
        } else if token.class == Class::Word && token.word.contains(|c: char| c.is_ascii_digit() || c == '/')
        {
            words.extend(token::unglued(&[*token], |_| true));
        } else if let Some(digits) = token.word.strip_prefix('+').filter(|_| token.class == Class::Number) {
            words.extend([mark("+"), Token { gap: Gap::None, ..token.spelt(digits, digits) }]);
        } else if token.word == "*" {
            words.push(mark(TIMES));
        } else {
            words.push(*token);
        }
    }
    words
}
