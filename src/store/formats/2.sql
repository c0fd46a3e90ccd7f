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
