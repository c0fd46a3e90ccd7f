-- Times are Unix seconds. docs/developers/architecture.md says what each table is for.
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Every message, exactly as it came.
CREATE TABLE mail (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    class TEXT NOT NULL,
    message_id TEXT NOT NULL,
    address TEXT NOT NULL,
    -- Whether it was authenticated, as judged on arrival.
    proven INTEGER NOT NULL,
    raw BLOB NOT NULL
) STRICT;

CREATE INDEX mail_message_id ON mail (message_id);

-- The inputs. Only `placed` ever changes, when a ruling moves an entry.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    time INTEGER NOT NULL,
    placed INTEGER NOT NULL,
    mail INTEGER,
    body TEXT NOT NULL
) STRICT;

CREATE INDEX journal_placed ON journal (placed);
CREATE INDEX journal_mail ON journal (mail) WHERE mail IS NOT NULL;
CREATE INDEX journal_rulings ON journal (time) WHERE kind = 'ruling';

-- The journal's rulings, by the act or entry that each verdict is about.
CREATE TABLE verdict (
    subject TEXT NOT NULL,
    ruling INTEGER NOT NULL,
    position INTEGER NOT NULL,
    why TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (subject, ruling, position)
) STRICT, WITHOUT ROWID;

-- History as it now stands, in order. A number is never used again, so a reader can tell what is new.
CREATE TABLE step (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    time INTEGER NOT NULL,
    entry INTEGER,
    outcome TEXT NOT NULL,
    body TEXT NOT NULL,
    effects TEXT NOT NULL
) STRICT;

CREATE INDEX step_time ON step (time);
CREATE INDEX step_entry ON step (entry) WHERE entry IS NOT NULL;
CREATE INDEX step_duty ON step (id) WHERE entry IS NULL;
CREATE INDEX step_held ON step (number) WHERE outcome = 'held';

-- The steps that a replay changed or removed, with the entry that caused it.
CREATE TABLE superseded (
    cause INTEGER NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    effects TEXT NOT NULL
) STRICT;

CREATE INDEX superseded_cause ON superseded (cause, id);

