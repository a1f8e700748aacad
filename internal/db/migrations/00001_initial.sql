-- Times are Unix seconds. In a column that is NOT NULL, 0 is never.

-- +goose Up
-- The password is a bcrypt hash, or empty for someone who cannot sign in with one.
CREATE TABLE users (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password TEXT NOT NULL DEFAULT ''
) STRICT;

INSERT INTO users (id, name, name_key) VALUES (1, 'owner', 'owner');

-- Only a hash of each secret is kept.
CREATE TABLE credentials (
    id         TEXT PRIMARY KEY,
    hash       BLOB NOT NULL UNIQUE,
    kind       TEXT NOT NULL CHECK (kind IN ('sign-in', 'session', 'api', 'invitation', 'reset')),
    user_id    INTEGER NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER,
    used_at    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE datasets (
    id          TEXT PRIMARY KEY,
    user_id     INTEGER NOT NULL REFERENCES users,
    name        TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    in_lab      INTEGER NOT NULL DEFAULT 0,
    deleted_at  INTEGER,
    genes       INTEGER NOT NULL,
    samples     INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    revision    INTEGER NOT NULL DEFAULT 0,
    design      TEXT NOT NULL
) STRICT;

-- A dataset's files as they were uploaded, its genes as JSON, and its matrix as little-endian
-- doubles, gene after gene. Each is stored in chunks, so that none is ever copied whole.
-- A kind that was replaced stays under its old revision for the runs that were made then.
CREATE TABLE dataset_blobs (
    dataset_id TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
    kind       TEXT NOT NULL CHECK (kind IN ('table', 'samples', 'names', 'truth', 'genes', 'matrix')),
    revision   INTEGER NOT NULL,
    position   INTEGER NOT NULL,
    chunk      INTEGER NOT NULL,
    name       TEXT NOT NULL,
    content    BLOB NOT NULL,
    PRIMARY KEY (dataset_id, kind, revision, position, chunk)
) STRICT;

-- A run keeps the revision and the design that its dataset had when it was queued.
-- is_short is what its estimate said, and turn numbers the runs in the order in which they were started.
CREATE TABLE runs (
    id          TEXT PRIMARY KEY,
    dataset_id  TEXT NOT NULL REFERENCES datasets,
    user_id     INTEGER NOT NULL REFERENCES users,
    parent_id   TEXT REFERENCES runs ON DELETE SET NULL,
    name        TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    in_lab      INTEGER NOT NULL DEFAULT 0,
    deleted_at  INTEGER,
    state       TEXT NOT NULL CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    attempts    INTEGER NOT NULL DEFAULT 0,
    is_short    INTEGER NOT NULL DEFAULT 0,
    turn        INTEGER NOT NULL DEFAULT 0,
    error       TEXT NOT NULL DEFAULT '',
    created_at  INTEGER NOT NULL,
    spec        TEXT NOT NULL,
    summary     TEXT NOT NULL DEFAULT '{}',
    revision    INTEGER NOT NULL,
    design      TEXT NOT NULL
) STRICT;

CREATE INDEX runs_by_dataset ON runs (dataset_id);
CREATE INDEX runs_by_parent ON runs (parent_id);
CREATE INDEX runs_by_state ON runs (state);
CREATE INDEX runs_by_turn ON runs (user_id, turn);

-- The outline is what pages show, as CBOR. The pairs are all that were scored; they come last, so that reading the outline skips them.
CREATE TABLE results (
    run_id  TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    outline BLOB NOT NULL,
    pairs   BLOB
) STRICT;

-- The token is kept so that its maker can copy the link again.
CREATE TABLE shares (
    id         TEXT PRIMARY KEY,
    run_id     TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    token      TEXT NOT NULL UNIQUE,
    view       TEXT NOT NULL,
    comments   INTEGER NOT NULL,
    data       INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    used_at    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX shares_by_run ON shares (run_id);

-- Genes go by their IDs, so that a comment still fits a network that was learned again. One on
-- a gene has no source, and one on the network no target either. A guest's has a name in place of a user.
CREATE TABLE comments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id     TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    source     TEXT NOT NULL,
    target     TEXT NOT NULL,
    lag        INTEGER NOT NULL,
    user_id    INTEGER REFERENCES users,
    guest      TEXT NOT NULL,
    text       TEXT NOT NULL,
    mark       TEXT NOT NULL,
    reference  TEXT NOT NULL,
    inherited  INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX comments_by_run ON comments (run_id);

CREATE TABLE slides (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position REAL NOT NULL,
    caption  TEXT NOT NULL,
    view     TEXT NOT NULL
) STRICT;

CREATE INDEX slides_by_run ON slides (run_id);

-- An edge list that a user compares networks with, as it was uploaded.
CREATE TABLE reference_networks (
    id      TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    name    TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;
