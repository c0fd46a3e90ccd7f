//! The elements with which mail programs quote.

use super::Tag;

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Blockquote,
    /// Holds a whole message, and often shows no edge, so the sender may have typed inside it.
    Container,
    /// Proton's and Zoho's. It holds an attribution and a blockquote, and an answer typed below them.
    Wrapper,
}

const WRAPPERS: [&str; 2] = ["protonmail_quote", "zmail_extra"];
const CONTAINERS: [&str; 3] = ["quote", "olk_src_body_section", "reference-message-container"];
const RULE: &str = "________________________________";

impl Tag<'_> {
    pub fn quoting(&self) -> Option<Quoting> {
        if self.name == "blockquote" {
            return Some(Quoting::Blockquote);
        }
        let names: Vec<String> =
            ["class", "id", "name"].iter().filter_map(|name| self.attribute(name)).collect();
        // Gmail's own div also holds the answers that are typed between quoted lines.
        let mut names =
            names.iter().flat_map(|names| names.split(' ')).filter(|name| !name.contains("gmail_"));
        if names.clone().any(|name| WRAPPERS.iter().any(|wrapper| name.ends_with(wrapper))) {
            return Some(Quoting::Wrapper);
        }
        let is_container = names.any(|name| CONTAINERS.iter().any(|container| name.contains(container)))
            || self.attribute("type").is_some_and(|kind| kind == "cite")
            || self.has_border("border-left");
        (is_container && (self.name == "div" || self.name == "span")).then_some(Quoting::Container)
    }

    /// The line that the plain version has in place of this element, by which a heading is known.
    pub fn divider(&self) -> Option<&'static str> {
        if self.attribute("id").is_some_and(|id| id.ends_with("divrplyfwdmsg")) {
            return Some("-----Original Message-----");
        }
        let is_outlooks = || self.attribute("style").is_some_and(|style| style.contains("border-top:solid"));
        (self.name == "hr" || (self.name == "div" && is_outlooks())).then_some(RULE)
    }

    fn has_border(&self, side: &str) -> bool {
        let style = self.attribute("style").filter(|_| self.name == "div").unwrap_or_default();
        let mut declarations = style.split(';').filter_map(|pair| pair.split_once(':'));
        declarations.any(|(property, value)| {
            property.trim().trim_end_matches("-style") == side && value.contains("solid")
        })
    }
}
