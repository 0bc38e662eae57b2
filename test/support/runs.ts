import { onTestFinished } from "vitest";
import { chooseSetup } from "../../src/agent/choose-setup.js";
import { modelSource } from "../../src/models/open-models.js";
import { buildReport } from "../../src/reports/build-report.js";
import { InProcessQueue } from "../../src/runs/queue.js";
import { Runner } from "../../src/runs/runner.js";
import { Store } from "../../src/runs/store/store.js";
import { libraryWith } from "../../src/simulation/library.js";
import { thresholdsSchema } from "../../src/simulation/setup.js";
import { temporaryFolder } from "./cli.js";

export const resources = { library: libraryWith(), usual: {}, thresholds: thresholdsSchema.parse({}) };

export const setupFor = (wishes = {}, models = ["scripted"]) => chooseSetup(wishes, models, resources);

/** A real runner, queue and store in this process, on the given endpoint. */
export function runnerOn(
  endpoint,
  {
    models = ["scripted"],
    concurrency = 8,
    home = temporaryFolder(),
    prices = {},
    budgets = {},
    queue = new InProcessQueue(concurrency),
  } = {},
) {
  const store = new Store(home);
  onTestFinished(() => store.close());
  const source = modelSource({ baseUrl: endpoint.url, names: models, directory: home });
  const runner = new Runner(store, queue, source, prices, budgets);
  const plan = (items, wishes = {}, conversation = "test") => ({
    conversation,
    items,
    problems: [],
    setup: setupFor(wishes, models),
  });

  async function estimate(items, wishes = {}, { conversation = "test", ...options } = {}) {
    const outcome = await runner.run(plan(items, wishes, conversation), options);
    return { ...(await buildReport(runner, outcome)), stopped: outcome.stopped };
  }
  return { runner, plan, estimate, home };
}
