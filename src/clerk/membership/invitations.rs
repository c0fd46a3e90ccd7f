//! Invitations to join the game.

use super::members::Members;
use crate::clerk::correspondence::{Mailer, Welcome};
use crate::post::Draft;
use crate::store::Purpose;
use crate::store::members::Membership;
use anyhow::{Context, Result, ensure};
use serde_json::json;

owner!(Invitations { books, config, game, templates, mailer: Mailer, members: Members, welcome: Welcome });

impl Invitations<'_> {
    /// Queues an invitation to each address. One who plays already gets eir welcome with it.
    pub fn invite(&self, addresses: &[String], note: Option<&str>) -> Result<()> {
        self.books.write(|| {
            ensure!(
                !self.game.is_office()?,
                "this game keeps only an office, so the nomic's own Registrar welcomes players"
            );
            ensure!(!self.config.shadow, "only the officer gets mail while nomicd.toml has `shadow = true`");
            let forum = self
                .mailer
                .main_forum()?
                .context("there is no public forum to invite anyone to; run `nomicd setup`")?;
            for address in addresses {
                let is_own = *address == self.config.address || self.config.is_forum(address);
                ensure!(
                    !is_own || *address == self.config.officer,
                    "{address} is one of the game's own addresses"
                );
                if forum.relay && self.members.membership(address)? != Some(Membership::Joined) {
                    self.members.set_membership(address, Membership::Invited)?;
                }
                let welcome =
                    self.game.person_at(address)?.map(|player| self.welcome.welcome(&player)).transpose()?;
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
                self.mailer.send(draft, &Purpose::Invitation, self.books.mail_date()?)?;
            }
            Ok(())
        })
    }
}
