import { column, itemCount, type Score, type ScoreMatrix } from "./scores.js";

/**
 * Cronbach's (1951) α = k/(k − 1) · (1 − Σ variances / Σ all covariances), at most 1; for right-or-wrong scores it is
 * KR-20. With missing answers each covariance uses the students given both items, so α describes a test of all k
 * items. Undefined with under two items, when totals do not vary, when some two items share under two students, or
 * when the pairs' covariances contradict each other so far that α would pass 1.
 */
export function alpha(matrix: ScoreMatrix): number | undefined {
  const k = itemCount(matrix);
  const items = Array.from({ length: k }, (_, item) => bitsOf(column(matrix, item)));
  let variances = 0;
  let total = 0;
  items.forEach((item, j) => {
    variances += covariance(item, item);
    for (const other of items.slice(0, j)) total += 2 * covariance(item, other);
  });
  total += variances;
  const value = (k / (k - 1)) * (1 - variances / total);
  return k > 1 && total > 1e-12 && value <= 1 + 1e-12 ? Math.min(1, value) : undefined;
}

/** One bit a student, so that a pair of items is compared 32 students at a time. */
interface Bits {
  given: Int32Array;
  right: Int32Array;
}

function bitsOf(scores: Score[]): Bits {
  const words = Math.ceil(scores.length / 32);
  const [given, right] = [new Int32Array(words), new Int32Array(words)];
  scores.forEach((score, student) => {
    const word = student >> 5;
    if (score !== null) given[word] = (given[word] ?? 0) | (1 << student);
    if (score === 1) right[word] = (right[word] ?? 0) | (1 << student);
  });
  return { given, right };
}

/** NaN when the items share under two students. */
function covariance(a: Bits, b: Bits): number {
  const n = shared(a.given, b.given);
  return (shared(a.right, b.right) - (shared(a.right, b.given) * shared(a.given, b.right)) / n) / (n - 1);
}

function shared(a: Int32Array, b: Int32Array): number {
  let count = 0;
  for (let word = 0; word < a.length; word++) {
    let bits = (a[word] ?? 0) & (b[word] ?? 0);
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
