//! As much of CSS as decides whether text can be seen.

use super::{INTRICATE, Tag, among, tokens};
use html5gum::Token;
use std::{cell::Cell, collections::BTreeMap, rc::Rc};

const UNSHOWN: &str = "audio canvas datalist dialog iframe noembed noframes rp script select style template title \
    video xml";
const STRUCK: &str = "some of its text is struck out";
const MAYBE_HIDDEN: &str = "some of its text may be hidden, depending on the mail program";

type Colour = [u8; 3];

/// What an element's text looks like.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub depth: u8,
    pub preformatted: bool,
    /// Hidden with all that it holds. The other ways of hiding can be undone by an inner element.
    pub removed: bool,
    pub doubt: Option<&'static str>,
    veiled: bool,
    tiny: bool,
    transparent: bool,
    ink: Option<Colour>,
    /// None for the white of the page.
    paper: Option<Paper>,
}

#[derive(Clone, Copy)]
enum Paper {
    Plain(Colour),
    Unknown,
}

impl Look {
    pub fn is_invisible(&self) -> bool {
        let blends = |paper: Colour| {
            self.ink.is_some_and(|ink| ink.iter().zip(paper).all(|(ink, paper)| ink.abs_diff(paper) < 16))
        };
        let blends = match self.paper.unwrap_or(Paper::Plain([255; 3])) {
            Paper::Plain(paper) => blends(paper),
            Paper::Unknown => false,
        };
        self.removed || self.veiled || self.tiny || self.transparent || blends
    }

    /// The look of an element within one that has this look.
    pub(super) fn inside(mut self, tag: &Tag, sheet: &Sheet) -> Self {
        let classes = tag.attribute("class").unwrap_or_default();
        self.preformatted |= tag.name == "pre";
        self.removed |= among(UNSHOWN, &tag.name) || tag.attribute("hidden").is_some();
        if among("del s strike", &tag.name) {
            self.doubt = Some(STRUCK);
        } else if tag.name == "details" && tag.attribute("open").is_none() {
            self.doubt = Some(MAYBE_HIDDEN);
        }
        for (attribute, property) in [("color", "color"), ("bgcolor", "background")] {
            if let Some(value) = tag.attribute(attribute) {
                self.apply(&format!("{property}:{value}"));
            }
        }
        let id = tag.attribute("id").map(|id| format!("#{id}"));
        let classes = classes.split_whitespace().map(|class| format!(".{class}"));
        for selector in ["*".into(), tag.name.clone()].into_iter().chain(classes).chain(id) {
            for rule in sheet.rules.get(&selector).into_iter().flatten() {
                if !sheet.affords(rule) {
                    self.doubt = Some(INTRICATE);
                    break;
                }
                self.apply_rule(rule);
            }
        }
        self.apply(&tag.attribute("style").unwrap_or_default());
        self
    }

    fn apply_rule(&mut self, rule: &Rule) {
        let mut styled = *self;
        styled.apply(&rule.declarations);
        if rule.certain {
            *self = styled;
        } else if styled.is_invisible() && !self.is_invisible() {
            self.doubt = Some(MAYBE_HIDDEN);
        }
    }

    fn apply(&mut self, declarations: &str) {
        let (mut flat, mut clips) = (false, false);
        for (property, value) in uncommented(declarations).split(';').filter_map(|pair| pair.split_once(':'))
        {
            let value = value.split('!').next().unwrap_or_default().trim();
            let size = pixels(value);
            match property.trim() {
                "display" => self.removed |= value == "none",
                "mso-hide" => self.doubt = Some(MAYBE_HIDDEN),
                "opacity" => self.removed |= size.is_some_and(|opacity| opacity < 0.1),
                "visibility" => self.veiled = value == "hidden" || value == "collapse",
                "font-size" => self.tiny = size.map_or(self.tiny, |size| size < 3.0),
                "font" => self.tiny |= value.split([' ', '/']).next().and_then(pixels) == Some(0.0),
                "height" | "max-height" | "width" | "max-width" => {
                    flat |= size.is_some_and(|size| size <= 1.0)
                }
                "overflow" | "overflow-x" | "overflow-y" => clips = value != "visible",
                "left" | "top" | "text-indent" | "margin-left" | "margin-top" => {
                    self.removed |= size.is_some_and(|size| size <= -500.0);
                }
                "clip" | "clip-path" | "transform" if value != "none" && value != "auto" => {
                    self.doubt = Some(MAYBE_HIDDEN);
                }
                "color" => (self.ink, self.transparent) = (colour(value), is_transparent(value)),
                "background" | "background-color"
                    if !is_transparent(value) && !among("none inherit initial", value) =>
                {
                    self.paper = Some(colour(value).map_or(Paper::Unknown, Paper::Plain));
                }
                "text-decoration" | "text-decoration-line" if value.contains("line-through") => {
                    self.doubt = Some(STRUCK);
                }
                "white-space" => self.preformatted = value.starts_with("pre"),
                _ => {}
            }
        }
        self.removed |= flat && clips;
    }
}

