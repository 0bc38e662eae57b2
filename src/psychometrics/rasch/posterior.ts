import type { Booklet, Sample, ScoreGroup } from "./sample.js";

/** Ability is σz with z standard normal, so that σ = 0 is an ordinary point and not an edge. */
export interface Parameters {
  b: number[];
  sigma: number;
}

/** Weights on neighbouring nodes, starting at `from`. The rest are negligible. */
export interface Weights {
  from: number;
  values: Float64Array;
}

export interface Posterior {
  /** The nodes, in z. */
  nodes: Float64Array;
  /** P(right), by item and then node. */
  chances: Float64Array[];
  /** The expected number of students, by item given and then node. */
  takers: Float64Array[];
  booklets: BookletPosterior[];
  logLikelihood: number;
}

interface BookletPosterior {
  given: number[];
  /** `weights` sum to 1. */
  groups: (ScoreGroup & { weights: Weights })[];
}

const REACH = 7;
/** A node is dropped from a posterior when its log weight is this far under the peak's. */
const NEGLIGIBLE = 20;

/** The E step: each score group's distribution over ability, ∝ φ(z) exp(total · σz) / Πⱼ(1 + exp(σz − bⱼ)). */
export function posteriorOf(sample: Sample, { b, sigma }: Parameters): Posterior {
  const { nodes, logPrior } = grid(sigma, sample.longest);
  const chances = b.map((difficulty) => nodes.map((z) => 1 / (1 + Math.exp(difficulty - sigma * z))));
  const logWrong = b.map((difficulty) => nodes.map((z) => -softplus(sigma * z - difficulty)));
  const allWrong = logPrior.slice();
  for (const values of logWrong) addTo(allWrong, { from: 0, values }, 1);

  const everyone = new Float64Array(nodes.length);
  const takers = b.map(() => new Float64Array(nodes.length));
  let logLikelihood = sample.items.reduce((total, { correct }, item) => total - correct * (b[item] ?? 0), 0);
  const booklets = sample.booklets.map((booklet) => {
    const { listed, sign } = shorterList(booklet);
    const base = (sign < 0 ? allWrong : logPrior).slice();
    for (const item of listed) addTo(base, { from: 0, values: logWrong[item] as Float64Array }, sign);
    const groups = booklet.groups.map(({ total, rows }) => {
      const { weights, logSum } = normalised(base, nodes, total * sigma);
      logLikelihood += rows.length * logSum;
      return { total, rows, weights };
    });
    const students = headcount(groups);
    if (sign < 0) addTo(everyone, students, 1);
    for (const item of listed) addTo(takers[item] as Float64Array, students, sign);
    return { given: booklet.given, groups };
  });
  for (const counts of takers) addTo(counts, { from: 0, values: everyone }, 1);
  return { nodes, chances, takers, booklets, logLikelihood };
}

export function addTo(target: Float64Array, { from, values }: Weights, times: number): void {
  for (let i = 0; i < values.length; i++) target[from + i] = (target[from + i] ?? 0) + times * (values[i] ?? 0);
}

/**
 * Even steps no wider than the narrowest possible posterior, whose precision is σ²·items/4 + 1. The trapezoid rule
 * then errs by about exp(−2π²) however long the test is; a fixed grid would be too coarse for a long one.
 */
function grid(sigma: number, items: number): { nodes: Float64Array; logPrior: Float64Array } {
  const step = 1 / Math.sqrt((sigma ** 2 * items) / 4 + 2);
  const half = Math.ceil(REACH / step);
  const nodes = Float64Array.from({ length: 2 * half + 1 }, (_, node) => (node - half) * step);
  return { nodes, logPrior: nodes.map((z) => Math.log(step / Math.sqrt(2 * Math.PI)) - z ** 2 / 2) };
}

/** A sum over a booklet's items is also the sum over all items less those skipped. */
function shorterList({ given, skipped }: Booklet): { listed: number[]; sign: 1 | -1 } {
  return skipped.length < given.length ? { listed: skipped, sign: -1 } : { listed: given, sign: 1 };
}

/** Weights ∝ exp(base + slope · z), and the log of their sum before scaling. */
function normalised(base: Float64Array, nodes: Float64Array, slope: number): { weights: Weights; logSum: number } {
  const logAt = (node: number): number => (base[node] ?? 0) + slope * (nodes[node] ?? 0);
  // The log posterior is concave, so it has one peak, and the nodes that matter lie together around it.
  let from = 0;
  while (from + 1 < nodes.length && logAt(from + 1) > logAt(from)) from++;
  const peak = logAt(from);
  let to = from + 1;
  while (from > 0 && logAt(from - 1) > peak - NEGLIGIBLE) from--;
  while (to < nodes.length && logAt(to) > peak - NEGLIGIBLE) to++;
  const values = new Float64Array(to - from);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] = Math.exp(logAt(from + i) - peak);
  for (let i = 0; i < values.length; i++) values[i] = (values[i] ?? 0) / total;
  return { weights: { from, values }, logSum: peak + Math.log(total) };
}

/** The expected number of a booklet's students at each node. */
function headcount(groups: BookletPosterior["groups"]): Weights {
  const from = Math.min(...groups.map(({ weights }) => weights.from));
  const to = Math.max(...groups.map(({ weights }) => weights.from + weights.values.length));
  const values = new Float64Array(to - from);
  for (const { rows, weights } of groups) addTo(values, { ...weights, from: weights.from - from }, rows.length);
  return { from, values };
}

/** ln(1 + eˣ), without overflow. */
function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}
