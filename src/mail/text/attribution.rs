//! Lines such as "On Monday, Bo wrote:". A date, a time and an address show one in any language.

use super::heading::{Certainty, Form, Heading};
use super::signs::{DASHES, address_at, date_at, is_foreign, is_rule, time_at};
use super::{Line, english};

/// Where a date or an address is missing, only the verb tells "Bo schrieb:" from the sender's own heading.
#[rustfmt::skip]
const VERBS: [&str; 24] = [
    "wrote", "writes", "said", "écrit", "schrieb", "escribió", "escreveu", "scritto", "schreef", "geschreven", "skrev",
    "kirjoitti", "napisał", "napisał(a", "pisze", "napsal", "napsal(a", "írta", "yazdı", "menulis", "пишет", "написал",
    "написал(а", "작성",
];
const MOST_LINES: usize = 4;
const MOST_BYTES: usize = 500;

/// The attribution that is whole at `place`, with any rest of it below. It does not begin above `floor`.
pub fn at(lines: &[Line], floor: usize, place: usize) -> Option<Heading> {
    let found = ending_at(lines, floor, place)?;
    if !found.after.is_empty() || ends_with_colon(&lines.get(place)?.text) {
        return Some(found);
    }
    let longer = (place + 1..place + MOST_LINES).rev().filter_map(|end| ending_at(lines, floor, end));
    let mut longer =
        longer.filter(|longer| longer.lines.start <= place && longer.certainty >= found.certainty);
    Some(longer.next().unwrap_or(found))
}

fn ending_at(lines: &[Line], floor: usize, place: usize) -> Option<Heading> {
    let text = lines.get(place)?.text.trim_end();
    if memchr::memchr3(b':', b'>', b'@', text.as_bytes()).is_none()
        && !ends_with_verb(without_ending(text))
        && !text.ends_with("--")
    {
        return None;
    }
    let whole = may_end(text).then_some(text.len());
    let colons = memchr::memchr_iter(b':', text.as_bytes()).map(|colon| colon + 1);
    let rule = memchr::memchr_iter(b'-', text.as_bytes())
        .filter(|&start| text.as_bytes().get(start.saturating_sub(1)..start + 2) == Some(b" --"))
        .filter_map(|start| Some(text.len() - text.get(start..)?.trim_start_matches('-').len()));
    let runs_on = |&end: &usize| {
        let Some((said, after)) = text.split_at_checked(end) else { return false };
        let is_in_time =
            after.starts_with(char::is_numeric) && without_ending(said).ends_with(char::is_numeric);
        let is_gap = || after.starts_with("  ") && tail(said, 120).contains('>');
        !after.is_empty() && !is_in_time && (ends_with_author(said) || is_gap())
    };
    let mut ends = colons.chain(rule).filter(runs_on).take(3).chain(whole);
    ends.find_map(|end| {
        let (last, after) = text.split_at_checked(end)?;
        let found = fullest(lines, floor, place, last)?;
        if after.is_empty() {
            return Some(found);
        }
        // One space is how a person goes on with a sentence, and with no verb it may be an entry in a log.
        let is_typed = (after.starts_with(' ') && !after.starts_with("  "))
            || (last.is_ascii() && !last.trim_start().starts_with(char::is_alphabetic) && !has_verb(last));
        let certainty = if is_typed { Certainty::Likely } else { Certainty::Certain };
        (found.certainty == Certainty::Certain).then(|| Heading {
            certainty,
            after: after.trim().into(),
            ..found
        })
    })
}

fn may_end(text: &str) -> bool {
    ends_with_colon(text) || (text.ends_with("--") && text.len() < MOST_BYTES) || ends_with_author(text)
}

/// One inside brackets ends nothing: Hungarian has "(időpont: 2009. jún. 1.):".
fn ends_with_colon(text: &str) -> bool {
    let text = text.trim_end();
    text.ends_with(':') && text.bytes().rev().take(24).find(|byte| b"()".contains(byte)) != Some(b'(')
}

/// Whether the last word is a verb of writing, or one of the last few is an address in brackets.
fn ends_with_author(text: &str) -> bool {
    let text = without_ending(text);
    let tail = tail(text, 48);
    let is_near_address = tail
        .rsplit_once('>')
        .is_some_and(|(_, after)| !after.contains(['(', ':']) && after.split_whitespace().count() <= 4);
    is_near_address || ends_with_verb(tail)
}

