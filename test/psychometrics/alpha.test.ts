import { expect, test } from "vitest";
import { alpha } from "../../src/psychometrics/alpha.js";
import { fixture, rows } from "./helpers.js";

// Expected values: raw_alpha from alpha() in R's psych 2.6.1; the small ones are worked from the formula.
test.each([
  { name: "complete answers", matrix: fixture("complete").matrix, expected: 0.7880273407 },
  { name: "missing answers", matrix: fixture("gaps").matrix, expected: 0.8097289097 },
  { name: "identical items", matrix: rows("111", "000", "111"), expected: 1 },
  { name: "unrelated items", matrix: rows("11", "10", "01", "00"), expected: 0 },
  { name: "opposed items", matrix: rows("10", "01", "11"), expected: -2 },
])("alpha of $name", ({ matrix, expected }) => {
  expect(alpha(matrix)).toBeCloseTo(expected, 9);
});

test.each([
  { name: "no students", matrix: [] },
  { name: "one item", matrix: rows("1", "0") },
  { name: "equal totals", matrix: rows("10", "01") },
  { name: "items never given together", matrix: rows("11.", "00.", ".11", ".00") },
])("there is no alpha of $name", ({ matrix }) => {
  expect(alpha(matrix)).toBeUndefined();
});
