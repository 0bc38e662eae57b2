import fc from "fast-check";
import { expect, test } from "vitest";
import { kMeans } from "../../src/psychometrics/k-means.js";
import { times } from "./helpers.js";

// Expected values: by inspection.
test.each([
  { name: "three clumps, unsorted", values: [10, -4, 1, 12, -6, 0, 2], clusters: [2, 0, 1, 2, 0, 1, 1], centres: [-5, 1, 11] },
  { name: "an outlier", values: [0, 1, 3, 4, 100], clusters: [0, 0, 1, 1, 2], centres: [0.5, 3.5, 100] },
  { name: "two distinct values", values: [2, 7, 2, 7], clusters: [0, 1, 0, 1], centres: [2, 7] },
  { name: "one value", values: [3], clusters: [0], centres: [3] },
  { name: "nothing", values: [], clusters: [], centres: [] },
])("k = 3 on $name", ({ values, clusters, centres }) => {
  expect(kMeans(values, 3)).toEqual({ clusters, centres });
}); // prettier-ignore

function cost(values: number[], clusters: number[]): number {
  return values.reduce((total, value, i) => {
    const fellows = values.filter((_, j) => clusters[j] === clusters[i]);
    return total + (value - fellows.reduce((a, b) => a + b) / fellows.length) ** 2;
  }, 0);
}

test("no assignment at all does better", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -9, max: 9 }), { maxLength: 6 }),
      fc.integer({ min: 1, max: 3 }),
      (values, k) => {
        const every = times(k ** values.length, (code) => values.map((_, i) => Math.floor(code / k ** i) % k));
        expect(cost(values, kMeans(values, k).clusters)).toBeCloseTo(
          Math.min(...every.map((clusters) => cost(values, clusters))),
          9,
        );
      },
    ),
    { seed: 1 },
  );
});

test("a bad k or an infinite value is refused", () => {
  expect(() => kMeans([1, 2], 0)).toThrow("whole k");
  expect(() => kMeans([1, Infinity], 2)).toThrow("finite");
});
