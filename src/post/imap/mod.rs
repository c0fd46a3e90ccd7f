//! Fetches from IMAP folders. A folder's cursor moves only over mail that is in the spool.

mod folder;
mod messages;
mod response;
mod session;
mod stub;

use super::Clock;
use super::incoming::{BATCH_BYTES, BATCH_MESSAGES};
use super::spool::{Bookmark, Cursor, Spool, Spooled};
use crate::config::{Config, Imap};
use crate::mail;
use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use folder::{Direction, Folder};
use messages::{Listed, Wanted};
use session::{Refused, Session};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;
use tokio::time::Instant;

/// More messages left out than this are the server's fault, not theirs.
const MOST_LEFT_OUT: usize = 5;
/// How many withheld messages are named one by one.
const MOST_NAMED: usize = 10;
/// Servers may drop a client that idles for 30 minutes (RFC 2177).
const LONGEST_IDLE: Duration = Duration::from_secs(25 * 60);
/// Paces a server that drops every IDLE at once.
const SHORTEST_SESSION: Duration = Duration::from_secs(5);

/// A folder, its UIDVALIDITY and a UID.
type Place = (String, u32, u32);

pub struct Reader {
    config: Imap,
    game_folder: PathBuf,
    since: DateTime<Utc>,
    /// The fora whose posts are also sought in the sent folder.
    own_fora: Vec<String>,
    session: Option<Session>,
    /// What is spooled beyond a cursor that waits at an unreadable message.
    ahead: BTreeSet<Place>,
}

/// The messages that the server lists and does not hand over, each with the reason.
type Withheld = BTreeMap<Place, String>;

/// A message for which nothing came. It may have broken the connection, so the next sweep goes round it.
struct LeftOut {
    place: Place,
    why: String,
}

impl fmt::Display for Reader {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "IMAP at {}", self.config.server)
    }
}

impl Reader {
    pub fn new(imap: &Imap, config: &Config, since: DateTime<Utc>) -> Self {
        // Gmail drops the list's copy of one's own post, so the officer's are only among eir sent mail.
        let own_fora = config
            .fora
            .iter()
            .filter(|_| config.is_officers_mailbox())
            .map(|forum| forum.address.clone())
            .collect();
        let game_folder = config.folder.clone();
        Self { config: imap.clone(), game_folder, since, own_fora, session: None, ahead: BTreeSet::new() }
    }

    pub async fn fetch(&mut self, spool: &impl Spool, clock: Clock) -> Result<Vec<String>> {
        let (mut withheld, mut left_out) = (Withheld::new(), 0);
        loop {
            let (mut session, reused) = match self.session.take() {
                Some(session) => (session, true),
                None => (Session::open(&self.config, &self.game_folder).await?, false),
            };
            match self.sweep(&mut session, &mut withheld, spool, clock).await {
                Ok(None) => {
                    self.session = Some(session);
                    return Ok(names(&withheld));
                }
                Ok(Some(LeftOut { place, why })) if left_out < MOST_LEFT_OUT => {
                    withheld.insert(place, why);
                    left_out += 1;
                }
                Ok(Some(one)) => bail!("the server lists mail that it does not hand over: {}", one.why),
                // The connection may have died while it was idle.
                Err(error) if reused => {
                    tracing::debug!("{self}: {error:#}")
                }
                Err(error) => return Err(error),
            }
        }
    }

    async fn folders(&self, session: &mut Session) -> Result<Vec<Folder>> {
        if !self.config.folders.is_empty() {
            return Ok(self.config.folders.iter().map(|name| session.folder(name)).collect());
        }
        let mut folders = session.special_folders().await?;
        folders.retain(|folder| folder.direction == Direction::Received || !self.own_fora.is_empty());
        folders.insert(0, session.folder("INBOX"));
        Ok(folders)
    }

    /// Reads every folder, or stops at a message that the server leaves out.
    async fn sweep(
        &mut self,
        session: &mut Session,
        withheld: &mut Withheld,
        spool: &impl Spool,
        clock: Clock,
    ) -> Result<Option<LeftOut>> {
        // The first folder is read last, so that it stays open for IDLE.
        for folder in self.folders(session).await?.iter().rev() {
            if let Some(left_out) = self.read_folder(session, folder, withheld, spool, clock).await? {
                return Ok(Some(left_out));
            }
        }
        Ok(None)
    }

