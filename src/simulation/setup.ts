import type { Prompt } from "./prompts.js";

export const maxStudents = 1000;
export const maxRepeats = 10;

export type StrategyName = "classroom" | "ensemble" | "direct";

export interface Level {
  name: string;
  description?: string;
  /** Of the class, from 0 to 1. */
  share: number;
}

/** All that decides a run's model calls, besides its items. It is stored with the run, prompt text included. */
export interface Setup {
  strategy: StrategyName;
  /** Why this strategy, as the end of a sentence: "as you asked". */
  reason: string;
  prompt: Prompt;
  scale: string;
  /** Lowest first. */
  levels: Level[];
  students: number;
  names: boolean;
  /** How many times a direct estimate is asked for. */
  repeats: number;
  /** The models' names as set. A call names its model by position here. */
  models: string[];
  /** For a skill-mapped ensemble, each level's model. */
  skillMap?: number[];
  seed: number;
  /** Whether calls beyond the strategy's own may be made, to find a missing key or grade. */
  review: boolean;
  /** Whether each model also solves each item as an expert: the knowledge baseline. */
  baseline: boolean;
  /** What a reader of the results must know about this set-up. */
  warnings: string[];
}
