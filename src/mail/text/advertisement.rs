//! Lines such as "Sent from my phone", which mail programs add.

use super::{Line, english};

const OPENINGS: [&str; 6] =
    ["Sent from ", "Sent with ", "Sent using ", "Sent via ", "Get Outlook ", "Virus-free."];
const PRODUCTS: [&str; 9] =
    ["mail", "phone", "android", "outlook", "galaxy", "samsung", "ipad", "device", "www."];

pub fn remove(lines: &mut Vec<Line>) {
    lines.retain(|line| !is_advertisement(line.text.trim_ascii()));
}

/// Samsung runs all the sender's lines into one, with its advertisement at the end.
pub fn part_from_last_words(lines: &mut [Line]) {
    let own = lines.iter_mut().rev().take(8).take_while(|line| line.depth == 0);
    for line in own.filter(|line| !line.is_blank()).take(2) {
        let mut starts = OPENINGS.iter().filter_map(|opening| line.text.rfind(opening));
        if let Some(start) = starts.find(|&start| line.text.get(start..).is_some_and(is_advertisement)) {
            line.text.truncate(start);
        }
        line.text = line.text.split_inclusive(' ').map(with_space_between_sentences).collect();
    }
}

fn with_space_between_sentences(word: &str) -> String {
    if word.contains(['@', '/']) {
        return word.into();
    }
    let mut spaced = String::new();
    for c in word.chars() {
        let stem = spaced.strip_suffix(['.', '!', '?']).unwrap_or_default();
        if c.is_alphabetic()
            && !c.is_lowercase()
            && stem.ends_with(|c: char| c.is_alphanumeric() && !c.is_uppercase())
        {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

/// Whether a line may be one in another language. Such a line is kept.
pub fn may_be(text: &str) -> bool {
    text.split_whitespace().count() <= 6 && names_product(text) && !english::is_own_voice(text)
}

fn names_product(text: &str) -> bool {
    let text = text.to_lowercase();
    PRODUCTS.iter().any(|product| text.contains(product))
}

fn is_advertisement(text: &str) -> bool {
    let Some(rest) = OPENINGS.iter().find_map(|opening| text.strip_prefix(opening)) else { return false };
    let device = rest.strip_prefix("my ");
    let words = device.unwrap_or(rest).split_whitespace().count();
    let is_product = words <= 8 && names_product(text);
    let says_more =
        rest.contains(". ") || rest.contains(": ") || english::is_own_voice(device.unwrap_or("-"));
    (is_product || (device.is_some() && words <= 2)) && !says_more && !rest.contains(" I ")
}