fn tail(text: &str, bytes: usize) -> &str {
    text.get(text.floor_char_boundary(text.len().saturating_sub(bytes))..).unwrap_or(text)
}

pub fn without_ending(text: &str) -> &str {
    let text = text.strip_suffix(':').unwrap_or(text);
    text.trim_end_matches(|c| c == ' ' || DASHES.contains(&c))
}

pub fn ends_with_verb(text: &str) -> bool {
    let text = text.trim_end_matches(')');
    if !text.ends_with(char::is_alphabetic) {
        return false;
    }
    let start = memchr::memrchr2(b' ', b'>', text.as_bytes()).map_or(0, |gap| gap + 1);
    // Chinese has no spaces between words.
    text.get(start..).is_some_and(|last| VERBS.contains(&last)) || text.ends_with("写道")
}

fn has_verb(text: &str) -> bool {
    text.starts_with("Quoting ") || english::words(text).any(ends_with_verb)
}

/// Takes in the lines above for as long as they add to the attribution that ends with `last`.
fn fullest(lines: &[Line], floor: usize, place: usize, last: &str) -> Option<Heading> {
    let (depth, is_last) = lines.get(place).map(|line| (line.depth, line.text.trim_end() == last))?;
    let (mut joined, mut best) = (String::new(), None::<(_, Heading)>);
    for start in (floor..=place).rev().take(MOST_LINES) {
        let line = lines.get(start)?;
        let text = if start == place { last } else { &line.text };
        if line.depth != depth || line.is_blank() || (start < place && is_rule(text)) {
            break;
        }
        let (before, words) = split_run_on(text.trim());
        if joined.len() + words.len() > MOST_BYTES || (start < place && is_apart(words)) {
            break;
        }
        joined = if joined.is_empty() { words.into() } else { format!("{words} {joined}") };
        let shape = Shape::of(&joined);
        let is_row = || {
            let is_like = |at| lines.get(at).is_some_and(|row: &Line| address_at(&row.text).is_some());
            let is_second = start < place && is_like(start) && is_like(place);
            is_second || start.checked_sub(1).is_some_and(is_like) || is_like(place + 1)
        };
        let certainty =
            shape.certainty().filter(|_| shape.has_verb || (shape.is_ended && is_last) || !is_row());
        if let Some(mut certainty) = certainty {
            if before.ends_with(' ') && !before.ends_with("  ") && english::is_own_voice(before) {
                certainty = certainty.min(Certainty::Likely);
            }
            let rank = (certainty, shape.signs());
            if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                let heading = Heading::new(start..place + 1, Form::Attribution, certainty);
                best = Some((rank, Heading { before: before.trim_end().into(), ..heading }));
            }
            if certainty == Certainty::Certain && shape.has_date && !shape.is_cut {
                break;
            }
        }
        if !before.is_empty() {
            break;
        }
    }
    best.map(|(_, heading)| heading)
}

/// Whether a line cannot be the wrapped beginning of the line below.
fn is_apart(text: &str) -> bool {
    let is_sentence = (text.ends_with('.') && english::is_prose(text))
        || (text.contains(" on ") && address_at(text).is_none() && !has_verb(text));
    is_sentence || text.ends_with(['!', '?']) || ends_with_colon(text) || english::is_own_voice(text)
}

/// Parts the sender's last sentence from an attribution that Yahoo has put on the same line.
fn split_run_on(text: &str) -> (&str, &str) {
    let first_sign = [date_at(text), time_at(text), address_at(text)].into_iter().flatten().min();
    let head = first_sign.and_then(|end| text.get(..end)).unwrap_or_default();
    let parts = head.char_indices().rev().take(MOST_BYTES).filter_map(|(place, c)| {
        let (before, words) = text.split_at_checked(place)?;
        let begins = (c.is_alphabetic() && !c.is_lowercase()) || words.starts_with("--");
        (!c.is_whitespace() && (begins || before.ends_with("   "))).then_some((before, words))
    });
    let mut parts = parts.filter(|(before, _)| {
        let stem = before.trim_end().strip_suffix(['.', '!', '?']);
        // "1." and "Mo." are parts of a date.
        let is_word = |stem: &str| stem.chars().rev().take(4).filter(|c| c.is_alphabetic()).count() == 4;
        before.ends_with("  ") || stem.is_some_and(|stem| is_word(stem) || english::begins_answer(stem))
    });
    parts.next().unwrap_or(("", text))
}

