//! Which addresses are lists', by the game's fora and by what a message says of the list that carried it.

use super::headers::Headers;

pub struct Lists<'a> {
    configured: &'a [String],
    id: Option<&'a str>,
    /// From `List-Post`.
    posting: Vec<String>,
}

/// How near an address is to the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinship {
    /// A known list, or one of its family and domain, as agora-discussion@ is of agora-business@'s.
    List,
    /// Of a list's family or domain, so it may be a list or a person.
    Neighbour,
    Stranger,
}

impl<'a> Lists<'a> {
    pub fn of(headers: &Headers, id: Option<&'a str>, configured: &'a [String]) -> Self {
        let posting = headers.all("List-Post").filter_map(posting_address).collect();
        Self { configured, id, posting }
    }

    /// Anyone can write `List-Post`, so in a game it counts only where `List-Id` bears it out.
    pub fn is_known(&self, address: &str) -> bool {
        let (local, domain) = parts(address);
        let is_posting = self.posting.iter().any(|posting| posting == address);
        let id_domain = self.id.and_then(|id| id.strip_prefix(local)?.strip_prefix('.'));
        self.configured.iter().any(|list| list == address)
            || id_domain == Some(domain)
            || is_posting && (id_domain.is_some() || self.configured.is_empty())
    }

    pub fn kinship(&self, address: &str) -> Kinship {
        let (local, domain) = parts(address);
        let is_kin = |list: &String| family(parts(list).0).is_some_and(|name| family(local) == Some(name));
        let is_near = |list: &String| is_within(domain, parts(list).1) || is_within(parts(list).1, domain);
        if self.is_known(address) || self.all().any(|list| is_kin(list) && is_near(list)) {
            Kinship::List
        } else if self.all().any(|list| is_kin(list) || is_near(list)) {
            Kinship::Neighbour
        } else {
            Kinship::Stranger
        }
    }

    /// Whether "Ada via NAME", with this address, reads as some list's rewriting.
    pub fn may_be_called(&self, address: &str, name: &str) -> bool {
        name.to_lowercase().replace(' ', "-") == parts(address).0
            || self.kinship(address) == Kinship::List
            || self.id.is_some() && self.posting.iter().any(|posting| posting == address)
    }

    /// Groups.io writes ada@example.org as ada=example.org@ at the list's host.
    pub fn decoded(&self, address: &str) -> Option<String> {
        let (local, host) = parts(address);
        let (name, domain) =
            local.rsplit_once('=').filter(|(name, domain)| !name.is_empty() && domain.contains('.'))?;
        let is_lists = self.id.is_some_and(|id| is_within(id, host))
            || self.all().any(|list| is_within(parts(list).1, host));
        is_lists.then(|| format!("{name}@{domain}"))
    }

    fn all(&self) -> impl Iterator<Item = &String> {
        self.configured.iter().chain(self.posting.iter().filter(|posting| self.is_known(posting)))
    }
}

fn posting_address(list_post: &str) -> Option<String> {
    Some(list_post.split_once("mailto:")?.1.split(['>', '?']).next()?.to_lowercase())
}

fn parts(address: &str) -> (&str, &str) {
    address.rsplit_once('@').unwrap_or((address, ""))
}

fn family(local: &str) -> Option<&str> {
    local.split_once('-').map(|(first, _)| first).filter(|first| first.len() > 2)
}

/// Whether `name` is `domain` or lies below it. A top-level domain holds nothing.
pub fn is_within(name: &str, domain: &str) -> bool {
    name == domain
        || domain.contains('.') && name.strip_suffix(domain).is_some_and(|labels| labels.ends_with('.'))
}
