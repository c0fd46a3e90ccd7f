//! A mailbox that gets more than the daemon's mail: the officer's own, or a relay forum's.

use crate::clerk::correspondence::{Threads, private};
use crate::mail::{Letter, Origin};
use crate::store::Purpose;
use crate::store::outbox::Outgoing;
use anyhow::Result;

owner!(SharedMailbox { config, game, threads: Threads });

impl SharedMailbox<'_> {
    /// Whether mail in the inbox that came by no list is meant for the daemon.
    pub fn is_meant_for_daemon(&self, letter: &Letter) -> Result<bool> {
        let config = self.config;
        let returned = match &letter.origin {
            Origin::Bounce { returned, .. } => self.threads.first_own(returned)?,
            _ => None,
        };
        // The officer's own copy of a report is eir mail, and so are the answers to it.
        let is_daemons =
            |mail: Outgoing| !self.config.is_officers_mailbox() || !self.config.is_forum(&mail.recipient);
        if self.threads.answered_by(letter)?.into_iter().chain(returned).any(is_daemons) {
            return Ok(true);
        }
        if config.address == config.officer {
            let author = letter.author.as_ref().map_or("", |author| &author.address);
            let is_known = author == config.officer || self.game.person_at(author)?.is_some();
            return Ok(private::is_only_commands(letter, is_known));
        }
        Ok(config.sender() == config.address && !self.config.has_relay()
            || letter.recipients.contains(&config.address))
    }

    /// A host does not check mail from a mailbox to itself. But only its owner has seen the mail that this answers.
    pub fn is_officers_reply(&self, letter: &Letter, address: &str) -> Result<bool> {
        let is_own =
            self.config.is_officers_mailbox() && address == self.config.officer && letter.list_id.is_none();
        let is_checked = self.config.trust.verifier().is_some_and(|verifier| verifier.has_checked(letter));
        let is_eirs = |mail: &Outgoing| {
            is_own && !is_checked && mail.recipient == address && !matches!(mail.purpose, Purpose::Shadow(_))
        };
        self.threads
            .answered_by(letter)?
            .filter(is_eirs)
            .map_or(Ok(false), |mail| self.threads.has_secret_of(&mail, letter))
    }

    /// The officer's other mail is neither stored nor answered.
    pub fn is_personal(&self, letter: &Letter) -> Result<bool> {
        Ok(self.config.is_officers_mailbox()
            && (letter.list_id.is_some() || !self.is_meant_for_daemon(letter)?))
    }
}
