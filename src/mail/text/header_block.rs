//! The labelled lines, such as "From:" and "Sent:", above a message that is quoted without ">".

use super::english::{self, is_among};
use super::heading::{Certainty, Form, Heading};
use super::signs::{address_at, date_at, is_rule, time_at};
use super::{Line, banner};

#[rustfmt::skip]
const ENGLISH: [&str; 15] = [
    "from", "sent", "date", "to", "cc", "bcc", "subject", "reply-to", "message-id", "received", "return-path",
    "delivered-to", "importance", "sender", "attachments",
];
/// In Latin letters, only these tell mail from an entry in a report. Other blocks of that shape are held.
#[rustfmt::skip]
const FOREIGN_FROM: [&str; 26] = [
    "fra", "från", "frá", "von", "van", "de", "da", "od", "de la", "lähettäjä", "kimden", "gönderen", "feladó", "saatja",
    "nuo", "dari", "daripada", "từ", "kutoka", "mula kay", "nork", "nga", "nadawca", "mittente", "expéditeur", "absender",
];
/// Proposals, cases and reports have headings of the same shape.
const NOT_MAIL: [&str; 12] = [
    "title", "author", "name", "id", "caller", "judge", "proposal", "player", "amount", "officer", "rule",
    "ai",
];
const MOST_LINES: usize = 40;

struct Field<'a> {
    label: &'a str,
    value: &'a str,
}

/// What stands above a block.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Nothing,
    Rule,
    /// A title between rules, a date line, or Outlook's rule of underscores.
    Banner,
}

/// The block that begins at `place`, with its cover if that is not above `floor`.
pub fn at(lines: &[Line], floor: usize, place: usize) -> Option<Heading> {
    let line = lines.get(place)?;
    let first = field(&line.text)?;
    if first.is_from() && is_run_together(&line.text, "") {
        return Some(Heading::new(place..place + 1, Form::RunTogether, Certainty::Certain));
    }
    let above = lines.get(..place)?.iter().enumerate().rfind(|(_, above)| !above.is_blank());
    let above = above.filter(|(_, above)| above.depth == line.depth);
    let field_above = above.filter(|(at, _)| at + 1 == place).and_then(|(_, above)| field(&above.text));
    if field_above.is_some_and(|above| !first.is_from() || is_among(&NOT_MAIL, above.label)) {
        return None;
    }
    let (fields, length) = fields(lines.get(place..)?);
    let cover = above.filter(|_| fields.len() > 1).map_or(Cover::Nothing, |(_, above)| cover(&above.text));
    let certainty = certainty(&fields, cover)?;
    Some(match above.filter(|(at, _)| cover != Cover::Nothing && *at >= floor) {
        Some((start, _)) if cover == Cover::Banner => {
            Heading::new(start..place + length, Form::Enclosure, certainty)
        }
        Some((start, _)) => Heading::new(start..place + length, Form::Headers, certainty),
        None => Heading::new(place..place + length, Form::Headers, certainty),
    })
}

/// Lotus Notes and Postbox give the sender on one line and the time on another, with no labels.
pub fn unlabelled(lines: &[Line], place: usize) -> Option<Heading> {
    let (first, rest) = lines.get(place..)?.split_first()?;
    let sender = Some(first.text.trim_end()).filter(|text| text.ends_with('>') && field(text).is_none())?;
    let is_plain = |text: &str| !english::is_prose(text) && !english::is_own_voice(text);
    if address_at(sender).is_none() || date_at(sender).is_some() || !is_plain(sender) {
        return None;
    }
    let agents =
        usize::from(field(&rest.first()?.text).is_some_and(|agent| address_at(agent.value).is_some()));
    let [stamp, below, ..] = rest.get(agents..)? else { return None };
    let time = stamp.text.trim_end().trim_end_matches([' ', 'A', 'P', 'M']);
    let is_stamp = time.ends_with(char::is_numeric)
        && time.split_whitespace().count() <= 5
        && date_at(time).and(time_at(time)).is_some();
    let certainty =
        if agents > 0 || sender.contains("<mailto:") { Certainty::Certain } else { Certainty::Possible };
    (is_stamp
        && is_plain(time)
        && stamp.depth == first.depth
        && !below.text.trim_end().ends_with(':')
        && address_at(&below.text).is_none())
    .then(|| Heading::new(place..place + agents + 2, Form::Headers, certainty))
}

/// Whether headers stand on one line, as Samsung's do. A list may have wrapped it on to the line `below`.
pub fn is_run_together(text: &str, below: &str) -> bool {
    let Some(first) = field(text).filter(|first| !is_among(&NOT_MAIL, first.label)) else { return false };
    let rest = format!("{} {below}", first.value);
    let has_date = date_at(&rest).is_some() && time_at(&rest).is_some();
    rest.contains(": ") && has_date && (first.is_from() || address_at(&rest).is_some())
}

fn cover(text: &str) -> Cover {
    let is_date_line = || {
        text.len() < 60
            && date_at(text).is_some()
            && text.trim_end().ends_with(char::is_numeric)
            && time_at(text).is_some()
            && !english::is_prose(text)
            && !english::is_own_voice(text)
    };
    match is_rule(text) {
        true if text.contains('_') => Cover::Banner,
        true => Cover::Rule,
        false if banner::is_title(text) || is_date_line() => Cover::Banner,
        false => Cover::Nothing,
    }
}

