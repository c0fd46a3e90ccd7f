//! Mail to send. It is queued in the transaction that causes it, and sent at least once.

use super::inbox::time;
use super::{Purpose, Store};
use crate::config::Config;
use crate::post::draft::{self, Draft};
use crate::post::reference::{new_message_id, referred, token};
use anyhow::Result;
use chrono::{DateTime, Utc};
use rusqlite::{OptionalExtension, Row};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Outgoing {
    pub id: i64,
    pub message_id: String,
    pub purpose: Purpose,
    pub recipient: String,
    pub subject: String,
    #[serde(skip)]
    pub bulk: bool,
    /// It goes before all other mail.
    #[serde(skip)]
    pub is_urgent: bool,
    pub queued: DateTime<Utc>,
    pub attempts: u32,
    pub error: Option<String>,
    /// Others than its recipient may know its Message-ID.
    #[serde(skip)]
    pub exposed: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Unsent {
    Waiting,
    SetAside,
}

/// Mail goes in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rank {
    /// Someone is waiting for it.
    Reply,
    Notice,
    List,
    Bulk,
}

/// So that one player's many posts keep nobody else waiting.
const REPLIES_AHEAD: u32 = 3;

/// All of a message that follows its own headers, as it is stored.
#[derive(Clone, Copy)]
pub struct Content(i64);

/// An address, and the further headers of its copy.
pub type Addressee = (String, Vec<(String, String)>);

const COLUMNS: &str =
    "id, message_id, purpose, recipient, subject, queued, attempts, error, bulk, exposed, rank = 0";

fn outgoing(row: &Row) -> rusqlite::Result<Outgoing> {
    Ok(Outgoing {
        id: row.get(0)?,
        message_id: row.get(1)?,
        purpose: row.get(2)?,
        recipient: row.get(3)?,
        subject: row.get(4)?,
        queued: time(row.get(5)?),
        attempts: row.get(6)?,
        error: row.get(7)?,
        bulk: row.get(8)?,
        exposed: row.get(9)?,
        is_urgent: row.get(10)?,
    })
}

/// Queues a draft and returns its Message-ID, without angle brackets. Nobody can guess that id, so a
/// reply that names it comes from someone who saw the mail. A draft to an impossible address is set
/// aside: it must not undo the act that caused it.
pub fn queue(
    store: &Store,
    config: &Config,
    draft: &Draft,
    purpose: &Purpose,
    now: DateTime<Utc>,
) -> Result<String> {
    queue_copy(store, config, draft, keep_content(store, &draft::content(draft, &token()?)?)?, purpose, now)
}

pub fn queue_copies(
    store: &Store,
    config: &Config,
    draft: &Draft,
    readers: Vec<Addressee>,
    purpose: &Purpose,
    now: DateTime<Utc>,
) -> Result<()> {
    if readers.is_empty() {
        return Ok(());
    }
    let content = keep_content(store, &draft::content(draft, &token()?)?)?;
    for (to, headers) in readers {
        let (subject, in_reply_to) = (draft.subject.clone(), draft.in_reply_to.clone());
        let copy = Draft { to, subject, in_reply_to, headers, bulk: true, ..Draft::default() };
        queue_copy(store, config, &copy, content, purpose, now)?;
    }
    Ok(())
}

fn queue_copy(
    store: &Store,
    config: &Config,
    draft: &Draft,
    content: Content,
    purpose: &Purpose,
    now: DateTime<Utc>,
) -> Result<String> {
    let is_for_deputy = || {
        let is_desks = purpose.is_request() || matches!(purpose, Purpose::Notice | Purpose::Alert);
        super::deputies::all(store).map(|all| is_desks && all.iter().any(|deputy| deputy.address == draft.to))
    };
    if config.shadow && draft.to != config.officer && !is_for_deputy()? {
        let subject = format!("Shadow, for {}: {}", draft.to, draft.subject);
        let diverted = Draft { to: config.officer.clone(), subject, headers: Vec::new(), ..draft.clone() };
        return queue_copy(store, config, &diverted, content, &Purpose::Shadow(purpose.clone().into()), now);
    }
    let message_id = new_message_id(config)?;
    let head = draft::head(draft, config, &message_id, now);
    queue_composed(store, draft, &message_id, head, content, purpose, now)?;
    Ok(message_id)
}

