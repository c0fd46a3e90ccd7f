//! Who is on a relay forum.

use crate::clerk::correspondence::Threads;
use crate::game::PERSON;
use crate::mail::Letter;
use crate::store::Purpose;
use crate::store::members::{self, Membership};
use anyhow::{Result, ensure};
use serde::Serialize;

#[derive(Serialize)]
pub struct Member {
    pub address: String,
    pub player: Option<String>,
    pub state: Membership,
}

owner!(Members { books, config, store, game, threads: Threads });

impl Members<'_> {
    /// One address for each member: a player's oldest.
    pub fn members(&self) -> Result<Vec<Member>> {
        let mut addresses = Vec::new();
        for person in self.game.members(PERSON)? {
            addresses.extend(self.game.addresses_of(&person)?.into_iter().next());
        }
        for address in members::addresses(self.store)?.into_iter().chain([self.config.officer.clone()]) {
            let is_new = self.game.person_at(&address)?.is_none() && !addresses.contains(&address);
            addresses.extend(is_new.then_some(address));
        }
        let member = |address: String| {
            let state = self.membership(&address)?.unwrap_or(Membership::Joined);
            Ok(Member { player: self.game.person_at(&address)?, address, state })
        };
        addresses.into_iter().map(member).collect()
    }

    pub fn recipients(&self) -> Result<Vec<String>> {
        let members = self.members()?.into_iter().filter(|member| member.state == Membership::Joined);
        Ok(members.map(|member| member.address).collect())
    }

    /// An address and the others of its player.
    fn kin(&self, address: &str) -> Result<Vec<String>> {
        self.game
            .person_at(address)?
            .map_or(Ok(vec![address.into()]), |person| self.game.addresses_of(&person))
    }

    pub fn membership(&self, address: &str) -> Result<Option<Membership>> {
        let recorded =
            self.kin(address)?.iter().find_map(|address| members::get(self.store, address).transpose());
        let is_known = address == self.config.officer || self.game.person_at(address)?.is_some();
        Ok(recorded.transpose()?.or(is_known.then_some(Membership::Joined)))
    }

    pub fn set_membership(&self, address: &str, state: Membership) -> Result<()> {
        self.kin(address)?.iter().try_for_each(|address| members::set(self.store, address, state))
    }

    pub fn may_post(&self, address: &str) -> Result<bool> {
        Ok(self.membership(address)?.is_some_and(|state| state != Membership::Removed))
    }

    /// Only someone who read an invitation knows its Message-ID, until eir answer is passed on.
    pub fn accepts_invitation(&self, letter: &Letter, address: &str) -> Result<bool> {
        Ok(self
            .threads
            .answered_by(letter)?
            .is_some_and(|mail| mail.purpose == Purpose::Invitation && mail.recipient == address)
            && self.membership(address)? == Some(Membership::Invited))
    }

    /// Stops the posts to a member. False if e was getting none.
    pub fn leave_forum(&self, address: &str) -> Result<bool> {
        let is_member = self.config.has_relay() && self.membership(address)? == Some(Membership::Joined);
        if is_member {
            self.set_membership(address, Membership::Left)?;
        }
        Ok(is_member)
    }

    pub fn remove_member(&self, address: &str) -> Result<()> {
        self.books.write(|| {
            ensure!(
                self.config.has_relay() && self.may_post(address)?,
                "{address} is not a member; see `nomicd members`"
            );
            self.set_membership(address, Membership::Removed)
        })
    }
}
