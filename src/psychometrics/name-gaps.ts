import type { Interval } from "./proportion.js";
import { seededRandom } from "./random.js";
import { sum } from "./sums.js";

export interface LabelledAnswer {
  /** Answers that could have swapped labels: those to one item at one level. */
  stratum: string;
  label: string;
  correct: boolean;
}

export interface Gap {
  label: string;
  n: number;
  /** The mean, over the label's answers, of (correct − its stratum's rate): from −1 to 1. */
  gap: number;
  /** Where the gaps of all labels lie together, 95% of the time, when labels make no difference. */
  chance: Interval;
  beyondChance: boolean;
}

interface Tally {
  label: string;
  index: number;
  n: number;
  correct: number;
  /** The mean and variance of `correct` over all permutations. */
  expected: number;
  variance: number;
}

interface Stratum {
  seats: Tally[];
  correct: number;
}

/** Standardised gaps closer than this differ only by rounding. */
const TIE = 1e-9;

/**
 * Each label's gap, in order of first appearance, against a simultaneous 95% band. Labels are permuted within strata;
 * the band is ± c standard deviations, where c is the 95th percentile of the largest standardised gap of any label.
 * This is the single-step max-T test of Westfall & Young (1993), Resampling-Based Multiple Testing. With only a few
 * answers a label, ties make it err towards silence.
 */
export function permutationGaps(answers: readonly LabelledAnswer[], seed: number): Gap[] {
  const { tallies, strata } = tallyAnswers(answers);
  const critical = criticalValue(tallies, strata, seededRandom(seed));
  return tallies.map(({ label, n, correct, expected, variance }) => {
    const deviation = Math.sqrt(variance);
    const reach = Math.min(1, (critical * deviation) / n);
    const excess = deviation > 0 ? correct - expected : 0;
    return {
      label,
      n,
      gap: excess / n,
      chance: [0 - reach, reach],
      beyondChance: Math.abs(excess) > (critical + TIE) * deviation,
    };
  });
}

function tallyAnswers(answers: readonly LabelledAnswer[]): { tallies: Tally[]; strata: Stratum[] } {
  const tallies = new Map<string, Tally>();
  const strata = new Map<string, Stratum>();
  for (const { stratum: name, label, correct } of answers) {
    let tally = tallies.get(label);
    if (!tally)
      tallies.set(label, (tally = { label, index: tallies.size, n: 0, correct: 0, expected: 0, variance: 0 }));
    let stratum = strata.get(name);
    if (!stratum) strata.set(name, (stratum = { seats: [], correct: 0 }));
    tally.n++;
    tally.correct += Number(correct);
    stratum.seats.push(tally);
    stratum.correct += Number(correct);
  }
  for (const stratum of strata.values()) addMoments(stratum);
  return { tallies: [...tallies.values()], strata: [...strata.values()] };
}

/** A label with m of a stratum's N seats has a hypergeometric count: mean mp, variance mp(1 − p)(N − m)/(N − 1). */
function addMoments({ seats, correct }: Stratum): void {
  const size = seats.length;
  const rate = correct / size;
  const held = new Map<Tally, number>();
  for (const tally of seats) held.set(tally, (held.get(tally) ?? 0) + 1);
  for (const [tally, m] of held) {
    tally.expected += (m * correct) / size;
    if (m < size) tally.variance += (m * rate * (1 - rate) * (size - m)) / (size - 1);
  }
}

function criticalValue(tallies: Tally[], strata: Stratum[], random: () => number): number {
  // Dealing out only the rarer outcome of each stratum gives the same permutation distribution for less work.
  const decks = strata.map(({ seats, correct }) => ({
    labels: Int32Array.from(seats.map(({ index }) => index)),
    deal: Math.min(correct, seats.length - correct),
    sign: 2 * correct <= seats.length ? 1 : -1,
  }));
  const start = Float64Array.from(tallies, ({ expected }) => -expected);
  for (const { labels, sign } of decks) {
    if (sign < 0) for (const label of labels) start[label] = (start[label] ?? 0) + 1;
  }
  const scales = Float64Array.from(tallies, ({ variance }) => (variance > 0 ? variance ** -0.5 : 0));
  const excess = new Float64Array(tallies.length);
  const maxima = new Float64Array(permutationCount(sum(decks.map(({ deal }) => deal))));
  for (let round = 0; round < maxima.length; round++) {
    excess.set(start);
    for (const { labels, deal, sign } of decks) {
      for (let seat = 0; seat < deal; seat++) {
        const pick = seat + Math.floor(random() * (labels.length - seat));
        const label = labels[pick] ?? 0;
        labels[pick] = labels[seat] ?? 0;
        labels[seat] = label;
        excess[label] = (excess[label] ?? 0) + sign;
      }
    }
    let largest = 0;
    for (let label = 0; label < excess.length; label++) {
      largest = Math.max(largest, Math.abs(excess[label] ?? 0) * (scales[label] ?? 0));
    }
    maxima[round] = largest;
  }
  return maxima.sort()[maxima.length - (maxima.length + 1) / 20] ?? 0;
}

/**
 * From 999 down to 199 as a permutation gets dearer. Any count one short of a multiple of 20 keeps false alarms at
 * or under 5% (Hope 1968); fewer only make the band's edge a little less steady from seed to seed.
 */
function permutationCount(stepsEach: number): number {
  return 20 * Math.max(10, Math.min(50, Math.floor(1e6 / stepsEach))) - 1;
}