struct Shape<'a> {
    /// Without its colon or rule.
    text: &'a str,
    is_ended: bool,
    has_address: bool,
    has_date: bool,
    has_time: bool,
    has_verb: bool,
    /// Whether it begins at an address or inside brackets, so that the name is on the line above.
    is_cut: bool,
}

impl<'a> Shape<'a> {
    fn of(whole: &'a str) -> Self {
        let text = without_ending(whole);
        let is_unopened = |open: char, close: char| {
            text.split_once(close).is_some_and(|(inside, _)| !inside.contains(open))
        };
        let has_verb = has_verb(text);
        Self {
            text,
            is_ended: whole.ends_with(':')
                || (text.len() < whole.len() && (has_verb || text.starts_with("--"))),
            has_address: address_at(text).is_some(),
            has_date: date_at(text).is_some(),
            has_time: time_at(text).is_some(),
            has_verb,
            is_cut: text.starts_with('<') || is_unopened('<', '>') || is_unopened('(', ')'),
        }
    }

    fn signs(&self) -> usize {
        [self.has_address, self.has_date, self.has_time, !self.is_cut]
            .into_iter()
            .filter(|&sign| sign)
            .count()
    }

    fn certainty(&self) -> Option<Certainty> {
        let stamps =
            [self.has_address, self.has_date, self.has_time].into_iter().filter(|&sign| sign).count();
        if stamps == 0 && !self.has_verb {
            return None;
        }
        let is_whole = stamps == 3 && self.is_ended && ends_with_verb(self.text);
        if english::is_own_voice(self.text) {
            return is_whole.then_some(Certainty::Possible);
        }
        let is_prose = english::is_prose(self.text);
        if !self.has_verb {
            return self.certainty_without_verb(stamps, is_prose);
        }
        let is_opened = ["On ", "At ", "In ", "--"].iter().any(|opening| self.text.starts_with(opening));
        // No mail program says "said".
        let is_stamped =
            (stamps > 1 && !self.text.ends_with("said")) || self.has_address || self.text.starts_with("--");
        if is_stamped && (!is_prose || (is_opened && ends_with_verb(self.text))) {
            return Some(Certainty::Certain);
        }
        let is_brief = self.text.split_whitespace().count() <= 4 && !self.text.contains([',', ':', ';']);
        let is_plain = ends_with_verb(self.text) && (is_brief || is_opened);
        if self.is_ended && (is_plain || (stamps > 0 && !is_prose)) {
            return Some(Certainty::Likely);
        }
        (self.is_ended && is_stamped).then_some(Certainty::Possible)
    }

    fn certainty_without_verb(&self, stamps: usize, is_prose: bool) -> Option<Certainty> {
        let is_english_word = |word: &str| {
            english::is_among(&["on", "at"], word)
                || (word.len() > 4 && word.ends_with("ed") && word.starts_with(char::is_lowercase))
        };
        let is_english = is_prose || english::words(self.text).any(is_english_word);
        // The entries of a report begin with the name.
        let is_entry = address_at(self.text) < date_at(self.text);
        let is_foreign = !is_english && is_foreign(self.text);
        let ends_with_address = self.has_address && self.text.ends_with('>');
        let is_certain = match self.is_ended {
            true => {
                !is_english && stamps > 1 && (is_foreign || ends_with_address || (stamps == 3 && !is_entry))
            }
            false => is_foreign && stamps == 3,
        };
        let ends_with_name = self.text.ends_with(char::is_lowercase);
        let is_possible = match (self.is_ended, self.has_address) {
            (true, true) => stamps > 1 || (ends_with_address && !is_prose),
            (true, false) => stamps == 2 && !is_english && ends_with_name,
            (false, _) => {
                !is_prose && self.has_address && self.has_date && (self.has_time || ends_with_address)
            }
        };
        is_certain.then_some(Certainty::Certain).or(is_possible.then_some(Certainty::Possible))
    }
}