/// The fields that `lines` begin with, and the number of lines that they take.
fn fields(lines: &[Line]) -> (Vec<Field<'_>>, usize) {
    let (mut fields, mut length) = (Vec::<Field>::new(), 0);
    let Some(first) = lines.first() else { return (fields, length) };
    let mut is_spaced = false;
    for (place, line) in lines.iter().enumerate().take(MOST_LINES) {
        let follows_blank = place > length && lines.get(length).is_some_and(Line::is_blank);
        match field(&line.text) {
            _ if line.depth != first.depth && !line.is_blank() => break,
            // Outlook may set each header as a paragraph, or else a blank line ends them.
            Some(field) if follows_blank && !is_among(&ENGLISH, field.label) => {
                is_spaced |= fields.len() == 1 && fields.iter().all(Field::may_be_from);
                if !is_spaced || fields.len() >= 5 {
                    break;
                }
                fields.push(field);
                length = place + 1;
            }
            Some(field) => {
                fields.push(field);
                length = place + 1;
            }
            None if place == length && !line.is_blank() && line.indentation() > first.indentation() => {
                length += 1
            }
            // A header may be wrapped.
            None if place == length || (!follows_blank && address_at(&line.text).is_some()) => {}
            None => break,
        }
    }
    (fields, length)
}

fn certainty(fields: &[Field], cover: Cover) -> Option<Certainty> {
    let first = fields.first()?;
    let has = |label: &str| fields.iter().any(|field| field.label.eq_ignore_ascii_case(label));
    let addresses = || fields.iter().filter(|field| address_at(field.value).is_some()).count();
    let is_dated = || fields.iter().any(|field| date_at(field.value).is_some());
    let is_timed = || fields.iter().any(Field::is_stamp);
    let is_own = fields.iter().any(|field| is_among(&NOT_MAIL, field.label));
    let certain_if = |sure: bool| Some(if sure { Certainty::Certain } else { Certainty::Possible });
    if has("from") {
        let begins = is_among(&ENGLISH, first.label) || cover == Cover::Banner;
        let is_mail = has("subject") || has("message-id") || (!is_own && (has("sent") || has("date")));
        let is_whole = has("subject") && (has("date") || has("sent") || addresses() > 0);
        let is_stamped = (addresses() > 0 && is_dated()) || (has("sent") && is_timed());
        let is_sure = is_mail && !is_own && (is_whole || is_stamped || cover == Cover::Banner);
        return (begins && (is_mail || (!is_own && addresses() > 0))).then(|| certain_if(is_sure))?;
    }
    // A table may have players' names for labels, but it has the same kind of value on every line.
    let is_table = || fields.iter().all(Field::is_stamp) || !fields.iter().any(Field::is_name);
    if is_own || (fields.len() < 3 && !(first.is_from() && (addresses() > 0 || is_timed()))) || is_table() {
        return None;
    }
    let begins = first.may_be_from() || first.is_stamp() || cover == Cover::Banner;
    if begins && fields.iter().any(Field::is_from) {
        return Some(Certainty::Certain);
    }
    // The game is played in English, so labels in another script are a mail program's.
    if fields.iter().filter(|field| field.label.starts_with(|c| c >= 'Ͱ')).count() > 2 {
        return Some(Certainty::Certain);
    }
    // Outlook gives a name or an address, the time, the recipients and the subject.
    let is_outlook = matches!(fields, [name, time, _, _, ..] if !name.is_stamp() && time.is_stamp());
    let is_addressed = (begins || is_outlook) && addresses() > 0 && is_dated();
    let is_reply = fields.iter().any(|field| field.value.trim_start().to_lowercase().starts_with("re:"));
    let is_sure = is_reply || (is_timed() && addresses() > usize::from(cover != Cover::Banner));
    (is_addressed || (is_outlook && (is_reply || cover != Cover::Nothing))).then(|| certain_if(is_sure))?
}

impl Field<'_> {
    fn is_from(&self) -> bool {
        self.label.eq_ignore_ascii_case("from") || is_among(&FOREIGN_FROM, self.label)
    }

    fn may_be_from(&self) -> bool {
        self.is_from() || !self.label.is_ascii() || address_at(self.value).is_some()
    }

    fn is_name(&self) -> bool {
        self.value.contains(char::is_alphabetic) && !english::is_own_voice(self.value)
    }

    fn is_stamp(&self) -> bool {
        date_at(self.value).is_some() && time_at(self.value).is_some()
    }
}

/// A line such as "*Sent:* Monday".
fn field(text: &str) -> Option<Field<'_>> {
    let text = text.trim_start();
    let colon = memchr::memchr(b':', text.as_bytes()).filter(|&colon| colon < 64)?;
    let (label, value) = (text.get(..colon)?.trim_matches(['*', ' ']), text.get(colon + 1..)?);
    let is_label = label.starts_with(char::is_alphabetic)
        && !label.contains(|c: char| c.is_ascii_digit() || ".,\"(<@".contains(c))
        && label.split_whitespace().count() <= 3
        && !label.starts_with("I ")
        && !value.starts_with("//");
    is_label.then_some(Field { label, value })
}
