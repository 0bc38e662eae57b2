import { addTo, type Posterior } from "./posterior.js";

/**
 * Infit, Σ(x − P)² / ΣPQ, and outfit, the mean of (x − P)² / PQ (Wright & Masters 1982), averaged over each student's
 * posterior as in TAM's msq.itemfit. Both are near 1 when the model holds, even on a short test, where putting in a
 * point estimate of ability would pull them down.
 */
export function meanSquares({ nodes, chances, takers, booklets }: Posterior): { infit: number; outfit: number }[] {
  const rightAt = chances.map(() => new Float64Array(nodes.length));
  for (const { given, groups } of booklets) {
    for (const { rows, weights } of groups) {
      for (const item of given) {
        let right = 0;
        for (const row of rows) right += row[item] ?? 0;
        if (right > 0) addTo(rightAt[item] as Float64Array, weights, right);
      }
    }
  }
  return chances.map((chance, item) => {
    const sums = { students: 0, squares: 0, variance: 0, standardised: 0 };
    chance.forEach((p, node) => {
      const students = takers[item]?.[node] ?? 0;
      const right = rightAt[item]?.[node] ?? 0;
      const wrong = students - right;
      // What is left of a subtraction may be rounding error, which 1/PQ would blow up far out on the scale.
      if (students < 1e-11 || p * (1 - p) === 0) return;
      const squares = right * (1 - p) ** 2 + Math.max(0, wrong) * p ** 2;
      sums.students += students;
      sums.squares += squares;
      sums.variance += students * p * (1 - p);
      sums.standardised += squares / (p * (1 - p));
    });
    return { infit: sums.squares / sums.variance, outfit: sums.standardised / sums.students };
  });
}
