import type { Resources } from "../agent/choose-setup.js";
import { modelSource } from "../models/open-models.js";
import type { DrawChart } from "../reports/charts/draw.js";
import { InProcessQueue } from "../runs/queue.js";
import { Runner } from "../runs/runner.js";
import type { AskAbove } from "../runs/size.js";
import { Store } from "../runs/store/store.js";
import { readSettings, type Settings } from "./settings.js";
import { readTeamConfig } from "./team-config.js";

export interface Parts {
  settings: Settings;
  resources: Resources;
  askAbove: AskAbove;
  runner: Runner;
  draw: DrawChart;
}

/** Wires the parts together from the settings. Loads no model and no canvas until one is needed. */
export function assemble(warn: (message: string) => void): Parts {
  const settings = readSettings();
  const { library, prices, thresholds, askAbove, ...usual } = readTeamConfig(settings.ITEMPILOT_HOME);
  const source = modelSource({
    baseUrl: settings.ITEMPILOT_BASE_URL,
    apiKey: settings.ITEMPILOT_API_KEY,
    names: settings.models,
    directory: settings.modelFolder,
  });
  const runner = new Runner(
    new Store(settings.ITEMPILOT_HOME),
    new InProcessQueue(settings.ITEMPILOT_CONCURRENCY),
    source,
    prices,
  );
  const draw: DrawChart = async (spec) => {
    const { chartDrawer } = await import("../reports/charts/draw.js");
    return chartDrawer(settings.QUICKCHART_URL, () =>
      warn("QuickChart gave no chart, so it was drawn here. Check QUICKCHART_URL."),
    )(spec);
  };
  return { settings, resources: { library, usual, thresholds }, askAbove, runner, draw };
}
