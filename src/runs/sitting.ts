import { setMaxListeners } from "node:events";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { CallError, type Model } from "../models/model.js";
import { callsPerItem } from "../simulation/plan.js";
import { Breaker } from "./breaker.js";
import { jobsFor, wantedCalls, type Job } from "./jobs.js";
import type { CallQueue } from "./queue.js";
import type { Run } from "./run.js";
import type { Place } from "./store/draw-store.js";
import type { Store } from "./store/store.js";

export interface Progress {
  /** In calls of the strategy, whether stored or fresh. */
  done: number;
  total: number;
}

export interface Shared {
  store: Store;
  queue: CallQueue;
  /** The draws that any run of this process is waiting for, so that two askers pay once. */
  inFlight: Map<string, Promise<void>>;
}

/** One attempt to fill every slot of a run. */
export class Sitting {
  /** Requests sent, retries included. */
  requests = 0;
  private readonly halt = new AbortController();
  private readonly signal: AbortSignal;
  private readonly breaker = new Breaker();
  private readonly perItem: number;
  private readonly filled: number[];
  private done = 0;

  constructor(
    private readonly shared: Shared,
    private readonly run: Run,
    private readonly models: Model[],
    private readonly onProgress: (progress: Progress) => void,
    signal?: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.halt.signal, ...(signal ? [signal] : [])]);
    setMaxListeners(0, this.signal);
    this.perItem = callsPerItem(run.setup);
    this.filled = run.items.map(() => 0);
  }

  /** Rejects with what stopped the run, once nothing of it is in flight. */
  async complete(): Promise<void> {
    const { draws, runs } = this.shared.store;
    this.onProgress({ done: 0, total: this.perItem * this.run.items.length });
    await this.sitAll([...this.run.items.keys()]);
    // A change of served model shows only in a fresh reply, by when older draws may have been reused.
    const stale = draws.dropStale(this.run.id);
    for (const position of stale) runs.setFinished(this.run.id, position, false);
    await this.sitAll(stale);
    this.signal.throwIfAborted();
  }

  /** A few items at a time: enough to keep the queue full, while memory stays flat and batches take turns. */
  private async sitAll(positions: number[]): Promise<void> {
    const next = positions.values();
    const width = Math.max(...this.models.map((model) => this.shared.queue.concurrency(model)));
    const lane = async (): Promise<void> => {
      for (const position of next) if (!this.signal.aborted) await this.sit({ runId: this.run.id, position });
    };
    await Promise.all(Array.from({ length: width }, () => lane().catch((error: unknown) => this.halt.abort(error))));
  }

  private async sit(place: Place): Promise<void> {
    const { store, inFlight } = this.shared;
    for (;;) {
      await letOthersRun();
      this.signal.throwIfAborted();
      const wanted = wantedCalls(this.run, this.models, place.position, store.draws.of(place));
      if (wanted.length === 0) break;
      const unstored = store.draws.reuse(place, wanted);
      this.advance(place, wanted.length - unstored.length);

      const waits = unstored.flatMap(({ drawId }) => inFlight.get(drawId) ?? []);
      const unasked = unstored.filter(({ drawId }) => !inFlight.has(drawId));
      for (const job of jobsFor(unasked, this.run.setup.seed)) {
        const sent = this.send(place, job)
          .catch((error: unknown) => this.halt.abort(error))
          .finally(() => job.calls.forEach(({ drawId }) => inFlight.delete(drawId)));
        for (const { drawId } of job.calls) inFlight.set(drawId, sent);
        waits.push(sent);
      }
      await Promise.all(waits);
    }
    store.runs.setFinished(place.runId, place.position, true);
    this.advance(place, this.perItem);
  }

  private async send(place: Place, { model, request, calls }: Job): Promise<void> {
    const { store, queue } = this.shared;
    const options = { signal: this.signal, onRequest: () => this.requests++, urgent: this.run.items.length === 1 };
    try {
      const completion = await queue.add(model, request, options);
      store.draws.save(place, calls, model.ref.id, completion);
      this.breaker.succeeded();
      this.advance(place, completion.replies.length);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      await this.breaker.failed(model, error, options);
      store.draws.fail(place, calls, error.message);
      this.advance(place, calls.length);
    }
  }

  /** Calls that find a key or a grade count too, but an item never passes its share. */
  private advance({ position }: Place, calls: number): void {
    const before = this.filled[position] ?? 0;
    const after = Math.min(before + calls, this.perItem);
    if (after === before) return;
    this.filled[position] = after;
    this.done += after - before;
    this.onProgress({ done: this.done, total: this.perItem * this.run.items.length });
  }
}