/// A length in pixels, roughly, or a bare number.
fn pixels(value: &str) -> Option<f32> {
    let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let scale = match value.strip_prefix(number)? {
        "em" | "rem" | "ex" | "vw" | "vh" | "pc" => 16.0,
        "in" | "cm" => 50.0,
        "%" => 0.16,
        _ => 1.0,
    };
    Some(number.parse::<f32>().ok()? * scale)
}

fn channels(value: &str) -> Option<Vec<f32>> {
    let inner = value.strip_prefix("rgb")?.trim_start_matches(['a', '(']).trim_end_matches(')');
    inner.split([',', ' ', '/']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}

fn is_transparent(value: &str) -> bool {
    value == "transparent"
        || channels(value).is_some_and(|parts| parts.get(3).is_some_and(|&alpha| alpha < 0.1))
}

fn colour(value: &str) -> Option<Colour> {
    if let Some(&[red, green, blue, ..]) = channels(value).as_deref() {
        return Some([red as u8, green as u8, blue as u8]);
    }
    let digits = match value {
        "white" | "snow" => "fff",
        "black" => "000",
        _ => value.trim_start_matches('#'),
    };
    let digits: Vec<u8> =
        digits.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [red, green, blue] => Some([red * 17, green * 17, blue * 17]),
        [a, b, c, d, e, f] => Some([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => None,
    }
}

fn uncommented(css: &str) -> String {
    let mut pieces = css.split("/*");
    let first = pieces.next().unwrap_or_default();
    std::iter::once(first).chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1))).collect()
}

/// The rules of a page's `<style>` elements, by the class, id or tag that their selector ends in.
#[derive(Default)]
pub struct Sheet {
    rules: BTreeMap<String, Vec<Rule>>,
    /// Bytes of declarations applied so far.
    work: Cell<usize>,
}

struct Rule {
    declarations: Rc<str>,
    /// False if it depends on more than the element itself, such as its parents or the screen.
    certain: bool,
}

impl Sheet {
    /// Rules times elements could otherwise take hours.
    fn affords(&self, rule: &Rule) -> bool {
        self.work.set(self.work.get() + rule.declarations.len() + 20);
        self.work.get() < 20_000_000
    }

    pub fn of(html: &str) -> Self {
        let mut sheet = Self::default();
        if !html.as_bytes().windows(6).any(|tag| tag.eq_ignore_ascii_case(b"<style")) {
            return sheet;
        }
        let (mut css, mut in_style) = (String::new(), false);
        for token in tokens(html) {
            match token {
                Token::StartTag(tag) => in_style = tag.name.as_slice() == b"style",
                Token::EndTag(_) => in_style = false,
                Token::String(text) if in_style => css.push_str(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        let css = uncommented(&css.to_lowercase()).replace("<!--", "").replace("-->", "");
        let mut conditions = 0_usize;
        for block in css.split('}') {
            let mut pieces = block.rsplit('{');
            let (Some(declarations), Some(selectors)) = (pieces.next(), pieces.next()) else {
                conditions = conditions.saturating_sub(1);
                continue;
            };
            conditions += pieces.count();
            let declarations = Rc::from(declarations);
            for selector in selectors.rsplit(';').next().unwrap_or_default().split(',') {
                sheet.add(selector.trim(), &declarations, conditions == 0);
            }
        }
        sheet
    }

    fn add(&mut self, selector: &str, declarations: &Rc<str>, unconditional: bool) {
        let last = selector.rsplit([' ', '>', '+', '~', '\n']).next().unwrap_or_default();
        let last = last.split([':', '[']).next().unwrap_or_default();
        let key = last.rfind(['.', '#']).and_then(|start| last.get(start..)).unwrap_or(last);
        let certain = unconditional && last == selector;
        let rules = self.rules.entry(if key.is_empty() { "*" } else { key }.into()).or_default();
        rules.push(Rule { declarations: declarations.clone(), certain });
    }
}
