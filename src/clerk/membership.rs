//! Who is on a relay forum, and invitations to join the game.

use super::Clerk;
use crate::game::PERSON;
use crate::mail::Letter;
use crate::post::Draft;
use crate::store::Purpose;
use crate::store::members::{self, Membership};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
pub struct Member {
    pub address: String,
    pub player: Option<String>,
    pub state: Membership,
}

impl Clerk {
    pub fn has_relay(&self) -> bool {
        self.config.fora.iter().any(|forum| forum.relay)
    }

    /// One address for each member: a player's oldest.
    pub fn members(&self) -> Result<Vec<Member>> {
        let mut addresses = Vec::new();
        for person in self.game.members(PERSON)? {
            addresses.extend(self.game.addresses_of(&person)?.into_iter().next());
        }
        for address in members::addresses(&self.store)?.into_iter().chain([self.config.officer.clone()]) {
            let is_new = self.game.person_at(&address)?.is_none() && !addresses.contains(&address);
            addresses.extend(is_new.then_some(address));
        }
        let member = |address: String| {
            let state = self.membership(&address)?.unwrap_or(Membership::Joined);
            Ok(Member { player: self.game.person_at(&address)?, address, state })
        };
        addresses.into_iter().map(member).collect()
    }

    pub(super) fn recipients(&self) -> Result<Vec<String>> {
        let members = self.members()?.into_iter().filter(|member| member.state == Membership::Joined);
        Ok(members.map(|member| member.address).collect())
    }

    /// An address and the others of its player.
    fn kin(&self, address: &str) -> Result<Vec<String>> {
        self.game
            .person_at(address)?
            .map_or(Ok(vec![address.into()]), |person| self.game.addresses_of(&person))
    }

    fn membership(&self, address: &str) -> Result<Option<Membership>> {
        let recorded =
            self.kin(address)?.iter().find_map(|address| members::get(&self.store, address).transpose());
        let is_known = address == self.config.officer || self.game.person_at(address)?.is_some();
        Ok(recorded.transpose()?.or(is_known.then_some(Membership::Joined)))
    }

    pub(super) fn set_membership(&self, address: &str, state: Membership) -> Result<()> {
        self.kin(address)?.iter().try_for_each(|address| members::set(&self.store, address, state))
    }

    pub(super) fn may_post(&self, address: &str) -> Result<bool> {
        Ok(self.membership(address)?.is_some_and(|state| state != Membership::Removed))
    }

    /// Only someone who read an invitation knows its Message-ID, until eir answer is passed on.
    pub(super) fn accepts_invitation(&self, letter: &Letter, address: &str) -> Result<bool> {
        Ok(self
            .answered_by(letter)?
            .is_some_and(|mail| mail.purpose == Purpose::Invitation && mail.recipient == address)
            && self.membership(address)? == Some(Membership::Invited))
    }

    /// Stops the posts to a member. False if e was getting none.
    pub(super) fn leave_forum(&self, address: &str) -> Result<bool> {
        let is_member = self.has_relay() && self.membership(address)? == Some(Membership::Joined);
        if is_member {
            self.set_membership(address, Membership::Left)?;
        }
        Ok(is_member)
    }

    pub fn remove_member(&self, address: &str) -> Result<()> {
        self.write(|| {
            ensure!(
                self.has_relay() && self.may_post(address)?,
                "{address} is not a member; see `nomicd members`"
            );
            self.set_membership(address, Membership::Removed)
        })
    }

    /// Queues an invitation to each address. One who plays already gets eir welcome with it.
    pub fn invite(&self, addresses: &[String], note: Option<&str>) -> Result<()> {
        self.write(|| {
            ensure!(
                !self.game.is_office()?,
                "this game keeps only an office, so the nomic's own Registrar welcomes players"
            );
            ensure!(!self.config.shadow, "only the officer gets mail while nomicd.toml has `shadow = true`");
            let forum = self
                .main_forum()?
                .context("there is no public forum to invite anyone to; run `nomicd setup`")?;
            for address in addresses {
                let is_own = *address == self.config.address || self.list_addresses.contains(address);
                ensure!(
                    !is_own || *address == self.config.officer,
                    "{address} is one of the game's own addresses"
                );
                if forum.relay && self.membership(address)? != Some(Membership::Joined) {
                    self.set_membership(address, Membership::Invited)?;
                }
                let welcome =
                    self.game.person_at(address)?.map(|player| self.welcome(&player)).transpose()?;
                let context = json!({
                    "game": self.config.name, "forum": forum.address, "relay": forum.relay, "note": note,
                    "officer": self.config.officer, "address": self.config.address, "welcome": welcome,
                });
                let draft = Draft {
                    to: address.clone(),
                    subject: format!("Come and play {}", self.config.name),
                    body: self.templates.render("invitation.txt", context)?,
                    headers: vec![("Reply-To".into(), forum.address.clone())],
                    ..Draft::default()
                };
                self.send(draft, &Purpose::Invitation, self.mail_date()?)?;
            }
            Ok(())
        })
    }
}
