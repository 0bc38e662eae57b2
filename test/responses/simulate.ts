import type { Responses } from "../../src/responses/responses.js";
import { normal, times } from "../psychometrics/helpers.js";

export interface Design {
  /** Of the three-parameter logistic model. */
  a: number;
  b: number;
  c: number;
  /** How wrong answers divide among B, C and D. A is right. */
  lures: number[];
  /** The key on file. */
  key: string;
}

/** An ordinary sound item: no distractor draws under 5%, and it is neither above 95% nor under 20% correct. */
export function soundItem(random: () => number): Design {
  return { a: 0.6 + 1.2 * random(), b: 2.2 * random() - 1, c: 0.2 * random() + 0.05, lures: [0.4, 0.3, 0.3], key: "A" };
}

export function sit(designs: Design[], students: number, random: () => number): Responses {
  const choices = times(students, () => normal(random)).map((theta) =>
    designs.map(({ a, b, c, lures }) => {
      if (random() < c + (1 - c) / (1 + Math.exp(a * (b - theta)))) return "A";
      let left = random();
      return "BCD".charAt(lures.findIndex((share) => (left -= share) < 0));
    }),
  );
  return {
    items: designs.map(({ key }, item) => ({ id: `q${item + 1}`, key })),
    scores: choices.map((row) => row.map((choice, item) => (choice === designs[item].key ? 1 : 0))),
    choices,
    notes: [],
  };
}
