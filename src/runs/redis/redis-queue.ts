import { UserError } from "../../common/user-error.js";
import { CallError, type Completion, type Model, type ModelRequest } from "../../models/model.js";
import type { CallQueue, JobOptions } from "../queue.js";
import { Turns } from "../turns.js";
import type { Dispatch, DispatchOptions } from "./dispatch.js";
import type { Result } from "./lockers.js";

/** Behind each call in flight, one job waits in Redis, so that no worker waits for its next. The rest wait here. */
const jobsPerPlace = 2;
/** Open connections would keep a command from ending. */
const idleMs = 200;

/** The way to one endpoint's workers. */
interface Route {
  turns: Turns;
  places: number;
  jobs: number;
  dispatch?: Promise<Dispatch>;
  idle?: NodeJS.Timeout;
}

/** Leaves calls to `itempilot worker` processes. Loads Bull, and is connected, only while it has jobs. */
export class RedisQueue implements CallQueue {
  private readonly routes = new Map<string, Route>();
  private readonly options: DispatchOptions;

  constructor(url: string, warn: (message: string) => void, patienceMs = 30_000) {
    this.options = { url, warn, patienceMs };
  }

  concurrency(model: Model): number {
    return this.routeTo(model).places;
  }

  async add(model: Model, request: ModelRequest, options: JobOptions): Promise<Completion> {
    const route = this.routeTo(model);
    const { id, urgent, signal } = options;
    const order = { model: { id: model.ref.id, name: model.ref.name }, request };
    route.jobs++;
    clearTimeout(route.idle);
    try {
      return await route.turns.take(model, options, async () => {
        const dispatch = await (route.dispatch ??= this.open(route, model.ref.host));
        signal.throwIfAborted();
        return dispatch.send(id, order, urgent, signal, (result) => accept(result, model, options));
      });
    } finally {
      if (--route.jobs === 0) route.idle = setTimeout(() => void this.close(route), idleMs);
    }
  }

  private routeTo({ ref: { host } }: Model): Route {
    const route = this.routes.get(host) ?? { turns: new Turns(1), places: 1, jobs: 0 };
    this.routes.set(host, route);
    return route;
  }

  private async open(route: Route, host: string): Promise<Dispatch> {
    const { Dispatch } = await import("./dispatch.js");
    return new Dispatch(this.options, host, (places) => {
      route.places = places;
      route.turns.resize(places * jobsPerPlace);
    });
  }

  private async close(route: Route): Promise<void> {
    const { dispatch } = route;
    route.dispatch = undefined;
    await (await dispatch)?.close();
  }
}

function accept(result: Result, model: Model, { onRequest, commit }: JobOptions): Completion {
  for (let sent = 0; sent < result.requests; sent++) onRequest();
  if ("failed" in result) throw new CallError(result.failed, result.message);
  if ("stopped" in result) throw new UserError(result.stopped, result.message);
  model.limitChoices?.(result.maxChoices);
  commit(result.completion);
  return result.completion;
}
