import { Z_95 } from "./normal.js";
import { bookletOf, itemCount, tally, type ScoreMatrix } from "./scores.js";

export interface Dif {
  /** The reference group's odds of a right answer over the focal group's, at equal total scores. */
  oddsRatio: number;
  /** −2.35 ln(oddsRatio): below 0, the item is harder for the focal group. Infinite when the ratio is 0 or infinite. */
  delta: number;
  /** Of delta; null when delta is infinite. */
  se: number | null;
  /** One degree of freedom, with the continuity correction. */
  chiSquare: number;
  class: "A" | "B" | "C";
  /** The students who had someone of the other group to be compared with. */
  matched: number;
}

/** Right and wrong answers in the reference group (a, b) and the focal group (c, d), at one total score. */
interface Table {
  a: number;
  b: number;
  c: number;
  d: number;
}

const DELTA_PER_LOGIT = -2.35;
const Z_95_ONE_SIDED = 1.6448536269514722;

/**
 * Mantel-Haenszel DIF for each item (Holland & Thayer 1988). Students are matched on their total score, the item
 * included, among those given the same items. The odds ratio is Σ(ad/n) / Σ(bc/n), with the standard error of Robins,
 * Breslow & Greenland (1986). ETS classes (Zieky 1993): A when |delta| is under 1 or χ² is not significant at 5%; C
 * when it is over 1.5 and significantly over 1, one-sided; B otherwise. An infinite delta cannot be tested against 1,
 * so is at most B. A student whose group is null is left out. Undefined for an item with nothing to compare.
 */
export function mantelHaenszel(
  matrix: ScoreMatrix,
  groups: readonly ("reference" | "focal" | null)[],
): (Dif | undefined)[] {
  if (groups.length !== matrix.length) throw new RangeError("DIF needs a group, or null, for every student.");
  const strata = new Map<string, Record<"reference" | "focal", ScoreMatrix[number][]>>();
  matrix.forEach((row, student) => {
    const group = groups[student];
    if (!group) return;
    const name = `${tally(row).correct}/${bookletOf(row)}`;
    const stratum = strata.get(name) ?? { reference: [], focal: [] };
    strata.set(name, stratum);
    stratum[group].push(row);
  });
  return Array.from({ length: itemCount(matrix) }, (_, item) => {
    const tables = [...strata.values()].map((stratum) => {
      const reference = tally(stratum.reference.map((row) => row[item] ?? null));
      const focal = tally(stratum.focal.map((row) => row[item] ?? null));
      const [a, c] = [reference.correct, focal.correct];
      return { a, b: reference.answered - a, c, d: focal.answered - c };
    });
    return difOf(tables.filter(({ a, b, c, d }) => a + b > 0 && c + d > 0));
  });
}

function difOf(tables: Table[]): Dif | undefined {
  const total = (term: (table: Table, n: number) => number): number =>
    tables.reduce((sum, table) => sum + term(table, table.a + table.b + table.c + table.d), 0);
  const r = total(({ a, d }, n) => (a * d) / n);
  const s = total(({ b, c }, n) => (b * c) / n);
  if (r + s === 0) return undefined;
  // Σ(a − E[a]) is r − s.
  const excess = Math.abs(r - s);
  const variance = total(({ a, b, c, d }, n) => ((a + b) * (c + d) * (a + c) * (b + d)) / (n ** 2 * (n - 1)));
  const chiSquare = (excess < 0.5 ? excess : excess - 0.5) ** 2 / variance;
  const logVariance = total(
    ({ a, b, c, d }, n) => (((a + d) / r + (b + c) / s) * ((a * d) / r + (b * c) / s)) / (2 * n ** 2),
  );
  const delta = DELTA_PER_LOGIT * Math.log(r / s);
  const se = Number.isFinite(delta) ? -DELTA_PER_LOGIT * Math.sqrt(logVariance) : null;
  const etsClass = classOf(Math.abs(delta), se, chiSquare);
  return { oddsRatio: r / s, delta, se, chiSquare, class: etsClass, matched: total((_, n) => n) };
}

function classOf(size: number, se: number | null, chiSquare: number): Dif["class"] {
  if (size < 1 || chiSquare <= Z_95 ** 2) return "A";
  return size > 1.5 && se !== null && (size - 1) / se > Z_95_ONE_SIDED ? "C" : "B";
}
