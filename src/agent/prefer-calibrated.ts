import type { Calibration } from "../calibration/calibration.js";
import { recipeDifference, recipeOf, type Recipe } from "../calibration/method.js";
import { gradesOf, outOfScope } from "../calibration/scope.js";
import { UserError } from "../common/user-error.js";
import type { Item } from "../items/item.js";
import type { Setup } from "../simulation/setup.js";
import { chooseSetup, type Resources } from "./choose-setup.js";
import { definedOf, mergeWishes, type Wishes } from "./wishes.js";

/** What the team has set as usual is left to it, so that changing a setting takes effect. */
function wishesFor(recipe: Recipe, { usual }: Resources): Wishes {
  const { strategy, models, prompt, scale, levels, students, names, everyName, repeats, skillMap } = recipe;
  return definedOf({
    strategy,
    ensemble: strategy === "ensemble" ? (skillMap ? "skill-mapped" : "averaged") : undefined,
    skillMap: usual.skillMap ? undefined : skillMap?.map((model) => models[model] ?? ""),
    prompt: usual.prompt ? undefined : prompt.name,
    scale: usual.scale ? undefined : scale,
    mix: usual.mix ? undefined : levels.map(({ share }) => share),
    model: models[0],
    repeats: repeats > 1 ? repeats : undefined,
    students,
    names,
    everyName,
  });
}

/**
 * The set-up of the newest calibration for these items, where the user's own words allow it. Otherwise the set-up as
 * asked, with a warning to give before it runs.
 */
export function preferCalibrated(
  wishes: Wishes,
  modelNames: string[],
  resources: Resources,
  items: Item[],
  calibrations: Calibration[],
): { setup: Setup; warning?: string } {
  const asAsked = chooseSetup(wishes, modelNames, resources);
  const relevant = calibrations.filter((own) => {
    const scope = { subject: own.subject, grades: gradesOf(own) };
    return items.some((item) => !outOfScope(scope, item));
  });
  // Only the agent's choice of strategy comes with a reason, and it gives way.
  const own = wishes.reason ? { ...wishes, strategy: undefined, reason: undefined } : wishes;
  for (const { method } of relevant) {
    if (!recipeDifference(method, recipeOf(asAsked))) return { setup: asAsked };
    const calibrated = wishesFor(method, resources);
    try {
      // Merging would drop the calibration's prompt whenever the user names its strategy.
      const merged =
        own.strategy === method.strategy ? { ...calibrated, ...definedOf(own) } : mergeWishes(calibrated, own);
      const setup = chooseSetup(
        { ...merged, reason: "the set-up that your calibration is for" },
        modelNames,
        resources,
      );
      if (!recipeDifference(method, recipeOf(setup))) return { setup };
    } catch (error) {
      // Its model or its prompt is gone.
      if (!(error instanceof UserError)) throw error;
    }
  }
  const [left] = relevant;
  const difference = left && recipeDifference(left.method, recipeOf(asAsked));
  return {
    setup: asAsked,
    warning:
      difference &&
      `This leaves your calibrated set-up, which uses ${difference}, so the result will not be calibrated.`,
  };
}
