/** Right, wrong, or not given to this student. */
export type Score = 0 | 1 | null;

/** A row for each student, a column for each item. */
export type ScoreMatrix = readonly (readonly Score[])[];

export function itemCount(matrix: ScoreMatrix): number {
  const width = matrix[0]?.length ?? 0;
  const ragged = matrix.findIndex((row) => row.length !== width);
  if (ragged >= 0)
    throw new RangeError(`Every row needs ${width} scores, as the first has. Row ${ragged + 1} differs.`);
  return width;
}

/** How many of the scores are right, and how many are not null. */
export function tally(scores: readonly Score[]): { correct: number; answered: number } {
  let correct = 0;
  let answered = 0;
  for (const score of scores) {
    if (score === null) continue;
    correct += score;
    answered++;
  }
  return { correct, answered };
}

export function column(matrix: ScoreMatrix, item: number): Score[] {
  return matrix.map((row) => row[item] ?? null);
}

/** Equal for two students just when they were given the same items. */
export function bookletOf(row: readonly Score[]): string {
  let skipped = "";
  for (let item = row.indexOf(null); item >= 0; item = row.indexOf(null, item + 1)) skipped += `${item} `;
  return skipped;
}
