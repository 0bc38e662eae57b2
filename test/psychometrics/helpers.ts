import { readFileSync } from "node:fs";
import { expect } from "vitest";
import type { Score } from "../../src/psychometrics/scores.js";

interface Expected {
  items: string[];
  p: number[];
  raschB: number[];
  raschSE: number[];
  abilityVariance: number;
  logLik: number;
  alpha: number;
  itemRest: number[];
  mantelHaenszelDelta: number[];
  mantelHaenszelChiSquare: number[];
}

type Group = "reference" | "focal";

/** A generated matrix with R's results: mirt 1.46.1 for Rasch. Only `complete` has the classical figures and groups. */
export function fixture(name: "complete" | "gaps"): {
  text: string;
  matrix: Score[][];
  groups: Group[];
  expected: Expected;
} {
  const read = (suffix: string): string => readFileSync(new URL(`fixtures/${name}.${suffix}`, import.meta.url), "utf8");
  const expected = JSON.parse(read("expected.json")) as Expected;
  const text = read("csv");
  const rows = text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
  const matrix = rows.map((cells) =>
    expected.items.map((_, item) => (cells[item] ? (Number(cells[item]) as Score) : null)),
  );
  return { text, matrix, groups: rows.map((cells) => cells.at(-1) as Group), expected };
}

export function expectWithin(actual: (number | null | undefined)[], expected: number[], tolerance: number): void {
  expect(actual).toHaveLength(expected.length);
  const errors = actual.map((value, i) => Math.abs((value ?? NaN) - (expected[i] ?? NaN)));
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

/** Box–Muller. */
export function normal(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function raschAnswers(abilities: number[], difficulties: number[], random: () => number): Score[][] {
  return abilities.map((theta) => difficulties.map((b) => (random() < 1 / (1 + Math.exp(b - theta)) ? 1 : 0)));
}

export function times<T>(n: number, make: (index: number) => T): T[] {
  return Array.from({ length: n }, (_, index) => make(index));
}

/** The share of `n` trials that came out true. */
export function rateOf(n: number, trial: (index: number) => boolean): number {
  return times(n, trial).filter(Boolean).length / n;
}

/** Rows written as "10.1": a dot is an item not given. */
export function rows(...patterns: string[]): Score[][] {
  return patterns.map((pattern) => Array.from(pattern, (mark) => (mark === "." ? null : (Number(mark) as Score))));
}
