import type PQueue from "p-queue";

/**
 * Runs a task in its turn. The signal takes it out of the line at once; but once begun, it keeps its place until it
 * has ended, which p-queue's own `signal` would not let it.
 */
export async function inTurn<T>(queue: PQueue, task: () => Promise<T>, signal: AbortSignal, priority = 0): Promise<T> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const leave = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", leave, { once: true });
    void queue.add(
      async () => {
        signal.removeEventListener("abort", leave);
        if (!signal.aborted) await task().then(resolve, reject);
      },
      { priority },
    );
  });
}
