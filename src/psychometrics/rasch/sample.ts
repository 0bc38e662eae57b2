import { bookletOf, tally, type Score, type ScoreMatrix } from "../scores.js";

/** Students with the same items and the same total. The total is sufficient for ability, so they share a posterior. */
export interface ScoreGroup {
  total: number;
  rows: (readonly Score[])[];
}

/** Students who were given the same items. */
export interface Booklet {
  given: number[];
  skipped: number[];
  groups: ScoreGroup[];
}

/** A response matrix reduced to what the likelihood needs. Items are numbered among those that have an estimate. */
export interface Sample {
  /** Each item's column in the matrix, and its counts. */
  items: { column: number; correct: number; answered: number }[];
  booklets: Booklet[];
  students: number;
  /** The most items that any student was given. */
  longest: number;
}

/** Leaves out items that all or none got right, whose difficulty is infinite, then students with no answer left. */
export function sampleOf(matrix: ScoreMatrix, width: number): Sample {
  const columns = Array.from({ length: width }, (_, column) => ({ column, correct: 0, answered: 0 }));
  for (const row of matrix) {
    for (const counts of columns) {
      const score = row[counts.column] ?? null;
      if (score === null) continue;
      counts.correct += score;
      counts.answered++;
    }
  }
  const items = columns.filter(({ correct, answered }) => correct > 0 && correct < answered);
  const booklets = new Map<string, Booklet>();
  let students = 0;
  let longest = 0;
  for (const whole of matrix) {
    const row = items.length === width ? whole : items.map(({ column }) => whole[column] ?? null);
    const { correct, answered } = tally(row);
    if (answered === 0) continue;
    students++;
    longest = Math.max(longest, answered);
    const name = bookletOf(row);
    const booklet = booklets.get(name) ?? emptyBooklet(row);
    booklets.set(name, booklet);
    const group = booklet.groups.find(({ total }) => total === correct);
    if (group) group.rows.push(row);
    else booklet.groups.push({ total: correct, rows: [row] });
  }
  return { items, booklets: [...booklets.values()], students, longest };
}

function emptyBooklet(row: readonly Score[]): Booklet {
  const booklet: Booklet = { given: [], skipped: [], groups: [] };
  row.forEach((score, item) => (score === null ? booklet.skipped : booklet.given).push(item));
  return booklet;
}
