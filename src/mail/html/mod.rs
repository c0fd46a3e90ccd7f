//! The text that an HTML part shows. The tokenizer is html5gum's; a tree builder would cost more than
//! linear time on hostile nesting.

mod quoting;
mod style;

use super::text::{MAX_LINES, TIP_LINK, Text, UNMARKED};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use quoting::Quoting;
use style::{Look, Sheet};

const MAX_NESTING: usize = 200;
const MAX_TOKENS: usize = 500_000;
const INTRICATE: &str = "its HTML is too intricate to tell what it shows";

const BLOCKS: &str = "address article aside blockquote caption center dd details div dl dt fieldset figcaption \
    figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul";
const PARAGRAPHS: &str = "blockquote h1 h2 h3 h4 h5 h6 hr p pre table";
const EMPTY: &str = "area base br col embed hr img input link meta param source track wbr";

fn among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn shown(html: &str) -> Text {
    let (text, has_container) = laid_out(html, true);
    if has_container && text.is_answered_inside() { laid_out(html, false).0.doubted(UNMARKED) } else { text }
}

/// The text, and whether some of it is quoted by a container that is not a blockquote.
fn laid_out(html: &str, containers_quote: bool) -> (Text, bool) {
    let mut page = Page { sheet: Sheet::of(html), containers_quote, ..Page::default() };
    for (count, token) in tokens(html).enumerate() {
        match token {
            Token::StartTag(tag) => page.open(&Tag::new(&tag)),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(words) => page.write(&String::from_utf8_lossy(&words)),
            _ => {}
        }
        if page.lines > MAX_LINES || count > MAX_TOKENS {
            page.doubt = Some(INTRICATE);
            break;
        }
    }
    let text = Text::plain(&page.text);
    (Text { doubt: text.doubt.or(page.doubt), ..text }, page.containers > 0)
}

fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

struct Tag<'a> {
    name: String,
    source: &'a StartTag<()>,
}

impl<'a> Tag<'a> {
    fn new(source: &'a StartTag<()>) -> Self {
        Self { name: String::from_utf8_lossy(&source.name).into(), source }
    }

    /// In lower case.
    fn attribute(&self, name: &str) -> Option<String> {
        let value = self.source.attributes.get(name.as_bytes())?;
        Some(String::from_utf8_lossy(value).to_lowercase())
    }
}

struct Element {
    name: String,
    is_block: bool,
    look: Look,
    quoting: Option<Quoting>,
    /// In a numbered list, the number of the next item.
    next_item: Option<u32>,
}

/// Lays text out as a plain message would have it, with "> " before quoted lines.
#[derive(Default)]
struct Page {
    sheet: Sheet,
    containers_quote: bool,
    containers: usize,
    open: Vec<Element>,
    text: String,
    lines: usize,
    /// Whether the present line has words on it.
    begun: bool,
    space_due: bool,
    /// The line ends owed before the next word: 1 for a new line, 2 for a new paragraph.
    breaks_due: usize,
    item_mark: Option<String>,
    doubt: Option<&'static str>,
}

impl Page {
    fn look(&self) -> Look {
        self.open.last().map(|element| element.look).unwrap_or_default()
    }

    fn open(&mut self, tag: &Tag) {
        self.close_implied(&tag.name);
        let quoting =
            tag.quoting().filter(|&quoting| self.containers_quote || quoting == Quoting::Blockquote);
        match quoting {
            Some(Quoting::Blockquote) => self.leave_wrapper(),
            Some(_) => self.containers += 1,
            None => {}
        }
        let mut look = self.look().inside(tag, &self.sheet);
        look.depth = look.depth.saturating_add(quoting.is_some().into());
        if !look.removed {
            self.break_around(&tag.name);
            if let Some(divider) = tag.divider() {
                self.write(divider);
                self.break_around(&tag.name);
            }
            match tag.name.as_str() {
                // A safety tip is known by its link, which the plain version spells out.
                "a" if tag.attribute("href").is_some_and(|link| link.contains(TIP_LINK)) => {
                    self.write(&format!(" <https://{TIP_LINK}> "))
                }
                "br" => self.end_line(),
                "li" => self.item_mark = Some(self.next_item_mark()),
                _ => {}
            }
        }
        if self.open.len() >= MAX_NESTING {
            self.doubt = Some(INTRICATE);
        } else if !among(EMPTY, &tag.name) {
            let start = || tag.attribute("start").and_then(|start| start.parse().ok()).unwrap_or(1);
            self.open.push(Element {
                is_block: among(BLOCKS, &tag.name),
                name: tag.name.clone(),
                look,
                quoting,
                next_item: (tag.name == "ol").then(start),
            });
        }
    }

