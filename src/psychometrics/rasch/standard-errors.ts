import { dot } from "../sums.js";
import { itemTerms } from "./estimate.js";
import type { Posterior, Weights } from "./posterior.js";

/** The share of the score's posterior variance that may be left out. */
const UNEXPLAINED = 1e-6;

/**
 * Standard errors of the difficulties, from the inverse of the observed information for all difficulties and σ
 * together: the complete-data information less the posterior variance of the score (Louis 1982). Undefined when that
 * matrix is not positive definite, as when the data do not determine the parameters.
 */
export function standardErrors(posterior: Posterior): number[] | undefined {
  const items = posterior.chances.length;
  // The lower triangle, row by row, with σ last.
  const information = Array.from({ length: items + 1 }, (_, row) => new Float64Array(row + 1));
  const sigmaRow = information[items] as Float64Array;
  for (let item = 0; item < items; item++) {
    const terms = itemTerms(posterior, item);
    (information[item] as Float64Array)[item] = terms.information;
    sigmaRow[item] = terms.cross;
    sigmaRow[items] = (sigmaRow[items] ?? 0) + terms.spread;
  }
  for (const { given, groups } of posterior.booklets) {
    const parameters = Int32Array.from([...given, items]);
    for (const { total, rows, weights } of groups) {
      const scores = scoresAtNodes(posterior, given, total, weights);
      subtractOuterProducts(information, parameters, covarianceFactors(scores, weights.values), rows.length);
    }
  }
  return inverseDiagonal(information)?.slice(0, items).map(Math.sqrt);
}

/**
 * The parts of the score that vary with z, a row for each parameter and a column for each of a posterior's nodes:
 * Pⱼ for bⱼ, and last z(total − ΣPⱼ) for σ.
 */
function scoresAtNodes({ nodes, chances }: Posterior, given: number[], total: number, weights: Weights): Float64Array {
  const width = weights.values.length;
  const scores = new Float64Array((given.length + 1) * width);
  for (let i = 0; i < width; i++) {
    let expected = 0;
    for (let j = 0; j < given.length; j++) {
      expected += scores[j * width + i] = chances[given[j] ?? 0]?.[weights.from + i] ?? 0;
    }
    scores[given.length * width + i] = (nodes[weights.from + i] ?? 0) * (total - expected);
  }
  return scores;
}

/**
 * Vectors f whose Σ ffᵀ is the covariance matrix of the rows of `scores`: their coefficients on the polynomials that
 * are orthonormal under `weights`, built by the three-term recurrence. The rows are so smooth across a posterior that
 * two or three polynomials usually hold all their variance, where a sum over nodes would take about twenty terms.
 */
function covarianceFactors(scores: Float64Array, weights: Float64Array): Float64Array[] {
  const width = weights.length;
  const rows = scores.length / width;
  const inner = (a: Float64Array, b: Float64Array): number => {
    let total = 0;
    for (let i = 0; i < width; i++) total += (weights[i] ?? 0) * (a[i] ?? 0) * (b[i] ?? 0);
    return total;
  };
  const variance = totalVariance(scores, weights);
  const factors: Float64Array[] = [];
  let [previous, current] = [new Float64Array(width), new Float64Array(width).fill(1)];
  for (let left = variance; left > UNEXPLAINED * variance + 1e-12 && factors.length < width - 1;) {
    const next = current.map((value, i) => value * i);
    const [along, back] = [inner(next, current), inner(next, previous)];
    for (let i = 0; i < width; i++) next[i] = (next[i] ?? 0) - along * (current[i] ?? 0) - back * (previous[i] ?? 0);
    const norm = Math.sqrt(inner(next, next));
    [previous, current] = [current, next.map((value) => value / norm)];
    const weighted = current.map((value, i) => value * (weights[i] ?? 0));
    const factor = new Float64Array(rows);
    for (let row = 0; row < rows; row++) factor[row] = dot(scores, row * width, weighted, 0, width);
    factors.push(factor);
    left -= dot(factor, 0, factor, 0, rows);
  }
  return factors;
}

function totalVariance(scores: Float64Array, weights: Float64Array): number {
  let variance = 0;
  for (let start = 0; start < scores.length; start += weights.length) {
    const centre = dot(scores, start, weights, 0, weights.length);
    for (let i = 0; i < weights.length; i++) variance += (weights[i] ?? 0) * ((scores[start + i] ?? 0) - centre) ** 2;
  }
  return variance;
}

/** With missing answers most of a fit's time goes here, so each pass over the matrix takes three factors. */
function subtractOuterProducts(lower: Float64Array[], at: Int32Array, factors: Float64Array[], times: number): void {
  const none = new Float64Array(at.length);
  for (let first = 0; first < factors.length; first += 3) {
    const [f = none, g = none, h = none] = factors.slice(first);
    for (let j = 0; j < at.length; j++) {
      const row = lower[at[j] ?? 0] as Float64Array;
      const fj = times * (f[j] ?? 0);
      const gj = times * (g[j] ?? 0);
      const hj = times * (h[j] ?? 0);
      for (let k = 0; k <= j; k++) {
        const column = at[k] ?? 0;
        row[column] = (row[column] ?? 0) - fj * (f[k] ?? 0) - gj * (g[k] ?? 0) - hj * (h[k] ?? 0);
      }
    }
  }
}

/** The diagonal of A⁻¹, from A's lower triangle, which is overwritten with its Cholesky factor L. */
function inverseDiagonal(lower: Float64Array[]): number[] | undefined {
  for (const [i, row] of lower.entries()) {
    for (let k = 0; k < i; k++) {
      const above = lower[k] as Float64Array;
      row[k] = ((row[k] ?? 0) - dot(row, 0, above, 0, k)) / (above[k] ?? 0);
    }
    const pivot = (row[i] ?? 0) - dot(row, 0, row, 0, i);
    if (!(pivot > 0)) return undefined;
    row[i] = Math.sqrt(pivot);
  }
  // (A⁻¹)ⱼⱼ = |y|², where Ly is the j-th unit vector.
  const y = new Float64Array(lower.length);
  return lower.map((_, j) => {
    for (let i = j; i < lower.length; i++) {
      const row = lower[i] as Float64Array;
      y[i] = (Number(i === j) - dot(row, j, y, j, i - j)) / (row[i] ?? 0);
    }
    return dot(y, j, y, j, lower.length - j);
  });
}
