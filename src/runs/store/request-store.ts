import { randomUUID } from "node:crypto";
import type { Database } from "./database.js";

/** A holder renews well within this. Another process takes over once it has passed. */
export const leaseMs = 6000;

export interface StoredRequest<State> {
  key: string;
  thread: string;
  state: State;
}

interface Row {
  key: string;
  thread: string;
  state: string;
}

/** Requests that must be answered once, even if the process that accepted them dies. `State` is the caller's JSON. */
export class RequestStore<State> {
  private readonly holder = randomUUID();

  constructor(private readonly db: Database) {}

  /** Stores a request and takes its lease. False when the key has been seen before. */
  claim({ key, thread, state }: StoredRequest<State>): boolean {
    const values = [key, thread, Date.now(), JSON.stringify(state), this.holder, Date.now() + leaseMs];
    return this.db.run("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?, 1, ?, ?)", ...values) === 1;
  }

  /** False when another process has taken the request over. */
  update({ key, state }: StoredRequest<State>, open: boolean): boolean {
    const values = [JSON.stringify(state), Number(open), key, this.holder];
    return this.db.run("UPDATE requests SET state = ?, open = ? WHERE key = ? AND holder = ?", ...values) === 1;
  }

  /** Extends this process's leases, takes over those that have run out, and returns the keys of all that it holds. */
  renew(): string[] {
    const now = Date.now();
    const sql = "UPDATE requests SET holder = ?, lease_ends = ? WHERE open AND (holder = ? OR lease_ends < ?)";
    this.db.run(sql, this.holder, now + leaseMs, this.holder, now);
    const held = this.db.all<Row>("SELECT key FROM requests WHERE open AND holder = ? ORDER BY rowid", this.holder);
    return held.map(({ key }) => key);
  }

  /** Lets the next process take over at once. */
  release(): void {
    this.db.run("UPDATE requests SET lease_ends = 0 WHERE open AND holder = ?", this.holder);
  }

  find(key: string): StoredRequest<State> | undefined {
    return this.select("key = ?", key)[0];
  }

  /** Oldest first. */
  inThread(thread: string): StoredRequest<State>[] {
    return this.select("thread = ?", thread);
  }

  private select(condition: string, value: string): StoredRequest<State>[] {
    return this.db
      .all<Row>(`SELECT key, thread, state FROM requests WHERE ${condition} ORDER BY rowid`, value)
      .map(({ key, thread, state }) => ({ key, thread, state: JSON.parse(state) as State }));
  }
}
