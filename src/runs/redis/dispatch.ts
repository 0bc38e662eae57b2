import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { messageOf, UserError } from "../../common/user-error.js";
import { JobLine } from "./bull.js";
import { connect, noRedis } from "./connection.js";
import { Lockers, resultSchema, type Order, type Result } from "./lockers.js";
import { Roll } from "./roll.js";

const patrolMs = 1000;
/** In patrols. A restart that is over sooner is not worth a word. */
const warnAfter = 3;

export interface DispatchOptions {
  url: string;
  /** How long Redis, or every worker, may be away before runs are stopped. */
  patienceMs: number;
  warn: (message: string) => void;
}

interface Waiting {
  order: Order;
  urgent: boolean;
  queued?: boolean;
  resolve: (result: Result) => void;
  reject: (error: Error) => void;
}

/**
 * Sees jobs through to the workers of one endpoint. Redis is trusted with nothing: each second, every job that is still
 * wanted is put there again, which changes nothing unless it was lost.
 */
export class Dispatch {
  private readonly redis: Redis;
  private readonly lockers: Lockers;
  private readonly line: JobLine;
  private readonly listening: Promise<void>;
  private readonly timer: NodeJS.Timeout;
  private readonly waiting = new Map<string, Waiting>();
  private patrolling = false;
  private patrolsAmiss = 0;
  private trouble?: UserError;

  constructor(
    private readonly options: DispatchOptions,
    private readonly host: string,
    private readonly onCapacity: (calls: number) => void,
  ) {
    this.redis = connect(options.url).on("error", (error) => this.redisFailed(error));
    this.lockers = new Lockers(this.redis);
    this.line = new JobLine(options.url, this.redis, host);
    this.listening = this.line.onFinished((id, said) => {
      const result = this.waiting.has(id) && resultSchema.safeParse(said).data;
      if (result) this.waiting.get(id)?.resolve(result);
    });
    this.timer = setInterval(() => this.tick(), patrolMs);
    void this.patrol();
  }

  /** The job stays in Redis until `use` has returned. */
  async send<T>(
    id: string,
    order: Order,
    urgent: boolean,
    signal: AbortSignal,
    use: (result: Result) => T,
  ): Promise<T> {
    const stop = (): void => this.waiting.get(id)?.reject(signal.reason as Error);
    signal.addEventListener("abort", stop);
    try {
      return use(
        await new Promise<Result>((resolve, reject) => {
          this.waiting.set(id, { order, urgent, resolve, reject });
          this.listening.then(() => this.offer(id)).catch((error: unknown) => this.redisFailed(error));
        }),
      );
    } finally {
      signal.removeEventListener("abort", stop);
      this.waiting.delete(id);
      this.lockers.empty(id).catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    // Lets the last lockers be emptied.
    await Promise.race([this.redis.ping().catch(() => undefined), sleep(1000, undefined, { ref: false })]);
    this.line.disconnect();
    this.redis.disconnect();
  }

  private async offer(id: string): Promise<void> {
    const job = this.waiting.get(id);
    if (!job) return;
    const result = await this.lockers.keep(id, job.order);
    // A result that is there at the first look was asked for by an earlier process.
    if (result) job.resolve(job.queued ? result : { ...result, requests: 0 });
    job.queued = true;
    if (!result && this.waiting.has(id)) await this.line.add(id, job.urgent);
  }

  private tick(): void {
    const { url, patienceMs, warn } = this.options;
    const trouble = (): UserError => this.trouble ?? noRedis(url, "no answer");
    if (++this.patrolsAmiss === warnAfter) warn(`${trouble().message} Waiting up to ${patienceMs / 1000} s.`);
    if (this.patrolsAmiss * patrolMs > patienceMs) for (const { reject } of this.waiting.values()) reject(trouble());
    if (!this.patrolling) void this.patrol();
  }

  private async patrol(): Promise<void> {
    this.patrolling = true;
    try {
      const workers = (await new Roll(this.redis).present()).filter(({ host }) => host === this.host);
      await this.listening;
      if (workers.length) this.onCapacity(workers.reduce((calls, { concurrency }) => calls + concurrency, 0));
      await Promise.all([...this.waiting.keys()].map((id) => this.offer(id)));
      this.trouble = workers.length ? undefined : noWorker(this.host);
      if (workers.length) this.patrolsAmiss = 0;
    } catch (error) {
      this.redisFailed(error);
    } finally {
      this.patrolling = false;
    }
  }

  private redisFailed(error: unknown): void {
    this.trouble = noRedis(this.options.url, messageOf(error) || "no connection");
  }
}

function noWorker(host: string): UserError {
  return new UserError(
    "no_worker",
    `REDIS_URL is set, but no worker is running for the model at ${host}. Start "itempilot worker" with the same REDIS_URL and ITEMPILOT_BASE_URL, or unset REDIS_URL.`,
  );
}
