//! Which forum or mailbox an address stands for.

use super::{Config, Forum, Publicity};
use crate::mail::Letter;

impl Config {
    pub fn list_addresses(&self) -> Vec<String> {
        self.fora.iter().map(|forum| forum.address.clone()).collect()
    }

    pub fn is_forum(&self, address: &str) -> bool {
        self.fora.iter().any(|forum| forum.address == address)
    }

    /// The public lists that a message names in To or Cc, the home nomic's first.
    pub fn lists_addressed(&self, letter: &Letter) -> Vec<&Forum> {
        let is_named = |forum: &&Forum| {
            forum.publicity == Publicity::Public && letter.addressees.contains(&forum.address)
        };
        let mut lists: Vec<&Forum> = self.lists().filter(is_named).collect();
        lists.sort_by_key(|forum| forum.nomic != self.name);
        lists
    }

    /// The post as Gmail filed it when the mailbox's owner sent it. Gmail checks all mail that comes from outside.
    pub fn is_owners_sent_copy(&self, letter: &Letter, address: &str) -> bool {
        self.is_at_gmail() && address == self.sender() && letter.authentication_results.is_empty()
    }

    /// Whether `[trust]` believes that a message came from an address's domain.
    pub fn is_from(&self, letter: &Letter, address: &str) -> bool {
        let domain = address.rsplit('@').next().unwrap_or_default();
        self.trust.verifier().is_none_or(|verifier| verifier.proves(letter, domain))
    }

    pub fn has_relay(&self) -> bool {
        self.fora.iter().any(|forum| forum.relay)
    }

    /// Where a nomic's reports and announcements go.
    pub fn report_forum(&self, nomic: &str) -> Option<&Forum> {
        let public =
            self.fora.iter().filter(|forum| forum.nomic == nomic && forum.publicity == Publicity::Public);
        public.min_by_key(|forum| !forum.reports)
    }

    /// The relay forum that a message names in its To or Cc.
    pub fn relay_addressed(&self, letter: &Letter) -> Option<&Forum> {
        self.fora.iter().find(|forum| forum.relay && letter.addressees.contains(&forum.address))
    }

    pub fn is_officers_mailbox(&self) -> bool {
        [self.sender(), &self.address].contains(&self.officer.as_str())
    }
}
