import { pearson, type Correlation } from "./correlation.js";
import { itemCount, tally, type ScoreMatrix } from "./scores.js";

/**
 * Gives, for an item, each student's share correct (0 to 1) on the other items that they were given. It is null for a
 * student who was not given the item, or no other.
 */
export function restScores(matrix: ScoreMatrix): (item: number) => (number | null)[] {
  const totals = matrix.map(tally);
  return (item) =>
    totals.map(({ correct, answered }, student) => {
      const score = matrix[student]?.[item] ?? null;
      return score === null || answered < 2 ? null : (correct - score) / (answered - 1);
    });
}

/**
 * Each item's Pearson correlation with the rest score: the corrected item-total, or point-biserial, correlation
 * (Henrysson 1963). With no missing answers, the share and the sum of the other items give the same figure.
 * Undefined for an item where either does not vary.
 */
export function itemRest(matrix: ScoreMatrix): (Correlation | undefined)[] {
  const restOf = restScores(matrix);
  return Array.from({ length: itemCount(matrix) }, (_, item) => {
    const rest = restOf(item);
    const scores = matrix.filter((_, student) => rest[student] !== null).map((row) => row[item] ?? 0);
    return pearson(
      scores,
      rest.filter((share) => share !== null),
    );
  });
}
