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
