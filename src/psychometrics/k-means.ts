import { mean } from "./sums.js";

export interface Clustering {
  /** Each value's cluster, in the order given; 0 is the cluster of the lowest values. */
  clusters: number[];
  /** Each cluster's mean, rising. */
  centres: number[];
}

/**
 * The split of numbers into k clusters with the least Σ(x − its cluster's mean)². Exact, by dynamic programming in
 * O(kn²), so it needs no seed: Wang & Song (2011), Ckmeans.1d.dp. Equal values share a cluster, so fewer than k
 * distinct values give fewer than k clusters.
 */
export function kMeans(values: readonly number[], k: number): Clustering {
  if (!Number.isInteger(k) || k < 1) throw new RangeError(`k-means needs a whole k of 1 or more, not ${k}.`);
  if (!values.every(Number.isFinite)) throw new RangeError("k-means needs finite values.");
  const sorted = values.toSorted((a, b) => a - b);
  const starts = bestStarts(sorted, Math.min(k, new Set(values).size));
  return {
    clusters: values.map((value) => starts.findLastIndex((start) => (sorted[start] ?? 0) <= value)),
    centres: starts.map((start, cluster) => mean(sorted.slice(start, starts[cluster + 1]))),
  };
}

interface Split {
  cost: number;
  starts: number[];
}

function bestStarts(sorted: number[], k: number): number[] {
  // best[n] is the cheapest split of the first n values into as many clusters as there have been rounds.
  let best: (Split | undefined)[] = [{ cost: 0, starts: [] }];
  for (let round = 0; round < k; round++) {
    const before = best;
    best = Array.from({ length: sorted.length + 1 }, (_, end) => addCluster(sorted, before, end));
  }
  return best[sorted.length]?.starts ?? [];
}

/** Tries every start for a cluster that stops before `end`, growing its sum of squares by Welford's update. */
function addCluster(sorted: number[], before: (Split | undefined)[], end: number): Split | undefined {
  let [centre, squares, cost, choice] = [0, 0, Infinity, -1];
  for (let start = end - 1; start >= 0; start--) {
    const value = sorted[start] ?? 0;
    const distance = value - centre;
    centre += distance / (end - start);
    squares += distance * (value - centre);
    const total = squares + (before[start]?.cost ?? Infinity);
    if (total < cost && sorted[start - 1] !== value) [cost, choice] = [total, start];
  }
  const earlier = before[choice];
  return earlier && { cost, starts: [...earlier.starts, choice] };
}
