import { listOf } from "../common/words.js";
import type { Setup } from "../simulation/setup.js";
import type { Flag, ItemResult } from "./report.js";

export function itemFlags(
  { answered, unreadable, failed, byLevel, byModel }: ItemResult,
  { thresholds }: Setup,
): Flag[] {
  const asked = answered + unreadable + failed;
  const silent = [
    ...byLevel.filter(({ answered }) => answered === 0).map(({ level }) => `the ${level} level`),
    ...(byModel.length > 1 ? byModel.filter(({ answered }) => answered === 0).map(({ model }) => model) : []),
  ];
  return [
    100 * (unreadable + failed) > thresholds.lostRepliesAbove * asked &&
      `Of ${asked} replies, ${unreadable} could not be read and ${failed} failed. They are left out, which may skew the figure. ${failed > unreadable ? "Ask again to retry them." : "Try another model."}`,
    silent.length > 0 && `No answer came from ${listOf(silent)}, so the figure stands for the rest of the class alone.`,
  ].flatMap((message) => (message ? { code: "simulation-unreliable", message } : []));
}
