-- Times are Unix seconds. docs/storage.md says what each table is for.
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