    /// A wrapper quotes only until its blockquote does.
    fn leave_wrapper(&mut self) {
        if let Some(wrapper) = self.open.last_mut().filter(|parent| parent.quoting == Some(Quoting::Wrapper))
        {
            wrapper.quoting = None;
            wrapper.look.depth = wrapper.look.depth.saturating_sub(1);
            self.containers = self.containers.saturating_sub(1);
        }
    }

    /// HTML lets these end tags be left out.
    fn close_implied(&mut self, opening: &str) {
        let (ended, within) = match opening {
            "li" => ("li", "ol ul"),
            "dd" | "dt" => ("dd dt", "dl"),
            "td" | "th" => ("td th", "table"),
            "tr" => ("tr", "table"),
            _ if among(BLOCKS, opening) => ("p", "table"),
            _ => return,
        };
        let nearest = self.open.iter().rfind(|open| among(ended, &open.name) || among(within, &open.name));
        if let Some(name) = nearest.map(|open| open.name.clone()).filter(|name| among(ended, name)) {
            self.close(&name);
        }
    }

    fn close(&mut self, name: &str) {
        let Some(place) = self.open.iter().rposition(|element| element.name == name) else {
            return if name == "br" {
                self.end_line()
            };
        };
        // As in a browser, a stray end tag does not end a block or a cell that was opened within it.
        let mut inner = self.open.iter().skip(place + 1);
        let shielded = match name {
            "body" | "html" => true,
            "table" | "tbody" | "tr" | "td" | "th" => false,
            _ if among(BLOCKS, name) => inner.any(|inner| inner.name == "table"),
            _ => inner.any(|inner| inner.is_block),
        };
        if !shielded {
            if self.open.get(place).is_some_and(|element| !element.look.removed) {
                self.break_around(name);
            }
            self.open.truncate(place);
        }
    }

    fn break_around(&mut self, name: &str) {
        if among(BLOCKS, name) {
            self.breaks_due = self.breaks_due.max(if among(PARAGRAPHS, name) { 2 } else { 1 });
        }
        self.space_due |= name == "td" || name == "th";
    }

    fn next_item_mark(&mut self) -> String {
        let list = self.open.iter_mut().rfind(|element| element.name == "ol" || element.name == "ul");
        match list.and_then(|list| list.next_item.as_mut()) {
            Some(next) => format!("{}. ", std::mem::replace(next, next.saturating_add(1))),
            None => "* ".into(),
        }
    }

    fn write(&mut self, words: &str) {
        let look = self.look();
        if look.is_invisible() {
            return;
        }
        for c in words.chars() {
            match c {
                '\n' if look.preformatted => self.end_line(),
                ' ' | '\t' if look.preformatted => self.put(c, look),
                ' ' | '\t' | '\n' | '\r' | '\x0c' => self.space_due = true,
                _ => self.put(c, look),
            }
        }
    }

    fn put(&mut self, c: char, look: Look) {
        self.settle_breaks();
        if !self.begun {
            self.text.extend(std::iter::repeat_n("> ", look.depth.min(50).into()));
            self.text.extend(self.item_mark.take());
        } else if self.space_due {
            self.text.push(' ');
        }
        (self.begun, self.space_due) = (true, false);
        self.text.push(c);
        if look.depth == 0 && !c.is_whitespace() {
            self.doubt = self.doubt.or(look.doubt);
        }
    }

    fn settle_breaks(&mut self) {
        let due = std::mem::take(&mut self.breaks_due);
        if due > 0 && self.begun {
            self.end_line();
        }
        if due > 1 && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.settle_breaks();
        // "-- " begins a signature, and "--" only may.
        if self.begun && self.space_due && self.text.ends_with("--") {
            self.text.push(' ');
        }
        self.text.push('\n');
        self.lines += 1;
        self.begun = false;
    }
}
