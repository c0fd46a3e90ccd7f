//! Turns texts into HTML, in which nothing that a player wrote is markup.

use crate::report::{Paragraph, paragraphs, places_of};
use minijinja::value::{Serde, Value};
use minijinja::{Environment, HtmlEscape};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use similar::{ChangeTag, TextDiff};

/// The unchanged words kept on each side of a change.
const CONTEXT: usize = 40;
/// Two texts longer than this together are compared by lines, which is quicker.
const LONGEST_BY_WORDS: usize = 20_000;
/// Texts less alike than this share little but spaces and small words, so one has replaced the other.
const LEAST_LIKENESS: f32 = 0.6;

pub fn add_filters(environment: &mut Environment) {
    environment.add_filter("markdown", |text: String| Value::from_safe_string(markdown(&text)));
    environment.add_filter("paragraphs", |text: String| Value::from(Serde(paragraphs(&text, true))));
    environment.add_filter("url_part", |text: String| url_part(&text));
    environment.add_filter("linked", |text: String, links: Value, root: String| {
        let pages = links.try_iter().into_iter().flatten();
        let pages = pages
            .filter_map(|name| Some((name.to_string(), format!("{root}{}", links.get_item(&name).ok()?))));
        Value::from_safe_string(linked(&text, pages))
    });
}

/// The text, with each of these names leading to its page.
fn linked(text: &str, pages: impl Iterator<Item = (String, String)>) -> String {
    let mut found = Vec::new();
    for (name, page) in pages.filter(|(name, _)| !name.is_empty()) {
        found.extend(places_of(text, &name).map(|at| (at, std::cmp::Reverse(at + name.len()), page.clone())));
    }
    found.sort();
    let (mut html, mut done) = (String::new(), 0);
    for (from, std::cmp::Reverse(to), page) in found {
        if let Some((before, name)) = text.get(done..from).zip(text.get(from..to)) {
            html +=
                &format!("{}<a href=\"{}\">{}</a>", HtmlEscape(before), HtmlEscape(&page), HtmlEscape(name));
            done = to;
        }
    }
    html + &HtmlEscape(text.get(done..).unwrap_or_default()).to_string()
}

/// HTML stays text, pictures are dropped, and only links to the web are kept.
fn markdown(text: &str) -> String {
    let mut is_linked = false;
    let lower = |level: HeadingLevel| HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6);
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_linked = ["https://", "http://"].iter().any(|scheme| dest_url.starts_with(scheme));
            is_linked.then_some(event)
        }
        Event::End(TagEnd::Link) => is_linked.then_some(event),
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Some(Event::Start(Tag::Heading { level: lower(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lower(level)))),
        event => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// RFC 6068 5.
pub fn url_part(text: &str) -> String {
    let encoded = |byte: u8| match byte {
        b'\n' => "%0D%0A".into(),
        _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encoded).collect()
}

/// Without the line breaks that only fit it to a mail, so that wrapping it anew is no change.
pub fn unwrapped(text: &str) -> String {
    let written = |paragraph| match paragraph {
        Paragraph::Lines(lines) => lines.into_iter().map(|(_, line)| line).collect::<Vec<_>>().join("\n"),
        Paragraph::Fixed(text) => text,
        Paragraph::Rule => "---".into(),
    };
    paragraphs(text, true).into_iter().map(written).collect::<Vec<_>>().join("\n\n")
}

/// Text with its element: "del", "ins", or "span" where it is unchanged.
type Run = (&'static str, String);

pub fn difference(old: &str, new: &str) -> Vec<Run> {
    let by_words = old.len() + new.len() <= LONGEST_BY_WORDS;
    let diff = if by_words { TextDiff::from_words(old, new) } else { TextDiff::from_lines(old, new) };
    if diff.ratio() < LEAST_LIKENESS {
        let whole = [("del", old), ("ins", new)].into_iter().filter(|(_, text)| !text.is_empty());
        return whole.map(|(element, text)| (element, text.into())).collect();
    }
    let changes: Vec<_> = diff.iter_all_changes().collect();
    let context = if by_words { CONTEXT } else { 3 };
    let run = |run: &[similar::Change<&str>]| {
        let joined = |changes: &[similar::Change<&str>]| {
            changes.iter().map(|change| change.value()).collect::<String>()
        };
        let ends = run
            .get(..context)
            .zip(run.len().checked_sub(context).filter(|at| *at > context).and_then(|at| run.get(at..)));
        match (run.first().map(similar::Change::tag), ends) {
            (Some(ChangeTag::Delete), _) => ("del", joined(run)),
            (Some(ChangeTag::Insert), _) => ("ins", joined(run)),
            (_, Some((start, end))) => ("span", format!("{} […] {}", joined(start), joined(end))),
            (_, None) => ("span", joined(run)),
        }
    };
    without_stammer(changes.chunk_by(|a, b| a.tag() == b.tag()).map(run).collect())
}

/// Joins changes that only a space divides, so that a new phrase follows the whole of the old one.
fn without_stammer(runs: Vec<Run>) -> Vec<Run> {
    let is_kept = |(element, text): &Run| *element == "span" && !text.trim().is_empty();
    let mut joined = Vec::new();
    for group in runs.chunk_by(|left, right| !is_kept(left) && !is_kept(right)) {
        if group.len() < 3 {
            joined.extend_from_slice(group);
            continue;
        }
        for (element, other) in [("del", "ins"), ("ins", "del")] {
            let parts = group.iter().filter(|(own, _)| *own != other).map(|(_, text)| text.as_str());
            joined.push((element, parts.collect()));
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_runs_and_fetches_nothing() {
        let html = markdown(
            "# A\n\n<script>x</script>\n\n[b](javascript:x) ![c](https://example.org/c) [d](https://example.org/)",
        );
        assert_eq!(
            html,
            "<h2>A</h2>\n&lt;script&gt;x&lt;/script&gt;\n<p>b c <a href=\"https://example.org/\">d</a></p>\n"
        );
    }

    #[test]
    fn a_difference_marks_whole_words() {
        let runs = [("span", "Tea is at "), ("del", "four."), ("ins", "five.")];
        assert_eq!(
            difference("Tea is at four.", "Tea is at five."),
            runs.map(|(tag, text)| (tag, text.to_owned()))
        );
    }

    #[test]
    fn a_changed_phrase_or_text_is_marked_in_one_piece() {
        let marked = |old, new| {
            difference(old, new).iter().map(|(tag, text)| format!("{tag}:{text}|")).collect::<String>()
        };
        assert_eq!(
            marked("Tea is served at four sharp today.", "Tea is served at five or today."),
            "span:Tea is served at |del:four sharp|ins:five or|span: today.|"
        );
        assert_eq!(
            marked("Tea is at four.", "No cake for anyone."),
            "del:Tea is at four.|ins:No cake for anyone.|"
        );
    }

    #[test]
    fn only_whole_names_are_linked_and_the_rest_stays_text() {
        let pages =
            [("Rule 10", "a"), ("amp", "b"), ("Rule", "c")].map(|(name, page)| (name.into(), page.into()));
        assert_eq!(
            linked("<Rule 10> & Rules 101", pages.into_iter()),
            "&lt;<a href=\"a\">Rule 10</a>&gt; &amp; Rules 101"
        );
    }

    #[test]
    fn a_sentence_survives_a_mailto_link() {
        assert_eq!(url_part("F# & é?\n"), "F%23%20%26%20%C3%A9%3F%0D%0A");
    }
}
