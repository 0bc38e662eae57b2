import { Z_95 } from "./normal.js";
import { sum } from "./sums.js";

export type Interval = [number, number];

/**
 * The 95% score interval of a rate p, from 0 to 1: (p + z²/2n ± z√(p(1 − p)/n + z²/4n²)) / (1 + z²/n).
 * `n` may be fractional, as an effective sample size is; with none, the interval is 0 to 1. Wilson (1927).
 */
export function wilson(rate: number, n: number): Interval {
  if (n <= 0) return [0, 1];
  const pull = Z_95 ** 2 / n;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / n)) / (1 + pull);
  return [rate <= 0 ? 0 : centre - half, rate >= 1 ? 1 : centre + half];
}

/**
 * The weighted rate Σ wₕpₕ, from 0 to 1, with the weights rescaled to sum to 1 over the strata that have answers.
 * Its interval is Wilson's at Kish's (1965) effective size, 1 / Σ(wₕ²/nₕ), which errs wide when the strata's rates
 * differ. Undefined when no stratum has both a weight and an answer.
 */
export function stratifiedRate(
  strata: readonly { weight: number; correct: number; answered: number }[],
): { rate: number; interval: Interval } | undefined {
  const heard = strata.filter(({ weight, answered }) => weight > 0 && answered > 0);
  if (heard.length === 0) return undefined;
  const total = sum(heard.map(({ weight }) => weight));
  const rate = sum(heard.map(({ weight, correct, answered }) => weight * (correct / answered))) / total;
  const effectiveN = total ** 2 / sum(heard.map(({ weight, answered }) => weight ** 2 / answered));
  return { rate, interval: wilson(rate, effectiveN) };
}
