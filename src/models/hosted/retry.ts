import { setTimeout as sleep } from "node:timers/promises";
import { CallError } from "../model.js";

const tries = 5;
/** For a rate limit, which is no fault but a wait; and while other calls get through, which shows bad luck. */
const patientTries = 10;
export const longestWaitMs = 120_000;

/** Rejects with the signal's own reason. */
export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** The one retry policy: waits as long as the endpoint asks, or else doubles from a quarter of a second, with jitter. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  signal: AbortSignal,
  othersGetThrough: () => boolean,
): Promise<T> {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof CallError) || error.kind !== "unavailable") throw error;
      const limited = error.status === 429;
      const ms = error.retryAfterMs ?? Math.min(125 * 2 ** tried, limited ? 30_000 : 2000) * (0.5 + Math.random());
      if (tried >= (limited || othersGetThrough() ? patientTries : tries) || ms > longestWaitMs) throw error;
      await wait(ms, signal);
    }
  }
}
