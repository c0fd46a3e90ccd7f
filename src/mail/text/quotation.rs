//! Drops the headings of quotations, and finds how far each reaches where it has no ">".

use super::heading::{self, Certainty, Form, Heading};
use super::{Line, Text, advertisement, banner, braced, english, footer, next_filled, signs, spill};
use std::mem::take;

pub const UNMARKED: &str = "it quotes someone without \">\", so it is not clear which words are the sender's";

enum Reach {
    /// The heading is the sender's own text, or has nothing below it.
    Nothing,
    Marked,
    /// The lines before `end`, which are indented or begin with `mark`.
    SetOff {
        end: usize,
        mark: Option<char>,
    },
    /// All the rest, or up to a closing banner.
    Rest,
    /// The sender's own words may be anywhere below.
    Unclear,
}

/// What the sender has written so far.
#[derive(Default)]
pub struct Preamble {
    /// Whether there is more than a greeting and a signature.
    has_words: bool,
    is_signed: bool,
    points_below: bool,
    /// Whether its last line leads up to something that the sender pastes.
    introduces: bool,
    gives_evidence: bool,
}

impl Preamble {
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Self {
        let mut preamble = Self::default();
        let own = lines.into_iter().filter(|line| line.depth == 0 && !line.is_blank());
        for text in own.map(|line| line.text.trim()).filter(|text| !signs::is_rule(text)) {
            preamble.is_signed |= text == "--" && !preamble.has_words;
            preamble.has_words |=
                !preamble.is_signed && !english::is_greeting(text) && !advertisement::may_be(text);
            preamble.points_below |= english::points_below(text);
            let says = |listed: &[&str]| english::words(text).any(|word| english::is_among(listed, word));
            let is_english =
                english::is_prose(text) || english::is_own_voice(text) || text.split(' ').count() <= 2;
            preamble.gives_evidence = says(&["evidence", "exhibit", "arguments"]);
            preamble.introduces =
                (text.ends_with(':') && is_english) || says(&["cfj", "submit", "propose", "following"]);
        }
        preamble
    }

    pub fn leaves_answer_for_below(&self) -> bool {
        !self.has_words || self.points_below
    }
}

pub fn mark(text: &mut Text) {
    let headings = heading::find_all(&text.lines);
    if headings.is_empty() {
        return;
    }
    let lines = take(&mut text.lines);
    let mut sorter = Sorter {
        braced: braced(&lines),
        last_closing: lines.iter().rposition(|line| banner::is_end(&line.text)),
        sorted: Vec::with_capacity(lines.len()),
        lines,
        ..Sorter::default()
    };
    let mut place = 0;
    for heading in &headings {
        (place..heading.lines.start).for_each(|place| sorter.keep(place));
        place = sorter.pass(heading);
    }
    (place..sorter.lines.len()).for_each(|place| sorter.keep(place));
    text.doubt = text.doubt.or(sorter.is_unclear.then_some(UNMARKED));
    text.lines = sorter.sorted;
}

#[derive(Default)]
struct Sorter {
    /// Those that have been kept have given up their text.
    lines: Vec<Line>,
    braced: Vec<bool>,
    last_closing: Option<usize>,
    sorted: Vec<Line>,
    /// The depth at which each quotation began that takes all the rest.
    open: Vec<u8>,
    set_off_until: usize,
    set_off_mark: Option<char>,
    /// Whether the sender has set a quotation off, as one does who answers below each.
    is_answering_between: bool,
    is_unclear: bool,
}

impl Sorter {
    fn keep(&mut self, place: usize) {
        let Some(line) = self.lines.get_mut(place) else { return };
        let (depth, text, marks) = (line.depth, take(&mut line.text), take(&mut line.marks));
        self.close_deeper_than(depth);
        if !self.open.is_empty() && banner::is_end(&text) {
            self.open.pop();
            return;
        }
        let mark = self.set_off_mark.filter(|_| place < self.set_off_until);
        let text = mark.and_then(|mark| Some(text.strip_prefix(mark)?.trim_start().into())).unwrap_or(text);
        self.sorted.push(Line { depth: self.depth_at(place), text, marks });
    }

    fn close_deeper_than(&mut self, depth: u8) {
        while self.open.pop_if(|open| depth < *open).is_some() {}
    }

    fn depth_at(&self, place: usize) -> u8 {
        let extra = self.open.len() + usize::from(place < self.set_off_until);
        let marked = self.lines.get(place).map_or(0, |line| line.depth);
        marked.saturating_add(extra.try_into().unwrap_or(u8::MAX))
    }

