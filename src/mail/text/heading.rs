//! What a mail program puts above a message that it quotes or forwards.

use super::{Line, attribution, banner, header_block};
use std::ops::Range;

pub struct Heading {
    pub lines: Range<usize>,
    pub form: Form,
    pub certainty: Certainty,
    /// The sender's words that run into its first line.
    pub before: String,
    /// The quoted words that its last line runs into.
    pub after: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Attribution,
    Banner,
    /// Headers that may have been pasted by hand.
    Headers,
    /// Headers under a banner or a rule, or a banner that says it forwards.
    Enclosure,
    /// Headers on one line, from a program that loses line breaks.
    RunTogether,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It may as well be the sender's own heading or sentence.
    Possible,
    /// It introduces someone's words, but may have been typed by hand.
    Likely,
    Certain,
}

impl Heading {
    pub fn new(lines: Range<usize>, form: Form, certainty: Certainty) -> Self {
        Self { lines, form, certainty, before: String::new(), after: String::new() }
    }

    pub fn has_headers(&self) -> bool {
        !matches!(self.form, Form::Attribution | Form::Banner)
    }

    /// Takes in the banner that stands above it.
    fn under(self, banner: Self) -> Self {
        let encloses = self.has_headers() || banner.form == Form::Enclosure;
        Self {
            lines: banner.lines.start..self.lines.end,
            form: if encloses { Form::Enclosure } else { self.form },
            certainty: self.certainty.max(banner.certainty),
            before: banner.before,
            after: self.after,
        }
    }
}

/// Nearly every line is passed over by this. A heading has a label, an address or a rule, or else ends with its verb.
fn may_be_part(text: &str) -> bool {
    let has = |[one, two, three]: [u8; 3]| memchr::memchr3(one, two, three, text.as_bytes()).is_some();
    has(*b":>@")
        || has(banner::RULE_BYTES)
        || attribution::ends_with_verb(attribution::without_ending(text.trim_end()))
}

/// In order, and without overlaps.
pub fn find_all(lines: &[Line]) -> Vec<Heading> {
    let mut found: Vec<Heading> = Vec::new();
    let (mut place, mut follows_banner) = (0, false);
    while let Some(line) = lines.get(place) {
        if !may_be_part(&line.text) {
            place += 1;
            continue;
        }
        let floor = found.last().map_or(0, |last| last.lines.end);
        let banner = banner::at(lines, place);
        let is_banner =
            banner.as_ref().is_some_and(|banner| banner.form != Form::RunTogether && banner.after.is_empty());
        let heading = banner
            .or_else(|| header_block::at(lines, floor, place))
            .or_else(|| header_block::unlabelled(lines, place))
            .or_else(|| attribution::at(lines, floor, place));
        let Some(heading) = heading else {
            place += 1;
            continue;
        };
        let adjoins = |banner: &mut Heading| {
            follows_banner
                && heading.before.is_empty()
                && lines.get(banner.lines.start).is_some_and(|first| first.depth == line.depth)
                && lines.get(floor..heading.lines.start).is_some_and(|gap| gap.iter().all(Line::is_blank))
        };
        place = heading.lines.end;
        let heading = match found.pop_if(adjoins) {
            Some(banner) => heading.under(banner),
            None => heading,
        };
        found.push(heading);
        follows_banner = is_banner;
    }
    found
}
