import { estimate, type Convergence } from "./rasch/estimate.js";
import { meanSquares } from "./rasch/mean-squares.js";
import { posteriorOf } from "./rasch/posterior.js";
import { sampleOf } from "./rasch/sample.js";
import { standardErrors } from "./rasch/standard-errors.js";
import { itemCount, type ScoreMatrix } from "./scores.js";

export interface RaschItem {
  /** Difficulty in logits, on a scale where mean ability is 0. */
  b: number;
  /** Null when not asked for, when the fit did not converge, or when the data do not determine it. */
  se: number | null;
  infit: number;
  outfit: number;
}

export interface RaschFit {
  /** One for each column; null for an item that all or none got right. */
  items: (RaschItem | null)[];
  abilityVariance: number | null;
  logLikelihood: number | null;
  convergence: Convergence;
}

/**
 * The Rasch (1960) model, P(right) = 1 / (1 + exp(b − θ)), with θ normal, mean 0 and variance free, fitted by marginal
 * maximum likelihood (Bock & Aitkin 1981). A null score is left out of the likelihood, not counted wrong.
 * Nothing can be estimated, and all is null, unless some student answered two items that have an estimate.
 * Standard errors take most of the time, which grows with the cube of the number of items: `withErrors` can spare it.
 */
export function rasch(matrix: ScoreMatrix, { withErrors = true } = {}): RaschFit {
  const width = itemCount(matrix);
  const items = new Array<RaschItem | null>(width).fill(null);
  const sample = sampleOf(matrix, width);
  if (sample.longest < 2) {
    const convergence = { converged: false, iterations: 0, change: 0 };
    return { items, abilityVariance: null, logLikelihood: null, convergence };
  }
  const { b, sigma, convergence } = estimate(sample);
  const posterior = posteriorOf(sample, { b, sigma });
  const errors = withErrors && convergence.converged ? standardErrors(posterior) : undefined;
  meanSquares(posterior).forEach((fit, item) => {
    items[sample.items[item]?.column ?? 0] = { b: b[item] ?? 0, se: errors?.[item] ?? null, ...fit };
  });
  return { items, abilityVariance: sigma ** 2, logLikelihood: posterior.logLikelihood, convergence };
}