/// It is kept until the last mail that has it is sent or discarded.
pub fn keep_content(store: &Store, bytes: &[u8]) -> Result<Content> {
    Ok(Content(store.conn.prepare_cached("INSERT INTO content (bytes) VALUES (?)")?.insert([bytes])?))
}

/// Queues a head and its content, or sets aside the failure to make the head. `draft` gives only the recipient and the subject.
pub fn queue_composed(
    store: &Store,
    draft: &Draft,
    message_id: &str,
    head: Result<Vec<u8>>,
    Content(content): Content,
    purpose: &Purpose,
    now: DateTime<Utc>,
) -> Result<()> {
    let (state, head, error) = match head {
        Ok(head) => ("waiting", Some(head), None),
        Err(error) => ("set aside", None, Some(format!("{error:#}"))),
    };
    let mut insert = store.conn.prepare_cached(
        "INSERT INTO outbox (message_id, purpose, recipient, subject, bulk, queued, state, head, content, error, rank)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let Draft { to, subject, bulk, .. } = draft;
    let rank = rank_of(store, draft, purpose)? as u8;
    insert.execute((
        message_id,
        purpose,
        to,
        subject,
        bulk,
        now.timestamp(),
        state,
        head,
        content,
        error,
        rank,
    ))?;
    Ok(())
}

fn rank_of(store: &Store, draft: &Draft, purpose: &Purpose) -> Result<Rank> {
    let mut beyond = store.conn.prepare_cached(
        "SELECT 1 FROM outbox WHERE recipient = ? AND state = 'waiting' AND rank <= 1 LIMIT 1 OFFSET ?",
    )?;
    Ok(match purpose {
        _ if draft.bulk => Rank::Bulk,
        Purpose::Report(_) | Purpose::Copy(_) | Purpose::Announcement => Rank::List,
        Purpose::Alert => Rank::Reply,
        Purpose::Receipt(_) | Purpose::Answer | Purpose::Confirmation | Purpose::Hint | Purpose::Refusal
            if !beyond.exists((&draft.to, REPLIES_AHEAD - 1))? =>
        {
            Rank::Reply
        }
        _ => Rank::Notice,
    })
}

/// Records a message that the officer sent in the daemon's place.
pub fn note_sent(
    store: &Store,
    message_id: &str,
    purpose: &Purpose,
    to: &str,
    subject: &str,
    sent: DateTime<Utc>,
) -> Result<()> {
    let insert =
        "INSERT OR IGNORE INTO outbox (message_id, purpose, recipient, subject, bulk, queued, state, sent)
                  VALUES (?1, ?2, ?3, ?4, 0, ?5, 'sent', ?5)";
    Ok(store.conn.execute(insert, (message_id, purpose, to, subject, sent.timestamp())).map(drop)?)
}

/// The daemon's own message, by its Message-ID or the reference that stands for it.
pub fn find(store: &Store, message_id: &str) -> Result<Option<Outgoing>> {
    let id = [referred(message_id).unwrap_or(message_id)];
    // All mail is looked up, and little of it is the daemon's own.
    if !store.conn.prepare_cached("SELECT 1 FROM outbox WHERE message_id = ?")?.exists(id)? {
        return Ok(None);
    }
    let mut select =
        store.conn.prepare_cached(&format!("SELECT {COLUMNS} FROM outbox WHERE message_id = ?"))?;
    Ok(select.query_row(id, outgoing).optional()?)
}

pub fn message_id(store: &Store, id: i64) -> Result<String> {
    Ok(store
        .conn
        .prepare_cached("SELECT message_id FROM outbox WHERE id = ?")?
        .query_row([id], |row| row.get(0))?)
}

/// The request that has this token in its text, if that is still secret.
pub fn with_token(store: &Store, token: &str) -> Result<Option<Outgoing>> {
    let mut select = store.conn.prepare_cached(&format!("SELECT {COLUMNS} FROM outbox WHERE token = ?"))?;
    Ok(select.query_row([token], outgoing).optional()?)
}

pub fn set_token(store: &Store, message_id: &str, token: &str) -> Result<()> {
    Ok(store
        .conn
        .prepare_cached("UPDATE outbox SET token = ? WHERE message_id = ?")?
        .execute([token, message_id])
        .map(drop)?)
}

/// Notes that others have seen a Message-ID, its stand-in or a token.
pub fn expose(store: &Store, secret: &str) -> Result<()> {
    let mut update = store.conn.prepare_cached(
        "UPDATE outbox SET exposed = 1, token = nullif(token, ?1) WHERE message_id = ?1 OR token = ?1",
    )?;
    Ok(update.execute([referred(secret).unwrap_or(secret)]).map(drop)?)
}

/// Leaves out mail to a list, which has a posting.
pub fn first_sent(store: &Store, purpose: &Purpose) -> Result<Option<DateTime<Utc>>> {
    let mut select = store.conn.prepare_cached(
        "SELECT min(sent) FROM outbox WHERE purpose = ? AND NOT EXISTS (SELECT 1 FROM posting WHERE mail = outbox.id)",
    )?;
    Ok(select.query_row([purpose], |row| row.get::<_, Option<i64>>(0))?.map(time))
}

/// Each purpose that any mail has had.
pub fn purposes(store: &Store) -> Result<Vec<Purpose>> {
    let mut select = store.conn.prepare("SELECT DISTINCT purpose FROM outbox")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// The next message to try, and its bytes.
pub fn next(store: &Store, now: DateTime<Utc>) -> Result<Option<(Outgoing, Vec<u8>)>> {
    // No retry is put off by a day, so a later one was timed by a wrong clock.
    let mut select = store.conn.prepare_cached(&format!(
        "SELECT {COLUMNS}, head, (SELECT bytes FROM content WHERE id = content) AS bytes
         FROM outbox WHERE state != 'sent' AND state = 'waiting'
         AND due NOT BETWEEN ?1 + 1 AND ?1 + 86400 ORDER BY rank, id LIMIT 1"
    ))?;
    let whole =
        |row: &Row| Ok((outgoing(row)?, [row.get::<_, Vec<u8>>("head")?, row.get("bytes")?].concat()));
    Ok(select.query_row([now.timestamp()], whole).optional()?)
}

pub fn unsent(store: &Store, which: Unsent) -> Result<Vec<Outgoing>> {
    let state = match which {
        Unsent::Waiting => "waiting",
        Unsent::SetAside => "set aside",
    };
    let mut select = store.conn.prepare_cached(&format!(
        "SELECT {COLUMNS} FROM outbox WHERE state != 'sent' AND state = ? ORDER BY id"
    ))?;
    Ok(select.query_map([state], outgoing)?.collect::<Result<_, _>>()?)
}

/// When the earliest message that was put off is due.
pub fn next_retry(store: &Store) -> Result<Option<DateTime<Utc>>> {
    let mut select = store
        .conn
        .prepare_cached("SELECT min(due) FROM outbox WHERE state != 'sent' AND state = 'waiting'")?;
    Ok(select.query_row([], |row| row.get::<_, Option<i64>>(0))?.map(time))
}

/// If `most` messages were sent in the past hour, when there is room for another.
pub fn full_until(store: &Store, most: u32, now: DateTime<Utc>) -> Result<Option<DateTime<Utc>>> {
    let mut select = store.conn.prepare_cached(
        "SELECT sent + 3600 FROM outbox WHERE sent > ?1 - 3600 AND sent <= ?1
         ORDER BY sent DESC LIMIT 1 OFFSET ?2 - 1",
    )?;
    Ok(select.query_row((now.timestamp(), most), |row| row.get(0)).optional()?.map(time))
}

pub fn mark_sent(store: &Store, id: i64, now: DateTime<Utc>) -> Result<()> {
    store.conn.prepare_cached(
        "UPDATE outbox SET state = 'sent', sent = ?, head = NULL, content = NULL, error = NULL WHERE id = ?",
    )?
    .execute([now.timestamp(), id])?;
    Ok(())
}

pub fn put_off(store: &Store, id: i64, until: DateTime<Utc>, error: &str) -> Result<()> {
    store
        .conn
        .prepare_cached("UPDATE outbox SET due = ?, attempts = attempts + 1, error = ? WHERE id = ?")?
        .execute((until.timestamp(), error, id))?;
    Ok(())
}

pub fn set_aside(store: &Store, id: i64, error: &str) -> Result<()> {
    store
        .conn
        .prepare_cached("UPDATE outbox SET state = 'set aside', error = ? WHERE id = ?")?
        .execute((error, id))?;
    Ok(())
}

/// Makes all waiting mail due at once.
pub fn hurry(store: &Store) -> Result<()> {
    store
        .conn
        .execute("UPDATE outbox SET due = 0 WHERE state != 'sent' AND state = 'waiting' AND due > 0", [])?;
    Ok(())
}

/// The mail set aside since the last call.
pub fn take_unreported(store: &Store) -> Result<Vec<Outgoing>> {
    let mut update = store.conn.prepare_cached(&format!(
        "UPDATE outbox SET reported = 1 WHERE state != 'sent' AND state = 'set aside' AND NOT reported
         RETURNING {COLUMNS}"
    ))?;
    Ok(update.query_map([], outgoing)?.collect::<Result<_, _>>()?)
}

/// Queues an unsent message afresh. False if there is none of that id that could be sent.
pub fn retry(store: &Store, id: i64) -> Result<bool> {
    let update = "UPDATE outbox SET state = 'waiting', due = 0, attempts = 0, reported = 0
                  WHERE id = ? AND head IS NOT NULL";
    Ok(store.conn.execute(update, [id])? > 0)
}

/// False if there is no unsent message of that id.
pub fn discard(store: &Store, id: i64) -> Result<bool> {
    let update = "UPDATE outbox SET state = 'discarded', head = NULL, content = NULL
                  WHERE id = ? AND state IN ('waiting', 'set aside')";
    Ok(store.conn.execute(update, [id])? > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queued(drafts: &[(&str, bool)]) -> (Store, Vec<String>) {
        let store = Store::in_memory().unwrap();
        let config = Config::parse(&crate::config::starter("Agora", &[])).unwrap();
        let ids = drafts.iter().map(|&(to, bulk)| {
            queue(
                &store,
                &config,
                &Draft { to: to.into(), bulk, ..Draft::default() },
                &if bulk { Purpose::Copy(vec![1]) } else { Purpose::Receipt(1) },
                time(0),
            )
            .unwrap()
        });
        let ids = ids.collect();
        (store, ids)
    }

    #[test]
    fn receipts_go_before_bulk_and_a_retry_waits_its_turn() {
        let (store, ids) = queued(&[("reader@example.org", true), ("ada@example.org", false)]);
        let next_at = |seconds| next(&store, time(seconds)).unwrap().map(|(mail, _)| mail);
        let receipt = next_at(0).unwrap();
        assert_eq!(receipt.message_id, ids[1]);
        put_off(&store, receipt.id, time(60), "450").unwrap();
        mark_sent(&store, next_at(0).unwrap().id, time(5)).unwrap();
        assert!(next_at(59).is_none());
        assert_eq!(next_at(60).unwrap().message_id, ids[1]);
        assert_eq!(first_sent(&store, &Purpose::Copy(vec![1])).unwrap(), Some(time(5)));
        assert_eq!(first_sent(&store, &Purpose::Receipt(1)).unwrap(), None);
        assert_eq!(find(&store, &ids[0]).unwrap().unwrap().purpose, Purpose::Copy(vec![1]));
    }

    #[test]
    fn copies_share_one_content_until_the_last_has_gone() {
        let (store, _) = queued(&[]);
        let config = Config::parse(&crate::config::starter("Agora", &[])).unwrap();
        let reader = |name: &str| (format!("{name}@example.org"), vec![("X-Reader".into(), name.into())]);
        let draft = Draft { body: "The news.".into(), ..Draft::default() };
        queue_copies(&store, &config, &draft, vec![reader("ada"), reader("bo")], &Purpose::Post, time(0))
            .unwrap();
        let kept =
            || store.conn.query_row("SELECT count(*) FROM content", [], |row| row.get::<_, i64>(0)).unwrap();
        for name in ["ada", "bo"] {
            assert_eq!(kept(), 1);
            let (mail, raw) = next(&store, time(0)).unwrap().unwrap();
            let raw = String::from_utf8(raw).unwrap();
            assert!(
                raw.contains(&format!("X-Reader: {name}\r\n")) && raw.ends_with("\r\n\r\nThe news.\r\n"),
                "{raw}"
            );
            mark_sent(&store, mail.id, time(1)).unwrap();
        }
        assert_eq!(kept(), 0);
    }

    #[test]
    fn an_impossible_address_is_set_aside() {
        let (store, _) = queued(&[("ada at example.org", false)]);
        assert!(next(&store, time(0)).unwrap().is_none());
        assert!(unsent(&store, Unsent::SetAside).unwrap()[0].error.as_ref().unwrap().contains("not a mail"));
    }
}