    async fn read_folder(
        &mut self,
        session: &mut Session,
        folder: &Folder,
        withheld: &mut Withheld,
        spool: &impl Spool,
        clock: Clock,
    ) -> Result<Option<LeftOut>> {
        let state = session.examine(&folder.name).await?;
        let uid_validity = state.uid_validity;
        let key = format!("{} {} {}", self.config.server.host, self.config.login.user, folder.name);
        // A folder restored from a backup may keep its UIDVALIDITY and lose its later UIDs.
        let cursor = spool.cursor(&key)?.filter(|cursor| {
            cursor.uid_validity == uid_validity && state.next_uid.is_none_or(|next| next >= cursor.next_uid)
        });
        let first = cursor.map_or(1, |cursor| cursor.next_uid);
        if state.messages == 0 || state.next_uid == Some(first) {
            return Ok(None);
        }
        let addressees = (folder.direction == Direction::Sent).then_some(self.own_fora.as_slice());
        let mut listed = session.list(&Wanted { first, since: self.since, addressees }).await?;
        // Old mail is searched once. After that the cursor keeps to what was found, since an index may lag.
        let searched = state.next_uid.filter(|_| cursor.is_none()).unwrap_or(first);
        let mut end = listed.last().map_or(first, |last| last.uid.saturating_add(1)).max(searched);
        let place = |uid: u32| (folder.name.clone(), uid_validity, uid);
        if let Some(stuck) = listed.iter().find(|one| withheld.contains_key(&place(one.uid))) {
            end = stuck.uid;
        }
        listed.retain(|one| {
            let is_dealt_with =
                self.ahead.contains(&place(one.uid)) || withheld.contains_key(&place(one.uid));
            one.arrived.is_none_or(|time| time >= self.since) && !is_dealt_with
        });

        let mut rest = listed.as_slice();
        loop {
            let batch = next_batch(&mut rest);
            let (mut bodies, error) = session.bodies(batch).await;
            let (mut mail, mut fetched, mut missing) = (Vec::new(), Vec::new(), None);
            for one in batch {
                match bodies.remove(&one.uid).filter(|raw| !raw.is_empty() || one.size == 0) {
                    Some(raw) if !stub::is_stub(&raw) => {
                        if folder.direction == Direction::Received || self.is_to_a_forum(&raw) {
                            let arrived = one.arrived.map_or(clock.now(), |time| time.min(clock.now()));
                            mail.push(Spooled {
                                raw,
                                arrived,
                                source: format!("{}, UID {}", folder.name, one.uid),
                            });
                        }
                        fetched.push(one.uid);
                        continue;
                    }
                    Some(_) => _ = withheld.insert(place(one.uid), stub::WHY.into()),
                    None => missing = missing.or(Some(one.uid)),
                }
                end = end.min(one.uid);
            }
            let next_uid = rest.first().map_or(end, |one| one.uid.min(end));
            spool.keep(&mail, Bookmark::Folder(&key, Cursor { uid_validity, next_uid }))?;
            self.ahead.extend(fetched.into_iter().filter(|uid| *uid > end).map(place));
            match (missing, error) {
                (Some(uid), error) => {
                    let why = error.map_or("the server left it out".into(), |error| error.to_string());
                    return Ok(Some(LeftOut { place: place(uid), why }));
                }
                (None, Some(error)) => return Err(error),
                (None, None) if rest.is_empty() => return Ok(None),
                (None, None) => {}
            }
        }
    }

    /// The server's search also matches part of a longer address. It is believed if the headers cannot be read.
    fn is_to_a_forum(&self, raw: &[u8]) -> bool {
        let Ok(letter) = mail::open_headers(raw, &[]) else { return true };
        letter.addressees.iter().any(|address| self.own_fora.contains(address))
    }

    pub async fn wait(&mut self, longest: Duration) {
        let (longest, began) = (longest.min(self.config.poll).min(LONGEST_IDLE), Instant::now());
        let pause = match &mut self.session {
            Some(session) if session.stirred => return,
            Some(session) if session.can_idle => match session.idle(longest).await {
                Ok(()) => return,
                Err(error) if error.is::<Refused>() => {
                    tracing::warn!("IDLE was refused, so the inbox will be polled: {error}");
                    session.can_idle = false;
                    longest
                }
                Err(error) => {
                    tracing::info!("{self}: {error:#}; connecting again");
                    self.session = None;
                    longest.min(SHORTEST_SESSION)
                }
            },
            _ => longest,
        };
        tokio::time::sleep_until(began + pause).await;
    }

    pub async fn probe(&self) -> Result<String> {
        let mut session = Session::open(&self.config, &self.game_folder).await?;
        let mut folders = Vec::new();
        for folder in self.folders(&mut session).await? {
            let (name, messages) = (&folder.name, session.examine(&folder.name).await?.messages);
            folders.push(match folder.direction {
                Direction::Received => format!("{name} ({messages})"),
                Direction::Sent => format!("{name} (posts to the fora only)"),
            });
        }
        let manner = match session.can_idle {
            true => "with IDLE".into(),
            false => format!("every {} s", self.config.poll.as_secs()),
        };
        Ok(format!("{self}: logged in as {}; reads {} {manner}", self.config.login.user, folders.join(", ")))
    }
}

fn names(withheld: &Withheld) -> Vec<String> {
    let named = withheld
        .iter()
        .take(MOST_NAMED)
        .map(|((folder, _, uid), why)| format!("{folder}, UID {uid} ({why})"));
    let others = (withheld.len() > MOST_NAMED).then(|| format!("and {} more", withheld.len() - MOST_NAMED));
    named.chain(others).collect()
}

fn next_batch<'a>(rest: &mut &'a [Listed]) -> &'a [Listed] {
    let mut bytes = 0;
    let fits = |one: &&Listed| {
        let room = bytes < BATCH_BYTES;
        bytes += one.size;
        room
    };
    let count = rest.iter().take(BATCH_MESSAGES).take_while(fits).count();
    rest.split_off(..count).unwrap_or_default()
}
