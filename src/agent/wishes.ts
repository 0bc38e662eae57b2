import type { StrategyName } from "../simulation/setup.js";

/** What a user has said outright about a run, by flag, in words or in the config file. The rest is chosen for them. */
export interface Wishes {
  strategy?: StrategyName;
  ensemble?: "averaged" | "skill-mapped";
  /** For each level, lowest first, its model's name. */
  skillMap?: string[];
  students?: number;
  /** For every item, over its own. */
  grade?: number;
  seed?: number;
  names?: boolean;
  everyName?: boolean;
  review?: boolean;
  settledKeys?: string[];
  firstPosition?: number;
  baseline?: boolean;
  repeats?: number;
  prompt?: string;
  scale?: string;
  /** A mix's name, or a weight for each level. */
  mix?: string | number[];
  /** One of the models that are set, in place of the first. */
  model?: string;
  /** Why the strategy was chosen, when it was not the user who chose it. */
  reason?: string;
}

/** The later wins. A change of strategy drops what belonged to the old one. */
export function mergeWishes(earlier: Wishes, later: Wishes): Wishes {
  const said = Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined)) as Wishes;
  const { strategy, ensemble, prompt, repeats, reason, ...general } = earlier;
  const switches = said.strategy !== undefined || said.prompt !== undefined || said.ensemble !== undefined;
  return { ...(switches ? general : earlier), ...said };
}
