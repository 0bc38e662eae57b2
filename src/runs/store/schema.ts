/**
 * Each entry takes the store from one version to the next; `PRAGMA user_version` counts those applied. A released entry
 * is never edited. The JSON in the columns is part of the format: a change to its shape needs an entry too.
 */
export const migrations = [
  `
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL,
    conversation TEXT NOT NULL,
    setup TEXT NOT NULL,
    models TEXT NOT NULL,
    problems TEXT NOT NULL
  );
  CREATE INDEX runs_by_conversation ON runs (conversation, created_at);

  CREATE TABLE run_items (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    item TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (run_id, position)
  );

  -- Raw replies. Tokens are a request's, shared evenly among its replies.
  CREATE TABLE draws (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    model_id TEXT NOT NULL,
    served TEXT NOT NULL,
    reply TEXT NOT NULL,
    input_tokens REAL NOT NULL,
    output_tokens REAL NOT NULL,
    UNIQUE (id, served)
  );

  -- What each model last called itself. Only draws served under that name are reused.
  CREATE TABLE served_models (model_id TEXT PRIMARY KEY, served TEXT NOT NULL);

  -- The slots of a run's plan that are filled, by a draw or by a failure.
  CREATE TABLE slots (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    slot TEXT NOT NULL,
    role TEXT NOT NULL,
    model INTEGER NOT NULL,
    draw INTEGER REFERENCES draws,
    reused INTEGER NOT NULL,
    failure TEXT,
    PRIMARY KEY (run_id, position, slot)
  ) WITHOUT ROWID;

  -- Each figure as it was first given. Rows are never changed.
  CREATE TABLE predictions (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    percent_correct REAL NOT NULL,
    band TEXT NOT NULL,
    calibration TEXT,
    PRIMARY KEY (run_id, position)
  );

  -- What the bot has been asked. An open request belongs to the process that holds its lease.
  CREATE TABLE requests (
    key TEXT PRIMARY KEY,
    user TEXT NOT NULL,
    conversation TEXT NOT NULL,
    thread TEXT NOT NULL,
    follows TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    open INTEGER NOT NULL,
    stopped INTEGER NOT NULL,
    holder TEXT NOT NULL,
    lease_ends INTEGER NOT NULL
  );
  CREATE INDEX requests_by_thread ON requests (conversation, thread);
  CREATE INDEX requests_by_user ON requests (user);
  CREATE INDEX open_requests ON requests (lease_ends) WHERE open;

  CREATE TABLE preferences (conversation TEXT PRIMARY KEY, chosen TEXT NOT NULL);
  `,
];
