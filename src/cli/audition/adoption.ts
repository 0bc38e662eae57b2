import { basename, join, resolve } from "node:path";
import { chooseSetup, type Resources } from "../../agent/choose-setup.js";
import type { Adoption, SkillMap } from "../../reports/audition/audition.js";
import type { Take } from "../../reports/audition/take.js";
import { toPercent } from "../../reports/percent.js";
import type { Setup } from "../../simulation/setup.js";
import type { Parts } from "../parts.js";
import { isPromptPath } from "../run-flags.js";
import type { Settings } from "../settings.js";

/** The chosen model goes first, where it serves a classroom. The rest stay, for an ensemble. */
function envFor(model: string, modelNames: string[], { models, ITEMPILOT_BASE_URL }: Settings): Adoption["env"] {
  // A local model's name is not its address, and its path must work from any folder.
  const addresses = models.map((address) =>
    ITEMPILOT_BASE_URL || address.startsWith("hf:") ? address : resolve(address),
  );
  const chosen = addresses[modelNames.indexOf(model)];
  return chosen === undefined ? {} : { ITEMPILOT_MODEL: [...new Set([chosen, ...addresses])].join() };
}

function copyFor({ prompt, setup }: Take, home: string): Adoption["copy"] {
  if (!isPromptPath(prompt)) return null;
  const file = /\.(?:md|txt)$/.test(prompt) ? basename(prompt) : `${setup.prompt.name}.md`;
  const [from, to] = [resolve(prompt), join(home, "prompts", file)];
  return from === to ? null : { from, to };
}

/** Where the set-up that the config alone would give differs from the one auditioned. */
function flagsFor(
  { strategy, scale, students, names, prompt, models }: Setup,
  usual: Adoption["config"],
  resources: Resources,
): string[] {
  const library = { ...resources.library, prompts: { ...resources.library.prompts, [prompt.name]: prompt } };
  const configured = { ...resources, library, usual };
  const ownScale = chooseSetup({ strategy }, models, configured).scale;
  const plain = chooseSetup({ strategy, scale }, models, configured);
  return [
    strategy === "classroom" ? [] : ["--strategy", strategy],
    scale === ownScale ? [] : ["--scale", scale],
    students === plain.students ? [] : ["--students", String(students)],
    plain.names && !names ? ["--no-names"] : [],
  ].flat();
}

/** The settings under which `estimate` runs as the choice was auditioned. */
export function adoptionOf(
  chosen: Take,
  skillMap: SkillMap | null,
  modelNames: string[],
  { settings, resources }: Parts,
): Adoption {
  const { setup } = chosen;
  const config = {
    prompt: setup.prompt.name,
    scale: setup.scale,
    mix: setup.levels.map(({ share }) => toPercent(share)),
    ...(skillMap?.prompt === chosen.prompt && { skillMap: skillMap.levels.map(({ model }) => model) }),
  };
  return {
    env: envFor(chosen.model, modelNames, settings),
    configPath: join(settings.ITEMPILOT_HOME, "config.json"),
    config,
    copy: copyFor(chosen, settings.ITEMPILOT_HOME),
    flags: flagsFor(setup, config, resources),
  };
}
