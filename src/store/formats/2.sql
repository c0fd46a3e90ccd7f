-- Others than its recipient have seen a reply to it, so its Message-ID is secret no longer.
ALTER TABLE outbox ADD COLUMN exposed INTEGER NOT NULL DEFAULT 0;
-- A second secret, in the text of a request. It is dropped once others have seen it.
ALTER TABLE outbox ADD COLUMN token TEXT;
CREATE INDEX outbox_token ON outbox (token) WHERE token IS NOT NULL;
UPDATE outbox SET token = confirmation.token FROM confirmation WHERE confirmation.message_id = outbox.message_id;

-- What became of each mail to a list.
CREATE TABLE posting (
    mail INTEGER PRIMARY KEY REFERENCES outbox,
    list TEXT NOT NULL,
    -- When the list's copy came back.
    returned INTEGER,
    fault TEXT CHECK (fault IN ('held', 'bounced', 'overdue'))
) STRICT;

CREATE INDEX posting_list ON posting (list, returned);

-- Posts that came straight from their authors, while the list's copy is awaited.
CREATE TABLE direct (mail INTEGER PRIMARY KEY) STRICT;

-- Format 1 kept the copies that came back, though it made nothing of them.
INSERT INTO posting (mail, list, returned)
SELECT id, recipient, returned FROM (
    SELECT id, recipient, purpose, (
        SELECT min(max(time, sent)) FROM mail WHERE mail.message_id = outbox.message_id AND class = 'own'
        AND instr(lower(CAST(substr(raw, 1, 100000) AS TEXT)), char(10) || 'list-id:')
    ) AS returned
    FROM outbox WHERE purpose LIKE 'report:%' AND NOT bulk
    -- The officer's own copy of a report.
    AND NOT EXISTS (SELECT 1 FROM mail WHERE mail.message_id = outbox.message_id AND class = 'public')
) WHERE returned IS NOT NULL OR purpose IN (SELECT purpose FROM publication WHERE NOT settled);

-- Words that a step had typed in play, such as an order's value, as they were first read.
CREATE TABLE glossary (
    step TEXT NOT NULL,
    words TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (step, words)
) STRICT, WITHOUT ROWID;

-- Format 1 told a fault in a contract's code only by how the step's reason began.
UPDATE step SET body = json_set(body, '$.fault', substr(body ->> 'reason', 32))
WHERE outcome = 'held' AND body ->> 'reason' GLOB 'a contract''s code is at fault: *';

-- The open intents, under each thing by which an objection may name one.
CREATE TABLE intent_label (label TEXT NOT NULL, intent INTEGER NOT NULL, PRIMARY KEY (label, intent)) STRICT, WITHOUT ROWID;
CREATE INDEX intent_label_intent ON intent_label (intent);

-- What each sender and contract has used of its budget, on the last day that it used any.
CREATE TABLE spent (account TEXT PRIMARY KEY, day INTEGER NOT NULL, cost TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Format 1 had no budgets, and its history must stand.
INSERT INTO memo
SELECT 'unbudgeted', json_object('entry', (SELECT max(id) FROM journal), 'clock', strftime('%Y-%m-%dT%H:%M:%SZ', value, 'unixepoch'))
FROM meta WHERE name = 'clock';

-- Why it cannot be played, and so waits for the officer.
ALTER TABLE inbox ADD COLUMN set_aside TEXT;

-- Mail goes in the order of `outbox::Rank`.
ALTER TABLE outbox ADD COLUMN rank INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET rank = 3 WHERE bulk AND state != 'sent';
DROP INDEX outbox_unsent;
CREATE INDEX outbox_unsent ON outbox (state, rank, id) WHERE state != 'sent';
CREATE INDEX outbox_waiting ON outbox (recipient) WHERE state = 'waiting';

CREATE INDEX publication_time ON publication (time);
