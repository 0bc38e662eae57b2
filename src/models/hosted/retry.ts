import { setTimeout as sleep } from "node:timers/promises";
import { CallError } from "../model.js";

const tries = 5;
/** A rate limit is no fault, only a wait, so it gets more patience. */
const rateLimitedTries = 10;
const longestWaitMs = 120_000;

/** The one retry policy: waits as long as the endpoint asks, or else doubles from a quarter of a second, with jitter. */
export async function withRetries<T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof CallError) || error.kind !== "unavailable") throw error;
      const wait = error.retryAfterMs ?? Math.min(125 * 2 ** tried, 30_000) * (0.5 + Math.random());
      if (tried >= (error.status === 429 ? rateLimitedTries : tries) || wait > longestWaitMs) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}
