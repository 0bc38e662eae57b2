import { sum } from "../sums.js";
import { posteriorOf, type Parameters, type Posterior } from "./posterior.js";
import type { Sample } from "./sample.js";

export interface Convergence {
  converged: boolean;
  /** EM steps taken. */
  iterations: number;
  /** The most that a difficulty, or ability's standard deviation, moved in the last plain step, in logits. */
  change: number;
}

const TOLERANCE = 1e-7;
const MAX_ITERATIONS = 600;
/** When items order the students perfectly, the likelihood rises with σ for ever. The search gives up here. */
const MAX_SIGMA = 10;

/**
 * Maximises the marginal likelihood by EM. Each pair of steps is extrapolated, and the leap kept if the likelihood
 * did not fall: SQUAREM, Varadhan & Roland (2008).
 */
export function estimate(sample: Sample): Parameters & { convergence: Convergence } {
  let iterations = 0;
  const step = (from: Parameters): { next: Parameters; logLikelihood: number } => {
    iterations++;
    const posterior = posteriorOf(sample, from);
    return { next: maximise(sample, posterior, from), logLikelihood: posterior.logLikelihood };
  };
  let current = { b: sample.items.map(({ correct, answered }) => Math.log(answered / correct - 1)), sigma: 1 };
  for (;;) {
    const first = step(current).next;
    const change = difference(first, current).reduce((most, move) => Math.max(most, Math.abs(move)), 0);
    const converged = change < TOLERANCE;
    if (converged || iterations >= MAX_ITERATIONS || !(first.sigma < MAX_SIGMA)) {
      return { ...first, convergence: { converged, iterations, change } };
    }
    const second = step(first);
    const leap = extrapolate(current, first, second.next);
    const third = leap.sigma < MAX_SIGMA ? step(leap) : undefined;
    current = third && third.logLikelihood >= second.logLikelihood ? third.next : second.next;
  }
}

/**
 * The M step: one Newton step on the expected complete-data likelihood. The mean and variance of z are then estimated
 * too and folded back into b and σ, which spares a long test hundreds of steps: PX-EM, Liu, Rubin & Wu (1998).
 */
function maximise(sample: Sample, posterior: Posterior, { b, sigma }: Parameters): Parameters {
  const moments = abilityMoments(posterior);
  const terms = sample.items.map(({ correct }, item) => {
    const { right, rightByZ, information, cross, spread } = itemTerms(posterior, item);
    const gradient = right - correct;
    // Eliminating each difficulty leaves one equation, in σ.
    return {
      alone: gradient / information,
      perSigma: -cross / information,
      sigmaGradient: -rightByZ - (cross * gradient) / information,
      sigmaInformation: spread - cross ** 2 / information,
    };
  });
  const sigmaMove = limited(
    (moments.totalByZ + sum(terms.map((term) => term.sigmaGradient))) / sum(terms.map((term) => term.sigmaInformation)),
  );
  const slope = sigma + sigmaMove;
  const centre = moments.z / sample.students;
  return {
    b: terms.map(
      ({ alone, perSigma }, item) => (b[item] ?? 0) + limited(alone + perSigma * sigmaMove) - slope * centre,
    ),
    sigma: Math.abs(slope) * Math.sqrt(moments.zSquared / sample.students - centre ** 2),
  };
}

/** Sums over students of the posterior means of z, z² and total × z. */
function abilityMoments({ nodes, booklets }: Posterior): { z: number; zSquared: number; totalByZ: number } {
  const sums = { z: 0, zSquared: 0, totalByZ: 0 };
  for (const { groups } of booklets) {
    for (const { total, rows, weights } of groups) {
      for (let i = 0; i < weights.values.length; i++) {
        const z = nodes[weights.from + i] ?? 0;
        const weighted = rows.length * (weights.values[i] ?? 0) * z;
        sums.z += weighted;
        sums.zSquared += weighted * z;
        sums.totalByZ += weighted * total;
      }
    }
  }
  return sums;
}

interface ItemTerms {
  /** Σ P and Σ zP over the item's takers. */
  right: number;
  rightByZ: number;
  /** The complete-data information for (b, b), (b, σ) and (σ, σ): Σ PQ, −Σ zPQ and Σ z²PQ. */
  information: number;
  cross: number;
  spread: number;
}

export function itemTerms({ nodes, chances, takers }: Posterior, item: number): ItemTerms {
  const terms = { right: 0, rightByZ: 0, information: 0, cross: 0, spread: 0 };
  const [chance, count] = [chances[item] as Float64Array, takers[item] as Float64Array];
  for (let node = 0; node < nodes.length; node++) {
    const z = nodes[node] ?? 0;
    const right = (count[node] ?? 0) * (chance[node] ?? 0);
    const variance = right * (1 - (chance[node] ?? 0));
    terms.right += right;
    terms.rightByZ += right * z;
    terms.information += variance;
    terms.cross -= variance * z;
    terms.spread += variance * z * z;
  }
  return terms;
}

/** Newton's method overshoots on a logistic curve when it starts far off. */
function limited(move: number): number {
  return Math.max(-1, Math.min(1, move));
}

function difference(to: Parameters, from: Parameters): number[] {
  return [to.sigma - from.sigma, ...to.b.map((b, item) => b - (from.b[item] ?? 0))];
}

/** start + 2αr + α²v, with r the first move, v the change in move, and α = |r| / |v|, at least 1. */
function extrapolate(start: Parameters, first: Parameters, second: Parameters): Parameters {
  const r = difference(first, start);
  const v = difference(second, first).map((move, i) => move - (r[i] ?? 0));
  const alpha = Math.max(1, Math.hypot(...r) / Math.hypot(...v));
  const moved = (value: number, i: number): number => value + 2 * alpha * (r[i] ?? 0) + alpha ** 2 * (v[i] ?? 0);
  return { sigma: Math.abs(moved(start.sigma, 0)), b: start.b.map((b, item) => moved(b, item + 1)) };
}
