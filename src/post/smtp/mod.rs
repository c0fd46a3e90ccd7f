//! Hands mail to an SMTP server, and says whose fault a failure is.

mod refusal;
mod session;
mod seven_bit;

pub use refusal::is_bad_mailbox;

use super::courier::Failure;
use crate::config::Smtp;
use anyhow::{Error, Result, anyhow};
use lettre::Address;
use refusal::Cause;
use session::{Reply, Session};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Sender {
    config: Smtp,
    game_folder: PathBuf,
    from: String,
    session: Option<Session>,
}

impl Sender {
    pub fn new(config: &Smtp, game_folder: &Path, from: &str) -> Self {
        Self { config: config.clone(), game_folder: game_folder.into(), from: from.into(), session: None }
    }

    fn name(&self) -> String {
        format!("SMTP at {}", self.config.server)
    }

    pub async fn send(&mut self, to: &str, raw: &[u8]) -> Result<(), Failure> {
        to.parse::<Address>().map_err(|_| Failure::Never(format!("{to:?} is not a mail address")))?;
        let begun = self.begin(to, raw, self.config.reply_timeout).await;
        let mut session = begun.map_err(|error| self.blame_sender(error))?;
        let outcome = self.hand_over(&mut session, to, raw).await;
        let is_reusable = match outcome {
            Ok(()) => true,
            Err(Failure::Later(_) | Failure::Never(_)) => session.ask("RSET").await.is_ok(),
            Err(Failure::Server(_) | Failure::Cut(_)) => false,
        };
        self.session = is_reusable.then_some(session);
        outcome
    }

    /// A session in which the server has accepted the sender.
    async fn begin(&mut self, to: &str, raw: &[u8], patience: Duration) -> Result<Session> {
        if let Some(mut kept) = self.session.take()
            && kept.name_sender(&self.from, to, raw).await.is_ok()
        {
            return Ok(kept);
        }
        let mut fresh = Session::open(&self.config, &self.game_folder, &self.from, patience).await?;
        fresh.name_sender(&self.from, to, raw).await?;
        Ok(fresh)
    }

    async fn hand_over(&self, session: &mut Session, to: &str, raw: &[u8]) -> Result<(), Failure> {
        if !to.is_ascii() && !session.offers("SMTPUTF8") {
            return Err(Failure::Never("the server cannot carry an address that is not ASCII".into()));
        }
        let fits = raw.is_ascii() || session.offers("8BITMIME");
        let raw = if fits { Cow::Borrowed(raw) } else { seven_bit::convert(raw).into() };
        // Some servers answer a message past their limit by hanging up.
        if let Some(most) = session.largest_message().filter(|most| raw.len() > *most) {
            let size = raw.len();
            return Err(Failure::Never(format!(
                "it is {size} bytes long, and the server takes {most} at most"
            )));
        }
        session.name_recipient(to).await.map_err(|error| self.blame(&error))?;
        session.transfer(&raw).await.map_err(|error| self.blame(&error))
    }

    /// Sorts the failures up to MAIL FROM, when the server has yet to hear of the recipient.
    fn blame_sender(&self, error: Error) -> Failure {
        let error = match error.downcast_ref::<Reply>().map(|reply| (reply.code, refusal::cause(reply))) {
            Some((_, Cause::SendingLimit)) => return self.blame(&error),
            Some((500.., Cause::Server | Cause::Permanent)) => anyhow!(
                "the server refuses mail from {} ({error}); check `address`, and the login under [outbox]",
                self.from
            ),
            _ => error,
        };
        Failure::Server(error.context(self.name()))
    }

    fn blame(&self, error: &Error) -> Failure {
        let name = self.name();
        match error.downcast_ref().map(refusal::cause) {
            Some(Cause::SendingLimit) => Failure::Server(anyhow!(
                "{name}: the account has reached a sending limit ({error}); all mail waits until it lifts. \
                 If this recurs, lower `per_hour` under [outbox]"
            )),
            Some(Cause::Server) => Failure::Server(anyhow!("{name}: {error}")),
            Some(Cause::Passing) => Failure::Later(error.to_string()),
            Some(Cause::Permanent) => Failure::Never(error.to_string()),
            None => Failure::Cut(anyhow!("{name}: {error}")),
        }
    }

    pub async fn hang_up(&mut self) {
        if let Some(mut session) = self.session.take() {
            let _ = tokio::time::timeout(Duration::from_secs(1), session.ask("QUIT")).await;
        }
    }

    /// Goes as far as naming a recipient, and sends nothing. Someone is waiting, so the wait is short.
    pub async fn probe(&mut self, to: &str) -> Result<String> {
        let begun = self.begin(to, &[], self.config.server.timeout).await;
        let mut session = begun.map_err(|error| self.blame_sender(error))?;
        let outcome = session.name_recipient(to).await;
        self.session = Some(session);
        self.hang_up().await;
        outcome.map_err(|said| {
            let name = self.name();
            anyhow!("{name} takes no mail for {to} ({said}); check `officer`, and the login under [outbox]")
        })?;
        Ok(format!("{} takes mail from {} for {to}", self.name(), self.from))
    }
}
