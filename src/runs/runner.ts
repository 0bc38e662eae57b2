import { setImmediate as letOthersRun } from "node:timers/promises";
import { UserError } from "../common/user-error.js";
import type { Model, OnPreparing } from "../models/model.js";
import type { ModelSource } from "../models/open-models.js";
import type { Draw } from "../simulation/calls.js";
import { callsPerItem } from "../simulation/plan.js";
import { wantedCalls } from "./jobs.js";
import type { CallQueue } from "./queue.js";
import { newRunId, type Plan, type Run } from "./run.js";
import { Sitting, type Progress, type Shared } from "./sitting.js";
import type { Store } from "./store/store.js";

export type { OnPreparing, Progress };

/** A run that would make more calls than this needs a yes first. */
export const callsBeforeAsking = 1000;

export interface RunOptions {
  /** An earlier run's id resumes it. */
  id?: string;
  onProgress?: (progress: Progress) => void;
  /** Its reason should be a `UserError`, which becomes the outcome's `stopped`. */
  signal?: AbortSignal;
}

export interface Outcome {
  run: Run;
  /** Sent by this attempt, retries included. */
  requests: number;
  /** Why the run ended early. What it had gathered is stored. */
  stopped?: UserError;
}

export class Runner {
  private readonly shared: Shared;

  constructor(
    readonly store: Store,
    queue: CallQueue,
    private readonly source: ModelSource,
  ) {
    this.shared = { store, queue, inFlight: new Map() };
  }

  /** The models that are set, by name. Fetches a local one at first use. */
  async modelNames(onPreparing: OnPreparing): Promise<string[]> {
    return (await this.source(onPreparing)).map(({ ref }) => ref.name);
  }

  /** How many calls the plan would make, leaving out those whose replies are stored. */
  async callsNeeded(plan: Plan): Promise<number> {
    const models = await this.modelsOf(plan);
    let needed = 0;
    for (const position of plan.items.keys()) {
      await letOthersRun();
      const draws: Draw[] = [];
      for (;;) {
        const wanted = wantedCalls(plan, models, position, draws);
        const stored = wanted.flatMap((call) => {
          const reply = this.store.draws.reusable(call.drawId)?.reply;
          return reply ? { ...call, reply } : [];
        });
        const finding = wanted.some(({ role }) => role.kind === "key" || role.kind === "grade");
        const unstored = wanted.length - stored.length;
        if (unstored > 0) needed += unstored + (finding ? callsPerItem(plan.setup) : 0);
        if (unstored > 0 || !finding) break;
        draws.push(...stored);
      }
    }
    return needed;
  }

  async run(plan: Plan, { id = newRunId(), onProgress = () => undefined, signal }: RunOptions = {}): Promise<Outcome> {
    const models = await this.modelsOf(plan);
    const run = { ...plan, id, createdAt: Date.now(), models: models.map(({ ref }) => ref) };
    this.store.runs.save(run);
    const sitting = new Sitting(this.shared, run, models, onProgress, signal);
    try {
      await sitting.complete();
      return { run, requests: sitting.requests };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { run, requests: sitting.requests, stopped: error };
    }
  }

  private async modelsOf({ setup }: Plan): Promise<Model[]> {
    const models = await this.source(() => undefined);
    return setup.models.map((name) => {
      const model = models.find(({ ref }) => ref.name === name);
      if (model) return model;
      throw new UserError("no_model", `${name} is no longer among the models in ITEMPILOT_MODEL. Ask again.`);
    });
  }
}
