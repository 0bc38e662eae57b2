import type { Finding } from "../../items/rules/finding.js";
import type { Setup } from "../../simulation/setup.js";
import type { ItemResult } from "../report.js";

/**
 * The whole sampling interval must lie within this many points of a threshold, or past it. At the default thresholds
 * that asks nothing more of a class of 100, and keeps a small class from flagging an ordinary item by luck.
 */
const slack = 10;

export function isTooEasy({ simulatedPercent, samplingInterval }: ItemResult, { thresholds }: Setup): boolean {
  const [low] = samplingInterval ?? [simulatedPercent];
  return simulatedPercent > thresholds.tooEasyAbove && low > thresholds.tooEasyAbove - slack;
}

function isTooHard({ simulatedPercent, samplingInterval }: ItemResult, { thresholds }: Setup): boolean {
  const high = samplingInterval?.[1] ?? simulatedPercent;
  return simulatedPercent < thresholds.tooHardUnder && high < thresholds.tooHardUnder + slack;
}

/** Decimals are shown only where a whole number would not seem to be past the limit. */
function figure({ simulatedPercent, basis }: ItemResult, limit: number): string {
  const shown = Math.round(simulatedPercent) === limit ? simulatedPercent : Math.round(simulatedPercent);
  return basis === "sampled" ? `The simulated class scored ${shown}%` : `The model estimates ${shown}% correct`;
}

export function tooEasy(result: ItemResult, setup: Setup): Finding | undefined {
  if (!isTooEasy(result, setup)) return undefined;
  const limit = setup.thresholds.tooEasyAbove;
  return {
    rule: "too-easy",
    message: `${figure(result, limit)}, above ${limit}%, so the item may be too easy. Look for a giveaway, or keep it as a warm-up.`,
  };
}

export function tooHard(result: ItemResult, setup: Setup): Finding | undefined {
  if (!isTooHard(result, setup)) return undefined;
  const limit = setup.thresholds.tooHardUnder;
  return {
    rule: "too-hard",
    message: `${figure(result, limit)}, under ${limit}%, so the item may be too hard. Check the key, the wording and the grade.`,
  };
}
