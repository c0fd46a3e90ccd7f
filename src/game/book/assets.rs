//! Families of assets, and their kinds.

use super::{Owned, Rulebook};
use crate::contract::Asset;
use crate::words::names::fold;
use std::rc::Rc;

/// What a person's words for an asset stand for.
pub struct Named {
    pub family: Rc<Owned<Asset>>,
    pub kind: Option<String>,
    pub plural: bool,
}

impl Named {
    /// The asset's stored name, unless only a family of kinds was named.
    pub fn asset(&self) -> Option<String> {
        match &self.kind {
            Some(kind) => Some(self.family.name_of_kind(kind)),
            None => self.family.kinds.is_none().then(|| self.family.name.clone()),
        }
    }
}

impl Owned<Asset> {
    pub fn name_of_kind(&self, kind: &str) -> String {
        self.format.as_deref().unwrap_or_default().replace("{}", kind)
    }

    pub fn kind_in<'a>(&self, asset: &'a str) -> Option<&'a str> {
        let (prefix, suffix) = self.format.as_deref()?.split_once("{}")?;
        asset.strip_prefix(prefix)?.strip_suffix(suffix)
    }
}

impl Rulebook {
    pub fn family(&self, name: &str) -> Option<&Rc<Owned<Asset>>> {
        self.assets.iter().find(|family| family.name == name)
    }

    /// Whether a family is the one declared so, in whichever nomic.
    pub fn is_copy_of(&self, family: &str, declared: &str) -> bool {
        self.family(family).is_some_and(|found| found.base(&found.name) == declared)
    }

    pub(super) fn index_assets(&mut self) {
        for family in &self.assets {
            for label in [&family.name].into_iter().chain(&family.called) {
                let words = fold(family.base(label)).split(' ').map(String::from).collect();
                self.asset_labels.push((family.clone(), words));
            }
        }
    }
}

/// "Rule 101" is the kind "101" of a family with a kind for each rule.
pub fn kind_for(member: &str, class: &str) -> String {
    let numbered = member.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case(class));
    numbered.map_or(member, |(_, rest)| rest).into()
}
