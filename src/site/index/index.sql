-- What the site was last written from. It can be deleted at any time. Times are Unix seconds.
CREATE TABLE IF NOT EXISTS fact (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- `number` is the game's own. `digest` shows whether the game still has that step. `message` is the entry of a public post.
CREATE TABLE IF NOT EXISTS step (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    time INTEGER NOT NULL,
    public INTEGER NOT NULL,
    digest TEXT NOT NULL,
    message INTEGER
) STRICT;

CREATE INDEX IF NOT EXISTS step_message ON step (message) WHERE message IS NOT NULL;
CREATE INDEX IF NOT EXISTS step_time ON step (time);
-- A loaded table gives thousands of steps one time.
CREATE INDEX IF NOT EXISTS step_id ON step (time, id);

-- The public steps in each holder's history, counted from 0.
CREATE TABLE IF NOT EXISTS mention (
    subject TEXT NOT NULL,
    place INTEGER NOT NULL,
    step INTEGER NOT NULL,
    PRIMARY KEY (subject, place)
) STRICT, WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS mention_step ON mention (step);

-- The steps that changed each asset, family, membership, intent and switch that is not private.
CREATE TABLE IF NOT EXISTS change (
    holder TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    step INTEGER NOT NULL,
    actor TEXT,
    is_set INTEGER NOT NULL,
    PRIMARY KEY (holder, name, step)
) STRICT, WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS change_step ON change (step);
CREATE INDEX IF NOT EXISTS change_name ON change (name, step);

-- The rows from which each holder's switches are worked out. An empty holder or name stands for any.
CREATE TABLE IF NOT EXISTS source (
    holder TEXT NOT NULL,
    name TEXT NOT NULL,
    reader TEXT NOT NULL,
    PRIMARY KEY (holder, name, reader)
) STRICT, WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS source_reader ON source (reader);

CREATE TABLE IF NOT EXISTS week (start INTEGER PRIMARY KEY, acts INTEGER NOT NULL) STRICT;

-- Published reports. Only one that is not `settled` can change without a replay.
CREATE TABLE IF NOT EXISTS issue (
    entry INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    listing TEXT
) STRICT;

CREATE INDEX IF NOT EXISTS issue_time ON issue (time);
CREATE INDEX IF NOT EXISTS issue_unsettled ON issue (entry) WHERE NOT settled;

-- The files that we wrote, which are the only ones that we ever remove.
CREATE TABLE IF NOT EXISTS page (path TEXT PRIMARY KEY, abandoned INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS page_abandoned ON page (path) WHERE abandoned;

-- How lists name each holder that is of a kind. `born` is the first step of its history. Only one that is searched has a `text`.
CREATE TABLE IF NOT EXISTS card (
    holder TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    born INTEGER NOT NULL,
    card TEXT NOT NULL,
    text TEXT
) STRICT;

CREATE INDEX IF NOT EXISTS card_kind ON card (kind, born, holder);
CREATE INDEX IF NOT EXISTS card_searched ON card (holder) WHERE text IS NOT NULL;

-- The names in each holder's switches, of which some may be no holder's yet. `role` is a switch, or one of cards.rs.
CREATE TABLE IF NOT EXISTS tie (
    holder TEXT NOT NULL,
    role TEXT NOT NULL,
    target TEXT NOT NULL,
    born INTEGER NOT NULL,
    PRIMARY KEY (holder, role, target)
) STRICT, WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS tie_target ON tie (target, role, born);

-- The public steps with chance in them that a replay changed. `number` is the game's own for a superseded step.
CREATE TABLE IF NOT EXISTS former_draw (number INTEGER PRIMARY KEY, cause INTEGER NOT NULL, step TEXT NOT NULL) STRICT;

-- Each seed that a public draw or roll has used: its commitment, or its round of the beacon.
CREATE TABLE IF NOT EXISTS seed (name TEXT PRIMARY KEY, revealed INTEGER NOT NULL, round INTEGER) STRICT, WITHOUT ROWID;

-- The first published report to give each digest.
CREATE TABLE IF NOT EXISTS pledge (digest TEXT PRIMARY KEY, issue INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- The daemon's own rulings have no listing.
CREATE TABLE IF NOT EXISTS ruling (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, listing TEXT) STRICT;

CREATE INDEX IF NOT EXISTS ruling_listed ON ruling (time) WHERE listing IS NOT NULL;
