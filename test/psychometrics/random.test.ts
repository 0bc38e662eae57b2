import { expect, test } from "vitest";
import { seededRandom, shuffled } from "../../src/psychometrics/random.js";
import { times } from "./helpers.js";

// Stored runs depend on the stream. Expected values: the same recipe in Python's exact integers.
test("a seed's stream never changes", () => {
  expect(times(3, seededRandom(42)).map((value) => value * 2 ** 32)).toEqual([310834301, 4213354605, 2761216331]);
});

test.each([
  { name: "one stream", draw: seededRandom(0) },
  { name: "the first draws of neighbouring seeds", draw: (seed: number) => seededRandom(seed)() },
])("$name is uniform", ({ draw }) => {
  const values = times(20_000, draw);
  const bins = times(20, (bin) => values.filter((value) => Math.floor(20 * value) === bin).length);
  // The 99.9th percentile of χ² on 19 degrees of freedom.
  expect(bins.reduce((total, n) => total + (n - 1000) ** 2 / 1000, 0)).toBeLessThan(43.82);
});

test("a shuffle gives each order equally often, and leaves its input alone", () => {
  const [random, input] = [seededRandom(1), Object.freeze(["a", "b", "c"])];
  const orders = times(6000, () => shuffled(input, random).join(""));
  for (const order of ["abc", "acb", "bac", "bca", "cab", "cba"]) {
    expect(Math.abs(orders.filter((found) => found === order).length - 1000)).toBeLessThan(100);
  }
});