    /// Returns the place of the next line to keep.
    fn pass(&mut self, heading: &Heading) -> usize {
        let start = heading.lines.start;
        let Some(first) = self.lines.get(start).cloned() else { return start };
        self.close_deeper_than(first.depth);
        let (depth, kept) = (self.depth_at(start), self.sorted.len());
        if !heading.before.is_empty() {
            self.sorted.push(Line { depth, text: heading.before.clone(), ..Line::default() });
        }
        let reach = self.reach(heading, &first);
        self.is_unclear |= matches!(reach, Reach::Unclear);
        match reach {
            Reach::Nothing | Reach::Unclear => {
                self.sorted.truncate(kept);
                return start;
            }
            Reach::Marked => {}
            Reach::SetOff { end, mark } => {
                (self.set_off_until, self.set_off_mark) = (end, mark);
                self.is_answering_between |= depth == 0;
            }
            Reach::Rest => self.open.push(first.depth),
        }
        if depth == 0 && heading.form == Form::RunTogether {
            advertisement::part_from_last_words(&mut self.sorted);
        }
        if !heading.after.is_empty() {
            self.sorted.push(Line {
                depth: depth.saturating_add(1),
                text: heading.after.clone(),
                ..Line::default()
            });
        }
        heading.lines.end
    }

    fn reach(&self, heading: &Heading, first: &Line) -> Reach {
        let start = heading.lines.start;
        let is_own = self.depth_at(start) == 0;
        let is_braced = is_own && self.braced.get(start) == Some(&true);
        let mut below = next_filled(&self.lines, heading.lines.end).filter(|_| heading.after.is_empty());
        if let Some((next, _)) =
            below.filter(|(_, below)| below.depth == first.depth && english::is_snip(&below.text))
        {
            below =
                next_filled(&self.lines, next + 1).filter(|(_, quoted)| quoted.depth > first.depth).or(below);
        }
        // Apple Mail puts the attribution inside the quotation that it introduces.
        let above = start.checked_sub(1).and_then(|above| self.lines.get(above));
        let is_inside = !heading.has_headers() && above.map_or(0, |above| above.depth) < first.depth;
        match below {
            _ if is_braced && heading.has_headers() => return Reach::Nothing,
            // The quoted words are on the same line as the headers.
            None if heading.form == Form::RunTogether => return Reach::Marked,
            None if heading.after.is_empty() => return Reach::Nothing,
            Some((next, below)) if below.depth != first.depth || is_inside => {
                return self.reach_of_marked(heading, first, next, below);
            }
            _ => {}
        }
        if is_braced || start < self.set_off_until || (is_own && self.is_unclear) {
            return Reach::Nothing;
        }
        let opening = below.map_or(&heading.after, |(_, below)| &below.text);
        let may_set_off = match heading.certainty {
            Certainty::Possible => false,
            Certainty::Likely => true,
            Certainty::Certain => is_own,
        };
        let set_off = below.filter(|_| may_set_off && !heading.has_headers());
        match (heading.certainty, set_off.and_then(|(next, _)| self.set_off(first, next))) {
            (Certainty::Certain, Some((end, None))) => self.reach_of_indented(heading, end),
            (_, Some((end, mark))) => Reach::SetOff { end, mark },
            (Certainty::Certain, None) if !is_own => Reach::Rest,
            (Certainty::Certain, None) if !opening.starts_with('{') => self.reach_of_unmarked(heading),
            // The reader sets delimited text aside.
            (Certainty::Likely, None) if opening.starts_with(['"', '“', '{', '[']) => Reach::Nothing,
            _ if is_own => Reach::Unclear,
            _ => Reach::Nothing,
        }
    }

    /// `below`, at `next`, is the first line under a heading, and the marks set it apart.
    fn reach_of_marked(&self, heading: &Heading, first: &Line, next: usize, below: &Line) -> Reach {
        let may_drop = heading.certainty > Certainty::Possible;
        if below.depth < first.depth {
            // Some webmail marks the headers and not the text.
            let is_unclear = may_drop && heading.has_headers() && (first.depth, below.depth) == (1, 0);
            return if is_unclear && self.has_text_after(next, 0) { Reach::Unclear } else { Reach::Nothing };
        }
        // Below such a heading, the marks may be the quoted writer's, and so may the answer to them.
        let marks_nothing = heading.has_headers() || self.is_by_webmail(heading, next);
        match marks_nothing && self.has_text_after(next, first.depth) {
            true if self.depth_at(heading.lines.start) == 0 => Reach::Unclear,
            true if may_drop => Reach::Rest,
            false if may_drop => Reach::Marked,
            _ => Reach::Nothing,
        }
    }

