import PQueue from "p-queue";
import { rateLimitMs, withRetries } from "./retry.js";

/** All runs together, which leaves over half of the 50 updates a minute that Slack allows for results. */
const progressEveryMs = 2500;

/** Every post and edit goes through here, one at a time, so that an old state can never land on a new one. */
export class Outbox {
  private readonly queue = new PQueue({ concurrency: 1 });
  /** The newest progress of each message, in the order of their turns. */
  private readonly waiting = new Map<string, () => Promise<unknown>>();
  private timer?: NodeJS.Timeout;
  private nextTurn = 0;

  /** Sends ahead of all progress, with retries. Progress still waiting for the same message is dropped. */
  send<T>(message: string, call: () => Promise<T>): Promise<T> {
    this.waiting.delete(message);
    return this.queue.add(() => withRetries(call), { priority: 1 });
  }

  /** Sends when its turn comes, unless something newer for the same message has come by then. It may be lost. */
  sendProgress(message: string, call: () => Promise<unknown>): void {
    this.waiting.set(message, call);
    this.schedule();
  }

  async close(): Promise<void> {
    this.waiting.clear();
    clearTimeout(this.timer);
    await this.queue.onIdle();
  }

  private schedule(): void {
    if (this.timer || this.waiting.size === 0) return;
    this.timer = setTimeout(() => void this.queue.add(() => this.takeTurn()), Math.max(this.nextTurn - Date.now(), 0));
  }

  private async takeTurn(): Promise<void> {
    const [next] = this.waiting;
    if (next) {
      this.waiting.delete(next[0]);
      const asked = await next[1]().then(() => undefined, rateLimitMs);
      this.nextTurn = Date.now() + Math.max(asked ?? 0, progressEveryMs);
    }
    this.timer = undefined;
    this.schedule();
  }
}
