import PQueue from "p-queue";
import type { CallOptions, Completion, Model, ModelRequest } from "../models/model.js";

export interface JobOptions extends CallOptions {
  /** Urgent jobs overtake all others that are waiting. */
  urgent: boolean;
}

/** Carries model calls out. It stores nothing: the runner commits each result. */
export interface CallQueue {
  /** How many calls to this model are in flight at most. */
  concurrency(model: Model): number;
  /** Settles as `Model.complete` does. */
  add(model: Model, request: ModelRequest, options: JobOptions): Promise<Completion>;
}

export class InProcessQueue implements CallQueue {
  private readonly queues = new Map<number, PQueue>();

  constructor(private readonly limit: number) {}

  concurrency(model: Model): number {
    return Math.min(this.limit, model.concurrency ?? Infinity);
  }

  add(model: Model, request: ModelRequest, { urgent, ...options }: JobOptions): Promise<Completion> {
    // Models with the same limit share one queue: local ones share the processor, and hosted ones the endpoint.
    const concurrency = this.concurrency(model);
    const queue = this.queues.get(concurrency) ?? new PQueue({ concurrency });
    this.queues.set(concurrency, queue);
    return queue.add(
      async () => {
        options.signal.throwIfAborted();
        return model.complete(request, options);
      },
      { priority: Number(urgent) },
    );
  }
}