    /// Yahoo and Zoho mark no quotation. They give the time to the second, and leave a gap before the text at `next`.
    fn is_by_webmail(&self, heading: &Heading, next: usize) -> bool {
        let mut words = self
            .lines
            .get(heading.lines.clone())
            .into_iter()
            .flatten()
            .flat_map(|line| english::words(&line.text));
        next > heading.lines.end
            && self.depth_at(heading.lines.start) == 0
            && words.any(|word| word.starts_with(char::is_numeric) && word.matches(':').count() == 2)
            && !Preamble::of(&self.sorted).leaves_answer_for_below()
    }

    /// Whether the first line from `place` on that is not deeper than `depth` is more than a footer.
    fn has_text_after(&self, place: usize, depth: u8) -> bool {
        let mut rest = self.lines.iter().enumerate().skip(place);
        rest.find(|(_, line)| line.depth <= depth && !line.is_blank()).is_some_and(|(place, line)| {
            line.depth == depth && !footer::begins_at(&self.lines, place) && line.text != "-- "
        })
    }

    /// The end and the mark of the lines from `next` on that are set off from `heading`.
    fn set_off(&self, heading: &Line, next: usize) -> Option<(usize, Option<char>)> {
        let rest = self.lines.get(next..)?;
        let mark = rest.first()?.text.chars().next().filter(|c| "|:]".contains(*c));
        let indentation = heading.indentation() + 1;
        let mut runs_on = false;
        let within = rest.iter().take_while(|line| {
            let is_set_off =
                line.indentation() > indentation || mark.is_some_and(|c| line.text.starts_with(c));
            let within = runs_on || line.is_blank() || line.depth > heading.depth || is_set_off;
            runs_on = spill::runs_on(line);
            within
        });
        Some(within.count()).filter(|&length| length > 0).map(|length| (next + length, mark))
    }

    /// The indentation may be the mail program's, or only the quoted writer's own.
    fn reach_of_indented(&self, heading: &Heading, end: usize) -> Reach {
        let indented = self.lines.get(heading.lines.end..end).unwrap_or_default();
        let mut indented = indented.iter().filter(|line| !line.is_blank()).map(|line| line.text.trim());
        let only = indented.next().filter(|_| indented.next().is_none());
        let is_title_or_greeting = only.is_some_and(|text| {
            !english::is_own_voice(text) && (!signs::ends_sentence(text) || text.split(' ').count() <= 3)
        });
        let set_off = Reach::SetOff { end, mark: None };
        if is_title_or_greeting && !self.is_answering_between {
            return self.reach_of_unmarked(heading);
        }
        if only.is_some() && self.has_paragraphs_at(end) {
            return Reach::Unclear;
        }
        if self.is_answering_between || !self.has_text_after(end, 0) {
            return set_off;
        }
        let preamble = Preamble::of(&self.sorted);
        if preamble.leaves_answer_for_below() || preamble.introduces { set_off } else { Reach::Unclear }
    }

    /// Whether more than one paragraph stands at `place`, before any indented or quoted line.
    fn has_paragraphs_at(&self, place: usize) -> bool {
        let is_flush = |line: &&Line| {
            line.is_blank() || (line.depth == 0 && line.indentation() == 0 && line.text != "-- ")
        };
        let flush = self.lines.iter().skip(place).take_while(is_flush);
        flush.skip_while(|line| !line.is_blank()).any(|line| signs::ends_sentence(&line.text))
    }

    /// Only a sender who has had eir say above is taken to write nothing below.
    fn reach_of_unmarked(&self, heading: &Heading) -> Reach {
        if self.last_closing >= Some(heading.lines.end) {
            return Reach::Rest;
        }
        let preamble = Preamble::of(&self.sorted);
        let is_by_program = !matches!(heading.form, Form::Attribution | Form::Headers);
        let is_pasted = preamble.gives_evidence || (preamble.introduces && !is_by_program);
        // A program that marks its quotations may have missed the first line. One that draws rules marks none.
        let is_ruled = self.lines.get(heading.lines.start).is_some_and(|first| first.text.starts_with("--"));
        let is_nearly_marked = heading.form == Form::Attribution
            && !is_ruled
            && matches!(
                self.lines.get(heading.lines.end..),
                Some([line, quoted, ..]) if !line.is_blank() && !line.text.trim_end().ends_with(':') && quoted.depth > line.depth
            );
        let may_go_on =
            is_pasted || is_nearly_marked || self.is_answering_between || preamble.leaves_answer_for_below();
        if may_go_on { Reach::Unclear } else { Reach::Rest }
    }
}
