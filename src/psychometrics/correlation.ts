import { Z_95 } from "./normal.js";
import type { Interval } from "./proportion.js";
import { mean, sum } from "./sums.js";

export interface Correlation {
  /** From −1 to 1. */
  r: number;
  /** 95%; from −1 to 1 when there are too few pairs to say more. */
  interval: Interval;
  /** The pairs that it rests on. */
  n: number;
}

export interface Paired {
  x: readonly number[];
  y: readonly number[];
}

/**
 * r = Σ(x − x̄)(y − ȳ) / √(Σ(x − x̄)² Σ(y − ȳ)²), with Fisher's (1921) interval, tanh(atanh r ± 1.96 / √(n − 3)).
 * Undefined when either side does not vary.
 */
export function pearson(x: readonly number[], y: readonly number[]): Correlation | undefined {
  return withinGroups([{ x, y }], "pearson");
}

/**
 * Pearson's r of the ranks, ties taking their mean rank. The interval is Fisher's with Bonett & Wright's (2000)
 * variance, (1 + r²/2) / (n − 3). Undefined when either side does not vary.
 */
export function spearman(x: readonly number[], y: readonly number[]): Correlation | undefined {
  return withinGroups([{ x, y }], "spearman");
}

/**
 * The pooled within-group correlation: each group is centred on its own means, so differences between groups (grades,
 * say) add nothing. It is the partial correlation given the group, and each further group costs the interval one
 * degree of freedom (Fisher 1924). Spearman's ranks within each group, as shares of its size + 1. A group of one is
 * left out.
 */
export function withinGroups(groups: readonly Paired[], method: "pearson" | "spearman"): Correlation | undefined {
  if (groups.some(({ x, y }) => x.length !== y.length)) throw new RangeError("A correlation needs a y for every x.");
  const used = groups.filter(({ x }) => x.length > 1);
  const prepared = (values: readonly number[]): number[] =>
    centred(method === "spearman" ? rankShares(values) : values);
  const x = used.flatMap((group) => prepared(group.x));
  const y = used.flatMap((group) => prepared(group.y));
  const scale = Math.sqrt(products(x, x) * products(y, y));
  if (!(scale > 0)) return undefined;
  const r = Math.max(-1, Math.min(1, products(x, y) / scale));
  const n = x.length;
  const freedom = n - used.length - 2;
  if (freedom < 1) return { r, interval: [-1, 1], n };
  return { r, interval: method === "spearman" ? rankInterval(r, n, freedom) : fisher(r, 1 / freedom), n };
}

function fisher(r: number, variance: number): Interval {
  const reach = Z_95 * Math.sqrt(variance);
  return [Math.tanh(Math.atanh(r) - reach), Math.tanh(Math.atanh(r) + reach)];
}

/**
 * A few ranks can agree perfectly by luck, and Fisher's interval would then have no width. So it is drawn from no
 * nearer to ±1 than halfway to the next value that ranks can give.
 */
function rankInterval(r: number, n: number, freedom: number): Interval {
  const limit = 1 - 6 / (n ** 3 - n);
  const [low, high] = fisher(Math.max(-limit, Math.min(limit, r)), (1 + r ** 2 / 2) / freedom);
  return [Math.min(low, r), Math.max(high, r)];
}

function products(a: number[], b: number[]): number {
  return sum(a.map((value, i) => value * (b[i] ?? 0)));
}

function centred(values: readonly number[]): number[] {
  // Taking off the first value first makes equal values exactly 0, which their rounded mean would not.
  const shifted = values.map((value) => value - (values[0] ?? 0));
  const centre = mean(shifted);
  return shifted.map((value) => value - centre);
}

function rankShares(values: readonly number[]): number[] {
  const places = new Map<number, { first: number; last: number }>();
  values
    .toSorted((a, b) => a - b)
    .forEach((value, i) => places.set(value, { first: places.get(value)?.first ?? i + 1, last: i + 1 }));
  return values.map((value) => {
    const { first = 0, last = 0 } = places.get(value) ?? {};
    return (first + last) / 2 / (values.length + 1);
  });
}
