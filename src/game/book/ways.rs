//! Matches the terms that a player states to the ways that the rules allow, and words both.

use super::{PARTY_TO, Rulebook};
use crate::contract::{Manner, Way};
use crate::reading::model::{Glossary, Method, Qualifier, Terms};
use crate::words::names::{fold, is_form_of, listed};

impl Rulebook {
    pub fn wording_of(&self, ways: &[Way]) -> String {
        let worded = |way| terms_of(way).map_or("by announcement".into(), |terms| terms.to_string());
        let wordings: Vec<String> = ways.iter().map(worded).collect();
        if wordings.is_empty() { "by announcement".into() } else { listed(&wordings, "or") }
    }

    /// The way that the terms name. `everyone` is the class that responds by default.
    pub fn way_for<'a>(
        &self,
        terms: &Terms,
        typed: &Glossary,
        ways: &'a [Way],
        everyone: &str,
    ) -> Option<&'a Way> {
        let (is_unanimous, among) = match terms.among.as_deref() {
            Some(words) if let Some(Qualifier::Every(among)) = &typed.slot(words).qualifier => {
                (true, among.clone())
            }
            words => (false, words.map(fold).unwrap_or_default()),
        };
        let has_method = |way: &&Way| {
            let stated = |of_way: Terms| {
                of_way.method == terms.method && of_way.n.unwrap_or(1.0) == terms.n.unwrap_or(1.0).max(1.0)
            };
            way.unanimous == is_unanimous && terms_of(way).is_some_and(stated)
        };
        let has_responders = |way: &&Way| {
            let class = way.among.as_deref().unwrap_or(everyone);
            let mut words: Vec<String> = way
                .called
                .iter()
                .map(|word| fold(word))
                .chain(self.class_words(class).into_owned())
                .collect();
            words.extend(
                ["party", "member"].into_iter().filter(|_| class.starts_with(PARTY_TO)).map(String::from),
            );
            words.extend(class.rsplit(' ').next().filter(|_| way.among.is_none()).map(String::from));
            if among.is_empty() {
                way.among.is_none()
            } else {
                words.iter().any(|word| is_form_of(&among, word))
            }
        };
        // The contract narrows the responders whether or not the intent repeats that. Agoran Consent is a name, though.
        let is_loose = among.is_empty() && (terms.method != Method::Consent || is_unanimous);
        ways.iter()
            .filter(has_method)
            .find(has_responders)
            .or_else(|| ways.iter().find(has_method).filter(|_| is_loose))
    }
}

pub fn terms_of(way: &Way) -> Option<Terms> {
    let method = match way.method {
        Manner::Announcement => return None,
        Manner::Objection => Method::Objection,
        Manner::Support => Method::Support,
        Manner::Consent => Method::Consent,
        Manner::Notice => Method::Notice,
    };
    let is_party = way.among.as_ref().is_some_and(|class| class.starts_with(PARTY_TO));
    let among = way.called.first().cloned().or(is_party.then(|| "Party".into())).or(way.among.clone());
    let among = if way.unanimous {
        Some(format!("unanimous {}", among.unwrap_or_default()).trim().into())
    } else {
        among
    };
    Some(Terms { method, n: way.n, among, notice_hours: None })
}

pub fn is_by_announcement(ways: &[Way]) -> bool {
    ways.is_empty() || ways.iter().any(|way| way.method == Manner::Announcement)
}