-- The present state: the sum of the steps' effects. Values are JSON.
CREATE TABLE state (
    space TEXT NOT NULL,
    holder TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (space, holder, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX state_name ON state (space, name, holder);
CREATE INDEX state_timer ON state (CAST(value AS INTEGER)) WHERE space = 'timer';
CREATE INDEX state_intent ON state (value ->> 'announced') WHERE space = 'intent';

CREATE VIEW asset AS
SELECT holder AS owner, name AS asset, CAST(value AS INTEGER) AS count FROM state WHERE space = 'asset';

CREATE VIEW switch AS
SELECT holder, name AS switch, value ->> '$' AS value FROM state WHERE space = 'switch';

CREATE TABLE code (digest TEXT PRIMARY KEY, source TEXT NOT NULL, declared TEXT NOT NULL) STRICT;

-- What a replay must find again: numbers given out, results of chance, clauses as first read.
CREATE TABLE memo (label TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE publication (
    entry INTEGER PRIMARY KEY,
    report TEXT NOT NULL,
    time INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('awaiting', 'posted', 'revised', 'withheld')),
    -- That of the mail which carries it to a public forum.
    purpose TEXT,
    -- History has since been changed, so it no longer states the game as of its time.
    stale INTEGER NOT NULL DEFAULT 0,
    -- Its week has run out, or it has nothing to ratify.
    settled INTEGER NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;

-- A publication's headings, tables and boards, from which its web page and the digest are drawn.
CREATE TABLE layout (entry INTEGER PRIMARY KEY, blocks TEXT NOT NULL) STRICT;

CREATE INDEX publication_report ON publication (report, time);
CREATE INDEX publication_unsettled ON publication (entry) WHERE NOT settled;

-- How each part of the daemon last fared. Times are Unix seconds.
CREATE TABLE health (
    part TEXT PRIMARY KEY,
    worked INTEGER,
    failing_since INTEGER,
    error TEXT,
    -- When the officer was last told of this failure.
    alerted INTEGER
) STRICT, WITHOUT ROWID;

-- Mail that has been fetched and not yet played. Times are Unix seconds.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    arrived INTEGER NOT NULL,
    source TEXT NOT NULL,
    raw BLOB NOT NULL
) STRICT;

-- The SHA-256 of all mail ever fetched, so that fetching it again is harmless.
CREATE TABLE inbox_seen (digest BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- How far each IMAP folder has been fetched.
CREATE TABLE inbox_cursor (
    folder TEXT PRIMARY KEY,
    uid_validity INTEGER NOT NULL,
    next_uid INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The Maildir files that have been fetched.
CREATE TABLE inbox_file (key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Every message that the daemon has written. Times are Unix seconds.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    message_id TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    bulk INTEGER NOT NULL,
    queued INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('waiting', 'sent', 'set aside', 'discarded')),
    due INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    -- The officer has heard that it was set aside.
    reported INTEGER NOT NULL DEFAULT 0,
    sent INTEGER,
    -- Its own headers, and the rest. Both are dropped once it is sent or discarded.
    head BLOB,
    content INTEGER REFERENCES content
) STRICT;

-- What unsent mail says. A thousand subscribers' copies share one row.
CREATE TABLE content (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

CREATE TRIGGER content_dropped AFTER UPDATE OF content ON outbox BEGIN
    DELETE FROM content WHERE id = old.content AND NOT EXISTS (SELECT 1 FROM outbox WHERE content = old.content);
END;

CREATE INDEX outbox_content ON outbox (content) WHERE content IS NOT NULL;
CREATE INDEX outbox_unsent ON outbox (state, bulk, id) WHERE state != 'sent';
CREATE INDEX outbox_purpose ON outbox (purpose, sent);
CREATE INDEX outbox_sent ON outbox (sent) WHERE sent IS NOT NULL;

-- Who gets which mail. None of this is game state, so no ruling changes it. Times are Unix seconds.
CREATE TABLE subscriber (
    address TEXT PRIMARY KEY,
    -- In List-Unsubscribe, so that leaving needs no other proof.
    token TEXT NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

CREATE TABLE subscription (
    address TEXT NOT NULL REFERENCES subscriber ON DELETE CASCADE,
    -- A report's name, or 'digest'.
    topic TEXT NOT NULL,
    PRIMARY KEY (address, topic)
) STRICT, WITHOUT ROWID;

CREATE TABLE bounce (
    address TEXT NOT NULL REFERENCES subscriber ON DELETE CASCADE,
    -- Of the mail that bounced, in days since 1970.
    day INTEGER NOT NULL,
    PRIMARY KEY (address, day)
) STRICT, WITHOUT ROWID;

-- What players have asked for.
CREATE TABLE preference (
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (person, name)
) STRICT, WITHOUT ROWID;

-- The reminders that have been sent of windows that are still open.
CREATE TABLE reminder (
    closes INTEGER NOT NULL,
    person TEXT NOT NULL,
    what TEXT NOT NULL,
    PRIMARY KEY (closes, person, what)
) STRICT, WITHOUT ROWID;

-- Requests that wait for a reply from `address`.
CREATE TABLE confirmation (
    token TEXT PRIMARY KEY,
    message_id TEXT NOT NULL UNIQUE,
    address TEXT NOT NULL,
    request TEXT NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX confirmation_expiry ON confirmation (expires);

-- The day's replies, counted against the caps.
CREATE TABLE tally (
    day INTEGER NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (day, name)
) STRICT, WITHOUT ROWID;

-- Who is on a relay forum. A player with no row is on it. None of this is game state.
CREATE TABLE member (
    address TEXT PRIMARY KEY,
    -- In List-Unsubscribe, so that leaving needs no other proof.
    token TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL CHECK (state IN ('invited', 'joined', 'left', 'removed'))
) STRICT, WITHOUT ROWID;

-- Unproven posts, which are passed on if they are admitted.
CREATE TABLE unrelayed (mail INTEGER PRIMARY KEY) STRICT;
